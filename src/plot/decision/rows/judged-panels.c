/* The `calibration`, `precision-recall` and `features` panels, which show rows alone. */
#include "math/fit/calibration.h"
#include "model/decision/rows/words.h"
#include "plot/decision/rows/layers.h"

#define PRECISION_TOLERANCE 0.001
#define MAX_FEATURE_CURVES 5
#define KEY_LINE 16.0
#define KEY_SAMPLE 16.0

static const BsRange unit = { -0.03, 1.03 };
static const BsPen guide = { BS_MUTED, 1, BS_DASH_DOTS };

/* The rows that the fit has had least to do with. */
static BsDataPart
fairest_part (const BsDataResults *data)
{
  BsDataPart part = BS_PART_TEST;

  while (part > BS_PART_TRAINING && !data->parts[part].applies)
    part--;
  return part;
}

static const char *
title_for (BsCanvas *canvas, const char *subject, BsDataPart part)
{
  const char *const rows[BS_N_PARTS] = {
    /* Translators: a panel's title, such as "Calibration", and the rows that it shows. */
    [BS_PART_TRAINING] = _ ("on the rows"),
    [BS_PART_VALIDATED] = _ ("held out"),
    [BS_PART_TEST] = _ ("on the test rows"),
  };

  return bs_canvas_printf (canvas, "%s, %s", subject, rows[part]);
}

void
bs_calibration_draw (BsCanvas *canvas, BsRect box, const BsScene *scene)
{
  const BsDecision *problem = bs_scene_decision (scene);
  const BsDataResults *data = bs_decision_solution (scene->solution)->data;
  BsDataPart part = fairest_part (data);
  guint positive = problem->rule.positive;
  gboolean two = problem->classes.n == 2;
  const char *name = bs_class_name (problem, positive);
  int colour = two ? (int) positive : BS_INK;
  BsCalibrationBin bins[BS_MAX_CALIBRATION_BINS];
  BsPoint points[BS_MAX_CALIBRATION_BINS];
  guint n =
      data->parts[part].scores ? bs_calibrate (data->parts[part].scores, problem->classes.priors, positive, bins) : 0;
  BsAxes axes = {
    "calibration",
    { unit, two ? bs_canvas_printf (canvas, _ ("posterior of %s"), name) : _ ("greatest posterior") },
    { unit, two ? bs_canvas_printf (canvas, _ ("share that were %s"), name) : _ ("share that were right") },
  };

  bs_side_panel_begin (canvas, box, &axes, title_for (canvas, _ ("Calibration"), part));
  bs_canvas_tag (canvas, BS_LAYER_GUIDES, "true");
  bs_draw_curve (canvas, NULL, (BsPoint[]){ { 0, 0 }, { 1, 1 } }, 2, guide);
  bs_canvas_tag (canvas, BS_LAYER_INTERVALS, "shares");
  for (guint i = 0; i < n; i++)
    {
      BsRange interval = bins[i].share.interval;

      points[i] = (BsPoint){ bins[i].posterior, bins[i].share.value };
      bs_draw_curve (canvas, NULL, (BsPoint[]){ { points[i].x, interval.low }, { points[i].x, interval.high } }, 2,
                     (BsPen){ colour, 1.2, BS_DASH_SOLID, 0.45 });
    }
  bs_canvas_tag (canvas, BS_LAYER_CURVES, "shares");
  bs_draw_curve (canvas, _ ("Calibration"), points, n, (BsPen){ colour, 1.4, BS_DASH_SOLID });
  for (guint i = 0; i < n; i++)
    bs_draw_point (canvas, points[i].x, points[i].y, BS_MARKER_DOT, 3.5, colour);
  bs_axes_end (canvas, &axes);

  bs_canvas_tag_label (canvas, BS_LAYER_INTERVALS, "intervals");
  bs_label_corner (canvas, _ ("bars: 95% intervals"), (BsFont){ BS_MUTED, BS_TEXT_SMALL }, (BsPoint){ 1, 1 },
                   BS_CORNER_INSET);
}

static double
precision (double prior, BsEmpiricalPoint point)
{
  return prior * point.sensitivity / (prior * point.sensitivity + (1 - prior) * point.false_alarm);
}

