/* Samples the curves of the one-feature panels. */
#include "model/decision/effort.h"
#include "plot/decision/line/line.h"

#define NARROWEST_BAR 2.5 /* Pixels. */
#define BAR_SHARE 0.8
#define GRID 48
#define POLE_MARGIN 0.025 /* Of the plot's width. */

typedef struct
{
  const BsClasses *classes;
  gboolean whole;
  BsRange within; /* Beyond it, the posteriors are those at its ends. */
} Source;

static void
evaluate (double x, double *values, gconstpointer data)
{
  const Source *source = data;
  guint n = source->classes->n;
  BsClassPosterior at, nearest;

  x = source->whole ? round (x) : x;
  bs_classes_posterior (source->classes, &x, &at);
  if (!bs_range_contains (source->within, x))
    bs_classes_posterior (source->classes, &(double){ CLAMP (x, source->within.low, source->within.high) }, &nearest);

  const BsClassPosterior *judged = bs_range_contains (source->within, x) ? &at : &nearest;
  for (guint k = 0; k < n; k++)
    {
      double likelihood = exp (at.log_likelihood[k]), prior = source->classes->priors[k];

      values[BS_CURVE_LIKELIHOOD * n + k] = likelihood;
      values[BS_CURVE_JOINT * n + k] = prior > 0 ? prior * likelihood : 0;
      values[BS_CURVE_POSTERIOR * n + k] = judged->posterior[k];
      values[BS_CURVE_RISK * n + k] = judged->risks[k];
    }
  values[(gsize) BS_CURVE_EVIDENCE * n] = exp (at.log_evidence);
}

/* A pole would flatten every other curve, so the height near one is left out. */
static double
find_top (const BsDensity *density, BsRange range, const GArray *landmarks, guint first)
{
  BsRange support = bs_density_support (density), within = range;
  double width = range.high - range.low, top = 0;

  if (isfinite (support.low) && bs_density_log_pdf (density, support.low) == INFINITY)
    within.low = fmax (range.low, support.low + POLE_MARGIN * width);
  if (isfinite (support.high) && bs_density_log_pdf (density, support.high) == INFINITY)
    within.high = fmin (range.high, support.high - POLE_MARGIN * width);
  for (guint i = 0; i <= GRID + landmarks->len - first; i++)
    {
      double x = i <= GRID ? within.low + (within.high - within.low) * i / GRID
                           : g_array_index (landmarks, double, first + i - GRID - 1);
      double height =
          !bs_range_contains (within, x)
              ? 0
              : exp (bs_density_log_pdf (density, density->family->domain == BS_DOMAIN_CONTINUOUS ? x : round (x)));

      if (isfinite (height))
        top = fmax (top, height);
    }
  return top;
}

static BsCurves *
sample_whole (BsRange range, guint n_curves, const Source *source)
{
  BsCurves *curves = g_new (BsCurves, 1);
  g_autofree double *values = g_new (double, n_curves);

  curves->n = (guint) fmax (range.high - range.low + 1, 0);
  curves->n_curves = n_curves;
  curves->points = g_new (BsPoint, (gsize) curves->n * n_curves + 1);
  for (guint i = 0; i < curves->n; i++)
    {
      evaluate (range.low + i, values, source);
      for (guint k = 0; k < n_curves; k++)
        bs_curves_get (curves, k)[i] = (BsPoint){ range.low + i, values[k] };
    }
  return curves;
}

void
bs_line_sample (BsLine *self, double width)
{
  const BsClasses *classes = &self->problem->classes;
  Source source = { classes, bs_decision_domain (self->problem) != BS_DOMAIN_CONTINUOUS,
                    bs_inputs_within (&self->problem->inputs, 0) };
  g_autoptr (GArray) landmarks = g_array_new (FALSE, FALSE, sizeof (double));
  double highest[BS_CURVE_EVIDENCE] = { [BS_CURVE_POSTERIOR] = 2 }, spans[BS_CURVE_EVIDENCE * BS_MAX_CLASSES + 1];
  guint n = self->n, n_curves = BS_CURVE_EVIDENCE * n + 1;

  for (guint k = 0; k < n; k++)
    {
      guint first = landmarks->len;

      bs_density_landmarks (classes->densities[k], landmarks);
      self->tops[k] = find_top (classes->densities[k], self->range, landmarks, first);
      highest[BS_CURVE_LIKELIHOOD] = fmax (highest[BS_CURVE_LIKELIHOOD], self->tops[k]);
      highest[BS_CURVE_JOINT] = fmax (highest[BS_CURVE_JOINT], self->tops[k] * classes->priors[k]);
    }

  BsRange whole = { fmax (floor (self->range.low), 0), ceil (self->range.high) };
  if (self->problem->outcomes)
    whole.high = fmin (whole.high, g_strv_length (self->problem->outcomes) - 1.0);
  self->bars =
      source.whole && (self->problem->outcomes || (self->range.high - self->range.low) * n * NARROWEST_BAR < width);
  if (self->bars)
    {
      self->curves = sample_whole (whole, n_curves, &source);
      return;
    }

  /* Steps in the counts that are finer than the eye are not worth following. */
  for (guint i = 0; i < n_curves; i++)
    spans[i] = (source.whole ? 30 : 1) * (i / n == BS_CURVE_EVIDENCE ? highest[BS_CURVE_JOINT] : highest[i / n]);
  g_array_append_vals (landmarks, self->regions->edges, self->regions->n);
  g_array_append_vals (landmarks, (double[]){ source.within.low, source.within.high }, 2);
  if (self->best)
    g_array_append_vals (landmarks, self->best->edges, self->best->n);
  self->curves = bs_curves_sample (&(BsSampling){ self->range, width, n_curves, evaluate, &source, landmarks, 0, spans,
                                                  bs_curves_are_slow (self->problem) });
}

guint
bs_line_slice (const BsLine *self, const BsRegions *regions, guint region, guint *first)
{
  double low = regions->edges[region];

  /* Your own boundary may lie on a count, which then belongs to the region below. */
  return bs_curves_slice (self->curves,
                          (BsRange){ self->bars ? nextafter (low, INFINITY) : low, regions->edges[region + 1] }, first);
}

BsRange
bs_line_bar (const BsLine *self, double x, guint k)
{
  double share = self->problem->outcomes ? 0.6 : BAR_SHARE, width = share / self->n;

  return (BsRange){ x - share / 2 + k * width, x - share / 2 + (k + 1) * width };
}
