/* The regions are traced as outlines. Each is an outer ring with its holes, and is known by that ring's index. */
#include "math/decide/space/vacancies.h"

#include "math/decide/space/chains.h"

#define PIXELS 1024 /* A side. */
#define MARGIN 0.01 /* Of the reach, so that no row lies on the frame. */

typedef struct
{
  const BsPlanePoint *points;
  guint n_points, region;
  int action;
  int heir; /* The action from now on. BS_NO_DECISION while a vacant region has none. */
  BsRange x, y;
  double area; /* Negative for a hole. */
} Ring;

struct _BsVacancies
{
  BsOutlines *traced, *amended;
  Ring *rings;
  guint n_rings;
};

static Ring
describe_ring (const BsOutlines *outlines, guint index)
{
  const BsPath *path = &g_array_index (outlines->rings, BsPath, index);
  const BsPlanePoint *p = &g_array_index (outlines->points, BsPlanePoint, path->first);
  Ring ring = { p, path->n_points, index, path->action, path->action, { p->x, p->x }, { p->y, p->y } };

  for (guint i = 1; i < path->n_points; i++)
    {
      ring.x = (BsRange){ MIN (ring.x.low, p[i].x), MAX (ring.x.high, p[i].x) };
      ring.y = (BsRange){ MIN (ring.y.low, p[i].y), MAX (ring.y.high, p[i].y) };
      ring.area += ((p[i - 1].x - p->x) * (p[i].y - p->y) - (p[i].x - p->x) * (p[i - 1].y - p->y)) / 2;
    }
  return ring;
}

/* Where the side that ends in `to` crosses this height, or NAN. */
static double
crossing (const BsPlanePoint *to, double y)
{
  const BsPlanePoint *from = to - 1;

  return (from->y > y) == (to->y > y) ? NAN : from->x + (to->x - from->x) * (y - from->y) / (to->y - from->y);
}

static gboolean
ring_holds (const Ring *ring, const double *x)
{
  gboolean inside = FALSE;

  if (x[0] < ring->x.low || x[0] > ring->x.high || x[1] < ring->y.low || x[1] > ring->y.high)
    return FALSE;
  for (guint i = 1; i < ring->n_points; i++)
    inside ^= crossing (&ring->points[i], x[1]) > x[0];
  return inside;
}

static gboolean
region_holds (const BsVacancies *self, guint region, const double *x)
{
  gboolean inside = ring_holds (&self->rings[region], x);

  for (guint i = 0; inside && i < self->n_rings; i++)
    inside = i == region || self->rings[i].region != region || !ring_holds (&self->rings[i], x);
  return inside;
}

/* A hole belongs to the smallest ring of its action that lies round it. */
static void
assign_hole (const BsVacancies *self, Ring *hole)
{
  double x[] = { (hole->points[0].x + hole->points[1].x) / 2, (hole->points[0].y + hole->points[1].y) / 2 };
  double least = INFINITY;

  for (guint i = 0; i < self->n_rings; i++)
    {
      const Ring *ring = &self->rings[i];

      if (ring->action == hole->action && ring->area > -hole->area && ring->area < least && ring_holds (ring, x))
        {
          least = ring->area;
          hole->region = i;
        }
    }
}

static gboolean
holds_any (const BsVacancies *self, guint region, const BsRows *rows)
{
  for (gsize row = 0; row < rows->n_rows; row++)
    if (region_holds (self, region, bs_rows_at (rows, row)))
      return TRUE;
  return FALSE;
}

static gboolean
is_vacant (const BsVacancies *self, guint region, const BsClasses *classes, const BsOccupancy *occupancy)
{
  if (self->rings[region].area <= 0 || self->rings[region].action == BS_REJECT)
    return FALSE;
  for (guint k = 0; k < classes->n; k++)
    for (guint c = 0; c < classes->densities[k]->n_components; c++)
      if (region_holds (self, region, classes->densities[k]->components[c].mean))
        return FALSE;
  for (guint k = 0; occupancy->rows && k < classes->n; k++)
    if (holds_any (self, region, occupancy->rows[k]))
      return FALSE;
  return occupancy->rows || holds_any (self, region, occupancy->vacant);
}

static double
chain_length (const BsChain *chain)
{
  const BsVertex *v = &g_array_index (chain->vertices, BsVertex, 0);
  double length = 0;

  for (guint i = 1; i < chain->vertices->len; i++)
    length += hypot (v[i].x - v[i - 1].x, v[i].y - v[i - 1].y);
  return length;
}

/* The region on a chain's left or right. NULL outside the frame. */
static Ring *
region_beside (const BsVacancies *self, const BsChain *chain, guint side)
{
  return chain->rings[side] == BS_NO_RING ? NULL : &self->rings[self->rings[chain->rings[side]].region];
}

