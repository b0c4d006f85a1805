/* Fitting a decision problem to its own rows. The functions that change a problem need one that is not yet shared. */
#pragma once

#include "model/decision/decision.h"

#define BS_DEFAULT_FIT_SEED 1
#define BS_AUTOMATIC_KEY "auto" /* In place of a family's key. */

/* As documents and commands name each BsCovariance. Ends in NULL. */
extern const char *const bs_covariance_keys[];

/* And each BsTransformKind, and then BS_TRANSFORM_AUTO. Ends in NULL. */
extern const char *const bs_scale_keys[];

static inline gsize
bs_data_class_rows (const BsDecision *self, guint k)
{
  return self->samples[k] ? self->samples[k]->n_rows : 0;
}

/* Whether the family is of a kind for the problem's features. Its rows may still rule a fit out. */
gboolean bs_data_can_fit (const BsDecision *self, const BsFamily *family);
/* The recorded settings. Without a record, a plain fit in the family that the classes with rows have in common. */
BsFitSettings bs_data_fit_settings (const BsDecision *self);
/* Makes the settings ask for the scales that the problem has now. */
void bs_data_keep_scales (const BsDecision *self, BsFitSettings *settings);
/* The classes that have rows, in their order. */
BsTraining bs_data_training (const BsDecision *self);

/* The same of the test rows. */
BsTraining bs_data_tests (const BsDecision *self);
/* The tail of the notes that is on the table of test rows. NULL if there are no notes at all. */
GStrv bs_data_test_notes (const BsDecision *self);
/* Drops the test rows, and the notes on their table. */
void bs_data_forget_tests (BsDecision *self);
/* Everything is left to Bayescope, for features that are numbers or else for those that are all categorical. */
BsFitSettings bs_data_automatic_settings (gboolean categorical, guint32 seed);

/* Class k's points. NULL if it has none. */
BsRows *bs_data_points_new (const BsDecision *self, guint k);
/* Works out afresh what follows from the samples and the scales. A cut that no longer has rows becomes the Bayes rule.
 */
void bs_data_place_rows (BsDecision *self);
/* The part of that which only a confined rule on many rows needs. */
void bs_data_take_quantiles (BsDecision *self);

/* Fits every class that has rows, and records the settings. The others keep their densities. Changes nothing on
 * failure; the error names the class and the remedy. */
gboolean bs_data_refit (BsDecision *self, const BsFitSettings *wanted, BsProgress *progress, GError **error);
/* For a point that is added, moved or removed: takes `rows` for class k and fits again. A class that cannot be fitted
 * yet keeps its density, and the solution says why. Priors that were the classes' shares of the rows stay so. */
void bs_data_set_rows (BsDecision *self, guint k, BsRows *rows, BsProgress *progress);

/* The regions to keep in place of the rule if the rows are to go, or NULL if it can do without them. */
BsRegions *bs_data_fixed_regions (const BsDecision *self);
/* Of any kind of problem: a sentence on how its answers change if the rows go, or NULL if they do not. */
const char *bs_data_loss_without_rows (const BsProblem *problem);

/* Whether each prior is its class's share of the rows. */
gboolean bs_data_priors_are_shares (const BsDecision *self);
/* There must be rows. */
void bs_data_reset_priors (BsDecision *self);
