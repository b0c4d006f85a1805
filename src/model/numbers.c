#include "model/numbers.h"

#include "model/expression.h"

#include <locale.h>

#define MINUS "−"
#define ROUNDING_OF_SUMS 1e-14

typedef struct
{
  char figures[20];
  int exponent; /* Of the first figure. */
} Decimal;

static Decimal
to_decimal (double size, int digits)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE], format[16];
  Decimal decimal = { 0 };
  int n = 0;

  for (int tried = digits < BS_ALL_DIGITS ? digits : 15;; tried++)
    {
      g_snprintf (format, sizeof format, "%%.%de", tried - 1);
      g_ascii_formatd (text, sizeof text, format, size);
      if (digits < BS_ALL_DIGITS || tried == BS_ALL_DIGITS || g_ascii_strtod (text, NULL) == size)
        break;
    }
  const char *at = text;
  for (; *at != 'e'; at++)
    if (*at != '.')
      decimal.figures[n++] = *at;
  decimal.exponent = (int) g_ascii_strtoll (at + 1, NULL, 10);
  if (fabs (g_ascii_strtod (text, NULL) - size) <= 1e-15 * size)
    while (n > 1 && decimal.figures[n - 1] == '0')
      decimal.figures[--n] = '\0';
  return decimal;
}

/* The decimal point moves `shift` places in the text, where no rounding can happen. */
static BsDigits
format_shifted (double value, int digits, int shift, const char *unit)
{
  const char *sign = value >= 0 ? "" : digits < BS_ALL_DIGITS ? MINUS : "-", *mark = localeconv ()->decimal_point;
  const char *zeros = "0000000000000000";
  BsDigits out;

  if (!isfinite (value))
    {
      g_snprintf (out.text, sizeof out.text, "%s%s", isnan (value) ? "" : sign, isnan (value) ? "–" : "∞");
      return out;
    }
  Decimal d = to_decimal (fabs (value), CLAMP (digits, 1, BS_ALL_DIGITS));
  int n = (int) strlen (d.figures), whole = value == 0 ? 1 : d.exponent + shift + 1;

  if (whole < -3 || whole > MAX (n, 7))
    g_snprintf (out.text, sizeof out.text, "%s%c%s%se%d", sign, d.figures[0], n > 1 ? mark : "", d.figures + 1,
                d.exponent);
  else if (whole <= 0)
    g_snprintf (out.text, sizeof out.text, "%s0%s%.*s%s%s", sign, mark, -whole, zeros, d.figures, unit);
  else if (whole < n)
    g_snprintf (out.text, sizeof out.text, "%s%.*s%s%s%s", sign, whole, d.figures, mark, d.figures + whole, unit);
  else if (whole > digits)
    return format_shifted (value, whole, shift, unit);
  else
    g_snprintf (out.text, sizeof out.text, "%s%s%.*s%s", sign, d.figures, whole - n, zeros, unit);
  return out;
}

BsDigits
bs_format (double value, int digits)
{
  return format_shifted (value, digits, 0, "");
}

BsDigits
bs_format_percent (double value, int digits)
{
  BsDigits out = format_shifted (value, digits, 2, "%");

  /* 100% would say that there is no exception. A sum of rates may miss 1 by rounding, though. */
  if (value < 1 - ROUNDING_OF_SUMS && g_str_has_prefix (out.text, "100"))
    g_snprintf (out.text, sizeof out.text, ">99%s%.*s%%", digits > 2 ? localeconv ()->decimal_point : "",
                MAX (digits - 2, 0), "999999999999999");
  return out;
}

BsDigits
bs_format_position (double value, double scale, int digits)
{
  double extra = ceil (log10 (fabs (value) / scale)) - 1;

  if (digits < BS_ALL_DIGITS && extra > 0)
    digits = (int) fmin (digits + extra, BS_ALL_DIGITS - 1);
  return bs_format (value, digits);
}

BsDigits
bs_format_log (double log_value, int digits)
{
  double power = floor (log_value / G_LN10);

  if (!(fabs (power) > 300 && fabs (power) < 1e12))
    return bs_format (exp (log_value), digits);

  BsDigits out = bs_format (exp (log_value - power * G_LN10), MIN (digits, 15 - (int) log10 (fabs (power))));
  g_snprintf (out.text + strlen (out.text), sizeof out.text - strlen (out.text), "e%.0f", power);
  return out;
}

