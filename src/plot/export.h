/* A figure as the bytes of a file. It holds the picture and nothing else. */
#pragma once

#include "plot/canvas.h"

#include <cairo.h>

typedef enum
{
  BS_FORMAT_PNG,
  BS_FORMAT_SVG,
  BS_FORMAT_PDF,
  BS_FORMAT_HTML,
  BS_FORMAT_GIF,
  BS_FORMAT_CSV, /* The points of the curves, and no picture. */
} BsFormat;

typedef struct
{
  BsFormat format;
  int width, height; /* In pixels at 96 to the inch. */
  double scale;      /* Multiplies pixels, text and lines alike. A PNG's DPI grows with it. */
  BsStyle style;
} BsExport;

#define BS_EXPORT_DEFAULT ((BsExport){ BS_FORMAT_PNG, 1200, 800, 1 })

#define BS_PIXELS_PER_INCH 96.0
#define BS_MAX_GIF_SIDE 4096

/* With its dot. */
const char *bs_format_ending (BsFormat format);
/* Whether it can hold every step of a lesson. */
gboolean bs_format_has_pages (BsFormat format);
gboolean bs_format_can_sweep (BsFormat format);
/* By the name's ending. */
gboolean bs_format_from_path (const char *path, BsFormat *format, GError **error);
/* Refuses an empty image, and one past the limit. */
gboolean bs_export_check (const BsExport *self, GError **error);
/* As PNG, SVG or PDF, on a canvas which keeps the last marks. Only a PDF takes several scenes, one a page. For
 * HTML it gives one of the page's pictures, as SVG. */
GBytes *bs_export_draw (const BsExport *self, BsCanvas *canvas, const BsScene *scenes, guint n, BsProgress *progress,
                        GError **error);
/* Only leaves the marks on the canvas. */
void bs_export_build (const BsExport *self, BsCanvas *canvas, const BsScene *scene);
/* All that a figure needs. `previous` may be NULL. */
BsSolution *bs_export_solve (const BsProblem *problem, const BsView *view, const BsSolution *previous,
                             gboolean with_working, BsProgress *progress);
/* Records the fraction done, and fails once the export is cancelled. */
gboolean bs_export_report (BsProgress *progress, double fraction, GError **error);
gboolean bs_export_check_status (cairo_status_t status, GError **error);
