#include "io/decision/results.h"

#include "io/decision/factors-json.h"
#include "io/decision/rows/rows-json.h"
#include "io/density-json.h"
#include "math/decide/discriminants.h"
#include "model/decision/plane/plane.h"
#include "model/decision/two-classes.h"
#include "model/decision/words.h"

json_t *
bs_json_action (const BsDecision *self, int action)
{
  return action >= 0 ? json_string (self->names[action]) : json_null ();
}

json_t *
bs_json_place (const BsDecision *self, double place)
{
  return bs_json_number (bs_transform_invert (self->inputs.scales[0], place));
}

json_t *
bs_json_square (const double rows[][BS_MAX_CLASSES], guint n)
{
  json_t *square = json_array ();

  for (guint i = 0; i < n; i++)
    json_array_append_new (square, bs_json_numbers (rows[i], n));
  return square;
}

void
bs_json_set_classes (json_t *root, const BsDecision *self)
{
  json_t *classes = json_array ();

  json_object_set_new (root, "features", bs_json_strings (self->features, self->n_features));
  bs_data_write_scales (self, root);
  if (self->outcomes)
    json_object_set_new (root, "outcomes", bs_json_strings (self->outcomes, g_strv_length (self->outcomes)));
  for (guint k = 0; k < self->classes.n; k++)
    json_array_append_new (classes, json_pack ("{ss sf so}", "name", self->names[k], "prior", self->classes.priors[k],
                                               "density", bs_density_write (self->classes.densities[k])));
  json_object_set_new (root, "classes", classes);
  if (self->inputs.factors)
    bs_factors_write (self, root);
  if (self->classes.n == 2)
    json_object_set_new (root, "positive", json_string (self->names[self->rule.positive]));
}

/* A run of counts or outcomes is given by its first and last. */
static json_t *
region_end (const BsDecision *self, double edge, gboolean upper)
{
  if (bs_decision_domain (self) == BS_DOMAIN_CONTINUOUS)
    return bs_json_place (self, edge);

  double whole = upper ? floor (edge) : fmax (floor (edge) + 1, 0);
  return self->outcomes ? json_string (self->outcomes[(guint) CLAMP (whole, 0, g_strv_length (self->outcomes) - 1.0)])
                        : bs_json_number (whole);
}

static void
set_regions (json_t *root, const BsDecisionSolution *solution)
{
  const BsDecision *self = bs_decision (solution->parent.problem);
  g_autoptr (BsRegions) regions = bs_decision_regions (solution);
  gboolean continuous = bs_decision_domain (self) == BS_DOMAIN_CONTINUOUS;
  double last = self->outcomes ? g_strv_length (self->outcomes) - 1.0 : INFINITY;
  json_t *boundaries = json_array (), *list = json_array ();

  for (guint i = 0; i < regions->n; i++)
    {
      double from = regions->edges[i], to = regions->edges[i + 1];

      if (regions->actions[i] == BS_NO_DECISION
          || (!continuous && fmax (floor (from) + 1, 0) > fmin (floor (to), last)))
        continue;
      if (i && regions->actions[i - 1] != BS_NO_DECISION)
        json_array_append_new (boundaries, bs_json_place (self, from));
      json_array_append_new (list, json_pack ("{so so so}", "from", region_end (self, from, FALSE), "to",
                                              region_end (self, to, TRUE), "decide",
                                              bs_json_action (self, regions->actions[i])));
    }
  if (continuous)
    json_object_set (root, "boundaries", boundaries);
  json_object_set_new (root, "regions", list);
  json_decref (boundaries);
}

/* Of two classes without factors. */
static void
set_overlap (json_t *root, const BsDecisionSolution *self)
{
  BsBounds bounds = bs_two_classes_bounds (self);

  if (isnan (bounds.chernoff))
    bounds = bs_bounds_estimate (&bs_decision (self->parent.problem)->classes);
  bs_json_set_number (root, "coin_toss_gain", self->decider->coin_gain);
  bs_json_set_number (root, "auc", bs_two_classes_auc (self));
  bs_json_set_number (root, "bhattacharyya_bound", bounds.bhattacharyya);
  bs_json_set_number (root, "chernoff_bound", bounds.chernoff);
  bs_json_set_number (root, "chernoff_exponent", bounds.chernoff > 0 ? bounds.exponent : NAN);
  bs_json_set_number (root, "d_prime", bs_classes_d_prime (&bs_decision (self->parent.problem)->classes));
}

