#include "model/data/data.h"
#include "model/decision/words.h"
#include "model/plane/plane.h"

/* The headline leaves out a region that holds less than this of every class. */
#define NEGLIGIBLE 1e-9
#define SEPARATOR "  ·  "
#define MOST_SPOKEN_REGIONS 6
#define MOST_SPOKEN_OUTCOMES 8

const char *
bs_rule_label (BsRuleKind kind)
{
  static const char *const labels[] = {
    [BS_RULE_BAYES] = N_ ("Bayes"),
    [BS_RULE_PRIOR] = N_ ("Priors only"),
    [BS_RULE_LIKELIHOOD] = N_ ("Likelihood only"),
    [BS_RULE_MINIMAX] = N_ ("Minimax"),
    [BS_RULE_NEYMAN_PEARSON] = N_ ("Neyman-Pearson"),
    [BS_RULE_REGIONS] = N_ ("Your own"),
  };

  return _ (labels[kind]);
}

static const char *
rule_title (BsRuleKind kind)
{
  static const char *const titles[] = {
    [BS_RULE_MINIMAX] = N_ ("Minimax rule"),
    [BS_RULE_NEYMAN_PEARSON] = N_ ("Neyman-Pearson rule"),
    [BS_RULE_REGIONS] = N_ ("Your own rule"),
  };

  return titles[kind] ? _ (titles[kind]) : bs_rule_label (kind);
}

char *
bs_decision_action_words (const BsDecision *self, int action)
{
  if (action >= 0)
    return g_strdup_printf (_ ("decide %s"), self->names[action]);
  return g_strdup (action == BS_REJECT ? _ ("reject") : _ ("no decision"));
}

BsDigits
bs_decision_format_x (const BsDecisionSolution *self, double x, int digits)
{
  const BsClasses *classes = &bs_decision (self->parent.problem)->classes;
  double narrowest = INFINITY, nearest = INFINITY, centre, spread;

  for (guint k = 0; k < classes->n; k++)
    {
      bs_density_centre_spread (classes->densities[k], &centre, &spread);
      narrowest = fmin (narrowest, spread);
      nearest = fmin (nearest, fabs (x - centre));
    }
  /* Far from every class, the distance is the scale that matters. */
  return bs_format_position (x, fmax (20 * narrowest, nearest), digits);
}

static char *
list_outcomes (GStrv outcomes, BsRange range)
{
  guint n = g_strv_length (outcomes), first = (guint) CLAMP (floor (range.low) + 1, 0, n),
        end = (guint) CLAMP (floor (range.high) + 1, 0, n);
  GString *list = g_string_new (NULL);

  for (guint i = first; i < MIN (end, first + MOST_SPOKEN_OUTCOMES); i++)
    g_string_append_printf (list, "%s%s", i > first ? ", " : "", outcomes[i]);
  return g_string_free (g_string_append (list, end > first + MOST_SPOKEN_OUTCOMES ? "…" : ""), FALSE);
}

char *
bs_decision_condition (const BsDecisionSolution *self, BsRange range, int digits)
{
  const BsDecision *problem = bs_decision (self->parent.problem);
  gboolean counts = bs_decision_domain (problem) == BS_DOMAIN_COUNT;
  const char *x = problem->features[0], *less = counts ? "≤" : "<";

  if (problem->outcomes)
    {
      g_autofree char *list = list_outcomes (problem->outcomes, range);

      return g_strdup_printf ("%s = %s", x, list);
    }
  if (counts)
    {
      range = (BsRange){ floor (range.low) + 1, floor (range.high) };
      digits = BS_ALL_DIGITS;
    }

  /* The two ends of a thin region get the digits that tell them apart. */
  BsDigits low, high;
  do
    {
      low = bs_decision_format_x (self, range.low, digits);
      high = bs_decision_format_x (self, range.high, digits);
    }
  while (g_str_equal (low.text, high.text) && digits++ < BS_ALL_DIGITS);

  if (range.low == range.high)
    return g_strdup_printf ("%s = %s", x, low.text);
  if (isinf (range.low))
    return g_strdup_printf ("%s %s %s", x, less, high.text);
  if (isinf (range.high))
    return g_strdup_printf ("%s %s %s", x, counts ? "≥" : ">", low.text);
  return g_strdup_printf ("%s %s %s %s %s", low.text, less, x, less, high.text);
}

