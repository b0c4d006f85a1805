#include "cli/run.h"
#include "io/examples.h"
#include "model/decision/decision.h"
#include "plot/publish/publish.h"
#include "support/close.h"
#include "support/files.h"
#include "support/marks.h"

static GBytes *
export_document (BsDocument *document, BsExport export)
{
  g_autoptr (GError) error = NULL;
  BsScene scene = settle (document);
  GBytes *bytes = bs_publish (&(BsPublishing){ export }, &scene, NULL, &error);

  g_assert_no_error (error);
  return bytes;
}

static gboolean
contains (GBytes *bytes, const char *text)
{
  return find_in_bytes (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), text) != NULL;
}

static void
test_example (gconstpointer name)
{
  static const char *const endings[] = {
    [BS_FORMAT_PNG] = "IEND", [BS_FORMAT_SVG] = "</svg>", [BS_FORMAT_PDF] = "%%EOF"
  };
  g_autoptr (BsDocument) document = document_from_example (name);
  const BsProblem *problem = bs_document_get_problem (document);

  g_assert_nonnull (problem->title);
  g_assert_nonnull (problem->description);
  g_assert_false (settle (document).solution->pending);
  for (BsFormat format = 0; format < G_N_ELEMENTS (endings); format++)
    {
      g_autoptr (GBytes) bytes =
          export_document (document, (BsExport){ format, 480, 360, 1, { .theme = (BsTheme) format } });

      g_assert_true (contains (bytes, endings[format]));
      g_assert_cmpuint (g_bytes_get_size (bytes), >, 3000);
    }

  g_autoptr (GBytes) table = export_document (document, (BsExport){ BS_FORMAT_CSV, 1200, 800, 1 });
  g_assert_cmpuint (g_bytes_get_size (table), >, sizeof "panel,curve,x,y\n");
}

static void
test_resolution (void)
{
  g_autoptr (BsDocument) document = document_from_example ("sea-bass-salmon");
  g_autoptr (GBytes) bytes = export_document (document, (BsExport){ BS_FORMAT_PNG, 336, 312, 3.125 });
  gsize size;
  const void *png = g_bytes_get_data (bytes, &size);

  g_assert_cmpuint (png_number (png, size, "IHDR", 0), ==, 1050);
  g_assert_cmpuint (png_number (png, size, "IHDR", 4), ==, 975);

  /* 300 to the inch is 11,811 to the metre. */
  g_assert_cmpuint (png_number (png, size, "pHYs", 0), ==, 11811);
  g_assert_cmpuint (png_number (png, size, "pHYs", 4), ==, 11811);
  g_assert_cmpuint (png_number (png, size, "pHYs", 8) >> 24, ==, 1);
}

/* What a figure does not show must not change a byte of it. */
static void
test_no_hidden_data (void)
{
  static const char pattern[] = "{'format': 1, 'kind': 'decision', 'title': '%s', 'description': '%s', 'classes': ["
                                " {'name': 'a', 'prior': 0.5, 'density': {'family': 'normal', 'mean': 0, 'sd': 1}},"
                                " {'name': 'b', 'prior': 0.5, 'density': {'family': 'normal', 'mean': 1, 'sd': 1}}]}";
  g_autofree char *plain = g_strdup_printf (pattern, "", ""), *secret = g_strdup_printf (pattern, "secret", "secret");
  g_autoptr (BsDocument) a = document_from_text (plain), b = document_from_text (secret);

  for (BsFormat format = 0; format <= BS_FORMAT_PDF; format++)
    {
      g_autoptr (GBytes) first = export_document (a, (BsExport){ format, 480, 360, 1 });
      g_autoptr (GBytes) second = export_document (b, (BsExport){ format, 480, 360, 1 });

      /* Cairo numbers an SVG's parts across the whole process. */
      if (format != BS_FORMAT_SVG)
        g_assert_true (g_bytes_equal (first, second));
      for (const char *const *word = (const char *const[]){ "secret", "CreationDate", "tEXt", "tIME", "<!--", NULL };
           *word; word++)
        g_assert_false (contains (second, *word));
    }
}

