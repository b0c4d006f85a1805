#include "app/application.h"

#include "app/window.h"
#include "io/document-json.h"
#include "io/examples.h"
#include "io/file.h"
#include "widgets/theme.h"

struct _BsApplication
{
  AdwApplication parent_instance;

  char *example;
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

static void
show_example (BsApplication *self, const char *name)
{
  BsView view;
  g_autoptr (BsProblem) problem = bs_example_load (name, &view, NULL);

  if (problem)
    bs_application_show (self, problem, &view);
}

static void
on_example (GSimpleAction *action, GVariant *name, gpointer self)
{
  show_example (self, g_variant_get_string (name, NULL));
}

static void
bs_application_activate (GApplication *application)
{
  g_autofree char *example = g_steal_pointer (&BS_APPLICATION (application)->example);

  show_example (BS_APPLICATION (application), example ? example : bs_example_names[0]);
}

static void
bs_application_open (GApplication *application, GFile **files, int n_files, const char *hint)
{
  for (int i = 0; i < n_files; i++)
    {
      g_autofree char *name = g_file_get_parse_name (files[i]);
      g_autoptr (GError) error = NULL;
      g_autoptr (GBytes) bytes = bs_file_read (g_file_peek_path (files[i]), NULL, &error);
      BsView view;
      g_autoptr (BsProblem) problem = bytes ? bs_document_read (bytes, name, &view, &error) : NULL;

      if (problem)
        bs_application_show (BS_APPLICATION (application), problem, &view);
      else
        g_printerr ("bayescope: %s\n", error->message);
    }
}

static int
bs_application_handle_local_options (GApplication *application, GVariantDict *options)
{
  BsApplication *self = BS_APPLICATION (application);
  g_autoptr (GError) error = NULL;
  BsView view;

  if (!g_variant_dict_lookup (options, "example", "s", &self->example))
    return -1;

  g_autoptr (BsProblem) problem = bs_example_load (self->example, &view, &error);
  if (!problem || !g_application_register (application, NULL, &error))
    {
      g_printerr ("bayescope: %s\n", error->message);
      return EXIT_FAILURE;
    }
  if (!g_application_get_is_remote (application))
    return -1;
  g_action_group_activate_action (G_ACTION_GROUP (self), "example", g_variant_new_string (self->example));
  g_dbus_connection_flush_sync (g_application_get_dbus_connection (application), NULL, NULL);
  return EXIT_SUCCESS;
}

static void
bs_application_startup (GApplication *application)
{
  static const GActionEntry actions[] = { { "example", on_example, "s" } };
  static const char *const shortcuts[][4] = {
    { "win.undo", "<Control>z" },
    { "win.redo", "<Control><Shift>z", "<Control>y" },
    { "win.zoom-in", "<Control>plus", "<Control>equal" },
    { "win.zoom-out", "<Control>minus" },
    { "win.fit", "<Control>0" },
    { "win.show-working", "F9" },
    { "window.close", "<Control>w" },
  };

  G_APPLICATION_CLASS (bs_application_parent_class)->startup (application);
  bs_theme_install ();
  gtk_window_set_default_icon_name (BS_APP_ID);
  g_action_map_add_action_entries (G_ACTION_MAP (application), actions, G_N_ELEMENTS (actions), application);
  for (guint i = 0; i < G_N_ELEMENTS (shortcuts); i++)
    gtk_application_set_accels_for_action (GTK_APPLICATION (application), shortcuts[i][0], shortcuts[i] + 1);
}

static void
bs_application_finalize (GObject *object)
{
  g_free (BS_APPLICATION (object)->example);
  G_OBJECT_CLASS (bs_application_parent_class)->finalize (object);
}

static void
bs_application_class_init (BsApplicationClass *klass)
{
  GApplicationClass *application_class = G_APPLICATION_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = bs_application_finalize;
  application_class->activate = bs_application_activate;
  application_class->open = bs_application_open;
  application_class->handle_local_options = bs_application_handle_local_options;
  application_class->startup = bs_application_startup;
}

static void
bs_application_init (BsApplication *self)
{
  g_application_add_main_option (G_APPLICATION (self), "example", 0, 0, G_OPTION_ARG_STRING,
                                 _ ("Open a bundled example"), "NAME");
}

/* Without a GPU, GTK's default renderer takes several times as long a frame as its cairo renderer, and merely loading
 * the software GL driver costs about 100 MB. The plot is drawn by cairo either way. The user's own choice wins. */
static void
choose_renderer (void)
{
  if (g_getenv ("GSK_RENDERER"))
    return;
  g_setenv ("GSK_RENDERER", "cairo", FALSE);
  if (gtk_get_minor_version () < 16)
    g_setenv ("GDK_DEBUG", "gl-disable", FALSE);
  else
    g_setenv ("GDK_DISABLE", "gl,vulkan", FALSE);
}

BsApplication *
bs_application_new (void)
{
  choose_renderer ();
  g_set_application_name ("Bayescope");
  return g_object_new (BS_TYPE_APPLICATION, "application-id", BS_APP_ID, "flags", G_APPLICATION_HANDLES_OPEN, NULL);
}
