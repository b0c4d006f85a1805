/* The trial line: the user's own attempt, to hold against least squares. */
#include "model/numbers.h"
#include "model/regression/edits.h"
#include "model/view.h"

static gboolean
set_trial (BsChange *change, BsStraightLine line, GError **error)
{
  BsRegression *self = bs_change_problem (change);

  if (!bs_regression_is_line (change->base))
    return bs_fail (error, _ ("a trial line needs one column of x and degree 1"));
  self->has_trial = TRUE;
  self->trial = (BsStraightLine){ self->intercept ? line.intercept : 0, line.slope };
  return bs_regression_check_number (self->trial.intercept, error) && bs_regression_check_number (line.slope, error);
}

static double
pivot_of (const BsChange *change)
{
  return bs_regression_solution (change->solution)->pivot;
}

static BsStraightLine
line_through (double x, double y, double slope)
{
  return (BsStraightLine){ y - slope * x, slope };
}

gboolean
bs_edit_trial_height (BsChange *change, GError **error)
{
  double height = change->j ? change->input.y : change->input.value;

  return set_trial (change, line_through (pivot_of (change), height, bs_regression (change->base)->trial.slope), error);
}

gboolean
bs_edit_trial_slope (BsChange *change, GError **error)
{
  double pivot = pivot_of (change), height = bs_straight_line_value (bs_regression (change->base)->trial, pivot);

  return set_trial (change, line_through (pivot, height, change->input.value), error);
}

gboolean
bs_edit_trial_turn (BsChange *change, GError **error)
{
  double pivot = pivot_of (change), height = bs_straight_line_value (bs_regression (change->base)->trial, pivot);

  change->input.value = (change->input.y - height) / (change->input.value - pivot);
  return bs_edit_trial_slope (change, error);
}

gboolean
bs_edit_trial_line (BsChange *change, GError **error)
{
  return set_trial (change, (BsStraightLine){ change->input.value, change->input.y }, error);
}

static gboolean
edit_trial_intercept (BsChange *change, GError **error)
{
  return set_trial (change, (BsStraightLine){ change->input.value, bs_regression (change->base)->trial.slope }, error);
}

static gboolean
snap_trial (BsChange *change, GError **error)
{
  const BsFittedCurve *best = bs_regression_solution (change->solution)->fit->least_squares;

  if (!best || change->solution->pending)
    return bs_fail (error, _ ("There is no least-squares line to move to"));
  return set_trial (change, bs_regression_line (bs_regression (change->base), best), error);
}

/* The slope of a line from corner to corner of the points. */
static double
slope_scale (const BsRegressionSolution *solved)
{
  BsRange x = solved->x_extents[0];

  x = (BsRange){ fmin (x.low, solved->pivot), fmax (x.high, solved->pivot) };
  return bs_regression_round_scale (bs_regression_span (solved->y_extent) / bs_regression_span (x));
}

static BsStraightLine
best_or_level (const BsRegressionSolution *solved)
{
  const BsFittedCurve *best = solved->fit->least_squares;
  BsStraightLine level = { (solved->y_extent.low + solved->y_extent.high) / 2, 0 };
  BsStraightLine line = best ? bs_regression_line (bs_regression (solved->parent.problem), best) : level;

  return fabs (line.intercept) + fabs (line.slope) <= BS_MAX_NUMBER ? line : level;
}

/* It starts a little too high and too flat, so that there is something to mend. */
static gboolean
switch_trial (BsChange *change, GError **error)
{
  const guint32 panel = 1U << BS_REGRESSION_PANEL_MISFIT;

  if (change->input.value == 0)
    {
      ((BsRegression *) bs_change_problem (change))->has_trial = FALSE;
      change->view.panels &= ~panel;
      return TRUE;
    }

  const BsRegressionSolution *solved = bs_regression_solution (change->solution);
  BsStraightLine best = best_or_level (solved);
  double rise = bs_regression_span (solved->y_extent), steep = slope_scale (solved);
  double height = bs_round_to (bs_straight_line_value (best, solved->pivot) + 0.08 * rise, rise / 30);
  double slope = bs_round_to (best.slope - copysign (0.35 * steep, best.slope), steep / 30);

  change->view.panels |= bs_view_panels (&change->view, change->base) | panel;
  return set_trial (change, line_through (solved->pivot, height, slope), error);
}

void
bs_regression_trial_controls (const BsScene *scene, BsForm *form)
{
  const BsRegressionSolution *solved = bs_regression_solution (scene->solution);
  const BsRegression *self = bs_scene_regression (scene);
  BsStraightLine best = best_or_level (solved);
  double rise = bs_regression_span (solved->y_extent) / 2, steep = slope_scale (solved);
  double height = bs_straight_line_value (best, solved->pivot);

  bs_form_card (form, "trial", 0, NULL, BS_COLOUR_TRIAL);
  bs_form_switch (form, BS_EDIT (switch_trial, 0, 0), _ ("Try a line of your own"), self->has_trial);
  if (!self->has_trial)
    return;
  bs_form_slider (form, BS_EDIT (bs_edit_trial_slope, 0, 0), _ ("Slope"), self->trial.slope,
                  (BsRange){ best.slope - steep, best.slope + steep }, BS_SCALE_LINEAR);
  bs_form_name (form, NULL, "trial.slope");
  if (self->intercept)
    {
      bs_form_slider (form, BS_EDIT (bs_edit_trial_height, 0, 0), _ ("Height"),
                      bs_straight_line_value (self->trial, solved->pivot), (BsRange){ height - rise, height + rise },
                      BS_SCALE_LINEAR);
      bs_form_name (form, NULL, "trial.height");
      bs_form_number (form, BS_EDIT (edit_trial_intercept, 0, 0), _ ("Intercept of the line"), self->trial.intercept);
    }
  bs_form_button (form, BS_EDIT (snap_trial, 0, 0), _ ("Move It to the Minimum"))->disabled =
      !solved->fit->least_squares || scene->solution->pending;
}
