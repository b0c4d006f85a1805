/* Bayes' rule, worked with numbers at one point. */
#include "model/decision/rows/refit.h"
#include "model/decision/words.h"

#define UNKNOWN_TEXT "?"

static gboolean
parse_value (const BsDecision *self, guint i, const char *text, double *x, GError **error)
{
  GStrv outcomes = bs_input_outcomes (self, i);

  for (guint outcome = 0; outcomes && outcomes[outcome]; outcome++)
    if (g_str_equal (outcomes[outcome], text))
      {
        *x = outcome;
        return TRUE;
      }
  if (g_str_equal (text, UNKNOWN_TEXT) && bs_decision_n_inputs (self) > 1)
    {
      *x = BS_UNKNOWN;
      return TRUE;
    }
  if (outcomes)
    {
      g_autofree char *known = g_strjoinv (", ", outcomes);

      return bs_fail (error, _ ("there is no outcome “%s”; the outcomes are %s"), text, known);
    }
  if (!bs_parse_number (text, x, error))
    return FALSE;
  if (bs_decision_domain (self) == BS_DOMAIN_COUNT && (*x < 0 || *x != floor (*x)))
    return bs_fail (error, _ ("a count is a whole number from 0 up, and “%s” is not"), text);
  return TRUE;
}

/* Without the brackets of “(1, ?, 0)”, unless a first outcome begins with one. */
static char *
unwrap_point (const BsDecision *self, const char *text)
{
  static const char *const pairs[] = { "()", "[]", "{}" };
  g_autofree char *stripped = g_strstrip (g_strdup (text));
  GStrv outcomes = bs_input_outcomes (self, 0);
  gsize length = strlen (stripped);

  for (guint i = 0; outcomes && outcomes[i]; i++)
    if (*outcomes[i] == *stripped)
      return g_steal_pointer (&stripped);
  for (guint i = 0; i < G_N_ELEMENTS (pairs); i++)
    if (*stripped == pairs[i][0] && stripped[length - 1] == pairs[i][1])
      return g_strstrip (g_strndup (stripped + 1, length - 2));
  return g_steal_pointer (&stripped);
}

/* An outcome may have spaces in it. Where all the features are categorical, “1?0” is three values. */
static GStrv
split_point (const BsDecision *self, const char *text)
{
  guint n = bs_decision_n_inputs (self);
  g_autofree char *stripped = n == 1 ? g_strdup (text) : unwrap_point (self, text);

  if (n == 1 || strpbrk (stripped, ";,"))
    return g_strsplit (stripped, strchr (stripped, ';') ? ";" : ",", n == 1 ? 1 : -1);
  if (!self->outcomes || strlen (stripped) != n || !g_str_is_ascii (stripped))
    return g_regex_split_simple (" +", stripped, 0, 0);

  GStrv parts = g_new0 (char *, n + 1);
  for (guint i = 0; i < n; i++)
    parts[i] = g_strndup (stripped + i, 1);
  return parts;
}

gboolean
bs_decision_parse_point (const BsProblem *problem, const char *text, double *x, GError **error)
{
  const BsDecision *self = bs_decision (problem);
  guint n = bs_decision_n_inputs (self);

  if (!self->outcomes && !self->inputs.factors && n > 1 && !strstr (text, UNKNOWN_TEXT))
    return bs_parse_numbers (text, n, x, error);

  g_auto (GStrv) parts = split_point (self, text);
  if (g_strv_length (parts) != n)
    return bs_fail (error, _ ("“%1$s” should be %2$u values, with commas or semicolons between them"), text, n);
  for (guint i = 0; i < n; i++)
    if (!parse_value (self, i, g_strstrip (parts[i]), &x[i], error))
      return FALSE;
  return TRUE;
}

