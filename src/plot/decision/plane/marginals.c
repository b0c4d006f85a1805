/* The classes' densities along each axis of the plane. */
#include "plot/curves.h"
#include "plot/decision/plane/layers.h"

#define MAX_FILLED 8
#define MAX_LANDMARKED 4 /* Components of a class that get points on their flanks as well as their peaks. */

typedef struct
{
  const BsClasses *classes;
  BsDensity *densities[BS_MAX_CLASSES];
} Source;

static void
evaluate (double x, double *values, gconstpointer data)
{
  const Source *source = data;

  for (guint k = 0; k < source->classes->n; k++)
    values[k] = source->classes->priors[k] * exp (bs_density_log_pdf (source->densities[k], x));
}

static BsCurves *
sample (const BsClasses *classes, guint axis, BsRange range, double length, double *top)
{
  g_autoptr (GArray) landmarks = g_array_new (FALSE, FALSE, sizeof (double));
  Source source = { classes };

  *top = 0;
  for (guint k = 0; k < classes->n; k++)
    {
      const BsDensity *density = source.densities[k] = bs_density_marginal (classes->densities[k], &axis, 1);
      int flank = density->n_components <= MAX_LANDMARKED;

      for (const BsComponent *c = density->components; c < density->components + density->n_components; c++)
        {
          for (int side = -flank; side <= flank; side++)
            g_array_append_vals (landmarks, (double[]){ *c->mean + 3 * side * *c->cholesky }, 1);
          *top = fmax (*top, classes->priors[k] * exp (bs_density_log_pdf (density, *c->mean)));
        }
    }
  /* The strip is far lower than a panel, and needs fewer points. */

  BsCurves *curves =
      bs_curves_sample (&(BsSampling){ range, length, classes->n, evaluate, &source, landmarks, 4 * *top });
  for (guint k = 0; k < classes->n; k++)
    {
      *top = fmax (*top, bs_curves_top (curves, k).y);
      bs_density_unref (source.densities[k]);
    }
  return curves;
}

void
bs_plane_draw_marginal (const BsPlane *self, guint axis, BsRect strip)
{
  BsCanvas *canvas = self->canvas;
  BsRange range = axis ? self->axes.y.range : self->axes.x.range;
  double top;
  g_autoptr (BsCurves) curves = sample (self->classes, axis, range, axis ? strip.height : strip.width, &top);
  const char *key = axis ? "marginal-up" : "marginal-across";
  BsRange height = bs_canvas_range (canvas, key, (BsRange){ 0, 1.1 * top });
  BsAxes axes = { key, { axis ? height : range }, { axis ? range : height }, .area = strip };
  g_autofree BsPoint *outline = g_new (BsPoint, curves->n + 2);

  canvas->panel = axes;
  canvas->clip = (BsRect){ strip.x - axis, strip.y, strip.width + axis, strip.height + !axis };
  for (guint k = 0; k < self->classes->n; k++)
    {
      for (guint i = 0; i < curves->n + 2; i++)
        {
          BsPoint point =
              i < curves->n ? bs_curves_get (curves, k)[i] : (BsPoint){ i == curves->n ? range.high : range.low, 0 };

          outline[i] = axis ? (BsPoint){ point.y, point.x } : point;
        }
      bs_canvas_tag (canvas, BS_LAYER_CURVES, "class %u", k);
      if (self->classes->n <= MAX_FILLED)
        bs_draw_polygon (canvas, outline, curves->n + 2, (BsBrush){ (int) k, 0.13 });
      bs_draw_curve (canvas, NULL, outline, curves->n, (BsPen){ (int) k, 1.4 });

      /* The table has the feature in the user's units, as it has for the plane. */
      for (guint i = 0; i < curves->n; i++)
        outline[i] = axis ? (BsPoint){ outline[i].x, bs_axis_to_user (&self->axes.y, outline[i].y) }
                          : (BsPoint){ bs_axis_to_user (&self->axes.x, outline[i].x), outline[i].y };
      bs_draw_series (canvas, self->problem->names[k], outline, curves->n);
    }
  canvas->clip = (BsRect){ 0 };
}
