#include "plot/decision/plane/plane-figure.h"

#include "model/decision/factors.h"
#include "model/decision/plane/edits.h"
#include "model/decision/plane/equation.h"
#include "model/decision/words.h"
#include "model/view.h"
#include "plot/decision/panels.h"
#include "plot/decision/plane/layers.h"

#define KEY_INSET 3.0
#define STRIP_GAP 5.0
#define RULED_MARGIN 4.0    /* Takes in the markers of the outermost rows. */
#define MAX_QUICK_ROWS 2000 /* That can be fitted again within a frame. */
#define MAX_CELLS 4000      /* A side. */
/* How far a range may be widened to give both axes one scale, so that a circle looks round. Rows need their room. */
#define MAX_WIDENING 3.6
#define MAX_WIDENING_WITH_ROWS 1.25

BsViewport
bs_plane_viewport (const BsPlane *self, double size)
{
  return (BsViewport){ self->axes.x.range, self->axes.y.range,
                       (guint) CLAMP (ceil (self->axes.area.width / size), 1, MAX_CELLS),
                       (guint) CLAMP (ceil (self->axes.area.height / size), 1, MAX_CELLS) };
}

const char *
bs_plane_class_label (const BsPlane *self, guint k)
{
  return self->keyed ? bs_canvas_printf (self->canvas, "%u", k + 1) : bs_class_name (self->problem, k);
}

static BsAxis
make_axis (const BsPlane *self, guint axis, double probe)
{
  const BsView *view = &self->scene->view;
  guint feature = self->results->pair[axis];
  const char *name = bs_feature_title (self->canvas, self->problem, feature);
  BsTransform scale = self->problem->inputs.scales[feature];
  BsSymbol symbol = bs_feature_symbol (feature);
  BsRange wanted = self->results->extent[axis];
  double margin = (wanted.high - wanted.low) / 20;

  /* An exported figure has to show the point that was asked about. */
  if (!self->canvas->style.interactive && !isnan (probe))
    wanted = (BsRange){ fmin (wanted.low, probe - margin), fmax (wanted.high, probe + margin) };
  return (BsAxis){
    bs_canvas_zoomed (self->canvas, view, axis, bs_canvas_printf (self->canvas, "plane %u %u", axis, feature), wanted),
    scale.kind != BS_TRANSFORM_LINEAR            ? name
    : bs_plane_is_named (self->problem, feature) ? bs_canvas_printf (self->canvas, "%s: %s", symbol.text, name)
                                                 : bs_canvas_printf (self->canvas, "%s", symbol.text),
    .zooms = TRUE,
    .scale = scale,
  };
}

static double
data_per_pixel (const BsAxes *axes, guint axis)
{
  BsRange range = axis ? axes->y.range : axes->x.range;

  return (range.high - range.low) / (axis ? axes->area.height : axes->area.width);
}

static void
arrange (BsPlane *self, BsRect box)
{
  const BsView *view = &self->scene->view;
  BsAxes *axes = &self->axes;
  double most = bs_decision_count_rows (&self->problem->parent) ? MAX_WIDENING_WITH_ROWS : MAX_WIDENING;

  bs_axes_arrange (self->canvas, box, axes, 1);

  double ratio = data_per_pixel (axes, 0) / data_per_pixel (axes, 1);
  if (bs_range_can_zoom (bs_retouching_zoom (self->canvas, view, 0))
      || bs_range_can_zoom (bs_retouching_zoom (self->canvas, view, 1)) || !(fmax (ratio, 1 / ratio) < most))
    return;
  /* Other ticks up the side may leave another width. */
  axes->y.range = bs_range_pad (axes->y.range, (fmax (ratio, 1) - 1) / 2);
  bs_axes_arrange (self->canvas, box, axes, 1);
  axes->x.range = bs_range_pad (axes->x.range, (data_per_pixel (axes, 1) / data_per_pixel (axes, 0) - 1) / 2);
}

/* Takes whole lines, which hold still in a drag. */
static void
draw_caption (BsCanvas *canvas, BsRect *box, const char *key, const char *text, int colour)
{
  BsFont font = { colour, BS_TEXT_SMALL };
  double line = ceil (1.4 * BS_TEXT_SMALL);

  font.lines = (int) bs_canvas_steady (canvas, key, bs_text_size (canvas, text, font).x > box->width ? 2 : 1);
  font.width = box->width;
  bs_canvas_tag (canvas, BS_LAYER_HEADLINE, "%s", key);
  bs_text_draw (canvas, text, font, box->x, bs_rect_take_top (box, font.lines * line).y, 0, 0);
}

