/* Using a decision problem's rule on a new table. */
#pragma once

#include "io/table/appendix.h"
#include "model/decision/decision.h"

/* The table as CSV, with `decision` and a posterior column for each class after its own and, where rows have something
 * to note, `decision_note`. `columns` hold the features and factors. A missing value is integrated out. A row with no
 * value, with a cell that cannot be read, or where every density is zero, stays with empty results. Such cells are an
 * error only if no row is left. `note` gets what there is to say of those rows, of far ones and of skipped lines, or
 * NULL. Runs on any thread. */
GBytes *bs_classify (const BsDecision *problem, const BsTable *table, const guint *columns, BsAppended *counts,
                     char **note, BsProgress *progress, GError **error);

/* Whether writing to `output` is adding columns to the table at `path`, in place. */
gboolean bs_classify_is_in_place (const char *path, const char *output);
/* bs_classify, of the table at `path` and into the file `output`. The table's own file keeps all that it holds. */
gboolean bs_classify_write (const BsDecision *problem, const BsTable *table, const guint *columns, const char *path,
                            const char *output, BsAppended *counts, char **note, BsProgress *progress, GError **error);
