/* Where a sweep must look so as to miss nothing. */
#include "math/decide/space/sweep.h"

#include <gsl/gsl_multimin.h>

/* With more components, pairs are not examined and islands are sought from the means alone. */
#define MANY_COMPONENTS 160
#define MAX_SIMPLEX_STEPS 150
#define GRID_RADIUS 3
#define GRID_SIDE (2 * GRID_RADIUS + 1)

typedef struct
{
  double u;
  double slack; /* Another breakpoint this near will do instead. */
} Breakpoint;

static void
add_ladder (GArray *breakpoints, double centre, double sd, double reach)
{
  static const double rungs[] = { 0, 3, 6, 9, 13, 18, 24, 31, BS_SWEEP_REACH };

  for (guint i = 0; i < G_N_ELEMENTS (rungs) && rungs[i] <= reach; i++)
    {
      Breakpoint both[] = { { centre - rungs[i] * sd, 1.5 * sd }, { centre + rungs[i] * sd, 1.5 * sd } };
      g_array_append_vals (breakpoints, both, i == 0 ? 1 : 2);
    }
}

/* Two thin components that cross overlap on a stretch much shorter than either. */
static void
add_overlap (GArray *breakpoints, const BsConditional *a, const BsConditional *b, double coarsest)
{
  double closing = a->slope - b->slope, sd = hypot (a->v_sd, b->v_sd) / fabs (closing);
  double u = a->u + (bs_conditional_mean (b, a->u) - a->v) / closing;

  if (sd < MIN (MIN (a->u_sd, b->u_sd) / 4, coarsest) && fabs (u - a->u) < BS_SWEEP_REACH * a->u_sd
      && fabs (u - b->u) < BS_SWEEP_REACH * b->u_sd)
    add_ladder (breakpoints, u, sd, 13);
}

typedef struct
{
  BsPlaneSweep *sweep;
  const BsConditional *home; /* Points are given in its standard scores. */
  guint row;                 /* The action whose island is sought. */
  gsl_multimin_fminimizer *simplex;
} Search;

/* For each action, the log of the factor by which it falls short of the best other one: negative where it wins. */
static void
measure_shortfalls (const Search *self, double across, double along, double *shortfalls)
{
  double u = self->home->u + across * self->home->u_sd;
  BsJoint joint;

  bs_plane_sweep_move (self->sweep, u);
  bs_plane_sweep_joint_at (self->sweep, bs_conditional_mean (self->home, u) + along * self->home->v_sd, &joint);

  guint best = bs_joint_best (&joint, &self->sweep->weights, BS_ALL_ACTIONS);
  shortfalls[best] = -G_MAXDOUBLE;
  for (guint row = 0; row < self->sweep->weights.n_actions; row++)
    if (row != best)
      {
        double margin = bs_joint_margin (&joint, &self->sweep->weights, best, row).value;
        shortfalls[row] = CLAMP (margin, 0, 1e300);
        shortfalls[best] = MAX (shortfalls[best], -shortfalls[row]);
      }
}

static double
shortfall_at (const gsl_vector *point, void *data)
{
  const Search *self = data;
  double shortfalls[BS_MAX_CLASSES + 1];

  measure_shortfalls (self, gsl_vector_get (point, 0), gsl_vector_get (point, 1), shortfalls);
  return shortfalls[self->row];
}

