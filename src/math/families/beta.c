/* The beta distribution, on 0 to 1. */
#include "math/families/family.h"
#include "math/numeric/root.h"

enum
{
  A,
  B,
};

/* Up to this a + b the direct formula loses under 1e-13 to cancellation. Beyond it, Rmath uses a saddle-point form. */
#define MAX_DIRECT_SUM 200
/* How near to an end a dragged peak may come, and the least a + b that a drag gives. */
#define MARGIN 1e-3

static gboolean
prepare (BsDensity *self, GError **error)
{
  self->constants[0] = -lbeta (self->values[A], self->values[B]);
  self->end_orders[0] = self->values[A];
  self->end_orders[1] = self->values[B];
  self->formula.kind = BS_FORMULA_BETA;
  return TRUE;
}

static double
log_pdf (const BsDensity *self, double x)
{
  double a = self->values[A], b = self->values[B];

  if (a + b > MAX_DIRECT_SUM && a > 2 && b > 2 && x > BS_MIN_SCALE)
    return dbeta (x, a, b, TRUE);
  return self->constants[0] + (a == 1 ? 0 : (a - 1) * log (x)) + (b == 1 ? 0 : (b - 1) * log1p (-x));
}

static double
cdf (const BsDensity *self, double x, gboolean upper)
{
  /* Here Rmath may underflow and print a warning, and the first term of the series is exact. */
  if (x < BS_NEAR_ZERO)
    {
      double log_below = self->values[A] * log (x) - log (self->values[A]) + self->constants[0];

      return upper ? -expm1 (log_below) : exp (log_below);
    }
  return pbeta (x, self->values[A], self->values[B], !upper, FALSE);
}

static double
sd_of (const double *values)
{
  double sum = values[A] + values[B];

  return sqrt (values[A] / sum * (values[B] / sum) / (sum + 1));
}

static gboolean
has_mode (const double *values)
{
  return values[A] > 1 && values[B] > 1;
}

static void
centre_spread (const BsDensity *self, double *centre, double *spread)
{
  *centre = self->values[A] / (self->values[A] + self->values[B]);
  *spread = sd_of (self->values);
}

static void
set_mean (double mean, double sum, double *values)
{
  values[A] = mean * sum;
  values[B] = (1 - mean) * sum;
}

/* The a + b that gives this mean and SD. It is not positive if none does. */
static double
sum_for (double mean, double sd)
{
  return mean * (1 - mean) / (sd * sd) - 1;
}

static void
like (double centre, double spread, double *values)
{
  double mean = centre > 0 && centre < 1 ? centre : centre > 0 ? 0.75 : 0.25, sum = sum_for (mean, spread);

  set_mean (mean, sum > 0 ? sum : 8, values);
}

/* The mode, or the mean where there is no mode inside. */
static BsGrip
grip (const BsDensity *self, guint index)
{
  double peak = has_mode (self->values) ? (self->values[A] - 1) / (self->values[A] + self->values[B] - 2)
                                        : self->values[A] / (self->values[A] + self->values[B]);

  return (BsGrip){ peak, peak + sd_of (self->values) };
}

typedef struct
{
  double mode, sd, *values;
} Wanted;

/* Sets the shapes that have the wanted mode and this log of a + b − 2. Their SD falls as that grows. */
static double
sd_shortfall (double log_excess, gpointer data)
{
  const Wanted *wanted = data;

  wanted->values[A] = 1 + wanted->mode * exp (log_excess);
  wanted->values[B] = 1 + (1 - wanted->mode) * exp (log_excess);
  return log (wanted->sd / sd_of (wanted->values));
}

static void
place (const BsDensity *self, guint index, double peak, double width, double *values)
{
  double sd = isnan (width) ? sd_of (self->values) : width;

  if (!(peak > 0 && peak < 1))
    peak = CLAMP (peak, MARGIN, 1 - MARGIN);

  Wanted wanted = { peak, sd, values };
  BsRange log_excesses = { log (MARGIN), log (BS_MAX_NUMBER) };
  if (!has_mode (values))
    set_mean (peak, isnan (width) ? self->values[A] + self->values[B] : fmax (sum_for (peak, sd), MARGIN), values);
  if (has_mode (values))
    sd_shortfall (bs_root_find (sd_shortfall, &wanted, log_excesses, DBL_EPSILON), &wanted);
}

/* Newton's method from the moments' estimate. The log likelihood is concave. */
static gboolean
fit (double *x, gsize n, double *values)
{
  double mean = bs_mean (x, n);
  BsPair log_x = { 0 }, log_rest = { 0 };

  for (gsize i = 0; i < n; i++)
    {
      bs_pair_accumulate (&log_x, log (x[i]));
      bs_pair_accumulate (&log_rest, log1p (-x[i]));
    }
  set_mean (mean, fmax (sum_for (mean, gsl_stats_sd_with_fixed_mean (x, 1, n, mean)), MARGIN), values);
  /* Past 1e10 the equations are lost in rounding, and the moments' answer is as good. */
  for (guint step = 0; step < 100 && values[A] + values[B] < 1e10 && fmin (values[A], values[B]) > BS_MIN_SCALE; step++)
    {
      double a = values[A], b = values[B], both = trigamma (a + b), curve_a = trigamma (a) - both,
             curve_b = trigamma (b) - both;
      double slope_a = bs_pair_over (log_x, (double) n) - digamma (a) + digamma (a + b),
             slope_b = bs_pair_over (log_rest, (double) n) - digamma (b) + digamma (a + b);
      double determinant = curve_a * curve_b - both * both;

      values[A] = fmax (a + (curve_b * slope_a + both * slope_b) / determinant, a / 4);
      values[B] = fmax (b + (curve_a * slope_b + both * slope_a) / determinant, b / 4);
      if (fabs (values[A] - a) < 1e-12 * a && fabs (values[B] - b) < 1e-12 * b)
        break;
    }
  return TRUE;
}

static const BsFamilyMethods methods = {
  .support = { 0, 1 },
  .prepare = prepare,
  .log_pdf = log_pdf,
  .cdf = cdf,
  .centre_spread = centre_spread,
  .like = like,
  .grip = grip,
  .place = place,
  .fit = fit,
  .open_support = TRUE,
};

const BsFamily bs_family_beta = {
  .key = "beta",
  .label = N_ ("Beta"),
  .n_parameters = 2,
  .parameters = {
    { "a", N_ ("a"), BS_ROLE_SHAPE },
    { "b", N_ ("b"), BS_ROLE_SHAPE },
  },
  .methods = &methods,
};