void
bs_precision_recall_draw (BsCanvas *canvas, BsRect box, const BsScene *scene)
{
  const BsDecisionSolution *solution = bs_decision_solution (scene->solution);
  const BsDecision *problem = bs_scene_decision (scene);
  BsDataPart part = fairest_part (solution->data);
  guint positive = problem->rule.positive, lower;
  double prior = problem->classes.priors[positive];
  const BsEmpirical *rows = bs_data_order (solution, part, &lower);
  g_autoptr (GArray) roc = rows ? bs_empirical_roc (rows, lower, positive, PRECISION_TOLERANCE) : NULL;
  guint n = roc ? roc->len - 1 : 0;
  g_autofree BsPoint *points = g_new (BsPoint, n);
  BsAxes axes = { "precision-recall",
                  { unit, bs_canvas_printf (canvas, _ ("recall of %s"), bs_class_name (problem, positive)) },
                  { { 0, unit.high }, _ ("precision") } };
  BsEstimate measures[BS_N_MEASURES];

  /* With no row called positive there is no precision. */
  for (guint i = 0; i < n; i++)
    points[i] = (BsPoint){ g_array_index (roc, BsEmpiricalPoint, i + 1).sensitivity,
                           precision (prior, g_array_index (roc, BsEmpiricalPoint, i + 1)) };
  bs_side_panel_begin (canvas, box, &axes, title_for (canvas, _ ("Precision and recall"), part));
  bs_canvas_tag (canvas, BS_LAYER_GUIDES, "chance");
  bs_draw_horizontal (canvas, prior, guide);
  bs_canvas_tag (canvas, BS_LAYER_CURVES, "precision");
  bs_draw_curve (canvas, _ ("precision"), points, n, (BsPen){ (int) positive, 1.6, BS_DASH_SOLID });
  bs_axes_end (canvas, &axes);

  bs_data_measure (solution, part, measures);
  BsPoint at = bs_axes_point (&axes, measures[BS_MEASURE_SENSITIVITY].value, measures[BS_MEASURE_PPV].value);
  if (!isnan (at.x + at.y))
    {
      bs_canvas_tag (canvas, BS_LAYER_ESTIMATES, "operating point");
      bs_draw_marker (canvas, at, BS_MARKER_DIAMOND, 5, BS_INK, TRUE);
      bs_canvas_tag_label (canvas, BS_LAYER_ESTIMATES, "operating point");
      bs_label_place (canvas, _ ("this rule"), (BsFont){ BS_INK, BS_TEXT_SMALL }, at,
                      (BsLeeway){ { 1, -1 }, .gap = 7, .reach = 60 });
    }
  bs_canvas_tag_label (canvas, BS_LAYER_GUIDES, "chance");
  bs_label_place (
      canvas, bs_canvas_printf (canvas, _ ("prevalence %s"), bs_format_percent (prior, 3).text),
      (BsFont){ BS_MUTED, BS_TEXT_SMALL }, bs_axes_point (&axes, 0, prior),
      (BsLeeway){ { 1, prior > 0.15 ? 1 : -1 }, .gap = 2, .reach = 40, .names = BS_NAMES_LINE, .optional = TRUE });
}

/* The classes have the first colours. */
static BsPen
feature_pen (guint place)
{
  return (BsPen){ (int) place + 2, place ? 1.4 : 2.2 };
}

/* In the corner that the curves leave free, from the bottom up. */
static void
draw_feature_key (BsCanvas *canvas, const BsAxes *axes, const BsScene *scene, const guint *order, guint n)
{
  const BsDataResults *data = bs_decision_solution (scene->solution)->data;
  double right = axes->area.x + axes->area.width - KEY_SAMPLE - 8;

  for (guint place = 0; place < n; place++)
    {
      double y = axes->area.y + axes->area.height - KEY_LINE * (n - place - 0.3);
      const char *text = bs_canvas_printf (canvas, "%s  %s", bs_feature_name (bs_scene_decision (scene), order[place]),
                                           bs_format (bs_data_rank (data, order[place])->auc.value, 2).text);
      BsFont font = { feature_pen (place).colour, BS_TEXT_SMALL, .width = 0.7 * axes->area.width };

      bs_canvas_tag_label (canvas, BS_LAYER_CURVES, "feature %u", order[place]);
      if (bs_label_try (canvas, axes->area, text, font, (BsPoint){ right, y }, (BsPoint){ 1, 0.5 }))
        bs_draw_rule (canvas, (BsPoint){ right + 5, y }, (BsPoint){ right + 5 + KEY_SAMPLE, y }, feature_pen (place));
    }
}

void
bs_features_draw (BsCanvas *canvas, BsRect box, const BsScene *scene)
{
  const BsDecisionSolution *solution = bs_decision_solution (scene->solution);
  const BsDecision *problem = bs_scene_decision (scene);
  guint order[BS_MAX_FEATURES], n_all = bs_decision_n_inputs (problem);
  guint n = solution->data->ranks ? MIN (n_all, MAX_FEATURE_CURVES) : 0;
  BsAxes axes = { "features", { unit, _ ("false alarms") }, { { 0, unit.high }, _ ("sensitivity") } };

  bs_data_rank_features (solution, order);
  bs_side_panel_begin (canvas, box, &axes,
                       n_all > MAX_FEATURE_CURVES
                           ? bs_canvas_printf (canvas, _ ("ROC and AUC of the best %d features"), MAX_FEATURE_CURVES)
                           : _ ("ROC and AUC of each feature"));
  bs_canvas_tag (canvas, BS_LAYER_GUIDES, "chance");
  bs_draw_curve (canvas, NULL, (BsPoint[]){ { 0, 0 }, { 1, 1 } }, 2, guide);
  for (guint place = n; place-- > 0;)
    {
      g_autoptr (GArray) curve = bs_data_turn_roc (problem, bs_data_rank (solution->data, order[place])->roc);

      bs_canvas_tag (canvas, BS_LAYER_CURVES, "feature %u", order[place]);
      bs_data_draw_empirical (canvas, bs_input_name (problem, order[place]), curve, feature_pen (place));
    }
  bs_axes_end (canvas, &axes);
  draw_feature_key (canvas, &axes, scene, order, n);
}
