#include "widgets/field.h"

#include "widgets/theme.h"

struct _BsField
{
  GtkEntry parent_instance;

  BsFieldFunc apply;
  gpointer data;
  char *shown, *exact;
  PangoAttrList *attributes; /* Of `shown`. */
  gboolean focused, typed, applies_unchanged;
};

G_DEFINE_FINAL_TYPE (BsField, bs_field, GTK_TYPE_ENTRY)

static gboolean
is_refused (BsField *self)
{
  return gtk_widget_has_css_class (GTK_WIDGET (self), "error");
}

static void
mark (BsField *self, const char *fault)
{
  GtkWidget *widget = GTK_WIDGET (self);

  if (!fault && !is_refused (self))
    return;
  bs_widget_set_style (widget, "error", fault != NULL);
  gtk_widget_set_tooltip_text (widget, fault);
  gtk_accessible_update_state (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_STATE_INVALID,
                               fault ? GTK_ACCESSIBLE_INVALID_TRUE : GTK_ACCESSIBLE_INVALID_FALSE, -1);
}

static void
show_value (BsField *self)
{
  const char *text = self->focused ? self->exact : self->shown;

  if (!g_str_equal (gtk_editable_get_text (GTK_EDITABLE (self)), text))
    gtk_editable_set_text (GTK_EDITABLE (self), text);
  if (self->attributes)
    gtk_entry_set_attributes (GTK_ENTRY (self), self->focused ? NULL : self->attributes);
  self->typed = FALSE;
  mark (self, NULL);
  gtk_editable_select_region (GTK_EDITABLE (self), self->focused ? -1 : 0, 0);
}

/* Applying may lead to a retry of every refused field, so this one must not look refused meanwhile. */
static void
try_text (BsField *self, gboolean quietly)
{
  const char *text = gtk_editable_get_text (GTK_EDITABLE (self));
  g_autoptr (GError) error = NULL;

  self->typed = FALSE;
  mark (self, NULL);
  if (self->applies_unchanged || !g_str_equal (text, self->exact))
    self->apply (text, self->data, &error);
  if (error)
    mark (self, error->message);
  if (error && !quietly)
    bs_widget_notify (GTK_WIDGET (self), error->message);
}

static void
apply_text (BsField *self)
{
  if (self->typed)
    try_text (self, FALSE);
}

void
bs_field_retry (GtkWidget *field)
{
  if (is_refused (BS_FIELD (field)) && !BS_FIELD (field)->typed)
    try_text (BS_FIELD (field), TRUE);
}

gboolean
bs_field_apply_typed (gpointer ancestor)
{
  GtkWidget *focus = gtk_root_get_focus (gtk_widget_get_root (ancestor));
  BsField *self = focus && gtk_widget_is_ancestor (focus, ancestor)
                      ? BS_FIELD (gtk_widget_get_ancestor (focus, BS_TYPE_FIELD))
                      : NULL;

  if (!self || !self->typed)
    return TRUE;

  gboolean was_refused = is_refused (self);
  try_text (self, FALSE);
  return was_refused || !is_refused (self);
}

static void
on_activate (BsField *self)
{
  apply_text (self);
  if (!is_refused (self))
    g_signal_emit_by_name (self, "accepted");
}

static void
on_changed (BsField *self)
{
  self->typed = TRUE;
}

static gboolean
show_when_left (gpointer data)
{
  BsField *self = data;

  if (!self->focused && !self->typed && !is_refused (self))
    show_value (self);
  return G_SOURCE_REMOVE;
}

static void
on_focus_changed (BsField *self, GParamSpec *pspec, GtkEventControllerFocus *focus)
{
  apply_text (self);
  self->focused = gtk_event_controller_focus_contains_focus (focus);
  /* Under X11, giving up the selection now would also undo the one that the next field is about to make. */
  if (!self->focused)
    g_idle_add_full (G_PRIORITY_HIGH_IDLE, show_when_left, g_object_ref (self), g_object_unref);
  else if (!is_refused (self))
    show_value (self);
}

static gboolean
on_escape (GtkWidget *widget, GVariant *arguments, gpointer data)
{
  gboolean edited = BS_FIELD (widget)->typed || is_refused (BS_FIELD (widget));

  show_value (BS_FIELD (widget));
  return edited;
}

void
bs_field_set_rich_value (BsField *self, const char *shown, PangoAttrList *attributes, const char *exact)
{
  if (g_str_equal (shown, self->shown) && g_str_equal (exact, self->exact))
    return;
  if (self->attributes)
    gtk_entry_set_attributes (GTK_ENTRY (self), NULL);
  pango_attr_list_unref (self->attributes);
  self->attributes = pango_attr_list_ref (attributes);
  g_free (self->shown);
  g_free (self->exact);
  self->shown = g_strdup (shown);
  self->exact = g_strdup (exact);
  if (!self->typed)
    show_value (self);
}

void
bs_field_set_value (BsField *self, const char *shown, const char *exact)
{
  bs_field_set_rich_value (self, shown, NULL, exact);
}

void
bs_field_apply_unchanged (BsField *self)
{
  self->applies_unchanged = TRUE;
}

static void
bs_field_finalize (GObject *object)
{
  pango_attr_list_unref (BS_FIELD (object)->attributes);
  g_free (BS_FIELD (object)->shown);
  g_free (BS_FIELD (object)->exact);
  G_OBJECT_CLASS (bs_field_parent_class)->finalize (object);
}

/* What was typed into a field that is going away must not land on whatever takes its place. */
static void
bs_field_unmap (GtkWidget *widget)
{
  show_value (BS_FIELD (widget));
  GTK_WIDGET_CLASS (bs_field_parent_class)->unmap (widget);
}

static void
bs_field_class_init (BsFieldClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = bs_field_finalize;
  GTK_WIDGET_CLASS (klass)->unmap = bs_field_unmap;
  g_signal_new ("accepted", BS_TYPE_FIELD, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  gtk_widget_class_add_binding (GTK_WIDGET_CLASS (klass), GDK_KEY_Escape, 0, on_escape, NULL);
}

static void
bs_field_init (BsField *self)
{
  GtkEventController *focus = gtk_event_controller_focus_new ();

  self->shown = g_strdup ("");
  self->exact = g_strdup ("");
  gtk_editable_set_enable_undo (GTK_EDITABLE (self), FALSE);
  g_signal_connect (self, "changed", G_CALLBACK (on_changed), NULL);
  g_signal_connect (self, "activate", G_CALLBACK (on_activate), NULL);
  g_signal_connect_swapped (focus, "notify::contains-focus", G_CALLBACK (on_focus_changed), self);
  gtk_widget_add_controller (GTK_WIDGET (self), focus);
}

GtkWidget *
bs_field_new (BsFieldFunc apply, gpointer data)
{
  BsField *self = g_object_new (BS_TYPE_FIELD, NULL);

  self->apply = apply;
  self->data = data;
  return GTK_WIDGET (self);
}
