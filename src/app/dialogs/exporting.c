#include "app/dialogs/exporting.h"

#include "app/dialogs/dialogs.h"
#include "app/origin.h"
#include "app/settings.h"
#include "widgets/theme.h"

BsExport
bs_export_recall (void)
{
  return (BsExport){
    (BsFormat) bs_settings_get ("export-format", BS_FORMAT_PNG, 0, BS_FORMAT_GIF),
    (int) bs_settings_get ("export-width", BS_SLIDE_WIDTH, 1, BS_MAX_IMAGE_SIDE),
    (int) bs_settings_get ("export-height", BS_SLIDE_HEIGHT, 1, BS_MAX_IMAGE_SIDE),
    bs_settings_get ("export-scale", BS_SLIDE_SCALE, 0.1, 20),
    { .theme = (BsTheme) bs_settings_get ("export-theme", BS_THEME_LIGHT, 0, BS_THEME_PRINT),
      .zoom = bs_settings_get ("export-zoom", 1, 0.3, 4),
      .transparent = bs_settings_get ("export-transparent", 0, 0, 1) != 0,
      .with_probe = bs_settings_get ("export-probe", 0, 0, 1) != 0,
      .with_working = bs_settings_get ("export-working", 0, 0, 1) != 0 },
  };
}

void
bs_export_remember (BsExport export)
{
  bs_settings_set ("export-format", (double) export.format, "export-width", (double) export.width, "export-height",
                   (double) export.height, "export-scale", export.scale, "export-theme", (double) export.style.theme,
                   "export-zoom", export.style.zoom, "export-transparent", (double) export.style.transparent,
                   "export-probe", (double) export.style.with_probe, "export-working",
                   (double) export.style.with_working, NULL);
}

BsRender
bs_export_render_new (BsDocument *document, BsExport export, BsFormat format)
{
  export.format = format;
  export.style.with_working &= !bs_format_can_sweep (format);
  export.scale = format == BS_FORMAT_PNG ? export.scale : 1;
  return (BsRender){ bs_document_get_problem (document), bs_document_get_scene (document), export };
}

void
bs_export_finish (GtkWidget *window, const BsRender *render, GBytes *bytes, const GError *error)
{
  if (error)
    bs_dialog_error (GTK_WINDOW (window), _ ("Could Not Export"), error->message);
  else if (render->file)
    {
      g_autofree char *name = bs_file_short_name (render->file);
      g_autofree char *message = g_strdup_printf (_ ("Exported “%s”"), name);

      bs_widget_notify (window, message);
    }
  else
    {
      g_autoptr (GdkContentProvider) content = gdk_content_provider_new_for_bytes ("image/png", bytes);

      gdk_clipboard_set_content (gtk_widget_get_clipboard (window), content);
      bs_widget_notify (window, _ ("Copied the figure"));
    }
}

void
bs_export_copy (GtkWindow *window)
{
  BsRender render = bs_export_render_new (bs_dialog_get_context (window)->document, bs_export_recall (), BS_FORMAT_PNG);

  bs_render_start (&render, window, NULL, bs_export_finish);
}

static void
on_table_chosen (GtkWindow *window, GFile *file, gpointer data)
{
  BsRender render = bs_export_render_new (bs_dialog_get_context (window)->document, BS_EXPORT_DEFAULT, BS_FORMAT_CSV);

  render.file = file;
  bs_render_start (&render, window, NULL, bs_export_finish);
}

void
bs_export_curves (GtkWindow *window)
{
  bs_dialog_save (window, &(BsSaving){ _ ("Export Curves as CSV"), .ending = "-curves.csv" }, on_table_chosen, NULL);
}
