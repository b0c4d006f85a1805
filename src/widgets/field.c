#include "widgets/field.h"

#include "widgets/theme.h"

struct _BsField
{
  GtkEntry parent_instance;

  BsFieldFunc apply;
  gpointer data;
  char *shown, *exact;
  gboolean focused, typed;
};

G_DEFINE_FINAL_TYPE (BsField, bs_field, GTK_TYPE_ENTRY)

static void
mark (BsField *self, const char *fault)
{
  GtkWidget *widget = GTK_WIDGET (self);

  if (!fault && !gtk_widget_has_css_class (widget, "error"))
    return;
  (fault ? gtk_widget_add_css_class : gtk_widget_remove_css_class) (widget, "error");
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
  self->typed = FALSE;
  mark (self, NULL);
}

static void
apply_text (BsField *self)
{
  const char *text = gtk_editable_get_text (GTK_EDITABLE (self));
  g_autoptr (GError) error = NULL;

  if (!self->typed)
    return;
  self->typed = FALSE;
  if (!g_str_equal (text, self->exact))
    self->apply (text, self->data, &error);
  mark (self, error ? error->message : NULL);
  if (error)
    bs_widget_notify (GTK_WIDGET (self), error->message);
}

static void
on_changed (BsField *self)
{
  self->typed = TRUE;
}

static void
on_focus_changed (BsField *self, GParamSpec *pspec, GtkEventControllerFocus *focus)
{
  apply_text (self);
  self->focused = gtk_event_controller_focus_contains_focus (focus);
  if (gtk_widget_has_css_class (GTK_WIDGET (self), "error"))
    return;
  show_value (self);
  gtk_editable_select_region (GTK_EDITABLE (self), self->focused ? -1 : 0, 0);
}

static gboolean
on_escape (GtkWidget *widget, GVariant *arguments, gpointer data)
{
  gboolean edited = BS_FIELD (widget)->typed || gtk_widget_has_css_class (widget, "error");

  show_value (BS_FIELD (widget));
  return edited;
}

void
bs_field_set_value (BsField *self, const char *shown, const char *exact)
{
  if (g_str_equal (shown, self->shown) && g_str_equal (exact, self->exact))
    return;
  g_free (self->shown);
  g_free (self->exact);
  self->shown = g_strdup (shown);
  self->exact = g_strdup (exact);
  show_value (self);
}

static void
bs_field_finalize (GObject *object)
{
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
  g_signal_connect (self, "activate", G_CALLBACK (apply_text), NULL);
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
