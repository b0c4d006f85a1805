#include "app/dialogs/export-dialog.h"

#include "app/dialogs/dialogs.h"
#include "app/dialogs/exporting.h"
#include "app/dialogs/sweep-group.h"
#include "model/lesson.h"
#include "model/view.h"
#include "widgets/theme.h"

#define PREVIEW_WIDTH 690.0
#define PREVIEW_HEIGHT 620.0
#define MILLIMETRES_PER_INCH 25.4

typedef enum
{
  WIDTH,
  HEIGHT,
  TEXT, /* In per cent. */
  SCALE,
  N_NUMBERS,
} Number;

/* In the order of the list in the template, where "Custom" follows. Paper is 3.5 or 7 inches wide, at 300 DPI. */
static const double sizes[][N_NUMBERS] = {
  { BS_SLIDE_WIDTH, BS_SLIDE_HEIGHT, 100, BS_SLIDE_SCALE },
  { 960, 720, 100, 2 },
  { 336, 312, 70, 3.125 },
  { 672, 456, 75, 3.125 },
  { 1200, 800, 100, 1 },
};

#define BS_TYPE_EXPORT_DIALOG (bs_export_dialog_get_type ())
G_DECLARE_FINAL_TYPE (BsExportDialog, bs_export_dialog, BS, EXPORT_DIALOG, AdwWindow)

struct _BsExportDialog
{
  AdwWindow parent_instance;

  BsDocument *document;
  guint32 panels;
  BsJob *previewing, *exporting;
  gboolean setting, stale;

  AdwComboRow *format, *size, *theme;
  GtkSpinButton *numbers[N_NUMBERS];
  GtkCheckButton *transparent, *probe, *working, *every_step;
  BsSweepGroup *sweep;
  GtkProgressBar *progress;
  AdwPreferencesGroup *panel_group;
  GtkWidget *scale_row, *spinner, *progress_box;
  GtkAspectFrame *frame;
  GtkPicture *preview;
  GtkLabel *summary;
};

G_DEFINE_FINAL_TYPE (BsExportDialog, bs_export_dialog, ADW_TYPE_WINDOW)

static BsExport
chosen (BsExportDialog *self)
{
  return (BsExport){
    adw_combo_row_get_selected (self->format),
    gtk_spin_button_get_value_as_int (self->numbers[WIDTH]),
    gtk_spin_button_get_value_as_int (self->numbers[HEIGHT]),
    gtk_spin_button_get_value (self->numbers[SCALE]),
    { .theme = adw_combo_row_get_selected (self->theme),
      .zoom = gtk_spin_button_get_value (self->numbers[TEXT]) / 100,
      .transparent = gtk_check_button_get_active (self->transparent),
      .with_probe = gtk_check_button_get_active (self->probe),
      .with_working = gtk_check_button_get_active (self->working) },
  };
}

static BsRender
render_chosen (BsExportDialog *self, BsFormat format)
{
  BsRender render = bs_export_render_new (self->document, chosen (self), format);

  render.every_step =
      render.problem->steps && bs_format_has_pages (format) && gtk_check_button_get_active (self->every_step);
  if (!render.every_step)
    render.scene.view.panels = self->panels;
  render.export.style.with_probe &= !render.problem->steps;
  render.export.style.transparent &= format != BS_FORMAT_GIF;
  return render;
}

static gboolean
check_figure (const BsRender *render, GError **error)
{
  if (!render->scene.view.panels && !render->every_step)
    return bs_fail (error, _ ("Choose at least one panel."));
  return bs_export_check (&render->export, error);
}

static gboolean
add_sweep (BsExportDialog *self, BsRender *render, GError **error)
{
  BsFormat format = render->export.format;

  if (bs_format_can_sweep (format) && !bs_sweep_group_get (self->sweep, &render->scene, &render->sweep, error))
    return FALSE;
  return format != BS_FORMAT_GIF || render->sweep.name
         || bs_fail (error, _ ("Choose the slider that the GIF is to sweep."));
}

static char *
describe (const BsRender *render)
{
  const BsExport *export = &render->export;
  guint pages = bs_lesson_count (render->problem);
  double unit = MILLIMETRES_PER_INCH / BS_PIXELS_PER_INCH;
  double width = export->width * unit, height = export->height * unit;

  if (export->format == BS_FORMAT_HTML)
    return g_strdup (_ ("One file that works offline, on a laptop or a phone"));
  if (export->format == BS_FORMAT_GIF)
    return g_strdup_printf (_ ("%d × %d pixels, there and back in a loop"), export->width, export->height);
  if (render->every_step)
    return g_strdup_printf (ngettext ("%u page of %.0f × %.0f mm", "%u pages of %.0f × %.0f mm", pages), pages, width,
                            height);
  if (export->format != BS_FORMAT_PNG)
    return g_strdup_printf (_ ("%.0f × %.0f mm, sharp at any size"), width, height);
  return g_strdup_printf (_ ("%.0f × %.0f pixels, or %.0f × %.0f mm at %.0f DPI"),
                          round (export->width * export->scale), round (export->height * export->scale), width, height,
                          BS_PIXELS_PER_INCH * export->scale);
}

