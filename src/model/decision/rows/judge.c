/* Judging the rule by rows: those it was fitted to, those held out in turn, and those of a test table. */
#include "math/decide/space/space.h"
#include "model/decision/rows/private.h"
#include "model/view.h"

/* As much as a frame has time for: in multiplications to decide rows, in rows sorted for each fold's cut, in
 * marginal densities, and in components whose regions are traced for each fold. */
#define QUICK_PRODUCTS 100000
#define QUICK_CUT_ROWS 3000
#define QUICK_MARGINALS 12
#define QUICK_TRACED 3
#define QUICK_COMBINATIONS 64 /* Times the classes. */

/* A confined rule on one feature is solved for each combination of the factors, in each fold. */
static gboolean
solves_combinations_quickly (const BsDecision *problem)
{
  double n;

  bs_factors_are_exact (problem->inputs.factors, &problem->classes, &n);
  return bs_count_components (&problem->classes) == problem->classes.n && n * problem->classes.n <= QUICK_COMBINATIONS;
}

static gboolean
counts_quickly (const BsDataWork *work, gsize n_rows)
{
  const BsDecision *problem = work->problem;
  gsize products = 0;

  if (problem->n_features == 1 && !problem->inputs.factors)
    return n_rows <= QUICK_PRODUCTS && !work->out->stands_in;
  if (problem->n_features == 1 && problem->inputs.confined && !solves_combinations_quickly (problem))
    return FALSE;
  for (guint k = 0; k < problem->classes.n; k++)
    products += (gsize) MAX (problem->classes.densities[k]->n_components, 1)
                * (problem->n_features * problem->n_features + 8 * (1 + bs_decision_n_factors (problem)));
  return !bs_rule_searches_threshold (problem->rule.kind) && n_rows * products <= QUICK_PRODUCTS;
}

static gboolean
traces_quickly (const BsDecision *problem)
{
  return problem->n_features == 1 || !problem->inputs.confined
         || bs_count_components (&problem->classes) <= QUICK_TRACED;
}

/* Whether the folds' fits are at hand or soon made, and their rules soon found. */
static gboolean
validates_quickly (const BsDataWork *work)
{
  const BsDecision *problem = work->problem;
  BsRuleKind rule = problem->rule.kind;

  return counts_quickly (work, work->n_rows) && !bs_rule_searches_threshold (rule)
         && (problem->n_features != 2 || traces_quickly (problem))
         && (!bs_rule_is_cut (rule) || work->n_rows <= QUICK_CUT_ROWS)
         && (bs_data_fits_quickly (work) || (work->self->folds && work->self->settings.automatic));
}

static gboolean
same_model (const BsDecision *a, const BsDecision *b)
{
  return !memcmp (a->classes.densities, b->classes.densities, sizeof a->classes.densities)
         && a->inputs.factors == b->inputs.factors && a->inputs.confined == b->inputs.confined;
}

/* Scores outlast a change of priors, costs or rule. */
static void
score (const BsDataWork *work, BsDataPart part, const BsTraining *rows, gsize n_rows)
{
  const BsDecision *problem = work->problem;
  const BsFolds *folds = part == BS_PART_VALIDATED ? work->self->folds : NULL;
  BsScores **scores = &work->self->parts[part].scores;

  if (work->old && same_model (work->before, problem) && (!folds || folds == work->old->folds)
      && (part != BS_PART_TEST || !memcmp (work->before->tests, problem->tests, sizeof problem->tests)))
    *scores = bs_scores_ref (work->old->parts[part].scores);
  if (!*scores
      && (problem->classes.n == 2 || bs_view_panels (work->job->view, &problem->parent) & 1U << BS_PANEL_CALIBRATION)
      && bs_data_can_do (work, counts_quickly (work, n_rows) && n_rows <= BS_MAX_SCORED_ROWS))
    *scores = bs_scores_new (rows, problem->classes.densities, &problem->inputs, folds);
}

static void
judge_rows (const BsDataWork *work, BsDataPart part, const BsTraining *rows)
{
  gsize n_rows = 0;

  for (guint k = 0; k < rows->n; k++)
    n_rows += rows->rows[k]->n_rows;
  work->self->parts[part].applies = TRUE;
  if (bs_data_can_do (work, counts_quickly (work, n_rows)))
    bs_count_rows (rows, &work->problem->inputs, work->out->decider, &work->self->parts[part].counted,
                   work->job->progress);
  score (work, part, rows, n_rows);
}

