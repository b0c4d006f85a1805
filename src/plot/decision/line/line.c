#include "plot/decision/line/line.h"

#include "model/decision/edits.h"
#include "model/view.h"
#include "plot/decision/rows/layers.h"

#define HEADROOM 1.2
#define LEAST_HEADROOM 1.03

/* P(error|x) under the rule in force: what the other classes' posteriors sum to. It is 0 where the rule rejects. */
static void
draw_error (const BsLine *self, const BsAxes *axes, gboolean outlined)
{
  g_autofree BsPoint *points = g_new (BsPoint, self->curves->n + 2 * (gsize) self->regions->n);
  guint count = 0;

  for (guint i = 0; i < self->regions->n; i++)
    {
      int action = self->regions->actions[i];
      guint first, n = bs_line_slice (self, self->regions, i, &first);

      for (guint p = first; p < first + n; p++)
        {
          BsPoint point = bs_line_curve (self, BS_CURVE_POSTERIOR, MAX (action, 0))[p];

          points[count++] = (BsPoint){ point.x, action >= 0 ? 1 - point.y : action == BS_REJECT ? 0 : NAN };
          if (self->bars && outlined)
            bs_draw_box (self->canvas, axes, (BsRange){ point.x - 0.3, point.x + 0.3 },
                         (BsRange){ 0, fmax (points[count - 1].y, 0) }, (BsBrush){ BS_MUTED, 0.6 });
        }
    }
  if (self->bars)
    return;
  bs_draw_between (self->canvas, axes, points, NULL, count, (BsBrush){ BS_MUTED, 0.2 });
  if (outlined)
    bs_draw_curve (self->canvas, axes, _ ("P(error | x)"), points, count, (BsPen){ BS_INK, 2 });
}

static void
label_error_area (const BsLine *self, const BsAxes *axes)
{
  for (guint i = 1;
       i < self->movable->n && !self->bars && self->n == 2 && !self->best && !self->problem->classes.can_reject; i++)
    {
      double x = self->movable->edges[i], step = 45 * (self->range.high - self->range.low) / axes->area.width,
             beside = x - step;
      BsPosterior at;

      bs_classes_posterior (&self->problem->classes, &beside, &at);
      if (bs_range_contains (self->range, beside) && self->movable->actions[i - 1] >= 0
          && (1 - at.posterior[self->movable->actions[i - 1]]) * axes->area.height > 32)
        {
          bs_label_try (self->canvas, axes->area, _ ("P(error | x)"), (BsFont){ BS_MUTED, BS_TEXT_SMALL },
                        (BsPoint){ bs_axes_x (axes, x) - 5, axes->area.y + axes->area.height - 2 }, (BsPoint){ 1, 1 });
          return;
        }
    }
}

static BsRange
risk_range (const BsClasses *classes)
{
  BsRange range = { 0, classes->can_reject ? classes->reject_cost : 0 };

  for (guint i = 0; i < classes->n; i++)
    for (guint j = 0; j < classes->n; j++)
      range = (BsRange){ fmin (range.low, classes->loss[i][j]), fmax (range.high, classes->loss[i][j]) };
  return (BsRange){ range.low, range.high + 0.04 * (range.high - range.low) };
}

static gboolean
shows_evidence (const BsLine *self)
{
  return self->scene->view.options[BS_OPTION_EVIDENCE] != 0;
}

/* Near a pole it is left out, as the class's own curve is. */
static double
evidence_top (const BsLine *self)
{
  double top = 0;

  for (guint p = 0; p < self->curves->n; p++)
    {
      gboolean near_pole = FALSE;

      for (guint k = 0; k < self->n; k++)
        near_pole |= bs_line_curve (self, BS_CURVE_LIKELIHOOD, k)[p].y > 1.1 * self->tops[k];
      top = fmax (top, near_pole ? 0 : bs_line_curve (self, BS_CURVE_EVIDENCE, 0)[p].y);
    }
  return top;
}

static BsRange
density_range (const BsLine *self, gboolean joint)
{
  double top = joint && shows_evidence (self) ? evidence_top (self) : 0;

  for (guint k = 0; k < self->n; k++)
    top = fmax (top, (joint ? self->problem->classes.priors[k] : 1) * fmax (self->tops[k], bs_data_height (self, k)));
  return (BsRange){ 0, HEADROOM * top };
}

static gboolean
is_lifting_peak (const BsCanvas *canvas)
{
  return canvas->dragging
         && (canvas->hovered.apply == bs_edit_peak_and_prior || canvas->focused.apply == bs_edit_peak_and_prior);
}

