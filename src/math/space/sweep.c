#include "math/space/sweep.h"

/* Works on the Cholesky factor, so that a thin component's SD along the line does not cancel away. */
static BsStrand
make_strand (const BsComponent *component, const double origin[2], const double map[4])
{
  const double *l = component->cholesky;
  double x = component->mean[0] - origin[0], y = component->mean[1] - origin[1];
  double factor[] = { map[0] * l[0] + map[1] * l[2], map[1] * l[3], map[2] * l[0] + map[3] * l[2], map[3] * l[3] };
  BsStrand strand = { .weight = component->weight, .u = map[0] * x + map[1] * y, .v = map[2] * x + map[3] * y };

  strand.u_sd = hypot (factor[0], factor[1]);
  strand.slope = (factor[0] / strand.u_sd * factor[2] + factor[1] / strand.u_sd * factor[3]) / strand.u_sd;
  strand.v_sd = fabs (map[0] * map[3] - map[1] * map[2]) * l[0] / strand.u_sd * l[3];
  strand.log_u_sd = log (strand.u_sd);
  strand.log_v_sd = log (strand.v_sd);
  return strand;
}

BsSweep *
bs_sweep_new (const BsClasses *classes, const double origin[2], const double map[4])
{
  BsSweep *self = g_new0 (BsSweep, 1);
  GArray *strands = g_array_new (FALSE, FALSE, sizeof (BsStrand));

  for (guint j = 0; j < classes->n; j++)
    for (guint k = 0; k < classes->densities[j]->n_components; k++)
      {
        BsStrand strand = make_strand (&classes->densities[j]->components[k], origin, map);
        strand.owner = j;
        strand.log_joint = log (classes->priors[j]) + log (strand.weight);
        g_array_append_val (strands, strand);
      }
  self->classes = classes;
  self->n_strands = strands->len;
  self->strands = (BsStrand *) g_array_free (strands, FALSE);
  self->terms = g_new (BsNormalTerm, self->n_strands);
  self->solver = bs_normals_new (classes);
  return self;
}

void
bs_sweep_free (BsSweep *self)
{
  bs_cuts_clear (&self->cuts);
  bs_normals_free (self->solver);
  g_free (self->terms);
  g_free (self->strands);
  g_free (self);
}

BsRegions
bs_sweep_cut (BsSweep *self, double u, BsRange range)
{
  for (guint k = 0; k < self->n_strands; k++)
    {
      const BsStrand *s = &self->strands[k];
      double z = CLAMP ((u - s->u) / s->u_sd, -1e150, 1e150);
      self->terms[k] =
          (BsNormalTerm){ s->owner, s->log_joint - s->log_u_sd - z * z / 2, bs_strand_mean (s, u), s->v_sd };
    }

  const BsRegions *line = bs_normals_solve (self->solver, self->terms, self->n_strands);
  guint first = bs_regions_index_at (line, range.low);
  bs_cuts_start (&self->cuts, line->actions[first]);
  for (guint k = first + 1; k < line->n && line->edges[k] < range.high; k++)
    bs_cuts_add (&self->cuts, line->edges[k], line->actions[k]);
  return self->cuts.regions;
}
