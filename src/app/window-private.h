/* What the files that make up the window share. */
#pragma once

#include "app/dialogs/dialogs.h"
#include "app/recovery.h"
#include "app/window.h"
#include "widgets/field.h"

struct _BsWindow
{
  AdwApplicationWindow parent_instance;

  BsDocument *document;
  BsPage *page;
  BsOrigin origin;
  BsDialogContext context;
  BsRecovery *recovery;
  AdwToast *toast; /* Weak. */

  gboolean spare; /* It was opened only so as to show something, with `spare_view`. */
  BsView spare_view;
  gboolean presenting, copy_results;
  guint idle_inhibitor, logout_inhibitor;
  GSList *deferred; /* Of BsWindowFunc, to call once the document is not busy. */
  gboolean asking_to_close, saving, save_again, close_when_saved;

  AdwToastOverlay *toasts;
  AdwBin *foot;
  GtkWidget *header;
  AdwWindowTitle *title;
  AdwSplitButton *open_button;
  GtkMenuButton *panels_button, *menu_button;
};

typedef void (*BsWindowFunc) (GtkWindow *window);

/* Replaces the document. `recovery` is the copy that it was read from, or NULL. */
void bs_window_set_document (BsWindow *self, BsDocument *document, BsRecovery *recovery);
/* `origin` may be NULL, for none. */
void bs_window_set_origin (BsWindow *self, const BsOrigin *origin);
/* Whether it is a start window that nobody has touched. */
gboolean bs_window_is_spare (BsWindow *self);
/* Applies what has been typed and, unless that is refused, calls `func` as soon as no slow edit has yet to land. */
void bs_window_when_ready (BsWindow *self, BsWindowFunc func);
void bs_window_set_presenting (BsWindow *self, gboolean presenting);

/* In open.c. The window whose document is in this file, or NULL. There is never more than one. */
BsWindow *bs_window_find (const BsOrigin *origin);

/* In window-actions.c. */
void bs_window_add_actions (BsWindow *self);
/* Returns the action. */
GSimpleAction *bs_window_enable (BsWindow *self, const char *name, gboolean enabled);
/* Call it after any change. It also finishes a copy that was waiting for the results. */
void bs_window_update_actions (BsWindow *self);

/* In window-lesson.c. */
void bs_window_add_lesson_actions (BsWindow *self);
void bs_window_update_lesson (BsWindow *self);

/* In window-save.c. */
void bs_window_save (GtkWindow *window);
void bs_window_save_as (GtkWindow *window);
/* Returns FALSE, and asks the user, if closing would lose work. */
gboolean bs_window_may_close (BsWindow *self);
