/* A label takes the cheapest of many places: round its point, further and further out, and then along its line or in
 * the other corners. */
#include "plot/placing.h"

#define DIRECTIONS 32 /* Only a label that is short of room tries them all. */
#define NUDGE_DIRECTIONS 8
#define FIRST_STEP 4.0 /* Outwards. Each is as long as all before it, up to the longest. */
#define LONGEST_STEP 16.0
#define FURTHEST 200.0  /* The reach of a label that has found nothing nearer. */
#define MOST_REACH 0.33 /* Of the page's width. */
#define LONGEST_NUDGE 8
#define TIGHT_MARGIN 2.0
#define MARGIN 4.0   /* Beside a label. Its box has about as much above and below its letters. */
#define SNAPPING 1.0 /* How far a text may move to lie on whole pixels. */

#define TURN_COST 22.0     /* Of a quarter turn from the side that it would rather be on. */
#define CROSSING_COST 10.0 /* For each inked cell under the leader. */
#define COVER_COST 120.0   /* Of lying over any ink, */
#define CELL_COST 12.0     /* and for each cell of it. */
#define ELSEWHERE_COST 70.0
#define ALONG_COST 0.2    /* For each pixel from its own point to the one that it takes. */
#define SHIFT_COST 4.0    /* In a drag, for each pixel from where it was, */
#define JUMP_COST 120.0   /* up to this. */
#define STAYING_GAIN 40.0 /* More than the grid's coarseness can add to the cost of a leader. */

