/* A full solve and a labelled figure at 1200x800, for one-feature problems of the usual size and ten times that. */
#include "support/drive.h"

#define THREE_PANELS "'view': {'panels': ['joint', 'posterior', 'error']}"

static const char *const mixed[] = {
  "{'family': 'normal', 'mean': 2, 'sd': 0.7}",
  "{'family': 'laplace', 'location': 4, 'scale': 0.6}",
  "{'family': 'cauchy', 'location': 6, 'scale': 0.4}",
  "{'family': 'student_t', 'df': 4, 'location': 8, 'scale': 0.6}",
  "{'family': 'uniform', 'low': 9, 'high': 11}",
  "{'family': 'gamma', 'shape': 200, 'rate': 16}",
  "{'family': 'lognormal', 'log_mean': 2.7, 'log_sd': 0.06}",
  "{'family': 'exponential', 'rate': 0.6}",
};

static BsDocument *
many_classes (guint n, gboolean with_families)
{
  g_autoptr (GString) json = g_string_new ("{'format': 1, 'kind': 'decision', " THREE_PANELS ", 'classes': [");

  for (guint k = 0; k < n; k++)
    {
      g_autofree char *normal = g_strdup_printf ("{'family': 'normal', 'mean': %u, 'sd': 1.%u}", 2 * k, k % 4);

      g_string_append_printf (json, "%s{'name': 'class %u', 'prior': %.17g, 'density': %s}", k ? ", " : "", k + 1,
                              1.0 / n, with_families ? mixed[k] : normal);
    }
  g_string_append (json, with_families ? "], 'loss': [" : "");
  for (guint i = 0; with_families && i < n; i++)
    for (guint j = 0; j < n; j++)
      g_string_append_printf (json, "%s%u%s",
                              j   ? ", "
                              : i ? ", ["
                                  : "[",
                              i == j ? 0 : 1 + (i + 2 * j) % 3, j + 1 == n ? "]" : "");
  return document_from_text (g_string_append (json, "]}")->str);
}

static void
time_document (const char *job, BsDocument *document)
{
  bench_frames (job, document, "bs_edit_parameter", 0, 0, FALSE);
  g_object_unref (document);
}

int
main (void)
{
  time_document (
      "two normals, three panels",
      document_from_text ("{'format': 1, 'kind': 'decision', " THREE_PANELS ", 'classes': ["
                          "{'name': 'sea bass', 'prior': 0.67, 'density': {'family': 'normal', 'mean': 13, 'sd': 1.1}},"
                          "{'name': 'salmon', 'prior': 0.33, 'density': {'family': 'normal', 'mean': 11, 'sd': 1}}]}"));
  time_document ("twenty normals, three panels", many_classes (20, FALSE));
  time_document ("eight mixed families with costs, three panels", many_classes (8, TRUE));
  time_document ("costs, risk and ROC", document_from_example ("costly-miss"));
  time_document ("counts and ROC", document_from_example ("photon-counts"));
  return 0;
}
