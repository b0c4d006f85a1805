#include "model/lesson.h"

#include "model/retouch.h"
#include "model/view.h"

static BsStep *
step_at (const GArray *steps, guint index)
{
  return &g_array_index (steps, BsStep, index);
}

static void
clear_step (gpointer step)
{
  bs_problem_unref (((BsStep *) step)->problem);
}

/* The same problem, with another list or with none. */
static BsProblem *
rehouse (const BsProblem *problem, GArray *steps, guint index)
{
  BsProblem *copy = bs_problem_copy (problem);

  copy->substance = problem->substance;
  copy->edition = problem->edition;
  g_clear_pointer (&copy->steps, g_array_unref);
  copy->steps = steps ? g_array_ref (steps) : NULL;
  copy->step = index;
  return copy;
}

GArray *
bs_steps_new (void)
{
  GArray *steps = g_array_new (FALSE, FALSE, sizeof (BsStep));

  g_array_set_clear_func (steps, clear_step);
  return steps;
}

void
bs_steps_insert (GArray *steps, guint index, const BsProblem *problem, const BsView *view)
{
  BsStep step = { rehouse (problem, NULL, 0), *view, bs_serial_new () };

  step.problem->edition = step.id;
  g_array_insert_val (steps, index, step);
}

BsProblem *
bs_steps_show (GArray *steps, guint index, const char *title, BsView *view)
{
  BsProblem *shown = rehouse (step_at (steps, index)->problem, steps, index);

  /* An example that joins a lesson must not take the lesson's title for its own, and drop it with its story. */
  if (g_strcmp0 (shown->title, title) != 0)
    shown->borrowed &= ~BS_BORROWED_TITLE;
  g_free (shown->title);
  shown->title = g_strdup (title);
  *view = step_at (steps, index)->view;
  return shown;
}

guint
bs_lesson_count (const BsProblem *shown)
{
  return shown->steps ? shown->steps->len : 0;
}

guint
bs_lesson_step_id (const BsProblem *shown)
{
  return shown->steps ? step_at (shown->steps, shown->step)->id : 0;
}

int
bs_lesson_find (const BsProblem *shown, guint id)
{
  for (guint i = 0; i < bs_lesson_count (shown); i++)
    if (step_at (shown->steps, i)->id == id)
      return (int) i;
  return -1;
}

const BsProblem *
bs_lesson_problem (const BsProblem *shown, guint index)
{
  return index == shown->step ? shown : step_at (shown->steps, index)->problem;
}

GArray *
bs_lesson_list (const BsProblem *shown, const BsView *view)
{
  GArray *steps = bs_steps_new ();

  for (guint i = 0; i < MAX (bs_lesson_count (shown), 1); i++)
    {
      BsStep step = i == shown->step ? (BsStep){ rehouse (shown, NULL, 0), *view, bs_lesson_step_id (shown) }
                                     : *step_at (shown->steps, i);

      if (i != shown->step)
        bs_problem_ref (step.problem);
      g_array_append_val (steps, step);
    }
  return steps;
}

/* A pin mostly has the problem's own rows, but keeps them once the problem has lost them. */
static gsize
count_rows (const BsProblem *problem)
{
  gsize rows = problem->kind->count_rows (problem);

  for (guint i = 0; i < problem->figure->n_pins; i++)
    {
      gsize pinned = problem->kind->count_rows (problem->figure->pins[i]->problem);

      rows = MAX (rows, pinned);
    }
  return rows;
}

gsize
bs_lesson_count_rows (const BsProblem *shown)
{
  gsize rows = 0;

  for (guint i = 0; i < MAX (bs_lesson_count (shown), 1); i++)
    rows += count_rows (bs_lesson_problem (shown, i));
  return rows;
}

gboolean
bs_lesson_equal (const BsProblem *a, const BsProblem *b)
{
  if (!a || !b || bs_lesson_count (a) != bs_lesson_count (b))
    return a == b;
  for (guint i = 0; i < MAX (bs_lesson_count (a), 1); i++)
    if (bs_lesson_problem (a, i)->edition != bs_lesson_problem (b, i)->edition)
      return FALSE;
  return TRUE;
}

