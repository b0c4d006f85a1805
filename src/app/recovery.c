#include "app/recovery.h"

#include "app/settings.h"
#include "io/document-json.h"
#include "io/file.h"
#include "model/job.h"
#include "model/lesson.h"
#include "system/system.h"

#include <errno.h>

/* The delay grows with the rows, so that writing them takes a small share of the processor. */
#define DELAY_MS 400
#define ROWS_PER_MS 250
#define MAX_DELAY_MS 30000
/* A folder with no document that is older than this was left in the middle of its first write. */
#define LITTER_SECONDS 60

struct _BsRecovery
{
  GObject parent_instance;

  BsDocument *document;
  BsOrigin origin;
  BsProblem *written; /* What the copy holds, or was last meant to. */
  guint timer;
  gboolean writing, failing;

  /* While `writing`, these belong to the other thread. */
  char *folder;
  int lock;
};

G_DEFINE_FINAL_TYPE (BsRecovery, bs_recovery, G_TYPE_OBJECT)

static guint failed_signal;

typedef struct
{
  BsRecovery *self;
  BsProblem *problem;
  BsView view;
  BsOrigin origin;
} Write;

static void update (BsRecovery *self);

static gboolean
take_lock (BsRecovery *self)
{
  g_autofree char *path = g_build_filename (self->folder, "lock", NULL);

  self->lock = bs_system_lock (path);
  return self->lock >= 0;
}

static void
let_go (BsRecovery *self)
{
  if (self->lock >= 0)
    g_close (self->lock, NULL);
  self->lock = -1;
  g_clear_pointer (&self->folder, g_free);
}

static void
delete_folder (BsRecovery *self)
{
  g_autofree char *folder = g_strdup (self->folder);
  g_autoptr (GDir) dir = folder ? g_dir_open (folder, 0, NULL) : NULL;

  if (!folder)
    return;
  for (const char *name; dir && (name = g_dir_read_name (dir));)
    {
      g_autofree char *path = g_build_filename (folder, name, NULL);

      g_unlink (path);
    }
  g_clear_pointer (&dir, g_dir_close);
  /* Windows keeps a file, and so its folder, until it is closed. */
  let_go (self);
  g_rmdir (folder);
}

static gboolean
make_folder (BsRecovery *self, GError **error)
{
  g_autofree char *parent = bs_state_path ("recovery");

  if (self->folder && g_file_test (self->folder, G_FILE_TEST_IS_DIR))
    return TRUE;
  let_go (self);
  self->folder = g_build_filename (parent, "XXXXXX", NULL);
  if (g_mkdir_with_parents (parent, 0700) == 0 && g_mkdtemp_full (self->folder, 0700) && take_lock (self))
    return TRUE;

  const char *cause = g_strerror (errno);
  g_autofree char *name = bs_file_display_name (parent);
  let_go (self);
  return bs_fail (error, "%s: %s", name, cause);
}

static gboolean
write_origin (const Write *job, GError **error)
{
  g_autofree char *path = g_build_filename (job->self->folder, "origin", NULL);
  g_autofree char *uri = job->origin.file ? g_file_get_uri (job->origin.file) : NULL;
  g_autofree char *text = g_strjoin ("\n", uri, job->origin.stamp, NULL);

  return g_file_set_contents_full (path, text, -1, G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE, 0600,
                                   error);
}

static gboolean
write_copy (gpointer data, BsProgress *progress, GError **error)
{
  Write *job = data;

  if (!make_folder (job->self, error))
    return FALSE;

  g_autofree char *path = g_build_filename (job->self->folder, "document.bayes", NULL);
  return bs_document_save (job->problem, &job->view, BS_SAVE_SECRET, path, error) && write_origin (job, error);
}

static void
on_written (gpointer data, const GError *error)
{
  BsRecovery *self = ((Write *) data)->self;

  if (error && !self->failing)
    g_signal_emit (self, failed_signal, 0, error->message);
  self->failing = error != NULL;
  self->writing = FALSE;
  update (self);
}

static void
free_write (gpointer data)
{
  Write *job = data;

  g_object_unref (job->self);
  bs_problem_unref (job->problem);
  bs_origin_clear (&job->origin);
  g_free (job);
}

static void
on_timer (gpointer data)
{
  static const BsJobType writing = { write_copy, on_written, free_write };
  BsRecovery *self = data;
  Write *job = g_new0 (Write, 1);

  self->timer = 0;
  self->writing = TRUE;
  bs_problem_unref (self->written);
  self->written = bs_problem_ref (bs_document_get_problem (self->document));
  *job = (Write){ g_object_ref (self), bs_problem_ref (self->written), *bs_document_get_view (self->document) };
  bs_origin_set (&job->origin, &self->origin);
  bs_job_start (NULL, &writing, job);
}

