/* The components' ellipses, their grips and the classes' names. */
#include "model/decision/plane/edits.h"
#include "plot/decision/plane/layers.h"

#define MAX_POINTS 720
/* Past this many, only the open class has grips at all. */
#define MAX_GRIPS 48
#define MAX_ELLIPSES 160

static gboolean
is_open_class (const BsPlane *self, guint k)
{
  return self->scene->view.options[BS_OPTION_OPEN_CLASS] == k;
}

static gboolean
is_in_full (const BsPlane *self, guint k, guint c)
{
  const BsDensity *density = self->classes->densities[k];

  if (self->n_components <= BS_MAX_IN_FULL)
    return TRUE;
  return self->canvas->style.interactive && is_open_class (self, k)
         && c == bs_plane_open_component (&self->scene->view, density);
}

static BsPoint
point_on (const BsComponent *component, double sds, double angle)
{
  const double *l = component->cholesky;
  double u = sds * cos (angle), v = sds * sin (angle);

  return (BsPoint){ component->mean[0] + l[0] * u, component->mean[1] + l[2] * u + l[3] * v };
}

static void
draw_ellipse (const BsPlane *self, const BsComponent *component, double sds, const char *name, BsPen pen)
{
  const BsAxes *axes = &self->axes;
  double across = sqrt (component->covariance[0]) * axes->area.width / (axes->x.range.high - axes->x.range.low);
  double up = sqrt (component->covariance[3]) * axes->area.height / (axes->y.range.high - axes->y.range.low);
  /* A chord then strays a tenth of a pixel at most. */
  guint n = (guint) CLAMP (7 * sqrt (sds * hypot (across, up) * fmin (self->canvas->pixels, 4)), 12, MAX_POINTS);
  BsPoint points[MAX_POINTS + 2];

  for (guint i = 0; i <= n; i++)
    points[i] = point_on (component, sds, 2 * G_PI * i / n);
  if (self->dense)
    bs_draw_curve (self->canvas, NULL, points, n + 1, (BsPen){ BS_PAPER, pen.width + 2.4, .fade = 0.25 });
  bs_draw_curve (self->canvas, name, points, n + 1, pen);
}

static void
draw_pin (const BsPlane *self, guint pin)
{
  const BsClasses *classes = &bs_decision_solution (self->pins[pin])->plane->decider->classes;

  bs_pin_tag (self->canvas, pin);
  for (guint k = 0; k < classes->n && bs_count_components (classes) <= MAX_ELLIPSES; k++)
    for (guint c = 0; c < classes->densities[k]->n_components; c++)
      draw_ellipse (self, &classes->densities[k]->components[c], 1, NULL, bs_pin_pen (pin, (int) k, 1.4));
}

void
bs_plane_draw_ellipses (const BsPlane *self)
{
  BsCanvas *canvas = self->canvas;
  guint count = self->n_components;
  gboolean has_rows = bs_decision_count_rows (&self->problem->parent) > 0;

  for (guint pin = 0; pin < BS_MAX_PINS; pin++)
    if (self->pins[pin])
      draw_pin (self, pin);
  for (guint k = 0; k < self->classes->n; k++)
    for (guint c = 0; c < self->classes->densities[k]->n_components; c++)
      {
        const BsComponent *component = &self->classes->densities[k]->components[c];
        const char *name = self->classes->densities[k]->n_components > 1
                               ? bs_canvas_printf (canvas, "%s %u", bs_class_name (self->problem, k), c + 1)
                               : bs_class_name (self->problem, k);
        gboolean full = is_in_full (self, k, c);

        bs_canvas_tag (canvas, BS_LAYER_CURVES, "class %u component %u", k, c);
        if (count <= MAX_ELLIPSES || full)
          draw_ellipse (self, component, 1, name, (BsPen){ (int) k, full ? 2.2 : 1.5, .fade = full ? 0 : 0.15 });
        if (full)
          draw_ellipse (self, component, BS_GRIP_SDS, NULL, (BsPen){ (int) k, 1.2, .fade = 0.2 });
        /* Among rows, a dot would pass for one of them. */
        if (!has_rows)
          bs_draw_point (canvas, component->mean[0], component->mean[1], BS_MARKER_DOT, full ? 3 : 2, (int) k);
      }
}

static void
add_grip (const BsPlane *self, BsHandle handle)
{
  if (bs_range_contains (self->axes.y.range, handle.y))
    bs_handle_add (self->canvas, handle);
}

