/* Assertions on floating-point results. */
#pragma once

#include <glib.h>
#include <math.h>

/* Fails unless |got − want| ≤ relative·|want| + absolute. NaN always fails. */
#define assert_near(got, want, relative, absolute)                                                                     \
  G_STMT_START                                                                                                         \
  {                                                                                                                    \
    double got_ = (got), want_ = (want);                                                                               \
    if (got_ != want_ && !(isfinite (want_) && fabs (got_ - want_) <= fabs (want_) * (relative) + (absolute)))         \
      g_error ("%s: %s is %.17g, expected %.17g", G_STRLOC, #got, got_, want_);                                        \
  }                                                                                                                    \
  G_STMT_END

#define assert_close(got, want, relative) assert_near (got, want, relative, 0)
