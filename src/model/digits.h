/* Reading numbers that are written plainly, correctly rounded and at the pace of a large table. */
#pragma once

#include "model/cell.h"

/* All that a double holds exactly. */
extern const double bs_powers_of_ten[23];

/* Reads a sign, digits round `mark` and an exponent, all in ASCII. NAN if there is anything else. */
double bs_digits_read (const char *text, const char *end, char mark);

#define BS_DIGITS_TAIL 24

/* The same for `count` cells that lie `stride` apart, several times as fast. Each must have one readable byte after it,
 * and BS_DIGITS_TAIL before it. */
void bs_digits_read_cells (const BsCell *cells, gsize stride, gsize count, char mark, double *values);
