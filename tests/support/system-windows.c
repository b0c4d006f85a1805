#include "support/system.h"

#include <glib/gstdio.h>
#include <windows.h>

#define POLL_US 2000

typedef char *UnixName (const wchar_t *path);

/* The host's name for a file, quoted for its shell. */
static char *
host_path (const char *path)
{
  UnixName *find = (UnixName *) (gpointer) GetProcAddress (GetModuleHandleA ("kernel32"), "wine_get_unix_file_name");
  g_autofree wchar_t *wide = g_utf8_to_utf16 (path, -1, NULL, NULL, NULL);
  char *name = find (wide), *quoted = g_shell_quote (name);

  HeapFree (GetProcessHeap (), 0, name);
  return quoted;
}

/* Waits for the file, and deletes it. */
static char *
take_text (const char *folder, const char *name)
{
  g_autofree char *path = g_build_filename (folder, name, NULL);
  char *text;

  while (!g_file_get_contents (path, &text, NULL, NULL))
    g_usleep (POLL_US);
  g_unlink (path);
  return text;
}

/* Wine starts a program of its host, but cannot wait for it or give it pipes. So all goes through files. */
int
run_shell (const char *script, char **out, char **err)
{
  g_autofree char *folder = g_dir_make_tmp ("shell-XXXXXX", NULL), *file = g_build_filename (folder, "script", NULL);
  g_autofree char *post = host_path (folder), *home = host_path (g_get_home_dir ());
  g_autofree char *whole = g_strdup_printf ("post=%s; export HOME=%s B=\"wine $BAYESCOPE\"\n"
                                            "(%s\n) </dev/null >$post/out 2>$post/err\n"
                                            "echo $? >$post/partial; mv $post/partial $post/status\n",
                                            post, home, script);
  g_autofree char *line = g_strdup_printf ("sh -c \". %s/script\"", post);

  g_assert_true (g_file_set_contents_full (file, whole, -1, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
  g_assert_true (CreateProcessA ("\\\\?\\unix\\bin\\sh", line, NULL, NULL, FALSE, 0, NULL, NULL,
                                 &(STARTUPINFOA){ sizeof (STARTUPINFOA) }, &(PROCESS_INFORMATION){ 0 }));

  g_autofree char *status = take_text (folder, "status");
  *out = take_text (folder, "out");
  *err = take_text (folder, "err");
  g_unlink (file);
  g_rmdir (folder);
  return atoi (status);
}

void
make_link (const char *path, const char *link)
{
  g_assert_true (CreateHardLinkA (link, path, NULL));
}
