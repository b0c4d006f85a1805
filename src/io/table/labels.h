/* Numbers the different texts in a column in the order they come. Private to this folder. */
#pragma once

#include "model/cell.h"

#define BS_LABEL_SLOTS 256

typedef struct
{
  GPtrArray *names;
  GHashTable *indices;
  /* Spellings already seen, which need not be copied and composed again. Never more than half full. */
  struct
  {
    BsCell spelling;
    int index;
  } slots[BS_LABEL_SLOTS];
  guint n_spellings;
  GStringChunk *spellings;
} BsLabels;

BsLabels *bs_labels_new (void);
/* Accepts NULL. */
void bs_labels_free (BsLabels *self);

/* The index of a cell that is not empty. A new one is added if `add`, or else is -1;
 * `add` must not turn from FALSE to TRUE. */
int bs_labels_find (BsLabels *self, const BsCell *cell, gboolean add);
/* Adds a name, with its outer spaces ignored, and returns its index. */
int bs_labels_add_name (BsLabels *self, const char *name);

/* Sorts the names by value if all are numbers, or else by code point. Returns whether all are numbers. */
gboolean bs_labels_sort (BsLabels *self, BsDecimal decimal);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BsLabels, bs_labels_free)
