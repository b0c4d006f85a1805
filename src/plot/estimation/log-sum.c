/* The log-likelihood as a pile of layers, one an observation, and the log prior as one layer more. */
#include "plot/estimation/panels.h"

#define MAX_SINGLE 24 /* Observations that each get a layer. */
#define MAX_LAYERS 10 /* Of several observations each. */
#define MAX_TERMS 400 /* Beyond these, a layer would be too thin to see. */
#define LABEL_GAP 6
#define LABEL_REACH 120
#define PRIOR_REACH 90
#define LEAST_DEPTH 6 /* How far the panel reaches below the peaks. */

enum
{
  TOTAL,
  LIKELIHOOD,
  N_CURVES,
};

static void
evaluate (double theta, double *values, gconstpointer data)
{
  const BsPosterior *posterior = data;
  gboolean possible = bs_range_contains (posterior->summary->likelihood->theta_range, theta);

  values[LIKELIHOOD] = possible ? bs_summary_sum_of_terms (posterior->summary, theta) : NAN;
  values[TOTAL] = values[LIKELIHOOD] + bs_posterior_log_prior (posterior, theta);
}

/* How many observations make a layer. 0 if there are no layers. */
static gsize
layer_size (const BsThetaFigure *self)
{
  gsize count = self->posterior->summary->count;

  if (count > MAX_TERMS || self->solution->stale)
    return 0;
  if (count <= MAX_SINGLE)
    return 1;
  for (gsize size = 5;; size *= 2)
    if (count <= size * MAX_LAYERS)
      return size;
}

static BsCurves *
sample (const BsThetaFigure *self, const BsPosterior *posterior, double width, double span)
{

  return bs_theta_sample (self, posterior, width,
                          (BsSampling){ .n_curves = N_CURVES, .func = evaluate, .data = posterior, .span = span });
}

BsCurves *
bs_log_sum_sample (const BsThetaFigure *self, double width, BsAxes *axes)
{
  g_autoptr (BsCurves) rough = sample (self, self->posterior, 0, G_MAXDOUBLE);
  double likelihood = bs_theta_top (self, rough, LIKELIHOOD), total = bs_theta_top (self, rough, TOTAL);
  double high = fmax (likelihood, total), low = isinf (total) ? likelihood : fmin (likelihood, total);

  if (layer_size (self))
    {
      high = fmax (high, 0);
      low = fmin (low, 0);
    }
  low -= fmax (0.75 * (high - low), LEAST_DEPTH);
  axes->y =
      (BsAxis){ bs_theta_range (self, axes->key, (BsRange){ low, high + 0.14 * (high - low) }, 0.5), _ ("logarithm") };
  axes->weight = 1.4;
  return sample (self, self->posterior, width, 2 * (axes->y.range.high - axes->y.range.low));
}

/* Each line is the sum of the terms so far. */
static void
draw_layers (const BsThetaFigure *self, const BsCurves *curves)
{
  const BsSummary *summary = self->posterior->summary;
  gsize size = layer_size (self);
  guint first, n = bs_curves_slice (curves, summary->likelihood->theta_range, &first);
  g_autofree BsPoint *sums = g_memdup2 (bs_curves_get (curves, LIKELIHOOD), curves->n * sizeof *sums);

  for (guint p = 0; p < curves->n; p++)
    sums[p].y = isnan (sums[p].y) ? NAN : 0;
  bs_canvas_tag (self->canvas, BS_LAYER_CURVES, "terms");
  bs_draw_between (self->canvas, bs_curves_get (curves, LIKELIHOOD) + first, NULL, n,
                   (BsBrush){ BS_COLOUR_LIKELIHOOD, 0.09 });
  bs_draw_horizontal (self->canvas, 0, (BsPen){ BS_MUTED, 1 });
  for (gsize i = 0; i + 1 < summary->count; i++)
    {
      for (guint p = 0; p < curves->n; p++)
        sums[p].y += bs_summary_log_term (summary, self->problem->observations->values[i], sums[p].x);
      if ((i + 1) % size == 0)
        bs_draw_curve (self->canvas, NULL, sums, curves->n, (BsPen){ BS_COLOUR_LIKELIHOOD, 1, BS_DASH_SOLID, 0.5 });
    }
}

/* The point on one side of the peak at which a curve has fallen by this share of the way to the panel's floor. */
static guint
find_flank (const BsAxes *axes, const BsCurves *curves, guint curve, int side, double share)
{
  const BsPoint *points = bs_curves_get (curves, curve);
  BsPoint top = bs_curves_top (curves, curve);
  double level = top.y - share * (top.y - axes->y.range.low), margin = (axes->x.range.high - axes->x.range.low) / 12;
  guint i = 0;

  while (i + 1 < curves->n && points[i].x < top.x)
    i++;
  while (
      i + side < curves->n && points[i + side].y > level
      && bs_range_contains ((BsRange){ axes->x.range.low + margin, axes->x.range.high - margin }, points[i + side].x))
    i += side;
  return i;
}