static void
draw_captions (const BsPlane *self, BsRect *box)
{
  BsCanvas *canvas = self->canvas;
  g_autofree char *pair = bs_plane_pair_words (self->scene), *gain = bs_plane_gain_words (self->scene);

  if (self->problem->n_features > 2)
    draw_caption (canvas, box, "plane pair", pair, BS_INK);
  if (box->height > 170)
    draw_caption (canvas, box, "plane gain", gain, BS_MUTED);
  bs_rect_take_top (box, 6);
}

/* What the marks mean, in the first free corner. */
static void
draw_key (const BsPlane *self, BsShading shading, guint n_wrong, guint n_draws)
{
  g_autoptr (GString) key = g_string_new (NULL);
  BsRect area = bs_rect_inset (self->axes.area, KEY_INSET);
  gboolean roomy = area.width > 400 && area.height > 240;

  if (n_wrong)
    g_string_append_printf (key, ngettext ("ringed: %'u misclassified row", "ringed: %'u misclassified rows", n_wrong),
                            n_wrong);
  if (shading != BS_SHADING_REGIONS)
    g_string_append_printf (key, "\n%s",
                            shading == BS_SHADING_ERROR ? _ ("shading: P(error | x) p(x)") : _ ("shading: P(ω | x)"));
  if (n_draws)
    g_string_append_printf (g_string_append_c (key, '\n'), _ ("faint: Bayes boundaries of %d posterior draws"),
                            (int) n_draws);
  if (roomy && self->problem->inputs.confined)
    g_string_append_printf (key, "\n%s", _ ("untinted: beyond the rows"));
  if (roomy)
    g_string_append_printf (key, "\n%s",
                            self->n_components <= BS_MAX_IN_FULL ? _ ("ellipses: 1 and 2 SD") : _ ("ellipses: 1 SD"));
  bs_canvas_tag (self->canvas, BS_LAYER_LEGEND, "key");
  if (key->len)
    bs_label_corner (self->canvas, g_strchug (key->str), (BsFont){ BS_MUTED, BS_TEXT_TINY }, (BsPoint){ 1, 1 },
                     (BsPoint){ KEY_INSET, KEY_INSET });
}

/* Dotted lines lead from it to the two axes. */
static void
draw_probe (const BsPlane *self, BsPoint probe)
{
  BsPoint at = bs_axes_point (&self->axes, probe.x, probe.y);
  BsRect area = self->axes.area;
  BsPen pen = { BS_MUTED, 1, BS_DASH_DOTS, 0.2 };

  bs_canvas_tag (self->canvas, BS_LAYER_PROBE, "probe");
  bs_draw_rule (self->canvas, at, (BsPoint){ area.x, at.y }, pen);
  bs_draw_rule (self->canvas, at, (BsPoint){ at.x, area.y + area.height }, pen);
  bs_draw_marker (self->canvas, at, BS_MARKER_DIAMOND, 5, BS_INK, FALSE);
  bs_handle_add (self->canvas, (BsHandle){ BS_EDIT (bs_edit_probe, self->results->pair[0], self->results->pair[1]),
                                           _ ("Probe"), BS_HANDLE_DIAMOND, BS_MOVES_FREELY, probe.x, probe.y, BS_INK });
}

static BsEdit
click_edit (const BsPlane *self)
{
  double target = self->scene->view.options[BS_OPTION_ADD_TO];
  gsize n_rows = bs_decision_count_rows (&self->problem->parent);

  if (target >= 0 && target < self->classes->n && self->problem->n_features == 2 && n_rows
      && !self->problem->is_combination)
    return n_rows > MAX_QUICK_ROWS ? BS_SLOW_EDIT (bs_edit_add_row, target, 0) : BS_EDIT (bs_edit_add_row, target, 0);
  return BS_EDIT (bs_edit_probe, self->results->pair[0], self->results->pair[1]);
}

/* A confined rule is drawn only as far as its rows reach, since beyond them it is not that of the densities. */
static BsRect
find_ruled (const BsPlane *self)
{
  BsRect clip = self->canvas->clip;
  BsRange x = bs_inputs_within (&self->problem->inputs, self->results->pair[0]);
  BsRange y = bs_inputs_within (&self->problem->inputs, self->results->pair[1]);
  BsPoint first = bs_axes_point (&self->axes, x.low, y.high), last = bs_axes_point (&self->axes, x.high, y.low);

  if (!self->problem->inputs.confined || x.low == x.high || y.low == y.high)
    return clip;

  double left = bs_canvas_snap (self->canvas, CLAMP (first.x - RULED_MARGIN, clip.x, clip.x + clip.width - 1));
  double top = bs_canvas_snap (self->canvas, CLAMP (first.y - RULED_MARGIN, clip.y, clip.y + clip.height - 1));
  double right = bs_canvas_snap (self->canvas, CLAMP (last.x + RULED_MARGIN, left + 1, clip.x + clip.width));
  double bottom = bs_canvas_snap (self->canvas, CLAMP (last.y + RULED_MARGIN, top + 1, clip.y + clip.height));
  return (BsRect){ left, top, right - left, bottom - top };
}

