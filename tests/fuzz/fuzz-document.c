/* Whatever the document reader accepts must be written and read back the same. */
#include "io/document-json.h"
#include "support/drive.h"

int LLVMFuzzerTestOneInput (const guint8 *data, size_t size);

static GBytes *
rewrite (GBytes *bytes, GError **error)
{
  BsView view;
  g_autoptr (BsProblem) problem = bs_document_read (bytes, "fuzz.bayes", &view, error);

  return problem ? saved_bytes (problem, &view, TRUE, NULL) : NULL;
}

int
LLVMFuzzerTestOneInput (const guint8 *data, size_t size)
{
  g_autoptr (GBytes) bytes = g_bytes_new (data, size);
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) saved = rewrite (bytes, &error);

  if (!saved)
    {
      g_assert_true (error && g_utf8_validate (error->message, -1, NULL));
      return 0;
    }

  g_autoptr (GBytes) again = rewrite (saved, &error);
  g_assert_no_error (error);
  g_assert_true (g_bytes_equal (saved, again));
  return 0;
}
