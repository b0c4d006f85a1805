/* Documents (*.bayes) and the results of `solve --json`. */
#pragma once

#include "model/problem.h"

#define BS_DOCUMENT_FORMAT 1

/* Whether a file is to be read as a document, going by its name and its first character, and not as a table. */
gboolean bs_is_document (const char *name, GBytes *bytes);
/* Errors begin with `name`. */
BsProblem *bs_document_read (GBytes *bytes, const char *name, BsView *view, GError **error);

typedef enum
{
  BS_SAVE_NO_ROWS = 1,
  BS_SAVE_SECRET = 2, /* As for bs_output_open. */
} BsSaveFlags;

/* Writes the rows as a stream, to a file or "-". Never leaves a file that bs_document_read would refuse. */
gboolean bs_document_save (const BsProblem *problem, const BsView *view, BsSaveFlags flags, const char *path,
                           GError **error);

/* For a new problem whose texts all came from a table: none of them is to be read as mathematics. */
void bs_problem_keep_verbatim (BsProblem *problem, const BsView *view);

/* With the numbers at `n_points` points, BS_MAX_FEATURES apart. */
GBytes *bs_results_write (const BsSolution *solution, const double *points, guint n_points);
