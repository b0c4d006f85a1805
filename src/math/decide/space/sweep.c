#include "math/decide/space/sweep.h"

#include "math/decide/line/nodes.h"
#include "math/decide/line/scan.h"
#include "math/decide/space/space.h"

#include <float.h>

/* Works on the Cholesky factor, so that a thin component's SD along the line does not cancel away. */
static BsConditional
make_conditional (const BsComponent *component, const double origin[2], const double map[4])
{
  const double *l = component->cholesky;
  double x = component->mean[0] - origin[0], y = component->mean[1] - origin[1];
  double factor[] = { map[0] * l[0] + map[1] * l[2], map[1] * l[3], map[2] * l[0] + map[3] * l[2], map[3] * l[3] };
  BsConditional self = { .weight = component->weight, .u = map[0] * x + map[1] * y, .v = map[2] * x + map[3] * y };

  self.u_sd = hypot (factor[0], factor[1]);
  self.slope = (factor[0] / self.u_sd * factor[2] + factor[1] / self.u_sd * factor[3]) / self.u_sd;
  self.v_sd = fabs (map[0] * map[3] - map[1] * map[2]) * l[0] / self.u_sd * l[3];
  self.log_u_sd = log (self.u_sd);
  self.log_v_sd = log (self.v_sd);
  return self;
}

gboolean
bs_plane_sweep_has_closed_form (const BsClasses *classes)
{
  gboolean closed = classes->n == 2 || !classes->can_reject;

  /* With more than two classes, the cost of a mistake may depend on the truth alone. */
  for (guint j = 0; j < classes->n; j++)
    {
      double miss_cost = classes->loss[j == 0 ? 1 : 0][j];

      closed &= classes->densities[j]->n_components == 1;
      for (guint i = 0; i < classes->n; i++)
        closed &= i == j || classes->loss[i][j] == miss_cost;
    }
  return closed;
}

BsPlaneSweep *
bs_plane_sweep_new (const BsClasses *classes, const double origin[2], const double map[4])
{
  BsPlaneSweep *self = g_new0 (BsPlaneSweep, 1);

  self->components = g_new (BsConditional, bs_count_components (classes));
  for (guint j = 0; j < classes->n; j++)
    for (guint k = 0; k < classes->densities[j]->n_components; k++)
      {
        BsConditional *component = &self->components[self->n_components++];

        *component = make_conditional (&classes->densities[j]->components[k], origin, map);
        component->owner = j;
        component->log_joint = log (classes->priors[j]) + log (component->weight);
      }
  self->classes = classes;
  self->depth = -log (DBL_EPSILON);
  self->stride = 1;
  self->terms = g_new (BsNormalTerm, self->n_components);
  self->parabolas = g_new (BsParabola, self->n_components);
  self->nodes = g_array_new (FALSE, FALSE, sizeof (double));
  self->solver = bs_plane_sweep_has_closed_form (classes) ? bs_normals_new (classes) : NULL;
  bs_weights_init (&self->weights, classes);
  return self;
}

void
bs_plane_sweep_free (BsPlaneSweep *self)
{
  bs_cuts_clear (&self->cuts);
  g_clear_pointer (&self->solver, bs_normals_free);
  g_array_unref (self->nodes);
  g_free (self->parabolas);
  g_free (self->terms);
  g_free (self->components);
  g_free (self);
}

void
bs_plane_sweep_move (BsPlaneSweep *self, double u)
{
  for (guint k = 0; k < self->n_components; k++)
    {
      const BsConditional *c = &self->components[k];
      double z = CLAMP ((u - c->u) / c->u_sd, -1e150, 1e150), log_weight = c->log_joint - c->log_u_sd - z * z / 2;
      self->terms[k] = (BsNormalTerm){ c->owner, log_weight, bs_conditional_mean (c, u), c->v_sd };
      self->parabolas[k] = (BsParabola){ log_weight - c->log_v_sd, 1 / (G_SQRT2 * c->v_sd), self->terms[k].mean };
    }
}

