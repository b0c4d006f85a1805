/* Frames of the estimation figure, while the prior, the noise or the step is dragged. */
#include "model/estimation/estimation.h"
#include "support/drive.h"

static BsDocument *
make (const char *likelihood, const char *prior, int n, gboolean all_panels)
{
  g_autofree char *text = g_strdup_printf (
      "{'format': 1, 'kind': 'estimation', 'likelihood': %s, 'prior': %s, 'observations': [], 'true_theta': 0.7,"
      " 'view': {'open_draw': 1, 'draws': %d, 'panels': ['posterior', 'data'%s]}}",
      likelihood, prior, n, all_panels ? ", 'log', 'trace'" : "");
  BsDocument *document = document_from_text (text);

  use_control (document, "draw_observations", 1, n > 20000, (BsInput){ 1 }, NULL);
  if (!all_panels)
    {
      BsView view = *bs_document_get_view (document);

      view.panels &= ~(1U << BS_ESTIMATION_TRACE);
      bs_document_set_view (document, &view);
    }
  g_assert_cmpuint (bs_estimation_solution (settle (document).solution)->count, ==, n);
  return document;
}

static void
run (const char *name, const char *likelihood, const char *prior, int n, gboolean all_panels, const char *slider)
{
  g_autoptr (BsDocument) document = make (likelihood, prior, n, all_panels);
  g_autofree char *job =
      g_strdup_printf ("estimation: %s, %d, %s panels, %s", name, n, all_panels ? "four" : "two", slider);

  bench_frames (job, document, slider, 0, 0, TRUE);
}

int
main (void)
{
  const char *beta = "{'family': 'beta', 'a': 5, 'b': 5}", *normal = "{'family': 'normal', 'mean': 0, 'sd': 1}";
  const int sizes[] = { 100, 1000, 100000 };

  for (guint i = 0; i < G_N_ELEMENTS (sizes); i++)
    for (int all = 0; all < 2; all++)
      {
        run ("tosses", "{'family': 'bernoulli'}", beta, sizes[i], all, "bs_edit_parameter");
        run ("normal", "{'family': 'normal', 'sd': 1}", normal, sizes[i], all, "bs_edit_parameter");
        run ("Cauchy", "{'family': 'cauchy', 'scale': 1}", normal, sizes[i], all, "bs_edit_parameter");
      }
  run ("normal", "{'family': 'normal', 'sd': 1}", normal, 100000, FALSE, "bs_edit_step");
  run ("Laplace", "{'family': 'laplace', 'scale': 1}", normal, 100000, FALSE, "set_noise");
  run ("Cauchy", "{'family': 'cauchy', 'scale': 1}", normal, 100000, FALSE, "set_noise");
  return 0;
}
