/* What a few rows leave unknown: its controls, its document and what is plotted. */
#include "model/decision/rows/uncertainty.h"
#include "support/marks.h"

/* Means 0 and 6, and a sum of squares of 10 in each class. */
#define ROWS(fit, view)                                                                                                \
  "{'format': 1, 'kind': 'decision', 'fit': {" fit "}, 'view': {" view "}, 'classes': ["                               \
  "{'name': 'A', 'prior': 0.5, 'density': {'family': 'normal', 'mean': 0, 'sd': 1.4142135623730951},"                  \
  " 'samples': [-2, 1, -1, 0, 2]},"                                                                                    \
  "{'name': 'B', 'prior': 0.5, 'density': {'family': 'normal', 'mean': 6, 'sd': 1.4142135623730951},"                  \
  " 'samples': [4, 7, 5, 6, 8]}]}"
#define SHARED ROWS ("'family': 'normal', 'covariance': 'shared'", "'uncertainty': true")

static void
use (BsDocument *document, const char *key, double value)
{
  g_assert_true (use_control (document, key, 0, 0, (BsInput){ value, .typed = TRUE }, NULL));
  settle (document);
}

/* Where a band's outline crosses x. */
static BsRange
band_at (const BsCanvas *canvas, const char *panel, const char *key, double x)
{
  const BsMark *mark = require_mark (canvas, (Place){ panel, BS_LAYER_INTERVALS, key }, BS_MARK_AREA, 0);
  BsRange range = { INFINITY, -INFINITY };

  for (const BsPoint *a = mark->data, *b = a + 1; b < mark->data + mark->n_data; a++, b++)
    if ((a->x <= x) != (b->x <= x))
      {
        double y = a->y + (b->y - a->y) * (x - a->x) / (b->x - a->x);

        range = (BsRange){ fmin (range.low, y), fmax (range.high, y) };
      }
  return range;
}

static void
test_line (void)
{
  g_autoptr (BsDocument) document = document_from_text (SHARED);
  g_autoptr (BsCanvas) canvas = bs_canvas_new ();
  /* The middle of the means is Student's, with 8 degrees of freedom and a scale of ½. */
  double reach = gsl_cdf_tdist_Pinv (0.975, 8) / 2;

  show_all_panels (document);
  build_document (document, canvas);

  BsRange range =
      width_of (require_mark (canvas, (Place){ "posterior", BS_LAYER_INTERVALS, "boundary 1" }, BS_MARK_LINE, 0));
  assert_near (range.low, 3 - reach, 0, 0.08);
  assert_near (range.high, 3 + reach, 0, 0.08);
  assert_close (result (document, "data/uncertainty/0/boundary_interval/1"), range.high, 1e-12);

  /* A draw favours A at x just when its boundary lies above x. */
  assert_near (band_at (canvas, "posterior", "band 0", 3 - reach).low, 0.5, 0, 0.05);
  assert_near (band_at (canvas, "posterior", "band 1", 3 - reach).high, 0.5, 0, 0.05);

  /* An independent simulation of the density at 1. */
  gsl_rng *random = gsl_rng_alloc (gsl_rng_ranlxs0);
  BsRange band = band_at (canvas, "likelihood", "band 0", 1);
  double n_below = 0, n_above = 0, n = 20000;
  for (int i = 0; i < n; i++)
    {
      double sd = sqrt (20 / gsl_ran_chisq (random, 8)),
             height = normal_pdf (1, gsl_ran_gaussian (random, sd / sqrt (5)), sd);

      n_below += height < band.low;
      n_above += height > band.high;
    }
  gsl_rng_free (random);
  assert_near (n_below / n, 0.025, 0, 0.01);
  assert_near (n_above / n, 0.025, 0, 0.01);

  /* What is kept from the last frame follows the priors. */
  double before = band_at (canvas, "posterior", "band 0", 3).low;
  use (document, "bs_edit_prior", 0.9);
  build_document (document, canvas);
  assert_close (band_at (canvas, "joint", "band 0", 1).high, 0.9 * band.high, 0.01);
  assert_close (band_at (canvas, "posterior", "band 0", 3).low, 9 * before / (1 + 8 * before), 0.1);
}

static void
test_closed (void)
{
  g_autoptr (BsDocument) document = document_from_text (ROWS ("'family': 'normal'", ""));
  g_autofree char *words = all_words (document);

  assert_lacks (words, "credible");
  assert_lacks (words, "leave unknown");
  g_assert_true (use_control (document, "bs_edit_option", BS_OPTION_UNCERTAINTY, 0, (BsInput){ 1 }, NULL));
  assert_says (document, "1/σ on each spread");
}

static double
plug_in (double x)
{
  return normal_pdf (x, 0, M_SQRT2);
}

static double
predictive (double x)
{
  return gsl_ran_tdist_pdf (x / sqrt (3), 4) / sqrt (3);
}