static double
distance (BsPoint a, BsPoint b)
{
  return sqrt ((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

static BsPoint
unit (BsPoint way)
{
  double length = distance (way, (BsPoint){ 0 });

  return length > 0 ? (BsPoint){ way.x / length, way.y / length } : (BsPoint){ 1, 0 };
}

/* By k of the directions. */
static BsPoint
turn (BsPoint way, int k)
{
  double c = cos (2 * G_PI * k / DIRECTIONS), s = sin (2 * G_PI * k / DIRECTIONS);

  return (BsPoint){ c * way.x - s * way.y, s * way.x + c * way.y };
}

gboolean
bs_placing_is_free (const BsCanvas *canvas, BsRect within, BsRect box)
{
  return bs_rect_holds (within, box) && !bs_ink_is_reserved (canvas, bs_rect_grow (box, MARGIN, 0));
}

static BsRect
clearing (BsRect box, BsLabelFit fit)
{
  return fit == BS_FIT_ROOMY ? bs_rect_grow (box, MARGIN + SNAPPING, SNAPPING)
                             : bs_rect_grow (box, TIGHT_MARGIN + SNAPPING, 0);
}

/* In the direction of a unit vector, and within the panel's width. With none, it lies on the point. */
static BsRect
box_beside (BsRect area, BsPoint at, BsPoint size, BsPoint way, double gap)
{
  double edge = MAX (fabs (way.x), fabs (way.y)) + DBL_MIN;
  double x = at.x + gap * way.x + (way.x / edge - 1) * size.x / 2;
  double y = at.y + gap * way.y + (way.y / edge - 1) * size.y / 2;

  x = MIN (x, area.x + area.width - size.x - MARGIN);
  return (BsRect){ MAX (x, area.x + MARGIN), y, size.x, size.y };
}

static void
try_box (BsPlacing *self, BsPoint tip, BsRect box, double cost, BsLabelFit fit)
{
  BsPoint middle = { box.x + box.width / 2, box.y + box.height / 2 };

  if (self->held)
    cost += MIN (SHIFT_COST * distance (middle, self->held->middle), JUMP_COST);
  if (cost >= self->least || !bs_placing_is_free (self->canvas, self->canvas->panel.area, box))
    return;

  double ink = bs_ink_under (self->canvas, clearing (box, fit), !self->leeway->on_faint,
                             fit == BS_FIT_COVERING ? self->least / CELL_COST : 0);
  if (ink > 0)
    cost += fit == BS_FIT_COVERING ? COVER_COST + CELL_COST * ink : INFINITY;
  if (cost < self->least && self->leeway->names != BS_NAMES_PANEL)
    cost += CROSSING_COST
            * bs_ink_across (self->canvas, tip, bs_rect_nearest (box, tip), (self->least - cost) / CROSSING_COST);
  if (cost < self->least)
    {
      self->least = cost;
      self->best = (BsLabelPlace){ self->at, tip, middle, .covers = ink > 0 };
    }
}

static void
try_beside (BsPlacing *self, BsPoint tip, BsPoint way, double further, double cost)
{
  if (further + cost < self->least)
    try_box (self, tip, box_beside (self->canvas->panel.area, tip, self->size, way, self->leeway->gap + further),
             further + cost, self->fit);
}

static void
try_around (BsPlacing *self, BsPoint tip, BsPoint towards, double cost)
{
  const BsLeeway *leeway = self->leeway;
  gboolean stretches = self->fit == BS_FIT_TIGHT && !leeway->optional && leeway->names != BS_NAMES_PANEL;
  double reach = fmax (fmin (leeway->reach, MOST_REACH * self->canvas->page.width), stretches ? FURTHEST : -1);
  BsPoint first = unit (towards), ways[DIRECTIONS];
  double turning[DIRECTIONS];
  int skip = self->fit == BS_FIT_TIGHT ? 1 : 2;

  if (leeway->gap == 0)
    try_beside (self, tip, (BsPoint){ 0 }, 0, cost - LONGEST_STEP);
  if (cost >= self->least)
    return;
  for (int k = 0; k < DIRECTIONS; k += skip)
    {
      ways[k] = turn (first, k);
      turning[k] = TURN_COST * (1 - ways[k].x * first.x - ways[k].y * first.y);
    }
  for (int further = 0; further <= reach && further + cost < self->least;
       further += (int) CLAMP (further, FIRST_STEP, LONGEST_STEP))
    for (int k = 0; k < DIRECTIONS; k += skip)
      try_beside (self, tip, ways[k], further, cost + turning[k]);
}

/* Whether the mark is a line or an outline of the thing whose label comes next. */
static gboolean
is_own_line (const BsCanvas *canvas, const BsMark *mark)
{
  return (mark->kind == BS_MARK_LINE || mark->kind == BS_MARK_AREA) && mark->panel == canvas->panel.key
         && mark->tag.layer != BS_LAYER_LABELS && mark->tag.layer != BS_LAYER_PROBE
         && g_str_equal (mark->tag.key, canvas->tag.key);
}

/* On both sides of a line, but not where it runs along the panel's edge, as all the tails do. */
static void
try_sides (BsPoint tip, BsPoint way, gpointer data)
{
  BsPlacing *self = data;
  double cost = ELSEWHERE_COST + ALONG_COST * distance (tip, self->at);

  if (cost >= self->least || !bs_rect_contains (bs_rect_inset (self->canvas->panel.area, TIGHT_MARGIN), tip))
    return;
  for (int further = 0; further < BS_LEADER_FROM; further += (int) FIRST_STEP)
    for (int side = -1; side <= 1; side += 2)
      try_beside (self, tip, (BsPoint){ side * way.y, -side * way.x }, further, cost);
}

static void
try_elsewhere (BsPlacing *self)
{
  const GArray *marks = self->canvas->marks;
  BsRect area = self->canvas->panel.area;
  BsNamed names = self->leeway->names;

  for (guint i = 0; (names == BS_NAMES_PEAK || names == BS_NAMES_LINE) && i < marks->len; i++)
    if (self->least > ELSEWHERE_COST && is_own_line (self->canvas, &g_array_index (marks, BsMark, i)))
      bs_mark_walk (&g_array_index (marks, BsMark, i), BS_LABEL_STRIDE, try_sides, self);
  for (int corner = 1; names == BS_NAMES_PANEL && corner < 4; corner++)
    {
      BsPoint flip = { corner % 2 ? -1 : 1, corner / 2 ? -1 : 1 }, towards = self->leeway->towards;
      BsPoint centre = { area.x + area.width / 2, area.y + area.height / 2 };
      BsPoint tip = { centre.x + flip.x * (self->at.x - centre.x), centre.y + flip.y * (self->at.y - centre.y) };

      try_around (self, tip, (BsPoint){ flip.x * towards.x, flip.y * towards.y }, ELSEWHERE_COST + corner);
    }
}

/* Where it was, or nudged by what comes near. It needs less margin to stay than it needed to come, or the grid's
 * coarseness would shake it. */
static void
try_held (BsPlacing *self)
{
  BsPoint tip = self->held->tip, middle = self->held->middle, size = self->size;
  double limit = self->least;

  for (int nudge = 0; nudge <= LONGEST_NUDGE && self->least == limit; nudge = MAX (2 * nudge, 1))
    for (int k = 0; k < (nudge ? DIRECTIONS : 1); k += DIRECTIONS / NUDGE_DIRECTIONS)
      {
        BsPoint way = turn ((BsPoint){ nudge, 0 }, k);
        BsRect box = { middle.x + way.x - size.x / 2, middle.y + way.y - size.y / 2, size.x, size.y };

        try_box (self, tip, box, distance (tip, bs_rect_nearest (box, tip)) - STAYING_GAIN,
                 MAX (self->fit, BS_FIT_TIGHT));
      }
}

gboolean
bs_placing_search (BsPlacing *self)
{
  double limit = self->least;

  if (self->held && self->unchanged)
    try_held (self);
  try_around (self, self->at, self->leeway->towards, 0);
  try_elsewhere (self);
  return self->least < limit;
}

static BsPoint
nearest_on_own_line (const BsCanvas *canvas, BsPoint point, BsPoint without_a_line)
{
  BsPoint nearest = { INFINITY, INFINITY };

  for (guint i = 0; i < canvas->marks->len; i++)
    if (is_own_line (canvas, &g_array_index (canvas->marks, BsMark, i)))
      {
        BsPoint near = bs_mark_nearest (&g_array_index (canvas->marks, BsMark, i), point);

        nearest = distance (near, point) < distance (nearest, point) ? near : nearest;
      }
  return isinf (nearest.x) ? without_a_line : nearest;
}

BsLabelPlace
bs_placing_carry (const BsPlacing *self, BsLabelPlace last)
{
  BsPoint from = last.tip, to = { from.x + self->at.x - last.anchor.x, from.y + self->at.y - last.anchor.y };

  if (self->leeway->names == BS_NAMES_LINE)
    to = nearest_on_own_line (self->canvas, from, to);
  else if (self->leeway->names == BS_NAMES_PEAK && distance (from, last.anchor) > SNAPPING)
    to = nearest_on_own_line (self->canvas, to, to);
  last.tip = to;
  last.middle = (BsPoint){ last.middle.x + to.x - from.x, last.middle.y + to.y - from.y };
  return last;
}

gboolean
bs_placing_has_room (const BsCanvas *canvas, BsPoint size, BsPoint at, BsLeeway leeway)
{
  BsRect box = box_beside (canvas->panel.area, at, size, unit (leeway.towards), leeway.gap + 2 * FIRST_STEP);

  return bs_ink_under (canvas, clearing (box, BS_FIT_ROOMY), TRUE, 0) == 0;
}
