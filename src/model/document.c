#include "model/document.h"

#include "model/job.h"
#include "model/lesson.h"
#include "model/slow-edit.h"
#include "model/view.h"

/* Older steps are forgotten, so that memory does not grow with use. Steps may each hold their own copy of the rows,
 * so a large problem keeps fewer. */
#define MAX_STEPS 500
#define MIN_STEPS 20
#define MAX_HISTORY_ROWS 2e7

#define DRAG_PAUSE_US 40000

/* A solve or a slow edit on another thread. */
typedef struct
{
  BsDocument *document; /* Not kept alive: it cancels the work when it goes. */
  gboolean in_drag;
  BsProblem *problem;
  BsSolution *solution;
  BsSlowEdit *slow;
  BsChange change;
} Work;

struct _BsDocument
{
  GObject parent_instance;

  BsProblem *problem, *saved;
  BsView view;
  BsSolution *solution;
  gboolean stale;
  GQueue undo, redo;

  BsEdit drag;
  BsSolution *drag_base; /* NULL outside a drag. */
  BsView drag_view;

  GQueue waiting;  /* Of BsSlowEdit, in the order asked for. `editing` is at work on the first. */
  int steps_since; /* Made after the last of them was asked for. */

  BsJob *solving, *editing;
};

G_DEFINE_FINAL_TYPE (BsDocument, bs_document, G_TYPE_OBJECT)

static guint changed_signal, failed_signal;

static void resume (BsDocument *self);
static void drop_waiting (BsDocument *self, GList *link);

static void
free_work (gpointer data)
{
  Work *work = data;

  bs_problem_unref (work->problem);
  bs_problem_unref (work->change.result);
  bs_solution_unref (work->solution);
  bs_slow_edit_unref (work->slow);
  g_free (work);
}

static Work *
work_new (BsDocument *self)
{
  Work *work = g_new0 (Work, 1);

  work->document = self;
  work->in_drag = self->drag_base != NULL;
  work->problem = bs_problem_ref (self->problem);
  work->solution = bs_solution_ref (self->solution);
  work->change = (BsChange){ work->problem, work->solution, self->view };
  return work;
}

static gboolean
needs_solving (const BsProblem *problem, const BsView *a, const BsView *b)
{
  const BsKind *kind = problem->kind;

  for (guint i = 0; kind->panels[i].key; i++)
    if (kind->panels[i].resolves && (a->panels ^ b->panels) & (1U << i))
      return TRUE;
  for (guint i = 0; kind->options[i].key; i++)
    if (kind->options[i].resolves && a->options[i] != b->options[i]
        && !(isnan (a->options[i]) && isnan (b->options[i])))
      return TRUE;
  return kind->resolves && kind->resolves (problem, a, b);
}

static void
set_state (BsDocument *self, const BsProblem *problem, const BsView *view)
{
  BsProblem *old = self->problem;

  while (self->waiting.tail && bs_lesson_step_id (problem) != bs_lesson_step_id (old))
    drop_waiting (self, self->waiting.tail);
  if (problem->kind != old->kind)
    g_clear_pointer (&self->solution, bs_solution_unref);
  if (problem != old)
    bs_job_cancel (&self->editing);
  if (problem->substance != old->substance || needs_solving (problem, view, &self->view))
    {
      bs_job_cancel (&self->solving);
      self->stale = TRUE;
    }
  self->problem = bs_problem_ref (problem);
  self->view = *view;
  bs_problem_unref (old);
  resume (self);
  g_signal_emit (self, changed_signal, 0);
}

static void
remember (BsDocument *self, const BsProblem *problem)
{
  double room = MAX_HISTORY_ROWS / (double) (problem->kind->count_rows (problem) + 1);

  g_queue_push_head (&self->undo, bs_problem_ref (problem));
  g_queue_clear_full (&self->redo, (GDestroyNotify) bs_problem_unref);
  while (self->undo.length > CLAMP (room, MIN_STEPS, MAX_STEPS))
    bs_problem_unref (g_queue_pop_tail (&self->undo));
}

static gboolean
run_solve (gpointer data, BsProgress *progress, GError **error)
{
  Work *work = data;

  /* While the pointer keeps moving the answer would be thrown away, and only slow the frames down. */
  if (work->in_drag)
    g_usleep (DRAG_PAUSE_US);
  if (bs_progress_cancelled (progress))
    return FALSE;

  g_autoptr (BsSolution) quick = work->solution;
  work->solution = bs_problem_solve (work->problem, &(BsSolveRequest){ &work->change.view, quick, FALSE, progress });
  return TRUE;
}

static void
on_solved (gpointer data, const GError *error)
{
  Work *work = data;

  bs_solution_unref (work->document->solution);
  work->document->solution = g_steal_pointer (&work->solution);
  g_signal_emit (work->document, changed_signal, 0);
}

static const BsJobType solving = { run_solve, on_solved, free_work };

