#include "app/dialogs/shortcuts.h"

#include "app/dialogs/dialogs.h"

#include <adwaita.h>
#include <glib/gi18n.h>

typedef struct
{
  const char *label;
  const char *keys;   /* With spaces between them. NULL begins a group. */
  const char *action; /* NULL if a widget handles the keys. */
  gboolean yields;    /* To the widget in focus. */
} Shortcut;

static const Shortcut shortcuts[] = {
  { N_ ("Documents") },
  { N_ ("New decision problem"), "<Control>n", "app.new::decision" },
  { N_ ("Open a document or a table"), "<Control>o", "win.open" },
  { N_ ("Paste a table or a document"), "<Control>v", "win.paste", TRUE },
  { N_ ("Examples"), "<Control><Shift>o", "win.examples" },
  { N_ ("Save"), "<Control>s", "win.save" },
  { N_ ("Save as"), "<Control><Shift>s", "win.save-as" },
  { N_ ("Close the window"), "<Control>w", "window.close" },
  { N_ ("Quit"), "<Control>q", "app.quit" },

  { N_ ("Editing") },
  { N_ ("Undo"), "<Control>z", "win.undo" },
  { N_ ("Redo"), "<Control><Shift>z <Control>y", "win.redo" },
  { N_ ("Edit the figure"), "<Control><Shift>e", "win.edit-figure" },
  { N_ ("Pin the curves, or let them go"), "<Control>k", "win.pin" },
  { N_ ("Add another pin"), "<Control><Shift>k", "win.add-pin" },
  { N_ ("Apply a typed value"), "Return" },
  { N_ ("Cancel a typed value or a drag"), "Escape" },
  { N_ ("Stop a slow fit or draw"), "Escape", "win.stop", TRUE },

  { N_ ("In the Plot") },
  { N_ ("Pick the next handle"), "space" },
  { N_ ("Pick the previous handle"), "<Shift>space" },
  { N_ ("Move the handle, or pan if none is picked"), "Left Right Up Down" },
  { N_ ("Move the handle in larger steps, with any arrow"), "<Shift>Right" },
  { N_ ("Pan, with any arrow"), "<Control>Right" },
  { N_ ("Add a point in the middle"), "Insert Return" },
  { N_ ("Remove the picked point or note, or hide the label"), "Delete BackSpace" },
  { N_ ("Edit the picked label or note"), "Return" },
  { N_ ("Add a note"), "Menu" },

  { N_ ("View") },
  { N_ ("Zoom in"), "<Control>plus <Control>equal", "win.zoom-in" },
  { N_ ("Zoom out"), "<Control>minus", "win.zoom-out" },
  { N_ ("Fit the plot"), "<Control>0", "win.fit" },
  { N_ ("Show or hide the working"), "F9", "win.show-working" },
  { N_ ("Present"), "F5 F11", "win.present" },
  { N_ ("Stop presenting"), "Escape", "win.stop-presenting", TRUE },

  { N_ ("Lessons") },
  { N_ ("Add a copy of this step"), "<Control>m", "win.add-step" },
  { N_ ("Next step"), "Page_Down", "win.next-step", TRUE },
  { N_ ("Previous step"), "Page_Up", "win.previous-step", TRUE },
  { N_ ("Move the step later"), "<Control><Shift>Page_Down", "win.move-step-later" },
  { N_ ("Move the step earlier"), "<Control><Shift>Page_Up", "win.move-step-earlier" },
  { N_ ("Next step, while presenting"), "Right Down space" },
  { N_ ("Previous step, while presenting"), "Left Up <Shift>space" },
  { N_ ("Show the sliders, while presenting"), "F6", "win.show-controls" },
  { N_ ("Choose panels, while presenting"), "F7", "win.show-panels" },
  { N_ ("Show the probe, while presenting"), "F8", "win.show-probe" },

  { N_ ("Publishing") },
  { N_ ("Export the figure"), "<Control>e", "win.export" },
  { N_ ("Copy the figure"), "<Control><Shift>c", "win.copy-figure" },
  { N_ ("Copy the results"), "<Control><Shift>r", "win.copy-results" },

  { N_ ("General") },
  { N_ ("Help"), "F1", "app.help" },
  { N_ ("Main menu"), "F10" },
  { N_ ("Keyboard shortcuts"), "<Control>question", "win.shortcuts" },
};

void
bs_shortcuts_install (GtkApplication *application)
{
  for (guint i = 0; i < G_N_ELEMENTS (shortcuts); i++)
    if (shortcuts[i].action && !shortcuts[i].yields)
      {
        g_auto (GStrv) keys = g_strsplit (shortcuts[i].keys, " ", -1);

        gtk_application_set_accels_for_action (application, shortcuts[i].action, (const char *const *) keys);
      }
}

void
bs_shortcuts_add_yielding (GtkWidget *widget)
{
  GtkEventController *controller = gtk_shortcut_controller_new ();

  for (guint i = 0; i < G_N_ELEMENTS (shortcuts); i++)
    if (shortcuts[i].yields)
      gtk_shortcut_controller_add_shortcut (GTK_SHORTCUT_CONTROLLER (controller),
                                            gtk_shortcut_new (gtk_shortcut_trigger_parse_string (shortcuts[i].keys),
                                                              gtk_named_action_new (shortcuts[i].action)));
  gtk_widget_add_controller (widget, controller);
}

static GtkWidget *
row_new (const Shortcut *shortcut)
{
  GtkWidget *row = g_object_new (ADW_TYPE_ACTION_ROW, "use-markup", FALSE, "title", _ (shortcut->label), NULL);
  GtkWidget *keys = gtk_shortcut_label_new (shortcut->keys);

  gtk_widget_set_valign (keys, GTK_ALIGN_CENTER);
  adw_action_row_add_suffix (ADW_ACTION_ROW (row), keys);
  return row;
}

void
bs_shortcuts_show (GtkWindow *parent)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  AdwPreferencesPage *page = g_object_new (ADW_TYPE_PREFERENCES_PAGE, "vexpand", TRUE, NULL);
  AdwPreferencesGroup *group = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (shortcuts); i++)
    if (shortcuts[i].keys)
      adw_preferences_group_add (group, row_new (&shortcuts[i]));
    else
      {
        group = g_object_new (ADW_TYPE_PREFERENCES_GROUP, "title", _ (shortcuts[i].label), NULL);
        adw_preferences_page_add (page, group);
      }
  gtk_widget_add_css_class (GTK_WIDGET (page), "key-list");
  gtk_box_append (GTK_BOX (box), adw_header_bar_new ());
  gtk_box_append (GTK_BOX (box), GTK_WIDGET (page));
  bs_dialog_present (g_object_new (ADW_TYPE_WINDOW, "title", _ ("Keyboard Shortcuts"), "content", box, NULL), parent,
                     680, 760);
}
