/* An estimation problem's results in words and tables. */
#pragma once

#include "model/estimation/estimation.h"
#include "model/numbers.h"
#include "model/report.h"

/* A value of θ, with digits enough to place it within the posterior. An ellipsis while it is pending. */
BsDigits bs_estimation_format (const BsScene *scene, double theta);
/* Whether the two are the same θ, but for rounding. */
gboolean bs_estimation_agree (const BsPosterior *posterior, double a, double b);
double bs_estimation_probe (const BsScene *scene);

void bs_estimation_headline (const BsScene *scene, BsHeadline *out);
void bs_estimation_working (const BsScene *scene, BsReport *report);
gboolean bs_estimation_parse_point (const BsProblem *problem, const char *text, double *theta, GError **error);
void bs_estimation_find_probe (const BsScene *scene, double *theta, char **label, char **text);
void bs_estimation_work_probe (const BsScene *scene, const double *theta, BsReport *report);
