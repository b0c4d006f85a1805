/* Solving a problem with factors. Its plot and its regions are those of a plain problem under other priors. */
#include "model/decision/factors.h"

#include "math/decide/space/space.h"
#include "math/fit/confine.h"
#include "model/decision/rows/refit.h"
#include "model/decision/solve.h"
#include "model/decision/words.h"

/* Combinations that are solved within a frame, for one feature and for several. */
#define QUICK_COMBINATIONS 64
#define QUICK_COMBINATIONS_IN_SPACE 6

static gboolean
is_quick (const BsDecision *problem)
{
  double n;

  if (!bs_factors_are_exact (problem->inputs.factors, &problem->classes, &n))
    return FALSE;
  return problem->n_features > 1 ? n <= QUICK_COMBINATIONS_IN_SPACE && bs_space_is_quick (&problem->classes)
                                 : n <= QUICK_COMBINATIONS && !problem->classes.densities[0]->samples;
}

static void
solve_all (BsDecisionSolution *out, const BsSolveRequest *job)
{
  const BsDecision *problem = bs_decision (out->parent.problem);
  const BsDecisionSolution *previous = bs_decision_solution (job->previous);
  BsClasses plain = problem->classes;

  if (previous && previous->parent.problem->substance == out->parent.problem->substance
      && !isnan (previous->bayes_error))
    {
      out->performance = previous->performance;
      out->bayes_error = previous->bayes_error;
    }
  else if (job->quick && !is_quick (problem))
    bs_decision_leave_pending (out);
  else if (bs_inputs_perform_factors (&problem->inputs, &problem->classes, &out->performance, job->progress))
    {
      BsPerformance least = out->performance;

      bs_classes_reset_costs (&plain);
      if (bs_decision_has_costs (problem))
        bs_inputs_perform_factors (&problem->inputs, &plain, &least, job->progress);
      out->bayes_error = least.error;
    }
  out->bayes_risk = out->performance.risk;
}

static gboolean
has_outcomes (const double *own, const double *wanted, guint n)
{
  for (guint f = 0; f < n; f++)
    if (isfinite (wanted[f]) && own[f] != wanted[f])
      return FALSE;
  return TRUE;
}

/* The features of the rows that have these outcomes, or NULL. */
static BsRows *
select_rows (const BsRows *rows, guint n_features, const double *outcomes)
{
  GArray *values = g_array_new (FALSE, FALSE, sizeof (double));

  for (gsize row = 0; rows && row < rows->n_rows; row++)
    if (has_outcomes (bs_rows_at (rows, row) + n_features, outcomes, rows->n_columns - n_features))
      g_array_append_vals (values, bs_rows_at (rows, row), n_features);
  return bs_rows_from_array (values, n_features);
}

/* The rows that the solution before showed, if they are the ones wanted. */
static const BsDecision *
find_shown_rows (const BsDecisionSolution *self, const BsDecisionSolution *previous)
{
  const BsDecision *now = bs_decision (self->parent.problem);
  const BsDecision *before = previous && previous->given ? bs_decision (previous->parent.problem) : NULL;
  gboolean same = before && !memcmp (before->points, now->points, sizeof now->points);

  for (guint f = 0; same && f < BS_MAX_FEATURES; f++)
    same = previous->outcomes[f] == self->outcomes[f];
  return same ? bs_decision (previous->given->problem) : NULL;
}

static BsProblem *
condition (const BsDecisionSolution *self, const BsDecisionSolution *previous, const BsView *view)
{
  const BsDecision *problem = bs_decision (self->parent.problem), *shown = find_shown_rows (self, previous);
  BsDecision *given = bs_problem_copy (&problem->parent);

  given->is_combination = TRUE;
  bs_inputs_condition (&given->inputs, self->outcomes);
  g_clear_pointer (&given->parent.notes, g_strfreev);
  if (bs_patterns_apply (problem))
    {
      bs_patterns_flatten (problem, view, given);
      return &given->parent;
    }
  bs_factors_condition (problem->inputs.factors, self->outcomes, &given->classes);
  for (guint k = 0; k < problem->classes.n; k++)
    {
      g_autoptr (BsRows) samples = given->samples[k];

      bs_rows_unref (given->points[k]);
      bs_rows_unref (given->subsamples[k]);
      given->samples[k] =
          shown ? bs_rows_ref (shown->samples[k]) : select_rows (samples, given->n_features, self->outcomes);
      given->points[k] = shown ? bs_rows_ref (shown->points[k]) : bs_data_points_new (given, k);
      given->subsamples[k] = shown ? bs_rows_ref (shown->subsamples[k]) : bs_inputs_subsample (given->points[k]);
    }
  return &given->parent;
}