static BsAxes
make_axes (const BsLine *self, guint panel)
{
  gboolean continuous = bs_decision_domain (self->problem) == BS_DOMAIN_CONTINUOUS;
  BsAxes axes = {
    bs_kind_decision.panels[panel].key,
    { self->range, bs_feature_name (self->problem, 0), .zooms = TRUE, .whole = !continuous,
      .names = self->problem->outcomes },
    { { 0, 1.04 } },
    .weight = panel <= BS_PANEL_JOINT ? 1.9 : 1,
    .click = BS_EDIT (bs_edit_probe, 0, 0),
  };

  switch (panel)
    {
    case BS_PANEL_LIKELIHOOD:
      axes.y = (BsAxis){ density_range (self, FALSE), continuous ? "p(x | ω)" : "P(x | ω)" };
      break;
    case BS_PANEL_JOINT:
      axes.y = (BsAxis){ density_range (self, TRUE), continuous ? "p(x | ω) P(ω)" : "P(x | ω) P(ω)" };
      break;
    case BS_PANEL_POSTERIOR:
      axes.y.title = "P(ω | x)";
      break;
    case BS_PANEL_ERROR:
      axes.y = (BsAxis){ { 0, self->n == 2 && !self->best && !bs_decision_has_costs (self->problem) ? 0.55 : 1.04 },
                         _ ("P(error | x)") };
      break;
    case BS_PANEL_RISK:
      axes.y = (BsAxis){ risk_range (&self->problem->classes), "R(α | x)" };
      break;
    default:
      axes.y = (BsAxis){ bs_line_ratio_range (self), _ ("log ratio") };
    }

  double wanted = axes.y.range.high;
  if (panel != BS_PANEL_POSTERIOR)
    axes.y.range = bs_canvas_range (self->canvas, axes.key, axes.y.range);
  /* The axis holds still in a drag, until a peak that is being lifted reaches its top and pushes it. */
  if (panel == BS_PANEL_JOINT && is_lifting_peak (self->canvas))
    axes.y.range.high = fmax (axes.y.range.high, LEAST_HEADROOM / HEADROOM * wanted);
  return axes;
}

static void
draw_evidence (const BsLine *self, const BsAxes *axes)
{
  const BsPoint *points = bs_line_curve (self, BS_CURVE_EVIDENCE, 0);
  BsPen pen = { BS_MUTED, 1.6, BS_DASH_LONG };

  for (guint p = 0; self->bars && p < self->curves->n; p++)
    bs_draw_curve (self->canvas, axes, NULL,
                   (BsPoint[]){ { points[p].x - 0.4, points[p].y }, { points[p].x + 0.4, points[p].y } }, 2,
                   (BsPen){ BS_MUTED, 1.6 });
  if (!self->bars)
    bs_draw_curve (self->canvas, axes, _ ("evidence p(x)"), points, self->curves->n, pen);
}

static void
label_evidence (const BsLine *self, const BsAxes *axes)
{
  BsPoint best = { NAN, NAN };
  double clearest = 0;

  /* Where it stands furthest above every class. */
  for (guint p = 0; p < self->curves->n; p++)
    {
      BsPoint point = bs_line_curve (self, BS_CURVE_EVIDENCE, 0)[p];
      double highest = 0;

      for (guint k = 0; k < self->n; k++)
        highest = fmax (highest, bs_line_curve (self, BS_CURVE_JOINT, k)[p].y);
      if (point.y <= axes->y.range.high && point.y - highest > clearest)
        clearest = (best = point).y - highest;
    }
  bs_label_place (
      self->canvas, axes->area,
      &(BsLabel){ _ ("evidence p(x)"), { BS_MUTED }, bs_axes_point (axes, best.x, best.y), { -1, -1 }, 5, 120 });
}

static void
draw_probe (const BsLine *self, const BsAxes *axes)
{
  bs_draw_vertical (self->canvas, axes, self->probe, (BsPen){ BS_MUTED, 1, BS_DASH_DOTS });
  bs_handle_add (self->canvas, axes,
                 (BsHandle){ BS_EDIT (bs_edit_probe, 0, 0), _ ("Probe"), BS_HANDLE_LINE, BS_MOVES_ACROSS, self->probe,
                             0, BS_MUTED });
}

static void
draw_layers (const BsLine *self, const BsAxes *axes, guint panel, BsCurveGroup group)
{
  const BsClasses *classes = &self->problem->classes;

  bs_line_tint_regions (self, axes);
  if (panel <= BS_PANEL_JOINT)
    bs_data_draw_rows (self, axes, group);
  if (panel == BS_PANEL_JOINT)
    bs_line_shade_errors (self, axes);
  if (panel == BS_PANEL_JOINT || panel == BS_PANEL_RISK)
    bs_line_shade_avoidable (self, axes, group);
  if (panel == BS_PANEL_JOINT && shows_evidence (self))
    draw_evidence (self, axes);
  if (panel == BS_PANEL_ERROR
      || (panel == BS_PANEL_POSTERIOR && self->n == 2 && !bs_scene_shows (self->scene, BS_PANEL_ERROR)))
    draw_error (self, axes, panel == BS_PANEL_ERROR);
  if (panel == BS_PANEL_RISK && classes->can_reject)
    bs_draw_horizontal (self->canvas, axes, classes->reject_cost, (BsPen){ BS_MUTED, 2 });
  if (panel != BS_PANEL_ERROR && panel != BS_PANEL_RATIO)
    {
      bs_line_draw_classes (self, axes, group);
      bs_line_draw_ghost (self, axes, group);
    }
  if (panel == BS_PANEL_JOINT && bs_scene_shows (self->scene, BS_PANEL_SIMULATION))
    bs_line_draw_draws (self, axes);
  draw_probe (self, axes);
  bs_line_draw_boundaries (self, axes);
  if (panel == BS_PANEL_RATIO)
    bs_line_draw_ratio (self, axes);
}

