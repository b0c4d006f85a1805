/* The part of a decision problem that is particular to its factors. */
#pragma once

#include "model/decision/decision.h"
#include "model/report.h"

/* Once the features alone are solved: puts the performance over all combinations in place, and sets `given`. */
void bs_factors_solve (BsDecisionSolution *out, const BsSolveRequest *job);
/* Whether the two probes have other outcomes. */
gboolean bs_factors_differ (const BsProblem *problem, const BsView *a, const BsView *b);
/* What the plot shows: with factors, the solution for the probe's combination, and else the solution itself. */
const BsSolution *bs_factors_shown (const BsSolution *solution);
BsScene bs_factors_shown_scene (const BsScene *scene);
/* "island = Biscoe, sex = male", or NULL if no outcome is known. */
char *bs_factors_given_words (const BsDecisionSolution *self);

void bs_factors_controls (const BsScene *scene, BsForm *form);
void bs_factors_working (const BsScene *scene, BsReport *report);

/* For a problem that is not yet shared, after class k was added or removed. */
void bs_factors_add_class (BsDecision *self, guint k);
void bs_factors_remove_class (BsDecision *self, guint k);
