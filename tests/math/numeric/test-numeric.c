#include "math/numeric/elementary.h"
#include "math/numeric/extremum.h"
#include "math/numeric/quadrature.h"
#include "math/numeric/svd.h"
#include "support/close.h"

#include <float.h>

static double
cube_less_two (double x, gpointer calls)
{
  ++*(guint *) calls;
  return x * x * x - 2;
}

static double
infinite_jump (double x, gpointer data)
{
  return x < 0.3 ? -INFINITY : INFINITY;
}

static void
test_narrow (void)
{
  guint calls = 0;
  BsRootPoint a = { 0, -2 }, b = { 10, 998 };

  bs_root_narrow (cube_less_two, &calls, &a, &b, 0);
  assert_close (a.x, cbrt (2), 2 * DBL_EPSILON);
  g_assert_true (a.value <= 0 && b.value >= 0);
  g_assert_cmpuint (calls, <, 20);

  a = (BsRootPoint){ 1, INFINITY };
  b = (BsRootPoint){ 0, -INFINITY };
  bs_root_narrow (infinite_jump, NULL, &a, &b, 0);
  g_assert_cmpfloat (a.x, ==, 0.3);
  g_assert_cmpfloat (b.x, ==, nextafter (0.3, 0));
}

static void
test_find (void)
{
  guint calls = 0;

  assert_near (bs_root_find (cube_less_two, &calls, (BsRange){ -5, 5 }, 1e-9), cbrt (2), 0, 1e-9);
  g_assert_cmpfloat (bs_root_find (cube_less_two, &calls, (BsRange){ 2, 5 }, 0), ==, 2);
  g_assert_cmpfloat (bs_root_find (cube_less_two, &calls, (BsRange){ -5, 1 }, 0), ==, 1);
}

/* Left to itself, Newton's method on an arctangent diverges from further off than 1.4. */
static BsNewtonStep
step_on_arctangent (double x, gpointer data)
{
  double value = atan (x - 3);

  return (BsNewtonStep){ value < 0, x - value * (1 + (x - 3) * (x - 3)), fabs (value) < 1e-9 };
}

static BsNewtonStep
step_nowhere (double x, gpointer calls)
{
  ++*(guint *) calls;
  return (BsNewtonStep){ x < 1e-200, NAN, FALSE };
}

static void
test_newton (void)
{
  BsRange everywhere = { -DBL_MAX, DBL_MAX };
  const double guesses[] = { 3.5, 10, -1e300, INFINITY, NAN };
  guint calls = 0;

  for (guint i = 0; i < G_N_ELEMENTS (guesses); i++)
    assert_close (bs_root_newton (step_on_arctangent, NULL, everywhere, guesses[i]), 3, 1e-15);
  g_assert_cmpfloat (bs_root_newton (step_nowhere, &calls, everywhere, 1), ==, 1e-200);
  g_assert_cmpuint (calls, <=, 65);
}

/* Greatest at the mean. */
static double
log_gamma_kernel (double x, gpointer mean)
{
  return *(double *) mean * log (x) - x;
}

static double
distance_from (double x, gpointer centre)
{
  return fabs (x - *(double *) centre);
}

static void
test_extremum (void)
{
  double centre = 7.3;
  BsExtremumSearch peak = { log_gamma_kernel, &centre, { 0, 100 }, 1e-5 };
  BsExtremumSearch valley = { distance_from, &centre, { 0, 100 }, .minimum = TRUE };

  assert_near (bs_extremum_find (peak, (BsRootPoint){ 0, -INFINITY }).x, centre, 0, 1e-5);
  assert_close (bs_extremum_find (valley, (BsRootPoint){ 50, 50 - centre }).x, centre, 2 * DBL_EPSILON);
  peak.bracket.high = 5;
  assert_near (bs_extremum_find (peak, (BsRootPoint){ 1, -1 }).x, 5, 0, 1e-5);
}

