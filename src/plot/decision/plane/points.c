/* The rows of data in the plane. */
#include "model/decision/plane/edits.h"
#include "plot/decision/plane/layers.h"
#include "plot/scatter.h"

#define MAX_HANDLES 600
/* With more rows, or more rows times classes, finding the wrong ones would outlast a frame. */
#define MAX_RINGED_ROWS 50000
#define MAX_RINGED_DENSITIES 160000

static gboolean
shows_rows (const BsPlane *self)
{
  return self->scene->view.options[BS_OPTION_SAMPLES] != 0;
}

static BsPoint
row_point (const BsPlane *self, const BsRows *rows, gsize row)
{
  return (BsPoint){ bs_rows_at (rows, row)[self->results->pair[0]], bs_rows_at (rows, row)[self->results->pair[1]] };
}

/* Rings the rows in view that the pair's own rule gives to another class, and counts them. */
static guint
ring_wrong_rows (const BsPlane *self, guint k, double radius)
{
  const BsRows *rows = self->problem->points[k];
  const BsDecider *decider = self->results->decider;
  guint count = 0;
  BsPen pen = { BS_INK, radius / 6, .fade = 0.15 };

  bs_canvas_tag (self->canvas, BS_LAYER_ERRORS, "class %u", k);
  for (gsize row = 0; row < rows->n_rows; row++)
    {
      BsPoint point = row_point (self, rows, row), at = bs_axes_point (&self->axes, point.x, point.y);
      double x[] = { point.x, point.y };
      int action = bs_rect_contains (self->axes.area, at)
                       ? bs_vacancies_amend (decider->vacancies, x, bs_decider_decide (decider, x))
                       : BS_NO_DECISION;

      if (action < 0 || action == (int) k)
        continue;
      bs_draw_markers (self->canvas, &at, 1, BS_MARKER_DOT, radius, (BsBrush){ 0 }, pen);
      count++;
    }
  return count;
}

guint
bs_plane_draw_points (BsPlane *self)
{
  gsize n_rows = shows_rows (self) ? bs_decision_count_rows (&self->problem->parent) : 0;
  double room = sqrt (self->axes.area.width * self->axes.area.height / (double) MAX (n_rows, 1));
  double radius = CLAMP (room / 16, 1.8, 4);
  guint count = 0;

  for (guint k = 0; n_rows && k < self->classes->n; k++)
    {
      BsRows *rows = self->problem->points[k];

      bs_canvas_tag (self->canvas, BS_LAYER_ROWS, "class %u", k);
      if (rows)
        self->dense |= !bs_scatter_draw (
            self->canvas,
            &(BsScatter){ { rows, self->results->pair[0] }, { rows, self->results->pair[1] }, (int) k, k % 4, radius });
    }
  if (self->dense)
    bs_ink_add_box (self->canvas, self->axes.area);
  if (!n_rows || self->dense || n_rows > MAX_RINGED_ROWS || n_rows * self->classes->n > MAX_RINGED_DENSITIES)
    return 0;
  for (guint k = 0; k < self->classes->n; k++)
    if (self->problem->points[k])
      count += ring_wrong_rows (self, k, 2 * radius);
  return count;
}

void
bs_plane_add_point_handles (const BsPlane *self)
{
  if (!self->canvas->style.interactive || !shows_rows (self) || self->problem->is_combination
      || bs_decision_count_rows (&self->problem->parent) > MAX_HANDLES)
    return;
  for (guint k = 0; k < self->classes->n; k++)
    for (gsize row = 0; self->problem->points[k] && row < self->problem->points[k]->n_rows; row++)
      {
        BsPoint point = row_point (self, self->problem->points[k], row);

        if (bs_range_contains (self->axes.y.range, point.y))
          bs_handle_add (self->canvas, (BsHandle){ BS_EDIT (bs_edit_move_row, k, row),
                                                   bs_canvas_printf (self->canvas, _ ("Row %1$u of %2$s"),
                                                                     (guint) row + 1, bs_class_name (self->problem, k)),
                                                   BS_HANDLE_DATUM, BS_MOVES_FREELY, point.x, point.y, (int) k,
                                                   BS_EDIT (bs_edit_remove_row, k, row) });
      }
}
