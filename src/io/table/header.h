/* Tells titles, the header and the data apart. Private to this folder. */
#pragma once

#include "io/table/sample.h"
#include "io/table/table.h"

/* Rows of a sample. */
typedef struct
{
  int names;  /* The row that the columns are called after, or -1. */
  guint data; /* The first row of data, or the number of rows if there is none. */
  gboolean row_names;
  gboolean in_doubt;  /* The first row could be names or data. */
  gboolean like_data; /* One of the names comes again further down its column. */
} BsHeading;

/* The sample must have a row. `known_name` may be NULL. */
BsHeading bs_heading_find (const BsSample *sample, BsHeader header, const char *known_name);
/* Whether a row above the data has a cell for each name, and so may name the columns too. */
gboolean bs_heading_has_row (const BsHeading *self, const BsSample *sample, guint row);
/* Whether a row is a line drawn under a header. */
gboolean bs_heading_is_rule (const BsSample *sample, guint row);
