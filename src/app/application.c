#include "app/application.h"

#include "app/dialogs/manual/manual.h"
#include "app/dialogs/shortcuts.h"
#include "app/launch.h"
#include "app/open.h"
#include "app/origin.h"
#include "app/settings.h"
#include "io/environment.h"
#include "io/examples.h"

#define MAX_FOLDER_CHARACTERS 36

#define ICON_DELAY_MS 300

struct _BsApplication
{
  AdwApplication parent_instance;

  GMenu *open_menu, *recent;
  gboolean recovery_offered;
};

G_DEFINE_FINAL_TYPE (BsApplication, bs_application, ADW_TYPE_APPLICATION)

GtkWindow *
bs_application_show (BsApplication *self, const BsProblem *problem, const BsView *view)
{
  g_autoptr (BsDocument) document = bs_document_new (problem, view);
  GtkWindow *window = GTK_WINDOW (bs_window_new (GTK_APPLICATION (self), document));

  gtk_window_present (window);
  return window;
}

GMenuModel *
bs_application_get_open_menu (BsApplication *self)
{
  return G_MENU_MODEL (self->open_menu);
}

static GMenuItem *
recent_item_new (const char *uri)
{
  g_autoptr (GFile) file = g_file_new_for_uri (uri);
  g_autofree char *name = bs_file_short_name (file), *folder = bs_file_short_folder (file);
  g_autoptr (GString) label = g_string_new (name);
  glong excess = MAX (g_utf8_strlen (folder, -1) - MAX_FOLDER_CHARACTERS, 0);

  g_string_append_printf (label, "  –  %s%s", excess ? "…" : "", g_utf8_offset_to_pointer (folder, excess));

  /* One underscore would mark a mnemonic. */
  g_string_replace (label, "_", "__", 0);

  GMenuItem *item = g_menu_item_new (label->str, NULL);
  g_menu_item_set_action_and_target (item, "win.open-uri", "s", uri);
  return item;
}

static void
list_recent (BsApplication *self)
{
  g_auto (GStrv) uris = bs_settings_get_recent ();

  g_menu_remove_all (self->recent);
  for (char **uri = uris; *uri; uri++)
    {
      g_autoptr (GMenuItem) item = recent_item_new (*uri);

      g_menu_append_item (self->recent, item);
    }
  g_simple_action_set_enabled (G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self), "clear-recent")),
                               uris[0] != NULL);
}

void
bs_application_set_recent (BsApplication *self, GFile *file, gboolean listed)
{
  gboolean allowed;

  g_object_get (gtk_settings_get_default (), "gtk-recent-files-enabled", &allowed, NULL);
  bs_settings_set_recent (file, listed && allowed);
  list_recent (self);
}

static void
on_clear_recent (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  bs_application_set_recent (self, NULL, FALSE);
}

static void
on_new (GSimpleAction *action, GVariant *key, gpointer self)
{
  bs_open_new (g_variant_get_string (key, NULL));
}

static void
on_help (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  GtkWindow *window = gtk_application_get_active_window (self);

  if (BS_IS_WINDOW (window))
    bs_manual_show (window, bs_document_get_problem (bs_window_get_document (BS_WINDOW (window))));
}

/* Each window with changes stays to ask. */
static void
on_quit (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_autolist (GtkWindow) windows =
      g_list_copy_deep (gtk_application_get_windows (self), (GCopyFunc) (void (*) (void)) g_object_ref, NULL);

  for (GList *link = windows; link; link = link->next)
    gtk_window_close (link->data);
}

static void
on_scheme_changed (AdwStyleManager *manager)
{
  bs_settings_set ("color-scheme", (double) adw_style_manager_get_color_scheme (manager), NULL);
}

static void
offer_recovery (BsApplication *self)
{
  if (!self->recovery_offered)
    bs_open_offer_recovery ();
  self->recovery_offered = TRUE;
}

static void
bs_application_activate (GApplication *application)
{
  bs_open_start ();
  offer_recovery (BS_APPLICATION (application));
}

static void
bs_application_open (GApplication *application, GFile **files, int n_files, const char *hint)
{
  BsWindow *from = bs_open_any_window ();

  for (int i = 0; i < n_files; i++)
    bs_open_file (from, files[i], NULL);
  offer_recovery (BS_APPLICATION (application));
}

/* Unlike "open", this can send an error back to the terminal of a second process. */
static int
bs_application_command_line (GApplication *application, GApplicationCommandLine *command_line)
{
  GVariantDict *options = g_application_command_line_get_options_dict (command_line);
  const char *example = NULL;

  if (g_variant_dict_lookup (options, "example", "&s", &example))
    bs_open_example (NULL, example);
  if (g_variant_dict_contains (options, G_OPTION_REMAINING))
    bs_launch_open (command_line, bs_open_any_window ());
  else if (!example)
    bs_open_start ();
  offer_recovery (BS_APPLICATION (application));
  return EXIT_SUCCESS;
}

