/* A seeded storm of random controls, handles, labels, notes, steps, tables, undos and redraws over every example. After
 * each action nothing is NaN and the document saves and opens; at the end, undo leads back to the start, and redo to
 * the end. STORM_STEPS and STORM_SEED make it longer. */
#include "io/document-json.h"
#include "io/examples.h"
#include "io/import/batch.h"
#include "model/glide.h"
#include "model/lesson.h"
#include "model/report.h"
#include "model/retouch-edits.h"
#include "model/view.h"
#include "plot/figure-form.h"
#include "plot/figure.h"
#include "plot/retouching.h"
#include "support/storm.h"
#include "support/tables.h"

/* Fewer than the history keeps. */
#define STEPS_A_RUN 18
#define USUAL_ROWS 40

/* What no example has. */
#define BOUNDED_CLASSES                                                                                                \
  "{'format': 1, 'kind': 'decision', 'classes': ["                                                                     \
  "{'name': 'A', 'prior': 0.5, 'density': {'family': 'triangular', 'low': 0, 'mode': 0, 'high': 3}},"                  \
  "{'name': 'B', 'prior': 0.5, 'density': {'family': 'weibull', 'shape': 2, 'scale': 3}}]}"
#define DRAWN_PRIOR                                                                                                    \
  "{'format': 1, 'kind': 'estimation', 'likelihood': {'family': 'normal'}, 'observations': [1, 3, 0.5],"               \
  "'prior': {'family': 'piecewise', 'points': [[0, 0], [1, 1], [2, 1], [2, 3], [4, 0]]}}"

static const char *const table_options[] = {
  "--class k --feature x",
  "--class k --feature x --feature p --feature-scale p=logit",
  "--class k --feature x --feature site",
  "--class k --all-features",
  "--class k --feature site --feature shift",
  "--observations p --likelihood normal",
  "--response p --feature x",
};

/* Synthetic rows: a skewed number with zeros, a probability, and two columns of categories. */
static char *
table_text (guint n_rows)
{
  GString *text = g_string_new ("k,x,p,site,shift\n");

  for (guint i = 0; i < n_rows; i++)
    g_string_append_printf (text, "%c,%.1f,%.2f,%c,%c\n", 'a' + i % 2, exp (i * 7 % 13 / 2.0 + i % 2 - 3.5),
                            (i * 11 % 17 + 9 * (i % 2)) / 25.0, 'u' + i % 3, 'm' + i / 7 % 2);
  return g_string_free (text, FALSE);
}

/* From a document's text, options for the table, or an example's name. */
static BsDocument *
open_source (const char *source)
{
  g_autofree char *table = table_text (USUAL_ROWS);

  if (*source == '-')
    return document_from_table (table, source);
  return *source == '{' ? document_from_text (source) : document_from_example (source);
}