static void
add_axis_grips (const BsPlane *self, guint k, guint c, const char *name)
{
  const BsComponent *component = &self->classes->densities[k]->components[c];
  BsTie tie = self->problem->tie;
  gboolean turns = tie == BS_TIE_FREE || tie == BS_TIE_SHARED;
  double axes[2][2];

  bs_plane_half_axes (component->covariance, bs_panel_input (&self->axes, (BsPoint){ 0 }).aspect, axes);
  for (guint axis = 0; axis < (tie == BS_TIE_ROUND ? 1 : 2); axis++)
    add_grip (self,
              (BsHandle){ BS_EDIT (bs_edit_half_axis, k, BS_PART (c, axis)),
                          bs_canvas_printf (self->canvas, turns ? _ ("Stretch and turn %s") : _ ("Stretch %s"), name),
                          BS_HANDLE_SQUARE,
                          turns  ? BS_MOVES_FREELY
                          : axis ? BS_MOVES_UP
                                 : BS_MOVES_ACROSS,
                          component->mean[0] + BS_GRIP_SDS * axes[axis][0],
                          component->mean[1] + BS_GRIP_SDS * axes[axis][1], (int) k });
}

void
bs_plane_add_grips (const BsPlane *self)
{
  gboolean few = self->n_components <= MAX_GRIPS;

  for (guint k = 0; self->canvas->style.interactive && k < self->classes->n; k++)
    {
      const BsDensity *density = self->classes->densities[k];
      gboolean mixture = density->n_components > 1;

      for (guint c = 0; c < (few || is_open_class (self, k) ? density->n_components : 1); c++)
        {
          const char *name = bs_class_name (self->problem, k);

          if (mixture)
            name = bs_canvas_printf (self->canvas, _ ("component %1$u of %2$s"), c + 1, name);
          if (is_in_full (self, k, c))
            add_axis_grips (self, k, c, name);
          add_grip (self, (BsHandle){ BS_EDIT (bs_edit_centre, k, c),
                                      bs_canvas_printf (self->canvas, _ ("Mean of %s"), name), BS_HANDLE_ROUND,
                                      BS_MOVES_FREELY, density->components[c].mean[0], density->components[c].mean[1],
                                      (int) k, mixture ? BS_EDIT (bs_edit_remove_component, k, c) : (BsEdit){ 0 } });
        }
    }
}

/* On the class's outermost ellipse, where the other classes and its own other components are thinnest. */
static void
label_outside (const BsPlane *self, guint k)
{
  const BsDensity *density = self->classes->densities[k];
  const double *mean = density->components->mean;
  BsPoint best = bs_axes_point (&self->axes, mean[0], mean[1]), outwards = { 0, -1 };
  BsRect within = bs_rect_inset (self->axes.area, 22);
  guint count = self->n_components, step = 1 + density->n_components / 12;
  double least = INFINITY;

  for (guint c = 0; c < density->n_components; c += step)
    for (int turn = 0; turn < 12; turn++)
      {
        const BsComponent *component = &density->components[c];
        BsPoint on = point_on (component, count <= BS_MAX_IN_FULL ? BS_GRIP_SDS : 1, (turn + 0.5) * G_PI / 6);
        BsPoint at = bs_axes_point (&self->axes, on.x, on.y);
        BsPoint centre = bs_axes_point (&self->axes, component->mean[0], component->mean[1]);
        double crowd = -INFINITY;

        if (!bs_rect_contains (within, at))
          continue;
        for (guint j = 0; j < self->classes->n && count <= MAX_ELLIPSES; j++)
          for (guint i = 0; i < self->classes->densities[j]->n_components; i++)
            {
              const BsComponent *other = &self->classes->densities[j]->components[i];

              if (other != component)
                crowd = fmax (crowd, bs_component_log_at (other, 2, (double[]){ on.x, on.y }) - other->log_norm);
            }
        /* Beyond four SDs all places are as good, and the highest is taken. */
        crowd = fmax (crowd, -8) + at.y / 1e4;
        if (crowd < least)
          {
            least = crowd;
            best = at;
            outwards = (BsPoint){ at.x - centre.x, at.y - centre.y };
          }
      }
  bs_label_place (self->canvas, bs_plane_class_label (self, k), (BsFont){ (int) k, .bold = TRUE }, best,
                  (BsLeeway){ outwards, .gap = 4, .reach = 90, .names = BS_NAMES_LINE });
}

void
bs_plane_label_classes (const BsPlane *self)
{
  for (guint k = 0; k < self->classes->n; k++)
    {
      const double *mean = self->classes->densities[k]->components->mean;

      bs_canvas_tag (self->canvas, BS_LAYER_LABELS, "class %u", k);
      if (self->classes->n <= BS_PALETTE_SIZE)
        label_outside (self, k);
      else
        bs_label_place (self->canvas, bs_plane_class_label (self, k), (BsFont){ (int) k, 11, TRUE },
                        bs_axes_point (&self->axes, mean[0], mean[1]), (BsLeeway){ { 0, -1 }, .gap = 7, .reach = 30 });
    }
}