static guint
delay_for (const BsProblem *problem)
{
  gsize delay = DELAY_MS + bs_lesson_count_rows (problem) / ROWS_PER_MS;

  return MIN (delay, MAX_DELAY_MS);
}

/* Brings the copy into line with the document. Nothing is written during a drag, so that it keeps its frames. */
static void
update (BsRecovery *self)
{
  if (self->writing)
    return;
  if (!self->document || !bs_document_is_modified (self->document))
    {
      g_clear_handle_id (&self->timer, g_source_remove);
      g_clear_pointer (&self->written, bs_problem_unref);
      delete_folder (self);
    }
  else if (!self->timer && !bs_document_get_drag (self->document)
           && bs_document_get_problem (self->document) != self->written)
    self->timer = g_timeout_add_once (delay_for (bs_document_get_problem (self->document)), on_timer, self);
}

void
bs_recovery_follow (BsRecovery *self, BsDocument *document)
{
  self->document = g_object_ref (document);
  g_signal_connect_object (document, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  update (self);
}

void
bs_recovery_set_origin (BsRecovery *self, const BsOrigin *origin)
{
  bs_origin_set (&self->origin, origin);
  g_clear_pointer (&self->written, bs_problem_unref);
  if (self->document)
    update (self);
}

void
bs_recovery_discard (BsRecovery *self)
{
  g_clear_object (&self->document);
  update (self);
}

static void
free_abandoned (gpointer data)
{
  BsAbandoned *work = data;

  g_object_unref (work->recovery);
  bs_problem_unref (work->problem);
  bs_origin_clear (&work->origin);
  g_clear_error (&work->error);
  g_free (work);
}

static BsAbandoned *
read_abandoned (BsRecovery *self, const char *path)
{
  BsAbandoned *work = g_new0 (BsAbandoned, 1);
  g_autofree char *name = bs_file_display_name (path), *origin = NULL;
  g_autofree char *origin_path = g_build_filename (self->folder, "origin", NULL);
  g_autoptr (GBytes) bytes = bs_file_read (path, NULL, &work->error);

  work->recovery = g_object_ref (self);
  work->problem = bytes ? bs_document_read (bytes, name, &work->view, &work->error) : NULL;
  if (g_file_get_contents (origin_path, &origin, NULL, NULL) && g_str_has_prefix (origin, "file:///"))
    {
      g_auto (GStrv) lines = g_strsplit (origin, "\n", 2);
      g_autoptr (GFile) file = g_file_new_for_uri (lines[0]);

      if (bs_file_check_local (file, NULL))
        bs_origin_set (&work->origin, &(BsOrigin){ file, lines[1] });
    }
  return work;
}

GPtrArray *
bs_recovery_find_abandoned (void)
{
  GPtrArray *found = g_ptr_array_new_with_free_func (free_abandoned);
  g_autofree char *parent = bs_state_path ("recovery");
  g_autoptr (GDir) dir = g_dir_open (parent, 0, NULL);

  for (const char *name; dir && (name = g_dir_read_name (dir));)
    {
      g_autoptr (BsRecovery) self = bs_recovery_new ();
      g_autofree char *path = g_build_filename (parent, name, "document.bayes", NULL);
      GStatBuf status;

      self->folder = g_build_filename (parent, name, NULL);

      gboolean whole = g_file_test (path, G_FILE_TEST_EXISTS);
      gboolean old = g_stat (self->folder, &status) == 0 && time (NULL) - status.st_mtime > LITTER_SECONDS;
      if (!(whole || old) || !take_lock (self))
        continue;
      if (g_file_test (path, G_FILE_TEST_EXISTS))
        g_ptr_array_add (found, read_abandoned (self, path));
      else
        delete_folder (self);
    }
  return found;
}

static void
bs_recovery_finalize (GObject *object)
{
  BsRecovery *self = BS_RECOVERY (object);

  let_go (self);
  g_clear_handle_id (&self->timer, g_source_remove);
  g_clear_object (&self->document);
  bs_problem_unref (self->written);
  bs_origin_clear (&self->origin);
  G_OBJECT_CLASS (bs_recovery_parent_class)->finalize (object);
}

static void
bs_recovery_class_init (BsRecoveryClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = bs_recovery_finalize;
  failed_signal =
      g_signal_new ("failed", BS_TYPE_RECOVERY, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
bs_recovery_init (BsRecovery *self)
{
  self->lock = -1;
}

BsRecovery *
bs_recovery_new (void)
{
  return g_object_new (BS_TYPE_RECOVERY, NULL);
}
