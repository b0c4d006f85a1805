#include "cli/adjustments.h"
#include "io/file.h"
#include "io/output.h"
#include "model/numbers.h"
#include "model/retouch-edits.h"
#include "model/view.h"
#include "plot/publish/publish.h"

typedef struct
{
  char *output, *size, *scale, *panels, *hide, *theme, *at, *vary;
  BsPublishing publishing;
  BsSource *source;
} Options;

static void
clear_options (Options *options)
{
  char *texts[] = { options->output, options->size,  options->scale, options->panels,
                    options->hide,   options->theme, options->at,    options->vary };

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    g_free (texts[i]);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Options, clear_options)

static gboolean
parse_size (const char *text, BsExport *export)
{
  g_auto (GStrv) sides = g_strsplit_set (text, "xX", -1);
  guint64 width, height;

  if (g_strv_length (sides) != 2 || !g_ascii_string_to_unsigned (sides[0], 10, 1, G_MAXUINT64, &width, NULL)
      || !g_ascii_string_to_unsigned (sides[1], 10, 1, G_MAXUINT64, &height, NULL))
    return FALSE;
  export->width = (int) MIN (width, G_MAXINT);
  export->height = (int) MIN (height, G_MAXINT);
  return TRUE;
}

/* Leaves only the name in `text`. */
static gboolean
parse_sweep (char *text, BsSweep *sweep, GError **error)
{
  char *equals = strrchr (text, '=');
  g_auto (GStrv) ends = g_strsplit (equals ? equals + 1 : "", ":", -1);

  if (g_strv_length (ends) != 2 || !bs_parse_number (ends[0], &sweep->from, NULL)
      || !bs_parse_number (ends[1], &sweep->to, NULL))
    return bs_usage_fail (error, _ ("--vary takes a slider and its two ends, such as salmon.prior=0.1:0.9, not “%s”"),
                          text);
  *equals = '\0';
  return TRUE;
}

static gboolean
check_sweep (Options *options, GError **error)
{
  const BsExport *export = &options->publishing.export;

  if (options->vary && !bs_format_can_sweep (export->format))
    return bs_usage_fail (error, _ ("--vary is for an .html or a .gif file"));
  if (export->format == BS_FORMAT_GIF && !options->vary)
    return bs_usage_fail (error, _ ("a GIF shows a sweep; name its slider with --vary NAME=FROM:TO"));
  if (export->format == BS_FORMAT_GIF && export->style.transparent)
    return bs_usage_fail (error, _ ("a GIF cannot have a transparent background"));
  return !options->vary || parse_sweep (options->vary, &options->publishing.sweep, error);
}

static gboolean
check_options (gpointer data, GError **error)
{
  static const char *const themes[] = {
    [BS_THEME_LIGHT] = "light", [BS_THEME_DARK] = "dark", [BS_THEME_PRINT] = "print", NULL
  };
  Options *options = data;
  BsExport *export = &options->publishing.export;

  if (!options->output)
    return bs_usage_fail (error, _ ("name the file to write with -o"));
  if (!bs_format_from_path (options->output, &export->format, error))
    return bs_cli_blame_usage (error);
  if (options->size && !parse_size (options->size, export))
    return bs_usage_fail (error, _ ("--size takes a width and a height such as 1200x800, not “%s”"), options->size);
  if (options->scale && !(bs_parse_number (options->scale, &export->scale, NULL) && export->scale > 0))
    return bs_usage_fail (error, _ ("--scale takes a number above 0, not “%s”"), options->scale);
  if (options->theme && !bs_cli_parse_key ("--theme", options->theme, themes, &export->style.theme, error))
    return FALSE;
  options->source->every_step = bs_format_has_pages (export->format);
  return check_sweep (options, error) && bs_export_check (export, error);
}

static gboolean
choose_panels (BsSource *source, const char *list, GError **error)
{
  g_auto (GStrv) keys = g_strsplit (*list ? list : ",", ",", -1);

  source->view.panels = 0;
  for (char **key = keys; *key; key++)
    {
      int panel =
          bs_kind_find_panel (source->problem->kind, bs_problem_panels (source->problem), g_strstrip (*key), error);

      if (panel < 0)
        return bs_cli_blame_usage (error);
      source->view.panels |= 1U << panel;
    }
  return TRUE;
}

