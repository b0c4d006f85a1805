#include "model/job.h"

#include <fenv.h>

struct _BsJob
{
  BsJob **slot;
  const BsJobType *type;
  gpointer data;
  BsProgress progress;
  GError *error;
  GApplication *application;
  fenv_t arithmetic; /* The starting thread's, which a thread on Windows does not inherit. */
};

static void
run (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  BsJob *self = data;

  fesetenv (&self->arithmetic);
  g_task_return_boolean (task, self->type->work (self->data, &self->progress, &self->error));
}

static void
on_done (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autofree BsJob *self = data;

  if (self->slot)
    *self->slot = NULL;
  if (!bs_progress_cancelled (&self->progress))
    self->type->finish (self->data, self->error);
  self->type->free_data (self->data);
  g_clear_error (&self->error);
  g_object_unref (self->progress.cancellable);
  if (self->application)
    g_application_release (self->application);
}

void
bs_job_start (BsJob **slot, const BsJobType *type, gpointer data)
{
  BsJob *self = g_new (BsJob, 1);
  g_autoptr (GTask) task = g_task_new (NULL, NULL, on_done, self);

  *self = (BsJob){ slot, type, data, { g_cancellable_new () }, NULL, g_application_get_default () };
  fegetenv (&self->arithmetic);
  if (slot)
    {
      bs_job_cancel (slot);
      *slot = self;
    }
  if (self->application)
    g_application_hold (self->application);
  g_task_set_task_data (task, self, NULL);
  g_task_run_in_thread (task, run);
}

void
bs_job_cancel (BsJob **slot)
{
  BsJob *self = g_steal_pointer (slot);

  if (!self)
    return;
  self->slot = NULL;
  g_cancellable_cancel (self->progress.cancellable);
}

double
bs_job_get_progress (BsJob *self)
{
  return g_atomic_int_get (&self->progress.permille) / 1000.0;
}