gboolean
bs_lesson_shows_probe (const BsProblem *shown, const BsView *view)
{
  return shown->steps && !isnan (view->probe[0]) && !(shown->figure->hidden & (1U << BS_LAYER_PROBE));
}

BsProblem *
bs_lesson_turn (const BsProblem *shown, BsView *view, guint index)
{
  if (index == shown->step)
    return bs_problem_ref (shown);

  g_autoptr (GArray) steps = bs_lesson_list (shown, view);
  return bs_steps_show (steps, index, shown->title, view);
}

BsProblem *
bs_lesson_add (const BsProblem *shown, BsView *view, const GArray *added, GError **error)
{
  g_autoptr (GArray) steps = bs_lesson_list (shown, view);

  if (steps->len + added->len > BS_MAX_STEPS)
    {
      bs_fail (error, _ ("A lesson can have at most %d steps"), BS_MAX_STEPS);
      return NULL;
    }
  for (guint i = 0; i < added->len; i++)
    bs_steps_insert (steps, shown->step + 1 + i, step_at (added, i)->problem, &step_at (added, i)->view);
  return bs_steps_show (steps, shown->step + 1, shown->title, view);
}

BsProblem *
bs_lesson_remove (const BsProblem *shown, BsView *view)
{
  g_autoptr (GArray) steps = bs_lesson_list (shown, view);

  if (steps->len == 1)
    {
      BsProblem *plain = rehouse (shown, NULL, 0);

      plain->edition = bs_serial_new ();
      g_clear_pointer (&plain->caption, g_free);
      return plain;
    }
  g_array_remove_index (steps, shown->step);
  return bs_steps_show (steps, MIN (shown->step, steps->len - 1), shown->title, view);
}

BsProblem *
bs_lesson_move (const BsProblem *shown, BsView *view, guint index)
{
  g_autoptr (GArray) steps = bs_lesson_list (shown, view);
  BsStep moved = *step_at (steps, shown->step);

  bs_problem_ref (moved.problem);
  g_array_remove_index (steps, shown->step);
  g_array_insert_val (steps, index, moved);
  return bs_steps_show (steps, index, shown->title, view);
}

BsProblem *
bs_lesson_keep_one (const BsProblem *shown, BsView *view)
{
  g_autoptr (GArray) steps = bs_steps_new ();

  bs_steps_insert (steps, 0, shown, view);
  return bs_steps_show (steps, 0, shown->title, view);
}

/* The view that a step has now, or NULL if it is gone. A plain problem is the step whose id is 0. */
static const BsView *
find_view (const BsProblem *shown, const BsView *view, const BsStep *step)
{
  int index = bs_lesson_find (shown, step->id);

  if (step->id == bs_lesson_step_id (shown))
    return step->problem->kind == shown->kind ? view : NULL;
  return index >= 0 && bs_lesson_problem (shown, index)->kind == step->problem->kind
             ? &step_at (shown->steps, index)->view
             : NULL;
}

BsProblem *
bs_lesson_restore (const BsProblem *shown, BsView *view, const BsProblem *other)
{
  if (!other->steps)
    {
      const BsView *kept = find_view (shown, view, &(BsStep){ (BsProblem *) other });

      if (kept)
        *view = *kept;
      else if (other->kind != shown->kind)
        bs_view_init (view, other->kind);
      return bs_problem_ref (other);
    }

  g_autoptr (GArray) steps = bs_lesson_list (other, &step_at (other->steps, other->step)->view);
  for (guint i = 0; i < steps->len; i++)
    {
      const BsView *kept = find_view (shown, view, step_at (steps, i));

      if (kept)
        step_at (steps, i)->view = *kept;
    }
  return bs_steps_show (steps, other->step, other->title, view);
}

gboolean
bs_caption_check (const char *text, GError **error)
{
  return g_utf8_strlen (text, -1) <= BS_MAX_CAPTION
         || bs_fail (error, _ ("a caption can have at most %d characters"), BS_MAX_CAPTION);
}

gboolean
bs_edit_caption (BsChange *change, GError **error)
{
  g_autofree char *text = g_strstrip (g_strdup (change->input.text));
  BsProblem *problem = bs_change_presentation (change);

  g_free (problem->caption);
  problem->caption = *text ? g_strdup (text) : NULL;
  return bs_caption_check (text, error);
}
