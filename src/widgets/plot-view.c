#include "widgets/plot-view-private.h"

#include "model/view.h"
#include "plot/figure.h"
#include "widgets/theme.h"

G_DEFINE_FINAL_TYPE (BsPlotView, bs_plot_view, GTK_TYPE_DRAWING_AREA)

static void
draw_key_hint (BsPlotView *self, GtkSnapshot *snapshot)
{
  const BsHandle *handle = bs_handle_find (self->canvas, &self->chosen);
  g_autofree char *text =
      !handle ? g_strdup (_ ("Space picks a handle."))
      : handle->shape == BS_HANDLE_TEXT
          ? g_strdup_printf (_ ("%s. Arrows move it; Enter edits it; Space picks the next."), handle->name)
          : g_strdup_printf (_ ("%s. Arrows move it; Space picks the next."), handle->name);
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (GTK_WIDGET (self), text);
  GdkRGBA ink = bs_theme_colour (&self->style, BS_INK), paper = bs_theme_colour (&self->style, BS_PAPER);
  int width, height;

  pango_layout_get_pixel_size (layout, &width, &height);

  /* It goes to the top when it could hide the picked text, such as an axis's title. */
  int y = gtk_widget_get_height (GTK_WIDGET (self)) - height - 7;
  gboolean in_way =
      handle && handle->shape == BS_HANDLE_TEXT && self->style.zoom * (handle->box.y + handle->box.height) > y;
  gtk_snapshot_translate (snapshot, &GRAPHENE_POINT_INIT (12, in_way ? 7 : y));
  gtk_snapshot_append_color (snapshot, &ink, &GRAPHENE_RECT_INIT (-8, -3, width + 16, height + 6));
  gtk_snapshot_append_layout (snapshot, layout, &paper);
}

static void
redraw (gpointer self)
{
  gtk_widget_queue_draw (self);
}

static void
bs_plot_view_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  BsPlotView *self = BS_PLOT_VIEW (widget);
  gboolean by_keys = self->picking || gtk_widget_has_visible_focus (widget);
  int width = gtk_widget_get_width (widget), height = gtk_widget_get_height (widget);

  if (!self->document || width == 0 || height == 0)
    return;

  BsScene scene = bs_document_get_scene (self->document);
  self->canvas->dragging = bs_document_get_drag (self->document) != NULL;
  self->canvas->offers_texts =
      !self->canvas->dragging || (self->grabbed.edit.apply && self->grabbed.shape == BS_HANDLE_TEXT);
  self->canvas->focused = by_keys ? self->chosen : (BsEdit){ 0 };
  bs_figure_build (self->canvas, width, height, &scene, &self->style);
  bs_tiles_snapshot (&self->tiles, self->canvas, snapshot);
  if (by_keys)
    draw_key_hint (self, snapshot);
}

void
bs_plot_view_show (BsPlotView *self, BsDocument *document, const BsStyle *style)
{
  g_auto (BsHeadline) headline = { 0 };
  BsScene scene = bs_document_get_scene (document);

  g_set_object (&self->document, document);
  self->style = *style;
  /* The window is already the colour of paper, and each pass over the whole plot is a twentieth of a frame. */
  self->style.transparent = TRUE;
  gtk_widget_queue_draw (GTK_WIDGET (self));
  if (bs_document_get_drag (document))
    return;

  scene.solution->problem->kind->headline (&scene, &headline);
  g_autofree char *words = g_strjoin (". ", headline.answer ? headline.answer : "",
                                      headline.detail ? headline.detail : "", headline.aside, headline.caution, NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, words, -1);
}

const BsCanvas *
bs_plot_view_get_canvas (BsPlotView *self)
{
  return self->canvas;
}

void
bs_plot_view_grab (BsPlotView *self, const BsHandle *handle)
{
  self->grabbed = *handle;
  self->grabbed.name = self->grabbed.own = NULL;
  self->chosen = handle->edit;
  self->nudged = (BsPoint){ 0 };
  bs_document_begin (self->document, handle->edit);
}

void
bs_plot_view_drag (BsPlotView *self, BsPoint offset)
{
  const BsEdit *drag = bs_document_get_drag (self->document);

  /* A place that the problem cannot take is refused, and the handle stays at the last good one. */
  if (drag && bs_edit_equal (drag, &self->grabbed.edit))
    bs_document_update (self->document, bs_handle_input (&self->grabbed, offset), NULL);
}

void
bs_plot_view_release (BsPlotView *self)
{
  if (self->grabbed.edit.apply)
    bs_document_commit (self->document);
  self->grabbed.edit = (BsEdit){ 0 };
}

void
bs_plot_view_apply (BsPlotView *self, BsEdit edit, BsInput input)
{
  g_autoptr (GError) error = NULL;

  if (edit.apply && !bs_document_apply (self->document, edit, input, &error))
    bs_widget_notify (GTK_WIDGET (self), error->message);
}