/* In the process that was launched. An unknown example is refused before a display is needed. */
static int
bs_application_handle_local_options (GApplication *application, GVariantDict *options)
{
  g_autoptr (GError) error = NULL;
  const char *example;
  BsView view;

  if (g_variant_dict_lookup (options, "example", "&s", &example))
    bs_problem_unref (bs_example_load (example, &view, &error));
  if (!error)
    bs_launch_prepare (application, options, &error);
  if (error)
    g_printerr ("bayescope: %s\n", error->message);
  return error ? EXIT_FAILURE : -1;
}

static void
set_up_style (BsApplication *self)
{
  AdwStyleManager *manager = adw_style_manager_get_default ();
  g_autoptr (GPropertyAction) scheme = g_property_action_new ("color-scheme", manager, "color-scheme");
  g_autoptr (GtkCssProvider) provider = gtk_css_provider_new ();

  adw_style_manager_set_color_scheme (
      manager,
      (AdwColorScheme) bs_settings_get ("color-scheme", ADW_COLOR_SCHEME_DEFAULT, 0, ADW_COLOR_SCHEME_FORCE_DARK));
  g_signal_connect (manager, "notify::color-scheme", G_CALLBACK (on_scheme_changed), NULL);
  g_action_map_add_action (G_ACTION_MAP (self), G_ACTION (scheme));
  gtk_css_provider_load_from_resource (provider, "/org/bayescope/Bayescope/window.css");
  gtk_style_context_add_provider_for_display (gdk_display_get_default (), GTK_STYLE_PROVIDER (provider),
                                              GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
}

/* On X11 this renders the icon at several sizes, which can wait until the first frame is up. */
static void
set_icon (gpointer unused)
{
  gtk_window_set_default_icon_name (BS_APP_ID);
}

static void
bs_application_startup (GApplication *application)
{
  static const GActionEntry actions[] = {
    { "new", on_new, "s" },
    { "clear-recent", on_clear_recent },
    { "help", on_help },
    { "quit", on_quit },
  };
  BsApplication *self = BS_APPLICATION (application);
  g_autoptr (GMenu) others = g_menu_new ();

  G_APPLICATION_CLASS (bs_application_parent_class)->startup (application);
  /* Windows' own font is much smaller than libadwaita's controls are made for. */
  if (BS_ON_WINDOWS)
    g_object_set (gtk_settings_get_default (), "gtk-font-name", "Cantarell 11", "gtk-hint-font-metrics", TRUE, NULL);
  /* GTK reads GSK_RENDERER only at the first window, so that would have to stay set. See disable_gl. */
  if (!g_getenv ("GSK_RENDERER"))
    g_object_set_data (G_OBJECT (gdk_display_get_default ()), "gsk-renderer", (gpointer) "cairo");
  set_up_style (self);
  g_timeout_add_once (ICON_DELAY_MS, set_icon, NULL);
  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  bs_shortcuts_install (GTK_APPLICATION (self));
  list_recent (self);
  g_menu_append (others, _ ("_Paste a Table"), "win.paste");
  g_menu_append (others, _ ("_Clear Recent Files"), "app.clear-recent");
  g_menu_append_section (self->open_menu, NULL, G_MENU_MODEL (self->recent));
  g_menu_append_section (self->open_menu, NULL, G_MENU_MODEL (others));
}

static void
bs_application_finalize (GObject *object)
{
  g_object_unref (BS_APPLICATION (object)->open_menu);
  g_object_unref (BS_APPLICATION (object)->recent);
  G_OBJECT_CLASS (bs_application_parent_class)->finalize (object);
}

static void
bs_application_class_init (BsApplicationClass *klass)
{
  GApplicationClass *application_class = G_APPLICATION_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = bs_application_finalize;
  application_class->activate = bs_application_activate;
  application_class->open = bs_application_open;
  application_class->command_line = bs_application_command_line;
  application_class->handle_local_options = bs_application_handle_local_options;
  application_class->startup = bs_application_startup;
}

static void
bs_application_init (BsApplication *self)
{
  self->open_menu = g_menu_new ();
  self->recent = g_menu_new ();
  g_signal_connect_after (self, "startup", bs_environment_restore, NULL);
  g_application_add_main_option (G_APPLICATION (self), "example", 0, 0, G_OPTION_ARG_STRING,
                                 _ ("Open a bundled example"), "NAME");
  g_application_add_main_option (G_APPLICATION (self), G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, "", NULL);
}

/* Without a GPU, GTK's default renderer takes several times as long a frame as its cairo renderer, and merely loading
 * the software GL driver costs about 100 MB. The plot is drawn by cairo either way. The user's own choice wins. */
static void
disable_gl (void)
{
  gboolean old = gtk_get_minor_version () < 16;
  const char *name = old ? "GDK_DEBUG" : "GDK_DISABLE", *others = g_getenv (name);
  g_autofree char *value = g_strjoin (",", old ? "gl-disable" : "gl,vulkan", others, NULL);

  if (!g_getenv ("GSK_RENDERER"))
    bs_environment_lend (name, value);
}

BsApplication *
bs_application_new (void)
{
  disable_gl ();
  g_set_application_name ("Bayescope");
  return g_object_new (BS_TYPE_APPLICATION, "application-id", BS_APP_ID, "flags",
                       G_APPLICATION_HANDLES_OPEN | G_APPLICATION_HANDLES_COMMAND_LINE, NULL);
}
