/* The file that a document came from, and how to tell that it has changed since. */
#pragma once

#include <gio/gio.h>

typedef struct
{
  GFile *file; /* With links resolved. NULL if the document has none. */
  char *stamp; /* Differs once the file has been written or replaced. NULL if it is not there. */
} BsOrigin;

/* Looks at a local file as it is now. This can block. */
BsOrigin bs_origin_query (GFile *file);
/* `other` may be NULL, for none. */
void bs_origin_set (BsOrigin *self, const BsOrigin *other);
void bs_origin_clear (BsOrigin *self);
gboolean bs_origin_same_file (const BsOrigin *a, const BsOrigin *b);

/* The last part of a file's name, as UTF-8. */
char *bs_file_short_name (GFile *file);
/* A file's folder as UTF-8, with "~" for the home folder. */
char *bs_file_short_folder (GFile *file);
/* Refuses a file that has no path on this computer. */
gboolean bs_file_check_local (GFile *file, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (BsOrigin, bs_origin_clear)
