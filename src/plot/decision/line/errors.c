/* The areas that make up the error, and the part of it that the Bayes rule avoids. */
#include "plot/decision/line/line.h"

#define MAX_HATCHED_CLASSES 4
#define MAX_LABELS 8
#define MAX_CLASSES_IN_FULL 3 /* With more, or in a lower panel, labels do not name the classes. */
#define LEAST_HEIGHT_IN_FULL 120
#define LABEL_GAP 2
#define FULL_REACH 360
#define BRIEF_REACH 110
#define AVOIDABLE_REACH 240
#define LOWEST 0.4 /* Pixels. A lower area is not drawn. */

/* The part of a slice in which the curve is high enough to see, with a point to spare each side. */
static guint
trim (const BsAxes *axes, const BsPoint *points, guint n, guint *first)
{
  double least = LOWEST / 4 * axes->y.range.high / axes->area.height;

  while (n > 1 && !(points[*first].y > least) && !(points[*first + 1].y > least))
    (*first)++, n--;
  while (n > 1 && !(points[*first + n - 1].y > least) && !(points[*first + n - 2].y > least))
    n--;
  return n;
}

void
bs_line_shade_area (const BsLine *self, const BsAxes *axes, guint decided, guint truth, BsBrush brush)
{
  const BsPoint *curve = bs_line_curve (self, self->group, truth);

  for (guint i = 0; i < self->regions->n; i++)
    {
      guint first = 0,
            n = self->regions->actions[i] == (int) decided ? bs_line_slice (self, self->regions, i, &first) : 0;

      n = self->bars ? n : trim (axes, curve, n, &first);
      for (guint p = first; self->bars && p < first + n; p++)
        bs_draw_box (self->canvas, bs_line_bar (self, curve[p].x, truth), (BsRange){ 0, curve[p].y }, brush);
      if (!self->bars && n > 1)
        bs_draw_between (self->canvas, curve + first, NULL, n, brush);
    }
}

void
bs_line_shade_errors (const BsLine *self, const BsAxes *axes)
{
  for (guint k = 0; k < self->n; k++)
    {
      BsBrush brush = { (int) k, self->canvas->style.theme == BS_THEME_PRINT ? 0.1 : 0.25, k % 2 ? -1 : 1 };

      if (self->n > MAX_HATCHED_CLASSES && !self->bars)
        brush = (BsBrush){ (int) k, 0.35 };
      for (guint decided = 0; decided < self->n; decided++)
        if (decided != k)
          {
            bs_canvas_tag (self->canvas, BS_LAYER_ERRORS, "class %u as %u", k, decided);
            bs_line_shade_area (self, axes, decided, k, brush);
          }
    }
}

/* Adds up an area's centre of mass, for a leader line to point at. */
typedef struct
{
  double mass, x, y;
} Centre;

static Centre
find_centre (const BsLine *self, const BsAxes *axes, const BsPoint *upper, const BsPoint *lower, guint first, guint n)
{
  Centre centre = { 0 };

  for (guint p = first; p < first + n; p++)
    {
      double width = self->bars ? 1 : (upper[MIN (p + 1, first + n - 1)].x - upper[MAX (p, first + 1) - 1].x) / 2;
      double top = fmin (upper[p].y, axes->y.range.high), bottom = lower ? lower[p].y : 0;
      double mass = fabs (top - bottom) * width;

      if (mass > 0)
        centre = (Centre){ centre.mass + mass, centre.x + mass * bs_axes_x (axes, upper[p].x),
                           centre.y + mass * bs_axes_y (axes, (top + bottom) / 2) };
    }
  return centre;
}

typedef struct
{
  double probability;
  guint decided, truth;
} Mistake;

static int
compare_mistakes (const void *a, const void *b)
{
  const Mistake *p = a, *q = b;

  return p->probability != q->probability
             ? (p->probability < q->probability) - (p->probability > q->probability)
             : (int) (p->truth * BS_MAX_CLASSES + p->decided) - (int) (q->truth * BS_MAX_CLASSES + q->decided);
}

