#include "app/window-private.h"

#include "app/application.h"
#include "app/dialogs/dialogs.h"
#include "app/dialogs/shortcuts.h"
#include "app/settings.h"
#include "widgets/excerpt.h"
#include "widgets/theme.h"

#define MAX_NAME_CHARACTERS 50

/* Each is an action too. */
static const char *const page_properties[] = { "show-working", "edit-figure", "show-controls", "show-panels",
                                               "show-probe" };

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

/* A toast that is up takes the new words. libadwaita 1.2 crashes if one is dismissed while it replaces another. */
void
bs_window_notify (BsWindow *self, const char *message)
{
  g_autofree char *excerpt = bs_excerpt (message, BS_MAX_TEXT_SHOWN);
  AdwToast *toast = self->toast ? g_object_ref (self->toast) : adw_toast_new ("");

  if (!self->toast)
    {
      /* A toast's own title is markup, and is cut to one line. */
      adw_toast_set_custom_title (toast, g_object_new (GTK_TYPE_LABEL, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                                                       "natural-wrap-mode", GTK_NATURAL_WRAP_NONE, "max-width-chars",
                                                       70, NULL));
      g_set_weak_pointer (&self->toast, toast);
      g_signal_connect_object (toast, "dismissed", G_CALLBACK (on_toast_dismissed), self, G_CONNECT_SWAPPED);
    }
  gtk_label_set_text (GTK_LABEL (adw_toast_get_custom_title (toast)), excerpt);
  adw_toast_overlay_add_toast (self->toasts, toast);
}

/* `cookie` is 0 while the session is not held. */
static void
hold_session (BsWindow *self, guint *cookie, gboolean held, GtkApplicationInhibitFlags flags, const char *reason)
{
  GtkApplication *application = GTK_APPLICATION (g_application_get_default ());

  if (held && !*cookie)
    *cookie = gtk_application_inhibit (application, GTK_WINDOW (self), flags, reason);
  else if (!held && *cookie)
    {
      gtk_application_uninhibit (application, *cookie);
      *cookie = 0;
    }
}

static char *
suggest_stem (BsWindow *self)
{
  const char *title = bs_document_get_problem (self->document)->title;
  char *stem =
      self->origin.file ? bs_file_short_name (self->origin.file) : bs_text_flatten (title ? title : _ ("Untitled"));

  if (self->origin.file && strrchr (stem, '.'))
    *strrchr (stem, '.') = '\0';
  else if (g_utf8_strlen (stem, -1) > MAX_NAME_CHARACTERS)
    *g_utf8_offset_to_pointer (stem, MAX_NAME_CHARACTERS) = '\0';

  /* A memory stick's file system refuses these. */
  return g_strstrip (g_strdelimit (stem, "/\\:*?\"<>|", ' '));
}

static void
on_changed (BsWindow *self)
{
  const char *full = bs_document_get_problem (self->document)->title;
  g_autofree char *own = full ? bs_excerpt (full, BS_MAX_TITLE_SHOWN) : NULL;
  g_autofree char *file = self->origin.file ? bs_file_short_name (self->origin.file) : NULL;
  const char *name = own ? own : file ? file : _ ("Untitled"), *below = own && file ? file : "";
  g_autofree char *title = g_strconcat (bs_document_is_modified (self->document) ? "• " : "", name, NULL);
  g_autofree char *whole = g_strconcat (title, *below ? " – " : "", below, NULL);

  if (g_strcmp0 (whole, gtk_window_get_title (GTK_WINDOW (self))) != 0)
    {
      gtk_window_set_title (GTK_WINDOW (self), whole);
      adw_window_title_set_title (self->title, g_strdelimit (title, "\n\r", ' '));
      adw_window_title_set_subtitle (self->title, below);
    }
  g_free (self->context.stem);
  self->context.stem = suggest_stem (self);
  bs_window_update_actions (self);
  hold_session (self, &self->logout_inhibitor, bs_document_is_modified (self->document), GTK_APPLICATION_INHIBIT_LOGOUT,
                _ ("A document has changes that are not saved"));

  g_autoptr (GSList) ready = bs_document_is_busy (self->document) ? NULL : g_steal_pointer (&self->deferred);
  for (GSList *link = ready; link; link = link->next)
    ((BsWindowFunc) link->data) (GTK_WINDOW (self));
}

void
bs_window_set_origin (BsWindow *self, const BsOrigin *origin)
{
  bs_origin_set (&self->origin, origin);
  g_set_object (&self->context.file, self->origin.file);
  bs_recovery_set_origin (self->recovery, origin);

  g_autofree char *path = self->origin.file ? g_file_get_parse_name (self->origin.file) : NULL;
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->title), path);
  on_changed (self);
}

static void
on_recovery_failed (BsWindow *self, const char *cause)
{
  g_autofree char *message = g_strdup_printf (_ ("Unsaved changes would be lost in a crash. %s"), cause);

  bs_window_notify (self, message);
}

