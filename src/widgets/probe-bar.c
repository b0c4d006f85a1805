#include "widgets/probe-bar.h"

#include "model/numbers.h"
#include "widgets/field.h"
#include "widgets/report-view.h"
#include "widgets/theme.h"

#define PROBE_HEIGHT 190
#define PROBE_MARGINS 74 /* As style.css has them. */
#define PROBE_CHARS 10
#define PROBE_GAP 18
#define PROBE_WORDS_WIDTH 250
/* Per cent. The table shrinks to this beside the words, and then goes below them. */
#define SMALLEST_BESIDE 80
#define SMALLEST_TABLE 70

struct _BsProbeBar
{
  AdwBin parent_instance;

  BsDocument *document;
  gboolean squeezed;
  double table_scale, field_scale;

  GtkWidget *scroller, *side, *field;
  GtkBox *box, *row;
  GtkLabel *label;
  BsReportView *words, *table;
};

G_DEFINE_FINAL_TYPE (BsProbeBar, bs_probe_bar, ADW_TYPE_BIN)

/* Shrinks the table until it fits the room, but not below `smallest`. Returns its width. */
static double
shrink_table (BsProbeBar *self, const BsReport *report, double zoom, double room, int smallest)
{
  double width = 0;

  for (int percent = 100; percent >= smallest && (percent == 100 || width > room); percent -= 5)
    {
      self->table_scale = percent / 100.0;
      width = bs_report_view_measure_tables (self->table, report, zoom * self->table_scale);
    }
  return width;
}

static void
arrange (BsProbeBar *self, const BsReport *report, double zoom, int width)
{
  int field, words, row, height;
  double room = width > 0 ? width - PROBE_MARGINS : INFINITY;

  gtk_widget_measure (GTK_WIDGET (self->row), GTK_ORIENTATION_HORIZONTAL, -1, NULL, &field, NULL, NULL);

  double spare = room - PROBE_GAP - shrink_table (self, report, zoom, room - PROBE_GAP - field, SMALLEST_BESIDE);
  gboolean beside = spare >= field;

  if (!beside)
    shrink_table (self, report, zoom, room, SMALLEST_TABLE);
  gtk_orientable_set_orientation (GTK_ORIENTABLE (self->box),
                                  beside ? GTK_ORIENTATION_HORIZONTAL : GTK_ORIENTATION_VERTICAL);
  gtk_box_set_spacing (self->box, beside ? PROBE_GAP : 2);
  self->squeezed = spare < PROBE_WORDS_WIDTH * zoom || self->table_scale < 1;

  /* A scrolled window asks for its child's height without saying how wide it will be. */
  words = (int) fmax (beside ? fmin (PROBE_WORDS_WIDTH * zoom, spare) : room, field);
  gtk_widget_measure (GTK_WIDGET (self->row), GTK_ORIENTATION_VERTICAL, -1, &row, NULL, NULL, NULL);
  gtk_widget_measure (GTK_WIDGET (self->words), GTK_ORIENTATION_VERTICAL, words, &height, NULL, NULL, NULL);
  gtk_widget_set_size_request (self->side, beside ? words : -1,
                               row + gtk_box_get_spacing (GTK_BOX (self->side)) + height);
}

/* The label and the field follow the desktop's text size by themselves, and only need to grow for presenting. */
static void
enlarge (BsProbeBar *self, double zoom)
{
  double scale = zoom / bs_theme_get_style ().zoom;

  if (scale == self->field_scale)
    return;
  self->field_scale = scale;

  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();
  pango_attr_list_insert (attributes, pango_attr_scale_new (scale));
  gtk_entry_set_attributes (GTK_ENTRY (self->field), attributes);
  gtk_scrolled_window_set_max_content_height (GTK_SCROLLED_WINDOW (self->scroller), (int) (PROBE_HEIGHT * scale));
}

void
bs_probe_bar_show (BsProbeBar *self, const BsScene *scene, const BsStyle *style, int width)
{
  const BsKind *kind = scene->solution->problem->kind;
  g_autofree char *label = NULL, *text = NULL, *same_label = NULL, *exact = NULL;
  BsScene precise = *scene;
  double x[BS_MAX_FEATURES];

  precise.view.digits = BS_ALL_DIGITS;
  kind->find_probe (scene, x, &label, &text);
  kind->find_probe (&precise, x, &same_label, &exact);
  bs_report_view_set_figure (self->words, scene->solution->problem->figure);
  bs_report_view_set_figure (self->table, scene->solution->problem->figure);
  enlarge (self, style->zoom);
  bs_label_typeset (self->label, label, self->document, self->field_scale);
  bs_field_set_value (BS_FIELD (self->field), text, exact);
  if (!bs_document_get_drag (self->document))
    {
      int chars = CLAMP ((int) g_utf8_strlen (text, -1), PROBE_CHARS, 2 * PROBE_CHARS);

      g_object_set (self->field, "width-chars", chars, "max-width-chars", chars, NULL);
    }
  bs_report_view_show (self->words, bs_report_new_probe (scene), BS_REPORT_WORDS, style);

  /* The plot must not change its size under a drag. */
  BsReport *table = bs_report_new_probe (scene);
  BsStyle fitted = *style;
  if (!bs_document_get_drag (self->document))
    arrange (self, table, style->zoom, width);
  fitted.zoom *= self->table_scale;
  bs_report_view_show (self->table, table, BS_REPORT_TABLES, &fitted);
}

gboolean
bs_probe_bar_is_tight (BsProbeBar *self, int width)
{
  int needed;

  gtk_widget_measure (GTK_WIDGET (self->box), GTK_ORIENTATION_HORIZONTAL, -1, &needed, NULL, NULL, NULL);
  return self->squeezed || needed > width;
}

static gboolean
apply_probe (const char *text, gpointer self, GError **error)
{
  return bs_document_apply (BS_PROBE_BAR (self)->document, BS_EDIT (bs_edit_probe, 0, 0), (BsInput){ .text = text },
                            error);
}

static void
bs_probe_bar_finalize (GObject *object)
{
  g_object_unref (BS_PROBE_BAR (object)->document);
  G_OBJECT_CLASS (bs_probe_bar_parent_class)->finalize (object);
}

static void
bs_probe_bar_class_init (BsProbeBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = bs_probe_bar_finalize;
  g_type_ensure (BS_TYPE_REPORT_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/bayescope/Bayescope/probe-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, BsProbeBar, scroller);
  gtk_widget_class_bind_template_child (widget_class, BsProbeBar, box);
  gtk_widget_class_bind_template_child (widget_class, BsProbeBar, side);
  gtk_widget_class_bind_template_child (widget_class, BsProbeBar, row);
  gtk_widget_class_bind_template_child (widget_class, BsProbeBar, label);
  gtk_widget_class_bind_template_child (widget_class, BsProbeBar, words);
  gtk_widget_class_bind_template_child (widget_class, BsProbeBar, table);
}

static void
bs_probe_bar_init (BsProbeBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->table_scale = self->field_scale = 1;
  gtk_scrolled_window_set_max_content_height (GTK_SCROLLED_WINDOW (self->scroller), PROBE_HEIGHT);
  self->field = bs_field_new (apply_probe, self);
  bs_widget_set_accessible_name (self->field, _ ("Probe"));
  gtk_box_append (self->row, self->field);
}

BsProbeBar *
bs_probe_bar_new (BsDocument *document)
{
  BsProbeBar *self = g_object_new (BS_TYPE_PROBE_BAR, NULL);

  self->document = g_object_ref (document);
  return self;
}
