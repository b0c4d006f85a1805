#include "model/decision/rows/private.h"
#include "model/decision/rows/rows.h"
#include "model/decision/rows/words.h"

/* As much as a frame has time for, in rows that are sorted or fitted. */
#define QUICK_ROWS 20000
#define QUICK_CLASSES 8
/* Another machine may round a fit differently. */
#define SAME_FIT 1e-9
#define SAME_MIXTURE 1e-4 /* In the log density. */
#define BEYOND_ROWS 0.12  /* Of their reach: how much of the plot a confined rule gets on each side. */

gboolean
bs_data_can_do (const BsDataWork *work, gboolean light)
{
  if (light || !work->job->quick)
    return !bs_progress_cancelled (work->job->progress);
  work->out->parent.pending = TRUE;
  return FALSE;
}

static gboolean
same_settings (const BsFitSettings *a, const BsFitSettings *b)
{
  return a->family == b->family && a->components == b->components && a->covariance == b->covariance
         && a->unbiased == b->unbiased && a->predictive == b->predictive && a->seed == b->seed
         && a->automatic == b->automatic && !memcmp (a->scales, b->scales, sizeof a->scales);
}

static gboolean
same_stakes (const BsClasses *a, const BsClasses *b)
{
  for (guint i = 0; i < 2; i++)
    if (a->priors[i] != b->priors[i] || a->loss[i][0] != b->loss[i][0] || a->loss[i][1] != b->loss[i][1])
      return FALSE;
  return TRUE;
}

/* Takes over what still holds of the previous solution. */
static void
inherit (BsDataWork *work)
{
  const BsDecisionSolution *previous = bs_decision_solution (work->job->previous);
  const BsDecision *before = previous ? bs_decision (previous->parent.problem) : NULL, *now = work->problem;
  BsDataResults *self = work->self;

  if (!previous || !previous->data || before->classes.n != now->classes.n
      || memcmp (before->samples, now->samples, sizeof now->samples) != 0
      || bs_decision_domain (before) != bs_decision_domain (now))
    return;

  const BsDataResults *old = work->old = previous->data;
  work->before = before;
  self->empirical = bs_empirical_ref (old->empirical);
  self->surveyed = old->surveyed && bs_transform_equal (*before->inputs.scales, *now->inputs.scales);
  for (guint k = 0; self->surveyed && k < now->classes.n; k++)
    self->histograms[k] = bs_histogram_ref (old->histograms[k]);
  if (old->settings.seed != self->settings.seed)
    return;
  if (old->resampled && same_stakes (&before->classes, &now->classes))
    {
      self->resampled = TRUE;
      self->cut_interval = old->cut_interval;
    }
  if (!same_settings (&old->settings, &self->settings))
    return;

  /* The errors name the classes, so a renaming voids them. */
  gboolean renamed = FALSE;
  for (guint k = 0; k < now->classes.n; k++)
    renamed |= !g_str_equal (before->names[k], now->names[k]);
  self->fitted = bs_fitted_ref (old->fitted);
  self->folds = bs_folds_ref (old->folds);
  self->ranking = old->ranking ? g_array_ref (old->ranking) : NULL;
  self->better = old->better;
  self->judged = old->judged;
  self->fit_error = old->fit_error && !renamed ? g_error_copy (old->fit_error) : NULL;
  self->folds_error = old->folds_error && !renamed ? g_error_copy (old->folds_error) : NULL;
}

gboolean
bs_data_has_cut (const BsDecision *problem)
{
  return problem->classes.n == 2 && problem->n_features == 1 && !problem->outcomes && !problem->inputs.factors
         && !problem->is_combination && bs_data_class_rows (problem, 0) && bs_data_class_rows (problem, 1);
}

BsRange
bs_data_trim_extent (const BsDecision *problem, guint feature, BsRange extent)
{
  const BsInputs *inputs = &problem->inputs;
  BsRange within = bs_inputs_within (inputs, feature), domain = bs_transform_domain (inputs->scales[feature].kind);
  double width = within.high - within.low;

  if (inputs->confined && inputs->reach[feature].low >= 0)
    domain.low = 0;
  if (!(width > 0))
    return extent;

  /* A sliver past the end of the domain keeps rows that lie on it in sight. */
  double sliver = fmin (width, extent.high - extent.low) / 50;
  BsRange trimmed = {
    fmax (fmax (extent.low, within.low - BEYOND_ROWS * width),
          bs_transform_apply (inputs->scales[feature], domain.low) - sliver),
    fmin (fmin (extent.high, within.high + BEYOND_ROWS * width),
          bs_transform_apply (inputs->scales[feature], domain.high) + sliver),
  };
  return trimmed.high > trimmed.low ? trimmed : extent;
}

