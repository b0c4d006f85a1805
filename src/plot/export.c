#include "plot/export.h"

#include "model/lesson.h"
#include "plot/figure.h"
#include "plot/png-writer.h"
#include "plot/svg-writer.h"

#include <cairo-pdf.h>
#include <pango/pangocairo.h>

#define POINTS_PER_INCH 72.0

static const char *const endings[] = {
  [BS_FORMAT_PNG] = ".png",   [BS_FORMAT_SVG] = ".svg", [BS_FORMAT_PDF] = ".pdf",
  [BS_FORMAT_HTML] = ".html", [BS_FORMAT_GIF] = ".gif", [BS_FORMAT_CSV] = ".csv",
};

const char *
bs_format_ending (BsFormat format)
{
  return endings[format];
}

gboolean
bs_format_has_pages (BsFormat format)
{
  return format == BS_FORMAT_PDF || format == BS_FORMAT_HTML;
}

gboolean
bs_format_can_sweep (BsFormat format)
{
  return format == BS_FORMAT_HTML || format == BS_FORMAT_GIF;
}

gboolean
bs_format_from_path (const char *path, BsFormat *format, GError **error)
{
  const char *ending = strrchr (path, '.');

  for (*format = 0; ending && *format < G_N_ELEMENTS (endings); (*format)++)
    if (g_ascii_strcasecmp (ending, endings[*format]) == 0)
      return TRUE;

  g_autofree char *name = g_filename_display_name (path);
  return bs_fail (
      error, _ ("%s: the name must end in .png, .svg, .pdf, .html or .gif for a figure, or .csv for its curves"), name);
}

gboolean
bs_export_check (const BsExport *self, GError **error)
{
  if (!(MIN (self->width, self->height) >= 1 && round (MIN (self->width, self->height) * self->scale) >= 1))
    return bs_fail (error, _ ("the image would be less than a pixel wide or high"));
  if (MAX (self->width, self->height) * fmax (self->scale, 1) > BS_MAX_IMAGE_SIDE)
    return bs_fail (error, _ ("the image would be past the limit of 16,384 pixels a side"));
  if (self->style.with_working && bs_format_can_sweep (self->format))
    return bs_fail (error, _ ("the working goes only under a PNG, an SVG or a PDF"));
  if (self->format == BS_FORMAT_GIF && MAX (self->width, self->height) * self->scale > BS_MAX_GIF_SIDE)
    return bs_fail (error, _ ("a GIF would be past the limit of 4,096 pixels a side"));
  return TRUE;
}

static cairo_status_t
append_from_cairo (void *bytes, const unsigned char *data, unsigned int length)
{
  g_byte_array_append (bytes, data, length);
  return CAIRO_STATUS_SUCCESS;
}

static void
write_png (cairo_surface_t *image, const BsExport *self, GByteArray *bytes)
{
  cairo_surface_flush (image);
  bs_png_write (&(BsPngImage){ (const guint32 *) cairo_image_surface_get_data (image),
                               cairo_image_surface_get_width (image), cairo_image_surface_get_height (image),
                               self->style.transparent, BS_PIXELS_PER_INCH * self->scale },
                bytes);
}

/* Pango reads the fonts' settings on a thread, which the first text waits for. The image gets its memory meanwhile. */
static cairo_surface_t *
image_new (int width, int height)
{
  cairo_surface_t *image = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, width, height);

  pango_cairo_font_map_get_default ();
  if (cairo_image_surface_get_data (image))
    memset (cairo_image_surface_get_data (image), 0, (gsize) height * cairo_image_surface_get_stride (image));
  return image;
}

static cairo_surface_t *
surface_new (BsFormat format, double width, double height, GByteArray *bytes)
{
  cairo_surface_t *surface;

  if (format == BS_FORMAT_PNG)
    return image_new ((int) round (width), (int) round (height));
  surface = cairo_pdf_surface_create_for_stream (append_from_cairo, bytes, width, height);

  /* Cairo would record the time and the time zone. It leaves out a date that it cannot read. */
  cairo_pdf_surface_set_metadata (surface, CAIRO_PDF_METADATA_CREATE_DATE, "");
  return surface;
}

