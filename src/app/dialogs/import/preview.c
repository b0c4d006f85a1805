/* GtkColumnView makes a widget for every cell of every column, which takes seconds with hundreds of them. This draws
 * only the cells that are in sight. */
#include "app/dialogs/import/preview.h"

#include "app/dialogs/import/preview-lines.h"
#include "widgets/theme.h"

#define PADDING 10
#define MIN_CHARACTERS 7
#define MAX_CHARACTERS 26
#define MAX_MEASURED_CELLS 20000
#define MAX_DRAWN_CHARACTERS 100
/* A long preamble starts scrolled away but for this many lines. */
#define SHOWN_PREAMBLE 3

typedef struct
{
  guint column;
  const char *role;
  int colour;
} Mark;

struct _BsPreview
{
  GtkWidget parent_instance;

  BsTable *table;
  guint *edges; /* The characters before each column, and then those of all. */
  GArray *marks;
  GArray *lines;  /* BsPreviewLine */
  guint n_digits; /* Of the last line's number. */
  int top_line;   /* The line to scroll to once there is a size, or −1. */
  int wanted;     /* The column to reveal once there is a size, or −1. */
  GtkAdjustment *adjustments[2];
  int character_width, row_height;
};

enum
{
  PROP_HADJUSTMENT = 1,
  PROP_VADJUSTMENT,
  PROP_HSCROLL_POLICY,
  PROP_VSCROLL_POLICY,
};

G_DEFINE_FINAL_TYPE_WITH_CODE (BsPreview, bs_preview, GTK_TYPE_WIDGET,
                               G_IMPLEMENT_INTERFACE (GTK_TYPE_SCROLLABLE, NULL))

static void update_scrolling (BsPreview *self);

static guint
count_characters (const char *text)
{
  guint n = 0;

  for (; *text && n < MAX_CHARACTERS; text = g_utf8_next_char (text))
    n += g_unichar_iswide (g_utf8_get_char (text)) ? 2 : 1;
  return n;
}

static const BsPreviewLine *
get_line (BsPreview *self, guint index)
{
  return &g_array_index (self->lines, BsPreviewLine, index);
}

