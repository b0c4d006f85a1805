/* Tells titles, the header and the data apart. Private to this folder. */
#pragma once

#include "io/table/sample.h"
#include "io/table/table.h"

/* Rows of a sample. One that is absent is -1. */
typedef struct
{
  int names;
  int other_names; /* The other row of a header that has two. */
  guint data;      /* The first row of data, or the number of rows if there is none. */
  gboolean row_names;
  gboolean in_doubt;  /* The first row could be names or data. */
  gboolean like_data; /* One of the names comes again further down its column. */
} BsHeading;

/* The sample must have a row. */
BsHeading bs_heading_find (const BsSample *sample, BsHeader header);
