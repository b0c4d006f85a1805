/* The measures of a test and their intervals, against publications, sums over all pairs and seeded simulations. */
#include "math/fit/confine.h"
#include "math/fit/scores.h"
#include "math/fit/training.h"
#include "support/close.h"

#include <gsl/gsl_cdf.h>

/* Newcombe (1998), table II, method 3. */
static void
test_wilson (void)
{
  const double cases[][4] = { { 81, 263, 0.2553, 0.3662 }, { 15, 148, 0.0624, 0.1605 }, { 0, 20, 0, 0.1611 } };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      BsRange interval = bs_measure_share (cases[i][0], cases[i][1]).interval;

      assert_near (interval.low, cases[i][2], 0, 5e-5);
      assert_near (interval.high, cases[i][3], 0, 5e-5);
    }
}

static void
test_ratios (void)
{
  /* Class 0 is positive: 30 of its 40 rows are found, and 10 of the other's 100 are false alarms. */
  BsCounted counted = { .counts = { { 30, 10 }, { 10, 90 } } }, clean = { .counts = { { 40, 0 }, { 0, 100 } } };
  BsEstimate got[BS_N_MEASURES];
  double factor = exp (BS_Z_95 * sqrt (0.25 / 30 + 0.9 / 10));

  bs_measure_counts (&counted, 0, 0.1, got);
  assert_close (got[BS_MEASURE_LR_POSITIVE].interval.low, 7.5 / factor, 1e-14);
  assert_close (got[BS_MEASURE_LR_NEGATIVE].value, 0.25 / 0.9, 1e-14);
  assert_close (got[BS_MEASURE_PPV].value, 0.075 / (0.075 + 0.09), 1e-14);
  assert_close (got[BS_MEASURE_PPV].interval.high, 1 / (1 + 9 / (7.5 * factor)), 1e-14);
  assert_close (got[BS_MEASURE_NPV].value, 0.81 / (0.81 + 0.025), 1e-14);

  bs_measure_counts (&clean, 0, 0.1, got);
  g_assert_true (isinf (got[BS_MEASURE_LR_POSITIVE].value) && got[BS_MEASURE_PPV].interval.high == 1);
  assert_close (got[BS_MEASURE_LR_POSITIVE].interval.low,
                40.5 / 41 / (0.5 / 101) / exp (BS_Z_95 * sqrt (1 / 40.5 - 1 / 41.0 + 2 - 1 / 101.0)), 1e-14);
  g_assert_cmpfloat (got[BS_MEASURE_NPV].interval.low, <, 1);
}

/* Rounded, so that there are ties. The second column runs the other way. */
static BsTraining
tied_training (void)
{
  BsTraining training = { 2, .names = { "a", "b" } };

  for (guint k = 0; k < 2; k++)
    {
      training.rows[k] =
          draw_rows (&bs_family_normal, 2, (double[]){ 3.0 * k, -1.0 * k, 4, -2, -2, 4 }, 6, 25 + 10 * k, k + 1);
      for (gsize i = 0; i < 2 * training.rows[k]->n_rows; i++)
        training.rows[k]->values[i] = round (training.rows[k]->values[i]);
    }
  return training;
}

/* DeLong's variance of the first column's AUC less `weight` times the second's, straight from the pairs. */
static double
pair_variance (const BsTraining *training, double weight, double *mean)
{
  double placements[2][35] = { 0 }, sizes[] = { 25, 35 }, variance = 0;

  *mean = 0;
  for (guint i = 0; i < 25; i++)
    for (guint j = 0; j < 35; j++)
      {
        const double *a = bs_rows_at (training->rows[0], i), *b = bs_rows_at (training->rows[1], j);
        double win = (b[0] > a[0]) + (b[0] == a[0]) / 2.0 - weight * ((b[1] < a[1]) + (b[1] == a[1]) / 2.0);

        placements[0][i] += win / 35, placements[1][j] += win / 25;
        *mean += win / (25 * 35);
      }
  for (guint k = 0; k < 2; k++)
    for (guint i = 0; i < sizes[k]; i++)
      variance += pow (placements[k][i] - *mean, 2) / (sizes[k] - 1) / sizes[k];
  return variance;
}

static void
test_delong (void)
{
  g_auto (BsTraining) training = tied_training ();
  g_auto (BsClasses) classes = fit_classes (&training, (BsFitSettings){ &bs_family_normal });
  g_autoptr (GArray) ranks = bs_rank_features (&training, classes.densities, &(BsInputs){ 0 }, NULL, 0.01);
  const BsFeatureRank *rank = &g_array_index (ranks, BsFeatureRank, 0);
  double auc, difference, variance = pair_variance (&training, 0, &auc);
  double paired = pair_variance (&training, 1, &difference);

  assert_close (rank[0].auc.value, auc, 1e-13);
  assert_close (rank[0].auc.interval.low, auc - BS_Z_95 * sqrt (variance), 1e-13);
  assert_close (rank[1].auc.value, auc - difference, 1e-13);
  g_assert_true (isnan (rank[0].p));
  assert_close (rank[1].p, 2 * gsl_cdf_ugaussian_Q (difference / sqrt (paired)), 1e-10);
}

