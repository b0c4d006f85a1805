/* Prior, likelihood and posterior on one axis. */
#include "plot/density-points.h"
#include "plot/estimation/panels.h"

#define HEADROOM 1.2
#define NAME_GAP 7
#define NAME_REACH 150
#define INTERVAL_GAP 7
#define N_CURVES 3 /* Each has its colour's index. */

static const char *const keys[N_CURVES] = {
  [BS_COLOUR_POSTERIOR] = "posterior", [BS_COLOUR_LIKELIHOOD] = "likelihood", [BS_COLOUR_PRIOR] = "prior"
};

typedef struct
{
  const BsPosterior *posterior, *alone;
} Factors;

static void
evaluate (double theta, double *values, gconstpointer data)
{
  const Factors *factors = data;
  gboolean possible = bs_range_contains (factors->posterior->summary->likelihood->theta_range, theta);

  values[BS_COLOUR_POSTERIOR] =
      possible && !factors->posterior->impossible ? exp (bs_posterior_log_density (factors->posterior, theta)) : NAN;
  values[BS_COLOUR_PRIOR] = possible ? exp (bs_posterior_log_prior (factors->posterior, theta)) : NAN;
  values[BS_COLOUR_LIKELIHOOD] = possible && factors->alone && factors->alone->summary->count
                                     ? exp (bs_posterior_log_density (factors->alone, theta))
                                     : NAN;
}

static void
rescale (BsCurves *curves, guint curve, double factor)
{
  for (guint i = 0; i < curves->n && factor > 0 && isfinite (factor); i++)
    bs_curves_get (curves, curve)[i].y *= factor;
}

/* Such a curve has no height of its own. */
static gboolean
lacks_area (const BsThetaFigure *self, guint curve)
{
  if (curve == BS_COLOUR_PRIOR)
    return bs_estimation_is_improper (self->problem);
  return !(curve == BS_COLOUR_POSTERIOR ? self->posterior : self->solution->alone)->integrated;
}

BsCurves *
bs_posterior_panel_sample (const BsThetaFigure *self, double width, BsAxes *axes)
{
  Factors factors = { self->posterior, self->solution->alone };
  BsCurves *curves = bs_theta_sample (self, self->posterior, width,
                                      (BsSampling){ .n_curves = N_CURVES, .func = evaluate, .data = &factors });
  double top = 0;

  for (guint k = 0; k < N_CURVES; k++)
    if (!lacks_area (self, k))
      top = fmax (top, bs_theta_top (self, curves, k));
  axes->y = (BsAxis){ .title = _ ("density"), .bare = top == 0 };
  top = top > 0 ? top : 1;
  for (guint k = 0; k < N_CURVES; k++)
    if (lacks_area (self, k))
      rescale (curves, k,
               (k == BS_COLOUR_PRIOR || self->posterior->summary->count == 0 ? 0.15 : 0.9) * top
                   / bs_theta_top (self, curves, k));
  axes->y.range = bs_theta_range (self, axes->key, (BsRange){ 0, HEADROOM * top }, 4);
  return curves;
}

static const char *
curve_name (const BsThetaFigure *self, guint curve)
{
  if (curve == BS_COLOUR_LIKELIHOOD)
    return _ ("likelihood (scaled)");
  if (curve == BS_COLOUR_POSTERIOR)
    return lacks_area (self, curve) ? _ ("posterior (scaled)") : _ ("posterior");
  return !self->problem->flat ? _ ("prior") : lacks_area (self, curve) ? _ ("flat prior (scaled)") : _ ("flat prior");
}

/* A share of the way from point i to the next. */
static BsPoint
between (const BsCurves *curves, guint curve, guint i, double share)
{
  const BsPoint *from = bs_curves_get (curves, curve) + i;

  return (BsPoint){ from[0].x + share * (from[1].x - from[0].x), from[0].y + share * (from[1].y - from[0].y) };
}

static double
height_at (const BsCurves *curves, guint curve, double theta)
{
  const BsPoint *points = curves->points;

  for (guint i = 0; i + 1 < curves->n && theta >= points[0].x; i++)
    if (points[i + 1].x >= theta)
      return between (curves, curve, i, (theta - points[i].x) / (points[i + 1].x - points[i].x)).y;
  return NAN;
}

static void
draw_pin (const BsThetaFigure *self, const BsAxes *axes, guint pin)
{
  const BsPosterior *pinned = self->pins[pin];
  Factors factors = { pinned };
  g_autoptr (BsCurves) curves = bs_theta_sample (
      self, pinned, axes->area.width, (BsSampling){ .n_curves = N_CURVES, .func = evaluate, .data = &factors });

  bs_pin_tag (self->canvas, pin);
  if (pinned->prior && pinned->prior != self->posterior->prior)
    bs_draw_curve (self->canvas, NULL, bs_curves_get (curves, BS_COLOUR_PRIOR), curves->n,
                   bs_pin_pen (pin, BS_COLOUR_PRIOR, 1.6));
  if (pinned->integrated)
    bs_draw_curve (self->canvas, NULL, bs_curves_get (curves, BS_COLOUR_POSTERIOR), curves->n,
                   bs_pin_pen (pin, BS_COLOUR_POSTERIOR, 1.6));
}