/* Descends as Nelder and Mead (1965) do, which copes with the creases where the best other action changes. */
static void
seek_island (Search *self, double across, double along, double shortfall, GArray *breakpoints)
{
  double start[] = { across, along }, steps[] = { 0.4, 0.4 };
  gsl_vector_view start_view = gsl_vector_view_array (start, 2), steps_view = gsl_vector_view_array (steps, 2);
  gsl_multimin_function function = { shortfall_at, 2, self };

  if (shortfall >= 0 && gsl_multimin_fminimizer_set (self->simplex, &function, &start_view.vector, &steps_view.vector))
    return;
  for (guint step = 0; shortfall >= 0; step++)
    {
      if (step == MAX_SIMPLEX_STEPS || gsl_multimin_fminimizer_iterate (self->simplex))
        return;
      double size = gsl_multimin_fminimizer_size (self->simplex);
      shortfall = gsl_multimin_fminimizer_minimum (self->simplex);
      across = gsl_vector_get (gsl_multimin_fminimizer_x (self->simplex), 0);
      /* A simplex this small has too little left to gain. */
      if (shortfall >= 0 && (size < 1e-9 || size < MIN (shortfall, 1) / 100 || fabs (across) > 1e3))
        return;
    }
  Breakpoint breakpoint = { self->home->u + across * self->home->u_sd, 0 };
  g_array_append_val (breakpoints, breakpoint);
}

/* An island surrounds a local minimum of its action's shortfall. Starts from the minima on a grid over one component:
 * those of its own class, and those where another action comes close. */
static void
add_islands (Search *self, int radius, GArray *breakpoints)
{
  double grid[GRID_SIDE][GRID_SIDE][BS_MAX_CLASSES + 1];
  int last = 2 * radius;

  for (int i = 0; i <= last; i++)
    for (int k = 0; k <= last; k++)
      measure_shortfalls (self, i - radius, k - radius, grid[i][k]);
  for (self->row = 0; self->row < self->sweep->weights.n_actions; self->row++)
    for (int i = 0; i <= last; i++)
      for (int k = 0; k <= last; k++)
        {
          double here = grid[i][k][self->row];
          gboolean on_rim = i == 0 || k == 0 || i == last || k == last;
          gboolean lowest = on_rim && radius > 0 && here < 0 ? here > -2
                            : self->row == self->home->owner ? here < 1e200
                                                             : !on_rim && here < 2;
          for (int p = MAX (i - 1, 0); lowest && p <= MIN (i + 1, last); p++)
            for (int q = MAX (k - 1, 0); q <= MIN (k + 1, last); q++)
              if (grid[p][q][self->row] < here || (grid[p][q][self->row] == here && (p < i || (p == i && q < k))))
                lowest = FALSE;
          if (lowest)
            seek_island (self, i - radius, k - radius, here, breakpoints);
        }
}

static int
compare_breakpoints (gconstpointer a, gconstpointer b)
{
  double difference = ((const Breakpoint *) a)->u - ((const Breakpoint *) b)->u;

  return (difference > 0) - (difference < 0);
}

GArray *
bs_plane_sweep_breakpoints (BsPlaneSweep *self, BsRange range, double coarsest)
{
  g_autoptr (GArray) breakpoints = g_array_new (FALSE, FALSE, sizeof (Breakpoint));
  Search search = { .sweep = self, .simplex = gsl_multimin_fminimizer_alloc (gsl_multimin_fminimizer_nmsimplex2, 2) };
  gboolean few = self->n_components <= MANY_COMPONENTS;

  for (const BsConditional *component = self->components; component < self->components + self->n_components;
       component++)
    {
      if (component->u_sd < coarsest)
        add_ladder (breakpoints, component->u, component->u_sd, BS_SWEEP_REACH);
      for (const BsConditional *other = self->components; few && other < component; other++)
        add_overlap (breakpoints, component, other, coarsest);
      search.home = component;
      if (isfinite (component->log_joint))
        add_islands (&search, few ? GRID_RADIUS : 0, breakpoints);
    }
  gsl_multimin_fminimizer_free (search.simplex);

  GArray *kept = g_array_new (FALSE, FALSE, sizeof (double));
  g_array_sort (breakpoints, compare_breakpoints);
  g_array_append_val (kept, range.low);
  for (guint i = 0; i < breakpoints->len; i++)
    {
      Breakpoint breakpoint = g_array_index (breakpoints, Breakpoint, i);
      if (breakpoint.u - g_array_index (kept, double, kept->len - 1) > breakpoint.slack && breakpoint.u < range.high)
        g_array_append_val (kept, breakpoint.u);
    }
  return g_array_append_val (kept, range.high);
}
