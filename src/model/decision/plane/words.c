/* The rule in the plane, and what each feature is worth, in words. */
#include "model/decision/words.h"

#include "math/decide/discriminants.h"
#include "math/decide/space/space.h"
#include "model/decision/plane/equation.h"
#include "model/decision/plane/plane.h"
#include "model/decision/rows/rows.h"
#include "model/decision/rows/words.h"

#define MAX_CLASSES_WITH_EQUATIONS 4
#define LONGEST_SPOKEN_NAME 20

static const BsPlaneResults *
scene_plane (const BsScene *scene)
{
  return bs_decision_solution (scene->solution)->plane;
}

/* Two classes: whether rejecting is the best action anywhere, or has no threshold to be measured against. */
static gboolean
may_reject (const BsDecider *decider)
{
  return decider->weighed.can_reject && isnan (decider->log_threshold);
}

static char *
general_words (const BsDecider *decider)
{
  const BsClasses *weighed = &decider->weighed;
  gboolean zero_one = bs_classes_has_zero_one_loss (weighed);
  double reject_cost = bs_classes_reject_cost (weighed);

  if (decider->rule.kind == BS_RULE_LIKELIHOOD)
    return g_strdup (_ ("Decide the class with the highest likelihood"));
  if (decider->rule.kind != BS_RULE_BAYES)
    return g_strdup (_ ("Decide by a threshold on the likelihood ratio"));
  if (weighed->can_reject && zero_one && reject_cost > 0 && reject_cost < 1)
    return g_strdup_printf (_ ("Decide the class with the highest posterior, and reject when that is below %s"),
                            bs_format (1 - reject_cost, 12).text);
  if (weighed->can_reject)
    return g_strdup (_ ("Decide the class with the least risk, or reject when that costs less"));
  return g_strdup (zero_one ? _ ("Decide the class with the highest posterior")
                            : _ ("Decide the class with the least risk"));
}

char *
bs_plane_rule_words (const BsScene *scene)
{
  const BsDecision *problem = bs_scene_decision (scene);
  const BsPlaneResults *plane = scene_plane (scene);
  const BsDecider *decider = plane->decider;
  g_auto (BsEquation) boundary = { 0 };

  if (problem->rule.kind == BS_RULE_PRIOR)
    return g_strdup_printf (_ ("Always decide %s"),
                            bs_class_name (problem, bs_decider_decide (decider, (double[]){ 0, 0 })));
  if (problem->n_features > 2)
    {
      g_autofree char *rule = general_words (decider);

      /* Translators: the first is a rule, such as "Decide the class with the least risk". */
      return g_strdup_printf (_ ("%1$s, given all %2$u features"), rule, problem->n_features);
    }
  if (decider->vacancies)
    {
      g_autofree char *rule = general_words (decider);

      /* Translators: this is a rule, such as "Decide the class with the least risk". */
      return g_strdup_printf (_ ("%s. A region without rows goes to its neighbour."), rule);
    }
  /* The equation would be neither in the axes' units, nor true beyond the rows. */
  if (!bs_space_is_normal_pair (&decider->weighed) || may_reject (decider) || problem->inputs.confined
      || problem->inputs.scales[0].kind != BS_TRANSFORM_LINEAR || problem->inputs.scales[1].kind != BS_TRANSFORM_LINEAR
      || !bs_equation_init (&boundary, &decider->weighed, 0, 1, plane->pair, scene->view.digits))
    return general_words (decider);
  if (boundary.kind == BS_CONIC_NONE)
    return g_strdup_printf (_ ("Always decide %s"), bs_class_name (problem, !boundary.always));
  /* Translators: the second is a condition, and the last a shape, such as "a parabola". */
  return g_strdup_printf (_ ("Decide %1$s when %2$s, otherwise %3$s. The boundary is %4$s."),
                          bs_class_name (problem, 0), boundary.condition, bs_class_name (problem, 1),
                          bs_conic_label (boundary.kind));
}

