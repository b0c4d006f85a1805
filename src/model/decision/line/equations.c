/* The equation of a boundary between two normal classes, with its numbers put in. */
#include "model/decision/words.h"

#define MAX_EQUATIONS 6

/* "(x − 3)² / (2 × 1.1²)" */
static char *
square_words (const BsDensity *normal, int digits)
{
  double mean = normal->formula.location, sd = normal->formula.scale;
  g_autofree char *offset = bs_format_offset ("x", mean, bs_format_position (fabs (mean), 20 * sd, digits));

  return g_strdup_printf ("%s²/(2·%s²)", offset, bs_format (sd, digits).text);
}

/* A sum that cancels to within the rounding of its terms is 0. */
static double
sum_or_zero (double first, double second, double size)
{
  return fabs (first + second) <= 8 * DBL_EPSILON * size ? 0 : first + second;
}

static void
add_equation (BsReport *report, const BsDecisionSolution *self, guint i, guint j, double weight_i, double weight_j)
{
  const BsDecision *problem = bs_decision (self->parent.problem);
  const BsDensity *first = problem->classes.densities[i], *second = problem->classes.densities[j];
  double m1 = first->formula.location, s1 = first->formula.scale, m2 = second->formula.location,
         s2 = second->formula.scale;
  double log_ratio = log (weight_i / weight_j) + log (s2 / s1);
  int digits = report->digits;
  g_autofree char *left = square_words (first, digits), *right = square_words (second, digits);

  bs_report_text (report, _ ("%1$s and %2$s are level where"), bs_class_name (problem, i), bs_class_name (problem, j));
  bs_report_text (report, "ln(%s/%s) − %s = ln(%s/%s) − %s", bs_format (weight_i, digits).text,
                  bs_format (s1, digits).text, left, bs_format (weight_j, digits).text, bs_format (s2, digits).text,
                  right);

  /* Far from zero the expanded form would cancel to nothing, so it is written about the first mean. */
  double origin = fabs (m1) > 100 * fmax (fmax (s1, s2), fabs (m2 - m1)) ? m1 : 0, u1 = m1 - origin, u2 = m2 - origin;
  double a = (s1 - s2) * (s1 + s2) / (s1 * s2) / (2 * s1 * s2), z1 = u1 / s1, z2 = u2 / s2;
  double b = sum_or_zero (z1 / s1, -z2 / s2, fabs (z1 / s1));
  double c = sum_or_zero ((z2 - z1) * (z2 + z1) / 2, log_ratio, 1 + z1 * z1);
  g_autofree char *x = bs_format_offset ("x", origin, bs_format (fabs (origin), BS_ALL_DIGITS));
  g_autofree char *square = g_strconcat (x, "²", NULL);
  g_autoptr (GString) sum = g_string_new (NULL);

  if (!isfinite (a + b + c) || (a == 0 && b == 0))
    return;
  bs_append_term (sum, a, square, digits);
  bs_append_term (sum, b, x, digits);
  bs_append_term (sum, c, "", digits);
  bs_report_text (report, _ ("that is, where %s = 0."), sum->str);
  if (a != 0 && b * b < 4 * a * c)
    bs_report_text (report, "%s", _ ("This has no solution, so there is no boundary."));
}

static void
add_preamble (BsReport *report, const BsDecision *problem)
{
  g_autofree char *name = bs_decision_scaled_name (problem, 0);

  bs_report_heading (report, "%s", _ ("The boundary's equation"));
  if (problem->inputs.scales[0].kind != BS_TRANSFORM_LINEAR)
    bs_report_text (report, _ ("%1$s stands for %2$s."), "x", name);
  if (problem->inputs.confined)
    bs_report_text (report, "%s", _ ("The rule keeps only the solutions that the rows bear out."));
}

void
bs_decision_add_equations (const BsScene *scene, BsReport *report)
{
  const BsDecisionSolution *self = bs_decision_solution (scene->solution);
  const BsClasses *classes = &self->decider->weighed;
  const BsRegions *regions = self->decider->regions;
  BsRuleKind rule = self->decider->rule.kind;
  guint written = 0;

  /* With more classes and unequal costs, a boundary depends on all of them and is no quadratic. */
  if (rule == BS_RULE_REGIONS || rule == BS_RULE_PRIOR || classes->can_reject
      || (classes->n > 2 && !bs_classes_has_zero_one_loss (classes)))
    return;
  for (guint i = 0; i < classes->n; i++)
    for (guint j = i + 1; j < classes->n && written < MAX_EQUATIONS; j++)
      {
        double weight_i = classes->priors[i] * (classes->loss[j][i] - classes->loss[i][i]);
        double weight_j = classes->priors[j] * (classes->loss[i][j] - classes->loss[j][j]);
        gboolean meet = classes->n == 2;

        for (guint r = 1; r < regions->n; r++)
          meet |= MIN (regions->actions[r - 1], regions->actions[r]) == (int) i
                  && MAX (regions->actions[r - 1], regions->actions[r]) == (int) j;
        if (!meet || classes->densities[i]->formula.kind != BS_FORMULA_NORMAL
            || classes->densities[j]->formula.kind != BS_FORMULA_NORMAL || !(weight_i > 0 && weight_j > 0))
          continue;
        if (written++ == 0)
          add_preamble (report, bs_scene_decision (scene));
        add_equation (report, self, i, j, weight_i, weight_j);
      }
}
