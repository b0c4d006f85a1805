/* The points and the curves through them. */
#include "model/view.h"
#include "plot/curves.h"
#include "plot/pins.h"
#include "plot/regression/panels.h"
#include "plot/retouching.h"

/* How far a curve may stretch the axis beyond the points, as a part of their height. */
#define OVERSHOOT 0.4
#define LABEL_INSET 24
#define AMPLE 50       /* Pixels from the other curves. A place for a label scores its clearance, and loses */
#define CROWDED 45     /* if lines run beside it, */
#define BEYOND_ROWS 30 /* if no rows lie there, */
#define ASTRAY 60      /* and for a panel's width from where it is wanted. */

enum
{
  MAP,
  LEAST_SQUARES,
  TRIAL,
  TRUTH,
  N_LINES,
  CURVE_LOW = N_LINES,
  CURVE_HIGH,
  POINT_LOW,
  POINT_HIGH,
  N_CURVES,
};

static const char *const keys[N_CURVES] = {
  [MAP] = "map",
  [LEAST_SQUARES] = "least squares",
  [TRIAL] = "trial",
  [TRUTH] = "truth",
  [CURVE_LOW] = "curve band",
  [CURVE_HIGH] = "curve band",
  [POINT_LOW] = "point band",
  [POINT_HIGH] = "point band",
};

typedef struct
{
  const BsFitFigure *figure;
  const BsFittedCurve *fitted[N_LINES];
  gboolean has_bands;
  BsCurves *curves;
  double probe;
} Panel;

static void
evaluate (double x, double *values, gconstpointer data)
{
  const Panel *self = data;
  const BsRegression *problem = self->figure->problem;
  const BsFittedCurve *curve = self->figure->curve;
  BsPrediction at = self->has_bands ? bs_fitted_curve_predict (curve, &x) : (BsPrediction){ NAN, NAN, NAN };
  double factor = self->has_bands ? curve->band_factor : NAN;

  for (guint k = 0; k < N_LINES; k++)
    values[k] = self->fitted[k] ? bs_fitted_curve_value (self->fitted[k], &x) : NAN;
  values[TRIAL] = problem->has_trial ? bs_straight_line_value (problem->trial, x) : NAN;
  values[TRUTH] = bs_truth_value (problem->truth.curve, x);
  values[CURVE_LOW] = at.value - factor * at.sd;
  values[CURVE_HIGH] = at.value + factor * at.sd;
  values[POINT_LOW] = at.value - factor * at.predictive_sd;
  values[POINT_HIGH] = at.value + factor * at.predictive_sd;
}

static gboolean
is_drawn (const Panel *self, guint curve)
{
  return isfinite (bs_curves_top (self->curves, curve).y);
}

/* While points are placed by hand, the axes stay put as long as they hold them, or each click would move the last. */
static BsRange
settle_range (const BsFitFigure *figure, guint which, BsRange points, BsRange wanted)
{
  const char *key = which ? "y" : "x";
  const BsRange *last = g_hash_table_lookup (figure->canvas->ranges, key);
  gsize n = figure->problem->x->n_rows;

  if (last && figure->canvas->style.interactive && n <= BS_MAX_HANDLED_POINTS
      && figure->problem->truth.curve == BS_TRUTH_NONE
      && (n == 0 || (bs_range_contains (*last, points.low) && bs_range_contains (*last, points.high)))
      && (n < 10 || last->high - last->low < 3 * (wanted.high - wanted.low)))
    wanted = *last;
  return bs_canvas_zoomed (figure->canvas, &figure->scene->view, which, key, wanted);
}

static BsRange
widened (BsRange extent)
{
  double half = bs_regression_span (extent) / 2;

  return extent.high > extent.low ? extent : (BsRange){ extent.low - half, extent.high + half };
}

static BsRange
find_x_range (const Panel *self)
{
  const BsFitFigure *figure = self->figure;
  BsRange points = figure->solution->x_extents[0], range = widened (points);

  if (figure->problem->truth.curve != BS_TRUTH_NONE)
    range = (BsRange){ fmin (points.low, 0), fmax (points.high, 1) };
  /* An exported figure has to show the point that was asked about. */
  if (figure->canvas->style.with_probe && !figure->canvas->style.interactive)
    bs_range_include (&range, self->probe);
  if (figure->problem->has_trial)
    bs_range_include (&range, figure->solution->pivot);
  return settle_range (figure, 0, points, bs_range_pad (range, 0.06));
}

