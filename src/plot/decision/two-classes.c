/* The `roc` and `prior-sweep` panels. */
#include "model/decision/two-classes.h"

#include "math/decide/roc.h"
#include "math/numeric/extremum.h"
#include "model/decision/edits.h"
#include "model/decision/words.h"
#include "plot/decision/panels.h"
#include "plot/decision/rows/layers.h"
#include "plot/pins.h"

#define AUC_INSET ((BsPoint){ 12, 6 })
#define SWEEP_POINTS 201
#define MINIMAX_TOLERANCE 1e-4
#define MAX_CORNERS 40

/* A drag may stray outside the square. */
static gboolean
drag_operating_point (BsChange *change, GError **error)
{
  change->input.value = CLAMP (change->input.value, 0, 1);
  change->i = BS_RULE_NEYMAN_PEARSON;
  return bs_edit_rate (change, error);
}

static gboolean
drag_prior (BsChange *change, GError **error)
{
  change->input.value = CLAMP (change->input.value, 0, 1);
  return bs_edit_prior (change, error);
}

/* With a pen, it is a pinned one. */
static void
draw_roc_curve (BsCanvas *canvas, const BsDecisionSolution *solution, const BsPen *ghost)
{
  const BsDecision *problem = bs_decision (solution->parent.problem);
  const GArray *roc = problem->classes.n == 2 ? bs_two_classes_roc (solution) : NULL;
  gboolean corners = roc && !ghost && bs_decision_domain (problem) != BS_DOMAIN_CONTINUOUS && roc->len <= MAX_CORNERS;
  int colour = (int) problem->rule.positive;

  if (!roc)
    return;

  g_autofree BsPoint *points = g_new (BsPoint, roc->len);
  for (guint i = 0; i < roc->len; i++)
    points[i] =
        (BsPoint){ g_array_index (roc, BsRocPoint, i).false_alarm, g_array_index (roc, BsRocPoint, i).sensitivity };
  if (!ghost)
    {
      bs_canvas_tag (canvas, BS_LAYER_REGIONS, "auc");
      bs_draw_between (canvas, points, NULL, roc->len, (BsBrush){ colour, 0.08 });
      bs_canvas_tag (canvas, BS_LAYER_CURVES, "roc");
    }
  bs_draw_curve (canvas, ghost ? NULL : _ ("ROC curve"), points, roc->len,
                 ghost ? *ghost : (BsPen){ colour, corners ? 1.4 : 0, BS_DASH_SOLID });
  for (guint i = 0; corners && i < roc->len; i++)
    bs_draw_point (canvas, points[i].x, points[i].y, BS_MARKER_DOT, 3, colour);
}

static void
mark_point (BsCanvas *canvas, const BsAxes *axes, const char *key, BsHandle handle, const char *text, BsPoint towards)
{
  BsPoint at = bs_axes_point (axes, handle.x, handle.y);

  if (!bs_range_contains (axes->y.range, handle.y) || isnan (handle.x))
    return;
  bs_canvas_tag (canvas, BS_LAYER_ESTIMATES, "%s", key);
  bs_draw_marker (canvas, at, BS_MARKER_DIAMOND, 5, BS_INK, TRUE);
  bs_handle_add (canvas, handle);
  bs_canvas_tag_label (canvas, BS_LAYER_ESTIMATES, "%s", key);
  bs_label_place (canvas, text, (BsFont){ BS_INK, BS_TEXT_SMALL }, at, (BsLeeway){ towards, .gap = 9, .reach = 90 });
}

