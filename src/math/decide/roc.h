/* The ROC curve of the likelihood ratio of two classes, and what follows from it. */
#pragma once

#include "math/decide/decider.h"

/* The rule that decides for the positive class where the log-likelihood ratio exceeds the threshold. */
typedef struct
{
  double false_alarm, sensitivity, log_threshold;
} BsRocPoint;

/* Fills in the rates for `point->log_threshold`. */
typedef void (*BsRocFunc) (BsRocPoint *point, gpointer data);

/* BsRocPoints from (0, 0, +∞) to (1, 1, −∞), whose polygon is within `tolerance` of the curve, and within a thousandth
 * of the errors at a threshold of 1. It takes about 1/√tolerance calls. */
GArray *bs_roc_trace (BsRocFunc func, gpointer data, double tolerance);
/* One feature: the curve to within 1e-4. On counts and categories the points are its corners. */
GArray *bs_roc_curve (const BsClasses *classes, guint positive);
/* The area under the curve, to 1e-9; ties count half. Several features go to bs_space_auc. NAN when cancelled. */
double bs_roc_area (const BsClasses *classes, guint positive, BsProgress *progress);

/* The least risk that any rule reaches at this prior, from the points of the curve. It weighs the loss and the reject
 * cost of `classes`; with 0-1 loss it is the Bayes error. */
double bs_roc_bayes_risk (const GArray *points, const BsClasses *classes, guint positive, double prior);

/* A predictive value is NAN when its decision is never taken. A rejection counts as neither decision. */
typedef struct
{
  double sensitivity, specificity, false_alarm, ppv, npv;
} BsRates;

BsRates bs_rates_from_performance (const BsPerformance *performance, const BsClasses *classes, guint positive);
