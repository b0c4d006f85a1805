/* A known curve from which synthetic points are drawn, so that a fit can be held against it. */
#pragma once

#include "math/rows.h"

#define BS_MAX_DRAWN_POINTS 1000000

typedef enum
{
  BS_TRUTH_NONE,
  BS_TRUTH_LINE,
  BS_TRUTH_PARABOLA,
  BS_TRUTH_SINE,
  BS_TRUTH_BUMP,
  BS_N_TRUTHS,
} BsTruthCurve;

typedef struct
{
  BsTruthCurve curve;
  double noise_sd;
  guint seed;
} BsTruth;

/* As documents name the curves, from BS_TRUTH_LINE on. Ends in NULL. */
extern const char *const bs_truth_keys[];

const char *bs_truth_label (BsTruthCurve curve);
double bs_truth_value (BsTruthCurve curve, double x);
/* Draws points with x from 0 to 1. Asking for more leaves the first ones as they were. */
void bs_truth_draw (const BsTruth *self, gsize n, BsRows **x, BsRows **y);