void
bs_roc_draw (BsCanvas *canvas, BsRect box, const BsScene *scene)
{
  const BsDecisionSolution *solution = bs_decision_solution (scene->solution);
  const BsDecision *problem = bs_scene_decision (scene);
  BsRates rates = bs_rates_from_performance (&solution->performance, &problem->classes, problem->rule.positive);
  BsAxes axes = { "roc", { { -0.02, 1.02 }, _ ("false alarms") }, { { 0, 1.03 }, _ ("sensitivity") } };
  int digits = scene->view.digits;

  bs_side_panel_begin (
      canvas, box, &axes,
      bs_canvas_printf (canvas, _ ("ROC, with %s positive"), bs_class_name (problem, problem->rule.positive)));
  bs_canvas_tag (canvas, BS_LAYER_GUIDES, "chance");
  bs_draw_curve (canvas, NULL, (BsPoint[]){ { 0, 0 }, { 1, 1 } }, 2, (BsPen){ BS_MUTED, 1, BS_DASH_DOTS });
  for (guint pin = 0; pin < bs_scene_count_pins (scene); pin++)
    {
      BsPen pen = bs_pin_pen (pin, (int) problem->rule.positive, 1.6);

      bs_pin_tag (canvas, pin);
      draw_roc_curve (canvas, bs_decision_solution (bs_scene_pinned (scene, pin)), &pen);
    }
  draw_roc_curve (canvas, solution, NULL);
  bs_data_draw_roc (canvas, &axes, scene);
  bs_axes_end (canvas, &axes);

  double area = bs_two_classes_auc (solution);
  bs_canvas_tag_label (canvas, BS_LAYER_REGIONS, "auc");
  bs_label_corner (canvas,
                   bs_canvas_printf (canvas, "AUC = %s%s", isnan (area) ? "…" : bs_format (area, digits).text,
                                     bs_model_mark (problem)),
                   (BsFont){ BS_INK }, (BsPoint){ 1, 1 }, AUC_INSET);
  mark_point (canvas, &axes, "operating point",
              (BsHandle){ BS_EDIT (drag_operating_point, 0, 0), _ ("Operating point"), BS_HANDLE_DIAMOND,
                          BS_MOVES_ACROSS, rates.false_alarm, rates.sensitivity, BS_INK },
              bs_canvas_printf (canvas, _ ("%1$s found,\n%2$s false alarms%3$s"),
                                bs_format_percent (rates.sensitivity, MAX (digits - 1, 2)).text,
                                bs_format_percent (rates.false_alarm, MAX (digits - 1, 2)).text,
                                bs_model_mark (problem)),
              (BsPoint){ 1, 1 });
}

/* The mean cost of the rule in force on one class. */
static double
class_risk (const BsDecisionSolution *solution, const BsClasses *classes, guint truth)
{
  const BsPerformance *result = &solution->performance;

  return classes->loss[0][truth] * result->confusion[0][truth] + classes->loss[1][truth] * result->confusion[1][truth]
         + classes->reject_costs[truth] * result->rejected[truth];
}

static double
bayes_risk_at (double prior, gpointer solution)
{
  const BsDecision *problem = bs_decision (((BsSolution *) solution)->problem);

  return bs_roc_bayes_risk (bs_two_classes_roc (solution), &problem->classes, problem->rule.positive, prior);
}

/* The Bayes risk is concave in the prior. */
static BsPoint
find_minimax (const BsDecisionSolution *solution)
{
  BsExtremumSearch search = { bayes_risk_at, (gpointer) solution, { 0, 1 }, MINIMAX_TOLERANCE };
  BsRootPoint peak = bs_extremum_find (search, (BsRootPoint){ 0.5, bayes_risk_at (0.5, search.data) });

  return (BsPoint){ peak.x, peak.value };
}

