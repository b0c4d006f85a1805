#include "model/decision/line/frequencies.h"

#define LARGEST_CROWD 1e6
#define MAX_SPOKEN_CLASSES 4

void
bs_frequencies_count (BsFrequencies *self, const BsScene *scene)
{
  const BsClasses *classes = &bs_scene_decision (scene)->classes;
  double x, rarest = 1, before = 0, sum = 0;

  bs_decision_probe_point (scene, &x);
  for (guint k = 0; k < classes->n; k++)
    rarest = fmin (rarest, classes->priors[k] > 0 ? classes->priors[k] : 1);
  *self = (BsFrequencies){ (guint) x, 1000 };
  while (self->total * rarest < 3 && self->total < LARGEST_CROWD)
    self->total *= 10;
  for (guint k = 0; k < classes->n; k++)
    {
      sum += classes->priors[k];
      self->in_class[k] = round (self->total * sum) - before;
      before += self->in_class[k];
      self->with_outcome[k] = round (self->in_class[k] * classes->densities[k]->values[self->outcome]);
    }
}

char *
bs_frequencies_words (const BsFrequencies *self, const BsDecision *problem)
{
  const char *outcome = bs_outcome_name (problem, self->outcome);
  guint yes = problem->rule.positive, no = 1 - yes;
  double showing = 0;

  if (problem->classes.n == 2)
    return g_strdup_printf (
        _ ("Of %1$'.0f cases, %2$'.0f are %3$s and %4$'.0f of them show “%5$s”; so do %6$'.0f who are %7$s."),
        self->total, self->in_class[yes], bs_class_name (problem, yes), self->with_outcome[yes], outcome,
        self->with_outcome[no], bs_class_name (problem, no));

  g_autoptr (GString) list = g_string_new (NULL);
  for (guint k = 0; k < problem->classes.n; showing += self->with_outcome[k++])
    if (k < MAX_SPOKEN_CLASSES)
      g_string_append_printf (list, "%s%s %'.0f", k ? ", " : "", bs_class_name (problem, k), self->with_outcome[k]);
    else if (k == MAX_SPOKEN_CLASSES)
      g_string_append (list, "…");
  return g_strdup_printf (_ ("Of %1$'.0f cases, %2$'.0f show “%3$s”: %4$s."), self->total, showing, outcome, list->str);
}

void
bs_frequencies_table (const BsFrequencies *self, const BsDecision *problem, BsReport *report)
{
  const char *titles[] = { "", _ ("marginal\nP(ω)"), _ ("conditional\nP(x | ω)"), _ ("joint\nP(x, ω)"),
                           _ ("posterior\nP(ω | x)") };
  double x = self->outcome;
  BsClassPosterior at;

  bs_classes_posterior (&problem->classes, &x, &at);
  bs_report_titled_table (report, G_N_ELEMENTS (titles), titles);
  for (guint k = 0; k < problem->classes.n; k++)
    {
      double conditional = problem->classes.densities[k]->values[self->outcome];

      bs_report_cell (report, (int) k, bs_class_name (problem, k));
      bs_report_number (report, problem->classes.priors[k]);
      bs_report_number (report, conditional);
      bs_report_number (report, problem->classes.priors[k] * conditional);
      bs_report_number (report, at.posterior[k]);
    }
  bs_report_cell (report, BS_MUTED, _ ("marginal P(x)"));
  bs_report_cell (report, BS_INK, "");
  bs_report_cell (report, BS_INK, "");
  bs_report_number (report, exp (at.log_evidence));
  bs_report_cell (report, BS_INK, "");
}
