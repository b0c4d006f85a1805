#include "io/table/lines.h"

const char *
bs_line_end (const char *at, const char *end)
{
  return bs_line_find (at, end, '\n');
}

const char *
bs_line_next (const char *at, const char *end)
{
  return bs_line_skip_end (bs_line_end (at, end), end);
}

const char *
bs_line_advance (const char *at, const char *end, gsize n)
{
  for (; n > 0 && at < end; n--)
    at = bs_line_next (at, end);
  return at;
}

const char *
bs_line_start (const char *start, const char *at)
{
  while (at > start && at[-1] != '\n' && at[-1] != '\r')
    at--;
  return at;
}

gsize
bs_line_count (const char *start, const char *end)
{
  gsize count = 0;

  for (const char *at = start; (at = bs_line_end (at, end)) < end; at = bs_line_skip_end (at, end))
    count++;
  return count;
}

gsize
bs_place_get_line (BsPlace self, const char *text)
{
  return self.line ? self.line : bs_line_count (text, self.at) + 1;
}

void
bs_line_list_add (BsLineList *self, BsPlace place)
{
  gsize i = MIN (self->count, BS_MAX_LISTED_LINES);

  for (; i > 0 && bs_place_precedes (place, self->places[i - 1]); i--)
    if (i < BS_MAX_LISTED_LINES)
      self->places[i] = self->places[i - 1];
  if (i < BS_MAX_LISTED_LINES)
    self->places[i] = place;
  self->count++;
}

void
bs_line_list_join (BsLineList *self, const BsLineList *other)
{
  gsize n_listed = MIN (other->count, BS_MAX_LISTED_LINES);

  for (gsize i = 0; i < n_listed; i++)
    bs_line_list_add (self, other->places[i]);
  self->count += other->count - n_listed;
}

char *
bs_line_list_describe (const BsLineList *self, const char *text)
{
  GString *list = g_string_new (NULL);

  for (gsize i = 0; i < MIN (self->count, BS_MAX_LISTED_LINES); i++)
    if (i == 0 || bs_place_precedes (self->places[i - 1], self->places[i]))
      g_string_append_printf (list, "%s%zu", i ? ", " : "", bs_place_get_line (self->places[i], text));
  return g_string_free (g_string_append (list, self->count > BS_MAX_LISTED_LINES ? ", …" : ""), FALSE);
}