static BsRange
find_y_range (const Panel *self, const BsFewRows *few)
{
  const BsFitFigure *figure = self->figure;
  const BsRegression *problem = figure->problem;
  BsRange points = figure->solution->y_extent, range = widened (points), limits = bs_range_pad (range, OVERSHOOT);
  const guint kept[] = { figure->curve == self->fitted[MAP] ? MAP : LEAST_SQUARES, TRUTH, POINT_LOW, POINT_HIGH };

  if (self->has_bands && figure->curve->noise_sd > 0)
    limits = (BsRange){ fmin (limits.low, points.low - 2 * figure->curve->noise_sd),
                        fmax (limits.high, points.high + 2 * figure->curve->noise_sd) };
  /* However far a prior has pulled the curve from the points, some of it shows. */
  if (figure->curve && problem->x->n_rows)
    bs_range_include (&range, bs_fitted_curve_value (figure->curve, problem->x->values));
  for (guint k = 0; k < G_N_ELEMENTS (kept); k++)
    for (guint i = 0; i < self->curves->n; i++)
      {
        BsPoint at = bs_curves_get (self->curves, kept[k])[i];

        if (kept[k] == TRUTH && bs_range_contains ((BsRange){ 0, 1 }, at.x))
          bs_range_include (&range, at.y);
        else if (bs_range_contains (figure->solution->x_extents[0], at.x))
          bs_range_include (&range, CLAMP (at.y, limits.low, limits.high));
      }
  for (guint i = 0; problem->sd && i < few->n; i++)
    {
      double y = problem->y->values[few->rows[i]], sd = problem->sd->values[few->rows[i]];

      bs_range_include (&range, fmax (y - sd, limits.low));
      bs_range_include (&range, fmin (y + sd, limits.high));
    }
  if (figure->curve && figure->canvas->style.with_probe && !figure->canvas->style.interactive)
    bs_range_include (&range, bs_fitted_curve_value (figure->curve, &self->probe));
  return settle_range (figure, 1, points, bs_range_pad (range, 0.1));
}

static const char *
name_curve (const Panel *self, guint curve)
{
  const char *names[] = { _ ("MAP"), self->figure->problem->sd ? _ ("weighted least squares") : _ ("least squares"),
                          _ ("your line"), _ ("true curve") };

  return names[curve];
}

static BsPen
choose_pen (const Panel *self, guint curve)
{
  const BsPen pens[] = {
    [MAP] = { BS_COLOUR_POSTERIOR, 0, BS_DASH_SOLID },
    [LEAST_SQUARES] = { BS_COLOUR_LIKELIHOOD, self->fitted[MAP] ? 1.5 : 0 },
    [TRIAL] = { BS_COLOUR_TRIAL },
    [TRUTH] = { BS_MUTED, 1.6, BS_DASH_LONG },
  };

  return pens[curve];
}

static void
draw_band (const Panel *self, guint low, const char *const names[2], double opacity)
{
  BsCanvas *canvas = self->figure->canvas;
  int colour = self->figure->colour;

  if (!is_drawn (self, low))
    return;
  bs_canvas_tag (canvas, BS_LAYER_INTERVALS, "%s", keys[low]);
  bs_draw_between (canvas, bs_curves_get (self->curves, low + 1), bs_curves_get (self->curves, low), self->curves->n,
                   (BsBrush){ colour, opacity });
  for (guint k = 0; k < 2; k++)
    bs_draw_series (canvas, names[k], bs_curves_get (self->curves, low + k), self->curves->n);
}

/* Square to the curve at its point `i`: downwards if `side` is 1, and upwards if it is −1. */
static BsPoint
find_normal (const Panel *self, const BsAxes *axes, guint curve, guint i, double side)
{
  const BsPoint *points = bs_curves_get (self->curves, curve);
  BsPoint before = points[i ? i - 1 : 0], after = points[MIN (i + 1, self->curves->n - 1)];
  BsPoint from = bs_axes_point (axes, before.x, before.y), to = bs_axes_point (axes, after.x, after.y);

  return isnan (to.y - from.y) ? (BsPoint){ 0, side } : (BsPoint){ side * (from.y - to.y), side * (to.x - from.x) };
}

static const BsLeeway line_leeway = { .gap = 6, .reach = 90, .names = BS_NAMES_LINE };
static const BsLeeway band_leeway = { .gap = 3, .reach = 60, .names = BS_NAMES_LINE };

