#include "math/fit/empirical.h"
#include "math/fit/training.h"
#include "math/numeric/sort.h"
#include "support/close.h"

static BsClasses
costs (double prior, double miss_cost)
{
  BsClasses classes = { 2, .priors = { prior, 1 - prior } };

  bs_classes_reset_costs (&classes);
  classes.loss[0][1] = miss_cost;
  return classes;
}

/* Tries every midpoint, with `below` held. */
static BsEmpiricalCut
plain_cut (BsRows *const *rows, const BsClasses *classes, guint below)
{
  g_autoptr (BsRows) all = bs_rows_splice (rows[0], 0, 0, rows[1]->n_rows, rows[1]->values);
  BsEmpiricalCut best = { NAN, below, 0, INFINITY };

  bs_sort (all->values, all->n_rows);
  for (gsize i = 1; i < all->n_rows; i++)
    {
      double cut = (all->values[i - 1] + all->values[i]) / 2, risk = 0;

      if (all->values[i - 1] == all->values[i])
        continue;
      for (guint c = 0; c < 2; c++)
        for (gsize row = 0; row < rows[c]->n_rows; row++)
          risk += classes->priors[c] * classes->loss[rows[c]->values[row] < cut ? below : !below][c] / rows[c]->n_rows;
      if (risk < best.risk - 1e-12)
        best = (BsEmpiricalCut){ cut, below, 0, risk };
    }
  return best;
}

static void
test_against_plain (void)
{
  for (guint seed = 0; seed < 200; seed++)
    {
      gsize n = 5 + seed % 40;
      g_auto (BsTraining) training = normal_training (2, n, seed % 5 - 2.0, seed);
      BsClasses classes = costs (seed % 3 ? 0.5 : 0.8, seed % 4);
      BsRows *const *rows = training.rows;
      double wins = 0, area = 0;

      for (gsize i = 0; i < 2 * n && seed % 2; i++)
        rows[i % 2]->values[i / 2] = round (3 * rows[i % 2]->values[i / 2]);
      for (gsize i = 0; i < n; i++)
        for (gsize j = 0; j < n; j++)
          wins += rows[1]->values[j] == rows[0]->values[i] ? 0.5 : rows[1]->values[j] > rows[0]->values[i];

      g_autoptr (BsEmpirical) empirical = bs_empirical_new (rows[0], rows[1]);
      BsEmpiricalCut cut = bs_empirical_cut (empirical, &classes), plain = plain_cut (rows, &classes, cut.below);
      assert_close (empirical->auc, fmax (wins, n * n - wins) / (n * n), 1e-15);
      double blind = fmin (classes.priors[0], classes.priors[1] * classes.loss[0][1]);
      if (plain.risk < blind - 1e-12)
        assert_close (cut.cut, plain.cut, 0);
      else
        g_assert_true (isnan (cut.cut));
      assert_close (cut.risk, fmin (plain.risk, blind), 1e-13);
      g_assert_cmpfloat (cut.risk, <=, plain_cut (rows, &classes, !cut.below).risk + 1e-13);

      g_autoptr (GArray) roc = bs_empirical_roc (empirical, empirical->lower, seed / 2 % 2, 1e-3);
      const BsEmpiricalPoint *p = (gpointer) roc->data;
      for (guint i = 1; i < roc->len; i++)
        area += (p[i].false_alarm - p[i - 1].false_alarm) * (p[i].sensitivity + p[i - 1].sensitivity) / 2;
      assert_close (area, empirical->auc, 1e-13);
    }
}

/* The ends of the interval must fall at about 2.5% and 97.5% of a bootstrap that really draws rows. */
static void
test_bootstrap (void)
{
  g_auto (BsTraining) training = normal_training (2, 60, 1, 1);
  g_auto (BsTraining) drawn = normal_training (2, 60, 1, 1);
  g_autoptr (BsEmpirical) empirical = bs_empirical_new (training.rows[0], training.rows[1]);
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  BsClasses classes = costs (0.6, 2);
  BsRange interval, again;
  double cuts[2000];

  g_assert_true (bs_empirical_cut_interval (empirical, &classes, 0, 5, &interval, NULL));
  g_assert_true (bs_empirical_cut_interval (empirical, &classes, 0, 5, &again, NULL));
  g_assert_cmpmem (&interval, sizeof interval, &again, sizeof again);
  for (guint b = 0; b < 2000; b++)
    {
      for (guint i = 0; i < 120; i++)
        drawn.rows[i % 2]->values[i / 2] = training.rows[i % 2]->values[g_rand_int_range (random, 0, 60)];
      cuts[b] = plain_cut (drawn.rows, &classes, 0).cut;
    }
  bs_sort (cuts, 2000);
  g_assert_true (cuts[20] <= interval.low && interval.low <= cuts[85]);
  g_assert_true (cuts[1915] <= interval.high && interval.high <= cuts[1980]);
}