static BsDigits
format_risk (const BsScene *scene, double risk, double tolerance)
{
  return bs_decision_format_loss (bs_decision_solution (scene->solution), risk, tolerance,
                                  bs_decision_has_costs (bs_scene_decision (scene)), scene->view.digits);
}

gboolean
bs_plane_is_named (const BsDecision *problem, guint feature)
{
  g_autofree char *unnamed = bs_default_feature_name (feature, problem->n_features);
  /* This takes x₁ to x1. */
  g_autofree char *name = g_utf8_normalize (problem->features[feature], -1, G_NORMALIZE_ALL);

  return g_ascii_strcasecmp (name, unnamed) != 0;
}

/* The feature's name, or its symbol where it has none or one of more than `longest` characters. */
static char *
name_or_symbol (const BsDecision *problem, guint i, glong longest)
{
  if (bs_plane_is_named (problem, i) && g_utf8_strlen (problem->features[i], -1) <= longest)
    return g_strdup (bs_feature_name (problem, i));
  return g_strdup (bs_feature_symbol (i).text);
}

/* Of the feature on an axis, for a caption. */
static char *
short_name (const BsScene *scene, guint axis)
{
  return name_or_symbol (bs_scene_decision (scene), scene_plane (scene)->pair[axis], LONGEST_SPOKEN_NAME);
}

char *
bs_plane_pair_words (const BsScene *scene)
{
  g_autofree char *across = short_name (scene, 0), *up = short_name (scene, 1);

  return g_strdup_printf (_ ("The plot shows the rule for %1$s and %2$s alone."), across, up);
}

char *
bs_plane_gain_words (const BsScene *scene)
{
  const BsDecisionSolution *solution = bs_decision_solution (scene->solution);
  const BsPlaneResults *plane = solution->plane;
  gboolean counted = bs_data_is_countable (solution), cost = bs_decision_has_costs (bs_scene_decision (scene));
  const double *alone = counted ? solution->data->alone : plane->alone;
  double risks[] = { alone[plane->pair[0]], alone[plane->pair[1]],
                     counted ? solution->data->together : plane->together };
  g_autofree char *across = short_name (scene, 0), *up = short_name (scene, 1);
  g_autofree char *least =
      g_strconcat (cost ? _ ("Least cost") : _ ("Least error"), bs_model_mark (bs_scene_decision (scene)), NULL);
  BsDigits texts[G_N_ELEMENTS (risks)];

  for (guint i = 0; i < G_N_ELEMENTS (risks); i++)
    texts[i] = counted ? bs_data_shown_estimate (solution, risks[i], cost, scene->view.digits).digits
                       : format_risk (scene, risks[i], i == 2 ? plane->tolerance : 0);
  /* Translators: the first is a measure, such as "Least error". */
  return g_strdup_printf (_ ("%1$s with %2$s alone: %3$s  ·  with %4$s alone: %5$s  ·  with both: %6$s"),
                          counted ? bs_data_lead_label (solution) : least, across, texts[0].text, up, texts[1].text,
                          texts[2].text);
}

static void
add_risk (const BsScene *scene, BsReport *report, char *label, double risk, double tolerance)
{
  bs_report_cell (report, BS_INK, label);
  bs_report_value (report, risk, format_risk (scene, risk, tolerance).text);
  g_free (label);
}

static void
add_gain (const BsScene *scene, BsReport *report)
{
  const BsDecisionSolution *solution = bs_decision_solution (scene->solution);
  const BsDecision *problem = bs_scene_decision (scene);
  const BsPlaneResults *plane = solution->plane;
  g_auto (GStrv) names = g_new0 (char *, problem->n_features + 1);

  for (guint i = 0; i < problem->n_features; i++)
    names[i] = name_or_symbol (problem, i, G_MAXLONG);

  bs_report_heading (report, "%s%s",
                     bs_decision_has_costs (problem) ? _ ("Least cost by feature") : _ ("Least error by feature"),
                     bs_model_mark (problem));
  bs_report_table (report, 2);
  for (guint i = 0; i < problem->n_features; i++)
    add_risk (scene, report, g_strdup_printf (_ ("%s alone"), names[i]), plane->alone[i], 0);
  add_risk (scene, report, g_strdup_printf (_ ("%1$s and %2$s"), names[plane->pair[0]], names[plane->pair[1]]),
            plane->together, plane->tolerance);
  if (problem->n_features > 2)
    add_risk (scene, report, g_strdup_printf (_ ("all %u features"), problem->n_features), solution->bayes_risk,
              bs_shown_tolerance (&solution->performance));
}

