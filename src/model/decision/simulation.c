#include "model/decision/simulation.h"

#include "model/decision/effort.h"

#define GROWTH 1.05

static gpointer
run_trial (const BsSolution *solution)
{
  const BsDecisionSolution *self = bs_decision_solution (solution);
  g_autoptr (BsSimulation) simulation = bs_simulation_new (self->seed);
  BsSimulationRun *run = g_new0 (BsSimulationRun, 1);

  while (simulation->n < self->draws)
    {
      guint next = MIN ((guint) ceil (GROWTH * (double) simulation->n + 0.5), self->draws);

      for (BsDraw draw; simulation->n < MIN (next, BS_KEPT_DRAWS); run->n_kept++)
        {
          bs_simulation_run (simulation, self->decider, 1, &draw);
          run->kept[run->n_kept].x = draw.x[0];
          run->kept[run->n_kept].truth = draw.truth;
          run->kept[run->n_kept].action = draw.action;
        }
      bs_simulation_run (simulation, self->decider, next - simulation->n, NULL);
      run->steps[run->n_steps].draws = next;
      run->steps[run->n_steps++].risk = bs_simulation_risk (simulation);
    }
  run->errors = simulation->errors;
  return run;
}

const BsSimulationRun *
bs_decision_simulate (const BsDecisionSolution *solution)
{
  if (solution->stands_in || (solution->parent.pending && bs_simulation_is_slow (solution)))
    return NULL;
  return bs_solution_memo (&solution->parent, "simulation", run_trial, g_free);
}
