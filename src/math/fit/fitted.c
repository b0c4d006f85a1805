/* Each round first makes its choices on a subsample. Then the rounds that chose the same scales are fitted together, so
 * that all rows are scaled and summed just once for them. */
#include "math/fit/fitted.h"

#include "math/fit/private.h"
#include "math/fit/scales.h"
#include "math/fit/strays.h"

/* The subsample is thinned until scoring one model on it takes about this many products, but not below the rows. */
#define MAX_CHOICE_PRODUCTS 4e6
#define LEAST_CHOICE_ROWS 200

typedef struct
{
  const BsTraining *training;
  const BsFitSettings *settings;
  guint n_features, n_rounds;
  const BsFitted *whole; /* Or NULL. */
  BsProgress *progress;
  BsReach reach;
  BsFitRound rounds[BS_N_FOLDS];
  BsFitted *fits[BS_N_FOLDS];
  BsRange bulks[BS_N_FOLDS][BS_MAX_FEATURES]; /* On the scales. Zeros unless the family is chosen. */
} Job;

/* A BsTraining that holds references to its rows. */
typedef BsTraining Rows;

static void
clear_rows (Rows *self)
{
  for (guint k = 0; k < self->n; k++)
    bs_rows_unref (self->rows[k]);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Rows, clear_rows)

static gboolean
has_scales (const BsFitted *self, const BsTransform *scales, guint n_features)
{
  for (guint i = 0; i < n_features; i++)
    if (!bs_transform_equal (self->inputs.scales[i], scales[i]))
      return FALSE;
  return TRUE;
}

BsRows *
bs_fitted_scale_rows (const BsFitted *self, BsRows *rows, const BsTransform *scales, guint n_features)
{
  for (guint k = 0; self && k < BS_MAX_CLASSES; k++)
    if (self->rows[k] == rows && self->scaled[k]->n_columns == n_features && has_scales (self, scales, n_features))
      return bs_rows_ref (self->scaled[k]);
  return bs_rows_on_scales (rows, scales, n_features);
}

typedef struct
{
  Rows *rows;
  const BsTransform *scales;
  const BsFitted *whole;
} Scaling;

static void
scale_class (guint k, gpointer data)
{
  Scaling *scaling = data;
  BsRows **rows = &scaling->rows->rows[k];

  *rows = bs_fitted_scale_rows (scaling->whole, *rows, scaling->scales, (*rows)->n_columns - scaling->rows->n_factors);
}

/* The features alone, without the factors. */
static Rows
rows_on_scales (const BsTraining *training, const BsTransform *scales, const BsFitted *whole)
{
  Rows scaled = *training;

  bs_parallel_for (training->n, scale_class, &(Scaling){ &scaled, scales, whole });
  scaled.n_factors = 0;
  return scaled;
}

static gboolean
is_scaled (const Job *job)
{
  gboolean scaled = FALSE;

  for (guint i = 0; i < job->n_features; i++)
    scaled |= job->settings->scales[i] != BS_TRANSFORM_LINEAR;
  return scaled && bs_fit_has_scales (job->settings->family);
}

static gboolean
chooses_family (const Job *job)
{
  return job->settings->automatic && job->settings->family->domain == BS_DOMAIN_CONTINUOUS;
}

/* The sample as a fit on these scales takes it. */
static Rows
sample_on_scales (const BsTraining *sample, const BsTransform *scales, BsRange *bulks)
{
  Rows scaled = rows_on_scales (sample, scales, NULL);

  for (guint i = 0; i < scaled.rows[0]->n_columns; i++)
    bulks[i] = bs_find_bulk (&scaled, i);
  bs_draw_in_strays (&scaled, bulks);
  return scaled;
}

static void
choose_family (Job *job, const BsTraining *sample, guint index)
{
  BsFitRound *round = &job->rounds[index];
  BsFitted *fit = job->fits[index];
  BsRange linear_bulks[BS_MAX_FEATURES];
  BsTransform *scales = fit->inputs.scales, linear[BS_MAX_FEATURES];
  gboolean differs = FALSE;

  for (guint i = 0; i < job->n_features; i++)
    {
      linear[i] = job->settings->scales[i] == BS_TRANSFORM_AUTO ? (BsTransform){ 0 } : scales[i];
      differs |= linear[i].kind != scales[i].kind;
    }

  g_auto (Rows) scaled = sample_on_scales (sample, scales, job->bulks[index]);
  g_auto (Rows) plain = differs ? sample_on_scales (sample, linear, linear_bulks) : (Rows){ 0 };
  bs_choose_model (&scaled, differs ? &plain : NULL, job->settings->seed, &fit->choice, job->progress);
  if (fit->choice.chosen.unscaled)
    {
      memcpy (scales, linear, job->n_features * sizeof *scales);
      memcpy (job->bulks[index], linear_bulks, job->n_features * sizeof *linear_bulks);
    }
  round->settings.family = fit->choice.chosen.family;
  round->settings.covariance = fit->choice.chosen.covariance;
  round->regularisation = fit->choice.regularisation;
  fit->inputs.confined = TRUE;
  for (guint k = 0; k < sample->n; k++)
    {
      g_autoptr (BsRows) points = bs_rows_on_scales (sample->rows[k], scales, job->n_features);

      fit->inputs.subsamples[k] = bs_inputs_subsample (points);
    }
}

