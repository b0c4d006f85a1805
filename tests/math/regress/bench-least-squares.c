#include "math/regress/least-squares.h"
#include "support/clock.h"

typedef struct
{
  BsRows *x;
  double *y;
  guint degree;
  BsDesign *design;
} Job;

static void
reduce (guint run, gpointer data)
{
  Job *job = data;

  bs_design_unref (job->design);
  job->design = bs_design_new (job->x, job->y, NULL, job->degree, TRUE, NULL, NULL);
}

static void
solve (guint run, gpointer data)
{
  bs_curve_fit_unref (bs_curve_fit_new (((Job *) data)->design, &(BsAssumptions){ .prior_sd = run + 1 }));
}

static void
measure (gsize n, guint n_columns, guint degree)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (BsRows) x = bs_rows_new (n, n_columns, NULL);
  g_autofree double *y = g_new (double, n);
  g_autofree char *size = n_columns > 1 ? g_strdup_printf ("%zu-rows-%u-columns", n, n_columns)
                                        : g_strdup_printf ("%zu-rows-degree-%u", n, degree);
  g_autofree char *reduction = g_strconcat ("reduce-", size, NULL), *fit = g_strconcat ("fit-", size, NULL);
  Job job = { x, y, degree };

  for (gsize i = 0; i < n; i++)
    {
      for (guint j = 0; j < n_columns; j++)
        x->values[i * n_columns + j] = g_rand_double (random);
      y[i] = sin (6 * *bs_rows_at (x, i)) + g_rand_double (random);
    }
  bench (reduction, 5, reduce, &job);
  bench (fit, 21, solve, &job);
  bs_design_unref (job.design);
}

int
main (void)
{
  measure (100, 1, 3);
  measure (100000, 1, 20);
  measure (1000000, 1, 1);
  measure (100000, 30, 1);
  measure (1000000, 30, 1);
  return 0;
}
