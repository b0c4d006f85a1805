/* No text of a figure lies on another or leaves the page, no label touches a curve or a boundary, and a drag does
 * not shake the labels. */
#include "io/examples.h"
#include "model/decision/decision.h"
#include "model/lesson.h"
#include "model/sliders.h"
#include "plot/export.h"
#include "plot/figure.h"
#include "support/marks.h"
#include "system/system.h"

#define FOUR_PANELS 0x1e /* For a decision: likelihood, joint, posterior and error. */

#define CLEARANCE 2.0 /* From a boundary. */
#define FAINT_FADE 0.5
#define ROOMY_WIDTH 640
#define DRAG_STEPS 60
#define JUMP 15.0

/* A window of 1024x600 has a plot of about 700x430. */
static const struct
{
  double x, y;
  gboolean window;
} sizes[] = { { 480, 360 }, { 480, 360, TRUE }, { 640, 360 },       { 700, 430, TRUE },
              { 800, 500 }, { 1200, 800 },      { 1200, 800, TRUE } };

static BsRect
ink_of (const BsMark *mark)
{
  PangoRectangle ink, all;
  BsRect box = mark->box;

  pango_layout_get_pixel_extents (mark->layout, &ink, &all);
  if (mark->upright)
    return (BsRect){ box.x + ink.y, box.y + box.height - (ink.x - all.x) - ink.width, ink.height, ink.width };
  return (BsRect){ box.x + ink.x - all.x, box.y + ink.y, ink.width, ink.height };
}

/* Whether the line's ink comes within the clearance of the box. */
static gboolean
touches (const BsMark *line, BsRect box)
{
  box = bs_rect_inset (box, -(line->tag.layer == BS_LAYER_BOUNDARIES ? CLEARANCE : 0) - line->pen.width / 2);
  for (guint i = 1; i < line->n_points && bs_rect_overlaps (box, line->bounds); i++)
    {
      BsPoint from = line->points[i - 1], to = line->points[i];
      double length = hypot (to.x - from.x, to.y - from.y);

      for (int along = 0; along < length; along++)
        {
          BsPoint at = { from.x + (to.x - from.x) * along / length, from.y + (to.y - from.y) * along / length };

          if (bs_rect_contains (box, at) && (line->clip.width == 0 || bs_rect_contains (line->clip, at)))
            return TRUE;
        }
    }
  return FALSE;
}

/* Labels may lie on faint lines, and the probe may pass under them. */
static gboolean
is_firm_line (const BsMark *mark)
{
  BsLayer layer = mark->tag.layer;

  return mark->kind == BS_MARK_LINE && mark->pen.fade < FAINT_FADE && mark->pen.colour != BS_FAINT
         && layer != BS_LAYER_PROBE && layer != BS_LAYER_AXES && layer != BS_LAYER_LABELS;
}

static void
check_labels (const BsCanvas *canvas, const char *figure)
{
  const BsMark *marks = (const BsMark *) canvas->marks->data, *end = marks + canvas->marks->len;

  for (const BsMark *a = marks; a < end; a++)
    for (const BsMark *b = marks; b < end && a->kind == BS_MARK_TEXT && a->tag.layer == BS_LAYER_LABELS; b++)
      if (is_firm_line (b) && touches (b, ink_of (a)))
        g_error ("%s: “%s” touches “%s”", figure, a->text, b->tag.key);
}

static void
check_texts (const BsCanvas *canvas, const char *figure)
{
  const BsMark *marks = (const BsMark *) canvas->marks->data;
  guint n_texts = 0;

  for (const BsMark *a = marks; a < marks + canvas->marks->len; a++)
    {
      if (a->kind != BS_MARK_TEXT)
        continue;

      BsRect ink = ink_of (a);
      n_texts++;
      if (!bs_rect_holds (canvas->page, ink))
        g_error ("%s: “%s” leaves the page", figure, a->text);
      for (const BsMark *b = marks; b < a; b++)
        if (b->kind == BS_MARK_TEXT && bs_rect_overlaps (ink, ink_of (b)))
          g_error ("%s: “%s” lies on “%s”", figure, a->text, b->text);
    }
  g_assert_cmpuint (n_texts, >, 5);
}

