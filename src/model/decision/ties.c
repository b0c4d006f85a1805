/* Looks for a stretch, a count or an outcome where two actions are equally good. */
#include "model/decision/words.h"

/* In spreads: a tie that lasts this far is a stretch, and no boundary. */
#define STRETCH 1e-3
#define MAX_TRIED_BOUNDARIES 16

static void
try_place (BsDecisionSolution *out, const double *x, double spread)
{
  const BsDecision *problem = bs_decision (out->parent.problem);
  gboolean continuous = bs_decision_domain (problem) == BS_DOMAIN_CONTINUOUS;
  double place[BS_MAX_FEATURES];

  memcpy (place, x, problem->n_features * sizeof *x);
  *place = continuous ? *place : round (*place);

  int rival = out->tie.rival == BS_NO_DECISION ? bs_decider_rival (out->decider, place) : BS_NO_DECISION;
  if (rival == BS_NO_DECISION)
    return;

  BsTiedActions tie = { bs_decider_decide (out->decider, place), rival };
  /* Unequal steps, so as not to follow a diagonal boundary. */
  for (guint i = 0; continuous && i < problem->n_features; i++)
    place[i] += STRETCH * spread * sqrt (i + 1);
  if (bs_decider_rival (out->decider, place) == rival)
    out->tie = tie;
}

static void
search_line (BsDecisionSolution *out)
{
  const BsDecision *problem = bs_decision (out->parent.problem);
  const BsRegions *regions = out->decider->regions;
  double narrowest = INFINITY, centre, spread;

  for (guint i = 0; problem->outcomes && problem->outcomes[i]; i++)
    try_place (out, &(double){ i }, 0);
  for (guint k = 0; k < problem->classes.n && !problem->outcomes; k++)
    {
      bs_density_centre_spread (problem->classes.densities[k], &centre, &spread);
      narrowest = fmin (narrowest, spread);
      for (int side = -1; side <= 1; side++)
        try_place (out, &(double){ centre + side * spread }, spread);
    }

  double step = bs_decision_domain (problem) == BS_DOMAIN_CONTINUOUS ? 2 * STRETCH * narrowest : 0.5;
  for (guint i = 1; i < MIN (regions->n, MAX_TRIED_BOUNDARIES) && !problem->outcomes; i++)
    for (int side = -1; side <= 1 && regions->edges[i] + step > regions->edges[i]; side += 2)
      try_place (out, &(double){ regions->edges[i] + side * step }, narrowest);
}

void
bs_decision_find_tie (BsDecisionSolution *out)
{
  const BsDecision *problem = bs_decision (out->parent.problem);

  out->tie.rival = BS_NO_DECISION;
  if (problem->inputs.factors)
    return;
  if (problem->n_features == 1)
    search_line (out);
  for (guint k = 0; k < problem->classes.n && problem->n_features > 1; k++)
    try_place (out, problem->classes.densities[k]->components->mean,
               problem->classes.densities[k]->components->cholesky[0]);
  if (out->tie.rival == BS_NO_DECISION)
    return;

  g_autofree char *action = bs_decision_action_words (problem, out->tie.action);
  g_autofree char *rival = bs_decision_action_words (problem, out->tie.rival);
  /* Translators: two actions, such as "decide salmon" and "reject". */
  bs_solution_warn (
      &out->parent,
      _ ("For some values, “%1$s” and “%2$s” are equally good. Such a tie goes to the later class, and to "
         "a class before rejecting."),
      rival, action);
}