static void
test_curves (void)
{
  g_free (scratch_file (
      "in.bayes",
      "{\"format\": 1, \"kind\": \"decision\", \"view\": {\"panels\": [\"joint\"]}, \"classes\": ["
      " {\"name\": \"=1+1\", \"prior\": 0.25, \"density\": {\"family\": \"normal\", \"mean\": 0, \"sd\": 1}},"
      " {\"name\": \"b\", \"prior\": 0.75, \"density\": {\"family\": \"laplace\", \"location\": 1, \"scale\": 2}}]}"));
  g_free (run ("$B export in.bayes -o out.csv", 0));

  g_autofree char *text = file_text ("out.csv");
  g_auto (GStrv) lines = g_strsplit (g_strchomp (text), "\n", -1);
  guint counts[2] = { 0 };

  g_assert_cmpstr (lines[0], ==, "panel,curve,x,y");
  for (char **line = lines + 1; *line; line++)
    {
      g_auto (GStrv) cells = g_strsplit (*line, ",", -1);
      double x = g_ascii_strtod (cells[2], NULL), y = g_ascii_strtod (cells[3], NULL);
      gboolean second = g_str_equal (cells[1], "b");

      g_assert_cmpstr (cells[0], ==, "joint");
      g_assert_cmpstr (cells[1], ==, second ? "b" : "'=1+1");
      assert_close (y, second ? 0.75 / 4 * exp (-fabs (x - 1) / 2) : 0.25 * exp (-x * x / 2) / sqrt (2 * G_PI), 1e-12);
      counts[second]++;
    }
  g_assert_cmpuint (MIN (counts[0], counts[1]), >, 30);
}

/* The x of the table's last row in this panel. */
static double
last_x (BsDocument *document, const char *panel)
{
  g_autoptr (GBytes) bytes = export_document (document, (BsExport){ BS_FORMAT_CSV, 1200, 800, 1 });
  g_autofree char *text = g_strndup (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));
  g_auto (GStrv) cells = g_strsplit (g_strrstr (text, panel), ",", 4);

  return g_ascii_strtod (cells[2], NULL);
}

/* A logarithmic axis is exported as its ticks read. */
static void
test_table_units (void)
{
  g_autoptr (BsDocument) line = document_from_example ("sea-bass-salmon");
  g_autoptr (BsDocument) plane = document_from_example ("iris");
  g_autoptr (BsCanvas) canvas = bs_canvas_new ();

  show_all_panels (line);
  assert_close (last_x (line, "\nsimulation"), 1000, 1e-9);

  g_autoptr (BsProblem) logged = bs_problem_copy (bs_document_get_problem (plane));
  ((BsDecision *) logged)->inputs.scales[2] = (BsTransform){ BS_TRANSFORM_LOG };
  bs_document_replace (plane, logged, bs_document_get_view (plane));
  build_document (plane, canvas);
  assert_close (log (last_x (plane, "\nmarginal-across")), find_axes (canvas, "regions")->x.range.high, 0.01);
}

static guint
count_files (void)
{
  g_autoptr (GDir) dir = g_dir_open (g_get_home_dir (), 0, NULL);
  guint n = 0;

  while (g_dir_read_name (dir))
    n++;
  return n;
}

/* `before` is for the shell. */
static void
assert_write_fails (const char *before, const char *path, const char *cause)
{
  g_autofree char *line = g_strdup_printf ("%s $B %s --example sea-bass-salmon -o %s", before,
                                           g_str_has_suffix (path, ".bayes") ? "save" : "export", path);
  g_autofree char *message = run (line, 1);

  assert_holds (message, path);
  assert_holds (message, cause);
}

static void
test_failed_write (gconstpointer name)
{
  g_autofree char *lost = g_strconcat ("missing/", name, NULL);

  assert_write_fails ("", lost, "No such file");
  skip_on_windows ("no device that is always full, and no limit on a file's size");

  make_link ("/dev/full", name);
  assert_write_fails ("", name, "No space left");
  g_assert_cmpint (g_unlink (name), ==, 0);

  /* This one fails part of the way through, as a disk that fills up does. */
  g_free (scratch_file (name, "earlier"));

  guint n_files = count_files ();
  assert_write_fails ("ulimit -f 1;", name, "File too large");
  assert_file_holds (name, "earlier");
  g_assert_cmpuint (count_files (), ==, n_files);
}

int
main (int argc, char **argv)
{
  init_in_scratch_home (&argc, &argv);
  g_assert_cmpint (g_chdir (g_get_home_dir ()), ==, 0);
  g_test_add_func ("/export/resolution", test_resolution);
  g_test_add_func ("/export/table-units", test_table_units);
  g_test_add_func ("/export/no-hidden-data", test_no_hidden_data);
  g_test_add_func ("/export/curves", test_curves);
  g_test_add_data_func ("/failed-write/document", "out.bayes", test_failed_write);
  g_test_add_data_func ("/failed-write/png", "out.png", test_failed_write);
  g_test_add_data_func ("/failed-write/pdf", "out.pdf", test_failed_write);
  for (const char *const *name = bs_example_names; *name; name++)
    {
      g_autofree char *path = g_strconcat ("/examples/", *name, NULL);

      g_test_add_data_func (path, *name, test_example);
    }
  return g_test_run ();
}
