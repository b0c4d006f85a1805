/* A seeded storm of random controls, handles, undos and redraws over every example. After each step nothing is NaN and
 * the document saves and opens; at the end, undo leads back to the start. STORM_STEPS and STORM_SEED make it longer. */
#include "io/document-json.h"
#include "io/examples.h"
#include "model/lesson.h"
#include "model/report.h"
#include "model/retouch-edits.h"
#include "model/view.h"
#include "plot/figure.h"
#include "support/storm.h"
#include "support/tables.h"

/* Fewer than the history keeps. */
#define STEPS_A_RUN 18

/* What no example has. */
#define BOUNDED_CLASSES                                                                                                \
  "{'format': 1, 'kind': 'decision', 'classes': ["                                                                     \
  "{'name': 'A', 'prior': 0.5, 'density': {'family': 'triangular', 'low': 0, 'mode': 0, 'high': 3}},"                  \
  "{'name': 'B', 'prior': 0.5, 'density': {'family': 'weibull', 'shape': 2, 'scale': 3}}]}"
#define DRAWN_PRIOR                                                                                                    \
  "{'format': 1, 'kind': 'estimation', 'likelihood': {'family': 'normal'}, 'observations': [1, 3, 0.5],"               \
  "'prior': {'family': 'piecewise', 'points': [[0, 0], [1, 1], [2, 1], [2, 3], [4, 0]]}}"

static BsInput
random_input (GRand *random, const BsControl *control)
{
  static const double extremes[] = { 0, 1, -1, 0.5, 1e-12, 1e-100, 1e17, 1e100, -1e100, 3, 1e-300, 1e6 };
  static const char *const texts[] = { "", "a", "<b>A&B</b> %s", "연어", "1 0 1", "2.5, 3", "-1e100", "salmon" };

  if (control->type == BS_CONTROL_TEXT)
    return (BsInput){ .text = texts[pick (random, G_N_ELEMENTS (texts))] };
  if (control->type == BS_CONTROL_CHOICE)
    return (BsInput){ pick (random, control->choices->len) };
  if (control->type == BS_CONTROL_SLIDER && pick (random, 4))
    return (BsInput){ bs_scale_value (control->scale, control->range, g_rand_double_range (random, -0.1, 1.1)) };
  if (control->type == BS_CONTROL_SLIDER || control->type == BS_CONTROL_NUMBER)
    return (BsInput){ extremes[pick (random, G_N_ELEMENTS (extremes))] };
  return (BsInput){ control->value == 0 };
}

static void
apply (BsDocument *document, BsEdit edit, BsInput input)
{
  const BsProblem *before = bs_document_get_problem (document);
  g_autoptr (GError) error = NULL;

  if (!edit.apply)
    return;
  if (g_test_verbose ())
    g_test_message ("%s %d %d: %g %g %s", edit.key, edit.i, edit.j, input.value, input.y, input.text ? input.text : "");
  if (bs_document_apply (document, edit, input, &error))
    return;
  g_assert_nonnull (error);
  g_assert_true (bs_document_get_problem (document) == before);
}

static void
use_random_control (BsDocument *document, GRand *random)
{
  BsScene scene = bs_document_get_scene (document);
  g_autoptr (BsForm) form = pick (random, 5) ? bs_form_new (&scene) : bs_form_new_for_view (&scene);
  const BsControl *control;

  do
    control = form->controls->pdata[pick (random, form->controls->len)];
  while (!control->edit.apply || control->disabled);
  apply (document, control->edit, random_input (random, control));
}

static void
use_random_handle (BsDocument *document, const BsCanvas *canvas, GRand *random)
{
  const BsHandle *handle = &g_array_index (canvas->handles, BsHandle, pick (random, canvas->handles->len));
  double reach = pick (random, 3) ? 60 : 2000;

  if (handle->remove.apply && pick (random, 3) == 0)
    apply (document, handle->remove, (BsInput){ 0 });
  else
    apply (document, handle->edit,
           bs_handle_input (handle, (BsPoint){ g_rand_double_range (random, -reach, reach),
                                               g_rand_double_range (random, -reach, reach) }));
}

static void
use_random_panel (BsDocument *document, const BsCanvas *canvas, GRand *random)
{
  const BsAxes *axes = &g_array_index (canvas->panels, BsAxes, pick (random, canvas->panels->len));
  BsInput at = bs_panel_input (axes, (BsPoint){ axes->area.x + axes->area.width * g_rand_double (random),
                                                axes->area.y + axes->area.height * g_rand_double (random) });
  BsView view = *bs_document_get_view (document);
  double half = (axes->x.range.high - axes->x.range.low) * pow (10, g_rand_double_range (random, -6, 4));

  view.zoom[0] = (BsRange){ at.value - half, at.value + half };
  if (pick (random, 2))
    apply (document, axes->click, at);
  else if (axes->x.zooms && bs_range_can_zoom (view.zoom[0]))
    bs_document_set_view (document, &view);
}

static void
take_step (BsDocument *document, const BsCanvas *canvas, GRand *random)
{
  guint choice = pick (random, 20);

  if (choice == 0)
    bs_document_undo (document);
  else if (choice == 1)
    bs_document_redo (document);
  else if (choice == 2)
    bs_document_apply (document,
                       bs_document_get_problem (document)->figure->n_pins > 1 ? BS_EDIT (bs_edit_remove_pins, 0, 2)
                                                                              : BS_EDIT (bs_edit_add_pin, 0, 0),
                       (BsInput){ 0 }, NULL);
  else if (choice < 7 && canvas->handles->len)
    use_random_handle (document, canvas, random);
  else if (choice < 9 && canvas->panels->len)
    use_random_panel (document, canvas, random);
  else
    use_random_control (document, random);
}

