/* What only a problem of two classes has. The costly parts are computed when first asked for. */
#pragma once

#include "model/decision/decision.h"
#include "model/report.h"

typedef struct
{
  double sensitivity, specificity, ppv, npv;
  double auc, bhattacharyya_bound, chernoff_bound;
} BsTwoClasses;

/* What is undefined, or still pending, is NAN. */
BsTwoClasses bs_two_classes_get (const BsDecisionSolution *solution);
/* The BsRocPoints of the likelihood ratio. NULL while they are pending. */
const GArray *bs_two_classes_roc (const BsDecisionSolution *solution);
/* The area under them. NAN while it is pending. */
double bs_two_classes_auc (const BsDecisionSolution *solution);
void bs_two_classes_working (const BsScene *scene, BsReport *report);
