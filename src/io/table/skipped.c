/* Telling of the lines that are neither names nor rows. */
#include "io/table/table-private.h"

/* Whether a line of the data starts with #. Few tables have one, and the rest are spared a walk. */
static gboolean
has_hashed_line (const BsTable *self)
{
  for (const char *at = self->data; (at = memchr (at, '#', self->end - at)); at = bs_line_end (at, self->end))
    {
      const char *before = at;

      while (before > self->data && (before[-1] == ' ' || before[-1] == '\t'))
        before--;
      if (before == self->data || before[-1] == '\n' || before[-1] == '\r')
        return TRUE;
    }
  return FALSE;
}

static gpointer
begin_nothing (gconstpointer job)
{
  return NULL;
}

static gboolean
pass_row (gpointer state, const BsCell *cells, BsScanner *scanner)
{
  return TRUE;
}

static BsLineList
find_comments (const BsTable *self, BsProgress *progress)
{
  static const BsWalker walker = { begin_nothing, pass_row, g_free };
  BsLineList comments = { 0 };

  /* A fault here comes up again when the rows are read. */
  g_autoptr (GPtrArray) states =
      !self->workbook && has_hashed_line (self) ? bs_table_walk (self, &walker, NULL, &comments, progress, NULL) : NULL;

  return states ? comments : (BsLineList){ 0 };
}

static char *
describe_comments (const BsTable *self, BsLineList comments)
{
  if (!comments.count)
    return NULL;

  g_autofree char *lines = bs_line_list_describe (&comments, self->text);
  return g_strdup_printf (ngettext ("%zu line among the data starts with #, and was skipped as a comment (line %s).",
                                    "%zu lines among the data start with #, and were skipped as comments (lines %s).",
                                    comments.count),
                          comments.count, lines);
}

/* A line might have been a row if it holds a number, or comes under names and has no gaps, as most units have. */
static char *
describe_top (const BsTable *self)
{
  const BsSample *sample = self->sample;
  int names = self->heading.names;
  gboolean under_full = FALSE;

  for (int i = 0; i < (int) self->heading.data; i++)
    {
      const BsSampleRow *row = bs_sample_row (sample, i);
      gboolean full = row->n_filled >= self->n_columns && !bs_heading_is_rule (sample, i);
      gboolean under_names = (names >= 0 && i > names) || (under_full && !row->after_blank);

      if ((full && under_names) || (row->n_numbers && i != names))
        return g_strdup_printf (_ ("The data start at line %zu. The lines above were read as titles and names."),
                                bs_line_count (self->text, bs_sample_row (sample, self->heading.data)->start) + 1);
      under_full = full;
    }
  return NULL;
}

void
bs_table_note_skipped (BsTable *self, BsProgress *progress)
{
  BsLineList comments = find_comments (self, progress);
  g_autofree char *top = describe_top (self), *below = describe_comments (self, comments);

  self->layout.n_comments = comments.count;
  if (self->uncalculated)
    below = g_strdup (_ ("Some formulas have no stored result, and count as missing. To calculate them, open the "
                         "workbook in a spreadsheet and save it."));
  self->note = top ? g_strjoin (" ", top, below, NULL) : g_steal_pointer (&below);
}
