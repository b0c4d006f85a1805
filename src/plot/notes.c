#include "plot/notes.h"

#include "model/retouch-edits.h"
#include "plot/handles.h"
#include "plot/labels.h"
#include "plot/retouching.h"

#define MARGIN 48.0     /* How far outside its panel a note may lie. */
#define UNDER_AXIS 14.0 /* To the middle of a line of text. */
#define GAP 3.0
#define HEAD_LENGTH 8.0
#define HEAD_HALF_WIDTH 3.0

static const BsFont font = { BS_INK };
static const BsPen dashed = { BS_INK, 1.2, BS_DASH_LONG }, solid = { BS_INK, 1, BS_DASH_SOLID };

typedef struct
{
  BsCanvas *canvas;
  const BsAxes *axes;
  guint index;
  const BsNote *note;
  BsPoint at, tip;
  BsRect box; /* Of the text, with a gap around it. */
} Placed;

static BsPoint
place (const BsAxes *axes, double x, double y)
{
  return bs_axes_point (axes, bs_axis_from_user (&axes->x, x), bs_axis_from_user (&axes->y, y));
}

static void
draw_arrow (BsCanvas *canvas, BsPoint from, BsPoint to, gboolean headed)
{
  double length = hypot (to.x - from.x, to.y - from.y), dx = (to.x - from.x) / length, dy = (to.y - from.y) / length;
  BsPoint neck = { to.x - HEAD_LENGTH * dx, to.y - HEAD_LENGTH * dy };

  if (!(length > HEAD_LENGTH))
    return;
  bs_draw_rule (canvas, from, headed ? neck : to, solid);
  if (headed)
    bs_canvas_add (canvas, (BsMark){ BS_MARK_AREA, .brush = { BS_INK, 1 } },
                   (BsPoint[]){ to,
                                { neck.x + HEAD_HALF_WIDTH * dy, neck.y - HEAD_HALF_WIDTH * dx },
                                { neck.x - HEAD_HALF_WIDTH * dy, neck.y + HEAD_HALF_WIDTH * dx } },
                   3);
}

/* A line runs from the axis up to its text. If the text is on the axis's other side, it crosses the whole panel. */
static void
draw_line (const Placed *self)
{
  BsRect area = self->axes->area, box = self->box;
  double bottom = area.y + area.height, right = area.x + area.width;

  if (self->note->shape == BS_NOTE_VERTICAL)
    bs_draw_rule (self->canvas, (BsPoint){ self->at.x, bottom },
                  (BsPoint){ self->at.x, box.y + box.height < bottom ? fmax (box.y + box.height, area.y) : area.y },
                  dashed);
  else
    bs_draw_rule (self->canvas, (BsPoint){ area.x, self->at.y },
                  (BsPoint){ box.x > area.x ? fmin (box.x, right) : right, self->at.y }, dashed);
}

/* Where the way from the middle of the box to the point leaves it. */
static BsPoint
leave_box (BsRect box, BsPoint to)
{
  BsPoint middle = { box.x + box.width / 2, box.y + box.height / 2 }, way = { to.x - middle.x, to.y - middle.y };
  double inside = fmin (fmin (fabs (box.width / 2 / way.x), fabs (box.height / 2 / way.y)), 1);

  return (BsPoint){ middle.x + inside * way.x, middle.y + inside * way.y };
}

static void
add_grip (const Placed *self, BsEdit edit, BsPoint at, BsMoves moves)
{
  bs_handle_add_text (self->canvas, self->axes, bs_rect_inset ((BsRect){ at.x, at.y }, -HEAD_LENGTH),
                      (BsHandle){ edit, _ ("Tip of the arrow"), .moves = moves });
}

static double
within_panel (const BsAxes *axes, double x)
{
  return CLAMP (x, axes->area.x, axes->area.x + axes->area.width);
}

/* An end that lies off the panel has no head. */
static void
draw_span (const Placed *self)
{
  double ends[] = { self->at.x, self->tip.x };

  for (guint i = 0; i < 2; i++)
    {
      BsPoint end = { within_panel (self->axes, ends[i]), self->at.y };

      if (!bs_rect_contains (self->box, end))
        draw_arrow (self->canvas, bs_rect_nearest (self->box, end), end, end.x == ends[i]);
      add_grip (self, BS_EDIT (bs_edit_note_coordinate, self->index, 2 * i), end, BS_MOVES_ACROSS);
    }
}

