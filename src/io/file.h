/* Whole files in and out. Errors name the file. */
#pragma once

#include "math/base.h"

/* Reads a file, or standard input when `path` is "-". Refuses more than BS_MAX_FILE_SIZE. */
GBytes *bs_file_read (const char *path, GCancellable *cancellable, GError **error);

/* Like bs_file_read, but maps a large file, which is ten times as fast. The process dies if another one shortens the
 * file meanwhile, so this is for commands, which have no unsaved work, and not for the window. */
GBytes *bs_file_map (const char *path, GError **error);

/* Replaces a file atomically, or writes to standard output when `path` is "-". If it fails, or is cancelled before the
 * new file is complete, the old one stays. */
gboolean bs_file_write (const char *path, GBytes *bytes, GCancellable *cancellable, GError **error);

/* What to call an input in a message: its path as UTF-8, or "standard input" for "-". */
char *bs_file_display_name (const char *path);
