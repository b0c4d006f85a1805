/* Bringing documents and tables in: from files, the clipboard, a drop, an example or a crash.
 *
 * `from` is the window in which the user asked, or NULL. It gets the new document if it is an untouched start window.
 */
#pragma once

#include "app/window.h"

/* `command_line`, which may be NULL, also gets any error. */
void bs_open_file (BsWindow *from, GFile *file, GApplicationCommandLine *command_line);
/* The same for what has no file. `name` is for messages. */
void bs_open_bytes (BsWindow *from, const char *name, GBytes *bytes, GApplicationCommandLine *command_line);

typedef void (*BsOpenedFunc) (BsWindow *from, const BsProblem *problem, const BsView *view);

/* Reads a document, and gives it to `take` in place of showing it. */
void bs_open_for (BsWindow *from, GFile *file, BsOpenedFunc take);

/* A list of files, or text. */
void bs_open_value (BsWindow *from, const GValue *value);
/* The name must be that of an example. */
void bs_open_example (BsWindow *from, const char *name);
/* A new window with a problem to start from, as bs_blank_load names them. */
void bs_open_new (const char *key);
/* A window with the first example, which gives way to whatever is opened from it. */
BsWindow *bs_open_start (void);
/* The window last used or, so that a message or a slow file has one at once, a start window. */
BsWindow *bs_open_any_window (void);
/* Looks for work that was left unsaved by a crash, and asks what to do with it. */
void bs_open_offer_recovery (void);
