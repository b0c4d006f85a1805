/* Fitting a density to each class's rows, and to the rows that each fold of a cross-validation leaves. */
#pragma once

#include "math/families/density.h"

#define BS_N_FOLDS 10

/* Labelled rows. A plain value that borrows everything. */
typedef struct
{
  guint n;
  BsRows *rows[BS_MAX_CLASSES];      /* Each class's, in file order, all of one width. */
  const char *names[BS_MAX_CLASSES]; /* For messages. */
  guint n_outcomes;                  /* For `categorical`, whose rows hold outcomes' indices. */
} BsTraining;

typedef enum
{
  BS_COVARIANCE_FULL,
  BS_COVARIANCE_SHARED, /* Among the classes or, for a mixture, among the components of each class. */
  BS_COVARIANCE_DIAGONAL,
} BsCovariance;

/* A setting that the family has no use for is ignored. */
typedef struct
{
  const BsFamily *family;
  guint components;        /* For a mixture. 0 chooses by BIC, class by class. */
  BsCovariance covariance; /* See bs_fit_has_covariance(). */
  gboolean unbiased;       /* Divide by n − 1, or by n − K when shared. See bs_fit_has_divisor(). */
  guint32 seed;            /* For a mixture. */
} BsFitSettings;

gboolean bs_fit_has_covariance (const BsFamily *family);
gboolean bs_fit_has_divisor (const BsFamily *family);

/* Writes a new reference for each class to `densities`, or nothing on failure. The error names the class and the
 * remedy, or is G_IO_ERROR_CANCELLED. */
gboolean bs_fit (const BsTraining *training, const BsFitSettings *settings, BsDensity **densities, BsProgress *progress,
                 GError **error);

/* The fits with each fold left out. Row i of each class is in fold i mod 10. They depend on neither priors nor costs,
 * so keep them for as long as the rows and the settings stand. Immutable and shared by reference. */
typedef struct
{
  BsDensity *densities[BS_N_FOLDS][BS_MAX_CLASSES];
} BsFolds;

/* The error is a sentence fit to be the warning that cross-validation is missing, or G_IO_ERROR_CANCELLED. */
BsFolds *bs_folds_new (const BsTraining *training, const BsFitSettings *settings, BsProgress *progress, GError **error);
/* Both accept NULL. */
BsFolds *bs_folds_ref (BsFolds *self);
void bs_folds_unref (BsFolds *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BsFolds, bs_folds_unref)
