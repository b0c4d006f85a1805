/* A categorical problem as counts of cases, for the outcome at the probe. */
#pragma once

#include "model/decision/words.h"

typedef struct
{
  guint outcome;
  double total;                        /* 1,000, or a higher power of ten where a rare class needs it. */
  double in_class[BS_MAX_CLASSES];     /* Whole numbers that sum to the total. */
  double with_outcome[BS_MAX_CLASSES]; /* Whole numbers. */
} BsFrequencies;

void bs_frequencies_count (BsFrequencies *self, const BsScene *scene);
char *bs_frequencies_words (const BsFrequencies *self, const BsDecision *problem);
/* Adds a table of marginal, conditional, joint and posterior probabilities. */
void bs_frequencies_table (const BsFrequencies *self, const BsDecision *problem, BsReport *report);
