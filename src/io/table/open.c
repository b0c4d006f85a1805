/* Opening a table: where it starts, what its columns are and which decimal mark it uses. */
#include "io/table/table-private.h"
#include "io/table/totals.h"

#define MAX_PREAMBLE_LINES 200
#define MAX_DATA_LINES 3

/* Excel's "sep=;" on the first line names the separator. */
static const char *
skip_separator_line (const BsTable *self, char *separator)
{
  const char *at = self->text + (self->text < self->end && *self->text == '"');
  const char *end = bs_line_end (at, self->end);

  if (end - at < 5 || g_ascii_strncasecmp (at, "sep=", 4) != 0 || !strchr (",;|:\t ", at[4]))
    return self->text;
  if (!*separator)
    *separator = at[4];
  return bs_line_next (end, self->end);
}

/* NIST's reference sets end a preamble that is full of numbers with "Data:" and the columns' names. Returns the sample
 * that starts at those names, if nothing but rows of as many numbers follows them. */
static BsSample *
sample_after_data_line (const char *at, const char *end)
{
  for (guint line = 0, n_tried = 0; line < MAX_PREAMBLE_LINES && end - at > 6; line++, at = bs_line_next (at, end))
    if (memcmp (at, "Data: ", 6) == 0 && n_tried++ < MAX_DATA_LINES)
      {
        g_autoptr (BsSample) sample = bs_sample_new (at + 6, end, ' ', NULL);
        gboolean fits = sample->rows->len > 2 && bs_sample_row (sample, 0)->n_numbers == 0
                        && bs_sample_row (sample, 0)->n_cells == sample->width
                        && bs_sample_row (sample, 0)->start == at + 6;

        for (guint i = 2; fits && i < sample->rows->len; i++)
          fits = bs_sample_row (sample, i)->n_numbers == sample->width;
        if (fits)
          return g_steal_pointer (&sample);
      }
  return NULL;
}

/* NumPy and gnuplot put the names in a comment, and some tables call their first column "#". */
static BsSample *
sample_comment_names (const BsTable *self)
{
  const char *comment = bs_sample_row (self->sample, self->heading.data)->comment;

  if (!comment || self->sample->width < 2)
    return NULL;
  g_autoptr (BsSample) names =
      bs_sample_new (comment + 1, bs_line_end (comment, self->end), self->sample->separator, NULL);
  if (!names->rows->len || names->width != self->sample->width || bs_sample_row (names, 0)->n_numbers)
    return NULL;
  return g_steal_pointer (&names);
}

static void
describe_columns (BsTable *self, BsHeader header)
{
  const BsHeading *heading = &self->heading;
  g_autoptr (BsSample) comment = heading->names < 0 && header == BS_HEADER_AUTO ? sample_comment_names (self) : NULL;
  const BsSample *names = comment ? comment : heading->names >= 0 ? self->sample : NULL;
  guint row = MAX (heading->names, 0), offset = heading->row_names;

  self->n_columns = names ? bs_sample_row (names, row)->n_cells : self->sample->width;
  while (self->n_columns > 1 && !(names && bs_sample_cell (names, row, self->n_columns - 1)->length)
         && !bs_sample_tally (self->sample, heading->data, self->n_columns - 1 + offset).n_filled)
    self->n_columns--;

  self->columns = g_new (BsColumn, self->n_columns);
  for (guint i = 0; i < self->n_columns; i++)
    {
      const BsCell *name = names ? bs_sample_written_cell (names, row, i) : NULL;
      BsTally tally = bs_sample_tally (self->sample, heading->data, i + offset);
      gunichar unit;
      gboolean amounts = bs_sample_holds_amounts (self->sample, heading->data, i + offset, &unit);

      /* The stand-in is not translated, because a document finds its features in a table by name. */
      self->columns[i] = (BsColumn){ name && name->length ? bs_cell_dup (name) : g_strdup_printf ("column %u", i + 1),
                                     amounts,
                                     tally.n_numbers + tally.n_words,
                                     tally.n_distinct,
                                     unit,
                                     self->workbook && i < BS_MAX_SHEET_COLUMNS && self->dated[i] };
    }
}

typedef struct
{
  const BsTable *table;
  BsDecimalVotes votes;
} Ballot;

static gboolean
may_vote (const BsColumn *column)
{
  return column->numeric || column->n_values == 0;
}

static gpointer
begin_ballot (gconstpointer table)
{
  return g_memdup2 (&(Ballot){ table }, sizeof (Ballot));
}

static void
vote (const BsCell *cell, BsDecimalVotes *votes)
{
  guint n_digits = 0;
  BsAmount amount;

  /* Whole numbers, for which the whole table may be asked, have no say. */
  while (n_digits < cell->length && g_ascii_isdigit (cell->text[n_digits]))
    n_digits++;
  if (n_digits < cell->length && bs_amount_parse (&amount, cell))
    bs_cell_vote (&amount.number, votes);
}

static gboolean
vote_row (gpointer state, const BsCell *cells, BsScanner *scanner)
{
  Ballot *ballot = state;

  for (guint i = 0; i < ballot->table->n_columns; i++)
    if (may_vote (&ballot->table->columns[i]))
      vote (&cells[i], &ballot->votes);
  return TRUE;
}

