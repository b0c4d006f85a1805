#include "app/window.h"

#include "app/import/import.h"
#include "model/numbers.h"
#include "model/report.h"

struct _BsWindow
{
  AdwApplicationWindow parent_instance;

  BsDocument *document;
  BsPage *page;
  AdwToast *toast; /* Weak. */

  AdwToastOverlay *toasts;
  GtkMenuButton *panels_button;
};

G_DEFINE_FINAL_TYPE (BsWindow, bs_window, ADW_TYPE_APPLICATION_WINDOW)

BsDocument *
bs_window_get_document (BsWindow *self)
{
  return self->document;
}

BsPage *
bs_window_get_page (BsWindow *self)
{
  return self->page;
}

static void
on_toast_dismissed (BsWindow *self, AdwToast *toast)
{
  if (toast == self->toast)
    g_clear_weak_pointer (&self->toast);
}

void
bs_window_notify (BsWindow *self, const char *message)
{
  AdwToast *toast = adw_toast_new ("");

  /* A toast's own title is markup, and is cut to one line. */
  adw_toast_set_custom_title (toast, g_object_new (GTK_TYPE_LABEL, "label", message, "wrap", TRUE, "wrap-mode",
                                                   PANGO_WRAP_WORD_CHAR, "max-width-chars", 70, NULL));
  adw_toast_set_priority (toast, ADW_TOAST_PRIORITY_HIGH);
  if (self->toast)
    adw_toast_dismiss (self->toast);
  g_set_weak_pointer (&self->toast, toast);
  g_signal_connect_object (toast, "dismissed", G_CALLBACK (on_toast_dismissed), self, G_CONNECT_SWAPPED);
  adw_toast_overlay_add_toast (self->toasts, toast);
}

static void
on_notify (GSimpleAction *action, GVariant *message, gpointer self)
{
  bs_window_notify (self, g_variant_get_string (message, NULL));
}

static void
on_undo (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  bs_document_undo (BS_WINDOW (self)->document);
}

static void
on_redo (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  bs_document_redo (BS_WINDOW (self)->document);
}

static void
on_zoom (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  bs_plot_view_zoom (bs_page_get_plot (BS_WINDOW (self)->page),
                     g_str_equal (g_action_get_name (G_ACTION (action)), "zoom-in") ? 0.8 : 1.25);
}

static void
on_fit (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  bs_plot_view_fit (bs_page_get_plot (BS_WINDOW (self)->page));
}

static void
on_copy_results (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  BsScene scene = bs_document_get_scene (BS_WINDOW (self)->document);

  scene.view.digits = BS_ALL_DIGITS;

  g_autofree char *text = bs_scene_to_text (&scene, scene.view.probe, 1);
  gdk_clipboard_set_text (gtk_widget_get_clipboard (self), text);
  bs_window_notify (self, _ ("Copied the results"));
}

static void
enable (BsWindow *self, const char *name, gboolean enabled)
{
  g_simple_action_set_enabled (G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self), name)), enabled);
}

static void
on_changed (BsWindow *self)
{
  const char *title = bs_document_get_problem (self->document)->title;

  title = title ? title : _ ("Untitled");
  if (g_strcmp0 (title, gtk_window_get_title (GTK_WINDOW (self))) != 0)
    gtk_window_set_title (GTK_WINDOW (self), title);
  enable (self, "undo", bs_document_can_undo (self->document));
  enable (self, "redo", bs_document_can_redo (self->document));
}

static void
bs_window_finalize (GObject *object)
{
  g_clear_weak_pointer (&BS_WINDOW (object)->toast);
  g_object_unref (BS_WINDOW (object)->document);
  G_OBJECT_CLASS (bs_window_parent_class)->finalize (object);
}

static void
bs_window_class_init (BsWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = bs_window_finalize;
  gtk_widget_class_set_template_from_resource (widget_class, "/org/bayescope/Bayescope/window.ui");
  gtk_widget_class_bind_template_child (widget_class, BsWindow, toasts);
  gtk_widget_class_bind_template_child (widget_class, BsWindow, panels_button);
}

static void
bs_window_init (BsWindow *self)
{
  static const GActionEntry actions[] = {
    { "notify", on_notify, "s" },
    { "undo", on_undo },
    { "redo", on_redo },
    { "zoom-in", on_zoom },
    { "zoom-out", on_zoom },
    { "fit", on_fit },
    { "copy-results", on_copy_results },
  };

  gtk_widget_init_template (GTK_WIDGET (self));
  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
}

BsWindow *
bs_window_new (GtkApplication *application, BsDocument *document)
{
  BsWindow *self = g_object_new (BS_TYPE_WINDOW, "application", application, NULL);

  self->document = g_object_ref (document);
  self->page = BS_PAGE (bs_page_new (document));
  adw_toast_overlay_set_child (self->toasts, GTK_WIDGET (self->page));
  gtk_menu_button_set_popover (self->panels_button, bs_page_new_panels_popover (self->page));
  gtk_window_set_focus (GTK_WINDOW (self), GTK_WIDGET (bs_page_get_plot (self->page)));

  g_autoptr (GPropertyAction) working = g_property_action_new ("show-working", self->page, "show-working");
  g_action_map_add_action (G_ACTION_MAP (self), G_ACTION (working));
  bs_import_add_actions (self);
  g_signal_connect_object (document, "changed", G_CALLBACK (on_changed), self, G_CONNECT_SWAPPED);
  on_changed (self);
  return self;
}