static void update (BsExportDialog *self);

static void
on_previewed (GtkWidget *owner, const BsRender *render, GBytes *png, const GError *error)
{
  BsExportDialog *self = BS_EXPORT_DIALOG (owner);

  bs_picture_show_png (self->preview, png);
  if (png)
    gtk_aspect_frame_set_ratio (
        self->frame, (float) gdk_paintable_get_intrinsic_aspect_ratio (gtk_picture_get_paintable (self->preview)));
  bs_widget_set_style (self->preview, "dark-figure", render->export.style.theme == BS_THEME_DARK);
  if (self->stale)
    update (self);
}

static void
update (BsExportDialog *self)
{
  BsRender render = render_chosen (self, adw_combo_row_get_selected (self->format));
  BsExport *export = &render.export;
  g_autoptr (GError) error = NULL;
  gboolean possible = check_figure (&render, &error), complete = possible && add_sweep (self, &render, &error);
  gboolean pending = render.scene.solution->pending;
  g_autofree char *size = describe (&render);
  g_autofree char *summary =
      g_strdup_printf (export->style.with_working ? _ ("%s, and the working below") : "%s", size);

  gtk_label_set_text (self->summary, error ? error->message : pending ? _ ("Calculating…") : summary);
  bs_widget_set_style (self->summary, "error", error != NULL);
  gtk_widget_set_sensitive (self->scale_row, export->format == BS_FORMAT_PNG);
  gtk_widget_set_sensitive (GTK_WIDGET (self->transparent), export->format != BS_FORMAT_GIF);
  gtk_widget_set_visible (GTK_WIDGET (self->sweep), bs_format_can_sweep (export->format));
  gtk_widget_set_visible (GTK_WIDGET (self->every_step), render.problem->steps && bs_format_has_pages (export->format));
  gtk_widget_set_visible (GTK_WIDGET (self->panel_group), !render.every_step);
  gtk_widget_set_sensitive (GTK_WIDGET (self->working), !bs_format_can_sweep (export->format));
  gtk_widget_set_visible (self->spinner, pending);
  gtk_widget_set_visible (self->progress_box, self->exporting != NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->summary), !self->exporting);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "export.save", complete && !self->exporting);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "export.copy", possible && !self->exporting);

  /* The document says when a pending solution is in. */
  self->stale = self->previewing != NULL;
  if (self->previewing || pending || !possible)
    return;
  export->format = BS_FORMAT_PNG;
  export->scale = gtk_widget_get_scale_factor (GTK_WIDGET (self))
                  * fmin (PREVIEW_WIDTH / export->width, PREVIEW_HEIGHT / export->height);
  bs_render_start (&render, self, &self->previewing, on_previewed);
}

static void
on_number_changed (BsExportDialog *self)
{
  guint size = G_N_ELEMENTS (sizes);

  if (self->setting)
    return;
  for (guint i = 0; i < G_N_ELEMENTS (sizes); i++)
    if (sizes[i][WIDTH] == gtk_spin_button_get_value (self->numbers[WIDTH])
        && sizes[i][HEIGHT] == gtk_spin_button_get_value (self->numbers[HEIGHT]))
      size = i;
  self->setting = TRUE;
  adw_combo_row_set_selected (self->size, size);
  self->setting = FALSE;
  update (self);
}

static void
set_numbers (BsExportDialog *self, const double *numbers)
{
  self->setting = TRUE;
  for (Number i = 0; i < N_NUMBERS; i++)
    gtk_spin_button_set_value (self->numbers[i], numbers[i]);
  self->setting = FALSE;
  on_number_changed (self);
}

static void
on_size_chosen (BsExportDialog *self)
{
  guint size = adw_combo_row_get_selected (self->size);

  if (!self->setting && size < G_N_ELEMENTS (sizes))
    set_numbers (self, sizes[size]);
}

static void
on_panel_toggled (BsExportDialog *self, GObject *check)
{
  self->panels ^= GPOINTER_TO_UINT (g_object_get_data (check, "panel"));
  update (self);
}

