/* The plane of a line's intercept and slope, with the prior, the likelihood and the posterior at 1 and 2 SDs. */
#include "plot/regression/panels.h"

#define CORNERS 64
#define OUTER 2.0

/* Each thing here has a colour of its own. */
static const char *const bell_keys[] = {
  [BS_COLOUR_POSTERIOR] = "posterior", [BS_COLOUR_LIKELIHOOD] = "likelihood", [BS_COLOUR_PRIOR] = "prior"
};

/* A normal in the plane. Given the slope, the intercept has its mean on a leaning line and the SD `across`. Where an SD
 * is infinite, the ellipses are strips. */
typedef struct
{
  const char *name;
  int colour;
  BsPoint centre;
  double across, up, lean;
} Bell;

static Bell
bell_of_curve (const BsFittedCurve *curve, const char *name, int colour, double widening)
{
  double covariance[4];

  bs_fitted_curve_covariance (curve, covariance);

  double lean = covariance[1] / covariance[3];
  return (Bell){ name,
                 colour,
                 { curve->coefficients[0], curve->coefficients[1] },
                 widening * sqrt (fmax (covariance[0] - lean * covariance[1], 0)),
                 widening * curve->standard_errors[1],
                 lean };
}

/* With the noise that the posterior has, so that the three agree. Points with one x settle only the height there. */
static Bell
find_likelihood (const BsFitFigure *self)
{
  const BsCurveFit *fit = self->solution->fit;
  double noise = self->problem->sd ? 1 : self->curve ? self->curve->noise_sd : self->problem->assumptions.noise_sd;
  double matrix[4], right[2];

  if (fit->least_squares && fit->least_squares->standard_errors[1] > 0)
    return bell_of_curve (fit->least_squares, _ ("likelihood"), BS_COLOUR_LIKELIHOOD,
                          self->problem->sd ? 1 : noise / fit->least_squares->noise_sd);
  bs_design_normal_equations (fit->design, matrix, right);
  return (Bell){ _ ("likelihood"),
                 BS_COLOUR_LIKELIHOOD,
                 { right[0] / matrix[0], 0 },
                 noise / sqrt (matrix[0]),
                 fit->rank == 1 ? INFINITY : NAN,
                 -self->solution->pivot };
}

static gboolean
has_outline (const Bell *bell)
{
  return isfinite (bell->centre.x + bell->centre.y + bell->lean) && bell->across >= 0 && bell->up > 0
         && isfinite (fmin (bell->across, bell->up));
}

static void
include_bell (BsRange *ranges, const Bell *bell, double reach)
{
  double wide = hypot (bell->across, bell->lean != 0 ? bell->lean * bell->up : 0);

  for (int side = -1; side <= 1 && has_outline (bell); side += 2)
    {
      bs_range_include (&ranges[0], bell->centre.x + side * reach * wide);
      bs_range_include (&ranges[1], bell->centre.y + side * reach * bell->up);
    }
}

/* Takes in the prior only as far as that leaves the others large enough to read. */
static void
include_prior (BsRange *range, double sd)
{
  BsRange limits = bs_range_pad (*range, 2.5);

  if (range->low > range->high)
    limits = (BsRange){ -INFINITY, INFINITY };
  for (int side = -1; side <= 1 && isfinite (sd); side++)
    if (bs_range_contains (limits, OUTER * side * sd))
      bs_range_include (range, OUTER * side * sd);
}

static void
trace_outline (const Bell *bell, const BsAxes *axes, double reach, BsPoint *outline)
{
  BsRange x = axes->x.range, y = axes->y.range;
  double across = isinf (bell->across) ? 30 * fmax (fabs (x.low), fabs (x.high)) : bell->across;
  double up = isinf (bell->up) ? 30 * fmax (fabs (y.low), fabs (y.high)) : bell->up;

  for (guint i = 0; i <= CORNERS; i++)
    {
      double rise = reach * up * sin (2 * G_PI * i / CORNERS), run = reach * across * cos (2 * G_PI * i / CORNERS);

      outline[i] = (BsPoint){ bell->centre.x + bell->lean * rise + run, bell->centre.y + rise };
    }
}

static void
draw_bell (BsCanvas *canvas, const BsAxes *axes, const Bell *bell)
{
  for (int reach = 1; reach <= OUTER && has_outline (bell); reach++)
    {
      BsPoint outline[CORNERS + 1];

      trace_outline (bell, axes, reach, outline);
      bs_canvas_tag (canvas, BS_LAYER_CURVES, "%s %d", bell_keys[bell->colour], reach);
      bs_draw_polygon (canvas, outline, CORNERS, (BsBrush){ bell->colour, 0.1 });
      bs_draw_curve (canvas, bs_canvas_printf (canvas, _ ("%1$s, %2$d SD"), bell->name, reach), outline, CORNERS + 1,
                     (BsPen){ bell->colour, reach == 1 ? 1.6 : 1 });
    }
}

