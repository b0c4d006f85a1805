#include "model/decision/decision.h"

#include "model/decision/edits.h"
#include "model/decision/factors.h"
#include "model/decision/rows/results.h"
#include "model/decision/solve.h"
#include "model/decision/words.h"

const char *const bs_rule_keys[] = {
  [BS_RULE_BAYES] = "bayes",
  [BS_RULE_PRIOR] = "prior",
  [BS_RULE_LIKELIHOOD] = "likelihood",
  [BS_RULE_MINIMAX] = "minimax",
  [BS_RULE_NEYMAN_PEARSON] = "neyman_pearson",
  [BS_RULE_BEST_CUT] = "cut",
  [BS_RULE_YOUDEN] = "youden",
  [BS_RULE_SENSITIVITY] = "sensitivity",
  [BS_RULE_SPECIFICITY] = "specificity",
  [BS_RULE_REGIONS] = "regions",
  NULL,
};

int
bs_decision_find_class (const BsDecision *self, const char *name, GError **error)
{
  g_autoptr (GString) names = g_string_new (NULL);

  for (guint k = 0; k < self->classes.n; k++)
    {
      if (g_str_equal (self->names[k], name))
        return (int) k;
      g_string_append_printf (names, "%s%s", k ? ", " : "", self->names[k]);
    }
  for (guint k = 0; k < self->classes.n; k++)
    if (g_str_equal (bs_class_name (self, k), name))
      return (int) k;
  bs_fail (error, _ ("there is no class “%s”; the classes are %s"), name, names->str);
  return -1;
}

gboolean
bs_decision_set_density (BsDecision *self, guint k, BsDensity *density)
{
  if (!density)
    return FALSE;
  bs_density_unref (self->classes.densities[k]);
  self->classes.densities[k] = density;
  self->inputs.confined = FALSE;
  g_clear_pointer (&self->inputs.vacant, bs_rows_unref);
  return TRUE;
}

gboolean
bs_decision_name_input (BsDecision *self, guint i, const char *text, GError **error)
{
  char **own = i < self->n_features ? &self->features[i] : &self->factor_names[i - self->n_features];
  char *names[BS_MAX_FEATURES];
  guint n = 0;

  for (guint other = 0; other < bs_decision_n_inputs (self); other++)
    if (other != i && bs_input_name (self, other))
      names[n++] = (char *) bs_input_name (self, other);
  names[n] = *own;

  gboolean named = bs_names_set (names, n, n, text, error);
  *own = names[n];
  return named;
}

gboolean
bs_decision_check_rule (const BsDecision *self, BsRuleKind kind, GError **error)
{
  if (self->inputs.factors && kind != BS_RULE_BAYES)
    return bs_fail (error, _ ("a problem with factors takes only the Bayes rule"));
  if (bs_rule_is_cut (kind) && !bs_data_has_cut (self))
    return bs_fail (error, _ ("this cut needs rows of two classes on one numeric feature"));
  if (kind == BS_RULE_REGIONS && self->n_features > 1)
    return bs_fail (error, _ ("a rule of your own regions is for one feature only"));
  return self->classes.n == 2 || !bs_rule_searches_threshold (kind)
         || bs_fail (error, _ ("the rule “%s” is for two classes only"), bs_rule_keys[kind]);
}

gboolean
bs_decision_has_costs (const BsDecision *self)
{
  return self->classes.can_reject || !bs_classes_has_zero_one_loss (&self->classes);
}

gsize
bs_decision_count_rows (const BsProblem *self)
{
  gsize count = 0;

  for (guint k = 0; k < bs_decision (self)->classes.n; k++)
    count += bs_decision (self)->samples[k] ? bs_decision (self)->samples[k]->n_rows : 0;
  return count;
}

gboolean
bs_decision_is_fitted (const BsDecision *self)
{
  return self->fit.family || bs_decision_count_rows (&self->parent);
}

void
bs_decision_find_pair (const BsDecision *problem, const BsView *view, guint pair[2])
{
  pair[0] = (guint) view->options[BS_OPTION_ACROSS];
  pair[1] = (guint) view->options[BS_OPTION_UP];
  if (pair[0] >= problem->n_features)
    pair[0] = pair[1] == 0 ? 1 : 0;
  if (pair[1] >= problem->n_features || pair[1] == pair[0])
    pair[1] = pair[0] == 0 ? 1 : 0;
}

