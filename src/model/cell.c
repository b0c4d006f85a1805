#include "model/cell.h"

#include "math/numeric/pair.h"
#include "model/digits.h"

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

      if (at + 1 < end && ((c == '"' && self->escaped) || (c == '\r' && at[1] == '\n')))
        at++;
      g_string_append_unichar (excerpt, !g_unichar_iscntrl (c) ? c : is_space (at) ? ' ' : 0xfffd);
    }
  return g_string_free (g_string_append (excerpt, at < end ? "…" : ""), FALSE);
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
static G_NO_INLINE double
read_typeset (const BsCell *self, char mark)
{
  char text[256];
  gsize length = 0;

  for (const char *at = self->text; at < self->text + self->length; at = g_utf8_next_char (at))
    {
      char c = to_ascii (g_utf8_get_char (at));
      if (!c || !(g_ascii_isdigit (c) || strchr (".,-+eE' ", c)) || length == sizeof text - 1)
        return NAN;
      text[length++] = c;
    }
  text[length] = '\0';
  remove_grouping (text, mark);
  return bs_digits_read (text, text + strlen (text), mark);
}

double
bs_cell_read_number (const BsCell *self, char mark)
{
  double value = bs_digits_read (self->text, self->text + self->length, mark);

  return isnan (value) ? read_typeset (self, mark) : value;
}

gboolean
bs_cell_is_missing (const BsCell *self)
{
  static const char *const spellings[] = { "NA", "N/A", "NaN", "null", "#N/A", "#NV", "#NULL!" };

  if (self->length < 2)
    return self->length == 0 || self->text[0] == '?' || self->text[0] == '.';
  /* Every label comes through here, and few need the list. */
  if (self->text[0] != 'N' && self->text[0] != 'n' && self->text[0] != '#')
    return FALSE;
  /* Sodium is a likely name for a column. */
  if (self->length == 2 && memcmp (self->text, "Na", 2) == 0)
    return FALSE;
  for (guint i = 0; i < G_N_ELEMENTS (spellings); i++)
    if ((self->text[1] | ' ') == (spellings[i][1] | ' ') && self->length == strlen (spellings[i])
        && g_ascii_strncasecmp (self->text, spellings[i], self->length) == 0)
      return TRUE;
  return FALSE;
}

BsCellKind
bs_cell_read (const BsCell *self, BsDecimal decimal, double *value)
{
  double own = bs_cell_read_number (self, decimal == BS_DECIMAL_COMMA ? ',' : '.');
  double other = decimal == BS_DECIMAL_AUTO ? bs_cell_read_number (self, ',') : NAN;

  if (!isnan (own) || !isnan (other))
    {
      *value = isnan (own) ? other : own;
      return islessgreater (own, other)       ? BS_CELL_AMBIGUOUS
             : fabs (*value) <= BS_MAX_NUMBER ? BS_CELL_NUMBER
                                              : BS_CELL_TOO_LARGE;
    }
  return bs_cell_is_missing (self) ? BS_CELL_MISSING : BS_CELL_TEXT;
}

gboolean
bs_cell_is_number (const BsCell *self)
{
  return !isnan (bs_cell_read_number (self, '.')) || !isnan (bs_cell_read_number (self, ','));
}

