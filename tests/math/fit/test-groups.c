/* The automatic fit to many synthetic rows, which it takes in groups, against sums over the rows themselves. */
#include "math/fit/block.h"
#include "math/fit/private.h"
#include "math/fit/strays.h"
#include "math/fit/training.h"
#include "math/numeric/sort.h"
#include "support/close.h"

#define N_ROWS 20003

static const BsFitSettings automatic = { &bs_family_normal, .seed = 1, .automatic = TRUE,
                                         .scales = { BS_TRANSFORM_AUTO } };

/* The count, the mean and the variance, with the strays drawn in. */
static void
sum_rows (const BsRows *rows, guint left_out, BsTransform scale, BsRange bulk, double *out)
{
  double count = 0, sum = 0, squares = 0;

  for (gsize row = 0; row < rows->n_rows; row++)
    {
      double x = bs_transform_apply (scale, rows->values[row]), weight = row % BS_N_FOLDS != left_out;

      x = bs_is_stray (bulk, x) ? CLAMP (x, bulk.low, bulk.high) : x;
      count += weight;
      sum += weight * x;
      squares += weight * x * x;
    }
  memcpy (out, (double[]){ count, sum / count, squares / count - pow (sum / count, 2) }, 3 * sizeof *out);
}

static void
assert_sums (const BsGroups *groups, const double *want, double tolerance)
{
  double n = (double) groups->means->n_rows, mean = 0, squares = 0;

  for (gsize i = 0; i < groups->means->n_rows; i++)
    {
      mean += groups->weights[i] * groups->means->values[i] / n;
      squares += groups->weights[i] * (pow (groups->means->values[i], 2) + groups->variances[i]) / n;
    }
  g_assert_cmpfloat (n, <, 100);
  g_assert_cmpfloat ((double) groups->n_rows, ==, want[0]);
  assert_close (mean, want[1], tolerance);
  assert_close (squares - mean * mean, want[2], tolerance);
}

static void
test_sums (void)
{
  g_auto (BsTraining) training = { 1, { draw_rows (&bs_family_gamma, 1, (double[]){ 9, 1 }, 2, N_ROWS, 1) } };
  g_auto (BsInputs) linear = { .subsamples = { bs_inputs_subsample (*training.rows) } };
  const BsInputs logs = { .scales = { { BS_TRANSFORM_LOG } } };
  const BsRange bulk = { 3, 17 }, log_bulk = { 1, 3 };
  double want[3];

  g_autoptr (BsRows) few = bs_rows_subsample (*training.rows, 300);
  g_auto (BsGroups) sorted = bs_groups_of_rows (few);
  sum_rows (few, BS_NO_FOLD, *linear.scales, bulk, want);
  assert_sums (&sorted, want, 1e-12);

  training.rows[0]->values[13] = 1e90;
  training.rows[0]->values[24] = 900;

  g_autoptr (BsGrouping) grouping = bs_grouping_new (&training, &linear);
  for (guint fold = 0; fold <= BS_NO_FOLD; fold++)
    {
      g_auto (BsGroups) own = bs_grouping_get (grouping, 0, fold, &linear, bulk);
      g_auto (BsGroups) other = bs_grouping_get (grouping, 0, fold, &logs, log_bulk);

      g_assert_cmpuint (own.n_strays, ==, (fold != 3) + (fold != 4));
      sum_rows (*training.rows, fold, *linear.scales, bulk, want);
      assert_sums (&own, want, 1e-11);
      sum_rows (*training.rows, fold, *logs.scales, log_bulk, want);
      assert_sums (&other, want, 1e-6);
    }
}

