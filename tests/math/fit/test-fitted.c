/* Scales and the automatic choice, on synthetic rows whose true model is known. */
#include "math/fit/private.h"
#include "math/fit/prune.h"
#include "math/fit/scores.h"
#include "math/fit/training.h"
#include "support/close.h"

static const BsFitSettings automatic = { &bs_family_normal, .seed = 1, .automatic = TRUE,
                                         .scales = { BS_TRANSFORM_AUTO, BS_TRANSFORM_AUTO, BS_TRANSFORM_AUTO } };

static BsFitted *
fit_automatically (const BsTraining *training)
{
  g_autoptr (GError) error = NULL;
  BsFitted *fitted = bs_fitted_new (training, &automatic, NULL, &error);

  g_assert_no_error (error);
  return fitted;
}

static void
test_transforms (void)
{
  const BsTransform scales[] = {
    { BS_TRANSFORM_SQRT }, { BS_TRANSFORM_LOG }, { BS_TRANSFORM_LOG, 0.005 }, { BS_TRANSFORM_LOGIT, 0.02 }
  };

  assert_close (bs_transform_apply (scales[2], 0.995), 0, 0);
  assert_close (bs_transform_apply (scales[3], 0.76), log (3), 1e-15);
  for (const BsTransform *scale = scales; scale < scales + G_N_ELEMENTS (scales); scale++)
    for (int thousandths = 1; thousandths < 1000; thousandths++)
      {
        double x = thousandths / 1000.0, step = 1e-7, all[17];
        double slope = (bs_transform_apply (*scale, x + step) - bs_transform_apply (*scale, x - step)) / (2 * step);

        g_assert_cmpfloat (bs_transform_invert (*scale, bs_transform_apply (*scale, x)), ==, x);
        bs_transform_apply_all (*scale, (double[17]){ x, [16] = x }, G_N_ELEMENTS (all), all);
        assert_near (all[0], bs_transform_apply (*scale, x), 0, 1e-14);
        g_assert_cmpfloat (all[0], ==, all[16]);
        assert_close (exp (bs_transform_log_slope (*scale, x)), slope, 1e-6);
      }
}

static double
as_it_is (double u)
{
  return 100 + 10 * u;
}

static double
square (double u)
{
  return (u + 4) * (u + 4);
}

static double
logistic (double u)
{
  return 1 / (1 + exp (2 - 2 * u));
}

static double
tiny_logistic (double u)
{
  return logistic (u - 12);
}

static double
exp_in_tenths (double u)
{
  return round (10 * exp (1.2 * u - 0.5)) / 10;
}

static void
test_scale_is_found (void)
{
  const struct
  {
    double (*from_normal) (double u);
    BsTransform scale;
  } cases[] = {
    { as_it_is, { BS_TRANSFORM_LINEAR } },
    { square, { BS_TRANSFORM_SQRT } },
    { exp, { BS_TRANSFORM_LOG } },
    { logistic, { BS_TRANSFORM_LOGIT } },
    { exp_in_tenths, { BS_TRANSFORM_LOG, 0.05 } },
    { tiny_logistic, { BS_TRANSFORM_LOG } },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_auto (BsTraining) training = normal_training (2, 1000, 1.5, i);

      for (guint k = 0; k < 2; k++)
        for (double *x = training.rows[k]->values; x < training.rows[k]->values + 1000; x++)
          *x = cases[i].from_normal (*x);

      g_autoptr (BsFitted) fitted = fit_automatically (&training);
      g_assert_cmpint (fitted->inputs.scales[0].kind, ==, cases[i].scale.kind);
      g_assert_cmpfloat (fitted->inputs.scales[0].shift, ==, cases[i].scale.shift);
    }
}

static BsTraining
two_classes (const BsFamily *family, guint d, const double *first, const double *second, guint n_values, gsize n)
{
  return (BsTraining){ 2,
                       { draw_rows (family, d, first, n_values, n, 1), draw_rows (family, d, second, n_values, n, 2) },
                       { "a", "b" } };
}

