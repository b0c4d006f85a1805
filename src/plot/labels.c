#include "plot/labels.h"

#include "plot/retouching.h"

#define CELL 5.0
#define MAX_CELLS 1000 /* A side. */
#define DIRECTIONS 16
#define FIRST_STEP 4.0 /* Outwards. Each is as long as all before it, up to the longest. */
#define LONGEST_STEP 16.0
#define MARGIN 4.0   /* Beside a label. Its box has about as much above and below its letters. */
#define SNAPPING 1.0 /* How far a text may move to lie on whole pixels. */
#define LEADER_FROM 14.0

static int
cells_along (double length)
{
  return (int) MIN (length / CELL + 1, MAX_CELLS);
}

static int
cell_at (double position, int cells)
{
  return position > 0 ? (int) MIN (position * (1 / CELL), cells - 1) : 0;
}

void
bs_labels_begin (BsCanvas *canvas)
{
  g_array_set_size (canvas->labels, 0);
  g_byte_array_set_size (canvas->inked, cells_along (canvas->page.width) * cells_along (canvas->page.height));
  memset (canvas->inked->data, 0, canvas->inked->len);
}

void
bs_labels_reserve (BsCanvas *canvas, BsRect box)
{
  if (!canvas->hiding && box.width > 0)
    g_array_append_val (canvas->labels, box);
}

void
bs_labels_avoid_line (BsCanvas *canvas, BsPoint from, BsPoint to)
{
  int columns = cells_along (canvas->page.width), rows = cells_along (canvas->page.height);
  int steps = cells_along (MAX (fabs (to.x - from.x), fabs (to.y - from.y)));
  double dx = (to.x - from.x) / steps, dy = (to.y - from.y) / steps;

  for (int i = 0; i <= steps && !canvas->hiding; i++)
    canvas->inked->data[cell_at (from.y + i * dy, rows) * columns + cell_at (from.x + i * dx, columns)] = 1;
}

/* Counts the inked cells under the box, and inks them all if asked. */
static int
visit_box (BsCanvas *canvas, BsRect box, gboolean ink)
{
  int columns = cells_along (canvas->page.width), rows = cells_along (canvas->page.height), count = 0;
  int left = cell_at (box.x, columns), right = cell_at (box.x + box.width, columns),
      bottom = cell_at (box.y + box.height, rows);

  for (int row = cell_at (box.y, rows); row <= bottom; row++)
    {
      guint8 *cells = canvas->inked->data + (gsize) row * columns;

      /* Most rows are clear, which memchr sees many cells at a time. */
      for (guint8 *cell = memchr (cells + left, 1, right - left + 1); cell && cell <= cells + right; cell++)
        count += *cell;
      if (ink)
        memset (cells + left, 1, right - left + 1);
    }
  return count;
}

void
bs_labels_avoid_box (BsCanvas *canvas, BsRect box)
{
  if (!canvas->hiding)
    visit_box (canvas, box, TRUE);
}

gboolean
bs_labels_is_clear (BsCanvas *canvas, BsRect box)
{
  return visit_box (canvas, box, FALSE) == 0;
}

static BsRect
with_margin (BsRect box)
{
  return (BsRect){ box.x - MARGIN, box.y, box.width + 2 * MARGIN, box.height };
}

static gboolean
is_free (BsCanvas *canvas, BsRect within, BsRect box)
{
  if (!bs_rect_holds (within, box))
    return FALSE;
  box = with_margin (box);
  for (guint i = canvas->labels->len; i-- > 0;)
    if (bs_rect_overlaps (box, g_array_index (canvas->labels, BsRect, i)))
      return FALSE;
  return TRUE;
}

gboolean
bs_label_try (BsCanvas *canvas, BsRect within, const char *text, BsFont font, BsPoint at, BsPoint anchor)
{
  BsPoint size = bs_text_size (canvas, text, font);
  BsRect box = { at.x - anchor.x * size.x, at.y - anchor.y * size.y, size.x, size.y };

  if (!canvas->hiding && !bs_retouching_label (canvas) && !is_free (canvas, within, box))
    return FALSE;
  bs_labels_reserve (canvas, bs_text_draw (canvas, text, font, at.x, at.y, anchor.x, anchor.y));
  return TRUE;
}