static void
add_preamble (const BsScene *scene, BsReport *report)
{
  const BsDecision *problem = bs_scene_decision (scene);
  const guint *pair = scene_plane (scene)->pair;

  bs_report_heading (report, "%s", _ ("The boundary's equation"));
  if (problem->n_features > 2)
    bs_report_text (report, _ ("This is the rule for %1$s and %2$s alone."), bs_feature_name (problem, pair[0]),
                    bs_feature_name (problem, pair[1]));
  for (guint axis = 0; axis < 2; axis++)
    {
      g_autofree char *name = bs_decision_scaled_name (problem, pair[axis]);

      if (bs_plane_is_named (problem, pair[axis]) || problem->inputs.scales[pair[axis]].kind != BS_TRANSFORM_LINEAR)
        /* Translators: a symbol such as x₁, and a feature's name. */
        bs_report_text (report, _ ("%1$s stands for %2$s."), bs_feature_symbol (pair[axis]).text, name);
    }
}

static void
add_equation (const BsScene *scene, BsReport *report, int first, int second, gboolean *begun)
{
  const BsDecision *problem = bs_scene_decision (scene);
  const BsPlaneResults *plane = scene_plane (scene);
  g_auto (BsEquation) boundary = { 0 };

  if (!bs_equation_init (&boundary, &plane->decider->weighed, first, second, plane->pair, report->digits)
      || boundary.kind == BS_CONIC_NONE)
    return;
  if (!*begun)
    add_preamble (scene, report);
  *begun = TRUE;
  if (second == BS_REJECT)
    bs_report_text (report, _ ("Deciding %1$s and rejecting are level on %2$s:"), bs_class_name (problem, first),
                    bs_conic_label (boundary.kind));
  else
    bs_report_text (report, _ ("%1$s and %2$s are level on %3$s:"), bs_class_name (problem, first),
                    bs_class_name (problem, second), bs_conic_label (boundary.kind));
  bs_report_text (report, "%s", boundary.equation);
}

/* With more than two classes and unequal costs or rejection, a boundary depends on all of them and is no conic. */
static void
add_equations (const BsScene *scene, BsReport *report)
{
  const BsDecider *decider = scene_plane (scene)->decider;
  const BsClasses *classes = &decider->weighed;
  gboolean begun = FALSE;

  if (bs_space_is_normal_pair (classes) && may_reject (decider))
    for (int k = 0; k < 2; k++)
      add_equation (scene, report, k, BS_REJECT, &begun);
  else if (classes->n == 2
           || (classes->n <= MAX_CLASSES_WITH_EQUATIONS && bs_classes_has_zero_one_loss (classes)
               && !classes->can_reject))
    for (int i = 0; i < (int) classes->n; i++)
      for (int j = i + 1; j < (int) classes->n; j++)
        if (bs_density_is_normal (classes->densities[i]) && bs_density_is_normal (classes->densities[j]))
          add_equation (scene, report, i, j, &begun);
}

void
bs_plane_working (const BsScene *scene, BsReport *report)
{
  if (!bs_data_is_countable (bs_decision_solution (scene->solution)))
    add_gain (scene, report);
  add_equations (scene, report);
  if (scene_plane (scene)->roc)
    {
      bs_report_heading (report, "%s", _ ("ROC curve"));
      bs_report_text (report, _ ("With mixtures, the curve and the area under it are seeded estimates, good to ± %s."),
                      bs_format (bs_space_auc_tolerance (&bs_scene_decision (scene)->classes), 1).text);
    }
}
