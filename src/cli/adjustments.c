#include "cli/adjustments.h"

#include "io/examples.h"
#include "io/import/batch.h"
#include "model/decision/edits.h"
#include "model/decision/rows/uncertainty.h"
#include "model/numbers.h"
#include "model/sliders.h"

void
bs_adjustments_clear (BsAdjustments *options)
{
  g_strfreev (options->settings);
  g_free (options->reject_cost);
  g_free (options->positive);
  g_free (options->rule);
  g_free (options->replacement);
  g_free (options->test);
  g_strfreev (options->priors);
  g_strfreev (options->miss_costs);
}

void
bs_adjustments_add_options (BsAdjustments *options, GOptionContext *context)
{
  const GOptionEntry for_all[] = {
    { "set", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options->settings, _ ("Set a slider, such as salmon.mean"), "NAME=V" },
    G_OPTION_ENTRY_NULL,
  };
  GOptionGroup *group = g_option_group_new ("decision", _ ("Options for any decision problem:"),
                                            _ ("Show the options for decision problems"), NULL, NULL);
  const GOptionEntry entries[] = {
    { "prior", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options->priors, _ ("Set a prior; the other classes share the rest"),
      "NAME=P" },
    { "miss-cost", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options->miss_costs,
      _ ("The cost of any wrong decision when the truth is NAME"), "NAME=C" },
    { "reject-cost", 0, 0, G_OPTION_ARG_FILENAME, &options->reject_cost, _ ("The cost of declining to decide"), "C" },
    { "positive", 0, 0, G_OPTION_ARG_FILENAME, &options->positive, _ ("The positive class, of two"), "NAME" },
    { "rule", 0, 0, G_OPTION_ARG_FILENAME, &options->rule,
      _ ("bayes, prior, likelihood, minimax, false-alarm=P, cut, cut=X, youden, sensitivity=P or specificity=P"), "R" },
    { "uncertainty", 0, 0, G_OPTION_ARG_NONE, &options->uncertainty, _ ("Show what the rows leave unknown") },
    { "replace-data", 0, 0, G_OPTION_ARG_FILENAME, &options->replacement,
      _ ("Fit this table in place of the rows, with the same priors, costs and rule"), "FILE" },
    { "test", 0, 0, G_OPTION_ARG_FILENAME, &options->test, _ ("Judge the rule on the labelled rows of this table too"),
      "FILE" },
    G_OPTION_ENTRY_NULL,
  };

  g_option_group_add_entries (group, entries);
  g_option_context_add_main_entries (context, for_all, NULL);
  g_option_context_add_group (context, group);
}

static gboolean
apply (BsSource *self, BsEdit edit, double value, GError **error)
{
  BsChange change = { self->problem, NULL, self->view, .input = { value } };

  if (!bs_edit_apply (&edit, &change, error))
    return FALSE;
  bs_source_take (self, change.result);
  return TRUE;
}

/* A script names an example's classes in English, whatever the user's language. */
static int
find_class (const BsSource *self, const char *name, GError **error)
{
  int index = bs_decision_find_class (bs_decision (self->problem), name, NULL);

  if (index < 0)
    index = bs_decision_find_class (bs_decision (self->problem), bs_example_translate (name), error);
  return index;
}

/* A number that cannot be read is bad usage. One that the problem cannot take is bad input. */
static gboolean
parse_value (const char *text, double *value, GError **error)
{
  return bs_parse_number (text, value, error) || bs_cli_blame_usage (error);
}

