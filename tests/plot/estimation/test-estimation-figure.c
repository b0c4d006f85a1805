/* The estimation figure: its curves, its handles and its axes. */
#include "model/estimation/estimation.h"
#include "support/close.h"
#include "support/drive.h"

static void
show_all_panels (BsDocument *document)
{
  BsView view = *bs_document_get_view (document);

  view.panels = 0xf;
  bs_document_set_view (document, &view);
}

/* The coin's prior is Beta(5, 5), its scaled likelihood Beta(8, 4) and its posterior Beta(12, 8). */
static void
check_coin_curve (const char *panel, const char *curve, const BsPoint *points, guint n, guint *seen)
{
  static const struct
  {
    const char *panel, *curve;
    double factor, ones, zeros;
  } known[] = { { "posterior", "prior", 630, 4, 4 },
                { "posterior", "likelihood (scaled)", 1320, 7, 3 },
                { "posterior", "posterior", 604656, 11, 7 },
                { "log", "log-likelihood", 1, 7, 3 },
                { "log", "log-likelihood + log prior", 630, 11, 7 } };

  for (guint k = 0; k < G_N_ELEMENTS (known); k++)
    if (g_str_equal (panel, known[k].panel) && g_str_equal (curve, known[k].curve))
      {
        for (guint i = 0; i < n; i++)
          assert_close (g_str_equal (panel, "log") ? exp (points[i].y) : points[i].y,
                        known[k].factor * pow (points[i].x, known[k].ones) * pow (1 - points[i].x, known[k].zeros),
                        1e-9);
        *seen += n > 20;
      }
  if (g_str_equal (curve, "posterior predictive"))
    {
      assert_close (points[1].y, 12.0 / 20, 1e-9);
      (*seen)++;
    }
  if (g_str_equal (panel, "trace") && g_str_equal (curve, "MLE"))
    {
      assert_close (points[3].y, 2.0 / 3, 1e-15);
      (*seen)++;
    }
}

static void
test_curves (void)
{
  g_autoptr (BsDocument) document = document_from_example ("coin");
  g_autoptr (BsCanvas) canvas = bs_canvas_new ();
  guint seen = 0;

  show_all_panels (document);
  build_document (document, canvas);
  for (guint i = 0; i < canvas->marks->len; i++)
    {
      const BsMark *mark = &g_array_index (canvas->marks, BsMark, i);

      if (mark->kind == BS_MARK_LINE && mark->text)
        check_coin_curve (mark->panel, mark->text, mark->data, mark->n_data, &seen);
    }
  g_assert_cmpuint (seen, ==, 7);
}

/* The five readings sum to 256.5, and their noise has an SD of 1. */
static void
test_handles (void)
{
  g_autoptr (BsDocument) document = document_from_example ("noisy-measurement");
  g_autoptr (BsCanvas) canvas = bs_canvas_new ();

  drag_handle (document, "bs_edit_peak", 0, 0, 49, 0);
  assert_close (result (document, "map"), (4 * 49 + 256.5) / 9, 1e-13);
  drag_handle (document, "bs_edit_shoulder", 0, 0, 50, 0);
  assert_close (result (document, "map"), (49 + 256.5) / 6, 1e-13);
  drag_handle (document, "bs_edit_move_observation", 0, 0, 53.3, 0);
  assert_close (result (document, "mle"), 258.5 / 5, 1e-13);

  cairo_surface_destroy (draw_document (document, canvas));

  const BsHandle *third = find_handle (canvas, "bs_edit_move_observation", 2, 0);
  g_assert_true (bs_document_apply (document, third->remove, (BsInput){ 0 }, NULL));
  assert_close (result (document, "mle"), (258.5 - 52.4) / 4, 1e-13);
  g_assert_true (
      bs_document_apply (document, bs_panel_at (canvas, bs_handle_position (third))->click, (BsInput){ 48.4 }, NULL));
  assert_close (result (document, "mle"), 254.5 / 5, 1e-13);
}

static void
test_toss_dragged (void)
{
  g_autoptr (BsDocument) document = document_from_example ("coin");

  drag_handle (document, "bs_edit_move_observation", 0, 0, 0.9, 0);
  g_assert_false (bs_document_is_modified (document));
  drag_handle (document, "bs_edit_move_observation", 0, 0, -0.7, 0);
  assert_close (result (document, "mle"), 0.6, 1e-15);
}

/* Playing from the start keeps the axes, and playing on from an early step keeps the posterior's peak in view. */
static void
test_playing (void)
{
  g_autoptr (BsDocument) document = document_from_example ("coin");
  g_autoptr (BsForm) form = bs_form_new ((BsScene[]){ settle (document) });
  BsEdit step = { 0 };

  for (guint i = 0; i < form->controls->len; i++)
    if (((BsControl *) form->controls->pdata[i])->playable)
      step = ((BsControl *) form->controls->pdata[i])->edit;
  for (int from = 0; from <= 10; from += 10)
    {
      g_autoptr (BsCanvas) canvas = bs_canvas_new ();

      bs_document_apply (document, step, (BsInput){ from }, NULL);
      cairo_surface_destroy (draw_document (document, canvas));

      double before = g_array_index (canvas->panels, BsAxes, 0).y.range.high;
      canvas->dragging = TRUE;
      bs_document_apply (document, step, (BsInput){ 10 - from }, NULL);
      cairo_surface_destroy (draw_document (document, canvas));

      double after = g_array_index (canvas->panels, BsAxes, 0).y.range.high;
      g_assert_cmpfloat (after, >, 604656 * pow (11.0 / 18, 11) * pow (7.0 / 18, 7));
      g_assert_true (from == 0 || after == before);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/estimation/figure/curves", test_curves);
  g_test_add_func ("/estimation/figure/handles", test_handles);
  g_test_add_func ("/estimation/figure/toss-dragged", test_toss_dragged);
  g_test_add_func ("/estimation/figure/playing", test_playing);
  return g_test_run ();
}
