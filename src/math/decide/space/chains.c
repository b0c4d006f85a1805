#include "math/decide/space/chains.h"

/* In pixels. */
#define SIMPLIFY 0.05
#define VISIBLE 0.5

/* The method of Douglas and Peucker (1973). */
static void
simplify (BsVertex *first, BsVertex *last)
{
  double dx = last->x - first->x, dy = last->y - first->y, length2 = dx * dx + dy * dy, worst = SIMPLIFY * SIMPLIFY;
  BsVertex *farthest = NULL;

  first->kept = last->kept = TRUE;
  for (BsVertex *v = first + 1; v < last; v++)
    {
      double x = v->x - first->x, y = v->y - first->y;
      double t = length2 > 0 ? CLAMP ((x * dx + y * dy) / length2, 0, 1) : 0;
      double distance2 = (x - t * dx) * (x - t * dx) + (y - t * dy) * (y - t * dy);
      if (distance2 > worst)
        {
          worst = distance2;
          farthest = v;
        }
    }
  if (farthest)
    {
      simplify (first, farthest);
      simplify (farthest, last);
    }
}

/* A chain in one direction. Those with the same actions are joined. */
typedef struct
{
  int action, other;
  const GArray *vertices;
  gboolean reversed;
  guint *ring; /* Gets the index of its ring. NULL for a boundary. */
  gboolean used;
} Piece;

static BsVertex
piece_vertex (const Piece *self, guint index)
{
  return g_array_index (self->vertices, BsVertex, self->reversed ? self->vertices->len - 1 - index : index);
}

static gboolean
coincide (BsVertex a, BsVertex b)
{
  return a.x == b.x && a.y == b.y;
}

static int
compare_pieces (gconstpointer first, gconstpointer second)
{
  const Piece *a = first, *b = second;

  return a->action != b->action ? a->action - b->action : a->other - b->other;
}

/* Extends `path` for as long as an unused piece starts where it ends or, going `backwards`, ends where it starts. */
static void
follow (Piece *pieces, guint n, gboolean backwards, GArray *path, guint index)
{
  for (guint i = 0; i < n;)
    {
      BsVertex start = g_array_index (path, BsVertex, 0), end = g_array_index (path, BsVertex, path->len - 1);
      guint last = pieces[i].vertices->len - 1;
      if (path->len > 1 && coincide (start, end))
        return;
      if (pieces[i].used || !coincide (backwards ? start : end, piece_vertex (&pieces[i], backwards ? last : 0)))
        {
          i++;
          continue;
        }
      for (guint k = 1; k <= last; k++)
        {
          BsVertex vertex = piece_vertex (&pieces[i], backwards ? last - k : k);
          g_array_insert_val (path, backwards ? 0 : path->len, vertex);
        }
      pieces[i].used = TRUE;
      if (pieces[i].ring)
        *pieces[i].ring = index;
      i = 0;
    }
}

static BsPlanePoint
to_features (BsVertex vertex, const BsViewport *view)
{
  return (BsPlanePoint){
    MIN (view->x.low + (view->x.high - view->x.low) * (vertex.x / view->width), view->x.high),
    MIN (view->y.low + (view->y.high - view->y.low) * (vertex.y / view->height), view->y.high),
  };
}

/* Twice a ring's area over its perimeter is its mean thickness. A hole's is negative. */
static void
mark_if_thin (BsOutlines *self, int action, const GArray *ring, const BsViewport *viewport)
{
  const BsVertex *v = &g_array_index (ring, BsVertex, 0);
  double twice_area = 0, perimeter = 0, nearest = INFINITY;
  BsVertex centre = { 0 };
  BsSpeck speck = { action };

  for (guint i = 1; i < ring->len; i++)
    {
      double dx = v[i].x - v[i - 1].x, dy = v[i].y - v[i - 1].y, length = sqrt (dx * dx + dy * dy);
      twice_area += (v[i].x - v->x) * dy - (v[i].y - v->y) * dx;
      perimeter += length;
      centre.x += length * (v[i].x - dx / 2);
      centre.y += length * (v[i].y - dy / 2);
    }
  if (!(twice_area > 0 && twice_area < VISIBLE * perimeter))
    return;
  for (guint i = 0; i < ring->len; i++)
    {
      double distance = hypot (v[i].x - centre.x / perimeter, v[i].y - centre.y / perimeter);
      if (distance < nearest)
        {
          nearest = distance;
          speck.at = to_features (v[i], viewport);
        }
    }
  g_array_append_val (self->specks, speck);
}

