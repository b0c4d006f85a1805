/* The Weibull distribution: (x / scale)^shape is a standard exponential. With a shape of 2 it is Rayleigh's. */
#include "math/families/family.h"
#include "math/numeric/root.h"

enum
{
  SHAPE,
  SCALE,
};

#define APERY 1.2020569031595943 /* ζ(3) */
/* Beyond this shape two terms of a series give the variance to ten digits, and the gamma functions to fewer. */
#define LARGE_SHAPE 1e5
/* Below this shape the SD is over 1e100 times the mean. */
#define LEAST_SHAPE 1e-3

static gboolean
prepare (BsDensity *self, GError **error)
{
  self->constants[0] = log (self->values[SHAPE]) - log (self->values[SCALE]);
  self->end_orders[0] = self->values[SHAPE];
  return TRUE;
}

/* log (x / scale), with all its digits near 0 and without overflow. */
static double
log_ratio (double x, double scale)
{
  if (fabs (x - scale) < scale / 2)
    return log1p ((x - scale) / scale);
  return isnormal (x / scale) ? log (x / scale) : log (x) - log (scale);
}

static double
log_pdf (const BsDensity *self, double x)
{
  double shape = self->values[SHAPE], y = log_ratio (x, self->values[SCALE]);

  return self->constants[0] + (shape == 1 ? 0 : (shape - 1) * y) - exp (shape * y);
}

static double
log_slope (const BsDensity *self, double x, gboolean above)
{
  double shape = self->values[SHAPE];

  if (shape == 1)
    return -1 / self->values[SCALE];
  return (shape - 1 - shape * exp (shape * log_ratio (x, self->values[SCALE]))) / x;
}

static double
cdf (const BsDensity *self, double x, gboolean upper)
{
  double hazard = exp (self->values[SHAPE] * log_ratio (x, self->values[SCALE]));

  return upper ? exp (-hazard) : -expm1 (-hazard);
}

static double
quantile (const BsDensity *self, double p, gboolean upper)
{
  return qweibull (p, self->values[SHAPE], self->values[SCALE], !upper, FALSE);
}

/* These three are logs, for a scale of 1. */

static double
log_mean (double shape)
{
  return lgamma1p (1 / shape);
}

static double
log_mode (double shape)
{
  return log1p (-1 / shape) / shape;
}

static double
log_sd (double shape)
{
  double excess = shape > LARGE_SHAPE ? (M_PI * M_PI / 6 - 2 * APERY / shape) / (shape * shape)
                                      : lgamma1p (2 / shape) - 2 * log_mean (shape);

  return log_mean (shape) + (excess + log (-expm1 (-excess))) / 2;
}

static void
centre_spread (const BsDensity *self, double *centre, double *spread)
{
  *centre = self->values[SCALE] * exp (log_mean (self->values[SHAPE]));
  *spread = self->values[SCALE] * exp (log_sd (self->values[SHAPE]));
}

typedef struct
{
  double (*log_centre) (double shape);
  double log_sds; /* How many SDs the centre is to lie above 0. */
} Aim;

static double
overshoot (double log_shape, gpointer data)
{
  const Aim *aim = data;

  return aim->log_centre (exp (log_shape)) - log_sd (exp (log_shape)) - aim->log_sds;
}

/* The member with this SD, and this mean or mode. */
static void
match (double (*log_centre) (double shape), double centre, double sd, double *values)
{
  BsRange range = { log_centre == log_mode ? 0 : log (LEAST_SHAPE), log (BS_MAX_NUMBER) };

  values[SHAPE] = exp (bs_root_find (overshoot, &(Aim){ log_centre, log (centre / sd) }, range, 0));
  values[SCALE] = sd * exp (-log_sd (values[SHAPE]));
}

static void
like (double centre, double spread, double *values)
{
  match (log_mean, centre > 0 ? centre : 2 * spread, spread, values);
}

/* The mode, or the mean where the mode is at 0. */
static BsGrip
grip (const BsDensity *self, guint index)
{
  double shape = self->values[SHAPE], mean, sd;

  bs_density_centre_spread (self, &mean, &sd);

  double peak = shape > 1 ? self->values[SCALE] * exp (log_mode (shape)) : mean;
  return (BsGrip){ peak, peak + sd };
}

static void
place (const BsDensity *self, guint index, double peak, double width, double *values)
{
  double shape = self->values[SHAPE];

  peak = bs_positive_peak (self, peak);
  if (shape <= 1 && isnan (width))
    values[SCALE] = peak * exp (-log_mean (shape));
  else
    match (shape <= 1 && width >= peak ? log_mean : log_mode, peak,
           isnan (width) ? self->values[SCALE] * exp (log_sd (shape)) : width, values);
}

typedef struct
{
  const double *logs; /* Of each row over the largest. */
  gsize n;
  double mean_log;
  double mean_power; /* Of those ratios, at the last shape that was tried. */
} Sample;

/* The profile likelihood is highest where the mean log, weighted by x^shape, exceeds the plain mean by 1/shape. */
static BsNewtonStep
step_to_shape (double shape, gpointer data)
{
  Sample *sample = data;
  BsPair weights = { 0 }, offsets = { 0 };
  double squares = 0;

  for (gsize i = 0; i < sample->n; i++)
    {
      double weight = exp (shape * sample->logs[i]), offset = sample->logs[i] - sample->mean_log;

      bs_pair_accumulate (&weights, weight);
      bs_pair_accumulate (&offsets, weight * offset);
      squares += weight * offset * offset;
    }

  double mean = bs_pair_over (offsets, bs_pair_value (weights)), variance = squares / weights.high - mean * mean;
  double move = (1 / shape - mean) / (variance + 1 / (shape * shape));
  sample->mean_power = bs_pair_over (weights, (double) sample->n);
  return (BsNewtonStep){ move > 0, shape + move, fabs (move) < 1e-13 * shape };
}

static gboolean
fit (double *x, gsize n, double *values)
{
  g_autofree double *logs = g_new (double, n);
  double largest = gsl_stats_max (x, 1, n);

  for (gsize i = 0; i < n; i++)
    logs[i] = log_ratio (x[i], largest);

  Sample sample = { logs, n, bs_mean (logs, n) };
  double guess = M_PI / sqrt (6) / gsl_stats_sd_m (logs, 1, n, sample.mean_log);
  values[SHAPE] = bs_root_newton (step_to_shape, &sample, bs_role_range (BS_ROLE_SHAPE), guess);
  values[SCALE] = largest * pow (sample.mean_power, 1 / values[SHAPE]);
  return TRUE;
}

static const BsFamilyMethods methods = {
  .support = { 0, INFINITY },
  .prepare = prepare,
  .log_pdf = log_pdf,
  .log_slope = log_slope,
  .cdf = cdf,
  .quantile = quantile,
  .centre_spread = centre_spread,
  .like = like,
  .grip = grip,
  .place = place,
  .fit = fit,
  .open_support = TRUE,
};

const BsFamily bs_family_weibull = {
  .key = "weibull",
  .label = N_ ("Weibull"),
  .n_parameters = 2,
  .parameters = {
    { "shape", N_ ("Shape"), BS_ROLE_SHAPE },
    { "scale", N_ ("Scale"), BS_ROLE_SCALE },
  },
  .methods = &methods,
};
