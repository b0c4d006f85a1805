/* Numbers as people read and type them, with the locale's decimal mark. */
#pragma once

#include "math/transform.h"

/* As `digits`: as many as it takes to read back the same double, and a plain minus sign. */
#define BS_ALL_DIGITS 17

/* Returned by value, so `bs_format (x, 4).text` lasts until the end of the statement. */
typedef struct
{
  char text[48];
} BsDigits;

/* Rounds to significant digits. Trailing zeros stay only where the number was rounded. NAN is a dash. */
BsDigits bs_format (double value, int digits);
/* A percentage, or a plain number when that would need an exponent. Just short of 1, it is ">99.99%". */
BsDigits bs_format_percent (double value, int digits);
/* A position on an axis whose features are about `scale` wide: it gets more digits the further it is from zero. */
BsDigits bs_format_position (double value, double scale, int digits);
/* A number given by its logarithm, which may be too small or too large for a double. */
BsDigits bs_format_log (double log_value, int digits);
/* A whole number in lowered figures, as in g₁₂. */
BsDigits bs_format_subscript (guint number);
/* No more of `digits` than an absolute `tolerance` supports. */
int bs_digits_supported (double value, double tolerance, int digits);

/* Adds a term to a sum, with its sign: "− 2.5x²". A coefficient of 0 adds nothing, and one of 1 is left unsaid. */
void bs_append_term (GString *sum, double coefficient, const char *factor, int digits);
/* "(x − 3)", or "x" if the origin is 0. `size` is the origin as it is to be shown, without its sign. */
char *bs_format_offset (const char *symbol, double origin, BsDigits size);

/* Reads "0.25", "1/4", "25%", "2.5e-1" or "sqrt(2)". Both the locale's decimal mark and a point are understood. */
gboolean bs_parse_number (const char *text, double *value, GError **error);
/* Reads `n` numbers with semicolons, spaces or commas between them, in brackets or not. */
gboolean bs_parse_numbers (const char *text, guint n, double *values, GError **error);

/* The nearest multiple of the largest power of ten that is at most `resolution`, so that a drag gives a short number.
 */
double bs_round_to (double value, double resolution);
/* The same for a place on a scale: the place of a short number in the user's units. */
double bs_round_on_scale (BsTransform scale, double place, double resolution);
