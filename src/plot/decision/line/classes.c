/* The classes' curves or bars, their names and their grips. */
#include "model/decision/edits.h"
#include "model/decision/factors.h"
#include "plot/decision/line/line.h"
#include "plot/density-points.h"
#include "plot/pins.h"

#define MAX_GRIPS 24 /* Past this many, only the open class has its own. */
#define MAX_DOTS 60
#define NAME_GAP 9.0
#define NAME_REACH 130.0
#define NUMBER_GAP 7.0 /* Where a key gives the names. */
#define NUMBER_REACH 40.0

/* In the joint panel a bar that is an error is left open, for the hatching. Among the hits, all are. */
static void
draw_bars (const BsLine *self, const BsAxes *axes, guint k)
{
  const BsPoint *points = bs_line_curve (self, self->group, k);

  for (guint p = 0; p < self->curves->n; p++)
    {
      BsRange bar = bs_line_bar (self, points[p].x, k);
      int action = bs_regions_action_at (self->regions, points[p].x);
      BsPoint outline[] = { { bar.low, 0 }, { bar.low, points[p].y }, { bar.high, points[p].y }, { bar.high, 0 } };

      if ((self->group == BS_CURVE_JOINT && action >= 0 && action != (int) k)
          || axes->key == bs_kind_decision.panels[BS_PANEL_HITS].key)
        bs_draw_curve (self->canvas, NULL, outline, 4, (BsPen){ (int) k, 1, BS_DASH_SOLID });
      else if (points[p].y > 0)
        bs_draw_box (self->canvas, bar, (BsRange){ 0, points[p].y },
                     (BsBrush){ (int) k, self->canvas->style.theme == BS_THEME_PRINT && k % 2 ? 0.45 : 0.85 });
    }
  bs_draw_series (self->canvas, self->problem->names[k], points, self->curves->n);
}

static gboolean
as_bars (const BsLine *self)
{
  return self->bars && (bs_line_has_densities (self) || self->problem->outcomes);
}

void
bs_line_draw_classes (const BsLine *self, const BsAxes *axes)
{
  for (guint k = 0; k < self->n; k++)
    {
      const BsPoint *points = bs_line_curve (self, self->group, k);

      bs_canvas_tag (self->canvas, BS_LAYER_CURVES, "class %u", k);
      if (as_bars (self))
        {
          draw_bars (self, axes, k);
          continue;
        }
      bs_draw_curve (self->canvas, self->problem->names[k], points, self->curves->n,
                     (BsPen){ (int) k,
                              self->bars                  ? 1.2
                              : self->n > BS_PALETTE_SIZE ? 1.6
                                                          : 0,
                              .lifts = self->n > 3 });
      for (guint p = 0; self->bars && self->curves->n <= MAX_DOTS && p < self->curves->n; p++)
        bs_draw_marker (self->canvas, bs_axes_point (axes, points[p].x, points[p].y), k % 4, 3.5, (int) k, TRUE);
    }
}

static void
draw_pin (const BsLine *self, const BsAxes *axes, guint pin)
{
  const BsDecisionSolution *pinned = bs_decision_solution (bs_factors_shown (bs_scene_pinned (self->scene, pin)));
  const BsDecision *problem = bs_decision (pinned->parent.problem);

  if (problem->n_features > 1 || bs_decision_domain (problem) != bs_decision_domain (self->problem)
      || !bs_transform_equal (*problem->inputs.scales, *self->problem->inputs.scales)
      || problem->of_patterns != self->problem->of_patterns
      || (problem->of_patterns
          && !g_strv_equal ((const char *const *) problem->outcomes, (const char *const *) self->problem->outcomes)))
    return;

  BsLine ghost = { .problem = problem,
                   .regions = pinned->decider->regions,
                   .n = problem->classes.n,
                   .range = self->range,
                   .group = self->group };
  bs_line_sample (&ghost, axes->area.width);
  bs_pin_tag (self->canvas, pin);
  for (guint k = 0; k < ghost.n; k++)
    {
      const BsPoint *points = bs_line_curve (&ghost, self->group, k);

      for (guint p = 0; as_bars (&ghost) && p < ghost.curves->n; p++)
        {
          BsRange bar = bs_line_bar (&ghost, points[p].x, k);

          bs_draw_curve (self->canvas, NULL, (BsPoint[]){ { bar.low, points[p].y }, { bar.high, points[p].y } }, 2,
                         (BsPen){ BS_INK, 2, BS_DASH_SOLID, 0.4 });
        }
      if (!as_bars (&ghost))
        bs_draw_curve (self->canvas, NULL, points, ghost.curves->n, bs_pin_pen (pin, (int) k, 1.6));
    }
  for (guint i = 1; i < ghost.regions->n && !bs_canvas_hides (self->canvas, BS_LAYER_BOUNDARIES); i++)
    bs_draw_vertical (self->canvas, ghost.regions->edges[i], bs_pin_pen (pin, BS_MUTED, 1));
  bs_curves_free (ghost.curves);
}

