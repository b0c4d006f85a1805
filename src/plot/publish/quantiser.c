/* A figure is a few flat colours and their blends along the edges. Each entry in turn is the colour whose pixels are
 * worst served so far, so the flat ones come out exact and nothing needs dithering. */
#include "plot/publish/quantiser.h"

#include <string.h>

typedef struct
{
  guint8 rgb[3];
  double count, distance;
} Colour;

BsQuantiser
bs_quantiser_new (void)
{
  return (BsQuantiser){ g_hash_table_new (NULL, NULL), g_hash_table_new (NULL, NULL) };
}

void
bs_quantiser_clear (BsQuantiser *self)
{
  g_hash_table_unref (self->counts);
  g_hash_table_unref (self->indices);
}

static gsize
run_length (const guint32 *pixels, gsize n)
{
  gsize length = 1;

  while (length < n && pixels[length] == pixels[0])
    length++;
  return length;
}

static Colour
split (guint32 pixel)
{
  return (Colour){ { pixel >> 16 & 0xff, pixel >> 8 & 0xff, pixel & 0xff } };
}

static int
square_distance (const guint8 *a, const guint8 *b)
{
  return (a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1]) + (a[2] - b[2]) * (a[2] - b[2]);
}

void
bs_quantiser_count (BsQuantiser *self, const guint32 *pixels, gsize n)
{
  for (gsize i = 0, length; i < n; i += length)
    {
      gpointer key = GUINT_TO_POINTER (pixels[i]);

      length = run_length (pixels + i, n - i);
      g_hash_table_insert (self->counts, key,
                           GSIZE_TO_POINTER (GPOINTER_TO_SIZE (g_hash_table_lookup (self->counts, key)) + length));
    }
}

void
bs_quantiser_choose (BsQuantiser *self)
{
  guint n = g_hash_table_size (self->counts), next = 0;
  g_autofree Colour *colours = g_new0 (Colour, n);
  GHashTableIter iter;
  gpointer key, count;

  g_hash_table_iter_init (&iter, self->counts);
  for (guint i = 0; g_hash_table_iter_next (&iter, &key, &count); i++)
    {
      colours[i] = split (GPOINTER_TO_UINT (key));
      colours[i].count = (double) GPOINTER_TO_SIZE (count);
      colours[i].distance = G_MAXINT;
      next = colours[i].count > colours[next].count ? i : next;
    }
  while (self->size < MIN (n, BS_MAX_PALETTE))
    {
      const guint8 *entry = memcpy (self->palette[self->size++], colours[next].rgb, sizeof colours->rgb);
      double worst = 0;

      for (guint i = 0; i < n; i++)
        {
          colours[i].distance = MIN (colours[i].distance, square_distance (colours[i].rgb, entry));
          if (colours[i].count * colours[i].distance > worst)
            {
              worst = colours[i].count * colours[i].distance;
              next = i;
            }
        }
    }
}

static guint
find_index (BsQuantiser *self, guint32 pixel)
{
  guint index = GPOINTER_TO_UINT (g_hash_table_lookup (self->indices, GUINT_TO_POINTER (pixel)));
  Colour colour = split (pixel);

  if (index)
    return index - 1;
  for (guint i = 1; i < self->size; i++)
    if (square_distance (colour.rgb, self->palette[i]) < square_distance (colour.rgb, self->palette[index]))
      index = i;
  g_hash_table_insert (self->indices, GUINT_TO_POINTER (pixel), GUINT_TO_POINTER (index + 1));
  return index;
}

void
bs_quantiser_map (BsQuantiser *self, const guint32 *pixels, gsize n, guint8 *indices)
{
  for (gsize i = 0, length; i < n; i += length)
    {
      length = run_length (pixels + i, n - i);
      memset (indices + i, (int) find_index (self, pixels[i]), length);
    }
}
