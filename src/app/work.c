#include "app/work.h"

typedef struct
{
  gpointer job;
  BsWorkFunc work;
  BsDoneFunc done;
  GError *error;
} Work;

static void
run (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Work *work = data;

  g_task_return_boolean (task, work->work (work->job, &work->error));
}

static void
on_done (GObject *source, GAsyncResult *result, gpointer data)
{
  Work *work = data;

  work->done (work->job, work->error);
  g_clear_error (&work->error);
  g_application_release (g_application_get_default ());
}

void
bs_work_start (gpointer job, BsWorkFunc work, BsDoneFunc done)
{
  Work *data = g_memdup2 (&(Work){ job, work, done }, sizeof *data);
  g_autoptr (GTask) task = g_task_new (NULL, NULL, on_done, data);

  g_application_hold (g_application_get_default ());
  g_task_set_task_data (task, data, g_free);
  g_task_run_in_thread (task, run);
}
