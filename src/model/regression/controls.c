/* The sidebar's cards for the curve, the noise and the prior, with their edits. */
#include "model/numbers.h"
#include "model/regression/edits.h"
#include "model/regression/words.h"

enum
{
  NOISE_ESTIMATED,
  NOISE_KNOWN,
  NOISE_OF_EACH,
};

gboolean
bs_regression_check_number (double value, GError **error)
{
  return fabs (value) <= BS_MAX_NUMBER || bs_fail (error, _ ("this is past the limit of 1e100"));
}

gboolean
bs_regression_check_sd (double value, GError **error)
{
  return (value >= BS_MIN_SCALE && value <= BS_MAX_NUMBER) || bs_fail (error, _ ("an SD must be from 1e-100 to 1e100"));
}

gboolean
bs_regression_check_whole (double value, guint least, guint most, GError **error)
{
  return (value >= least && value <= most && value == floor (value))
         || bs_fail (error, _ ("this must be a whole number from %1$u to %2$u"), least, most);
}

double
bs_regression_round_scale (double value)
{
  value = bs_round_to (value, value / 10);
  return fmin (fmax (value, BS_MIN_SCALE), BS_MAX_NUMBER);
}

void
bs_regression_replace_rows (BsRows **old, BsRows *rows)
{
  bs_rows_unref (*old);
  *old = rows;
}

gboolean
bs_edit_degree (BsChange *change, GError **error)
{
  const BsRegression *base = bs_regression (change->base);

  if (change->j)
    change->input.value = CLAMP (round (change->input.value), !base->intercept, BS_MAX_DEGREE);
  if (!bs_regression_check_whole (change->input.value, !base->intercept, BS_MAX_DEGREE, error))
    return FALSE;
  if (change->input.value == base->degree)
    return TRUE;

  BsRegression *self = bs_change_problem (change);
  self->degree = (guint) change->input.value;
  self->has_trial = FALSE;
  return TRUE;
}

static gboolean
edit_intercept (BsChange *change, GError **error)
{
  BsRegression *self = bs_change_problem (change);

  self->intercept = change->input.value != 0;
  if (!self->intercept)
    self->assumptions.intercept_prior_sd = self->trial.intercept = 0;
  return self->intercept || self->degree > 0
         || bs_fail (error, _ ("With degree 0 and no intercept there is nothing to fit"));
}

static gboolean
choose_noise (BsChange *change, GError **error)
{
  const BsRegressionSolution *solved = bs_regression_solution (change->solution);
  const BsFittedCurve *curve = bs_regression_curve (solved);
  BsRegression *self = bs_change_problem (change);
  double sd = self->assumptions.noise_sd;

  if (self->sd && change->input.value == NOISE_OF_EACH)
    return TRUE;
  if (sd == 0)
    sd = bs_regression_round_scale (curve && curve->noise_sd > 0 ? curve->noise_sd
                                                                 : bs_regression_span (solved->y_extent) / 10);
  self->assumptions.noise_sd = change->input.value == NOISE_KNOWN ? sd : 0;
  bs_regression_replace_rows (&self->sd,
                              change->input.value == NOISE_OF_EACH ? bs_rows_new (self->y->n_rows, 1, NULL) : NULL);
  for (gsize i = 0; self->sd && i < self->sd->n_rows; i++)
    self->sd->values[i] = sd;
  return TRUE;
}

static gboolean
edit_noise_sd (BsChange *change, GError **error)
{
  BsRegression *self = bs_change_problem (change);

  self->assumptions.noise_sd = change->input.value;
  return bs_regression_check_sd (change->input.value, error);
}

gboolean
bs_edit_bell (BsChange *change, GError **error)
{
  const BsFittedCurve *curve = bs_regression_curve (bs_regression_solution (change->solution));
  double x[BS_MAX_FEATURES];

  bs_regression_probe_point (&(BsScene){ change->solution, change->view }, x);

  double sd = curve && curve->noise_sd > 0 ? change->input.y - bs_fitted_curve_value (curve, x) : NAN;
  change->input.value = bs_round_to (sd, sd / 100);
  return edit_noise_sd (change, error);
}

/* The size of a coefficient that would carry the curve across the points, or else of the intercept. */
static double
coefficient_scale (const BsRegressionSolution *solved, gboolean intercept)
{
  double narrowest = INFINITY, height = bs_regression_span (solved->y_extent);

  if (intercept)
    return bs_regression_round_scale (fmax (height, fmax (fabs (solved->y_extent.low), fabs (solved->y_extent.high))));
  if (solved->seen->basis.n)
    return bs_regression_round_scale (height / 2);
  for (guint j = 0; j < bs_regression (solved->parent.problem)->x->n_columns; j++)
    narrowest = fmin (narrowest, bs_regression_span (solved->x_extents[j]));
  /* A curve that bends needs terms that largely cancel. */
  return bs_regression_round_scale ((bs_regression (solved->parent.problem)->degree > 1 ? 8 : 1) * height / narrowest);
}

/* In the next two, i is 1 for the intercept's prior. */
static gboolean
edit_prior_sd (BsChange *change, GError **error)
{
  BsAssumptions *assumptions = &((BsRegression *) bs_change_problem (change))->assumptions;

  if (change->i)
    assumptions->intercept_prior_sd = change->input.value;
  else
    assumptions->prior_sd = change->input.value;
  return bs_regression_check_sd (change->input.value, error);
}

