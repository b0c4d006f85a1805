#include "math/families/family.h"
#include "math/fit/private.h"
#include "math/fit/uncertainty.h"

/* Of a class. A fold's automatic fit would gain less from more rows than cross-validation can measure. */
#define AUTOMATIC_FOLD_ROWS 20000

typedef struct
{
  const BsTraining *training;
  BsFitRound *const *rounds;
  guint n_rounds;
  BsProgress *progress;
  BsMoments moments[BS_MAX_CLASSES][BS_N_FOLDS];
  GError *errors[BS_N_FOLDS * BS_MAX_CLASSES];
  int all_permille; /* See BsFitTask. */
} Job;

gboolean
bs_fit_has_divisor (const BsFamily *family)
{
  return family->estimator == BS_ESTIMATOR_MOMENTS || family->estimator == BS_ESTIMATOR_LOG_MOMENTS;
}

gboolean
bs_fit_has_covariance (const BsFamily *family)
{
  return bs_fit_has_divisor (family) || family->estimator == BS_ESTIMATOR_EM;
}

gboolean
bs_fit_has_scales (const BsFamily *family)
{
  return family->domain == BS_DOMAIN_CONTINUOUS && isinf (family->methods->support.low)
         && isinf (family->methods->support.high);
}

gboolean
bs_fit_is_predictive (const BsFitSettings *settings)
{
  return settings->predictive && !settings->automatic && settings->family->estimator == BS_ESTIMATOR_MOMENTS;
}

gboolean
bs_fit_check_rows (const BsTraining *training, guint index, const BsFamily *family, GError **error)
{
  const BsRows *rows = training->rows[index];
  gboolean open = family->methods->open_support, whole = family->domain != BS_DOMAIN_CONTINUOUS;
  BsRange support = family->methods->support;

  if (family->domain == BS_DOMAIN_CATEGORY)
    support.high = training->n_outcomes - 1.0;
  if (!bs_family_can_fit (family))
    return bs_fail (error, _ ("The family “%s” does not suit these rows."), family->key);
  if (isinf (support.low) && isinf (support.high))
    return TRUE;
  for (const double *x = rows->values; x < rows->values + rows->n_rows; x++)
    {
      if (open ? *x <= support.low || *x >= support.high : *x < support.low || *x > support.high)
        return bs_fail_with (error, (BsRemedy){ "family" },
                             _ ("The value %.15g is outside the range of the family “%s”. Choose another family."), *x,
                             family->key);
      if (whole && *x != floor (*x))
        return bs_fail_with (
            error, (BsRemedy){ "family" },
            _ ("The value %.15g is not a whole number, as the family “%s” needs. Choose another family."), *x,
            family->key);
    }
  return TRUE;
}

/* Writes a normal's values. */
static gboolean
normal_values (const BsMoments *moments, double divisor, BsCovariance covariance, double *values, GError **error)
{
  guint d = moments->n_features;
  double *matrix = values + d, cholesky[BS_MAX_FEATURES * BS_MAX_FEATURES];

  for (guint i = 0; i < d; i++)
    {
      values[i] = moments->mean[i].high;
      for (guint j = 0; j <= i; j++)
        matrix[i * d + j] = matrix[j * d + i] =
            j < i && covariance == BS_COVARIANCE_DIAGONAL ? 0 : bs_pair_over (moments->scatter[i * d + j], divisor);
      if (sqrt (matrix[i * d + i]) > DBL_EPSILON * fabs (values[i]))
        continue;
      if (covariance == BS_COVARIANCE_SHARED)
        return bs_fail (error, _ ("Feature %u varies within no class. Add rows, or choose another feature."), i + 1);
      if (moments->count == 1)
        bs_fail (error,
                 _ ("It has only one row. Add rows, leave the class out, or let normal classes share their spread."));
      else
        bs_fail (error,
                 _ ("Its rows all have the same value of feature %u. Add rows, leave the class out, or let normal "
                    "classes share their spread."),
                 i + 1);
      bs_suggest (error, (BsRemedy){ "only" });
      return bs_suggest (error, (BsRemedy){ "covariance", "shared" });
    }
  if (d == 1)
    *matrix = bs_pair_sqrt (bs_pair_divide (*moments->scatter, bs_pair (divisor))).high;
  else if (!bs_covariance_factor (matrix, d, cholesky))
    return bs_fail_with (error, (BsRemedy){ "covariance" },
                         _ ("In its rows one feature follows from the others, as when they lie on a line or are too "
                            "few. Leave a feature out, add rows, or choose a shared or diagonal covariance."));
  return TRUE;
}

static void
fit_regularised (const Job *job, const BsFitRound *round, guint index, double *values)
{
  BsMoments classes[BS_MAX_CLASSES];

  for (guint k = 0; k < job->training->n; k++)
    bs_moments_without (&classes[k], job->moments[k], round->left_out);
  bs_moments_regularise (classes, job->training->n, index, round->regularisation, values);
  for (guint k = 0; k < job->training->n; k++)
    bs_moments_clear (&classes[k]);
}

