/* Fitting a decision problem to its own rows. The functions that change a problem need one that is not yet shared. */
#pragma once

#include "model/decision/decision.h"

#define BS_DEFAULT_FIT_SEED 1

/* As documents and commands name each BsCovariance. Ends in NULL. */
extern const char *const bs_covariance_keys[];

static inline gsize
bs_data_class_rows (const BsDecision *self, guint k)
{
  return self->samples[k] ? self->samples[k]->n_rows : 0;
}

/* Whether the family is of a kind for the problem's features. Its rows may still rule a fit out. */
gboolean bs_data_can_fit (const BsDecision *self, const BsFamily *family);
/* The recorded settings. Without a record, a plain fit in the family that the classes with rows have in common. */
BsFitSettings bs_data_fit_settings (const BsDecision *self);
/* The classes that have rows, in their order. */
BsTraining bs_data_training (const BsDecision *self);

/* Fits every class that has rows, and records the settings. The others keep their densities. Changes nothing on
 * failure; the error names the class and the remedy. */
gboolean bs_data_refit (BsDecision *self, const BsFitSettings *settings, BsProgress *progress, GError **error);
/* For a point that is added, moved or removed: takes `rows` for class k and fits again. A class that cannot be fitted
 * yet keeps its density, and the solution says why. Priors that were the classes' shares of the rows stay so. */
void bs_data_set_rows (BsDecision *self, guint k, BsRows *rows, BsProgress *progress);

/* Whether each prior is its class's share of the rows. */
gboolean bs_data_priors_are_shares (const BsDecision *self);
/* There must be rows. */
void bs_data_reset_priors (BsDecision *self);
