/* Runs the built program with no display and no bus. */
#pragma once

#include <glib.h>
#include <sys/wait.h>

/* `line` is shell words, in which $B is the program. Returns standard output, or standard error after a failure. */
static inline char *
run (const char *line, int expected)
{
  g_autofree char *script =
      g_strconcat ("unset DISPLAY WAYLAND_DISPLAY DBUS_SESSION_BUS_ADDRESS; B=$BAYESCOPE; ", line, NULL);
  g_autofree char *out = NULL, *err = NULL;
  int status;

  g_assert_true (g_spawn_sync (NULL, (char *[]){ (char *) "/bin/sh", (char *) "-c", script, NULL }, NULL, 0, NULL, NULL,
                               &out, &err, &status, NULL));
  if (!WIFEXITED (status) || WEXITSTATUS (status) != expected || *(expected ? out : err))
    g_error ("%s: status %d, expected %d\n%s%s", line, WEXITSTATUS (status), expected, out, err);
  return expected ? g_steal_pointer (&err) : g_steal_pointer (&out);
}