static gboolean
fit_from_moments (const Job *job, const BsFitRound *round, guint index, double *values, GError **error)
{
  const BsFitSettings *settings = &round->settings;
  gboolean has_divisor = bs_fit_has_divisor (settings->family);
  BsCovariance covariance =
      has_divisor || settings->covariance != BS_COVARIANCE_SHARED ? settings->covariance : BS_COVARIANCE_FULL;
  g_auto (BsMoments) own = { 0 };
  double n_means = 1;

  if (settings->automatic && has_divisor)
    {
      fit_regularised (job, round, index, values);
      return TRUE;
    }
  bs_moments_without (&own, job->moments[index], round->left_out);

  gsize n_rows = own.count;
  if (covariance == BS_COVARIANCE_SHARED)
    {
      /* Every class adds in the same order, so that all get the very same matrix. */
      memset (own.scatter, 0, sizeof *own.scatter * own.n_features * own.n_features);
      own.count = 0;
      n_means = job->training->n;
      for (guint other = 0; other < job->training->n; other++)
        {
          g_auto (BsMoments) part = { 0 };

          bs_moments_without (&part, job->moments[other], round->left_out);
          own.count += part.count;
          for (guint i = 0; i < own.n_features * own.n_features; i++)
            own.scatter[i] = bs_pair_add (own.scatter[i], part.scatter[i]);
        }
    }

  gboolean predictive = bs_fit_is_predictive (settings), unbiased = has_divisor && (settings->unbiased || predictive);
  if (!normal_values (&own, (double) own.count - (unbiased ? n_means : 0), covariance, values, error))
    return FALSE;
  if (predictive)
    bs_normal_to_predictive (values, (double) n_rows, (double) own.count - n_means);
  return TRUE;
}

void
bs_fit_smoothed_counts (const BsTraining *training, guint column, guint n_outcomes, guint left_out, BsDensity **tables)
{
  g_autofree double *counts = g_new0 (double, (gsize) (training->n + 1) * n_outcomes);
  double *all = counts + (gsize) training->n * n_outcomes, totals[BS_MAX_CLASSES] = { 0 }, total = 0;

  for (gsize k = 0; k < training->n; k++)
    for (gsize row = 0; row < training->rows[k]->n_rows; row++)
      if (row % BS_N_FOLDS != left_out)
        {
          guint outcome = (guint) bs_rows_at (training->rows[k], row)[column];

          counts[k * n_outcomes + outcome]++;
          all[outcome]++;
          totals[k]++;
          total++;
        }
  for (gsize k = 0; k < training->n; k++)
    {
      double *own = counts + k * n_outcomes;

      for (guint i = 0; i < n_outcomes; i++)
        own[i] = (own[i] + n_outcomes * (all[i] + 1) / (total + n_outcomes)) / (totals[k] + n_outcomes);
      tables[k] = bs_density_new (&bs_family_categorical, 1, own, n_outcomes, NULL, NULL);
    }
}

static BsDensity *
fit_frequencies (const BsRows *rows, const BsFamily *family, guint n_outcomes, GError **error)
{
  g_autofree double *shares = g_new0 (double, n_outcomes);

  for (gsize row = 0; row < rows->n_rows; row++)
    shares[(guint) rows->values[row]]++;
  bs_normalise (shares, n_outcomes, 1, (double) rows->n_rows);
  return bs_density_new (family, 1, shares, n_outcomes, NULL, error);
}

static BsDensity *
fit_by_method (BsRows *rows, const BsFamily *family, GError **error)
{
  g_autofree double *x = g_memdup2 (rows->values, rows->n_rows * sizeof *x);
  gboolean needs_spread = family->domain == BS_DOMAIN_CONTINUOUS && (family->n_parameters > 1 || family->from_samples);
  double values[G_N_ELEMENTS (family->parameters)], least, most;

  gsl_stats_minmax (&least, &most, x, 1, rows->n_rows);
  if (needs_spread && most - least <= 2 * DBL_EPSILON * fabs (most))
    bs_fail_with (error, (BsRemedy){ "only" },
                  _ ("It needs at least two different values. Add rows, or leave the class out."));
  else if (!family->methods->fit (x, rows->n_rows, values))
    bs_fail_with (error, (BsRemedy){ "family" },
                  _ ("No member of the family “%s” fits its rows best. Choose another family."), family->key);
  else
    return bs_density_new (family, 1, values, family->n_parameters, rows, error);
  return NULL;
}