static void
drop_document (BsWindow *self)
{
  if (!self->document)
    return;
  g_clear_slist (&self->deferred, NULL);
  g_clear_object (&self->context.table);
  g_clear_object (&self->context.file);
  g_clear_pointer (&self->context.stem, g_free);
  g_signal_handlers_disconnect_by_data (self->document, self);
  g_signal_handlers_disconnect_by_data (self->recovery, self);
  bs_recovery_discard (self->recovery);
  g_clear_object (&self->recovery);
  g_clear_object (&self->document);
  self->context.document = NULL;
}

/* Without a compositor, the space beside a popover's arrow is black. */
static void
drop_arrow (GtkWidget *popover)
{
  gtk_popover_set_has_arrow (GTK_POPOVER (popover), FALSE);
}

/* GTK 4.8 calls a menu button, and the button inside it, by the name of its type. */
static void
name_menu_button (GtkWidget *button)
{
  const char *label = gtk_menu_button_get_label (GTK_MENU_BUTTON (button));

  bs_widget_set_accessible_name (button, label ? label : gtk_widget_get_tooltip_text (button));
}

static void
focus_plot (BsWindow *self)
{
  gtk_window_set_focus (GTK_WINDOW (self), GTK_WIDGET (bs_page_get_plot (self->page)));
}

/* After a choice in a submenu, GTK 4.8 leaves the focus in the closed menu, where no key does anything. */
static void
on_menu_closed (BsWindow *self, GtkWidget *menu)
{
  GtkWidget *focus = gtk_window_get_focus (GTK_WINDOW (self));

  if (focus && gtk_widget_is_ancestor (focus, menu))
    focus_plot (self);
}

void
bs_window_set_document (BsWindow *self, BsDocument *document, BsRecovery *recovery)
{
  gtk_window_set_focus (GTK_WINDOW (self), NULL);
  adw_bin_set_child (self->foot, NULL);
  drop_document (self);
  self->spare = FALSE;
  self->context.document = self->document = g_object_ref (document);
  self->recovery = recovery ? g_object_ref (recovery) : bs_recovery_new ();
  self->page = BS_PAGE (bs_page_new (document));
  if (self->presenting)
    g_object_set (self->page, "presenting", TRUE, NULL);
  gtk_menu_button_set_popover (self->panels_button, bs_page_new_panels_popover (self->page));
  if (!gdk_display_is_composited (gdk_display_get_default ()))
    bs_widget_for_each (self->header, GTK_TYPE_POPOVER, drop_arrow);
  adw_toast_overlay_set_child (self->toasts, GTK_WIDGET (self->page));
  focus_plot (self);

  /* The page gets Escape before the toasts do. */
  bs_shortcuts_add_yielding (GTK_WIDGET (self->page));

  for (guint i = 0; i < G_N_ELEMENTS (page_properties); i++)
    {
      g_autoptr (GPropertyAction) action = g_property_action_new (page_properties[i], self->page, page_properties[i]);

      g_action_map_add_action (G_ACTION_MAP (self), G_ACTION (action));
    }
  g_signal_connect_swapped (document, "changed", G_CALLBACK (on_changed), self);
  g_signal_connect_swapped (self->recovery, "failed", G_CALLBACK (on_recovery_failed), self);
  bs_recovery_follow (self->recovery, document);
  bs_window_set_origin (self, NULL);
}

gboolean
bs_window_is_spare (BsWindow *self)
{
  BsDocument *document = self->document;

  /* The view holds NaNs, so its bytes are compared. A difference in padding errs on the safe side. */
  return self->spare && bs_field_apply_typed (self) && !self->origin.file && !self->saving
         && !bs_document_can_undo (document) && !bs_document_can_redo (document)
         && memcmp (&self->spare_view, bs_document_get_view (document), sizeof (BsView)) == 0;
}

void
bs_window_when_ready (BsWindow *self, BsWindowFunc func)
{
  if (!bs_field_apply_typed (self))
    return;

  /* A slow edit waits for a drag, and a slider that plays is a drag without an end. */
  if (bs_document_is_busy (self->document))
    bs_document_commit (self->document);
  if (!bs_document_is_busy (self->document))
    func (GTK_WINDOW (self));
  else
    {
      self->deferred = g_slist_append (g_slist_remove (self->deferred, func), func);
      bs_window_notify (self, _ ("Waiting for the calculation to finish…"));
    }
}

void
bs_window_set_presenting (BsWindow *self, gboolean presenting)
{
  GtkWindow *window = GTK_WINDOW (self);

  if (presenting == self->presenting)
    return;
  self->presenting = presenting;
  focus_plot (self);
  gtk_window_set_focus_visible (window, FALSE);
  g_object_set (self->page, "presenting", presenting, NULL);
  gtk_widget_set_visible (self->header, !presenting);
  (presenting ? gtk_window_fullscreen : gtk_window_unfullscreen) (window);
  hold_session (self, &self->idle_inhibitor, presenting, GTK_APPLICATION_INHIBIT_IDLE, _ ("Presenting"));
  if (self->toast)
    adw_toast_dismiss (self->toast);
  bs_window_update_actions (self);
}

