/* The likelihood of a normal's mean and SD together, as contours round the MLE.
 *
 * With u = log (σ/σ̂) and z = (μ − μ̂)/σ̂, the log-likelihood lies n · (u + (1 + z²) e^−2u/2 − ½) below its peak. So
 * a contour is z as a function of u, in closed form, between two roots. */
#include "math/numeric/root.h"
#include "plot/estimation/panels.h"

#define N_POINTS 96
#define MAX_REACH 4 /* In MLEs of the SD. With few observations the outer contours run off the panel. */
#define FARTHEST_U 50

/* The likelihood on each contour is the peak's over this. */
static const double divisors[] = { 100, 10, 2 };

/* z² on the contour that lies `drop` an observation below the peak. It is negative beyond the contour's ends. */
static double
offset_squared (double u, double drop)
{
  return expm1 (2 * u) + 2 * exp (2 * u) * (drop - u);
}

static double
rising_at_bottom (double u, gpointer drop)
{
  return offset_squared (u, *(double *) drop);
}

static double
rising_at_top (double u, gpointer drop)
{
  return -offset_squared (u, *(double *) drop);
}

/* Writes N_POINTS + 1 points of μ and σ, from the top clockwise and back to it. */
static void
trace_contour (const BsSummary *summary, double divisor, BsPoint *points)
{
  double drop = log (divisor) / (double) summary->count;
  double bottom = bs_root_find (rising_at_bottom, &drop, (BsRange){ -FARTHEST_U, 0 }, 0);
  double top = bs_root_find (rising_at_top, &drop, (BsRange){ drop, FARTHEST_U }, 0);

  for (guint i = 0; i <= N_POINTS; i++)
    {
      double angle = 2 * G_PI * i / N_POINTS, u = (top + bottom) / 2 + (top - bottom) / 2 * cos (angle);
      double z = copysign (sqrt (fmax (offset_squared (u, drop), 0)), sin (angle));

      points[i] = (BsPoint){ summary->mle + z * summary->sd_mle, exp (u) * summary->sd_mle };
    }
}

static void
choose_ranges (const BsThetaFigure *self, const BsPoint *outer, BsAxes *axes)
{
  const BsSummary *summary = self->posterior->summary;
  double top = fmin (outer[0].y, MAX_REACH * summary->sd_mle), bottom = outer[N_POINTS / 2].y, reach = 0;
  double margin = (top - bottom) / 10;

  for (guint i = 0; i < N_POINTS / 2; i++)
    reach = fmax (reach, outer[i].y <= top ? 1.25 * (outer[i].x - summary->mle) : 0);
  axes->x.range = bs_theta_range (self, "contours μ", (BsRange){ summary->mle - reach, summary->mle + reach }, 2);
  axes->y.range = bs_theta_range (self, "contours σ", (BsRange){ fmax (bottom - margin, 0), top + 1.5 * margin }, 2);
}

/* Just outside the contour, at its highest point in view. */
static void
label_contour (const BsThetaFigure *self, const BsAxes *axes, const BsPoint *points, double divisor)
{
  const char *text = bs_canvas_printf (self->canvas, "1/%g", divisor);

  bs_canvas_tag_label (self->canvas, BS_LAYER_CURVES, "contour %g", divisor);
  for (guint i = N_POINTS; i > N_POINTS / 2; i -= 2)
    {
      BsPoint at = bs_axes_point (axes, points[i].x, points[i].y);

      if (bs_label_try (self->canvas, axes->area, text, (BsFont){ BS_COLOUR_LIKELIHOOD, BS_TEXT_TINY },
                        (BsPoint){ at.x, at.y + 1 }, (BsPoint){ i == N_POINTS ? 0.5 : 1, 1 }))
        return;
    }
}