static BsDensity *
fit_class (const Job *job, const BsFitRound *round, guint index, BsFitTask *task, GError **error)
{
  const BsFamily *family = round->settings.family;
  guint left_out = round->left_out;
  BsRows *all = job->training->rows[index];
  double normal[BS_MAX_FEATURES * (BS_MAX_FEATURES + 1)];

  if (all->n_rows == 0 || (all->n_rows == 1 && left_out == 0))
    {
      bs_fail_with (error, (BsRemedy){ "only" },
                    all->n_rows ? _ ("It has only one row. Add rows, or leave the class out.")
                                : _ ("It has no rows. Add rows, or leave the class out."));
      return NULL;
    }
  if (bs_fit_has_covariance (family) && !fit_from_moments (job, round, index, normal, error))
    return NULL;
  if (bs_fit_is_predictive (&round->settings))
    return bs_density_new (&bs_family_student_t, 1, normal, bs_family_student_t.n_parameters, NULL, error);
  if (bs_fit_has_divisor (family))
    return bs_density_new (family, all->n_columns, normal, bs_normal_n_values (all->n_columns), NULL, error);

  gboolean thinned = round->settings.automatic && left_out != BS_NO_FOLD;
  g_autoptr (BsRows) rows = bs_rows_subsample_without (all, thinned ? AUTOMATIC_FOLD_ROWS : G_MAXSIZE, left_out);
  if (family->estimator == BS_ESTIMATOR_EM)
    return bs_fit_mixture (rows, NULL, normal, &round->settings, task, error);
  if (family->estimator == BS_ESTIMATOR_FREQUENCIES)
    return fit_frequencies (rows, family, job->training->n_outcomes, error);

  BsDensity *density = fit_by_method (rows, family, error);
  /* A fold's kernel density is never saved, and has a sorted copy of its own. */
  if (density && left_out != BS_NO_FOLD)
    g_clear_pointer (&density->samples, bs_rows_unref);
  return density;
}

static void
survey_class (guint index, gpointer data)
{
  Job *job = data;
  const BsFamily *family = job->rounds[0]->settings.family;
  /* Another round may have chosen another family. */
  gboolean needs_moments = bs_fit_has_covariance (family) || job->rounds[0]->settings.automatic;

  if (bs_fit_check_rows (job->training, index, family, &job->errors[index]) && needs_moments)
    bs_moments_by_fold (job->training->rows[index], family->estimator == BS_ESTIMATOR_LOG_MOMENTS, job->moments[index],
                        job->progress);
}

gboolean
bs_fit_advance (BsFitTask *task, double share)
{
  int step = (int) (share * (1000 - task->permille));

  task->permille += step;
  return bs_progress_report (task->progress,
                             (g_atomic_int_add (task->all_permille, step) + step) / (1000.0 * task->n_tasks));
}

static void
fit_task (guint number, gpointer data)
{
  Job *job = data;
  guint n = job->training->n, index = number % n;
  BsFitRound *round = job->rounds[number / n];
  BsFitTask task = { job->progress, n * job->n_rounds, &job->all_permille };

  if (bs_progress_cancelled (job->progress))
    return;
  round->densities[index] = fit_class (job, round, index, &task, &job->errors[number]);
  bs_fit_advance (&task, 1);
}

/* Reports the first failure in the order of the tasks, whichever thread met it first. */
static gboolean
run_tasks (Job *job, guint count, void (*work) (guint task, gpointer data), GError **error)
{
  const BsTraining *training = job->training;

  bs_parallel_for (count, work, job);
  if (job->progress && g_cancellable_set_error_if_cancelled (job->progress->cancellable, error))
    return FALSE;
  for (guint task = 0; task < count; task++)
    if (job->errors[task])
      {
        bs_fail (error,
                 job->rounds[0]->left_out != BS_NO_FOLD
                     ? _ ("There is no cross-validation, because the class “%s” cannot be fitted once a "
                          "tenth of the rows is held out. %s")
                     : _ ("The class “%s” cannot be fitted. %s"),
                 training->names[task % training->n], job->errors[task]->message);
        for (const BsRemedy *remedy = bs_error_get_remedies (job->errors[task]); remedy->option; remedy++)
          bs_suggest (error, *remedy);
        return FALSE;
      }
  return TRUE;
}

gboolean
bs_fit_rounds (const BsTraining *training, BsFitRound *const *rounds, guint n_rounds, BsProgress *progress,
               GError **error)
{
  const BsFamily *family = rounds[0]->settings.family;
  Job job = { training, rounds, n_rounds, progress };

  if (training->rows[0]->n_columns > 1 && !family->multivariate)
    return bs_fail (error, _ ("The family “%s” takes one feature only; use “normal” or “mixture”"), family->key);
  if (training->rows[0]->n_columns > 1 && bs_fit_is_predictive (&rounds[0]->settings))
    return bs_fail (error, _ ("Averaging over the posterior takes one feature only"));

  gboolean done =
      run_tasks (&job, training->n, survey_class, error) && run_tasks (&job, n_rounds * training->n, fit_task, error);
  for (guint task = 0; task < BS_N_FOLDS * training->n; task++)
    {
      bs_moments_clear (&job.moments[task / BS_N_FOLDS][task % BS_N_FOLDS]);
      g_clear_error (&job.errors[task]);
    }
  return done;
}

gboolean
bs_fit (const BsTraining *training, const BsFitSettings *settings, BsDensity **densities, BsProgress *progress,
        GError **error)
{
  BsFitRound round = { BS_NO_FOLD, *settings };
  gboolean done = bs_fit_rounds (training, (BsFitRound *[]){ &round }, 1, progress, error);

  for (guint k = 0; k < training->n; k++)
    if (done)
      densities[k] = round.densities[k];
    else
      bs_density_unref (round.densities[k]);
  return done;
}