typedef struct
{
  BsRange range;
  int action;
} Stretch;

static gboolean
matters (const BsClasses *classes, const Stretch *stretch)
{
  for (guint k = 0; k < classes->n && stretch->action != BS_NO_DECISION; k++)
    if (bs_density_mass (classes->densities[k], stretch->range.low, stretch->range.high) >= NEGLIGIBLE)
      return TRUE;
  return FALSE;
}

/* Stops counting once there are too many to speak of. */
static guint
find_stretches (const BsDecider *decider, Stretch *stretches)
{
  const BsRegions *regions = decider->regions;
  guint n = 0;

  for (guint i = 0; i < regions->n && n <= MOST_SPOKEN_REGIONS; i++)
    {
      Stretch stretch = { { n ? regions->edges[i] : -INFINITY, regions->edges[i + 1] }, regions->actions[i] };

      if (!matters (&decider->classes, &(Stretch){ { regions->edges[i], stretch.range.high }, stretch.action }))
        continue;
      if (n && stretches[n - 1].action == stretch.action)
        stretches[n - 1].range.high = stretch.range.high;
      else
        stretches[n++] = stretch;
    }
  if (n)
    stretches[n - 1].range.high = INFINITY;
  return n;
}

static char *
conditions_for (const BsDecisionSolution *self, const Stretch *stretches, guint n, int action, int digits)
{
  char *when = NULL;

  for (guint i = 0; i < n; i++)
    if (stretches[i].action == action)
      {
        g_autofree char *before = when, *condition = bs_decision_condition (self, stretches[i].range, digits);

        /* Translators: two conditions, such as "x < 1". */
        when = before ? g_strdup_printf (_ ("%1$s or %2$s"), before, condition) : g_strdup (condition);
      }
  return when;
}

/* One sentence an action. */
static char *
list_stretches (const BsDecisionSolution *self, const Stretch *stretches, guint n, int digits)
{
  const BsDecision *problem = bs_decision (self->parent.problem);
  GString *words = g_string_new (NULL);
  guint64 said = 0;

  for (guint i = 0; i < n; i++)
    {
      int action = stretches[i].action;
      guint64 bit = (guint64) 1 << (action + 1);

      if (said & bit)
        continue;

      g_autofree char *when = conditions_for (self, stretches, n, action, digits);
      g_string_append (words, said ? " " : "");
      if (action == BS_REJECT)
        g_string_append_printf (words, _ ("Reject when %s."), when);
      else
        g_string_append_printf (words, _ ("Decide %1$s when %2$s."), problem->names[action], when);
      said |= bit;
    }
  return g_string_free (words, FALSE);
}

static char *
rule_words (const BsDecisionSolution *self, int digits)
{
  const BsDecision *problem = bs_decision (self->parent.problem);
  Stretch s[MOST_SPOKEN_REGIONS + 1];
  guint n = find_stretches (self->decider, s);

  if (n > MOST_SPOKEN_REGIONS)
    {
      g_autoptr (BsRegions) regions = bs_decision_movable_regions (self);

      return g_strdup_printf (_ ("The rule divides %1$s into %2$u regions"), problem->features[0], regions->n);
    }
  if (n == 1)
    return s[0].action < 0 ? g_strdup (_ ("Always reject"))
                           : g_strdup_printf (_ ("Always decide %s"), problem->names[s[0].action]);

  gboolean two_classes = n > 0;
  for (guint i = 0; i < n; i++)
    two_classes &= s[i].action >= 0 && s[i].action == s[i % 2].action;
  if (!two_classes)
    return list_stretches (self, s, n, digits);

  g_autofree char *when = conditions_for (self, s, n, s[n - 2].action, digits);
  return g_strdup_printf (_ ("Decide %1$s when %2$s, otherwise %3$s"), problem->names[s[n - 2].action], when,
                          problem->names[s[n - 1].action]);
}

