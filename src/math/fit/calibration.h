/* Posteriors beside what happened. */
#pragma once

#include "math/fit/scores.h"

#define BS_MAX_CALIBRATION_BINS 10

typedef struct
{
  double posterior; /* The mean. */
  BsEstimate share; /* Of the rows that were of that class. */
} BsCalibrationBin;

/* Of the positive class's posterior or, with more than two classes, of the greatest. Each class's rows are weighted to
 * its prior. Bins are tenths, joined until each has enough rows. Returns how many there are. */
guint bs_calibrate (const BsScores *scores, const double *priors, guint positive,
                    BsCalibrationBin bins[BS_MAX_CALIBRATION_BINS]);
