/* The parts of a workbook that hold cells. Private to this folder. */
#pragma once

#include "io/workbook/package.h"
#include "io/workbook/spool.h"
#include "io/workbook/workbook.h"

/* What the cells of every sheet refer to by number. */
typedef struct
{
  BsSpool *texts;    /* Each as it stands in a row's line. */
  BsSpool *edges;    /* A guint32 for the start of each text, and one for the end of the last. */
  GByteArray *dated; /* Whether each style shows a date. */
} BsShared;

gboolean bs_shared_strings_read (BsShared *self, const BsPackage *package, const char *part, BsProgress *progress,
                                 GError **error);
/* No value depends on a style, so those that cannot be read are passed over. */
void bs_styles_read (GByteArray *dated, const BsPackage *package, const char *part);
gboolean bs_sheet_read (const BsPackage *package, const char *part, const BsShared *shared, char decimal_mark,
                        BsSheetRowFunc visit, gpointer data, BsProgress *progress, GError **error);
