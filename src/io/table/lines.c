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

void
bs_line_list_add (BsLineList *self, const char *start)
{
  if (self->count < BS_MAX_LISTED_LINES)
    self->starts[self->count] = start;
  self->count++;
}

void
bs_line_list_join (BsLineList *self, const BsLineList *later)
{
  for (gsize i = 0; i < later->count && self->count + i < BS_MAX_LISTED_LINES; i++)
    self->starts[self->count + i] = later->starts[i];
  self->count += later->count;
}

char *
bs_line_list_describe (const BsLineList *self, const char *text)
{
  GString *list = g_string_new (NULL);

  for (gsize i = 0; i < MIN (self->count, BS_MAX_LISTED_LINES); i++)
    g_string_append_printf (list, "%s%zu", i ? ", " : "", bs_line_count (text, self->starts[i]) + 1);
  return g_string_free (g_string_append (list, self->count > BS_MAX_LISTED_LINES ? ", …" : ""), FALSE);
}
