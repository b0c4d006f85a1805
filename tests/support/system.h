/* What the tests need that differs by system. Those for Windows run under wine, and borrow the shell of its host. */
#pragma once

#include "io/environment.h"

/* Runs a script in sh, with $B as the program, and returns its exit status. `out` and `err` get what it printed. */
int run_shell (const char *script, char **out, char **err);
/* Gives a file a second name: a symbolic link, or on Windows a hard one. */
void make_link (const char *path, const char *link);

/* Begins a test of something that Windows does not have. */
#define skip_on_windows(reason)                                                                                        \
  G_STMT_START                                                                                                         \
  {                                                                                                                    \
    if (BS_ON_WINDOWS)                                                                                                 \
      {                                                                                                                \
        g_test_skip ("Windows has " reason);                                                                           \
        return;                                                                                                        \
      }                                                                                                                \
  }                                                                                                                    \
  G_STMT_END
