#include "model/decision/rows/results.h"

#include "math/numeric/sort.h"
#include "model/decision/rows/rows.h"
#include "model/decision/rows/words.h"

#define SUBSAMPLE_ROWS 2000
/* As much as a frame has time for, in rows that are sorted or fitted, and in multiplications to decide rows. */
#define QUICK_ROWS 20000
#define QUICK_PRODUCTS 100000
#define QUICK_CLASSES 8
#define QUICK_MARGINALS 12
/* Another machine may round a fit differently. */
#define SAME_FIT 1e-9

typedef struct
{
  BsDecisionSolution *out;
  BsDataResults *self;
  const BsDecision *problem;
  const BsSolveRequest *job;
  BsTraining training;
  gsize n_rows;
  gboolean in_window; /* A command solves once and at length. */
} Work;

/* Whether to do a piece of work now. If not, the solution is pending. */
static gboolean
can_do (const Work *work, gboolean light)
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
         && a->unbiased == b->unbiased && a->seed == b->seed;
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
inherit (const Work *work)
{
  const BsDecisionSolution *previous = bs_decision_solution (work->job->previous);
  const BsDecision *before = previous ? bs_decision (previous->parent.problem) : NULL, *now = work->problem;
  BsDataResults *self = work->self;

  if (!previous || !previous->data || before->classes.n != now->classes.n
      || memcmp (before->samples, now->samples, sizeof now->samples) != 0
      || bs_decision_domain (before) != bs_decision_domain (now))
    return;

  const BsDataResults *old = previous->data;
  for (guint k = 0; k < now->classes.n; k++)
    {
      self->sorted[k] = bs_rows_ref (old->sorted[k]);
      self->histograms[k] = bs_histogram_ref (old->histograms[k]);
    }
  self->surveyed = old->surveyed;
  self->empirical = bs_empirical_ref (old->empirical);
  self->roc = old->roc ? g_array_ref (old->roc) : NULL;
  if (old->settings.seed != self->settings.seed)
    return;
  self->ranking = old->ranking ? g_array_ref (old->ranking) : NULL;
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
    {
      self->fitted[k] = bs_density_ref (old->fitted[k]);
      renamed |= !g_str_equal (before->names[k], now->names[k]);
    }
  self->folds = bs_folds_ref (old->folds);
  self->better = old->better;
  self->judged = old->judged;
  self->fit_error = old->fit_error && !renamed ? g_error_copy (old->fit_error) : NULL;
  self->folds_error = old->folds_error && !renamed ? g_error_copy (old->folds_error) : NULL;
}

gboolean
bs_data_has_cut (const BsDecision *problem)
{
  return problem->classes.n == 2 && problem->n_features == 1 && !problem->outcomes && bs_data_class_rows (problem, 0)
         && bs_data_class_rows (problem, 1);
}

static void
bin_class (guint k, gpointer data)
{
  const Work *work = data;

  if (work->self->sorted[k])
    work->self->histograms[k] = bs_histogram_new (work->problem->samples[k], work->self->sorted[k],
                                                  bs_decision_domain (work->problem), work->training.n_outcomes);
}

static void
survey (Work *work)
{
  const BsDecision *problem = work->problem;
  BsDataResults *self = work->self;
  BsRange *extent = &work->out->extent;

  for (guint k = 0; k < problem->classes.n; k++)
    {
      if (!bs_data_class_rows (problem, k))
        continue;
      if (!self->sorted[k])
        {
          g_autoptr (BsRows) few = bs_rows_subsample (problem->samples[k], SUBSAMPLE_ROWS);

          self->sorted[k] = bs_rows_new_take (few->n_rows, 1, bs_sorted_copy (few->values, few->n_rows));
        }

      BsRange body = bs_rows_body (self->sorted[k]);
      double margin = bs_decision_domain (problem) == BS_DOMAIN_CONTINUOUS ? (body.high - body.low) / 50 : 0.5;
      *extent = (BsRange){ fmin (extent->low, body.low - margin), fmax (extent->high, body.high + margin) };
    }
  if (self->surveyed || !can_do (work, work->n_rows <= QUICK_ROWS))
    return;

  bs_parallel_for (problem->classes.n, bin_class, work);
  if (bs_data_has_cut (problem))
    {
      self->empirical = bs_empirical_new (problem->samples[0], problem->samples[1]);
      self->roc = bs_empirical_roc (self->empirical, 1, BS_DATA_ROC_TOLERANCE);
    }
  self->surveyed = TRUE;
}

