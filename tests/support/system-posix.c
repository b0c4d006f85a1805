#include "support/system.h"

#include <sys/wait.h>
#include <unistd.h>

int
run_shell (const char *script, char **out, char **err)
{
  g_autofree char *whole = g_strconcat ("export B=$BAYESCOPE; ", script, NULL);
  const char *words[] = { "/bin/sh", "-c", whole, NULL };
  int status;

  g_assert_true (g_spawn_sync (NULL, (GStrv) words, NULL, 0, NULL, NULL, out, err, &status, NULL));
  return WIFEXITED (status) ? WEXITSTATUS (status) : -1;
}

void
make_link (const char *path, const char *link)
{
  g_assert_cmpint (symlink (path, link), ==, 0);
}
