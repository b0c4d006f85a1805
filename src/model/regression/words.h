/* A regression's results in words. */
#pragma once

#include "model/numbers.h"
#include "model/regression/solution.h"
#include "model/report.h"

void bs_regression_headline (const BsScene *scene, BsHeadline *out);
void bs_regression_working (const BsScene *scene, BsReport *report);
/* A sentence on why least squares has no single answer, or NULL if it has one. */
char *bs_regression_explain_undetermined (const BsRegressionSolution *self);

/* The curve's equation, with at least `digits` digits and as many more as it takes to reproduce the curve over the
 * rows. A polynomial is in powers of x − c where powers of x would cancel. */
char *bs_regression_equation (const BsRegressionSolution *self, const BsFittedCurve *curve, int digits);
char *bs_regression_trial_equation (const BsRegressionSolution *self, int digits);
/* What coefficient `index` multiplies, such as "x²". Empty for the intercept. */
char *bs_regression_factor (const BsRegression *self, guint index);

gboolean bs_regression_parse_point (const BsProblem *problem, const char *text, double *x, GError **error);
void bs_regression_probe_point (const BsScene *scene, double *x);
void bs_regression_find_probe (const BsScene *scene, double *x, char **label, char **text);
void bs_regression_work_probe (const BsScene *scene, const double *x, BsReport *report);
