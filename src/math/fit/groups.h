/* Many rows of one feature, summed in narrow groups of neighbouring values, so that a fit need not visit each row. */
#pragma once

#include "math/fit/fit.h"
#include "math/fit/inputs.h"

/* Each class's rows, fold by fold. Immutable and shared by reference. */
typedef struct _BsGrouping BsGrouping;

/* `points` are the rows on the scale of `inputs`, which has their subsamples. NULL unless there are many, of one
 * feature, and no class has finer detail than its groups would keep. */
BsGrouping *bs_grouping_new (const BsTraining *points, const BsInputs *inputs);
/* Both accept NULL. */
BsGrouping *bs_grouping_ref (BsGrouping *self);
void bs_grouping_unref (BsGrouping *self);

/* Puts evenly spaced quantiles of the rows outside a fold, which may be BS_NO_FOLD, in place of each subsample that is
 * only a part of them. They tell how many lie in a region as all the rows would. */
void bs_grouping_take_quantiles (const BsGrouping *self, guint left_out, BsInputs *inputs);

typedef struct
{
  gsize n_rows, n_strays;
  BsRows *means;
  double *variances, *weights; /* The weights average 1. Both arrays end with a block of zeros: see block.h. */
} BsGroups;

/* Those of class k outside a fold, which may be BS_NO_FOLD, on the scale of `inputs` and with the strays from `bulk`
 * drawn in. */
BsGroups bs_grouping_get (const BsGrouping *self, guint k, guint left_out, const BsInputs *inputs, BsRange bulk);
/* Those of a few hundred rows, by sorting them. */
BsGroups bs_groups_of_rows (const BsRows *rows);
void bs_groups_clear (BsGroups *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (BsGroups, bs_groups_clear)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (BsGrouping, bs_grouping_unref)
