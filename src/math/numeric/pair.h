/* Double-double arithmetic (Dekker 1971): about 31 digits, and the same bits on every processor. It is for finite
 * numbers below 1e300, and has fewer digits below 1e-290. wide.h lifts both limits. */
#pragma once

#include "math/base.h"

/* The number high + low, where low is within about one rounding error of high. */
typedef struct
{
  double high, low;
} BsPair;

G_ALWAYS_INLINE static inline BsPair
bs_pair (double value)
{
  return (BsPair){ value, 0 };
}

G_ALWAYS_INLINE static inline double
bs_pair_value (BsPair self)
{
  return self.high + self.low;
}

G_ALWAYS_INLINE static inline BsPair
bs_exact_sum (double a, double b)
{
  double sum = a + b, part = sum - a;

  return (BsPair){ sum, (a - (sum - part)) + (b - part) };
}

/* The exact product from halves of 26 bits, whose own products are exact. */
G_ALWAYS_INLINE static inline BsPair
bs_split_product (double a, double b)
{
  double product = a * b, a_shifted = a * (0x1p27 + 1), b_shifted = b * (0x1p27 + 1);
  double a_high = a_shifted - (a_shifted - a), a_low = a - a_high;
  double b_high = b_shifted - (b_shifted - b), b_low = b - b_high;

  return (BsPair){ product, ((a_high * b_high - product) + a_high * b_low + a_low * b_high) + a_low * b_low };
}

/* Both ways are exact, so they agree. Some C libraries' fma is not, and it is trusted only as an instruction or from
 * glibc. */
G_ALWAYS_INLINE static inline BsPair
bs_exact_product (double a, double b)
{
#if defined(FP_FAST_FMA) || defined(__GLIBC__)
  return (BsPair){ a * b, fma (a, b, -(a * b)) };
#else
  return bs_split_product (a, b);
#endif
}

/* For a function whose time goes to products of pairs. */
#define BS_WITH_FMA BS_CLONED_FOR ("fma")

/* Makes `high` the nearest double. */
G_ALWAYS_INLINE static inline BsPair
bs_pair_tidy (BsPair self)
{
  double high = self.high + self.low;

  return (BsPair){ high, self.low - (high - self.high) };
}

/* Adds a term to a running sum, whose `low` gathers the rounding errors. */
G_ALWAYS_INLINE static inline void
bs_pair_accumulate (BsPair *self, double term)
{
  BsPair sum = bs_exact_sum (self->high, term);

  *self = (BsPair){ sum.high, self->low + sum.low };
}

G_ALWAYS_INLINE static inline BsPair
bs_pair_add (BsPair a, BsPair b)
{
  BsPair sum = bs_exact_sum (a.high, b.high);

  return bs_pair_tidy ((BsPair){ sum.high, sum.low + (a.low + b.low) });
}

G_ALWAYS_INLINE static inline BsPair
bs_pair_subtract (BsPair a, BsPair b)
{
  return bs_pair_add (a, (BsPair){ -b.high, -b.low });
}

/* By a power of two. */
G_ALWAYS_INLINE static inline BsPair
bs_pair_scale (BsPair self, double factor)
{
  return (BsPair){ self.high * factor, self.low * factor };
}

G_ALWAYS_INLINE static inline BsPair
bs_pair_multiply (BsPair a, BsPair b)
{
  BsPair product = bs_exact_product (a.high, b.high);

  return (BsPair){ product.high, product.low + (a.high * b.low + a.low * b.high) };
}

G_ALWAYS_INLINE static inline BsPair
bs_pair_divide (BsPair a, BsPair b)
{
  double quotient = a.high / b.high;
  BsPair back = bs_exact_product (quotient, b.high);

  return bs_pair_tidy ((BsPair){ quotient, (((a.high - back.high) - back.low) + (a.low - quotient * b.low)) / b.high });
}

/* One Newton step doubles the digits of the hardware's root. */
G_ALWAYS_INLINE static inline BsPair
bs_pair_sqrt (BsPair self)
{
  double root = sqrt (self.high);
  BsPair back = bs_exact_product (root, root);

  return bs_pair_tidy ((BsPair){ root, root > 0 ? (((self.high - back.high) - back.low) + self.low) / (2 * root) : 0 });
}

/* The double nearest to self/divisor. */
static inline double
bs_pair_over (BsPair self, double divisor)
{
  return bs_pair_divide (self, bs_pair (divisor)).high;
}
