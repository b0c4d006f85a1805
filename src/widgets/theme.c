#include "widgets/theme.h"

#define USUAL_DPI 96.0

BsStyle
bs_theme_get_style (void)
{
  AdwStyleManager *manager = adw_style_manager_get_default ();
  int dpi;

  g_object_get (gtk_settings_get_default (), "gtk-xft-dpi", &dpi, NULL);
  return (BsStyle){
    .theme = adw_style_manager_get_dark (manager) ? BS_THEME_DARK : BS_THEME_LIGHT,
    .zoom = fmax (round (20 * dpi / 1024.0 / USUAL_DPI) / 20, 1),
    .high_contrast = adw_style_manager_get_high_contrast (manager),
    .interactive = TRUE,
    .with_probe = TRUE,
  };
}

GdkRGBA
bs_theme_colour (const BsStyle *style, int colour)
{
  BsRgb rgb = bs_palette_colour (style->theme, style->high_contrast, colour);

  return (GdkRGBA){ (float) rgb.red, (float) rgb.green, (float) rgb.blue, 1 };
}

static char *
colour_name (const BsStyle *style, int colour)
{
  return gdk_rgba_to_string ((GdkRGBA[]){ bs_theme_colour (style, colour) });
}

static void
add_rule (GString *css, const char *scope, int colour, BsRgb rgb)
{
  g_string_append_printf (css,
                          "%s .colour-%d highlight, %s .colour-%d .swatch { background-color: rgb(%.0f, %.0f, %.0f); }",
                          scope, colour, scope, colour, 255 * rgb.red, 255 * rgb.green, 255 * rgb.blue);
}

static void
load_colours (GtkCssProvider *provider)
{
  BsStyle style = bs_theme_get_style ();
  g_autoptr (GString) css = g_string_new (NULL);
  g_autofree char *paper = colour_name (&style, BS_PAPER);

  g_string_append_printf (css, "window.paper { background-color: %s; }", paper);
  for (int i = 0; i < BS_MAX_CLASSES; i++)
    add_rule (css, "", i, bs_palette_colour (style.theme, style.high_contrast, i));
  gtk_css_provider_load_from_data (provider, css->str, -1);
}

void
bs_theme_install (void)
{
  g_autoptr (GtkCssProvider) provider = gtk_css_provider_new ();
  AdwStyleManager *manager = adw_style_manager_get_default ();

  load_colours (provider);
  g_signal_connect_object (manager, "notify::dark", G_CALLBACK (load_colours), provider, G_CONNECT_SWAPPED);
  g_signal_connect_object (manager, "notify::high-contrast", G_CALLBACK (load_colours), provider, G_CONNECT_SWAPPED);
  gtk_style_context_add_provider_for_display (gdk_display_get_default (), GTK_STYLE_PROVIDER (provider),
                                              GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
}

void
bs_widget_set_colour (GtkWidget *widget, int colour)
{
  g_autofree char *name = g_strdup_printf ("colour-%d", colour);
  const char *old = g_object_get_data (G_OBJECT (widget), "colour");

  if (g_strcmp0 (old, name) == 0)
    return;
  if (old)
    gtk_widget_remove_css_class (widget, old);
  gtk_widget_add_css_class (widget, name);
  g_object_set_data_full (G_OBJECT (widget), "colour", g_steal_pointer (&name), g_free);
}

void
bs_class_colours_show (BsClassColours *self, GtkWidget *page, const guint32 *colours)
{
  BsTheme theme = self->provider ? bs_theme_get_style ().theme : self->theme;

  if (theme == self->theme && memcmp (self->colours, colours, sizeof self->colours) == 0)
    return;

  g_autofree char *scope = g_strdup_printf ("#page-%p", (gpointer) page);
  g_autoptr (GString) css = g_string_new (NULL);

  bs_class_colours_clear (self);
  *self = (BsClassColours){ gtk_css_provider_new (), .theme = bs_theme_get_style ().theme };
  memcpy (self->colours, colours, sizeof self->colours);
  for (int i = 0; i < BS_MAX_CLASSES; i++)
    if (colours[i])
      add_rule (css, scope, i, bs_palette_adapt (self->theme, colours[i]));
  gtk_widget_set_name (page, scope + 1);
  gtk_css_provider_load_from_data (self->provider, css->str, -1);
  gtk_style_context_add_provider_for_display (gdk_display_get_default (), GTK_STYLE_PROVIDER (self->provider),
                                              GTK_STYLE_PROVIDER_PRIORITY_APPLICATION + 1);
}

void
bs_class_colours_clear (BsClassColours *self)
{
  if (self->provider)
    gtk_style_context_remove_provider_for_display (gdk_display_get_default (), GTK_STYLE_PROVIDER (self->provider));
  g_clear_object (&self->provider);
}

void
bs_widget_notify (GtkWidget *widget, const char *message)
{
  gtk_widget_activate_action (widget, "win.notify", "s", message);
}

void
bs_widget_set_accessible_name (GtkWidget *widget, const char *name)
{
  gtk_accessible_update_property (GTK_ACCESSIBLE (widget), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
}
