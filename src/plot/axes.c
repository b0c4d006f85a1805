#include "plot/axes.h"

#include "plot/notes.h"
#include "plot/paths.h"
#include "plot/retouching.h"
#include "plot/ticks.h"

#define TICK_LENGTH 4
#define LINE_HEIGHT 19
#define PANEL_GAP 20
#define FAR 1e12
#define SMALL_TITLE 11
#define TITLE_OVERHANG 12 /* How much longer than its panel a title may be, if the next panel leaves room. */
#define WIDEST_LEVEL_TITLE 100

static const BsFont tick_font = { BS_MUTED, BS_TEXT_SMALL }, level_font = { BS_INK, SMALL_TITLE };

static void
find_ticks (BsTicks *ticks, const BsAxis *axis, double wanted)
{
  gboolean whole = axis->whole || axis->powers || axis->names;

  bs_ticks_find_on_scale (ticks, axis->scale, axis->range, wanted, whole);
  /* One tick gives no scale. */
  if (ticks->n < 2 && wanted > 2)
    bs_ticks_find_on_scale (ticks, axis->scale, axis->range, 2 * wanted, whole);
  for (guint i = 0; axis->powers && i < ticks->n; i++)
    ticks->labels[i] = bs_format (pow (10, ticks->values[i]), 3);
  if (axis->bare)
    ticks->n = 0;
}

static double
widest_label (BsCanvas *canvas, const BsTicks *ticks)
{
  double widest = 0;

  for (guint i = 0; i < ticks->n; i++)
    widest = fmax (widest, bs_text_size (canvas, ticks->labels[i].text, tick_font).x);
  return widest;
}

static void
find_y_ticks (BsTicks *ticks, const BsAxes *self)
{
  find_ticks (ticks, &self->y, self->area.height < 44 ? 1 : CLAMP (self->area.height / 42, 2.6, 8));
}

/* The width that the titles need if they are set level, which they are when one is too long to stand. Else 0. */
static double
level_title_width (BsCanvas *canvas, const BsAxes *stack, guint n)
{
  gboolean cut = FALSE;
  double widest = 0;

  if (n == 1)
    return 0;
  for (const BsAxes *axes = stack; axes < stack + n; axes++)
    {
      double width = axes->y.title ? bs_text_size (canvas, axes->y.title, level_font).x : 0;

      cut |= axes->y.title && width > axes->title_room;
      widest = fmax (widest, width);
    }
  return cut && widest <= WIDEST_LEVEL_TITLE ? ceil (widest) : 0;
}

void
bs_axes_arrange (BsCanvas *canvas, BsRect box, BsAxes *stack, guint n)
{
  const BsAxis *across = &stack[n - 1].x;
  double weights = 0, margin = 0, gap = fmin (PANEL_GAP, box.height / n / 5);
  gboolean titled = FALSE, thumbnail = canvas->style.thumbnail;

  for (guint i = 0; i < n; i++)
    bs_retouching_axes (canvas, &stack[i]);
  if (!thumbnail)
    bs_rect_take_bottom (&box, fmax ((across->bare ? 0 : TICK_LENGTH + LINE_HEIGHT) + (across->title ? LINE_HEIGHT : 0),
                                     bs_notes_lie_below (canvas, &stack[n - 1]) ? 2 * LINE_HEIGHT : 0));
  for (guint i = 0; i < n; i++)
    weights += stack[i].weight = stack[i].weight > 0 ? stack[i].weight : 1;

  double top = box.y, height = box.height - (n - 1) * gap;
  for (guint i = 0; i < n; i++)
    {
      BsTicks ticks;

      stack[i].area.y = bs_canvas_snap (canvas, top);
      stack[i].area.height = fmax (bs_canvas_snap (canvas, height * stack[i].weight / weights), 1);
      stack[i].title_room = stack[i].area.height + fmin (TITLE_OVERHANG, gap - 4);
      stack[i].inner = i + 1 < n;
      top += stack[i].area.height + gap;
      find_y_ticks (&ticks, &stack[i]);
      margin = fmax (margin, widest_label (canvas, &ticks));
      titled |= stack[i].y.title != NULL;
    }

  double level_width = level_title_width (canvas, stack, n);

  /* Rounded up, so that the plot does not shift whenever a tick gains a narrow digit. */
  margin = thumbnail ? 0 : 8 * ceil (margin / 8) + TICK_LENGTH + 5 + (titled ? fmax (level_width, LINE_HEIGHT) + 5 : 0);
  for (guint i = 0; i < n; i++)
    {
      stack[i].title_x = box.x + LINE_HEIGHT / 2.0;
      stack[i].level_title = level_width > 0;
      stack[i].area.x = bs_canvas_snap (canvas, box.x + margin);
      stack[i].area.width = fmax (bs_canvas_snap (canvas, box.width - margin), 1);
    }
}

void
bs_axes_begin (BsCanvas *canvas, const BsAxes *self)
{
  BsAxes kept = *self;

  kept.x.title = kept.y.title = NULL;
  kept.x.names = NULL;
  g_array_append_val (canvas->panels, kept);
  canvas->panel = kept;

  /* Two pixels more above and below, so that a curve along the edge keeps its width. */
  double spare = bs_canvas_snap (canvas, 2);
  canvas->clip = (BsRect){ self->area.x, self->area.y - spare, self->area.width, self->area.height + 2 * spare };
}