static void
test_many_rows (void)
{
  g_auto (BsTraining) training = normal_training (2, 20000, 2, 1);
  g_autoptr (BsEmpirical) empirical = bs_empirical_new (training.rows[0], training.rows[1]);
  g_autoptr (GArray) roc = bs_empirical_roc (empirical, empirical->lower, 1, 0.01);
  BsClasses classes = costs (0.5, 1);
  BsRange interval;

  bs_empirical_cut_interval (empirical, &classes, 0, 1, &interval, NULL);
  g_assert_true (0.8 < interval.low && interval.low < 1 && 1 < interval.high && interval.high < 1.2);
  g_assert_cmpuint (roc->len, <=, 402);
}

/* The quicker search that starts at 100,000 rows, against the exact one on a row less. */
static void
test_coarse_bootstrap (void)
{
  g_auto (BsTraining) training = normal_training (2, 50000, 1, 1);
  BsClasses classes = costs (0.5, 1);
  BsRange intervals[2];

  for (guint i = 0; i < 2; i++)
    {
      g_autoptr (BsRows) rows = bs_rows_new (50000 - i, 1, training.rows[0]->values);
      g_autoptr (BsEmpirical) empirical = bs_empirical_new (rows, training.rows[1]);

      bs_empirical_cut_interval (empirical, &classes, 0, 1, &intervals[i], NULL);
    }

  double width = intervals[1].high - intervals[1].low;
  g_assert_cmpfloat (intervals[0].low, !=, intervals[1].low);
  g_assert_cmpfloat_with_epsilon (intervals[0].low, intervals[1].low, width / 5);
  g_assert_cmpfloat_with_epsilon (intervals[0].high, intervals[1].high, width / 5);
}

/* Enough rows for several parts. Each whole number below N comes twice in one class, and each even one in the other. */
static void
test_parts (void)
{
  const guint n = 20000, step = 7919;
  g_autoptr (BsRows) all = bs_rows_new (2 * (gsize) n, 1, NULL), even = bs_rows_new (n / 2, 1, NULL);

  for (gsize i = 0; i < all->n_rows; i++)
    all->values[i] = (double) (i * step % n);
  for (gsize i = 0; i < even->n_rows; i++)
    even->values[i] = (double) (2 * i * step % n);

  g_autoptr (BsEmpirical) empirical = bs_empirical_new (all, even);
  g_assert_cmpuint (empirical->n_values, ==, n);
  for (guint i = 0; i <= n; i++)
    {
      g_assert_true (i == n || empirical->values[i] == i);
      g_assert_cmpuint (empirical->before[0][i], ==, 2 * (gsize) i);
      g_assert_cmpuint (empirical->before[1][i], ==, (i + 1) / 2);
    }
  assert_close (empirical->auc, 0.5 + 0.5 / n, 1e-15);
}

/* However the rows crowd into the cells, they come out as one sort of them all leaves them. */
static void
test_uneven_parts (void)
{
  const gsize n = 20000;
  g_autoptr (GRand) random = g_rand_new_with_seed (3);

  for (guint shape = 0; shape < 4; shape++)
    {
      g_autoptr (BsRows) rows = bs_rows_new (2 * n, 1, NULL);

      for (gsize i = 0; i < 2 * n; i++)
        {
          double u = g_rand_double_range (random, -1, 1);
          double shapes[] = { i % 5000 ? 7 : u, copysign (1e100, u) * pow (fabs (u), 200), u + 1e9 * (u > 0),
                              u * 1e-310 };

          rows->values[i] = shapes[shape];
        }

      g_autoptr (BsRows) first = bs_rows_new (n, 1, rows->values), second = bs_rows_new (n, 1, rows->values + n);
      g_autoptr (BsEmpirical) empirical = bs_empirical_new (first, second);
      g_autofree double *sorted = bs_rows_sorted_column (rows, 0);
      for (guint i = 0, below = 0; i < empirical->n_values; i++)
        {
          guint up_to = empirical->before[0][i + 1] + empirical->before[1][i + 1];

          g_assert_true (sorted[below] == empirical->values[i] && sorted[up_to - 1] == empirical->values[i]);
          g_assert_true (up_to == 2 * n ? i + 1 == empirical->n_values : sorted[up_to] > empirical->values[i]);
          below = up_to;
        }
    }
}

static void
test_no_cut (void)
{
  g_autoptr (BsRows) rows = bs_rows_new (2, 1, (double[]){ 1, 1 });
  g_autoptr (BsEmpirical) empirical = bs_empirical_new (rows, rows);
  BsClasses classes = costs (0.5, 1);
  BsRange interval;

  bs_empirical_cut_interval (empirical, &classes, 0, 1, &interval, NULL);
  g_assert_true (isnan (bs_empirical_cut (empirical, &classes).cut) && isnan (interval.low));
  assert_close (empirical->auc, 0.5, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/empirical/against-plain", test_against_plain);
  g_test_add_func ("/empirical/bootstrap", test_bootstrap);
  g_test_add_func ("/empirical/many-rows", test_many_rows);
  g_test_add_func ("/empirical/coarse-bootstrap", test_coarse_bootstrap);
  g_test_add_func ("/empirical/parts", test_parts);
  g_test_add_func ("/empirical/uneven-parts", test_uneven_parts);
  g_test_add_func ("/empirical/no-cut", test_no_cut);
  return g_test_run ();
}
