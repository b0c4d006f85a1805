#include "support/drive.h"

#include "io/document-json.h"
#include "io/examples.h"
#include "io/file.h"
#include "io/json.h"
#include "model/report.h"
#include "plot/figure.h"
#include "support/clock.h"

#include <glib/gstdio.h>

#define WIDTH 1200
#define HEIGHT 800

static const BsStyle window_style = { .interactive = TRUE, .with_probe = TRUE };

static BsProblem *
read_text (const char *json, BsView *view, GError **error)
{
  g_autoptr (GBytes) bytes =
      g_bytes_new_take (g_strdelimit (g_strdup (json), strchr (json, '"') ? "" : "'", '"'), strlen (json));

  return bs_document_read (bytes, "test.bayes", view, error);
}

BsDocument *
document_from_text (const char *json)
{
  g_autoptr (GError) error = NULL;
  BsView view;
  g_autoptr (BsProblem) problem = read_text (json, &view, &error);

  g_assert_no_error (error);
  return bs_document_new (problem, &view);
}

BsDocument *
document_from_example (const char *name)
{
  g_autoptr (GError) error = NULL;
  BsView view;
  g_autoptr (BsProblem) problem = bs_example_load (name, &view, &error);

  g_assert_no_error (error);
  return bs_document_new (problem, &view);
}

char *
refusal_of (const char *json)
{
  g_autoptr (GError) error = NULL;
  BsView view;

  if (read_text (json, &view, &error))
    g_error ("not refused: %s", json);
  return g_strdup (error->message);
}

GBytes *
saved_bytes (const BsProblem *problem, const BsView *view, gboolean with_rows, GError **error)
{
  g_autofree char *folder = g_dir_make_tmp ("bayescope-XXXXXX", NULL);
  g_autofree char *path = g_build_filename (folder, "saved.bayes", NULL);
  gboolean saved = bs_document_save (problem, view, with_rows ? 0 : BS_SAVE_NO_ROWS, path, error);
  GBytes *bytes = saved ? bs_file_read (path, NULL, error) : NULL;

  g_unlink (path);
  g_rmdir (folder);
  return bytes;
}

char *
document_to_text (BsDocument *document)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) bytes =
      saved_bytes (bs_document_get_problem (document), bs_document_get_view (document), TRUE, &error);

  g_assert_no_error (error);
  return g_strndup (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));
}

BsScene
settle (BsDocument *document)
{
  for (;;)
    {
      BsScene scene = bs_document_get_scene (document);

      if (isnan (bs_document_get_progress (document)))
        return scene;
      g_main_context_iteration (NULL, TRUE);
    }
}

double
result (BsDocument *document, const char *path)
{
  g_autoptr (GBytes) bytes = bs_results_write (settle (document).solution, NULL, 0);
  g_autoptr (json_t) root =
      json_loadb (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), JSON_DECODE_INT_AS_REAL, NULL);
  g_auto (GStrv) steps = g_strsplit (path, "/", -1);
  json_t *json = root;

  for (char **step = steps; *step; step++)
    json = json_is_array (json) ? json_array_get (json, g_ascii_strtoull (*step, NULL, 10))
                                : json_object_get (json, *step);
  if (!json_is_number (json) && !json_is_null (json))
    g_error ("the results have no number at %s", path);
  return json_is_null (json) ? NAN : json_number_value (json);
}

static gboolean
is_edit (const BsEdit *edit, const char *key, int i, int j)
{
  return edit->apply && g_str_equal (edit->key, key) && edit->i == i && edit->j == j;
}

static BsForm *
find_control (BsDocument *document, const char *key, int i, int j, const BsControl **control)
{
  BsScene scene = settle (document);

  for (int of_view = 0; of_view < 2; of_view++)
    {
      g_autoptr (BsForm) form = of_view ? bs_form_new_for_view (&scene) : bs_form_new (&scene);

      for (guint k = 0; k < form->controls->len; k++)
        if (is_edit (&(*control = form->controls->pdata[k])->edit, key, i, j))
          return g_steal_pointer (&form);
    }
  g_error ("there is no control %s %d %d", key, i, j);
}

gboolean
use_control (BsDocument *document, const char *key, int i, int j, BsInput input, GError **error)
{
  const BsControl *control;
  g_autoptr (BsForm) form = find_control (document, key, i, j, &control);

  return bs_document_apply (document, control->edit, input, error);
}

void
choose (BsDocument *document, const char *key, int i, const char *label)
{
  const BsControl *control;
  g_autoptr (BsForm) form = find_control (document, key, i, 0, &control);
  guint index;

  g_assert_true (g_ptr_array_find_with_equal_func (control->choices, label, g_str_equal, &index));
  g_assert_true (bs_document_apply (document, control->edit, (BsInput){ index }, NULL));
}

