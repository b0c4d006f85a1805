#include "model/amount.h"

#include "model/names.h"

#define MAX_PERCENT_LENGTH 60
#define FULL_WIDTH_OFFSET 0xfee0
#define MINUS_SIGN 0x2212
#define AT_MOST_SIGN 0x2264
#define AT_LEAST_SIGN 0x2265

const char *const bs_censored_keys[] = { "limit", "half", "drop", NULL };

static gunichar
narrow (gunichar c)
{
  return c > 0xff00 && c < 0xff5f ? c - FULL_WIDTH_OFFSET : c;
}

static const char *
last_character (const BsCell *cell)
{
  return g_utf8_prev_char (cell->text + cell->length);
}

/* These two give 0 for an empty cell. */
static gunichar
first (const BsCell *cell)
{
  return cell->length ? narrow (g_utf8_get_char (cell->text)) : 0;
}

static gunichar
last (const BsCell *cell)
{
  return cell->length ? narrow (g_utf8_get_char (last_character (cell))) : 0;
}

/* These two return what they removed. */
static gunichar
take_first (BsCell *cell)
{
  gunichar c = first (cell);
  const char *rest = g_utf8_next_char (cell->text);

  *cell = (BsCell){ rest, cell->text + cell->length - rest };
  bs_cell_trim (cell);
  return c;
}

static gunichar
take_last (BsCell *cell)
{
  gunichar c = last (cell);

  cell->length = last_character (cell) - cell->text;
  bs_cell_trim (cell);
  return c;
}

static gboolean
is_currency (gunichar c)
{
  return c == '$' || (c >= 0x80 && g_unichar_type (c) == G_UNICODE_CURRENCY_SYMBOL);
}

static gboolean
is_minus (gunichar c)
{
  return c == '-' || c == MINUS_SIGN;
}

static char
take_bound (BsCell *cell)
{
  gunichar c = first (cell);
  char bound = (char) (c == '<' || c == AT_MOST_SIGN ? '<' : c == '>' || c == AT_LEAST_SIGN ? '>' : '\0');

  if (bound)
    take_first (cell);
  if (bound && first (cell) == '=')
    take_first (cell);
  return bound;
}

gboolean
bs_amount_parse (BsAmount *self, const BsCell *cell)
{
  BsCell *rest = &self->number;

  *self = (BsAmount){ *cell };
  self->bound = take_bound (rest);

  /* Accounts put a loss in brackets. */
  gboolean bracketed = first (rest) == '(' && last (rest) == ')';
  if (bracketed)
    {
      take_first (rest);
      take_last (rest);
    }

  BsCell after_minus = *rest;
  if (!bracketed && is_minus (first (rest)) && take_first (&after_minus) && is_currency (first (&after_minus)))
    {
      *rest = after_minus;
      self->negated = TRUE;
    }
  if (is_currency (first (rest)))
    self->unit = take_first (rest);
  else if (last (rest) == '%' || is_currency (last (rest)))
    self->unit = take_last (rest);
  self->negated |= bracketed;
  return (!bracketed || is_currency (self->unit)) && !(self->negated && is_minus (first (rest)))
         && bs_cell_is_number (rest);
}

/* Moving the decimal mark rounds once, where dividing by 100 would round twice. */
static double
read_hundredths (const BsCell *number, BsDecimal decimal, double whole)
{
  char text[MAX_PERCENT_LENGTH + sizeof "e-2"];
  BsCell shifted = { text, number->length + strlen ("e-2") };
  double value;

  if (number->length > MAX_PERCENT_LENGTH)
    return whole / 100;
  memcpy (text, number->text, number->length);
  memcpy (text + number->length, "e-2", sizeof "e-2");
  return bs_cell_read (&shifted, decimal, &value) == BS_CELL_NUMBER ? value : whole / 100;
}

BsCellKind
bs_amount_read (const BsAmount *self, BsDecimal decimal, double *value)
{
  BsCellKind kind = bs_cell_read (&self->number, decimal, value);

  if (kind == BS_CELL_NUMBER && self->unit == '%')
    *value = read_hundredths (&self->number, decimal, *value);
  if (kind == BS_CELL_NUMBER && self->negated)
    *value = 0 - *value;
  return kind;
}

int
bs_cell_read_toss (const BsCell *cell)
{
  static const char *const words[][2] = { { "no", "yes" },    { "false", "true" }, { "n", "y" },    { "f", "t" },
                                          { "아니오", "예" }, { "아니요", "네" },  { "거짓", "참" } };

  for (guint i = 0; i < G_N_ELEMENTS (words); i++)
    for (int toss = 0; toss < 2; toss++)
      if (cell->length == strlen (words[i][toss])
          && g_ascii_strncasecmp (cell->text, words[i][toss], cell->length) == 0)
        return toss;
  return -1;
}

void
bs_conventions_merge (BsConventions *self, const BsConventions *other)
{
  guint n = self->missing ? g_strv_length (self->missing) : 0;

  for (GStrv code = other->missing; code && *code && n < BS_MAX_MISSING_CODES; code++)
    {
      g_autofree char *text = bs_name_new (*code, NULL);

      if (!text || (n && g_strv_contains ((const char *const *) self->missing, text)))
        continue;
      self->missing = g_renew (char *, self->missing, n + 2);
      self->missing[n++] = g_steal_pointer (&text);
      self->missing[n] = NULL;
    }
  if (self->censored == BS_CENSORED_ASK)
    self->censored = other->censored;
}

void
bs_conventions_clear (BsConventions *self)
{
  g_clear_pointer (&self->missing, g_strfreev);
}
