#include "math/fit/training.h"
#include "support/close.h"

/* Cross-validation done the plain way: copy the kept rows, fit, and apply Bayes' rule to each row held out. */
static void
count_fold (const BsTraining *training, BsFitSettings settings, const BsClasses *costs, guint fold, gsize counts[5][3])
{
  g_auto (BsTraining) kept = *training;

  for (guint j = 0; j < kept.n; j++)
    {
      kept.rows[j] = bs_rows_new (training->rows[j]->n_rows, 1, NULL);
      kept.rows[j]->n_rows = 0;
      for (gsize i = 0; i < training->rows[j]->n_rows; i++)
        if (i % 10 != fold)
          kept.rows[j]->values[kept.rows[j]->n_rows++] = training->rows[j]->values[i];
    }

  g_auto (BsClasses) fit = fit_classes (&kept, settings);
  BsClasses classes = *costs;
  BsClassPosterior posterior;
  memcpy (classes.densities, fit.densities, sizeof classes.densities);
  for (guint j = 0; j < kept.n; j++)
    for (gsize i = fold; i < training->rows[j]->n_rows; i += 10)
      {
        bs_classes_posterior (&classes, bs_rows_at (training->rows[j], i), &posterior);
        counts[posterior.action - BS_NO_DECISION][j]++;
      }
}

static void
test_folds (void)
{
  const BsFitSettings all[] = { { &bs_family_normal },
                                { &bs_family_normal, 0, BS_COVARIANCE_SHARED, TRUE },
                                { &bs_family_uniform },
                                { &bs_family_student_t },
                                { &bs_family_kde } };

  for (guint s = 0; s < G_N_ELEMENTS (all); s++)
    {
      gsize n = s ? 157 : 10013, counts[5][3] = { { 0 } };
      g_auto (BsTraining) training = normal_training (3, n, 1.5, s);
      g_auto (BsClasses) classes = fit_classes (&training, all[s]);
      g_autoptr (BsFolds) folds = bs_folds_new (&training, &all[s], NULL, NULL, NULL);
      double error = 0, risk = 0;
      BsCounted counted;

      classes.priors[0] = 0.5;
      classes.priors[1] = 0.3;
      classes.priors[2] = 0.2;
      classes.loss[0][1] = classes.loss[2][1] = 3;
      bs_classes_set_reject_cost (&classes, 0.45);

      g_autoptr (BsDecider) decider = bs_decider_new (&classes, &(BsRule){ BS_RULE_BAYES }, NULL);
      g_assert_true (bs_count_cross_validated (&training, &decider->classes, &decider->rule, folds, &counted, NULL));
      for (guint fold = 0; fold < 10; fold++)
        count_fold (&training, all[s], &classes, fold, counts);
      for (guint j = 0; j < 3; j++)
        {
          double wrong = (double) (n - counts[j + 2][j] - counts[1][j]);

          for (guint i = 0; i < 3; i++)
            g_assert_cmpuint (counted.counts[i][j], ==, counts[i + 2][j]);
          g_assert_cmpuint (counted.undecided[j], ==, counts[0][j]);
          error += classes.priors[j] * wrong / n;
          risk += classes.priors[j] * (wrong * (j == 1 ? 3 : 1) + 0.45 * counts[1][j]) / n;
        }
      assert_close (counted.error, error, 1e-14);
      assert_close (counted.risk, risk, 1e-14);
    }
}

/* The fitted ends of a uniform are rows, and they belong to their class. */
static void
test_rows_on_boundaries (void)
{
  g_auto (BsTraining) training = normal_training (2, 20, 50, 1);
  g_auto (BsClasses) classes = fit_classes (&training, (BsFitSettings){ &bs_family_uniform });
  g_autoptr (BsDecider) decider = bs_decider_new (&classes, &(BsRule){ BS_RULE_BAYES }, NULL);
  BsCounted counted;

  g_assert_true (bs_count_rows (&training, &(BsInputs){ 0 }, decider, &counted, NULL));
  assert_close (counted.error, 0, 0);
  g_assert_cmpfloat (counted.error_interval.high, >, 0.05);
}

static void
test_coverage (void)
{
  g_auto (BsTraining) first = normal_training (2, 500, 2, 0);
  g_auto (BsClasses) classes = fit_classes (&first, (BsFitSettings){ &bs_family_normal });
  guint errors_held = 0, risks_held = 0;
  BsPerformance truth;
  BsCounted counted;

  for (guint j = 0; j < 2; j++)
    {
      bs_density_unref (classes.densities[j]);
      classes.densities[j] = bs_density_new_like (&bs_family_normal, 2 * j, 1);
    }
  classes.loss[0][1] = 8;

  g_autoptr (BsDecider) decider = bs_decider_new (&classes, &(BsRule){ BS_RULE_BAYES }, NULL);
  bs_decider_performance (decider, &truth, NULL);
  for (guint seed = 0; seed < 500; seed++)
    {
      g_auto (BsTraining) training = normal_training (2, 80, 2, seed);

      bs_count_rows (&training, &(BsInputs){ 0 }, decider, &counted, NULL);
      errors_held += counted.error_interval.low <= truth.error && truth.error <= counted.error_interval.high;
      risks_held += counted.risk_interval.low <= truth.risk && truth.risk <= counted.risk_interval.high;
    }
  assert_near (errors_held / 500.0, 0.95, 0, 0.035);
  assert_near (risks_held / 500.0, 0.95, 0, 0.035);
}

static void
test_fold_too_small (void)
{
  g_auto (BsTraining) training = normal_training (2, 2, 1, 1);
  g_autoptr (GError) error = NULL;

  g_assert_null (bs_folds_new (&training, &(BsFitSettings){ &bs_family_normal }, NULL, NULL, &error));
  g_assert_nonnull (strstr (error->message, "cross-validation"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/counted/folds", test_folds);
  g_test_add_func ("/counted/rows-on-boundaries", test_rows_on_boundaries);
  g_test_add_func ("/counted/coverage", test_coverage);
  g_test_add_func ("/counted/fold-too-small", test_fold_too_small);
  return g_test_run ();
}
