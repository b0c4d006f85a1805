/* The panels of a one-feature decision problem that share its x axis, and the layers that each is made of. */
#include "model/decision/edits.h"
#include "model/decision/factors.h"
#include "model/view.h"
#include "plot/decision/rows/layers.h"
#include "plot/retouching.h"

#define HEADROOM 1.2
#define LEAST_HEADROOM 1.03
#define MAX_LAYERS 12

static BsRange
risk_range (const BsLine *self)
{
  const BsClasses *classes = &self->problem->classes;
  BsRange range = { 0, 0 };

  for (guint i = 0; i < classes->n + classes->can_reject; i++)
    {
      const double *costs = i < classes->n ? classes->loss[i] : classes->reject_costs;

      for (guint j = 0; j < classes->n; j++)
        range = (BsRange){ fmin (range.low, costs[j]), fmax (range.high, costs[j]) };
    }
  return (BsRange){ range.low, range.high + 0.04 * (range.high - range.low) };
}

static BsRange
density_range (const BsLine *self)
{
  double top = self->group == BS_CURVE_JOINT ? bs_line_evidence_top (self) : 0;

  for (guint k = 0; k < self->n; k++)
    top = fmax (top, bs_line_weight (self, k) * fmax (self->tops[k], bs_data_height (self, k)));
  return (BsRange){ 0, HEADROOM * top };
}

static BsRange
error_range (const BsLine *self)
{
  return (BsRange){ 0, self->n == 2 && !self->best && !bs_decision_has_costs (self->problem) ? 0.55 : 1.04 };
}

typedef void (*LayerFunc) (const BsLine *self, const BsAxes *axes);

typedef struct
{
  guint id;
  BsCurveGroup group;
  double weight;
  BsRange (*range) (const BsLine *self); /* NULL for that of a probability. */
  const char *title, *discrete_title;
  LayerFunc inside[MAX_LAYERS], over[MAX_LAYERS]; /* Clipped to the axes, and after them. Each ends in NULL. */
} Panel;

/* From the top down. */
static const Panel panels[] = {
  { BS_PANEL_LIKELIHOOD, BS_CURVE_LIKELIHOOD, 1.9, density_range, "p(x | ω)", "P(x | ω)",
    .inside = { bs_data_draw_rows, bs_bands_draw, bs_line_draw_classes, bs_line_draw_pins, bs_line_draw_probe,
                bs_line_draw_boundaries },
    .over = { bs_line_add_grips, bs_line_label_classes, bs_bands_label } },
  { BS_PANEL_HITS, BS_CURVE_LIKELIHOOD, 1.9, density_range, "p(x | ω)", "P(x | ω)",
    .inside = { bs_line_shade_hits, bs_line_draw_classes, bs_line_draw_probe, bs_line_draw_boundaries },
    .over = { bs_line_add_grips, bs_line_label_classes, bs_line_label_hits } },
  { BS_PANEL_JOINT, BS_CURVE_JOINT, 1.9, density_range, "p(x | ω) P(ω)", "P(x | ω) P(ω)",
    .inside = { bs_data_draw_rows, bs_bands_draw, bs_line_shade_errors, bs_line_shade_avoidable, bs_line_draw_evidence,
                bs_line_draw_classes, bs_line_draw_pins, bs_line_draw_draws, bs_line_draw_probe,
                bs_line_draw_boundaries },
    .over = { bs_line_add_grips, bs_line_label_classes, bs_line_label_avoidable, bs_line_label_errors,
              bs_line_label_evidence, bs_bands_label } },
  { BS_PANEL_POSTERIOR, BS_CURVE_POSTERIOR, 1, NULL, "P(ω | x)",
    .inside = { bs_line_shade_error, bs_bands_draw, bs_line_draw_classes, bs_line_draw_pins, bs_line_draw_probe,
                bs_line_draw_boundaries },
    .over = { bs_line_mark_probe, bs_line_label_classes, bs_line_label_error, bs_bands_label } },
  { BS_PANEL_ERROR, BS_CURVE_POSTERIOR, 1, error_range, N_ ("P(error | x)"),
    .inside = { bs_line_draw_error, bs_line_draw_probe, bs_line_draw_boundaries } },
  { BS_PANEL_RISK, BS_CURVE_RISK, 1, risk_range, "R(α | x)",
    .inside = { bs_line_shade_avoidable, bs_line_draw_reject, bs_line_draw_classes, bs_line_draw_pins,
                bs_line_draw_probe, bs_line_draw_boundaries },
    .over = { bs_line_mark_probe, bs_line_label_classes, bs_line_label_avoidable, bs_line_label_reject } },
  { BS_PANEL_RATIO, BS_CURVE_POSTERIOR, 1, bs_line_ratio_range, N_ ("log ratio"),
    .inside = { bs_line_draw_probe, bs_line_draw_boundaries, bs_line_draw_ratio } },
};

