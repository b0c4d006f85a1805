#include "math/estimate/trace.h"
#include "math/numeric/pair.h"
#include "support/close.h"

static double *
draw (const BsLikelihood *likelihood, double theta, double scale, gsize count)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (11);
  double *x = g_new (double, count);

  for (gsize i = 0; i < count; i++)
    x[i] = bs_likelihood_draw (likelihood, theta, scale, random);
  return x;
}

static void
check_terms (const BsSummary *summary, const double *x)
{
  double added =
      isnan (summary->sd_mle) ? 0 : bs_summary_log_likelihood (summary, 0) - bs_summary_sum_of_terms (summary, 0);

  for (int step = -3; step < 12; step++)
    {
      double theta = 0.013 * step * step * step + 0.01;
      BsPair terms = { 0 };

      for (gsize i = 0; i < summary->count; i++)
        bs_pair_accumulate (&terms, bs_summary_log_term (summary, x[i], theta));
      double sum = isfinite (terms.high) ? bs_pair_value (terms) : terms.high;
      assert_close (bs_summary_sum_of_terms (summary, theta), sum, 1e-13);
      /* Integrating an SD out adds the same at every θ. */
      if (isfinite (sum))
        assert_near (bs_summary_log_likelihood (summary, theta) - sum, added, 0, 1e-12 * fabs (sum));
    }
}

/* The summaries, the tree of series among them, against the plain sum. */
static void
test_terms_add_up (void)
{
  for (guint i = 0; bs_likelihoods[i]; i++)
    {
      g_autofree double *x = draw (bs_likelihoods[i], 0.3, 2, 5000);
      g_autoptr (BsSummary) summary = bs_summary_new (bs_likelihoods[i], 2, x, 5000);
      g_autoptr (BsSummary) narrow =
          bs_summary_new (bs_likelihoods[i], bs_likelihoods[i]->scale_optional ? 0 : 0.01, x, 4999);

      assert_near (summary->mle, 0.3, 0, bs_likelihoods[i]->scale_key ? 0.15 : 0.03);
      check_terms (summary, x);
      check_terms (narrow, x);
    }
}

/* With a small scale there is a peak at nearly every observation. */
static void
test_cauchy_highest_peak (void)
{
  g_autofree double *x = draw (&bs_likelihood_normal, 0, 1, 600);

  for (int digits = 1; digits < 6; digits++)
    {
      g_autoptr (BsSummary) summary = bs_summary_new (&bs_likelihood_cauchy, pow (10, -digits), x, 600);

      for (guint i = 0; i < 600; i++)
        g_assert_cmpfloat (bs_summary_log_likelihood (summary, x[i]), <=,
                           bs_summary_log_likelihood (summary, summary->mle));
    }

  g_autoptr (BsSummary) pair = bs_summary_new (&bs_likelihood_cauchy, 1, (double[]){ 3, -3 }, 2);
  assert_close (pair->mle, -sqrt (8), 1e-15);
  g_assert_true (pair->mle_tied);
}

static void
test_spread_far_from_zero (void)
{
  double x[] = { 1e15 + 1, 1e15 + 2, 1e15 + 6 };
  g_autoptr (BsSummary) summary = bs_summary_new (&bs_likelihood_normal, 0, x, 3);

  assert_close (summary->mle, 1e15 + 3, 0);
  assert_close (summary->sd_mle, sqrt (14.0 / 3), 1e-15);
  assert_close (bs_summary_density (summary, 1e15 + 3, 1e15 + 3), 1 / sqrt (2 * G_PI * 14 / 3), 1e-15);
}

static void
test_refusals (void)
{
  g_assert_nonnull (strstr (bs_likelihood_check (&bs_likelihood_bernoulli, 2), "0 or 1"));
  g_assert_nonnull (strstr (bs_likelihood_check (&bs_likelihood_poisson, 1.5), "whole number"));
  g_assert_nonnull (strstr (bs_likelihood_check (&bs_likelihood_exponential, -1), "0 or more"));
  g_assert_nonnull (strstr (bs_likelihood_check (&bs_likelihood_normal, NAN), "1e100"));
}

static void
test_trace (void)
{
  g_autofree double *x = draw (&bs_likelihood_normal, 3, 1, 1000);
  g_autoptr (BsDensity) prior = bs_density_new_like (&bs_family_normal, 0, 1);
  g_autoptr (BsTrace) trace = bs_trace_new (&bs_likelihood_normal, 1, x, 1000, NULL);
  g_autofree BsTraceStep *steps = g_new (BsTraceStep, trace->n_steps);

  bs_trace_follow (trace, prior, steps);
  g_assert_cmpuint (trace->n_steps, <, 70);
  g_assert_cmpuint (steps[10].count, ==, 10);
  g_assert_cmpuint (steps[trace->n_steps - 1].count, ==, 1000);
  g_assert_true (isnan (steps[0].mle));
  for (guint i = 1; i < trace->n_steps; i++)
    {
      double sum = 0, n = (double) steps[i].count;

      for (gsize k = 0; k < steps[i].count; k++)
        sum += x[k];
      assert_close (steps[i].mle, sum / n, 1e-13);
      assert_close (steps[i].map, sum / (n + 1), 1e-13);
      assert_near (steps[i].interval.high, sum / (n + 1) + 1.959963984540054 / sqrt (n + 1), 0, 4e-4 / sqrt (n + 1));
    }
}

/* The trace passes over fine kinks, and the whole posterior does not. */
static void
test_trace_with_kinks (void)
{
  g_autofree double *x = draw (&bs_likelihood_laplace, 3, 1, 20000);
  g_autoptr (BsDensity) prior = bs_density_new_like (&bs_family_normal, 0, 0.3);
  g_autoptr (BsTrace) trace = bs_trace_new (&bs_likelihood_laplace, 1, x, 20000, NULL);
  g_autofree BsTraceStep *steps = g_new (BsTraceStep, trace->n_steps);

  bs_trace_follow (trace, prior, steps);
  for (guint i = 0; i < trace->n_steps; i++)
    {
      g_autoptr (BsPosterior) exact = bs_posterior_new (trace->summaries[i], prior);
      double width = exact->interval.high - exact->interval.low;

      assert_close (steps[i].map, exact->map, 1e-13);
      assert_near (steps[i].interval.low, exact->interval.low, 0, 1e-3 * width);
      assert_near (steps[i].interval.high, exact->interval.high, 0, 1e-3 * width);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/summary/terms-add-up", test_terms_add_up);
  g_test_add_func ("/summary/cauchy-highest-peak", test_cauchy_highest_peak);
  g_test_add_func ("/summary/spread-far-from-zero", test_spread_far_from_zero);
  g_test_add_func ("/summary/refusals", test_refusals);
  g_test_add_func ("/summary/trace", test_trace);
  g_test_add_func ("/summary/trace-with-kinks", test_trace_with_kinks);
  return g_test_run ();
}