void
bs_prior_sweep_draw (BsCanvas *canvas, BsRect box, const BsScene *scene)
{
  const BsDecisionSolution *solution = bs_decision_solution (scene->solution);
  const BsDecision *problem = bs_scene_decision (scene);
  const BsClasses *classes = &problem->classes;
  const GArray *roc = bs_two_classes_roc (solution);
  guint positive = problem->rule.positive;
  gboolean costs = bs_decision_has_costs (problem);
  BsPoint curve[SWEEP_POINTS],
      line[] = { { 0, class_risk (solution, classes, 1 - positive) }, { 1, class_risk (solution, classes, positive) } };
  BsRange height = { 0, 0 };

  for (guint i = 0; i < SWEEP_POINTS; i++)
    {
      double prior = (1 - cos (G_PI * i / (SWEEP_POINTS - 1))) / 2;

      curve[i] = (BsPoint){ prior, roc ? bs_roc_bayes_risk (roc, classes, positive, prior) : NAN };
      height = (BsRange){ fmin (height.low, curve[i].y), fmax (height.high, curve[i].y) };
    }
  height.high = fmax (height.high + 0.6 * (height.high - height.low), 1.2 * solution->performance.risk);

  BsAxes axes = { "prior-sweep",
                  { { -0.02, 1.02 }, bs_canvas_printf (canvas, _ ("prior of %s"), bs_class_name (problem, positive)) },
                  { bs_canvas_range (canvas, "prior-sweep", height), costs ? _ ("expected cost") : _ ("P(error)") } };
  bs_side_panel_begin (canvas, box, &axes,
                       bs_canvas_printf (canvas, "%s%s", _ ("If the prior were different"), bs_model_mark (problem)));
  bs_canvas_tag (canvas, BS_LAYER_CURVES, "rule kept");
  bs_draw_curve (canvas, _ ("this rule, kept"), line, 2, (BsPen){ BS_INK, 1.3, BS_DASH_LONG });
  bs_canvas_tag (canvas, BS_LAYER_CURVES, "bayes rule");
  bs_draw_curve (canvas, _ ("Bayes rule"), curve, SWEEP_POINTS, (BsPen){ (int) positive, .dash = BS_DASH_SOLID });
  bs_axes_end (canvas, &axes);

  BsPoint minimax = roc && !classes->can_reject ? find_minimax (solution) : (BsPoint){ NAN, NAN };
  BsPoint top = bs_axes_point (&axes, minimax.x, minimax.y), low = curve[(minimax.x > 0.5 ? 3 : 7) * SWEEP_POINTS / 10];
  double far = classes->priors[positive] < 0.5 ? 0.85 : 0.15, level = line[0].y + far * (line[1].y - line[0].y);
  if (level > axes.y.range.high)
    {
      level = bs_range_pad (axes.y.range, -0.12).high;
      far = (level - line[0].y) / (line[1].y - line[0].y);
    }

  bs_canvas_tag (canvas, BS_LAYER_ESTIMATES, "minimax");
  bs_draw_point (canvas, minimax.x, minimax.y, BS_MARKER_DOT, 4, (int) positive);
  mark_point (canvas, &axes, "now",
              (BsHandle){ BS_EDIT (drag_prior, positive, 0),
                          bs_canvas_printf (canvas, _ ("Prior of %s"), bs_class_name (problem, positive)),
                          BS_HANDLE_DIAMOND, BS_MOVES_ACROSS, classes->priors[positive], solution->performance.risk,
                          BS_INK },
              _ ("now"), (BsPoint){ 0, -1 });
  bs_canvas_tag_label (canvas, BS_LAYER_ESTIMATES, "minimax");
  bs_label_place (canvas, bs_canvas_printf (canvas, _ ("minimax, at %s"), bs_format (minimax.x, 2).text),
                  (BsFont){ (int) positive, BS_TEXT_SMALL }, top, (BsLeeway){ { 0, 1 }, .gap = 7, .reach = 70 });
  bs_canvas_tag_label (canvas, BS_LAYER_CURVES, "rule kept");
  bs_label_place (canvas, _ ("this rule, kept"), (BsFont){ BS_INK, BS_TEXT_SMALL }, bs_axes_point (&axes, far, level),
                  (BsLeeway){ { 0, -1 }, .gap = 4, .reach = 60, .names = BS_NAMES_LINE, .optional = TRUE });
  bs_canvas_tag_label (canvas, BS_LAYER_CURVES, "bayes rule");
  bs_label_place (
      canvas, _ ("Bayes rule"), (BsFont){ (int) positive, BS_TEXT_SMALL, TRUE }, bs_axes_point (&axes, low.x, low.y),
      (BsLeeway){ { low.x < 0.5 ? 1 : -1, 1 }, .gap = 4, .reach = 60, .names = BS_NAMES_LINE, .optional = TRUE });
}
