#include "widgets/theme.h"

#include "model/retouch.h"
#include "plot/typeset.h"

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

static void
add_background (GString *css, BsRgb rgb)
{
  g_string_append_printf (css, " { background-color: rgb(%.0f, %.0f, %.0f); }", 255 * rgb.red, 255 * rgb.green,
                          255 * rgb.blue);
}

void
bs_class_colours_show (BsClassColours *self, GtkWidget *page, const guint32 *colours, const BsStyle *style)
{
  if (self->provider && style->theme == self->theme && style->high_contrast == self->high_contrast
      && memcmp (self->colours, colours, sizeof self->colours) == 0)
    return;

  g_autofree char *scope = g_strdup_printf ("page-%p", (gpointer) page);
  g_autoptr (GString) css = g_string_new ("window.paper");

  bs_class_colours_clear (self);
  *self = (BsClassColours){ gtk_css_provider_new (), style->theme, style->high_contrast };
  memcpy (self->colours, colours, sizeof self->colours);
  add_background (css, bs_palette_colour (self->theme, self->high_contrast, BS_PAPER));
  for (int i = 0; i < BS_MAX_CLASSES; i++)
    {
      g_string_append_printf (css, "#%s .colour-%d highlight, #%s .colour-%d .swatch", scope, i, scope, i);
      add_background (css, colours[i] ? bs_palette_adapt (self->theme, colours[i])
                                      : bs_palette_colour (self->theme, self->high_contrast, i));
    }
  gtk_widget_set_name (page, scope);
  gtk_css_provider_load_from_data (self->provider, css->str, -1);
  gtk_style_context_add_provider_for_display (gdk_display_get_default (), GTK_STYLE_PROVIDER (self->provider),
                                              GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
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

void
bs_widget_set_style (gpointer widget, const char *name, gboolean on)
{
  (on ? gtk_widget_add_css_class : gtk_widget_remove_css_class) (widget, name);
}

void
bs_widget_for_each (GtkWidget *widget, GType type, void (*func) (GtkWidget *))
{
  if (G_TYPE_CHECK_INSTANCE_TYPE (widget, type))
    func (widget);
  else
    for (GtkWidget *child = gtk_widget_get_first_child (widget); child; child = gtk_widget_get_next_sibling (child))
      bs_widget_for_each (child, type, func);
}

PangoLayout *
bs_widget_typeset (GtkWidget *widget, const char *text, BsDocument *document)
{
  PangoLayout *layout = gtk_widget_create_pango_layout (widget, NULL);
  g_autoptr (PangoAttrList) none = pango_attr_list_new ();

  pango_layout_set_attributes (layout, none);
  pango_layout_set_font_description (layout, pango_context_get_font_description (pango_layout_get_context (layout)));
  bs_typeset (layout, text, bs_document_get_problem (document)->figure->verbatim);
  return layout;
}

gboolean
bs_label_typeset (GtkLabel *label, const char *text, BsDocument *document, double scale)
{
  g_autofree char *key = g_strdup_printf ("%g %s", scale, text);

  if (g_strcmp0 (key, g_object_get_data (G_OBJECT (label), "typeset")) == 0)
    return FALSE;

  g_autoptr (PangoLayout) layout = bs_widget_typeset (GTK_WIDGET (label), text, document);
  pango_attr_list_insert (pango_layout_get_attributes (layout), pango_attr_scale_new (scale));
  gtk_label_set_text (label, pango_layout_get_text (layout));
  gtk_label_set_attributes (label, pango_layout_get_attributes (layout));
  g_object_set_data_full (G_OBJECT (label), "typeset", g_steal_pointer (&key), g_free);
  return TRUE;
}
