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
load_colours (GtkCssProvider *provider)
{
  BsStyle style = bs_theme_get_style ();
  g_autoptr (GString) css = g_string_new (NULL);
  g_autofree char *paper = colour_name (&style, BS_PAPER);

  g_string_append_printf (css, "window.paper { background-color: %s; }", paper);
  for (int i = 0; i < BS_PALETTE_SIZE; i++)
    {
      g_autofree char *name = colour_name (&style, i);

      g_string_append_printf (css, ".colour-%d highlight, .colour-%d .swatch { background-color: %s; }", i, i, name);
    }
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
  for (int i = 0; i < BS_PALETTE_SIZE; i++)
    {
      char name[] = "colour-0";

      name[sizeof name - 2] = (char) ('0' + i);
      if (colour >= 0 && colour % BS_PALETTE_SIZE == i)
        gtk_widget_add_css_class (widget, name);
      else
        gtk_widget_remove_css_class (widget, name);
    }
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
