/* An exp and a log without a branch or a table, so that a loop over them is compiled to vectors, as one over the C
 * library's is not. Each is right to 3 units in the last place, and gives the same bits on every system. */
#pragma once

#include <glib.h>
#include <math.h>

#define BS_FRACTION_BITS 52
#define BS_EXPONENT_BIAS 1023
/* ln 2 in two parts. Any exponent times the first is exact. */
#define BS_LN2_HIGH 0x1.62e42feep-1
#define BS_LN2_LOW 0x1.a39ef35793c76p-33

typedef union
{
  double value;
  guint64 bits;
} BsDoubleBits;

/* For x from −708 to 709. It is a power of two times Padé's [6/6] approximant. */
static inline double
bs_vector_exp (double x)
{
  /* Adding this rounds to a whole number, and leaves that in the last bits. */
  const double rounder = 0x1.8p52;
  BsDoubleBits rounded = { x * M_LOG2E + rounder };
  BsDoubleBits power = { .bits = (rounded.bits + BS_EXPONENT_BIAS) << BS_FRACTION_BITS };
  double n = rounded.value - rounder, r = x - n * BS_LN2_HIGH - n * BS_LN2_LOW, square = r * r;
  double even = 1 + square * (5 / 44.0 + square * (1 / 792.0 + square * (1 / 665280.0)));
  double odd = r * (0.5 + square * (1 / 66.0 + square * (1 / 15840.0)));

  return (even + odd) / (even - odd) * power.value;
}

/* For a finite x from DBL_MIN up. With x = 2ⁿ m and m near 1, it sums the series of 2 artanh ((m − 1)/(m + 1)). */
static inline double
bs_vector_log (double x)
{
  const BsDoubleBits one = { 1 }, least = { M_SQRT1_2 }, whole = { 0x1p52 }, given = { x };
  guint64 exponent = (given.bits + one.bits - least.bits) >> BS_FRACTION_BITS;
  BsDoubleBits m = { .bits = given.bits + one.bits - (exponent << BS_FRACTION_BITS) };
  BsDoubleBits biased = { .bits = whole.bits | exponent };
  double n = biased.value - (whole.value + BS_EXPONENT_BIAS), s = (m.value - 1) / (m.value + 1), q = s * s, r = q * q;
  double series = 2 / 3.0 + r * (2 / 7.0 + r * (2 / 11.0 + r * (2 / 15.0 + r * (2 / 19.0))))
                  + q * (2 / 5.0 + r * (2 / 9.0 + r * (2 / 13.0 + r * (2 / 17.0))));

  return n * BS_LN2_HIGH + (2 * s + (s * q * series + n * BS_LN2_LOW));
}
