/* The window is a module, which the program loads when it gets no command: GTK's libraries alone take longer to load
 * than most commands take to run. */
#pragma once

#include <gmodule.h>

#define BS_ENTRY_NAME "bs_run_windows"

/* Returns the exit status once the last window has closed. `prefix` is where the program is installed. */
typedef int BsEntry (const char *prefix, int argc, char **argv);

G_MODULE_EXPORT BsEntry bs_run_windows;
