#include "math/families/family.h"
#include "math/numeric/sort.h"
#include "support/close.h"

#include <gsl/gsl_sort_double.h>

/* From the defining formulas, by mpmath at 60 digits. */
static const struct
{
  const char *key;
  guint n;
  double values[6], x, log_pdf, below, above;
} cases[] = {
  { "normal", 2, { 1, 2 }, 0.5, -1.6433357137646181, 0.4012936743170763, 0.5987063256829237 },
  { "normal", 2, { 1, 2 }, 61, -451.6120857137646, 1, 4.9067139271481872e-198 },
  { "mixture", 6, { 0.25, -1, 0.5, 0.75, 3, 2 }, 0, -2.5827676025160611, 0.29441786796459873, 0.70558213203540121 },
  { "mixture", 6, { 0.25, -1, 0.5, 0.75, 3, 2 }, -40, -233.02476778621639, 5.8382978078869753e-103, 1 },
  { "laplace", 2, { 1, 2 }, 0, -1.8862943611198906, 0.30326532985631671, 0.69673467014368329 },
  { "laplace", 2, { 1, 2 }, 900, -450.88629436111989, 1, 3.0450917932469987e-196 },
  { "cauchy", 2, { 1, 2 }, 2, -2.061020617723555, 0.64758361765043326, 0.35241638234956674 },
  { "cauchy", 2, { 1, 2 }, -1e+200, -921.48561990290773, 6.3661977236758134e-201, 1 },
  { "student_t", 3, { 2.5, 1, 2 }, 0, -1.8765795886779639, 0.32884895993485735, 0.6711510400651427 },
  { "student_t", 3, { 2.5, 1, 2 }, 1e+30, -239.45169762565561, 1, 4.0691999467242979e-75 },
  { "student_t", 3, { 10000.0, 0, 1 }, 6, -18.888437851610551, 0.99999999897919079, 1.0208092364613077e-09 },
  { "uniform", 2, { -1, 3 }, 2.5, -1.3862943611198906, 0.875, 0.125 },
  { "exponential", 1, { 3 }, 1e-20, 1.0986122886681098, 2.9999999999999997e-20, 1 },
  { "exponential", 1, { 3 }, 100, -298.90138771133189, 1, 5.1482002224120135e-131 },
  { "gamma", 2, { 0.3, 2 }, 1e-30, 47.46643311222487, 1.3717934395094369e-09, 0.99999999862820654 },
  { "gamma", 2, { 0.3, 2 }, 40, -83.470069458529849, 1, 2.7838220008214867e-37 },
  { "gamma", 2, { 99, 0.5 }, 190, -3.9522973231477523, 0.35422548260593373, 0.64577451739406633 },
  { "gamma", 2, { 900000.0, 1 }, 901000, -8.3302685167873065, 0.8540708415313838, 0.14592915846861623 },
  { "lognormal", 2, { 1, 0.5 }, 2, -1.1072558388012943, 0.26970493073490953, 0.73029506926509047 },
  { "lognormal", 2, { 1, 0.5 }, 1e-05, -301.85947327147528, 1.5995098140802108e-138, 1 },
  { "beta", 2, { 0.5, 3 }, 1e-40, 45.987163338743343, 1.875e-20, 1 },
  { "beta", 2, { 0.5, 3 }, 0.999, -13.879548828935052, 0.99999999968738273, 3.1261725786136562e-10 },
  { "beta", 2, { 300, 500 }, 0.4, 2.0752860486263902, 0.92707840800746832, 0.07292159199253169 },
  { "weibull", 2, { 2, 3 }, 1.5, -1.3486122886681097, 0.22119921692859513, 0.77880078307140487 },
  { "weibull", 2, { 0.5, 2 }, 1e-40, 45.011981089040996, 7.071067811865475e-21, 1.0 },
  { "weibull", 2, { 7.5, 2 }, 4, -175.1921234701342, 1.0, 2.4227090659032243e-79 },
  { "triangular", 3, { 0, 1, 4 }, 1e-30, -69.770699970381316, 2.5000000000000004e-61, 1.0 },
  { "triangular", 3, { 1, 3, 3 }, 2.5, -0.28768207245178093, 0.5625, 0.4375 },
  { "piecewise", 6, { 1, 2, 2, 5, 4, 0 }, 1.5, -0.88730319500090278, 0.16176470588235294, 0.83823529411764706 },
  { "piecewise", 6, { 1, 2, 2, 5, 4, 0 }, 3.999999, -15.039285989446612, 0.99999999999985294, 1.4705882357052293e-13 },
  { "poisson", 1, { 4.5 }, 0, -4.5, 0.011108996538242306, 0.98889100346175773 },
  { "poisson", 1, { 4.5 }, 60, -102.88352961709515, 1, 1.6550660319424395e-46 },
  { "binomial", 2, { 40, 0.3 }, 0, -14.266997757549294, 6.3668057609090318e-07, 0.99999936331942396 },
  { "binomial", 2, { 40, 0.3 }, 39, -43.622734858536305, 1, 1.2157665459056911e-21 },
  { "categorical", 3, { 0.25, 0.75, 1e-30 }, 1, -0.2876820724517809, 1, 1.0000000000000001e-30 },
};