static void
draw_panel (const BsLine *self, const BsAxes *axes, guint panel, gboolean top)
{
  BsCurveGroup group = panel == BS_PANEL_RISK ? BS_CURVE_RISK : MIN (panel - BS_PANEL_LIKELIHOOD, BS_CURVE_POSTERIOR);

  bs_axes_begin (self->canvas, axes);
  draw_layers (self, axes, panel, group);
  bs_axes_end (self->canvas, axes);

  if (panel <= BS_PANEL_JOINT)
    bs_line_add_grips (self, axes, group);
  if (panel == BS_PANEL_POSTERIOR || panel == BS_PANEL_RISK)
    bs_line_mark_probe (self, axes, group);
  if (top && !self->canvas->style.thumbnail)
    bs_line_label_regions (self, axes);
  if (panel <= BS_PANEL_JOINT || panel == BS_PANEL_RISK || (top && panel == BS_PANEL_POSTERIOR))
    bs_line_label_classes (self, axes, group);
  if (panel == BS_PANEL_JOINT || panel == BS_PANEL_RISK)
    bs_line_label_avoidable (self, axes, group);
  if (panel == BS_PANEL_JOINT)
    bs_line_label_errors (self, axes);
  if (panel == BS_PANEL_JOINT && shows_evidence (self))
    label_evidence (self, axes);
  if (panel == BS_PANEL_POSTERIOR && !bs_scene_shows (self->scene, BS_PANEL_ERROR))
    label_error_area (self, axes);
  if (panel == BS_PANEL_RISK && self->problem->classes.can_reject)
    bs_label_place (self->canvas, axes->area,
                    &(BsLabel){ _ ("reject"),
                                { BS_MUTED, .bold = TRUE },
                                { axes->area.x + 40, bs_axes_y (axes, self->problem->classes.reject_cost) },
                                { 0, -1 },
                                3,
                                60 });
  if (top)
    bs_data_label_rows (self, axes);
}

void
bs_line_draw (BsCanvas *canvas, BsRect box, const BsScene *scene, gboolean keyed)
{
  const BsDecisionSolution *solution = bs_decision_solution (scene->solution);
  const BsDecision *problem = bs_scene_decision (scene);
  g_autoptr (BsRegions) movable = bs_decision_movable_regions (solution);
  BsLine self = { canvas,
                  scene,
                  problem,
                  solution,
                  solution->decider->regions,
                  movable,
                  solution->best,
                  problem->classes.n,
                  .keyed = keyed,
                  .probe = NAN };
  BsAxes stack[BS_PANEL_RATIO + 1];
  guint panels[BS_PANEL_RATIO + 1], n = 0;

  self.range = bs_canvas_zoomed (
      canvas, &scene->view, 0,
      problem->outcomes ? bs_canvas_printf (canvas, "x%u", g_strv_length (problem->outcomes)) : "x", solution->extent);
  if (canvas->style.with_probe)
    bs_decision_probe_point (scene, &self.probe);
  /* An exported figure has to show the point that was asked about, unless it was zoomed on purpose. */
  if (!canvas->style.interactive && isnan (scene->view.zoom[0].low) && !isnan (self.probe)
      && !bs_range_contains (self.range, self.probe))
    {
      double margin = (self.range.high - self.range.low) / 20;

      self.range = (BsRange){ fmin (self.range.low, self.probe - margin), fmax (self.range.high, self.probe + margin) };
    }
  bs_line_sample (&self, box.width);
  for (guint panel = BS_PANEL_LIKELIHOOD; panel <= BS_PANEL_RATIO; panel++)
    if (bs_scene_shows (scene, panel))
      {
        stack[n] = make_axes (&self, panel);
        panels[n++] = panel;
      }

  if (!canvas->style.thumbnail)
    bs_rect_take_top (&box, 24);
  bs_axes_arrange (canvas, box, stack, n);
  for (guint i = 0; i < n; i++)
    draw_panel (&self, &stack[i], panels[i], i == 0);
  bs_curves_free (self.curves);
}
