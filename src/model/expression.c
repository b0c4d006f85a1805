/* By recursive descent. Any failure is a NAN, which carries to the top. */
#include "model/expression.h"

#include <math.h>

#define MAX_DEPTH 32

typedef struct
{
  const char *at;
  guint depth;
} Reader;

static double read_sum (Reader *self);

static gboolean
accept (Reader *self, const char *token)
{
  self->at += strspn (self->at, " \t");
  if (g_ascii_strncasecmp (self->at, token, strlen (token)) != 0)
    return FALSE;
  self->at += strlen (token);
  return TRUE;
}

static double
read_number (Reader *self)
{
  char *end;
  double value = g_ascii_strtod (self->at, &end);

  /* This keeps out "inf", "nan" and "0x10". */
  if (end == self->at || strspn (self->at, "0123456789+-.eE") < (gsize) (end - self->at))
    return NAN;
  self->at = end;
  return value;
}

/* What follows an opening bracket. */
static double
read_bracketed (Reader *self)
{
  double value = read_sum (self);

  return accept (self, ")") ? value : NAN;
}

static double
read_operand (Reader *self)
{
  if (accept (self, "("))
    return read_bracketed (self);
  if (accept (self, "sqrt("))
    return sqrt (read_bracketed (self));
  if (accept (self, "ln("))
    return log (read_bracketed (self));
  if (accept (self, "exp("))
    return exp (read_bracketed (self));
  if (accept (self, "pi") || accept (self, "π"))
    return G_PI;
  return accept (self, "e") ? G_E : read_number (self);
}

static double
read_factor (Reader *self)
{
  double value;

  if (self->depth++ > MAX_DEPTH)
    value = NAN;
  else if (accept (self, "-"))
    value = -read_factor (self);
  else if (accept (self, "√"))
    value = sqrt (read_factor (self));
  else if (value = read_operand (self), accept (self, "²"))
    value *= value;
  else if (accept (self, "^"))
    {
      double power = read_factor (self);

      value = isnan (value + power) ? NAN : pow (value, power);
    }
  self->depth--;
  return value;
}

/* Nothing may follow a divisor: 1/2*pi can be read in two ways, and 1/2/2027 is a date. */
static double
read_product (Reader *self)
{
  double value = read_factor (self);

  while (accept (self, "*") || accept (self, "×"))
    value *= read_factor (self);
  if (!accept (self, "/"))
    return value;

  double divisor = read_factor (self);
  return divisor == 0 ? NAN : value / divisor;
}

static double
read_sum (Reader *self)
{
  double value = read_product (self);

  for (;;)
    if (accept (self, "+"))
      value += read_product (self);
    else if (accept (self, "-"))
      value -= read_product (self);
    else
      return value;
}

double
bs_expression_value (const char *text)
{
  Reader reader = { text };
  double value = read_sum (&reader);

  return reader.at[strspn (reader.at, " \t")] ? NAN : value;
}

char *
bs_blank_brackets (const char *text)
{
  GString *bare = g_string_new (NULL);
  guint depth = 0;

  for (const char *at = text; *at; at++)
    {
      /* The last byte of √ is as good as a letter. */
      if (*at == '(' && (depth || (at > text && (g_ascii_isalpha (at[-1]) || strchr ("*/^\x9a", at[-1])))))
        depth++;
      if (!depth)
        g_string_append_c (bare, strchr ("()[]{}", *at) ? ' ' : *at);
      else if (*at != ' ')
        g_string_append_c (bare, *at);
      depth -= depth && *at == ')';
    }
  return g_string_free (bare, FALSE);
}