static char *
format_result (const BsDecisionSolution *self, double value, gboolean cost, int digits)
{
  if (!cost || isnan (value))
    return bs_decision_format_rate (self, value, digits);
  return g_strdup (bs_format (value, self->performance.estimated
                                         ? bs_digits_supported (value, self->performance.tolerance, digits)
                                         : digits)
                       .text);
}

static char *
format_avoidable (const BsDecisionSolution *self, int digits)
{
  double loss = self->performance.risk - self->bayes_risk;

  /* Rounding must not show a rule beating the Bayes rule. */
  if (loss < 1e-13 * fabs (self->bayes_risk))
    loss = 0;
  return format_result (self, loss, bs_decision_has_costs (bs_decision (self->parent.problem)), digits);
}

char *
bs_decision_avoidable_words (const BsDecisionSolution *self, int digits)
{
  g_autofree char *loss = format_avoidable (self, digits);

  return g_strdup_printf ("%s: %s", _ ("avoidable"), loss);
}

static double
prior_risk (const BsClasses *classes)
{
  double least = INFINITY;

  for (guint i = 0; i < classes->n; i++)
    {
      double risk = 0;

      for (guint j = 0; j < classes->n; j++)
        risk += classes->loss[i][j] * classes->priors[j];
      least = fmin (least, risk);
    }
  return least;
}

static void
add_aside (GString *aside, const char *label, char *value)
{
  g_string_append_printf (aside, "%s%s: %s", aside->len ? SEPARATOR : "", label, value);
  g_free (value);
}

void
bs_decision_headline (const BsScene *scene, BsHeadline *out)
{
  const BsDecisionSolution *self = bs_decision_solution (scene->solution), *ghost = bs_decision_solution (scene->ghost);
  const BsDecision *problem = bs_scene_decision (scene);
  const BsPerformance *result = &self->performance;
  gboolean costs = bs_decision_has_costs (problem);
  int digits = scene->view.digits;
  g_autofree char *answer = format_result (self, result->risk, costs, digits);
  GString *aside = g_string_new (NULL);

  out->answer =
      g_strdup_printf ("%s %s %s", costs ? _ ("Expected cost") : _ ("P(error)"), result->estimated ? "≈" : "=", answer);
  out->detail = problem->n_features > 1 ? bs_plane_rule_words (scene) : rule_words (self, digits);

  if (costs)
    add_aside (aside, _ ("P(error)"), format_result (self, result->error, FALSE, digits));
  if (problem->classes.can_reject || result->reject_rate > 0)
    add_aside (aside, _ ("rejected"), format_result (self, result->reject_rate, FALSE, digits));
  if (problem->rule.kind != BS_RULE_BAYES)
    {
      g_autofree char *words = out->detail;

      out->detail = g_strdup_printf ("%s" SEPARATOR "%s", rule_title (problem->rule.kind), words);
      add_aside (aside, _ ("Bayes rule"), format_result (self, self->bayes_risk, costs, digits));
      add_aside (aside, _ ("avoidable"), format_avoidable (self, digits));
    }
  if (ghost && !isnan (ghost->performance.risk))
    add_aside (aside, _ ("pinned"),
               format_result (ghost, costs ? ghost->performance.risk : ghost->performance.error, costs, digits));
  add_aside (aside, _ ("on priors alone"), format_result (self, prior_risk (&problem->classes), costs, digits));

  g_autofree char *counted = self->data ? bs_data_aside (scene) : NULL;
  if (counted)
    g_string_prepend (g_string_prepend (aside, SEPARATOR), counted);
  out->aside = g_string_free (aside, FALSE);
}
