/* The sum of squares over the negative log-likelihood, as a line's slope and its height change: two pairs of parabolas,
 * each pair with its minimum at the same place. */
#include "plot/regression/panels.h"
#include "plot/retouching.h"

#define SAMPLES 33
#define COLUMN_GAP 16.0

enum
{
  SLOPE,
  HEIGHT,
};

/* By column and row. */
static const char *const keys[][2] = { { "squares by slope", "likelihood by slope" },
                                       { "squares by height", "likelihood by height" } };

typedef struct
{
  const BsFitFigure *figure;
  double best[2], tried[2]; /* The slope and the height of each line. */
} Misfit;

/* Across is the sum of squares, weighted as the fit is, and up is −log L. */
static BsPoint
measure (const Misfit *self, const double *line, guint which, double value)
{
  const BsFitFigure *figure = self->figure;
  double slope = which == SLOPE ? value : line[SLOPE], height = which == HEIGHT ? value : line[HEIGHT];
  BsMisfit trial =
      bs_regression_try (figure->solution, (BsStraightLine){ height - slope * figure->solution->pivot, slope });

  return (BsPoint){ figure->problem->sd ? trial.chi_square : trial.sum_of_squares, trial.negative_log_likelihood };
}

static void
place_line (const BsFitFigure *figure, BsStraightLine line, double *out)
{
  out[SLOPE] = line.slope;
  out[HEIGHT] = bs_straight_line_value (line, figure->solution->pivot);
}

static void
mark (const Misfit *self, const BsAxes *axes, guint which, guint row)
{
  const BsFitFigure *figure = self->figure;
  BsPoint least = measure (self, self->tried, which, self->best[which]);
  BsPoint tried = measure (self, self->tried, which, self->tried[which]);
  double height = row ? tried.y : tried.x, lowest = row ? least.y : least.x;
  BsPoint at = bs_axes_point (axes, self->tried[which], height);
  BsPoint bottom = bs_axes_point (axes, self->best[which], lowest);
  int digits = figure->scene->view.digits;

  bs_canvas_tag (figure->canvas, BS_LAYER_ESTIMATES, "least %s", keys[which][row]);
  bs_draw_point (figure->canvas, self->best[which], lowest, BS_MARKER_DOT, 3.5, BS_COLOUR_LIKELIHOOD);
  if (figure->problem->has_trial)
    {
      bs_canvas_tag (figure->canvas, BS_LAYER_ESTIMATES, "trial %s", keys[which][row]);
      bs_draw_point (figure->canvas, self->tried[which], height, BS_MARKER_DOT, 4.5, BS_COLOUR_TRIAL);
      bs_handle_add (figure->canvas,
                     (BsHandle){ axes->click, which ? _ ("Height of your line") : _ ("Slope of your line"),
                                 BS_HANDLE_ROUND, BS_MOVES_ACROSS, self->tried[which], height, BS_COLOUR_TRIAL });
    }
  bs_canvas_tag_label (figure->canvas, BS_LAYER_ESTIMATES, "least %s", keys[which][row]);
  /* This label has only one good place, so it goes first. */
  if (row == 1)
    bs_label_place (
        figure->canvas,
        bs_canvas_printf (figure->canvas, _ ("least at %s"),
                          bs_format_position (self->best[which], axes->x.range.high - axes->x.range.low, digits).text),
        (BsFont){ BS_COLOUR_LIKELIHOOD, BS_TEXT_SMALL }, bottom, (BsLeeway){ { 0, 1 }, .gap = 5, .reach = 16 });
  bs_canvas_tag_label (figure->canvas, BS_LAYER_ESTIMATES, "trial %s", keys[which][row]);
  if (which == SLOPE && figure->problem->has_trial)
    bs_label_place (figure->canvas, bs_format (height, digits).text, (BsFont){ BS_COLOUR_TRIAL, BS_TEXT_SMALL, TRUE },
                    at, (BsLeeway){ { at.x < bottom.x ? 1 : -1, -0.5 }, .gap = 8, .reach = 40 });
}

