/* What the fitting files share. */
#pragma once

#include "math/fit/groups.h"
#include "math/fit/moments.h"

/* One fit of every class: to all rows, or to those that a fold leaves. */
typedef struct
{
  guint left_out;
  BsFitSettings settings;
  BsRegularisation regularisation; /* If the settings are automatic and the family is the normal. */
  BsDensity *densities[BS_MAX_CLASSES];
} BsFitRound;

/* Fills in the rounds' densities, which are the caller's to free even on failure. Their families have the same support,
 * and any moments that they are fitted from are the same. */
gboolean bs_fit_rounds (const BsTraining *training, BsFitRound *const *rounds, guint n_rounds, BsProgress *progress,
                        GError **error);
/* The same for one automatic round, from the groups of `n` classes and the scale and subsamples of `inputs`. A density
 * that cannot be fitted is left NULL. Returns how many values were strays. */
gsize bs_fit_grouped (const BsGrouping *grouping, const BsInputs *inputs, guint n, BsRange bulk, BsFitRound *round);
/* Student's t or a mixture for one class, or NULL. `rows` are some of those in the groups. */
BsDensity *bs_fit_rival_to_groups (const BsGroups *groups, const BsRows *rows, const BsFitSettings *settings);
/* Smoothed counts: the shares of a column's outcomes in each class, with one imagined row for each outcome, which are
 * shared out as the outcomes are among all classes. */
void bs_fit_smoothed_counts (const BsTraining *training, guint column, guint n_outcomes, guint left_out,
                             BsDensity **tables);

/* One of several fits that run side by side and share a progress. */
typedef struct
{
  BsProgress *progress;
  guint n_tasks;
  int *all_permille; /* Summed over the tasks. Atomic. */
  int permille;
} BsFitTask;

/* Reports that this share of what was left of the task is done. Returns FALSE once the work is cancelled. */
gboolean bs_fit_advance (BsFitTask *task, double share);
/* Refuses a family that has no estimator, and a class with a row that the family cannot hold. */
gboolean bs_fit_check_rows (const BsTraining *training, guint index, const BsFamily *family, GError **error);
/* `normal` is the fit of one normal to the same rows. With `groups`, the fit is to those, and `rows` are some of
 * theirs. When cancelled, the result is not to be used. */
BsDensity *bs_fit_mixture (const BsRows *rows, const BsGroups *groups, const double *normal,
                           const BsFitSettings *settings, BsFitTask *task, GError **error);
/* How many parameters a fit of this density was free to choose. */
guint bs_fit_n_free (const BsDensity *density, BsCovariance covariance);
/* At most `count` rows: one at random from each of that many equal stretches. */
BsRows *bs_fit_subsample (const BsRows *rows, gsize count, GRand *random);
