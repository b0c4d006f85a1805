/* A zip file of XML parts, each of which is parsed as it is unpacked. Private to this folder. */
#pragma once

#include "math/base.h"

typedef struct BsPackage BsPackage;

/* From bytes or, if they are NULL, from the file at `path`. Threads may share a package. */
BsPackage *bs_package_open (GBytes *bytes, const char *path, GError **error);
void bs_package_free (BsPackage *self);

/* A part is named by its path from the top, such as "/xl/workbook.xml", in any case. It unpacks to no more than this,
 * which is 0 if it is absent. */
guint64 bs_package_get_size (const BsPackage *self, const char *part);

/* Stands first in a struct that holds its callbacks' state. Elements are named without their prefixes. */
typedef struct BsXmlReader BsXmlReader;
struct BsXmlReader
{
  void (*start) (BsXmlReader *self, const char *element, const char **attributes);
  void (*end) (BsXmlReader *self, const char *element); /* May be NULL. */
  GString *text;                                        /* While this is set, it gains the elements' text. */
  gboolean stopped;                                     /* Set it to pass over the rest. */
  const char *refusal;                                  /* Set it to fail with this message. */
};

gboolean bs_package_parse (const BsPackage *self, const char *part, BsXmlReader *reader, BsProgress *progress,
                           GError **error);
/* The value of the attribute with this name, whatever its prefix, or NULL. */
const char *bs_xml_attribute (const char **attributes, const char *name);

#define BS_WORKBOOK_DAMAGED                                                                                            \
  _ ("The workbook is damaged or incomplete. Get it again, or open it in a spreadsheet and save it afresh.")
#define BS_WORKBOOK_ENCRYPTED                                                                                          \
  _ ("The workbook is encrypted. Open it in a spreadsheet, and save a copy without the password.")
#define BS_WORKBOOK_TOO_LARGE                                                                                          \
  _ ("The workbook unpacks to more than the limits: 1 GiB in all, 256 MiB of shared text and 1 MiB a cell. Save "      \
     "the sheet as CSV.")

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BsPackage, bs_package_free)
