/* The part of the working that tells of the factors. */
#include "model/decision/factors.h"
#include "model/decision/plane/equation.h"
#include "model/decision/words.h"

#define MAX_LISTED_CLASSES 3

/* Input i's density in class k, if it has just two outcomes and neither is impossible. Else NULL. */
static const BsDensity *
binary_table (const BsDecision *self, guint i, guint k)
{
  const BsDensity *table = bs_input_density (self, i, k);

  return bs_input_outcomes (self, i) && table->n_values == 2 && table->values[0] > 0 && table->values[1] > 0 ? table
                                                                                                             : NULL;
}

/* For two classes and binary features alone, the log odds are linear in them. */
static void
add_weights (BsReport *report, const BsDecision *self)
{
  double bias = log (self->classes.priors[0] / self->classes.priors[1]);

  for (guint i = 0; i < bs_decision_n_inputs (self); i++)
    if (self->classes.n != 2 || !binary_table (self, i, 0) || !binary_table (self, i, 1))
      return;
  bs_report_heading (report, "%s", _ ("The linear discriminant"));
  bs_report_text (report, _ ("g(x) = Σ wᵢxᵢ + w₀ is the log of the odds of %1$s to %2$s."), bs_class_name (self, 0),
                  bs_class_name (self, 1));
  bs_report_titled_table (report, 3, (const char *[]){ "", _ ("is 1 when"), _ ("weight") });
  for (guint i = 0; i < bs_decision_n_inputs (self); i++)
    {
      const double *p = binary_table (self, i, 0)->values, *q = binary_table (self, i, 1)->values;
      g_autofree char *when =
          g_strdup_printf ("%s = %s", bs_feature_name (self, i), bs_name_shown (bs_input_outcomes (self, i)[1]));

      bs_report_cell (report, BS_INK, bs_feature_symbol (i).text);
      bs_report_cell (report, BS_INK, when);
      bs_report_number (report, log (p[1] * q[0] / (q[1] * p[0])));
      bias += log (p[0] / q[0]);
    }
  bs_report_cell (report, BS_INK, "w₀");
  bs_report_cell (report, BS_INK, "");
  bs_report_number (report, bias);
}

/* A row a pattern. With two classes it has their log odds, which is g(x). */
static void
add_patterns (BsReport *report, const BsDecision *flat)
{
  guint n = flat->classes.n, n_listed = n <= MAX_LISTED_CLASSES ? n : 0;

  bs_report_heading (report, _ ("Each pattern of %s"), bs_feature_name (flat, 0));
  bs_report_table (report, 2 + n_listed + (n == 2));
  bs_report_cell (report, BS_MUTED, "x");
  for (guint k = 0; k < n_listed; k++)
    {
      g_autofree char *title = g_strdup_printf ("P(x | %s)", bs_class_name (flat, k));

      bs_report_cell (report, (int) k, title);
    }
  if (n == 2)
    bs_report_cell (report, BS_MUTED, "g(x)");
  bs_report_cell (report, BS_MUTED, "");
  for (guint i = 0; flat->outcomes[i]; i++)
    {
      BsClassPosterior at;

      bs_classes_posterior (&flat->classes, &(double){ i }, &at);
      bs_report_cell (report, BS_INK, bs_outcome_name (flat, i));
      for (guint k = 0; k < n_listed; k++)
        bs_report_number (report, flat->classes.densities[k]->values[i]);
      if (n == 2)
        bs_report_number (report, log (at.posterior[0] / at.posterior[1]));

      g_autofree char *action = bs_decision_action_words (flat, at.action);
      bs_report_cell (report, at.action < 0 ? BS_MUTED : at.action, action);
    }
}

void
bs_factors_working (const BsScene *scene, BsReport *report)
{
  const BsDecisionSolution *self = bs_decision_solution (scene->solution);
  const BsDecision *problem = bs_scene_decision (scene), *given = bs_decision (self->given->problem);
  g_autofree char *outcomes = bs_factors_given_words (self);

  add_weights (report, problem);
  if (given->of_patterns)
    add_patterns (report, given);
  if (!outcomes || given->of_patterns || bs_factors_shown_is_impossible (self))
    return;
  bs_report_heading (report, _ ("Given %s"), outcomes);
  bs_report_text (report, "%s", _ ("These outcomes change the priors. The plot and the rule below are for them."));
  bs_report_titled_table (report, 4, (const char *[]){ "", _ ("prior"), _ ("× likelihood"), _ ("new prior") });
  for (guint k = 0; k < problem->classes.n; k++)
    {
      bs_report_cell (report, (int) k, bs_class_name (problem, k));
      bs_report_number (report, problem->classes.priors[k]);
      bs_report_from_log (report, bs_factors_log_at (problem->inputs.factors, k, self->outcomes));
      bs_report_number (report, given->classes.priors[k]);
    }
}
