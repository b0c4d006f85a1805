/* What a decision problem's rows leave unknown about its normal classes, in numbers, words and controls. */
#pragma once

#include "math/fit/uncertainty.h"
#include "model/decision/decision.h"
#include "model/report.h"

#define BS_LINE_DRAWS 2000
#define BS_PLANE_DRAWS 20
#define BS_MAX_UNCERTAIN_CLASSES 8

/* Whether the fit is, or may choose, normals that have a posterior here: every class has rows, and there are no
 * factors. */
gboolean bs_uncertainty_applies (const BsDecision *problem);
/* The form of the covariances in that posterior. */
BsCovariance bs_uncertainty_covariance (const BsFitSettings *settings);

/* The draws, if the view asks for them and they are in. Else NULL. Any solution may be asked. */
const BsUncertainty *bs_uncertainty_of (const BsDecisionSolution *self);
/* The BsBoundaryRanges of the Bayes rule, on the feature's scale. Else NULL. */
const GArray *bs_uncertainty_ranges (const BsDecisionSolution *self);
/* "11.2 to 12.6", to the digits that the draws support. */
char *bs_uncertainty_range_words (const BsDecisionSolution *self, const BsBoundaryRange *boundary);

/* In the Data card. */
void bs_uncertainty_controls (const BsScene *scene, BsForm *form);
void bs_uncertainty_working (const BsDecisionSolution *self, BsReport *report);
