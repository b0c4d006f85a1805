/* What the rows say, in the words that the card, the working and the figure share. */
#pragma once

#include "model/decision/rows/results.h"
#include "model/numbers.h"

/* A number with its text, which is "…" while the number is pending and a dash if there is none. */
typedef struct
{
  double value;
  BsDigits digits;
} BsShownNumber;

/* An error or a cost to expect on new rows, to no more digits than the interval of bs_data_lead supports. */
BsShownNumber bs_data_shown_estimate (const BsDecisionSolution *self, double value, gboolean cost, int digits);
/* One that only says what happened on these rows, and so is exact. */
BsShownNumber bs_data_shown_count (const BsDecisionSolution *self, double value, gboolean cost, int digits);
/* The model's own error or cost. */
BsShownNumber bs_data_shown_model (const BsDecisionSolution *self, gboolean cost, int digits);
/* The cross-validated figure's 95% interval: "9% to 16%". */
char *bs_data_interval_words (const BsDecisionSolution *self, gboolean cost, int digits);

/* The two ends of an interval, as they are to be shown. */
char *bs_data_range_words (BsDigits low, BsDigits high);
/* The error or the cost on the test rows, with its interval: "21% (12% to 33%)". */
char *bs_data_test_words (const BsDecisionSolution *self, int digits);
/* A measure's value, or an end of its interval. */
BsDigits bs_data_format_measure (const BsDecisionSolution *self, BsMeasure measure, double value, int digits);

/* What bs_data_lead's risk is: "Cross-validated error", "Cost on the rows"… */
const char *bs_data_lead_label (const BsDecisionSolution *self);

/* The best cut on the rows, and its 95% bootstrap range. */
BsShownNumber bs_data_shown_cut (const BsDecisionSolution *self, int digits);
char *bs_data_cut_range_words (const BsDecisionSolution *self, int digits);

/* Says that the rule does no better on the rows than the priors would. Else NULL. */
const char *bs_data_caution (const BsDecisionSolution *self);
/* Says that the family misfits, and which fits better. Else NULL. */
char *bs_data_misfit_words (const BsDataResults *self);

/* "342 rows, 2 dropped". */
char *bs_data_rows_words (const BsDecision *problem);
/* "Normal, divisor n". */
char *bs_data_fit_words (const BsFitSettings *settings);
const char *bs_data_unbiased_divisor (const BsFitSettings *settings);
/* For a BsTransformKind or BS_TRANSFORM_AUTO. */
const char *bs_scale_label (guint kind);
/* "normals, spreads 50% pooled". */
char *bs_data_candidate_words (const BsCandidate *candidate, guint n_features);
/* What an automatic fit chose, in one line. Else NULL. */
char *bs_data_chosen_words (const BsDecision *problem, const BsDataResults *data);