static void
test_model_is_found (void)
{
  const double round[] = { 0, 0, 1, 0, 0, 1 }, wide[] = { 0, 0, 9, 0, 0, 9 };
  const double thin[] = { 0, 0, 1, 0.98, 0.98, 1 }, beside[] = { 0.4, 0, 1, 0.98, 0.98, 1 };
  const double humps[] = { 0.5, 0, 1, 0.5, 8, 1 }, between[] = { 0.5, 4, 1, 0.5, 12, 1 };
  g_auto (BsTraining) unlike = two_classes (&bs_family_normal, 2, round, wide, 6, 200);
  g_auto (BsTraining) tilted = two_classes (&bs_family_normal, 2, thin, beside, 6, 200);
  g_auto (BsTraining) humped = two_classes (&bs_family_mixture, 1, humps, between, 6, 200);
  g_autoptr (BsFitted) apart = fit_automatically (&unlike), whole = fit_automatically (&tilted);
  g_autoptr (BsFitted) mixed = fit_automatically (&humped);

  g_assert_cmpfloat (apart->choice.chosen.regularisation.pooling, <, 0.05);
  g_assert_cmpfloat (whole->choice.chosen.regularisation.shrinkage, <, 0.03);
  g_assert_true (whole->choice.chosen.family == &bs_family_normal);
  for (guint hump = 0; hump < 4; hump++)
    assert_near (bs_density_mass (mixed->densities[hump % 2], 4.0 * hump - 2, 4.0 * hump + 2), 0.477, 0, 0.08);
  for (guint i = 1; i < mixed->choice.n_tried; i++)
    g_assert_cmpfloat (mixed->choice.tried[i - 1].score, <=, mixed->choice.tried[i].score);
}

/* Cauchy classes 2 apart cross at 1. */
static void
test_heavy_tails_are_found (void)
{
  g_auto (BsTraining) training = two_classes (&bs_family_cauchy, 1, (double[]){ 0, 1 }, (double[]){ 2, 1 }, 2, 300);
  g_autoptr (BsFitted) fitted = fit_automatically (&training);

  g_assert_true (fitted->choice.chosen.family == &bs_family_student_t);
  for (guint k = 0; k < 2; k++)
    {
      assert_near (bs_density_mass (fitted->densities[k], 2.0 * k - 1, 2.0 * k + 1), 0.5, 0, 0.06);
      g_assert_cmpfloat (bs_density_log_pdf (fitted->densities[k], 0.7 + 0.6 * k), >,
                         bs_density_log_pdf (fitted->densities[1 - k], 0.7 + 0.6 * k));
    }
}

/* Folds that are fitted together may have chosen differently. */
static void
test_folds_mix_families (void)
{
  g_auto (BsTraining) training = { 1, { bs_rows_new (5, 1, (double[]){ 1, 2, 4, 9, 40 }) }, { "a" } };
  BsFitRound heavy = { 0, { &bs_family_student_t, .automatic = TRUE } }, normal = { 4, automatic };

  g_assert_true (bs_fit_rounds (&training, (BsFitRound *[]){ &heavy, &normal }, 2, NULL, NULL));
  g_assert_true (heavy.densities[0]->family == &bs_family_student_t);
  assert_close (normal.densities[0]->values[0], 4, 1e-15);
  bs_density_unref (heavy.densities[0]);
  bs_density_unref (normal.densities[0]);
}

/* Two rows of three features a class: one is the other twice over, and one never varies. */
static void
test_any_rows_get_a_rule (void)
{
  g_auto (BsTraining) training = { 2,
                                   { bs_rows_new (2, 3, (double[]){ -1, -2, 7, 0, 0, 7 }),
                                     bs_rows_new (1, 3, (double[]){ 5, 10, 7 }) },
                                   { "a", "b" } };
  g_autoptr (BsFitted) fitted = fit_automatically (&training);
  g_auto (BsTraining) tests = {
    2, { bs_rows_new (1, 3, (double[]){ 1, 2, -300 }), bs_rows_new (1, 3, (double[]){ 4, 8, 7 }) }
  };
  g_autoptr (BsScores) scores = bs_scores_new (&tests, fitted->densities, &fitted->inputs, NULL);

  for (guint k = 0; k < 2; k++)
    g_assert_cmpfloat (scores->logs[k]->values[k], >, scores->logs[k]->values[1 - k]);
}

