#include "math/decide/simulation.h"

BsSimulation *
bs_simulation_new (guint32 seed)
{
  BsSimulation *self = g_new0 (BsSimulation, 1);

  self->random = g_rand_new_with_seed (seed);
  return self;
}

void
bs_simulation_free (BsSimulation *self)
{
  g_rand_free (self->random);
  g_free (self);
}

static guint
draw_class (const BsClasses *classes, GRand *random)
{
  double rest = g_rand_double (random);
  guint truth = 0;

  for (guint j = 0; j < classes->n && rest >= 0; j++)
    if (classes->priors[j] > 0)
      {
        truth = j;
        rest -= classes->priors[j];
      }
  return truth;
}

void
bs_simulation_run (BsSimulation *self, const BsDecider *decider, gsize n, BsDraw *draws)
{
  const BsClasses *classes = &decider->classes;
  BsDraw scratch;

  for (gsize i = 0; i < n; i++)
    {
      BsDraw *draw = draws != NULL ? &draws[i] : &scratch;

      draw->truth = draw_class (classes, self->random);
      bs_density_draw (classes->densities[draw->truth], self->random, draw->x);
      draw->action = bs_decider_decide (decider, draw->x);
      if (draw->action == BS_REJECT)
        self->cost += classes->can_reject ? classes->reject_costs[draw->truth] : 0;
      else if (draw->action != BS_NO_DECISION)
        {
          self->errors += (guint) draw->action != draw->truth;
          self->cost += classes->loss[draw->action][draw->truth];
        }
    }
  self->n += n;
}

double
bs_simulation_risk (const BsSimulation *self)
{
  return self->cost / (double) MAX (self->n, 1);
}