/* The first rows nearly always settle the mark. The rest are asked only if a cell could hold the unusual one. */
static BsDecimal
settle_decimal (const BsTable *self, BsProgress *progress)
{
  static const BsWalker walker = { begin_ballot, vote_row, g_free };
  char separator = self->layout.separator;
  BsDecimal usual = separator == ';' ? BS_DECIMAL_COMMA : BS_DECIMAL_POINT;
  BsDecimalVotes votes = { 0 };

  for (guint i = 0; i < self->n_columns; i++)
    for (guint row = self->heading.data; may_vote (&self->columns[i]) && row < self->sample->rows->len; row++)
      vote (bs_sample_cell (self->sample, row, i + self->layout.row_names), &votes);
  if (votes.point || votes.comma)
    return bs_decimal_votes_winner (&votes);
  if (!memchr (self->data, separator == ';' ? '.' : separator == ',' ? '"' : ',', self->end - self->data))
    return usual;

  /* A fault here comes up again when the rows are read. Until then the table can be previewed. */
  g_autoptr (GPtrArray) ballots = bs_table_walk (self, &walker, self, NULL, progress, NULL);
  for (guint i = 0; ballots && i < ballots->len; i++)
    {
      const Ballot *ballot = ballots->pdata[i];
      votes.point += ballot->votes.point;
      votes.comma += ballot->votes.comma;
      votes.doubtful_comma += ballot->votes.doubtful_comma;
    }
  if (votes.point || votes.comma)
    return bs_decimal_votes_winner (&votes);
  return (votes.doubtful_comma > 0) == (usual == BS_DECIMAL_COMMA) ? usual : BS_DECIMAL_AUTO;
}

static gboolean
lay_out (BsTable *self, const BsTableOptions *options, GError **error)
{
  char separator = (char) (self->workbook ? '\t' : options->separator);
  const char *start = skip_separator_line (self, &separator);

  if (options->skip)
    start = bs_line_advance (self->text, self->end, options->skip);
  if (!separator || separator == ' ')
    self->sample = sample_after_data_line (start, self->end);
  if (!self->sample)
    self->sample = bs_sample_new (start, self->end, separator, self->codes);
  if (self->sample->fault.message)
    return bs_table_report (self, &self->sample->fault, error);
  if (self->sample->rows->len == 0)
    return bs_fail (error, _ ("%s: The table is empty."), self->name);

  BsHeading heading = self->heading = bs_heading_find (self->sample, options->header, options->known_name);
  if (heading.data == self->sample->rows->len)
    return bs_fail (error,
                    memchr (start, '#', self->end - start)
                        ? _ ("%s: The table has no rows of data. Lines that start with # are comments.")
                        : _ ("%s: The table has no rows of data."),
                    self->name);

  const char *top = bs_sample_row (self->sample, heading.names >= 0 ? (guint) heading.names : heading.data)->start;
  self->data = heading.names >= 0 ? bs_sample_row (self->sample, heading.data - 1)->end : top;
  self->layout = (BsTableLayout){ self->sample->separator, options->decimal,  heading.names >= 0,
                                  heading.in_doubt,        heading.row_names, bs_line_count (self->text, top) };
  describe_columns (self, options->header);

  const char *first = bs_sample_row (self->sample, heading.data)->start;
  self->totals = bs_table_find_totals (self, first, first, self->end, NULL);
  return TRUE;
}

static gboolean
decode (BsTable *self, GBytes *bytes, const BsTableOptions *options, BsProgress *progress, GError **error)
{
  if (!options->workbook && g_bytes_get_size (bytes) > BS_MAX_FILE_SIZE)
    return bs_fail (error, _ ("%s: The file is larger than the limit of 1 GiB."), self->name);
  if (!options->workbook && !bs_is_workbook (bytes))
    return bs_table_decode (self, bytes, options->encoding, error);
  return bs_table_choose_sheet (self, bytes, options, progress, error)
         && bs_table_decode_sheet (self, options->decimal, progress, error);
}

BsTable *
bs_table_open (GBytes *bytes, const char *name, const BsTableOptions *options, BsProgress *progress, GError **error)
{
  static const BsTableOptions automatic = { 0 };
  g_autoptr (BsTable) self = g_atomic_rc_box_new0 (BsTable);

  options = options ? options : &automatic;
  self->name = g_strdup (name);
  self->skip = options->skip;
  bs_conventions_merge (&self->conventions, &options->conventions);
  self->codes = bs_codes_new (self->conventions.missing);
  if (!decode (self, bytes, options, progress, error) || !lay_out (self, options, error))
    return NULL;
  if (options->decimal == BS_DECIMAL_AUTO)
    self->layout.decimal = settle_decimal (self, progress);
  if (self->workbook && self->layout.decimal == BS_DECIMAL_COMMA && options->decimal != BS_DECIMAL_COMMA)
    {
      /* Most of the sheet's numbers are texts with decimal commas, so the stored ones have to be written alike. */
      BsTableOptions commas = *options;

      commas.decimal = BS_DECIMAL_COMMA;
      commas.workbook = self->workbook;
      return bs_table_open (bytes, name, &commas, progress, error);
    }
  bs_table_note_skipped (self, progress);
  if (progress && g_cancellable_set_error_if_cancelled (progress->cancellable, error))
    return NULL;
  return g_steal_pointer (&self);
}