static void
draw_panel (BsPlane *self, BsPoint probe)
{
  BsShading shading = (BsShading) self->scene->view.options[BS_OPTION_SHADING];

  self->outlines = bs_plane_find_outlines (self, self->scene->solution);
  bs_axes_begin (self->canvas, &self->axes);

  BsRect whole = self->canvas->clip;
  self->canvas->clip = self->ruled = find_ruled (self);
  if (shading != BS_SHADING_REGIONS || !self->outlines)
    bs_plane_shade (self, shading);
  bs_plane_tint_regions (self, shading != BS_SHADING_REGIONS);

  self->canvas->clip = whole;
  guint n_wrong = bs_plane_draw_points (self);
  bs_plane_draw_ellipses (self);
  self->canvas->clip = self->ruled;
  guint n_draws = bs_plane_draw_drawn_boundaries (self);
  bs_plane_draw_boundaries (self);
  bs_axes_end (self->canvas, &self->axes);

  /* Of handles in one place, the last is grabbed. */
  bs_plane_add_point_handles (self);
  if (bs_range_contains (self->axes.x.range, probe.x) && bs_range_contains (self->axes.y.range, probe.y))
    draw_probe (self, probe);
  bs_plane_add_grips (self);
  if (self->canvas->style.thumbnail)
    return;
  if (self->outlines)
    bs_plane_mark_small_regions (self);
  bs_plane_label_classes (self);
  draw_key (self, shading, n_wrong, n_draws);
  if (self->outlines)
    bs_plane_label_regions (self);
}

static gboolean
has_same_axes (const BsPlane *self, const BsSolution *other)
{
  const BsPlaneResults *plane = bs_decision_solution (other)->plane;
  gboolean same = plane != NULL;

  for (guint axis = 0; same && axis < 2; axis++)
    same = plane->pair[axis] == self->results->pair[axis]
           && bs_transform_equal (bs_decision (other->problem)->inputs.scales[plane->pair[axis]],
                                  self->problem->inputs.scales[plane->pair[axis]]);
  return same;
}

void
bs_plane_draw (BsCanvas *canvas, BsRect box, const BsScene *scene, gboolean keyed)
{
  const BsPlaneResults *results = bs_decision_solution (scene->solution)->plane;
  BsPlane self = { canvas, scene, bs_scene_decision (scene), results, &results->decider->classes, .keyed = keyed };
  double x[BS_MAX_FEATURES], strip = 0;
  BsPoint probe = { NAN, NAN };

  self.n_components = bs_count_components (self.classes);
  for (guint pin = 0; pin < bs_scene_count_pins (scene); pin++)
    {
      const BsSolution *pinned = bs_factors_shown (bs_scene_pinned (scene, pin));

      self.pins[pin] = has_same_axes (&self, pinned) ? pinned : NULL;
    }
  for (guint axis = 0; axis < 2; axis++)
    canvas->scales[axis] = self.problem->inputs.scales[results->pair[axis]];
  if (results->pair[0] != 0 || results->pair[1] != 1)
    g_snprintf (canvas->features, sizeof canvas->features, " %u,%u", results->pair[0] + 1, results->pair[1] + 1);
  if (canvas->style.with_probe)
    {
      bs_decision_probe_point (scene, x);
      probe = (BsPoint){ x[results->pair[0]], x[results->pair[1]] };
    }
  self.axes = (BsAxes){ bs_kind_decision.panels[BS_PANEL_REGIONS].key, make_axis (&self, 0, probe.x),
                        make_axis (&self, 1, probe.y), .click = click_edit (&self) };

  canvas->panel = (BsAxes){ self.axes.key };
  if (!canvas->style.thumbnail && !bs_canvas_hides (canvas, BS_LAYER_HEADLINE))
    draw_captions (&self, &box);
  if (!canvas->style.thumbnail && scene->view.options[BS_OPTION_MARGINALS] != 0 && fmin (box.width, box.height) > 190)
    {
      strip = round (fmin (0.1 * fmin (box.width, box.height), 64));
      bs_rect_take_top (&box, strip + STRIP_GAP);
      bs_rect_take_right (&box, strip + STRIP_GAP);
    }
  arrange (&self, box);
  draw_panel (&self, probe);

  BsRect area = self.axes.area;
  if (strip > 0)
    {
      bs_plane_draw_marginal (&self, 0, (BsRect){ area.x, area.y - STRIP_GAP - strip, area.width, strip });
      bs_plane_draw_marginal (&self, 1, (BsRect){ area.x + area.width + STRIP_GAP, area.y, strip, area.height });
    }
}