/* Where the curve is in view and stands clear of the others, near `fraction` of the way across. */
static void
label_curve (const Panel *self, const BsAxes *axes, guint curve, double fraction, const char *text, BsFont font)
{
  BsLeeway leeway = curve < N_LINES ? line_leeway : band_leeway;
  BsPoint size = bs_text_size (self->figure->canvas, text, font), place = { NAN, NAN }, tried = place;
  BsRect inner = bs_rect_inset (axes->area, fmin (LABEL_INSET, axes->area.height / 8));
  double best = -INFINITY;

  for (guint i = 0; i < self->curves->n; i++)
    {
      BsPoint data = bs_curves_get (self->curves, curve)[i], at = bs_axes_point (axes, data.x, data.y);
      double clear = AMPLE, side = curve == CURVE_LOW || curve == POINT_LOW ? 1 : -1;

      if (!bs_rect_contains (inner, at) || fabs (at.x - tried.x) + fabs (at.y - tried.y) < BS_LABEL_STRIDE)
        continue;
      tried = at;
      for (guint other = 0; other < N_LINES && curve < N_LINES; other++)
        {
          double below = bs_axes_y (axes, bs_curves_get (self->curves, other)[i].y) - at.y;

          if (other != curve && fabs (below) < clear)
            {
              clear = fabs (below);
              side = below > 0 ? -1 : 1;
            }
        }

      double score = clear - ASTRAY * fabs ((at.x - axes->area.x) / axes->area.width - fraction);
      if (curve != TRUTH && !bs_range_contains (self->figure->solution->x_extents[0], data.x))
        score -= BEYOND_ROWS;
      if (score <= best)
        continue;

      BsPoint normal = find_normal (self, axes, curve, i, side);
      if (!bs_placing_has_room (self->figure->canvas, size, at, (BsLeeway){ normal, leeway.gap }))
        score -= CROWDED;
      if (score > best)
        {
          best = score;
          place = at;
          leeway.towards = normal;
        }
    }
  bs_canvas_tag_label (self->figure->canvas, BS_LAYER_CURVES, "%s", keys[curve]);
  bs_label_place (self->figure->canvas, text, font, place, leeway);
}

static void
label_curves (const Panel *self, const BsAxes *axes)
{
  static const double places[] = { 0.25, 0.9, 0.2, 0.5 };
  gboolean credible = self->figure->curve == self->fitted[MAP];
  BsFont small = { self->figure->colour, BS_TEXT_SMALL };

  for (guint k = 0; k < N_LINES; k++)
    label_curve (self, axes, k, places[k], name_curve (self, k),
                 (BsFont){ choose_pen (self, k).colour, .bold = k < TRUTH });
  if (axes->area.width < 360 || axes->area.height < 200)
    return;
  label_curve (self, axes, POINT_HIGH, 0.5, _ ("95% predictive band"), small);
  label_curve (self, axes, CURVE_LOW, 0.35, credible ? _ ("95% credible band") : _ ("95% confidence band"), small);
}

static void
evaluate_pin (double x, double *value, gconstpointer curve)
{
  *value = bs_fitted_curve_value (curve, &x);
}

static void
draw_pin (const BsFitFigure *figure, const BsAxes *axes, guint pin)
{
  const BsSolution *pinned = bs_scene_pinned (figure->scene, pin);
  const BsFittedCurve *fitted = bs_regression_curve (bs_regression_solution (pinned));
  double span = bs_regression_span (axes->y.range);

  if (!fitted || !bs_regression_is_curve (pinned->problem))
    return;

  g_autoptr (GArray) landmarks = bs_basis_landmarks (&bs_regression (pinned->problem)->basis);
  g_autoptr (BsCurves) curve =
      bs_curves_sample (&(BsSampling){ axes->x.range, axes->area.width, 1, evaluate_pin, fitted, landmarks, span });
  bs_pin_tag (figure->canvas, pin);
  bs_draw_curve (figure->canvas, NULL, bs_curves_get (curve, 0), curve->n, bs_pin_pen (pin, BS_MUTED, 1.8));
}

