#include "io/codec.h"
#include "model/regression/solution.h"

/* Returns NULL-terminated names in `*names`, which stays NULL if the key is absent. */
static gboolean
read_features (BsNode node, GStrv *names, GError **error)
{
  gsize n;

  if (!node.json)
    return TRUE;
  if (!bs_node_array (node, 1, BS_MAX_FEATURES, &n, error))
    return FALSE;
  *names = g_new0 (char *, n + 1);
  for (gsize j = 0; j < n; j++)
    if (!((*names)[j] = bs_node_name (bs_node_item (node, j), error)))
      return FALSE;
  return TRUE;
}

static gboolean
read_rows (BsRegression *self, BsNode root, GError **error)
{
  BsNode features = bs_node_key (root, "features"), response = bs_node_key (root, "response");
  BsNode x_node = bs_node_key (root, "x"), sd_node = bs_node_key (root, "sd");
  BsNode degree_node = bs_node_key (root, "degree"), intercept_node = bs_node_key (root, "intercept");
  g_autoptr (BsRows) x = NULL, y = NULL, sd = NULL;
  g_autofree char *name = NULL;
  g_auto (GStrv) names = NULL;
  gboolean intercept = TRUE;
  guint degree = 1;

  if (!read_features (features, &names, error) || (response.json && !(name = bs_node_name (response, error)))
      || (degree_node.json && !bs_node_whole (degree_node, 0, BS_MAX_DEGREE, &degree, error))
      || (intercept_node.json && !bs_node_boolean (intercept_node, &intercept, error)))
    return FALSE;

  /* Without rows, only the names tell how many columns there are. */
  x = bs_node_rows (x_node, names && !json_array_size (x_node.json) ? g_strv_length (names) : 0, error);
  return x && (!names || bs_node_array (features, x->n_columns, x->n_columns, NULL, error))
         && (y = bs_node_rows (bs_node_key (root, "y"), 1, error))
         && (!sd_node.json || (sd = bs_node_rows (sd_node, 1, error)))
         && bs_regression_init (self, x, y, sd, degree, intercept, (const char *const *) names, name, error);
}

static gboolean
read_assumptions (BsRegression *self, BsNode root, GError **error)
{
  BsNode noise = bs_node_key (root, "noise_sd"), prior = bs_node_key (root, "prior_sd");
  BsNode intercept = bs_node_key (root, "intercept_prior_sd");

  if (noise.json && self->sd)
    return bs_node_fail (noise, error, _ ("give either this or sd, not both"));
  if (intercept.json && !self->intercept)
    return bs_node_fail (intercept, error, _ ("there is no intercept to put this prior on"));
  return (!noise.json || bs_node_scale (noise, &self->assumptions.noise_sd, error))
         && (!prior.json || bs_node_scale (prior, &self->assumptions.prior_sd, error))
         && (!intercept.json || bs_node_scale (intercept, &self->assumptions.intercept_prior_sd, error));
}

static gboolean
read_basis (BsRegression *self, BsNode root, GError **error)
{
  BsNode node = bs_node_key (root, "basis"), centres = bs_node_key (node, "centres");
  guint kind;
  gsize n;

  if (!node.json)
    return TRUE;
  if (!bs_regression_is_curve (&self->parent))
    return bs_node_fail (node, error, _ ("a basis needs one column of x"));
  if (bs_node_key (root, "degree").json)
    return bs_node_fail (node, error, _ ("give either this or degree, not both"));
  if (!bs_node_object (node, BS_KEYS ("kind", "centres", "width"), error)
      || !bs_node_choice (bs_node_key (node, "kind"), BS_KEYS ("gaussian"), &kind, error)
      || !bs_node_array (centres, 1, BS_MAX_FEATURES, &n, error))
    return FALSE;
  self->basis.n = (guint) n;
  return bs_node_numbers (centres, n, self->basis.centres, error)
         && bs_node_scale (bs_node_key (node, "width"), &self->basis.width, error);
}

