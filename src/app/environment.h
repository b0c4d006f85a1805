/* Variables that the libraries must see as they start, and that programs started from here must not inherit. */
#pragma once

#include <glib.h>

/* Sets a variable until bs_environment_restore. Call it before there are threads. */
void bs_environment_lend (const char *name, const char *value);
/* If `prefix` holds a copy with its own libraries and data, lends what leads them to one another. */
void bs_environment_use_bundle (const char *prefix);
/* Once GTK has started. */
void bs_environment_restore (void);
