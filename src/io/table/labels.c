#include "io/table/labels.h"

#include "io/table/table-private.h"

BsLabels *
bs_labels_new (void)
{
  BsLabels *self = g_new0 (BsLabels, 1);

  self->names = g_ptr_array_new_with_free_func (g_free);
  self->indices = g_hash_table_new (g_str_hash, g_str_equal);
  self->spellings = g_string_chunk_new (BS_LABEL_SLOTS);
  return self;
}

void
bs_labels_free (BsLabels *self)
{
  if (!self)
    return;
  g_string_chunk_free (self->spellings);
  g_hash_table_unref (self->indices);
  g_ptr_array_unref (self->names);
  g_free (self);
}

static int
look_up (BsLabels *self, const BsCell *cell, gboolean add)
{
  g_autofree char *name = bs_cell_dup_label (cell);
  gpointer index;

  if (g_hash_table_lookup_extended (self->indices, name, NULL, &index))
    return GPOINTER_TO_INT (index);
  if (!add)
    return -1;
  g_hash_table_insert (self->indices, name, GUINT_TO_POINTER (self->names->len));
  g_ptr_array_add (self->names, g_steal_pointer (&name));
  return (int) self->names->len - 1;
}

int
bs_labels_find (BsLabels *self, const BsCell *cell, gboolean add)
{
  BsLabelSlot *slot = bs_labels_find_slot (self, cell);

  if (slot->spelling.length)
    return slot->index;

  int index = look_up (self, cell, add);
  if (self->n_spellings < BS_LABEL_SLOTS / 2)
    {
      self->n_spellings++;
      *slot = (BsLabelSlot){ *cell, bs_label_key (cell), index };
      slot->spelling.text = g_string_chunk_insert_len (self->spellings, cell->text, cell->length);
    }
  return index;
}

int
bs_labels_add_name (BsLabels *self, const char *name)
{
  g_autofree char *valid = g_utf8_make_valid (name, -1);
  BsCell cell = bs_cell_from_string (valid);

  bs_cell_trim (&cell);
  return look_up (self, &cell, TRUE);
}

static double
value_of (const char *name, BsDecimal decimal)
{
  BsCell cell = bs_cell_from_string (name);
  double value;

  return bs_cell_read (&cell, decimal, &value) <= BS_CELL_AMBIGUOUS ? value : NAN;
}

static int
compare_names (gconstpointer a, gconstpointer b, gpointer decimal)
{
  const char *first = *(const char *const *) a, *second = *(const char *const *) b;
  double difference =
      decimal ? value_of (first, *(BsDecimal *) decimal) - value_of (second, *(BsDecimal *) decimal) : 0;

  return difference < 0 ? -1 : difference > 0 ? 1 : strcmp (first, second);
}

gboolean
bs_labels_sort (BsLabels *self, BsDecimal decimal)
{
  gboolean numeric = TRUE;

  for (guint i = 0; i < self->names->len; i++)
    numeric = numeric && !isnan (value_of (self->names->pdata[i], decimal));
  g_ptr_array_sort_with_data (self->names, compare_names, numeric ? &decimal : NULL);
  for (guint i = 0; i < self->names->len; i++)
    g_hash_table_insert (self->indices, self->names->pdata[i], GUINT_TO_POINTER (i));
  memset (self->slots, 0, sizeof self->slots);
  self->n_spellings = 0;
  return numeric;
}