static void
assert_no_nan (const char *text)
{
  if (g_regex_match_simple ("\\b(nan|inf)\\b|\\(null\\)", text, 0, 0))
    g_error ("not fit to show: %s", text);
}

static void
draw_and_read (const BsScene *scene, BsCanvas *canvas, GRand *random)
{
  int width = pick (random, 8) ? 700 : 1 + (int) pick (random, 300),
      height = pick (random, 8) ? 500 : 1 + (int) pick (random, 300);
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, width, height);
  cairo_t *cr = cairo_create (surface);
  BsStyle style = { pick (random, 3), .interactive = pick (random, 8) > 0, .with_probe = TRUE };
  g_autofree char *text = bs_scene_to_text (scene, scene->view.probe, 1);
  g_autoptr (BsForm) form = bs_form_new (scene);
  GHashTableIter shown;
  gpointer words;

  style.thumbnail = !style.interactive && pick (random, 2);
  canvas->dragging = style.interactive && g_rand_boolean (random);
  bs_figure_draw (canvas, cr, width, height, scene, &style);
  g_assert_cmpstr (cairo_status_to_string (cairo_status (cr)), ==, cairo_status_to_string (CAIRO_STATUS_SUCCESS));
  cairo_destroy (cr);
  cairo_surface_destroy (surface);
  assert_no_nan (text);
  for (g_hash_table_iter_init (&shown, canvas->layouts); g_hash_table_iter_next (&shown, &words, NULL);)
    assert_no_nan (words);
  for (guint i = 0; i < form->controls->len; i++)
    {
      const BsControl *control = form->controls->pdata[i];

      assert_no_nan (control->label ? control->label : "");
      if (control->type == BS_CONTROL_SLIDER
          && !(isfinite (control->range.high - control->range.low) && control->range.low <= control->range.high))
        g_error ("the slider %s runs from %g to %g", control->edit.key, control->range.low, control->range.high);
    }
}

static void
assert_reopens (BsDocument *document)
{
  g_autofree char *saved = document_to_text (document);
  g_autoptr (BsDocument) opened = document_from_text (saved);
  g_autofree char *again = document_to_text (opened);

  g_assert_cmpstr (again, ==, saved);
}

/* Synthetic rows: a skewed number with zeros, a probability, and two columns of categories. */
static BsDocument *
document_from_options (const char *options)
{
  g_autoptr (GString) text = g_string_new ("k,x,p,site,shift\n");

  for (guint i = 0; i < 40; i++)
    g_string_append_printf (text, "%c,%.1f,%.2f,%c,%c\n", 'a' + i % 2, exp (i * 7 % 13 / 2.0 + i % 2 - 3.5),
                            (i * 11 % 17 + 9 * (i % 2)) / 25.0, 'u' + i % 3, 'm' + i / 7 % 2);
  return document_from_table (text->str, options);
}

static void
run (const char *example, GRand *random)
{
  g_autoptr (BsDocument) document = *example == '{'   ? document_from_text (example)
                                    : *example == '-' ? document_from_options (example)
                                                      : document_from_example (example);
  g_autoptr (BsCanvas) canvas = bs_canvas_new ();
  g_autoptr (BsProblem) start = bs_problem_ref (bs_document_get_problem (document));

  for (int step = 0; step < STEPS_A_RUN; step++)
    {
      take_step (document, canvas, random);

      BsScene scene = bs_document_get_scene (document);
      if (scene.solution->pending)
        draw_and_read (&scene, canvas, random);
      scene = settle (document);
      g_assert_false (scene.solution->pending);
      draw_and_read (&scene, canvas, random);
      assert_reopens (document);
    }
  while (bs_document_can_undo (document))
    bs_document_undo (document);
  g_assert_true (bs_lesson_equal (bs_document_get_problem (document), start));
}

static void
test_storm (gconstpointer example)
{
  for (guint i = 0; i * STEPS_A_RUN < storm_setting ("STORM_STEPS", STEPS_A_RUN); i++)
    {
      guint seed = storm_setting ("STORM_SEED", 1) + i;
      g_autoptr (GRand) random = g_rand_new_with_seed (seed + g_str_hash (example));

      g_test_message ("seed %u", seed);
      run (example, random);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (const char *const *name = bs_example_names; *name; name++)
    {
      g_autofree char *path = g_strconcat ("/storm/", *name, NULL);

      g_test_add_data_func (path, *name, test_storm);
    }
  g_test_add_data_func ("/storm/bounded-classes", BOUNDED_CLASSES, test_storm);
  g_test_add_data_func ("/storm/drawn-prior", DRAWN_PRIOR, test_storm);
  g_test_add_data_func ("/storm/log-scale", "--class k --feature x", test_storm);
  g_test_add_data_func ("/storm/scaled-plane", "--class k --feature x --feature p --feature-scale p=logit", test_storm);
  g_test_add_data_func ("/storm/number-and-factor", "--class k --feature x --feature site", test_storm);
  g_test_add_data_func ("/storm/plane-and-factors", "--class k --all-features", test_storm);
  g_test_add_data_func ("/storm/only-factors", "--class k --feature site --feature shift", test_storm);
  return g_test_run ();
}
