#include "math/estimate/posterior.h"
#include "support/close.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_randist.h>
#include <gsl/gsl_sf_gamma.h>

#define Z_975 1.959963984540054

/* An array of doubles and its length, as two arguments. */
#define LIST(...) (double[]){ __VA_ARGS__ }, G_N_ELEMENTS (((double[]){ __VA_ARGS__ }))
#define NONE NULL, 0

static BsPosterior *
believe (const BsLikelihood *likelihood, double scale, const double *x, gsize n, const BsFamily *family,
         const double *values, guint n_values)
{
  g_autoptr (BsDensity) prior = family ? bs_density_new (family, 1, values, n_values, NULL, NULL) : NULL;
  g_autoptr (BsSummary) summary = bs_summary_new (likelihood, scale, x, n);

  return bs_posterior_new (summary, prior);
}

static double
predict (const BsPosterior *posterior, double x)
{
  double density;

  g_assert_true (bs_posterior_predict (posterior, &x, 1, &density));
  return density;
}

static double
log_uniform (GRand *random, double low, double high)
{
  return exp (g_rand_double_range (random, log (low), log (high)));
}

/* Writes up to 40 observations, and sometimes none. */
static gsize
observe (const BsLikelihood *likelihood, double theta, double scale, GRand *random, double *x, double *sum)
{
  gsize n = (gsize) log_uniform (random, 1, 41) - 1;

  *sum = 0;
  for (gsize i = 0; i < n; i++)
    *sum += x[i] = bs_likelihood_draw (likelihood, theta, scale, random);
  return n;
}

static void
test_beta_conjugate (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (guint run = 0; run < 200; run++)
    {
      double x[40], ones, a = log_uniform (random, 0.01, 300), b = log_uniform (random, 0.01, 300);
      gsize n = observe (&bs_likelihood_bernoulli, g_rand_double (random), 0, random, x, &ones);
      g_autoptr (BsPosterior) posterior = believe (&bs_likelihood_bernoulli, 0, x, n, &bs_family_beta, LIST (a, b));
      double p = a + ones, q = b + ((double) n - ones);

      assert_close (posterior->map, p > 1 && q > 1 ? (p - 1) / (p + q - 2) : p > q, 1e-12);
      assert_close (posterior->mean, p / (p + q), 1e-10);
      assert_close (posterior->sd, sqrt (p * q / (p + q + 1)) / (p + q), 1e-10);
      assert_near (posterior->log_evidence, gsl_sf_lnbeta (p, q) - gsl_sf_lnbeta (a, b), 0, 1e-10);
      assert_close (predict (posterior, 0), q / (p + q), 1e-10);
      if (posterior->interval.low < 0.999)
        assert_close (gsl_cdf_beta_P (posterior->interval.low, p, q), 0.025, 1e-9);
    }
}

/* Under a flat prior one count has an evidence of 1. A gamma prior of shape k and rate 1 gives the count k the
 * probability C(2k − 1, k)/4^k, which tends to 1/(2√(πk)). */
static void
test_huge_counts (void)
{
  for (int digits = 10; digits <= 15; digits++)
    {
      double k = pow (10, digits);
      g_autoptr (BsPosterior) flat = believe (&bs_likelihood_poisson, 0, &k, 1, NULL, NONE);
      g_autoptr (BsPosterior) sharp = believe (&bs_likelihood_poisson, 0, &k, 1, &bs_family_gamma, LIST (k, 1));

      assert_near (flat->log_evidence, 0, 0, 1e-9);
      assert_near (sharp->log_evidence, -log (2 * sqrt (G_PI * k)), 0, 1e-9);
    }

  /* The prior is an SD or so from the count. From the negative binomial in 60 digits (mpmath). */
  g_autoptr (BsPosterior) off =
      believe (&bs_likelihood_poisson, 0, LIST (1.37e15), &bs_family_gamma, LIST (9.59e14, 0.70000003));
  assert_near (off->log_evidence, -19.307450903912482, 0, 1e-11);
}

