#include "model/decision/simulation.h"

#include "model/decision/effort.h"

#define GROWTH 1.05

static gpointer
run_trial (const BsSolution *solution)
{
  const BsDecisionSolution *self = bs_decision_solution (solution);
  g_autoptr (BsSimulation) simulation = bs_simulation_new (self->seed);
  BsTrial *trial = g_new0 (BsTrial, 1);

  while (simulation->n < self->draws)
    {
      guint next = MIN ((guint) ceil (GROWTH * (double) simulation->n + 0.5), self->draws);

      for (BsDraw draw; simulation->n < MIN (next, BS_KEPT_DRAWS); trial->n_kept++)
        {
          bs_simulation_run (simulation, self->decider, 1, &draw);
          trial->kept[trial->n_kept].x = draw.x[0];
          trial->kept[trial->n_kept].truth = draw.truth;
          trial->kept[trial->n_kept].action = draw.action;
        }
      bs_simulation_run (simulation, self->decider, next - simulation->n, NULL);
      trial->steps[trial->n_steps].draws = next;
      trial->steps[trial->n_steps++].risk = bs_simulation_risk (simulation);
    }
  trial->errors = simulation->errors;
  return trial;
}

const BsTrial *
bs_decision_simulate (const BsDecisionSolution *solution)
{
  if (solution->stands_in || (solution->parent.pending && bs_simulation_is_slow (solution)))
    return NULL;
  return bs_solution_memo (&solution->parent, "trial", run_trial, g_free);
}
