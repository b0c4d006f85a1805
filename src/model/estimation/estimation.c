#include "model/estimation/estimation.h"

#include "model/density-form.h"
#include "model/estimation/edits.h"
#include "model/estimation/words.h"

gsize
bs_estimation_find_misfit (const BsLikelihood *likelihood, const BsRows *rows)
{
  gsize i = 0;

  while (i < rows->n_rows && !bs_likelihood_check (likelihood, rows->values[i]))
    i++;
  return i;
}

gboolean
bs_estimation_check_observations (const BsLikelihood *likelihood, const BsRows *rows, GError **error)
{
  gsize i = bs_estimation_find_misfit (likelihood, rows);

  if (!bs_estimation_check_count (rows->n_rows, error))
    return FALSE;
  /* Translators: the last %s is a whole sentence that gives the reason. */
  return i == rows->n_rows
         || bs_fail (error, _ ("Number %zu of the observations is %s. %s"), i + 1,
                     bs_format (rows->values[i], BS_ALL_DIGITS).text,
                     bs_likelihood_check (likelihood, rows->values[i]));
}

gboolean
bs_estimation_check_theta (const BsLikelihood *likelihood, double theta, GError **error)
{
  BsRange range = likelihood->theta_range;

  if (!(fabs (theta) <= BS_MAX_NUMBER))
    return bs_fail (error, _ ("θ must be at most 1e100 in size"));
  return (theta >= range.low && theta <= range.high) || bs_fail (error, "%s", _ (likelihood->theta_refusal));
}

gboolean
bs_estimation_check_noise (double scale, GError **error)
{
  return (scale >= BS_MIN_SCALE && scale <= BS_MAX_NUMBER)
         || bs_fail (error, _ ("the noise must be between 1e-100 and 1e100"));
}

gboolean
bs_estimation_check_count (gsize count, GError **error)
{
  return count <= BS_MAX_ROWS || bs_fail (error, _ ("There are more observations than the limit of 20 million."));
}

static gboolean
check_noise (const BsLikelihood *likelihood, double noise, GError **error)
{
  if (isnan (noise))
    return !likelihood->scale_key || likelihood->scale_optional
           || bs_fail (error, _ ("the %s likelihood needs the scale of the noise"), likelihood->key);
  if (!likelihood->scale_key)
    return bs_fail (error, _ ("the %s likelihood has no noise to set"), likelihood->key);
  return bs_estimation_check_noise (noise, error);
}

BsProblem *
bs_estimation_new (const BsLikelihood *likelihood, double noise, BsRows *observations, const char *column_name,
                   GError **error)
{
  g_return_val_if_fail (observations->n_columns == 1, NULL);

  if (!check_noise (likelihood, noise, error) || !bs_estimation_check_observations (likelihood, observations, error))
    return NULL;

  BsEstimation *self = bs_problem_new (&bs_kind_estimation);
  self->likelihood = likelihood;
  self->scale = isnan (noise) ? 0 : noise;
  self->flat = TRUE;
  self->observations = bs_rows_ref (observations);
  self->variable = column_name ? bs_name_new (column_name, NULL) : NULL;
  self->truth = NAN;
  return &self->parent;
}

static void
own (BsProblem *copy)
{
  BsEstimation *self = (BsEstimation *) copy;

  bs_density_ref (self->prior);
  for (guint i = 0; i < BS_N_THETA_RANGES; i++)
    bs_density_ref (self->earlier_priors[i]);
  bs_rows_ref (self->observations);
  bs_rows_ref (self->set_aside);
  self->variable = g_strdup (self->variable);
}

static void
clear (BsProblem *problem)
{
  BsEstimation *self = (BsEstimation *) problem;

  bs_density_unref (self->prior);
  for (guint i = 0; i < BS_N_THETA_RANGES; i++)
    bs_density_unref (self->earlier_priors[i]);
  bs_rows_unref (self->observations);
  bs_rows_unref (self->set_aside);
  g_free (self->variable);
}