void
bs_cell_vote (const BsCell *self, BsDecimalVotes *votes)
{
  gboolean point = !isnan (bs_cell_read_number (self, '.')), comma = !isnan (bs_cell_read_number (self, ','));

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

/* size × 10^exponent, to about 30 digits. */
static BsPair
scale_by_ten (double size, int exponent)
{
  const int most = G_N_ELEMENTS (bs_powers_of_ten) - 1;
  BsPair scaled = bs_pair (size);

  for (int rest = ABS (exponent); rest > 0; rest -= most)
    {
      BsPair power = bs_pair (bs_powers_of_ten[MIN (rest, most)]);

      scaled = exponent < 0 ? bs_pair_divide (scaled, power) : bs_pair_multiply (scaled, power);
    }
  return scaled;
}

/* Rounds to the fewest of 15, 16 and 17 digits that read back as `size`, and returns how many. `digits` is padded to
 * 17. Returns 0 for the few numbers where rounding errors leave a doubt. */
BS_WITH_FMA static int
round_to_digits (double size, guint64 *digits, int *exponent)
{
  int binary_exponent;
  double fraction = frexp (size, &binary_exponent);

  /* Below a power of two, the neighbour is nearer than the one above. */
  if (!(size > 1e-290 && size < 1e290) || fraction == 0.5)
    return 0;
  *exponent = (int) floor (log10 (size));
  BsPair scaled = scale_by_ten (size, 16 - *exponent);
  if (!(scaled.high > 1e16 + 200 && scaled.high < 1e17 - 200))
    return 0;

  double carry = floor (scaled.low);
  guint64 whole = (guint64) ((gint64) scaled.high + (gint64) carry);
  guint last_two = whole % 100;
  double rest = scaled.low - carry, half_gap = scaled.high / fraction * 0x1p-54;
  const double doubt = 1e-9;
  for (guint unit = 100, precision = 15; unit; unit /= 10, precision++)
    {
      guint dropped = last_two % unit;
      double below = dropped + rest, above = unit - below, distance = MIN (below, above);

      if (distance > half_gap + doubt)
        continue;
      *digits = whole - dropped + (above < below ? unit : 0);
      return distance < half_gap - doubt && fabs (above - below) > 2 * doubt ? (int) precision : 0;
    }
  return 0;
}

static void
append_with_printf (GString *out, double value, char mark)
{
  static const char *const formats[] = { "%.15g", "%.16g", "%.17g" };
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  for (guint i = 0; i < G_N_ELEMENTS (formats); i++)
    if (g_ascii_strtod (g_ascii_formatd (text, sizeof text, formats[i], value), NULL) == value)
      break;
  g_string_append (out, g_strdelimit (text, ".", mark));
}

/* With printf alone, this would be most of the cost of writing a large table or document. */
void
bs_cell_append_number (GString *out, double value, char mark)
{
  char text[32], *at = text, figures[17];
  guint64 digits = (guint64) CLAMP (fabs (value), 0, 1);
  int exponent = 0, n = sizeof figures;
  gboolean trivial = value == 0 || fabs (value) == 1;
  int precision = trivial ? 15 : round_to_digits (fabs (value), &digits, &exponent);

  if (!precision)
    {
      append_with_printf (out, value, mark);
      return;
    }
  digits *= trivial ? 10000000000000000 : 1;
  /* Two short chains of divisions run side by side. */
  guint32 high = digits / 100000000, low = digits % 100000000;
  for (int i = 8; i > 0; i--, high /= 10, low /= 10)
    {
      figures[i] = (char) ('0' + high % 10);
      figures[i + 8] = (char) ('0' + low % 10);
    }
  figures[0] = (char) ('0' + high);
  while (n > 1 && figures[n - 1] == '0')
    n--;

  gboolean scientific = exponent < -4 || exponent >= precision;
  int n_whole = scientific ? 1 : exponent + 1;
  if (signbit (value))
    *at++ = '-';
  for (int i = MIN (n_whole - 1, 0); i < MAX (n, n_whole); i++)
    {
      if (i == n_whole)
        *at++ = mark;
      *at++ = (char) (i < 0 ? '0' : figures[i]);
    }
  if (scientific)
    {
      *at++ = 'e';
      *at++ = exponent < 0 ? '-' : '+';
      for (int unit = ABS (exponent) < 100 ? 10 : 100; unit; unit /= 10)
        *at++ = (char) ('0' + ABS (exponent) / unit % 10);
    }
  g_string_append_len (out, text, at - text);
}
