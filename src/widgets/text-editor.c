#include "widgets/text-editor.h"

#include "plot/figure-form.h"
#include "widgets/field.h"
#include "widgets/form-view.h"

#define WIDTH 360

struct _BsTextEditor
{
  GtkPopover parent_instance;

  BsDocument *document;
  GtkBox *box;
  guint idle;
  int subject; /* A label's id, or a note's index. */
  GQuark own;  /* 0 for a note. */
  gboolean can_lead;
  guint n_notes;
};

G_DEFINE_FINAL_TYPE (BsTextEditor, bs_text_editor, GTK_TYPE_POPOVER)

static BsForm *
make_form (BsTextEditor *self)
{
  const BsRetouch *figure = bs_document_get_problem (self->document)->figure;
  const BsLabelChange *change = self->own ? bs_retouch_find_label (figure, self->subject) : NULL;

  if (figure->notes->len != self->n_notes || (change && change->hidden))
    return NULL;
  return self->own ? bs_label_form_new (figure, self->subject, self->own, self->can_lead)
                   : bs_note_form_new (figure, self->subject);
}

static void
refresh (gpointer data)
{
  BsTextEditor *self = data;
  g_autoptr (BsForm) form = make_form (self);

  self->idle = 0;
  if (form)
    bs_form_view_show (self->box, self->document, form);
  else
    gtk_popover_popdown (GTK_POPOVER (self));
}

/* The control that made the change is still at work. A closed editor stays around, and must cost a drag nothing. */
static void
on_changed (BsTextEditor *self)
{
  if (!self->idle && gtk_widget_get_visible (GTK_WIDGET (self)))
    self->idle = g_idle_add_once (refresh, self);
}

/* A click beside the popover keeps what was typed. */
static void
bs_text_editor_unmap (GtkWidget *widget)
{
  bs_field_apply_typed (widget);
  GTK_WIDGET_CLASS (bs_text_editor_parent_class)->unmap (widget);
}

static void
bs_text_editor_dispose (GObject *object)
{
  BsTextEditor *self = BS_TEXT_EDITOR (object);

  G_OBJECT_CLASS (bs_text_editor_parent_class)->dispose (object);
  g_clear_handle_id (&self->idle, g_source_remove);
  g_clear_object (&self->document);
}

static void
bs_text_editor_class_init (BsTextEditorClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = bs_text_editor_dispose;
  GTK_WIDGET_CLASS (klass)->unmap = bs_text_editor_unmap;
}

static void
bs_text_editor_init (BsTextEditor *self)
{
  self->box = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "width-request", WIDTH,
                            "css-classes", (const char *[]){ "form", NULL }, NULL);
  gtk_popover_set_child (GTK_POPOVER (self), GTK_WIDGET (self->box));
}

GtkWidget *
bs_text_editor_new (BsDocument *document, const BsHandle *handle)
{
  BsTextEditor *self = g_object_new (BS_TYPE_TEXT_EDITOR, NULL);

  self->document = g_object_ref (document);
  self->subject = handle->edit.i;
  self->own = g_quark_from_string (handle->own);
  self->can_lead = handle->can_lead;
  self->n_notes = bs_document_get_problem (document)->figure->notes->len;
  refresh (self);
  g_signal_connect_object (document, "changed", G_CALLBACK (on_changed), self, G_CONNECT_SWAPPED);

  GtkWidget *field = GTK_WIDGET (self->box);
  while (!BS_IS_FIELD (field))
    field = gtk_widget_get_first_child (field);
  g_signal_connect_swapped (field, "accepted", G_CALLBACK (gtk_popover_popdown), self);
  return GTK_WIDGET (self);
}