BsSolution *
bs_export_solve (const BsProblem *problem, const BsView *view, const BsSolution *previous, gboolean with_working,
                 BsProgress *progress)
{
  /* The fraction done is the export's to tell. */
  BsProgress own = { progress ? progress->cancellable : NULL };

  return bs_problem_solve (problem, &(BsSolveRequest){ view, previous, FALSE, &own, .figure_only = !with_working });
}

gboolean
bs_export_report (BsProgress *progress, double fraction, GError **error)
{
  return bs_progress_report (progress, fraction)
         || !g_cancellable_set_error_if_cancelled (progress->cancellable, error);
}

gboolean
bs_export_check_status (cairo_status_t status, GError **error)
{
  return !status || bs_fail (error, _ ("the figure could not be drawn: %s"), cairo_status_to_string (status));
}

void
bs_export_build (const BsExport *self, BsCanvas *canvas, const BsScene *scene)
{
  BsStyle style = self->style;

  style.resolution = self->format == BS_FORMAT_PNG || self->format == BS_FORMAT_GIF ? self->scale : INFINITY;
  style.with_probe |= !style.thumbnail && bs_lesson_shows_probe (scene->solution->problem, &scene->view);
  bs_figure_build (canvas, self->width, self->height, scene, &style);
}

/* The working makes a page larger than was asked for. */
static void
take_size (BsExport *self, const BsCanvas *canvas)
{
  self->width = (int) round (canvas->page.width * canvas->style.zoom);
  self->height = (int) round (canvas->page.height * canvas->style.zoom);
}

GBytes *
bs_export_draw (const BsExport *self, BsCanvas *canvas, const BsScene *scenes, guint n, BsProgress *progress,
                GError **error)
{
  g_return_val_if_fail (self->format == BS_FORMAT_PDF || (self->format <= BS_FORMAT_HTML && n == 1), NULL);

  if (!bs_export_check (self, error))
    return NULL;

  BsExport whole = *self;
  gboolean as_svg = self->format == BS_FORMAT_SVG || self->format == BS_FORMAT_HTML;
  if (as_svg || self->style.with_working)
    {
      bs_export_build (self, canvas, scenes);
      take_size (&whole, canvas);
    }
  if (!bs_export_check (&whole, error))
    return NULL;
  if (as_svg)
    return bs_svg_write (canvas, self->scale, self->format == BS_FORMAT_HTML);

  double scale = self->scale * (self->format == BS_FORMAT_PDF ? POINTS_PER_INCH / BS_PIXELS_PER_INCH : 1);
  g_autoptr (GByteArray) bytes = g_byte_array_new ();
  cairo_surface_t *surface = surface_new (self->format, whole.width * scale, whole.height * scale, bytes);
  cairo_t *cr = cairo_create (surface);

  cairo_scale (cr, scale, scale);
  for (guint i = 0; i < n && bs_progress_report (progress, (double) i / n); i++)
    {
      if (i)
        cairo_show_page (cr);
      bs_export_build (self, canvas, &scenes[i]);
      take_size (&whole, canvas);
      if (self->format == BS_FORMAT_PDF)
        cairo_pdf_surface_set_size (surface, whole.width * scale, whole.height * scale);
      bs_paint (canvas, cr);
    }

  cairo_status_t status = cairo_status (cr);
  cairo_destroy (cr);
  if (!status && self->format == BS_FORMAT_PNG)
    write_png (surface, self, bytes);
  cairo_surface_finish (surface);
  status = status ? status : cairo_surface_status (surface);
  cairo_surface_destroy (surface);
  if (!bs_export_check_status (status, error) || !bs_export_report (progress, 1, error))
    return NULL;
  return g_byte_array_free_to_bytes (g_steal_pointer (&bytes));
}