BsScene
bs_document_get_scene (BsDocument *self)
{
  if (self->stale)
    {
      g_autoptr (BsSolution) previous = self->solution;

      self->solution = bs_problem_solve (self->problem, &(BsSolveRequest){ &self->view, previous, .quick = TRUE });
      self->stale = FALSE;
      if (self->solution->pending)
        bs_job_start (&self->solving, &solving, work_new (self));
    }
  if (self->solution->problem != self->problem)
    {
      g_autoptr (BsSolution) alike = self->solution;

      self->solution = bs_solution_lend (alike, self->problem);
    }
  return (BsScene){ self->solution, self->view };
}

double
bs_document_get_progress (BsDocument *self)
{
  BsJob *job = self->editing ? self->editing : self->solving;

  return job ? bs_job_get_progress (job) : NAN;
}

void
bs_document_begin (BsDocument *self, BsEdit edit)
{
  bs_document_commit (self);
  self->drag = edit;
  self->drag_base = bs_solution_ref (bs_document_get_scene (self).solution);
  self->drag_view = self->view;
}

gboolean
bs_document_update (BsDocument *self, BsInput input, GError **error)
{
  g_return_val_if_fail (self->drag_base, FALSE);

  BsChange change = { self->drag_base->problem, self->drag_base, self->drag_view, .input = input };

  if (!bs_edit_apply (&self->drag, &change, error))
    return FALSE;
  set_state (self, change.result ? change.result : change.base, &change.view);
  bs_problem_unref (change.result);
  return TRUE;
}

void
bs_document_commit (BsDocument *self)
{
  g_autoptr (BsSolution) base = g_steal_pointer (&self->drag_base);

  if (!base)
    return;
  if (base->problem != self->problem)
    {
      remember (self, base->problem);
      self->steps_since++;
    }
  resume (self);
  g_signal_emit (self, changed_signal, 0);
}

void
bs_document_cancel (BsDocument *self)
{
  g_autoptr (BsSolution) base = g_steal_pointer (&self->drag_base);

  if (base)
    set_state (self, base->problem, &self->drag_view);
}

const BsEdit *
bs_document_get_drag (BsDocument *self)
{
  return self->drag_base ? &self->drag : NULL;
}

static gboolean
run_edit (gpointer data, BsProgress *progress, GError **error)
{
  Work *work = data;

  work->change.progress = progress;
  return bs_slow_edit_apply (work->slow, &work->change, error);
}

static void
on_edited (gpointer data, const GError *error)
{
  Work *work = data;
  BsDocument *self = work->document;

  /* A drag that has changed nothing but the view so far would go on from the old problem. */
  g_clear_pointer (&self->drag_base, bs_solution_unref);
  bs_slow_edit_unref (g_queue_pop_head (&self->waiting));

  BsView view = self->view;
  if (!error)
    {
      bs_slow_edit_merge_view (work->slow, &work->change.view, &view);
      for (GList *link = self->waiting.head; link; link = link->next)
        bs_slow_edit_merge_view (work->slow, &work->change.view, &((BsSlowEdit *) link->data)->view);
    }
  else
    g_signal_emit (self, failed_signal, 0, error->message);
  if (work->change.result)
    remember (self, self->problem);
  set_state (self, work->change.result ? work->change.result : self->problem, &view);
}

/* Starts the first slow edit, or starts it again if the problem has changed under it. */
static void
resume (BsDocument *self)
{
  static const BsJobType editing = { run_edit, on_edited, free_work };

  if (self->editing || self->drag_base || !self->waiting.length)
    return;

  /* The edit gets the solution of the problem as it is now. */
  bs_document_get_scene (self);

  Work *work = work_new (self);
  work->slow = bs_slow_edit_ref (g_queue_peek_head (&self->waiting));
  work->change.view = work->slow->view;
  bs_job_start (&self->editing, &editing, work);
}

static void
drop_waiting (BsDocument *self, GList *link)
{
  if (link == self->waiting.head)
    bs_job_cancel (&self->editing);
  bs_slow_edit_unref (link->data);
  g_queue_delete_link (&self->waiting, link);
}

static void
add_waiting (BsDocument *self, BsEdit edit, BsInput input)
{
  BsScene scene = bs_document_get_scene (self);
  BsSlowEdit *slow = bs_slow_edit_new (edit, input, &scene);

  for (GList *link = self->waiting.head; link; link = link->next)
    if (bs_slow_edit_overrides (slow, link->data))
      {
        drop_waiting (self, link);
        break;
      }
  g_queue_push_tail (&self->waiting, slow);
  self->steps_since = 0;
}

gboolean
bs_document_apply (BsDocument *self, BsEdit edit, BsInput input, GError **error)
{
  gboolean applied = TRUE;

  bs_document_begin (self, edit);
  if (edit.slow)
    add_waiting (self, edit, input);
  else
    applied = bs_document_update (self, input, error);
  bs_document_commit (self);
  return applied;
}

gboolean
bs_document_is_busy (BsDocument *self)
{
  return self->waiting.length > 0;
}

