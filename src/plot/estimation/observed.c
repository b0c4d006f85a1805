/* The observations, under the densities that the MLE, the MAP and the whole posterior give to the next one. */
#include "plot/estimation/panels.h"

#define N_POINTS 120
#define N_KINKS 4
#define MAX_MARKED 45      /* Counts that each get their marks. */
#define LEAST_FOR_BARS 40  /* Observations, unless they are piled by count. */
#define TOSS_BAR_WIDTH 0.2 /* A toss has four bars side by side. */

enum
{
  BY_MAP,
  BY_MLE,
  PREDICTIVE,
  FIRST_PIN,
  N_CURVES = FIRST_PIN + BS_MAX_PINS,
};

static const BsPen pens[FIRST_PIN] = {
  [BY_MAP] = { BS_COLOUR_POSTERIOR, 2, BS_DASH_SOLID },
  [BY_MLE] = { BS_COLOUR_LIKELIHOOD, 2, BS_DASH_LONG },
  [PREDICTIVE] = { BS_COLOUR_PREDICTIVE, 2, BS_DASH_DOTS },
};

static const char *const keys[FIRST_PIN] = { [BY_MAP] = "map", [BY_MLE] = "mle", [PREDICTIVE] = "predictive" };

typedef struct
{
  guint n;
  double x[N_POINTS + N_KINKS];
  BsPoint curves[N_CURVES][N_POINTS + N_KINKS];
  gboolean exists[N_CURVES];
  double top;
} Densities;

static BsPen
curve_pen (guint curve)
{
  return curve < FIRST_PIN ? pens[curve] : bs_pin_pen (curve - FIRST_PIN, BS_COLOUR_PREDICTIVE, 1.6);
}

static const char *
curve_name (guint curve)
{
  return curve == BY_MAP       ? _ ("MAP")
         : curve == BY_MLE     ? _ ("MLE")
         : curve == PREDICTIVE ? _ ("posterior predictive")
                               : NULL;
}

static gboolean
has_counts (const BsThetaFigure *self)
{
  return self->problem->likelihood->domain == BS_DOMAIN_COUNT;
}

static gboolean
has_tosses (const BsThetaFigure *self)
{
  return self->problem->likelihood == &bs_likelihood_bernoulli;
}

/* Where most of the observations would fall if θ were this. */
static BsRange
likely_range (const BsSummary *summary, double theta)
{
  double reach = summary->scale > 0 ? summary->scale
                 : summary->count   ? hypot (summary->sd_mle, theta - summary->mle)
                                    : 1;

  if (summary->likelihood == &bs_likelihood_exponential)
    return (BsRange){ 0, theta > 0 ? 4 / theta : NAN };
  if (summary->likelihood == &bs_likelihood_uniform)
    return (BsRange){ 0, theta * (1.1 + 1.0 / (double) (summary->count + 1)) };
  if (summary->likelihood == &bs_likelihood_poisson)
    return (BsRange){ theta - 3 * sqrt (theta), theta + 3 * sqrt (theta) + 2 };
  reach *= summary->likelihood == &bs_likelihood_normal ? 3.3 : 5;
  return (BsRange){ theta - reach, theta + reach };
}

static BsRange
wanted_range (const BsThetaFigure *self)
{
  const BsPosterior *posterior = self->posterior;
  BsRange range = self->solution->extent, body = posterior->own_range;
  double margin = has_counts (self) ? 0 : (range.high - range.low) / 20;
  double thetas[] = { posterior->summary->mle, posterior->map, NAN, NAN };

  if (has_tosses (self))
    return (BsRange){ -0.5, 1.5 };
  if (isnan (range.low))
    {
      thetas[2] = 0.75 * body.low + 0.25 * body.high;
      thetas[3] = 0.25 * body.low + 0.75 * body.high;
    }
  range = (BsRange){ range.low - margin, range.high + margin };
  for (guint i = 0; i < G_N_ELEMENTS (thetas); i++)
    {
      BsRange likely = likely_range (posterior->summary, thetas[i]);

      range = (BsRange){ fmin (range.low, likely.low), fmax (range.high, likely.high) };
    }
  range.low = fmax (range.low, self->problem->likelihood->support.low);
  if (range.low == 0 && range.high == 0)
    range.high = 1;
  return has_counts (self) ? (BsRange){ ceil (range.low) - 0.5, floor (range.high) + 0.5 } : range;
}

/* An even grid, and both sides of the two estimates, where a density may have a kink or a jump. */
static void
choose_points (const BsThetaFigure *self, BsRange range, Densities *out)
{
  double low = fmin (self->posterior->map, self->posterior->summary->mle),
         high = fmax (self->posterior->map, self->posterior->summary->mle);
  double peaks[N_KINKS] = { low, nextafter (low, INFINITY), high, nextafter (high, INFINITY) };
  gboolean kinked =
      isinf (self->problem->likelihood->support.low) || self->problem->likelihood == &bs_likelihood_uniform;
  guint n_peaks = !kinked ? 0 : low < high ? N_KINKS : 2, next = 0;

  for (guint i = 0; i < N_POINTS; i++)
    {
      double x = range.low + (range.high - range.low) * i / (N_POINTS - 1);

      for (; next < n_peaks && peaks[next] < x; next++)
        if (i > 0)
          out->x[out->n++] = peaks[next];
      x = has_counts (self) ? round (CLAMP (x, range.low + 0.5, range.high - 0.5)) : x;
      if (out->n == 0 || x > out->x[out->n - 1])
        out->x[out->n++] = x;
    }
}

