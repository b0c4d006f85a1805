/* Traces boundaries from left to right across upright lines. Lines with the same pattern of regions are joined once the
 * boundaries between them are straight; where the pattern changes, they close in until a step is too small to see. */
#include "math/decide/space/chains.h"
#include "math/decide/space/methods.h"
#include "math/decide/space/sweep.h"

/* In pixels. */
#define SPACING 48.0
#define BULGE 0.22 /* Of a chord. Its halves, which are kept, stray a quarter as far. */
#define STEP_WIDTH 0.08
#define STEP_HEIGHT 4.0
#define NARROWEST 1e-9

typedef struct
{
  double y;
  int below, above;
  guint chain;
} Crossing;

/* The first and last crossings are the rectangle's sides. */
typedef struct
{
  double x;
  guint n;
  Crossing crossings[];
} Column;

typedef struct
{
  BsPlaneSweep *sweep;
  BsProgress *progress;
  double height;
  GArray *chains;
} Tracer;

static Column *
cut_column (Tracer *self, double x)
{
  BsRegions regions = bs_plane_sweep_cut (self->sweep, x, (BsRange){ 0, self->height });
  Column *column = g_malloc (sizeof (Column) + (regions.n + 1) * sizeof (Crossing));
  int below = BS_NO_DECISION;

  *column = (Column){ x, 0 };
  for (guint k = 0; k < regions.n; k++)
    {
      double low = k == 0 ? 0 : regions.edges[k], high = k + 1 == regions.n ? self->height : regions.edges[k + 1];
      /* Three actions that tie along one boundary leave a region of rounding errors. */
      if (regions.actions[k] == below || high - low < 1e-11)
        continue;
      column->crossings[column->n] = (Crossing){ column->n == 0 ? 0 : low, below, regions.actions[k] };
      column->n++;
      below = regions.actions[k];
    }
  column->crossings[column->n++] = (Crossing){ self->height, below, BS_NO_DECISION };
  return column;
}

static gboolean
same_sides (const Crossing *a, const Crossing *b)
{
  return a->below == b->below && a->above == b->above;
}

static gboolean
same_pattern (const Column *a, const Column *b)
{
  for (guint k = 0; a->n == b->n && k < a->n; k++)
    if (!same_sides (&a->crossings[k], &b->crossings[k]))
      return FALSE;
  return a->n == b->n;
}

static void
extend_chain (Tracer *self, guint chain, double x, double y)
{
  BsVertex vertex = { x, y };

  g_array_append_val (g_array_index (self->chains, BsChain, chain).vertices, vertex);
}

static guint
start_chain (Tracer *self, int left, int right, double x, double y)
{
  BsChain chain = { left, right, g_array_new (FALSE, FALSE, sizeof (BsVertex)) };

  g_array_append_val (self->chains, chain);
  extend_chain (self, self->chains->len - 1, x, y);
  return self->chains->len - 1;
}

/* The length on which two columns differ. With a tracer, adds it as upright chains on `b`. */
static double
compare_columns (const Column *a, const Column *b, Tracer *tracer)
{
  int left = BS_NO_DECISION, right = BS_NO_DECISION;
  double y = 0, length = 0;

  for (guint i = 0, k = 0; i < a->n || k < b->n;)
    {
      gboolean on_left = k == b->n || (i < a->n && a->crossings[i].y <= b->crossings[k].y);
      const Crossing *next = on_left ? &a->crossings[i++] : &b->crossings[k++];
      if (left != right && next->y > y)
        {
          length += next->y - y;
          if (tracer)
            extend_chain (tracer, start_chain (tracer, left, right, b->x, y), b->x, next->y);
        }
      y = next->y;
      *(on_left ? &left : &right) = next->above;
    }
  return length;
}

static void
join_columns (Tracer *self, const Column *a, Column *b)
{
  for (guint k = 0; k < b->n; k++)
    {
      b->crossings[k].chain = a->crossings[k].chain;
      extend_chain (self, b->crossings[k].chain, b->x, b->crossings[k].y);
    }
}

/* Carries `a` over to `b`. A crossing with a near likeness there goes on; the others end or start, and upright chains
 * close the gaps. Spends `a`. */
static void
step_columns (Tracer *self, Column *a, Column *b)
{
  for (guint k = 0; k < b->n; k++)
    b->crossings[k].chain = G_MAXUINT;
  for (guint i = 0; i < a->n; i++)
    {
      Crossing *from = &a->crossings[i], *to = NULL;
      double floor = i > 0 ? from[-1].y : 0, nearest = STEP_HEIGHT;
      for (Crossing *c = b->crossings; c < b->crossings + b->n; c++)
        if (same_sides (from, c) && c->chain == G_MAXUINT && c->y >= floor && fabs (c->y - from->y) < nearest)
          {
            nearest = fabs (c->y - from->y);
            to = c;
          }
      for (guint later = i + 1; to && later < a->n; later++)
        if (same_sides (&a->crossings[later], to) && fabs (a->crossings[later].y - to->y) < nearest)
          to = NULL;
      from->y = to ? to->y : MAX (from->y, floor);
      extend_chain (self, from->chain, b->x, from->y);
      if (to)
        to->chain = from->chain;
    }
  compare_columns (a, b, self);
  for (Crossing *c = b->crossings; c < b->crossings + b->n; c++)
    if (c->chain == G_MAXUINT)
      c->chain = start_chain (self, c->above, c->below, b->x, c->y);
}

