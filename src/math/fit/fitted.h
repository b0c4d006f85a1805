/* All that is learnt from labelled rows in the user's units: scales, densities and factors. */
#pragma once

#include "math/fit/choice.h"
#include "math/fit/groups.h"
#include "math/fit/inputs.h"

/* Immutable and shared by reference. */
typedef struct
{
  BsDensity *densities[BS_MAX_CLASSES];
  BsInputs inputs;
  BsChoice choice; /* Under automatic settings, unless the features are all categorical. Else zeros. */
  gsize n_strays;  /* The values that an automatic fit drew in: see strays.h. */
  BsRows *rows[BS_MAX_CLASSES], *scaled[BS_MAX_CLASSES]; /* See bs_fitted_scale_rows. A fold's fit has none. */
  BsGrouping *grouping;                                  /* Kept for the folds, if the fit was made from groups. */
} BsFitted;

/* The error names the class and the remedy, or is G_IO_ERROR_CANCELLED. */
BsFitted *bs_fitted_new (const BsTraining *training, const BsFitSettings *settings, BsProgress *progress,
                         GError **error);
/* Both accept NULL. */
BsFitted *bs_fitted_ref (BsFitted *self);
void bs_fitted_unref (BsFitted *self);
/* As bs_rows_on_scales, at no cost if this fit was made to these rows on these scales. `self` may be NULL. */
BsRows *bs_fitted_scale_rows (const BsFitted *self, BsRows *rows, const BsTransform *scales, guint n_features);

/* The fits with each fold left out, for each of which every choice was made afresh. They depend on neither priors nor
 * costs, so keep them for as long as the rows and the settings stand. Immutable and shared by reference. */
typedef struct
{
  BsFitted *fits[BS_N_FOLDS];
} BsFolds;

/* `whole` is the fit to all rows, which saves time, or NULL. The error is a sentence fit to be the warning that
 * cross-validation is missing, or G_IO_ERROR_CANCELLED. */
BsFolds *bs_folds_new (const BsTraining *training, const BsFitSettings *settings, const BsFitted *whole,
                       BsProgress *progress, GError **error);
/* Both accept NULL. */
BsFolds *bs_folds_ref (BsFolds *self);
void bs_folds_unref (BsFolds *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BsFitted, bs_fitted_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (BsFolds, bs_folds_unref)