void
bs_line_draw_pins (const BsLine *self, const BsAxes *axes)
{
  for (guint pin = 0; pin < bs_scene_count_pins (self->scene); pin++)
    draw_pin (self, axes, pin);
}

/* The highest point in view or, for a risk, the lowest. Of several as good, the middle one. */
static BsPoint
telling_point (const BsLine *self, const BsAxes *axes, guint k)
{
  const BsPoint *points = bs_line_curve (self, self->group, k);
  double sign = self->group == BS_CURVE_RISK ? -1 : 1, best = -INFINITY,
         slack = (axes->y.range.high - axes->y.range.low) / (bs_line_has_densities (self) ? 1e6 : 60);
  guint first = 0, last;

  for (guint p = 0; p < self->curves->n; p++)
    if (bs_range_contains (self->range, points[p].x) && points[p].y <= axes->y.range.high)
      best = fmax (best, sign * points[p].y);
    /* While a drag lifts a peak out of view, its two flanks would take turns. */
    else if (points[p].y > axes->y.range.high && self->canvas->dragging && sign > 0 && best > 0)
      break;
  if (isinf (best))
    return (BsPoint){ NAN, NAN };
  while (!(fabs (sign * points[first].y - best) <= slack && bs_range_contains (self->range, points[first].x)))
    first++;
  for (last = first; last + 1 < self->curves->n && fabs (sign * points[last + 1].y - best) <= slack;)
    last++;

  BsPoint point = { self->bars ? points[(first + last) / 2].x : (points[first].x + points[last].x) / 2, sign * best };
  BsRange bar = bs_line_bar (self, point.x, k);
  return bs_axes_point (axes, as_bars (self) ? (bar.low + bar.high) / 2 : point.x, point.y);
}

void
bs_line_label_classes (const BsLine *self, const BsAxes *axes)
{
  BsLeeway leeway = { { 0, -1 },
                      self->keyed ? NUMBER_GAP : NAME_GAP,
                      self->keyed ? NUMBER_REACH : NAME_REACH,
                      BS_NAMES_PEAK,
                      .optional = !self->top };

  /* Lower down, the posteriors go by the colours of the curves above. */
  if (self->group == BS_CURVE_POSTERIOR && !self->top)
    return;
  for (guint k = 0; k < self->n; k++)
    {
      g_autofree char *action = self->group == BS_CURVE_RISK ? bs_decision_action_words (self->problem, (int) k) : NULL;
      const char *text = self->keyed ? bs_canvas_printf (self->canvas, "%u", k + 1)
                         : action    ? action
                                     : bs_class_name (self->problem, k);
      BsFont font = { (int) k, self->n > BS_PALETTE_SIZE ? 11 : 0, TRUE };

      bs_canvas_tag_label (self->canvas, BS_LAYER_CURVES, "class %u", k);
      bs_label_place (self->canvas, text, font, telling_point (self, axes, k), leeway);
    }
}

