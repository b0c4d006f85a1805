/* The stock dialogs. Later GTK and libadwaita deprecate the ones that Debian 12 has, so they are all in one file. */
#pragma once

#include "model/document.h"

#include <gtk/gtk.h>

typedef enum
{
  BS_FILES_DOCUMENTS = 1,
  BS_FILES_TABLES = 2,
  BS_FILES_OTHER = 4,
} BsFileTypes;

/* Called only when a file was chosen and `parent` still exists. */
typedef void (*BsFileFunc) (GtkWindow *parent, GFile *file, gpointer data);

void bs_dialog_open (GtkWindow *parent, const char *title, BsFileTypes types, BsFileFunc chosen, gpointer data);

/* All that dialogs know of the window that they belong to. */
typedef struct
{
  BsDocument *document;
  GFile *file, *table; /* The document's own file, and the table that it was imported from. Each may be NULL. */
  char *stem;          /* Of the names that are suggested. */
} BsDialogContext;

/* `context` is borrowed for as long as the window lasts. */
void bs_dialog_set_context (GtkWindow *window, const BsDialogContext *context);
/* That of the window, or of the one that it is a dialog of. */
const BsDialogContext *bs_dialog_get_context (GtkWindow *window);

typedef struct
{
  const char *title;
  const char *stem;   /* NULL for the window's. */
  const char *ending; /* Such as "-model.bayes". A name that is typed with no extension gets this one's. */
  GFile *may_replace; /* Any other of the window's files is refused. May be NULL. */
} BsSaving;

/* The file is local. */
void bs_dialog_save (GtkWindow *parent, const BsSaving *saving, BsFileFunc chosen, gpointer data);
/* Both texts are plain. */
void bs_dialog_error (GtkWindow *parent, const char *heading, const char *message);

typedef enum
{
  BS_ANSWER_CANCEL, /* Also when the dialog is dismissed. */
  BS_ANSWER_OTHER,
  BS_ANSWER_ACCEPT,
} BsAnswer;

/* The texts are plain, and the buttons' have mnemonics. A NULL `cancel` is "Cancel", and a NULL `other` has no button.
 */
typedef struct
{
  const char *heading, *message;
  const char *cancel, *other, *accept;
  BsAnswer destructive; /* The answer that loses something, if any. Enter never gives it. */
} BsQuestion;

typedef void (*BsAnswerFunc) (GtkWindow *parent, BsAnswer answer, gpointer data);

/* `destroy`, which may be NULL, frees `data` when the dialog goes. */
void bs_dialog_ask (GtkWindow *parent, const BsQuestion *question, BsAnswerFunc answered, gpointer data,
                    GDestroyNotify destroy);
void bs_dialog_about (GtkWindow *parent);

/* Shows a dialog of our own as a modal window, no larger than the screen. Escape closes it. */
void bs_dialog_present (gpointer dialog, GtkWindow *parent, int width, int height);
/* Sets a window's default size, cut to what the screen can show. */
void bs_window_fit_screen (GtkWindow *window, int width, int height);
