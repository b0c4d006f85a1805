/* Finds the regions' outlines, and keeps them from frame to frame. In the window, heavy ones are traced on a thread. */
#include "plot/decision/plane/layers.h"

#include "model/job.h"

typedef struct
{
  BsCanvas *canvas;
  BsSolution *solution;
  BsViewport viewport;
  BsOutlines *outlines;
  BsJob *job;    /* It works on a copy, */
  gpointer kept; /* which points to the one that the canvas keeps. */
} Tracing;

static const BsPlaneResults *
results_of (const BsSolution *solution)
{
  return bs_decision_solution (solution)->plane;
}

static void
free_tracing (gpointer data)
{
  g_autofree Tracing *self = data;

  bs_job_cancel (&self->job);
  bs_solution_unref (self->solution);
  g_clear_pointer (&self->outlines, bs_outlines_free);
}

static gboolean
trace (gpointer data, BsProgress *progress, GError **error)
{
  Tracing *self = data;

  self->outlines = bs_outlines_new (&results_of (self->solution)->decider->weighed, &self->viewport, progress);
  return TRUE;
}

static void
on_traced (gpointer data, const GError *error)
{
  Tracing *copy = data, *self = copy->kept;

  self->outlines = g_steal_pointer (&copy->outlines);
  if (self->canvas->redraw)
    self->canvas->redraw (self->canvas->redraw_data);
}

static Tracing *
tracing_new (BsCanvas *canvas, const BsSolution *solution, BsViewport viewport, Tracing *kept)
{
  return g_memdup2 (&(Tracing){ canvas, bs_solution_ref (solution), viewport, .kept = kept }, sizeof (Tracing));
}

/* A pending solution and the full one have the same outlines, unless the rule had a threshold to search for. */
static gboolean
still_holds (const Tracing *self, const BsSolution *solution, const BsViewport *viewport)
{
  const BsPlaneResults *old = results_of (self->solution), *new = results_of (solution);

  return self->solution->problem->substance == solution->problem->substance
         && !memcmp (old->pair, new->pair, sizeof new->pair)
         && (old == new || !bs_rule_searches_threshold (new->decider->rule.kind))
         && bs_viewport_equal (&self->viewport, viewport);
}

const BsOutlines *
bs_plane_find_outlines (const BsPlane *plane, const BsSolution *solution)
{
  static const BsJobType tracing = { trace, on_traced, free_tracing };
  BsCanvas *canvas = plane->canvas;
  const BsVacancies *vacancies = results_of (solution)->decider->vacancies;
  guint slot = 0;

  if (vacancies)
    return bs_vacancies_outlines (vacancies);
  while (slot < BS_MAX_PINS && plane->pins[slot] != solution)
    slot++;

  const char *key = bs_canvas_printf (canvas, "plane outlines %u", slot);
  Tracing *self = g_datalist_get_data (&canvas->kept, key);
  /* A vector figure may be enlarged, but not without end. */
  BsViewport viewport = bs_plane_viewport (plane, 1 / CLAMP (canvas->pixels, 1, 4));
  gboolean waits = !canvas->style.interactive || bs_outlines_are_quick (&results_of (solution)->decider->weighed);

  if (!self || !still_holds (self, solution, &viewport) || (waits && !self->outlines))
    {
      g_datalist_remove_data (&canvas->kept, key);
      if (!waits && canvas->dragging)
        return NULL;
      self = tracing_new (canvas, solution, viewport, NULL);
      g_datalist_set_data_full (&canvas->kept, key, self, free_tracing);
      if (waits)
        trace (self, NULL, NULL);
      else
        bs_job_start (&self->job, &tracing, tracing_new (canvas, solution, viewport, self));
    }
  return self->outlines;
}
