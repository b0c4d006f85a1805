/* Work on another thread, with progress and cancelling. The application, if there is one, outlives it. */
#pragma once

#include "math/base.h"

typedef struct _BsJob BsJob;

typedef struct
{
  /* On the other thread. */
  gboolean (*work) (gpointer data, BsProgress *progress, GError **error);
  /* On the main thread, unless the job was cancelled. */
  void (*finish) (gpointer data, const GError *error);
  /* On the main thread and last, so `data` may refer to widgets. */
  GDestroyNotify free_data;
} BsJobType;

/* `slot` holds the job until just before it finishes, and one that is still there is cancelled first. The slot's owner
 * must cancel it before it goes. With a NULL slot the job cannot be cancelled. */
void bs_job_start (BsJob **slot, const BsJobType *type, gpointer data);
/* Empties the slot, which may be empty already. */
void bs_job_cancel (BsJob **slot);
/* The fraction done. */
double bs_job_get_progress (BsJob *self);