static void
test_whole_extremum (void)
{
  for (int nearest = 0; nearest <= 20; nearest++)
    for (int start = 0; start <= 20; start++)
      {
        double centre = nearest + 0.3;
        BsExtremumSearch search = { distance_from, &centre, { -1, 21 }, .minimum = TRUE, .whole = TRUE };

        g_assert_cmpfloat (bs_extremum_find (search, (BsRootPoint){ start, fabs (start - centre) }).x, ==, nearest);
      }
}

static void
assert_exact_to_degree (BsQuadratureRule rule, gboolean embedded, guint degree)
{
  for (guint i = 1; i < rule.size; i++)
    g_assert_cmpfloat (rule.nodes[i - 1].x, <, rule.nodes[i].x);
  for (guint power = 0; power <= degree; power++)
    {
      double sum = 0;

      for (guint i = 0; i < rule.size; i++)
        sum += (embedded ? rule.nodes[i].gauss_weight : rule.nodes[i].weight) * pow (rule.nodes[i].x, power);
      assert_near (sum, power % 2 ? 0 : 2.0 / (power + 1), 0, 1e-15);
    }
}

static void
test_rules (void)
{
  for (guint size = 2; size <= 20; size++)
    assert_exact_to_degree (bs_gauss_rule (size), FALSE, 2 * size - 1);
  assert_exact_to_degree (bs_kronrod_rule (15), FALSE, 23);
  assert_exact_to_degree (bs_kronrod_rule (15), TRUE, 13);
  assert_exact_to_degree (bs_kronrod_rule (21), FALSE, 31);
  assert_exact_to_degree (bs_kronrod_rule (21), TRUE, 19);
}

/* With rows of very unequal sizes, the singular values are the pivots of Gram-Schmidt from the largest on: here
 * √3, √2 and √(2/3) times the sizes. */
static void
test_svd (void)
{
  const double sizes[] = { 1e-40, 1e-20, 1 };
  const double shape[3][3] = { { 1, 1, 1 }, { 0, 2, 1 }, { 0, 0, 1 } }, b[] = { 1, 2, 2 };
  BsSvdMatrix matrix;
  BsWide values[3], along[3];

  for (guint i = 0; i < 3; i++)
    {
      for (guint j = 0; j < 3; j++)
        matrix[j][i] = bs_wide (shape[i][j] * sizes[j]);
      along[i] = bs_wide (b[i]);
    }
  bs_svd (matrix, 3, 3, values, along);
  assert_close (bs_wide_value (values[2]), sqrt (2.0 / 3) * 1e-40, 1e-15);
  assert_close (bs_wide_value (values[1]), sqrt (2) * 1e-20, 1e-15);
  assert_close (bs_wide_value (values[0]), sqrt (3), 1e-15);
  for (guint i = 0; i < 3; i++)
    assert_close (fabs (bs_wide_value (along[2 - i])), b[i], 1e-15);
}

static void
test_elementary (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  g_assert_cmpfloat (bs_vector_exp (0), ==, 1);
  g_assert_cmpfloat (bs_vector_log (1), ==, 0);
  for (guint i = 0; i < 100000; i++)
    {
      double x = g_rand_double_range (random, -708, 709) / (i % 2 ? 1 : 1000), y = exp (x);

      assert_close (bs_vector_exp (x), y, 3 * DBL_EPSILON);
      assert_close (bs_vector_log (y), log (y), 3 * DBL_EPSILON);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/numeric/narrow", test_narrow);
  g_test_add_func ("/numeric/find", test_find);
  g_test_add_func ("/numeric/newton", test_newton);
  g_test_add_func ("/numeric/extremum", test_extremum);
  g_test_add_func ("/numeric/whole-extremum", test_whole_extremum);
  g_test_add_func ("/numeric/rules", test_rules);
  g_test_add_func ("/numeric/svd", test_svd);
  g_test_add_func ("/numeric/elementary", test_elementary);
  return g_test_run ();
}
