/* What the user changes about a figure, as it is plotted, saved and undone. */
#include "model/retouch-edits.h"
#include "plot/figure-form.h"
#include "plot/figure.h"
#include "support/marks.h"

/* Equal priors and unit spreads, so the boundary is halfway between the means. */
#define CLASSES(mean)                                                                                                  \
  "'classes': [{'name': 'a', 'prior': 0.5, 'density': {'family': 'normal', 'mean': 0, 'sd': 1}},"                      \
  "{'name': 'b', 'prior': 0.5, 'density': {'family': 'normal', 'mean': " #mean ", 'sd': 1}}]"
#define WITH_FIGURE(keys) "{'format': 1, 'kind': 'decision', " CLASSES (2) ", 'figure': {" keys "}}"

static void
apply (BsDocument *document, BsEdit edit, BsInput input)
{
  g_autoptr (GError) error = NULL;

  bs_document_apply (document, edit, input, &error);
  g_assert_no_error (error);
}

static void
set_mean (BsDocument *document, double mean)
{
  g_assert_true (use_control (document, "bs_edit_parameter", 1, 0, (BsInput){ mean }, NULL));
}

static BsDocument *
reopen (BsDocument *document)
{
  g_autofree char *text = document_to_text (document);

  return document_from_text (text);
}

static BsCanvas *
build (BsDocument *document, double width, double height)
{
  BsCanvas *canvas = bs_canvas_new ();
  BsScene scene = settle (document);

  canvas->offers_texts = TRUE;
  bs_figure_build (canvas, width, height, &scene, &(BsStyle){ .interactive = TRUE, .with_probe = TRUE });
  return canvas;
}

static const BsHandle *
label_handle (const BsCanvas *canvas, const char *id)
{
  for (guint i = 0; i < canvas->handles->len; i++)
    {
      const BsHandle *handle = &g_array_index (canvas->handles, BsHandle, i);

      if (handle->own && g_str_equal (g_quark_to_string (handle->edit.i), id))
        return handle;
    }
  g_error ("there is no label “%s”", id);
}

static BsPoint
middle_of (BsRect box)
{
  return (BsPoint){ box.x + box.width / 2, box.y + box.height / 2 };
}

static guint
count_marks (const BsCanvas *canvas, BsLayer layer)
{
  guint n = 0;

  for (guint i = 0; i < canvas->marks->len; i++)
    n += g_array_index (canvas->marks, BsMark, i).tag.layer == layer;
  return n;
}

static void
test_layers (void)
{
  g_autoptr (BsDocument) document =
      document_from_text (WITH_FIGURE ("'hide': ['headline', 'regions', 'boundaries', 'errors', 'ticks']"));
  g_autofree char *words = figure_words (document);

  g_assert_cmpstr (words, ==, "p(x | ω) P(ω)\na\nb\nP(ω | x)\nx\n");
  for (BsLayer layer = 0; layer < BS_LAYER_HANDLES; layer++)
    apply (document, BS_EDIT (bs_edit_layer, layer, 0), (BsInput){ layer == BS_LAYER_CURVES });

  g_autoptr (BsCanvas) canvas = build (document, 1200, 800);
  g_assert_cmpuint (count_marks (canvas, BS_LAYER_CURVES), ==, 4);
  g_assert_cmpuint (canvas->marks->len - count_marks (canvas, BS_LAYER_HANDLES), ==, 4);
  g_assert_cmpuint (canvas->handles->len, ==, 4);
}

static void
test_labels_go_with_their_layer (void)
{
  static const struct
  {
    const char *example, *label;
    BsLayer layer;
  } cases[] = {
    { "fitted-fish", "bars: 95% intervals", BS_LAYER_INTERVALS },
    { "fitted-fish", "\nthis rule\n", BS_LAYER_ESTIMATES },
    { "fitted-fish", "prevalence", BS_LAYER_GUIDES },
    { "ridge", "greatest at", BS_LAYER_CURVES },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (BsDocument) document = document_from_example (cases[i].example);

      show_all_panels (document);
      g_autofree char *before = figure_words (document);
      apply (document, BS_EDIT (bs_edit_layer, cases[i].layer, 0), (BsInput){ 0 });
      g_autofree char *after = figure_words (document);
      assert_holds (before, cases[i].label);
      assert_lacks (after, cases[i].label);
    }
}