static BsDensity *
make_case (guint i)
{
  return bs_density_new (bs_family_find (cases[i].key), 1, cases[i].values, cases[i].n, NULL, NULL);
}

static void
test_reference (void)
{
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (BsDensity) density = make_case (i);
      gboolean upper = cases[i].above < cases[i].below;
      double x = cases[i].x, tail = bs_density_cdf (density, x, upper);

      g_test_message ("%s at %g", cases[i].key, x);
      assert_near (bs_density_log_pdf (density, x), cases[i].log_pdf, 1e-14, 2e-13);
      assert_close (bs_density_cdf (density, x, FALSE), cases[i].below, 1e-12);
      assert_close (bs_density_cdf (density, x, TRUE), cases[i].above, 1e-12);
      assert_close (upper ? bs_density_mass (density, x, INFINITY) : bs_density_mass (density, -INFINITY, x), tail,
                    1e-14);
      assert_near (bs_density_quantile (density, tail, upper), x, 1e-11, x == 0 ? 1e-13 : 0);
    }
}

static void
test_draws (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (BsDensity) density = make_case (i);
      double cut = bs_density_quantile (density, 0.3, FALSE), below = 0, x;

      for (guint draw = 0; draw < 2000; draw++)
        {
          bs_density_draw (density, random, &x);
          below += x <= cut;
        }
      assert_near (below / 2000, bs_density_cdf (density, cut, FALSE), 0, 0.04);
    }
}

static void
test_like (void)
{
  for (const BsFamily *const *family = bs_families; *family; family++)
    {
      if ((*family)->from_samples || (*family)->domain == BS_DOMAIN_CATEGORY)
        continue;

      gboolean counts = (*family)->domain == BS_DOMAIN_COUNT;
      double wanted = counts ? 8 : 0.4, centre, spread;
      g_autoptr (BsDensity) density = bs_density_new_like (*family, wanted, wanted / 4);

      bs_density_centre_spread (density, &centre, &spread);
      assert_close (centre, wanted, 1e-13);
      if ((*family)->n_parameters > 1)
        assert_close (spread, wanted / 4, 1e-13);
    }
}

static void
test_drags (void)
{
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (BsDensity) density = make_case (i);

      for (guint index = 0; index < bs_density_n_grips (density); index++)
        {
          BsGrip grip = bs_density_grip (density, index);
          g_autoptr (BsDensity) still = bs_density_drag_peak (density, index, grip.peak);
          g_autoptr (BsDensity) moved = bs_density_drag_peak (density, index, 1.1 * grip.peak);

          for (guint v = 0; v < density->n_values; v++)
            assert_close (still->values[v], density->values[v], 1e-9);
          assert_close (bs_density_grip (moved, index).peak, 1.1 * grip.peak, 1e-9);
          for (int side = -1; side <= 1 && !isnan (grip.shoulder); side += 2)
            {
              double width = (grip.shoulder - grip.peak) * (1 + side * 0.2);
              g_autoptr (BsDensity) reshaped = bs_density_drag_shoulder (density, index, grip.peak + side * width);

              assert_close (bs_density_grip (reshaped, index).peak, grip.peak, 1e-9);
              assert_close (bs_density_grip (reshaped, index).shoulder, grip.peak + width, 1e-9);
            }
        }
    }
}

static const double extremes[] = { -1e100, -1, 0, 1e-100, 1e-9, 0.5, 1, 1e3, 1e15, 1e100 };

