/* Documents for the tests and benchmarks of the plane. */
#pragma once

#include "support/drive.h"

#define NORMAL(mean, covariance) "{'family': 'normal', 'mean': " mean ", 'covariance': " covariance "}"
#define UNIT "[[1, 0], [0, 1]]"

/* Equally likely classes A and B. `rest` is more keys, each after a comma. */
static inline BsDocument *
two_classes (const char *a, const char *b, const char *rest)
{
  g_autofree char *json = g_strdup_printf ("{'format': 1, 'kind': 'decision', 'classes': ["
                                           "{'name': 'A', 'prior': 0.5, 'density': %s},"
                                           "{'name': 'B', 'prior': 0.5, 'density': %s}]%s}",
                                           a, b, rest);

  return document_from_text (json);
}

/* Seeded classes of tilted components, scattered over one another. */
static inline BsDocument *
scattered_classes (guint n_classes, guint n_components, const char *rest)
{
  g_autoptr (GString) json = g_string_new ("{'format': 1, 'kind': 'decision', 'classes': [");
  g_autoptr (GRand) random = g_rand_new_with_seed (7);
  double reach = 0.8 * sqrt (n_classes * n_components);

  for (guint k = 0; k < n_classes; k++)
    {
      g_string_append_printf (json, "%s{'name': 'class %u', 'prior': %.17g, 'density': %s", k ? ", " : "", k + 1,
                              1.0 / n_classes, n_components > 1 ? "{'family': 'mixture', 'components': [" : "");
      for (guint c = 0; c < n_components; c++)
        {
          double x = g_rand_double_range (random, -reach, reach), y = g_rand_double_range (random, -reach, reach);
          double xx = g_rand_double_range (random, 0.3, 1), yy = g_rand_double_range (random, 0.3, 1);
          double xy = g_rand_double_range (random, -0.6, 0.6) * sqrt (xx * yy);

          g_string_append_printf (json,
                                  "%s{%s'family': 'normal', 'mean': [%g, %g], 'covariance': [[%g, %g], [%g, %g]]}",
                                  c ? ", " : "", n_components > 1 ? "'weight': 1, " : "", 1.5 * x, y, xx, xy, xy, yy);
        }
      g_string_append (json, n_components > 1 ? "]}}" : "}");
    }
  g_string_append_printf (json, "]%s}", rest);
  return document_from_text (json->str);
}