static void
test_pinned_narrow_gaussian (void)
{
  g_autoptr (BsDocument) document =
      document_from_text ("{'format': 1, 'kind': 'regression', 'x': [0, 0.3713, 1], 'y': [0, 1, 0],"
                          " 'basis': {'kind': 'gaussian', 'centres': [0.3713], 'width': 0.0005}}");
  double top = 0;

  apply (document, BS_EDIT (bs_edit_add_pin, 0, 0), (BsInput){ 0 });
  g_autoptr (BsCanvas) canvas = build (document, 1200, 800);
  const BsMark *pin = require_mark (canvas, (Place){ "fit", BS_LAYER_PINNED, "pin 0" }, BS_MARK_LINE, 0);
  for (guint i = 0; i < pin->n_data; i++)
    top = fmax (top, pin->data[i].y);
  assert_close (top, 1, 1e-9);
}

/* No two labels of a figure share an id, and each follows its handle without a jump. One that was short of room grows
 * about its middle. */
static void
test_every_label_moves (gconstpointer name)
{
  g_autoptr (BsDocument) document = document_from_example (name);
  g_autoptr (GHashTable) ids = g_hash_table_new (NULL, NULL);

  show_all_panels (document);

  g_autoptr (BsCanvas) before = build (document, 1200, 800);
  for (guint i = 0; i < before->text_handles->len; i++)
    {
      const BsHandle *handle = &g_array_index (before->text_handles, BsHandle, i);

      if (!g_hash_table_add (ids, GINT_TO_POINTER (handle->edit.i)))
        g_error ("two labels are “%s”", g_quark_to_string (handle->edit.i));
      apply (document, handle->edit, bs_handle_input (handle, (BsPoint){ 6, -5 }));
    }

  g_autoptr (BsDocument) reopened = reopen (document);
  g_autoptr (BsCanvas) after = build (reopened, 1200, 800);
  g_assert_cmpuint (before->text_handles->len, >, 5);
  for (guint i = 0; i < before->text_handles->len; i++)
    {
      const BsHandle *handle = &g_array_index (before->text_handles, BsHandle, i);
      BsPoint from = middle_of (handle->box),
              to = middle_of (label_handle (after, g_quark_to_string (handle->edit.i))->box);

      if (hypot (to.x - from.x - 6, to.y - from.y + 5) > 2.5)
        g_error ("“%s” moved by %g, %g", g_quark_to_string (handle->edit.i), to.x - from.x, to.y - from.y);
    }
}

/* The classes are named before the errors are. */
static void
test_others_make_way (void)
{
  g_autoptr (BsDocument) document = document_from_text (WITH_FIGURE (""));
  g_autoptr (BsCanvas) before = build (document, 1200, 800);
  const BsHandle *error = label_handle (before, "joint/labels/class 1 as 0");
  BsRect name = label_handle (before, "joint/labels/class 0")->box;
  BsPoint from = middle_of (error->box), to = middle_of (name);

  apply (document, error->edit, bs_handle_input (error, (BsPoint){ to.x - from.x, to.y - from.y }));

  g_autoptr (BsCanvas) after = build (document, 1200, 800);
  BsRect moved = label_handle (after, "joint/labels/class 1 as 0")->box;
  g_assert_true (bs_rect_overlaps (moved, name));
  g_assert_false (bs_rect_overlaps (moved, label_handle (after, "joint/labels/class 0")->box));
}

/* On a logarithmic axis from 1 to 100, 10 is halfway. */
static void
test_scaled_axis (void)
{
  g_autoptr (BsDocument) document =
      document_from_text ("{'format': 1, 'kind': 'decision', 'scales': [{'kind': 'log'}], " CLASSES (
          2) ", 'figure': {'axes': [{'id': 'x', 'range': [1, 100]}],"
             "'notes': [{'panel': 'joint', 'text': 'ten', 'at': [10, 0.1]}]}}");
  g_autoptr (BsCanvas) canvas = build (document, 1200, 800);
  BsRect area = find_axes (canvas, "joint")->area;
  const BsHandle *note = find_handle (canvas, "bs_edit_move_note", 0, 0);

  assert_close (middle_of (note->box).x, area.x + area.width / 2, 1);
  assert_close (bs_handle_input (note, (BsPoint){ area.width / 2, 0 }).value, 100, 1);
}

