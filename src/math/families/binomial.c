/* The binomial distribution. It is dragged by its mean, with the trials held. */
#include "math/families/family.h"
#include "math/numeric/sort.h"

enum
{
  TRIALS,
  P,
};

static gboolean
prepare (BsDensity *self, GError **error)
{
  self->support.high = self->values[TRIALS];
  return TRUE;
}

static double
log_pdf (const BsDensity *self, double x)
{
  return dbinom (x, self->values[TRIALS], self->values[P], TRUE);
}

static double
cdf (const BsDensity *self, double x, gboolean upper)
{
  return pbinom (x, self->values[TRIALS], self->values[P], !upper, FALSE);
}

static void
centre_spread (const BsDensity *self, double *centre, double *spread)
{
  *centre = self->values[TRIALS] * self->values[P];
  *spread = sqrt (*centre * (1 - self->values[P]));
}

/* The variance is always below the mean. For a wider spread, a small p comes near enough. */
static void
like (double centre, double spread, double *values)
{
  double mean = centre > 0 ? centre : spread * spread, p = fmax (1 - spread * spread / mean, 0.1);

  values[TRIALS] = fmax (round (mean / p), ceil (mean));
  values[P] = mean / values[TRIALS];
}

static void
place (const BsDensity *self, guint index, double peak, double width, double *values)
{
  values[P] = peak / self->values[TRIALS];
}

/* The log likelihood of sorted counts at the best p for these trials. */
static double
profile (const double *sorted, gsize n, double mean, double trials)
{
  double sum = 0;

  for (gsize i = 0, run; i < n; i += run)
    {
      run = bs_count_below (sorted + i, n - i, nextafter (sorted[i], INFINITY));
      sum += (double) run * dbinom (sorted[i], trials, mean / trials, TRUE);
    }
  return sum;
}

/* The profile has one peak if the variance is below the mean, and otherwise rises for ever (DeRiggi 1983). */
static gboolean
fit (double *x, gsize n, double *values)
{
  double mean = bs_mean (x, n), most = bs_role_range (BS_ROLE_TRIALS).high;

  if (mean > 0 && gsl_stats_variance_with_fixed_mean (x, 1, n, mean) >= mean)
    return FALSE;
  bs_sort (x, n);

  double low = fmax (x[n - 1], 1), high = low;
  while (high < most && profile (x, n, mean, 2 * high) > profile (x, n, mean, high))
    high *= 2;
  for (high *= 2; low < high && high <= most;)
    {
      double third = floor ((high - low) / 3);

      if (profile (x, n, mean, high - third) > profile (x, n, mean, low + third))
        low += third + 1;
      else
        high -= third + 1;
    }
  values[TRIALS] = low;
  values[P] = mean / low;
  return high <= most;
}

static const BsFamilyMethods methods = {
  .support = { 0, INFINITY },
  .prepare = prepare,
  .log_pdf = log_pdf,
  .cdf = cdf,
  .centre_spread = centre_spread,
  .like = like,
  .grip = bs_mean_grip,
  .place = place,
  .fit = fit,
};

const BsFamily bs_family_binomial = {
  .key = "binomial",
  .label = N_ ("Binomial"),
  .domain = BS_DOMAIN_COUNT,
  .n_parameters = 2,
  .parameters = {
    { "trials", N_ ("Trials"), BS_ROLE_TRIALS },
    { "p", N_ ("p"), BS_ROLE_PROBABILITY },
  },
  .methods = &methods,
};
