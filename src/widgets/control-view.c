#include "widgets/control-view.h"

#include "model/numbers.h"
#include "widgets/field.h"
#include "widgets/slider.h"
#include "widgets/theme.h"

#define MAX_UNBROKEN_CHARS 10 /* A word this short widens its label, and is never broken. */
#define FIELD_CHARS 6
#define LIST_CHARS 40
#define LIST_HEIGHT 560

struct _BsControlView
{
  GtkBox parent_instance;

  BsDocument *document;
  BsEdit edit;
  BsControlType type;
  gboolean showing;
  double value;
  char *name;

  /* Those that the type has. */
  GtkWidget *label, *slider, *field, *input, *summary, *arrow;
};

G_DEFINE_FINAL_TYPE (BsControlView, bs_control_view, GTK_TYPE_BOX)

static void
apply (BsControlView *self, double value)
{
  g_autoptr (GError) error = NULL;

  if (!self->showing && !bs_document_apply (self->document, self->edit, (BsInput){ value }, &error))
    bs_widget_notify (GTK_WIDGET (self), error->message);
}

static gboolean
apply_text (const char *text, gpointer data, GError **error)
{
  BsControlView *self = data;
  BsInput input = { .text = self->type == BS_CONTROL_TEXT ? text : NULL, .typed = TRUE };
  GtkWidget *row = gtk_widget_get_parent (GTK_WIDGET (self));

  if (!(input.text || bs_parse_number (text, &input.value, error))
      || !bs_document_apply (self->document, self->edit, input, error))
    return FALSE;
  /* Values that depend on each other, as a covariance does on the variances, can thus be typed in any order. */
  if (row && gtk_widget_get_parent (row))
    bs_widget_for_each (gtk_widget_get_parent (row), BS_TYPE_FIELD, bs_field_retry);
  return TRUE;
}

static void
on_clicked (BsControlView *self)
{
  apply (self, self->value == 0);
}

static void
on_switched (BsControlView *self)
{
  apply (self, gtk_switch_get_active (GTK_SWITCH (self->input)));
}

static void
on_chosen (BsControlView *self)
{
  guint chosen = gtk_drop_down_get_selected (GTK_DROP_DOWN (self->input));

  if (chosen != GTK_INVALID_LIST_POSITION)
    apply (self, chosen);
}

static GtkWidget *
append (gpointer box, GtkWidget *child)
{
  gtk_widget_set_valign (child, GTK_ALIGN_CENTER);
  gtk_box_append (box, child);
  return child;
}

/* Asks for little width, and wraps into what it gets. */
static GtkWidget *
label_new (int chars)
{
  return g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "width-chars",
                       chars, "max-width-chars", chars, "hexpand", chars == 1, NULL);
}

static void
add_field (BsControlView *self, gboolean wide)
{
  self->field = append (self, bs_field_new (apply_text, self));
  g_object_set (self->field, "width-chars", wide ? 3 : FIELD_CHARS, "max-width-chars", FIELD_CHARS, "hexpand", wide,
                "xalign", self->type == BS_CONTROL_TEXT ? 0.0 : 1.0, NULL);
}

static void
set_text (BsControlView *self, GtkWidget *label, const char *text)
{
  if (label && bs_label_typeset (GTK_LABEL (label), text, self->document, 1))
    gtk_label_set_wrap_mode (GTK_LABEL (label),
                             g_utf8_strlen (text, -1) <= MAX_UNBROKEN_CHARS ? PANGO_WRAP_WORD : PANGO_WRAP_WORD_CHAR);
}

/* The list is only as wide as its labels insist on, so there a label gives way only when it is very long. */
static void
on_bind_choice (GtkListItemFactory *factory, GtkListItem *item, BsControlView *self)
{
  gboolean in_button = factory == gtk_drop_down_get_factory (GTK_DROP_DOWN (self->input));
  const char *text = gtk_string_object_get_string (gtk_list_item_get_item (item));
  gboolean too_long = !in_button && g_utf8_strlen (text, -1) > LIST_CHARS;

  if (!gtk_list_item_get_child (item))
    gtk_list_item_set_child (
        item, g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "max-width-chars", in_button ? 18 : LIST_CHARS, NULL));
  set_text (self, gtk_list_item_get_child (item), text);
  g_object_set (gtk_list_item_get_child (item), "ellipsize",
                in_button || too_long ? PANGO_ELLIPSIZE_END : PANGO_ELLIPSIZE_NONE, "width-chars",
                too_long ? LIST_CHARS : -1, NULL);
}