/* Between the first two classes, and a little off the middle, so that it does not hide the boundary. */
static double
default_coordinate (const BsDecision *self, guint feature)
{
  double centres[2], spread;

  for (guint k = 0; k < 2; k++)
    {
      const BsDensity *density = self->classes.densities[k];
      g_autoptr (BsDensity) marginal = self->n_features > 1 ? bs_density_marginal (density, &feature, 1) : NULL;

      bs_density_centre_spread (marginal ? marginal : density, &centres[k], &spread);
    }

  BsTransform scale = self->inputs.scales[feature];
  return bs_transform_invert (scale, bs_round_on_scale (scale, 0.65 * centres[0] + 0.35 * centres[1], spread / 5));
}

/* The plot of a table shows only the rows of the probe's outcomes, so beside numbers it starts at the commonest. */
static double
default_outcome (const BsDecision *self, guint input)
{
  guint best = 0;
  double most = 0;

  for (guint i = 0; !self->outcomes && self->inputs.factors && bs_input_outcomes (self, input)[i]; i++)
    {
      double count = 0;

      for (guint k = 0; k < self->classes.n; k++)
        count += (double) bs_data_class_rows (self, k)
                 * self->inputs.factors->tables[input - self->n_features][k]->values[i];
      if (count > most)
        {
          most = count;
          best = i;
        }
    }
  return best;
}

double
bs_decision_probe_value (const BsDecision *self, const BsView *view, guint i)
{
  GStrv outcomes = bs_input_outcomes (self, i);
  double x = !isnan (view->probe[i]) ? view->probe[i]
             : outcomes              ? default_outcome (self, i)
                                     : default_coordinate (self, i);

  if (x == BS_UNKNOWN && (bs_decision_n_inputs (self) > 1 || self->is_combination))
    return x;
  if (x == BS_UNKNOWN)
    x = outcomes ? 0 : default_coordinate (self, i);
  if (outcomes || bs_decision_domain (self) == BS_DOMAIN_COUNT)
    return fmin (fmax (round (x), 0), outcomes ? g_strv_length (outcomes) - 1.0 : INFINITY);
  return x;
}

void
bs_decision_probe_point (const BsScene *scene, double *x)
{
  const BsDecision *self = bs_scene_decision (scene);

  for (guint i = 0; i < self->n_features; i++)
    {
      double value = bs_decision_probe_value (self, &scene->view, i);

      x[i] = value == BS_UNKNOWN ? NAN : bs_transform_apply (self->inputs.scales[i], value);
    }
}

void
bs_decision_find_probe (const BsScene *scene, double *x, char **label, char **text)
{
  const BsDecision *self = bs_scene_decision (scene);
  GString *point = g_string_new (NULL);
  guint n = bs_decision_n_inputs (self);

  for (guint i = 0; i < n; i++)
    {
      GStrv outcomes = bs_input_outcomes (self, i);

      x[i] = bs_decision_probe_value (self, &scene->view, i);
      g_string_append_printf (point, "%s%s", i ? "; " : "",
                              x[i] == BS_UNKNOWN ? UNKNOWN_TEXT
                              : outcomes         ? outcomes[(guint) x[i]]
                                                 : bs_format (x[i], MAX (scene->view.digits, 15)).text);
    }
  *text = g_string_free (point, FALSE);
  *label = n == 1 ? g_strdup_printf (_ ("At %s"), bs_feature_name (self, 0)) : g_strdup (_ ("At the point"));
}

char *
bs_decision_list_inputs (const BsDecision *self, guint32 chosen)
{
  GString *names = g_string_new (NULL);

  for (guint i = 0; i < bs_decision_n_inputs (self); i++)
    if (chosen & 1U << i)
      g_string_append_printf (names, "%s%s", names->len ? ", " : "", bs_input_name (self, i));
  return g_string_free (names, FALSE);
}

