#include "io/table/cell.h"

#include <float.h>

#define EXCERPT_LENGTH 60

BsCell
bs_cell_from_string (const char *text)
{
  return (BsCell){ text, strlen (text), FALSE };
}

static gboolean
is_space (const char *at)
{
  if ((guchar) *at < 0x80)
    return *at == ' ' || (*at >= '\t' && *at <= '\r');

  /* GLib does not count the spaces of no width and the marks of direction. */
  gunichar c = g_utf8_get_char (at);
  return g_unichar_isspace (c) || (c >= 0x200b && c <= 0x200f) || c == 0x2060 || c == 0xfeff;
}

void
bs_cell_trim (BsCell *self)
{
  const char *start = self->text, *end = start + self->length;

  while (start < end && is_space (start))
    start = g_utf8_next_char (start);
  for (const char *last; start < end && is_space (last = g_utf8_prev_char (end));)
    end = last;
  self->text = start;
  self->length = end - start;
}

gboolean
bs_cell_equal (const BsCell *self, const BsCell *other)
{
  return self->length == other->length && memcmp (self->text, other->text, self->length) == 0;
}

char *
bs_cell_dup (const BsCell *self)
{
  char *copy = g_malloc (self->length + 1), *to = copy;

  for (guint32 i = 0; i < self->length; i += self->escaped && self->text[i] == '"' ? 2 : 1)
    *to++ = self->text[i];
  *to = '\0';
  return copy;
}

char *
bs_cell_excerpt (const BsCell *self)
{
  GString *excerpt = g_string_new (NULL);
  const char *at = self->text, *end = at + self->length;

  for (guint i = 0; at < end && i < EXCERPT_LENGTH; i++, at = g_utf8_next_char (at))
    {
      gunichar c = g_utf8_get_char (at);
      g_string_append_unichar (excerpt, g_unichar_iscntrl (c) ? 0xfffd : c);
    }
  return g_string_free (g_string_append (excerpt, at < end ? "…" : ""), FALSE);
}

/* Appends a run of digits to `mantissa`, which wraps round if there are more than 19. */
static inline const char *
read_digits (const char *at, const char *end, guint64 *mantissa)
{
  guint64 sum = *mantissa, word;

  for (; end - at >= 8; at += 8)
    {
      memcpy (&word, at, 8);
      word = GUINT64_FROM_LE (word) - 0x3030303030303030;
      if ((word | (word + 0x7676767676767676)) & 0x8080808080808080)
        break;
      word = (word * 10 + (word >> 8)) & 0x00ff00ff00ff00ff;
      word = (word * 100 + (word >> 16)) & 0x0000ffff0000ffff;
      sum = sum * 100000000 + (guint32) (word * 10000 + (word >> 32));
    }
  for (; at < end && *at >= '0' && *at <= '9'; at++)
    sum = sum * 10 + (*at - '0');
  *mantissa = sum;
  return at;
}

/* With both operands exact, one operation rounds correctly (Clinger, 1990). A long double holds 19 digits and 10^27
 * exactly, and rounding its result again goes wrong only if that lies just halfway between two doubles. */
static inline gboolean
scale_exactly (guint64 mantissa, gsize n_digits, gint64 exponent, double *value)
{
  static const long double powers[] = { 1e0L,  1e1L,  1e2L,  1e3L,  1e4L,  1e5L,  1e6L,  1e7L,  1e8L,  1e9L,
                                        1e10L, 1e11L, 1e12L, 1e13L, 1e14L, 1e15L, 1e16L, 1e17L, 1e18L, 1e19L,
                                        1e20L, 1e21L, 1e22L, 1e23L, 1e24L, 1e25L, 1e26L, 1e27L };
  static const double short_powers[] = { 1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                         1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15 };

  if (FLT_EVAL_METHOD == 0 && n_digits <= 15 && exponent <= 0 && exponent >= -15)
    {
      *value = (double) (gint64) mantissa / short_powers[-exponent];
      return TRUE;
    }
  if ((LDBL_MANT_DIG != 64 && LDBL_MANT_DIG != 113) || n_digits > 19 || ABS (exponent) > 27)
    return FALSE;

  long double wide = exponent < 0 ? mantissa / powers[-exponent] : mantissa * powers[exponent];
  *value = (double) wide;
  long double mirrored = wide + (wide - *value);
  return (double) mirrored != mirrored || wide == *value;
}

