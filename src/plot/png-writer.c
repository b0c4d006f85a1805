/* A figure is mostly runs of one colour, so its rows are taken as differences from the row above and packed by runs, at
 * a fraction of the default's time. The upper and lower halves are packed at once, into one zlib stream (RFC 1950).
 * libpng and zlib can fail here only for lack of memory, which ends the program as it does in GLib. */
#include "plot/png-writer.h"

#include <math.h>
#include <png.h>
#include <string.h>
#include <zlib.h>

#define METRES_PER_INCH 0.0254
#define MEMORY_LEVEL 8 /* zlib's default. */

typedef struct
{
  const BsPngImage *image;
  guint first, end;
  GByteArray *packed;
  uLong checksum, size; /* Before packing. */
} Band;

static guint
channel (guint32 pixel, int shift)
{
  guint alpha = pixel >> 24, value = pixel >> shift & 0xff;

  return alpha == 0 || alpha == 255 ? value : (value * 255 + alpha / 2) / alpha;
}

/* Returns the row's size in bytes. */
static guint
filter_row (const BsPngImage *image, gsize y, guint8 *out)
{
  const guint32 *row = image->pixels + y * image->width, *above = y ? row - image->width : NULL;
  gsize depth = image->with_alpha ? 4 : 3;

  *out++ = PNG_FILTER_VALUE_UP;
  memset (out, 0, depth * image->width);
  for (gsize x = 0; x < image->width; x++)
    {
      guint32 before = above ? above[x] : 0;

      if (row[x] == before)
        continue;
      for (int k = 0; k < 3; k++)
        out[depth * x + k] = channel (row[x], 16 - 8 * k) - channel (before, 16 - 8 * k);
      if (image->with_alpha)
        out[depth * x + 3] = (row[x] >> 24) - (before >> 24);
    }
  return 1 + depth * image->width;
}

static gpointer
pack_band (gpointer data)
{
  Band *band = data;
  g_autofree guint8 *row = g_malloc_n (band->image->width + 1, 4);
  int last_flush = band->end == band->image->height ? Z_FINISH : Z_SYNC_FLUSH;
  z_stream stream = { 0 };
  guint8 buffer[4096];

  if (deflateInit2 (&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, -MAX_WBITS, MEMORY_LEVEL, Z_RLE) != Z_OK)
    g_error ("failed to allocate a zlib stream");
  for (guint y = band->first; y < band->end; y++)
    {
      stream.next_in = row;
      stream.avail_in = filter_row (band->image, y, row);
      band->checksum = adler32 (band->checksum, row, stream.avail_in);
      do
        {
          stream.next_out = buffer;
          stream.avail_out = sizeof buffer;
          deflate (&stream, y + 1 < band->end ? Z_NO_FLUSH : last_flush);
          g_byte_array_append (band->packed, buffer, sizeof buffer - stream.avail_out);
        }
      while (stream.avail_out == 0);
    }
  band->size = stream.total_in;
  deflateEnd (&stream);
  return NULL;
}

static GByteArray *
pack (const BsPngImage *image)
{
  static const guint8 header[] = { 0x78, 0x01 }; /* Deflate, with a window of 32 KB. */
  g_autoptr (GByteArray) rest = g_byte_array_new ();
  Band upper = { image, 0, image->height / 2, g_byte_array_append (g_byte_array_new (), header, sizeof header), 1 };
  Band lower = { image, upper.end, image->height, rest, 1 };
  GThread *thread = g_thread_new ("png", pack_band, &lower);

  pack_band (&upper);
  g_thread_join (thread);

  guint32 checksum = g_htonl (adler32_combine (upper.checksum, lower.checksum, (z_off_t) lower.size));
  g_byte_array_append (upper.packed, rest->data, rest->len);
  return g_byte_array_append (upper.packed, (const guint8 *) &checksum, sizeof checksum);
}

static void
append (png_structp png, png_bytep data, size_t length)
{
  g_byte_array_append (png_get_io_ptr (png), data, length);
}

void
bs_png_write (const BsPngImage *image, GByteArray *bytes)
{
  guint per_metre = (guint) round (image->per_inch / METRES_PER_INCH);
  g_autoptr (GByteArray) packed = pack (image);
  png_structp png = png_create_write_struct (PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
  png_infop info = png_create_info_struct (png);

  png_set_write_fn (png, bytes, append, NULL);
  png_set_IHDR (png, info, image->width, image->height, 8, image->with_alpha ? PNG_COLOR_TYPE_RGBA : PNG_COLOR_TYPE_RGB,
                PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
  png_set_pHYs (png, info, per_metre, per_metre, PNG_RESOLUTION_METER);
  png_write_info (png, info);
  png_write_chunk (png, (png_const_bytep) "IDAT", packed->data, packed->len);
  png_write_chunk (png, (png_const_bytep) "IEND", NULL, 0);
  png_destroy_write_struct (&png, &info);
}
