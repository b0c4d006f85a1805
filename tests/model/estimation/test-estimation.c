/* Estimation documents, and the sidebar's edits. Expected values are those of the conjugate closed forms. */
#include "io/document-json.h"
#include "model/estimation/edits.h"
#include "model/estimation/estimation.h"
#include "model/report.h"
#include "support/close.h"
#include "support/drive.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_sf_gamma.h>

#define HEAD "{'format': 1, 'kind': 'estimation', "
#define FLAT "'prior': {'family': 'flat'}, "
#define TOSSES HEAD "'likelihood': {'family': 'bernoulli'}, "

static const BsEstimation *
problem_of (BsDocument *document)
{
  return bs_estimation (bs_document_get_problem (document));
}

static void
use (BsDocument *document, const char *key, int i, int j, BsInput input)
{
  g_autoptr (GError) error = NULL;

  use_control (document, key, i, j, input, &error);
  g_assert_no_error (error);
}

static void
assert_beta (BsDocument *document, double a, double b)
{
  assert_close (result (document, "map"), (a - 1) / (a + b - 2), 1e-12);
  assert_close (result (document, "mean"), a / (a + b), 1e-10);
  assert_close (gsl_cdf_beta_P (result (document, "interval/0"), a, b), 0.025, 1e-8);
}

static double
sum_of (const BsRows *rows)
{
  double sum = 0;

  for (gsize i = 0; i < rows->n_rows; i++)
    sum += rows->values[i];
  return sum;
}

/* Draws observations as the sidebar does, under a random prior of two parameters. */
static BsDocument *
random_document (GRand *random, const char *likelihood, const char *prior, double truth)
{
  g_autofree char *text =
      g_strdup_printf (HEAD "'likelihood': %s, 'prior': %s, 'observations': [], 'view': {'open_draw': 1, 'seed': %d}}",
                       likelihood, prior, g_rand_int_range (random, 0, 1000000));
  BsDocument *document = document_from_text (text);

  for (int j = 0; j < 2; j++)
    use (document, "bs_edit_parameter", 0, j, (BsInput){ g_rand_double_range (random, 1.1, 9) });
  use (document, "bs_edit_truth", 0, 0, (BsInput){ truth });
  use (document, "bs_edit_option", BS_ESTIMATION_BATCH, 0, (BsInput){ g_rand_int_range (random, 1, 200) });
  use (document, "draw_observations", 1, 0, (BsInput){ 1 });
  return document;
}

static void
test_conjugate (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (5);
  const char *gamma = "{'family': 'gamma', 'shape': 1, 'rate': 1}";

  for (int round = 0; round < 15; round++)
    {
      double theta = g_rand_double_range (random, 0.05, 0.95);
      g_autoptr (BsDocument) coin =
          random_document (random, "{'family': 'bernoulli'}", "{'family': 'beta', 'a': 1, 'b': 1}", theta);
      const double *p = problem_of (coin)->prior->values;
      double n = (double) problem_of (coin)->observations->n_rows, sum = sum_of (problem_of (coin)->observations);

      assert_beta (coin, p[0] + sum, p[1] + n - sum);
      assert_close (result (coin, "log_evidence"),
                    gsl_sf_lnbeta (p[0] + sum, p[1] + n - sum) - gsl_sf_lnbeta (p[0], p[1]), 1e-9);

      for (int counts = 0; counts < 2; counts++)
        {
          g_autoptr (BsDocument) rate = random_document (
              random, counts ? "{'family': 'poisson'}" : "{'family': 'exponential'}", gamma, 5 * theta);

          p = problem_of (rate)->prior->values;
          n = (double) problem_of (rate)->observations->n_rows;
          sum = sum_of (problem_of (rate)->observations);

          double a = p[0] + (counts ? sum : n), b = p[1] + (counts ? n : sum);
          assert_close (result (rate, "map"), (a - 1) / b, 1e-11);
          assert_close (result (rate, "sd"), sqrt (a) / b, 1e-9);
          assert_close (gsl_cdf_gamma_P (result (rate, "interval/1"), a, 1 / b), 0.975, 1e-8);
        }

      g_autoptr (BsDocument) mean =
          random_document (random, "{'family': 'normal', 'sd': 2}", "{'family': 'normal', 'mean': 0, 'sd': 1}", theta);
      p = problem_of (mean)->prior->values;

      double precision = 1 / (p[1] * p[1]) + (double) problem_of (mean)->observations->n_rows / 4;
      assert_near (result (mean, "mean"),
                   (p[0] / (p[1] * p[1]) + sum_of (problem_of (mean)->observations) / 4) / precision, 0, 1e-10);
      assert_close (result (mean, "sd"), 1 / sqrt (precision), 1e-9);
    }
}

