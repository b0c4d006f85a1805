/* What only a problem of two classes has. The costly parts are computed when first asked for. */
#pragma once

#include "math/decide/bounds.h"
#include "math/decide/roc.h"
#include "model/decision/decision.h"
#include "model/report.h"

/* NAN where they are undefined, or still pending. */
BsBounds bs_two_classes_bounds (const BsDecisionSolution *solution);
/* The BsRocPoints of the likelihood ratio. NULL while they are pending. */
const GArray *bs_two_classes_roc (const BsDecisionSolution *solution);
/* The area under them. NAN while it is pending. */
double bs_two_classes_auc (const BsDecisionSolution *solution);
void bs_two_classes_working (const BsScene *scene, BsReport *report);
