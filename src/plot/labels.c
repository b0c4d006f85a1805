/* If a label has no clear place it tries its shorter wordings, then small type with less margin, and last of all lies
 * on paper over the lines. In a drag or a sweep it keeps its place and its words while it can. */
#include "plot/labels.h"

#include "plot/retouching.h"

#define OVERHANG 4.0 /* How far outside the panel a label's point may lie. */
#define NOTE_GAP 0.1
#define NOTE_REACH 16.0
#define PADDING 2.0 /* From a text to its leader, and to the edge of the paper under it. */
#define LEADER_WIDTH 0.9
#define PAPER_OPACITY 0.8
#define MOST_COVERED 0.2 /* Of its panel's height. Taller type would hide the curves that it is about. */
#define DEAR 200.0       /* The cost of a place that is not worth a change of words. */
#define MAX_ATTEMPTS (BS_MAX_SHORTER + 3)

typedef struct
{
  const char *text;
  BsFont font;
  BsLabelFit fit;
} Attempt;

typedef struct
{
  gboolean shown;
  guint attempt;
  BsLabelPlace place;
} Last;

/* What became of the label that comes next, in the last frame that had it. */
static Last *
find_last (BsCanvas *canvas)
{
  const BsAxes *panel = &canvas->panel;
  const char *key = bs_canvas_printf (canvas, "label %s %u %u %d %s %u", panel->key, panel->row, panel->column,
                                      canvas->tag.layer, canvas->tag.key, canvas->tag.n_texts);

  if (!g_datalist_get_data (&canvas->kept, key))
    g_datalist_set_data_full (&canvas->kept, key, g_new0 (Last, 1), g_free);
  return g_datalist_get_data (&canvas->kept, key);
}

/* In order of preference. Returns how many. */
static guint
list_attempts (const BsCanvas *canvas, const char *text, BsFont font, const BsLeeway *leeway, Attempt *attempts)
{
  double size = font.size > 0 ? font.size : BS_TEXT_SIZE;
  guint n = 0;

  attempts[n++] = (Attempt){ text, font, BS_FIT_ROOMY };
  font.size = fmin (size, BS_TEXT_SMALL);
  for (guint i = 0; i < BS_MAX_SHORTER && leeway->shorter[i]; i++)
    attempts[n++] = (Attempt){ leeway->shorter[i], font, BS_FIT_ROOMY };

  Attempt last = attempts[n - 1];
  font.size = fmin (size, BS_TEXT_TINY);
  if (leeway->reach >= 0)
    attempts[n++] = (Attempt){ last.text, font, BS_FIT_TIGHT };
  if (!leeway->optional && size < MOST_COVERED * canvas->panel.area.height)
    attempts[n++] = (Attempt){ last.text, last.font, BS_FIT_COVERING };
  return n;
}

/* Puts the label's words and place in `placed`, and the point that it points to in `tip`, if it has room. */
static gboolean
find_place (BsCanvas *canvas, const BsLeeway *leeway, BsPlacedText *placed, BsPoint *tip)
{
  Attempt attempts[MAX_ATTEMPTS];
  guint n = list_attempts (canvas, placed->text, placed->font, leeway, attempts);
  Last *last = find_last (canvas);
  BsPlacing search = { canvas, leeway, placed->anchor };
  BsLabelPlace held = last->place;

  if (last->shown && (canvas->dragging || canvas->sweeping))
    {
      held = bs_placing_carry (&search, last->place);
      search.held = &held;
    }
  for (guint i = 0; i < n; i++)
    {
      gboolean is_shorter = i > 0 && attempts[i].fit == BS_FIT_ROOMY;
      gboolean goes_back = search.held && i < last->attempt && !held.covers;

      search.size = bs_text_next_size (canvas, attempts[i].text, attempts[i].font);
      search.fit = attempts[i].fit;
      search.unchanged = search.held && i == last->attempt;
      search.least = goes_back || (is_shorter && !search.unchanged) ? DEAR : INFINITY;
      if (bs_placing_search (&search))
        {
          *last = (Last){ TRUE, i, search.best };
          *tip = search.best.tip;
          placed->text = attempts[i].text;
          placed->font = attempts[i].font;
          placed->at = search.best.middle;
          return TRUE;
        }
    }
  last->shown = FALSE;
  return FALSE;
}