static gboolean
same_density (const BsDensity *a, const BsDensity *b)
{
  if (a->family != b->family || a->n_values != b->n_values)
    return FALSE;
  for (guint i = 0; i < a->n_values; i++)
    {
      double room = fabs (a->values[i]);

      /* Far from zero, a small part of a position may be many spreads. */
      if (a->n_features == 1 && a->family->layout != BS_LAYOUT_OUTCOMES)
        {
          double centre, spread;

          bs_density_centre_spread (a, &centre, &spread);
          room = fmin (room, 1e3 * spread);
        }
      if (fabs (a->values[i] - b->values[i]) > SAME_FIT * room)
        return FALSE;
    }
  return TRUE;
}

/* A fit in closed form to few rows. */
static gboolean
fits_quickly (const Work *work)
{
  const BsFamily *family = work->self->settings.family;
  gsize d = work->problem->n_features;

  return work->n_rows * d * d <= QUICK_ROWS && work->training.n <= QUICK_CLASSES && d <= QUICK_CLASSES
         && family->one_pass_fit;
}

/* A document does not say whether its densities were edited, so the rows are fitted again to see. */
static BsFitState
compare_with_fit (const Work *work)
{
  BsDataResults *self = work->self;

  if (!self->fitted[0] && !self->fit_error && can_do (work, fits_quickly (work)))
    bs_fit (&work->training, &self->settings, self->fitted, work->job->progress, &self->fit_error);
  if (!self->fitted[0])
    return self->fit_error ? BS_FIT_IMPOSSIBLE : BS_FIT_PENDING;
  for (guint k = 0, next = 0; k < work->problem->classes.n; k++)
    if (bs_data_class_rows (work->problem, k)
        && !same_density (self->fitted[next++], work->problem->classes.densities[k]))
      return BS_FIT_EDITED;
  return BS_FIT_CURRENT;
}

static gboolean
counts_quickly (const Work *work)
{
  const BsDecision *problem = work->problem;
  gsize products = 0;

  if (problem->n_features == 1)
    return work->n_rows <= QUICK_PRODUCTS && !work->out->stands_in;
  for (guint k = 0; k < problem->classes.n; k++)
    products += (gsize) problem->classes.densities[k]->n_components * (problem->n_features * problem->n_features + 8);
  return work->out->decider && !bs_rule_searches_threshold (problem->rule.kind)
         && work->n_rows * products <= QUICK_PRODUCTS;
}

static void
count (const Work *work)
{
  BsDataResults *self = work->self;
  BsProgress *progress = work->job->progress;
  gboolean quickly = counts_quickly (work);

  if (can_do (work, quickly))
    bs_count_training (&work->training, work->out->decider, &self->training, progress);
  if (self->state != BS_FIT_CURRENT || self->folds_error || work->problem->rule.kind == BS_RULE_REGIONS
      || !can_do (work, quickly && fits_quickly (work) && !bs_rule_searches_threshold (work->problem->rule.kind)))
    return;
  if (!self->folds)
    self->folds = bs_folds_new (&work->training, &self->settings, progress, &self->folds_error);
  if (self->folds)
    bs_count_cross_validated (&work->training, work->out->decider, self->folds, &self->validated, progress);
}

static void
count_by_feature (const Work *work)
{
  const BsDecision *problem = work->problem;
  BsDataResults *self = work->self;
  const BsFolds *folds = self->validates ? self->folds : NULL;
  BsProgress *progress = work->job->progress;
  gboolean quickly =
      counts_quickly (work) && fits_quickly (work) && problem->classes.n * problem->n_features <= QUICK_MARGINALS;
  guint pair[2];

  if (!can_do (work, quickly) || isnan (bs_data_lead (self)->risk))
    return;
  bs_decision_find_pair (problem, work->job->view, pair);
  for (guint i = 0; i < problem->n_features && !bs_progress_cancelled (progress); i++)
    self->alone[i] = bs_count_on_features (&work->training, &problem->classes, folds, &i, 1, progress);
  self->together = problem->n_features == 2 && problem->rule.kind == BS_RULE_BAYES
                       ? bs_data_lead (self)->risk
                       : bs_count_on_features (&work->training, &problem->classes, folds, pair, 2, progress);
}