static void
add_grip (const BsLine *self, guint k, guint index)
{
  const BsDensity *density = self->problem->classes.densities[k];
  BsGrip grip = bs_density_grip (density, index);
  gboolean counts = density->family->domain == BS_DOMAIN_COUNT;
  double weight = bs_line_weight (self, k);
  /* One combination's priors are not the problem's own. */
  gboolean lifts = self->group == BS_CURVE_JOINT && !self->problem->is_combination;
  const char *name = bs_class_name (self->problem, k);
  double mirror = 2 * grip.peak - grip.shoulder,
         heights[] = { bs_density_log_pdf (density, grip.peak),
                       bs_density_log_pdf (density, isnan (mirror) ? grip.peak : mirror) };

  /* On a symmetric curve the shoulder goes on the outer side, clear of the errors. */
  if (!counts && density->n_components < 2 && heights[1] < heights[0]
      && fabs (heights[1] - bs_density_log_pdf (density, grip.shoulder)) < 1e-6
      && grip.peak < (self->solution->extent.low + self->solution->extent.high) / 2 && mirror > self->range.low)
    grip.shoulder = mirror;
  bs_handle_add (self->canvas,
                 (BsHandle){ lifts ? BS_EDIT (bs_edit_peak_and_prior, k, index) : BS_EDIT (bs_edit_peak, k, index),
                             lifts ? bs_canvas_printf (self->canvas, _ ("Position and prior of %s"), name)
                                   : bs_canvas_printf (self->canvas, _ ("Position of %s"), name),
                             BS_HANDLE_ROUND, lifts ? BS_MOVES_FREELY : BS_MOVES_ACROSS, grip.peak,
                             weight * exp (bs_density_log_pdf (density, counts ? round (grip.peak) : grip.peak)),
                             (int) k });
  if (!isnan (grip.shoulder))
    bs_handle_add (
        self->canvas,
        (BsHandle){ BS_EDIT (bs_edit_shoulder, k, index), bs_canvas_printf (self->canvas, _ ("Spread of %s"), name),
                    BS_HANDLE_SQUARE, BS_MOVES_ACROSS, grip.shoulder,
                    weight * exp (bs_density_log_pdf (density, counts ? round (grip.shoulder) : grip.shoulder)),
                    (int) k });
}

/* The top of a category's bar sets that probability. */
static gboolean
drag_bar (BsChange *change, GError **error)
{
  change->input.value = fmin (fmax (bs_round_to (change->input.y, 0.001), 0), 1);
  return bs_edit_parameter (change, error);
}

static gboolean
drag_joint_bar (BsChange *change, GError **error)
{
  change->input.y /= bs_decision (change->base)->classes.priors[change->i];
  return drag_bar (change, error);
}

void
bs_line_add_grips (const BsLine *self, const BsAxes *axes)
{
  gboolean joint = self->group == BS_CURVE_JOINT;
  guint total = 0;

  if (!self->canvas->style.interactive || self->problem->of_patterns
      || (self->problem->is_combination && self->problem->outcomes && joint))
    return;
  for (guint k = 0; k < self->n; k++)
    total += self->problem->outcomes ? self->curves->n : bs_density_n_grips (self->problem->classes.densities[k]);
  for (guint k = 0; k < self->n; k++)
    {
      const BsPoint *points = bs_line_curve (self, self->group, k);

      if (total > MAX_GRIPS && self->n > 5 && self->scene->view.options[BS_OPTION_OPEN_CLASS] != k)
        continue;
      for (guint i = 0; i < bs_density_n_grips (self->problem->classes.densities[k]); i++)
        add_grip (self, k, i);
      bs_handles_add_points (self->canvas, self->problem->classes.densities[k], bs_line_weight (self, k),
                             (BsHandle){ joint ? BS_EDIT (bs_edit_joint_point, k, 0) : BS_EDIT (bs_edit_point, k, 0),
                                         bs_class_name (self->problem, k), .colour = (int) k });
      for (guint p = 0; self->problem->outcomes && self->curves->n <= MAX_GRIPS && p < self->curves->n; p++)
        {
          BsRange bar = bs_line_bar (self, points[p].x, k);
          guint i = (guint) points[p].x;

          bs_handle_add (self->canvas,
                         (BsHandle){ joint ? BS_EDIT (drag_joint_bar, k, i) : BS_EDIT (drag_bar, k, i),
                                     bs_canvas_printf (self->canvas, "P(%s | %s)", bs_outcome_name (self->problem, i),
                                                       bs_class_name (self->problem, k)),
                                     BS_HANDLE_SQUARE, BS_MOVES_UP, (bar.low + bar.high) / 2, points[p].y, (int) k });
        }
    }
}

void
bs_line_mark_probe (const BsLine *self, const BsAxes *axes)
{
  BsRange within = bs_inputs_within (&self->problem->inputs, 0);
  BsClassPosterior at;

  if (!bs_range_contains (self->range, self->probe) || as_bars (self))
    return;
  bs_classes_posterior (&self->problem->classes, &(double){ CLAMP (self->probe, within.low, within.high) }, &at);
  for (guint k = 0; k < self->n; k++)
    {
      double y = self->group == BS_CURVE_RISK ? at.risks[k] : at.posterior[k];

      bs_canvas_tag (self->canvas, BS_LAYER_PROBE, "class %u", k);
      if (self->n <= 3 || y > 0.005)
        bs_draw_point (self->canvas, self->probe, y, BS_MARKER_DOT, 4.5, (int) k);
    }
}
