/* Solving a decision problem. */
#pragma once

#include "model/decision/decision.h"

void bs_decision_solve (BsSolution *solution, const BsSolveRequest *job);
void bs_decision_clear_solution (BsSolution *solution);

/* How the Bayes rule does on these classes. FALSE when cancelled. */
gboolean bs_perform_bayes (const BsClasses *classes, BsPerformance *out, BsProgress *progress);
/* Fills in decider, performance, bayes_error and bayes_risk. FALSE when cancelled. */
gboolean bs_decision_solve_rules (BsDecisionSolution *out, BsProgress *progress);
/* Makes those NAN instead, but for the decider, and the solution pending. */
void bs_decision_leave_pending (BsDecisionSolution *out);
