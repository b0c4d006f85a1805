/* What differs by system and has no portable form in GLib. See windows.c, and posix.c with its two
 * companions for Linux and macOS. Paths are in GLib's encoding, which on Windows is UTF-8. */
#pragma once

#include <glib/gstdio.h>

/* For every open: the file holds bytes, not lines, and no other program inherits it. */
extern const int bs_system_open_flags;

/* Prepares the process, its locale and its standard streams. Returns the arguments, which last until the end. */
char **bs_system_start (char **argv);
/* Sends what printf prints to standard error. */
void bs_system_divert_printf (void);
/* The running program's own file, or NULL. */
char *bs_system_find_program (void);
/* Like g_try_malloc, but a large block asks for huge pages: faulting in small ones costs more than filling them. */
gpointer bs_system_try_allocate (gsize size);
/* Gives the system back the memory of small blocks that were freed, which the C library may otherwise keep. */
void bs_system_trim_memory (void);

/* The absolute path of a file, through no link. NULL if there is no such file. */
char *bs_system_real_path (const char *path);
/* This also follows a link to a file that does not exist yet. It stops at a descriptor. */
char *bs_system_follow_links (const char *path);
/* Whether the path leads to a process's open descriptor, as /dev/stdin and /dev/fd/3 do. `own`, which may be NULL, gets
 * its number, or −1 if the process is another. */
gboolean bs_system_is_descriptor (const char *path, int *own);
/* Whether both lead to one regular file. "-" is standard input as `input`, and standard output as `output`. */
gboolean bs_system_same_file (const char *input, const char *output);

/* Gives a new file the owner, the rights and the extended attributes of the one at `path`, as far as that is allowed.
 * Returns an errno value if the access control list cannot be kept, and else 0. */
int bs_system_inherit (int fd, const char *path, const GStatBuf *old);
/* Opens or creates a file and locks it, until it is closed or the process ends. Returns −1, and sets errno, if that
 * fails or someone holds the lock. */
int bs_system_lock (const char *path);