/* Where one curve lies on another, the upper is dashed so that both show. */
static void
draw_curves (const BsThetaFigure *self, const BsCurves *curves)
{
  const guint order[] = { BS_COLOUR_PRIOR, BS_COLOUR_POSTERIOR, BS_COLOUR_LIKELIHOOD };
  const BsPen pens[] = {
    [BS_COLOUR_POSTERIOR] = { BS_COLOUR_POSTERIOR, 3, self->posterior->summary->count ? BS_DASH_SOLID : BS_DASH_SHORT },
    [BS_COLOUR_LIKELIHOOD] = bs_theta_likelihood_pen (self),
    [BS_COLOUR_PRIOR] = { BS_COLOUR_PRIOR, 2.2 },
  };
  guint first, n = bs_curves_slice (curves, self->posterior->interval, &first);

  bs_canvas_tag (self->canvas, BS_LAYER_INTERVALS, "area");
  if (self->posterior->integrated)
    bs_draw_between (self->canvas, bs_curves_get (curves, BS_COLOUR_POSTERIOR) + first, NULL, n,
                     (BsBrush){ BS_COLOUR_POSTERIOR, 0.13 });
  for (guint i = 0; i < N_CURVES; i++)
    {
      bs_canvas_tag (self->canvas, BS_LAYER_CURVES, "%s", keys[order[i]]);
      bs_draw_curve (self->canvas, curve_name (self, order[i]), bs_curves_get (curves, order[i]), curves->n,
                     pens[order[i]]);
    }
}

static void
add_grips (const BsThetaFigure *self)
{
  const BsDensity *prior = self->posterior->prior;
  BsRange limits = self->problem->likelihood->theta_range;

  if (!prior)
    return;
  bs_handles_add_points (self->canvas, prior, 1 / bs_density_mass (prior, limits.low, limits.high),
                         (BsHandle){ BS_EDIT (bs_edit_prior_point, 0, 0), _ ("the prior"), .colour = BS_COLOUR_PRIOR });
  for (guint i = 0; i < bs_density_n_grips (prior); i++)
    {
      BsGrip grip = bs_density_grip (prior, i);
      double peak = CLAMP (grip.peak, limits.low, limits.high);
      double shoulder =
          grip.shoulder > fmin (limits.high, self->range.high) ? 2 * grip.peak - grip.shoulder : grip.shoulder;

      bs_handle_add (self->canvas, (BsHandle){ BS_EDIT (bs_edit_peak, 0, i), _ ("Position of the prior"),
                                               BS_HANDLE_ROUND, BS_MOVES_ACROSS, peak,
                                               exp (bs_posterior_log_prior (self->posterior, peak)), BS_COLOUR_PRIOR });
      if (bs_range_contains (limits, shoulder))
        bs_handle_add (self->canvas,
                       (BsHandle){ BS_EDIT (bs_edit_shoulder, 0, i), _ ("Spread of the prior"), BS_HANDLE_SQUARE,
                                   BS_MOVES_ACROSS, shoulder, exp (bs_posterior_log_prior (self->posterior, shoulder)),
                                   BS_COLOUR_PRIOR });
    }
}

/* On the flank that stands clearest of the other curves, since the lines of the estimates run through the peaks. */
static void
label_curve (const BsThetaFigure *self, const BsAxes *axes, const BsCurves *curves, guint curve)
{
  const guint parts = 4; /* A straight flank has few points of its own. */
  double top = fmin (bs_theta_top (self, curves, curve), axes->y.range.high), clearest = -INFINITY;
  BsFont font = bs_name_font (axes, (int) curve);
  const char *name =
      curve == BS_COLOUR_LIKELIHOOD && axes->area.width < 620 ? _ ("likelihood") : curve_name (self, curve);
  double level = fmin (0.78 * top, fmax (bs_axes_data (axes, (BsPoint){ 0, axes->area.y + 48 }).y, 0.5 * top));
  double peak = bs_curves_top (curves, curve).x;
  BsPoint size = bs_text_size (self->canvas, name, font), best = { NAN, NAN }, tried = best;
  BsLeeway leeway = { 0 };
  double width = (size.x + 12) / axes->area.width;

  for (guint step = 0; step < parts * (curves->n - 1); step++)
    {
      double share = (double) (step % parts) / parts, others = 0;
      BsPoint point = between (curves, curve, step / parts, share), at = bs_axes_point (axes, point.x, point.y);

      if (fabs (at.x - tried.x) + fabs (at.y - tried.y) < BS_LABEL_STRIDE)
        continue;
      tried = at;
      for (guint k = 0; k < N_CURVES; k++)
        others = fmax (others, k == curve ? 0 : between (curves, k, step / parts, share).y);

      /* Where curves coincide, the likelihood takes the right flank and the others the left. */
      double side = (point.x - self->range.low) / (self->range.high - self->range.low) - 0.5;
      gboolean cramped = 0.5 + (point.x < peak ? side : -side) < 0.8 * width || fabs (side) > 0.47;
      double score = fmin (point.y - others, top / 2) - 2.5 * fabs (point.y - level)
                     + top * (curve == BS_COLOUR_LIKELIHOOD ? 0.02 : -0.02) * side - top * cramped / 2;
      BsLeeway outwards = { { point.x < peak ? -1 : 1, -0.6 }, NAME_GAP, NAME_REACH, BS_NAMES_LINE };

      if (score > clearest && !bs_placing_has_room (self->canvas, size, at, outwards))
        score -= 0.6 * top;
      if (point.y <= axes->y.range.high && score > clearest)
        {
          clearest = score;
          best = at;
          leeway = outwards;
        }
    }
  bs_canvas_tag_label (self->canvas, BS_LAYER_CURVES, "%s", keys[curve]);
  bs_label_place (self->canvas, name, font, best, leeway);
}

