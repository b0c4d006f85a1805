/* Arithmetic as a textbook writes it: 2/3, sqrt(2), √2, 1 - 1/e, ln(2), 10^-3, 2*pi. */
#pragma once

#include <glib.h>

/* The text has decimal points. NAN if it is no such expression, or has no value; infinite if it overflows. */
double bs_expression_value (const char *text);

/* A copy of a list or a point in which the brackets round it, of any kind, are spaces. Those of an expression stay. */
char *bs_blank_brackets (const char *text);
