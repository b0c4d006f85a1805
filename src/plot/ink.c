#include "plot/ink.h"

#define MAX_CELLS 1000 /* A side. */
#define FAINT 1        /* What a cell holds, */
#define FIRM 4         /* or 0 if it is clear. */
#define FAINT_FADE 0.5
#define OWN_CELLS 3 /* At its start, a line crosses only the thing that it points to. */

typedef struct
{
  guint8 *cells;
  int columns, rows;
} Grid;

static int
cells_along (double length)
{
  return (int) MIN (length / BS_INK_CELL + 1, MAX_CELLS);
}

static Grid
grid_of (const BsCanvas *canvas)
{
  return (Grid){ canvas->inked->data, cells_along (canvas->page.width), cells_along (canvas->page.height) };
}

static int
index_at (double position, int cells)
{
  return position > 0 ? (int) MIN (position * (1 / BS_INK_CELL), cells - 1) : 0;
}

static guint8 *
cell_at (Grid grid, double x, double y)
{
  return grid.cells + (gsize) index_at (y, grid.rows) * grid.columns + index_at (x, grid.columns);
}

void
bs_ink_begin (BsCanvas *canvas)
{
  Grid grid = grid_of (canvas);

  g_array_set_size (canvas->labels, 0);
  g_byte_array_set_size (canvas->inked, grid.columns * grid.rows);
  memset (canvas->inked->data, 0, canvas->inked->len);
}

void
bs_ink_reserve (BsCanvas *canvas, BsRect box)
{
  if (!canvas->hiding && box.width > 0)
    g_array_append_val (canvas->labels, box);
}

void
bs_ink_add_line (BsCanvas *canvas, BsPoint from, BsPoint to, BsPen pen)
{
  Grid grid = grid_of (canvas);
  int steps = cells_along (MAX (fabs (to.x - from.x), fabs (to.y - from.y)));
  double dx = (to.x - from.x) / steps, dy = (to.y - from.y) / steps;
  guint8 ink = pen.fade >= FAINT_FADE || pen.colour == BS_FAINT ? FAINT : FIRM;

  for (int i = 0; i <= steps && !canvas->hiding; i++)
    {
      guint8 *cell = cell_at (grid, from.x + i * dx, from.y + i * dy);

      *cell = MAX (*cell, ink);
    }
}

void
bs_ink_add_box (BsCanvas *canvas, BsRect box)
{
  Grid grid = grid_of (canvas);
  guint8 *first = cell_at (grid, box.x, box.y), *last = cell_at (grid, box.x, box.y + box.height);
  gsize width = cell_at (grid, box.x + box.width, box.y) - first + 1;

  for (gssize row = 0; row <= last - first && !canvas->hiding; row += grid.columns)
    memset (first + row, FIRM, width);
}

gboolean
bs_ink_is_reserved (const BsCanvas *canvas, BsRect box)
{
  for (guint i = canvas->labels->len; i-- > 0;)
    if (bs_rect_overlaps (box, g_array_index (canvas->labels, BsRect, i)))
      return TRUE;
  return FALSE;
}

double
bs_ink_under (const BsCanvas *canvas, BsRect box, gboolean with_faint, double enough)
{
  Grid grid = grid_of (canvas);
  const guint8 *first = cell_at (grid, box.x, box.y), *last = cell_at (grid, box.x, box.y + box.height);
  gssize width = cell_at (grid, box.x + box.width, box.y) - first + 1;
  int sum = 0, counted = with_faint ? FIRM | FAINT : FIRM;

  for (gssize row = 0; row <= last - first && sum <= FIRM * enough; row += grid.columns)
    for (gssize column = 0; column < width; column++)
      sum += first[row + column] & counted;
  return (double) sum / FIRM;
}

double
bs_ink_across (const BsCanvas *canvas, BsPoint from, BsPoint to, double enough)
{
  Grid grid = grid_of (canvas);
  int steps = (int) (hypot (to.x - from.x, to.y - from.y) / BS_INK_CELL), count = 0;
  BsPoint stride = { (to.x - from.x) / steps, (to.y - from.y) / steps };
  BsRect span = { MIN (from.x, to.x), MIN (from.y, to.y), fabs (to.x - from.x), fabs (to.y - from.y) };

  for (int step = OWN_CELLS; step < steps && count < enough; step++)
    count += *cell_at (grid, from.x + step * stride.x, from.y + step * stride.y) != 0;
  for (guint i = 0; i < canvas->labels->len && count < enough; i++)
    {
      BsRect box = g_array_index (canvas->labels, BsRect, i);

      for (int step = bs_rect_overlaps (box, span) ? OWN_CELLS : steps; step < steps; step++)
        if (bs_rect_contains (box, (BsPoint){ from.x + step * stride.x, from.y + step * stride.y }))
          return INFINITY;
    }
  return count;
}