static gboolean
read_truth (BsRegression *self, BsNode node, GError **error)
{
  guint index;

  if (!bs_regression_is_curve (&self->parent))
    return bs_node_fail (node, error, _ ("a true curve needs one column of x"));
  if (!bs_node_object (node, BS_KEYS ("curve", "noise_sd", "seed"), error)
      || !bs_node_choice (bs_node_key (node, "curve"), bs_truth_keys, &index, error))
    return FALSE;
  self->truth.curve = BS_TRUTH_LINE + index;
  return bs_node_scale (bs_node_key (node, "noise_sd"), &self->truth.noise_sd, error)
         && bs_node_whole (bs_node_key (node, "seed"), 0, G_MAXINT32, &self->truth.seed, error);
}

static gboolean
read_trial (BsRegression *self, BsNode node, GError **error)
{
  if (!bs_regression_is_line (&self->parent))
    return bs_node_fail (node, error, _ ("a trial line needs one column of x and degree 1"));
  self->has_trial = TRUE;
  return bs_node_object (node, self->intercept ? BS_KEYS ("intercept", "slope") : BS_KEYS ("slope"), error)
         && (!self->intercept || bs_node_number (bs_node_key (node, "intercept"), &self->trial.intercept, error))
         && bs_node_number (bs_node_key (node, "slope"), &self->trial.slope, error);
}

static gboolean
read_problem (BsProblem *problem, BsNode root, GError **error)
{
  BsRegression *self = (BsRegression *) problem;
  BsNode truth = bs_node_key (root, "truth"), trial = bs_node_key (root, "trial");
  BsNode dropped = bs_node_key (root, "dropped");

  return (!dropped.json || bs_node_whole (dropped, 0, G_MAXINT32, &self->dropped, error))
         && read_rows (self, root, error) && read_basis (self, root, error) && read_assumptions (self, root, error)
         && (!truth.json || read_truth (self, truth, error)) && (!trial.json || read_trial (self, trial, error));
}

static void
set_names (json_t *root, const BsRegression *self)
{
  json_object_set_new (root, "features", bs_json_strings (self->features, self->x->n_columns));
  json_object_set_new (root, "response", json_string (self->response));
}

static void
set_if_given (json_t *root, const char *key, double value)
{
  if (value > 0)
    bs_json_set_number (root, key, value);
}

static gboolean
write_problem (const BsProblem *problem, gboolean with_rows, json_t *root, GError **error)
{
  const BsRegression *self = bs_regression (problem);

  set_names (root, self);
  if (bs_regression_is_polynomial (problem))
    json_object_set_new (root, "degree", json_integer (self->degree));
  if (self->basis.n)
    json_object_set_new (root, "basis",
                         json_pack ("{ss so sf}", "kind", "gaussian", "centres",
                                    bs_json_numbers (self->basis.centres, self->basis.n), "width", self->basis.width));
  if (!self->intercept)
    json_object_set_new (root, "intercept", json_false ());
  set_if_given (root, "noise_sd", self->assumptions.noise_sd);
  set_if_given (root, "prior_sd", self->assumptions.prior_sd);
  set_if_given (root, "intercept_prior_sd", self->assumptions.intercept_prior_sd);
  if (self->truth.curve != BS_TRUTH_NONE)
    json_object_set_new (root, "truth",
                         json_pack ("{ss sf si}", "curve", bs_truth_keys[self->truth.curve - BS_TRUTH_LINE], "noise_sd",
                                    self->truth.noise_sd, "seed", self->truth.seed));
  if (self->has_trial)
    json_object_set_new (root, "trial",
                         json_pack ("{so* sf}", "intercept", self->intercept ? json_real (self->trial.intercept) : NULL,
                                    "slope", self->trial.slope));
  set_if_given (root, "dropped", with_rows ? (double) self->dropped : 0);
  json_object_set_new (root, "x", with_rows ? bs_json_rows (self->x) : json_array ());
  json_object_set_new (root, "y", with_rows ? bs_json_rows (self->y) : json_array ());
  if (self->sd)
    json_object_set_new (root, "sd", with_rows ? bs_json_rows (self->sd) : json_array ());
  return TRUE;
}

