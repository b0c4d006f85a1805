/* Times fitting and judging synthetic rows: a million, and then the hardest shapes at two sizes. */
#include "math/decide/bounds.h"
#include "math/decide/roc.h"
#include "math/fit/empirical.h"
#include "math/fit/ranking.h"
#include "math/fit/training.h"
#include "support/clock.h"

typedef struct
{
  const BsTraining *training;
  BsFitSettings settings;
} Job;

static void
cross_validate (guint run, gpointer data)
{
  const Job *job = data;
  g_auto (BsClasses) classes = fit_classes (job->training, job->settings);
  g_autoptr (BsFolds) folds = bs_folds_new (job->training, &job->settings, NULL, NULL, NULL);
  g_autoptr (BsDecider) decider = bs_decider_new (&classes, &(BsRule){ BS_RULE_BAYES }, NULL);
  BsCounted counted;

  bs_count_rows (job->training, &(BsInputs){ 0 }, decider, &counted, NULL);
  bs_count_cross_validated (job->training, &decider->classes, &decider->rule, folds, &counted, NULL);
}

static void
bootstrap (guint run, gpointer data)
{
  const BsTraining *training = data;
  g_autoptr (BsEmpirical) empirical = bs_empirical_new (training->rows[0], training->rows[1]);
  BsClasses classes = { 2, .priors = { 0.5, 0.5 } };
  BsRange interval;

  bs_classes_reset_costs (&classes);
  bs_empirical_cut_interval (empirical, &classes, bs_empirical_cut (empirical, &classes).below, run, &interval, NULL);
}

static void
rank (guint run, gpointer training)
{
  g_array_unref (bs_rank_families (training, run, NULL));
}

static void
trace (guint run, gpointer density)
{
  for (int i = -500; i < 500; i++)
    bs_density_log_pdf (density, i / 70.0);
}

/* All that Working asks of two classes. */
static void
work_out (guint run, gpointer data)
{
  const Job *job = data;
  g_auto (BsClasses) classes = fit_classes (job->training, job->settings);

  cross_validate (run, data);
  g_array_unref (bs_roc_curve (&classes, 1));
  bs_roc_area (&classes, 1, NULL);
  bs_bounds_compute (&classes);
}

static void
bench_kde (const BsFamily *source, double scale, guint n_rows)
{
  g_auto (BsTraining) training = { 2, .names = { "first", "second" } };
  g_autofree char *name = g_strdup_printf ("kde-%s-%u", source->key, n_rows);

  for (guint j = 0; j < 2; j++)
    training.rows[j] = draw_rows (source, 1, (double[]){ j, scale }, 2, n_rows / 2, j);
  bench (name, 1, work_out, &(Job){ &training, { &bs_family_kde } });
}

static void
bench_mixture (guint n_classes, guint d, guint n_rows)
{
  g_auto (BsTraining) training = normal_training (n_classes, (gsize) n_rows / n_classes * d, 1, 1);
  g_autofree char *name = g_strdup_printf ("mixture-%u-classes-%u-features-%u", n_classes, d, n_rows);

  /* Every d draws make one row. */
  for (guint j = 0; j < n_classes; j++)
    {
      training.rows[j]->n_rows /= d;
      training.rows[j]->n_columns = d;
    }
  bench (name, 1, cross_validate, &(Job){ &training, { &bs_family_mixture } });
}

int
main (void)
{
  g_auto (BsTraining) three = normal_training (3, 333334, 2, 1);
  g_auto (BsTraining) two = normal_training (2, 500000, 2, 1);
  g_auto (BsClasses) kde = fit_classes (&two, (BsFitSettings){ &bs_family_kde });

  bench ("fit-normal", 9, cross_validate, &(Job){ &three, { &bs_family_normal } });
  bench ("fit-student-t", 1, cross_validate, &(Job){ &three, { &bs_family_student_t } });
  bench ("fit-kde", 1, cross_validate, &(Job){ &three, { &bs_family_kde } });
  bench ("fit-mixture", 1, cross_validate, &(Job){ &three, { &bs_family_mixture } });
  bench ("bootstrap", 5, bootstrap, &two);
  bench ("rank-families", 3, rank, &three);
  bench ("kde-1000-points", 9, trace, kde.densities[0]);
  for (guint n_rows = 10000; n_rows <= 100000; n_rows *= 10)
    {
      bench_kde (&bs_family_normal, 1, n_rows);
      bench_kde (&bs_family_lognormal, 4, n_rows);
      bench_kde (&bs_family_cauchy, 1, n_rows);
      bench_mixture (32, 1, n_rows);
      bench_mixture (2, 32, n_rows / 10);
    }
  return 0;
}