static void
draw_scene (BsCanvas *canvas, cairo_surface_t *surface, const BsScene *scene)
{
  cairo_t *cr = cairo_create (surface);

  bs_figure_build (canvas, WIDTH, HEIGHT, scene, &window_style);
  bs_paint (canvas, cr);
  g_assert_cmpint (cairo_status (cr), ==, CAIRO_STATUS_SUCCESS);
  cairo_destroy (cr);
  cairo_surface_flush (surface);
}

cairo_surface_t *
draw_document (BsDocument *document, BsCanvas *canvas)
{
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, WIDTH, HEIGHT);
  BsScene scene = settle (document);

  draw_scene (canvas, surface, &scene);
  return surface;
}

void
build_document (BsDocument *document, BsCanvas *canvas)
{
  BsScene scene = settle (document);

  bs_figure_build (canvas, WIDTH, HEIGHT, &scene, &window_style);
}

const BsMark *
find_mark (const BsCanvas *canvas, const char *panel, BsLayer layer, const char *key, BsMarkKind kind, guint nth)
{
  for (guint i = 0; i < canvas->marks->len; i++)
    {
      const BsMark *mark = &g_array_index (canvas->marks, BsMark, i);

      if (g_strcmp0 (mark->panel, panel) == 0 && mark->tag.layer == layer && g_str_equal (mark->tag.key, key)
          && mark->kind == kind && nth-- == 0)
        return mark;
    }
  return NULL;
}

char *
figure_words (BsDocument *document)
{
  g_autoptr (BsCanvas) canvas = bs_canvas_new ();
  GString *words = g_string_new (NULL);

  build_document (document, canvas);
  for (guint i = 0; i < canvas->marks->len; i++)
    if (g_array_index (canvas->marks, BsMark, i).kind == BS_MARK_TEXT)
      g_string_append_printf (words, "%s\n", g_array_index (canvas->marks, BsMark, i).text);
  return g_string_free (words, FALSE);
}

char *
all_words (BsDocument *document)
{
  BsScene scene = settle (document);
  g_autofree char *text = bs_scene_to_text (&scene, scene.view.probe, 1), *figure = figure_words (document);

  return g_strconcat (text, figure, NULL);
}

void
assert_holds (const char *text, const char *part)
{
  if (!strstr (text, part))
    g_error ("“%s” is not in: %s", part, text);
}

void
assert_says (BsDocument *document, const char *words)
{
  BsScene scene = settle (document);
  g_autofree char *text = bs_scene_to_text (&scene, NULL, 0);

  assert_holds (text, words);
}

void
assert_lacks (const char *text, const char *part)
{
  if (strstr (text, part))
    g_error ("“%s” is in: %s", part, text);
}

const BsHandle *
find_handle (const BsCanvas *canvas, const char *key, int i, int j)
{
  for (guint k = 0; k < canvas->handles->len; k++)
    if (is_edit (&g_array_index (canvas->handles, BsHandle, k).edit, key, i, j))
      return &g_array_index (canvas->handles, BsHandle, k);
  g_error ("there is no handle %s %d %d", key, i, j);
}

void
drag_handle (BsDocument *document, const char *key, int i, int j, double x, double y)
{
  g_autoptr (BsCanvas) canvas = bs_canvas_new ();
  g_autoptr (GError) error = NULL;

  build_document (document, canvas);
  bs_document_apply (document, find_handle (canvas, key, i, j)->edit, (BsInput){ x, y }, &error);
  g_assert_no_error (error);
}

typedef struct
{
  BsScene scene;
  const BsControl *slider;
  gboolean quick;
  BsSolution *last;
  BsCanvas *canvas;
  cairo_surface_t *surface;
} Frames;

static void
draw_frame (guint run, gpointer data)
{
  Frames *frames = data;
  const BsControl *slider = frames->slider;
  double position = bs_scale_position (slider->scale, slider->range, slider->value) + 0.1 * sin (0.1 * run + 0.1);
  BsChange change = { frames->scene.solution->problem, frames->scene.solution, frames->scene.view,
                      .input = { bs_scale_value (slider->scale, slider->range, position) } };

  g_assert_true (bs_edit_apply (&slider->edit, &change, NULL));

  BsSolution *solution = bs_problem_solve (change.result ? change.result : change.base,
                                           &(BsSolveRequest){ &change.view, frames->last, frames->quick });
  frames->canvas->dragging = run > 0;
  draw_scene (frames->canvas, frames->surface, &(BsScene){ solution, change.view });
  bs_solution_unref (frames->last);
  bs_problem_unref (change.result);
  frames->last = solution;
}

double
bench_frames (const char *job, BsDocument *document, const char *key, int i, int j, gboolean quick)
{
  g_autoptr (BsCanvas) canvas = bs_canvas_new ();
  Frames frames = { settle (document), .quick = quick, .canvas = canvas };
  g_autoptr (BsForm) form = find_control (document, key, i, j, &frames.slider);

  frames.last = bs_solution_ref (frames.scene.solution);
  frames.surface = draw_document (document, canvas);

  double median = bench (job, 63, draw_frame, &frames);
  cairo_surface_destroy (frames.surface);
  bs_solution_unref (frames.last);
  return median;
}