/* Paper under the label if lines run there, and a leader if it is far from its tip. */
static void
draw_label (BsCanvas *canvas, BsPlacedText *placed, BsPoint tip, double gap)
{
  const BsLabelChange *change = bs_retouching_label (canvas);
  BsRect box = bs_text_locate (canvas, placed);
  BsPoint end = bs_rect_nearest (bs_rect_inset (box, -PADDING), tip);
  double length = hypot (end.x - tip.x, end.y - tip.y), start = gap / 2 / length;
  gboolean moved = change && change->moved;

  placed->leader = moved ? change->leader : placed->can_lead && length > gap + BS_LEADER_FROM;
  if (box.width > 0 && !moved && bs_ink_under (canvas, box, TRUE, 0) > 0)
    bs_draw_rect (canvas, bs_rect_grow (box, PADDING, 0), (BsBrush){ BS_PAPER, PAPER_OPACITY }, (BsPen){ 0 });
  if (box.width > 0 && placed->leader && length > gap)
    bs_draw_rule (canvas, (BsPoint){ tip.x + start * (end.x - tip.x), tip.y + start * (end.y - tip.y) }, end,
                  (BsPen){ BS_MUTED, LEADER_WIDTH });
  bs_ink_reserve (canvas, bs_text_put (canvas, placed));
}

gboolean
bs_label_place (BsCanvas *canvas, const char *text, BsFont font, BsPoint at, BsLeeway leeway)
{
  BsRect area = canvas->panel.area;

  if (canvas->style.thumbnail || !bs_rect_contains (bs_rect_inset (area, -OVERHANG), at))
    return FALSE;

  const BsLabelChange *change = bs_retouching_label (canvas);
  gboolean needs_place = bs_text_next_size (canvas, text, font).x > 0 && !(change && change->moved);
  BsPlacedText placed = { text, font, at, { 0.5, 0.5 }, .anchor = at, .can_lead = leeway.names != BS_NAMES_PANEL };
  BsPoint tip = at;

  /* A label that the user has worked on is drawn even where there is no room. */
  if (needs_place && !find_place (canvas, &leeway, &placed, &tip) && !change)
    return FALSE;
  placed.font.right = leeway.names == BS_NAMES_PANEL && tip.x > area.x + area.width / 2;
  draw_label (canvas, &placed, tip, leeway.gap);
  return TRUE;
}

void
bs_label_corner (BsCanvas *canvas, const char *text, BsFont font, BsPoint corner, BsPoint inset)
{
  BsRect area = bs_rect_grow (canvas->panel.area, -inset.x, -inset.y);
  BsPoint at = { area.x + corner.x * area.width, area.y + corner.y * area.height };

  /* So that it is measured with the layout that it is drawn with. */
  font.right = corner.x == 1;
  bs_label_place (canvas, text, font, at,
                  (BsLeeway){ { 0.5 - corner.x, 0.5 - corner.y }, NOTE_GAP, NOTE_REACH, BS_NAMES_PANEL });
}

const char *
bs_label_break (BsCanvas *canvas, const char *text, const char *space)
{
  const char *found = strstr (text, space), *rest = found ? found + strlen (space) : NULL;

  return found ? bs_canvas_printf (canvas, "%.*s\n%s", (int) (rest - 1 - text), text, rest) : NULL;
}

gboolean
bs_label_try (BsCanvas *canvas, BsRect within, const char *text, BsFont font, BsPoint at, BsPoint anchor)
{
  BsPoint size = bs_text_size (canvas, text, font);
  BsRect box = { at.x - anchor.x * size.x, at.y - anchor.y * size.y, size.x, size.y };

  if (!canvas->hiding && !bs_retouching_label (canvas) && !bs_placing_is_free (canvas, within, box))
    return FALSE;
  bs_ink_reserve (canvas, bs_text_draw (canvas, text, font, at.x, at.y, anchor.x, anchor.y));
  return TRUE;
}
