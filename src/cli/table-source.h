/* The options that make a problem from a table. */
#pragma once

#include "model/decision/decision.h"

typedef struct BsTable BsTable;
typedef struct _BsTableSource BsTableSource;

/* Adds its options to the context, whose parsing then refuses those that do not fit each other. */
BsTableSource *bs_table_source_new (GOptionContext *context);
void bs_table_source_free (BsTableSource *self);

/* Whether any option that chooses columns or a fit was given. */
gboolean bs_table_source_is_used (const BsTableSource *self);
/* Opens a table to classify or to test on, under the options for reading one and the problem's conventions. In these
 * two, `path` may be "-". */
BsTable *bs_table_source_open (const BsTableSource *self, const char *path, const BsDecision *problem, GError **error);
BsProblem *bs_table_source_load (const BsTableSource *self, const char *path, BsView *view, GError **error);
