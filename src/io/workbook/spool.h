/* Bytes that are appended and then read in any order, in bounded memory: past the first few, they go to a temporary
 * file. If that cannot be written, they stay in memory. Threads may share the reading. Private to this folder. */
#pragma once

#include <glib.h>

typedef struct BsSpool BsSpool;

BsSpool *bs_spool_new (void);
void bs_spool_free (BsSpool *self);

gsize bs_spool_get_size (const BsSpool *self);
void bs_spool_append (BsSpool *self, gconstpointer data, gsize size);
/* Fails past the end, and if the file cannot be read. */
gboolean bs_spool_read (BsSpool *self, gsize offset, gpointer data, gsize size);
