/* The parts of a workbook that hold cells. Private to this folder. */
#pragma once

#include "io/workbook/package.h"
#include "io/workbook/workbook.h"

/* The texts that cells refer to by number, each as it stands in a row's line. */
typedef struct
{
  GString *texts;
  GArray *ends; /* guint32 */
} BsSharedStrings;

gboolean bs_shared_strings_read (BsSharedStrings *self, const BsPackage *package, const char *part,
                                 BsProgress *progress, GError **error);
gboolean bs_sheet_read (const BsPackage *package, const char *part, const BsSharedStrings *strings, char decimal_mark,
                        BsSheetRowFunc visit, gpointer data, BsProgress *progress, GError **error);
