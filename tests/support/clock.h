/* Timing for the benchmarks. */
#pragma once

#include <glib.h>
#include <gsl/gsl_statistics_double.h>

/* Calls `step` once to warm up and then `runs` times, and prints the median as one JSON line. */
static inline double
bench (const char *job, guint runs, void (*step) (guint run, gpointer data), gpointer data)
{
  g_autofree double *times = g_new (double, runs + 1);
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  for (guint run = 0; run <= runs; run++)
    {
      gint64 start = g_get_monotonic_time ();
      step (run, data);
      times[run] = (double) (g_get_monotonic_time () - start) / 1e3;
    }
  double median = gsl_stats_median (times + 1, 1, runs);
  g_print ("{\"job\": \"%s\", \"ms\": %s}\n", job, g_ascii_formatd (text, sizeof text, "%.3f", median));
  return median;
}
