/* Where a sweep must look so as to miss nothing. */
#include "math/decide/space/sweep.h"

#include <gsl/gsl_multimin.h>

/* With more components, pairs are not examined and islands are sought from the means alone. */
#define MANY_STRANDS 160
#define GRID_RADIUS 3
#define GRID_SIDE (2 * GRID_RADIUS + 1)

typedef struct
{
  double u;
  double slack; /* Another station this near will do instead. */
} Station;

static void
add_ladder (GArray *stations, double centre, double sd, double reach)
{
  static const double rungs[] = { 0, 3, 6, 9, 13, 18, 24, 31, BS_SWEEP_REACH };

  for (guint i = 0; i < G_N_ELEMENTS (rungs) && rungs[i] <= reach; i++)
    {
      Station both[] = { { centre - rungs[i] * sd, 1.5 * sd }, { centre + rungs[i] * sd, 1.5 * sd } };
      g_array_append_vals (stations, both, i == 0 ? 1 : 2);
    }
}

/* Two thin components that cross overlap on a stretch much shorter than either. */
static void
add_overlap (GArray *stations, const BsStrand *a, const BsStrand *b, double coarsest)
{
  double closing = a->slope - b->slope, sd = hypot (a->v_sd, b->v_sd) / fabs (closing);
  double u = a->u + (bs_strand_mean (b, a->u) - a->v) / closing;

  if (sd < MIN (MIN (a->u_sd, b->u_sd) / 4, coarsest) && fabs (u - a->u) < BS_SWEEP_REACH * a->u_sd
      && fabs (u - b->u) < BS_SWEEP_REACH * b->u_sd)
    add_ladder (stations, u, sd, 13);
}

typedef struct
{
  BsSweep *sweep;
  const BsStrand *home; /* Points are given in its standard scores. */
  guint row;            /* The action whose island is sought. */
  gsl_multimin_fminimizer *simplex;
} Search;

/* For each action, the log of the factor by which it falls short of the best other one: negative where it wins. */
static void
measure_shortfalls (const Search *self, double across, double along, double *shortfalls)
{
  double u = self->home->u + across * self->home->u_sd;
  BsJoint joint;

  bs_sweep_move (self->sweep, u);
  bs_sweep_joint_at (self->sweep, bs_strand_mean (self->home, u) + along * self->home->v_sd, &joint);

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

/* Descends by Nelder and Mead's method, which copes with the creases where the best other action changes. */
static void
seek_island (Search *self, double across, double along, double shortfall, GArray *stations)
{
  double start[] = { across, along }, steps[] = { 0.4, 0.4 };
  gsl_vector_view start_view = gsl_vector_view_array (start, 2), steps_view = gsl_vector_view_array (steps, 2);
  gsl_multimin_function function = { shortfall_at, 2, self };

  if (shortfall >= 0 && gsl_multimin_fminimizer_set (self->simplex, &function, &start_view.vector, &steps_view.vector))
    return;
  for (guint step = 0; shortfall >= 0; step++)
    {
      if (step == 150 || gsl_multimin_fminimizer_iterate (self->simplex))
        return;
      double size = gsl_multimin_fminimizer_size (self->simplex);
      shortfall = gsl_multimin_fminimizer_minimum (self->simplex);
      across = gsl_vector_get (gsl_multimin_fminimizer_x (self->simplex), 0);
      /* A simplex this small has too little left to gain. */
      if (shortfall >= 0 && (size < 1e-9 || size < MIN (shortfall, 1) / 100 || fabs (across) > 1e3))
        return;
    }
  Station station = { self->home->u + across * self->home->u_sd, 0 };
  g_array_append_val (stations, station);
}

/* An island surrounds a local minimum of its action's shortfall. Starts from the minima on a grid over one component:
 * those of its own class, and those where another action comes close. */
static void
add_islands (Search *self, int radius, GArray *stations)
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
            seek_island (self, i - radius, k - radius, here, stations);
        }
}

static int
compare_stations (gconstpointer a, gconstpointer b)
{
  double difference = ((const Station *) a)->u - ((const Station *) b)->u;

  return (difference > 0) - (difference < 0);
}

GArray *
bs_sweep_stations (BsSweep *self, BsRange range, double coarsest)
{
  g_autoptr (GArray) stations = g_array_new (FALSE, FALSE, sizeof (Station));
  Search search = { .sweep = self, .simplex = gsl_multimin_fminimizer_alloc (gsl_multimin_fminimizer_nmsimplex2, 2) };
  gboolean few = self->n_strands <= MANY_STRANDS;

  for (const BsStrand *strand = self->strands; strand < self->strands + self->n_strands; strand++)
    {
      if (strand->u_sd < coarsest)
        add_ladder (stations, strand->u, strand->u_sd, BS_SWEEP_REACH);
      for (const BsStrand *other = self->strands; few && other < strand; other++)
        add_overlap (stations, strand, other, coarsest);
      search.home = strand;
      if (isfinite (strand->log_joint))
        add_islands (&search, few ? GRID_RADIUS : 0, stations);
    }
  gsl_multimin_fminimizer_free (search.simplex);

  GArray *kept = g_array_new (FALSE, FALSE, sizeof (double));
  g_array_sort (stations, compare_stations);
  g_array_append_val (kept, range.low);
  for (guint i = 0; i < stations->len; i++)
    {
      Station station = g_array_index (stations, Station, i);
      if (station.u - g_array_index (kept, double, kept->len - 1) > station.slack && station.u < range.high)
        g_array_append_val (kept, station.u);
    }
  return g_array_append_val (kept, range.high);
}
