#include "model/decision/solve.h"

#include "math/decide/line/cuts.h"
#include "math/fit/confine.h"
#include "model/decision/edits.h"
#include "model/decision/effort.h"
#include "model/decision/factors.h"
#include "model/decision/plane/plane.h"
#include "model/decision/rows/rows.h"
#include "model/decision/simulation.h"
#include "model/decision/two-classes.h"
#include "model/view.h"

gboolean
bs_perform_bayes (const BsClasses *classes, BsPerformance *out, BsProgress *progress)
{
  g_autoptr (BsDecider) decider = bs_decider_new (classes, &(BsRule){ BS_RULE_BAYES }, progress);

  return decider && bs_decider_performance (decider, out, progress);
}

/* How the densities' own Bayes rule does. Under another rule on a line, it also sets `best`. */
static gboolean
solve_best (BsDecisionSolution *out, BsPerformance *least, BsProgress *progress)
{
  const BsDecision *self = bs_decision (out->parent.problem);
  g_autoptr (BsDecider) bayes = bs_decider_new (&self->classes, &(BsRule){ BS_RULE_BAYES }, progress);

  if (!bayes || !bs_decider_performance (bayes, least, progress))
    return FALSE;
  if (self->rule.kind != BS_RULE_BAYES)
    {
      bs_inputs_confine (&self->inputs, bayes);
      out->best = bs_regions_ref (bayes->regions);
    }
  return TRUE;
}

gboolean
bs_decision_solve_rules (BsDecisionSolution *out, BsProgress *progress)
{
  const BsDecision *self = bs_decision (out->parent.problem);
  BsClasses plain = self->classes;

  out->decider = bs_inputs_decider_new (&self->inputs, &self->classes, &self->rule, progress);
  if (!out->decider || !bs_decider_performance (out->decider, &out->performance, progress))
    return FALSE;

  BsPerformance best = out->performance;
  if ((self->rule.kind != BS_RULE_BAYES || (self->inputs.confined && self->n_features == 1))
      && !solve_best (out, &best, progress))
    return FALSE;
  out->bayes_risk = best.risk;
  bs_classes_reset_costs (&plain);
  if (bs_decision_has_costs (self) && !bs_perform_bayes (&plain, &best, progress))
    return FALSE;
  out->bayes_error = best.error;
  return TRUE;
}

static BsRange
find_extent (const BsDecision *self)
{
  BsRange extent = { INFINITY, -INFINITY };

  if (self->outcomes)
    return (BsRange){ -0.5, g_strv_length (self->outcomes) - 0.5 };
  for (guint k = 0; k < self->classes.n; k++)
    {
      BsRange own_extent = bs_density_extent (self->classes.densities[k]);

      extent = (BsRange){ fmin (extent.low, own_extent.low), fmax (extent.high, own_extent.high) };
    }
  if (bs_decision_domain (self) == BS_DOMAIN_COUNT)
    extent = (BsRange){ fmax (ceil (extent.low), 0) - 0.5, floor (extent.high) + 0.5 };
  return (BsRange){ CLAMP (extent.low, -1e150, 1e150), CLAMP (extent.high, -1e150, 1e150) };
}

void
bs_decision_leave_pending (BsDecisionSolution *out)
{
  BsPerformance *result = &out->performance;

  for (guint j = 0; j < BS_MAX_CLASSES; j++)
    for (guint i = 0; i < BS_MAX_CLASSES; i++)
      result->confusion[i][j] = result->rejected[j] = NAN;
  out->bayes_error = out->bayes_risk = result->error = result->risk = result->reject_rate = NAN;
  out->parent.pending = TRUE;
}

/* Until the regions are found, those of the solution before stand in, if it had the same classes. */
static void
stand_in (BsDecisionSolution *out, const BsDecisionSolution *previous)
{
  const BsDecision *self = bs_decision (out->parent.problem);
  gboolean alike = previous && previous->decider->regions && previous->decider->classes.n == self->classes.n;
  g_autoptr (BsRegions) regions = self->rule.regions ? bs_regions_ref (self->rule.regions)
                                  : alike            ? bs_regions_ref (previous->decider->regions)
                                                     : bs_regions_new (1, NULL, &(int){ BS_NO_DECISION });

  out->decider = bs_decider_new (&self->classes, &(BsRule){ BS_RULE_REGIONS, .regions = regions }, NULL);
  out->stands_in = TRUE;
  bs_decision_leave_pending (out);
}

