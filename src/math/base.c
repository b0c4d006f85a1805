#include "math/base.h"

#include "system/system.h"

#include <gsl/gsl_errno.h>

#define MAX_REMEDIES 2

typedef struct
{
  BsRemedy remedies[MAX_REMEDIES + 1];
} BsErrorPrivate;

static void
bs_error_private_init (BsErrorPrivate *self)
{
}

static void
bs_error_private_copy (const BsErrorPrivate *self, BsErrorPrivate *copy)
{
  *copy = *self;
}

static void
bs_error_private_clear (BsErrorPrivate *self)
{
}

G_DEFINE_EXTENDED_ERROR (BsError, bs_error)

/* GSL aborts on any error by default. Every caller here checks the status instead, but takes memory for granted. */
static void
on_gsl_error (const char *reason, const char *file, int line, int status)
{
  if (status == GSL_ENOMEM)
    g_error ("failed to allocate: %s", reason);
}

__attribute__ ((constructor)) static void
watch_gsl (void)
{
  gsl_set_error_handler (on_gsl_error);
}

gboolean
bs_fail (GError **error, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_propagate_error (error, g_error_new_valist (BS_ERROR, BS_ERROR_INPUT, format, arguments));
  va_end (arguments);
  return FALSE;
}

gboolean
bs_usage_fail (GError **error, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_propagate_error (error, g_error_new_valist (BS_ERROR, BS_ERROR_USAGE, format, arguments));
  va_end (arguments);
  return FALSE;
}

gboolean
bs_suggest (GError **error, BsRemedy remedy)
{
  if (error)
    {
      BsRemedy *remedies = bs_error_get_private (*error)->remedies;

      remedies[remedies[0].option ? MAX_REMEDIES - 1 : 0] = remedy;
    }
  return FALSE;
}

gboolean
bs_fail_with (GError **error, BsRemedy remedy, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_propagate_error (error, g_error_new_valist (BS_ERROR, BS_ERROR_INPUT, format, arguments));
  va_end (arguments);
  return bs_suggest (error, remedy);
}

const BsRemedy *
bs_error_get_remedies (const GError *error)
{
  static const BsRemedy none;

  return error->domain == BS_ERROR ? bs_error_get_private (error)->remedies : &none;
}

gboolean
bs_progress_cancelled (const BsProgress *progress)
{
  return progress && g_cancellable_is_cancelled (progress->cancellable);
}

gboolean
bs_progress_report (BsProgress *progress, double fraction)
{
  if (progress)
    g_atomic_int_set (&progress->permille, (int) (1000 * fraction));
  return !bs_progress_cancelled (progress);
}

gpointer
bs_buffer_new (gsize size)
{
  gpointer buffer = bs_system_try_allocate (size);

  return buffer ? buffer : g_malloc (MAX (size, 1));
}
