#include "model/regression/regression.h"

#include "model/regression/edits.h"
#include "model/regression/words.h"

static gboolean
check_column (const char *key, const BsRows *rows, const BsRows *x, GError **error)
{
  if (rows->n_columns != 1)
    return bs_fail (error, _ ("%s: each row should be one number"), key);
  if (rows->n_rows != x->n_rows)
    return bs_fail (error, _ ("%s: the number of values should be %u, as in x, not %u"), key, (guint) x->n_rows,
                    (guint) rows->n_rows);
  return TRUE;
}

static gboolean
check_model (const BsRows *x, guint degree, GError **error)
{
  if (x->n_rows > BS_MAX_ROWS)
    return bs_fail (error, _ ("x: the rows are past the limit of 20 million"));
  if (x->n_columns > 1 && degree != 1)
    return bs_fail (error, _ ("degree: a polynomial needs one column of x; with several, each has one coefficient"));
  if (degree > BS_MAX_DEGREE)
    return bs_fail (error, _ ("degree: %u is past the limit of %d"), degree, BS_MAX_DEGREE);
  return TRUE;
}

static gboolean
set_names (BsRegression *self, const char *const *features, const char *response, GError **error)
{
  guint n = self->x->n_columns;

  for (guint j = 0; j < n; j++)
    {
      g_autofree char *usual = bs_default_feature_name (j, n);

      if (!(self->features[j] = bs_name_new (features ? features[j] : usual, error)))
        return FALSE;
    }
  self->response = bs_name_new (response ? response : "y", error);
  return self->response != NULL;
}

gboolean
bs_regression_init (BsRegression *self, BsRows *x, BsRows *y, BsRows *sd, guint degree, gboolean intercept,
                    const char *const *feature_names, const char *response_name, GError **error)
{
  if (!check_column ("y", y, x, error) || (sd && !check_column ("sd", sd, x, error)) || !check_model (x, degree, error)
      || !bs_design_check (x, y->values, sd ? sd->values : NULL, degree, intercept, error))
    return FALSE;
  self->x = bs_rows_ref (x);
  self->y = bs_rows_ref (y);
  self->sd = bs_rows_ref (sd);
  self->degree = degree;
  self->intercept = intercept != FALSE;
  return set_names (self, feature_names, response_name, error);
}

gboolean
bs_regression_is_curve (const BsProblem *problem)
{
  return bs_regression (problem)->x->n_columns == 1;
}

gboolean
bs_regression_is_polynomial (const BsProblem *problem)
{
  return bs_regression_is_curve (problem) && !bs_regression (problem)->basis.n;
}

gboolean
bs_regression_is_line (const BsProblem *problem)
{
  return bs_regression_is_polynomial (problem) && bs_regression (problem)->degree == 1;
}

gboolean
bs_regression_has_prior (const BsProblem *problem)
{
  const BsAssumptions *assumptions = &bs_regression (problem)->assumptions;

  return assumptions->prior_sd > 0 || assumptions->intercept_prior_sd > 0;
}

gboolean
bs_regression_compares_degrees (const BsProblem *problem)
{
  return bs_regression_is_polynomial (problem) && bs_regression (problem)->assumptions.prior_sd > 0;
}

static void
own (BsProblem *copy)
{
  BsRegression *self = (BsRegression *) copy;

  bs_rows_ref (self->x);
  bs_rows_ref (self->y);
  bs_rows_ref (self->sd);
  for (guint j = 0; j < BS_MAX_FEATURES; j++)
    self->features[j] = g_strdup (self->features[j]);
  self->response = g_strdup (self->response);
}

static void
clear (BsProblem *problem)
{
  BsRegression *self = (BsRegression *) problem;

  bs_rows_unref (self->x);
  bs_rows_unref (self->y);
  bs_rows_unref (self->sd);
  for (guint j = 0; j < BS_MAX_FEATURES; j++)
    g_free (self->features[j]);
  g_free (self->response);
}

static gsize
count_rows (const BsProblem *problem)
{
  return bs_regression (problem)->x->n_rows;
}