static void
test_retyped_label (void)
{
  g_autoptr (BsDocument) document = document_from_text (WITH_FIGURE (""));
  g_autoptr (BsCanvas) canvas = build (document, 1200, 800);
  const BsHandle *label = label_handle (canvas, "joint/labels/class 1 as 0");
  BsEdit retype = BS_EDIT (bs_edit_retype_label, label->edit.i, g_quark_from_string (label->own));

  /* Half of Φ(−1) is 7.93%, and half of Φ(−1.5) is 3.34%. */
  apply (document, retype, (BsInput){ .text = "type 2 \\\\ $\\beta$: 7.93%" });
  g_assert_false (bs_document_apply (document, retype, (BsInput){ .text = "$\\bta$" }, NULL));
  set_mean (document, 3);

  g_autoptr (BsDocument) reopened = reopen (document);
  g_autofree char *retyped = figure_words (reopened);
  assert_holds (retyped, "type 2\n$\\beta$: 3.34%\n");

  apply (document, label->remove, (BsInput){ 0 });
  g_autofree char *hidden = figure_words (document);
  assert_lacks (hidden, "type 2");
  assert_lacks (hidden, "b taken for a");

  apply (document, BS_EDIT (bs_edit_put_back_label, label->edit.i, 0), (BsInput){ 0 });
  g_autofree char *back = figure_words (document);
  assert_holds (back, "b taken for a:\n3.34%");
  bs_document_undo (document);
  bs_document_undo (document);

  g_autofree char *undone = figure_words (document);
  g_assert_cmpstr (undone, ==, retyped);
}

static void
test_notes_and_ranges (void)
{
  g_autoptr (BsDocument) first = document_from_text (
      WITH_FIGURE ("'axes': [{'id': 'x', 'range': [-1, 3]}, {'id': 'joint/y', 'range': [0, 0.5], 'ticks': false}],"
                   "'notes': [{'panel': 'joint', 'shape': 'vertical', 'text': '$x^*$', 'at': [2, 0.375]},"
                   "{'panel': 'joint', 'text': 'far', 'at': [30, 0.1]}]"));
  g_autoptr (BsDocument) document = reopen (first);

  for (int width = 600; width <= 1200; width += 600)
    {
      g_autoptr (BsCanvas) canvas = build (document, width, 0.7 * width);
      BsRect area = find_axes (canvas, "joint")->area;
      const BsMark *text = find_mark (canvas, "joint", BS_LAYER_NOTES, "note 0", BS_MARK_TEXT, 0);

      assert_close (middle_of (text->box).x, area.x + 0.75 * area.width, 1);
      assert_close (middle_of (text->box).y, area.y + 0.25 * area.height, 1);
      assert_close (find_mark (canvas, "joint", BS_LAYER_NOTES, "note 0", BS_MARK_LINE, 0)->data[0].x, 2, 1e-9);
      g_assert_cmpstr (pango_layout_get_text (text->layout), ==, "x*");
      g_assert_cmpuint (count_marks (canvas, BS_LAYER_NOTES), ==, 2);
      g_assert_null (find_mark (canvas, "joint", BS_LAYER_TICKS, "y", BS_MARK_TEXT, 0));
      g_assert_nonnull (find_mark (canvas, "posterior", BS_LAYER_TICKS, "y", BS_MARK_TEXT, 0));

      const BsHandle *note = find_handle (canvas, "bs_edit_move_note", 0, 0);
      assert_close (bs_handle_input (note, (BsPoint){ -area.width / 2, 0 }).value, 0, 0.02);
    }
}

static double
joint_at_2 (double x)
{
  return normal_pdf (x, 2, 1) / 2;
}

static double
joint_at_3 (double x)
{
  return normal_pdf (x, 3, 1) / 2;
}

static void
assert_pinned (const BsCanvas *canvas, const char *key, double (*height) (double x))
{
  const BsMark *mark = require_mark (canvas, (Place){ "joint", BS_LAYER_PINNED, key }, BS_MARK_LINE, 1);

  for (guint i = 0; i < mark->n_data; i++)
    assert_close (mark->data[i].y, height (mark->data[i].x), 1e-12);
}

