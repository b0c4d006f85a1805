#include "cli/cli.h"
#include "math/fit/private.h"
#include "math/fit/ranking.h"
#include "math/fit/training.h"
#include "math/numeric/pair.h"
#include "support/close.h"

static double
log_likelihood (const BsDensity *density, const BsRows *rows)
{
  BsPair sum = { 0 };

  for (gsize i = 0; i < rows->n_rows; i++)
    bs_pair_accumulate (&sum, bs_density_log_at (density, bs_rows_at (rows, i)));
  return isfinite (sum.high) ? bs_pair_value (sum) : sum.high;
}

/* A fit is near the truth, and no small change of one value makes the rows more likely. */
static void
test_maximum (void)
{
  static const struct
  {
    const char *key;
    guint n;
    double values[6];
    gsize more_rows;
  } cases[] = {
    { "normal", 2, { 5, 2 } },
    { "laplace", 2, { 5, 2 } },
    { "cauchy", 2, { 5e8, 2e7 } },
    { "student_t", 3, { 3, 5, 2 } },
    { "student_t", 3, { 0.7, 5e-9, 2e-9 } },
    { "uniform", 2, { 2, 5 } },
    { "exponential", 1, { 3 } },
    { "gamma", 2, { 0.2, 3 } },
    { "gamma", 2, { 1e6, 3 } },
    { "lognormal", 2, { 1, 0.5 } },
    { "beta", 2, { 0.4, 0.7 } },
    { "beta", 2, { 300, 20 } },
    { "poisson", 1, { 4 } },
    { "binomial", 2, { 30, 0.5 } },
    { "mixture", 6, { 0.5, 2, 1, 0.5, 2.1, 0.1 } },
    { "student_t", 3, { 3, 5, 2 }, 10000 },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      const BsFamily *family = bs_family_find (cases[i].key);
      guint n = cases[i].n;
      g_auto (BsTraining) training = { 1,
                                       { draw_rows (family, 1, cases[i].values, n, 3000 + cases[i].more_rows, i) },
                                       { "A" } };
      g_auto (BsClasses) fit = fit_classes (&training, (BsFitSettings){ family });
      double best = log_likelihood (fit.densities[0], training.rows[0]), values[6];

      g_test_message ("%s", family->key);
      g_assert_cmpuint (fit.densities[0]->n_values, ==, n);
      for (guint v = 0; v < 2 * n; v++)
        {
          memcpy (values, fit.densities[0]->values, n * sizeof *values);
          if (family != &bs_family_mixture)
            assert_close (values[v / 2], cases[i].values[v / 2], 0.15);
          if (family == &bs_family_binomial && v < 2)
            {
              values[0] += v ? 1 : -1;
              values[1] *= fit.densities[0]->values[0] / values[0];
            }
          else
            values[v / 2] *= v % 2 ? 1 + 1e-5 : 1 - 1e-5;

          g_autoptr (BsDensity) other = bs_density_new (family, 1, values, n, NULL, NULL);
          g_assert_cmpfloat (log_likelihood (other, training.rows[0]), <=, best + 1e-10);
        }
    }
}

/* Built like NIST's NumAcc4, but from numbers that a double holds exactly. */
static void
test_large_offset (void)
{
  g_auto (BsTraining) training = { 1, { bs_rows_new (1001, 1, NULL) }, { "A" } };

  for (guint i = 0; i < 1001; i++)
    training.rows[0]->values[i] = 1e9 + (i == 0 ? 0.25 : i % 2 ? 0.125 : 0.375);

  g_auto (BsClasses) fit = fit_classes (&training, (BsFitSettings){ &bs_family_normal, .unbiased = TRUE });
  assert_close (fit.densities[0]->values[0], 1e9 + 0.25, 0);
  assert_close (fit.densities[0]->values[1], 0.125, 1e-15);
}

static void
test_covariances (void)
{
  const double a[] = { 0, 0, 1, 2, 2, 1 }, b[] = { 4, 0, 6, 0, 4, 2, 6, 2 };
  g_auto (BsTraining) training = { 2, { bs_rows_new (3, 2, a), bs_rows_new (4, 2, b) }, { "A", "B" } };
  /* The scatter matrices are [2 1; 1 2] and [4 0; 0 4]. */
  const double variances[][2] = { { 2 / 3.0, 1 }, { 6 / 7.0, 6 / 5.0 }, { 2 / 3.0, 1 } },
               covariances[][2] = { { 1 / 3.0, 0.5 }, { 1 / 7.0, 0.2 }, { 0, 0 } };

  for (guint i = 0; i < 6; i++)
    {
      g_auto (BsClasses) fit = fit_classes (&training, (BsFitSettings){ &bs_family_normal, 0, i / 2, i % 2 });

      assert_close (fit.densities[1]->values[0], 5, 1e-15);
      assert_close (fit.densities[0]->values[2], variances[i / 2][i % 2], 1e-15);
      assert_close (fit.densities[0]->values[3], covariances[i / 2][i % 2], 1e-15);
    }
}