void
bs_preview_set_left_out (BsPreview *self, const GPtrArray *left_out)
{
  g_clear_pointer (&self->lines, g_array_unref);
  self->lines = bs_preview_lines_new (self->table, left_out);
  self->n_digits = (guint) log10 ((double) get_line (self, self->lines->len - 1)->number) + 1;
  update_scrolling (self);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
bs_preview_set_table (BsPreview *self, BsTable *table)
{
  guint n_columns = bs_table_get_n_columns (table);
  guint n_rows = MIN (bs_table_get_n_preview_rows (table), MAX_MEASURED_CELLS / n_columns);

  g_clear_pointer (&self->table, bs_table_unref);
  self->table = bs_table_ref (table);
  self->edges = g_renew (guint, self->edges, n_columns + 1);
  self->edges[0] = 0;
  for (guint column = 0; column < n_columns; column++)
    {
      /* Bold letters are wider than digits. */
      guint width = count_characters (bs_table_get_column (table, column)->name) * 9 / 8 + 1;

      for (guint row = 0; row < n_rows; row++)
        {
          g_autofree char *text = bs_table_dup_preview_cell (table, row, column);
          guint own = count_characters (text);

          width = MAX (width, own);
        }
      self->edges[column + 1] = self->edges[column] + MAX (width, MIN_CHARACTERS);
    }
  self->wanted = -1;
  bs_preview_clear_marks (self);
  bs_preview_set_left_out (self, NULL);
  self->top_line = 0;
  while (get_line (self, self->top_line)->row < 0)
    self->top_line++;
  self->top_line = MAX (self->top_line - SHOWN_PREAMBLE, 0);
  update_scrolling (self);
}

void
bs_preview_clear_marks (BsPreview *self)
{
  g_array_set_size (self->marks, 0);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
bs_preview_mark (BsPreview *self, guint column, const char *role, int colour)
{
  g_array_append_vals (self->marks, &(Mark){ column, role, colour }, 1);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
bs_preview_reveal (BsPreview *self, guint column)
{
  self->wanted = (int) column;
  update_scrolling (self);
}

/* That of the lines' numbers, which stay in sight. */
static double
margin_width (BsPreview *self)
{
  return (double) self->n_digits * self->character_width + 2.0 * PADDING;
}

static double
edge (BsPreview *self, guint column)
{
  return margin_width (self) + (double) self->edges[column] * self->character_width + 2.0 * PADDING * column;
}

static int
header_height (BsPreview *self)
{
  return 2 * self->row_height - 2;
}

/* The column under a point of the widget. To the right of them all, it is the number of columns. */
static guint
find_column (BsPreview *self, double x)
{
  guint column = 0;

  x += gtk_adjustment_get_value (self->adjustments[0]);
  while (column < bs_table_get_n_columns (self->table) && edge (self, column + 1) <= x)
    column++;
  return column;
}

static void
configure (GtkAdjustment *adjustment, double extent, double page, double step)
{
  gtk_adjustment_configure (adjustment, gtk_adjustment_get_value (adjustment), 0, fmax (extent, page), step, 0.8 * page,
                            page);
}

/* At once, if the widget has a size. GTK may paint before an allocation that was only asked for. */
static void
update_scrolling (BsPreview *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  int width = gtk_widget_get_width (widget), height = gtk_widget_get_height (widget);
  g_autoptr (PangoLayout) digit = gtk_widget_create_pango_layout (widget, "0");

  if (!self->table || !width)
    return;
  pango_layout_get_pixel_size (digit, &self->character_width, &self->row_height);
  self->row_height += 8;
  configure (self->adjustments[0], edge (self, bs_table_get_n_columns (self->table)), width,
             10 * self->character_width);
  configure (self->adjustments[1], header_height (self) + (double) self->lines->len * self->row_height, height,
             self->row_height);
  if (self->wanted >= 0)
    gtk_adjustment_clamp_page (self->adjustments[0], edge (self, self->wanted) - margin_width (self),
                               edge (self, self->wanted + 1));
  if (self->top_line >= 0)
    gtk_adjustment_set_value (self->adjustments[1], self->top_line * self->row_height);
  self->wanted = self->top_line = -1;
}

static void
bs_preview_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  update_scrolling (BS_PREVIEW (widget));
}

typedef struct
{
  cairo_t *cr;
  PangoLayout *layout;
  BsStyle style;
} Pen;

static void
set_colour (const Pen *pen, int colour, double alpha)
{
  BsRgb rgb = bs_palette_colour (pen->style.theme, pen->style.high_contrast, colour);

  cairo_set_source_rgba (pen->cr, rgb.red, rgb.green, rgb.blue, alpha);
}

static void
fill (const Pen *pen, int colour, double alpha, double x, double y, double width, double height)
{
  set_colour (pen, colour, alpha);
  cairo_rectangle (pen->cr, x, y, width, height);
  cairo_fill (pen->cr);
}

static void
set_text (const Pen *pen, const char *text, PangoAttribute *attribute)
{
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();
  const char *end = text;

  for (guint n = 0; *end && n < MAX_DRAWN_CHARACTERS; n++)
    end = g_utf8_next_char (end);
  pango_attr_list_insert (attributes, attribute);
  pango_layout_set_attributes (pen->layout, attributes);
  pango_layout_set_text (pen->layout, text, (int) (end - text));
}

static void
show_text (const Pen *pen, double x, double middle)
{
  int height;

  pango_layout_get_pixel_size (pen->layout, NULL, &height);
  cairo_move_to (pen->cr, x + PADDING, round (middle - height / 2.0));
  pango_cairo_show_layout (pen->cr, pen->layout);
}

static void
write_text (const Pen *pen, const char *text, PangoAttribute *attribute, double x, double middle)
{
  set_text (pen, text, attribute);
  show_text (pen, x, middle);
}

static guint
first_in_sight (BsPreview *self)
{
  return (guint) (gtk_adjustment_get_value (self->adjustments[1]) / self->row_height);
}

static double
line_top (BsPreview *self, guint index)
{
  return header_height (self) + (double) index * self->row_height
         - round (gtk_adjustment_get_value (self->adjustments[1]));
}

static void
set_box (const Pen *pen, double width, PangoAlignment alignment)
{
  pango_layout_set_width (pen->layout, (int) fmax (width - 2 * PADDING, 1) * PANGO_SCALE);
  pango_layout_set_alignment (pen->layout, alignment);
}

/* The line's number and, if it is not used, the reason at the right. */
static void
draw_line (BsPreview *self, const Pen *pen, const BsPreviewLine *line, double y, int width)
{
  double margin = margin_width (self), height = self->row_height, middle = y + height / 2;
  g_autofree char *number = g_strdup_printf ("%zu", line->number);
  int reason_width = 0;

  if (line->reason)
    {
      set_box (pen, width / 2.0, PANGO_ALIGN_LEFT);
      set_text (pen, line->reason, pango_attr_scale_new (PANGO_SCALE_SMALL));
      pango_layout_get_pixel_size (pen->layout, &reason_width, NULL);
      reason_width += 2 * PADDING;
      fill (pen, BS_PAPER, 1, line->text ? 0 : width - reason_width, y, width, height);
      fill (pen, BS_INK, line->whole ? 0.06 : 0, 0, y, width, height);
      set_colour (pen, BS_INK, 1);
      show_text (pen, width - reason_width, middle);
    }
  set_colour (pen, BS_MUTED, 1);
  set_box (pen, width - margin - reason_width, PANGO_ALIGN_LEFT);
  if (line->text)
    write_text (pen, line->text, pango_attr_style_new (PANGO_STYLE_ITALIC), margin, middle);
  fill (pen, BS_PAPER, 1, 0, y, margin, height);
  fill (pen, BS_INK, line->reason ? 0.1 : 0.04, 0, y, margin, height);
  set_colour (pen, BS_MUTED, 1);
  set_box (pen, margin, PANGO_ALIGN_RIGHT);
  write_text (pen, number, pango_attr_scale_new (PANGO_SCALE_SMALL), 0, middle);
}

static void
draw_lines (BsPreview *self, const Pen *pen, int width, int height)
{
  double top = header_height (self), margin = margin_width (self);

  cairo_save (pen->cr);
  cairo_rectangle (pen->cr, 0, top, width, height);
  cairo_clip (pen->cr);
  for (guint i = first_in_sight (self); i < self->lines->len && line_top (self, i) < height; i++)
    draw_line (self, pen, get_line (self, i), line_top (self, i), width);
  cairo_restore (pen->cr);
  fill (pen, BS_PAPER, 1, 0, 0, margin, top);
  fill (pen, BS_INK, 0.04, 0, 0, margin, top);
  fill (pen, BS_FAINT, 1, 0, top - 1, margin, 1);
  fill (pen, BS_FAINT, 1, margin - 1, 0, 1, height);
}

static void
draw_column (BsPreview *self, const Pen *pen, guint column, double x, int height)
{
  const BsColumn *about = bs_table_get_column (self->table, column);
  double width = edge (self, column + 1) - edge (self, column), top = header_height (self);
  const Mark *mark = NULL;

  for (guint i = 0; i < self->marks->len; i++)
    if (g_array_index (self->marks, Mark, i).column == column)
      mark = &g_array_index (self->marks, Mark, i);
  set_box (pen, width, about->numeric ? PANGO_ALIGN_RIGHT : PANGO_ALIGN_LEFT);
  for (guint i = first_in_sight (self); i < self->lines->len && line_top (self, i) < height; i++)
    {
      const BsPreviewLine *line = get_line (self, i);
      g_autofree char *text = bs_preview_line_dup_cell (line, self->table, column);

      set_colour (pen, mark && !line->whole ? BS_INK : BS_MUTED, 1);
      if (text)
        write_text (pen, text,
                    line->whole ? pango_attr_strikethrough_new (TRUE) : pango_attr_font_features_new ("tnum"), x,
                    line_top (self, i) + self->row_height / 2.0);
    }

  fill (pen, BS_PAPER, 1, x, 0, width, top);
  fill (pen, mark ? mark->colour : BS_INK, mark ? 0.12 : 0.04, x, 0, width, top);
  fill (pen, BS_FAINT, 1, x, top - 1, width, 1);
  fill (pen, BS_FAINT, 1, x + width - 1, 0, 1, height);
  if (mark)
    {
      fill (pen, mark->colour, 0.1, x, 0, width, height);
      fill (pen, mark->colour, 1, x, top - 3, width, 3);
    }
  set_colour (pen, BS_INK, 1);
  write_text (pen, about->name, pango_attr_weight_new (PANGO_WEIGHT_BOLD), x, 0.32 * top);
  if (mark)
    write_text (pen, mark->role, pango_attr_scale_new (PANGO_SCALE_SMALL), x, 0.7 * top);
}

static void
bs_preview_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  BsPreview *self = BS_PREVIEW (widget);
  int width = gtk_widget_get_width (widget), height = gtk_widget_get_height (widget);

  if (!self->table)
    return;

  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (widget, NULL);
  Pen pen = { gtk_snapshot_append_cairo (snapshot, &GRAPHENE_RECT_INIT (0, 0, width, height)), layout,
              bs_theme_get_style () };
  double scrolled = round (gtk_adjustment_get_value (self->adjustments[0]));

  pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_MIDDLE);
  pango_layout_set_single_paragraph_mode (layout, TRUE);
  fill (&pen, BS_PAPER, 1, 0, 0, width, height);
  for (guint column = find_column (self, 0);
       column < bs_table_get_n_columns (self->table) && edge (self, column) - scrolled < width; column++)
    draw_column (self, &pen, column, edge (self, column) - scrolled, height);
  draw_lines (self, &pen, width, height);
  if (gtk_widget_has_visible_focus (widget))
    {
      set_colour (&pen, 0, 0.6);
      cairo_rectangle (pen.cr, 1, 1, width - 2, height - 2);
      cairo_stroke (pen.cr);
    }
  cairo_destroy (pen.cr);
}

