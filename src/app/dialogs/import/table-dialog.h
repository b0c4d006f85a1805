/* What the import and batch dialogs share: a table that is read off the main thread, its preview, the controls for
 * how it is read, and a place for the outcome, an error or a question. */
#pragma once

#include "app/dialogs/import/preview.h"

#include <adwaita.h>

#define BS_TYPE_TABLE_DIALOG (bs_table_dialog_get_type ())
G_DECLARE_DERIVABLE_TYPE (BsTableDialog, bs_table_dialog, BS, TABLE_DIALOG, AdwWindow)

struct _BsTableDialogClass
{
  AdwWindowClass parent_class;

  /* The table has been read, or read again in another way. */
  void (*table_changed) (BsTableDialog *self, BsTable *table);
  /* Whether there is a result to accept. Asked only while there is a table and no job. */
  gboolean (*is_ready) (BsTableDialog *self);
  void (*accept) (BsTableDialog *self);
};

/* A BsJobType whose progress and error the dialog shows. */
typedef struct
{
  gboolean (*work) (const BsTable *table, gpointer data, BsProgress *progress, GError **error);
  /* On the main thread, unless the job was cancelled. The dialog already shows `error`, if there is one. */
  void (*finish) (BsTableDialog *dialog, gpointer data, const GError *error);
  GDestroyNotify free_data;
} BsTableJobType;

/* Shows the dialog and reads the file or, if that is NULL, the pasted text. */
void bs_table_dialog_open (BsTableDialog *self, GtkWindow *parent, GFile *file, GBytes *pasted);

/* For subclasses. A control in `sidebar` that is named after a command-line option is marked when that
 * is among an error's remedies. */
void bs_table_dialog_set_up (BsTableDialog *self, const char *title, const char *accept_label, GtkWidget *sidebar);
/* Before it is opened: the table should have a column of this name, and what was said of an earlier one holds for it.
 */
void bs_table_dialog_expect (BsTableDialog *self, const char *known_name, const BsConventions *conventions);
BsPreview *bs_table_dialog_get_preview (BsTableDialog *self);
/* NULL while the table is being read, and when it cannot be. */
BsTable *bs_table_dialog_get_table (BsTableDialog *self);
/* NULL for pasted text. */
GFile *bs_table_dialog_get_file (BsTableDialog *self);
/* The file's name without its ending, or NULL for pasted text. */
char *bs_table_dialog_dup_stem (BsTableDialog *self);
/* Takes `data`, and cancels the job before it. `doing` is a static string. */
void bs_table_dialog_run (BsTableDialog *self, const char *doing, const BsTableJobType *type, gpointer data);
/* Both texts are plain, and `notes` may be empty or NULL. */
void bs_table_dialog_report (BsTableDialog *self, const char *outcome, const char *notes);
/* Adds to that report the answers to a doubt, and keeps the dialog open for them. */
void bs_table_dialog_offer (BsTableDialog *self, BsRemedy remedy);
/* Accepts once the jobs have ended, unless there is then no result. */
void bs_table_dialog_accept (BsTableDialog *self);