static gsize
count_rows (const BsProblem *problem)
{
  const BsEstimation *self = bs_estimation (problem);

  return self->observations->n_rows + (self->set_aside ? self->set_aside->n_rows : 0);
}

static const BsDensity *
get_prior (const BsProblem *problem, guint index)
{
  return bs_estimation (problem)->prior;
}

static gboolean
set_prior (BsProblem *problem, guint index, BsDensity *prior, GError **error)
{
  BsEstimation *self = (BsEstimation *) problem;

  bs_density_unref (self->prior);
  self->prior = prior;
  self->flat = FALSE;
  return bs_prior_check (prior, self->likelihood, error);
}

enum
{
  SD = 1 << 0, /* A normal's has a slider. */
  UNKNOWN_SD = 1 << 1,
};

static guint
find_traits (const BsProblem *problem)
{
  const BsEstimation *self = bs_estimation (problem);
  gboolean has_sd = (self->likelihood->scale_optional && self->scale > 0) || (self->prior && self->prior->n_components);

  return (has_sd ? SD : 0) | (bs_estimation_lacks_sd (self) ? UNKNOWN_SD : 0);
}

static void
controls (const BsScene *scene, BsForm *form)
{
  bs_estimation_prior_controls (scene, form);
  bs_estimation_likelihood_controls (scene, form);
  bs_form_variance_switch (form, scene, BS_ESTIMATION_VARIANCES);
  bs_estimation_observation_controls (scene, form);
}

static const BsPanel panels[] = {
  [BS_ESTIMATION_POSTERIOR] = { "posterior", N_ ("Prior, likelihood and posterior"), TRUE },
  [BS_ESTIMATION_LOG] = { "log", N_ ("Logarithms, term by term") },
  [BS_ESTIMATION_DATA] = { "data", N_ ("The observations"), TRUE },
  [BS_ESTIMATION_TRACE] = { "trace", N_ ("Estimates as the data come in"), .resolves = TRUE },
  [BS_ESTIMATION_CONTOURS] = { "contours", N_ ("Likelihood of the mean and the SD"), TRUE, UNKNOWN_SD },
  { NULL },
};

static const BsOption options[] = {
  [BS_ESTIMATION_STEP] = { "step", NAN, { 0, BS_MAX_ROWS }, TRUE },
  [BS_ESTIMATION_OPEN_DRAW] = { "open_draw", 0, { 0, 1 } },
  [BS_ESTIMATION_BATCH] = { "draws", 10, { 1, BS_MAX_ROWS } },
  [BS_ESTIMATION_SEED] = { "seed", 1, { 0, G_MAXINT32 } },
  [BS_ESTIMATION_TRUE_SD] = { "true_sd", NAN, { BS_MIN_SCALE, BS_MAX_NUMBER } },
  [BS_ESTIMATION_VARIANCES] = { "variances", 0, { 0, 1 }, FALSE, N_ ("Variances in place of SDs"), SD },
  [BS_ESTIMATION_LIKELIHOOD_ALONE] = { "likelihood_alone", 0, { 0, 1 }, FALSE, N_ ("The likelihood alone") },
  { NULL },
};

static void
unname (BsProblem *problem)
{
  BsEstimation *self = (BsEstimation *) problem;

  g_clear_pointer (&self->variable, g_free);
}

const BsKind bs_kind_estimation = {
  .id = BS_KIND_ESTIMATION,
  .key = "estimation",
  .problem_size = sizeof (BsEstimation),
  .solution_size = sizeof (BsEstimationSolution),
  .panels = panels,
  .options = options,
  .own = own,
  .clear = clear,
  .unname = unname,
  .traits = find_traits,
  .get_density = get_prior,
  .set_density = set_prior,
  .solve = bs_estimation_solve,
  .clear_solution = bs_estimation_clear_solution,
  .count_rows = count_rows,
  .controls = controls,
  .headline = bs_estimation_headline,
  .working = bs_estimation_working,
  .parse_point = bs_estimation_parse_point,
  .find_probe = bs_estimation_find_probe,
  .work_probe = bs_estimation_work_probe,
};