/* Where the middle of its text goes. Returns whether the note is in view. */
static gboolean
find_middle (const Placed *self, BsPoint *middle)
{
  BsRect area = self->axes->area, near = bs_rect_inset (area, -MARGIN);
  BsPoint at = self->at;

  *middle = bs_rect_nearest (near, at);
  switch (self->note->shape)
    {
    case BS_NOTE_VERTICAL:
      return !isnan (at.y) && bs_rect_contains (bs_rect_inset (area, -1), (BsPoint){ at.x, area.y });
    case BS_NOTE_HORIZONTAL:
      return !isnan (at.x) && bs_rect_contains (bs_rect_inset (area, -1), (BsPoint){ area.x, at.y });
    case BS_NOTE_SPAN:
      middle->x = (within_panel (self->axes, at.x) + within_panel (self->axes, self->tip.x)) / 2;
      return !isnan (at.y) && middle->x > area.x && middle->x < area.x + area.width;
    case BS_NOTE_ARROW:
      return !isnan (at.x + at.y) && bs_rect_contains (near, self->tip);
    default:
      return bs_rect_contains (near, at);
    }
}

static void
draw_note (Placed *self)
{
  BsCanvas *canvas = self->canvas;
  const BsNote *note = self->note;
  BsPoint middle, size = *note->text ? bs_text_size (canvas, note->text, font) : (BsPoint){ 0 };
  double bottom = self->axes->area.y + self->axes->area.height;

  if (!find_middle (self, &middle))
    return;
  /* What is under the axis stays clear of it, however low the panel. */
  if (middle.y > bottom + 1)
    middle.y = fmax (middle.y, bottom + fmax (UNDER_AXIS, size.y / 2 + GAP));

  BsRect box =
      bs_canvas_keep_on_page (canvas, (BsRect){ middle.x - size.x / 2, middle.y - size.y / 2, size.x, size.y });
  self->box = bs_rect_inset (box, *note->text ? -GAP : 0);
  if (note->shape == BS_NOTE_SPAN)
    {
      self->at.y = box.y + box.height / 2;
      draw_span (self);
    }
  else if (note->shape == BS_NOTE_ARROW)
    {
      draw_arrow (canvas, leave_box (self->box, self->tip), self->tip, TRUE);
      add_grip (self, BS_EDIT (bs_edit_note_tip, self->index, 0), self->tip, BS_MOVES_FREELY);
    }
  else if (note->shape != BS_NOTE_TEXT)
    draw_line (self);
  if (*note->text)
    bs_ink_reserve (canvas, bs_text_draw (canvas, note->text, font, box.x + size.x / 2, box.y, 0.5, 0));
  bs_handle_add_text (canvas, self->axes, bs_rect_inset (box, *note->text ? 0 : -HEAD_LENGTH),
                      (BsHandle){ BS_EDIT (bs_edit_move_note, self->index, 0), _ ("Note"),
                                  .moves = note->shape == BS_NOTE_SPAN ? BS_MOVES_UP : BS_MOVES_FREELY,
                                  .remove = BS_EDIT (bs_edit_remove_note, self->index, 0) });
}

/* 0 if there are no notes to show. */
static GQuark
find_panel (const BsCanvas *canvas, const BsAxes *axes)
{
  return canvas->figure->notes->len && !bs_canvas_hides (canvas, BS_LAYER_NOTES) ? bs_retouching_panel_id (canvas, axes)
                                                                                 : 0;
}

void
bs_notes_draw (BsCanvas *canvas, const BsAxes *axes)
{
  GQuark panel = find_panel (canvas, axes);

  for (guint i = 0; i < canvas->figure->notes->len; i++)
    {
      const BsNote *note = &g_array_index (canvas->figure->notes, BsNote, i);

      if (note->panel != panel)
        continue;
      bs_canvas_tag (canvas, BS_LAYER_NOTES, "note %u", i);
      draw_note (&(Placed){ canvas, axes, i, note, place (axes, note->x, note->y), place (axes, note->x2, note->y2) });
    }
}

gboolean
bs_notes_lie_below (BsCanvas *canvas, const BsAxes *axes)
{
  GQuark panel = find_panel (canvas, axes);
  gboolean below = FALSE;

  for (guint i = 0; i < canvas->figure->notes->len; i++)
    {
      const BsNote *note = &g_array_index (canvas->figure->notes, BsNote, i);

      below |= note->panel == panel && bs_axis_from_user (&axes->y, note->y) < axes->y.range.low;
    }
  return panel && bs_canvas_steady (canvas, bs_canvas_printf (canvas, "below %s", axes->key), below) != 0;
}
