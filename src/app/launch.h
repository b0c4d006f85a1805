/* The files on the command line. A second launch hands them to the first, which cannot reach its standard input or its
 * other descriptors. So those are read by the process that was launched. */
#pragma once

#include "app/window.h"

/* In the process that was launched, before the application is registered. */
gboolean bs_launch_prepare (GApplication *application, GVariantDict *options, GError **error);
/* In the process that has the windows. */
void bs_launch_open (GApplicationCommandLine *command_line, BsWindow *from);