static void
cross_validate (const BsDataWork *work)
{
  const BsDecision *problem = work->problem;
  BsDataResults *self = work->self;
  BsJudged *validated = &self->parts[BS_PART_VALIDATED];
  BsProgress *progress = work->job->progress;

  validated->applies = problem->rule.kind != BS_RULE_REGIONS && !self->folds_error
                       && (self->state == BS_FIT_PENDING || self->state == BS_FIT_CURRENT);
  if (validated->applies && self->state == BS_FIT_CURRENT && bs_data_can_do (work, validates_quickly (work)))
    {
      if (!self->folds)
        self->folds = bs_folds_new (&work->training, &self->settings, self->fitted, progress, &self->folds_error);
      validated->applies = self->folds != NULL;
      if (self->folds)
        bs_count_cross_validated (&work->training, &problem->classes, &problem->rule, self->folds, &validated->counted,
                                  progress);
    }
  if (self->folds && self->state == BS_FIT_CURRENT)
    score (work, BS_PART_VALIDATED, &work->training, work->n_rows);
}

static void
judge_features (const BsDataWork *work)
{
  const BsDecision *problem = work->problem;
  BsDataResults *self = work->self;
  const BsFolds *folds = bs_data_validates (self) ? self->folds : NULL;
  BsProgress *progress = work->job->progress;
  guint n = bs_decision_n_inputs (problem), pair[2];

  if (work->old && work->old->ranks && same_model (work->before, problem) && work->old->folds == self->folds)
    self->ranks = g_array_ref (work->old->ranks);
  if (!bs_data_can_do (work, validates_quickly (work) && traces_quickly (problem)
                                 && problem->classes.n * n <= QUICK_MARGINALS)
      || isnan (bs_data_lead (self)->risk))
    return;
  if (problem->classes.n == 2 && !self->ranks)
    self->ranks =
        bs_rank_features (&work->training, problem->classes.densities, &problem->inputs, folds, BS_DATA_ROC_TOLERANCE);
  for (guint i = 0; i < n && !bs_progress_cancelled (progress); i++)
    self->alone[i] =
        bs_count_on_features (&work->training, &problem->classes, &problem->inputs, folds, &i, 1, progress);
  if (problem->n_features == 1)
    return;
  bs_decision_find_pair (problem, work->job->view, pair);
  self->together =
      n == 2 && problem->rule.kind == BS_RULE_BAYES
          ? bs_data_lead (self)->risk
          : bs_count_on_features (&work->training, &problem->classes, &problem->inputs, folds, pair, 2, progress);
}

void
bs_data_judge (const BsDataWork *work)
{
  BsTraining tests = bs_data_tests (work->problem);

  judge_rows (work, BS_PART_TRAINING, &work->training);
  cross_validate (work);
  if (tests.n == work->problem->classes.n)
    judge_rows (work, BS_PART_TEST, &tests);
  if (bs_decision_n_inputs (work->problem) > 1)
    judge_features (work);
}

gboolean
bs_data_rule_is_cut (const BsDecision *problem)
{
  const BsRegions *own = problem->rule.regions;

  return bs_rule_is_cut (problem->rule.kind)
         || (bs_data_has_cut (problem) && own && own->n == 2 && own->actions[0] + own->actions[1] == 1
             && MIN (own->actions[0], own->actions[1]) == 0);
}

const BsEmpirical *
bs_data_order (const BsDecisionSolution *self, BsDataPart part, guint *lower)
{
  const BsDataResults *data = self->data;
  const BsRegions *regions = self->decider->regions;

  *lower = 0;
  if (!bs_data_rule_is_cut (bs_decision (self->parent.problem)))
    return data->parts[part].scores ? data->parts[part].scores->ordered : NULL;
  if (data->empirical)
    *lower = regions->n == 2 && !self->stands_in ? (guint) regions->actions[0] : data->empirical->lower;
  return part == BS_PART_TEST ? data->tested : data->empirical;
}

void
bs_data_measure (const BsDecisionSolution *self, BsDataPart part, BsEstimate out[BS_N_MEASURES])
{
  const BsDecision *problem = bs_decision (self->parent.problem);
  guint positive = problem->rule.positive, lower;
  const BsEmpirical *rows = bs_data_order (self, part, &lower);

  bs_measure_counts (&self->data->parts[part].counted, positive, problem->classes.priors[positive], out);
  out[BS_MEASURE_AUC] = rows ? bs_measure_auc (rows, lower) : (BsEstimate){ NAN, { NAN, NAN } };
}

void
bs_data_rank_features (const BsDecisionSolution *self, guint *order)
{
  double keys[BS_MAX_FEATURES];

  for (guint i = 0; i < bs_decision_n_inputs (bs_decision (self->parent.problem)); i++)
    {
      guint place = i;

      keys[i] = self->data->ranks ? -bs_data_rank (self->data, i)->auc.value : self->data->alone[i];
      for (; place > 0 && keys[order[place - 1]] > keys[i]; place--)
        order[place] = order[place - 1];
      order[place] = i;
    }
}