void
bs_plot_view_remove (BsPlotView *self, const BsHandle *handle)
{
  if (handle->own)
    bs_widget_notify (GTK_WIDGET (self), _ ("Hid the label. Undo or Edit Figure puts it back."));
  bs_plot_view_apply (self, handle->remove, (BsInput){ 0 });
}

const BsAxes *
bs_plot_view_main_panel (BsPlotView *self)
{
  for (guint i = 0; i < self->canvas->panels->len; i++)
    if (g_array_index (self->canvas->panels, BsAxes, i).x.zooms)
      return &g_array_index (self->canvas->panels, BsAxes, i);
  return NULL;
}

static BsRange
moved_range (BsRange range, double about, double factor, double shift)
{
  shift *= range.high - range.low;
  return (BsRange){ about + (range.low - about) * factor - shift, about + (range.high - about) * factor - shift };
}

void
bs_plot_view_move_axes (BsPlotView *self, const BsAxes *axes, BsPoint about, double factor, BsPoint shift)
{
  BsView view = *bs_document_get_view (self->document);
  BsPoint centre = bs_axes_data (axes, about);
  BsRange x = moved_range (axes->x.range, centre.x, factor, shift.x / axes->area.width);
  BsRange y = moved_range (axes->y.range, centre.y, factor, -shift.y / axes->area.height);

  if (!axes->x.zooms || !bs_range_can_zoom (x) || (axes->y.zooms && !bs_range_can_zoom (y)))
    return;
  view.zoom[0] = x;
  if (axes->y.zooms)
    view.zoom[1] = y;
  bs_document_set_view (self->document, &view);
}

void
bs_plot_view_zoom (BsPlotView *self, double factor)
{
  const BsAxes *axes = bs_plot_view_main_panel (self);

  if (axes)
    bs_plot_view_move_axes (self, axes,
                            (BsPoint){ axes->area.x + axes->area.width / 2, axes->area.y + axes->area.height / 2 },
                            factor, (BsPoint){ 0 });
}

void
bs_plot_view_forget_ranges (BsPlotView *self)
{
  bs_canvas_forget_ranges (self->canvas);
}

void
bs_plot_view_fit (BsPlotView *self)
{
  BsView view = *bs_document_get_view (self->document);

  bs_view_fit (&view);
  bs_canvas_forget_ranges (self->canvas);
  bs_document_set_view (self->document, &view);
}

static void
bs_plot_view_state_flags_changed (GtkWidget *widget, GtkStateFlags previous)
{
  if ((previous ^ gtk_widget_get_state_flags (widget)) & (GTK_STATE_FLAG_FOCUSED | GTK_STATE_FLAG_FOCUS_VISIBLE))
    gtk_widget_queue_draw (widget);
  GTK_WIDGET_CLASS (bs_plot_view_parent_class)->state_flags_changed (widget, previous);
}

static void
bs_plot_view_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  GTK_WIDGET_CLASS (bs_plot_view_parent_class)->size_allocate (widget, width, height, baseline);
  if (BS_PLOT_VIEW (widget)->popover)
    gtk_popover_present (GTK_POPOVER (BS_PLOT_VIEW (widget)->popover));
}

static void
bs_plot_view_dispose (GObject *object)
{
  bs_plot_view_drop_popover (BS_PLOT_VIEW (object));
  G_OBJECT_CLASS (bs_plot_view_parent_class)->dispose (object);
}

static void
bs_plot_view_finalize (GObject *object)
{
  g_clear_object (&BS_PLOT_VIEW (object)->document);
  bs_tiles_clear (&BS_PLOT_VIEW (object)->tiles);
  bs_canvas_free (BS_PLOT_VIEW (object)->canvas);
  G_OBJECT_CLASS (bs_plot_view_parent_class)->finalize (object);
}

static void
bs_plot_view_class_init (BsPlotViewClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = bs_plot_view_finalize;
  G_OBJECT_CLASS (klass)->dispose = bs_plot_view_dispose;
  GTK_WIDGET_CLASS (klass)->size_allocate = bs_plot_view_size_allocate;
  GTK_WIDGET_CLASS (klass)->snapshot = bs_plot_view_snapshot;
  GTK_WIDGET_CLASS (klass)->state_flags_changed = bs_plot_view_state_flags_changed;
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (klass), GTK_ACCESSIBLE_ROLE_IMG);
}

static void
bs_plot_view_init (BsPlotView *self)
{
  self->canvas = bs_canvas_new ();
  self->canvas->style.zoom = 1;
  self->canvas->redraw = redraw;
  self->canvas->redraw_data = self;
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL, _ ("Plot"), -1);
  bs_plot_view_add_pointer (self);
  bs_plot_view_add_keyboard (self);
}