/* The longest wording that fits beside the bar, and if it can, on the side away from the MLE. */
static void
label_interval (const BsThetaFigure *self, const BsAxes *axes, double y)
{
  double ends[] = { bs_axes_x (axes, fmax (self->posterior->interval.low, self->range.low)),
                    bs_axes_x (axes, fmin (self->posterior->interval.high, self->range.high)) };
  BsDigits mean = bs_estimation_format (self->scene, self->posterior->mean);
  const char *texts[] = { bs_canvas_printf (self->canvas, _ ("mean %s and 95%% interval"), mean.text),
                          _ ("mean and 95% interval"), _ ("95% interval"), _ ("95%") };
  BsFont font = { BS_COLOUR_POSTERIOR, bs_is_cramped (axes) ? BS_TEXT_TINY : BS_TEXT_SMALL };
  BsRect room = { axes->area.x + 2, axes->area.y - 8, axes->area.width - 2, axes->area.height + 8 };
  double mle = bs_axes_x (axes, self->posterior->summary->mle);
  int right = self->posterior->summary->mle < self->posterior->map;

  bs_canvas_tag_label (self->canvas, BS_LAYER_INTERVALS, "interval");
  for (guint i = isnan (self->posterior->mean) ? 2 : 0; i < G_N_ELEMENTS (texts); i++)
    for (int side = 0; side < 2; side++, right = !right)
      {
        double start = ends[right] + (right ? INTERVAL_GAP : -INTERVAL_GAP), to_mle = right ? mle - start : start - mle;
        gboolean crossed = to_mle > 0 && to_mle < bs_text_size (self->canvas, texts[i], font).x;

        if ((!crossed || i + 1 == G_N_ELEMENTS (texts))
            && bs_label_try (self->canvas, room, texts[i], font, (BsPoint){ start, y }, (BsPoint){ !right, 0.5 }))
          return;
      }
}

/* A bar in the room above the peaks, where no curve crosses it. */
static void
draw_mean_and_interval (const BsThetaFigure *self, const BsAxes *axes)
{
  const BsPosterior *posterior = self->posterior;
  BsRect area = axes->area;
  BsPen pen = { BS_COLOUR_POSTERIOR, 1.4, BS_DASH_SOLID };
  double y = area.y + CLAMP (area.height / 11, 7, 16);

  if (!posterior->integrated || self->canvas->style.thumbnail || posterior->interval.high < self->range.low
      || posterior->interval.low > self->range.high)
    return;
  bs_canvas_tag (self->canvas, BS_LAYER_INTERVALS, "interval");
  bs_draw_bracket (self->canvas, posterior->interval, y, pen);
  bs_canvas_tag (self->canvas, BS_LAYER_ESTIMATES, "mean");
  if (bs_range_contains (self->range, posterior->mean))
    bs_draw_marker (self->canvas, (BsPoint){ bs_axes_x (axes, posterior->mean), y }, BS_MARKER_DIAMOND, 4, pen.colour,
                    TRUE);
  label_interval (self, axes, y);
}

void
bs_posterior_panel_draw (const BsThetaFigure *self, const BsAxes *axes, BsCurves *curves)
{
  bs_axes_begin (self->canvas, axes);
  for (guint pin = 0; pin < BS_MAX_PINS; pin++)
    if (self->pins[pin])
      draw_pin (self, axes, pin);
  draw_curves (self, curves);
  bs_theta_draw_lines (self);
  bs_axes_end (self->canvas, axes);

  bs_canvas_tag (self->canvas, BS_LAYER_PROBE, "heights");
  for (guint k = N_CURVES; k-- > 0;)
    if (!self->alone || k == BS_COLOUR_LIKELIHOOD)
      bs_draw_point (self->canvas, self->probe, height_at (curves, k, self->probe), BS_MARKER_DOT, 4, (int) k);
  if (!self->alone)
    add_grips (self);
  draw_mean_and_interval (self, axes);
  for (guint k = 0; k < N_CURVES; k++)
    label_curve (self, axes, curves, k);
}