void
bs_decision_write_results (const BsSolution *solution, json_t *root)
{
  const BsDecisionSolution *self = bs_decision_solution (solution);
  const BsDecision *problem = bs_decision (solution->problem);
  const BsPerformance *result = &self->performance;

  bs_json_set_classes (root, problem);
  if (problem->n_features == 1 && !self->given)
    set_regions (root, self);
  else if (!self->given)
    json_object_set_new (root, "risk_by_feature", bs_json_numbers (self->plane->alone, problem->n_features));
  json_object_set_new (root, "confusion", bs_json_square (result->confusion, problem->classes.n));
  bs_json_set_number (root, "error", result->error);
  bs_json_set_number (root, "risk", result->risk);
  bs_json_set_number (root, "reject_rate", result->reject_rate);
  bs_json_set_number (root, "bayes_error", self->bayes_error);
  bs_json_set_number (root, "bayes_risk", self->bayes_risk);
  bs_json_set_number (root, "prior_error", bs_classes_prior_error (&problem->classes));
  bs_json_set_number (root, "error_tolerance", result->tolerance);
  if (problem->classes.n == 2)
    {
      BsRates rates = bs_rates_from_performance (result, &problem->classes, problem->rule.positive);

      bs_json_set_number (root, "sensitivity", rates.sensitivity);
      bs_json_set_number (root, "specificity", rates.specificity);
      bs_json_set_number (root, "ppv", rates.ppv);
      bs_json_set_number (root, "npv", rates.npv);
    }
  if (problem->classes.n == 2 && !self->given)
    set_overlap (root, self);
  if (self->data)
    bs_data_write_results (self, root);
}

/* One value stands alone. One that is not known is null. */
static json_t *
row_new (const BsDecision *self, const double *x)
{
  g_autoptr (json_t) row = json_array ();

  for (guint i = 0; i < bs_decision_n_inputs (self); i++)
    json_array_append_new (row, bs_input_outcomes (self, i) && isfinite (x[i])
                                    ? json_string (bs_input_outcomes (self, i)[(guint) x[i]])
                                    : bs_json_number (x[i]));
  return json_incref (json_array_size (row) > 1 ? row : json_array_get (row, 0));
}

json_t *
bs_decision_write_point (const BsSolution *solution, const double *x)
{
  const BsDecision *self = bs_decision (solution->problem);
  double likelihood[BS_MAX_CLASSES], joint[BS_MAX_CLASSES], discriminants[BS_MAX_CLASSES], distances[BS_MAX_CLASSES];
  guint n = self->classes.n;
  BsVerdict verdict;

  bs_inputs_judge (&self->inputs, bs_decision_solution (solution)->decider, x, &verdict);

  BsClassPosterior at = verdict.at;
  for (guint k = 0; k < n; k++)
    {
      likelihood[k] = exp (at.log_likelihood[k]);
      joint[k] = self->classes.priors[k] > 0 ? likelihood[k] * self->classes.priors[k] : 0;
    }
  bs_decision_discriminants_at (self, x, &at, discriminants, distances);
  return json_pack ("{so so so so so so so so so so sb so*}", "x", row_new (self, x), "likelihood",
                    bs_json_numbers (likelihood, n), "joint", bs_json_numbers (joint, n), "evidence",
                    bs_json_number (exp (at.log_evidence)), "log_evidence",
                    bs_json_number (at.log_evidence > -G_MAXDOUBLE ? at.log_evidence : NAN), "posterior",
                    bs_json_numbers (at.posterior, n), "risks", bs_json_numbers (at.risks, n), "discriminant",
                    bs_json_numbers (discriminants, n), "mahalanobis", bs_json_numbers (distances, n), "decide",
                    bs_json_action (self, verdict.action), "rejected", verdict.action == BS_REJECT, "beyond_rows",
                    self->inputs.has_reach ? json_boolean (verdict.beyond) : NULL);
}
