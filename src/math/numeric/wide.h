/* A pair with an exponent of its own, for numbers such as (1e100)^40 and exp(−5000). The exponent moves in large steps,
 * so ordinary numbers never touch it (Fukushima 2012). Infinities and NaN behave as in doubles. */
#pragma once

#include "math/numeric/pair.h"

#define BS_WIDE_STEP 512      /* In bits. */
#define BS_WIDE_LIMIT 0x1p256 /* Half a step. */

/* digits · 2^(BS_WIDE_STEP · steps). Finite digits are 0, or within a factor of BS_WIDE_LIMIT of 1. Zeroed memory is 0.
 */
typedef struct
{
  BsPair digits;
  int steps;
} BsWide;

/* The slow paths of the functions below. */
BsWide bs_wide_rescale (BsPair digits, int steps, double plain);
BsWide bs_wide_add_apart (BsWide a, BsWide b);

/* `plain` is what doubles make of the same operation, and stands if the digits are not finite. */
G_ALWAYS_INLINE static inline BsWide
bs_wide_settle (BsPair digits, int steps, double plain)
{
  double size = fabs (digits.high);

  if (G_LIKELY (size < BS_WIDE_LIMIT && (size >= 1 / BS_WIDE_LIMIT || size == 0)))
    return (BsWide){ digits, steps };
  return bs_wide_rescale (digits, steps, plain);
}

static inline BsWide
bs_wide (double value)
{
  return bs_wide_settle (bs_pair (value), 0, value);
}

static inline BsWide
bs_wide_from_pair (BsPair value)
{
  return bs_wide_settle (bs_pair_tidy (value), 0, value.high);
}

/* a − b, exactly. */
static inline BsWide
bs_wide_difference (double a, double b)
{
  return bs_wide_from_pair (bs_exact_sum (a, -b));
}

/* The nearest double, which may be 0 or infinite. */
static inline double
bs_wide_value (BsWide self)
{
  return self.steps ? ldexp (self.digits.high, BS_WIDE_STEP * self.steps) : self.digits.high;
}

static inline BsPair
bs_wide_to_pair (BsWide self)
{
  return (BsPair){ bs_wide_value (self), ldexp (self.digits.low, BS_WIDE_STEP * self.steps) };
}

static inline gboolean
bs_wide_is_zero (BsWide self)
{
  return self.digits.high == 0;
}

static inline BsWide
bs_wide_negate (BsWide self)
{
  return (BsWide){ { -self.digits.high, -self.digits.low }, self.steps };
}

static inline BsWide
bs_wide_abs (BsWide self)
{
  return self.digits.high < 0 ? bs_wide_negate (self) : self;
}

/* Whether |a| ≤ |b|, to the digits of a double. */
static inline gboolean
bs_wide_is_within (BsWide a, BsWide b)
{
  double x = fabs (a.digits.high), y = fabs (b.digits.high);

  return a.steps == b.steps || !isnormal (x) || !isnormal (y) ? x <= y : a.steps < b.steps;
}

G_ALWAYS_INLINE static inline BsWide
bs_wide_add (BsWide a, BsWide b)
{
  if (G_UNLIKELY (a.steps != b.steps))
    return bs_wide_add_apart (a, b);
  return bs_wide_settle (bs_pair_add (a.digits, b.digits), a.steps, a.digits.high + b.digits.high);
}

G_ALWAYS_INLINE static inline BsWide
bs_wide_subtract (BsWide a, BsWide b)
{
  return bs_wide_add (a, bs_wide_negate (b));
}

G_ALWAYS_INLINE static inline BsWide
bs_wide_multiply (BsWide a, BsWide b)
{
  BsPair product = bs_pair_multiply (a.digits, b.digits);

  return bs_wide_settle (bs_pair_tidy (product), a.steps + b.steps, product.high);
}

static inline BsWide
bs_wide_divide (BsWide a, BsWide b)
{
  return bs_wide_settle (bs_pair_divide (a.digits, b.digits), a.steps - b.steps, a.digits.high / b.digits.high);
}

static inline BsWide
bs_wide_square (BsWide self)
{
  return bs_wide_multiply (self, self);
}

static inline BsWide
bs_wide_times (BsWide self, double factor)
{
  return bs_wide_multiply (self, bs_wide (factor));
}

static inline BsWide
bs_wide_over (BsWide self, double divisor)
{
  return bs_wide_divide (self, bs_wide (divisor));
}

/* a/b as a double. */
static inline double
bs_wide_ratio (BsWide a, BsWide b)
{
  return bs_wide_value (bs_wide_divide (a, b));
}

BsWide bs_wide_sqrt (BsWide self);
/* self · 2^exponent. */
BsWide bs_wide_shift (BsWide self, int exponent);
/* These two have the digits of a double. The log is that of |self|. */
double bs_wide_log (BsWide self);
BsWide bs_wide_exp (double power);

BsWide bs_wide_dot (const BsWide *a, const BsWide *b, guint n);
/* Σ |a·b|. */
BsWide bs_wide_dot_size (const BsWide *a, const BsWide *b, guint n);
/* Adds factor·row to `sum`. */
void bs_wide_add_multiple (BsWide *sum, const BsWide *row, BsWide factor, guint n);
/* Multiplies a vector by the inverse of a lower triangular n×n matrix. */
void bs_wide_solve_lower (const double *matrix, guint n, BsWide *vector);
