#include "widgets/report-view.h"

#include "model/numbers.h"
#include "widgets/plot-tiles.h"
#include "widgets/theme.h"

#define NARROWEST 150.0

struct _BsReportView
{
  GtkWidget parent_instance;

  BsCanvas *canvas;
  BsTiles tiles;
  BsReport *report;
  BsReportParts parts;
  BsStyle style;
  GArray *numbers;
  double column; /* Only a table that cannot be narrower goes past this width. */
  BsPoint asked; /* The least width, and the height at the width that it then had. */
};

G_DEFINE_FINAL_TYPE (BsReportView, bs_report_view, GTK_TYPE_WIDGET)

static BsPoint
size_at (BsReportView *self, BsReportParts parts, double width)
{
  double column = fmin (width, self->column) / self->style.zoom;
  BsPoint size = self->report ? bs_report_measure (self->canvas, self->report, parts, column) : (BsPoint){ 0 };

  return (BsPoint){ ceil (size.x * self->style.zoom), ceil (size.y * self->style.zoom) };
}

static double
least_width (BsReportView *self)
{
  return fmax (size_at (self, self->parts & BS_REPORT_TABLES, 0).x, NARROWEST * self->style.zoom);
}

static void
bs_report_view_measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum, int *natural,
                        int *minimum_baseline, int *natural_baseline)
{
  BsReportView *self = BS_REPORT_VIEW (widget);
  double width = least_width (self);

  *minimum = *natural = (int) (orientation == GTK_ORIENTATION_HORIZONTAL
                                   ? width
                                   : size_at (self, self->parts, for_size < 0 ? 1e4 : fmax (for_size, width)).y);
}

static GtkSizeRequestMode
bs_report_view_get_request_mode (GtkWidget *widget)
{
  return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static void
bs_report_view_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  BsReportView *self = BS_REPORT_VIEW (widget);
  int width = gtk_widget_get_width (widget), height = gtk_widget_get_height (widget);

  if (!self->report)
    return;
  g_array_set_size (self->numbers, 0);
  bs_canvas_begin (self->canvas, width, height, &self->style);
  bs_report_draw (self->canvas, self->report, self->parts,
                  (BsRect){ .width = fmin (width, self->column) / self->style.zoom }, self->numbers);
  bs_tiles_snapshot (&self->tiles, self->canvas, snapshot);
}

static double
number_at (BsReportView *self, double x, double y)
{
  for (guint i = 0; i < self->numbers->len; i++)
    if (bs_rect_contains (g_array_index (self->numbers, BsNumberBox, i).box,
                          (BsPoint){ x / self->style.zoom, y / self->style.zoom }))
      return g_array_index (self->numbers, BsNumberBox, i).value;
  return NAN;
}

static gboolean
bs_report_view_query_tooltip (GtkWidget *widget, int x, int y, gboolean keyboard, GtkTooltip *tooltip)
{
  double value = number_at (BS_REPORT_VIEW (widget), x, y);
  g_autofree char *text = g_strdup_printf (_ ("Click to copy %s"), bs_format (value, BS_ALL_DIGITS).text);

  gtk_tooltip_set_text (tooltip, text);
  return !isnan (value);
}

static void
on_released (BsReportView *self, int n_presses, double x, double y)
{
  double value = number_at (self, x, y);
  BsDigits exact = bs_format (value, BS_ALL_DIGITS);
  g_autofree char *message = g_strdup_printf (_ ("Copied %s"), exact.text);

  if (isnan (value))
    return;
  gdk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (self)), exact.text);
  bs_widget_notify (GTK_WIDGET (self), message);
}

/* Text is spaced to suit the zoom of the canvas's last drawing, so measuring at another zoom needs an empty one. */
static void
prepare_zoom (BsReportView *self, double zoom)
{
  if (zoom != self->canvas->style.zoom)
    bs_canvas_begin (self->canvas, 1, 1, &(BsStyle){ .zoom = zoom });
}

double
bs_report_view_measure_tables (BsReportView *self, const BsReport *report, double zoom)
{
  prepare_zoom (self, zoom);
  return ceil (zoom * bs_report_measure (self->canvas, report, BS_REPORT_TABLES, 0).x);
}

void
bs_report_view_set_figure (BsReportView *self, const BsRetouch *figure)
{
  bs_canvas_set_figure (self->canvas, figure);
}

void
bs_report_view_set_column (BsReportView *self, double width)
{
  self->column = width;
}

void
bs_report_view_show (BsReportView *self, BsReport *report, BsReportParts parts, const BsStyle *style)
{
  g_autofree char *text = bs_report_to_text (report);

  g_clear_pointer (&self->report, bs_report_free);
  self->report = report;
  self->parts = parts;
  self->style = *style;
  self->style.transparent = TRUE;
  prepare_zoom (self, style->zoom);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, text, -1);

  /* Laying the window out again costs more than a frame's drawing, so it is asked for only when needed. */
  BsPoint size = { least_width (self), size_at (self, parts, gtk_widget_get_width (GTK_WIDGET (self))).y };
  if (size.x != self->asked.x || size.y != self->asked.y)
    gtk_widget_queue_resize (GTK_WIDGET (self));
  self->asked = size;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
bs_report_view_finalize (GObject *object)
{
  BsReportView *self = BS_REPORT_VIEW (object);

  bs_tiles_clear (&self->tiles);
  bs_canvas_free (self->canvas);
  g_clear_pointer (&self->report, bs_report_free);
  g_array_unref (self->numbers);
  G_OBJECT_CLASS (bs_report_view_parent_class)->finalize (object);
}

static void
bs_report_view_class_init (BsReportViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = bs_report_view_finalize;
  widget_class->measure = bs_report_view_measure;
  widget_class->get_request_mode = bs_report_view_get_request_mode;
  widget_class->snapshot = bs_report_view_snapshot;
  widget_class->query_tooltip = bs_report_view_query_tooltip;
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);
}

static void
bs_report_view_init (BsReportView *self)
{
  GtkGesture *click = gtk_gesture_click_new ();

  self->canvas = bs_canvas_new ();
  self->style.zoom = 1;
  self->column = INFINITY;
  self->numbers = g_array_new (FALSE, FALSE, sizeof (BsNumberBox));
  gtk_widget_set_has_tooltip (GTK_WIDGET (self), TRUE);
  g_signal_connect_swapped (click, "released", G_CALLBACK (on_released), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (click));
}