static gboolean
is_lifting_peak (const BsCanvas *canvas)
{
  return canvas->dragging
         && (canvas->hovered.apply == bs_edit_peak_and_prior || canvas->focused.apply == bs_edit_peak_and_prior);
}

static BsAxes
make_axes (const BsLine *self, const Panel *panel)
{
  gboolean whole = bs_decision_domain (self->problem) != BS_DOMAIN_CONTINUOUS;
  BsRange wanted = panel->range ? panel->range (self) : (BsRange){ 0, 1.04 };
  BsAxes axes = {
    bs_kind_decision.panels[panel->id].key,
    { self->range, bs_feature_title (self->canvas, self->problem, 0), .zooms = TRUE, .whole = whole,
      .names = self->problem->outcomes, .scale = self->problem->inputs.scales[0] },
    { wanted, whole && panel->discrete_title ? panel->discrete_title : _ (panel->title) },
    panel->weight,
    bs_line_probe_edit (self->problem),
  };

  if (panel->range)
    axes.y.range = bs_canvas_range (self->canvas, axes.key, wanted);
  /* The axis holds still in a drag, until a peak that is being lifted reaches its top and pushes it. */
  if (panel->group == BS_CURVE_JOINT && is_lifting_peak (self->canvas))
    axes.y.range.high = fmax (axes.y.range.high, LEAST_HEADROOM / HEADROOM * wanted.high);
  return axes;
}

static void
draw_panel (const BsLine *self, const BsAxes *axes, const Panel *panel)
{
  bs_axes_begin (self->canvas, axes);
  bs_line_tint_regions (self, axes);
  for (const LayerFunc *layer = panel->inside; *layer; layer++)
    (*layer) (self, axes);
  bs_axes_end (self->canvas, axes);
  if (self->top)
    {
      /* These labels have few good places, so they go first. */
      bs_data_mark_cut (self, axes);
      bs_line_label_regions (self, axes);
      bs_data_label_rows (self, axes);
    }
  for (const LayerFunc *layer = panel->over; *layer; layer++)
    (*layer) (self, axes);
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
  BsAxes stack[G_N_ELEMENTS (panels)];
  const Panel *shown[G_N_ELEMENTS (panels)];
  guint n = 0;

  self.range = bs_canvas_zoomed (
      canvas, &scene->view, 0,
      problem->outcomes ? bs_canvas_printf (canvas, "x%u", g_strv_length (problem->outcomes)) : "x", solution->extent);
  if (canvas->style.with_probe)
    bs_decision_probe_point (scene, &self.probe);
  /* An exported figure has to show the point that was asked about, unless it was zoomed on purpose. */
  if (!canvas->style.interactive && isnan (bs_retouching_zoom (canvas, &scene->view, 0).low) && !isnan (self.probe)
      && !bs_range_contains (self.range, self.probe))
    {
      double margin = (self.range.high - self.range.low) / 20;

      self.range = (BsRange){ fmin (self.range.low, self.probe - margin), fmax (self.range.high, self.probe + margin) };
    }
  bs_line_sample (&self, box.width);
  for (const Panel *panel = panels; panel < panels + G_N_ELEMENTS (panels); panel++)
    if (bs_scene_shows (scene, panel->id))
      {
        self.group = panel->group;
        stack[n] = make_axes (&self, panel);
        shown[n++] = panel;
      }

  if (!canvas->style.thumbnail)
    bs_rect_take_top (&box, 24);
  bs_axes_arrange (canvas, box, stack, n);
  for (guint i = 0; i < n; i++)
    {
      self.group = shown[i]->group;
      self.top = i == 0;
      draw_panel (&self, &stack[i], shown[i]);
    }
  bs_curves_free (self.curves);
}
