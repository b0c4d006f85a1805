/* The part of a decision problem that is particular to two features or more. */
#pragma once

#include "model/decision/decision.h"
#include "model/report.h"

/* Does the work of bs_decision_solve_rules, and sets `plane`. A pending solution still has a decider, with NAN for the
 * numbers that are not in yet. */
void bs_plane_solve (BsDecisionSolution *out, const BsSolveJob *job);
void bs_plane_results_free (BsPlaneResults *self);

/* Two classes: as bs_two_classes_roc and bs_two_classes_auc. */
const GArray *bs_plane_roc (const BsDecisionSolution *solution);
double bs_plane_auc (const BsDecisionSolution *solution);

/* Above the classes in the sidebar. */
void bs_plane_controls (const BsScene *scene, BsForm *form);
/* In class k's card, after its prior. */
void bs_plane_class_controls (const BsScene *scene, guint k, BsForm *form);
/* The headline's sentence. */
char *bs_plane_rule_words (const BsScene *scene);
void bs_plane_working (const BsScene *scene, BsReport *report);
