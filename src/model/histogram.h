/* What a figure shows of rows of one feature. */
#pragma once

#include "math/families/density.h"

/* The stretch that holds the rows, but for those very far from the rest. `sorted` is a sorted subsample of them. */
BsRange bs_rows_body_by_subsample (const BsRows *rows, const BsRows *sorted);

static inline BsRange
bs_rows_body (const BsRows *sorted)
{
  return bs_rows_body_by_subsample (sorted, sorted);
}

typedef struct
{
  double low, width;
  guint n; /* 0 if the rows do not vary enough to be binned. */
} BsBins;

/* Bins over `body` that suit `n_rows` rows. Counts that span at most `most_single` get a bin each. */
BsBins bs_bins_choose (const BsRows *sorted, gsize n_rows, BsRange body, BsDomain domain, double most_single);

/* Immutable and shared by reference. */
typedef struct
{
  double low, width;
  guint n_bins;
  gsize n_outside;  /* Rows that fall in no bin. */
  double top;       /* The greatest height. */
  double heights[]; /* Each bin's share of all the rows, over its width. */
} BsHistogram;

/* NULL without bins or values. */
BsHistogram *bs_histogram_count (BsBins bins, const double *values, gsize n_values);
/* `sorted` is a sorted subsample of the rows, from which the bins are chosen. NULL if they do not vary enough for that.
 */
BsHistogram *bs_histogram_new (const BsRows *rows, const BsRows *sorted, BsDomain domain, guint n_outcomes);
/* Both accept NULL. */
BsHistogram *bs_histogram_ref (BsHistogram *self);
void bs_histogram_unref (BsHistogram *self);