static void
check_sane (const BsDensity *density)
{
  g_autoptr (GArray) marks = g_array_new (FALSE, FALSE, sizeof (double));
  BsRange extent = bs_density_extent (density);
  const double ends[] = { -G_MAXDOUBLE, 5e-324, G_MAXDOUBLE, INFINITY };

  g_assert_true (extent.low < extent.high && isfinite (extent.high - extent.low));
  bs_density_landmarks (density, marks);
  g_array_append_vals (marks, extremes, G_N_ELEMENTS (extremes));
  g_array_append_vals (marks, ends, G_N_ELEMENTS (ends));
  for (guint i = 0; i < marks->len; i++)
    {
      double x = g_array_index (marks, double, i);
      double total = bs_density_cdf (density, x, FALSE) + bs_density_cdf (density, x, TRUE);

      if (isnan (x) || isnan (bs_density_log_pdf (density, x)) || !(fabs (total - 1) < 1e-9))
        g_error ("%s (%g … %g) fails at %g", density->family->key, density->values[0],
                 density->values[density->n_values - 1], x);
    }
  for (guint i = 0; i < G_N_ELEMENTS (extremes) && bs_density_n_grips (density); i++)
    {
      g_autoptr (BsDensity) moved = bs_density_drag_peak (density, 0, extremes[i]);
      g_autoptr (BsDensity) reshaped = bs_density_drag_shoulder (density, 0, extremes[i]);

      g_assert_true (moved && reshaped);
    }
}

/* In a subprocess, to catch the warnings that Rmath prints. */
static void
test_extremes (void)
{
  guint n = G_N_ELEMENTS (extremes);

  if (!g_test_subprocess ())
    {
      g_test_trap_subprocess (NULL, 0, G_TEST_SUBPROCESS_INHERIT_STDERR);
      g_test_trap_assert_passed ();
      g_test_trap_assert_stdout ("");
      return;
    }
  for (const BsFamily *const *family = bs_families; *family; family++)
    for (guint i = 0; i < n * n && !(*family)->from_samples && (*family)->domain != BS_DOMAIN_CATEGORY; i++)
      {
        const double values[] = { extremes[i / n], extremes[i % n], extremes[i % n] };
        g_autoptr (BsDensity) given = bs_density_new (*family, 1, values, (*family)->n_parameters, NULL, NULL);
        g_autoptr (BsDensity) like = bs_density_new_like (*family, values[0], values[1]);

        g_assert_nonnull (like);
        check_sane (like);
        if (given)
          check_sane (given);
      }
}

