#include "math/transform.h"

#include "math/numeric/elementary.h"

#include <float.h>

/* A number of this many digits outlasts the rounding of a log and its inverse. */
#define SHORT_FORMAT "%.13g"
#define LANES 16

static double
finite_log (double x)
{
  return log (fmax (x, DBL_MIN));
}

double
bs_transform_apply (BsTransform self, double x)
{
  if (self.kind == BS_TRANSFORM_LINEAR || !isfinite (x))
    return x;
  if (self.kind == BS_TRANSFORM_SQRT)
    return copysign (sqrt (fabs (x)), x);
  return finite_log (x + self.shift) - (self.kind == BS_TRANSFORM_LOGIT ? finite_log (1 - x + self.shift) : 0);
}

static inline void
apply_to_lanes (BsTransform self, double *restrict x)
{
  double rests[LANES];

  if (self.kind == BS_TRANSFORM_SQRT)
    for (guint lane = 0; lane < LANES; lane++)
      x[lane] = copysign (sqrt (fabs (x[lane])), x[lane]);
  if (self.kind < BS_TRANSFORM_LOG)
    return;
  for (guint lane = 0; lane < LANES; lane++)
    {
      rests[lane] = MAX (1 - x[lane] + self.shift, DBL_MIN);
      x[lane] = MAX (x[lane] + self.shift, DBL_MIN);
    }
  for (guint lane = 0; lane < LANES; lane++)
    x[lane] = bs_vector_log (x[lane]);
  if (self.kind == BS_TRANSFORM_LOGIT)
    for (guint lane = 0; lane < LANES; lane++)
      x[lane] -= bs_vector_log (rests[lane]);
}

BS_WITH_VECTORS void
bs_transform_apply_all (BsTransform self, const double *values, gsize count, double *out)
{
  double x[LANES] = { 0 };
  gsize first = 0;

  for (; first + LANES <= count; first += LANES)
    apply_to_lanes (self, memcpy (out + first, values + first, sizeof x));
  apply_to_lanes (self, memcpy (x, values + first, (count - first) * sizeof *x));
  memcpy (out + first, x, (count - first) * sizeof *x);
}

double
bs_transform_undo (BsTransform self, double u)
{
  return self.kind == BS_TRANSFORM_LINEAR ? u
         : self.kind == BS_TRANSFORM_SQRT ? u * fabs (u)
         : self.kind == BS_TRANSFORM_LOG  ? fmin (exp (u), BS_MAX_NUMBER) - self.shift
                                          : (1 + 2 * self.shift) / (1 + exp (-u)) - self.shift;
}

double
bs_transform_invert (BsTransform self, double u)
{
  char digits[G_ASCII_DTOSTR_BUF_SIZE];

  if (self.kind == BS_TRANSFORM_LINEAR || !isfinite (u))
    return u;
  if (u == bs_transform_apply (self, 0))
    return 0;

  double x = bs_transform_undo (self, u);
  double rounded = g_ascii_strtod (g_ascii_formatd (digits, sizeof digits, SHORT_FORMAT, x), NULL);
  return bs_transform_apply (self, rounded) == u ? rounded : x;
}

double
bs_transform_log_slope (BsTransform self, double x)
{
  if (self.kind == BS_TRANSFORM_LINEAR)
    return 0;
  if (self.kind == BS_TRANSFORM_SQRT)
    return -M_LN2 - finite_log (fabs (x)) / 2;
  if (self.kind == BS_TRANSFORM_LOG)
    return -finite_log (x + self.shift);
  return log1p (2 * self.shift) - finite_log ((x + self.shift) * (1 - x + self.shift));
}

BsRange
bs_transform_domain (BsTransformKind kind)
{
  return (BsRange){ kind == BS_TRANSFORM_LINEAR ? -INFINITY : 0, kind == BS_TRANSFORM_LOGIT ? 1 : INFINITY };
}
