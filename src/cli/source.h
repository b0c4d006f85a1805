/* A command's SOURCE: a document, standard input, an example or a table, with the options that adjust it. */
#pragma once

#include "cli/cli.h"
#include "cli/table-source.h"

typedef struct
{
  BsProblem *problem;
  BsView view;
  char *path;           /* NULL for an example. */
  GPtrArray *batches;   /* The paths of the other tables that were read into the problem. */
  BsTableSource *table; /* The table options, which `classify` also applies to its new table. */
  gboolean every_step;  /* For the command to set, by the end of its check: without --step it takes all of a lesson. */
  gboolean steps_left_out;
  gboolean was_set; /* By --set, which may reach into the view. */
} BsSource;

typedef gboolean (*BsSourceFunc) (BsSource *source, gconstpointer data, GError **error);

/* Adds the command's own options and the source's to the context, and parses the arguments. `check`, if given, then
 * looks at the command's options, so that bad usage is refused before a long read. Then loads the source. */
gboolean bs_source_load (BsSource *self, GOptionContext *context, const GOptionEntry *entries, GStrv *arguments,
                         gboolean (*check) (gpointer data, GError **error), gpointer data, GError **error);
void bs_source_clear (BsSource *self);
/* Calls `func` with each step of a lesson on show in turn, or just once. An error names the step. */
gboolean bs_source_for_each_step (BsSource *self, BsSourceFunc func, gconstpointer data, GError **error);
/* Takes the problem in place of its own, if there is one. Returns whether there was. */
gboolean bs_source_take (BsSource *self, BsProblem *problem);
/* Refuses an output that is one of those other tables. */
gboolean bs_source_check_batches (const BsSource *self, const char *output, GError **error);
/* For a command that prints no warnings of its own: says on standard error how the table was read. */
void bs_source_print_notes (const BsSource *self);

/* Reads the texts of --at, which may be NULL, into points that lie BS_MAX_FEATURES apart. */
gboolean bs_source_parse_points (const BsSource *self, GStrv texts, double **points, guint *n_points, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (BsSource, bs_source_clear)