/* What the window asks for only when it shows it, but must not have to wait for, is made beforehand. */
static void
prepare_slow_parts (BsDecisionSolution *out, const BsSolveRequest *job)
{
  guint32 panels = bs_view_panels (job->view, out->parent.problem);
  gboolean overlap = bs_overlap_is_slow (bs_decision (out->parent.problem));
  gboolean simulation = panels & (1U << BS_PANEL_SIMULATION) && bs_simulation_is_slow (out);

  out->parent.pending |= job->quick && (overlap || simulation);
  if (job->quick || !job->previous)
    return;
  if (overlap && !bs_progress_cancelled (job->progress))
    {
      bs_two_classes_bounds (out);
      bs_two_classes_auc (out);
    }
  if (overlap && panels & (1U << BS_PANEL_ROC | 1U << BS_PANEL_PRIOR_SWEEP) && !bs_progress_cancelled (job->progress))
    bs_two_classes_roc (out);
  if (simulation && !bs_progress_cancelled (job->progress))
    bs_decision_simulate (out);
}

void
bs_decision_solve (BsSolution *solution, const BsSolveRequest *job)
{
  BsDecisionSolution *out = (BsDecisionSolution *) solution;
  const BsDecision *self = bs_decision (solution->problem);

  out->draws = (guint) job->view->options[BS_OPTION_DRAWS];
  out->seed = (guint) job->view->options[BS_OPTION_SEED];
  if (self->n_features > 1)
    bs_plane_solve (out, job);
  else
    {
      out->extent = find_extent (self);
      if (job->quick && bs_regions_are_slow (self))
        stand_in (out, bs_decision_solution (job->previous));
      else
        bs_decision_solve_rules (out, job->progress);
    }
  if (bs_progress_cancelled (job->progress))
    return;
  if (self->inputs.factors)
    bs_factors_solve (out, job);
  bs_decision_find_tie (out);
  if (bs_decision_count_rows (solution->problem))
    bs_data_solve (out, job);
  if (!self->classes.can_reject && out->performance.reject_rate > 0)
    bs_solution_warn (solution, "%s",
                      _ ("The rule rejects, but rejecting has been given no cost, so it counts as free."));
  prepare_slow_parts (out, job);
}

void
bs_decision_clear_solution (BsSolution *solution)
{
  BsDecisionSolution *self = (BsDecisionSolution *) solution;

  g_clear_pointer (&self->decider, bs_decider_free);
  bs_regions_unref (self->best);
  bs_solution_unref (self->given);
  g_clear_pointer (&self->plane, bs_plane_results_free);
  g_clear_pointer (&self->data, bs_data_results_free);
}

BsRegions *
bs_decision_regions (const BsDecisionSolution *self)
{
  const BsRegions *best = self->best;
  g_auto (BsCuts) cuts = { 0 };

  if (self->decider->rule.kind != BS_RULE_REGIONS || self->stands_in)
    return bs_regions_ref (self->decider->regions);
  for (guint i = 0; i < best->n; i++)
    if (best->actions[i] == BS_NO_DECISION)
      bs_cuts_add (&cuts, best->edges[i], BS_NO_DECISION);
    else
      bs_cuts_follow (&cuts, self->decider->regions, best->edges[i], best->edges[i + 1]);
  return bs_cuts_to_regions (&cuts);
}

BsRegions *
bs_decision_movable_regions (const BsDecisionSolution *self)
{
  const BsDecision *problem = bs_decision (self->parent.problem);
  const BsRule *rule = &problem->rule;
  const BsRegions *regions = self->decider->regions;

  if (rule->kind == BS_RULE_REGIONS)
    return bs_regions_ref (rule->regions);

  g_autofree double *starts = g_new (double, regions->n);
  g_autofree int *actions = g_new0 (int, regions->n);
  guint n = 0;

  for (guint i = 0; i < regions->n; i++)
    {
      if (regions->actions[i] == BS_NO_DECISION || (n && regions->actions[i] == actions[n - 1]))
        continue;
      if (n && !bs_decision_holds_boundary (problem, regions->edges[i]))
        {
          if (regions->edges[i] > 0)
            break;
          n = 0;
        }
      starts[n] = regions->edges[i];
      actions[n++] = regions->actions[i];
    }
  return bs_regions_new (MAX (n, 1), starts + 1, actions);
}