enum
{
  CURVE = 1 << 0,
  LINE = 1 << 1,
  INTERCEPT = 1 << 2,
  ONE_NOISE = 1 << 3, /* For all the points. */
  PRIOR = 1 << 4,
  NO_PRIOR = 1 << 5,
  DEGREES = 1 << 6, /* The evidence can compare them. */
};

static guint
find_traits (const BsProblem *problem)
{
  return (bs_regression_is_curve (problem) ? CURVE : 0) | (bs_regression_is_line (problem) ? LINE : 0)
         | (bs_regression (problem)->intercept ? INTERCEPT : 0) | (bs_regression (problem)->sd ? 0 : ONE_NOISE)
         | (bs_regression_has_prior (problem) ? PRIOR : NO_PRIOR)
         | (bs_regression_compares_degrees (problem) ? DEGREES : 0);
}

static const BsPanel panels[] = {
  [BS_REGRESSION_PANEL_FIT] = { "fit", N_ ("The fit"), TRUE },
  [BS_REGRESSION_PANEL_RESIDUALS] = { "residuals", N_ ("Residual plot") },
  [BS_REGRESSION_PANEL_MISFIT] = { "misfit", N_ ("Sum of squares and likelihood"), FALSE, LINE },
  [BS_REGRESSION_PANEL_COEFFICIENTS] = { "coefficients", N_ ("Intercept-slope plane"), FALSE, LINE | INTERCEPT },
  [BS_REGRESSION_PANEL_EVIDENCE] = { "evidence", N_ ("Evidence by degree"), TRUE, DEGREES },
  { NULL },
};

static const BsOption options[] = {
  [BS_REGRESSION_SHOW_RESIDUALS] = { "residuals", 1, { 0, 1 }, FALSE, N_ ("Residuals as lines") },
  [BS_REGRESSION_SHOW_SQUARES] = { "squares", 0, { 0, 1 }, FALSE, N_ ("Residuals as squares") },
  [BS_REGRESSION_SHOW_BELL] = { "bell", 1, { 0, 1 }, FALSE, N_ ("The noise’s bell curve"), CURVE | ONE_NOISE },
  [BS_REGRESSION_SHOW_CONFIDENCE] = { "confidence", 0, { 0, 1 }, FALSE, N_ ("95% bands"), CURVE | NO_PRIOR },
  [BS_REGRESSION_SHOW_BANDS] = { "bands", 1, { 0, 1 }, FALSE, N_ ("95% bands"), CURVE | PRIOR },
  [BS_REGRESSION_OPEN_POINTS] = { "open_points", 0, { 0, 1 } },
  [BS_REGRESSION_FIRST_POINT] = { "first_point", 1, { 1, BS_MAX_ROWS } },
  [BS_REGRESSION_OPEN_STEPS] = { "open_steps", 0, { 0, 1 } },
  [BS_REGRESSION_STEP] = { "step", NAN, { 0, BS_MAX_ROWS }, TRUE },
  [BS_REGRESSION_SHOW_DRAWS] = { "draws", 0, { 0, 1 }, FALSE, N_ ("Curves drawn from the posterior"), CURVE },
  { NULL },
};

static void
unname (BsProblem *problem)
{
  BsRegression *self = (BsRegression *) problem;

  for (guint i = 0; i < self->x->n_columns; i++)
    {
      g_free (self->features[i]);
      self->features[i] = bs_default_feature_name (i, self->x->n_columns);
    }
  g_free (self->response);
  self->response = g_strdup ("y");
}

const BsKind bs_kind_regression = {
  .id = BS_KIND_REGRESSION,
  .key = "regression",
  .problem_size = sizeof (BsRegression),
  .solution_size = sizeof (BsRegressionSolution),
  .panels = panels,
  .options = options,
  .own = own,
  .clear = clear,
  .unname = unname,
  .traits = find_traits,
  .solve = bs_regression_solve,
  .clear_solution = bs_regression_clear_solution,
  .count_rows = count_rows,
  .controls = bs_regression_controls,
  .headline = bs_regression_headline,
  .working = bs_regression_working,
  .parse_point = bs_regression_parse_point,
  .find_probe = bs_regression_find_probe,
  .work_probe = bs_regression_work_probe,
};
