/* Reading JSON strictly. A node knows its path, so every error names the key. */
#pragma once

#include "math/families/density.h"

#include <jansson.h>

typedef struct
{
  json_t *json; /* NULL when the key is absent. The readers below then fail with "is missing". */
  char path[96];
} BsNode;

BsNode bs_node_key (BsNode self, const char *key);
BsNode bs_node_item (BsNode self, gsize index);

/* Sets an error that begins with the path, and returns FALSE. */
gboolean bs_node_fail (BsNode self, GError **error, const char *format, ...) G_GNUC_PRINTF (3, 4);
/* Puts the path before an error that is already set, and returns FALSE. */
gboolean bs_node_blame (BsNode self, GError **error);

/* An object with no keys but these, which end in NULL. NULL allows any. */
gboolean bs_node_object (BsNode self, const char *const *keys, GError **error);
#define BS_KEYS(...) ((const char *const[]){ __VA_ARGS__, NULL })

gboolean bs_node_array (BsNode self, gsize least, gsize most, gsize *length, GError **error);
gboolean bs_node_boolean (BsNode self, gboolean *value, GError **error);
/* No larger in size than BS_MAX_NUMBER. */
gboolean bs_node_number (BsNode self, double *value, GError **error);
gboolean bs_node_within (BsNode self, BsRange range, double *value, GError **error);
/* From BS_MIN_SCALE up. */
gboolean bs_node_scale (BsNode self, double *value, GError **error);
gboolean bs_node_whole (BsNode self, guint least, guint most, guint *value, GError **error);
/* An array of exactly `n` numbers. */
gboolean bs_node_numbers (BsNode self, gsize n, double *values, GError **error);
/* Borrowed from the node. */
const char *bs_node_string (BsNode self, GError **error);
/* One of `choices`, which end in NULL. */
gboolean bs_node_choice (BsNode self, const char *const *choices, guint *index, GError **error);
/* Sets names[index], which must differ from those before it. */
gboolean bs_node_new_name (BsNode self, char **names, guint index, GError **error);
/* Up to `most` texts. The list is the caller's to free even on failure. */
gboolean bs_node_strings (BsNode self, gsize most, GStrv *texts, GError **error);
/* From one to `most` different names. The list is the caller's to free even on failure. */
gboolean bs_node_names (BsNode self, gsize most, GStrv *names, GError **error);
/* An array of numbers, or of arrays of `n_columns` numbers. With 0 columns the first row settles how many. */
BsRows *bs_node_rows (BsNode self, guint n_columns, GError **error);