static void
draw_fit (const Panel *self, const BsAxes *axes, const BsFewRows *few)
{
  const BsFitFigure *figure = self->figure;
  BsCanvas *canvas = figure->canvas;

  bs_axes_begin (canvas, axes);
  draw_band (self, POINT_LOW, (const char *[]){ _ ("new point, low"), _ ("new point, high") }, 0.09);
  draw_band (self, CURVE_LOW, (const char *[]){ _ ("curve, low"), _ ("curve, high") }, 0.16);
  bs_basis_draw (figure, axes);
  BsPoint on_draw = bs_posterior_curves_draw (figure, axes);
  if (canvas->style.with_probe)
    bs_draw_probe (canvas, self->probe, BS_EDIT (bs_edit_probe, 0, 0));
  /* A few points lie over the curves. A cloud of them lies under, and hides a band that has no edges. */
  if (!few->n)
    bs_points_draw (figure, axes, few);
  bs_canvas_tag (canvas, BS_LAYER_INTERVALS, "edges");
  for (guint k = POINT_LOW; k <= POINT_HIGH && !few->n; k++)
    bs_draw_curve (canvas, NULL, bs_curves_get (self->curves, k), self->curves->n,
                   (BsPen){ figure->colour, 1, BS_DASH_SOLID, 0.3 });
  bs_bell_draw (figure, axes, self->probe);
  for (guint pin = 0; pin < bs_scene_count_pins (figure->scene); pin++)
    draw_pin (figure, axes, pin);
  for (int k = N_LINES - 1; k >= 0; k--)
    if (is_drawn (self, k))
      {
        bs_canvas_tag (canvas, BS_LAYER_CURVES, "%s", keys[k]);
        bs_draw_curve (canvas, name_curve (self, k), bs_curves_get (self->curves, k), self->curves->n,
                       choose_pen (self, k));
      }
  if (few->n)
    bs_points_draw (figure, axes, few);
  bs_axes_end (canvas, axes);

  bs_trial_add_handles (figure, axes);
  bs_basis_add_handles (figure, axes);
  bs_bell_annotate (figure, axes, self->probe);
  bs_points_add_handles (figure, axes, few);
  label_curves (self, axes);
  bs_canvas_tag_label (canvas, BS_LAYER_INTERVALS, "draws");
  bs_label_place (canvas, _ ("drawn from the posterior"), (BsFont){ figure->colour, BS_TEXT_SMALL }, on_draw,
                  (BsLeeway){ { 0, -1 }, .gap = 4, .reach = 90 });
  if (bs_scene_regression (figure->scene)->x->n_rows == 0 && canvas->style.interactive)
    bs_fit_figure_excuse (figure, axes->area, _ ("Click anywhere to add a point"));
}

static BsCurves *
sample (const Panel *self, BsRange range, double width)
{
  BsRange zoom = bs_retouching_zoom (self->figure->canvas, &self->figure->scene->view, 1);
  g_autoptr (GArray) landmarks = bs_basis_landmarks (&self->figure->problem->basis);
  double span = bs_regression_span (bs_range_can_zoom (zoom) ? zoom : self->figure->solution->y_extent);

  return bs_curves_sample (&(BsSampling){ range, width, N_CURVES, evaluate, self, landmarks, span });
}

void
bs_curve_panel_draw (const BsFitFigure *figure, BsRect box)
{
  const BsScene *scene = figure->scene;
  gboolean has_prior = bs_regression_has_prior (scene->solution->problem);
  Panel self = { figure, { bs_regression_map (figure->solution), figure->solution->fit->least_squares } };
  BsAxes stack[2];
  BsFewRows few;
  guint n = 0;

  self.has_bands =
      figure->curve && !scene->solution->pending
      && bs_fit_figure_shows (figure, has_prior ? BS_REGRESSION_SHOW_BANDS : BS_REGRESSION_SHOW_CONFIDENCE);
  bs_regression_probe_point (scene, &self.probe);

  BsAxis across = { find_x_range (&self), bs_name_shown (figure->problem->features[0]), .zooms = TRUE };
  self.curves = sample (&self, across.range, box.width);
  bs_few_rows_find (&few, figure->problem->x, across.range);
  if (bs_scene_shows (scene, BS_REGRESSION_PANEL_FIT))
    {
      stack[n] = bs_fit_figure_axes (
          BS_REGRESSION_PANEL_FIT, across,
          (BsAxis){ find_y_range (&self, &few), bs_name_shown (figure->problem->response), .zooms = TRUE });
      stack[n].weight = 2.6;
      stack[n++].click = BS_EDIT (bs_edit_add_point, 0, 1);
    }
  if (bs_scene_shows (scene, BS_REGRESSION_PANEL_RESIDUALS))
    stack[n++] = bs_residual_panel_axes (figure, across);
  bs_axes_arrange (figure->canvas, box, stack, n);
  if (bs_scene_shows (scene, BS_REGRESSION_PANEL_FIT))
    draw_fit (&self, stack, &few);
  if (bs_scene_shows (scene, BS_REGRESSION_PANEL_RESIDUALS))
    bs_residual_panel_draw (figure, &stack[n - 1]);
  bs_curves_free (self.curves);
}
