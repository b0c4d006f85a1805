/* Along a line each normal component's log density is a parabola. Another class comes nearest to winning where the gap
 * between two parabolas is least, so a line is looked at only there and, in a mixture, at a few even steps. */
#include "math/decide/space/sight.h"

#define MIXTURE_STEPS 8
#define BISECTIONS 20

typedef struct
{
  const BsWeights *weights;
  const double *from, *to;
  int action; /* At `from`. */
} Line;

/* Of t, which runs from 0 to 1 along the line: slope · t + bend · t², plus a constant. */
typedef struct
{
  double slope, bend;
} Parabola;

static void
place (const Line *line, double t, double *x)
{
  for (guint i = 0; i < line->weights->classes->densities[0]->n_features; i++)
    x[i] = line->from[i] + t * (line->to[i] - line->from[i]);
}

static int
action_at (const Line *line, double t)
{
  double x[BS_MAX_FEATURES], log_likelihoods[BS_MAX_CLASSES];
  BsJoint joint;

  place (line, t, x);
  bs_joint_at (&joint, line->weights, x, log_likelihoods);
  return bs_joint_action (&joint, line->weights);
}

static Parabola
follow (const Line *line, const BsComponent *component, gsize d)
{
  double start[BS_MAX_FEATURES], step[BS_MAX_FEATURES];
  Parabola parabola = { 0 };

  for (gsize i = 0; i < d; i++)
    {
      const double *row = component->cholesky + i * d;

      start[i] = line->from[i] - component->mean[i];
      step[i] = line->to[i] - line->from[i];
      for (gsize j = 0; j < i; j++)
        {
          start[i] -= row[j] * start[j];
          step[i] -= row[j] * step[j];
        }
      start[i] /= row[i];
      step[i] /= row[i];
      parabola = (Parabola){ parabola.slope - start[i] * step[i], parabola.bend - step[i] * step[i] / 2 };
    }
  return parabola;
}

/* A t at which the line takes another action, or NAN. */
static double
find_obstacle (const Line *line)
{
  const BsClasses *classes = line->weights->classes;
  const BsDensity *density = classes->densities[line->action];
  Parabola own[BS_MAX_COMPONENTS];

  if (action_at (line, 1) != line->action)
    return 1;
  for (guint c = 0; c < density->n_components; c++)
    own[c] = follow (line, &density->components[c], density->n_features);
  for (guint k = 0; k < classes->n; k++)
    for (guint j = 0; (int) k != line->action && j < classes->densities[k]->n_components; j++)
      {
        Parabola other = follow (line, &classes->densities[k]->components[j], density->n_features);

        for (guint c = 0; c < density->n_components; c++)
          {
            double t = (other.slope - own[c].slope) / (2 * (own[c].bend - other.bend));

            if (own[c].bend > other.bend && t > 0 && t < 1 && action_at (line, t) != line->action)
              return t;
          }
      }
  for (guint step = 1; density->n_components > 1 && step < MIXTURE_STEPS; step++)
    if (action_at (line, (double) step / MIXTURE_STEPS) != line->action)
      return (double) step / MIXTURE_STEPS;
  return NAN;
}

static const double *
nearest_centre (const BsDensity *density, const double *x)
{
  const BsComponent *nearest = density->components;

  for (const BsComponent *c = nearest + 1; c < density->components + density->n_components; c++)
    if (bs_component_log_at (c, density->n_features, x) > bs_component_log_at (nearest, density->n_features, x))
      nearest = c;
  return nearest->mean;
}

gboolean
bs_sight_reaches_rows (const BsWeights *weights, BsRows *const *rows, const double *x, int action)
{
  Line line = { weights, x, nearest_centre (weights->classes->densities[action], x), action };

  if (isnan (find_obstacle (&line)))
    return TRUE;
  /* The class's own rows are the likeliest to lie in its region. */
  for (guint i = 0; i < weights->n; i++)
    {
      const BsRows *own = rows[(action + i) % weights->n];

      for (gsize row = 0; row < own->n_rows; row++)
        {
          line.to = bs_rows_at (own, row);
          if (isnan (find_obstacle (&line)))
            return TRUE;
        }
    }
  return FALSE;
}

int
bs_sight_amend (const BsWeights *weights, BsRows *const *rows, const double *x, int action)
{
  double beyond[BS_MAX_FEATURES];

  /* The next region may hold no rows either. */
  for (guint n_left = 1; n_left < weights->n && action >= 0 && !bs_sight_reaches_rows (weights, rows, x, action);
       n_left++)
    {
      Line line = { weights, x, nearest_centre (weights->classes->densities[action], x), action };
      BsRange border = { 0, find_obstacle (&line) };

      for (guint i = 0; i < BISECTIONS; i++)
        {
          double middle = (border.low + border.high) / 2;

          if (action_at (&line, middle) == action)
            border.low = middle;
          else
            border.high = middle;
        }
      action = action_at (&line, border.high);
      place (&line, border.high, beyond);
      x = beyond;
    }
  return action;
}