/* Only where the decider sees all that the verdict did. */
static int
find_rival (const BsDecisionSolution *solution, const double *row, const BsVerdict *verdict)
{
  const BsDecision *self = bs_decision (solution->parent.problem);
  double x[BS_MAX_FEATURES];

  if (verdict->missing || self->inputs.factors || self->inputs.confined)
    return BS_NO_DECISION;
  for (guint i = 0; i < self->n_features; i++)
    x[i] = bs_transform_apply (self->inputs.scales[i], row[i]);
  return bs_decider_rival (solution->decider, x);
}

static void
add_verdict (BsReport *report, const BsDecisionSolution *solution, const double *x, const BsVerdict *verdict)
{
  const BsDecision *self = bs_decision (solution->parent.problem);
  const BsClassPosterior *at = &verdict->at;
  int action = verdict->action, rival = find_rival (solution, x, verdict);
  double wrong = 0;

  if (solution->stands_in)
    {
      bs_report_heading (report, "%s", "…");
      return;
    }
  if (action == BS_NO_DECISION || isnan (at->posterior[0]))
    {
      bs_report_verdict (report, _ ("No decision"), _ ("no class can give this value"));
      return;
    }
  if (action == BS_REJECT)
    {
      bs_report_heading (report, "%s", _ ("Reject"));
      bs_report_text (report,
                      isnan (bs_classes_reject_cost (&self->classes)) ? _ ("at an expected cost of %s")
                                                                      : _ ("at a cost of %s"),
                      bs_format (bs_classes_reject_risk (&self->classes, at->posterior), report->digits).text);
      return;
    }
  for (guint k = 0; k < self->classes.n; k++)
    wrong += (int) k == action ? 0 : at->posterior[k];
  if (rival == BS_NO_DECISION)
    bs_report_heading (report, _ ("Decide %s"), bs_class_name (self, action));
  else if (rival == BS_REJECT)
    bs_report_heading (report, _ ("Decide %s, tied with rejecting"), bs_class_name (self, action));
  else
    bs_report_heading (report, _ ("Decide %1$s, tied with %2$s"), bs_class_name (self, action),
                       bs_class_name (self, rival));
  /* Translators: the second is " (model)" or nothing. */
  bs_report_text (report, _ ("wrong %1$s of the time here%2$s"), bs_format_percent (wrong, report->digits).text,
                  bs_model_mark (self));
}

void
bs_decision_work_probe (const BsScene *scene, const double *x, BsReport *report)
{
  const BsDecision *self = bs_scene_decision (scene);
  const char *titles[] = { "", _ ("likelihood"), _ ("× prior"), _ ("÷ evidence"), _ ("= posterior"), _ ("risk") };
  guint n_columns = G_N_ELEMENTS (titles) - !bs_decision_has_costs (self);
  const BsDecisionSolution *solution = bs_decision_solution (scene->solution);
  BsVerdict verdict;

  bs_inputs_judge (&self->inputs, solution->decider, x, &verdict);
  add_verdict (report, solution, x, &verdict);
  if (verdict.beyond)
    bs_report_text (report, "%s",
                    self->inputs.confined ? _ ("beyond the rows, so worked at the nearest of them")
                                          : _ ("beyond the rows, where the densities are a guess"));
  if (verdict.overruled)
    bs_report_text (report, "%s",
                    _ ("the rows do not bear out the posteriors here, so the neighbouring region decides"));
  else if (verdict.remote)
    bs_report_text (report, "%s", _ ("far from every class, so this is a guess"));
  bs_report_titled_table (report, n_columns, titles);
  for (guint k = 0; k < self->classes.n; k++)
    {
      bs_report_cell (report, (int) k, bs_class_name (self, k));
      bs_report_from_log (report, verdict.at.log_likelihood[k]);
      bs_report_number (report, self->classes.priors[k]);
      bs_report_from_log (report, verdict.at.log_evidence);
      bs_report_number (report, verdict.at.posterior[k]);
      if (n_columns == G_N_ELEMENTS (titles))
        bs_report_number (report, verdict.at.risks[k]);
    }
}
