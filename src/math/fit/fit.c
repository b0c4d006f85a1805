#include "math/families/family.h"
#include "math/fit/moments.h"
#include "math/fit/private.h"

#define NO_FOLD BS_N_FOLDS

/* The fits of every class: once to all rows, or once without each fold. */
typedef struct
{
  const BsTraining *training;
  const BsFitSettings *settings;
  BsProgress *progress;
  guint n_rounds;
  BsMoments moments[BS_MAX_CLASSES][BS_N_FOLDS];
  BsFolds *fits;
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
      values[i] = (double) moments->mean[i];
      for (guint j = 0; j <= i; j++)
        matrix[i * d + j] = matrix[j * d + i] =
            j < i && covariance == BS_COVARIANCE_DIAGONAL ? 0 : (double) (moments->scatter[i * d + j] / divisor);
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
    *matrix = (double) sqrtl (*moments->scatter / divisor);
  else if (!bs_covariance_factor (matrix, d, cholesky))
    return bs_fail_with (error, (BsRemedy){ "covariance" },
                         _ ("In its rows one feature follows from the others, as when they lie on a line or are too "
                            "few. Leave a feature out, add rows, or choose a shared or diagonal covariance."));
  return TRUE;
}

static void
merge_folds (const Job *job, guint index, guint left_out, BsMoments *moments)
{
  bs_moments_init (moments, job->training->rows[index]->n_columns);
  for (guint fold = 0; fold < BS_N_FOLDS; fold++)
    if (fold != left_out)
      bs_moments_merge (moments, &job->moments[index][fold]);
}

static gboolean
fit_from_moments (const Job *job, guint index, guint left_out, double *values, GError **error)
{
  const BsFitSettings *settings = job->settings;
  gboolean has_divisor = bs_fit_has_divisor (settings->family);
  BsCovariance covariance =
      has_divisor || settings->covariance != BS_COVARIANCE_SHARED ? settings->covariance : BS_COVARIANCE_FULL;
  g_auto (BsMoments) own = { 0 };
  double n_means = 1;

  merge_folds (job, index, left_out, &own);
  if (covariance == BS_COVARIANCE_SHARED)
    {
      /* Every class adds in the same order, so that all get the very same matrix. */
      memset (own.scatter, 0, sizeof *own.scatter * own.n_features * own.n_features);
      own.count = 0;
      n_means = job->training->n;
      for (guint other = 0; other < job->training->n; other++)
        {
          g_auto (BsMoments) part = { 0 };

          merge_folds (job, other, left_out, &part);
          own.count += part.count;
          for (guint i = 0; i < own.n_features * own.n_features; i++)
            own.scatter[i] += part.scatter[i];
        }
    }
  return normal_values (&own, (double) own.count - (has_divisor && settings->unbiased ? n_means : 0), covariance,
                        values, error);
}