/* As exported, and as in the window. A crowded panel may have no place for a label but on paper over a line. */
static void
check_sizes (BsDocument *document, const char *name, gboolean as_shipped)
{
  BsScene scene = settle (document);

  for (guint i = 0; i < G_N_ELEMENTS (sizes); i++)
    {
      gboolean window = sizes[i].window;
      g_autoptr (BsCanvas) canvas = bs_canvas_new ();
      g_autofree char *figure = g_strdup_printf ("%s, panels %#x, at %gx%g%s", name, scene.view.panels, sizes[i].x,
                                                 sizes[i].y, window ? " in the window" : "");

      bs_figure_build (canvas, sizes[i].x, sizes[i].y, &scene,
                       &(BsStyle){ .interactive = window, .with_probe = window });
      check_texts (canvas, figure);
      if (as_shipped && sizes[i].x >= ROOMY_WIDTH)
        check_labels (canvas, figure);
    }
}

static void
test_examples (gconstpointer language)
{
  g_autofree char *catalogues = g_test_build_filename (G_TEST_BUILT, "..", "po", NULL);

  g_setenv ("LANGUAGE", language, TRUE);
  bindtextdomain (GETTEXT_PACKAGE, catalogues);
  textdomain (GETTEXT_PACKAGE);
  g_assert_cmpint (g_str_is_ascii (_ ("Posterior")), ==, g_str_equal (language, "en"));

  for (const char *const *name = bs_example_names; *name; name++)
    {
      g_autoptr (BsDocument) document = document_from_example (*name);

      check_sizes (document, *name, TRUE);
      for (guint step = bs_lesson_count (bs_document_get_problem (document)); step-- > 0;)
        {
          bs_document_turn (document, step);
          check_sizes (document, *name, TRUE);
        }
      show_all_panels (document);
      check_sizes (document, *name, FALSE);

      BsView view = *bs_document_get_view (document);
      view.panels &= FOUR_PANELS;
      bs_document_set_view (document, &view);
      check_sizes (document, *name, FALSE);
    }
}

static void
test_many_long_names (void)
{
  g_autoptr (BsDocument) crowd = document_from_example ("sea-bass-salmon");

  for (int n = 2; n < BS_MAX_CLASSES; n++)
    {
      g_autofree char *name = g_strdup_printf ("연어 <b>A&B</b> %%s, with a name of sixty characters, no. %d", n);

      use_control (crowd, "bs_edit_add_class", 0, 0, (BsInput){ 0 }, NULL);
      use_control (crowd, "bs_edit_class_name", n, 0, (BsInput){ .text = name }, NULL);
    }
  check_sizes (crowd, "a crowd", FALSE);
}

/* Three classes that overlap. Leaving labels out is no way to keep them clear. */
static void
test_overlapping_classes (void)
{
  g_autoptr (BsDocument) document = document_from_text (
      "{'format': 1, 'kind': 'decision', 'classes': ["
      "{'name': 'Adelie', 'prior': 0.44, 'density': {'family': 'normal', 'mean': 38.8, 'sd': 2.7}},"
      "{'name': 'Gentoo', 'prior': 0.36, 'density': {'family': 'normal', 'mean': 47.5, 'sd': 3.1}},"
      "{'name': 'Chinstrap', 'prior': 0.2, 'density': {'family': 'normal', 'mean': 48.8, 'sd': 3.3}}]}");
  BsScene scene = settle (document);

  for (guint i = 0; i < G_N_ELEMENTS (sizes); i++)
    {
      const char *const wanted[] = { "class 0", "class 1", "class 2", "class 2 as 1" };
      g_autoptr (BsCanvas) canvas = bs_canvas_new ();

      bs_figure_build (canvas, sizes[i].x, sizes[i].y, &scene, &(BsStyle){ .interactive = sizes[i].window });
      check_texts (canvas, "three classes");
      check_labels (canvas, "three classes");
      for (guint k = 0; k < G_N_ELEMENTS (wanted); k++)
        g_assert_nonnull (find_mark (canvas, "joint", BS_LAYER_LABELS, wanted[k], BS_MARK_TEXT, 0));
    }
}