/* Leaves NAN for the classes that are not named. */
static gboolean
parse_by_class (const BsSource *self, GStrv settings, double *values, GError **error)
{
  for (guint k = 0; k < BS_MAX_CLASSES; k++)
    values[k] = NAN;
  for (; settings && *settings; settings++)
    {
      const char *equals = strrchr (*settings, '=');
      g_autofree char *name = equals ? g_strstrip (g_strndup (*settings, equals - *settings)) : NULL;

      if (!name)
        return bs_usage_fail (error, _ ("“%s” should be a class's name, “=” and a number"), *settings);

      int index = find_class (self, name, error);
      if (index < 0 || !parse_value (equals + 1, &values[index], error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
blame (const char *option, GError **error)
{
  g_prefix_error (error, "%s: ", option);
  return FALSE;
}

static gboolean
set_rule (BsSource *self, const char *text, GError **error)
{
  g_auto (GStrv) parts = g_strsplit (text, "=", 2);
  double value = 0;

  if (parts[0] && parts[1] && !parse_value (parts[1], &value, error))
    return FALSE;
  for (BsRuleKind kind = 0; parts[0] && kind < BS_RULE_REGIONS; kind++)
    {
      if (!g_str_equal (parts[0], kind == BS_RULE_NEYMAN_PEARSON ? "false-alarm" : bs_rule_keys[kind]))
        continue;
      if (kind == BS_RULE_BEST_CUT && parts[1])
        return apply (self, BS_EDIT (bs_edit_cut, 0, 0), value, error);
      if (bs_rule_has_rate (kind) == (parts[1] != NULL))
        return apply (self, parts[1] ? BS_EDIT (bs_edit_rate, kind, 0) : BS_EDIT (bs_edit_rule, kind, 0), value, error);
    }
  return bs_usage_fail (
      error, _ ("choose from %s"),
      _ ("bayes, prior, likelihood, minimax, false-alarm=P, cut, cut=X, youden, sensitivity=P or specificity=P"));
}

static gboolean
take_batch (BsSource *self, const char *path, BsBatchFunc take, GError **error)
{
  const BsDecision *problem = bs_decision (self->problem);
  g_autoptr (BsTable) table = bs_table_source_open (self->table, path, problem, error);
  BsBatchColumns columns;

  g_ptr_array_add (self->batches, g_strdup (path));
  return table && bs_batch_find_columns (problem, table, &columns, error)
         && bs_source_take (self, take (problem, table, &columns, NULL, NULL, error));
}

static gboolean
set_positive (BsSource *self, const char *name, GError **error)
{
  int positive = find_class (self, name, error);

  return positive >= 0 && apply (self, BS_EDIT (bs_edit_positive, 0, 0), positive, error);
}

static gboolean
adjust_decision (BsSource *self, const BsAdjustments *options, GError **error)
{
  double values[BS_MAX_CLASSES], cost;

  if (!options->priors && !options->miss_costs && !options->reject_cost && !options->positive && !options->rule
      && !options->replacement && !options->test)
    return TRUE;
  if (self->problem->kind != &bs_kind_decision)
    return bs_usage_fail (error, _ ("--prior, --miss-cost, --reject-cost, --positive, --rule, --replace-data and "
                                    "--test are for decision problems only"));

  if (options->replacement && !take_batch (self, options->replacement, bs_batch_replace, error))
    return blame ("--replace-data", error);
  /* Nothing else holds the problem yet. */
  if (options->priors
      && !(parse_by_class (self, options->priors, values, error)
           && bs_decision_set_priors ((BsDecision *) self->problem, values, error)))
    return blame ("--prior", error);
  if (!parse_by_class (self, options->miss_costs, values, error))
    return blame ("--miss-cost", error);
  for (guint k = 0; k < BS_MAX_CLASSES; k++)
    if (!isnan (values[k]) && !apply (self, BS_EDIT (bs_edit_miss_cost, k, 0), values[k], error))
      return blame ("--miss-cost", error);
  if (options->reject_cost
      && !(parse_value (options->reject_cost, &cost, error)
           && apply (self, BS_EDIT (bs_edit_reject_cost, 0, 0), cost, error)))
    return blame ("--reject-cost", error);
  if (options->positive && !set_positive (self, options->positive, error))
    return blame ("--positive", error);
  if (options->rule && !set_rule (self, options->rule, error))
    return blame ("--rule", error);
  return !options->test || take_batch (self, options->test, bs_batch_test, error) || blame ("--test", error);
}

/* Only the names of classes and outcomes can have a translation. */
static gboolean
is_named (const BsProblem *problem, const char *word)
{
  const BsDecision *decision = problem->kind == &bs_kind_decision ? bs_decision (problem) : NULL;

  return decision
         && (bs_decision_find_class (decision, word, NULL) >= 0
             || (decision->outcomes && g_strv_contains ((const char *const *) decision->outcomes, word)));
}

char *
bs_source_name_slider (const BsSource *self, const char *name)
{
  g_auto (GStrv) words = g_strsplit (name, ".", -1);
  GString *own = g_string_new (NULL);

  for (char **word = words; *word; word++)
    {
      const char *translation = bs_example_translate (*word);

      g_string_append_printf (own, "%s%s", word == words ? "" : ".",
                              !is_named (self->problem, *word) && is_named (self->problem, translation) ? translation
                                                                                                        : *word);
    }
  return g_strstrip (g_string_free (own, FALSE));
}

static gboolean
set_slider (BsSource *self, const char *setting, GError **error)
{
  const char *equals = strrchr (setting, '=');
  double value;

  if (!equals)
    return bs_usage_fail (error, _ ("“%s” should be a slider's name, “=” and a number"), setting);
  if (!parse_value (equals + 1, &value, error))
    return FALSE;

  g_autofree char *typed = g_strndup (setting, equals - setting), *name = bs_source_name_slider (self, typed);
  g_autoptr (BsSolution) solution =
      bs_problem_solve (self->problem, &(BsSolveRequest){ &self->view, .figure_only = TRUE });
  return bs_source_take (self, bs_slider_set (&(BsScene){ solution, self->view }, name, value, &self->view, error));
}

static gboolean
show_uncertainty (BsSource *self, GError **error)
{
  if (self->problem->kind != &bs_kind_decision || !bs_uncertainty_applies (bs_decision (self->problem)))
    return bs_usage_fail (error,
                          _ ("--uncertainty needs up to %d normal classes that are fitted to rows, with no factors"),
                          BS_MAX_UNCERTAIN_CLASSES);
  self->view.options[BS_OPTION_UNCERTAINTY] = 1;
  return TRUE;
}

gboolean
bs_source_adjust (BsSource *self, gconstpointer data, GError **error)
{
  const BsAdjustments *options = data;

  if (!adjust_decision (self, options, error) || (options->uncertainty && !show_uncertainty (self, error)))
    return FALSE;
  for (GStrv setting = options->settings; setting && *setting; setting++)
    if (!set_slider (self, *setting, error))
      return blame ("--set", error);
  return TRUE;
}
