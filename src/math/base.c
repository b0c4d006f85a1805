#include "math/base.h"

#include "system/system.h"

#include <fenv.h>
#include <gsl/gsl_errno.h>

#define MAX_REMEDIES 2

typedef struct
{
  BsRemedy remedies[MAX_REMEDIES + 1];
} BsErrorPrivate;

static void
bs_error_private_init (BsErrorPrivate *self)
{
}

static void
bs_error_private_copy (const BsErrorPrivate *self, BsErrorPrivate *copy)
{
  *copy = *self;
}

static void
bs_error_private_clear (BsErrorPrivate *self)
{
}

G_DEFINE_EXTENDED_ERROR (BsError, bs_error)

/* GSL aborts on any error by default. Every caller here checks the status instead, but takes memory for granted. */
static void
on_gsl_error (const char *reason, const char *file, int line, int status)
{
  if (status == GSL_ENOMEM)
    g_error ("failed to allocate: %s", reason);
}

__attribute__ ((constructor)) static void
watch_gsl (void)
{
  gsl_set_error_handler (on_gsl_error);
}

gboolean
bs_fail (GError **error, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_propagate_error (error, g_error_new_valist (BS_ERROR, BS_ERROR_INPUT, format, arguments));
  va_end (arguments);
  return FALSE;
}

gboolean
bs_usage_fail (GError **error, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_propagate_error (error, g_error_new_valist (BS_ERROR, BS_ERROR_USAGE, format, arguments));
  va_end (arguments);
  return FALSE;
}

gboolean
bs_suggest (GError **error, BsRemedy remedy)
{
  if (error)
    {
      BsRemedy *remedies = bs_error_get_private (*error)->remedies;

      remedies[remedies[0].option ? MAX_REMEDIES - 1 : 0] = remedy;
    }
  return FALSE;
}

gboolean
bs_fail_with (GError **error, BsRemedy remedy, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_propagate_error (error, g_error_new_valist (BS_ERROR, BS_ERROR_INPUT, format, arguments));
  va_end (arguments);
  return bs_suggest (error, remedy);
}

const BsRemedy *
bs_error_get_remedies (const GError *error)
{
  static const BsRemedy none;

  return error->domain == BS_ERROR ? bs_error_get_private (error)->remedies : &none;
}

gboolean
bs_progress_cancelled (const BsProgress *progress)
{
  return progress && g_cancellable_is_cancelled (progress->cancellable);
}

gboolean
bs_progress_report (BsProgress *progress, double fraction)
{
  if (progress)
    g_atomic_int_set (&progress->permille, (int) (1000 * fraction));
  return !bs_progress_cancelled (progress);
}

typedef struct
{
  void (*work) (guint index, gpointer data);
  gpointer data;
  guint count;
  int next;
  fenv_t arithmetic; /* Windows starts a thread at a lower precision, on which its exp and log would differ. */
} Loop;

/* Whether this thread shares a loop with others. A loop within that one has no processor to spare. */
static _Thread_local gboolean sharing;

static gpointer
run_loop (gpointer data)
{
  Loop *loop = data;
  gboolean before = sharing;

  fesetenv (&loop->arithmetic);
  sharing |= loop->count > 1;
  for (guint index; (index = g_atomic_int_add (&loop->next, 1)) < loop->count;)
    loop->work (index, loop->data);
  sharing = before;
  return NULL;
}

void
bs_parallel_for (guint count, void (*work) (guint index, gpointer data), gpointer data)
{
  Loop loop = { work, data, count, 0 };
  GThread *threads[16];
  /* Counting the processors reads a file. */
  guint n_threads = sharing || count < 2 ? 1 : MIN (MIN (count, g_get_num_processors ()), G_N_ELEMENTS (threads));

  fegetenv (&loop.arithmetic);
  for (guint i = 1; i < n_threads; i++)
    threads[i] = g_thread_try_new ("bayescope-loop", run_loop, &loop, NULL);
  run_loop (&loop);
  for (guint i = 1; i < n_threads; i++)
    if (threads[i])
      g_thread_join (threads[i]);
}

typedef struct
{
  void (*works[2]) (gpointer data);
  gpointer data;
  gboolean sharing; /* The caller's. */
} Both;

static void
run_one_of_both (guint index, gpointer data)
{
  const Both *both = data;

  sharing = both->sharing;
  both->works[index](both->data);
}

void
bs_parallel_both (void (*first) (gpointer data), void (*second) (gpointer data), gpointer data)
{
  bs_parallel_for (2, run_one_of_both, &(Both){ { first, second }, data, sharing });
}

gpointer
bs_buffer_new (gsize size)
{
  gpointer buffer = bs_system_try_allocate (size);

  return buffer ? buffer : g_malloc (MAX (size, 1));
}