static void
evaluate (const BsThetaFigure *self, BsRange range, Densities *out)
{
  const BsSummary *summary = self->posterior->summary;

  choose_points (self, range, out);
  for (guint k = 0; k < N_CURVES; k++)
    {
      const BsPosterior *posterior = k >= FIRST_PIN ? self->pins[k - FIRST_PIN] : self->posterior;
      double theta = k == BY_MAP ? self->posterior->map : summary->mle, heights[G_N_ELEMENTS (out->x)] = { 0 };

      if (!posterior || (self->alone && k != BY_MLE))
        continue;
      if (k >= PREDICTIVE)
        out->exists[k] = posterior->summary->likelihood->domain == summary->likelihood->domain
                         && bs_posterior_predict (posterior, out->x, out->n, heights);
      for (guint i = 0; i < out->n; i++)
        {
          double y = k < PREDICTIVE ? bs_summary_density (summary, out->x[i], theta) : heights[i];

          out->curves[k][i] = (BsPoint){ out->x[i], y };
          out->exists[k] |= y > 0;
          out->top = fmax (out->top, k < FIRST_PIN && isfinite (y) ? y : 0);
        }
    }
}

/* Whether each count has a bar of its own, which its dots fill. */
static gboolean
has_piles (const BsThetaFigure *self)
{
  return has_counts (self) && self->solution->histogram && self->solution->histogram->width == 1;
}

static guint
n_bars (const BsThetaFigure *self)
{
  const BsHistogram *histogram = self->solution->histogram;

  return histogram && (has_piles (self) || self->posterior->summary->count >= LEAST_FOR_BARS) ? histogram->n_bins : 0;
}

/* About a bin's middle, in its widths. */
static BsRange
bar_extent (const BsThetaFigure *self)
{
  if (has_tosses (self))
    return (BsRange){ -1.95 * TOSS_BAR_WIDTH, -1.05 * TOSS_BAR_WIDTH };
  return has_piles (self) ? (BsRange){ -0.42, 0.42 } : (BsRange){ -0.5, 0.5 };
}

static void
draw_bars (const BsThetaFigure *self)
{
  const BsHistogram *histogram = self->solution->histogram;
  BsRange bar = bar_extent (self);

  bs_canvas_tag (self->canvas, BS_LAYER_ROWS, "histogram");
  for (guint i = 0; i < n_bars (self); i++)
    {
      double width = histogram->width, middle = histogram->low + (i + 0.5) * width;

      bs_draw_box (self->canvas, (BsRange){ middle + bar.low * width, middle + bar.high * width },
                   (BsRange){ 0, histogram->heights[i] }, (BsBrush){ BS_MUTED, 0.18 });
    }
}

static double
toss_bar_middle (guint toss, guint curve)
{
  return toss + TOSS_BAR_WIDTH * (curve == BY_MLE ? -0.5 : curve == BY_MAP ? 0.5 : 1.5);
}

static void
draw_toss_bars (const BsThetaFigure *self, const Densities *densities, guint curve)
{
  for (guint i = 0; i < densities->n; i++)
    {
      double x = toss_bar_middle (i, curve), half = 0.45 * TOSS_BAR_WIDTH, y = densities->curves[curve][i].y;
      BsPen pen = curve_pen (curve);

      if (curve < FIRST_PIN)
        bs_draw_box (self->canvas, (BsRange){ x - half, x + half }, (BsRange){ 0, y }, (BsBrush){ pen.colour, 0.2 });
      bs_draw_curve (self->canvas, NULL, (BsPoint[]){ { x - half, y }, { x + half, y } }, 2, pen);
    }
  bs_draw_series (self->canvas, curve_name (curve), densities->curves[curve], densities->n);
}

static void
draw_densities (const BsThetaFigure *self, const BsAxes *axes, const Densities *densities)
{
  gboolean marked = has_counts (self) && densities->n <= MAX_MARKED && axes->area.width > 9.0 * densities->n;

  for (guint k = 0; k < N_CURVES; k++)
    {
      const BsPoint *points = densities->curves[k];

      if (k < FIRST_PIN)
        bs_canvas_tag (self->canvas, BS_LAYER_CURVES, "%s", keys[k]);
      else if (densities->exists[k])
        bs_pin_tag (self->canvas, k - FIRST_PIN);
      if (densities->exists[k] && has_tosses (self))
        draw_toss_bars (self, densities, k);
      else if (densities->exists[k])
        bs_draw_curve (self->canvas, curve_name (k), points, densities->n, curve_pen (k));
      for (guint i = 0; marked && !has_tosses (self) && densities->exists[k] && k < FIRST_PIN && i < densities->n; i++)
        if (points[i].y <= axes->y.range.high)
          bs_draw_marker (self->canvas, bs_axes_point (axes, points[i].x, points[i].y), k, 2.8, pens[k].colour, TRUE);
    }
}

