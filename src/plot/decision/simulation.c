/* The `simulation` panel: the counted error settling on the exact one. And the draws themselves, under the curves. */
#include "model/decision/simulation.h"

#include "model/decision/words.h"
#include "model/view.h"
#include "plot/decision/line/line.h"
#include "plot/decision/panels.h"

#define FUNNEL_POINTS 60

/* The SD of one draw's cost. */
static double
cost_spread (const BsClasses *classes, const BsPerformance *result)
{
  double variance = 0;

  for (guint j = 0; j < classes->n; j++)
    {
      variance += classes->priors[j] * result->rejected[j] * pow (classes->reject_costs[j] - result->risk, 2);
      for (guint i = 0; i < classes->n; i++)
        variance += classes->priors[j] * result->confusion[i][j] * pow (classes->loss[i][j] - result->risk, 2);
    }
  return sqrt (variance);
}

void
bs_simulation_draw (BsCanvas *canvas, BsRect box, const BsScene *scene)
{
  const BsDecisionSolution *solution = bs_decision_solution (scene->solution);
  const BsDecision *problem = bs_scene_decision (scene);
  const BsSimulationRun *run = bs_decision_simulate (solution);
  gboolean costs = bs_decision_has_costs (problem);
  double exact = solution->performance.risk, spread = cost_spread (&problem->classes, &solution->performance),
         decades = log10 (BS_MAX_DRAWS);
  BsPoint trace[G_N_ELEMENTS (run->steps)], upper[FUNNEL_POINTS], lower[FUNNEL_POINTS];
  BsRange height = { fmax (exact - spread / 2, fmin (0, 2 * exact)), exact + spread / 2 };
  BsAxes axes = { "simulation",
                  { { 0, decades }, _ ("draws"), .powers = TRUE },
                  { bs_canvas_range (canvas, "simulation", height), costs ? _ ("mean cost") : _ ("share wrong") } };

  if (!run)
    {
      bs_side_panel_begin (canvas, box, &axes, "…");
      bs_axes_end (canvas, &axes);
      return;
    }
  for (guint i = 0; i < run->n_steps; i++)
    trace[i] = (BsPoint){ log10 (run->steps[i].draws), run->steps[i].risk };
  for (guint i = 0; i < FUNNEL_POINTS; i++)
    {
      double x = decades * i / (FUNNEL_POINTS - 1), reach = 2 * spread / pow (10, x / 2);

      upper[i] = (BsPoint){ x, exact + reach };
      lower[i] = (BsPoint){ x, exact - reach };
    }

  bs_side_panel_begin (canvas, box, &axes,
                       bs_canvas_printf (canvas, _ ("%1$'u wrong in %2$'u draws%3$s"), (guint) run->errors,
                                         solution->draws, bs_model_mark (problem)));
  bs_canvas_tag (canvas, BS_LAYER_INTERVALS, "funnel");
  bs_draw_between (canvas, upper, lower, FUNNEL_POINTS, (BsBrush){ BS_MUTED, 0.14 });
  bs_canvas_tag (canvas, BS_LAYER_GUIDES, "exact");
  bs_draw_horizontal (canvas, exact, (BsPen){ BS_INK, 1, BS_DASH_LONG });
  bs_canvas_tag (canvas, BS_LAYER_CURVES, "counted");
  bs_draw_curve (canvas, _ ("counted"), trace, run->n_steps, (BsPen){ 0, 1.8 });
  bs_axes_end (canvas, &axes);

  BsPoint last = trace[run->n_steps - 1],
          at = bs_axes_point (&axes, last.x, CLAMP (last.y, axes.y.range.low, axes.y.range.high));
  BsDigits (*format) (double, int) = costs ? bs_format : bs_format_percent;
  bs_canvas_tag (canvas, BS_LAYER_ESTIMATES, "counted");
  bs_draw_marker (canvas, at, BS_MARKER_DOT, 4, 0, TRUE);
  bs_canvas_tag_label (canvas, BS_LAYER_GUIDES, "exact");
  bs_label_place (canvas, bs_canvas_printf (canvas, _ ("exact: %s"), format (exact, scene->view.digits).text),
                  (BsFont){ BS_INK, BS_TEXT_SMALL }, bs_axes_point (&axes, 0.86 * decades, exact),
                  (BsLeeway){ { 0, 1 }, .gap = 8, .reach = 60, .names = BS_NAMES_LINE });
  bs_canvas_tag_label (canvas, BS_LAYER_ESTIMATES, "counted");
  bs_label_place (canvas, bs_canvas_printf (canvas, _ ("counted: %s"), format (last.y, scene->view.digits).text),
                  (BsFont){ 0, BS_TEXT_SMALL, TRUE }, at, (BsLeeway){ { 1, -1 }, .gap = 7, .reach = 80 });
  bs_canvas_tag_label (canvas, BS_LAYER_INTERVALS, "funnel");
  bs_label_place (canvas, _ ("± 2 standard errors"), (BsFont){ BS_MUTED, BS_TEXT_SMALL },
                  bs_axes_point (&axes, 1.45, exact + 2 * spread / pow (10, 0.725)),
                  (BsLeeway){ { 1, -0.3 }, .gap = 4, .reach = 40, .optional = TRUE });
}

/* Each draw lies at a height of its own under its class's curve, so that the wrong ones fill the error areas. */
void
bs_line_draw_draws (const BsLine *self, const BsAxes *axes)
{
  if (!bs_scene_shows (self->scene, BS_PANEL_SIMULATION))
    return;

  const BsSimulationRun *run = bs_decision_simulate (self->solution);
  const BsClasses *classes = &self->problem->classes;
  const double golden = (sqrt (5) - 1) / 2;

  bs_canvas_tag (self->canvas, BS_LAYER_ROWS, "draws");
  for (guint i = 0; run && i < run->n_kept; i++)
    {
      guint k = run->kept[i].truth;
      double x = run->kept[i].x,
             y = fmod (golden * (i + 1), 1) * classes->priors[k] * exp (bs_density_log_pdf (classes->densities[k], x));
      BsRange bar = self->bars ? bs_line_bar (self, x, k) : (BsRange){ x, x };
      BsPoint at = bs_axes_point (axes, bar.low + (bar.high - bar.low) * (0.2 + 0.6 * fmod (G_SQRT2 * i, 1)), y);
      gboolean wrong = run->kept[i].action >= 0 && run->kept[i].action != (int) k;
      BsBrush brush = { wrong || self->bars ? BS_INK : (int) k, wrong ? 1 : 0.65 };

      if (bs_rect_contains (axes->area, at))
        bs_draw_markers (self->canvas, &at, 1, wrong ? BS_MARKER_CROSS : BS_MARKER_DOT, wrong ? 3.6 : 2, brush,
                         (BsPen){ 0 });
    }
}