static void
test_gamma_conjugate (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (2);

  for (guint run = 0; run < 200; run++)
    {
      gboolean counts = run % 2;
      const BsLikelihood *likelihood = counts ? &bs_likelihood_poisson : &bs_likelihood_exponential;
      double x[40], sum, a = log_uniform (random, 0.05, 100), b = log_uniform (random, 0.01, 100), factorials = 0;
      gsize n = observe (likelihood, log_uniform (random, 0.01, 30), 0, random, x, &sum);
      g_autoptr (BsPosterior) posterior = believe (likelihood, 0, x, n, &bs_family_gamma, LIST (a, b));
      double shape = a + (counts ? sum : (double) n), rate = b + (counts ? (double) n : sum);

      for (gsize i = 0; i < n && counts; i++)
        factorials += lgamma (x[i] + 1);
      assert_close (posterior->map, MAX (shape - 1, 0) / rate, 1e-12);
      assert_close (posterior->mean, shape / rate, 1e-10);
      assert_close (posterior->sd, sqrt (shape) / rate, 1e-10);
      assert_close (gsl_cdf_gamma_P (posterior->interval.low, shape, 1 / rate), 0.025, 1e-8);
      assert_close (gsl_cdf_gamma_Q (posterior->interval.high, shape, 1 / rate), 0.025, 1e-8);
      assert_near (posterior->log_evidence, lgamma (shape) - lgamma (a) + a * log (b) - shape * log (rate) - factorials,
                   0, 1e-10);

      /* The predictive is negative binomial, or Lomax. */
      double next = counts ? floor (shape / rate) : rate / shape;
      assert_close (predict (posterior, next),
                    counts ? gsl_ran_negative_binomial_pdf ((guint) next, rate / (rate + 1), shape)
                           : shape / rate * pow (1 + next / rate, -shape - 1),
                    2e-4);
    }
}

static void
check_normal (double x, double noise, double mean, double sd)
{
  g_autoptr (BsPosterior) posterior =
      believe (&bs_likelihood_normal, noise, LIST (x), &bs_family_normal, LIST (mean, sd));
  double total = hypot (noise, sd), spread = noise * sd / total, z = (x - mean) / total;
  double centre = (x * sd * sd + mean * noise * noise) / (total * total), reach = hypot (spread, noise);

  assert_near (posterior->map, centre, 1e-14, 1e-14 * spread);
  assert_near (posterior->mean, centre, 1e-14, 1e-10 * spread);
  assert_close (posterior->sd, spread, 1e-9);
  assert_near (posterior->interval.low, centre - Z_975 * spread, 1e-14, 1e-9 * spread);
  assert_near (posterior->log_evidence, -z * z / 2 - log (total * sqrt (2 * G_PI)), 1e-14, 1e-10);
  if (spread < 1e-9 * fabs (centre))
    return;
  assert_near (bs_posterior_log_density (posterior, posterior->map), -log (spread * sqrt (2 * G_PI)), 0, 1e-9);
  assert_close (predict (posterior, centre + reach), gsl_ran_gaussian_pdf (reach, reach), 2e-4);
  g_assert_true (posterior->range.low < MIN (x, mean) && posterior->range.high > MAX (x, mean));
}

static void
test_normal_conjugate (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (3);

  for (guint run = 0; run < 200; run++)
    {
      double x = log_uniform (random, 0.01, 1e7), noise = log_uniform (random, 1e-4, 100);

      check_normal (x, noise, -1, log_uniform (random, 1e-4, 1e4));
    }
  /* Posteriors narrower than the spacing of doubles. */
  check_normal (1e17, 1, 0.3, 1);
  check_normal (1e17, 1e-9, 0.3, 1);
  check_normal (0.5, 1e-60, 0.3, 1e-60);
  /* Slopes of a hundred million an SD that cancel. */
  check_normal (1e8, 1, -1e8, 1);
}

