/* The parallel walk over a table's rows, and the messages about what it finds. */
#include "io/table/table-private.h"
#include "io/table/totals.h"

#define PART_SIZE (1 << 19)
/* Faults and the limit on rows are looked at after this many parts. */
#define WAVE_PARTS 128
#define MAX_HELD_SIZE (1 << 20)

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
  gsize line = bs_place_get_line (fault->place, self->text);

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

/* Cells left off the end of a row are empty, unless there is no telling which ones were left off. In a sheet, a stray
 * cell to the right cannot have shifted the others. */
static gboolean
fit_row (const BsTable *table, BsScanner *scanner)
{
  if (scanner->extra.length && !table->workbook)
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

/* Its cells are the caller's to free. */
static BsScanner
scanner_new (const BsTable *table)
{
  guint capacity = table->n_columns + table->layout.row_names;

  return (BsScanner){ .separator = table->sample->separator,
                      .wide_gaps = table->sample->wide_gaps,
                      .cells = g_new (BsCell, capacity),
                      .capacity = capacity,
                      .shape = &table->sample->shape };
}

static gboolean
visit_split (const BsTable *table, const BsWalker *walker, gpointer state, const BsSplit *split, BsScanner *scanner)
{
  if (walker->visit_split)
    return walker->visit_split (state, split, scanner);
  for (guint row = 0; row < split->n_rows; row++)
    {
      bs_split_select (split, row, scanner);
      if (!walker->visit (state, scanner->cells + table->layout.row_names, scanner))
        return FALSE;
    }
  return TRUE;
}

/* Returns how many rows there were. */
static gsize
visit_rows (const BsTable *table, const BsWalker *walker, gpointer state, BsScanner *scanner)
{
  gsize n_rows = 0;
  BsSplit split;

  for (gboolean more = TRUE; more;)
    if (bs_split_rows (&split, scanner))
      {
        more = visit_split (table, walker, state, &split, scanner);
        n_rows += split.n_rows;
      }
    else
      {
        more = bs_scanner_next (scanner) && (scanner->n_cells == scanner->capacity || fit_row (table, scanner))
               && walker->visit (state, scanner->cells + table->layout.row_names, scanner);
        n_rows += more;
      }
  return n_rows;
}

static void
read_part (guint index, gpointer data)
{
  Wave *wave = data;
  const BsTable *table = wave->table;
  Part *part = &wave->parts[index];
  BsScanner scanner = scanner_new (table);
  gpointer state = wave->walker->begin (wave->job);
  gsize n_rows = 0;

  scanner.at = part->start;
  scanner.end = table->end;
  scanner.stop = part->stop;
  scanner.totals = table->totals;
  if (bs_progress_report (wave->progress, (double) (part->start - table->text) / (double) (table->end - table->text)))
    n_rows = visit_rows (table, wave->walker, state, &scanner);
  *part = (Part){ part->start, part->stop, scanner.at, state, n_rows, scanner.comments, scanner.fault };
  g_free (scanner.cells);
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

/* Rows that may hold totals wait, until a row that cannot shows that they are not the last. */
typedef struct
{
  const BsTable *table;
  const BsWalker *walker;
  gpointer state;
  gsize first_line;
  BsScanner scanner;
  GString *held; /* Such rows, a line each. Those from `waiting` on have yet to be visited. */
  gsize waiting, lines[BS_MAX_TOTALS_ROWS];
  guint n_waiting;
} SheetWalk;

static void
visit_line (SheetWalk *self, const char *at, const char *end, gsize line, const char *totals)
{
  if (self->scanner.fault.message)
    return;
  self->scanner.at = at;
  self->scanner.end = self->scanner.stop = end;
  self->scanner.line = line;
  self->scanner.totals = totals;
  visit_rows (self->table, self->walker, self->state, &self->scanner);
}

/* The first `n` of those that wait. `totals` is NULL if none of them holds any. */
static void
visit_waiting (SheetWalk *self, guint n, const char *totals)
{
  for (guint i = 0; i < n; i++)
    {
      const char *at = self->held->str + self->waiting, *end = strchr (at, '\n');

      visit_line (self, at, end, self->lines[i], totals ? totals : end);
      self->waiting += end + 1 - at;
    }
  self->n_waiting -= n;
  memmove (self->lines, self->lines + n, self->n_waiting * sizeof *self->lines);
}

static gboolean
take_sheet_row (const BsSheetRow *row, gpointer data)
{
  SheetWalk *self = data;
  const char *text = row->line->str, *end = text + row->line->len;

  if (row->number < self->first_line)
    return TRUE;
  if (!bs_sheet_line_names_totals (text))
    {
      visit_waiting (self, self->n_waiting, NULL);
      visit_line (self, text, end, row->number, end);
      return !self->scanner.fault.message;
    }
  if (self->n_waiting == BS_MAX_TOTALS_ROWS)
    visit_waiting (self, 1, NULL);
  if (self->waiting > MAX_HELD_SIZE)
    {
      g_string_erase (self->held, 0, (gssize) self->waiting);
      self->waiting = 0;
    }
  g_string_append_c (g_string_append (self->held, text), '\n');
  self->lines[self->n_waiting++] = row->number;
  return !self->scanner.fault.message;
}

static gboolean
walk_sheet (const BsTable *table, const BsWalker *walker, gpointer state, BsProgress *progress, GError **error)
{
  g_autoptr (GString) held = g_string_new (NULL);
  SheetWalk walk = { table, walker, state, bs_line_count (table->text, table->data) + 1, scanner_new (table), held };
  BsScanner *scanner = &walk.scanner;
  gboolean good = bs_table_read_sheet (table, take_sheet_row, &walk, progress, error);

  if (good && walk.n_waiting)
    visit_waiting (&walk, walk.n_waiting,
                   bs_table_find_totals (table, held->str, held->str + walk.waiting, held->str + held->len,
                                         bs_line_advance (table->text, table->end, walk.lines[0] - 1)));
  good = good && (!scanner->fault.message || bs_table_report (table, &scanner->fault, error));
  g_free (scanner->fault.message);
  g_free (scanner->cells);
  return good;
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
  if (good && self->workbook)
    {
      g_ptr_array_add (states, walker->begin (job));
      return walk_sheet (self, walker, states->pdata[0], progress, error) ? g_steal_pointer (&states) : NULL;
    }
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
