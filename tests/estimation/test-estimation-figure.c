/* The estimation figure: its curves, its handles, and random edits of every sort. */
#include "model/estimation/estimation.h"
#include "model/report.h"
#include "plot/figure.h"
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
check_coin_curve (const char *panel, const char *curve, const BsPoint *points, guint n, gpointer seen)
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
        *(guint *) seen += n > 20;
      }
  if (g_str_equal (curve, "posterior predictive"))
    {
      assert_close (points[1].y, 12.0 / 20, 1e-9);
      (*(guint *) seen)++;
    }
  if (g_str_equal (panel, "trace") && g_str_equal (curve, "MLE"))
    {
      assert_close (points[3].y, 2.0 / 3, 1e-15);
      (*(guint *) seen)++;
    }
}

static void
test_curves (void)
{
  g_autoptr (BsDocument) document = document_from_example ("coin");
  g_autoptr (BsCanvas) canvas = bs_canvas_new ();
  guint seen = 0;

  show_all_panels (document);
  canvas->record = check_coin_curve;
  canvas->record_data = &seen;
  cairo_surface_destroy (draw_document (document, canvas));
  g_assert_cmpuint (seen, ==, 7);
}

/* The five readings sum to 256.5, and their noise has an SD of 1. */
static void
test_handles (void)
{
  g_autoptr (BsDocument) document = document_from_example ("noisy-measurement");
  g_autoptr (BsCanvas) canvas = bs_canvas_new ();

  drag_handle (document, "bs_edit_prior_peak", 0, 0, 49, 0);
  assert_close (result (document, "map"), (4 * 49 + 256.5) / 9, 1e-13);
  drag_handle (document, "bs_edit_prior_shoulder", 0, 0, 50, 0);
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

static void
draw_at (BsDocument *document, BsCanvas *canvas, int width, int height, gboolean thumbnail)
{
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_A8, 1, 1);
  cairo_t *cr = cairo_create (surface);
  BsScene scene = bs_document_get_scene (document);

  bs_figure_draw (canvas, cr, width, height, &scene,
                  &(BsStyle){ .interactive = !thumbnail, .with_probe = !thumbnail, .thumbnail = thumbnail });
  g_assert_cmpint (cairo_status (cr), ==, CAIRO_STATUS_SUCCESS);
  cairo_destroy (cr);
  cairo_surface_destroy (surface);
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
      draw_at (document, canvas, 900, 700, FALSE);

      double before = g_array_index (canvas->panels, BsAxes, 0).y.range.high;
      canvas->dragging = TRUE;
      bs_document_apply (document, step, (BsInput){ 10 - from }, NULL);
      draw_at (document, canvas, 900, 700, FALSE);

      double after = g_array_index (canvas->panels, BsAxes, 0).y.range.high;
      g_assert_cmpfloat (after, >, 604656 * pow (11.0 / 18, 11) * pow (7.0 / 18, 7));
      g_assert_true (from == 0 || after == before);
    }
}

static void
edit_at_random (BsDocument *document, BsCanvas *canvas, GRand *random)
{
  static const double extremes[] = { 0, 1, -1, 1e100, -1e100, 1e-100, 1e-8, 1e17, 0.5 };
  static const char *const texts[] = { "", "0", "0 0 0", "1 0 1", "1e100 0", "1e-100 2e-100", "3 3", "-1e100 1e100 7",
                                       "x" };
  g_autoptr (BsForm) form = bs_form_new ((BsScene[]){ bs_document_get_scene (document) });
  const BsControl *control = form->controls->pdata[g_rand_int_range (random, 0, (int) form->controls->len)];
  BsInput input = { extremes[g_rand_int_range (random, 0, G_N_ELEMENTS (extremes))] };
  BsEdit edit = control->disabled || control->edit.slow ? (BsEdit){ 0 } : control->edit;

  if (canvas->handles->len && g_rand_int_range (random, 0, 4) == 0)
    {
      const BsHandle *handle =
          &g_array_index (canvas->handles, BsHandle, g_rand_int_range (random, 0, (int) canvas->handles->len));

      edit = handle->remove.apply && g_rand_boolean (random) ? handle->remove : handle->edit;
    }
  else if (control->type == BS_CONTROL_TEXT)
    input.text = texts[g_rand_int_range (random, 0, G_N_ELEMENTS (texts))];
  else if (control->type == BS_CONTROL_CHOICE)
    input.value = g_rand_int_range (random, 0, (int) control->choices->len);
  else if (control->type == BS_CONTROL_SWITCH || control->type == BS_CONTROL_DISCLOSURE)
    input.value = control->value == 0;
  else if (control->type == BS_CONTROL_SLIDER && g_rand_boolean (random))
    input.value = bs_scale_value (control->scale, control->range, g_rand_double (random));
  if (edit.apply)
    bs_document_apply (document, edit, input, NULL);
}

static void
test_random_edits (void)
{
  const char *examples[] = { "coin", "noisy-measurement", "stubborn-prior", "sum-of-logs" };

  for (guint seed = 0; seed < (g_test_thorough () ? 400 : 4); seed++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);
      g_autoptr (BsDocument) document = document_from_example (examples[seed % G_N_ELEMENTS (examples)]);
      g_autoptr (BsCanvas) canvas = bs_canvas_new ();

      show_all_panels (document);
      for (int step = 0; step < 50; step++)
        {
          edit_at_random (document, canvas, random);
          if (step % 20 == 5)
            bs_document_set_ghost (document, TRUE);
          draw_at (document, canvas, g_rand_int_range (random, 1, 900), g_rand_int_range (random, 1, 700),
                   step % 7 == 0);

          BsScene scene = settle (document);
          g_autofree char *saved = document_to_text (document), *words = bs_scene_to_text (&scene, NULL, 0);
          g_autoptr (BsDocument) reopened = document_from_text (saved);
          g_autofree char *again = document_to_text (reopened);
          g_assert_cmpstr (again, ==, saved);
          g_assert_null (strstr (words, "nan"));
        }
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
  g_test_add_func ("/estimation/figure/random-edits", test_random_edits);
  return g_test_run ();
}