/* Where its layer is thickest. */
static void
label_prior (const BsThetaFigure *self, const BsAxes *axes, const BsCurves *curves)
{
  double thickest = 0, floor_y = axes->y.range.low;
  BsPoint at = { NAN, NAN };

  for (guint i = 0; i < curves->n; i++)
    {
      BsPoint upper = bs_curves_get (curves, LIKELIHOOD)[i];
      double lower = bs_curves_get (curves, TOTAL)[i].y;
      double thickness = fabs (fmax (upper.y, floor_y) - fmax (lower, floor_y));

      if (thickness > thickest && isfinite (upper.y))
        {
          thickest = thickness;
          at = bs_axes_point (axes, upper.x, (fmax (upper.y, floor_y) + fmax (lower, floor_y)) / 2);
        }
    }

  bs_label_place (
      self->canvas, bs_is_cramped (axes) ? _ ("log prior") : _ ("log prior, once"),
      bs_name_font (axes, BS_COLOUR_PRIOR), at,
      (BsLeeway){ { 0, 1 }, 0, PRIOR_REACH, .on_faint = bs_is_cramped (axes), .shorter = { _ ("log prior") } });
}

static void
add_labels (const BsThetaFigure *self, const BsAxes *axes, const BsCurves *curves)
{
  gsize size = layer_size (self), count = self->posterior->summary->count;
  int side = self->posterior->summary->mle < self->posterior->map ? 1 : -1;
  BsPoint top = bs_curves_top (curves, LIKELIHOOD);
  BsPoint flank = bs_curves_get (curves, TOTAL)[find_flank (axes, curves, TOTAL, side, 0.2)];

  /* The names of the curves can go along them, so they come later. */
  bs_canvas_tag_label (self->canvas, BS_LAYER_CURVES, "prior");
  if (!self->problem->flat)
    label_prior (self, axes, curves);
  bs_canvas_tag_label (self->canvas, BS_LAYER_CURVES, "likelihood");
  bs_label_place (self->canvas, _ ("log-likelihood"), bs_name_font (axes, BS_COLOUR_LIKELIHOOD),
                  bs_axes_point (axes, top.x, top.y),
                  (BsLeeway){ { -side, -1 }, LABEL_GAP, LABEL_REACH, BS_NAMES_PEAK, .on_faint = TRUE });
  if (!self->problem->flat)
    {
      bs_canvas_tag_label (self->canvas, BS_LAYER_CURVES, "total");
      bs_label_place (self->canvas, bs_is_cramped (axes) ? _ ("total") : _ ("log-likelihood + log prior"),
                      bs_name_font (axes, BS_COLOUR_POSTERIOR), bs_axes_point (axes, flank.x, flank.y),
                      (BsLeeway){ { -side, 1 }, LABEL_GAP, LABEL_REACH, BS_NAMES_LINE });
    }

  const char *key = size == 1 ? _ ("each layer is one observation’s term, log p(x | θ)")
                    : size    ? bs_canvas_printf (self->canvas, _ ("each layer is the terms of %zu observations"), size)
                              : bs_canvas_printf (self->canvas, _ ("a sum of %zu terms, one an observation"), count);
  bs_canvas_tag (self->canvas, BS_LAYER_LEGEND, "terms");
  if (count && !bs_is_cramped (axes))
    bs_label_corner (self->canvas, key, (BsFont){ BS_COLOUR_LIKELIHOOD, BS_TEXT_SMALL }, (BsPoint){ 1, 0 },
                     (BsPoint){ 0 });
}

void
bs_log_sum_draw (const BsThetaFigure *self, const BsAxes *axes, BsCurves *curves)
{
  double mle = self->posterior->summary->mle, map = self->posterior->map, at_mle[N_CURVES], at_map[N_CURVES];
  guint first, n = bs_curves_slice (curves, self->problem->likelihood->theta_range, &first);

  bs_axes_begin (self->canvas, axes);
  if (layer_size (self))
    draw_layers (self, curves);
  bs_canvas_tag (self->canvas, BS_LAYER_CURVES, "prior");
  bs_draw_between (self->canvas, bs_curves_get (curves, TOTAL) + first, bs_curves_get (curves, LIKELIHOOD) + first, n,
                   (BsBrush){ BS_COLOUR_PRIOR, 0.2 });
  for (guint pin = 0; pin < BS_MAX_PINS; pin++)
    if (self->pins[pin])
      {
        g_autoptr (BsCurves) ghost =
            sample (self, self->pins[pin], axes->area.width, axes->y.range.high - axes->y.range.low);

        bs_pin_tag (self->canvas, pin);
        bs_draw_curve (self->canvas, NULL, bs_curves_get (ghost, TOTAL), ghost->n,
                       bs_pin_pen (pin, BS_COLOUR_POSTERIOR, 1.6));
      }
  bs_canvas_tag (self->canvas, BS_LAYER_CURVES, "total");
  bs_draw_curve (self->canvas, _ ("log-likelihood + log prior"), bs_curves_get (curves, TOTAL), curves->n,
                 (BsPen){ BS_COLOUR_POSTERIOR, 3, BS_DASH_SOLID });
  bs_canvas_tag (self->canvas, BS_LAYER_CURVES, "likelihood");
  bs_draw_curve (self->canvas, _ ("log-likelihood"), bs_curves_get (curves, LIKELIHOOD), curves->n,
                 bs_theta_likelihood_pen (self));
  bs_theta_draw_lines (self);
  bs_axes_end (self->canvas, axes);

  evaluate (mle, at_mle, self->posterior);
  evaluate (map, at_map, self->posterior);
  bs_theta_mark_estimates (self, (BsPoint){ mle, at_mle[LIKELIHOOD] }, (BsPoint){ map, at_map[TOTAL] });
  add_labels (self, axes, curves);
}