static BsRows *
rows_without (BsRows *rows, guint left_out)
{
  if (left_out == NO_FOLD)
    return bs_rows_ref (rows);

  BsRows *kept = bs_rows_new (rows->n_rows, rows->n_columns, NULL);
  kept->n_rows = 0;
  for (gsize row = 0; row < rows->n_rows; row++)
    if (row % BS_N_FOLDS != left_out)
      memcpy (kept->values + kept->n_rows++ * rows->n_columns, bs_rows_at (rows, row),
              rows->n_columns * sizeof (double));
  return kept;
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
fit_class (const Job *job, guint index, guint left_out, BsFitTask *task, GError **error)
{
  const BsFamily *family = job->settings->family;
  BsRows *all = job->training->rows[index];
  double normal[BS_MAX_FEATURES * (BS_MAX_FEATURES + 1)];

  if (all->n_rows == 0 || (all->n_rows == 1 && left_out == 0))
    {
      bs_fail_with (error, (BsRemedy){ "only" }, _ ("It has no rows. Add rows, or leave the class out."));
      return NULL;
    }
  if (bs_fit_has_covariance (family) && !fit_from_moments (job, index, left_out, normal, error))
    return NULL;
  if (bs_fit_has_divisor (family))
    return bs_density_new (family, all->n_columns, normal, bs_normal_n_values (all->n_columns), NULL, error);

  g_autoptr (BsRows) rows = rows_without (all, left_out);
  if (family->estimator == BS_ESTIMATOR_EM)
    return bs_fit_mixture (rows, normal, job->settings, task, error);
  if (family->estimator == BS_ESTIMATOR_FREQUENCIES)
    return fit_frequencies (rows, family, job->training->n_outcomes, error);

  BsDensity *density = fit_by_method (rows, family, error);
  /* A fold's kernel density is never saved, and has a sorted copy of its own. */
  if (density && left_out != NO_FOLD)
    g_clear_pointer (&density->samples, bs_rows_unref);
  return density;
}

static void
survey_class (guint index, gpointer data)
{
  Job *job = data;
  const BsFamily *family = job->settings->family;

  if (bs_fit_check_rows (job->training, index, family, &job->errors[index]) && bs_fit_has_covariance (family))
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
  guint n = job->training->n, round = number / n, index = number % n;
  BsFitTask task = { job->progress, n * job->n_rounds, &job->all_permille };

  if (bs_progress_cancelled (job->progress))
    return;
  job->fits->densities[round][index] =
      fit_class (job, index, job->n_rounds > 1 ? round : NO_FOLD, &task, &job->errors[number]);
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
                 job->n_rounds > 1 ? _ ("There is no cross-validation, because the class “%s” cannot be fitted once a "
                                        "tenth of the rows is held out. %s")
                                   : _ ("The class “%s” cannot be fitted. %s"),
                 training->names[task % training->n], job->errors[task]->message);
        for (const BsRemedy *remedy = bs_error_get_remedies (job->errors[task]); remedy->option; remedy++)
          bs_suggest (error, *remedy);
        return FALSE;
      }
  return TRUE;
}

static BsFolds *
fit_rounds (const BsTraining *training, const BsFitSettings *settings, guint n_rounds, BsProgress *progress,
            GError **error)
{
  if (training->rows[0]->n_columns > 1 && !settings->family->multivariate)
    {
      bs_fail (error, _ ("The family “%s” takes one feature only; use “normal” or “mixture”"), settings->family->key);
      return NULL;
    }

  Job job = { training, settings, progress, n_rounds, .fits = g_atomic_rc_box_new0 (BsFolds) };
  if (!run_tasks (&job, training->n, survey_class, error) || !run_tasks (&job, n_rounds * training->n, fit_task, error))
    g_clear_pointer (&job.fits, bs_folds_unref);
  for (guint task = 0; task < BS_N_FOLDS * training->n; task++)
    {
      bs_moments_clear (&job.moments[task / BS_N_FOLDS][task % BS_N_FOLDS]);
      g_clear_error (&job.errors[task]);
    }
  return job.fits;
}

gboolean
bs_fit (const BsTraining *training, const BsFitSettings *settings, BsDensity **densities, BsProgress *progress,
        GError **error)
{
  g_autoptr (BsFolds) fits = fit_rounds (training, settings, 1, progress, error);

  for (guint index = 0; fits && index < training->n; index++)
    densities[index] = bs_density_ref (fits->densities[0][index]);
  return fits != NULL;
}

BsFolds *
bs_folds_new (const BsTraining *training, const BsFitSettings *settings, BsProgress *progress, GError **error)
{
  return fit_rounds (training, settings, BS_N_FOLDS, progress, error);
}

static void
clear_folds (BsFolds *self)
{
  for (guint fold = 0; fold < BS_N_FOLDS; fold++)
    for (guint index = 0; index < BS_MAX_CLASSES; index++)
      bs_density_unref (self->densities[fold][index]);
}

BS_DEFINE_SHARED (BsFolds, bs_folds, clear_folds)
