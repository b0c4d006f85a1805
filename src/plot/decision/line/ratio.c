/* The `ratio` panel: the log-likelihood ratio of two classes, and the rule's threshold on it. */
#include "model/decision/edits.h"
#include "plot/decision/line/line.h"

#define WIDEST 8.0     /* Beyond about this, either way, the answer is not in doubt. */
#define ROUNDING 1e-12 /* What a sum of logs, or a search, can leave of a threshold of 0. */

/* At a sampled point. The likelihoods there serve, unless one has left the range of doubles. */
static double
log_ratio_at (const BsLine *self, guint point)
{
  const BsDecision *problem = self->problem;
  guint positive = problem->rule.positive;
  BsPoint own = bs_line_curve (self, BS_CURVE_LIKELIHOOD, positive)[point];
  double other = bs_line_curve (self, BS_CURVE_LIKELIHOOD, 1 - positive)[point].y;
  double x = bs_decision_domain (problem) == BS_DOMAIN_CONTINUOUS ? own.x : round (own.x);

  return isnormal (own.y) && isnormal (other) ? log (own.y) - log (other)
                                              : bs_classes_log_ratio (&problem->classes, positive, &x);
}

BsRange
bs_line_ratio_range (const BsLine *self)
{
  double threshold = self->solution->decider->log_threshold, centre = isfinite (threshold) ? threshold : 0;
  BsRange range = { fmin (centre, 0) - 0.5, fmax (centre, 0) + 0.5 };

  for (guint p = 0; p < self->curves->n; p++)
    {
      double ratio = log_ratio_at (self, p);

      if (!isnan (ratio))
        range = (BsRange){ fmin (range.low, fmax (ratio, centre - WIDEST)),
                           fmax (range.high, fmin (ratio, centre + WIDEST)) };
    }

  return bs_range_pad (range, 1.0 / 16);
}

/* The Neyman-Pearson rule whose threshold is this one. */
static gboolean
drag_threshold (BsChange *change, GError **error)
{
  const BsDecision *problem = bs_decision (change->base);
  guint positive = problem->rule.positive;
  BsClasses weighed = problem->classes;
  double log_priors[2] = { 0, 0 };

  bs_classes_reset_costs (&weighed);
  log_priors[1 - positive] = change->input.y;

  g_autoptr (BsRegions) regions = bs_regions_solve_weighted (&weighed, log_priors);
  change->input.value = fmin (bs_regions_mass (regions, (int) positive, weighed.densities[1 - positive]), 1);
  change->i = BS_RULE_NEYMAN_PEARSON;
  return bs_edit_rate (change, error);
}

void
bs_line_draw_ratio (const BsLine *self, const BsAxes *axes)
{
  BsCanvas *canvas = self->canvas;
  const BsDecision *problem = self->problem;
  double threshold = self->solution->decider->log_threshold;
  g_autofree BsPoint *points = g_new0 (BsPoint, self->curves->n + 1);
  guint positive = problem->rule.positive;

  bs_canvas_tag (canvas, BS_LAYER_CURVES, "points");
  for (guint p = 0; p < self->curves->n; p++)
    {
      points[p] = (BsPoint){ self->curves->points[p].x, log_ratio_at (self, p) };
      if (self->bars && self->curves->n <= 60 && bs_range_contains (axes->y.range, points[p].y))
        bs_draw_marker (canvas, bs_axes_point (axes, points[p].x, points[p].y), BS_MARKER_DOT, 3.5, BS_INK, TRUE);
    }
  bs_canvas_tag (canvas, BS_LAYER_GUIDES, "zero");
  bs_draw_horizontal (canvas, 0, (BsPen){ BS_FAINT, 1 });
  bs_canvas_tag (canvas, BS_LAYER_BOUNDARIES, "threshold");
  bs_draw_horizontal (canvas, threshold, (BsPen){ BS_INK, 1, BS_DASH_LONG });
  bs_canvas_tag (canvas, BS_LAYER_CURVES, "ratio");
  bs_draw_curve (canvas, _ ("log ratio"), points, self->curves->n,
                 (BsPen){ BS_INK, self->bars ? 1 : 2, .fade = problem->outcomes != NULL });

  if (isfinite (threshold))
    {
      double x = axes->x.range.high - 0.03 * (axes->x.range.high - axes->x.range.low);
      double shown = fabs (threshold) < ROUNDING ? 0 : threshold;
      const char *text =
          bs_canvas_printf (canvas, _ ("threshold %s"), bs_format (shown, self->scene->view.digits).text);

      bs_handle_add (canvas, (BsHandle){ BS_EDIT (drag_threshold, 0, 0), _ ("Threshold on the ratio"),
                                         BS_HANDLE_DIAMOND, BS_MOVES_UP, x, threshold, BS_INK });
      bs_canvas_tag_label (canvas, BS_LAYER_BOUNDARIES, "threshold");
      bs_label_place (canvas, text, (BsFont){ BS_INK, BS_TEXT_SMALL }, bs_axes_point (axes, x, threshold),
                      (BsLeeway){ { -1, -1 }, .gap = 7, .reach = 60, .names = BS_NAMES_LINE });
    }

  const char *name = self->keyed
                         ? bs_canvas_printf (canvas, "ln p(x | %u) / p(x | %u)", positive + 1, 2 - positive)
                         : bs_canvas_printf (canvas, "ln p(x | %s) / p(x | %s)", bs_class_name (problem, positive),
                                             bs_class_name (problem, 1 - positive));
  bs_canvas_tag (canvas, BS_LAYER_LABELS, "ratio");
  if (self->curves->n)
    bs_label_corner (canvas, name, (BsFont){ BS_MUTED, BS_TEXT_SMALL },
                     (BsPoint){ 0, points[0].y > points[self->curves->n / 2].y }, BS_CORNER_INSET);
}