static void
on_released (BsPreview *self, int n_presses, double x, double y)
{
  if (self->table && x >= margin_width (self) && y < header_height (self)
      && find_column (self, x) < bs_table_get_n_columns (self->table))
    g_signal_emit_by_name (self, "column-clicked", find_column (self, x));
}

static gboolean
on_arrow (GtkWidget *widget, GVariant *arguments, gpointer data)
{
  int axis, steps;

  g_variant_get (arguments, "(ii)", &axis, &steps);

  GtkAdjustment *adjustment = BS_PREVIEW (widget)->adjustments[axis];
  gtk_adjustment_set_value (adjustment, gtk_adjustment_get_value (adjustment)
                                            + steps * gtk_adjustment_get_step_increment (adjustment));
  return TRUE;
}

static void
bs_preview_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  if (id <= PROP_VADJUSTMENT)
    g_value_set_object (value, BS_PREVIEW (object)->adjustments[id - PROP_HADJUSTMENT]);
  else
    g_value_set_enum (value, GTK_SCROLL_MINIMUM);
}

static void
bs_preview_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  if (id <= PROP_VADJUSTMENT
      && g_set_object (&BS_PREVIEW (object)->adjustments[id - PROP_HADJUSTMENT], g_value_get_object (value))
      && g_value_get_object (value))
    g_signal_connect_object (g_value_get_object (value), "value-changed", G_CALLBACK (gtk_widget_queue_draw), object,
                             G_CONNECT_SWAPPED);
}

