/* Files for the tests of documents. They lie in a home folder of the test program's own. */
#pragma once

#include "support/drive.h"
#include "support/system.h"

#include <ftw.h>
#include <glib/gstdio.h>

static inline int
remove_entry (const char *path, const struct stat *status, int type, struct FTW *place)
{
  return remove (path);
}

static inline void
remove_scratch_home (void)
{
  nftw (g_get_home_dir (), remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

/* In place of g_test_init. G_TEST_OPTION_ISOLATE_DIRS would hide the system's schemas from GTK, and it leaks. */
static inline void
init_in_scratch_home (int *argc, char ***argv)
{
  g_autofree char *home = g_dir_make_tmp ("bayescope-XXXXXX", NULL);
  g_autofree char *data = g_build_filename (home, ".local", "share", NULL),
                  *state = g_build_filename (home, ".local", "state", NULL);

  g_setenv ("HOME", home, TRUE);
  g_setenv ("XDG_DATA_HOME", data, TRUE);
  g_setenv ("XDG_STATE_HOME", state, TRUE);
  g_test_init (argc, argv, NULL);
  g_assert_cmpstr (g_get_home_dir (), ==, home);
  atexit (remove_scratch_home);
  g_assert_cmpint (g_mkdir_with_parents (g_get_user_data_dir (), 0700), ==, 0);
}

static inline char *
scratch_path (const char *name)
{
  return g_build_filename (g_get_home_dir (), name, NULL);
}

static inline char *
scratch_file (const char *name, const char *text)
{
  char *path = scratch_path (name);

  g_assert_true (g_file_set_contents (path, text, -1, NULL));
  return path;
}

static inline char *
file_text (const char *path)
{
  char *text;

  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  return text;
}

static inline char *
fixture_text (const char *kind)
{
  g_autofree char *name = g_strconcat (kind, ".bayes", NULL);

  return file_text (g_test_get_filename (G_TEST_DIST, "io", "format-1", name, NULL));
}

#define assert_file_holds(path, text)                                                                                  \
  G_STMT_START                                                                                                         \
  {                                                                                                                    \
    g_autofree char *held_ = file_text (path);                                                                         \
    g_assert_cmpstr (held_, ==, text);                                                                                 \
  }                                                                                                                    \
  G_STMT_END

static inline const char *
find_in_bytes (const char *bytes, gsize size, const char *text)
{
  for (gsize i = 0, length = strlen (text); i + length <= size; i++)
    if (bytes[i] == *text && memcmp (bytes + i, text, length) == 0)
      return bytes + i;
  return NULL;
}

/* A number in a PNG, `offset` bytes into the chunk with this name. */
static inline guint32
png_number (const void *png, gsize size, const char *chunk, guint offset)
{
  const char *found = find_in_bytes (png, size, chunk);
  guint32 number;

  g_assert_nonnull (found);
  memcpy (&number, found + 4 + offset, sizeof number);
  return GUINT32_FROM_BE (number);
}
