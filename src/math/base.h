/* What every layer shares: the limits, the error domain and the handle on long work. */
#pragma once

#include <gio/gio.h>
#include <glib/gi18n.h>
#include <math.h>

#define BS_MAX_CLASSES 32
#define BS_MAX_COMPONENTS 64
#define BS_MAX_FEATURES 32
#define BS_MAX_OUTCOMES 1000
#define BS_MAX_DEGREE 20
#define BS_MAX_ROWS 20000000
#define BS_MAX_FILE_SIZE (1 << 30)
#define BS_MAX_IMAGE_SIDE 16384
#define BS_MAX_NUMBER 1e100
#define BS_MIN_SCALE 1e-100

#define BS_ERROR (bs_error_quark ())
GQuark bs_error_quark (void);

typedef enum
{
  BS_ERROR_INPUT,     /* The input is wrong. */
  BS_ERROR_USAGE,     /* The command line is wrong. */
  BS_ERROR_AMBIGUOUS, /* The input can be read in two ways, and the user has to choose. */
} BsError;

/* Sets a BS_ERROR_INPUT and returns FALSE. */
gboolean bs_fail (GError **error, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* The same with BS_ERROR_USAGE. */
gboolean bs_usage_fail (GError **error, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* A choice that could mend what an error tells of. A command names its option, and a window marks its control. */
typedef struct
{
  const char *option; /* Without its dashes. */
  const char *values; /* Such as "yes|no", or NULL. */
} BsRemedy;

/* bs_fail, and then bs_suggest. */
gboolean bs_fail_with (GError **error, BsRemedy remedy, const char *format, ...) G_GNUC_PRINTF (3, 4);
/* Adds a remedy, of static strings, to the BS_ERROR that was just set. Returns FALSE. */
gboolean bs_suggest (GError **error, BsRemedy remedy);
/* Ends with a NULL option. Any error may be asked. */
const BsRemedy *bs_error_get_remedies (const GError *error);

typedef struct
{
  double low, high;
} BsRange;

/* With `fraction` of its width added at each end. */
static inline BsRange
bs_range_pad (BsRange self, double fraction)
{
  double margin = fraction * (self.high - self.low);

  return (BsRange){ self.low - margin, self.high + margin };
}

static inline void
bs_append_double (GArray *doubles, double x)
{
  g_array_append_val (doubles, x);
}

/* Defines prefix_ref and prefix_unref for a value from g_atomic_rc_box_new. Both accept NULL. `clear` frees what the
 * value holds. */
#define BS_DEFINE_SHARED(Type, prefix, clear)                                                                          \
  __typeof__ (Type) *prefix##_ref (__typeof__ (Type) *self) { return self ? g_atomic_rc_box_acquire (self) : NULL; }   \
  void prefix##_unref (__typeof__ (Type) *self)                                                                        \
  {                                                                                                                    \
    if (self)                                                                                                          \
      g_atomic_rc_box_release_full (self, (GDestroyNotify) (clear));                                                   \
  }

/* Compiles a function, and all that it calls, for processors with each of these features, and for the rest. */
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) && !defined(__SANITIZE_THREAD__)
#define BS_CLONED_FOR(...) __attribute__ ((flatten, target_clones (__VA_ARGS__, "default")))
#else
#define BS_CLONED_FOR(...)
#endif
/* All versions give the same bits. */
#define BS_WITH_VECTORS BS_CLONED_FOR ("arch=x86-64-v4", "arch=x86-64-v3")

/* Lets another thread follow and stop long work. Wherever one is taken, NULL will do. */
typedef struct
{
  GCancellable *cancellable;
  int permille; /* Atomic. */
} BsProgress;

/* Records the fraction done. Returns FALSE once the work is cancelled. */
gboolean bs_progress_report (BsProgress *progress, double fraction);
gboolean bs_progress_cancelled (const BsProgress *progress);

/* Calls `work` for each index below `count`, spread over the processors, and waits for all of them. A loop
 * within `work` gets the processors that the outer one leaves idle. */
void bs_parallel_for (guint count, void (*work) (guint index, gpointer data), gpointer data);
/* The same for two functions. */
void bs_parallel_both (void (*first) (gpointer data), void (*second) (gpointer data), gpointer data);

/* Like g_malloc, but never NULL, and a large block asks for huge pages. */
gpointer bs_buffer_new (gsize size);
