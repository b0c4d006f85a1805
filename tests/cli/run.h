/* Runs the built program with no display and no bus. */
#pragma once

#include "support/system.h"

/* `line` is shell words, in which $B is the program. Returns standard output, or standard error after a failure. */
static inline char *
run (const char *line, int expected)
{
  g_autofree char *script = g_strconcat ("unset DISPLAY WAYLAND_DISPLAY DBUS_SESSION_BUS_ADDRESS; ", line, NULL);
  g_autofree char *out = NULL, *err = NULL;
  int status = run_shell (script, &out, &err);

  if (status != expected || *(expected ? out : err))
    g_error ("%s: status %d, expected %d\n%s%s", line, status, expected, out, err);
  return expected ? g_steal_pointer (&err) : g_steal_pointer (&out);
}
