/* Deciders for fitted rules, and keeping a confined rule to what its rows bear out: by pruning its regions with one
 * feature, by tracing them with two, and by lines of sight with more. */
#pragma once

#include "math/fit/inputs.h"

/* As bs_decider_new, but a cut is found among the rows, and the regions of a confined rule keep to them. */
BsDecider *bs_inputs_decider_new (const BsInputs *self, const BsClasses *classes, const BsRule *rule,
                                  BsProgress *progress);
/* Keeps the regions of one feature to the rows. */
void bs_inputs_confine (const BsInputs *self, BsDecider *decider);
/* The same in the plane: sets the decider's vacancies. */
void bs_inputs_find_vacancies (const BsInputs *self, BsDecider *decider, BsProgress *progress);

/* What becomes of the densities' action at `x`, which is on the scales, given the outcomes of any factors. Any thread
 * may call it. */
int bs_inputs_amend (const BsInputs *self, const BsDecider *decider, const double *x, const double *outcomes,
                     int action);
/* Whether `action`, which the rule takes there, is not the densities' own. */
gboolean bs_inputs_overrule (const BsInputs *self, const BsDecider *decider, const double *x, const double *outcomes,
                             int action);
/* How the Bayes rule does over all the combinations of the factors. FALSE when cancelled. */
gboolean bs_inputs_perform_factors (const BsInputs *self, const BsClasses *classes, BsPerformance *out,
                                    BsProgress *progress);

/* Turns these inputs into those of one combination, which has no factors. */
void bs_inputs_condition (BsInputs *self, const double *outcomes);
/* Each combination is the problem of the features alone under other priors, and all the rows bear on it. */
BsDecider *bs_inputs_combination_decider_new (const BsInputs *self, const BsClasses *classes, const double *outcomes);
/* The inputs of one or two of the features alone. The caller clears them. */
BsInputs bs_inputs_marginal (const BsInputs *self, const guint *features, guint n_features);
