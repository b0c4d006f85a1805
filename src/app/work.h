/* Work on another thread, which the application outlives. */
#pragma once

#include <gio/gio.h>

typedef gboolean (*BsWorkFunc) (gpointer job, GError **error);
typedef void (*BsDoneFunc) (gpointer job, const GError *error);

/* Runs `work` on another thread, and then `done` on the main one. `done` frees the job, so a job may refer to widgets.
 */
void bs_work_start (gpointer job, BsWorkFunc work, BsDoneFunc done);