/* Each of these has a square, a mass or a sum that a double cannot hold. */
static void
test_beyond_doubles (void)
{
  g_autoptr (BsPosterior) apart =
      believe (&bs_likelihood_normal, 1e-100, LIST (1e100), &bs_family_normal, LIST (0, 1e-100));
  assert_close (apart->mean, 5e99, 1e-15);
  assert_close (apart->sd, 1e-100 / G_SQRT2, 1e-12);
  g_assert_true (isnan (apart->log_evidence));

  /* A peak of mass 2e-400, 1e200 scales away, adds 2 to the variance in squared scales. */
  g_autoptr (BsPosterior) outlier = believe (&bs_likelihood_cauchy, 1e-100, LIST (0, 0, 1e100), NULL, NONE);
  assert_close (outlier->sd, sqrt (3) * 1e-100, 1e-9);

  g_autoptr (BsPosterior) tiny =
      believe (&bs_likelihood_normal, 0, LIST (1e-200, 2e-200, 3e-200, 4e-200, 1e-199), NULL, NONE);
  assert_close (tiny->sd, sqrt (5) * 1e-200, 1e-10);

  /* The mean of the observations is 1e15 + 1/3, between two doubles. */
  g_autoptr (BsPosterior) between =
      believe (&bs_likelihood_normal, 1, LIST (1e15, 1e15, 1e15 + 1), &bs_family_normal, LIST (1e15, 1));
  assert_near (between->log_evidence, -1.5 * log (2 * G_PI) - G_LN2 - 0.375, 0, 1e-10);

  g_autoptr (BsPosterior) vague = believe (&bs_likelihood_bernoulli, 0, LIST (1, 0), &bs_family_beta, LIST (1e-12, 1));
  assert_close (vague->map, 1e-12 / (1 + 1e-12), 1e-12);

  /* Most of this variance lies beyond 1e300, and a quarter of the next one's mass below 1e-300. */
  g_autoptr (BsPosterior) wide = believe (&bs_likelihood_poisson, 0, NONE, &bs_family_lognormal, LIST (0, 19));
  assert_close (wide->mean, exp (19 * 19 / 2.0), 1e-10);
  g_assert_true (isnan (wide->sd));
  g_autoptr (BsPosterior) deep = believe (&bs_likelihood_poisson, 0, LIST (0), &bs_family_lognormal, LIST (0, 1000));
  g_assert_true (deep->proper && !deep->integrated);
}

/* The posterior is a mixture too. The needle is its highest peak, though it holds little. */
static void
test_needle (void)
{
  g_autoptr (BsPosterior) posterior =
      believe (&bs_likelihood_normal, 1, LIST (2), &bs_family_mixture, LIST (0.999, 0, 1, 0.001, 3.3, 1e-12));
  double broad = 0.999 * gsl_ran_gaussian_pdf (2, G_SQRT2), needle = 0.001 * gsl_ran_gaussian_pdf (1.3, 1);
  double share = needle / (broad + needle);

  assert_close (posterior->map, 3.3, 1e-15);
  assert_close (posterior->mean, 1 + 2.3 * share, 1e-11);
  assert_close (posterior->sd, sqrt ((1 - share) * (0.5 + share * 2.3 * 2.3)), 1e-11);
  assert_close (posterior->log_evidence, log (broad + needle), 1e-11);
}

/* Data far outside the prior's support press the posterior against its pole. */
static void
test_steep_pole (void)
{
  g_autoptr (BsPosterior) posterior =
      believe (&bs_likelihood_laplace, 1e-9, LIST (-800), &bs_family_gamma, LIST (0.25, 2));

  assert_close (posterior->map, 0, 0);
  assert_close (posterior->mean, 0.25 / (1e9 + 2), 1e-10);
  assert_close (posterior->sd, 0.5 / (1e9 + 2), 1e-10);
}

