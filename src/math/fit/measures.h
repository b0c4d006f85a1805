/* The measures of a test for two classes, counted on rows, each with its 95% interval. */
#pragma once

#include "math/fit/counted.h"

typedef struct
{
  double value;
  BsRange interval;
} BsEstimate;

typedef enum
{
  BS_MEASURE_SENSITIVITY,
  BS_MEASURE_SPECIFICITY,
  BS_MEASURE_PPV,
  BS_MEASURE_NPV,
  BS_MEASURE_LR_POSITIVE,
  BS_MEASURE_LR_NEGATIVE,
  BS_MEASURE_AUC,
  BS_N_MEASURES,
} BsMeasure;

/* Wilson's (1927) interval. */
BsEstimate bs_measure_share (double hits, double count);
/* With DeLong's interval, for rows that are taken to lie with class `lower` below. */
BsEstimate bs_measure_auc (const BsEmpirical *rows, guint lower);
/* Fills in all but the AUC. The predictive values are at this prior of the positive class. A measure of a decision
 * that no row got is NAN. */
void bs_measure_counts (const BsCounted *counted, guint positive, double prior, BsEstimate out[BS_N_MEASURES]);