typedef struct
{
  const char *example, *slider;
  double from, to;
  Place label;
} Drag;

/* The label stays in sight, and leaps only when something crowds it out. */
static void
test_drag (gconstpointer data)
{
  const Drag *drag = data;
  g_autoptr (BsDocument) document = document_from_example (drag->example);
  g_autoptr (BsCanvas) canvas = bs_canvas_new ();
  BsScene start = settle (document);
  BsRect last = { 0 };
  guint n_jumps = 0;

  for (int step = 0; step <= DRAG_STEPS; step++)
    {
      BsScene scene = start;
      double value = drag->from + (drag->to - drag->from) * step / DRAG_STEPS;
      g_autoptr (BsProblem) problem = bs_slider_set (&start, drag->slider, value, &scene.view, NULL);
      g_autoptr (BsSolution) solution = bs_export_solve (problem, &scene.view, NULL, FALSE, NULL);

      scene.solution = solution;
      canvas->dragging = step > 0;
      bs_figure_build (canvas, 1200, 800, &scene, &(BsStyle){ .interactive = TRUE });
      check_texts (canvas, drag->example);

      const BsMark *label = find_mark (canvas, drag->label.panel, drag->label.layer, drag->label.key, BS_MARK_TEXT, 0);
      g_assert_nonnull (label);
      n_jumps += step > 0 && hypot (label->box.x - last.x, label->box.y - last.y) > JUMP;
      last = label->box;
    }
  g_assert_cmpuint (n_jumps, <=, 2);
}

/* The centre of mass of salmon's error area lies above the valley of its curve. */
static void
test_leader_ends_in_its_area (void)
{
  g_autoptr (BsDocument) document = document_from_example ("two-bumps");
  g_autoptr (BsCanvas) canvas = bs_canvas_new ();

  build_document (document, canvas);
  for (guint k = 0; k < 2; k++)
    {
      const BsClasses *classes = &bs_decision (bs_document_get_problem (document))->classes;
      Place place = { "joint", BS_LAYER_LABELS, k ? "class 1 as 0" : "class 0 as 1" };
      BsPoint end = require_mark (canvas, place, BS_MARK_LINE, 0)->data[0];

      g_assert_cmpfloat (end.y, <, 0.7 * classes->priors[k] * exp (bs_density_log_pdf (classes->densities[k], end.x)));
    }
}

int
main (int argc, char **argv)
{
  static const Drag prior = {
    "sea-bass-salmon", "salmon.prior", 0.2, 0.6, { "joint", BS_LAYER_LABELS, "class 1 as 0" }
  };
  static const Drag shape = { "sum-of-logs", "prior.shape", 1, 6, { "log", BS_LAYER_LABELS, "total" } };

  g_test_init (&argc, &argv, NULL);
  bs_system_start (argv);
  g_test_add_func ("/texts/many-long-names", test_many_long_names);
  g_test_add_func ("/texts/leader-ends-in-its-area", test_leader_ends_in_its_area);
  g_test_add_func ("/texts/overlapping-classes", test_overlapping_classes);
  g_test_add_data_func ("/texts/error-label-in-a-drag", &prior, test_drag);
  g_test_add_data_func ("/texts/curve-label-in-a-drag", &shape, test_drag);
  g_test_add_data_func ("/texts/examples-in-english", "en", test_examples);
  g_test_add_data_func ("/texts/examples-in-korean", "ko", test_examples);
  return g_test_run ();
}