static void
label_above (const BsThetaFigure *self, const BsAxes *axes, const char *text, int colour, double x, double y)
{
  bs_label_try (self->canvas, bs_rect_inset (axes->area, -6), text, (BsFont){ colour, BS_TEXT_SMALL },
                (BsPoint){ bs_axes_x (axes, x), bs_axes_y (axes, y) - 2 }, (BsPoint){ 0.5, 1 });
}

static void
label_tosses (const BsThetaFigure *self, const BsAxes *axes, const Densities *densities)
{
  const BsHistogram *histogram = self->solution->histogram;
  gsize count = self->posterior->summary->count;

  bs_canvas_tag_label (self->canvas, BS_LAYER_ROWS, "bars");
  for (guint i = 0; i < n_bars (self); i++)
    label_above (self, axes,
                 bs_canvas_printf (self->canvas, _ ("%1$zu of %2$zu"),
                                   (gsize) round (histogram->heights[i] * (double) count), count),
                 BS_INK, histogram->low + i + 0.5 - 1.5 * TOSS_BAR_WIDTH, histogram->heights[i]);
  for (guint k = 0; k < FIRST_PIN && axes->area.width > 300; k++)
    for (guint i = 0; densities->exists[k] && i < densities->n; i++)
      label_above (
          self, axes,
          bs_format (densities->curves[k][i].y, MIN (self->scene->view.digits, axes->area.width < 520 ? 2 : 4)).text,
          pens[k].colour, toss_bar_middle (i, k), densities->curves[k][i].y);
}

static void
label_unseen (const BsThetaFigure *self, const BsAxes *axes)
{
  gsize n = self->solution->histogram ? self->solution->histogram->n_outside : 0;
  const char *text =
      n ? bs_canvas_printf (self->canvas, ngettext ("%zu more lies further out", "%zu more lie further out", n), n)
      : self->problem->observations->n_rows == 0 && self->canvas->style.interactive
          ? _ ("Click here to add an observation")
          : NULL;

  bs_canvas_tag (self->canvas, BS_LAYER_LABELS, "unseen");
  if (text)
    bs_label_corner (self->canvas, text, (BsFont){ BS_MUTED, BS_TEXT_SMALL }, (BsPoint){ 1, 0 }, (BsPoint){ 0 });
}

static void
begin_panel (const BsThetaFigure *self, BsRect box, BsAxes *axes, const Densities *densities)
{
  const guint order[] = { BY_MLE, BY_MAP, PREDICTIVE };
  BsLegendEntry entries[G_N_ELEMENTS (order)];
  guint n = 0;

  for (guint i = 0; i < G_N_ELEMENTS (order); i++)
    if (densities->exists[order[i]])
      entries[n++] =
          (BsLegendEntry){ order[i] == PREDICTIVE && box.width < 320 ? _ ("predictive") : curve_name (order[i]),
                           pens[order[i]], keys[order[i]] };
  bs_theta_panel_begin (self, box, axes, entries, n);
}

void
bs_observed_draw (const BsThetaFigure *self, BsRect box)
{
  const BsLikelihood *likelihood = self->problem->likelihood;
  BsRange range =
      bs_canvas_range (self->canvas, bs_canvas_printf (self->canvas, "x %s", likelihood->key), wanted_range (self));
  BsAxes axes = { bs_kind_estimation.panels[BS_ESTIMATION_DATA].key,
                  { range, self->problem->variable ? bs_name_shown (self->problem->variable) : "x",
                    .whole = has_counts (self) },
                  { .title = has_counts (self) ? "P(x)" : "p(x)" },
                  .click = BS_EDIT (bs_edit_add_observation, 0, 0) };
  BsRange bar = bar_extent (self);
  Densities densities = { 0 };

  evaluate (self, range, &densities);
  if (n_bars (self))
    densities.top = fmax (densities.top, self->solution->histogram->top);
  axes.y.range = has_tosses (self)
                     ? (BsRange){ 0, 1.16 }
                     : bs_theta_range (self, axes.key, (BsRange){ 0, densities.top > 0 ? 1.1 * densities.top : 1 }, 1);
  begin_panel (self, box, &axes, &densities);
  draw_bars (self);
  if (has_piles (self))
    bs_dots_draw (self, &axes, &bar);
  draw_densities (self, &axes, &densities);
  bs_axes_end (self->canvas, &axes);
  if (!has_piles (self))
    bs_dots_draw (self, &axes, NULL);
  if (has_tosses (self))
    label_tosses (self, &axes, &densities);
  label_unseen (self, &axes);
}