static void
test_predictive (void)
{
  g_autoptr (BsDocument) document = document_from_text (ROWS ("'family': 'normal'", "'uncertainty': true"));

  choose (document, "choose_predictive", 0, "Posterior average");
  settle (document);

  g_autofree char *saved = document_to_text (document);
  g_autoptr (BsDocument) opened = document_from_text (saved);
  g_autoptr (BsCanvas) canvas = build_all_panels (saved);
  const BsMark *dashed =
      require_mark (canvas, (Place){ "likelihood", BS_LAYER_INTERVALS, "plug-in 0" }, BS_MARK_LINE, 0);
  assert_curve (canvas, (Place){ "likelihood", BS_LAYER_CURVES, "class 0" }, predictive, 1e-12);
  for (guint i = 0; i < dashed->n_data; i++)
    assert_near (dashed->data[i].y, plug_in (dashed->data[i].x), 0, 1e-12);
  assert_close (result (opened, "error"), gsl_cdf_tdist_Q (sqrt (3), 4), 1e-9);
  assert_close (result (opened, "data/cross_validated_error"), 0, 0);

  choose (opened, "choose_predictive", 0, "Plug in the MLE");
  assert_close (result (opened, "error"), normal_cdf (-3, 0, M_SQRT2), 1e-12);

  g_autofree char *refusal = refusal_of (ROWS ("'family': 'laplace', 'predictive': true", ""));
  assert_holds (refusal, "fit.predictive");
}

static void
test_rows (void)
{
  g_autoptr (BsDocument) document = document_from_text (SHARED);
  g_autofree char *whole = document_to_text (document);
  g_autoptr (GError) error = NULL;

  use (document, "use_first_rows", 3);
  assert_close (result (document, "data/rows"), 6, 0);
  assert_close (result (document, "data/uncertainty/0/boundary"), 3 - 2 / 3., 1e-12);
  g_assert_false (use_control (document, "use_first_rows", 0, 0, (BsInput){ 2.5 }, &error));
  assert_holds (error->message, "whole number");

  /* The rows that were set aside are saved, and come back in their order. */
  g_autofree char *saved = document_to_text (document);
  g_autoptr (BsDocument) opened = document_from_text (saved);
  use (opened, "use_first_rows", 100);

  g_autofree char *again = document_to_text (opened);
  assert_holds (whole, "[-2, 1, -1, 0, 2]");
  assert_holds (again, "[-2, 1, -1, 0, 2]");
  assert_lacks (again, "spare");
}

static double
range_width (BsDocument *document)
{
  const GArray *ranges = bs_uncertainty_ranges (bs_decision_solution (settle (document).solution));

  for (guint i = 0; i < ranges->len; i++)
    if (g_array_index (ranges, BsBoundaryRange, i).below == 0)
      return g_array_index (ranges, BsBoundaryRange, i).range.high
             - g_array_index (ranges, BsBoundaryRange, i).range.low;
  return NAN;
}

static void
test_example (void)
{
  g_autoptr (BsDocument) document = document_from_example ("few-rows");
  double few = range_width (document);

  g_assert_false (isnan (result (document, "data/cross_validated_error")));
  use (document, "use_first_rows", 60);
  assert_close (range_width (document) / few, sqrt (8 / 60.), 0.3);
}

/* Each faint line runs where its own draw's two largest posteriors are equal. */
static void
test_plane (void)
{
  g_autoptr (BsDocument) document = document_from_example ("iris");
  g_autoptr (BsCanvas) canvas = bs_canvas_new ();

  g_assert_true (use_control (document, "bs_edit_option", BS_OPTION_UNCERTAINTY, 0, (BsInput){ 1 }, NULL));
  build_document (document, canvas);
  use (document, "bs_edit_prior", 0.8);
  build_document (document, canvas);

  BsScene scene = settle (document);
  const BsUncertainty *drawn = bs_uncertainty_of (bs_decision_solution (scene.solution));
  /* The petals of setosa, and not its sepals. */
  assert_close (drawn->mle[0]->values[0], 1.462, 1e-12);
  assert_close (drawn->mle[0]->values[1], 0.246, 1e-12);
  for (guint draw = 0; draw < BS_PLANE_DRAWS; draw++)
    {
      g_autofree char *key = g_strdup_printf ("draw %u", draw);
      const BsMark *mark = require_mark (canvas, (Place){ "regions", BS_LAYER_INTERVALS, key }, BS_MARK_LINE, 0);
      BsPoint point = mark->data[mark->n_data / 2];
      g_auto (BsDrawnClasses) classes;
      BsClassPosterior at;

      g_assert_true (bs_uncertainty_draw (drawn, draw, &bs_scene_decision (&scene)->classes, &classes));
      bs_classes_posterior (&classes, (double[]){ point.x, point.y }, &at);
      assert_near (at.posterior[at.action], 0.5, 0, 0.05);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/bands/line", test_line);
  g_test_add_func ("/bands/closed", test_closed);
  g_test_add_func ("/bands/predictive", test_predictive);
  g_test_add_func ("/bands/rows", test_rows);
  g_test_add_func ("/bands/example", test_example);
  g_test_add_func ("/bands/plane", test_plane);
  return g_test_run ();
}
