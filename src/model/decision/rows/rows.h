/* The part of a decision problem that comes from its rows. These are called only when some class has rows. */
#pragma once

#include "model/decision/decision.h"
#include "model/report.h"

/* Sets `data` once the rule is solved. May widen `extent`, warn, and set `pending`. */
void bs_data_solve (BsDecisionSolution *out, const BsSolveRequest *job);
void bs_data_results_free (BsDataResults *self);

/* Cuts a feature's extent down to the values that its scale is meant for and, for a confined rule, to near the rows. */
BsRange bs_data_trim_extent (const BsDecision *problem, guint feature, BsRange extent);

/* At the top of the sidebar. */
void bs_data_controls (const BsScene *scene, BsForm *form);
void bs_data_fit_controls (const BsScene *scene, BsForm *form);
/* Whether every class has rows, so that the rule can be judged by them. Any solution may be asked. */
gboolean bs_data_is_countable (const BsDecisionSolution *self);
/* For a countable problem: the answer, the aside and the caution. */
void bs_data_headline (const BsScene *scene, BsHeadline *out);
void bs_data_working (const BsScene *scene, BsReport *report);
/* Two classes: sensitivity, specificity and the rest, on each part of the rows. */
void bs_data_measures_working (const BsDecisionSolution *self, BsReport *report);
/* Whether a problem of any kind has that table. */
gboolean bs_data_has_measures (const BsProblem *problem);
/* The table alone: with tabs for a spreadsheet, and in HTML for a word processor. */
void bs_data_measures_to_table (const BsScene *scene, char **tabbed, char **html);
