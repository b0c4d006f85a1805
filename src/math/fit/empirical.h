/* What the rows of two classes on one feature say with no model: the AUC, the ROC curve and the best cut. */
#pragma once

#include "math/decide/decider.h"

#define BS_N_RESAMPLES 1000

/* The rows, sorted and tallied. They depend on neither priors nor costs, so keep this for as long as the rows stand.
 * Immutable and shared by reference. */
typedef struct
{
  double auc;          /* Ties count half. In the direction that gives 0.5 or more. */
  double auc_variance; /* DeLong, DeLong and Clarke-Pearson (1988). NAN unless each class has two rows. */
  guint lower;         /* The class that lies lower in that direction. */
  guint n_values;
  double *values;   /* The distinct values, ascending. */
  guint *before[2]; /* For each class, how many of its rows are below each value, and then how many there are. */
} BsEmpirical;

/* Each class needs at least one row, and all must be finite. */
BsEmpirical *bs_empirical_new (const BsRows *first, const BsRows *second);
/* Both accept NULL. */
BsEmpirical *bs_empirical_ref (BsEmpirical *self);
void bs_empirical_unref (BsEmpirical *self);

/* The share of the other class's rows that a row of class `c` at this value is on the right side of, in the AUC's
 * direction. The mean over either class is the AUC. */
double bs_empirical_placement (const BsEmpirical *self, guint c, double value);

typedef struct
{
  double false_alarm, sensitivity;
} BsEmpiricalPoint;

/* The ROC curve as BsEmpiricalPoints from (0, 0) to (1, 1), for rows taken to lie with class `lower` below. It stays
 * within `tolerance` of the full curve, and has at most 4 / tolerance + 2 points. */
GArray *bs_empirical_roc (const BsEmpirical *self, guint lower, guint positive, double tolerance);

typedef struct
{
  /* The lowest midpoint between neighbouring values with the least risk. NAN if none beats one decision for all. */
  double cut;
  guint below; /* The class decided below the cut or, without one, everywhere. */
  double error, risk;
} BsEmpiricalCut;

/* Uses only the priors and the loss of `classes`. Quick enough for every frame. */
BsEmpiricalCut bs_empirical_cut (const BsEmpirical *self, const BsClasses *classes);
/* The cut that a rule of such a kind asks for. Where no midpoint reaches its rate, there is none. */
BsEmpiricalCut bs_empirical_cut_by_rule (const BsEmpirical *self, const BsClasses *classes, const BsRule *rule);
/* The central 95% of the cuts of 1,000 stratified resamples, with `below` held. NAN where there is no cut. FALSE when
 * cancelled. */
gboolean bs_empirical_cut_interval (const BsEmpirical *self, const BsClasses *classes, guint below, guint32 seed,
                                    BsRange *interval, BsProgress *progress);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BsEmpirical, bs_empirical_unref)
