#include "plot/pins.h"

#include "plot/labels.h"

#define KEY "pin %u"
#define FADE 0.3
#define STRIDE 14.0 /* Between the places that are tried. */
#define AMPLE_ROOM 60.0
#define SIGHT 200.0
#define INSET 12.0
#define LABEL_GAP 4.0
#define LABEL_REACH 120.0
#define HEIGHT_WEIGHT 0.03 /* Of places with ample room, the highest wins. */

void
bs_pin_tag (BsCanvas *canvas, guint pin)
{
  bs_canvas_tag (canvas, BS_LAYER_PINNED, KEY, pin);
}

BsPen
bs_pin_pen (guint pin, int colour, double width)
{
  static const BsDash dashes[] = { BS_DASH_SHORT, BS_DASH_MIXED, BS_DASH_LONG, BS_DASH_DOTS };

  return (BsPen){ colour, width, dashes[pin % G_N_ELEMENTS (dashes)], FADE };
}

/* The way from the nearest other curve of the panel to the point, if it is shorter than SIGHT. */
static BsPoint
find_room (const BsCanvas *canvas, const BsMark *own, BsPoint point)
{
  BsPoint room = { 0, -SIGHT };

  for (guint m = 0; m < canvas->marks->len; m++)
    {
      const BsMark *mark = &g_array_index (canvas->marks, BsMark, m);

      if (mark == own || mark->panel != own->panel || mark->kind != BS_MARK_LINE
          || (mark->tag.layer != BS_LAYER_CURVES && mark->tag.layer != BS_LAYER_PINNED)
          || !bs_rect_contains (bs_rect_inset (mark->bounds, -SIGHT), point))
        continue;

      BsPoint near = bs_mark_nearest (mark, point), away = { point.x - near.x, point.y - near.y };
      if (away.x * away.x + away.y * away.y < room.x * room.x + room.y * room.y)
        room = away;
    }
  return room;
}

typedef struct
{
  const BsCanvas *canvas;
  const BsMark *line; /* That is being tried. */
  double score;       /* Of the best so far, as are the rest. */
  BsPoint at, room;
  int colour;
} Spot;

static void
try_point (BsPoint at, BsPoint way, gpointer data)
{
  Spot *best = data;

  if (!bs_rect_contains (bs_rect_inset (best->canvas->panel.area, INSET), at))
    return;

  BsPoint room = find_room (best->canvas, best->line, at);
  double score = fmin (hypot (room.x, room.y), AMPLE_ROOM) - HEIGHT_WEIGHT * at.y;
  if (score > best->score)
    *best = (Spot){ best->canvas, best->line, score, at, room, best->line->pen.colour };
}

static gboolean
label_in_panel (BsCanvas *canvas, const BsAxes *axes, guint pin, const char *name)
{
  const char *key = bs_canvas_printf (canvas, KEY, pin);
  Spot best = { canvas, .score = -INFINITY };

  canvas->panel = *axes;
  for (guint m = 0; m < canvas->marks->len; m++)
    {
      const BsMark *mark = &g_array_index (canvas->marks, BsMark, m);

      /* An upright line is a boundary or an estimate, and no curve. */
      if (mark->panel == axes->key && mark->tag.layer == BS_LAYER_PINNED && mark->kind == BS_MARK_LINE
          && mark->n_points > 1 && mark->points[0].x != mark->points[1].x && g_str_equal (mark->tag.key, key))
        {
          best.line = mark;
          bs_mark_walk (mark, STRIDE, try_point, &best);
        }
    }
  bs_canvas_tag_label (canvas, BS_LAYER_PINNED, KEY, pin);
  return isfinite (best.score)
         && bs_label_place (canvas, name, (BsFont){ best.colour, BS_TEXT_SMALL }, best.at,
                            (BsLeeway){ best.room, LABEL_GAP, LABEL_REACH, BS_NAMES_LINE });
}

void
bs_pins_label (BsCanvas *canvas, const BsScene *scene)
{
  for (guint pin = 0; pin < bs_scene_count_pins (scene); pin++)
    for (guint i = 0; i < canvas->panels->len; i++)
      if (label_in_panel (canvas, &g_array_index (canvas->panels, BsAxes, i), pin, bs_scene_pin_name (scene, pin)))
        break;
}