static void
test_categorical_and_kde (void)
{
  g_auto (BsTraining) training = { 1, { bs_rows_new (5, 1, (double[]){ 0, 1, 1, 3, 3 }) }, { "A" }, 4 };
  g_auto (BsClasses) table = fit_classes (&training, (BsFitSettings){ &bs_family_categorical });
  g_auto (BsClasses) kde = fit_classes (&training, (BsFitSettings){ &bs_family_kde });
  const double shares[] = { 0.2, 0.4, 0, 0.4 };

  g_assert_cmpmem (table.densities[0]->values, sizeof shares, shares, sizeof shares);
  assert_close (kde.densities[0]->values[0], 0.9 * sqrt (1.8) * pow (5, -0.2), 1e-15);
}

static void
test_mixture (void)
{
  const double values[] = { 0.3, 0, 0, 1, 0.8, 0.8, 1, 0.7, 4, -1, 2, 0, 0, 0.5 };
  g_auto (BsTraining) training = { 1, { draw_rows (&bs_family_mixture, 2, values, 14, 8000, 1) }, { "A" } };
  g_auto (BsClasses) fit = fit_classes (&training, (BsFitSettings){ &bs_family_mixture, .seed = 7 });
  g_auto (BsClasses) again = fit_classes (&training, (BsFitSettings){ &bs_family_mixture, .seed = 7 });
  g_auto (BsTraining) rounded = normal_training (1, 1000, 0, 1);
  const double *found = fit.densities[0]->values;

  g_assert_cmpuint (fit.densities[0]->n_components, ==, 2);
  g_assert_cmpmem (found, sizeof values, again.densities[0]->values, sizeof values);
  for (guint i = 0; i < 14; i++)
    assert_near (found[(i + (found[0] > 0.5 ? 7 : 0)) % 14], values[i], 0, 0.12);

  /* Ties must not be taken for humps. */
  for (guint i = 0; i < 1000; i++)
    rounded.rows[0]->values[i] = round (2 * rounded.rows[0]->values[i]);
  g_auto (BsClasses) smooth = fit_classes (&rounded, (BsFitSettings){ &bs_family_mixture });
  g_assert_cmpuint (smooth.densities[0]->n_components, ==, 1);
}

/* Three lines 0.1 wide, 1 apart and 20 long, as they are and after a turn, a stretch and a shear. */
static void
test_mixture_of_long_clusters (void)
{
  const double third = 1.0 / 3, map[2][2] = { { 0.8, -0.6 }, { 45, 80 } };
  const double values[] = { third, 0, 0, 400, 0, 0, 0.01, third, 0, 1, 400, 0, 0, 0.01, third, 0, 2, 400, 0, 0, 0.01 };

  for (guint32 seed = 0; seed < 5; seed++)
    {
      g_auto (BsTraining) level = { 1, { draw_rows (&bs_family_mixture, 2, values, 21, 300, seed) }, { "A" } };
      g_auto (BsTraining) tilted = { 1, { bs_rows_new (300, 2, NULL) }, { "A" } };

      for (gsize i = 0; i < 600; i++)
        {
          const double *x = bs_rows_at (level.rows[0], i / 2);

          tilted.rows[0]->values[i] = map[i % 2][0] * x[0] + map[i % 2][1] * x[1];
        }

      g_auto (BsClasses) plain = fit_classes (&level, (BsFitSettings){ &bs_family_mixture, .seed = 1 });
      g_auto (BsClasses) mapped = fit_classes (&tilted, (BsFitSettings){ &bs_family_mixture, .seed = 1 });
      g_assert_cmpuint (mapped.densities[0]->n_components, ==, 3);
      for (gsize row = 0; row < 300; row++)
        assert_near (bs_density_log_at (mapped.densities[0], bs_rows_at (tilted.rows[0], row)),
                     bs_density_log_at (plain.densities[0], bs_rows_at (level.rows[0], row))
                         - log (map[0][0] * map[1][1] - map[0][1] * map[1][0]),
                     0, 1e-6);
      for (guint c = 0; c < 3; c++)
        assert_near (plain.densities[0]->components[c].covariance[3], 0.01, 0.5, 0);
    }
}

