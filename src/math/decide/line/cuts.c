#include "math/decide/line/cuts.h"

void
bs_cuts_start (BsCuts *self, int action)
{
  self->regions.n = 0;
  bs_cuts_add (self, -INFINITY, action);
}

void
bs_cuts_add (BsCuts *self, double edge, int action)
{
  BsRegions *regions = &self->regions;

  if (edge == INFINITY)
    return;
  if (regions->n + 2 > self->capacity)
    {
      self->capacity = 2 * self->capacity + 16;
      regions->edges = g_renew (double, regions->edges, self->capacity);
      regions->actions = g_renew (int, regions->actions, self->capacity);
    }
  if (regions->n > 0 && edge <= regions->edges[regions->n - 1])
    edge = regions->edges[--regions->n];
  if (regions->n == 0 || regions->actions[regions->n - 1] != action)
    {
      /* Adding 0 turns −0 into 0. */
      regions->edges[regions->n] = edge + 0.0;
      regions->actions[regions->n++] = action;
    }
  regions->edges[regions->n] = INFINITY;
}

void
bs_cuts_follow (BsCuts *self, const BsRegions *regions, double edge, double end)
{
  for (guint i = bs_regions_index_at (regions, edge); i < regions->n && regions->edges[i] < end; i++)
    bs_cuts_add (self, MAX (regions->edges[i], edge), regions->actions[i]);
}

BsRegions *
bs_cuts_to_regions (const BsCuts *self)
{
  return bs_regions_new (self->regions.n, self->regions.edges + 1, self->regions.actions);
}

void
bs_cuts_clear (BsCuts *self)
{
  g_free (self->regions.edges);
  g_free (self->regions.actions);
}