static void
test_cuts_by_rule (void)
{
  /* In order: a a b a a b a b b b. */
  g_autoptr (BsRows) a = bs_rows_new (5, 1, (double[]){ 1, 2, 4, 5, 7 });
  g_autoptr (BsRows) b = bs_rows_new (5, 1, (double[]){ 3, 6, 8, 9, 10 });
  g_autoptr (BsEmpirical) rows = bs_empirical_new (a, b);
  BsClasses classes = { 2, .priors = { 0.9, 0.1 } };
  const struct
  {
    BsRule rule;
    double cut;
  } cases[] = {
    { { BS_RULE_BEST_CUT, 1 }, 7.5 },         { { BS_RULE_YOUDEN, 1 }, 5.5 },
    { { BS_RULE_SENSITIVITY, 1, 1 }, 2.5 },   { { BS_RULE_SENSITIVITY, 1, 0.8 }, 5.5 },
    { { BS_RULE_SENSITIVITY, 1, 0.1 }, 7.5 }, { { BS_RULE_SPECIFICITY, 1, 0.6 }, 5.5 },
    { { BS_RULE_SENSITIVITY, 0, 0.9 }, 7.5 }, { { BS_RULE_SPECIFICITY, 0, 0.9 }, 2.5 },
  };

  bs_classes_reset_costs (&classes);
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      BsEmpiricalCut cut = bs_empirical_cut_by_rule (rows, &classes, &cases[i].rule);

      g_assert_cmpfloat (cut.cut, ==, cases[i].cut);
      g_assert_cmpuint (cut.below, ==, 0);
    }
}

#define GAP 1.2
#define PREVALENCE 0.1

/* Of a cut between N(0, 1) and N(GAP, 1). The error comes after the measures. */
static void
find_truth (double cut, double *truth)
{
  double sensitivity = gsl_cdf_ugaussian_Q (cut - GAP), specificity = gsl_cdf_ugaussian_P (cut);
  double found = PREVALENCE * sensitivity, cleared = (1 - PREVALENCE) * specificity;

  truth[BS_MEASURE_SENSITIVITY] = sensitivity;
  truth[BS_MEASURE_SPECIFICITY] = specificity;
  truth[BS_MEASURE_PPV] = found / (found + 1 - PREVALENCE - cleared);
  truth[BS_MEASURE_NPV] = cleared / (cleared + PREVALENCE - found);
  truth[BS_MEASURE_LR_POSITIVE] = sensitivity / (1 - specificity);
  truth[BS_MEASURE_LR_NEGATIVE] = (1 - sensitivity) / specificity;
  truth[BS_MEASURE_AUC] = gsl_cdf_ugaussian_P (GAP / M_SQRT2);
  truth[BS_N_MEASURES] = 1 - (sensitivity + specificity) / 2;
}

/* Adds 1 for each interval that holds the truth about the rule. */
static void
try_intervals (gsize n_rows, guint32 seed, gboolean validated, double *covered)
{
  static const BsFitSettings settings = { &bs_family_normal, .seed = 1, .automatic = TRUE };
  g_auto (BsTraining) training = normal_training (2, n_rows / 2, GAP, seed);
  g_autoptr (BsFitted) fitted = bs_fitted_new (&training, &settings, NULL, NULL);
  g_autoptr (BsFolds) folds = validated ? bs_folds_new (&training, &settings, NULL, NULL, NULL) : NULL;
  g_autoptr (BsEmpirical) ordered = bs_empirical_new (training.rows[0], training.rows[1]);
  g_autoptr (BsRegions) fixed = bs_regions_new (2, &(double){ 0.4 }, (int[]){ 0, 1 });
  BsClasses classes = { 2, { fitted->densities[0], fitted->densities[1] }, { 0.5, 0.5 } };
  BsRule rule = { validated ? BS_RULE_BAYES : BS_RULE_REGIONS, 1, .regions = fixed };
  BsEstimate got[BS_N_MEASURES + 1];
  double truth[BS_N_MEASURES + 1];
  BsCounted counted;

  bs_classes_reset_costs (&classes);

  g_autoptr (BsDecider) decider = bs_inputs_decider_new (&fitted->inputs, &classes, &rule, NULL);
  if (validated)
    bs_count_cross_validated (&training, &classes, &rule, folds, &counted, NULL);
  else
    bs_count_rows (&training, &fitted->inputs, decider, &counted, NULL);
  bs_measure_counts (&counted, 1, PREVALENCE, got);
  got[BS_MEASURE_AUC] = bs_measure_auc (ordered, 0);
  got[BS_N_MEASURES].interval = counted.error_interval;
  find_truth (decider->regions->edges[1], truth);
  for (guint i = 0; i <= BS_N_MEASURES; i++)
    covered[i] += got[i].interval.low <= truth[i] && truth[i] <= got[i].interval.high;
}

/* For a typed cut, and for the automatic rule under cross-validation. */
static void
test_coverage (void)
{
  for (gsize n_rows = 30; n_rows <= 300; n_rows *= 10)
    for (gboolean validated = FALSE; validated <= TRUE; validated++)
      {
        guint n_trials = g_test_thorough () ? 4000 : validated && n_rows > 30 ? 60 : 200;
        double covered[BS_N_MEASURES + 1] = { 0 };

        for (guint seed = 0; seed < n_trials; seed++)
          try_intervals (n_rows, seed, validated, covered);
        for (guint i = 0; i <= BS_N_MEASURES; i++)
          {
            g_test_message ("%zu rows, validated %d, measure %u: %.3f", n_rows, validated, i, covered[i] / n_trials);
            g_assert_cmpfloat (covered[i] / n_trials, >=, 0.9);
          }
      }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/measures/wilson", test_wilson);
  g_test_add_func ("/measures/ratios", test_ratios);
  g_test_add_func ("/measures/delong", test_delong);
  g_test_add_func ("/measures/cuts-by-rule", test_cuts_by_rule);
  g_test_add_func ("/measures/coverage", test_coverage);
  return g_test_run ();
}