static void
test_flat_switch (void)
{
  g_autoptr (BsDocument) document = document_from_example ("coin");

  assert_beta (document, 12, 8);
  use (document, "make_flat", 0, 0, (BsInput){ 1 });
  assert_close (result (document, "map"), 0.7, 1e-15);

  /* The prior to go back to outlives saving. */
  g_autofree char *text = document_to_text (document);
  g_autoptr (BsDocument) reopened = document_from_text (text);
  assert_beta (reopened, 8, 4);
  use (reopened, "make_flat", 0, 0, (BsInput){ 0 });
  assert_beta (reopened, 12, 8);
}

static void
test_first_prior (void)
{
  g_autoptr (BsDocument) document =
      document_from_text (HEAD FLAT "'likelihood': {'family': 'normal'}, 'observations': [1001, 1003, 1008]}");

  assert_close (result (document, "sd_mle"), sqrt (26.0 / 3), 1e-14);
  use (document, "make_flat", 0, 0, (BsInput){ 0 });
  assert_near (problem_of (document)->prior->values[0], 1004, 0, 1);
  use (document, "know_noise", 0, 0, (BsInput){ 1 });
  assert_near (problem_of (document)->scale, sqrt (26.0 / 3), 0, 0.1);
}

static void
test_typing (void)
{
  g_autoptr (BsDocument) document = document_from_example ("coin");
  g_autofree char *endless = g_strnfill (65535, ' ');
  const char *wrong[][2] = { { "1 0 2", "Number 3" }, { "1 heads", "heads" }, { endless, "too long" } };

  use (document, "type_observations", 0, 0, (BsInput){ .text = "1, 0\n0\tNA 0" });
  assert_beta (document, 6, 8);
  g_assert_cmpfloat (result (document, "data/dropped"), ==, 1);
  for (guint i = 0; i < G_N_ELEMENTS (wrong); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_false (use_control (document, "type_observations", 0, 0, (BsInput){ .text = wrong[i][0] }, &error));
      assert_holds (error->message, wrong[i][1]);
    }
  use (document, "add_toss", 1, 0, (BsInput){ 1 });
  assert_beta (document, 7, 8);
  use (document, "clear_observations", 0, 0, (BsInput){ 1 });
  assert_beta (document, 5, 5);
  g_assert_true (isnan (result (document, "mle")));
}

static void
test_stepping (void)
{
  g_autoptr (BsDocument) document = document_from_example ("coin");

  use (document, "bs_edit_step", 0, 0, (BsInput){ 3 });
  assert_beta (document, 7, 6);
  g_assert_false (bs_document_is_modified (document));

  const GArray *steps = bs_estimation_steps (bs_estimation_solution (settle (document).solution));
  g_assert_cmpuint (steps->len, ==, 11);
  assert_close (g_array_index (steps, BsTraceStep, 6).map, 9.0 / 14, 1e-12);

  /* A new observation would otherwise go unseen. */
  use (document, "add_toss", 0, 0, (BsInput){ 1 });
  assert_beta (document, 12, 9);
}

/* The trace integrates more roughly than the answer does, but not so that it shows. */
static void
test_trace (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (8);
  const char *likelihoods[] = { "{'family': 'bernoulli'}", "{'family': 'poisson'}", "{'family': 'normal'}",
                                "{'family': 'cauchy', 'scale': 0.1}", "{'family': 'laplace', 'scale': 1}" };
  const char *priors[] = { "{'family': 'cauchy', 'location': 0, 'scale': 1}",
                           "{'family': 'gamma', 'shape': 1, 'rate': 1}" };

  for (guint k = 0; k < 2 * G_N_ELEMENTS (likelihoods); k++)
    {
      g_autoptr (BsDocument) document = random_document (random, likelihoods[k / 2], priors[k % 2], 0.4);
      g_autoptr (BsSolution) whole = bs_solution_ref (settle (document).solution);
      const GArray *steps = bs_estimation_steps (bs_estimation_solution (whole));

      for (guint i = 2; i < steps->len; i += 3)
        {
          const BsTraceStep *step = &g_array_index (steps, BsTraceStep, i);
          double width = step->interval.high - step->interval.low;

          use (document, "bs_edit_step", 0, 0, (BsInput){ (double) step->count });
          assert_near (step->interval.low, result (document, "interval/0"), 0, 1e-3 * width);
          assert_near (step->interval.high, result (document, "interval/1"), 0, 1e-3 * width);
        }
    }
}