/* A leader had better not cross lines, and may not cross a label. It stops counting at `enough`. */
static double
leader_cost (BsCanvas *canvas, BsPoint from, BsPoint to, double enough)
{
  int columns = cells_along (canvas->page.width), rows = cells_along (canvas->page.height);
  int steps = (int) (hypot (to.x - from.x, to.y - from.y) / CELL);
  double cost = 0;

  for (int step = 3; step < steps && cost < enough; step++)
    {
      BsPoint point = { from.x + (to.x - from.x) * step / steps, from.y + (to.y - from.y) * step / steps };

      cost += 10 * canvas->inked->data[cell_at (point.y, rows) * columns + cell_at (point.x, columns)];
      for (guint i = 0; i < canvas->labels->len; i++)
        if (bs_rect_contains (g_array_index (canvas->labels, BsRect, i), point))
          return INFINITY;
    }
  return cost;
}

/* In the direction of a unit vector, and within the panel's width. With none, it lies on the point. */
static BsRect
box_beside (BsRect area, BsPoint at, BsPoint size, BsPoint way, double distance)
{
  double edge = MAX (fabs (way.x), fabs (way.y)) + DBL_MIN;
  double x = at.x + distance * way.x + (way.x / edge - 1) * size.x / 2;
  double y = at.y + distance * way.y + (way.y / edge - 1) * size.y / 2;

  x = MIN (x, area.x + area.width - size.x - MARGIN);
  return (BsRect){ MAX (x, area.x + MARGIN), y, size.x, size.y };
}

static int
count_ink_near (BsCanvas *canvas, BsRect box)
{
  return visit_box (canvas, bs_rect_inset (with_margin (box), -SNAPPING), FALSE);
}

gboolean
bs_label_has_room (BsCanvas *canvas, BsPoint size, BsPoint at, BsLeeway leeway)
{
  double length = sqrt (leeway.towards.x * leeway.towards.x + leeway.towards.y * leeway.towards.y);
  BsPoint way = { leeway.towards.x / length, leeway.towards.y / length };

  return length > 0
         && !count_ink_near (canvas, box_beside (canvas->panel.area, at, size, way, leeway.gap + 2 * FIRST_STEP));
}

/* Leaves `best` as it is if there is no room. */
static gboolean
find_place (BsCanvas *canvas, BsPoint at, const BsLeeway *leeway, BsPoint size, BsPoint *best)
{
  BsRect within = canvas->panel.area;
  double least = INFINITY, preferred = atan2 (leeway->towards.y, leeway->towards.x);
  BsPoint directions[DIRECTIONS];
  double turning[DIRECTIONS];
  for (int k = 0; k < DIRECTIONS; k++)
    {
      double turn = 2 * G_PI * k / DIRECTIONS;

      directions[k] = (BsPoint){ cos (preferred + turn), sin (preferred + turn) };
      turning[k] = 22 * (1 - cos (turn));
    }
  /* Below 0, it lies on the point. */
  for (double further = leeway->gap > 0 ? 0 : -LONGEST_STEP; further <= leeway->reach && further < least;
       further = further < 0 ? 0 : further + CLAMP (further, FIRST_STEP, LONGEST_STEP))
    for (int k = 0; k < (further < 0 ? 1 : DIRECTIONS); k++)
      {
        double cost = further + turning[k];

        if (cost >= least)
          continue;

        BsRect box = box_beside (within, at, size, further < 0 ? (BsPoint){ 0 } : directions[k], leeway->gap + further);
        if (!is_free (canvas, within, box))
          continue;

        int inked = count_ink_near (canvas, box);
        cost += !inked ? 0 : leeway->clear ? INFINITY : 120 + 12 * inked;
        cost += cost < least ? leader_cost (canvas, at, bs_rect_nearest (box, at), least - cost) : 0;
        if (cost < least)
          {
            least = cost;
            *best = (BsPoint){ box.x + size.x / 2, box.y + size.y / 2 };
          }
      }
  return isfinite (least);
}