void
bs_plane_sweep_joint_at (const BsPlaneSweep *self, double v, BsJoint *out)
{
  const BsParabola *p = self->parabolas;

  for (guint j = 0; j < self->classes->n; j++)
    {
      guint count = self->classes->densities[j]->n_components, n_near = 0;
      double logs[BS_MAX_COMPONENTS], top = -INFINITY, sum = 0;
      for (guint k = 0; k < count; k++, p++)
        {
          double z = p->rate * (v - p->mean);
          logs[k] = p->peak - MIN (z * z, 1e300);
          top = MAX (logs[k], top);
        }
      /* Gathered without branches, which would be unpredictable. */
      for (guint k = 0; k < count; k++)
        {
          logs[n_near] = logs[k] - top;
          n_near += logs[n_near] > -self->depth;
        }
      for (guint k = 0; n_near > 1 && k < n_near; k++)
        sum += exp (logs[k]);
      out->log[j] = n_near > 1 ? top + log (sum) : top;
    }
  bs_joint_normalise (out, self->classes->n);
}

static void
field_at (gpointer sweep, double v, BsJoint *out)
{
  bs_plane_sweep_joint_at (sweep, v, out);
}

/* Whether a term stays negligible beside a wider one of its class, and so needs no nodes. */
static gboolean
is_hidden (const BsPlaneSweep *self, guint k, guint leader)
{
  const BsParabola *own = &self->parabolas[k], *over = &self->parabolas[leader];
  double narrowing = 1 - over->rate / own->rate * over->rate / own->rate, z = over->rate * (own->mean - over->mean);

  return own->peak == -INFINITY || (narrowing > 0 && own->peak - over->peak + z * z / narrowing < -self->depth);
}

/* As bs_normals_solve, but for the range alone. */
static void
scan_range (BsPlaneSweep *self, BsRange range)
{
  BsField field = { &self->weights, field_at, self, FALSE };
  guint leaders[BS_MAX_CLASSES], n_terms = 0, n_nodes = 0;

  for (guint k = 0; k < self->n_components; k++)
    {
      guint owner = self->components[k].owner;
      if (k == 0 || owner != self->components[k - 1].owner
          || self->parabolas[k].peak > self->parabolas[leaders[owner]].peak)
        leaders[owner] = k;
    }
  for (guint k = 0; k < self->n_components; k++)
    if (!is_hidden (self, k, leaders[self->components[k].owner]))
      {
        self->terms[n_terms] = self->terms[k];
        self->terms[n_terms++].sd *= self->stride;
      }

  g_array_set_size (self->nodes, 0);
  g_array_append_val (self->nodes, range.low);
  bs_nodes_add_normals (self->nodes, self->terms, n_terms);
  g_array_append_val (self->nodes, range.high);
  double *nodes = &g_array_index (self->nodes, double, 0);
  for (guint i = 1; i < self->nodes->len; i++)
    if (nodes[i] > nodes[n_nodes] && nodes[i] <= range.high)
      nodes[++n_nodes] = nodes[i];
  bs_cuts_start (&self->cuts, BS_NO_DECISION);
  bs_scan_stretch (&field, -INFINITY, nodes, n_nodes + 1, &self->cuts);
}

BsRegions
bs_plane_sweep_cut (BsPlaneSweep *self, double u, BsRange range)
{
  bs_plane_sweep_move (self, u);
  if (!self->solver)
    {
      scan_range (self, range);
      return self->cuts.regions;
    }

  const BsRegions *line = bs_normals_solve (self->solver, self->terms, self->n_components);
  guint first = bs_regions_index_at (line, range.low);
  bs_cuts_start (&self->cuts, line->actions[first]);
  for (guint k = first + 1; k < line->n && line->edges[k] < range.high; k++)
    bs_cuts_add (&self->cuts, line->edges[k], line->actions[k]);
  return self->cuts.regions;
}
