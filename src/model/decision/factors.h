/* The part of a decision problem that is particular to its factors. */
#pragma once

#include "model/decision/decision.h"
#include "model/report.h"

/* Once the features alone are solved: puts the performance over all combinations in place, and sets `given`. */
void bs_factors_solve (BsDecisionSolution *out, const BsSolveRequest *job);
/* Whether the two probes have other outcomes. */
gboolean bs_factors_differ (const BsProblem *problem, const BsView *a, const BsView *b);
/* What the plot shows: with factors, the solution for the probe's combination or for all the patterns, and else the
 * solution itself. */
const BsSolution *bs_factors_shown (const BsSolution *solution);
BsScene bs_factors_shown_scene (const BsScene *scene);
/* Whether what is shown is a combination that no class can give, and so has no rule. */
gboolean bs_factors_shown_is_impossible (const BsDecisionSolution *self);
/* "island = Biscoe, sex = male", or NULL if no outcome is known. */
char *bs_factors_given_words (const BsDecisionSolution *self);
/* The headline's sentence, given the words for the rule of what is shown. */
char *bs_factors_rule_words (const BsScene *scene, const char *rule);

/* Whether all the features are categorical and typed in, and have few enough patterns to plot them all. */
gboolean bs_patterns_apply (const BsDecision *self);
/* Turns a copy of the problem into one whose outcomes are the patterns of the features that the probe has. */
void bs_patterns_flatten (const BsDecision *self, const BsView *view, BsDecision *copy);
/* The probe's place among those. */
guint bs_patterns_find (const BsDecision *self, const BsView *view);
/* Of that problem's solution: "Decide A at 01, 11. Decide B at 00, 10." */
char *bs_patterns_rule_words (const BsDecisionSolution *flat);
/* What moves the probe along the axis of a problem that is shown on a line. */
BsEdit bs_line_probe_edit (const BsDecision *shown);

/* Whether the factors' controls hold the name and the probabilities of a categorical first feature too. */
gboolean bs_factors_list_all (const BsDecision *self, const BsForm *form);
void bs_factors_controls (const BsScene *scene, BsForm *form);
void bs_factors_working (const BsScene *scene, BsReport *report);

/* For a problem that is not yet shared, after class k was added or removed. */
void bs_factors_add_class (BsDecision *self, guint k);
void bs_factors_remove_class (BsDecision *self, guint k);
