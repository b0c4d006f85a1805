/* The trace: both estimates and the interval, as the observations come in. */
#include "plot/estimation/panels.h"

#define WILD_STEPS 3 /* The first intervals may run off the panel. */

enum
{
  BY_MAP,
  BY_MLE,
  LOW,
  HIGH,
  N_CURVES,
};

static const BsPen pens[] = {
  [BY_MAP] = { BS_COLOUR_POSTERIOR, 2.4, BS_DASH_SOLID },
  [BY_MLE] = { BS_COLOUR_LIKELIHOOD, 2, BS_DASH_LONG },
};
static const BsPen truth_pen = { BS_INK, 1.2, BS_DASH_MIXED };

static double
position (const BsAxes *axes, gsize count)
{
  return axes->x.powers ? log10 ((double) count) : (double) count;
}

static BsRange
wanted_range (const BsThetaFigure *self, const GArray *steps)
{
  BsRange range = { self->problem->truth, self->problem->truth }, limits = self->problem->likelihood->theta_range;

  /* The peak of a vague prior may lie anywhere. */
  for (guint i = steps && steps->len > WILD_STEPS; steps && i < steps->len; i++)
    {
      const BsTraceStep *step = &g_array_index (steps, BsTraceStep, i);
      BsRange interval = i >= MIN (WILD_STEPS, steps->len - 1) ? step->interval : (BsRange){ NAN, NAN };

      range = (BsRange){ fmin (fmin (range.low, interval.low), fmin (step->mle, step->map)),
                         fmax (fmax (range.high, interval.high), fmax (step->mle, step->map)) };
    }
  if (isfinite (limits.high) || !(range.low < range.high))
    return self->posterior->range;

  double margin = (range.high - range.low) / 15;
  return (BsRange){ fmax (range.low - margin, limits.low), range.high + margin };
}

static void
add_step (BsCurves *curves, guint *n, const BsAxes *axes, const BsTraceStep *step)
{
  double values[] = { step->map, step->mle, step->interval.low, step->interval.high };

  if (step->count == 0 && axes->x.powers)
    return;
  for (guint k = 0; k < N_CURVES; k++)
    bs_curves_get (curves, k)[*n] = (BsPoint){ position (axes, step->count), values[k] };
  (*n)++;
}

/* Up to the observations so far, which may lie between two of the steps. */
static void
draw_steps (const BsThetaFigure *self, const BsAxes *axes, const GArray *steps)
{
  const BsPosterior *posterior = self->posterior;
  g_autofree BsPoint *points = g_new (BsPoint, ((gsize) steps->len + 1) * N_CURVES);
  BsCurves curves = { steps->len + 1, N_CURVES, points };
  guint n = 0, first = 0;

  for (guint i = 0; i < steps->len && g_array_index (steps, BsTraceStep, i).count < posterior->summary->count; i++)
    add_step (&curves, &n, axes, &g_array_index (steps, BsTraceStep, i));
  add_step (&curves, &n, axes,
            &(BsTraceStep){ posterior->summary->count, posterior->summary->mle, posterior->map, posterior->interval });
  for (guint i = 0; i < n; i++)
    first = isnan (bs_curves_get (&curves, LOW)[i].y + bs_curves_get (&curves, HIGH)[i].y) ? i + 1 : first;
  bs_canvas_tag (self->canvas, BS_LAYER_INTERVALS, "interval");
  if (first < n)
    bs_draw_between (self->canvas, bs_curves_get (&curves, HIGH) + first, bs_curves_get (&curves, LOW) + first,
                     n - first, (BsBrush){ BS_COLOUR_POSTERIOR, 0.13 });
  bs_canvas_tag (self->canvas, BS_LAYER_CURVES, "map");
  bs_draw_curve (self->canvas, _ ("MAP"), bs_curves_get (&curves, BY_MAP), n, pens[BY_MAP]);
  bs_canvas_tag (self->canvas, BS_LAYER_CURVES, "mle");
  bs_draw_curve (self->canvas, _ ("MLE"), bs_curves_get (&curves, BY_MLE), n, pens[BY_MLE]);
}

void
bs_trace_panel_draw (const BsThetaFigure *self, BsRect box)
{
  const GArray *steps = bs_estimation_steps (self->solution);
  gsize n = MAX (self->problem->observations->n_rows, 1);
  const BsLegendEntry entries[] = {
    { _ ("MLE"), pens[BY_MLE], "mle" },
    { _ ("MAP"), pens[BY_MAP], "map" },
    { box.width < 400 ? _ ("95%") : _ ("95% interval"), { BS_COLOUR_POSTERIOR, 9, BS_DASH_SOLID, 0.87 }, "interval" },
    { _ ("true θ"), truth_pen, "truth" }
  };
  BsAxes axes = {
    bs_kind_estimation.panels[BS_ESTIMATION_TRACE].key,
    { .title = _ ("observations so far"), .whole = n <= BS_MAX_EVEN_STEPS, .powers = n > BS_MAX_EVEN_STEPS },
    { .title = "θ" },
    .click = BS_EDIT (bs_edit_step, n > BS_MAX_EVEN_STEPS, 0)
  };
  double now = position (&axes, self->solution->count);

  axes.x.range = (BsRange){ 0, 1.015 * position (&axes, n) };
  axes.y.range = bs_canvas_range (self->canvas, axes.key, wanted_range (self, steps));
  bs_theta_panel_begin (self, box, &axes, entries, G_N_ELEMENTS (entries) - (isnan (self->problem->truth) != 0));
  bs_canvas_tag (self->canvas, BS_LAYER_GUIDES, "truth");
  bs_draw_horizontal (self->canvas, self->problem->truth, truth_pen);
  bs_canvas_tag (self->canvas, BS_LAYER_GUIDES, "pending");
  if (steps && !self->solution->stale)
    draw_steps (self, &axes, steps);
  else
    bs_text_draw (self->canvas, "…", (BsFont){ BS_MUTED }, axes.area.x + axes.area.width / 2,
                  axes.area.y + axes.area.height / 2, 0.5, 0.5);
  bs_canvas_tag (self->canvas, BS_LAYER_GUIDES, "now");
  if (self->canvas->style.interactive)
    bs_draw_vertical (self->canvas, now, (BsPen){ BS_MUTED, 1, BS_DASH_DOTS });
  bs_axes_end (self->canvas, &axes);
  bs_theta_mark_estimates (self, (BsPoint){ now, self->posterior->summary->mle },
                           (BsPoint){ now, self->posterior->map });
  bs_handle_add (self->canvas, (BsHandle){ axes.click, _ ("Observations so far"), BS_HANDLE_LINE, BS_MOVES_ACROSS, now,
                                           0, BS_MUTED });
}
