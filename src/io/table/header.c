#include "io/table/table-private.h"

/* Details above a header, such as "Rows,30", look like data. After this many such rows they are data. */
#define MAX_DETAILS 30
#define MAX_LABEL_COLUMNS 16
#define DIGITS "0123456789"

typedef struct
{
  const BsSample *sample;
  BsTally *columns; /* Of the later half of the rows, which is clear of titles. */
  guint width;      /* Without empty columns at the end. */
  gboolean has_numbers, has_labels;
} Body;

/* How a row compares with the body of the table. */
typedef struct
{
  guint n_misfits;      /* Words in numeric columns. */
  gboolean spoilt;      /* The first of them looks like a number gone wrong. */
  guint n_gaps;         /* Missing values spelt out in numeric columns. */
  guint n_known_labels; /* Words that come again further down their column. */
} Likeness;

/* Words that repeat. */
static gboolean
holds_labels (BsTally column)
{
  return !bs_tally_is_numeric (column) && column.n_words && 3 * column.n_distinct <= column.n_words;
}

/* Such as inf, #DIV/0!, <5, 0.3 g or "about 0.3", but not PM2.5 or "Length 1". */
static gboolean
is_spoilt_number (const BsCell *cell)
{
  g_autofree char *text = g_strndup (cell->text, MIN (cell->length, 40));
  BsAmount amount;

  return (bs_amount_parse (&amount, cell) && amount.bound)
         || g_regex_match_simple ("^[-+]?inf(inity)?$|^#[A-Z/0]+[!?]$|^[<>~] ?[-0-9]|(^| )[-+(]?[0-9]+[.,][0-9]", text,
                                  G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

static Likeness
compare (const Body *body, guint row)
{
  Likeness likeness = { 0 };

  for (guint i = 0, n_tried = 0; i < MIN (body->width, bs_sample_row (body->sample, row)->n_cells); i++)
    {
      const BsCell *cell = bs_sample_cell (body->sample, row, i);
      double value;
      BsCellKind kind = bs_cell_read (cell, BS_DECIMAL_AUTO, &value);

      if (bs_tally_is_numeric (body->columns[i]))
        {
          likeness.n_misfits += kind == BS_CELL_TEXT;
          likeness.spoilt |= kind == BS_CELL_TEXT && likeness.n_misfits == 1 && is_spoilt_number (cell);
          likeness.n_gaps += kind == BS_CELL_MISSING && cell->length;
        }
      if (kind == BS_CELL_TEXT && n_tried++ < MAX_LABEL_COLUMNS)
        likeness.n_known_labels += bs_sample_recurs (body->sample, row, i);
    }
  return likeness;
}

static gboolean
only_holds (const BsCell *cell, const char *characters)
{
  for (guint i = 0; i < cell->length; i++)
    if (!strchr (characters, cell->text[i]))
      return FALSE;
  return TRUE;
}

gboolean
bs_heading_is_rule (const BsSample *sample, guint row)
{
  guint longest = 0;

  for (guint i = 0; i < bs_sample_row (sample, row)->n_cells; i++)
    {
      if (!only_holds (bs_sample_cell (sample, row, i), "-=_:+| "))
        return FALSE;
      longest = MAX (longest, bs_sample_cell (sample, row, i)->length);
    }
  return longest >= 3;
}

/* Whether the cells from `column` on are 0, 1, 2 and so on, which is what pandas calls unnamed columns. */
static gboolean
counts_from_zero (const Body *body, guint row, guint column)
{
  for (guint i = column; i < body->width; i++)
    {
      char digits[16];
      g_snprintf (digits, sizeof digits, "%u", i - column);
      BsCell expected = bs_cell_from_string (digits);
      if (!bs_cell_equal (bs_sample_cell (body->sample, row, i), &expected))
        return FALSE;
    }
  return body->width > column;
}

static gboolean
spans (const Body *body, int row)
{
  return row >= 0 && bs_sample_row (body->sample, row)->n_filled >= MIN (body->width, 2);
}

/* Numbers that name columns, such as years, are whole, and no column is called NA. */
static gboolean
could_be_names (const BsSample *sample, guint row)
{
  for (guint i = 0; i < bs_sample_row (sample, row)->n_cells; i++)
    {
      const BsCell *cell = bs_sample_cell (sample, row, i);
      double value;
      BsCellKind kind = bs_cell_read (cell, BS_DECIMAL_AUTO, &value);

      if (kind == BS_CELL_MISSING ? cell->length > 0 : kind != BS_CELL_TEXT && !only_holds (cell, DIGITS))
        return FALSE;
    }
  return TRUE;
}

static gboolean
has_question (const BsSample *sample, guint row)
{
  for (guint i = 0; i < bs_sample_row (sample, row)->n_cells; i++)
    {
      const BsCell *cell = bs_sample_cell (sample, row, i);

      if (cell->length > 1 && cell->text[cell->length - 1] == '?' && cell->text[0] != '#')
        return TRUE;
    }
  return FALSE;
}

/* A row under the names describes the columns if none of its words comes again, where answers would. */
static gboolean
describes_columns (const Body *body, guint row)
{
  guint n_labels = 0, last = body->sample->rows->len - 1;

  if (row >= last || bs_sample_row (body->sample, row)->n_numbers || compare (body, row).n_known_labels)
    return FALSE;
  for (guint i = 0; i < body->width; i++)
    n_labels += holds_labels (body->columns[i]) && !bs_cell_is_missing (bs_sample_cell (body->sample, row, i));
  return n_labels >= 2 || (has_question (body->sample, row) && !has_question (body->sample, last));
}

/* The header is the last row of words before the data. A row of words is taken for bad data, to be refused later,
 * given two of three signs: names above it, a spoilt number and a label that comes again. */
static void
find_above_numbers (const Body *body, BsHeading *heading)
{
  const BsSample *sample = body->sample;
  Likeness first = compare (body, sample->n_settings);
  guint n_details = 0;

  heading->data = first.spoilt || first.n_known_labels ? 0 : sample->n_settings;
  for (guint i = heading->data; i < sample->rows->len && n_details < MAX_DETAILS; i++)
    {
      if (!n_details && bs_heading_is_rule (sample, i))
        {
          heading->data = i + 1;
          continue;
        }

      const BsSampleRow *row = bs_sample_row (sample, i);
      Likeness likeness = compare (body, i);
      gboolean named = spans (body, heading->names), words = row->n_numbers == 0;

      if (words && !likeness.n_misfits)
        words = !likeness.n_gaps && !likeness.n_known_labels
                && (!named || (row->n_filled > 1 && row->n_cells < sample->width) || describes_columns (body, i));
      else if (words)
        words = named + likeness.spoilt + (likeness.n_known_labels > 0) < 2;
      else if (likeness.n_misfits && !likeness.spoilt && !likeness.n_known_labels && !named && !n_details
               && spans (body, (int) i))
        {
          /* Some names are numbers, such as years, or it is a title, or the first row of data has a bad cell. */
          *heading = (BsHeading){ (int) i, i + 1, FALSE, !body->has_labels && likeness.n_misfits <= row->n_numbers };
          continue;
        }

      if (words)
        {
          gboolean widens = n_details && bs_sample_row (sample, i - 1)->n_filled <= BS_SETTING_CELLS
                            && row->n_filled > BS_SETTING_CELLS;
          gboolean set_apart =
              row->after_blank || widens || (body->has_labels && !likeness.n_known_labels && !likeness.spoilt);
          if (n_details && !(set_apart && row->n_filled + 1 >= body->width && spans (body, (int) i)))
            return;
          *heading = (BsHeading){ (int) i, i + 1 };
          n_details = 0;
        }
      else if (likeness.n_known_labels || (row->n_numbers == row->n_filled && spans (body, (int) i)))
        return;
      else if (!n_details++)
        heading->in_doubt |= !named && body->has_labels && row->n_filled == body->width && could_be_names (sample, i);
    }
}

/* With no numbers to go by, the header is the first full row, unless all its words come again below. */
static void
find_above_words (const Body *body, BsHeading *heading)
{
  const BsSample *sample = body->sample;
  guint row = 0, last = sample->rows->len - 1;

  while (row < last
         && (!spans (body, (int) row) || bs_sample_row (sample, row)->n_cells + 1 < sample->width
             || (row == 0 && bs_sample_row (sample, 1)->after_blank && last > 1 && body->has_labels
                 && !compare (body, 1).n_known_labels)))
    row++;
  heading->data = row;
  if (compare (body, row).n_known_labels < MIN (body->width, MAX_LABEL_COLUMNS))
    heading->names = (int) heading->data++;
  while (heading->names >= 0 && describes_columns (body, heading->data))
    heading->data++;
}

/* Whether two neighbouring columns could be the halves of numbers with an unquoted comma. */
static gboolean
has_split_numbers (const BsSample *sample, guint first)
{
  for (guint column = 1; sample->separator == ',' && column < sample->width; column++)
    {
      guint row = first;

      while (row < sample->rows->len && bs_cell_is_number (bs_sample_cell (sample, row, column - 1))
             && only_holds (bs_sample_cell (sample, row, column - 1), "+-" DIGITS)
             && bs_cell_is_number (bs_sample_cell (sample, row, column))
             && only_holds (bs_sample_cell (sample, row, column), "." DIGITS))
        row++;
      if (row == sample->rows->len)
        return TRUE;
    }
  return FALSE;
}

/* Rows are also one cell too long if they end in a separator, or if an unquoted comma splits a number. Names that all
 * differ tell against both. */
static gboolean
has_row_names (const BsSample *sample, const BsHeading *heading)
{
  guint n_names = bs_sample_row (sample, heading->names)->n_cells, n_rows = sample->rows->len - heading->data;

  for (guint i = heading->data; i < sample->rows->len; i++)
    if (bs_sample_row (sample, i)->n_cells != n_names + 1)
      return FALSE;

  guint n_last = bs_sample_tally (sample, heading->data, n_names).n_filled;
  if (bs_sample_tally (sample, heading->data, 0).n_distinct == n_rows)
    return n_last > 0;
  return 2 * n_last > n_rows && n_names > 1 && !has_split_numbers (sample, heading->data);
}

static gboolean
is_title (const Body *body, const BsHeading *heading)
{
  const BsSample *sample = body->sample;
  const BsSampleRow *row = bs_sample_row (sample, heading->names);
  gboolean apart = heading->data < sample->rows->len && bs_sample_row (sample, heading->data)->after_blank;

  if (apart && (row->n_cells + 1 < body->width || (sample->separator == ' ' && row->n_cells > body->width)))
    return TRUE;
  if (spans (body, heading->names) || !bs_sample_cell (sample, heading->names, 0)->length)
    return FALSE;
  return apart || body->width > 2 || (row->n_cells == 1 && !has_row_names (sample, heading));
}

/* Units and descriptions have gaps, repeats, brackets or question marks, which names do not. An empty column, as to
 * the left of a table in a sheet, is a gap only under a name. */
static gboolean
looks_like_units (const Body *body, guint row)
{
  const BsSample *sample = body->sample;

  for (guint i = 0; i < body->width; i++)
    {
      const BsCell *cell = bs_sample_cell (sample, row, i);

      if (!cell->length && !body->columns[i].n_filled
          && !(spans (body, (int) row - 1) && !bs_sample_row (sample, row)->after_blank
               && bs_sample_cell (sample, row - 1, i)->length))
        continue;
      if (!cell->length || strchr ("([{-", cell->text[0])
          || (i > 0 && bs_cell_equal (cell, bs_sample_cell (sample, row, i - 1))))
        return TRUE;
    }
  return has_question (sample, row);
}

gboolean
bs_heading_has_row (const BsHeading *self, const BsSample *sample, guint row)
{
  const BsSampleRow *found = bs_sample_row (sample, row);

  return self->names >= 0 && found->n_cells == bs_sample_row (sample, self->names)->n_cells
         && found->n_filled >= MIN (found->n_cells, 2);
}

/* Of the header's rows, the last that does not look like units. */
static int
choose_names (const Body *body, const BsHeading *heading)
{
  for (int row = heading->names; row >= 0 && (row == heading->names || bs_heading_has_row (heading, body->sample, row));
       row--)
    {
      if (!looks_like_units (body, row) && (row == heading->names || !bs_sample_row (body->sample, row)->n_numbers))
        return row;
      if (bs_sample_row (body->sample, row)->after_blank)
        break;
    }
  return heading->names;
}

/* The cell of the row that has that name, or -1. */
static int
find_name (const BsSample *sample, guint row, const char *folded_name)
{
  for (guint i = 0; i < bs_sample_row (sample, row)->n_cells; i++)
    {
      g_autofree char *text = bs_cell_dup (bs_sample_written_cell (sample, row, i)),
                      *folded = bs_table_fold_name (text);

      if (*folded && g_str_equal (folded, folded_name))
        return (int) i;
    }
  return -1;
}

/* The row that holds a known name is the one with the names. It may be a row of the header or, if the name is a word
 * that does not come again, what passed for the first row of data or a row under nothing but settings. */
static void
follow_name (const BsSample *sample, const char *name, BsHeading *heading)
{
  g_autofree char *valid = g_utf8_make_valid (name, -1), *folded = bs_table_fold_name (valid);
  int found = heading->names >= 0 && find_name (sample, heading->names, folded) >= 0 ? heading->names : -1;

  for (guint row = heading->data; found < 0 && row-- > 0;)
    if (bs_heading_has_row (heading, sample, row) && find_name (sample, row, folded) >= 0)
      found = (int) row;
  for (guint row = heading->data; found < 0 && row + 1 < sample->rows->len; row++)
    {
      gboolean tops_numbers = !bs_sample_row (sample, row)->n_numbers && bs_sample_row (sample, row + 1)->n_numbers;
      int column = row == heading->data || tops_numbers ? find_name (sample, row, folded) : -1;

      if (column >= 0 && !bs_cell_is_number (bs_sample_cell (sample, row, column))
          && !bs_sample_recurs (sample, row, column))
        found = (int) row;
      else if (bs_sample_row (sample, row)->n_filled > BS_SETTING_CELLS)
        break;
    }
  if (found >= 0)
    *heading = (BsHeading){ found, MAX (heading->data, (guint) found + 1) };
}

BsHeading
bs_heading_find (const BsSample *sample, BsHeader header, const char *known_name)
{
  g_autofree BsTally *columns = g_new (BsTally, sample->width);
  Body body = { sample, columns, 1 };
  BsHeading heading = { -1 };
  guint n_rows = sample->rows->len, half = (sample->n_settings + n_rows) / 2;

  /* In a short table under a long preamble, the data start later than halfway. */
  for (guint i = half; i < n_rows; i++)
    if (bs_sample_row (sample, i)->n_numbers && bs_sample_row (sample, i)->n_cells == sample->width)
      {
        half = i;
        break;
      }
  for (guint i = 0; i < sample->width; i++)
    {
      columns[i] = bs_sample_tally (sample, half, i);
      body.width = columns[i].n_filled ? i + 1 : body.width;
      body.has_numbers |= bs_tally_is_numeric (columns[i]);
      body.has_labels |= holds_labels (columns[i]);
    }

  if (body.has_numbers)
    find_above_numbers (&body, &heading);
  else
    find_above_words (&body, &heading);
  if (heading.names >= 0 && is_title (&body, &heading))
    heading.names = -1;

  if (heading.names < 0 && heading.data < n_rows)
    {
      gboolean indexed = !bs_sample_cell (sample, heading.data, 0)->length && counts_from_zero (&body, heading.data, 1);
      heading.in_doubt |= body.width > 2 && counts_from_zero (&body, heading.data, 0);
      if (header == BS_HEADER_YES || indexed)
        heading = (BsHeading){ (int) heading.data, heading.data + 1 };
    }
  if (header == BS_HEADER_NO && heading.names >= 0)
    {
      gboolean titled = heading.data < n_rows && bs_sample_row (sample, heading.data)->after_blank;
      heading = (BsHeading){ -1, titled ? heading.data : (guint) heading.names };
    }
  heading.in_doubt &= header == BS_HEADER_AUTO;

  heading.names = choose_names (&body, &heading);
  if (known_name && header != BS_HEADER_NO)
    follow_name (sample, known_name, &heading);
  heading.row_names = heading.names >= 0 && has_row_names (sample, &heading);
  if (heading.names >= 0 && header == BS_HEADER_AUTO)
    {
      Likeness likeness = compare (&body, heading.names);
      heading.like_data = likeness.n_known_labels && likeness.n_misfits < 2;
    }
  return heading;
}