static void
on_finished (GtkWidget *owner, const BsRender *render, GBytes *bytes, const GError *error)
{
  bs_export_finish (error ? owner : GTK_WIDGET (gtk_window_get_transient_for (GTK_WINDOW (owner))), render, bytes,
                    error);
  if (error)
    update (BS_EXPORT_DIALOG (owner));
  else
    gtk_window_destroy (GTK_WINDOW (owner));
}

static gboolean
show_progress (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  BsExportDialog *self = BS_EXPORT_DIALOG (widget);

  gtk_progress_bar_set_fraction (self->progress, self->exporting ? bs_job_get_progress (self->exporting) : 0);
  return self->exporting != NULL;
}

static void
start (BsExportDialog *self, BsFormat format, GFile *file)
{
  BsRender render = render_chosen (self, format);
  g_autoptr (GError) error = NULL;

  render.file = file;
  if (!check_figure (&render, &error) || !add_sweep (self, &render, &error))
    {
      on_finished (GTK_WIDGET (self), &render, NULL, error);
      return;
    }
  bs_render_start (&render, self, &self->exporting, on_finished);
  gtk_widget_add_tick_callback (GTK_WIDGET (self), show_progress, NULL, NULL);
  bs_export_remember (chosen (self));
  update (self);
}

static void
on_stop (GtkWidget *widget, const char *action, GVariant *parameter)
{
  bs_job_cancel (&BS_EXPORT_DIALOG (widget)->exporting);
  update (BS_EXPORT_DIALOG (widget));
}

/* An ending that the user typed wins over the format in the dialog. */
static void
on_file_chosen (GtkWindow *dialog, GFile *file, gpointer data)
{
  g_autoptr (GError) error = NULL;
  BsFormat format;

  if (bs_format_from_path (g_file_peek_path (file), &format, &error))
    start (BS_EXPORT_DIALOG (dialog), format, file);
  else
    on_finished (GTK_WIDGET (dialog), NULL, NULL, error);
}

static void
on_action (GtkWidget *widget, const char *action, GVariant *parameter)
{
  BsExportDialog *self = BS_EXPORT_DIALOG (widget);

  for (Number i = 0; i < N_NUMBERS; i++)
    gtk_spin_button_update (self->numbers[i]);
  if (g_str_equal (action, "export.copy"))
    start (self, BS_FORMAT_PNG, NULL);
  else
    bs_dialog_save (GTK_WINDOW (self),
                    &(BsSaving){ _ ("Export Figure"), .ending = bs_format_ending (chosen (self).format) },
                    on_file_chosen, NULL);
}

static void
bs_export_dialog_unrealize (GtkWidget *widget)
{
  BsExportDialog *self = BS_EXPORT_DIALOG (widget);

  bs_job_cancel (&self->previewing);
  bs_job_cancel (&self->exporting);
  g_signal_handlers_disconnect_by_data (self->sweep, self);
  g_signal_handlers_disconnect_by_data (self->document, self);
  GTK_WIDGET_CLASS (bs_export_dialog_parent_class)->unrealize (widget);
}

static void
bs_export_dialog_finalize (GObject *object)
{
  g_object_unref (BS_EXPORT_DIALOG (object)->document);
  G_OBJECT_CLASS (bs_export_dialog_parent_class)->finalize (object);
}

static void
bs_export_dialog_class_init (BsExportDialogClass *klass)
{
  static const char *const numbers[] = { [WIDTH] = "width", [HEIGHT] = "height", [TEXT] = "text", [SCALE] = "scale" };
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = bs_export_dialog_finalize;
  widget_class->unrealize = bs_export_dialog_unrealize;
  gtk_widget_class_install_action (widget_class, "export.save", NULL, on_action);
  gtk_widget_class_install_action (widget_class, "export.copy", NULL, on_action);
  gtk_widget_class_install_action (widget_class, "export.stop", NULL, on_stop);
  g_type_ensure (BS_TYPE_SWEEP_GROUP);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/bayescope/Bayescope/export-dialog.ui");
  for (Number i = 0; i < N_NUMBERS; i++)
    gtk_widget_class_bind_template_child_full (
        widget_class, numbers[i], FALSE, G_STRUCT_OFFSET (BsExportDialog, numbers) + (gssize) (i * sizeof (gpointer)));
  gtk_widget_class_bind_template_child (widget_class, BsExportDialog, format);
  gtk_widget_class_bind_template_child (widget_class, BsExportDialog, size);
  gtk_widget_class_bind_template_child (widget_class, BsExportDialog, theme);
  gtk_widget_class_bind_template_child (widget_class, BsExportDialog, transparent);
  gtk_widget_class_bind_template_child (widget_class, BsExportDialog, probe);
  gtk_widget_class_bind_template_child (widget_class, BsExportDialog, working);
  gtk_widget_class_bind_template_child (widget_class, BsExportDialog, every_step);
  gtk_widget_class_bind_template_child (widget_class, BsExportDialog, sweep);
  gtk_widget_class_bind_template_child (widget_class, BsExportDialog, progress);
  gtk_widget_class_bind_template_child (widget_class, BsExportDialog, progress_box);
  gtk_widget_class_bind_template_child (widget_class, BsExportDialog, panel_group);
  gtk_widget_class_bind_template_child (widget_class, BsExportDialog, scale_row);
  gtk_widget_class_bind_template_child (widget_class, BsExportDialog, spinner);
  gtk_widget_class_bind_template_child (widget_class, BsExportDialog, preview);
  gtk_widget_class_bind_template_child (widget_class, BsExportDialog, frame);
  gtk_widget_class_bind_template_child (widget_class, BsExportDialog, summary);
}

