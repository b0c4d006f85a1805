/* What the rows leave unknown, in the plane: the Bayes boundaries of some draws from the posterior. */
#include "model/decision/rows/uncertainty.h"
#include "plot/decision/plane/layers.h"

#define CELL 3.0 /* Pixels. The lines are faint, and need not be as true as the rule's own. */
/* With more classes, only a few draws are traced again in a drag. */
#define QUICK_CLASSES 3
#define DRAFT_DRAWS 3

/* Kept from frame to frame. */
typedef struct
{
  BsSolution *solution;
  BsViewport viewport;
  guint n;
  BsOutlines *outlines[BS_PLANE_DRAWS]; /* Any may be NULL. */
} Drawn;

static void
free_drawn (gpointer data)
{
  g_autofree Drawn *self = data;

  bs_solution_unref (self->solution);
  for (guint draw = 0; draw < BS_PLANE_DRAWS; draw++)
    g_clear_pointer (&self->outlines[draw], bs_outlines_free);
}

static void
trace (guint draw, gpointer data)
{
  Drawn *self = data;
  g_auto (BsDrawnClasses) classes;

  if (bs_uncertainty_draw (bs_uncertainty_of (bs_decision_solution (self->solution)), draw,
                           &bs_decision (self->solution->problem)->classes, &classes))
    self->outlines[draw] = bs_outlines_new (&classes, &self->viewport, NULL);
}

static const Drawn *
find_drawn (const BsPlane *plane)
{
  static const char key[] = "drawn boundaries";
  Drawn *self = g_datalist_get_data (&plane->canvas->kept, key);
  BsViewport viewport = bs_plane_viewport (plane, plane->canvas->style.interactive ? CELL : 1);
  guint n = plane->canvas->dragging && plane->classes->n > QUICK_CLASSES ? DRAFT_DRAWS : BS_PLANE_DRAWS;

  if (self && self->n >= n && self->solution == plane->scene->solution
      && bs_viewport_equal (&self->viewport, &viewport))
    return self;
  self = g_memdup2 (&(Drawn){ bs_solution_ref (plane->scene->solution), viewport, n }, sizeof *self);
  bs_parallel_for (n, trace, self);
  g_datalist_set_data_full (&plane->canvas->kept, key, self, free_drawn);
  return self;
}

guint
bs_plane_draw_drawn_boundaries (const BsPlane *self)
{
  if (!bs_uncertainty_of (bs_decision_solution (self->scene->solution))
      || bs_canvas_hides (self->canvas, BS_LAYER_INTERVALS))
    return 0;

  const Drawn *drawn = find_drawn (self);
  for (guint draw = 0; draw < drawn->n; draw++)
    {
      bs_canvas_tag (self->canvas, BS_LAYER_INTERVALS, "draw %u", draw);
      bs_plane_stroke_boundaries (self, drawn->outlines[draw], NULL, (BsPen){ BS_INK, 0.8, BS_DASH_SOLID, 0.75 });
    }
  return drawn->n;
}
