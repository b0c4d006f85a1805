/* Finding, counting and listing the lines of a text. Private to this folder. */
#pragma once

#include <glib.h>

#define BS_MAX_LISTED_LINES 5

typedef char BsSixteenBytes __attribute__ ((vector_size (16)));

/* Whether it is ASCII, and neither a space nor a control character before it. */
static inline gboolean
bs_is_graphic (char c)
{
  return (signed char) c > ' ';
}

/* How many bytes come before the first that is not 0, of eight that are each 0 or −1. */
static inline guint
bs_count_clear_bytes (guint64 bytes)
{
  return (__builtin_ctzll (GUINT64_FROM_LE (bytes) | G_GUINT64_CONSTANT (1) << 63) + 1) / 8;
}

/* Finds the next `mark` or line end, sixteen bytes at a time. The length of a cell takes no branch. */
static inline const char *
bs_line_find (const char *at, const char *end, char mark)
{
  for (BsSixteenBytes bytes; end - at >= 16; at += 16)
    {
      guint64 found[2];

      memcpy (&bytes, at, 16);
      bytes = (bytes == mark) | (bytes == '\n') | (bytes == '\r');
      memcpy (found, &bytes, 16);
      if (found[0] | found[1])
        return at + bs_count_clear_bytes (found[0]) + (found[0] == 0) * bs_count_clear_bytes (found[1]);
    }
  while (at < end && *at != mark && *at != '\n' && *at != '\r')
    at++;
  return at;
}

/* The place after the CR, LF or CRLF at `at`. */
static inline const char *
bs_line_skip_end (const char *at, const char *end)
{
  return at == end ? at : at + 1 + (*at == '\r' && at + 1 < end && at[1] == '\n');
}

/* The first CR or LF from `at` on, or `end`. */
const char *bs_line_end (const char *at, const char *end);
const char *bs_line_next (const char *at, const char *end);
/* The start of the line `n` further down, or `end`. */
const char *bs_line_advance (const char *at, const char *end, gsize n);
/* The start of the line that `at` is in, but no earlier than `start`. */
const char *bs_line_start (const char *start, const char *at);
/* How many lines end between the two places. */
gsize bs_line_count (const char *start, const char *end);

/* Where something is. The lines of a text are counted only when they have to be, and a sheet has no text that lasts. */
typedef struct
{
  const char *at; /* In a text. */
  gsize line;     /* In a sheet, or else 0. */
} BsPlace;

static inline gboolean
bs_place_precedes (BsPlace self, BsPlace other)
{
  return self.line ? self.line < other.line : self.at < other.at;
}

/* The number of its line in `text`. */
gsize bs_place_get_line (BsPlace self, const char *text);

/* How many things there are of some sort, and where the first few are. */
typedef struct
{
  gsize count;
  BsPlace places[BS_MAX_LISTED_LINES];
} BsLineList;

void bs_line_list_add (BsLineList *self, BsPlace place);
void bs_line_list_join (BsLineList *self, const BsLineList *other);
/* The lines' numbers in `text`, as in "3, 7". */
char *bs_line_list_describe (const BsLineList *self, const char *text);
