/* Writes a PNG with its resolution, which cairo cannot set. */
#pragma once

#include <glib.h>

typedef struct
{
  const guint32 *pixels; /* Premultiplied ARGB, row by row. */
  guint width, height;
  gboolean with_alpha;
  double per_inch;
} BsPngImage;

void bs_png_write (const BsPngImage *image, GByteArray *bytes);