/* Everything but the densities. */
static void
prepare_round (guint index, gpointer data)
{
  Job *job = data;
  const BsTraining *training = job->training;
  BsFitRound *round = &job->rounds[index];
  BsInputs *inputs = &job->fits[index]->inputs;
  guint d = job->n_features;

  inputs->has_reach = job->settings->family->domain != BS_DOMAIN_CATEGORY;
  for (guint i = 0; i < d; i++)
    inputs->reach[i] = bs_reach_without (&job->reach, i, round->left_out);
  inputs->factors = training->n_factors ? bs_factors_copy (NULL) : NULL;
  for (guint f = 0; f < training->n_factors; f++)
    bs_fit_smoothed_counts (training, d + f, training->factor_outcomes[f], round->left_out,
                            inputs->factors->tables[inputs->factors->n++]);
  if (!is_scaled (job) && !chooses_family (job))
    return;

  g_auto (Rows) sample = *training;
  double most = MAX_CHOICE_PRODUCTS / (training->n * training->n * d * d);
  gboolean whole = TRUE;
  for (guint k = 0; k < sample.n; k++)
    {
      sample.rows[k] = bs_rows_subsample_without (
          training->rows[k], (gsize) CLAMP (most, LEAST_CHOICE_ROWS, BS_SUBSAMPLE_ROWS), round->left_out);
      whole &= sample.rows[k]->n_rows > 0;
    }
  for (guint i = 0; i < d && is_scaled (job); i++)
    inputs->scales[i] = bs_scale_for_rows (job->settings->scales[i], &sample, i, inputs->reach[i]);
  /* The fit itself refuses a class without rows. */
  if (chooses_family (job) && whole)
    choose_family (job, &sample, index);
}

static gboolean
is_fitted (const Job *job, guint index)
{
  for (guint k = 0; k < job->training->n; k++)
    if (!job->rounds[index].densities[k])
      return FALSE;
  return TRUE;
}

/* A chosen rival was tried on a subsample. Where it does not fit all the rows, the normal always does. */
static gboolean
fall_back (Job *job, guint index)
{
  BsFitRound *round = &job->rounds[index];
  BsChoice *choice = &job->fits[index]->choice;

  if (is_fitted (job, index))
    return FALSE;
  for (guint k = 0; k < job->training->n; k++)
    g_clear_pointer (&round->densities[k], bs_density_unref);
  if (bs_fit_has_divisor (round->settings.family) || !round->settings.automatic)
    return FALSE;
  choice->chosen = (BsCandidate){ &bs_family_normal, choice->regularisation, .unscaled = choice->chosen.unscaled };
  round->settings.family = &bs_family_normal;
  return TRUE;
}

static gboolean
has_strays (const Job *job, guint index)
{
  for (guint i = 0; i < job->n_features; i++)
    {
      BsRange within = bs_inputs_within (&job->fits[index]->inputs, i), bulk = job->bulks[index][i];

      if (bs_is_stray (bulk, within.low) || bs_is_stray (bulk, within.high))
        return TRUE;
    }
  return FALSE;
}

/* The rows on a round's scales. The fit to all rows keeps them. */
static Rows
scale_rows (Job *job, guint index)
{
  BsFitted *fit = job->fits[index];
  Rows scaled = rows_on_scales (job->training, fit->inputs.scales, job->whole ? job->whole : fit);

  for (guint k = 0; job->n_rounds == 1 && k < scaled.n && !fit->rows[k]; k++)
    {
      fit->rows[k] = bs_rows_ref (job->training->rows[k]);
      fit->scaled[k] = bs_rows_ref (scaled.rows[k]);
    }
  return scaled;
}

static void
fit_to_groups (guint index, gpointer data)
{
  Job *job = data;
  BsFitted *fit = job->fits[index];

  for (gboolean again = fit->inputs.confined; again; again = fall_back (job, index))
    fit->n_strays = bs_fit_grouped (job->fits[0]->grouping, &fit->inputs, job->training->n, *job->bulks[index],
                                    &job->rounds[index]);
  if (fit->inputs.confined)
    bs_grouping_take_quantiles (job->fits[0]->grouping, job->rounds[index].left_out, &fit->inputs);
}

/* Fits all the rounds from one set of groups, if that suits the rows. */
static void
fit_grouped (Job *job)
{
  BsFitted *first = job->fits[0];

  if (!first->inputs.confined || bs_progress_cancelled (job->progress))
    return;

  g_auto (Rows) scaled = job->whole ? (Rows){ 0 } : scale_rows (job, 0);
  first->grouping = job->whole ? bs_grouping_ref (job->whole->grouping) : bs_grouping_new (&scaled, &first->inputs);
  bs_parallel_for (first->grouping ? job->n_rounds : 0, fit_to_groups, job);
}

