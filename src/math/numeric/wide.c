#include "math/numeric/wide.h"

#define ONE_STEP (BS_WIDE_LIMIT * BS_WIDE_LIMIT)
#define LOG_STEP (BS_WIDE_STEP * G_LN2)
/* Larger powers of e are infinite, and their inverses 0. Products of the rest leave room in the exponent. */
#define MAX_POWER 1e6

BsWide
bs_wide_rescale (BsPair digits, int steps, double plain)
{
  if (!isfinite (digits.high))
    return (BsWide){ bs_pair (plain), 0 };
  for (; fabs (digits.high) >= BS_WIDE_LIMIT; steps++)
    digits = bs_pair_scale (digits, 1 / ONE_STEP);
  for (; fabs (digits.high) < 1 / BS_WIDE_LIMIT; steps--)
    digits = bs_pair_scale (digits, ONE_STEP);
  return (BsWide){ digits, steps };
}

BsWide
bs_wide_add_apart (BsWide a, BsWide b)
{
  if (bs_wide_is_zero (a) || bs_wide_is_zero (b))
    return bs_wide_is_zero (a) ? b : a;

  BsWide large = a.steps > b.steps ? a : b, small = a.steps > b.steps ? b : a;
  BsPair addend = bs_pair_scale (small.digits, large.steps == small.steps + 1 ? 1 / ONE_STEP : 0);
  return bs_wide_settle (bs_pair_add (large.digits, addend), large.steps, a.digits.high + b.digits.high);
}

BsWide
bs_wide_sqrt (BsWide self)
{
  int odd = self.steps & 1;
  BsPair root = bs_pair_sqrt (bs_pair_scale (self.digits, odd ? ONE_STEP : 1));

  return bs_wide_settle (root, (self.steps - odd) / 2, sqrt (self.digits.high));
}

BsWide
bs_wide_shift (BsWide self, int exponent)
{
  return bs_wide_settle (bs_pair_scale (self.digits, ldexp (1, exponent % BS_WIDE_STEP)),
                         self.steps + exponent / BS_WIDE_STEP, self.digits.high);
}

double
bs_wide_log (BsWide self)
{
  return log (fabs (self.digits.high)) + self.steps * LOG_STEP;
}

BsWide
bs_wide_exp (double power)
{
  int steps = fabs (power) < MAX_POWER ? (int) (power / LOG_STEP) : 0;
  double digits = exp (power - steps * LOG_STEP);

  return bs_wide_settle (bs_pair (digits), steps, digits);
}

BS_WITH_FMA BsWide
bs_wide_dot (const BsWide *a, const BsWide *b, guint n)
{
  BsWide sum = { 0 };

  for (guint i = 0; i < n; i++)
    sum = bs_wide_add (sum, bs_wide_multiply (a[i], b[i]));
  return sum;
}

BsWide
bs_wide_dot_size (const BsWide *a, const BsWide *b, guint n)
{
  BsWide sum = { 0 };

  for (guint i = 0; i < n; i++)
    sum = bs_wide_add (sum, bs_wide_abs (bs_wide_multiply (a[i], b[i])));
  return sum;
}

BS_WITH_FMA void
bs_wide_add_multiple (BsWide *sum, const BsWide *row, BsWide factor, guint n)
{
  for (guint i = 0; i < n && !bs_wide_is_zero (factor); i++)
    sum[i] = bs_wide_add (sum[i], bs_wide_multiply (row[i], factor));
}

/* A column at a time, so that no sum waits for the one before it. */
BS_WITH_FMA void
bs_wide_solve_lower (const double *matrix, guint n, BsWide *vector)
{
  for (gsize k = 0; k < n; k++)
    {
      BsWide solved = vector[k] = bs_wide_over (vector[k], matrix[k * n + k]);

      for (gsize i = k + 1; i < n && !bs_wide_is_zero (solved); i++)
        vector[i] = bs_wide_subtract (vector[i], bs_wide_times (solved, matrix[i * n + k]));
    }
}