/* GTK cuts a list off at 400 pixels, and shows no sign that there is more. */
static void
lengthen_list (GtkWidget *scroller)
{
  gtk_scrolled_window_set_max_content_height (GTK_SCROLLED_WINDOW (scroller), LIST_HEIGHT);
}

/* Long names must not widen the sidebar. */
static GtkWidget *
drop_down_new (BsControlView *self)
{
  g_autoptr (GtkListItemFactory) button = gtk_signal_list_item_factory_new (),
                                 list = gtk_signal_list_item_factory_new ();

  g_signal_connect (button, "bind", G_CALLBACK (on_bind_choice), self);
  g_signal_connect (list, "bind", G_CALLBACK (on_bind_choice), self);
  return g_object_new (GTK_TYPE_DROP_DOWN, "factory", button, "list-factory", list, NULL);
}

/* GTK 4.8 leaves Space to the window, which the keys of a popover do not reach. */
static GtkWidget *
switch_new (void)
{
  GtkWidget *widget = gtk_switch_new ();
  GtkEventController *keys = gtk_shortcut_controller_new ();

  gtk_shortcut_controller_add_shortcut (
      GTK_SHORTCUT_CONTROLLER (keys),
      gtk_shortcut_new (gtk_keyval_trigger_new (GDK_KEY_space, 0), g_object_ref (gtk_activate_action_get ())));
  gtk_widget_add_controller (widget, keys);
  return widget;
}

