/* What a family implements, and what the families share. Private to math/, since Rmath defines short macros. */
#pragma once

#include "math/families/density.h"
#include "math/numeric/pair.h"

#include <float.h>
#include <gsl/gsl_statistics_double.h>

#ifndef MATHLIB_STANDALONE
#define MATHLIB_STANDALONE
#endif
#include <Rmath.h>

/* The methods get finite arguments that lie in the support, whole numbers on counts and categories, and 0 < p ≤ ½. */
struct _BsFamilyMethods
{
  BsRange support; /* `prepare` may narrow the density's copy. */
  /* Makes the checks that the parameters' roles do not, and describes the density: see BsDensity. Optional. */
  gboolean (*prepare) (BsDensity *self, GError **error);
  /* Frees the cache. g_free by default. */
  GDestroyNotify free_cache;

  double (*log_pdf) (const BsDensity *self, double x);
  /* The slope of the log density just below `x`, or just above it. By default a difference, which blurs a kink. */
  double (*log_slope) (const BsDensity *self, double x, gboolean above);
  /* For a sum of normal kernels: the one nearest to `x`, weighted to equal the density there. Its mean is `centre`. */
  BsComponent (*nearest_kernel) (const BsDensity *self, double x, double *centre);
  double (*cdf) (const BsDensity *self, double x, gboolean upper);
  /* By default the distribution function is inverted. */
  double (*quantile) (const BsDensity *self, double p, gboolean upper);
  void (*centre_spread) (const BsDensity *self, double *centre, double *spread);
  /* These two work from quantiles by default. */
  BsRange (*extent) (const BsDensity *self);
  void (*landmarks) (const BsDensity *self, GArray *landmarks);

  /* Writes the values that have this centre and spread. They are then clamped by their roles. */
  void (*like) (double centre, double spread, double *values);
  /* Optional, as a pair. `place` changes `values` so that the peak is at `peak` and the shoulder `width` beyond it.
   * A width of NAN keeps the spread. */
  BsGrip (*grip) (const BsDensity *self, guint index);
  void (*place) (const BsDensity *self, guint index, double peak, double width, double *values);

  /* Writes the maximum-likelihood values, or returns FALSE if there are none. It may reorder `x`. The rows lie in the
   * support, and for a continuous family with a spread they are not all equal. Optional. */
  gboolean (*fit) (double *x, gsize n, double *values);
  /* Whether a row at an end of the support rules out a fit. */
  gboolean open_support;
};

/* How many SDs of a normal are worth plotting, on each side. */
#define BS_EXTENT_SDS 3.5
/* How many components, or points, `like` writes. */
#define BS_LIKE_COMPONENTS 2
#define BS_LIKE_POINTS 5

/* The values that a parameter in this role may take. */
BsRange bs_role_range (BsRole role);
/* Refuses a value outside its role's range, by its key. */
gboolean bs_check_value (const char *key, BsRole role, double value, GError **error);
/* Refuses a “low” that is not clearly below its “high”. */
gboolean bs_check_ends (double low, double high, GError **error);
/* Divides `count` values that lie `stride` apart by their sum, unless that is within 1e-12 of 1. */
void bs_normalise (double *values, guint count, guint stride, double sum);

/* The landmarks by default: the ends, the peak and a ladder of quantiles. */
void bs_quantile_landmarks (const BsDensity *self, GArray *landmarks);
/* A finite support, with a margin. */
BsRange bs_bounded_extent (const BsDensity *self);

/* For a family whose last two parameters are a location and a scale. */
void bs_location_scale_centre_spread (const BsDensity *self, double *centre, double *spread);
void bs_location_scale_like (double centre, double spread, double *values);
BsGrip bs_location_scale_grip (const BsDensity *self, guint index);
void bs_location_scale_place (const BsDensity *self, guint index, double peak, double width, double *values);
/* For a family that is dragged by its mean alone. */
BsGrip bs_mean_grip (const BsDensity *self, guint index);

/* The mean, summed in extended precision. */
double bs_mean (const double *x, gsize n);
/* The maximum-likelihood df, location and scale of Student's t, with df held in a range. `weights` average
 * 1. If they are NULL, it reorders `x`. */
gboolean bs_fit_student (double *x, const double *weights, gsize n, BsRange df_range, double *df, double *location,
                         double *scale);
/* The same as the family's values, with any df. */
gboolean bs_student_t_fit (double *x, const double *weights, gsize n, double *values);

/* Checks and factorises `count` normals, with a weight before each one if `weighted`. */
gboolean bs_components_prepare (BsDensity *self, guint count, gboolean weighted, GError **error);
BsRange bs_components_extent (const BsDensity *self);
void bs_components_landmarks (const BsDensity *self, GArray *landmarks);
/* The lower Cholesky factor of a d×d covariance. FALSE unless each feature keeps more than 1e-13 of its variance once
 * the earlier features are known. */
gboolean bs_covariance_factor (const double *covariance, guint d, double *cholesky);

/* How many values describe one normal. */
static inline guint
bs_normal_n_values (guint n_features)
{
  return n_features * (n_features + 1);
}

/* The power of |x − edge| that the density follows where its support starts at an `edge` of 0, or ends at one of 1.
 * 0 if there is none. */
static inline double
bs_density_edge_power (const BsDensity *self, int edge)
{
  double end = edge ? self->support.high : self->support.low, order = self->end_orders[edge];

  return end == edge && order > 0 && isfinite (order) ? order - 1 : 0;
}

/* P(Z > z) for the standard normal. */
static inline double
bs_normal_tail (double z)
{
  return pnorm (z, 0, 1, FALSE, FALSE);
}

/* The mass between two points from the smaller tail at each, so that a small one keeps its digits. */
static inline double
bs_between_tails (double low_tail, double high_tail, gboolean straddles)
{
  return straddles ? 1 - low_tail - high_tail : fabs (high_tail - low_tail);
}

/* log (1 + (offset / scale)²), without overflow. */
static inline double
bs_log1p_square (double offset, double scale)
{
  double z = fabs (offset / scale);

  return z < BS_MAX_NUMBER ? log1p (z * z) : 2 * (log (fabs (offset)) - log (scale));
}

/* For a family on the positive numbers: a peak dragged to 0 or beyond stops just short of 0. */
static inline double
bs_positive_peak (const BsDensity *self, double peak)
{
  return peak > 0 ? peak : fmax (bs_density_grip (self, 0).peak / 1000, BS_MIN_SCALE);
}