static void
join_pieces (BsOutlines *self, GArray *pieces, GArray *paths, const BsViewport *viewport)
{
  g_autoptr (GArray) joined = g_array_new (FALSE, FALSE, sizeof (BsVertex));

  g_array_sort (pieces, compare_pieces);
  for (guint i = 0; i < pieces->len; i++)
    {
      Piece *piece = &g_array_index (pieces, Piece, i);
      BsVertex start = piece_vertex (piece, 0);
      guint n = 1;
      if (piece->used)
        continue;
      while (i + n < pieces->len && compare_pieces (piece, piece + n) == 0)
        n++;
      g_array_set_size (joined, 0);
      g_array_append_val (joined, start);
      follow (piece, n, FALSE, joined, paths->len);
      follow (piece, n, TRUE, joined, paths->len);

      const BsVertex *v = &g_array_index (joined, BsVertex, 0);
      BsPath path = { piece->action, piece->other, self->points->len, 0, coincide (v[0], v[joined->len - 1]) };
      for (guint k = 0; k < joined->len; k++)
        if (v[k].kept)
          {
            BsPlanePoint point = to_features (v[k], viewport);
            g_array_append_val (self->points, point);
            path.n_points++;
          }
      g_array_append_val (paths, path);
      if (paths == self->rings)
        mark_if_thin (self, piece->action, joined, viewport);
    }
}

BsOutlines *
bs_outlines_from_chains (GArray *chains, const BsViewport *viewport)
{
  g_autoptr (GArray) sides = g_array_new (FALSE, FALSE, sizeof (Piece));
  g_autoptr (GArray) strokes = g_array_new (FALSE, FALSE, sizeof (Piece));
  BsOutlines *self = g_new (BsOutlines, 1);

  self->points = g_array_new (FALSE, FALSE, sizeof (BsPlanePoint));
  self->rings = g_array_new (FALSE, FALSE, sizeof (BsPath));
  self->boundaries = g_array_new (FALSE, FALSE, sizeof (BsPath));
  self->specks = g_array_new (FALSE, FALSE, sizeof (BsSpeck));
  for (guint i = 0; i < chains->len; i++)
    {
      BsChain *chain = &g_array_index (chains, BsChain, i);
      BsVertex *first = &g_array_index (chain->vertices, BsVertex, 0);
      Piece both[] = { { chain->left, BS_NO_DECISION, chain->vertices, FALSE, &chain->rings[0] },
                       { chain->right, BS_NO_DECISION, chain->vertices, TRUE, &chain->rings[1] } };
      Piece stroke = both[chain->left > chain->right];
      chain->rings[0] = chain->rings[1] = BS_NO_RING;
      stroke.ring = NULL;
      if (chain->vertices->len < 2)
        continue;
      simplify (first, first + chain->vertices->len - 1);
      for (guint k = 0; k < 2; k++)
        if (both[k].action != BS_NO_DECISION)
          g_array_append_val (sides, both[k]);
      stroke.other = MAX (chain->left, chain->right);
      if (stroke.action != BS_NO_DECISION)
        g_array_append_val (strokes, stroke);
    }
  join_pieces (self, sides, self->rings, viewport);
  join_pieces (self, strokes, self->boundaries, viewport);
  return self;
}

void
bs_outlines_free (BsOutlines *self)
{
  g_array_unref (self->points);
  g_array_unref (self->rings);
  g_array_unref (self->boundaries);
  g_array_unref (self->specks);
  g_free (self);
}