BsPoint
bs_line_find_area (const BsLine *self, const BsAxes *axes, guint decided, guint truth)
{
  const BsPoint *curve = bs_line_curve (self, self->group, truth);
  Centre largest = { 0 };
  guint tallest = 0, above = 0;

  for (guint i = 0; i < self->regions->n; i++)
    {
      guint first, n = self->regions->actions[i] == (int) decided ? bs_line_slice (self, self->regions, i, &first) : 0;
      Centre centre = n ? find_centre (self, axes, curve, NULL, first, n) : largest;

      if (centre.mass <= largest.mass)
        continue;
      largest = centre;
      for (guint p = tallest = first; p < first + n; p++)
        tallest = curve[p].y > curve[tallest].y ? p : tallest;
    }
  if (!(largest.mass > 0))
    return (BsPoint){ NAN, NAN };

  BsRange bar = bs_line_bar (self, curve[tallest].x, truth);
  if (self->bars)
    return bs_axes_point (axes, (bar.low + bar.high) / 2, fmin (curve[tallest].y, axes->y.range.high) / 2);

  /* The centre of an area with a valley can lie above it. */
  BsPoint centre = { largest.x / largest.mass, largest.y / largest.mass };
  while (above + 1 < self->curves->n && bs_axes_x (axes, curve[above].x) < centre.x)
    above++;
  return (BsPoint){ centre.x, fmax (centre.y, bs_axes_y (axes, curve[above].y / 2)) };
}

/* Whether the plot is of only those cases that have some factors' outcomes. */
static gboolean
is_part (const BsLine *self)
{
  return self->problem->is_combination && !self->problem->of_patterns;
}

static void
label_mistake (const BsLine *self, const BsAxes *axes, Mistake mistake)
{
  BsPoint at = bs_line_find_area (self, axes, mistake.decided, mistake.truth);

  if (isnan (at.y) || (self->n > 2 && at.y > axes->area.y + axes->area.height - LOWEST))
    return;

  BsDigits percent = bs_format_percent (mistake.probability,
                                        MAX (self->scene->view.digits - (mistake.probability < 0.1), BS_MIN_DIGITS));
  const char *mark = bs_model_mark (self->problem);
  BsPoint outwards = { at.x < axes->area.x + axes->area.width / 2 ? -1 : 1, -1 };
  /* Translators: two classes, a percentage, and " (model)" or nothing. */
  const char *full = bs_canvas_printf (self->canvas,
                                       is_part (self) ? _ ("%1$s taken for %2$s:\n%3$s of these cases%4$s")
                                                      : _ ("%1$s taken for %2$s:\n%3$s of all cases%4$s"),
                                       bs_class_name (self->problem, mistake.truth),
                                       bs_class_name (self->problem, mistake.decided), percent.text, mark);
  /* Translators: short for "of all cases". The second is " (model)" or nothing. */
  const char *brief = bs_canvas_printf (self->canvas, is_part (self) ? _ ("%1$s of these%2$s") : _ ("%1$s of all%2$s"),
                                        percent.text, mark);
  const char *narrow = self->n > MAX_HATCHED_CLASSES ? NULL : bs_label_break (self->canvas, brief, " ");
  gboolean in_full = !self->keyed && self->n <= MAX_CLASSES_IN_FULL && axes->area.height > LEAST_HEIGHT_IN_FULL;
  BsFont font = { (int) mistake.truth, in_full && self->n == 2 ? BS_TEXT_SIZE : BS_TEXT_SMALL };

  bs_canvas_tag_label (self->canvas, BS_LAYER_ERRORS, "class %u as %u", mistake.truth, mistake.decided);
  bs_label_place (self->canvas, in_full ? full : brief, font, at,
                  (BsLeeway){ outwards, LABEL_GAP, in_full ? FULL_REACH : BRIEF_REACH, .optional = self->n > 2,
                              .shorter = { in_full ? brief : narrow, in_full ? narrow : NULL } });
}