static void
own (BsProblem *copy)
{
  BsDecision *self = (BsDecision *) copy;

  for (guint k = 0; k < BS_MAX_CLASSES; k++)
    {
      self->names[k] = g_strdup (self->names[k]);
      bs_density_ref (self->classes.densities[k]);
      bs_rows_ref (self->samples[k]);
      bs_rows_ref (self->points[k]);
      bs_rows_ref (self->subsamples[k]);
      bs_rows_ref (self->tests[k]);
      bs_rows_ref (self->spare[k]);
    }
  for (guint i = 0; i < BS_MAX_FEATURES; i++)
    {
      self->features[i] = g_strdup (self->features[i]);
      self->factor_names[i] = g_strdup (self->factor_names[i]);
      self->factor_outcomes[i] = g_strdupv (self->factor_outcomes[i]);
    }
  self->class_column = g_strdup (self->class_column);
  self->conventions.missing = g_strdupv (self->conventions.missing);
  bs_inputs_own (&self->inputs);
  bs_fitted_ref (self->fitted);
  self->outcomes = g_strdupv (self->outcomes);
  bs_regions_ref (self->rule.regions);
  bs_rows_ref (self->untied);
}

static void
clear (BsProblem *problem)
{
  BsDecision *self = (BsDecision *) problem;

  for (guint k = 0; k < BS_MAX_CLASSES; k++)
    {
      g_free (self->names[k]);
      bs_density_unref (self->classes.densities[k]);
      bs_rows_unref (self->samples[k]);
      bs_rows_unref (self->points[k]);
      bs_rows_unref (self->subsamples[k]);
      bs_rows_unref (self->tests[k]);
      bs_rows_unref (self->spare[k]);
    }
  for (guint i = 0; i < BS_MAX_FEATURES; i++)
    {
      g_free (self->features[i]);
      g_free (self->factor_names[i]);
      g_strfreev (self->factor_outcomes[i]);
    }
  g_free (self->class_column);
  bs_conventions_clear (&self->conventions);
  bs_inputs_clear (&self->inputs);
  bs_fitted_unref (self->fitted);
  g_strfreev (self->outcomes);
  bs_regions_unref (self->rule.regions);
  bs_rows_unref (self->untied);
}

static char *const *
list_classes (const BsProblem *problem, guint *n)
{
  *n = bs_decision (problem)->classes.n;
  return bs_decision (problem)->names;
}

static const BsDensity *
get_density (const BsProblem *problem, guint k)
{
  return bs_decision (problem)->classes.densities[k];
}

static gboolean
set_density (BsProblem *problem, guint k, BsDensity *density, GError **error)
{
  return bs_decision_set_density ((BsDecision *) problem, k, density);
}

enum
{
  ON_LINE = 1 << 0,
  IN_PLANE = 1 << 1,
  CATEGORICAL = 1 << 2,
  TWO_CLASSES = 1 << 3,
  NO_FACTORS = 1 << 4,
  SEVERAL_INPUTS = 1 << 5,
  SOME_ROWS = 1 << 6,
  ALL_ROWS = 1 << 7, /* Every class has some. */
  SD = 1 << 8,       /* A class has a slider for a normal's. */
};

static guint
find_traits (const BsProblem *problem)
{
  const BsDecision *self = bs_decision (problem);
  guint traits = (self->n_features == 1 ? ON_LINE : IN_PLANE) | ALL_ROWS;

  traits |= self->outcomes ? CATEGORICAL : 0;
  traits |= self->classes.n == 2 ? TWO_CLASSES : 0;
  traits |= !self->inputs.factors && !self->is_combination ? NO_FACTORS : 0;
  traits |= bs_decision_n_inputs (self) > 1 ? SEVERAL_INPUTS : 0;
  for (guint k = 0; k < self->classes.n; k++)
    {
      traits = bs_data_class_rows (self, k) ? traits | SOME_ROWS : traits & ~ALL_ROWS;
      traits |= self->n_features == 1 && self->classes.densities[k]->n_components ? SD : 0;
    }
  return traits;
}