void
bs_document_stop (BsDocument *self)
{
  while (self->waiting.tail)
    drop_waiting (self, self->waiting.tail);
  g_signal_emit (self, changed_signal, 0);
}

void
bs_document_turn (BsDocument *self, guint index)
{
  bs_document_commit (self);

  BsView view = self->view;
  g_autoptr (BsProblem) problem = bs_lesson_turn (self->problem, &view, index);
  set_state (self, problem, &view);
}

/* For the history, in which a step that is removed has to keep its view. */
static BsProblem *
snapshot (const BsProblem *problem, BsView view)
{
  return bs_lesson_restore (problem, &view, problem);
}

void
bs_document_replace (BsDocument *self, const BsProblem *problem, const BsView *view)
{
  bs_document_commit (self);

  g_autoptr (BsProblem) before = snapshot (self->problem, self->view);
  remember (self, before);
  set_state (self, problem, view);
}

gboolean
bs_document_can_undo (BsDocument *self)
{
  return self->undo.length || bs_document_is_busy (self)
         || (self->drag_base && self->drag_base->problem != self->problem);
}

gboolean
bs_document_can_redo (BsDocument *self)
{
  return self->redo.length > 0;
}

static void
step (BsDocument *self, GQueue *from, GQueue *to)
{
  g_autoptr (BsProblem) problem = g_queue_pop_head (from);

  if (!problem)
    return;
  self->steps_since += from == &self->redo ? 1 : -1;

  /* In a lesson, both undo and redo show the step that they change. */
  int index = bs_lesson_find (self->problem, bs_lesson_step_id (problem));
  BsView view = self->view;
  g_autoptr (BsProblem) left = bs_lesson_turn (self->problem, &view, index >= 0 ? (guint) index : self->problem->step);
  g_queue_push_head (to, snapshot (left, view));

  g_autoptr (BsProblem) restored = bs_lesson_restore (left, &view, problem);
  set_state (self, restored, &view);
}

void
bs_document_undo (BsDocument *self)
{
  bs_document_commit (self);
  if (bs_document_is_busy (self) && self->steps_since == 0)
    {
      drop_waiting (self, self->waiting.tail);
      g_signal_emit (self, changed_signal, 0);
    }
  else
    step (self, &self->undo, &self->redo);
}

void
bs_document_redo (BsDocument *self)
{
  bs_document_commit (self);
  step (self, &self->redo, &self->undo);
}

void
bs_document_set_saved (BsDocument *self, const BsProblem *saved)
{
  g_autoptr (BsProblem) old = self->saved;

  self->saved = bs_problem_ref (saved);
  g_signal_emit (self, changed_signal, 0);
}

gboolean
bs_document_is_modified (BsDocument *self)
{
  return !bs_lesson_equal (self->problem, self->saved) || bs_document_is_busy (self);
}

gboolean
bs_document_can_revert (BsDocument *self)
{
  return self->saved && bs_document_is_modified (self);
}

void
bs_document_revert (BsDocument *self)
{
  bs_document_commit (self);
  if (!bs_document_can_revert (self))
    return;
  bs_document_stop (self);
  if (!bs_document_is_modified (self))
    return;

  BsView view = self->view;
  g_autoptr (BsProblem) restored = bs_lesson_restore (self->problem, &view, self->saved);
  bs_document_replace (self, restored, &view);
}

const BsProblem *
bs_document_get_problem (BsDocument *self)
{
  return self->problem;
}

const BsView *
bs_document_get_view (BsDocument *self)
{
  return &self->view;
}

void
bs_document_set_view (BsDocument *self, const BsView *view)
{
  BsView copy = *view;

  bs_document_commit (self);
  set_state (self, self->problem, &copy);
}

static void
bs_document_finalize (GObject *object)
{
  BsDocument *self = BS_DOCUMENT (object);

  bs_job_cancel (&self->solving);
  bs_job_cancel (&self->editing);
  g_queue_clear_full (&self->waiting, (GDestroyNotify) bs_slow_edit_unref);
  g_queue_clear_full (&self->undo, (GDestroyNotify) bs_problem_unref);
  g_queue_clear_full (&self->redo, (GDestroyNotify) bs_problem_unref);
  bs_solution_unref (self->drag_base);
  bs_solution_unref (self->solution);
  bs_problem_unref (self->problem);
  bs_problem_unref (self->saved);
  G_OBJECT_CLASS (bs_document_parent_class)->finalize (object);
}

static void
bs_document_class_init (BsDocumentClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = bs_document_finalize;
  changed_signal = g_signal_new ("changed", BS_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  failed_signal =
      g_signal_new ("failed", BS_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
bs_document_init (BsDocument *self)
{
  self->stale = TRUE;
}

BsDocument *
bs_document_new (const BsProblem *problem, const BsView *view)
{
  BsDocument *self = g_object_new (BS_TYPE_DOCUMENT, NULL);

  self->problem = bs_problem_ref (problem);
  self->saved = bs_problem_ref (problem);
  if (view)
    self->view = *view;
  else
    bs_view_init (&self->view, problem->kind);
  return self;
}
