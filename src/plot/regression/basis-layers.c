/* What a curve is made of, and what else it could have been: the Gaussians of its basis, and draws from its posterior.
 */
#include "math/families/density.h"
#include "plot/curves.h"
#include "plot/regression/panels.h"

#define BASIS_HEIGHT 0.07 /* Of the panel. */
#define REACH 3           /* In widths. Beyond this a Gaussian is under a pixel high. */
#define BELL_POINTS 37
#define N_DRAWS 8
#define SEED 1
#define MARGIN 30

GArray *
bs_basis_landmarks (const BsGaussianBasis *basis)
{
  GArray *landmarks = g_array_new (FALSE, FALSE, sizeof (double));

  for (guint j = 0; j < basis->n; j++)
    for (int widths = -REACH; widths <= REACH; widths += REACH)
      bs_append_double (landmarks, basis->centres[j] + widths * basis->width);
  return landmarks;
}

static double
basis_height (const BsAxes *axes, double value)
{
  return axes->y.range.low + value * BASIS_HEIGHT * (axes->y.range.high - axes->y.range.low);
}

void
bs_basis_draw (const BsFitFigure *self, const BsAxes *axes)
{
  const BsGaussianBasis *basis = &self->problem->basis;

  bs_canvas_tag (self->canvas, BS_LAYER_GUIDES, "basis");
  for (guint j = 0; j < basis->n; j++)
    {
      BsPoint bell[BELL_POINTS];

      for (guint i = 0; i < BELL_POINTS; i++)
        {
          double x = basis->centres[j] + basis->width * REACH * (2.0 * i / (BELL_POINTS - 1) - 1);

          bell[i] = (BsPoint){ x, basis_height (axes, bs_gaussian_basis_value (basis, j, x)) };
        }
      bs_draw_curve (self->canvas, NULL, bell, BELL_POINTS, (BsPen){ BS_MUTED, 1, BS_DASH_SOLID, 0.4 });
    }
}

void
bs_basis_add_handles (const BsFitFigure *self, const BsAxes *axes)
{
  const BsGaussianBasis *basis = &self->problem->basis;

  for (guint j = 0; j < basis->n; j++)
    bs_handle_add (self->canvas,
                   (BsHandle){ BS_EDIT (bs_edit_basis_centre, j, 0),
                               bs_canvas_printf (self->canvas, _ ("Centre of Gaussian %u"), j + 1), BS_HANDLE_DATUM,
                               BS_MOVES_ACROSS, basis->centres[j], basis_height (axes, 1), BS_MUTED });
}

typedef struct
{
  const BsFittedCurve *posterior;
  double normals[N_DRAWS * BS_MAX_COEFFICIENTS];
} Draws;

static void
evaluate_draws (double x, double *values, gconstpointer data)
{
  const Draws *draws = data;

  bs_fitted_curve_draw (draws->posterior, &x, draws->normals, N_DRAWS, values);
}

/* Where a drawn curve is in view and furthest from their mean. */
static BsPoint
find_stray (const BsAxes *axes, const BsCurves *curves, const BsFittedCurve *posterior)
{
  BsRect inner = bs_rect_inset (axes->area, MARGIN);
  BsPoint stray = { NAN, NAN };
  double furthest = 0;

  for (const BsPoint *point = curves->points; point < bs_curves_get (curves, N_DRAWS); point++)
    {
      double distance = fabs (point->y - bs_fitted_curve_value (posterior, &point->x));
      BsPoint at = bs_axes_point (axes, point->x, point->y);

      if (distance > furthest && bs_rect_contains (inner, at))
        {
          furthest = distance;
          stray = at;
        }
    }
  return stray;
}

/* The same normals serve every frame, so that each curve closes in as the points come. */
BsPoint
bs_posterior_curves_draw (const BsFitFigure *self, const BsAxes *axes)
{
  Draws draws = { self->solution->fit->map };

  if (!bs_fit_figure_shows (self, BS_REGRESSION_SHOW_DRAWS) || !draws.posterior || self->solution->parent.pending)
    return (BsPoint){ NAN, NAN };

  g_autoptr (GRand) random = g_rand_new_with_seed (SEED);
  g_autoptr (BsDensity) normal = bs_density_new_like (&bs_family_normal, 0, 1);
  for (guint i = 0; i < G_N_ELEMENTS (draws.normals); i++)
    bs_density_draw (normal, random, &draws.normals[i]);

  g_autoptr (GArray) landmarks = bs_basis_landmarks (&self->problem->basis);
  g_autoptr (BsCurves) curves =
      bs_curves_sample (&(BsSampling){ axes->x.range, axes->area.width, N_DRAWS, evaluate_draws, &draws, landmarks,
                                       axes->y.range.high - axes->y.range.low });
  bs_canvas_tag (self->canvas, BS_LAYER_INTERVALS, "draws");
  for (guint k = 0; k < N_DRAWS; k++)
    bs_draw_curve (self->canvas, NULL, bs_curves_get (curves, k), curves->n,
                   (BsPen){ self->colour, 1, BS_DASH_SOLID, 0.5 });
  return find_stray (axes, curves, draws.posterior);
}