static void
test_pins (void)
{
  g_autoptr (BsDocument) first = document_from_text (WITH_FIGURE (""));

  for (int mean = 3; mean <= 4; mean++)
    {
      apply (first, BS_EDIT (bs_edit_add_pin, 0, 0), (BsInput){ 0 });
      set_mean (first, mean);
    }
  apply (first, BS_EDIT (bs_edit_pin_name, 1, 0), (BsInput){ .text = "further" });

  g_autoptr (BsDocument) document = reopen (first);
  g_autoptr (BsCanvas) both = build (document, 1200, 800);
  assert_pinned (both, "pin 0", joint_at_2);
  assert_pinned (both, "pin 1", joint_at_3);
  assert_says (document, "pinned: 15.87%  ·  further: 6.681%");

  apply (document, label_handle (both, "joint/labels/pin 0")->remove, (BsInput){ 0 });
  apply (document, BS_EDIT (bs_edit_remove_pins, 0, 1), (BsInput){ 0 });

  g_autoptr (BsCanvas) one = build (document, 1200, 800);
  assert_pinned (one, "pin 0", joint_at_3);
  g_assert_cmpstr (label_handle (one, "joint/labels/pin 0")->own, ==, "further");
}

/* A pin's rows are as private as the problem's. */
static void
test_pins_without_rows (void)
{
  g_autoptr (BsDocument) document = document_from_example ("fitted-fish");

  apply (document, BS_EDIT (bs_edit_add_pin, 0, 0), (BsInput){ 0 });

  g_autoptr (BsDocument) reopened = reopen (document);
  g_autoptr (GBytes) bare =
      saved_bytes (bs_document_get_problem (document), bs_document_get_view (document), FALSE, NULL);
  g_autofree char *text = g_strndup (g_bytes_get_data (bare, NULL), g_bytes_get_size (bare));
  g_autofree char *words = figure_words (document), *again = figure_words (reopened);

  assert_holds (text, "pins");
  assert_lacks (text, "samples");
  assert_holds (words, "pinned: ");
  g_assert_cmpstr (words, ==, again);
}

static void
test_classes_keep_their_looks (void)
{
  g_autoptr (BsDocument) document = document_from_text (
      WITH_FIGURE ("'colours': [null, '#ff0000'], 'labels': [{'id': 'joint/labels/class 0', 'text': 'first'},"
                   "{'id': 'joint/labels/class 1', 'text': 'second'}]"));

  g_assert_true (use_control (document, "bs_edit_add_class", 0, 0, (BsInput){ 0 }, NULL));
  g_assert_true (use_control (document, "bs_edit_remove_class", 0, 0, (BsInput){ 0 }, NULL));

  g_autoptr (BsCanvas) canvas = build (document, 1200, 800);
  BsRgb colour = bs_canvas_colour (canvas, 0);
  g_assert_true (colour.red == 1 && colour.green == 0 && colour.blue == 0);
  g_assert_cmpstr (find_mark (canvas, "joint", BS_LAYER_LABELS, "class 0", BS_MARK_TEXT, 0)->text, ==, "second");
}

static void
test_nothing_is_solved_again (void)
{
  g_autoptr (BsDocument) document = document_from_example ("fitted-fish");
  const BsSolution *solved = settle (document).solution;

  apply (document, BS_EDIT (bs_edit_serif, 0, 0), (BsInput){ 1 });
  g_assert_true (bs_document_get_scene (document).solution->lender == solved);
  g_assert_true (bs_document_get_scene (document).solution->problem->figure->serif);
}

