/* Loops that are shared among threads. The threads stay for the next loop, since a new one may wait milliseconds for
 * a processor of its own. */
#include "math/base.h"

#include <fenv.h>

#define MAX_THREADS 16

typedef struct _Loop Loop;

struct _Loop
{
  void (*work) (guint index, gpointer data);
  gpointer data;
  guint count;
  const Loop *outer; /* The loop whose work began this one, or NULL. */
  int next;          /* Atomic. */
  guint n_helpers;
  fenv_t arithmetic; /* Windows starts a thread at a lower precision, on which its exp and log would differ. */
};

static GMutex lock;
static GCond changed;
static GSList *open_loops; /* The newest first. */
static guint n_serving;
static _Thread_local const Loop *current;

static void
run (Loop *loop)
{
  const Loop *before = current;

  current = loop;
  for (guint index; (index = g_atomic_int_add (&loop->next, 1)) < loop->count;)
    loop->work (index, loop->data);
  current = before;
}

static gboolean
lies_within (const Loop *loop, const Loop *outer)
{
  while (loop && loop != outer)
    loop = loop->outer;
  return loop == outer;
}

/* With the lock held: works on a loop within `outer`, or on any if that is NULL, or else waits for a change. */
static void
help (const Loop *outer)
{
  Loop *loop = NULL;

  for (const GSList *item = open_loops; item; item = item->next)
    {
      Loop *open = item->data;

      if ((guint) g_atomic_int_get (&open->next) < open->count && lies_within (open, outer))
        loop = open;
    }
  if (!loop)
    {
      g_cond_wait (&changed, &lock);
      return;
    }
  loop->n_helpers++;
  g_mutex_unlock (&lock);
  fesetenv (&loop->arithmetic);
  run (loop);
  g_mutex_lock (&lock);
  loop->n_helpers--;
  g_cond_broadcast (&changed);
}

G_NORETURN static gpointer
serve (gpointer data)
{
  g_mutex_lock (&lock);
  n_serving++;
  g_cond_broadcast (&changed);
  for (;;)
    help (NULL);
}

/* A new thread may queue behind its maker, whereas one that is woken goes to an idle processor. So each is waited for.
 * Where none can be made, callers do all of their own work. */
static gpointer
start_threads (gpointer data)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);

  for (guint i = 1, n = MIN (g_get_num_processors (), MAX_THREADS); i < n; i++)
    {
      g_autoptr (GThread) thread = g_thread_try_new ("bayescope-loop", serve, NULL, NULL);

      while (thread && n_serving < i)
        g_cond_wait (&changed, &lock);
      if (!thread)
        break;
    }
  return NULL;
}

void
bs_parallel_for (guint count, void (*work) (guint index, gpointer data), gpointer data)
{
  static GOnce once = G_ONCE_INIT;
  Loop loop = { work, data, count, current };

  if (count < 2)
    {
      run (&loop);
      return;
    }
  g_once (&once, start_threads, NULL);
  fegetenv (&loop.arithmetic);
  g_mutex_lock (&lock);
  open_loops = g_slist_prepend (open_loops, &loop);
  g_mutex_unlock (&lock);
  g_cond_broadcast (&changed);
  run (&loop);

  /* The caller may be drawing a frame, so it takes on no other's work while it waits. */
  g_mutex_lock (&lock);
  open_loops = g_slist_remove (open_loops, &loop);
  while (loop.n_helpers)
    help (&loop);
  g_mutex_unlock (&lock);
}

typedef struct
{
  void (*works[2]) (gpointer data);
  gpointer data;
} Both;

static void
run_one_of_both (guint index, gpointer data)
{
  const Both *both = data;

  both->works[index](both->data);
}

void
bs_parallel_both (void (*first) (gpointer data), void (*second) (gpointer data), gpointer data)
{
  bs_parallel_for (2, run_one_of_both, &(Both){ { first, second }, data });
}
