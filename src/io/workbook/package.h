/* A zip file of XML parts, each of which is parsed as it is unpacked. Private to this folder. */
#pragma once

#include "math/base.h"

typedef struct BsPackage BsPackage;

/* With a `path`, the parts are read from that file and not from its bytes. Threads may share a package. */
BsPackage *bs_package_open (GBytes *bytes, const char *path, GError **error);
void bs_package_free (BsPackage *self);

/* A part is named by its path from the top, such as "/xl/workbook.xml", in any case. */
gboolean bs_package_has_part (const BsPackage *self, const char *part);
/* No part unpacks to more than this. It is 0 for one that is absent. */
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

/* Messages. */
const char *bs_package_damaged (void);
const char *bs_package_encrypted (void);
const char *bs_package_too_large (void);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BsPackage, bs_package_free)
