#include "model/pin.h"

#include "model/retouch.h"

BsPin *
bs_pin_new (const BsProblem *problem, const BsView *view, const BsSolution *solution)
{
  BsPin *self = g_atomic_rc_box_new0 (BsPin);

  self->problem = bs_problem_copy (problem);
  self->problem->substance = problem->substance;
  g_clear_pointer (&self->problem->title, g_free);
  g_clear_pointer (&self->problem->description, g_free);
  g_clear_pointer (&self->problem->notes, g_strfreev);
  g_clear_pointer (&self->problem->steps, g_array_unref);
  bs_retouch_unref (self->problem->figure);
  self->problem->figure = bs_retouch_new ();
  self->view = *view;
  self->first = solution ? bs_solution_lend (solution, self->problem) : NULL;
  return self;
}

static void
clear_pin (BsPin *self)
{
  bs_problem_unref (self->problem);
  bs_solution_unref (self->first);
  bs_solution_unref (self->full);
}

BS_DEFINE_SHARED (BsPin, bs_pin, clear_pin)

/* Another thread may have been first. */
static void
solve_into (BsPin *self, BsSolution **slot, const BsSolveRequest *request)
{
  BsSolution *solution = bs_problem_solve (self->problem, request);

  if (bs_progress_cancelled (request->progress) || !g_atomic_pointer_compare_and_exchange (slot, NULL, solution))
    bs_solution_unref (solution);
}

const BsSolution *
bs_pin_get_solution (BsPin *self)
{
  if (g_atomic_pointer_get (&self->full))
    return self->full;
  if (!g_atomic_pointer_get (&self->first))
    solve_into (self, &self->first, &(BsSolveRequest){ &self->view, .quick = TRUE });
  return g_atomic_pointer_get (&self->first);
}

void
bs_pin_finish (BsPin *self, BsProgress *progress)
{
  const BsSolution *known = bs_pin_get_solution (self);

  if (known->pending)
    solve_into (self, &self->full, &(BsSolveRequest){ &self->view, known, FALSE, progress });
}

guint
bs_scene_count_pins (const BsScene *scene)
{
  const BsRetouch *figure = scene->solution->problem->figure;

  return figure->hidden & (1U << BS_LAYER_PINNED) ? 0 : figure->n_pins;
}

const BsSolution *
bs_scene_pinned (const BsScene *scene, guint index)
{
  return bs_pin_get_solution (scene->solution->problem->figure->pins[index]);
}

const char *
bs_scene_pin_name (const BsScene *scene, guint index)
{
  return bs_name_shown (scene->solution->problem->figure->pin_names[index]);
}
