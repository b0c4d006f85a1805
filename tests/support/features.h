/* What can be done with a table, for the benchmarks to time on few synthetic rows and on many. */
#pragma once

#include <glib.h>
#include <gsl/gsl_cdf.h>
#include <math.h>

static const guint feature_sizes[] = { 1000, 100000 };

static const struct
{
  const char *what, *options;
} features[] = {
  { "an automatic fit", "--class label --feature skewed" },
  { "an automatic mixture", "--class label --feature humps" },
  { "a cut for a sensitivity", "--class label --feature skewed --rule sensitivity=0.95" },
  { "a test table", "--class label --feature skewed --test rows.csv" },
  { "a number and a factor", "--class label --feature x --feature site" },
  { "all features, ranked", "--class label --all-features" },
  { "uncertainty", "--class label --feature x --family normal --uncertainty" },
  { "a column a group", "--group x --group humps" },
  { "Weibull classes", "--class label --feature skewed --family weibull" },
};

/* Two classes, with a normal, a log-normal and a two-humped feature, and a factor. */
static inline char *
feature_table_new (guint n_rows)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  GString *text = g_string_new ("label,x,skewed,humps,site\n");

  for (guint row = 0; row < n_rows; row++)
    {
      int k = g_rand_boolean (random), hump = g_rand_boolean (random), site = g_rand_int_range (random, 0, 3 + k);
      double z[3];

      for (guint i = 0; i < G_N_ELEMENTS (z); i++)
        z[i] = gsl_cdf_ugaussian_Pinv (g_rand_double (random));
      g_string_append_printf (text, "%c,%.6f,%.6f,%.6f,site %c\n", 'a' + k, z[0] + k, exp (z[1] + k),
                              z[2] + (k ? 6 * hump - 3 : 0), 'A' + site);
    }
  return g_string_free (text, FALSE);
}