/* Wild values at both ends, and a heap of equal ones. */
static void
test_quantiles (void)
{
  g_auto (BsTraining) training = { 1, { draw_rows (&bs_family_normal, 1, (double[]){ 5, 1 }, 2, N_ROWS, 1) } };

  for (gsize row = 0; row < N_ROWS; row += 7)
    training.rows[0]->values[row] = row % 11 ? 4.5 : pow (-10, 6 + (double) (row % 5));

  g_auto (BsInputs) inputs = { .subsamples = { bs_inputs_subsample (*training.rows) } };
  g_autoptr (BsGrouping) grouping = bs_grouping_new (&training, &inputs);
  g_autoptr (BsRows) kept = bs_rows_subsample_without (*training.rows, G_MAXSIZE, 2);
  g_autofree double *sorted = bs_rows_sorted_column (kept, 0);

  bs_grouping_take_quantiles (grouping, 2, &inputs);
  assert_close (*inputs.thinning, 1 - BS_SUBSAMPLE_ROWS / (double) kept->n_rows, 1e-15);
  for (guint tenths = 0; tenths < 100; tenths++)
    {
      double x = tenths / 10.0 + 0.05;

      assert_near ((double) bs_count_below (inputs.subsamples[0]->values, BS_SUBSAMPLE_ROWS, x) / BS_SUBSAMPLE_ROWS,
                   (double) bs_count_below (sorted, kept->n_rows, x) / (double) kept->n_rows, 0,
                   1.0 / BS_SUBSAMPLE_ROWS);
    }
}

/* The thirds of a standard normal. Taken as three points, they would be likelier under three humps. */
static void
test_groups_are_no_humps (void)
{
  double variances[3 + BS_LANES] = { 0.28, 0.0603, 0.28 }, weights[3 + BS_LANES] = { 1, 1, 1 };
  g_autoptr (BsRows) means = bs_rows_new (3, 1, (double[]){ -1.0908, 0, 1.0908 });
  g_autoptr (BsRows) rows = draw_rows (&bs_family_normal, 1, (double[]){ 0, 1 }, 2, 300, 1);
  g_autoptr (BsDensity) mixture = bs_fit_rival_to_groups (&(BsGroups){ 1000, 0, means, variances, weights }, rows,
                                                          &(BsFitSettings){ &bs_family_mixture, .seed = 1 });

  g_assert_cmpuint (mixture->n_components, ==, 1);
  assert_close (*mixture->components->cholesky, 1, 1e-3);
}

/* The second class is the first, moved by 2. Each fit and each fold's has to find both. */
static void
assert_found (const BsFamily *family, const double *values, guint n_values, gboolean grouped)
{
  g_autoptr (BsDensity) truth = bs_density_new (family, 1, values, n_values, NULL, NULL);
  g_auto (BsTraining) training = { 2, .names = { "a", "b" } };

  for (guint k = 0; k < 2; k++)
    {
      training.rows[k] = draw_rows (family, 1, values, n_values, N_ROWS, k);
      for (gsize row = 0; row < N_ROWS; row++)
        training.rows[k]->values[row] += 2 * k;
    }

  g_autoptr (BsFitted) whole = bs_fitted_new (&training, &automatic, NULL, NULL);
  g_autoptr (BsFolds) folds = bs_folds_new (&training, &automatic, whole, NULL, NULL);
  g_assert_true (whole->choice.chosen.family == family);
  g_assert_cmpint (whole->grouping != NULL, ==, grouped);
  for (guint i = 0; i < 2 * (BS_N_FOLDS + 1); i++)
    for (guint tenths = 1; tenths < 10; tenths++)
      {
        const BsFitted *fit = i / 2 < BS_N_FOLDS ? folds->fits[i / 2] : whole;
        double x = bs_density_quantile (truth, tenths / 10.0, FALSE) + 2 * (i % 2);

        /* Kolmogorov's bound at 0.1%. */
        assert_near (bs_density_cdf (fit->densities[i % 2], x, FALSE), tenths / 10.0, 0, 1.95 / sqrt (N_ROWS));
      }
}

static void
test_models_are_found (void)
{
  assert_found (&bs_family_normal, (double[]){ -5, 1 }, 2, TRUE);
  assert_found (&bs_family_student_t, (double[]){ 2.5, 0, 1 }, 3, TRUE);
  assert_found (&bs_family_mixture, (double[]){ 0.25, -3, 0.5, 0.75, 2, 1.5 }, 6, TRUE);
  assert_found (&bs_family_mixture, (double[]){ 0.45, 0, 1, 0.55, 1e4, 1 }, 6, FALSE);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/groups/sums", test_sums);
  g_test_add_func ("/groups/quantiles", test_quantiles);
  g_test_add_func ("/groups/no-humps", test_groups_are_no_humps);
  g_test_add_func ("/groups/models-are-found", test_models_are_found);
  return g_test_run ();
}
