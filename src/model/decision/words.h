/* A decision problem's results in words, the same in the window and from the command line. */
#pragma once

#include "model/decision/decision.h"
#include "model/numbers.h"
#include "model/report.h"

const char *bs_rule_label (BsRuleKind kind);
/* "decide salmon", "reject" or "no decision". */
char *bs_decision_action_words (const BsDecision *self, int action);
/* "log scale". */
const char *bs_scale_words (BsTransformKind kind);
/* What the densities take of a feature: "ln(gap + 0.5)", or just its name. */
char *bs_decision_scaled_name (const BsDecision *self, guint feature);
/* A value of the one feature in the user's units, with enough digits to tell it from its surroundings. */
BsDigits bs_decision_format_value (const BsDecisionSolution *self, double value, int digits);
/* The same for a place on its scale. */
BsDigits bs_decision_format_x (const BsDecisionSolution *self, double x, int digits);
/* "x < 3", "3 ≤ x ≤ 5" or a list of outcomes, for a region that takes this action. */
char *bs_decision_condition (const BsDecisionSolution *self, BsRange range, int action, int digits);
/* Whether the headline and the figure tell of a region. One of negligible mass is left to the working, unless the
 * densities were fitted, and so are meant for deciding rows, which may lie anywhere. */
gboolean bs_decision_speaks_of (const BsDecision *self, BsRange region);
/* One feature: the headline's sentence or, `in_full`, the same with the negligible regions. */
char *bs_decision_rule_words (const BsDecisionSolution *self, gboolean in_full, int digits);

/* A probability or else a `cost`, to the digits that a tolerance above 0 supports, or "…" while it is pending. */
BsDigits bs_decision_format_loss (const BsDecisionSolution *self, double value, double tolerance, gboolean cost,
                                  int digits);
/* What follows a figure from the densities: " (model)" if they were fitted, else nothing. */
const char *bs_model_mark (const BsDecision *self);
/* "avoidable: 3.2%": what the rule in force loses against the Bayes rule. */
char *bs_decision_avoidable_words (const BsDecisionSolution *self, int digits);

void bs_decision_headline (const BsScene *scene, BsHeadline *out);
void bs_decision_working (const BsScene *scene, BsReport *report);
/* Adds the label, unless it is NULL, and the rate to the digits that the solution supports. */
void bs_decision_add_rate (BsReport *report, const BsDecisionSolution *self, const char *label, double rate);
/* The part of the working that gives the boundaries between normal classes of one feature. */
void bs_decision_add_equations (const BsScene *scene, BsReport *report);
/* The part that gives each gᵢ at the probe, and the weights of normal classes. */
void bs_decision_add_discriminants (const BsScene *scene, BsReport *report);
/* Writes ln p(row|ω) + ln P(ω) for each class, and the Mahalanobis distance to its mean or NAN. `at` is the row's. */
void bs_decision_discriminants_at (const BsDecision *self, const double *row, const BsClassPosterior *at,
                                   double *discriminants, double *distances);

gboolean bs_decision_parse_point (const BsProblem *problem, const char *text, double *x, GError **error);
/* The probe's value i in the user's units, which may be BS_UNKNOWN. */
double bs_decision_probe_value (const BsDecision *self, const BsView *view, guint i);
/* Where the probe is on the features' scales. NAN for a value that is not known. */
void bs_decision_probe_point (const BsScene *scene, double *x);
/* The names of the features and factors whose bits are set. */
char *bs_decision_list_inputs (const BsDecision *self, guint32 chosen);
void bs_decision_find_probe (const BsScene *scene, double *x, char **label, char **text);
void bs_decision_work_probe (const BsScene *scene, const double *x, BsReport *report);
