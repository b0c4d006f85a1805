/* Estimation problems in documents and results. */
#include "io/codec.h"
#include "io/density-json.h"
#include "model/estimation/estimation.h"

static gboolean
read_likelihood (BsEstimation *self, BsNode node, GError **error)
{
  g_autoptr (GPtrArray) keys = g_ptr_array_new_null_terminated (8, NULL, TRUE);
  guint index;

  for (guint i = 0; bs_likelihoods[i]; i++)
    g_ptr_array_add (keys, (gpointer) bs_likelihoods[i]->key);
  if (!bs_node_object (node, NULL, error)
      || !bs_node_choice (bs_node_key (node, "family"), (const char *const *) keys->pdata, &index, error))
    return FALSE;
  self->likelihood = bs_likelihoods[index];

  const char *key = self->likelihood->scale_key;
  if (self->likelihood == &bs_likelihood_normal)
    return bs_node_object (node, BS_KEYS ("family", key, "variance"), error)
           && (json_object_size (node.json) == 1 || bs_node_sd (node, &self->scale, error));
  return bs_node_object (node, BS_KEYS ("family", key), error)
         && (!key || bs_node_scale (bs_node_key (node, key), &self->scale, error));
}

/* The families are listed here, so that a misspelt one is answered with those that a prior can have. */
static gboolean
read_prior (BsEstimation *self, BsNode node, GError **error)
{
  g_autoptr (GPtrArray) keys = g_ptr_array_new_null_terminated (16, NULL, TRUE);
  guint index;

  if (!self->flat)
    g_ptr_array_add (keys, (gpointer) "flat");
  for (guint i = 0; bs_families[i]; i++)
    if (bs_family_can_be_prior (bs_families[i]))
      g_ptr_array_add (keys, (gpointer) bs_families[i]->key);
  if (!bs_node_object (node, NULL, error)
      || !bs_node_choice (bs_node_key (node, "family"), (const char *const *) keys->pdata, &index, error))
    return FALSE;
  if (g_str_equal (keys->pdata[index], "flat"))
    {
      self->flat = TRUE;
      return bs_node_object (node, BS_KEYS ("family"), error);
    }
  self->prior = bs_density_read (node, NULL, error);
  return self->prior && (bs_prior_check (self->prior, self->likelihood, error) || bs_node_blame (node, error));
}

static gboolean
read_priors (BsEstimation *self, BsNode root, GError **error)
{
  BsNode kept = bs_node_key (root, "kept_prior");

  if (!read_prior (self, bs_node_key (root, "prior"), error))
    return FALSE;
  if (kept.json && !self->flat)
    return bs_node_fail (kept, error, _ ("goes only with a flat prior"));
  return !kept.json || read_prior (self, kept, error);
}

static gboolean
read_observations (BsEstimation *self, BsNode root, GError **error)
{
  BsNode node = bs_node_key (root, "observations"), aside = bs_node_key (root, "set_aside");

  self->observations = bs_node_rows (node, 1, error);
  if (!self->observations)
    return FALSE;
  if (!bs_estimation_check_observations (self->likelihood, self->observations, error))
    return bs_node_blame (node, error);
  if (!aside.json)
    return TRUE;
  self->set_aside = bs_node_rows (aside, 1, error);
  if (!self->set_aside)
    return FALSE;
  if (self->set_aside->n_rows == 0)
    g_clear_pointer (&self->set_aside, bs_rows_unref);
  return TRUE;
}

static gboolean
read_truth (BsEstimation *self, BsNode node, GError **error)
{
  self->truth = NAN;
  return !node.json
         || (bs_node_number (node, &self->truth, error)
             && (bs_estimation_check_theta (self->likelihood, self->truth, error) || bs_node_blame (node, error)));
}

static gboolean
read_problem (BsProblem *problem, BsNode root, GError **error)
{
  BsEstimation *self = (BsEstimation *) problem;
  BsNode variable = bs_node_key (root, "variable"), dropped = bs_node_key (root, "dropped");
  guint n_dropped = 0;

  if (!read_likelihood (self, bs_node_key (root, "likelihood"), error) || !read_priors (self, root, error)
      || !read_observations (self, root, error) || !read_truth (self, bs_node_key (root, "true_theta"), error)
      || (dropped.json && !bs_node_whole (dropped, 0, G_MAXINT, &n_dropped, error)))
    return FALSE;
  self->dropped = n_dropped;
  self->variable = variable.json ? bs_node_name (variable, error) : NULL;
  return !variable.json || self->variable;
}