static gboolean
switch_prior (BsChange *change, GError **error)
{
  BsAssumptions *assumptions = &((BsRegression *) bs_change_problem (change))->assumptions;

  if (change->input.value != 0)
    {
      change->input.value = coefficient_scale (bs_regression_solution (change->solution), change->i);
      return edit_prior_sd (change, error);
    }
  assumptions->intercept_prior_sd = 0;
  if (!change->i)
    assumptions->prior_sd = 0;
  return TRUE;
}

/* The noise that λ is measured against, or 0 while that is estimated and so itself depends on λ. */
static double
unit_noise (const BsRegression *self)
{
  return self->sd ? 1 : self->assumptions.noise_sd;
}

static gboolean
edit_lambda (BsChange *change, GError **error)
{
  if (!(change->input.value > 0))
    return bs_fail (error, _ ("λ must be above 0; for none, turn the prior off"));
  change->input.value = unit_noise (bs_regression (change->base)) / sqrt (change->input.value);
  return edit_prior_sd (change, error);
}

static BsRange
around (double scale, double below, double above)
{
  double power = pow (10, round (log10 (scale)));

  return (BsRange){ power / below, power * above };
}

static void
add_curve (BsForm *form, const BsScene *scene)
{
  const BsRegressionSolution *solved = bs_regression_solution (scene->solution);
  const BsRegression *self = bs_regression (solved->parent.problem);
  const char *noises[] = { _ ("Estimated"), _ ("Known"), _ ("Known for each point"), NULL };

  bs_form_heading (form, _ ("Model"));
  bs_form_card (form, "curve", 0, NULL, BS_COLOUR_LIKELIHOOD);
  if (bs_regression_is_curve (&self->parent))
    bs_regression_basis_controls (scene, form);
  if (bs_regression_is_polynomial (&self->parent))
    {
      bs_form_slider (form, BS_EDIT (bs_edit_degree, 0, 0), _ ("Degree"), self->degree,
                      (BsRange){ !self->intercept, BS_MAX_DEGREE }, BS_SCALE_WHOLE);
      bs_form_name (form, NULL, "degree");
    }
  bs_form_switch (form, BS_EDIT (edit_intercept, 0, 0), _ ("Intercept"), self->intercept)->disabled = self->degree == 0;

  bs_form_choice_of (form, BS_EDIT (choose_noise, 0, 0), _ ("Noise"),
                     self->sd ? NOISE_OF_EACH : self->assumptions.noise_sd > 0, noises);
  if (self->assumptions.noise_sd > 0)
    {
      bs_form_slider (form, BS_EDIT (edit_noise_sd, 0, 0), _ ("SD σ"), self->assumptions.noise_sd,
                      around (bs_regression_span (solved->y_extent), 300, 3), BS_SCALE_LOG);
      bs_form_name (form, NULL, "noise_sd");
    }
}

static void
add_prior (BsForm *form, const BsRegressionSolution *solved)
{
  const BsRegression *self = bs_regression (solved->parent.problem);
  const BsAssumptions *assumptions = &self->assumptions;
  BsRange range = around (coefficient_scale (solved, FALSE), 1e3, self->degree > 1 ? 1e6 : 1e2);
  double noise = unit_noise (self);

  bs_form_card (form, "prior", 0, NULL, BS_COLOUR_PRIOR);
  bs_form_switch (form, BS_EDIT (switch_prior, 0, 0), _ ("Prior on the coefficients"), assumptions->prior_sd > 0);
  if (assumptions->prior_sd > 0)
    {
      bs_form_slider (form, BS_EDIT (edit_prior_sd, 0, 0), _ ("SD τ"), assumptions->prior_sd, range, BS_SCALE_LOG);
      bs_form_name (form, NULL, "prior_sd");
    }

  BsRange lambdas = { pow (noise / range.high, 2), pow (noise / range.low, 2) };
  if (assumptions->prior_sd > 0 && lambdas.low > 1e-300 && lambdas.high < 1e300 && !isnan (solved->fit->lambda))
    {
      bs_form_slider (form, BS_EDIT (edit_lambda, 0, 0), _ ("Ridge λ"), pow (noise / assumptions->prior_sd, 2), lambdas,
                      BS_SCALE_LOG);
      bs_form_name (form, NULL, "lambda")->derived = TRUE;
    }
  if (self->intercept && bs_regression_has_prior (&self->parent))
    bs_form_switch (form, BS_EDIT (switch_prior, 1, 0), _ ("Prior on the intercept"),
                    assumptions->intercept_prior_sd > 0);
  if (assumptions->intercept_prior_sd > 0)
    {
      bs_form_slider (form, BS_EDIT (edit_prior_sd, 1, 0), _ ("SD τ₀"), assumptions->intercept_prior_sd,
                      around (coefficient_scale (solved, TRUE), 1e3, 1e2), BS_SCALE_LOG);
      bs_form_name (form, NULL, "intercept_prior_sd");
    }
}

void
bs_regression_controls (const BsScene *scene, BsForm *form)
{
  add_curve (form, scene);
  add_prior (form, bs_regression_solution (scene->solution));
  if (bs_regression_is_line (scene->solution->problem))
    bs_regression_trial_controls (scene, form);
  bs_regression_point_controls (scene, form);
}
