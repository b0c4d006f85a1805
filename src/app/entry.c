#include "app/entry.h"

#include "app/application.h"
#include "io/environment.h"

/* These would otherwise read their variables when they are first needed. */
static void
start_bundled_libraries (GApplication *application, const char *translations)
{
  g_get_system_data_dirs ();
  g_vfs_get_default ();
  g_slist_free (gdk_pixbuf_get_formats ());
  pango_font_map_get_family (pango_cairo_font_map_get_default (), "Cantarell");
  /* GLib names its own folder when it first translates something. */
  g_free (g_format_size (0));
  bindtextdomain ("glib20", translations);
  bindtextdomain ("gtk40", translations);
  bindtextdomain ("libadwaita", translations);
}

int
bs_run_windows (const char *prefix, int argc, char **argv)
{
  g_autofree char *translations = g_build_filename (prefix, "share", "locale", NULL);
  gboolean bundled = bs_environment_use_bundle (prefix);

  gtk_disable_setlocale ();
  g_autoptr (BsApplication) application = bs_application_new ();
  /* "startup" runs the class's own handler, which starts GTK, before this one. */
  if (bundled)
    g_signal_connect (application, "startup", G_CALLBACK (start_bundled_libraries), translations);
  return g_application_run (G_APPLICATION (application), argc, argv);
}
