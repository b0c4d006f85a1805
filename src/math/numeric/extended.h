/* Arithmetic beyond doubles. */
#pragma once

#include "math/base.h"

/* Quadruple precision. Its range also holds (1e100)^40. */
#ifdef __SIZEOF_FLOAT128__
typedef __float128 BsQuad;
#else
typedef long double BsQuad;
#endif

static inline BsQuad
bs_quad_abs (BsQuad value)
{
  return value < 0 ? -value : value;
}

static inline BsQuad
bs_quad_sqrt (BsQuad value)
{
  /* One Newton step doubles the digits of the hardware's root. */
  BsQuad root = sqrtl ((long double) value);

  return root > 0 ? (root + value / root) / 2 : 0;
}

static inline BsQuad
bs_quad_dot (const BsQuad *a, const BsQuad *b, guint n)
{
  BsQuad sum = 0;

  for (guint i = 0; i < n; i++)
    sum += a[i] * b[i];
  return sum;
}

/* `size` gets the sum of the sizes of the terms. */
static inline BsQuad
bs_quad_dot_with_size (const BsQuad *a, const BsQuad *b, guint n, BsQuad *size)
{
  *size = 0;
  for (guint i = 0; i < n; i++)
    *size += bs_quad_abs (a[i] * b[i]);
  return bs_quad_dot (a, b, n);
}

static inline long double
bs_long_dot (const long double *a, const long double *b, guint n)
{
  long double sum = 0;

  for (guint k = 0; k < n; k++)
    sum += a[k] * b[k];
  return sum;
}
