#include "app/dialogs/title-dialog.h"

#include "app/dialogs/dialogs.h"
#include "model/subject.h"
#include "widgets/excerpt.h"
#include "widgets/field.h"
#include "widgets/theme.h"

#define WIDTH 480
#define HEIGHT 340
#define MARGIN 16

static gboolean
apply_title (const char *text, gpointer document, GError **error)
{
  return bs_document_apply (document, BS_EDIT (bs_edit_title, 0, 0), (BsInput){ .text = text }, error);
}

static gboolean
apply_description (GtkWindow *dialog, GtkTextBuffer *buffer)
{
  g_autofree char *text = NULL;

  g_object_get (buffer, "text", &text, NULL);
  gtk_window_set_focus (dialog, NULL);
  if (gtk_text_buffer_get_modified (buffer))
    bs_document_apply (bs_dialog_get_context (dialog)->document, BS_EDIT (bs_edit_description, 0, 0),
                       (BsInput){ .text = text }, NULL);
  return GDK_EVENT_PROPAGATE;
}

static void
append_labelled (GtkWidget *box, const char *label, GtkWidget *child, GtkWidget *input)
{
  gtk_box_append (GTK_BOX (box), g_object_new (GTK_TYPE_LABEL, "label", label, "xalign", 0.0, "css-classes",
                                               (const char *[]){ "heading", NULL }, NULL));
  gtk_box_append (GTK_BOX (box), child);
  bs_widget_set_accessible_name (input, label);
}

void
bs_title_dialog_show (GtkWindow *parent)
{
  BsDocument *document = bs_dialog_get_context (parent)->document;
  const BsProblem *problem = bs_document_get_problem (document);
  g_autofree char *title = bs_excerpt (problem->title ? problem->title : "", BS_MAX_TITLE_SHOWN);
  g_autofree char *description = bs_excerpt (problem->description ? problem->description : "", BS_MAX_TEXT_SHOWN);
  GtkWidget *field = bs_field_new (apply_title, document), *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  GtkWidget *form = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 8, "margin-start",
                                  MARGIN, "margin-end", MARGIN, "margin-top", MARGIN, "margin-bottom", MARGIN, NULL);
  GtkWidget *text = g_object_new (GTK_TYPE_TEXT_VIEW, "wrap-mode", GTK_WRAP_WORD_CHAR, "accepts-tab", FALSE,
                                  "left-margin", 8, "right-margin", 8, "top-margin", 6, "bottom-margin", 6, NULL);
  GtkWidget *dialog = g_object_new (ADW_TYPE_WINDOW, "title", _ ("Title and Description"), "content", box, NULL);
  GtkTextBuffer *buffer = gtk_text_view_get_buffer (GTK_TEXT_VIEW (text));

  bs_field_set_value (BS_FIELD (field), title, title);
  gtk_text_buffer_set_text (buffer, description, -1);
  gtk_text_buffer_set_modified (buffer, FALSE);
  append_labelled (form, _ ("Title"), field, field);
  append_labelled (form, _ ("Description"),
                   g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", text, "has-frame", TRUE, "vexpand", TRUE, NULL),
                   text);
  gtk_box_append (GTK_BOX (box), adw_header_bar_new ());
  gtk_box_append (GTK_BOX (box), form);
  g_signal_connect_swapped (field, "accepted", G_CALLBACK (gtk_window_close), dialog);
  g_signal_connect (dialog, "close-request", G_CALLBACK (apply_description), buffer);
  bs_dialog_present (dialog, parent, WIDTH, HEIGHT);
  gtk_widget_grab_focus (field);
}