static void
test_refusals (void)
{
  static const char *const cases[][2] = {
    { WITH_FIGURE ("'hide': ['region']"), "figure.hide[0]: there is no layer “region”; choose from headline" },
    { WITH_FIGURE ("'colours': ['red']"), "figure.colours[0]: a colour is written like" },
    { WITH_FIGURE ("'axes': [{'id': 'x', 'range': [2, 1]}]"), "figure.axes[0].range" },
    { WITH_FIGURE ("'notes': [{'panel': 'joint', 'shape': 'span', 'text': '', 'at': [0, 0]}]"), "figure.notes[0].to" },
    { WITH_FIGURE ("'pins': [{" CLASSES (1) "}]"), "figure.pins[0].name" },
    { WITH_FIGURE ("'pins': [{'name': 'p', 'figure': {}, " CLASSES (1) "}]"), "figure.pins[0]" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *message = refusal_of (cases[i][0]);

      assert_holds (message, cases[i][1]);
    }
}

/* Each control of the figure's form, in turn, leaves a figure that can be built, saved and opened. */
static void
test_every_control (gconstpointer name)
{
  g_autoptr (BsDocument) document = document_from_example (name);

  show_all_panels (document);

  g_autoptr (BsCanvas) canvas = build (document, 1200, 800);
  g_autoptr (BsForm) form = bs_figure_form_new (bs_document_get_problem (document), canvas);
  for (guint i = 0; i < form->controls->len; i++)
    {
      const BsControl *control = form->controls->pdata[i];

      if (control->edit.apply && !control->disabled)
        apply (document, control->edit, (BsInput){ 1, .text = "0.25; 7" });
    }

  g_autoptr (BsDocument) reopened = reopen (document);
  g_autoptr (BsCanvas) after = build (reopened, 1200, 800);
  g_assert_cmpuint (after->panels->len, ==, canvas->panels->len);
  for (guint i = 0; i < after->panels->len; i++)
    {
      const BsAxes *axes = &g_array_index (after->panels, BsAxes, i);

      assert_close (bs_axis_to_user (&axes->x, axes->x.range.high), 7, 1e-12);
      assert_close (bs_axis_to_user (&axes->y, axes->y.range.low), 0.25, 1e-12);
    }
}

static void
test_far_note_reopens (void)
{
  g_autoptr (BsDocument) document = document_from_text (WITH_FIGURE (""));
  char text[] = "far";
  BsNote note = { g_quark_from_static_string ("joint"), BS_NOTE_ARROW, text, 3e100, -3e100, INFINITY, 3e100 };

  g_assert_true (bs_document_apply (document, BS_EDIT (bs_edit_add_note, 0, 0), (BsInput){ .item = &note }, NULL));

  g_autofree char *saved = document_to_text (document);
  g_autoptr (BsDocument) opened = document_from_text (saved);
  g_assert_cmpfloat (g_array_index (bs_document_get_problem (opened)->figure->notes, BsNote, 0).x, ==, BS_MAX_NUMBER);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/retouching/layers", test_layers);
  g_test_add_func ("/retouching/labels-go-with-their-layer", test_labels_go_with_their_layer);
  g_test_add_func ("/retouching/pinned-narrow-gaussian", test_pinned_narrow_gaussian);
  g_test_add_func ("/retouching/others-make-way", test_others_make_way);
  g_test_add_func ("/retouching/scaled-axis", test_scaled_axis);
  g_test_add_func ("/retouching/retyped-label", test_retyped_label);
  g_test_add_func ("/retouching/notes-and-ranges", test_notes_and_ranges);
  g_test_add_func ("/retouching/far-note-reopens", test_far_note_reopens);
  g_test_add_func ("/retouching/pins", test_pins);
  g_test_add_func ("/retouching/pins-without-rows", test_pins_without_rows);
  g_test_add_func ("/retouching/classes-keep-their-looks", test_classes_keep_their_looks);
  g_test_add_func ("/retouching/nothing-is-solved-again", test_nothing_is_solved_again);
  g_test_add_func ("/retouching/refusals", test_refusals);
  for (const char *const *name =
           (const char *const[]){ "sea-bass-salmon", "screening-test", "iris", "coin", "sum-of-logs", "least-squares",
                                  "line-with-a-prior", "ridge", "several-columns", NULL };
       *name; name++)
    {
      g_autofree char *moves = g_strconcat ("/retouching/every-label-moves/", *name, NULL);
      g_autofree char *controls = g_strconcat ("/retouching/every-control/", *name, NULL);

      g_test_add_data_func (moves, *name, test_every_label_moves);
      g_test_add_data_func (controls, *name, test_every_control);
    }
  return g_test_run ();
}