static const BsPanel panels[] = {
  [BS_PANEL_FREQUENCIES] = { "frequencies", N_ ("Natural frequencies"), TRUE, CATEGORICAL },
  [BS_PANEL_LIKELIHOOD] = { "likelihood", N_ ("Likelihood"), FALSE, ON_LINE },
  [BS_PANEL_HITS] = { "hits", N_ ("Hits and false alarms"), FALSE, TWO_CLASSES | ON_LINE },
  [BS_PANEL_JOINT] = { "joint", N_ ("Likelihood × prior"), TRUE, ON_LINE },
  [BS_PANEL_POSTERIOR] = { "posterior", N_ ("Posterior"), TRUE, ON_LINE },
  [BS_PANEL_ERROR] = { "error", N_ ("Error at each x"), FALSE, ON_LINE },
  [BS_PANEL_RISK] = { "risk", N_ ("Conditional risk"), FALSE, ON_LINE },
  [BS_PANEL_RATIO] = { "ratio", N_ ("Log-likelihood ratio"), FALSE, TWO_CLASSES | ON_LINE },
  [BS_PANEL_REGIONS] = { "regions", N_ ("The plane"), TRUE, IN_PLANE },
  [BS_PANEL_ROC] = { "roc", N_ ("ROC curve"), FALSE, TWO_CLASSES | NO_FACTORS, TRUE },
  [BS_PANEL_PRIOR_SWEEP] = { "prior-sweep", N_ ("Error against the prior"), FALSE, TWO_CLASSES | NO_FACTORS, TRUE },
  [BS_PANEL_SIMULATION] = { "simulation", N_ ("Simulation"), FALSE, NO_FACTORS, TRUE },
  [BS_PANEL_CALIBRATION] = { "calibration", N_ ("Calibration"), FALSE, ALL_ROWS, TRUE },
  [BS_PANEL_PRECISION_RECALL] = { "precision-recall", N_ ("Precision and recall"), FALSE, TWO_CLASSES | ALL_ROWS },
  [BS_PANEL_FEATURES] = { "features", N_ ("Each feature's ROC curve"), FALSE, TWO_CLASSES | ALL_ROWS | SEVERAL_INPUTS },
  { NULL },
};

static const BsOption options[] = {
  [BS_OPTION_EVIDENCE] = { "evidence", 0, { 0, 1 }, FALSE, N_ ("Evidence p(x)"), ON_LINE },
  [BS_OPTION_OPEN_CLASS] = { "open_class", 0, { -1, BS_MAX_CLASSES - 1 } },
  [BS_OPTION_OPEN_COSTS] = { "open_costs", 0, { 0, 1 } },
  [BS_OPTION_COSTS_OF] = { "costs_of", 0, { 0, BS_MAX_CLASSES - 1 } },
  [BS_OPTION_VARIANCES] = { "variances", 0, { 0, 1 }, FALSE, N_ ("Variances in place of SDs"), SD },
  [BS_OPTION_DRAWS] = { "draws", 1000, { 1, BS_MAX_DRAWS }, TRUE },
  [BS_OPTION_SEED] = { "seed", 1, { 0, G_MAXINT32 }, TRUE },
  [BS_OPTION_ACROSS] = { "across", 0, { 0, BS_MAX_FEATURES - 1 }, TRUE },
  [BS_OPTION_UP] = { "up", 1, { 0, BS_MAX_FEATURES - 1 }, TRUE },
  [BS_OPTION_SHADING] = { "shading", 0, { 0, 2 } },
  [BS_OPTION_MARGINALS] = { "marginals", 1, { 0, 1 }, FALSE, N_ ("Marginal densities"), IN_PLANE },
  [BS_OPTION_SAMPLES] = { "samples", 1, { 0, 1 }, FALSE, N_ ("The rows of data"), SOME_ROWS },
  [BS_OPTION_OPEN_FIT] = { "open_fit", 0, { 0, 1 } },
  [BS_OPTION_ADD_TO] = { "add_to", -1, { -1, BS_MAX_CLASSES - 1 } },
  [BS_OPTION_COMPONENT] = { "component", 0, { 0, BS_MAX_COMPONENTS - 1 } },
  [BS_OPTION_MATRICES] = { "matrices", 0, { 0, 1 }, FALSE, N_ ("Covariances as matrices"), IN_PLANE },
  [BS_OPTION_OPEN_FACTORS] = { "open_factors", 0, { 0, 1 } },
  [BS_OPTION_UNCERTAINTY] = { "uncertainty", 0, { 0, 1 }, TRUE },
  [BS_OPTION_OPEN_CUT] = { "open_cut", 0, { 0, 1 } },
  { NULL },
};

static void
unname (BsProblem *problem)
{
  BsDecision *self = (BsDecision *) problem;

  for (guint i = 0; i < self->n_features; i++)
    {
      g_free (self->features[i]);
      self->features[i] = bs_default_feature_name (i, self->n_features);
    }
}

const BsKind bs_kind_decision = {
  .id = BS_KIND_DECISION,
  .key = "decision",
  .problem_size = sizeof (BsDecision),
  .solution_size = sizeof (BsDecisionSolution),
  .panels = panels,
  .options = options,
  .own = own,
  .clear = clear,
  .unname = unname,
  .traits = find_traits,
  .list_classes = list_classes,
  .get_density = get_density,
  .set_density = set_density,
  .solve = bs_decision_solve,
  .clear_solution = bs_decision_clear_solution,
  .count_rows = bs_decision_count_rows,
  .resolves = bs_factors_differ,
  .controls = bs_decision_controls,
  .headline = bs_decision_headline,
  .working = bs_decision_working,
  .parse_point = bs_decision_parse_point,
  .find_probe = bs_decision_find_probe,
  .work_probe = bs_decision_work_probe,
};
