/* The background job: its result, its progress and its cancelling. */
#include "model/job.h"

typedef struct
{
  BsJob *slot;
  int released; /* Atomic. */
  guint n_finished, n_freed;
  char *message;
} Record;

static gboolean
work (gpointer data, BsProgress *progress, GError **error)
{
  Record *record = data;

  while (bs_progress_report (progress, 0.25) && !g_atomic_int_get (&record->released))
    g_thread_yield ();
  return bs_fail (error, "the cause");
}

static void
finish (gpointer data, const GError *error)
{
  Record *record = data;

  g_assert_null (record->slot);
  record->n_finished++;
  record->message = g_strdup (error->message);
}

static void
count_freed (gpointer record)
{
  ((Record *) record)->n_freed++;
}

static const BsJobType type = { work, finish, count_freed };

static void
wait_until_freed (const Record *record, guint count)
{
  while (record->n_freed < count)
    g_main_context_iteration (NULL, TRUE);
}

static void
test_a_later_job_replaces_an_earlier (void)
{
  Record record = { 0 };

  bs_job_start (&record.slot, &type, &record);
  bs_job_start (&record.slot, &type, &record);
  wait_until_freed (&record, 1);
  g_assert_cmpuint (record.n_finished, ==, 0);
  while (bs_job_get_progress (record.slot) != 0.25)
    g_thread_yield ();

  g_atomic_int_set (&record.released, TRUE);
  wait_until_freed (&record, 2);
  g_assert_cmpuint (record.n_finished, ==, 1);
  g_assert_cmpstr (record.message, ==, "the cause");
  g_free (record.message);
}

static void
test_cancelled_job_does_not_finish (void)
{
  Record record = { .released = TRUE };

  bs_job_start (&record.slot, &type, &record);
  bs_job_cancel (&record.slot);
  g_assert_null (record.slot);
  wait_until_freed (&record, 1);
  g_assert_cmpuint (record.n_finished, ==, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/job/a-later-job-replaces-an-earlier", test_a_later_job_replaces_an_earlier);
  g_test_add_func ("/job/cancelled-job-does-not-finish", test_cancelled_job_does_not_finish);
  return g_test_run ();
}