/* The window manager has its own ways out of full screen. */
static void
on_fullscreened (BsWindow *self)
{
  if (!gtk_window_is_fullscreen (GTK_WINDOW (self)))
    bs_window_set_presenting (self, FALSE);
}

static gboolean
bs_window_close_request (GtkWindow *window)
{
  int width, height;

  gtk_window_get_default_size (window, &width, &height);
  bs_settings_set ("width", (double) width, "height", (double) height, "maximized",
                   (double) gtk_window_is_maximized (window), NULL);
  if (!bs_window_may_close (BS_WINDOW (window)))
    return GDK_EVENT_STOP;
  bs_window_set_presenting (BS_WINDOW (window), FALSE);
  return GTK_WINDOW_CLASS (bs_window_parent_class)->close_request (window);
}

/* The process may end before the window is freed, so the copy for recovery goes as soon as the window does. */
static void
bs_window_unrealize (GtkWidget *widget)
{
  BsWindow *self = BS_WINDOW (widget);

  if (self->document)
    {
      g_signal_handlers_disconnect_by_data (self->document, self);
      bs_recovery_discard (self->recovery);
    }
  hold_session (self, &self->logout_inhibitor, FALSE, GTK_APPLICATION_INHIBIT_LOGOUT, NULL);
  GTK_WIDGET_CLASS (bs_window_parent_class)->unrealize (widget);
}

static void
bs_window_dispose (GObject *object)
{
  BsWindow *self = BS_WINDOW (object);

  if (self->document)
    g_signal_handlers_disconnect_by_data (self->document, self);
  for (guint i = 0; i < G_N_ELEMENTS (page_properties); i++)
    g_action_map_remove_action (G_ACTION_MAP (self), page_properties[i]);
  G_OBJECT_CLASS (bs_window_parent_class)->dispose (object);
  /* GTK 4.8 lets go of a tooltip last of all, which makes the window an action muxer that only another pass frees. */
  G_OBJECT_CLASS (bs_window_parent_class)->dispose (object);
}

static void
bs_window_finalize (GObject *object)
{
  BsWindow *self = BS_WINDOW (object);

  drop_document (self);
  g_clear_weak_pointer (&self->toast);
  bs_origin_clear (&self->origin);
  G_OBJECT_CLASS (bs_window_parent_class)->finalize (object);
}

static void
bs_window_class_init (BsWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = bs_window_dispose;
  G_OBJECT_CLASS (klass)->finalize = bs_window_finalize;
  GTK_WINDOW_CLASS (klass)->close_request = bs_window_close_request;
  widget_class->unrealize = bs_window_unrealize;
  gtk_widget_class_set_template_from_resource (widget_class, "/org/bayescope/Bayescope/window.ui");
  gtk_widget_class_bind_template_child (widget_class, BsWindow, toasts);
  gtk_widget_class_bind_template_child (widget_class, BsWindow, header);
  gtk_widget_class_bind_template_child (widget_class, BsWindow, foot);
  gtk_widget_class_bind_template_child (widget_class, BsWindow, title);
  gtk_widget_class_bind_template_child (widget_class, BsWindow, open_button);
  gtk_widget_class_bind_template_child (widget_class, BsWindow, panels_button);
  gtk_widget_class_bind_template_child (widget_class, BsWindow, menu_button);
}

static void
bs_window_init (BsWindow *self)
{
  /* So that a dialog blocks only its own document. */
  g_autoptr (GtkWindowGroup) group = gtk_window_group_new ();

  gtk_widget_init_template (GTK_WIDGET (self));
  bs_dialog_set_context (GTK_WINDOW (self), &self->context);
  gtk_window_group_add_window (group, GTK_WINDOW (self));
  bs_window_add_actions (self);
  bs_widget_for_each (self->header, GTK_TYPE_MENU_BUTTON, name_menu_button);
  g_signal_connect_object (gtk_menu_button_get_popover (self->menu_button), "closed", G_CALLBACK (on_menu_closed), self,
                           G_CONNECT_SWAPPED);
  bs_window_fit_screen (GTK_WINDOW (self), (int) bs_settings_get ("width", 1400, 1, G_MAXINT16),
                        (int) bs_settings_get ("height", 860, 1, G_MAXINT16));
  if (bs_settings_get ("maximized", 0, 0, 1) != 0)
    gtk_window_maximize (GTK_WINDOW (self));
  g_signal_connect (self, "notify::fullscreened", G_CALLBACK (on_fullscreened), NULL);
}

BsWindow *
bs_window_new (GtkApplication *application, BsDocument *document)
{
  BsWindow *self = g_object_new (BS_TYPE_WINDOW, "application", application, NULL);

  adw_split_button_set_menu_model (self->open_button, bs_application_get_open_menu (BS_APPLICATION (application)));
  bs_window_set_document (self, document, NULL);
  return self;
}
