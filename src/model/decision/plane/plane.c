#include "model/decision/plane/plane.h"

#include "math/decide/space/space.h"
#include "math/fit/confine.h"
#include "model/decision/rows/rows.h"
#include "model/decision/solve.h"
#include "model/numbers.h"

#define REACH 3.2 /* SDs. */
/* Past this many, a few rows far out would squeeze all the others into a corner. */
#define MAX_FRAMED_ROWS 5000
/* Components times features that the one-feature solver gets through well within a frame. */
#define MAX_QUICK_ALONE 24

/* Classes that own their densities. */
typedef BsClasses Marginal;

static void
marginal_init (Marginal *self, const BsClasses *classes, const guint *features, guint n_features)
{
  *self = *classes;
  for (guint k = 0; k < self->n; k++)
    self->densities[k] = bs_density_marginal (classes->densities[k], features, n_features);
}

static void
marginal_clear (Marginal *self)
{
  for (guint k = 0; k < self->n; k++)
    bs_density_unref (self->densities[k]);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Marginal, marginal_clear)

/* Spares a rule its search for a threshold by taking that of `model`, or else that of the likelihood rule. */
static BsDecider *
decider_like (const BsClasses *classes, const BsRule *rule, const BsDecider *model)
{
  BsDecider *self =
      bs_decider_new (classes, bs_rule_searches_threshold (rule->kind) ? &(BsRule){ BS_RULE_LIKELIHOOD } : rule, NULL);

  self->rule = *rule;
  if (bs_rule_searches_threshold (rule->kind) && model && model->classes.n == classes->n && !model->weighed.can_reject)
    {
      memcpy (self->weighed.priors, model->weighed.priors, sizeof self->weighed.priors);
      memcpy (self->weighed.loss, model->weighed.loss, sizeof self->weighed.loss);
      bs_weights_init (&self->weights, &self->weighed);
      self->log_threshold = model->log_threshold;
    }
  return self;
}

static gboolean
same_densities (const BsDecision *a, const BsDecision *b)
{
  gboolean same = a->classes.n == b->classes.n && a->rule.positive == b->rule.positive;

  for (guint k = 0; same && k < a->classes.n; k++)
    same = a->classes.densities[k] == b->classes.densities[k];
  return same;
}

static gboolean
same_numbers (const BsDecision *a, const BsDecision *b)
{
  gboolean same = same_densities (a, b) && a->rule.kind == b->rule.kind && a->rule.rate == b->rule.rate
                  && a->classes.can_reject == b->classes.can_reject;

  for (guint i = 0; same && i < a->classes.n; i++)
    for (guint j = 0; j < a->classes.n; j++)
      same &= a->classes.priors[j] == b->classes.priors[j] && a->classes.loss[i][j] == b->classes.loss[i][j]
              && a->classes.reject_costs[j] == b->classes.reject_costs[j];
  return same;
}

static void
solve_all (BsDecisionSolution *out, const BsDecisionSolution *previous, gboolean unchanged, const BsSolveRequest *job)
{
  const BsDecision *problem = bs_decision (out->parent.problem);

  if (!unchanged && (!job->quick || bs_space_is_quick (&problem->classes)))
    {
      bs_decision_solve_rules (out, job->progress);
      return;
    }
  out->decider = decider_like (&problem->classes, &problem->rule, previous ? previous->decider : NULL);
  if (!unchanged)
    {
      if (bs_outlines_are_quick (&out->decider->weighed))
        bs_inputs_find_vacancies (&problem->inputs, out->decider, NULL);
      bs_decision_leave_pending (out);
      return;
    }
  out->decider->vacancies = bs_vacancies_ref (previous->decider->vacancies);
  out->performance = previous->performance;
  out->bayes_error = previous->bayes_error;
  out->bayes_risk = previous->bayes_risk;
}

static void
solve_pair (BsDecisionSolution *out, const BsPlaneResults *before, gboolean unchanged, const BsSolveRequest *job)
{
  const BsDecision *problem = bs_decision (out->parent.problem);
  BsPlaneResults *self = out->plane;
  g_auto (Marginal) pair;

  marginal_init (&pair, &problem->classes, self->pair, 2);
  self->together = NAN;
  if (problem->n_features == 2)
    {
      self->decider = decider_like (&pair, &problem->rule, out->decider);
      self->decider->vacancies = bs_vacancies_ref (out->decider->vacancies);
      self->together = out->bayes_risk;
      self->tolerance = bs_shown_tolerance (&out->performance);
    }
  else if (unchanged && !memcmp (before->pair, self->pair, sizeof self->pair) && !isnan (before->together))
    {
      self->decider = decider_like (&pair, &problem->rule, before->decider);
      self->decider->vacancies = bs_vacancies_ref (before->decider->vacancies);
      self->together = before->together;
      self->tolerance = before->tolerance;
    }
  else if (job->quick && !bs_space_is_quick (&pair))
    {
      g_auto (BsInputs) inputs = bs_inputs_marginal (&problem->inputs, self->pair, 2);

      self->decider = decider_like (&pair, &problem->rule, before ? before->decider : NULL);
      if (bs_outlines_are_quick (&self->decider->weighed))
        bs_inputs_find_vacancies (&inputs, self->decider, NULL);
      out->parent.pending = TRUE;
    }
  else
    {
      g_auto (BsInputs) inputs = bs_inputs_marginal (&problem->inputs, self->pair, 2);
      BsPerformance best;

      self->decider = bs_inputs_decider_new (&inputs, &pair, &problem->rule, job->progress);
      if (!bs_perform_bayes (&pair, &best, job->progress))
        return;
      self->together = best.risk;
      self->tolerance = bs_shown_tolerance (&best);
    }
}

