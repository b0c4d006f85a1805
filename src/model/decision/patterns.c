/* A few categorical features that were typed in are shown as one, whose outcomes are their patterns, such as 011. A
 * feature that the probe lacks is summed out, and stands in each pattern as “?”. */
#include "model/decision/factors.h"
#include "model/decision/words.h"

#define MAX_PATTERNS 32
#define MAX_SPOKEN_PATTERNS 8

static guint
count_outcomes (const BsDecision *self, guint i)
{
  return g_strv_length (bs_input_outcomes (self, i));
}

gboolean
bs_patterns_apply (const BsDecision *self)
{
  double n = 1;

  if (!self->outcomes || !self->inputs.factors || bs_decision_is_fitted (self))
    return FALSE;
  for (guint i = 0; i < bs_decision_n_inputs (self); i++)
    n *= count_outcomes (self, i);
  return n <= MAX_PATTERNS;
}

static gboolean
is_missing (const BsView *view, guint i)
{
  return view->probe[i] == BS_UNKNOWN;
}

static guint
count_patterns (const BsDecision *self, const BsView *view)
{
  guint n = 1;

  for (guint i = 0; i < bs_decision_n_inputs (self); i++)
    n *= is_missing (view, i) ? 1 : count_outcomes (self, i);
  return n;
}

/* The last feature counts fastest. */
static void
spell_pattern (const BsDecision *self, const BsView *view, guint pattern, double *row)
{
  for (guint i = bs_decision_n_inputs (self); i-- > 0;)
    if (is_missing (view, i))
      row[i] = BS_UNKNOWN;
    else
      {
        row[i] = pattern % count_outcomes (self, i);
        pattern /= count_outcomes (self, i);
      }
}

guint
bs_patterns_find (const BsDecision *self, const BsView *view)
{
  guint pattern = 0;

  for (guint i = 0; i < bs_decision_n_inputs (self); i++)
    if (!is_missing (view, i))
      pattern = pattern * count_outcomes (self, i) + (guint) bs_decision_probe_value (self, view, i);
  return pattern;
}

static gboolean
edit_pattern (BsChange *change, GError **error)
{
  const BsDecision *self = bs_decision (change->base);
  double last = count_patterns (self, &change->view) - 1.0;

  spell_pattern (self, &change->view, (guint) fmin (fmax (round (change->input.value), 0), last), change->view.probe);
  return TRUE;
}

BsEdit
bs_line_probe_edit (const BsDecision *shown)
{
  return shown->of_patterns ? BS_EDIT (edit_pattern, 0, 0) : BS_EDIT (bs_edit_probe, 0, 0);
}

static char *
name_pattern (const BsDecision *self, const double *row)
{
  const char *words[BS_MAX_FEATURES + 1] = { NULL };
  gboolean digits = TRUE;

  for (guint i = 0; i < bs_decision_n_inputs (self); i++)
    {
      words[i] = row[i] == BS_UNKNOWN ? "?" : bs_input_outcomes (self, i)[(guint) row[i]];
      digits &= strlen (words[i]) == 1;
    }
  return g_strjoinv (digits ? "" : "/", (GStrv) words);
}

void
bs_patterns_flatten (const BsDecision *self, const BsView *view, BsDecision *copy)
{
  guint n = count_patterns (self, view);
  double chances[BS_MAX_CLASSES][MAX_PATTERNS], row[BS_MAX_FEATURES] = { 0 };
  g_autofree char *names = bs_decision_list_inputs (self, G_MAXUINT32);

  copy->of_patterns = TRUE;
  g_free (copy->features[0]);
  copy->features[0] = g_strdup_printf ("(%s)", names);
  g_strfreev (copy->outcomes);
  copy->outcomes = g_new0 (char *, n + 1);
  for (guint pattern = 0; pattern < n; pattern++)
    {
      spell_pattern (self, view, pattern, row);
      copy->outcomes[pattern] = name_pattern (self, row);
      for (guint k = 0; k < self->classes.n; k++)
        chances[k][pattern] = exp (bs_factors_log_at (self->inputs.factors, k, row + 1))
                              * (*row == BS_UNKNOWN ? 1 : self->classes.densities[k]->values[(guint) *row]);
    }
  for (guint k = 0; k < self->classes.n; k++)
    bs_decision_set_density (copy, k, bs_density_new (&bs_family_categorical, 1, chances[k], n, NULL, NULL));
}

/* The patterns that take the action, or NULL. */
static char *
list_patterns (const BsDecisionSolution *flat, int action)
{
  const BsDecision *problem = bs_decision (flat->parent.problem);
  GString *list = g_string_new (NULL);
  guint count = 0;

  for (guint i = 0; problem->outcomes[i]; i++)
    if (bs_regions_action_at (flat->decider->regions, i) == action && count++ <= MAX_SPOKEN_PATTERNS)
      g_string_append_printf (list, "%s%s", list->len ? ", " : "",
                              count > MAX_SPOKEN_PATTERNS ? "…" : bs_outcome_name (problem, i));
  return g_string_free (list, count == 0);
}

char *
bs_patterns_rule_words (const BsDecisionSolution *flat)
{
  const BsDecision *problem = bs_decision (flat->parent.problem);
  GString *words = g_string_new (NULL);

  for (guint k = 0; k <= problem->classes.n; k++)
    {
      int action = k < problem->classes.n ? (int) k : BS_REJECT;
      g_autofree char *list = list_patterns (flat, action);

      g_string_append (words, list && words->len ? " " : "");
      if (list && action == BS_REJECT)
        g_string_append_printf (words, _ ("Reject at %s."), list);
      else if (list)
        g_string_append_printf (words, _ ("Decide %1$s at %2$s."), bs_class_name (problem, k), list);
    }
  return g_string_free (words, FALSE);
}
