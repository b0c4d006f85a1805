/* Variables that the libraries must see as they start, and that programs started from here must not inherit. */
#pragma once

#include <glib.h>

#define BS_ON_WINDOWS (G_DIR_SEPARATOR == '\\')

/* Sets a variable until bs_environment_restore. Call it before there are threads. */
void bs_environment_lend (const char *name, const char *value);
/* If `prefix` holds a copy with its own libraries and data, lends what leads them to one another and returns TRUE. */
gboolean bs_environment_use_bundle (const char *prefix);
/* Once GTK has started. */
void bs_environment_restore (void);