/* The action along most of the region's border, among the neighbours that have one. */
static int
find_heir (const BsVacancies *self, const Ring *region, const GArray *chains)
{
  double lengths[BS_MAX_CLASSES - BS_NO_DECISION] = { 0 }, *border = lengths - BS_NO_DECISION;
  int heir = BS_NO_DECISION;

  for (guint i = 0; i < 2 * chains->len; i++)
    {
      const BsChain *chain = &g_array_index (chains, BsChain, i / 2);
      const Ring *neighbour = region_beside (self, chain, 1 - i % 2);

      if (region_beside (self, chain, i % 2) != region || !neighbour || neighbour->heir == BS_NO_DECISION)
        continue;
      border[neighbour->heir] += chain_length (chain);
      heir = border[neighbour->heir] > border[heir] ? neighbour->heir : heir;
    }
  return heir;
}

/* A vacant region among vacant ones waits for a later pass. Returns whether any action has changed. */
static gboolean
find_heirs (BsVacancies *self, const GArray *chains)
{
  gboolean changed = FALSE;

  for (gboolean found = TRUE; found;)
    {
      found = FALSE;
      for (Ring *ring = self->rings; ring < self->rings + self->n_rings; ring++)
        if (ring->heir == BS_NO_DECISION)
          {
            ring->heir = find_heir (self, ring, chains);
            found |= ring->heir != BS_NO_DECISION;
          }
    }
  for (Ring *ring = self->rings; ring < self->rings + self->n_rings; ring++)
    {
      ring->heir = ring->heir == BS_NO_DECISION ? ring->action : ring->heir;
      changed |= ring->heir != ring->action;
    }
  return changed;
}

static void
amend_chains (const BsVacancies *self, GArray *chains)
{
  for (guint i = chains->len; i-- > 0;)
    {
      BsChain *chain = &g_array_index (chains, BsChain, i);
      const Ring *left = region_beside (self, chain, 0), *right = region_beside (self, chain, 1);

      chain->left = left ? left->heir : BS_NO_DECISION;
      chain->right = right ? right->heir : BS_NO_DECISION;
      if (chain->left == chain->right)
        g_array_remove_index (chains, i);
    }
}

static void
clear_vacancies (BsVacancies *self)
{
  bs_outlines_free (self->traced);
  g_clear_pointer (&self->amended, bs_outlines_free);
  g_free (self->rings);
}

BS_DEFINE_SHARED (BsVacancies, bs_vacancies, clear_vacancies)

BsVacancies *
bs_vacancies_new (const BsClasses *weighed, const BsOccupancy *occupancy, BsProgress *progress)
{
  BsViewport frame = { bs_range_pad (occupancy->x, MARGIN), bs_range_pad (occupancy->y, MARGIN), PIXELS, PIXELS };
  g_autoptr (GArray) chains =
      frame.x.low < frame.x.high && frame.y.low < frame.y.high ? bs_chains_new (weighed, &frame, progress) : NULL;

  if (!chains)
    return NULL;

  g_autoptr (BsVacancies) self = g_atomic_rc_box_new0 (BsVacancies);
  self->traced = bs_outlines_from_chains (chains, &frame);
  self->n_rings = self->traced->rings->len;
  self->rings = g_new (Ring, self->n_rings);
  for (guint i = 0; i < self->n_rings; i++)
    self->rings[i] = describe_ring (self->traced, i);
  for (guint i = 0; i < self->n_rings; i++)
    if (self->rings[i].area < 0)
      assign_hole (self, &self->rings[i]);
  for (guint i = 0; i < self->n_rings; i++)
    if (is_vacant (self, i, weighed, occupancy))
      self->rings[i].heir = BS_NO_DECISION;
  if (!find_heirs (self, chains))
    return NULL;
  amend_chains (self, chains);
  self->amended = bs_outlines_from_chains (chains, &frame);
  return g_steal_pointer (&self);
}

int
bs_vacancies_amend (const BsVacancies *self, const double *x, int action)
{
  for (guint i = 0; self && i < self->n_rings; i++)
    if (self->rings[i].action == action && self->rings[i].heir != action && region_holds (self, i, x))
      return self->rings[i].heir;
  return action;
}

const BsOutlines *
bs_vacancies_outlines (const BsVacancies *self)
{
  return self->amended;
}

/* The region's first crossing at this height that lies to the right of x. */
static double
next_crossing (const BsVacancies *self, guint region, double x, double y)
{
  double next = INFINITY;

  for (const Ring *ring = self->rings; ring < self->rings + self->n_rings; ring++)
    for (guint i = 1; ring->region == region && i < ring->n_points; i++)
      if (crossing (&ring->points[i], y) > x)
        next = fmin (next, crossing (&ring->points[i], y));
  return next;
}

BsRows *
bs_vacancies_points (const BsVacancies *self)
{
  BsRows *points = bs_rows_new (self->n_rings, 2, NULL);

  points->n_rows = 0;
  for (guint i = 0; i < self->n_rings; i++)
    if (self->rings[i].heir != self->rings[i].action)
      {
        double y = (self->rings[i].y.low + self->rings[i].y.high) / 2, entry = next_crossing (self, i, -INFINITY, y);
        double *point = points->values + 2 * points->n_rows;

        point[0] = (entry + next_crossing (self, i, entry, y)) / 2;
        point[1] = y;
        points->n_rows += isfinite (point[0]) != 0;
      }
  return points;
}