static void
add_button (BsControlView *self, const BsControl *control)
{
  self->input = append (self, control->icon ? gtk_button_new_from_icon_name (control->icon) : gtk_button_new ());
  gtk_button_set_has_frame (GTK_BUTTON (self->input), !control->icon && control->type == BS_CONTROL_BUTTON);
  gtk_widget_set_hexpand (self->input, !control->icon);
  if (control->action)
    gtk_actionable_set_detailed_action_name (GTK_ACTIONABLE (self->input), control->action);
  else
    g_signal_connect_swapped (self->input, "clicked", G_CALLBACK (on_clicked), self);
  if (control->icon)
    return;

  GtkWidget *row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);
  gtk_button_set_child (GTK_BUTTON (self->input), row);
  self->label = append (row, label_new (1));
  if (control->type == BS_CONTROL_BUTTON)
    {
      g_object_set (self->label, "xalign", 0.5, "justify", GTK_JUSTIFY_CENTER, "max-width-chars", 24, NULL);
      return;
    }
  gtk_widget_add_css_class (self->input, "disclosure");
  gtk_label_set_max_width_chars (GTK_LABEL (self->label), 24);
  self->summary = append (row, g_object_new (GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, "css-classes",
                                             (const char *[]){ "dim-label", NULL }, NULL));
  self->arrow = append (row, g_object_new (GTK_TYPE_IMAGE, "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL));
}

static void
build (BsControlView *self, const BsControl *control)
{
  gboolean title = control->type == BS_CONTROL_TEXT && control->bare && control->colour >= 0;

  if (!control->bare && control->type != BS_CONTROL_BUTTON && control->type != BS_CONTROL_DISCLOSURE)
    self->label =
        append (self, label_new (control->type == BS_CONTROL_SLIDER || control->type == BS_CONTROL_TEXT ? 7 : 1));
  if (title)
    gtk_widget_add_css_class (append (self, adw_bin_new ()), "swatch");

  switch (control->type)
    {
    case BS_CONTROL_SLIDER:
      self->slider = append (self, bs_slider_new (self->document));
      if (control->playable)
        append (self, bs_slider_new_play_button (BS_SLIDER (self->slider)));
      add_field (self, FALSE);
      break;
    case BS_CONTROL_NUMBER:
    case BS_CONTROL_TEXT:
      add_field (self, control->type == BS_CONTROL_TEXT);
      if (title)
        gtk_widget_add_css_class (self->field, "card-title");
      break;
    case BS_CONTROL_CHOICE:
      if (self->label)
        gtk_label_set_max_width_chars (GTK_LABEL (self->label), 20);
      self->input = append (self, drop_down_new (self));
      bs_widget_for_each (self->input, GTK_TYPE_SCROLLED_WINDOW, lengthen_list);
      g_signal_connect_swapped (self->input, "notify::selected", G_CALLBACK (on_chosen), self);
      break;
    case BS_CONTROL_SWITCH:
      gtk_label_set_max_width_chars (GTK_LABEL (self->label), 40);
      self->input = append (self, switch_new ());
      g_signal_connect_swapped (self->input, "notify::active", G_CALLBACK (on_switched), self);
      break;
    case BS_CONTROL_BUTTON:
    case BS_CONTROL_DISCLOSURE:
      add_button (self, control);
      break;
    case BS_CONTROL_HEADING:
      gtk_widget_add_css_class (self->label, "heading");
      break;
    case BS_CONTROL_NOTE:
      gtk_widget_add_css_class (self->label, "note");
      break;
    case BS_CONTROL_COLUMN:
      g_object_set (self->label, "wrap", FALSE, "ellipsize", PANGO_ELLIPSIZE_END, "hexpand", FALSE, "xalign", 1.0,
                    "width-chars", FIELD_CHARS, "max-width-chars", 10, NULL);
      gtk_widget_add_css_class (self->label, "column");
      break;
    case BS_CONTROL_CARD:
    case BS_CONTROL_LABEL:
      break;
    }
  if (control->is_share)
    bs_field_apply_unchanged (BS_FIELD (self->field));
}

/* Returns whether the name changed. */
static gboolean
show_name (BsControlView *self, const BsControl *control)
{
  /* Translators: a control and the class that it belongs to, as in "Prior, salmon". */
  g_autofree char *name =
      control->card ? g_strdup_printf (_ ("%1$s, %2$s"), control->label, control->card) : g_strdup (control->label);
  GtkWidget *named[] = { self->slider, self->field, self->input };

  if (g_strcmp0 (name, self->name) == 0)
    return FALSE;
  set_text (self, self->label, control->label);
  for (guint i = 0; i < G_N_ELEMENTS (named); i++)
    if (named[i])
      bs_widget_set_accessible_name (named[i], name);
  if (!self->label)
    gtk_widget_set_tooltip_text (GTK_WIDGET (self), control->label);
  g_free (self->name);
  self->name = g_steal_pointer (&name);
  return TRUE;
}

/* As many digits as the field has room for. */
static void
show_number (BsControlView *self, double value)
{
  BsDigits exact = bs_format (value, BS_ALL_DIGITS), shown = exact;

  for (int digits = 4; digits >= 2 && g_utf8_strlen (shown.text, -1) > FIELD_CHARS; digits--)
    shown = bs_format (value, digits);
  bs_field_set_value (BS_FIELD (self->field), isnan (value) ? "" : shown.text, isnan (value) ? "" : exact.text);
}

static void
show_text (BsControlView *self, const char *text)
{
  g_autoptr (PangoLayout) layout = strchr (text, '$') ? bs_widget_typeset (self->field, text, self->document) : NULL;

  bs_field_set_rich_value (BS_FIELD (self->field), layout ? pango_layout_get_text (layout) : text,
                           layout ? pango_layout_get_attributes (layout) : NULL, text);
}

static void
show_choices (BsControlView *self, const BsControl *control, gboolean changed)
{
  GListModel *model = gtk_drop_down_get_model (GTK_DROP_DOWN (self->input));
  gboolean same = model && g_list_model_get_n_items (model) == control->choices->len;

  for (guint i = 0; same && i < control->choices->len; i++)
    same = g_str_equal (gtk_string_list_get_string (GTK_STRING_LIST (model), i), control->choices->pdata[i]);
  if (!same)
    {
      g_autoptr (GtkStringList) list = gtk_string_list_new ((const char *const *) control->choices->pdata);

      gtk_drop_down_set_model (GTK_DROP_DOWN (self->input), G_LIST_MODEL (list));
    }
  gtk_drop_down_set_selected (GTK_DROP_DOWN (self->input), (guint) control->value);

  /* The focus goes to the button inside, which GTK leaves without a name. */
  if ((changed || !same) && control->value < control->choices->len)
    {
      g_autofree char *name =
          g_strdup_printf ("%s: %s", self->name, (char *) control->choices->pdata[(guint) control->value]);

      bs_widget_set_accessible_name (gtk_widget_get_first_child (self->input), name);
    }
}

void
bs_control_view_show (BsControlView *self, const BsControl *control)
{
  gboolean moved = self->value != control->value, renamed = show_name (self, control);

  self->showing = TRUE;
  self->value = control->value;
  gtk_widget_set_sensitive (GTK_WIDGET (self), !control->disabled);
  if (self->slider)
    bs_slider_show (BS_SLIDER (self->slider), control);
  if (control->type == BS_CONTROL_TEXT)
    show_text (self, control->text);
  else if (self->field && moved)
    show_number (self, control->value);
  else if (control->type == BS_CONTROL_CHOICE)
    show_choices (self, control, moved || renamed);
  else if (control->type == BS_CONTROL_SWITCH)
    gtk_switch_set_active (GTK_SWITCH (self->input), control->value != 0);
  set_text (self, self->summary, control->text);
  if (control->type == BS_CONTROL_BUTTON
      && (control->value != 0) != ((gtk_widget_get_state_flags (self->input) & GTK_STATE_FLAG_CHECKED) != 0))
    {
      if (control->value != 0)
        gtk_widget_set_state_flags (self->input, GTK_STATE_FLAG_CHECKED, FALSE);
      else
        gtk_widget_unset_state_flags (self->input, GTK_STATE_FLAG_CHECKED);
      gtk_accessible_update_state (GTK_ACCESSIBLE (self->input), GTK_ACCESSIBLE_STATE_PRESSED, control->value != 0, -1);
    }
  if (self->arrow && moved)
    {
      gtk_image_set_from_icon_name (GTK_IMAGE (self->arrow),
                                    control->value != 0 ? "pan-down-symbolic" : "pan-end-symbolic");
      gtk_accessible_update_state (GTK_ACCESSIBLE (self->input), GTK_ACCESSIBLE_STATE_EXPANDED, control->value != 0,
                                   -1);
    }
  self->showing = FALSE;
}

const BsEdit *
bs_control_view_get_edit (BsControlView *self)
{
  return &self->edit;
}

/* GTK repaints the whole window once the changes make more than 30 rectangles, and a slider with its field makes a
 * dozen. A blank node over the control, which is new whenever the control changes, makes them one. */
static void
bs_control_view_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  GskRenderNode *blank =
      gsk_cairo_node_new (&GRAPHENE_RECT_INIT (0, 0, gtk_widget_get_width (widget), gtk_widget_get_height (widget)));

  gtk_snapshot_append_node (snapshot, blank);
  gsk_render_node_unref (blank);
  GTK_WIDGET_CLASS (bs_control_view_parent_class)->snapshot (widget, snapshot);
}

static void
bs_control_view_finalize (GObject *object)
{
  g_object_unref (BS_CONTROL_VIEW (object)->document);
  g_free (BS_CONTROL_VIEW (object)->name);
  G_OBJECT_CLASS (bs_control_view_parent_class)->finalize (object);
}

static void
bs_control_view_class_init (BsControlViewClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = bs_control_view_finalize;
  GTK_WIDGET_CLASS (klass)->snapshot = bs_control_view_snapshot;
}

static void
bs_control_view_init (BsControlView *self)
{
  self->value = NAN;
}

GtkWidget *
bs_control_view_new (BsDocument *document, const BsControl *control)
{
  BsControlView *self = g_object_new (BS_TYPE_CONTROL_VIEW, "spacing", 4, NULL);

  self->document = g_object_ref (document);
  self->edit = control->edit;
  self->edit.key = control->edit.apply ? control->edit.key : NULL;
  self->type = control->type;
  build (self, control);
  return GTK_WIDGET (self);
}
