/* The regions and boundaries of a one-feature rule. */
#include "model/decision/edits.h"
#include "plot/decision/line/line.h"

#define THIN 4.0 /* Pixels. A narrower region gets a mark. */
#define MAX_LABELLED 5
#define NOTE_INSET 6.0
#define NOTE_DROP 4.0
#define NOTE_SLACK 2.0 /* How far a line may reach into its box. */

static BsRange
region_range (const BsRegions *regions, guint i)
{
  return (BsRange){ regions->edges[i], regions->edges[i + 1] };
}

void
bs_line_tint_regions (const BsLine *self, const BsAxes *axes)
{
  gboolean grey = self->canvas->style.theme == BS_THEME_PRINT, dark = self->canvas->style.theme == BS_THEME_DARK;

  for (guint i = 0; i < self->regions->n; i++)
    {
      int action = self->regions->actions[i];
      double opacity = action == BS_REJECT ? 0.17 : grey ? 0.05 * (action % 3) : dark ? 0.12 : 0.075;

      bs_canvas_tag (self->canvas, BS_LAYER_REGIONS, "action %d", action);
      if (action != BS_NO_DECISION)
        bs_draw_box (self->canvas, region_range (self->regions, i), axes->y.range,
                     (BsBrush){ bs_action_colour (action), opacity, .backdrop = TRUE });
    }
}

/* Where the movable regions meet across a stretch with no decision, there is no boundary to draw. */
static gboolean
is_boundary (const BsLine *self, guint i)
{
  return bs_regions_action_at (self->regions, self->movable->edges[i]) != BS_NO_DECISION
         || self->solution->decider->rule.kind == BS_RULE_REGIONS;
}

/* Nor is the end of a support one of the Bayes rule's boundaries. */
static gboolean
is_best_boundary (const BsLine *self, guint i)
{
  return self->best->actions[i - 1] != BS_NO_DECISION && self->best->actions[i] != BS_NO_DECISION;
}

void
bs_line_draw_boundaries (const BsLine *self, const BsAxes *axes)
{
  bs_canvas_tag (self->canvas, BS_LAYER_BOUNDARIES, "bayes");
  for (guint i = 1; self->best && i < self->best->n; i++)
    if (is_best_boundary (self, i))
      bs_draw_vertical (self->canvas, self->best->edges[i], (BsPen){ BS_INK, 1, BS_DASH_LONG, 0.3 });
  for (guint i = 1; i < self->movable->n; i++)
    {
      double x = self->movable->edges[i];

      if (!is_boundary (self, i) || !bs_range_contains (self->range, x))
        continue;
      bs_canvas_tag (self->canvas, BS_LAYER_BOUNDARIES, "boundary %u", i);
      bs_draw_vertical (self->canvas, x, (BsPen){ BS_INK, self->movable->n > 9 ? 1 : 2 });
      if (!self->problem->is_combination)
        bs_handle_add (self->canvas, (BsHandle){ BS_EDIT (bs_edit_boundary, i - 1, 1),
                                                 bs_canvas_printf (self->canvas, _ ("Boundary %u"), i), BS_HANDLE_LINE,
                                                 BS_MOVES_ACROSS, x, 0, BS_INK });
    }
}

static void
name_region (const BsLine *self, const BsAxes *axes, BsRect strip, guint i)
{
  int action = self->regions->actions[i];
  double left = fmax (bs_axes_x (axes, self->regions->edges[i]), axes->area.x);
  double right = fmin (bs_axes_x (axes, self->regions->edges[i + 1]), axes->area.x + axes->area.width);
  BsPoint middle = { (left + right) / 2, strip.y + strip.height / 2 };
  BsRect within = { left, strip.y, right - left, strip.height };

  if (right < left)
    return;
  bs_canvas_tag_label (self->canvas, BS_LAYER_REGIONS, "region %u", i);
  if (right - left < THIN && action != BS_NO_DECISION)
    {
      bs_draw_marker (self->canvas, (BsPoint){ middle.x, axes->area.y + 6 }, BS_MARKER_DIAMOND, 4.5,
                      bs_action_colour (action), TRUE);
      return;
    }

  g_autofree char *words = bs_decision_action_words (self->problem, action);
  const char *texts[] = { words, action >= 0 ? bs_class_name (self->problem, action) : NULL,
                          action >= 0 && self->keyed ? bs_canvas_printf (self->canvas, "%d", action + 1) : NULL };
  for (guint k = 0; k < G_N_ELEMENTS (texts); k++)
    if (texts[k]
        && bs_label_try (self->canvas, within, texts[k], (BsFont){ bs_action_colour (action) }, middle,
                         (BsPoint){ 0.5, 0.5 }))
      return;
  /* Its boundaries' values often crowd out the name of a reject region, which no colour explains. */
  if (action == BS_REJECT)
    bs_label_try (self->canvas, (BsRect){ left, axes->area.y, within.width, axes->area.height }, words,
                  (BsFont){ bs_action_colour (action), BS_TEXT_SMALL }, (BsPoint){ middle.x, axes->area.y + 4 },
                  (BsPoint){ 0.5, 0 });
  if (action >= 0 && within.width > 160)
    bs_label_try (self->canvas, within, words, (BsFont){ action, .width = within.width - 70 }, middle,
                  (BsPoint){ 0.5, 0.5 });
}

