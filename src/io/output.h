/* A file that is written piece by piece. It replaces the old one whole when it is finished, or else not at all. What is
 * no regular file, such as "-" for standard output, a pipe or /dev/fd/3, is written to where it stands. */
#pragma once

#include "math/base.h"

typedef struct
{
  char *name;
  char *target, *temporary; /* NULL unless a file is being replaced. */
  int fd;
  gboolean durable;
  gsize size; /* Written so far. */
  int cause;  /* The errno value of the first failure, after which nothing more is written. */
} BsOutput;

/* A `secret` file, if it is new, is for its owner only and is on the disk once finished. */
BsOutput bs_output_open (const char *path, gboolean secret);
void bs_output_write (BsOutput *self, const char *data, gsize size);
/* Reports any failure since the opening, with the file's name. */
gboolean bs_output_finish (BsOutput *self, GCancellable *cancellable, GError **error);
/* Throws away what was not finished. */
void bs_output_clear (BsOutput *self);

/* Whether writing to `path` would replace a file, as opposed to adding to a stream. */
gboolean bs_output_replaces (const char *path);
/* Refuses an output that is the file `input` under any name. Either may be "-". A NULL input is none. */
gboolean bs_output_check (const char *path, const char *input, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (BsOutput, bs_output_clear)
