#include "model/glide.h"

#include "model/sliders.h"
#include "model/view.h"

/* Each one costs a solution in every frame. */
#define MAX_MOVING 24

struct _BsGlide
{
  BsForm *from, *to; /* `to` keeps only the sliders that move. */
  BsView from_view, view;
  BsSolution *solution;
};

void
bs_glide_free (BsGlide *self)
{
  bs_form_free (self->from);
  bs_form_free (self->to);
  bs_solution_unref (self->solution);
  g_free (self);
}

static gboolean
has_all_of (const BsForm *sliders, const BsForm *wanted)
{
  for (guint i = 0; i < wanted->controls->len; i++)
    {
      const BsControl *slider = wanted->controls->pdata[i];

      if (!slider->derived && !bs_slider_find (sliders, slider->name, NULL))
        return FALSE;
    }
  return TRUE;
}

static gboolean
zoom_moves (const BsGlide *self, guint axis)
{
  BsRange from = self->from_view.zoom[axis], to = self->view.zoom[axis];

  return bs_range_can_zoom (from) && bs_range_can_zoom (to) && (from.low != to.low || from.high != to.high);
}

BsGlide *
bs_glide_new (const BsScene *from, const BsScene *to)
{
  const BsProblem *a = from->solution->problem, *b = to->solution->problem;

  if (a->kind != b->kind || bs_view_panels (&from->view, a) != bs_view_panels (&to->view, b) || from->solution->pending
      || to->solution->pending)
    return NULL;

  g_autoptr (BsGlide) self = g_new (BsGlide, 1);
  *self = (BsGlide){ bs_form_new_for_sliders (from), bs_form_new_for_sliders (to), from->view, to->view,
                     bs_solution_ref (to->solution) };
  if (!has_all_of (self->from, self->to) || !has_all_of (self->to, self->from))
    return NULL;

  GPtrArray *moving = self->to->controls;
  for (guint i = moving->len; i-- > 0;)
    {
      const BsControl *end = moving->pdata[i], *start = bs_slider_find (self->from, end->name, NULL);

      if (!start || start->value == end->value || (start->derived && end->derived))
        g_ptr_array_remove_index (moving, i);
    }
  if (moving->len > MAX_MOVING || !(moving->len || zoom_moves (self, 0) || zoom_moves (self, 1)))
    return NULL;
  return g_steal_pointer (&self);
}

static double
between (double from, double to, double t, BsScale scale)
{
  double value = bs_scale_is_log (scale) && from > 0 && to > 0 ? from * pow (to / from, t) : from + t * (to - from);

  return bs_scale_is_whole (scale) ? round (value) : value;
}

BsProblem *
bs_glide_at (const BsGlide *self, double t, BsView *view)
{
  g_autoptr (BsSolution) solution = bs_solution_ref (self->solution);
  BsProblem *problem = bs_problem_ref (solution->problem);

  *view = self->view;
  for (guint i = 0; i < self->to->controls->len; i++)
    {
      const BsControl *end = self->to->controls->pdata[i], *start = bs_slider_find (self->from, end->name, NULL);

      if (problem != solution->problem)
        {
          g_autoptr (BsSolution) previous = solution;

          solution = bs_problem_solve (problem, &(BsSolveRequest){ view, previous, TRUE, .figure_only = TRUE });
        }

      /* A value that the others do not allow for the moment stays at its end. */
      BsProblem *next = bs_slider_set (&(BsScene){ solution, *view }, end->name,
                                       between (start->value, end->value, t, end->scale), view, NULL);
      if (next)
        {
          bs_problem_unref (problem);
          problem = next;
        }
    }
  for (guint axis = 0; axis < 2; axis++)
    if (zoom_moves (self, axis))
      {
        BsRange from = self->from_view.zoom[axis], to = self->view.zoom[axis];

        view->zoom[axis] = (BsRange){ between (from.low, to.low, t, BS_SCALE_LINEAR),
                                      between (from.high, to.high, t, BS_SCALE_LINEAR) };
      }
  return problem;
}