static gboolean
hide_layers (BsSource *source, const char *list, GError **error)
{
  g_auto (GStrv) keys = g_strsplit (*list ? list : ",", ",", -1);

  for (char **key = keys; *key; key++)
    {
      BsChange change = { source->problem };
      BsLayer layer;

      if (!bs_layer_find (g_strstrip (*key), &layer, error))
        return bs_cli_blame_usage (error);
      bs_edit_apply (&BS_EDIT (bs_edit_layer, layer, 0), &change, NULL);
      bs_source_take (source, change.result);
    }
  return TRUE;
}

static gboolean
adjust_figure (BsSource *source, gconstpointer data, GError **error)
{
  const Options *options = data;
  g_autofree double *point = NULL;
  guint n_points;

  if ((options->panels && !choose_panels (source, options->panels, error))
      || (options->hide && !hide_layers (source, options->hide, error))
      || !bs_source_parse_points (source, (char *[]){ options->at, NULL }, &point, &n_points, error))
    return FALSE;
  if (n_points)
    memcpy (source->view.probe, point, sizeof source->view.probe);
  return TRUE;
}

static gboolean
run (GOptionContext *context, GStrv *arguments, GError **error)
{
  g_auto (BsSource) source = { 0 };
  g_auto (Options) options = { .publishing = { BS_EXPORT_DEFAULT, .every_step = TRUE }, .source = &source };
  BsPublishing *publishing = &options.publishing;
  const GOptionEntry entries[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &options.output,
      _ ("The file to write: .png, .svg, .pdf, .html, .gif or .csv"), "OUT" },
    { "size", 0, 0, G_OPTION_ARG_STRING, &options.size, _ ("The size in pixels, 1200x800 by default"), "WxH" },
    { "scale", 0, 0, G_OPTION_ARG_STRING, &options.scale, _ ("Multiply pixels, text and lines alike"), "N" },
    { "panels", 0, 0, G_OPTION_ARG_STRING, &options.panels, _ ("The panels to draw"), "A,B" },
    { "hide", 0, 0, G_OPTION_ARG_STRING, &options.hide, _ ("The layers to leave out, such as headline,errors"), "A,B" },
    { "theme", 0, 0, G_OPTION_ARG_STRING, &options.theme, _ ("The colours"), "light|dark|print" },
    { "transparent", 0, 0, G_OPTION_ARG_NONE, &publishing->export.style.transparent,
      _ ("Leave the background transparent") },
    { "at", 0, 0, G_OPTION_ARG_FILENAME, &options.at, _ ("Mark this point, and work the numbers there"), "X" },
    { "working", 0, 0, G_OPTION_ARG_NONE, &publishing->export.style.with_working,
      _ ("Put the working under the figure") },
    { "vary", 0, 0, G_OPTION_ARG_FILENAME, &options.vary, _ ("Sweep a slider, in an HTML file or a GIF"),
      "NAME=FROM:TO" },
    G_OPTION_ENTRY_NULL,
  };

  if (!bs_source_load (&source, context, entries, arguments, check_options, &options, error)
      || !bs_output_check (options.output, source.path, error)
      || !bs_source_check_batches (&source, options.output, error)
      || !bs_source_for_each_step (&source, adjust_figure, &options, error))
    return FALSE;
  bs_source_print_notes (&source);

  g_autofree char *slider = options.vary ? bs_source_name_slider (&source, options.vary) : NULL;
  publishing->sweep.name = slider;
  publishing->export.style.with_probe = options.at != NULL;

  g_autoptr (BsSolution) solution =
      bs_export_solve (source.problem, &source.view, NULL, publishing->export.style.with_working, NULL);
  g_autoptr (GBytes) figure = bs_publish (publishing, &(BsScene){ solution, source.view }, NULL, error);
  return figure && bs_file_write (options.output, figure, NULL, error);
}

const BsCommand bs_command_export = {
  "export",
  N_ ("Draw the figure as PNG, SVG, PDF, HTML or GIF, or write its curves as CSV"),
  "bayescope export --example sea-bass-salmon -o slide.png --size 960x540 --scale 2",
  run,
};