static void
draw_x_ticks (BsCanvas *canvas, const BsAxes *self)
{
  BsRect area = self->area;
  double bottom = area.y + area.height, wanted = area.width / (self->x.names ? 40 : self->x.whole ? 50 : 80);
  BsFont font = tick_font;
  BsTicks ticks;

  find_ticks (&ticks, &self->x, wanted = fmax (wanted, 5));
  for (int tries = 0; tries < 12 && !self->x.names && ticks.n > 1; tries++)
    {
      double gap = INFINITY;

      for (guint i = 1; i < ticks.n; i++)
        gap = fmin (gap, bs_axes_x (self, ticks.values[i]) - bs_axes_x (self, ticks.values[i - 1]));
      if (widest_label (canvas, &ticks) + 14 < gap)
        break;
      find_ticks (&ticks, &self->x, wanted /= 1.4);
    }
  if (self->x.names)
    font = (BsFont){ BS_INK, .width = fmax (area.width / MAX (ticks.n, 1) - 6, 1) };

  for (guint i = 0; i < ticks.n; i++)
    {
      double x = bs_axes_x (self, ticks.values[i]);
      const char *label = ticks.labels[i].text;

      if (self->x.names
          && !bs_range_contains ((BsRange){ 0, g_strv_length ((char **) self->x.names) - 1.0 }, ticks.values[i]))
        continue;
      if (self->x.names)
        label = bs_name_shown (self->x.names[(guint) ticks.values[i]]);
      bs_draw_rule (canvas, (BsPoint){ x, bottom }, (BsPoint){ x, bottom + TICK_LENGTH }, (BsPen){ BS_MUTED, 1 });

      double half = bs_text_size (canvas, label, font).x / 2;
      if (!self->inner && x - half >= self->title_x - LINE_HEIGHT
          && x + half <= fmin (canvas->page.width, area.x + area.width + 16))
        bs_text_draw (canvas, label, font, x, bottom + TICK_LENGTH + 1, 0.5, 0);
    }
}

/* A title longer than its panel is set smaller before it is cut. */
static BsFont
title_font (BsCanvas *canvas, const char *title, double room)
{
  BsFont font = { BS_INK, BS_TEXT_SIZE };

  if (bs_text_next_size (canvas, title, font).x > room)
    font = (BsFont){ BS_INK, SMALL_TITLE, .width = room };
  return font;
}

void
bs_axes_end (BsCanvas *canvas, const BsAxes *self)
{
  BsRect area = self->area;
  BsPoint corner = { area.x, area.y + area.height }, side = { self->title_x, area.y + area.height / 2 };
  BsPen pen = { BS_MUTED, 1 };
  BsTicks ticks;

  canvas->clip = (BsRect){ 0 };
  if (canvas->style.thumbnail)
    return;
  bs_canvas_tag (canvas, BS_LAYER_AXES, "axes");
  bs_draw_rule (canvas, corner, (BsPoint){ area.x, area.y }, pen);
  bs_draw_rule (canvas, corner, (BsPoint){ area.x + area.width, corner.y }, pen);
  bs_canvas_tag (canvas, BS_LAYER_TICKS, "x");
  draw_x_ticks (canvas, self);

  bs_canvas_tag (canvas, BS_LAYER_TICKS, "y");
  find_y_ticks (&ticks, self);
  for (guint i = 0; i < ticks.n && area.height >= 16; i++)
    {
      double y = bs_axes_y (self, ticks.values[i]);

      bs_draw_rule (canvas, (BsPoint){ area.x - TICK_LENGTH, y }, (BsPoint){ area.x, y }, pen);
      bs_text_draw (canvas, ticks.labels[i].text, tick_font, area.x - TICK_LENGTH - 3, y, 1, 0.5);
    }

  bs_canvas_tag (canvas, BS_LAYER_TITLES, "y");
  if (self->y.title && self->level_title && self->title_room >= SMALL_TITLE - 2)
    bs_text_draw (canvas, self->y.title, level_font, side.x - LINE_HEIGHT / 2.0, side.y, 0, 0.5);
  else if (self->y.title && !self->level_title)
    {
      BsFont font = title_font (canvas, self->y.title, self->title_room);

      bs_text_put (canvas, &(BsPlacedText){ self->y.title, font, side, { 0.5, 0.5 }, TRUE, side });
    }
  bs_canvas_tag (canvas, BS_LAYER_TITLES, "x");
  if (self->x.title && !self->inner)
    bs_text_draw (canvas, self->x.title, title_font (canvas, self->x.title, area.width + TITLE_OVERHANG),
                  area.x + area.width / 2, corner.y + (self->x.bare ? 2 : TICK_LENGTH + LINE_HEIGHT), 0.5, 0);
  bs_notes_draw (canvas, self);
}

static double
fraction_along (BsRange range, double value)
{
  double fraction = (value - range.low) / (range.high - range.low);

  return CLAMP (fraction, -FAR, FAR);
}

double
bs_axes_x (const BsAxes *self, double x)
{
  return self->area.x + self->area.width * fraction_along (self->x.range, x);
}

double
bs_axes_y (const BsAxes *self, double y)
{
  return self->area.y + self->area.height * (1 - fraction_along (self->y.range, y));
}

BsPoint
bs_axes_point (const BsAxes *self, double x, double y)
{
  return (BsPoint){ bs_axes_x (self, x), bs_axes_y (self, y) };
}

BsPoint
bs_axes_data (const BsAxes *self, BsPoint point)
{
  BsRange x = self->x.range, y = self->y.range;

  return (BsPoint){ x.low + (point.x - self->area.x) / self->area.width * (x.high - x.low),
                    y.high - (point.y - self->area.y) / self->area.height * (y.high - y.low) };
}

double
bs_axis_to_user (const BsAxis *self, double coordinate)
{
  return self->powers ? pow (10, coordinate) : bs_transform_invert (self->scale, coordinate);
}

double
bs_axis_from_user (const BsAxis *self, double value)
{
  return self->powers ? log10 (value) : bs_transform_apply (self->scale, value);
}