/* How far the middle column's crossings lie from the chords. */
static double
measure_bulge (const Column *a, const Column *middle, const Column *b)
{
  double width = b->x - a->x, bulge = 0;

  if (!same_pattern (a, middle) || !same_pattern (middle, b))
    return INFINITY;
  for (guint k = 0; k < a->n; k++)
    {
      double rise = b->crossings[k].y - a->crossings[k].y,
             off = fabs (middle->crossings[k].y - a->crossings[k].y - rise / 2);
      bulge = MAX (bulge, MAX (off * width / sqrt (width * width + rise * rise), off - fabs (rise) / 2));
    }
  return bulge;
}

/* A bend shaped like an S has no bulge in its middle, so the span that this one is half of must be nearly straight too.
 */
static void
trace (Tracer *self, Column *a, Column *b, double outer_bulge)
{
  double width = b->x - a->x;

  if (bs_progress_cancelled (self->progress))
    return;
  if (width < NARROWEST || (width < STEP_WIDTH && compare_columns (a, b, NULL) < STEP_HEIGHT))
    {
      if (same_pattern (a, b))
        join_columns (self, a, b);
      else
        step_columns (self, a, b);
      return;
    }

  g_autofree Column *middle = cut_column (self, (a->x + b->x) / 2);
  double bulge = measure_bulge (a, middle, b);
  if (bulge < BULGE && (outer_bulge < 8 * BULGE || width < 2))
    {
      join_columns (self, a, middle);
      join_columns (self, middle, b);
      return;
    }
  trace (self, a, middle, bulge);
  trace (self, middle, b, bulge);
}

static void
clear_chain (gpointer chain)
{
  g_array_unref (((BsChain *) chain)->vertices);
}

/* A term that is left out moves a boundary by about its share times an SD, which stays under a thousandth of a pixel.
 */
static void
coarsen (BsPlaneSweep *sweep)
{
  double widest = 100;

  for (guint k = 0; k < sweep->n_components; k++)
    widest = MAX (widest, MAX (sweep->components[k].u_sd, sweep->components[k].v_sd));
  sweep->depth = MIN (sweep->depth, log (1e3 * widest));
  sweep->stride = 2;
}

/* Widens a component that would slip between neighbouring doubles, so that its region still becomes a speck. */
static void
widen_points (BsPlaneSweep *sweep)
{
  double least_u = 0, least_v = 0;

  for (guint k = 0; k < sweep->n_components; k++)
    {
      least_u = MAX (least_u, MIN (sweep->components[k].u_sd, 1) * 100 * NARROWEST);
      least_v = MAX (least_v, MIN (sweep->components[k].v_sd, 1) * 100 * NARROWEST);
    }
  for (BsConditional *c = sweep->components; c < sweep->components + sweep->n_components; c++)
    {
      c->u_sd = MAX (c->u_sd, least_u);
      c->v_sd = MAX (c->v_sd, least_v);
      c->log_u_sd = log (c->u_sd);
      c->log_v_sd = log (c->v_sd);
    }
}

GArray *
bs_chains_new (const BsClasses *weighed, const BsViewport *viewport, BsProgress *progress)
{
  double origin[] = { viewport->x.low, viewport->y.low };
  double map[] = { viewport->width / (viewport->x.high - viewport->x.low), 0, 0,
                   viewport->height / (viewport->y.high - viewport->y.low) };
  g_autoptr (BsPlaneSweep) sweep = bs_plane_sweep_new (weighed, origin, map);
  coarsen (sweep);
  widen_points (sweep);
  g_autoptr (GArray) breakpoints = bs_plane_sweep_breakpoints (sweep, (BsRange){ 0, viewport->width }, SPACING / 3);
  g_autoptr (GArray) chains = g_array_new (FALSE, FALSE, sizeof (BsChain));
  Tracer self = { sweep, progress, viewport->height, chains };
  g_autofree Column *column = cut_column (&self, 0);

  g_array_set_clear_func (chains, clear_chain);
  step_columns (&self, &(Column){ 0 }, column);
  for (guint i = 1; i < breakpoints->len; i++)
    {
      double from = column->x, to = g_array_index (breakpoints, double, i);
      for (guint count = (guint) ceil ((to - from) / SPACING), k = 1; k <= count; k++)
        {
          Column *next = cut_column (&self, k == count ? to : from + (to - from) * k / count);
          trace (&self, column, next, INFINITY);
          g_free (column);
          column = next;
          if (!bs_progress_report (progress, column->x / viewport->width))
            return NULL;
        }
    }
  step_columns (&self, column, &(Column){ viewport->width });
  return g_steal_pointer (&chains);
}

BsOutlines *
bs_outlines_new (const BsClasses *weighed, const BsViewport *viewport, BsProgress *progress)
{
  g_autoptr (GArray) chains = bs_chains_new (weighed, viewport, progress);

  return chains ? bs_outlines_from_chains (chains, viewport) : NULL;
}

gboolean
bs_outlines_are_quick (const BsClasses *weighed)
{
  guint count = bs_count_components (weighed);

  return bs_plane_sweep_has_closed_form (weighed) ? count <= 16
                                                  : count * (weighed->n + (weighed->can_reject ? 1 : 0)) <= 64;
}
