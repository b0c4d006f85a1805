/* The parallel walk over a table's rows, and the messages about what it finds. */
#include "io/table/table-private.h"

#define PART_SIZE (1 << 19)
/* Faults and the limit on rows are looked at after this many parts. */
#define WAVE_PARTS 128

typedef struct
{
  const char *start, *stop, *reached;
  gpointer state;
  gsize n_rows;
  BsLineList comments;
  BsFault fault;
} Part;

typedef struct
{
  const BsTable *table;
  const BsWalker *walker;
  gconstpointer job;
  BsProgress *progress;
  Part parts[WAVE_PARTS];
} Wave;

gboolean
bs_table_report (const BsTable *self, const BsFault *fault, GError **error)
{
  gsize line = bs_line_count (self->text, fault->at) + 1;

  if (fault->column < 0)
    g_set_error (error, BS_ERROR, fault->code, _ ("%s, line %zu: %s"), self->name, line, fault->message);
  else
    {
      BsCell name = bs_cell_from_string (self->columns[fault->column].name);
      g_autofree char *excerpt = bs_cell_excerpt (&name);
      g_set_error (error, BS_ERROR, fault->code, _ ("%s, line %zu, column %d (“%s”): %s"), self->name, line,
                   fault->column + 1, excerpt, fault->message);
    }
  return bs_suggest (error, fault->remedy);
}

gboolean
bs_table_refuse_cell (const BsTable *self, BsScanner *scanner, const BsCell *cell, guint column, BsCellKind kind)
{
  g_autofree char *excerpt = bs_cell_excerpt (cell);
  const char *at = cell->text;
  const BsRemedy decimal = { "decimal", "point|comma" };
  int index = (int) column;

  if (kind == BS_CELL_AMBIGUOUS)
    {
      bs_scanner_fail (
          scanner, at, index,
          _ ("“%s” is ambiguous: its mark could separate decimals or thousands. Which is the decimal mark?"), excerpt);
      scanner->fault.code = BS_ERROR_AMBIGUOUS;
      scanner->fault.remedy = decimal;
      return FALSE;
    }
  if (kind == BS_CELL_TOO_LARGE)
    return bs_scanner_fail (scanner, at, index, _ ("“%s” is larger in size than the limit of 1e100."), excerpt);
  if (!bs_cell_is_number (cell))
    return bs_scanner_fail (scanner, at, index, _ ("“%s” is not a number."), excerpt);
  bs_scanner_fail (scanner, at, index,
                   self->layout.decimal == BS_DECIMAL_COMMA
                       ? _ ("“%s” is not a number in a table read with decimal commas.")
                       : _ ("“%s” is not a number in a table read with decimal points."),
                   excerpt);
  scanner->fault.remedy = decimal;
  return FALSE;
}

/* Cells left off the end of a row are empty, unless there is no telling which ones were left off. */
static gboolean
fit_row (const BsTable *table, BsScanner *scanner)
{
  if (scanner->extra.length)
    {
      g_autofree char *excerpt = bs_cell_excerpt (&scanner->extra);
      return bs_scanner_fail (scanner, scanner->extra.text, -1,
                              _ ("The row has more cells than the table has columns (%u): “%s” is left over. A cell "
                                 "that holds the separator needs quotes."),
                              table->n_columns, excerpt);
    }
  if (scanner->n_cells < scanner->capacity && (scanner->separator == ' ' || table->layout.row_names))
    return bs_scanner_fail (scanner, scanner->row, -1,
                            _ ("The row has only %u of %u cells, and it is not clear which are missing. Write NA for a "
                               "missing value."),
                            scanner->n_cells, scanner->capacity);
  for (guint i = scanner->n_cells; i < scanner->capacity; i++)
    scanner->cells[i] = (BsCell){ scanner->row, 0, FALSE };
  return TRUE;
}

static void
read_part (guint index, gpointer data)
{
  Wave *wave = data;
  const BsTable *table = wave->table;
  Part *part = &wave->parts[index];
  guint offset = table->layout.row_names, capacity = table->n_columns + offset;
  g_autofree BsCell *cells = g_new (BsCell, capacity);
  BsScanner scanner = {
    part->start, table->end, part->stop,           table->sample->separator, table->sample->wide_gaps,
    cells,       capacity,   &table->sample->shape
  };
  gpointer state = wave->walker->begin (wave->job);
  gsize n_rows = 0;

  if (bs_progress_report (wave->progress, (double) (part->start - table->text) / (double) (table->end - table->text)))
    while (bs_scanner_next (&scanner) && (scanner.n_cells == capacity || fit_row (table, &scanner))
           && wave->walker->visit (state, cells + offset, &scanner))
      n_rows++;
  *part = (Part){ part->start, part->stop, scanner.at, state, n_rows, scanner.comments, scanner.fault };
}

static gboolean
accept_part (const Wave *wave, const Part *part, gsize n_rows, GError **error)
{
  if (wave->progress && g_cancellable_set_error_if_cancelled (wave->progress->cancellable, error))
    return FALSE;
  if (part->fault.message)
    return bs_table_report (wave->table, &part->fault, error);
  return n_rows <= BS_MAX_ROWS
         || bs_fail (error, _ ("%s: The table has more rows than the limit of 20 million."), wave->table->name);
}

GPtrArray *
bs_table_walk (const BsTable *self, const BsWalker *walker, gconstpointer job, BsLineList *comments,
               BsProgress *progress, GError **error)
{
  g_autoptr (GPtrArray) states = g_ptr_array_new_with_free_func (walker->free);
  Wave wave = { self, walker, job, progress };
  gboolean good = TRUE;
  gsize n_rows = 0;

  if (self->layout.header_in_doubt)
    good = bs_table_ask_header (self, bs_sample_row (self->sample, self->heading.data - self->layout.header)->start,
                                error);
  for (const char *reached = self->data; good && reached < self->end;)
    {
      guint n_parts = 0;

      for (const char *at = reached; at < self->end && n_parts < WAVE_PARTS; at = wave.parts[n_parts++].stop)
        wave.parts[n_parts] = (Part){ at, bs_line_next (at + MIN (PART_SIZE, self->end - at), self->end) };
      bs_parallel_for (n_parts, read_part, &wave);

      for (guint i = 0; i < n_parts; i++)
        {
          Part *part = &wave.parts[i];

          if (good && part->start != reached)
            {
              walker->free (part->state);
              g_free (part->fault.message);
              part->start = reached;
              read_part (i, &wave);
            }
          n_rows += part->n_rows;
          good = good && accept_part (&wave, part, n_rows, error);
          if (comments)
            bs_line_list_join (comments, &part->comments);
          reached = part->reached;
          g_ptr_array_add (states, part->state);
          g_free (part->fault.message);
        }
    }
  if (!good)
    return NULL;
  bs_progress_report (progress, 1);
  return g_steal_pointer (&states);
}
