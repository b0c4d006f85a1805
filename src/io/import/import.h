/* Making a problem from a table. The commands and the import dialog both come through here. */
#pragma once

#include "io/table/extract.h"
#include "math/estimate/likelihood.h"
#include "math/fit/fit.h"
#include "model/problem.h"

/* What to make of a table. A plain value that borrows `only`. Columns are counted from 0, and whatever the kind has no
 * use for is ignored. */
typedef struct
{
  BsKindId kind;
  guint target;                    /* The column of classes, of observations or of responses. */
  guint features[BS_MAX_FEATURES]; /* For a decision or a regression. */
  guint n_features;

  gboolean explained; /* The rows that are read are to have `left_out`. */

  gboolean by_column;      /* Each of `features` holds the values of one class, and there is no `target`. */
  const char *const *only; /* The classes to keep, ending in NULL. NULL or none keeps all. */
  BsFitSettings fit;       /* With `categorical`, every feature holds names. */

  const BsLikelihood *likelihood;
  double noise; /* The likelihood's known SD or scale, or NAN. */

  guint degree; /* With one feature. */
  gboolean intercept;
  int sd_column; /* Each point's SD, or −1. */
} BsImportPlan;

/* Every setting at its default, and no column chosen. */
void bs_import_plan_init (BsImportPlan *self, BsKindId kind);
/* The kind that the table's columns suggest. */
BsKindId bs_import_propose_kind (const BsTable *table);
/* The likeliest columns for this kind, going by the first rows. `n_features` is 0 if no column will do. */
void bs_import_propose (BsImportPlan *self, const BsTable *table, BsKindId kind);
/* The same for a decision, with its classes in one column or else in a column each. */
void bs_import_propose_decision (BsImportPlan *self, const BsTable *table, gboolean by_column);
/* Whether a column holds nothing but yes and no, or the like. */
gboolean bs_import_is_tosses (const BsTable *table, guint column);
/* Whether these columns look like samples of one quantity, and not like quantities that were measured together. */
gboolean bs_import_are_groups (const BsTable *table, const guint *columns, guint n);
/* Whether a column holds names that repeat, and not numbers with units, or a name for each row. */
gboolean bs_import_is_category (const BsTable *table, guint column);
/* Whether a column can be a feature of this kind of problem, and does more than number or name the rows. */
gboolean bs_import_is_feature (const BsTable *table, BsKindId kind, guint column);
/* Which class is the positive one: that whose label says so, or else the rarer. Among numbers, or if they are equally
 * common, it is the last. */
guint bs_import_propose_positive (const BsExtract *rows);

/* Checks the plan and reads its columns. Fails with BS_ERROR_USAGE for a plan at fault, and with BS_ERROR_AMBIGUOUS
 * when the table's options have to settle something. This and the next run on any thread. */
BsExtract *bs_import_read (const BsImportPlan *self, const BsTable *table, BsProgress *progress, GError **error);
/* Makes the problem of those rows. Its notes tell of any that were left out. A regression takes the rows over, so they
 * serve for one call. */
BsProblem *bs_import_make (const BsImportPlan *self, const BsTable *table, const BsExtract *rows, BsView *view,
                           BsProgress *progress, GError **error);
/* A sentence on a far, repeated value that looks like a code for a missing one, or NULL. `remedy` then names it. */
char *bs_import_suspect_code (const BsTable *table, const BsExtract *rows, BsRemedy *remedy);
/* Sentences on what was left out of the table, or NULL. */
GStrv bs_import_notes_new (const BsTable *table, const BsExtract *rows);
/* A sentence on how many rows there are in `n` classes. `labels` is NULL for rows without classes. With
 * `by_column` they were cells of the table. */
char *bs_import_count_rows (char *const *labels, BsRows *const *rows, guint n, gboolean by_column);
