/* What a figure shows of one class's rows of one feature. */
#pragma once

#include "math/families/density.h"

/* At most `most` of the rows, spread evenly through the file without keeping step with any pattern in it. */
BsRows *bs_rows_glimpse (BsRows *rows, gsize most);
/* The stretch that holds sorted rows, but for those very far from the rest. */
BsRange bs_rows_body (const BsRows *sorted);

/* Immutable and shared by reference. */
typedef struct
{
  double low, width;
  guint n_bins;
  double top;       /* The greatest height. */
  double heights[]; /* Each bin's share of all the rows, over its width. */
} BsHistogram;

/* `sorted` is a sorted glimpse of the rows, from which the bins are chosen. NULL if they do not vary enough for that.
 */
BsHistogram *bs_histogram_new (const BsRows *rows, const BsRows *sorted, BsDomain domain, guint n_outcomes);
/* Both accept NULL. */
BsHistogram *bs_histogram_ref (BsHistogram *self);
void bs_histogram_unref (BsHistogram *self);