static void
test_unknown_spread (void)
{
  g_autoptr (BsPosterior) posterior = believe (&bs_likelihood_normal, 0, LIST (1, 2, 3, 4, 10), NULL, NONE);

  /* Student's t with 4 degrees of freedom and scale √(50/20). */
  assert_close (posterior->mean, 4, 1e-12);
  assert_close (posterior->sd, sqrt (5), 1e-10);
  assert_close (posterior->interval.high, 4 + sqrt (2.5) * gsl_cdf_tdist_Qinv (0.025, 4), 1e-10);
  assert_close (posterior->log_evidence, -log (2 * sqrt (5) * pow (50 * G_PI, 2)), 1e-11);
  assert_close (predict (posterior, 9), gsl_ran_tdist_pdf (5 / sqrt (15), 4) / sqrt (15), 2e-4);

  g_autoptr (BsPosterior) pair = believe (&bs_likelihood_normal, 0, LIST (1, 3), NULL, NONE);
  g_assert_true (isnan (pair->mean) && isnan (pair->sd));
  assert_close (pair->interval.high, 2 + tan (0.475 * G_PI), 1e-9);

  g_autoptr (BsPosterior) same = believe (&bs_likelihood_normal, 0, LIST (2, 2), &bs_family_normal, LIST (0, 1));
  g_assert_false (same->proper);
  g_assert_true (isnan (same->interval.low) && isnan (same->log_evidence));
  assert_close (same->map, 2, 0);
}

/* With no observations the posterior is the prior, tails and all. */
static void
test_heavy_tails (void)
{
  g_autoptr (BsPosterior) student = believe (&bs_likelihood_normal, 1, NONE, &bs_family_student_t, LIST (2.01, 5, 3));
  assert_close (student->sd, 3 * sqrt (201), 1e-9);

  g_autoptr (BsPosterior) lognormal = believe (&bs_likelihood_poisson, 0, NONE, &bs_family_lognormal, LIST (1, 4));
  assert_close (lognormal->map, exp (-15), 1e-13);
  assert_close (lognormal->mean, exp (9), 1e-10);
  assert_close (lognormal->sd, exp (9) * sqrt (expm1 (16)), 1e-10);

  g_autoptr (BsPosterior) flat = believe (&bs_likelihood_poisson, 0, NONE, NULL, NONE);
  g_assert_true (!flat->proper && isnan (flat->map) && flat->range.low < flat->range.high);
  g_assert_false (bs_posterior_predict (flat, &(double){ 0 }, 1, &(double){ 0 }));

  g_autoptr (BsPosterior) instant = believe (&bs_likelihood_exponential, 0, LIST (0, 0), NULL, NONE);
  g_assert_true (!instant->proper && isnan (instant->map) && isnan (instant->summary->mle));
}

static void
test_cauchy (void)
{
  /* Two Cauchy densities convolve to a third. */
  g_autoptr (BsPosterior) posterior = believe (&bs_likelihood_cauchy, 1, LIST (40), &bs_family_cauchy, LIST (0, 0.5));
  assert_close (posterior->log_evidence, log (gsl_ran_cauchy_pdf (40, 1.5)), 1e-11);
  assert_close (posterior->mean, 40 * 0.5 / 1.5, 1e-10);
  g_assert_cmpfloat (posterior->map, <, 0.01);

  /* A peak of mass 2.5e-40, 1e20 away, adds 2.5 to the variance. */
  g_autoptr (BsPosterior) outlier = believe (&bs_likelihood_cauchy, 1, LIST (0, 1, 1e20), NULL, NONE);
  assert_close (outlier->sd, sqrt (1.25 + 2.5), 1e-9);
}

static void
test_flat_tops (void)
{
  g_autoptr (BsPosterior) flat = believe (&bs_likelihood_laplace, 1, LIST (4, 1), NULL, NONE);
  assert_close (flat->summary->mle, 2.5, 0);
  assert_close (flat->map, 2.5, 0);
  assert_close (flat->log_evidence, -3, 1e-12);

  g_autoptr (BsPosterior) cut = believe (&bs_likelihood_laplace, 1, LIST (4, 1), &bs_family_uniform, LIST (2, 9));
  assert_close (cut->map, 3, 0);
  g_autoptr (BsPosterior) kink = believe (&bs_likelihood_laplace, 1, LIST (4, 1.1), &bs_family_normal, LIST (0, 5));
  assert_close (kink->map, 1.1, 0);
  g_autoptr (BsPosterior) none = believe (&bs_likelihood_bernoulli, 0, NONE, NULL, NONE);
  g_assert_true (isnan (none->map));
}

