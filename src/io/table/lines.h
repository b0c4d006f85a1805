/* Finding, counting and listing the lines of a text. Private to this folder. */
#pragma once

#include <glib.h>

#define BS_MAX_LISTED_LINES 5
#define BS_EACH_BYTE(byte) (0x0101010101010101 * (guint64) (guchar) (byte))

/* Sets the top bit of the lowest byte of `word` that equals `byte`, and of no lower one. */
static inline guint64
bs_match_byte (guint64 word, char byte)
{
  word ^= BS_EACH_BYTE (byte);
  return (word - BS_EACH_BYTE (1)) & ~word & BS_EACH_BYTE (0x80);
}

/* Finds the next `mark` or line end, eight bytes at a time. */
static inline const char *
bs_line_find (const char *at, const char *end, char mark)
{
  for (guint64 word; end - at >= 8; at += 8)
    {
      memcpy (&word, at, 8);
      word = GUINT64_FROM_LE (word);
      guint64 found = bs_match_byte (word, mark) | bs_match_byte (word, '\n') | bs_match_byte (word, '\r');
      if (found)
        return at + __builtin_ctzll (found) / 8;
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
