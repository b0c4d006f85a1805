/* Bayes' rule, worked with numbers at one point. */
#include "model/decision/words.h"

gboolean
bs_decision_parse_point (const BsProblem *problem, const char *text, double *x, GError **error)
{
  const BsDecision *self = bs_decision (problem);

  if (self->outcomes)
    {
      g_autofree char *name = g_strstrip (g_strdup (text)), *known = g_strjoinv (", ", self->outcomes);

      for (guint i = 0; self->outcomes[i]; i++)
        if (g_str_equal (self->outcomes[i], name))
          {
            *x = i;
            return TRUE;
          }
      return bs_fail (error, _ ("there is no outcome “%s”; the outcomes are %s"), name, known);
    }
  if (!bs_parse_numbers (text, self->n_features, x, error))
    return FALSE;
  if (bs_decision_domain (self) == BS_DOMAIN_COUNT && (*x < 0 || *x != floor (*x)))
    return bs_fail (error, _ ("a count is a whole number from 0 up, and “%s” is not"), text);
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
  return bs_round_to (0.65 * centres[0] + 0.35 * centres[1], spread / 5);
}

void
bs_decision_probe_point (const BsScene *scene, double *x)
{
  const BsDecision *self = bs_scene_decision (scene);

  for (guint i = 0; i < self->n_features; i++)
    x[i] = !isnan (scene->view.probe[i]) ? scene->view.probe[i] : self->outcomes ? 0 : default_coordinate (self, i);
  if (bs_decision_domain (self) != BS_DOMAIN_CONTINUOUS)
    *x = fmin (fmax (round (*x), 0), self->outcomes ? g_strv_length (self->outcomes) - 1.0 : INFINITY);
}

void
bs_decision_find_probe (const BsScene *scene, double *x, char **label, char **text)
{
  const BsDecision *self = bs_scene_decision (scene);
  GString *point = g_string_new (NULL);

  bs_decision_probe_point (scene, x);
  for (guint i = 0; i < self->n_features; i++)
    g_string_append_printf (point, "%s%s", i ? "; " : "",
                            self->outcomes ? self->outcomes[(guint) *x]
                                           : bs_format (x[i], MAX (scene->view.digits, 15)).text);
  *text = g_string_free (point, FALSE);
  *label =
      self->n_features == 1 ? g_strdup_printf (_ ("At %s"), bs_feature_name (self, 0)) : g_strdup (_ ("At the point"));
}

static void
add_verdict (BsReport *report, const BsDecisionSolution *solution, const double *x, const BsClassPosterior *at)
{
  const BsDecision *self = bs_decision (solution->parent.problem);
  int action = bs_decider_decide (solution->decider, x), rival = bs_decider_rival (solution->decider, x);
  double wrong = 0;

  if (solution->stands_in)
    {
      bs_report_heading (report, "%s", "…");
      return;
    }
  if (action == BS_NO_DECISION || isnan (at->posterior[0]))
    {
      bs_report_heading (report, "%s", _ ("No decision"));
      bs_report_text (report, "%s", _ ("no class can give this value"));
      return;
    }
  if (action == BS_REJECT)
    {
      bs_report_heading (report, "%s", _ ("Reject"));
      bs_report_text (report, _ ("at a cost of %s"), bs_format (self->classes.reject_cost, report->digits).text);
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
  BsClassPosterior at;

  bs_classes_posterior (&self->classes, x, &at);
  add_verdict (report, bs_decision_solution (scene->solution), x, &at);
  bs_report_titled_table (report, n_columns, titles);
  for (guint k = 0; k < self->classes.n; k++)
    {
      bs_report_cell (report, (int) k, bs_class_name (self, k));
      bs_report_from_log (report, at.log_likelihood[k]);
      bs_report_number (report, self->classes.priors[k]);
      bs_report_from_log (report, at.log_evidence);
      bs_report_number (report, at.posterior[k]);
      if (n_columns == G_N_ELEMENTS (titles))
        bs_report_number (report, at.risks[k]);
    }
}