/* Between neighbouring observations the Laplace likelihood is an exponential, which integrates in closed form. */
static void
test_many_kinks (void)
{
  enum
  {
    N = 4001
  };
  g_autofree double *x = g_new (double, N);
  double height = 0, mass = 0, distances = 0;

  for (int i = 0; i < N; i++)
    {
      x[i] = (i - 2000) / 1024.0;
      distances += fabs (x[i]);
    }
  for (int slope = 1; slope < N; slope += 2)
    {
      mass += 2 * exp (height) * -expm1 (-slope / 1024.0) / slope;
      height -= slope / 1024.0;
    }
  g_autoptr (BsPosterior) posterior = believe (&bs_likelihood_laplace, 1, x, N, NULL, NONE);
  assert_near (posterior->log_evidence, log (mass) - distances - N * G_LN2, 0, 1e-11);
}

static void
test_cut_prior (void)
{
  g_autoptr (BsPosterior) half = believe (&bs_likelihood_poisson, 0, LIST (0), &bs_family_laplace, LIST (0, 1));
  assert_near (bs_posterior_log_prior (half, 3), -3, 0, 1e-14);
  assert_close (bs_posterior_log_prior (half, -1), -INFINITY, 0);
  assert_close (half->log_evidence, -G_LN2, 1e-12);

  /* Its mass in range, exp(−2000)/2, is too small for a double. */
  g_autoptr (BsPosterior) far = believe (&bs_likelihood_poisson, 0, LIST (0), &bs_family_laplace, LIST (-2000, 1));
  assert_close (far->log_evidence, -G_LN2, 1e-11);

  const BsFamily *families[] = { &bs_family_uniform, &bs_family_poisson };
  for (guint i = 0; i < G_N_ELEMENTS (families); i++)
    {
      g_autoptr (BsDensity) prior = bs_density_new_like (families[i], 5, 1);
      g_autoptr (GError) error = NULL;

      g_assert_false (bs_prior_check (prior, &bs_likelihood_bernoulli, &error));
      g_assert_nonnull (strstr (error->message, "“prior”"));
    }
}

static void
assert_predictive_moments (BsPosterior *taken, double mean, double variance)
{
  g_autoptr (BsPosterior) posterior = taken;
  double got[2];

  bs_posterior_predict_moments (posterior, &got[0], &got[1]);
  g_assert_true (!isnan (got[0]) == !isnan (mean) && !isnan (got[1]) == !isnan (variance));
  if (!isnan (mean))
    assert_close (got[0], mean, 1e-10);
  if (!isnan (variance))
    assert_close (got[1] * got[1], variance, 1e-10);
}

/* Of the Bernoulli, negative binomial, Lomax, normal and Student distributions that the conjugate priors give. */
static void
test_predictive_moments (void)
{
  assert_predictive_moments (believe (&bs_likelihood_bernoulli, 0, LIST (1, 1), &bs_family_beta, LIST (2, 1)), 0.8,
                             0.16);
  assert_predictive_moments (believe (&bs_likelihood_poisson, 0, LIST (3, 5), &bs_family_gamma, LIST (2, 3)), 2, 2.4);
  assert_predictive_moments (believe (&bs_likelihood_exponential, 0, LIST (3, 5), &bs_family_gamma, LIST (3, 4)), 3,
                             15);
  /* A waiting time of 0 adds 1 to a, and the median of this posterior rounds to its pole at 1. */
  assert_predictive_moments (believe (&bs_likelihood_exponential, 0, LIST (0), &bs_family_beta, LIST (0.25, 0.01)),
                             1.04, NAN);
  for (int digits = 6; digits <= 15; digits += 3)
    {
      double k = pow (10, digits);

      assert_predictive_moments (believe (&bs_likelihood_exponential, 0, LIST (3), &bs_family_gamma, LIST (k, 4)),
                                 7 / k, 49 / (k * k) * (k + 1) / (k - 1));
    }
  assert_predictive_moments (believe (&bs_likelihood_exponential, 0, LIST (3), NULL, NONE), 3, NAN);
  assert_predictive_moments (believe (&bs_likelihood_normal, 2, LIST (3), &bs_family_normal, LIST (1, 2)), 2, 6);
  assert_predictive_moments (believe (&bs_likelihood_normal, 0, LIST (1, 2, 3, 4, 10), NULL, NONE), 4, 12.5 * 1.2 * 2);
  assert_predictive_moments (believe (&bs_likelihood_laplace, 2, LIST (3), NULL, NONE), 3, 16);
  assert_predictive_moments (believe (&bs_likelihood_cauchy, 1, LIST (1, 2, 3), NULL, NONE), NAN, NAN);
}