static void
test_set_aside (void)
{
  g_autoptr (BsDocument) document = document_from_example ("noisy-measurement");

  BsView view = *bs_document_get_view (document);

  view.zoom[0] = (BsRange){ 48, 53 };
  bs_document_set_view (document, &view);
  choose (document, "choose_likelihood", 0, "Bernoulli");
  g_assert_true (isnan (bs_document_get_view (document)->zoom[0].low));
  g_assert_cmpfloat (result (document, "data/rows"), ==, 0);
  assert_beta (document, 2, 2);
  use (document, "add_toss", 1, 0, (BsInput){ 1 });

  g_autofree char *text = document_to_text (document);
  g_autoptr (BsDocument) reopened = document_from_text (text);
  choose (reopened, "choose_likelihood", 0, "Laplace");
  assert_close (result (reopened, "mle"), 1, 1e-15);
  use (reopened, "swap_set_aside", 0, 0, (BsInput){ 1 });
  assert_close (result (reopened, "mle"), 51.3, 1e-15);
  choose (reopened, "choose_likelihood", 0, "Poisson");
  assert_close (result (reopened, "mle"), 1, 1e-15);

  g_autoptr (GBytes) bare =
      saved_bytes (bs_document_get_problem (reopened), bs_document_get_view (reopened), FALSE, NULL);
  g_assert_null (g_strstr_len (g_bytes_get_data (bare, NULL), (gssize) g_bytes_get_size (bare), "51.3"));
}

/* Looking at another likelihood and coming back loses nothing. */
static void
test_there_and_back (void)
{
  for (guint i = 0; bs_likelihoods[i]; i++)
    {
      g_autoptr (BsDocument) document = document_from_example ("noisy-measurement");
      double map = result (document, "map");

      choose (document, "choose_likelihood", 0, bs_likelihoods[i]->label);
      choose (document, "choose_likelihood", 0, "Normal");
      assert_close (result (document, "map"), map, 0);
    }
}

/* So many that the window first shows them as pending. */
static void
test_many (void)
{
  g_autoptr (BsDocument) document =
      document_from_text (TOSSES FLAT "'observations': [], 'true_theta': 0.3,"
                                      " 'view': {'open_draw': 1, 'draws': 150000, 'panels': ['trace']}}");

  use (document, "draw_observations", 1, 1, (BsInput){ 1 });
  assert_near (result (document, "mle"), 0.3, 0, 4 * sqrt (0.21 / 150000));

  double ones = sum_of (problem_of (document)->observations);
  use (document, "add_toss", 1, 0, (BsInput){ 1 });

  BsScene scene = bs_document_get_scene (document);
  g_autofree char *pending = bs_scene_to_text (&scene, NULL, 0);
  assert_holds (pending, "…");
  g_assert_null (strstr (pending, "0.3"));
  assert_close (result (document, "mle"), (ones + 1) / 150001, 1e-14);

  /* The prior needs no new pass over the observations. */
  use (document, "make_flat", 0, 0, (BsInput){ 0 });
  g_assert_false (bs_document_get_scene (document).solution->pending);
}

static void
test_words (void)
{
  g_autoptr (BsDocument) document = document_from_example ("coin");
  BsScene scene = settle (document);
  g_autofree char *text = bs_scene_to_text (&scene, (double[BS_MAX_FEATURES]){ 0.5 }, 1);
  /* At ½ the likelihood is 1/1024, the prior 630/256 and the evidence 630/604656. */
  const char *parts[] = {
    "MAP = 0.6111, MLE = 0.7", "Beta(5 + 7, 5 + 3) = Beta(12, 8)", "0.0009766", "2.461", "0.001042", "2.307"
  };

  for (guint i = 0; i < G_N_ELEMENTS (parts); i++)
    assert_holds (text, parts[i]);
}

