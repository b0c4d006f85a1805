/* Whole commands on large tables, and frames with many rows loaded. */
#include "support/clock.h"
#include "support/tables.h"

#include <gsl/gsl_cdf.h>
#include <stdio.h>
#include <sys/resource.h>

#define MILLION 1000000

static void
write_table (const char *path, guint n_rows, guint n_classes)
{
  const char *labels[] = { "bass", "salmon", "trout" };
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  FILE *file = fopen (path, "w");

  g_assert_true (file && fputs ("label,x,y\n", file) >= 0);
  for (guint i = 0; i < n_rows; i++)
    {
      int k = g_rand_int_range (random, 0, (int) n_classes);
      double x = 1.5 * k + gsl_cdf_ugaussian_Pinv (g_rand_double (random));

      g_assert_cmpint (fprintf (file, "%s,%.6f,%.6f\n", labels[k], x, g_rand_double (random)), >, 0);
    }
  g_assert_cmpint (fclose (file), ==, 0);
}

static void
spawn (const char *command, const char *path, const char *option, const char *value)
{
  const char *words[] = { g_getenv ("BAYESCOPE"), command, path, "--class=label", "--feature=x", option, value, NULL };
  int status;

  g_assert_true (
      g_spawn_sync (NULL, (char **) words, NULL, G_SPAWN_STDOUT_TO_DEV_NULL, NULL, NULL, NULL, NULL, &status, NULL));
  g_assert_cmpint (status, ==, 0);
}

static void
solve (guint run, gpointer path)
{
  spawn ("solve", path, "--json", NULL);
}

static void
classify (guint run, gpointer path)
{
  spawn ("classify", path, "--table", path);
}

static void
save (guint run, gpointer path)
{
  spawn ("save", path, NULL, NULL);
}

static void
drag (const char *job, const char *path)
{
  BsView view;
  g_autoptr (BsProblem) problem = load_file (path, "--class label --feature x", &view, NULL);
  g_autoptr (BsDocument) document = bs_document_new (problem, &view);

  bench_frames (job, document, "bs_edit_prior", 0, 0, TRUE);
}

int
main (void)
{
  g_autofree char *path = NULL;
  g_autoptr (BsDocument) fish = document_from_example ("fitted-fish");
  struct rusage usage;

  g_close (g_file_open_tmp ("rows-XXXXXX.csv", &path, NULL), NULL);
  write_table (path, MILLION, 3);
  bench ("solve-million-rows", 5, solve, path);
  getrusage (RUSAGE_CHILDREN, &usage);
  g_print ("{\"job\": \"solve-million-rows\", \"MB\": %ld}\n", usage.ru_maxrss / 1024);
  bench ("classify-million-rows", 3, classify, path);
  bench ("save-million-rows", 3, save, path);

  write_table (path, MILLION, 2);
  bench ("solve-million-rows-bootstrap", 5, solve, path);
  bench_frames ("frame-300-rows", fish, "bs_edit_prior", 0, 0, TRUE);
  drag ("frame-million-rows", path);

  write_table (path, 10 * MILLION, 3);
  bench ("solve-ten-million-rows", 3, solve, path);
  drag ("frame-ten-million-rows", path);
  g_unlink (path);
  return 0;
}