/* Under a flat prior, the top of a uniform has Pareto's distribution of order n − 1 from the largest observation. */
static void
test_top_of_uniform (void)
{
  for (gsize n = 5; n < 1000000; n *= 50)
    {
      g_autofree double *x = g_new0 (double, n);
      double order = (double) n - 1, top = x[2] = 8, mean = top * order / (order - 1);
      BsPosterior *posterior = believe (&bs_likelihood_uniform, 0, x, n, NULL, NONE);

      g_assert_true (posterior->summary->mle == top && posterior->map == top);
      assert_close (posterior->mean - top, mean - top, 1e-9);
      assert_close (posterior->interval.high - top, top * expm1 (-log (0.025) / order), 1e-8);
      assert_close (posterior->log_evidence, -order * log (top) - log (order), 1e-12);
      assert_close (predict (posterior, 3), order / (order + 1) / top, 1e-6);
      assert_close (predict (posterior, mean), order / (order + 1) / top * pow (top / mean, order + 1), 1e-6);
      assert_predictive_moments (posterior, mean / 2, top * top * order / (order - 2) / 3 - mean * mean / 4);
    }

  g_autoptr (BsPosterior) before = believe (&bs_likelihood_uniform, 0, NONE, &bs_family_uniform, LIST (0, 10));
  g_autoptr (BsPosterior) beyond = believe (&bs_likelihood_uniform, 0, LIST (10), &bs_family_uniform, LIST (0, 10));
  assert_close (predict (before, 0.01), log (10 / 0.01) / 10, 1e-4);
  g_assert_true (beyond->impossible && !beyond->integrated && isnan (beyond->map));
  g_assert_cmpfloat (bs_posterior_log_density (beyond, 10), ==, -INFINITY);
}

/* With no observations the posterior is the prior, whose mean is λ Γ(1 + 1/k). */
static void
test_weibull_prior (void)
{
  const double shapes[] = { 0.3, 1, 1.5, 40 };

  for (guint i = 0; i < G_N_ELEMENTS (shapes); i++)
    {
      double k = shapes[i];
      g_autoptr (BsPosterior) posterior = believe (&bs_likelihood_poisson, 0, NONE, &bs_family_weibull, LIST (k, 3));

      assert_close (posterior->mean, 3 * gsl_sf_gamma (1 + 1 / k), 1e-10);
      assert_close (posterior->map, k > 1 ? 3 * pow (1 - 1 / k, 1 / k) : 0, 1e-13);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/posterior/beta-conjugate", test_beta_conjugate);
  g_test_add_func ("/posterior/gamma-conjugate", test_gamma_conjugate);
  g_test_add_func ("/posterior/huge-counts", test_huge_counts);
  g_test_add_func ("/posterior/normal-conjugate", test_normal_conjugate);
  g_test_add_func ("/posterior/beyond-doubles", test_beyond_doubles);
  g_test_add_func ("/posterior/needle", test_needle);
  g_test_add_func ("/posterior/steep-pole", test_steep_pole);
  g_test_add_func ("/posterior/unknown-spread", test_unknown_spread);
  g_test_add_func ("/posterior/heavy-tails", test_heavy_tails);
  g_test_add_func ("/posterior/cauchy", test_cauchy);
  g_test_add_func ("/posterior/flat-tops", test_flat_tops);
  g_test_add_func ("/posterior/many-kinks", test_many_kinks);
  g_test_add_func ("/posterior/cut-prior", test_cut_prior);
  g_test_add_func ("/posterior/predictive-moments", test_predictive_moments);
  g_test_add_func ("/posterior/top-of-uniform", test_top_of_uniform);
  g_test_add_func ("/posterior/weibull-prior", test_weibull_prior);
  return g_test_run ();
}