static void
set_curve (json_t *root, const char *key, const char *errors_key, const BsFittedCurve *curve)
{
  json_object_set_new (root, key, curve ? bs_json_numbers (curve->coefficients, curve->n_coefficients) : json_null ());
  json_object_set_new (root, errors_key,
                       curve ? bs_json_numbers (curve->standard_errors, curve->n_coefficients) : json_null ());
}

/* Under flat priors the MAP is the least-squares curve, whether or not the noise can be estimated. */
static const BsFittedCurve *
find_map (const BsRegressionSolution *self)
{
  return bs_regression_has_prior (self->parent.problem) ? self->fit->map : self->fit->least_squares;
}

static void
write_results (const BsSolution *solution, json_t *root)
{
  const BsRegressionSolution *self = bs_regression_solution (solution);
  const BsRegression *problem = self->seen;
  const BsDegreeEvidence *evidence = bs_regression_evidence (self);
  const BsCurveFit *fit = self->fit;

  set_names (root, problem);
  json_object_set_new (
      root, "data",
      json_pack ("{sI sI}", "rows", (json_int_t) problem->x->n_rows, "dropped", (json_int_t) problem->dropped));
  set_curve (root, "least_squares", "standard_errors", fit->least_squares);
  bs_json_set_number (root, "rss", fit->rss);
  bs_json_set_number (root, "r_squared", fit->r_squared);
  bs_json_set_number (root, "noise_sd_mle", fit->noise_sd_mle);
  bs_json_set_number (root, "log_likelihood", fit->log_likelihood);
  if (problem->sd)
    bs_json_set_number (root, "chi_square", fit->chi_square);
  set_curve (root, "map", "posterior_sd", find_map (self));
  bs_json_set_number (root, "map_noise_sd", find_map (self) ? find_map (self)->noise_sd : NAN);
  bs_json_set_number (root, "lambda", fit->lambda);
  bs_json_set_number (root, "log_evidence", fit->log_evidence);
  if (evidence)
    json_object_set_new (root, "log_evidence_by_degree",
                         bs_json_numbers (evidence->log_evidence, evidence->highest + 1));
  if (problem->has_trial)
    {
      BsMisfit trial = bs_regression_try (self, problem->trial);

      json_object_set_new (root, "trial",
                           json_pack ("{so so}", "rss", bs_json_number (trial.sum_of_squares), "log_likelihood",
                                      bs_json_number (-trial.negative_log_likelihood)));
    }
}

static json_t *
write_point (const BsSolution *solution, const double *x)
{
  const BsRegressionSolution *self = bs_regression_solution (solution);
  const BsFittedCurve *best = self->fit->least_squares, *map = find_map (self);
  BsPrediction at = map ? bs_fitted_curve_predict (map, x) : (BsPrediction){ NAN, NAN, NAN };

  return json_pack ("{so so so so so}", "x", bs_json_point (x, bs_regression (solution->problem)->x->n_columns),
                    "least_squares", bs_json_number (best ? bs_fitted_curve_value (best, x) : NAN), "map",
                    bs_json_number (at.value), "curve_sd", bs_json_number (at.sd), "predictive_sd",
                    bs_json_number (at.predictive_sd));
}

const BsCodec bs_codec_regression = {
  BS_KEYS ("features", "response", "x", "y", "sd", "degree", "basis", "intercept", "noise_sd", "prior_sd",
           "intercept_prior_sd", "truth", "trial", "dropped"),
  read_problem,
  write_problem,
  write_results,
  write_point,
};
