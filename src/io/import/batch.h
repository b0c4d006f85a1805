/* Another table with the columns of a decision problem: rows to test it on, or rows to fit in place of its own. */
#pragma once

#include "io/table/table.h"
#include "model/decision/decision.h"

/* The columns that hold a problem's features and factors, and its classes. */
typedef struct
{
  guint inputs[BS_MAX_FEATURES];
  guint classes;
  gboolean by_column; /* The table has a column for each class, and `inputs` are those. */
} BsBatchColumns;

/* By name only: a feature called "2" is not whatever stands second. */
gboolean bs_batch_find_column (const BsTable *table, const char *name, guint *column, GError **error);
/* Finds each feature and factor by its name. */
gboolean bs_batch_find_inputs (const BsDecision *problem, const BsTable *table, guint *columns, GError **error);
/* Fails if two of them have one column. */
gboolean bs_batch_check_inputs (const BsDecision *problem, const BsTable *table, const guint *columns, GError **error);
/* The column that the problem's classes came from or, failing that, the only one whose first rows all name them. */
gboolean bs_batch_find_classes (const BsDecision *problem, const BsTable *table, guint *column, GError **error);
/* Whether the table has, in place of the problem's one feature, a column named after each class. If so, sets `columns`.
 */
gboolean bs_batch_find_groups (const BsDecision *problem, const BsTable *table, BsBatchColumns *columns);
/* Those, or else the inputs and the classes. */
gboolean bs_batch_find_columns (const BsDecision *problem, const BsTable *table, BsBatchColumns *columns,
                                GError **error);

/* Each of these gives a changed copy of the problem, whose notes tell of any rows that were left out. `left_out`,
 * which may be NULL, gets a list of BsAside. They run on any thread. */

typedef BsProblem *(*BsBatchFunc) (const BsDecision *problem, const BsTable *table, const BsBatchColumns *columns,
                                   GPtrArray **left_out, BsProgress *progress, GError **error);

/* With the table's rows as its test rows. */
BsProblem *bs_batch_test (const BsDecision *problem, const BsTable *table, const BsBatchColumns *columns,
                          GPtrArray **left_out, BsProgress *progress, GError **error);
/* Fitted to the table's rows in the same way, with its priors, costs and rule. */
BsProblem *bs_batch_replace (const BsDecision *problem, const BsTable *table, const BsBatchColumns *columns,
                             GPtrArray **left_out, BsProgress *progress, GError **error);
