#include "widgets/plot-tiles.h"

#include "math/numeric/sort.h"
#include "model/retouch.h"
#include "plot/axes.h"
#include "plot/cutting.h"
#include "plot/painter.h"

/* Each tile costs a little, and GTK repaints everything once the changes make more than 30 rectangles. So tiles are
 * large, and their nodes' edges lie on a coarse grid. */
#define TILE_WIDTH 320
#define TILE_HEIGHT 192
#define SPILL 6 /* How far a panel's curves and handles reach past it. */
#define STEP 32

typedef struct
{
  BsRect box;
  GArray *marks;
  GskRenderNode *node; /* NULL if there are no marks. */
} Tile;

static void
clear_tile (gpointer data)
{
  Tile *tile = data;

  g_clear_pointer (&tile->marks, g_array_unref);
  g_clear_pointer (&tile->node, gsk_render_node_unref);
}

void
bs_tiles_clear (BsTiles *self)
{
  g_clear_pointer (&self->grid, g_array_unref);
}

/* The part of the box that holds the marks' ink. */
static graphene_rect_t
find_ink (const GArray *marks, double zoom, BsRect box)
{
  BsPoint low = { INFINITY, INFINITY }, high = { -INFINITY, -INFINITY };

  for (guint i = 0; i < marks->len; i++)
    {
      BsRect ink = g_array_index (marks, BsMark, i).bounds;

      low = (BsPoint){ fmin (low.x, ink.x), fmin (low.y, ink.y) };
      high = (BsPoint){ fmax (high.x, ink.x + ink.width), fmax (high.y, ink.y + ink.height) };
    }

  double left = fmax (STEP * floor (zoom * low.x / STEP), box.x),
         top = fmax (STEP * floor (zoom * low.y / STEP), box.y);
  double right = fmin (STEP * ceil (zoom * high.x / STEP), box.x + box.width);
  double bottom = fmin (STEP * ceil (zoom * high.y / STEP), box.y + box.height);
  return GRAPHENE_RECT_INIT (left, top, fmax (right - left, 0), fmax (bottom - top, 0));
}

static GskRenderNode *
node_new (const BsCanvas *canvas, const GArray *marks, BsRect box)
{
  graphene_rect_t bounds = find_ink (marks, canvas->style.zoom, box);
  GskRenderNode *drawing = gsk_cairo_node_new (&bounds);
  cairo_t *cr = gsk_cairo_node_get_draw_context (drawing);

  bs_paint_marks (canvas, marks, cr);
  cairo_destroy (cr);

  /* At a scale above 1 cairo would blend a margin too, and that takes pixman's slow general path. */
  GskRenderNode *node = gsk_clip_node_new (drawing, &bounds);
  gsk_render_node_unref (drawing);
  return node;
}

static void
update_tile (Tile *tile, const BsCanvas *canvas, BsRect box)
{
  double zoom = canvas->style.zoom;
  g_autoptr (GArray) marks =
      bs_marks_cut (canvas->marks, (BsRect){ box.x / zoom, box.y / zoom, box.width / zoom, box.height / zoom });

  if (tile->marks && bs_rect_equal (tile->box, box) && bs_marks_equal (tile->marks, marks))
    return;
  clear_tile (tile);
  *tile = (Tile){ box, g_array_ref (marks), marks->len ? node_new (canvas, marks, box) : NULL };
}

/* Where tiles begin and end, across or down. Their edges follow the panels', since the axes round those seldom change.
 */
static GArray *
find_edges (const BsCanvas *canvas, gboolean down, double longest)
{
  g_autoptr (GArray) sides = g_array_new (FALSE, FALSE, sizeof (double));
  GArray *edges = g_array_new (FALSE, FALSE, sizeof (double));
  double zoom = canvas->style.zoom, end = round (zoom * (down ? canvas->page.height : canvas->page.width)), last = 0;

  for (guint i = 0; i < canvas->panels->len; i++)
    {
      BsRect area = bs_rect_inset (g_array_index (canvas->panels, BsAxes, i).area, -SPILL);

      bs_append_double (sides, fmin (floor (zoom * (down ? area.y : area.x)), end));
      bs_append_double (sides, fmin (ceil (zoom * (down ? area.y + area.height : area.x + area.width)), end));
    }
  bs_append_double (sides, end);
  bs_sort ((double *) sides->data, sides->len);
  bs_append_double (edges, 0);
  for (guint i = 0; i < sides->len; i++)
    {
      double side = g_array_index (sides, double, i), n = ceil ((side - last) / longest);

      if (side - last < STEP && side < end)
        continue;
      for (guint part = 1; part <= n; part++)
        bs_append_double (edges, last + round ((side - last) * part / n));
      last = side;
    }
  return edges;
}

void
bs_tiles_snapshot (BsTiles *self, const BsCanvas *canvas, GtkSnapshot *snapshot)
{
  const BsStyle *style = &canvas->style;
  g_autoptr (GArray) xs = find_edges (canvas, FALSE, TILE_WIDTH), ys = find_edges (canvas, TRUE, TILE_HEIGHT);
  const double *x = (const double *) xs->data, *y = (const double *) ys->data;
  guint n = 0;

  if (style->theme != self->style.theme || style->high_contrast != self->style.high_contrast
      || style->zoom != self->style.zoom || memcmp (self->colours, canvas->figure->colours, sizeof self->colours) != 0)
    bs_tiles_clear (self);
  self->style = *style;
  memcpy (self->colours, canvas->figure->colours, sizeof self->colours);
  if (!self->grid)
    {
      self->grid = g_array_new (FALSE, TRUE, sizeof (Tile));
      g_array_set_clear_func (self->grid, clear_tile);
    }
  for (guint j = 0; j + 1 < ys->len; j++)
    for (guint i = 0; i + 1 < xs->len; i++, n++)
      {
        g_array_set_size (self->grid, MAX (self->grid->len, n + 1));

        Tile *tile = &g_array_index (self->grid, Tile, n);
        update_tile (tile, canvas, (BsRect){ x[i], y[j], x[i + 1] - x[i], y[j + 1] - y[j] });
        if (tile->node)
          gtk_snapshot_append_node (snapshot, tile->node);
      }
}
