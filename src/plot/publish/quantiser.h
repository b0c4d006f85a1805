/* Reduces images to one palette of up to 255 colours. */
#pragma once

#include <glib.h>

#define BS_MAX_PALETTE 255 /* A GIF keeps one more for the pixels that do not change. */

typedef struct
{
  GHashTable *counts;  /* How often each colour was seen. */
  GHashTable *indices; /* Where each colour lies in the palette, plus 1. */
  guint8 palette[BS_MAX_PALETTE + 1][3];
  guint size;
} BsQuantiser;

BsQuantiser bs_quantiser_new (void);
void bs_quantiser_clear (BsQuantiser *self);

/* Pixels are opaque ARGB. First count some images, then choose, and then map any. */
void bs_quantiser_count (BsQuantiser *self, const guint32 *pixels, gsize n);
void bs_quantiser_choose (BsQuantiser *self);
void bs_quantiser_map (BsQuantiser *self, const guint32 *pixels, gsize n, guint8 *indices);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (BsQuantiser, bs_quantiser_clear)