static gboolean
write_problem (const BsProblem *problem, gboolean with_rows, json_t *root, GError **error)
{
  const BsEstimation *self = bs_estimation (problem);
  json_t *likelihood = json_pack ("{ss}", "family", self->likelihood->key);

  if (self->variable)
    json_object_set_new (root, "variable", json_string (self->variable));
  if (self->scale > 0)
    bs_json_set_number (likelihood, self->likelihood->scale_key, self->scale);
  json_object_set_new (root, "likelihood", likelihood);
  if (self->flat)
    json_object_set_new (root, "prior", json_pack ("{ss}", "family", "flat"));
  if (self->prior)
    json_object_set_new (root, self->flat ? "kept_prior" : "prior", bs_density_write (self->prior));
  if (!isnan (self->truth))
    bs_json_set_number (root, "true_theta", self->truth);
  json_object_set_new (root, "observations", with_rows ? bs_json_rows (self->observations) : json_array ());
  if (with_rows && self->set_aside)
    json_object_set_new (root, "set_aside", bs_json_rows (self->set_aside));
  if (with_rows && self->dropped)
    bs_json_set_number (root, "dropped", (double) self->dropped);
  return TRUE;
}

static void
write_results (const BsSolution *solution, json_t *root)
{
  const BsEstimation *self = bs_estimation (solution->problem);
  const BsPosterior *posterior = bs_estimation_solution (solution)->posterior;
  double predictive_mean, predictive_sd;

  bs_json_set_number (root, "mle", posterior->summary->mle);
  if (bs_estimation_lacks_sd (self))
    {
      bs_json_set_number (root, "sd_mle", posterior->summary->sd_mle);
      bs_json_set_number (root, "variance_mle", pow (posterior->summary->sd_mle, 2));
      bs_json_set_number (root, "variance_unbiased", bs_summary_unbiased_variance (posterior->summary));
    }
  bs_json_set_number (root, "map", posterior->map);
  bs_json_set_number (root, "mean", posterior->mean);
  bs_json_set_number (root, "sd", posterior->sd);
  json_object_set_new (root, "interval",
                       posterior->integrated
                           ? bs_json_numbers ((double[]){ posterior->interval.low, posterior->interval.high }, 2)
                           : json_null ());
  bs_json_set_number (root, "log_evidence", posterior->log_evidence);
  bs_posterior_predict_moments (posterior, &predictive_mean, &predictive_sd);
  bs_json_set_number (root, "predictive_mean", predictive_mean);
  bs_json_set_number (root, "predictive_sd", predictive_sd);
  json_object_set_new (
      root, "data",
      json_pack ("{sI sI}", "rows", (json_int_t) posterior->summary->count, "dropped", (json_int_t) self->dropped));
}

static json_t *
write_at (const BsSolution *solution, const double *theta)
{
  const BsPosterior *posterior = bs_estimation_solution (solution)->posterior;
  double log_likelihood = bs_summary_log_likelihood (posterior->summary, *theta);
  double log_posterior = posterior->integrated ? bs_posterior_log_density (posterior, *theta) : NAN;
  json_t *object = json_object ();

  bs_json_set_number (object, "theta", *theta);
  bs_json_set_number (object, "likelihood", exp (log_likelihood));
  bs_json_set_number (object, "log_likelihood", log_likelihood);
  bs_json_set_number (object, "prior", exp (bs_posterior_log_prior (posterior, *theta)));
  bs_json_set_number (object, "posterior", exp (log_posterior));
  bs_json_set_number (object, "log_posterior", log_posterior);
  return object;
}

const BsCodec bs_codec_estimation = {
  BS_KEYS ("variable", "likelihood", "prior", "kept_prior", "true_theta", "observations", "set_aside", "dropped"),
  read_problem,
  write_problem,
  write_results,
  write_at,
};