/* On the outline, where it is in view and furthest towards `side`. */
static void
label_bell (BsCanvas *canvas, const BsAxes *axes, const Bell *bell, BsPoint side)
{
  BsPoint furthest = { NAN, NAN };
  BsRect inner = bs_rect_inset (axes->area, 8);
  double best = -INFINITY;

  for (int reach = OUTER; reach >= 1 && has_outline (bell) && isinf (best); reach--)
    {
      BsPoint outline[CORNERS + 1];

      trace_outline (bell, axes, reach, outline);
      for (guint i = 0; i < CORNERS; i++)
        for (guint step = 0; step < 16; step++)
          {
            BsPoint from = outline[i], to = outline[i + 1];
            BsPoint at =
                bs_axes_point (axes, from.x + (to.x - from.x) * step / 16, from.y + (to.y - from.y) * step / 16);

            if (bs_rect_contains (inner, at) && at.x * side.x + at.y * side.y > best)
              {
                best = at.x * side.x + at.y * side.y;
                furthest = at;
              }
          }
    }
  bs_canvas_tag_label (canvas, BS_LAYER_CURVES, "%s", bell_keys[bell->colour]);
  bs_label_place (canvas, bell->name, (BsFont){ bell->colour, .bold = TRUE }, furthest,
                  (BsLeeway){ side, .gap = 4, .reach = 70, .names = BS_NAMES_LINE });
}

static void
mark_lines (const BsFitFigure *self, const BsAxes *axes)
{
  const BsFittedCurve *best = self->solution->fit->least_squares, *map = bs_regression_map (self->solution);
  const BsRegression *problem = self->problem;
  const BsStraightLine none = { NAN, NAN };
  const struct
  {
    BsStraightLine line;
    const char *key, *name;
    int colour;
    BsMarker marker;
    BsPoint side;
  } marks[] = {
    { best ? bs_regression_line (problem, best) : none,
      "mle",
      _ ("MLE"),
      BS_COLOUR_LIKELIHOOD,
      BS_MARKER_DOT,
      { 1, -1 } },
    { map ? bs_regression_line (problem, map) : none,
      "map",
      _ ("MAP"),
      BS_COLOUR_POSTERIOR,
      BS_MARKER_DIAMOND,
      { 1, 1 } },
    { problem->has_trial ? problem->trial : none,
      "trial",
      _ ("your line"),
      BS_COLOUR_TRIAL,
      BS_MARKER_SQUARE,
      { 1, 0 } },
  };

  for (guint i = 0; i < G_N_ELEMENTS (marks); i++)
    {
      bs_canvas_tag (self->canvas, BS_LAYER_ESTIMATES, "%s", marks[i].key);
      bs_draw_point (self->canvas, marks[i].line.intercept, marks[i].line.slope, marks[i].marker, 4.2, marks[i].colour);
    }
  if (problem->has_trial)
    bs_handle_add (self->canvas,
                   (BsHandle){ axes->click, _ ("Intercept and slope of your line"), BS_HANDLE_ROUND, BS_MOVES_FREELY,
                               problem->trial.intercept, problem->trial.slope, BS_COLOUR_TRIAL });
  for (guint i = 0; i < G_N_ELEMENTS (marks); i++)
    {
      bs_canvas_tag_label (self->canvas, BS_LAYER_ESTIMATES, "%s", marks[i].key);
      bs_label_place (self->canvas, marks[i].name, (BsFont){ marks[i].colour, BS_TEXT_SMALL, TRUE },
                      bs_axes_point (axes, marks[i].line.intercept, marks[i].line.slope),
                      (BsLeeway){ marks[i].side, .gap = 8, .reach = 80 });
    }
}

void
bs_coefficient_panel_draw (const BsFitFigure *self, BsRect box)
{
  const BsFittedCurve *map = bs_regression_map (self->solution);
  const BsAssumptions *assumptions = &self->problem->assumptions;
  const BsPoint sides[] = { { -0.4, 1 }, { 0.2, -1 }, { -1, -0.3 } };
  const Bell bells[] = {
    { _ ("prior"), BS_COLOUR_PRIOR,
      .across = assumptions->intercept_prior_sd > 0 ? assumptions->intercept_prior_sd : INFINITY,
      .up = assumptions->prior_sd > 0 ? assumptions->prior_sd : INFINITY },
    find_likelihood (self),
    map ? bell_of_curve (map, _ ("posterior"), BS_COLOUR_POSTERIOR, 1) : (Bell){ 0 },
  };
  BsRange ranges[] = { { INFINITY, -INFINITY }, { INFINITY, -INFINITY } };
  const BsFittedCurve *best = self->solution->fit->least_squares;

  include_bell (ranges, &bells[1], OUTER);
  include_bell (ranges, &bells[2], OUTER);
  include_prior (&ranges[0], bells[0].across);
  include_prior (&ranges[1], bells[0].up);
  for (guint k = 0; k < 2; k++)
    {
      bs_range_include (&ranges[k], best ? best->coefficients[k] : NAN);
      if (self->problem->has_trial)
        bs_range_include (&ranges[k], k ? self->problem->trial.slope : self->problem->trial.intercept);
      ranges[k] = bs_canvas_range (self->canvas, k ? "slope" : "intercept", bs_range_pad (ranges[k], 0.12));
    }

  BsAxes axes = bs_fit_figure_axes (BS_REGRESSION_PANEL_COEFFICIENTS, (BsAxis){ ranges[0], _ ("intercept") },
                                    (BsAxis){ ranges[1], _ ("slope") });
  axes.click = BS_EDIT (bs_edit_trial_line, 0, 0);
  bs_axes_arrange (self->canvas, box, &axes, 1);
  bs_axes_begin (self->canvas, &axes);
  for (guint i = 0; i < G_N_ELEMENTS (bells); i++)
    draw_bell (self->canvas, &axes, &bells[i]);
  bs_axes_end (self->canvas, &axes);
  mark_lines (self, &axes);
  for (guint i = 0; i < G_N_ELEMENTS (bells); i++)
    label_bell (self->canvas, &axes, &bells[i], sides[i]);
}
