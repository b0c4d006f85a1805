/* Numbers the different texts in a column in the order they come. Private to this folder. */
#pragma once

#include "model/cell.h"

#define BS_LABEL_SLOTS 256

typedef struct
{
  BsCell spelling;
  guint64 key;
  int index;
} BsLabelSlot;

typedef struct
{
  GPtrArray *names;
  GHashTable *indices;
  /* Spellings already seen, which need not be copied and composed again. Never more than half full. */
  BsLabelSlot slots[BS_LABEL_SLOTS];
  guint n_spellings;
  GStringChunk *spellings;
} BsLabels;

BsLabels *bs_labels_new (void);
/* Accepts NULL. */
void bs_labels_free (BsLabels *self);

/* The cell's first and last four bytes, which with its length tell all of one that has at most eight. */
static inline guint64
bs_label_key (const BsCell *cell)
{
  const guchar *text = (const guchar *) cell->text;
  guint32 head, tail;

  if (cell->length < sizeof head)
    return text[0] | text[cell->length / 2] << 8 | text[cell->length - 1] << 16;
  memcpy (&head, text, sizeof head);
  memcpy (&tail, text + cell->length - sizeof tail, sizeof tail);
  return (guint64) head << 32 | tail;
}

/* The slot of a cell that is not empty, or else the empty slot where it would go. */
static inline BsLabelSlot *
bs_labels_find_slot (BsLabels *self, const BsCell *cell)
{
  guint64 key = bs_label_key (cell);

  /* Knuth's multiplicative hash. */
  for (guint i = key * 0x9e3779b97f4a7c15 >> 56;; i++)
    {
      BsLabelSlot *slot = &self->slots[i % BS_LABEL_SLOTS];

      if ((slot->key == key && slot->spelling.length == cell->length && slot->spelling.escaped == cell->escaped
           && (cell->length <= sizeof key || bs_cell_equal (&slot->spelling, cell)))
          || !slot->spelling.length)
        return slot;
    }
}

/* The index of a cell that is not empty. A new one is added if `add`, or else is -1;
 * `add` must not turn from FALSE to TRUE. */
int bs_labels_find (BsLabels *self, const BsCell *cell, gboolean add);
/* Adds a name, with its outer spaces ignored, and returns its index. */
int bs_labels_add_name (BsLabels *self, const char *name);

/* Sorts the names by value if all are numbers, or else by code point. Returns whether all are numbers. */
gboolean bs_labels_sort (BsLabels *self, BsDecimal decimal);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BsLabels, bs_labels_free)