static void
bs_preview_finalize (GObject *object)
{
  BsPreview *self = BS_PREVIEW (object);

  g_clear_pointer (&self->table, bs_table_unref);
  g_clear_object (&self->adjustments[0]);
  g_clear_object (&self->adjustments[1]);
  g_array_unref (self->marks);
  g_clear_pointer (&self->lines, g_array_unref);
  g_free (self->edges);
  G_OBJECT_CLASS (bs_preview_parent_class)->finalize (object);
}

static void
bs_preview_class_init (BsPreviewClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->get_property = bs_preview_get_property;
  object_class->set_property = bs_preview_set_property;
  object_class->finalize = bs_preview_finalize;
  widget_class->size_allocate = bs_preview_size_allocate;
  widget_class->snapshot = bs_preview_snapshot;
  g_object_class_override_property (object_class, PROP_HADJUSTMENT, "hadjustment");
  g_object_class_override_property (object_class, PROP_VADJUSTMENT, "vadjustment");
  g_object_class_override_property (object_class, PROP_HSCROLL_POLICY, "hscroll-policy");
  g_object_class_override_property (object_class, PROP_VSCROLL_POLICY, "vscroll-policy");
  g_signal_new ("column-clicked", BS_TYPE_PREVIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_UINT);
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_Left, 0, on_arrow, "(ii)", 0, -1);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_Right, 0, on_arrow, "(ii)", 0, 1);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_Up, 0, on_arrow, "(ii)", 1, -1);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_Down, 0, on_arrow, "(ii)", 1, 1);
}

static void
bs_preview_init (BsPreview *self)
{
  GtkGesture *click = gtk_gesture_click_new ();

  self->marks = g_array_new (FALSE, FALSE, sizeof (Mark));
  gtk_widget_set_focusable (GTK_WIDGET (self), TRUE);
  g_signal_connect_swapped (click, "released", G_CALLBACK (on_released), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (click));
  g_signal_connect (self, "state-flags-changed", G_CALLBACK (gtk_widget_queue_draw), NULL);
}
