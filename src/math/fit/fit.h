/* Fitting a density of one family to each class's rows. */
#pragma once

#include "math/families/density.h"
#include "math/transform.h"

/* Labelled rows. A plain value that borrows everything. */
typedef struct
{
  guint n;
  BsRows *rows[BS_MAX_CLASSES];      /* Each class's, in file order, all of one width. */
  const char *names[BS_MAX_CLASSES]; /* For messages. */
  guint n_outcomes;                  /* For `categorical`, whose rows hold outcomes' indices. */
  guint n_factors;                   /* The last columns, which hold outcomes' indices too. bs_fit takes none. */
  guint factor_outcomes[BS_MAX_FEATURES];
} BsTraining;

typedef enum
{
  BS_COVARIANCE_FULL,
  BS_COVARIANCE_SHARED, /* Among the classes or, for a mixture, among the components of each class. */
  BS_COVARIANCE_DIAGONAL,
} BsCovariance;

/* In place of a BsTransformKind: the scale is to be chosen from the rows. */
#define BS_TRANSFORM_AUTO BS_N_TRANSFORMS

/* A setting that the family has no use for is ignored. */
typedef struct
{
  const BsFamily *family;
  guint components;        /* For a mixture. 0 chooses by BIC, class by class. */
  BsCovariance covariance; /* See bs_fit_has_covariance(). */
  gboolean unbiased;       /* Divide by n − 1, or by n − K when shared. See bs_fit_has_divisor(). */
  guint32 seed;            /* For a mixture. */
  /* The family and its settings are chosen from the rows. `family` is then the normal, or the categorical. */
  gboolean automatic;
  guint8 scales[BS_MAX_FEATURES]; /* Each a BsTransformKind or BS_TRANSFORM_AUTO. See bs_fit_has_scales(). */
  gboolean predictive;            /* See bs_fit_is_predictive(). */
  gboolean rough;                 /* A mixture that is only tried out, from fewer starts and without refining. */
} BsFitSettings;

gboolean bs_fit_has_covariance (const BsFamily *family);
gboolean bs_fit_has_divisor (const BsFamily *family);
/* Whether the family covers the whole line, and so may be fitted on any scale. */
gboolean bs_fit_has_scales (const BsFamily *family);
/* Whether each class is to be the posterior predictive of a normal, in place of its estimate. For one feature. */
gboolean bs_fit_is_predictive (const BsFitSettings *settings);

/* Takes the rows as they are, with no scales. Writes a new reference for each class to `densities`, or nothing on
 * failure. The error names the class and the remedy, or is G_IO_ERROR_CANCELLED. */
gboolean bs_fit (const BsTraining *training, const BsFitSettings *settings, BsDensity **densities, BsProgress *progress,
                 GError **error);