static BsInput
random_input (GRand *random, const BsControl *control)
{
  static const double extremes[] = { 0, 1, -1, 0.5, 1e-12, 1e-100, 1e17, 1e100, -1e100, 3, 1e-300, 1e6 };
  static const char *const texts[] = { "",       "a",       "<b>A&B</b> %s",
                                       "연어",   "1 0 1",   "2.5, 3",
                                       "-1e100", "salmon",  "$\\hat\\theta_1^*$ \\\\ 2",
                                       "$x_{",   "#c01c28", "0.1; 20" };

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

/* Takes the form. */
static void
use_random_control (BsDocument *document, BsForm *controls, GRand *random)
{
  g_autoptr (BsForm) form = controls;
  const BsControl *control;

  do
    control = form->controls->pdata[pick (random, form->controls->len)];
  while (!control->edit.apply || control->disabled);
  apply (document, control->edit, random_input (random, control));
}

static void
use_handle (BsDocument *document, const BsHandle *handle, GRand *random)
{
  double reach = pick (random, 3) ? 60 : 2000;

  if (handle->remove.apply && pick (random, 3) == 0)
    apply (document, handle->remove, (BsInput){ 0 });
  else
    apply (document, handle->edit,
           bs_handle_input (handle, (BsPoint){ g_rand_double_range (random, -reach, reach),
                                               g_rand_double_range (random, -reach, reach) }));
}

static const BsHandle *
random_handle (const GArray *handles, GRand *random)
{
  return &g_array_index (handles, BsHandle, pick (random, handles->len));
}

/* Drags a label or a note, or uses its editor. */
static void
use_random_text (BsDocument *document, const BsCanvas *canvas, GRand *random)
{
  const BsRetouch *figure = bs_document_get_problem (document)->figure;
  const BsHandle *handle = random_handle (canvas->text_handles, random);

  if (figure->notes->len && pick (random, 3) == 0)
    use_random_control (document, bs_note_form_new (figure, pick (random, figure->notes->len)), random);
  else if (handle->own && pick (random, 2))
    use_random_control (document,
                        bs_label_form_new (figure, handle->edit.i, g_quark_from_string (handle->own), handle->can_lead),
                        random);
  else
    use_handle (document, handle, random);
}

static BsInput
random_place (const BsAxes *axes, GRand *random)
{
  double across = g_rand_double (random), down = g_rand_double (random);

  return bs_panel_input (
      axes, (BsPoint){ axes->area.x + axes->area.width * across, axes->area.y + axes->area.height * down });
}

static void
add_random_note (BsDocument *document, const BsCanvas *canvas, GRand *random)
{
  const BsAxes *axes = &g_array_index (canvas->panels, BsAxes, pick (random, canvas->panels->len));
  BsInput start = random_place (axes, random), tip = random_place (axes, random);
  char text[] = "$x^*$";
  BsNote note = {
    bs_retouching_panel_id (canvas, axes),   pick (random, BS_N_NOTE_SHAPES),     text,
    bs_axis_to_user (&axes->x, start.value), bs_axis_to_user (&axes->y, start.y), bs_axis_to_user (&axes->x, tip.value),
    bs_axis_to_user (&axes->y, tip.y)
  };

  apply (document, BS_EDIT (bs_edit_add_note, 0, 0), (BsInput){ .item = &note });
}

static void
use_random_panel (BsDocument *document, const BsCanvas *canvas, GRand *random)
{
  const BsAxes *axes = &g_array_index (canvas->panels, BsAxes, pick (random, canvas->panels->len));
  BsInput at = random_place (axes, random);
  BsView view = *bs_document_get_view (document);
  double half = (axes->x.range.high - axes->x.range.low) * pow (10, g_rand_double_range (random, -6, 4));

  view.zoom[0] = (BsRange){ at.value - half, at.value + half };
  if (pick (random, 2))
    apply (document, axes->click, at);
  else if (axes->x.zooms && bs_range_can_zoom (view.zoom[0]))
    bs_document_set_view (document, &view);
}

/* With j as 0 it tests on a table of i rows, and otherwise fits them. */
static gboolean
edit_batch (BsChange *change, GError **error)
{
  const BsDecision *problem = bs_decision (change->base);
  g_autofree char *text = table_text (change->i);
  g_autoptr (BsTable) table = table_from_text (text);
  BsBatchColumns columns;

  if (bs_batch_find_columns (problem, table, &columns, error))
    change->result = (change->j ? bs_batch_replace : bs_batch_test) (problem, table, &columns, NULL, NULL, error);
  return change->result != NULL;
}

/* Adds a copy of the step on show, or a problem from the table. */
static BsProblem *
add_lesson_step (const BsProblem *shown, BsView *view, GRand *random)
{
  g_autoptr (BsDocument) other = pick (random, 2)
                                     ? bs_document_new (shown, view)
                                     : open_source (table_options[pick (random, G_N_ELEMENTS (table_options))]);
  g_autoptr (GArray) added = bs_steps_new ();

  bs_steps_insert (added, 0, bs_document_get_problem (other), bs_document_get_view (other));
  return bs_lesson_add (shown, view, added, NULL);
}

static void
change_lesson (BsDocument *document, GRand *random)
{
  const BsProblem *shown = bs_document_get_problem (document);
  BsView view = *bs_document_get_view (document);
  guint n = bs_lesson_count (shown), choice = n ? pick (random, 7) : 0;
  g_autoptr (BsProblem) next = NULL;

  if (choice < 2)
    next = add_lesson_step (shown, &view, random);
  else if (choice == 2)
    next = bs_lesson_remove (shown, &view);
  else if (choice == 3)
    next = bs_lesson_move (shown, &view, pick (random, n));
  else if (choice == 4)
    apply (document, BS_EDIT (bs_edit_caption, 0, 0), random_input (random, &(BsControl){ .type = BS_CONTROL_TEXT }));
  else
    bs_document_turn (document, pick (random, n));
  if (next)
    bs_document_replace (document, next, &view);
}

static void
act (BsDocument *document, const BsCanvas *canvas, GRand *random)
{
  BsScene scene = bs_document_get_scene (document);
  const BsProblem *problem = scene.solution->problem;
  guint choice = pick (random, 32);

  if (choice == 0)
    bs_document_undo (document);
  else if (choice == 1)
    bs_document_redo (document);
  else if (choice == 2)
    apply (document,
           problem->figure->n_pins > 1 ? BS_EDIT (bs_edit_remove_pins, 0, 2) : BS_EDIT (bs_edit_add_pin, 0, 0),
           (BsInput){ 0 });
  else if (choice < 6)
    change_lesson (document, random);
  else if (choice < 8)
    use_random_control (document, bs_figure_form_new (problem, canvas), random);
  else if (choice < 11 && canvas->text_handles->len)
    use_random_text (document, canvas, random);
  else if (choice < 13 && canvas->panels->len)
    add_random_note (document, canvas, random);
  else if (choice < 17 && canvas->handles->len)
    use_handle (document, random_handle (canvas->handles, random), random);
  else if (choice < 19 && canvas->panels->len)
    use_random_panel (document, canvas, random);
  else if (choice < 21 && problem->kind == &bs_kind_decision && problem->kind->count_rows (problem))
    apply (document, BS_EDIT (edit_batch, 2 + pick (random, USUAL_ROWS), choice % 2), (BsInput){ 0 });
  else
    use_random_control (document, pick (random, 5) ? bs_form_new (&scene) : bs_form_new_for_view (&scene), random);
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
  canvas->offers_texts = style.interactive;
  bs_figure_build (canvas, width, height, scene, &style);
  bs_paint (canvas, cr);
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

/* Draws a frame on the way from one step of a lesson to another. */
static void
glide (const BsScene *from, const BsScene *to, GRand *random)
{
  g_autoptr (BsGlide) way = bs_glide_new (from, to);
  BsView view;

  if (!way)
    return;

  g_autoptr (BsProblem) problem = bs_glide_at (way, g_rand_double (random), &view);
  g_autoptr (BsDocument) passing = bs_document_new (problem, &view);
  g_autoptr (BsCanvas) canvas = bs_canvas_new ();
  BsScene scene = bs_document_get_scene (passing);
  draw_and_read (&scene, canvas, random);
}

static void
assert_history_leads_back (BsDocument *document, const BsProblem *start)
{
  g_autoptr (BsProblem) end = bs_problem_ref (bs_document_get_problem (document));
  guint n_undone = 0;

  for (; bs_document_can_undo (document); n_undone++)
    {
      bs_document_undo (document);
      assert_reopens (document);
    }
  g_assert_true (bs_lesson_equal (bs_document_get_problem (document), start));
  for (; n_undone; n_undone--)
    bs_document_redo (document);
  g_assert_true (bs_lesson_equal (bs_document_get_problem (document), end));
  g_assert_cmpstr (bs_document_get_problem (document)->title, ==, end->title);
}

static void
run (const char *source, GRand *random)
{
  g_autoptr (BsDocument) document = open_source (source);
  g_autoptr (BsCanvas) canvas = bs_canvas_new ();
  g_autoptr (BsProblem) start = bs_problem_ref (bs_document_get_problem (document));
  BsScene scene = settle (document);

  draw_and_read (&scene, canvas, random);
  for (int step = 0; step < STEPS_A_RUN; step++)
    {
      g_autoptr (BsSolution) held = bs_solution_ref (scene.solution);
      BsScene before = scene;

      act (document, canvas, random);
      scene = bs_document_get_scene (document);
      if (scene.solution->pending)
        draw_and_read (&scene, canvas, random);
      scene = settle (document);
      g_assert_false (scene.solution->pending);
      if (bs_lesson_step_id (held->problem) != bs_lesson_step_id (scene.solution->problem))
        glide (&before, &scene, random);
      draw_and_read (&scene, canvas, random);
      assert_reopens (document);
    }
  assert_history_leads_back (document, start);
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
  for (guint i = 0; i < G_N_ELEMENTS (table_options); i++)
    {
      g_autofree char *path = g_strdup_printf ("/storm/table-%u", i + 1);

      g_test_add_data_func (path, table_options[i], test_storm);
    }
  return g_test_run ();
}
