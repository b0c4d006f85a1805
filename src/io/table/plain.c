/* Seeing through a sample's codes, units and bounds. */
#include "io/table/sample.h"

gboolean
bs_sample_holds_amounts (const BsSample *self, guint first, guint column, gunichar *unit)
{
  guint n_exact = 0, n_bounds = 0, n_words = 0, lead = 0;
  const BsCell *last_bound = NULL;
  gboolean one_limit = TRUE;

  *unit = 0;
  for (guint row = first; row < self->rows->len; row++)
    {
      const BsCell *cell = bs_sample_written_cell (self, row, column);
      BsAmount amount;

      if (bs_cell_is_missing (bs_sample_cell (self, row, column)))
        continue;
      if (!bs_amount_parse (&amount, cell))
        {
          n_words++;
          continue;
        }
      /* Boyer and Moore's vote for a majority. */
      *unit = lead ? *unit : amount.unit;
      lead = amount.unit == *unit ? lead + 1 : lead - 1;
      n_exact += !amount.bound;
      n_bounds += amount.bound != 0;
      one_limit &= !amount.bound || !last_bound || bs_cell_equal (cell, last_bound);
      last_bound = amount.bound ? cell : last_bound;
    }
  /* Bands such as "<18", "18–65" and ">65" are names, but one limit by itself is a measurement that failed. */
  return n_exact ? n_exact + n_bounds >= n_words : n_bounds && one_limit && n_words <= (first == 0);
}

/* Above its first usual amount, a column may have a name such as "5%" or "<65". */
static void
strip_amounts (BsSample *self, guint column)
{
  gboolean begun = FALSE;
  gunichar unit;

  if (!bs_sample_holds_amounts (self, 0, column, &unit))
    return;
  for (guint row = 0; row < self->rows->len; row++)
    {
      BsCell *cell = (BsCell *) bs_sample_cell (self, row, column);
      BsAmount amount;

      if (!bs_amount_parse (&amount, cell))
        continue;
      begun |= amount.unit == unit && !amount.bound;
      if (begun)
        *cell = amount.number;
    }
}

static guint
count_numbers (const BsSample *self, guint row)
{
  guint n = 0;

  for (guint i = 0; i < bs_sample_row (self, row)->n_cells; i++)
    n += bs_cell_is_number (bs_sample_cell (self, row, i));
  return n;
}

void
bs_sample_make_plain (BsSample *self, const BsCodes *codes)
{
  g_autoptr (GHashTable) stripped = g_hash_table_new (NULL, NULL);

  g_array_append_vals (g_array_set_size (self->cells, 0), self->written->data, self->written->len);
  for (guint i = 0; codes && i < self->cells->len; i++)
    if (bs_codes_match (codes, &g_array_index (self->cells, BsCell, i)))
      g_array_index (self->cells, BsCell, i) = bs_cell_from_string ("NA");

  for (guint row = 0; row < self->rows->len; row++)
    {
      BsSampleRow *found = &g_array_index (self->rows, BsSampleRow, row);

      found->n_numbers = count_numbers (self, row);
      for (guint i = 0; found->n_numbers < found->n_filled && i < found->n_cells; i++)
        {
          BsAmount amount;

          if (bs_amount_parse (&amount, bs_sample_cell (self, row, i)) && (amount.unit || amount.bound)
              && g_hash_table_add (stripped, GUINT_TO_POINTER (i)))
            strip_amounts (self, i);
        }
    }
  for (guint row = 0; g_hash_table_size (stripped) && row < self->rows->len; row++)
    g_array_index (self->rows, BsSampleRow, row).n_numbers = count_numbers (self, row);
}