static void
rank_families (const Work *work)
{
  BsDataResults *self = work->self;

  if (work->problem->n_features > 1 || work->problem->outcomes || work->job->figure_only)
    return;
  if (!self->judged && can_do (work, FALSE))
    {
      self->better =
          bs_better_family (&work->training, self->settings.family, self->settings.seed, work->job->progress);
      self->judged = TRUE;
    }
  if (work->in_window && !self->ranking && can_do (work, FALSE))
    self->ranking = bs_rank_families (&work->training, self->settings.seed, work->job->progress);
}

static void
warn (const Work *work)
{
  const BsDataResults *self = work->self;
  BsSolution *solution = &work->out->parent;
  g_autofree char *misfit = self->state == BS_FIT_CURRENT ? bs_data_misfit_words (self) : NULL;
  const char *caution = self->countable ? bs_data_caution (work->out) : NULL;
  gsize n_undecided = 0;

  if (caution)
    bs_solution_warn (solution, "%s", caution);
  if (misfit && work->in_window)
    bs_solution_warn (solution, "%s", misfit);
  else if (misfit)
    bs_solution_warn (solution, "%s (--family %s)", misfit, self->better->key);
  for (guint k = 0; k < work->problem->classes.n; k++)
    {
      n_undecided += self->training.undecided[k];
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

void
bs_data_solve (BsDecisionSolution *out, const BsSolveRequest *job)
{
  const BsDecision *problem = bs_decision (out->parent.problem);
  BsDataResults *self = out->data = g_new0 (BsDataResults, 1);
  Work work = { out,
                self,
                problem,
                job,
                bs_data_training (problem),
                bs_decision_count_rows (&problem->parent),
                job->quick || job->previous };

  self->settings = bs_data_fit_settings (problem);
  self->countable = work.training.n == problem->classes.n;
  self->cut = (BsEmpiricalCut){ NAN, 0, NAN, NAN };
  self->cut_interval = (BsRange){ NAN, NAN };
  self->training = self->validated = (BsCounted){
    .error = NAN, .risk = NAN, .reject_rate = NAN, .error_interval = { NAN, NAN }, .risk_interval = { NAN, NAN }
  };
  self->together = NAN;
  for (guint i = 0; i < problem->n_features; i++)
    self->alone[i] = NAN;
  inherit (&work);

  if (problem->n_features == 1)
    survey (&work);
  self->state = compare_with_fit (&work);
  if (self->countable)
    count (&work);
  self->validates = self->countable && problem->rule.kind != BS_RULE_REGIONS && !self->folds_error
                    && (self->state == BS_FIT_PENDING || self->state == BS_FIT_CURRENT);
  if (self->countable && problem->n_features > 1)
    count_by_feature (&work);
  if (self->empirical)
    self->cut = bs_empirical_cut (self->empirical, &problem->classes);
  if (!isnan (self->cut.cut) && !self->resampled && can_do (&work, FALSE))
    self->resampled = bs_empirical_cut_interval (self->empirical, &problem->classes, self->cut.below,
                                                 self->settings.seed, &self->cut_interval, job->progress);
  rank_families (&work);
  warn (&work);
}

void
bs_data_results_free (BsDataResults *self)
{
  for (guint k = 0; k < BS_MAX_CLASSES; k++)
    {
      bs_rows_unref (self->sorted[k]);
      bs_histogram_unref (self->histograms[k]);
      bs_density_unref (self->fitted[k]);
    }
  bs_empirical_unref (self->empirical);
  g_clear_pointer (&self->roc, g_array_unref);
  g_clear_pointer (&self->ranking, g_array_unref);
  bs_folds_unref (self->folds);
  g_clear_error (&self->fit_error);
  g_clear_error (&self->folds_error);
  g_free (self);
}

gboolean
bs_data_is_countable (const BsDecisionSolution *self)
{
  return self->data && self->data->countable;
}

const BsCounted *
bs_data_lead (const BsDataResults *self)
{
  return self->validates ? &self->validated : &self->training;
}

void
bs_data_rank_features (const BsDecisionSolution *self, guint *order)
{
  const double *risks = self->data->alone;

  for (guint i = 0; i < bs_decision (self->parent.problem)->n_features; i++)
    {
      guint place = i;

      for (; place > 0 && risks[order[place - 1]] > risks[i]; place--)
        order[place] = order[place - 1];
      order[place] = i;
    }
}
