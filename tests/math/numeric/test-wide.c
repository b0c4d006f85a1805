#include "math/numeric/wide.h"
#include "support/close.h"

/* In whole numbers, with the rounding of the high part taken out modulo 2^64. */
static void
test_exact_products (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (guint i = 0; i < 100000; i++)
    {
      double a = floor (g_rand_double (random) * 0x1p53), b = floor (g_rand_double (random) * 0x1p53);
      guint64 wrapped = (guint64) a * (guint64) b - (guint64) fmod (a * b, 0x1p64);

      g_assert_cmpfloat (bs_split_product (a, b).low, ==, (double) (gint64) wrapped);
      g_assert_cmpfloat (bs_exact_product (a, b).low, ==, (double) (gint64) wrapped);
    }
}

static void
test_digits (void)
{
  BsPair root = bs_pair_sqrt (bs_pair (2)), third = bs_pair_divide (bs_pair (1), bs_pair (3)), sum = { 0 };

  assert_close (root.low, -9.667293313452913e-17, 1e-15);
  assert_close (third.low, 0x1p-54 / 3, 1e-15);
  assert_near (bs_pair_subtract (bs_pair_multiply (root, root), bs_pair (2)).high, 0, 0, 1e-31);
  for (guint i = 0; i < 1000; i++)
    bs_pair_accumulate (&sum, 0.1);
  assert_close (bs_pair_over (sum, 1000), 0.1, 0);
}

/* (x + 3x)²/x is 16x, across many steps of the exponent and on both sides of each. */
static void
test_range (void)
{
  for (int exponent = -3000; exponent <= 3000; exponent++)
    {
      BsWide x = bs_wide_shift (bs_wide (1.25), exponent), triple = bs_wide_times (x, 3);
      BsWide square = bs_wide_square (bs_wide_add (x, triple)), nudged = bs_wide_add (x, bs_wide_times (x, 0x1p-90));

      assert_close (bs_wide_value (x), ldexp (1.25, exponent), 0);
      assert_close (bs_wide_ratio (bs_wide_divide (square, x), x), 16, 0);
      assert_close (bs_wide_ratio (bs_wide_sqrt (x), bs_wide_exp (bs_wide_log (x) / 2)), 1, 1e-12);
      assert_close (bs_wide_ratio (bs_wide_subtract (nudged, x), x), 0x1p-90, 0);
      assert_close (bs_wide_log (x), log (1.25) + exponent * G_LN2, 1e-14);
      g_assert_true (bs_wide_is_within (x, triple) && !bs_wide_is_within (triple, x));
      g_assert_true (bs_wide_is_within (bs_wide (0), x) && bs_wide_is_within (x, bs_wide (INFINITY)));
    }
}

static void
test_infinities (void)
{
  BsWide huge = bs_wide_exp (5000), infinite = bs_wide (INFINITY);

  g_assert_cmpfloat (bs_wide_value (bs_wide_subtract (huge, infinite)), ==, -INFINITY);
  g_assert_cmpfloat (bs_wide_ratio (huge, infinite), ==, 0);
  g_assert_cmpfloat (bs_wide_ratio (huge, bs_wide (0)), ==, INFINITY);
  g_assert_true (bs_wide_is_zero (bs_wide_exp (-INFINITY)));
  g_assert_true (isnan (bs_wide_value (bs_wide_times (infinite, 0))));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/wide/exact-products", test_exact_products);
  g_test_add_func ("/wide/digits", test_digits);
  g_test_add_func ("/wide/range", test_range);
  g_test_add_func ("/wide/infinities", test_infinities);
  return g_test_run ();
}
