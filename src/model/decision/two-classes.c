#include "model/decision/two-classes.h"

#include "math/decide/discriminants.h"
#include "math/decide/space/space.h"
#include "model/decision/effort.h"
#include "model/decision/plane/plane.h"
#include "model/decision/words.h"

/* Chernoff's exponent is found to about a tenth of this. */
#define EXPONENT_STEP 1e-7

static gpointer
compute_roc (const BsSolution *solution)
{
  const BsDecision *problem = bs_decision (solution->problem);

  return problem->n_features > 1 ? bs_space_roc (&problem->classes, problem->rule.positive, NULL)
                                 : bs_roc_curve (&problem->classes, problem->rule.positive);
}

static gpointer
compute_auc (const BsSolution *solution)
{
  const BsDecision *problem = bs_decision (solution->problem);
  double area = problem->n_features > 1 ? bs_space_auc (&problem->classes, problem->rule.positive, NULL)
                                        : bs_roc_area (&problem->classes, problem->rule.positive, NULL);

  return g_memdup2 (&area, sizeof area);
}

typedef struct
{
  const BsSolution *solution;
  BsBounds bounds;
} Overlap;

static void
compute_overlap (guint task, gpointer data)
{
  Overlap *self = data;

  if (task == 0)
    self->bounds = bs_bounds_compute (&bs_decision (self->solution->problem)->classes);
  else
    bs_solution_memo (self->solution, "auc", compute_auc, g_free);
}

/* The AUC is always wanted next, so a slow one is worked out meanwhile. */
static gpointer
compute_bounds (const BsSolution *solution)
{
  Overlap overlap = { solution };

  bs_parallel_for (bs_overlap_is_slow (bs_decision (solution->problem)) ? 2 : 1, compute_overlap, &overlap);
  return g_memdup2 (&overlap.bounds, sizeof overlap.bounds);
}

static gboolean
is_awaited (const BsDecisionSolution *solution)
{
  return solution->parent.pending && bs_overlap_is_slow (bs_decision (solution->parent.problem));
}

/* Mixtures in several features are too slow to leave until they are asked for. */
static gboolean
is_solved_in_plane (const BsDecisionSolution *solution)
{
  return solution->plane && !bs_space_is_normal_pair (&solution->decider->classes);
}

const GArray *
bs_two_classes_roc (const BsDecisionSolution *solution)
{
  if (is_solved_in_plane (solution))
    return solution->plane->roc;
  return is_awaited (solution)
             ? NULL
             : bs_solution_memo (&solution->parent, "roc", compute_roc, (GDestroyNotify) g_array_unref);
}

double
bs_two_classes_auc (const BsDecisionSolution *solution)
{
  if (is_solved_in_plane (solution))
    return solution->plane->auc;
  return is_awaited (solution) ? NAN
                               : *(const double *) bs_solution_memo (&solution->parent, "auc", compute_auc, g_free);
}

BsBounds
bs_two_classes_bounds (const BsDecisionSolution *solution)
{
  if (is_awaited (solution))
    return (BsBounds){ NAN, NAN };
  return *(const BsBounds *) bs_solution_memo (&solution->parent, "bounds", compute_bounds, g_free);
}

static void
add_exponents (BsReport *report, const BsDecision *problem, BsBounds bounds)
{
  double first = log (problem->classes.priors[0]), second = log (problem->classes.priors[1]), beta = bounds.exponent;

  bs_report_cell (report, BS_INK, _ ("Chernoff’s exponent β"));
  bs_report_value (report, beta, bs_format (bs_round_to (beta, EXPONENT_STEP), report->digits).text);
  bs_report_row (report, "k(β)", fmax (beta * first + (1 - beta) * second - log (bounds.chernoff), 0));
  bs_report_row (report, "k(½)", fmax ((first + second) / 2 - log (bounds.bhattacharyya), 0));
  bs_report_text (report,
                  _ ("A bound is P(%1$s)^β P(%2$s)^(1 − β) exp(−k(β)). Chernoff’s β makes it least, and "
                     "Bhattacharyya’s is ½."),
                  bs_class_name (problem, 0), bs_class_name (problem, 1));
}

void
bs_two_classes_working (const BsScene *scene, BsReport *report)
{
  const BsDecisionSolution *solution = bs_decision_solution (scene->solution);
  const BsDecision *problem = bs_scene_decision (scene);
  BsRates rates = bs_rates_from_performance (&solution->performance, &problem->classes, problem->rule.positive);
  BsBounds bounds = bs_two_classes_bounds (solution);
  double gain = solution->decider->coin_gain;

  /* Translators: the second is " (model)" or nothing. */
  bs_report_heading (report, _ ("With %1$s as the positive class%2$s"), bs_class_name (problem, problem->rule.positive),
                     bs_model_mark (problem));
  bs_report_table (report, 2);
  bs_decision_add_rate (report, solution, _ ("Sensitivity"), rates.sensitivity);
  bs_decision_add_rate (report, solution, _ ("Specificity"), rates.specificity);
  bs_decision_add_rate (report, solution, _ ("Positive predictive value"), rates.ppv);
  bs_decision_add_rate (report, solution, _ ("Negative predictive value"), rates.npv);
  bs_report_row (report, _ ("Area under the ROC curve"), bs_two_classes_auc (solution));
  if (!isnan (bs_classes_d_prime (&problem->classes)))
    bs_report_row (report, _ ("Discriminability d′"), bs_classes_d_prime (&problem->classes));
  if (isfinite (solution->decider->log_threshold))
    bs_report_row (report, _ ("Threshold on the likelihood ratio"), exp (solution->decider->log_threshold));
  if (gain > 0 && problem->rule.kind == BS_RULE_MINIMAX)
    bs_report_text (report, _ ("Tossing a coin at the threshold would lower the worst risk by %s."),
                    bs_format (gain, report->digits).text);
  else if (gain > 0)
    bs_report_text (report, _ ("Tossing a coin at the threshold would raise the sensitivity by %s."),
                    bs_format (gain, report->digits).text);

  if (isnan (bounds.chernoff))
    return;
  bs_report_heading (report, "%s%s",
                     bs_decision_rejects (solution) ? _ ("Bounds on the least error without rejecting")
                                                    : _ ("Bounds on the least possible error"),
                     bs_model_mark (problem));
  bs_report_table (report, 2);
  bs_report_cell (report, BS_INK, _ ("Chernoff"));
  bs_report_percent (report, bounds.chernoff);
  bs_report_cell (report, BS_INK, _ ("Bhattacharyya"));
  bs_report_percent (report, bounds.bhattacharyya);
  if (bounds.chernoff > 0)
    add_exponents (report, problem, bounds);
}
