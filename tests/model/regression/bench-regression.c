/* Frames of the regression figure at 1200x800, from 100 points to a million. */
#include "model/regression/regression.h"
#include "support/drive.h"

static BsDocument *
draw_points (const char *model, double n)
{
  g_autofree char *text = g_strdup_printf ("{'format': 1, 'kind': 'regression', 'x': [], 'y': [], %s,"
                                           " 'truth': {'curve': 'sine', 'noise_sd': 0.2, 'seed': 1}}",
                                           model);
  BsDocument *document = document_from_text (text);

  use_control (document, "edit_draws", 0, 0, (BsInput){ n }, NULL);
  return document;
}

static void
bench_columns (gsize n)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (BsRows) x = bs_rows_new (n, 4, NULL), y = bs_rows_new (n, 1, NULL);

  for (gsize i = 0; i < 4 * n; i++)
    x->values[i] = g_rand_double (random);
  for (gsize i = 0; i < n; i++)
    y->values[i] = x->values[4 * i] - 2 * x->values[4 * i + 1] + g_rand_double (random);

  g_autoptr (BsProblem) problem = bs_problem_new (&bs_kind_regression);
  g_assert_true (bs_regression_init ((BsRegression *) problem, x, y, NULL, 1, TRUE, NULL, NULL, NULL));
  g_autoptr (BsDocument) document = bs_document_new (problem, NULL);
  g_autofree char *job = g_strdup_printf ("regression-frame-columns-%" G_GSIZE_FORMAT, n);

  use_control (document, "switch_prior", 0, 0, (BsInput){ 1 }, NULL);
  bench_frames (job, document, "edit_prior_sd", 0, 0, TRUE);
}

int
main (void)
{
  static const struct
  {
    const char *name, *model, *slider;
  } jobs[] = {
    { "points", "'degree': 3", "edit_true_noise" },
    { "degree", "'degree': 3", "bs_edit_degree" },
    { "trial", "'trial': {'intercept': 0, 'slope': 0}, 'view': {'panels': ['fit', 'misfit']}", "bs_edit_trial_slope" },
    { "ridge", "'degree': 9, 'prior_sd': 10, 'noise_sd': 0.2", "edit_prior_sd" },
    { "ridge-estimated-noise", "'degree': 9, 'prior_sd': 10", "edit_prior_sd" },
  };
  static const double sizes[] = { 100, 1e3, 1e5, 1e6 };

  for (guint size = 0; size < G_N_ELEMENTS (sizes); size++)
    for (guint i = 0; i < G_N_ELEMENTS (jobs); i++)
      {
        g_autoptr (BsDocument) document = draw_points (jobs[i].model, sizes[size]);
        g_autofree char *job = g_strdup_printf ("regression-frame-%s-%.0f", jobs[i].name, sizes[size]);

        bench_frames (job, document, jobs[i].slider, 0, 0, sizes[size] > 1e3);
      }
  for (guint size = 0; size < G_N_ELEMENTS (sizes); size++)
    bench_columns ((gsize) sizes[size]);
  return 0;
}