static void
draw_column (const Misfit *self, const BsAxes *pair, guint which)
{
  const char *names[][2] = { { _ ("sum of squares by slope"), _ ("−log likelihood by slope") },
                             { _ ("sum of squares by height"), _ ("−log likelihood by height") } };
  BsCanvas *canvas = self->figure->canvas;
  BsRange range = pair->x.range;
  BsPoint curves[2][SAMPLES];

  for (guint i = 0; i < SAMPLES; i++)
    {
      double value = range.low + (range.high - range.low) * i / (SAMPLES - 1);
      BsPoint misfit = measure (self, self->tried, which, value);

      curves[0][i] = (BsPoint){ value, misfit.x };
      curves[1][i] = (BsPoint){ value, misfit.y };
    }

  /* One line joins the two minima, to show that they are at the same place. */
  BsPoint least = measure (self, self->tried, which, self->best[which]);
  BsPoint upper = bs_axes_point (&pair[0], self->best[which], least.x),
          lower = bs_axes_point (&pair[1], self->best[which], least.y);
  canvas->panel = (BsAxes){ pair->key };
  bs_canvas_tag (canvas, BS_LAYER_GUIDES, "minima %u", which);
  if (bs_rect_contains (pair[0].area, upper) && bs_rect_contains (pair[1].area, lower))
    bs_draw_rule (canvas, upper, lower, (BsPen){ BS_COLOUR_LIKELIHOOD, 1, BS_DASH_SHORT });
  for (guint row = 0; row < 2; row++)
    {
      bs_axes_begin (canvas, &pair[row]);
      bs_canvas_tag (canvas, BS_LAYER_CURVES, "%s", keys[which][row]);
      bs_draw_curve (canvas, names[which][row], curves[row], SAMPLES, (BsPen){ BS_INK, 2 });
      bs_axes_end (canvas, &pair[row]);
      mark (self, &pair[row], which, row);
    }
}

/* Finds the ranges over which each parabola rises as far as the other, and far enough to hold the trial line. */
static void
find_ranges (const Misfit *self, BsRange *across, BsRange *up)
{
  const BsFitFigure *figure = self->figure;
  double height = bs_regression_span (figure->solution->y_extent);
  const double steps[] = { height / bs_regression_span (figure->solution->x_extents[0]), height };
  BsPoint least = measure (self, self->best, SLOPE, self->best[SLOPE]), far[2];

  for (guint which = 0; which <= (guint) figure->problem->intercept; which++)
    far[which] = measure (self, self->best, which, self->best[which] + steps[which]);

  double tried = measure (self, self->tried, SLOPE, self->tried[SLOPE]).x - least.x;
  double rise = fmax (fmax (4 * least.x, 1.7 * tried), least.x > 0 ? 0 : (far[SLOPE].x - least.x) / 10);
  double rate = (far[SLOPE].y - least.y) / (far[SLOPE].x - least.x);

  for (guint which = 0; which <= (guint) figure->problem->intercept; which++)
    {
      double half = steps[which] * sqrt (rise / (far[which].x - least.x));

      across[which] = bs_canvas_range (figure->canvas, which ? "trial height" : "trial slope",
                                       (BsRange){ self->best[which] - half, self->best[which] + half });
    }
  up[0] = bs_canvas_range (figure->canvas, "misfit", (BsRange){ fmax (least.x - rise / 3, 0), least.x + rise });
  up[1] = (BsRange){ least.y - rate * rise / 3, least.y + rate * rise };
  up[1] = bs_canvas_range (figure->canvas, "misfit likelihood", up[1]);
}

void
bs_misfit_panel_draw (const BsFitFigure *figure, BsRect box)
{
  const BsFittedCurve *best = figure->solution->fit->least_squares;
  const BsRegression *problem = figure->problem;
  const char *titles[] = { problem->sd ? "χ²" : _ ("sum of squares"), _ ("−log likelihood") };
  guint n_columns = 1 + problem->intercept;
  Misfit self = { figure };
  BsRange across[2], up[2];
  BsAxes stack[2];

  if (!best)
    {
      bs_fit_figure_excuse (figure, box, _ ("No single line has the least sum of squares"));
      return;
    }
  place_line (figure, bs_regression_line (problem, best), self.best);
  place_line (figure, problem->has_trial ? problem->trial : bs_regression_line (problem, best), self.tried);
  find_ranges (&self, across, up);
  for (guint row = 0; row < 2; row++)
    stack[row] = bs_fit_figure_axes (BS_REGRESSION_PANEL_MISFIT, (BsAxis){ across[SLOPE], _ ("slope") },
                                     (BsAxis){ up[row], titles[row] });
  stack[1].row = 1;
  bs_axes_arrange (figure->canvas, box, stack, 2);

  /* The columns share the axes up. */
  double width = fmax ((stack->area.width - (n_columns - 1) * COLUMN_GAP) / n_columns, 1);
  for (guint which = 0; which < n_columns; which++)
    {
      BsAxes pair[] = { stack[0], stack[1] };

      for (guint row = 0; row < 2; row++)
        {
          pair[row].area.x = bs_canvas_snap (figure->canvas, pair[row].area.x + which * (width + COLUMN_GAP));
          pair[row].area.width = width;
          if (problem->has_trial)
            pair[row].click = which ? BS_EDIT (bs_edit_trial_height, 0, 0) : BS_EDIT (bs_edit_trial_slope, 0, 0);
          if (which == SLOPE)
            continue;
          pair[row].x = (BsAxis){ across[HEIGHT], width > 120 ? _ ("height at mean x") : _ ("height") };
          pair[row].y = (BsAxis){ up[row], .bare = TRUE };
          pair[row].title_x = pair[row].area.x + COLUMN_GAP;
          pair[row].column = which;
          bs_retouching_axes (figure->canvas, &pair[row]);
        }
      draw_column (&self, pair, which);
    }
}
