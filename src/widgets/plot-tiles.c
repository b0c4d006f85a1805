#include "widgets/plot-tiles.h"

#include "model/retouch.h"
#include "plot/cutting.h"
#include "plot/painter.h"

/* Each tile costs a little, and GTK repaints everything once the changes make more than 30 rectangles. So tiles are
 * large, and their nodes' edges lie on a coarse grid. */
#define TILE_WIDTH 320
#define TILE_HEIGHT 192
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

void
bs_tiles_snapshot (BsTiles *self, const BsCanvas *canvas, GtkSnapshot *snapshot)
{
  const BsStyle *style = &canvas->style;
  int width = (int) round (canvas->page.width * style->zoom), height = (int) round (canvas->page.height * style->zoom);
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
  for (int y = 0; y < height; y += TILE_HEIGHT)
    for (int x = 0; x < width; x += TILE_WIDTH, n++)
      {
        g_array_set_size (self->grid, MAX (self->grid->len, n + 1));

        Tile *tile = &g_array_index (self->grid, Tile, n);
        update_tile (tile, canvas, (BsRect){ x, y, MIN (TILE_WIDTH, width - x), MIN (TILE_HEIGHT, height - y) });
        if (tile->node)
          gtk_snapshot_append_node (snapshot, tile->node);
      }
}
