/* The inputs' `vacant`: the regions that a confined rule gave away, for a document that is saved without its rows. */
#pragma once

#include "math/fit/inputs.h"

/* The columns before the outcomes. */
guint bs_vacant_columns (guint n_features);
/* Whether the rule keeps to its rows in a way that `vacant` cannot hold. */
gboolean bs_inputs_need_rows (const BsInputs *self, const BsClasses *classes);
/* What `vacant` has to be if the rows are to go. NULL for nothing. */
BsRows *bs_inputs_list_vacant (const BsInputs *self, const BsClasses *classes, const BsRule *rule);

/* Those of one combination, without the outcomes. NULL for none. */
BsRows *bs_vacant_select (const BsRows *all, const double *outcomes, guint n_factors);
/* What pruning did to the regions of one feature while there were rows. */
BsRegions *bs_vacant_give_away (const BsInputs *self, const BsRegions *regions, const BsClasses *classes);