/* Each fold's fit is the one that its rows give by themselves, so no choice has seen the rows held out. */
static void
test_folds_choose_afresh (gconstpointer stray)
{
  g_auto (BsTraining) training = normal_training (2, 23, 1, 3);

  for (guint k = 0; k < 2; k++)
    for (double *x = training.rows[k]->values; x < training.rows[k]->values + 23; x++)
      *x = exp (*x / 3);
  training.rows[1]->values[4] *= stray ? 1e9 : 1;

  g_autoptr (BsFolds) folds = bs_folds_new (&training, &automatic, NULL, NULL, NULL);
  guint kinds = 0;
  for (guint fold = 0; fold < BS_N_FOLDS; fold++)
    {
      g_auto (BsTraining) kept = { 2, { bs_rows_new (23, 1, NULL), bs_rows_new (23, 1, NULL) }, { "a", "b" } };

      for (guint k = 0; k < 2; k++)
        for (guint row = kept.rows[k]->n_rows = 0; row < 23; row++)
          if (row % BS_N_FOLDS != fold)
            kept.rows[k]->values[kept.rows[k]->n_rows++] = training.rows[k]->values[row];

      g_autoptr (BsFitted) alone = fit_automatically (&kept);
      const BsFitted *own = folds->fits[fold];
      kinds |= 1U << own->inputs.scales[0].kind;
      g_assert_true (bs_transform_equal (own->inputs.scales[0], alone->inputs.scales[0]));
      g_assert_cmpmem (own->inputs.reach, sizeof (BsRange), alone->inputs.reach, sizeof (BsRange));
      g_assert_cmpuint (own->n_strays, ==, stray && fold != 4);
      for (guint i = 0; i < own->densities[1]->n_values; i++)
        assert_close (own->densities[1]->values[i], alone->densities[1]->values[i], 1e-10);
    }
  g_assert_cmpint (__builtin_popcount (kinds), >, 1);
}

static BsRegions *
prune (const double *edges, const int *actions, guint n, gsize n_strays, double thinning)
{
  static const double good[] = { 10, 11, 12, 13, 14, 15, 16, 17 }, bad[] = { 1, 2, 3, 30, 31, 32, 33, 34, 35, 36, 37 };
  g_autoptr (BsRows) first = bs_rows_new (8, 1, good), second = bs_rows_new (8 + n_strays, 1, bad + 3 - n_strays);
  g_autoptr (BsRegions) regions = bs_regions_new (n, edges, actions);
  BsClasses classes = { 2, .priors = { 0.5, 0.5 } };

  bs_classes_reset_costs (&classes);
  bs_classes_set_reject_cost (&classes, 0.1);
  return bs_regions_prune (regions, &classes, (BsRows *[]){ first, second }, (double[]){ thinning, thinning });
}

static void
test_second_limit_needs_rows (void)
{
  for (gsize n_strays = 0; n_strays <= 3; n_strays++)
    {
      g_autoptr (BsRegions) kept = prune ((double[]){ 5, 20 }, (int[]){ 1, 0, 1 }, 3, n_strays, 0);
      g_autoptr (BsRegions) of_many = prune ((double[]){ 5, 20 }, (int[]){ 1, 0, 1 }, 3, n_strays, 0.6);

      g_assert_cmpuint (kept->n, ==, n_strays < 3 ? 2 : 3);
      g_assert_cmpuint (of_many->n, ==, n_strays < 1 ? 2 : 3);
      g_assert_cmpfloat (kept->edges[kept->n - 1], ==, 20);
    }

  g_autoptr (BsRegions) gap = prune ((double[]){ 19, 25 }, (int[]){ 0, BS_REJECT, 1 }, 3, 0, 0);
  g_autoptr (BsRegions) island = prune ((double[]){ 20, 32.2, 32.8 }, (int[]){ 0, 1, 0, 1 }, 4, 0, 0);
  g_assert_cmpuint (gap->n, ==, 3);
  g_assert_cmpuint (island->n, ==, 2);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/fitted/transforms", test_transforms);
  g_test_add_func ("/fitted/scale-is-found", test_scale_is_found);
  g_test_add_func ("/fitted/model-is-found", test_model_is_found);
  g_test_add_func ("/fitted/heavy-tails-are-found", test_heavy_tails_are_found);
  g_test_add_func ("/fitted/folds-mix-families", test_folds_mix_families);
  g_test_add_func ("/fitted/any-rows-get-a-rule", test_any_rows_get_a_rule);
  g_test_add_data_func ("/fitted/folds-choose-afresh", NULL, test_folds_choose_afresh);
  g_test_add_data_func ("/fitted/folds-find-strays-afresh", "stray", test_folds_choose_afresh);
  g_test_add_func ("/fitted/second-limit-needs-rows", test_second_limit_needs_rows);
  return g_test_run ();
}