/* Reads a sign, digits round `mark` and an exponent, all in ASCII, and nothing else. */
static gboolean
read_plain (const char *text, const char *end, char mark, double *value)
{
  if (text == end)
    return FALSE;

  gboolean negative = *text == '-';
  const char *start = text + (negative | (*text == '+'));
  guint64 mantissa = 0;
  const char *at = read_digits (start, end, &mantissa);
  gsize n_digits = at - start;
  gint64 exponent = 0;

  if (at < end && *at == mark)
    {
      const char *fraction = at + 1;
      at = read_digits (fraction, end, &mantissa);
      n_digits += at - fraction;
      exponent = fraction - at;
    }
  if (n_digits == 0)
    return FALSE;
  if (at < end)
    {
      if ((*at != 'e' && *at != 'E') || ++at == end)
        return FALSE;
      gint64 sign = *at == '-' ? -1 : 1, power = 0;
      at += *at == '-' || *at == '+';
      do
        {
          if (at == end || !g_ascii_isdigit (*at))
            return FALSE;
          power = MIN (power * 10 + (*at - '0'), G_MAXINT);
        }
      while (++at < end);
      exponent += sign * power;
    }
  for (at = start; n_digits > 19 && (*at == '0' || *at == mark); at++)
    n_digits -= *at == '0';

  if (!scale_exactly (mantissa, n_digits, exponent, value))
    {
      g_autofree char *copy = g_strndup (start, end - start);
      *value = g_ascii_strtod (g_strdelimit (copy, ",", '.'), NULL);
    }
  *value *= 1 - 2 * negative;
  return TRUE;
}

/* The ASCII character that stands for `c` in a number, or 0. */
static char
to_ascii (gunichar c)
{
  if (c < 0x80)
    return (char) c;
  if (c >= 0xff01 && c <= 0xff5e)
    return (char) (c - 0xfee0);
  if (c == 0x2212 || (c >= 0x2010 && c <= 0x2013))
    return '-';
  if (c == 0x2019)
    return '\'';
  return g_unichar_isspace (c) ? ' ' : '\0';
}

/* Removes marks between thousands. They must all be alike, with three digits after each, and no exponent. */
static void
remove_grouping (char *text, char mark)
{
  char *first = text + (*text == '-' || *text == '+');
  gsize lead = strspn (first, "0123456789");
  char *to = first + lead, *from = to, group = *from;

  if (lead < 1 || lead > 3 || *first == '0' || !group || group == mark || !strchr (".,' ", group)
      || strpbrk (from, "eE"))
    return;
  for (; *from == group && strspn (from + 1, "0123456789") == 3; from += 4, to += 3)
    memmove (to, from + 1, 3);
  memmove (to, from, strlen (from) + 1);
}

/* Reads a number with thousands marks or typographic characters. */
static gboolean
read_typeset (const BsCell *self, char mark, double *value)
{
  char text[256];
  gsize length = 0;

  for (const char *at = self->text; at < self->text + self->length; at = g_utf8_next_char (at))
    {
      char c = to_ascii (g_utf8_get_char (at));
      if (!c || !strchr ("0123456789.,-+eE' ", c) || length == sizeof text - 1)
        return FALSE;
      text[length++] = c;
    }
  text[length] = '\0';
  remove_grouping (text, mark);
  return read_plain (text, text + strlen (text), mark, value);
}

static inline gboolean
read_number (const BsCell *self, char mark, double *value)
{
  return read_plain (self->text, self->text + self->length, mark, value) || read_typeset (self, mark, value);
}

static gboolean
is_missing (const BsCell *self)
{
  static const char *const spellings[] = { "", "NA", "N/A", "#N/A", "NaN", "null", "?", "." };

  for (guint i = 0; i < G_N_ELEMENTS (spellings); i++)
    if (self->length == strlen (spellings[i]) && g_ascii_strncasecmp (self->text, spellings[i], self->length) == 0)
      return TRUE;
  return FALSE;
}

BsCellKind
bs_cell_read (const BsCell *self, BsDecimal decimal, double *value)
{
  gboolean found = read_number (self, decimal == BS_DECIMAL_COMMA ? ',' : '.', value);
  double other;

  if (decimal == BS_DECIMAL_AUTO && read_number (self, ',', &other))
    {
      if (found && other != *value)
        return BS_CELL_AMBIGUOUS;
      *value = other;
      found = TRUE;
    }
  if (found)
    return fabs (*value) <= BS_MAX_NUMBER ? BS_CELL_NUMBER : BS_CELL_TOO_LARGE;
  return is_missing (self) ? BS_CELL_MISSING : BS_CELL_TEXT;
}

gboolean
bs_cell_is_number (const BsCell *self)
{
  double value;

  return read_number (self, '.', &value) || read_number (self, ',', &value);
}

void
bs_cell_vote (const BsCell *self, BsDecimalVotes *votes)
{
  double value;
  gboolean point = read_number (self, '.', &value), comma = read_number (self, ',', &value);

  votes->point += point && !comma;
  votes->comma += comma && !point;
  votes->doubtful_comma += point && comma && memchr (self->text, ',', self->length);
}

BsDecimal
bs_decimal_votes_winner (const BsDecimalVotes *self)
{
  if (self->comma > self->point)
    return BS_DECIMAL_COMMA;
  return self->point ? BS_DECIMAL_POINT : BS_DECIMAL_AUTO;
}