void
bs_line_label_errors (const BsLine *self, const BsAxes *axes)
{
  Mistake mistakes[BS_MAX_CLASSES * BS_MAX_CLASSES];
  guint n = 0;

  for (guint i = 0; i < self->n; i++)
    for (guint j = 0; j < self->n; j++)
      if (i != j && self->solution->performance.confusion[i][j] > 0)
        mistakes[n++] =
            (Mistake){ self->solution->performance.confusion[i][j] * self->problem->classes.priors[j], i, j };
  qsort (mistakes, n, sizeof *mistakes, compare_mistakes);
  for (guint i = 0; i < MIN (n, MAX_LABELS); i++)
    label_mistake (self, axes, mistakes[i]);
}

/* Goes over the stretches in view where the rule and the Bayes rule decide for different classes. Returns the largest.
 */
static Centre
visit_avoidable (const BsLine *self, const BsAxes *axes, gboolean shade)
{
  Centre largest = { 0 };

  for (guint i = 0, j = 0; self->best && i < self->regions->n && j < self->best->n;)
    {
      int ours = self->regions->actions[i], best = self->best->actions[j];
      double edges[] = { fmax (self->regions->edges[i], self->best->edges[j]),
                         fmin (self->regions->edges[i + 1], self->best->edges[j + 1]) };
      guint first,
          n = ours >= 0 && best >= 0 && ours != best ? bs_line_slice (self, &(BsRegions){ 1, edges }, 0, &first) : 0;

      if (n)
        {
          /* The better action has the higher joint, and the lower risk. */
          const BsPoint *upper = bs_line_curve (self, self->group, self->group == BS_CURVE_JOINT ? best : ours);
          const BsPoint *lower = bs_line_curve (self, self->group, self->group == BS_CURVE_JOINT ? ours : best);
          Centre centre = find_centre (self, axes, upper, lower, first, n);
          BsBrush brush = { BS_ALERT, 0.3, 2 };

          largest = centre.mass > largest.mass ? centre : largest;
          for (guint p = first; shade && self->bars && p < first + n; p++)
            bs_draw_box (self->canvas, bs_line_bar (self, upper[p].x, best), (BsRange){ lower[p].y, upper[p].y },
                         brush);
          if (shade && !self->bars)
            bs_draw_between (self->canvas, upper + first, lower + first, n, brush);
        }
      if (self->regions->edges[i + 1] < self->best->edges[j + 1])
        i++;
      else
        j++;
    }
  return largest;
}

/* In the joint panel the area is the avoidable error only while all mistakes cost the same. */
static gboolean
shows_avoidable (const BsLine *self)
{
  return !bs_rule_is_cut_for_rate (self->problem->rule.kind)
         && (self->group != BS_CURVE_JOINT || !bs_decision_has_costs (self->problem));
}

void
bs_line_shade_avoidable (const BsLine *self, const BsAxes *axes)
{
  bs_canvas_tag (self->canvas, BS_LAYER_ERRORS, "avoidable");
  if (shows_avoidable (self))
    visit_avoidable (self, axes, TRUE);
}

void
bs_line_label_avoidable (const BsLine *self, const BsAxes *axes)
{
  Centre centre = shows_avoidable (self) ? visit_avoidable (self, axes, FALSE) : (Centre){ 0 };

  if (!(centre.mass > 0))
    return;

  g_autofree char *text = bs_decision_avoidable_words (self->solution, self->scene->view.digits);
  bs_canvas_tag_label (self->canvas, BS_LAYER_ERRORS, "avoidable");
  bs_label_place (self->canvas, text, (BsFont){ BS_ALERT, .bold = TRUE },
                  (BsPoint){ centre.x / centre.mass, centre.y / centre.mass },
                  (BsLeeway){ { 0, -1 }, LABEL_GAP, AVOIDABLE_REACH });
}
