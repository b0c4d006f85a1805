/* Files for the tests of documents. With G_TEST_OPTION_ISOLATE_DIRS, each test's are deleted when it ends. */
#pragma once

#include "support/drive.h"

#include <glib/gstdio.h>

static inline char *
scratch_path (const char *name)
{
  g_assert_cmpint (g_mkdir_with_parents (g_get_home_dir (), 0700), ==, 0);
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

  return file_text (g_test_get_filename (G_TEST_DIST, "documents", "format-1", name, NULL));
}

#define assert_file_holds(path, text)                                                                                  \
  G_STMT_START                                                                                                         \
  {                                                                                                                    \
    g_autofree char *held_ = file_text (path);                                                                         \
    g_assert_cmpstr (held_, ==, text);                                                                                 \
  }                                                                                                                    \
  G_STMT_END

/* A number in a PNG, `offset` bytes into the chunk with this name. */
static inline guint32
png_number (const void *png, gsize size, const char *chunk, guint offset)
{
  const char *found = memmem (png, size, chunk, 4);
  guint32 number;

  g_assert_nonnull (found);
  memcpy (&number, found + 4 + offset, sizeof number);
  return GUINT32_FROM_BE (number);
}