static void
bin_class (guint k, gpointer data)
{
  const BsDataWork *work = data;

  if (work->problem->points[k])
    work->self->histograms[k] = bs_histogram_new (work->problem->points[k], work->problem->subsamples[k],
                                                  bs_decision_domain (work->problem), work->training.n_outcomes);
}

static void
survey (BsDataWork *work)
{
  const BsDecision *problem = work->problem;
  BsDataResults *self = work->self;
  BsRange *extent = &work->out->extent;

  for (guint k = 0; k < problem->classes.n; k++)
    {
      if (!bs_data_class_rows (problem, k))
        continue;

      BsRange body = bs_rows_body (problem->subsamples[k]);
      double margin = bs_decision_domain (problem) == BS_DOMAIN_CONTINUOUS ? (body.high - body.low) / 50 : 0.5;
      *extent = (BsRange){ fmin (extent->low, body.low - margin), fmax (extent->high, body.high + margin) };
    }
  *extent = bs_data_trim_extent (problem, 0, *extent);
  if (self->surveyed || !bs_data_can_do (work, work->n_rows <= QUICK_ROWS))
    return;

  bs_parallel_for (problem->classes.n, bin_class, work);
  if (bs_data_has_cut (problem) && !self->empirical)
    self->empirical = problem->inputs.ordered ? bs_empirical_ref (problem->inputs.ordered)
                                              : bs_empirical_new (problem->samples[0], problem->samples[1]);
  self->surveyed = TRUE;
}

static void
order_tests (const BsDataWork *work)
{
  BsTraining tests = bs_data_tests (work->problem);

  if (tests.n != work->problem->classes.n)
    return;
  if (work->old && !memcmp (work->before->tests, work->problem->tests, sizeof work->problem->tests))
    work->self->tested = bs_empirical_ref (work->old->tested);
  if (!work->self->tested && bs_data_can_do (work, tests.rows[0]->n_rows + tests.rows[1]->n_rows <= QUICK_ROWS))
    work->self->tested = bs_empirical_new (tests.rows[0], tests.rows[1]);
}

/* Whether b is like a at the centre of each of a's components, and one SD from there along each axis. */
static gboolean
follows_mixture (const BsDensity *a, const BsDensity *b)
{
  gsize d = a->n_features;
  double x[BS_MAX_FEATURES];

  for (const BsComponent *c = a->components; c < a->components + a->n_components; c++)
    for (gsize axis = 0; axis <= d; axis++)
      {
        for (gsize i = 0; i < d; i++)
          x[i] = c->mean[i] + (i >= axis ? c->cholesky[i * d + axis] : 0);
        if (!(fabs (bs_density_log_at (a, x) - bs_density_log_at (b, x)) <= SAME_MIXTURE))
          return FALSE;
      }
  return TRUE;
}

static gboolean
same_density (const BsDensity *a, const BsDensity *b)
{
  if (a->family != b->family || a->n_values != b->n_values)
    return FALSE;
  /* Rounding decides when EM stops, and which of equally good starts gives the components their order. */
  if (a->family->estimator == BS_ESTIMATOR_EM)
    return !memcmp (a->values, b->values, a->n_values * sizeof *a->values) || follows_mixture (a, b);
  for (guint i = 0; i < a->n_values; i++)
    {
      double room = fabs (a->values[i]);

      /* Far from zero, a small part of a position may be many spreads. Near zero, it may be less than rounding. */
      if (a->n_features == 1 && a->family->layout != BS_LAYOUT_OUTCOMES)
        {
          double centre, spread;

          bs_density_centre_spread (a, &centre, &spread);
          if (i < a->family->n_parameters && a->family->parameters[i].role == BS_ROLE_LOCATION)
            room = fmax (room, spread);
          room = fmin (room, 1e3 * spread);
        }
      if (fabs (a->values[i] - b->values[i]) > SAME_FIT * room)
        return FALSE;
    }
  return TRUE;
}