/* "2.000" reads as two thousand to half the world. */
static gboolean
show_without_zeros (GtkSpinButton *button)
{
  g_autofree char *text = g_strdup_printf ("%.5g", round (1000 * gtk_spin_button_get_value (button)) / 1000);

  gtk_editable_set_text (GTK_EDITABLE (button), text);
  return TRUE;
}

static void
bs_export_dialog_init (BsExportDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  g_signal_connect (self->numbers[SCALE], "output", G_CALLBACK (show_without_zeros), NULL);
}

static void
list_panels (BsExportDialog *self)
{
  const BsProblem *problem = bs_document_get_problem (self->document);

  self->panels = bs_view_panels (bs_document_get_view (self->document), problem);
  for (guint i = 0; problem->kind->panels[i].key; i++)
    if (bs_problem_panels (problem) & (1U << i))
      {
        GtkWidget *check = gtk_check_button_new_with_label (_ (problem->kind->panels[i].label));

        gtk_check_button_set_active (GTK_CHECK_BUTTON (check), (self->panels & (1U << i)) != 0);
        g_object_set_data (G_OBJECT (check), "panel", GUINT_TO_POINTER (1U << i));
        g_signal_connect_swapped (check, "toggled", G_CALLBACK (on_panel_toggled), self);
        adw_preferences_group_add (self->panel_group, check);
      }
}

void
bs_export_dialog_show (GtkWindow *parent)
{
  BsExportDialog *self = g_object_new (BS_TYPE_EXPORT_DIALOG, NULL);
  BsExport last = bs_export_recall ();

  self->document = g_object_ref (bs_dialog_get_context (parent)->document);
  list_panels (self);

  BsScene scene = bs_document_get_scene (self->document);
  bs_sweep_group_set_scene (self->sweep, &scene);
  /* A step says for itself whether it shows the probe. */
  gtk_widget_set_visible (GTK_WIDGET (self->probe), !scene.solution->problem->steps);
  adw_combo_row_set_selected (self->format, last.format);
  adw_combo_row_set_selected (self->theme, last.style.theme);
  gtk_check_button_set_active (self->transparent, last.style.transparent);
  gtk_check_button_set_active (self->probe, last.style.with_probe);
  gtk_check_button_set_active (self->working, last.style.with_working);
  set_numbers (self, (double[]){ last.width, last.height, round (100 * last.style.zoom), last.scale });

  for (Number i = 0; i < N_NUMBERS; i++)
    g_signal_connect_swapped (self->numbers[i], "value-changed", G_CALLBACK (on_number_changed), self);
  g_signal_connect_swapped (self->size, "notify::selected", G_CALLBACK (on_size_chosen), self);
  g_signal_connect_swapped (self->format, "notify::selected", G_CALLBACK (update), self);
  g_signal_connect_swapped (self->theme, "notify::selected", G_CALLBACK (update), self);
  g_signal_connect_swapped (self->transparent, "toggled", G_CALLBACK (update), self);
  g_signal_connect_swapped (self->probe, "toggled", G_CALLBACK (update), self);
  g_signal_connect_swapped (self->working, "toggled", G_CALLBACK (update), self);
  g_signal_connect_swapped (self->every_step, "toggled", G_CALLBACK (update), self);
  g_signal_connect_swapped (self->sweep, "changed", G_CALLBACK (update), self);
  g_signal_connect_swapped (self->document, "changed", G_CALLBACK (update), self);
  bs_dialog_present (self, parent, 1080, 740);
  gtk_widget_grab_focus (gtk_window_get_default_widget (GTK_WINDOW (self)));
}