static void
mark_mle (const BsThetaFigure *self, const BsAxes *axes)
{
  const BsSummary *summary = self->posterior->summary;
  BsPoint truth = { self->problem->truth, self->scene->view.options[BS_ESTIMATION_TRUE_SD] };

  bs_canvas_tag (self->canvas, BS_LAYER_GUIDES, "truth");
  bs_draw_point (self->canvas, truth.x, truth.y, BS_MARKER_CROSS, 4, BS_INK);
  bs_canvas_tag_label (self->canvas, BS_LAYER_GUIDES, "truth");
  bs_label_place (self->canvas, _ ("true"), (BsFont){ BS_INK, BS_TEXT_TINY }, bs_axes_point (axes, truth.x, truth.y),
                  (BsLeeway){ { 1, 0 }, .gap = 6, .reach = 40 });
  bs_canvas_tag (self->canvas, BS_LAYER_ESTIMATES, "mle");
  bs_draw_point (self->canvas, summary->mle, summary->sd_mle, BS_MARKER_DOT, 4, BS_COLOUR_LIKELIHOOD);
  bs_canvas_tag_label (self->canvas, BS_LAYER_ESTIMATES, "mle");
  bs_label_place (
      self->canvas,
      bs_canvas_printf (self->canvas, "%s (%s, %s)", _ ("MLE"), bs_estimation_format (self->scene, summary->mle).text,
                        bs_format (summary->sd_mle, self->scene->view.digits).text),
      (BsFont){ BS_COLOUR_LIKELIHOOD, BS_TEXT_SMALL, TRUE }, bs_axes_point (axes, summary->mle, summary->sd_mle),
      (BsLeeway){ { 1, 0.6 }, .gap = 6, .reach = 200 });
}

void
bs_contours_draw (const BsThetaFigure *self, BsRect box)
{
  const BsSummary *summary = self->posterior->summary;
  BsPen pen = { BS_COLOUR_LIKELIHOOD, 1.3, BS_DASH_SOLID };
  gboolean exists = summary->sd_mle > 0 && !self->solution->stale;
  BsAxes axes = { bs_kind_estimation.panels[BS_ESTIMATION_CONTOURS].key,
                  { { 0, 1 }, _ ("mean, μ"), .bare = !exists },
                  { { 0, 1 }, _ ("SD, σ"), .bare = !exists } };
  BsPoint contours[G_N_ELEMENTS (divisors)][N_POINTS + 1];

  for (guint k = 0; exists && k < G_N_ELEMENTS (divisors); k++)
    trace_contour (summary, divisors[k], contours[k]);
  if (exists)
    choose_ranges (self, contours[0], &axes);
  bs_theta_panel_begin (self, box, &axes, &(BsLegendEntry){ _ ("likelihood ÷ its peak"), pen, "contours" }, 1);
  for (guint k = 0; exists && k < G_N_ELEMENTS (divisors); k++)
    {
      bs_canvas_tag (self->canvas, BS_LAYER_CURVES, "contour %g", divisors[k]);
      bs_draw_polygon (self->canvas, contours[k], N_POINTS, (BsBrush){ BS_COLOUR_LIKELIHOOD, 0.09 });
      bs_draw_curve (self->canvas, NULL, contours[k], N_POINTS + 1, pen);
    }
  bs_axes_end (self->canvas, &axes);
  if (self->canvas->style.thumbnail)
    return;
  if (!exists)
    {
      bs_canvas_tag (self->canvas, BS_LAYER_LABELS, "none");
      bs_label_try (self->canvas, axes.area, self->solution->stale ? "…" : _ ("It takes two different observations"),
                    (BsFont){ BS_MUTED, BS_TEXT_SMALL },
                    (BsPoint){ axes.area.x + axes.area.width / 2, axes.area.y + axes.area.height / 2 },
                    (BsPoint){ 0.5, 0.5 });
      return;
    }
  for (guint k = 0; k < G_N_ELEMENTS (divisors); k++)
    label_contour (self, &axes, contours[k], divisors[k]);
  mark_mle (self, &axes);
}
