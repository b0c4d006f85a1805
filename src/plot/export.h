/* A figure as the bytes of a file. It holds the picture and nothing else. */
#pragma once

#include "plot/canvas.h"

typedef enum
{
  BS_FORMAT_PNG,
  BS_FORMAT_SVG,
  BS_FORMAT_PDF,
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

/* With its dot. */
const char *bs_format_ending (BsFormat format);
/* By the name's ending. */
gboolean bs_format_from_path (const char *path, BsFormat *format, GError **error);
/* Refuses an empty image, and one past the limit. */
gboolean bs_export_check (const BsExport *self, GError **error);
/* In any format but CSV. */
GBytes *bs_export_figure (const BsExport *self, const BsScene *scene, GError **error);