gboolean
bs_data_fits_quickly (const BsDataWork *work)
{
  const BsFamily *family = work->self->settings.family;
  gsize d = work->problem->n_features;

  return work->n_rows * d * d <= QUICK_ROWS && work->training.n <= QUICK_CLASSES && d <= QUICK_CLASSES
         && family->one_pass_fit && !work->self->settings.automatic;
}

/* Whether class k is the fit's class `index`. */
static gboolean
same_class (const BsDecision *problem, guint k, const BsFitted *fitted, guint index)
{
  gboolean same = same_density (fitted->densities[index], problem->classes.densities[k]);

  for (guint f = 0; same && f < bs_decision_n_factors (problem); f++)
    same = same_density (fitted->inputs.factors->tables[f][index], problem->inputs.factors->tables[f][k]);
  return same;
}

/* A document does not say whether its densities were edited, so the rows are fitted again to see. */
static BsFitState
compare_with_fit (const BsDataWork *work)
{
  const BsDecision *problem = work->problem;
  BsDataResults *self = work->self;

  if (!self->fitted)
    self->fitted = bs_fitted_ref (problem->fitted);
  if (!self->fitted && !self->fit_error && bs_data_can_do (work, bs_data_fits_quickly (work)))
    self->fitted = bs_fitted_new (&work->training, &self->settings, work->job->progress, &self->fit_error);
  if (!self->fitted)
    return self->fit_error ? BS_FIT_IMPOSSIBLE : BS_FIT_PENDING;

  gboolean same = !self->countable || self->fitted->inputs.confined == problem->inputs.confined;
  for (guint i = 0; i < problem->n_features; i++)
    same &= bs_transform_equal (self->fitted->inputs.scales[i], problem->inputs.scales[i]);
  for (guint k = 0, next = 0; same && k < problem->classes.n; k++)
    same = !bs_data_class_rows (problem, k) || same_class (problem, k, self->fitted, next++);
  return same ? BS_FIT_CURRENT : BS_FIT_EDITED;
}

static void
rank_families (const BsDataWork *work)
{
  BsDataResults *self = work->self;

  if (bs_decision_n_inputs (work->problem) > 1 || work->problem->outcomes || work->job->figure_only
      || self->settings.automatic || work->problem->inputs.scales[0].kind != BS_TRANSFORM_LINEAR)
    return;
  if (!self->judged && bs_data_can_do (work, FALSE))
    {
      self->better =
          bs_better_family (&work->training, self->settings.family, self->settings.seed, work->job->progress);
      self->judged = TRUE;
    }
  if (work->in_window && !self->ranking && bs_data_can_do (work, FALSE))
    self->ranking = bs_rank_families (&work->training, self->settings.seed, work->job->progress);
}

static void
warn (const BsDataWork *work)
{
  const BsDataResults *self = work->self;
  BsSolution *solution = &work->out->parent;
  g_autofree char *misfit = self->state == BS_FIT_CURRENT ? bs_data_misfit_words (self) : NULL;
  const char *caution = self->countable ? bs_data_caution (work->out) : NULL;
  guint n_strays = self->state == BS_FIT_CURRENT ? (guint) self->fitted->n_strays : 0;
  gsize n_undecided = 0;

  if (caution)
    bs_solution_warn (solution, "%s", caution);
  if (misfit && work->in_window)
    bs_solution_warn (solution, "%s", misfit);
  else if (misfit)
    bs_solution_warn (solution, "%s (--family %s)", misfit, self->better->key);
  if (n_strays)
    bs_solution_warn (solution,
                      ngettext ("%u value lies far from all the others, so the fit takes it as lying at their edge.",
                                "%u values lie far from all the others, so the fit takes them as lying at their edge.",
                                n_strays),
                      n_strays);
  for (guint k = 0; k < work->problem->classes.n; k++)
    {
      n_undecided += self->parts[BS_PART_TRAINING].counted.undecided[k];
      if (!bs_data_class_rows (work->problem, k))
        bs_solution_warn (solution,
                          _ ("The class “%s” has no rows, so errors are neither counted nor cross-validated."),
                          bs_class_name (work->problem, k));
    }
  if (n_undecided)
    bs_solution_warn (solution,
                      ngettext ("%u row lies where every density is zero, and counts as an error.",
                                "%u rows lie where every density is zero, and count as errors.", n_undecided),
                      (guint) n_undecided);
  if (work->problem->rule.kind == BS_RULE_REGIONS)
    bs_solution_warn (solution, "%s",
                      _ ("There is no cross-validation, because the rule was placed by hand. If it was placed by "
                         "looking at these rows, expect it to do worse on new ones."));
  else if (self->state == BS_FIT_IMPOSSIBLE)
    bs_solution_warn (solution, _ ("There is no cross-validation. %s"), self->fit_error->message);
  else if (self->state == BS_FIT_EDITED)
    bs_solution_warn (solution, "%s",
                      work->problem->fit.family
                          ? _ ("There is no cross-validation, because the densities differ from a fresh fit to the "
                               "rows, as they do once edited.")
                          : _ ("There is no cross-validation, because the densities were not fitted to the rows."));
  else if (self->folds_error)
    bs_solution_warn (solution, "%s", self->folds_error->message);
}

