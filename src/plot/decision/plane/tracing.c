/* Finds the regions' outlines, and keeps them from frame to frame. In the window, heavy ones are traced on a thread. */
#include "plot/decision/plane/layers.h"

/* Shared by the canvas and the thread. */
typedef struct
{
  BsSolution *solution;
  BsViewport viewport;
  BsProgress progress;
  BsOutlines *outlines; /* Atomic. */
} Tracing;

static const BsPlaneResults *
results_of (const BsSolution *solution)
{
  return bs_decision_solution (solution)->plane;
}

static void
clear_tracing (gpointer data)
{
  Tracing *self = data;

  bs_solution_unref (self->solution);
  g_object_unref (self->progress.cancellable);
  g_clear_pointer (&self->outlines, bs_outlines_free);
}

static void
abandon (gpointer data)
{
  g_cancellable_cancel (((Tracing *) data)->progress.cancellable);
  g_atomic_rc_box_release_full (data, clear_tracing);
}

/* Takes a reference. */
static gpointer
trace (gpointer data)
{
  Tracing *self = data;

  g_atomic_pointer_set (&self->outlines, bs_outlines_new (&results_of (self->solution)->decider->weighed,
                                                          &self->viewport, &self->progress));
  g_atomic_rc_box_release_full (self, clear_tracing);
  return NULL;
}

static gboolean
same_range (BsRange a, BsRange b)
{
  return a.low == b.low && a.high == b.high;
}

/* A pending solution and the full one have the same outlines, unless the rule had a threshold to search for. */
static gboolean
still_holds (const Tracing *self, const BsSolution *solution, const BsViewport *viewport)
{
  const BsPlaneResults *old = results_of (self->solution), *new = results_of (solution);

  return self->solution->problem == solution->problem && !memcmp (old->pair, new->pair, sizeof new->pair)
         && (self->solution == solution || !bs_rule_searches_threshold (new->decider->rule.kind))
         && same_range (self->viewport.x, viewport->x) && same_range (self->viewport.y, viewport->y)
         && self->viewport.width == viewport->width && self->viewport.height == viewport->height;
}

const BsOutlines *
bs_plane_find_outlines (const BsPlane *plane, const BsSolution *solution)
{
  BsCanvas *canvas = plane->canvas;
  const char *key = solution == plane->scene->solution ? "plane outlines" : "plane ghost";
  Tracing *self = g_datalist_get_data (&canvas->kept, key);
  /* A vector figure may be enlarged, but not without end. */
  BsViewport viewport = bs_plane_viewport (plane, 1 / CLAMP (canvas->pixels, 1, 4));
  gboolean waits = !canvas->style.interactive || bs_outlines_are_quick (&results_of (solution)->decider->weighed);

  if (!self || !still_holds (self, solution, &viewport) || (waits && !g_atomic_pointer_get (&self->outlines)))
    {
      g_datalist_remove_data (&canvas->kept, key);
      if (!waits && canvas->dragging)
        return NULL;
      self = g_atomic_rc_box_new (Tracing);
      *self = (Tracing){ bs_solution_ref (solution), viewport, { g_cancellable_new () } };
      g_datalist_set_data_full (&canvas->kept, key, self, abandon);
      if (waits)
        trace (g_atomic_rc_box_acquire (self));
      else
        g_thread_unref (g_thread_new ("outlines", trace, g_atomic_rc_box_acquire (self)));
    }

  const BsOutlines *outlines = g_atomic_pointer_get (&self->outlines);
  canvas->unfinished |= !outlines;
  return outlines;
}