/* Fits round `first`, and all later ones that take the rows as it does. */
static gboolean
fit_alike (Job *job, guint first, GError **error)
{
  BsFitted *fit = job->fits[first];
  g_auto (Rows) scaled = scale_rows (job, first);
  g_autoptr (GError) failure = NULL;
  BsFitRound *rounds[BS_N_FOLDS] = { &job->rounds[first] };
  guint n = 1;
  gboolean again = FALSE, alone = has_strays (job, first);

  for (guint i = first + 1; i < job->n_rounds && !alone; i++)
    if (has_scales (job->fits[i], fit->inputs.scales, job->n_features) && !has_strays (job, i)
        && !job->rounds[i].densities[0])
      rounds[n++] = &job->rounds[i];
  if (alone)
    fit->n_strays = bs_draw_in_strays (&scaled, job->bulks[first]);
  if (bs_fit_rounds (&scaled, rounds, n, job->progress, &failure))
    return TRUE;
  for (guint i = 0; i < n; i++)
    again |= fall_back (job, rounds[i] - job->rounds);
  for (guint i = 0; i < n * scaled.n; i++)
    g_clear_pointer (&rounds[i / scaled.n]->densities[i % scaled.n], bs_density_unref);
  if (again)
    return fit_alike (job, first, error);
  g_propagate_error (error, g_steal_pointer (&failure));
  return FALSE;
}

static gboolean
check_scales (Job *job, GError **error)
{
  for (guint i = 0; i < job->n_features && is_scaled (job); i++)
    {
      BsRange reach = bs_reach_without (&job->reach, i, BS_NO_FOLD);

      if (job->settings->scales[i] != BS_TRANSFORM_AUTO && !bs_scale_suits (job->settings->scales[i], reach))
        return bs_fail_with (error, (BsRemedy){ "feature-scale" },
                             _ ("The value %1$.15g of feature %2$u is outside its scale. Choose another scale."),
                             reach.low < 0 ? reach.low : reach.high, i + 1);
    }
  return TRUE;
}

/* Writes a fit for each round, or nothing on failure. */
static gboolean
fit_all (const BsTraining *training, const BsFitSettings *settings, const BsFitted *whole, guint n_rounds,
         BsFitted **fits, BsProgress *progress, GError **error)
{
  g_autofree Job *job = g_new (Job, 1);
  gboolean done = TRUE, smooths = settings->automatic && settings->family->domain == BS_DOMAIN_CATEGORY;

  *job = (Job){ training, settings, training->rows[0]->n_columns - training->n_factors, n_rounds, whole, progress };
  bs_reach_init (&job->reach, training->rows, training->n);
  if (!check_scales (job, error))
    return FALSE;
  for (guint i = 0; i < n_rounds; i++)
    {
      job->rounds[i] = (BsFitRound){ n_rounds > 1 ? i : BS_NO_FOLD, *settings };
      job->fits[i] = g_atomic_rc_box_new0 (BsFitted);
    }
  bs_parallel_for (n_rounds, prepare_round, job);
  fit_grouped (job);
  for (guint i = 0; i < n_rounds && done; i++)
    if (smooths)
      bs_fit_smoothed_counts (training, 0, training->n_outcomes, job->rounds[i].left_out, job->rounds[i].densities);
    else if (!job->rounds[i].densities[0])
      done = fit_alike (job, i, error);
  for (guint i = 0; i < n_rounds; i++)
    {
      memcpy (job->fits[i]->densities, job->rounds[i].densities, sizeof job->rounds[i].densities);
      if (done)
        fits[i] = job->fits[i];
      else
        bs_fitted_unref (job->fits[i]);
    }
  return done;
}

BsFitted *
bs_fitted_new (const BsTraining *training, const BsFitSettings *settings, BsProgress *progress, GError **error)
{
  BsFitted *self = NULL;

  fit_all (training, settings, NULL, 1, &self, progress, error);
  return self;
}

static void
clear_fitted (BsFitted *self)
{
  for (guint k = 0; k < BS_MAX_CLASSES; k++)
    {
      bs_density_unref (self->densities[k]);
      bs_rows_unref (self->rows[k]);
      bs_rows_unref (self->scaled[k]);
    }
  bs_grouping_unref (self->grouping);
  bs_inputs_clear (&self->inputs);
}

BS_DEFINE_SHARED (BsFitted, bs_fitted, clear_fitted)

BsFolds *
bs_folds_new (const BsTraining *training, const BsFitSettings *settings, const BsFitted *whole, BsProgress *progress,
              GError **error)
{
  g_autoptr (BsFolds) self = g_atomic_rc_box_new0 (BsFolds);

  return fit_all (training, settings, whole, BS_N_FOLDS, self->fits, progress, error) ? g_steal_pointer (&self) : NULL;
}

static void
clear_folds (BsFolds *self)
{
  for (guint fold = 0; fold < BS_N_FOLDS; fold++)
    bs_fitted_unref (self->fits[fold]);
}

BS_DEFINE_SHARED (BsFolds, bs_folds, clear_folds)
