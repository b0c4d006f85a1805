/* The part of a decision problem that comes from its rows. These are called only when some class has rows. */
#pragma once

#include "model/decision/decision.h"
#include "model/report.h"

/* Sets `data` once the rule is solved. May widen `extent`, warn, and set `pending`. */
void bs_data_solve (BsDecisionSolution *out, const BsSolveRequest *job);
void bs_data_results_free (BsDataResults *self);

/* At the top of the sidebar. */
void bs_data_controls (const BsScene *scene, BsForm *form);
/* Whether every class has rows, so that the rule can be judged by them. Any solution may be asked. */
gboolean bs_data_is_countable (const BsDecisionSolution *self);
/* For a countable problem: the answer, the aside and the caution. */
void bs_data_headline (const BsScene *scene, BsHeadline *out);
void bs_data_working (const BsScene *scene, BsReport *report);