BsDigits
bs_format_subscript (guint number)
{
  BsDigits out = number >= 10 ? bs_format_subscript (number / 10) : (BsDigits){ "" };

  g_unichar_to_utf8 (g_utf8_get_char ("₀") + number % 10, out.text + strlen (out.text));
  return out;
}

int
bs_digits_supported (double value, double tolerance, int digits)
{
  double supported = floor (log10 (fabs (value))) - floor (log10 (2 * tolerance)) + 1;

  return supported < digits ? (int) fmax (supported, 1) : digits;
}

static gboolean
is_word (const char *text)
{
  return g_unichar_isalpha (g_utf8_get_char (text)) && g_unichar_isalpha (g_utf8_get_char (g_utf8_next_char (text)));
}

void
bs_append_term (GString *sum, double coefficient, const char *factor, int digits)
{
  BsDigits size = bs_format (fabs (coefficient), digits);

  if (coefficient == 0)
    return;
  if (sum->len || coefficient < 0)
    g_string_append (sum, !sum->len ? MINUS : coefficient < 0 ? " " MINUS " " : " + ");
  if (!*factor || !g_str_equal (size.text, "1"))
    g_string_append_printf (sum, "%s%s", size.text, !*factor ? "" : is_word (factor) ? "\u00a0" : "\u202f");
  g_string_append (sum, factor);
}

char *
bs_format_offset (const char *symbol, double origin, BsDigits size)
{
  return origin == 0 ? g_strdup (symbol) : g_strdup_printf ("(%s %s %s)", symbol, origin < 0 ? "+" : MINUS, size.text);
}

gboolean
bs_parse_number (const char *text, double *value, GError **error)
{
  g_autoptr (GString) plain = g_string_new (text);
  double divisor = 1;

  g_string_replace (plain, MINUS, "-", 0);
  g_string_replace (plain, "\u00a0", " ", 0);
  g_string_replace (plain, localeconv ()->decimal_point, ".", 0);
  g_string_truncate (plain, strlen (g_strstrip (plain->str)));
  if (g_str_has_suffix (plain->str, "%"))
    {
      g_string_truncate (plain, plain->len - 1);
      g_string_truncate (plain, strlen (g_strchomp (plain->str)));
      /* 0.7% is the double nearest to 0.007, which 0.7 / 100 is not. */
      if (!*plain->str || strspn (plain->str + 1, "0123456789.") < plain->len - 1)
        divisor = 100;
      else
        g_string_append (plain, "e-2");
    }

  double read = bs_expression_value (plain->str) / divisor;
  if (isnan (read))
    return bs_fail (error, _ ("“%s” is not a number"), text);
  if (fabs (read) > BS_MAX_NUMBER)
    return bs_fail (error, _ ("“%s” is past the limit of 1e100"), text);
  *value = read;
  return TRUE;
}

gboolean
bs_parse_numbers (const char *text, guint n, double *values, GError **error)
{
  if (n == 1)
    return bs_parse_number (text, values, error);

  g_autofree char *bare = bs_blank_brackets (text);
  g_auto (GStrv) parts = g_strsplit_set (bare, strchr (text, ';') ? ";" : ", ", -1);
  guint found = 0;

  for (char **part = parts; *part; part++)
    if (*g_strstrip (*part) && found++ < n && !bs_parse_number (*part, &values[found - 1], error))
      return FALSE;
  return found == n || bs_fail (error, _ ("“%s” should be %u numbers, one a feature"), text, n);
}

double
bs_round_to (double value, double resolution)
{
  double steps = round (value / pow (10, floor (log10 (resolution))));
  char text[64];

  if (!(fabs (steps) < 1e15) || !isfinite (resolution))
    return value;
  g_snprintf (text, sizeof text, "%" G_GINT64_FORMAT "e%d", (gint64) steps, (int) floor (log10 (resolution)));
  return g_ascii_strtod (text, NULL);
}

double
bs_round_on_scale (BsTransform scale, double place, double resolution)
{
  double value = bs_transform_invert (scale, place), step = resolution * exp (-bs_transform_log_slope (scale, value));

  return bs_transform_apply (scale, bs_round_to (value, step));
}