/* Names the nearest region beyond each side. */
static void
note_off_plot (const BsLine *self, const BsAxes *axes, gboolean high)
{
  const BsRegions *regions = self->movable;
  guint edge = 1;

  while (edge < regions->n
         && (high ? regions->edges[edge] <= self->range.high : regions->edges[edge] < self->range.low))
    edge++;
  edge -= !high;
  if (edge == 0 || edge == regions->n || !is_boundary (self, edge))
    return;

  guint beyond = high ? edge : edge - 1;
  if (!bs_decision_speaks_of (self->problem, region_range (regions, beyond)))
    return;

  int action = regions->actions[beyond];
  BsDigits place = bs_decision_format_x (self->solution, regions->edges[edge], self->scene->view.digits);
  g_autofree char *words = bs_decision_action_words (self->problem, action);
  /* Translators: an action, such as "decide salmon", and a number. */
  const char *text = high ? bs_canvas_printf (self->canvas, _ ("%1$s above %2$s ›"), words, place.text)
                          : bs_canvas_printf (self->canvas, _ ("‹ %1$s below %2$s"), words, place.text);
  BsFont font = { BS_MUTED, BS_TEXT_SMALL };
  BsRect area = bs_rect_grow (axes->area, -NOTE_INSET, -NOTE_DROP);
  BsPoint size = bs_text_size (self->canvas, text, font), corner = { area.x + high * area.width, area.y };
  BsRect letters = bs_rect_inset ((BsRect){ corner.x - high * size.x, corner.y, size.x, size.y }, NOTE_SLACK);

  if (size.x > area.width / 2 || bs_ink_under (self->canvas, letters, TRUE, 0) > 0)
    text = bs_canvas_printf (self->canvas, high ? "%s ›" : "‹ %s", place.text);
  bs_canvas_tag_label (self->canvas, BS_LAYER_REGIONS, "off plot %d", high);
  bs_label_try (self->canvas, axes->area, text, font, corner, (BsPoint){ high, 0 });
}

/* Names the dashed lines where the Bayes rule would put its boundaries: above the panel, or else just inside it. */
static void
label_best (const BsLine *self, const BsAxes *axes, BsRect strip)
{
  for (guint i = 1; self->best && self->best->n <= MAX_LABELLED && i < self->best->n; i++)
    {
      double x = self->best->edges[i], at = bs_axes_x (axes, x);
      gboolean covered = !bs_range_contains (self->range, x) || !is_best_boundary (self, i);

      for (guint k = 1; k < self->movable->n; k++)
        covered |= fabs (bs_axes_x (axes, self->movable->edges[k]) - at) < 1;
      if (covered)
        continue;

      BsFont font = { BS_MUTED };
      const char *text = bs_rule_label (BS_RULE_BAYES);
      if (bs_decision_domain (self->problem) == BS_DOMAIN_CONTINUOUS)
        text = bs_canvas_printf (self->canvas, "%s: %s", text,
                                 bs_decision_format_x (self->solution, x, self->scene->view.digits).text);

      bs_canvas_tag_label (self->canvas, BS_LAYER_BOUNDARIES, "bayes %u", i);
      gboolean placed = bs_label_try (self->canvas, strip, text, font, (BsPoint){ at, strip.y + strip.height / 2 },
                                      (BsPoint){ 0.5, 0.5 });
      int left = bs_regions_action_at (self->regions, x) == self->best->actions[i - 1];
      for (int tried = 0; tried < 2 && !placed; tried++, left = !left)
        placed = bs_label_try (self->canvas, axes->area, text, font,
                               (BsPoint){ at + (left ? -5 : 5), axes->area.y + 3 }, (BsPoint){ left, 0 });
    }
}

void
bs_line_label_regions (const BsLine *self, const BsAxes *axes)
{
  BsRect strip = { axes->area.x - 20, axes->area.y - 24, axes->area.width + 32, 24 };

  if (self->canvas->style.thumbnail)
    return;
  for (guint i = 1; i < self->movable->n && bs_decision_domain (self->problem) == BS_DOMAIN_CONTINUOUS; i++)
    {
      double x = self->movable->edges[i];

      if (!is_boundary (self, i) || !bs_range_contains (self->range, x))
        continue;

      /* Two close boundaries stand one each side. */
      BsDigits value = bs_decision_format_x (self->solution, x, self->scene->view.digits);
      BsFont font = { BS_INK, .bold = TRUE };
      double at = bs_axes_x (axes, x), width = bs_text_size (self->canvas, value.text, font).x + 8;
      gboolean crowded = self->movable->n < 9 && bs_axes_x (axes, self->movable->edges[i + 1]) - at < width;
      BsPoint middle = { at - 3 * crowded, strip.y + strip.height / 2 };

      bs_canvas_tag_label (self->canvas, BS_LAYER_BOUNDARIES, "boundary %u", i);
      if (!bs_label_try (self->canvas, strip, value.text, font, middle, (BsPoint){ crowded ? 1 : 0.5, 0.5 })
          && self->movable->n < 9)
        bs_label_try (self->canvas, strip, value.text, font, (BsPoint){ at + 3, middle.y }, (BsPoint){ 0, 0.5 });
    }
  label_best (self, axes, strip);
  for (guint i = 0; i < self->regions->n; i++)
    name_region (self, axes, strip, i);
  note_off_plot (self, axes, FALSE);
  note_off_plot (self, axes, TRUE);
}