static void
solve_alone (BsDecisionSolution *out, const BsPlaneResults *unchanged, const BsSolveRequest *job)
{
  const BsDecision *problem = bs_decision (out->parent.problem);
  guint n_components = bs_count_components (&problem->classes);

  for (guint i = 0; i < problem->n_features; i++)
    {
      double *risk = &out->plane->alone[i];
      g_auto (Marginal) alone = { 0 };
      BsPerformance best;

      *risk = unchanged ? unchanged->alone[i] : NAN;
      if (!isnan (*risk) || bs_progress_cancelled (job->progress))
        continue;
      if (job->quick && !bs_space_is_normal_pair (&problem->classes)
          && n_components * problem->n_features > MAX_QUICK_ALONE)
        {
          out->parent.pending = TRUE;
          continue;
        }
      marginal_init (&alone, &problem->classes, &i, 1);
      if (bs_perform_bayes (&alone, &best, job->progress))
        *risk = best.risk;
    }
}

/* The curve does not depend on priors or costs, so it stays while those are dragged. */
static void
solve_roc (BsDecisionSolution *out, const BsDecisionSolution *previous, const BsSolveRequest *job)
{
  const BsDecision *problem = bs_decision (out->parent.problem);
  BsPlaneResults *self = out->plane;

  self->auc = NAN;
  if (problem->classes.n != 2 || bs_space_is_normal_pair (&problem->classes))
    return;
  if (previous && previous->plane->roc && same_densities (problem, bs_decision (previous->parent.problem)))
    {
      self->roc = g_array_ref (previous->plane->roc);
      self->auc = previous->plane->auc;
    }
  else if (job->quick)
    out->parent.pending = TRUE;
  else
    {
      self->roc = bs_space_roc (&problem->classes, problem->rule.positive, job->progress);
      self->auc = bs_round_to (bs_space_auc (&problem->classes, problem->rule.positive, job->progress),
                               bs_space_auc_tolerance (&problem->classes));
    }
}

static BsRange
find_extent (const BsDecision *problem, gsize feature)
{
  gboolean few_rows = bs_decision_count_rows (&problem->parent) <= MAX_FRAMED_ROWS;
  BsRange extent = { INFINITY, -INFINITY };

  for (guint k = 0; k < problem->classes.n; k++)
    {
      const BsDensity *density = problem->classes.densities[k];

      for (const BsComponent *c = density->components; c < density->components + density->n_components; c++)
        {
          double reach = REACH * sqrt (c->covariance[feature * (problem->n_features + 1)]);

          extent.low = fmin (extent.low, c->mean[feature] - reach);
          extent.high = fmax (extent.high, c->mean[feature] + reach);
        }
    }

  double margin = (extent.high - extent.low) / 30;
  for (guint k = 0; few_rows && k < problem->classes.n; k++)
    for (gsize row = 0; problem->points[k] && row < problem->points[k]->n_rows; row++)
      {
        double x = bs_rows_at (problem->points[k], row)[feature];

        extent = (BsRange){ fmin (extent.low, x - margin), fmax (extent.high, x + margin) };
      }
  return bs_data_trim_extent (problem, feature, extent);
}

void
bs_plane_solve (BsDecisionSolution *out, const BsSolveRequest *job)
{
  const BsDecision *problem = bs_decision (out->parent.problem);
  const BsDecisionSolution *previous = bs_decision_solution (job->previous);
  BsPlaneResults *self = out->plane = g_new0 (BsPlaneResults, 1);

  if (previous && !previous->plane)
    previous = NULL;

  gboolean same = previous && same_numbers (problem, bs_decision (previous->parent.problem));
  gboolean solved = same && !previous->given && !isnan (previous->bayes_risk);
  bs_decision_find_pair (problem, job->view, self->pair);
  for (guint axis = 0; axis < 2; axis++)
    self->extent[axis] = find_extent (problem, self->pair[axis]);
  solve_all (out, previous, solved, job);
  if (bs_progress_cancelled (job->progress))
    return;
  solve_pair (out, previous ? previous->plane : NULL, same, job);
  solve_alone (out, same ? previous->plane : NULL, job);
  solve_roc (out, previous, job);
}

void
bs_plane_results_free (BsPlaneResults *self)
{
  bs_decider_free (self->decider);
  g_clear_pointer (&self->roc, g_array_unref);
  g_free (self);
}