void
bs_factors_solve (BsDecisionSolution *out, const BsSolveRequest *job)
{
  const BsDecision *problem = bs_decision (out->parent.problem);
  const BsDecisionSolution *previous = bs_decision_solution (job->previous);
  BsSolveRequest part = *job;

  for (guint f = 0; f < bs_decision_n_factors (problem); f++)
    out->outcomes[f] = bs_decision_probe_value (problem, job->view, problem->n_features + f);
  solve_all (out, job);

  g_autoptr (BsProblem) given = condition (out, previous, job->view);
  part.previous = previous ? previous->given : NULL;
  out->given = bs_problem_solve (given, &part);
  out->parent.pending |= out->given && out->given->pending;
}

gboolean
bs_factors_differ (const BsProblem *problem, const BsView *a, const BsView *b)
{
  const BsDecision *self = bs_decision (problem);

  for (guint i = self->n_features; i < bs_decision_n_inputs (self); i++)
    if (bs_decision_probe_value (self, a, i) != bs_decision_probe_value (self, b, i))
      return TRUE;
  return bs_patterns_apply (self) && (*a->probe == BS_UNKNOWN) != (*b->probe == BS_UNKNOWN);
}

const BsSolution *
bs_factors_shown (const BsSolution *solution)
{
  return bs_decision_solution (solution)->given ? bs_decision_solution (solution)->given : solution;
}

BsScene
bs_factors_shown_scene (const BsScene *scene)
{
  BsScene shown = { .solution = bs_factors_shown (scene->solution), .view = scene->view };

  if (bs_patterns_apply (bs_scene_decision (scene)))
    *shown.view.probe = bs_patterns_find (bs_scene_decision (scene), &scene->view);
  return shown;
}

gboolean
bs_factors_shown_is_impossible (const BsDecisionSolution *self)
{
  const BsDecision *problem = bs_decision (self->parent.problem);
  BsClasses classes = problem->classes;

  return self->given && !bs_patterns_apply (problem)
         && !bs_factors_condition (problem->inputs.factors, self->outcomes, &classes);
}

char *
bs_factors_given_words (const BsDecisionSolution *self)
{
  const BsDecision *problem = bs_decision (self->parent.problem);
  GString *words = g_string_new (NULL);

  for (guint f = 0; f < bs_decision_n_factors (problem); f++)
    if (isfinite (self->outcomes[f]))
      g_string_append_printf (words, "%s%s = %s", words->len ? ", " : "", bs_name_shown (problem->factor_names[f]),
                              bs_name_shown (problem->factor_outcomes[f][(guint) self->outcomes[f]]));
  return g_string_free (words, words->len == 0);
}

char *
bs_factors_rule_words (const BsScene *scene, const char *rule)
{
  const BsDecisionSolution *self = bs_decision_solution (scene->solution);
  const BsDecision *problem = bs_scene_decision (scene);
  g_autofree char *given = bs_factors_given_words (self);
  guint32 missing = 0;

  if (bs_factors_shown_is_impossible (self))
    rule = _ ("no class can give this value");
  /* Translators: outcomes, such as "sex = male", and the rule for them. */
  if (!bs_patterns_apply (problem))
    return given ? g_strdup_printf (_ ("Given %1$s: %2$s"), given, rule) : g_strdup (rule);
  for (guint i = 0; i < bs_decision_n_inputs (problem); i++)
    missing |= (guint32) (scene->view.probe[i] == BS_UNKNOWN) << i;
  if (!missing)
    return g_strdup (rule);

  const BsDecisionSolution *flat = bs_decision_solution (self->given);
  gboolean costs = bs_decision_has_costs (problem);
  g_autofree char *names = bs_decision_list_inputs (problem, missing);
  /* Translators: features, a number, and the rule without them. */
  return g_strdup_printf (
      costs ? _ ("Without %1$s, the cost is %2$s. %3$s") : _ ("Without %1$s, P(error) is %2$s. %3$s"), names,
      bs_decision_format_loss (flat, flat->performance.risk, 0, costs, scene->view.digits).text, rule);
}
