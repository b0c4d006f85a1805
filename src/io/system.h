/* What files need that GLib has no portable form of. A port to another system rewrites system.c. */
#pragma once

#include <glib.h>
#include <sys/stat.h>

/* Makes a write past the limit on a file's size fail, where it would end the process. */
void bs_system_survive_size_limit (void);
/* Asks for huge pages under a large block: faulting in small ones costs more than filling them. */
void bs_system_advise_large (char *block, gsize size);

/* Unlike realpath, this also follows a link to a file that does not exist yet. It stops at a descriptor. */
char *bs_system_follow_links (const char *path);
/* Whether the path leads to a process's open descriptor, as /dev/stdin and /dev/fd/3 do. `own`, which may be NULL, gets
 * its number, or −1 if the process is another. */
gboolean bs_system_is_descriptor (const char *path, int *own);
/* Whether both lead to one regular file. "-" is standard input as `input`, and standard output as `output`. */
gboolean bs_system_same_file (const char *input, const char *output);

/* Gives a new file the owner, the rights and the extended attributes of the one at `path`, as far as that is allowed.
 * Returns an errno value if the access control list cannot be kept, and else 0. */
int bs_system_inherit (int fd, const char *path, const struct stat *old);
