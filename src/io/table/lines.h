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
/* The start of the line that `at` is in, but no earlier than `start`. */
const char *bs_line_start (const char *start, const char *at);
/* How many lines end between the two places. */
gsize bs_line_count (const char *start, const char *end);

/* How many lines there are of some sort, and where the first few start. */
typedef struct
{
  gsize count;
  const char *starts[BS_MAX_LISTED_LINES];
} BsLineList;

void bs_line_list_add (BsLineList *self, const char *start);
void bs_line_list_join (BsLineList *self, const BsLineList *later);
/* The lines' numbers in `text`, as in "3, 7". */
char *bs_line_list_describe (const BsLineList *self, const char *text);