static void
test_refusals (void)
{
  static const struct
  {
    const char *key;
    guint n, d;
    double rows[8];
    const char *word;
  } cases[] = {
    { "normal", 1, 1, { 1 }, "one row" },
    { "normal", 3, 1, { 0.1, 0.1, 0.1 }, "same value" },
    { "normal", 4, 2, { 0.1, 0.3, 0.2, 0.6, 0.3, 0.9, 0.7, 2.1 }, "--covariance" },
    { "lognormal", 3, 1, { 1, 0, 2 }, "lognormal" },
    { "beta", 3, 1, { 0.5, 1, 0.2 }, "range" },
    { "poisson", 2, 1, { 1, 1.5 }, "whole" },
    { "kde", 2, 1, { 1, 1 }, "different" },
    { "binomial", 3, 1, { 0, 0, 9 }, "--family" },
    { "cauchy", 5, 1, { 1, 1, 1, 1, 2 }, "--family" },
    { "mixture", 3, 1, { 1, 2, 4 }, "--components" },
    { "gamma", 0, 1, { 0 }, "no rows" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_auto (BsTraining) training = { 1, { bs_rows_new (cases[i].n, cases[i].d, cases[i].rows) }, { "odd" } };
      g_autoptr (GError) error = NULL;
      BsDensity *density;

      g_assert_false (bs_fit (&training, &(BsFitSettings){ bs_family_find (cases[i].key), 2 }, &density, NULL, &error));
      g_assert_nonnull (strstr (error->message, "“odd”"));

      g_autofree char *message = bs_cli_describe (error);
      g_assert_nonnull (strstr (message, cases[i].word));
    }
}

static void
test_cancelled (void)
{
  g_auto (BsTraining) training = normal_training (2, 100, 1, 1);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  BsProgress progress = { cancellable };
  g_autoptr (GError) error = NULL;

  g_cancellable_cancel (cancellable);
  g_assert_null (bs_folds_new (&training, &(BsFitSettings){ &bs_family_mixture }, NULL, &progress, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_assert_null (bs_rank_families (&training, 0, &progress));
}

/* A mixture reports as it goes, and not only when it is done. */
static void
test_mixture_progress (void)
{
  g_auto (BsTraining) training = normal_training (1, 100, 1, 1);
  BsProgress progress = { 0 };
  int all_permille = 0;
  BsFitTask task = { &progress, 1, &all_permille };

  bs_density_unref (
      bs_fit_mixture (training.rows[0], NULL, (double[]){ 0, 1 }, &(BsFitSettings){ &bs_family_mixture }, &task, NULL));
  g_assert_cmpint (progress.permille, >, 0);
  g_assert_cmpint (progress.permille, <, 1000);
}

static void
test_ranking (void)
{
  const char *keys[] = { "normal", "lognormal", "uniform", "poisson" };

  for (guint i = 0; i < G_N_ELEMENTS (keys); i++)
    {
      const BsFamily *family = bs_family_find (keys[i]);
      g_auto (BsTraining) training = { 1,
                                       { draw_rows (family, 1, (double[]){ 0.7, 1 }, family->n_parameters, 2000, i) },
                                       { "A" } };
      g_autoptr (GArray) ranking = bs_rank_families (&training, 0, NULL);

      g_assert_cmpstr (g_array_index (ranking, BsFamilyScore, 0).family->key, ==, keys[i]);
      g_assert_false (g_array_index (ranking, BsFamilyScore, 0).misfit);
      g_assert_true (bs_better_family (&training, &bs_family_normal, 0, NULL) == (i ? family : NULL));
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/fit/maximum", test_maximum);
  g_test_add_func ("/fit/large-offset", test_large_offset);
  g_test_add_func ("/fit/covariances", test_covariances);
  g_test_add_func ("/fit/categorical-and-kde", test_categorical_and_kde);
  g_test_add_func ("/fit/mixture", test_mixture);
  g_test_add_func ("/fit/mixture-of-long-clusters", test_mixture_of_long_clusters);
  g_test_add_func ("/fit/refusals", test_refusals);
  g_test_add_func ("/fit/cancelled", test_cancelled);
  g_test_add_func ("/fit/mixture-progress", test_mixture_progress);
  g_test_add_func ("/fit/ranking", test_ranking);
  return g_test_run ();
}