/* What the rows of one feature say without a model. It shares no results with study_fit. */
static void
study_rows (gpointer data)
{
  BsDataWork *work = data;
  BsDataResults *self = work->self;
  const BsClasses *classes = &work->problem->classes;

  if (work->problem->n_features == 1)
    survey (work);
  if (!self->empirical || work->problem->is_combination)
    return;
  order_tests (work);
  self->cut = bs_empirical_cut (self->empirical, classes);
  if (!isnan (self->cut.cut) && !self->resampled && bs_data_can_do (work, FALSE))
    self->resampled = bs_empirical_cut_interval (self->empirical, classes, self->cut.below, self->settings.seed,
                                                 &self->cut_interval, work->job->progress);
}

static void
study_fit (gpointer data)
{
  const BsDataWork *work = data;

  if (work->problem->is_combination)
    return;
  work->self->state = compare_with_fit (work);
  if (work->self->countable)
    bs_data_judge (work);
}

void
bs_data_solve (BsDecisionSolution *out, const BsSolveRequest *job)
{
  const BsDecision *problem = bs_decision (out->parent.problem);
  BsDataResults *self = out->data = g_new0 (BsDataResults, 1);
  BsDataWork work = { out,
                      self,
                      problem,
                      job,
                      bs_data_training (problem),
                      bs_decision_count_rows (&problem->parent),
                      job->quick || job->previous };

  self->settings = bs_data_fit_settings (problem);
  self->countable = work.training.n == problem->classes.n && !problem->is_combination;
  self->cut = (BsEmpiricalCut){ NAN, 0, NAN, NAN };
  self->cut_interval = (BsRange){ NAN, NAN };
  for (BsDataPart part = 0; part < BS_N_PARTS; part++)
    self->parts[part].counted = (BsCounted){
      .error = NAN, .risk = NAN, .reject_rate = NAN, .error_interval = { NAN, NAN }, .risk_interval = { NAN, NAN }
    };
  self->together = NAN;
  for (guint i = 0; i < BS_MAX_FEATURES; i++)
    self->alone[i] = NAN;
  inherit (&work);

  if (!job->quick && work.n_rows > QUICK_ROWS)
    bs_parallel_both (study_rows, study_fit, &work);
  else
    {
      study_rows (&work);
      study_fit (&work);
    }
  if (problem->is_combination)
    return;
  bs_uncertainty_solve (&work);
  rank_families (&work);
  warn (&work);
}

void
bs_data_results_free (BsDataResults *self)
{
  for (guint k = 0; k < BS_MAX_CLASSES; k++)
    bs_histogram_unref (self->histograms[k]);
  for (BsDataPart part = 0; part < BS_N_PARTS; part++)
    bs_scores_unref (self->parts[part].scores);
  bs_empirical_unref (self->empirical);
  bs_empirical_unref (self->tested);
  bs_fitted_unref (self->fitted);
  g_clear_pointer (&self->ranks, g_array_unref);
  g_clear_pointer (&self->ranking, g_array_unref);
  bs_folds_unref (self->folds);
  bs_uncertainty_unref (self->uncertainty);
  g_clear_pointer (&self->boundary_ranges, g_array_unref);
  g_clear_error (&self->uncertainty_error);
  g_clear_error (&self->fit_error);
  g_clear_error (&self->folds_error);
  g_free (self);
}

gboolean
bs_data_is_countable (const BsDecisionSolution *self)
{
  return self->data && self->data->countable;
}
