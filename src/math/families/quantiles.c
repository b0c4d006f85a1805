/* Quantiles, and what is read from them: the stretch to plot and the landmarks. */
#include "math/families/family.h"
#include "math/numeric/root.h"

/* A Newton step this small, relatively, leaves an error of about its square. */
#define LAST_STEP 1e-9
#define LADDER_RUNGS 16 /* Half an SD apart on a normal, out to a tail of 6e-16. */

static double
normal_guess (const BsDensity *self, double p, gboolean upper)
{
  double centre, spread;

  bs_density_centre_spread (self, &centre, &spread);
  return qnorm (p, centre, spread, !upper, FALSE);
}

typedef struct
{
  const BsDensity *density;
  double p;
  gboolean upper;
} Target;

/* Newton's method on the log of the tail. */
static BsNewtonStep
step_to_quantile (double x, gpointer data)
{
  const Target *target = data;
  double tail = bs_density_cdf (target->density, x, target->upper), excess = log (tail / target->p);

  if (excess == 0)
    return (BsNewtonStep){ .next = x, .converged = TRUE };

  double move = (target->upper ? excess : -excess) * exp (log (tail) - bs_density_log_pdf (target->density, x));
  /* A tail that ends at 0 is nearly a power of x, so step in log x. */
  double next = target->density->support.low == 0 && !target->upper ? x * exp (move / x) : x + move;
  gboolean small = next == x || (fabs (excess) < LAST_STEP && fabs (move) < LAST_STEP * fabs (x));
  return (BsNewtonStep){ target->upper ? tail > target->p : tail < target->p, next,
                         small && isfinite (excess) && move != 0 };
}

/* Rmath's own inverses print warnings for extreme shapes. */
static double
invert_continuous (const BsDensity *self, double p, gboolean upper)
{
  BsRange bracket = { fmax (self->support.low, -DBL_MAX), fmin (self->support.high, DBL_MAX) };

  return bs_root_newton (step_to_quantile, &(Target){ self, p, upper }, bracket, normal_guess (self, p, upper));
}

/* The least count with P(X ≤ x) ≥ p, or with P(X > x) ≤ p: strides double away from a guess, and then halve. */
static double
invert_discrete (const BsDensity *self, double p, gboolean upper)
{
  BsRange bracket = { self->support.low - 1, fmin (self->support.high, DBL_MAX) };
  double x = round (normal_guess (self, p, upper));

  x = CLAMP (x, self->support.low, bracket.high - 1);
  for (double stride = fmax (1, x * 4 * DBL_EPSILON); x > bracket.low && x < bracket.high;)
    {
      double tail = bs_density_cdf (self, x, upper);
      gboolean reached = upper ? tail <= p : tail >= p;

      *(reached ? &bracket.high : &bracket.low) = x;
      x += reached ? -stride : stride;
      stride *= 2;
      if (!(x > bracket.low && x < bracket.high))
        x = floor (bracket.low / 2 + bracket.high / 2);
    }
  return bracket.high;
}

double
bs_density_quantile (const BsDensity *self, double p, gboolean upper)
{
  if (p > 0.5)
    {
      p = 1 - p;
      upper = !upper;
    }
  if (!(p > 0))
    return upper ? self->support.high : self->support.low;
  if (self->family->methods->quantile)
    return self->family->methods->quantile (self, p, upper);
  return (self->family->domain == BS_DOMAIN_CONTINUOUS ? invert_continuous : invert_discrete) (self, p, upper);
}

static BsRange
central_range (const BsDensity *self, double tail)
{
  return (BsRange){ fmax (bs_density_quantile (self, tail, FALSE), -BS_MAX_NUMBER),
                    fmin (bs_density_quantile (self, tail, TRUE), BS_MAX_NUMBER) };
}

static BsRange
extent_from_quantiles (const BsDensity *self)
{
  BsRange extent = central_range (self, bs_normal_tail (BS_EXTENT_SDS));

  if (self->family->domain == BS_DOMAIN_CONTINUOUS)
    {
      BsRange body = central_range (self, 0.2);
      double reach = 3 * (body.high - body.low);

      extent = (BsRange){ fmax (extent.low, body.low - reach), fmin (extent.high, body.high + reach) };
    }

  /* An end of the support that is close by belongs in the picture. */
  double margin = 0.15 * (extent.high - extent.low);
  if (extent.low - margin <= self->support.low)
    extent.low = self->support.low;
  if (extent.high + margin >= self->support.high)
    extent.high = self->support.high;
  return extent;
}

BsRange
bs_bounded_extent (const BsDensity *self)
{
  double margin = (self->support.high - self->support.low) / 10;

  return (BsRange){ self->support.low - margin, self->support.high + margin };
}

BsRange
bs_density_extent (const BsDensity *self)
{
  BsRange extent = (self->family->methods->extent ? self->family->methods->extent : extent_from_quantiles) (self);
  double least = self->family->domain == BS_DOMAIN_CONTINUOUS ? BS_MIN_SCALE : 1;

  extent.high = fmax (extent.high, extent.low + fmax (least, 4 * DBL_EPSILON * fabs (extent.low)));
  return extent;
}

static void
add_if_finite (GArray *landmarks, double x)
{
  if (isfinite (x))
    g_array_append_val (landmarks, x);
}

void
bs_quantile_landmarks (const BsDensity *self, GArray *landmarks)
{
  add_if_finite (landmarks, self->support.low);
  add_if_finite (landmarks, self->support.high);
  if (bs_density_n_grips (self) && self->family->domain == BS_DOMAIN_CONTINUOUS)
    add_if_finite (landmarks, bs_density_grip (self, 0).peak);
  for (int rung = -LADDER_RUNGS; rung <= LADDER_RUNGS; rung++)
    add_if_finite (landmarks, bs_density_quantile (self, bs_normal_tail (abs (rung) / 2.0), rung > 0));
}

void
bs_density_landmarks (const BsDensity *self, GArray *landmarks)
{
  g_array_append_vals (landmarks, self->kinks, self->n_kinks);
  (self->family->methods->landmarks ? self->family->methods->landmarks : bs_quantile_landmarks) (self, landmarks);
}