static void
test_refusals (void)
{
  static const struct
  {
    const char *key;
    guint d, n;
    double values[6];
    const char *word;
  } bad[] = {
    { "normal", 1, 2, { 0, 0 }, "“sd”" },
    { "normal", 1, 2, { 1e101, 1 }, "“mean”" },
    { "normal", 1, 2, { NAN, 1 }, "“mean”" },
    { "laplace", 1, 2, { 0, 1e-101 }, "1e-100" },
    { "normal", 2, 6, { 0, 0, 1, 2, 2, 1 }, "“covariance”" },
    { "normal", 2, 6, { 0, 0, 0.1, 0.3, 0.3, 0.9 }, "positive definite" },
    { "normal", 2, 6, { 0, 0, 1e-40, 9e-41, 0, 1e-40 }, "symmetric" },
    { "mixture", 1, 6, { 1, 0, 1, 1, 0, -1 }, "Component 2" },
    { "mixture", 1, 3, { 0, 0, 1 }, "“weight”" },
    { "uniform", 1, 2, { 1, 1 }, "“high”" },
    { "triangular", 1, 3, { 0, 2, 1 }, "“mode”" },
    { "piecewise", 1, 4, { 1, 1, 0, 1 }, "left to right" },
    { "piecewise", 1, 4, { 0, 1, 1, -1 }, "Point 2" },
    { "piecewise", 1, 6, { 0, 1, 0, 2, 0, 3 }, "third" },
    { "piecewise", 1, 4, { 0, 0, 1, 0 }, "no area" },
    { "binomial", 1, 2, { 2.5, 0.5 }, "“trials”" },
    { "gamma", 2, 2, { 1, 1 }, "one feature" },
    { "categorical", 1, 2, { 0.7, 0.8 }, "“probabilities”" },
    { "kde", 1, 1, { 1 }, "“samples”" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (bad); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (bs_density_new (bs_family_find (bad[i].key), bad[i].d, bad[i].values, bad[i].n, NULL, &error));
      g_assert_nonnull (strstr (error->message, bad[i].word));
    }
}

static void
test_two_features (void)
{
  const double values[] = { 1, 2, 4e-60, 1.2, 1.2, 1e60 }, x[] = { 1, 2 + 1e30 };
  const guint second = 1;
  g_autoptr (BsDensity) density = bs_density_new (&bs_family_normal, 2, values, 6, NULL, NULL);
  g_autoptr (BsDensity) marginal = bs_density_marginal (density, &second, 1);

  /* The correlation is 0.6, and x is one SD out in the second feature. */
  assert_close (bs_density_log_at (density, x), -log (2 * G_PI * 1.6) - 0.5 / 0.64, 1e-13);
  assert_close (marginal->values[0], 2, 0);
  assert_close (marginal->values[1], 1e30, 1e-15);
}

static void
check_kde_at (const BsDensity *density, double x)
{
  const BsRows *samples = density->samples;
  double pdf = 0, below = 0, above = 0, h = density->values[0], n = (double) samples->n_rows, nearest = INFINITY;

  for (gsize i = 0; i < samples->n_rows; i++)
    nearest = fmin (nearest, fabs ((x - samples->values[i]) / h));
  for (gsize i = 0; i < samples->n_rows; i++)
    {
      double z = (x - samples->values[i]) / h;

      pdf += exp ((nearest - z) * (nearest + z) / 2);
      below += erfc (-z / G_SQRT2) / 2;
      above += erfc (z / G_SQRT2) / 2;
    }
  assert_near (bs_density_log_pdf (density, x), log (pdf / n / h / sqrt (2 * G_PI)) - nearest * nearest / 2, 1e-15,
               1e-10);
  assert_near (bs_density_cdf (density, x, FALSE), below / n, 1e-10, 1e-300);
  assert_near (bs_density_cdf (density, x, TRUE), above / n, 1e-10, 1e-300);
}

/* Against the plain sum, on samples with a hard edge, ties and a gap. */
static void
test_kde (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (2);

  for (gsize n = 1; n <= 10000; n *= 10)
    {
      g_autoptr (BsRows) samples = bs_rows_new (n, 1, NULL);
      double bandwidth = 0.1;

      for (gsize i = 0; i < n; i++)
        samples->values[i] = i % 3 ? g_rand_double (random) : 4 + g_rand_int_range (random, 0, 3) / 8.0;

      g_autoptr (BsDensity) density = bs_density_new (&bs_family_kde, 1, &bandwidth, 1, samples, NULL);
      for (int i = -60; i < 100; i++)
        check_kde_at (density, 0.13 * i);
      assert_close (bs_density_log_pdf (density, 1e17), -0.5e36, 1e-15);
      assert_close (bs_density_cdf (density, bs_density_quantile (density, 1e-14, TRUE), TRUE), 1e-14, 1e-10);
      check_sane (density);
    }
}

/* At the maximum of the likelihood, both of its derivatives are 0. */
static void
test_weibull_fit (void)
{
  double x[] = { 0.3, 1.1, 1.2, 2.9, 4.4, 7.5 }, values[2], by_scale = 0, by_shape = 0;

  g_assert_true (bs_family_weibull.methods->fit (x, G_N_ELEMENTS (x), values));
  for (guint i = 0; i < G_N_ELEMENTS (x); i++)
    {
      double power = pow (x[i] / values[1], values[0]);

      by_scale += power - 1;
      by_shape += 1 / values[0] + log (x[i] / values[1]) * (1 - power);
    }
  assert_near (by_scale, 0, 0, 1e-11);
  assert_near (by_shape, 0, 0, 1e-11);
}

static void
test_sort (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (3);
  double values[5000];

  for (guint i = 0; i < G_N_ELEMENTS (values); i++)
    values[i] = ldexp (g_rand_int_range (random, -50, 50), i % 2 ? 0 : g_rand_int_range (random, -300, 300));

  g_autofree double *sorted = bs_sorted_copy (values, G_N_ELEMENTS (values));
  gsl_sort (values, 1, G_N_ELEMENTS (values));
  g_assert_cmpmem (sorted, sizeof values, values, sizeof values);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/density/reference", test_reference);
  g_test_add_func ("/density/draws", test_draws);
  g_test_add_func ("/density/like", test_like);
  g_test_add_func ("/density/drags", test_drags);
  g_test_add_func ("/density/refusals", test_refusals);
  g_test_add_func ("/density/two-features", test_two_features);
  g_test_add_func ("/density/kde", test_kde);
  g_test_add_func ("/density/weibull-fit", test_weibull_fit);
  g_test_add_func ("/density/sort", test_sort);
  g_test_add_func ("/density/extremes", test_extremes);
  return g_test_run ();
}
