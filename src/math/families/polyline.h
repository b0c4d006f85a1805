/* The methods of a family whose density is made of straight segments. */
#pragma once

#include "math/families/family.h"

/* Describes the density through `n` pairs of an x and a height, which it normalises. The x do not fall, at most two are
 * equal, and no height is negative. FALSE if they enclose too little area. */
gboolean bs_polyline_prepare (BsDensity *self, const double *points, guint n);

double bs_polyline_log_pdf (const BsDensity *self, double x);
double bs_polyline_log_slope (const BsDensity *self, double x, gboolean above);
double bs_polyline_cdf (const BsDensity *self, double x, gboolean upper);
double bs_polyline_quantile (const BsDensity *self, double p, gboolean upper);
void bs_polyline_centre_spread (const BsDensity *self, double *centre, double *spread);
void bs_polyline_landmarks (const BsDensity *self, GArray *landmarks);

#define BS_POLYLINE_METHODS                                                                                            \
  .support = { -INFINITY, INFINITY }, .log_pdf = bs_polyline_log_pdf, .log_slope = bs_polyline_log_slope,              \
  .cdf = bs_polyline_cdf, .quantile = bs_polyline_quantile, .centre_spread = bs_polyline_centre_spread,                \
  .extent = bs_bounded_extent, .landmarks = bs_polyline_landmarks
