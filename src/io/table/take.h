/* Taking the chosen cells out of each row of one part of a table. Private to this folder. */
#pragma once

#include "io/table/extract.h"
#include "io/table/labels.h"
#include "io/table/table-private.h"

typedef struct
{
  const BsTable *table;
  const BsSelection *selection;
  const char *const *wanted; /* The labels that are known beforehand: those of `only`, or the columns' names. */
  guint n_wanted;
  guint width; /* The values in a row of the result. */
} BsTaking;

/* What one part holds. Its labels and outcomes have indices of its own. */
typedef struct
{
  const BsTaking *job;
  BsLabels *labels, *outcomes[BS_MAX_FEATURES];
  guint n_wanted; /* The first labels are those that are wanted. */
  double *values;
  guint8 *groups;
  gsize n_rows, capacity, counts[BS_MAX_CLASSES];
  gsize n_beyond_limit; /* Among the values that were taken. */
  BsLineList dropped;
  BsLineList gaps[BS_MAX_CLASSES]; /* With a column a class: the empty cells since each one's last value. */
  GPtrArray *left_out;             /* Or NULL. */
  guint n_totals;                  /* Rows that sum up the others. */

  /* Where its rows go in the result. */
  double *targets[BS_MAX_CLASSES];
  int *outcome_indices[BS_MAX_FEATURES];
} BsTaken;

/* Its job is a BsTaking, and its states are BsTaken. */
extern const BsWalker bs_taker;

/* A list for each categorical column, and NULL for the others. */
void bs_outcomes_init (BsLabels **outcomes, const BsSelection *selection);

/* Messages. */
const char *bs_too_many_classes (void);
const char *bs_too_many_outcomes (void);
