/* Parsing and writing JSON. Jansson never goes on without memory that it asked for: parsing fails, and anything else
 * ends the process as g_malloc does. */
#pragma once

#include "io/output.h"
#include "math/rows.h"

#include <jansson.h>

/* Errors name the line. */
json_t *bs_json_parse (const char *text, gsize size, GError **error);

/* Null unless the number is finite. */
json_t *bs_json_number (double value);
json_t *bs_json_numbers (const double *values, gsize n);
/* Null if it is NAN. */
json_t *bs_json_range (BsRange range);
json_t *bs_json_strings (char *const *strings, guint n);
/* A number for one feature, else an array. */
json_t *bs_json_point (const double *x, guint n);
/* Stands for an array of points when it is written. It borrows the numbers until then. */
json_t *bs_json_rows (const BsRows *rows);
void bs_json_set_number (json_t *object, const char *key, double value);

/* Indented, with each number as short as reads back exactly, in any locale. Ends with a line break. */
GBytes *bs_json_dump (json_t *root);
/* The same text, a piece at a time. */
void bs_json_write (json_t *root, BsOutput *output);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (json_t, json_decref)