/* Paper under the label if lines run there, and a leader if it is far from its point. */
static void
draw_label (BsCanvas *canvas, BsPlacedText *placed, double gap)
{
  const BsLabelChange *change = bs_retouching_label (canvas);
  BsRect box = bs_text_locate (canvas, placed);
  BsPoint at = placed->anchor, end = bs_rect_nearest (bs_rect_inset (box, -2), at);
  double length = hypot (end.x - at.x, end.y - at.y), start = gap / 2 / length;
  gboolean moved = change && change->moved;

  placed->leader = moved ? change->leader : length > gap + LEADER_FROM;
  if (box.width > 0 && !moved && visit_box (canvas, box, FALSE))
    bs_draw_rect (canvas, (BsRect){ box.x - 2, box.y, box.width + 4, box.height }, (BsBrush){ BS_PAPER, 0.8 },
                  (BsPen){ 0 });
  if (box.width > 0 && placed->leader && length > gap)
    bs_draw_rule (canvas, (BsPoint){ at.x + start * (end.x - at.x), at.y + start * (end.y - at.y) }, end,
                  (BsPen){ BS_MUTED, 0.9 });
  bs_labels_reserve (canvas, bs_text_put (canvas, placed));
}

gboolean
bs_label_place (BsCanvas *canvas, const char *text, BsFont font, BsPoint at, BsLeeway leeway)
{
  if (canvas->style.thumbnail || !bs_rect_contains (bs_rect_inset (canvas->panel.area, -4), at))
    return FALSE;

  const BsLabelChange *change = bs_retouching_label (canvas);
  BsPoint size = bs_text_next_size (canvas, text, font);
  BsPlacedText placed = { text, font, at, { 0.5, 0.5 }, .anchor = at, .can_lead = TRUE };

  /* A label that the user has worked on is drawn even where there is no room. */
  if (size.x > 0 && !(change && change->moved) && !find_place (canvas, at, &leeway, size, &placed.at) && !change)
    return FALSE;
  draw_label (canvas, &placed, leeway.gap);
  return TRUE;
}

void
bs_legend_draw (BsCanvas *canvas, BsRect *box, const BsLegendEntry *entries, guint n)
{
  const double sample = 24, spacing = 14;
  BsFont font = { BS_INK, n > 12 ? 11 : BS_TEXT_SMALL };
  double widest = 0, line = ceil (font.size * 1.35);

  if (canvas->style.thumbnail || n == 0 || bs_canvas_hides (canvas, BS_LAYER_LEGEND))
    return;
  for (guint i = 0; i < n; i++)
    {
      bs_canvas_tag (canvas, BS_LAYER_LEGEND, "%s", entries[i].key);
      widest = fmax (widest, bs_text_next_size (canvas, entries[i].text, font).x);
    }

  /* Names are cut only when the key would otherwise take more than a third of the height. */
  double pitch = widest + 1 + sample + 5 + spacing, most_rows = fmax (floor (box->height / 3 / line), 1);
  guint columns = (guint) fmax (fmax (floor ((box->width + spacing) / pitch), ceil (n / most_rows)), 1);
  guint rows = (n + columns - 1) / columns;
  BsRect strip = bs_rect_take_top (box, rows * line + 6);

  columns = (n + rows - 1) / rows;
  pitch = fmin (pitch, (strip.width + spacing) / columns);
  font.width = fmax (pitch - sample - 5 - spacing, 1);
  for (guint i = 0; i < n; i++)
    {
      guint column = i / rows;
      double x = strip.x + column * pitch, y = strip.y + (i % rows + 0.5) * line;

      bs_canvas_tag (canvas, BS_LAYER_LEGEND, "%s", entries[i].key);

      BsRect words = bs_text_draw (canvas, entries[i].text, font, x + sample + 5, y, 0, 0.5);
      y = words.y + words.height / 2;
      if (words.width > 0)
        bs_draw_rule (canvas, (BsPoint){ words.x - sample - 5, y }, (BsPoint){ words.x - 5, y }, entries[i].pen);
    }
}
