/* Synthetic documents of each kind for the benchmarks, at the usual size and ten times that. */
#pragma once

#include <glib.h>
#include <gsl/gsl_cdf.h>

#define N_SIZED_PROBLEMS 12

static inline void
append_numbers (GString *json, GRand *random, guint n, double mean)
{
  for (guint i = 0; i < n; i++)
    g_string_append_printf (json, "%s%.4f", i ? ", " : "[", mean + gsl_cdf_ugaussian_Pinv (g_rand_double (random)));
  g_string_append_c (json, ']');
}

static inline void
append_classes (GString *json, GRand *random, guint n, guint n_features, guint n_rows)
{
  g_string_append (json, "'kind': 'decision', 'classes': [");
  for (guint k = 0; k < n; k++)
    {
      g_string_append_printf (json, "%s{'name': 'c%u', 'prior': %.17g, 'density': {'family': 'normal', 'mean': ",
                              k ? ", " : "", k, 1.0 / n);
      if (n_features == 1)
        g_string_append_printf (json, "%u, 'sd': 1.%u}", 2 * k, k % 4);
      else
        {
          append_numbers (json, random, n_features, 0.3 * k);
          for (guint i = 0; i < n_features * n_features; i++)
            g_string_append_printf (json, "%s%g",
                                    i % n_features ? ", "
                                    : i            ? "], ["
                                                   : ", 'covariance': [[",
                                    i % (n_features + 1) ? 0.1 * (k % 3) : 0.5 + 0.1 * (k % 5));
          g_string_append (json, "]]}");
        }
      if (n_rows)
        append_numbers (g_string_append (json, ", 'samples': "), random, n_rows / n, 2 * k);
      g_string_append_c (json, '}');
    }
  g_string_append (json, n_rows ? "], 'fit': {'family': 'normal'}" : "]");
}

/* Even indices are the usual size, and each odd one is ten times the one before. */
static inline char *
sized_problem (guint index, char **name)
{
  static const struct
  {
    const char *what;
    guint size;
  } jobs[N_SIZED_PROBLEMS / 2] = {
    { "classes on a line", 2 }, { "classes in the plane", 3 }, { "features", 3 },
    { "fitted rows", 10000 },   { "observations", 100 },       { "points on a cubic", 100 },
  };
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  GString *json = g_string_new ("{'format': 1, ");
  guint job = index / 2, n = jobs[job].size * (index % 2 ? 10 : 1);

  *name = g_strdup_printf ("%u %s", n, jobs[job].what);
  if (job < 4)
    append_classes (json, random, job < 2 ? n : 2, job == 1 ? 2 : job == 2 ? n : 1, job == 3 ? n : 0);
  else if (job == 4)
    append_numbers (g_string_append (json, "'kind': 'estimation', 'likelihood': {'family': 'normal', 'sd': 1}, "
                                           "'prior': {'family': 'normal', 'mean': 0, 'sd': 0.5}, 'observations': "),
                    random, n, 1);
  else
    {
      append_numbers (g_string_append (json, "'kind': 'regression', 'degree': 3, 'x': "), random, n, 0);
      append_numbers (g_string_append (json, ", 'y': "), random, n, 0);
    }
  return g_strdelimit (g_string_free (g_string_append_c (json, '}'), FALSE), "'", '"');
}
