/* Frames of the regression figure at 1200x800, from 100 points to a million. */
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
  return 0;
}
