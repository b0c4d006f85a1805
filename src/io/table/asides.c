/* The lines and rows that a preview shows as set aside. */
#include "io/table/table-private.h"

#define MAX_SHOWN_LENGTH 400

typedef struct
{
  BsAside shown;
  BsPlace place;
} Aside;

static void
free_aside (gpointer data)
{
  g_autofree BsAside *self = data;

  g_free (self->text);
  g_free (self->reason);
}

GPtrArray *
bs_asides_new (void)
{
  return g_ptr_array_new_with_free_func (free_aside);
}

void
bs_asides_add (GPtrArray *self, BsPlace place, char *text, char *reason, int column)
{
  g_ptr_array_add (self, g_memdup2 (&(Aside){ { 0, text, reason, column }, place }, sizeof (Aside)));
}

BsPlace
bs_aside_get_place (const BsAside *self)
{
  return ((const Aside *) self)->place;
}

void
bs_asides_number (GPtrArray *self, const BsTable *table)
{
  const char *counted = table->text;
  gsize line = 1;

  for (guint i = 0; i < self->len; i++)
    {
      Aside *aside = self->pdata[i];

      if (!aside->place.line)
        {
          line += bs_line_count (counted, aside->place.at);
          counted = aside->place.at;
        }
      aside->shown.line = aside->place.line ? aside->place.line : line;
    }
}

/* Adds the lines between two places, but for those with nothing in their cells. */
static void
add_lines (GPtrArray *asides, const BsTable *table, const char *at, const char *end, const char *reason)
{
  const char blanks[] = { ' ', '\t', table->layout.separator, '\0' };

  for (guint n = 0; at < end && n < BS_PREVIEW_ROWS; at = bs_line_next (at, end), n++)
    {
      g_autofree char *text = g_utf8_make_valid (at, MIN (bs_line_end (at, end) - at, MAX_SHOWN_LENGTH));
      char first = text[strspn (text, blanks)];

      if (first)
        bs_asides_add (asides, (BsPlace){ at }, g_steal_pointer (&text),
                       g_strdup (first == '#' ? _ ("Comment") : reason), -1);
    }
}

GPtrArray *
bs_table_list_skipped (const BsTable *self)
{
  GPtrArray *asides = bs_asides_new ();
  const BsSample *sample = self->sample;
  guint first = self->layout.header ? (guint) self->heading.names : self->heading.data;
  guint n_above = self->layout.n_skipped, n_hidden = n_above - MIN (n_above, BS_PREVIEW_ROWS);
  const char *top = bs_line_start (self->text, bs_sample_row (sample, first)->start);
  const char *shown = bs_line_advance (self->text, top, n_hidden);
  const char *judged = bs_line_advance (self->text, top, MAX (self->skip, n_hidden));

  add_lines (asides, self, shown, judged, _ ("Skipped"));
  add_lines (asides, self, judged, top, _ ("Above the table"));
  add_lines (asides, self, bs_sample_row (sample, first)->end, bs_sample_row (sample, self->heading.data)->start,
             _ ("Part of the header"));
  for (guint row = self->heading.data + 1; row < self->heading.data + bs_table_get_n_preview_rows (self); row++)
    add_lines (asides, self, bs_sample_row (sample, row - 1)->end, bs_sample_row (sample, row)->start, _ ("Skipped"));
  bs_asides_number (asides, self);
  return asides;
}
