/* The part of a decision problem that comes from its rows. These are called only when some class has rows. */
#pragma once

#include "model/decision/decision.h"
#include "model/report.h"

/* Sets `data` once the rule is solved. May widen `extent`, warn, and set `pending`. */
void bs_data_solve (BsDecisionSolution *out, const BsSolveJob *job);
void bs_data_results_free (BsDataResults *self);

/* At the top of the sidebar. */
void bs_data_controls (const BsScene *scene, BsForm *form);
/* A few words for the headline, such as "cross-validated: 12%", or NULL. */
char *bs_data_aside (const BsScene *scene);
void bs_data_working (const BsScene *scene, BsReport *report);