static void
test_improper (void)
{
  g_autoptr (BsDocument) document =
      document_from_text (HEAD FLAT "'likelihood': {'family': 'normal'}, 'observations': [3]}");

  g_assert_true (isnan (result (document, "interval")));
  g_assert_true (isnan (result (document, "log_evidence")));

  const GPtrArray *warnings = settle (document).solution->warnings;
  assert_holds (warnings->pdata[warnings->len - 1], "no finite area");
}

static void
test_refusals (void)
{
  const char *cases[][2] = {
    { TOSSES FLAT "'observations': [1, 0.5]}", "observations: Number 2" },
    { TOSSES FLAT "'observations': [[1, 0]]}", "observations" },
    { TOSSES FLAT "'observations': [], 'true_theta': 2}", "true_theta" },
    { TOSSES "'observations': []}", "prior" },
    { TOSSES "'prior': {'family': 'flat', 'a': 1}, 'observations': []}", "prior" },
    { TOSSES "'prior': {'family': 'poisson', 'rate': 1}, 'observations': []}", "prior.family" },
    { TOSSES "'prior': {'family': 'normal', 'mean': [0, 0], 'covariance': [[1, 0], [0, 1]]}, 'observations': []}",
      "one feature" },
    { TOSSES FLAT "'kept_prior': {'family': 'uniform', 'low': 2, 'high': 3}, 'observations': []}", "kept_prior" },
    { HEAD FLAT "'likelihood': {'family': 'bernoulli', 'sd': 1}, 'observations': []}", "sd" },
    { HEAD FLAT "'likelihood': {'family': 'cauchy'}, 'observations': []}", "likelihood.scale" },
    { HEAD FLAT "'likelihood': {'family': 'normal', 'sd': 0}, 'observations': []}", "likelihood.sd" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *message = refusal_of (cases[i][0]);

      assert_holds (message, cases[i][1]);
    }
}

static void
test_from_rows (void)
{
  g_autoptr (BsRows) rows = bs_rows_new (3, 1, (double[]){ 1, 2, 6 });
  g_autoptr (BsProblem) problem = bs_estimation_new (&bs_likelihood_poisson, NAN, rows, " calls ", NULL);
  g_autoptr (BsDocument) document = bs_document_new (problem, NULL);
  const struct
  {
    const BsLikelihood *likelihood;
    double noise;
    const char *cause;
  } wrong[] = { { &bs_likelihood_cauchy, NAN, "needs" },
                { &bs_likelihood_poisson, 1, "no noise" },
                { &bs_likelihood_normal, 0, "1e-100" },
                { &bs_likelihood_bernoulli, NAN, "0 or 1" } };

  g_assert_cmpstr (bs_estimation (problem)->variable, ==, "calls");
  assert_close (result (document, "mean"), 10.0 / 3, 1e-10);
  for (guint i = 0; i < G_N_ELEMENTS (wrong); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (bs_estimation_new (wrong[i].likelihood, wrong[i].noise, rows, NULL, &error));
      assert_holds (error->message, wrong[i].cause);
    }
}

/* With a beta(2, 2) prior and h heads in n tosses, the MAP is (h + 1)/(n + 2). */
static void
test_trace_after_draw (void)
{
  g_autoptr (BsDocument) document =
      document_from_text (HEAD "'likelihood': {'family': 'bernoulli'}, 'observations': [],"
                               " 'prior': {'family': 'beta', 'a': 2, 'b': 2}, 'view': {'open_draw': 1, 'draws': 12}}");

  use_control (document, "draw_observations", 1, 0, (BsInput){ 1 }, NULL);
  g_assert_null (bs_estimation_solution (settle (document).solution)->steps);
  use_control (document, "draw_observations", 1, 0, (BsInput){ 1 }, NULL);

  const GArray *steps = bs_estimation_solution (settle (document).solution)->steps;
  const double *tosses = bs_estimation (bs_document_get_problem (document))->observations->values;
  g_assert_cmpuint (g_array_index (steps, BsTraceStep, steps->len - 1).count, ==, 24);
  for (guint i = 0; i < steps->len; i++)
    {
      BsTraceStep step = g_array_index (steps, BsTraceStep, i);
      double heads = 0;

      for (gsize k = 0; k < step.count; k++)
        heads += tosses[k];
      assert_close (step.map, (heads + 1) / ((double) step.count + 2), 1e-9);
    }
}

static void
test_tally (void)
{
  g_autoptr (BsRows) rows = bs_rows_new (101, 1, NULL);

  for (int i = 0; i < 101; i++)
    rows->values[i] = i == 0 ? 1e9 : 3 + i % 5;

  g_autoptr (BsProblem) problem = bs_estimation_new (&bs_likelihood_poisson, NAN, rows, NULL, NULL);
  g_autoptr (BsDocument) document = bs_document_new (problem, NULL);
  bs_document_apply (document, BS_EDIT (bs_edit_step, 0, 0), (BsInput){ 51 }, NULL);

  const BsHistogram *histogram = bs_estimation_solution (settle (document).solution)->histogram;
  g_assert_cmpuint (histogram->n_bins, ==, 5);
  g_assert_cmpfloat (histogram->low, ==, 2.5);
  g_assert_cmpuint (histogram->n_outside, ==, 1);
  for (guint i = 0; i < 5; i++)
    g_assert_cmpfloat (histogram->heights[i], ==, 10.0 / 51);
}

static void
test_variances (void)
{
  g_autoptr (BsDocument) known = document_from_text (
      HEAD "'likelihood': {'family': 'normal', 'variance': 9}, 'prior': {'family': 'normal', 'mean': 0, 'variance': 1},"
           "'observations': [10], 'view': {'variances': true}}");
  g_autoptr (BsDocument) unknown =
      document_from_text (HEAD "'likelihood': {'family': 'normal'}, " FLAT "'observations': [1, 2, 6]}");

  assert_close (result (known, "map"), 1, 1e-12);
  use (known, "bs_edit_sd_squared", 0, 1, (BsInput){ 2 });
  use (known, "set_noise_variance", 0, 0, (BsInput){ 3 });
  assert_close (result (known, "map"), 4, 1e-12);
  assert_close (result (known, "predictive_sd"), sqrt (3 + 1.2), 1e-10);
  assert_says (known, "the noise’s plus the posterior’s: 3 + 1.2");
  assert_close (result (unknown, "variance_mle"), 14.0 / 3, 1e-14);
  assert_close (result (unknown, "variance_unbiased"), 7, 1e-14);
  assert_says (unknown, "2 degrees of freedom, location 3 and scale 3.055");
}

static void
test_impossible (void)
{
  g_autoptr (BsDocument) document = document_from_text (
      HEAD "'likelihood': {'family': 'uniform'}, 'prior': {'family': 'uniform', 'low': 0, 'high': 5},"
           "'observations': [4, 7], 'view': {'panels': ['posterior', 'log', 'data', 'trace']}}");
  g_autofree char *words = all_words (document);

  assert_holds (words, "MLE = 7");
  assert_holds (words, "The prior rules out every θ");
  assert_lacks (words, "no finite area");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/estimation/conjugate", test_conjugate);
  g_test_add_func ("/estimation/flat-switch", test_flat_switch);
  g_test_add_func ("/estimation/first-prior", test_first_prior);
  g_test_add_func ("/estimation/typing", test_typing);
  g_test_add_func ("/estimation/stepping", test_stepping);
  g_test_add_func ("/estimation/trace", test_trace);
  g_test_add_func ("/estimation/set-aside", test_set_aside);
  g_test_add_func ("/estimation/there-and-back", test_there_and_back);
  g_test_add_func ("/estimation/many", test_many);
  g_test_add_func ("/estimation/words", test_words);
  g_test_add_func ("/estimation/improper", test_improper);
  g_test_add_func ("/estimation/refusals", test_refusals);
  g_test_add_func ("/estimation/from-rows", test_from_rows);
  g_test_add_func ("/estimation/trace-after-draw", test_trace_after_draw);
  g_test_add_func ("/estimation/tally", test_tally);
  g_test_add_func ("/estimation/variances", test_variances);
  g_test_add_func ("/estimation/impossible", test_impossible);
  return g_test_run ();
}
