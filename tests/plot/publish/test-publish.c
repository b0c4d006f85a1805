#include "model/numbers.h"
#include "model/retouch-edits.h"
#include "plot/publish/frames.h"
#include "plot/publish/publish.h"
#include "support/close.h"
#include "support/drive.h"

static char *
html_of (BsDocument *document, BsSweep sweep)
{
  BsScene scene = settle (document);
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) bytes =
      bs_publish (&(BsPublishing){ { BS_FORMAT_HTML, 1200, 800, 1 }, sweep, TRUE }, &scene, NULL, &error);

  g_assert_no_error (error);
  return g_strndup (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));
}

/* The text between two marks, from `*at` on, which moves past it. NULL if there is no more. */
static char *
take_between (const char **at, const char *open, const char *close)
{
  const char *start = strstr (*at, open);

  if (!start)
    return NULL;
  start += strlen (open);
  *at = strstr (start, close);
  return g_strndup (start, *at - start);
}

static guint
count (const char *text, const char *part)
{
  guint n = 0;

  for (; (text = strstr (text, part)); text++)
    n++;
  return n;
}

/* As the page's script does it. */
static char *
join_lines (const char *html, const char *runs)
{
  g_autofree char *stored = take_between (&html, "<template id=\"lines\">", "</template>");
  g_auto (GStrv) lines = g_strsplit (stored, "\n", -1);
  GString *svg = g_string_new (NULL);

  for (char *at = (char *) runs; *at;)
    for (gulong i = strtoul (at, &at, 10), last = strtoul (at + 1, &at, 10); i <= last; i++)
      g_string_append_printf (svg, "%s\n", lines[i]);
  g_string_replace (svg, "&lt;", "<", 0);
  g_string_replace (svg, "&amp;", "&", 0);
  return g_string_free (svg, FALSE);
}

static void
test_sweep (void)
{
  g_autoptr (BsDocument) document = document_from_example ("equal-priors");
  g_autofree char *html = html_of (document, (BsSweep){ "salmon.mean", 10.9, 11.000004 });
  const char *at = html, *picture = html;
  g_autofree char *whole = take_between (&picture, "\" src=\"data:image/svg+xml;base64,", "\"");
  gsize size;
  guint n = 0;

  g_base64_decode_inplace (whole, &size);
  whole[size] = '\0';
  for (char *text; (text = take_between (&at, "<template data-value=\"", "\"")); g_free (text), n++)
    {
      /* Two normals of SD 1, with the other's mean at 13. */
      double mean = g_ascii_strtod (text, NULL), error = erfc ((13 - mean) / 2 / G_SQRT2) / 2;
      g_autofree char *words = take_between (&at, "data-words=\"", "\""),
                      *runs = take_between (&at, "data-wide=\"", "\"");
      g_autofree char *expected = g_strdup_printf ("P(error) = %.2f%%", 100 * error), *svg = join_lines (html, runs);

      assert_holds (words, expected);
      g_assert_cmpint (g_str_equal (svg, whole), ==, mean == 11);
    }
  g_assert_cmpuint (n, ==, 22);
}

static void
test_size (void)
{
  g_autoptr (BsDocument) document = document_from_example ("sea-bass-salmon");
  g_autofree char *html = html_of (document, (BsSweep){ "salmon.prior", 0, 1 });

  g_assert_cmpuint (count (html, "<template data-value"), ==, 52);
  assert_holds (html, "<img alt=\"P(error) = 15.91%");
  assert_holds (html, "<b>0.3333</b>");
  g_assert_cmpuint (strlen (html), <, 2000000);
}

static void
test_steady_axes (void)
{
  g_autoptr (BsDocument) document = document_from_example ("sea-bass-salmon");
  BsScene scene = settle (document);
  g_autoptr (BsFrames) frames =
      bs_frames_new (&scene, &(BsSweep){ "salmon.mean", 2, 24 }, NULL, (BsRange){ 0, 1 }, NULL);
  g_autoptr (BsCanvas) canvas = bs_frames_new_canvas (frames, &BS_EXPORT_DEFAULT);
  BsAxes last = g_array_index (canvas->panels, BsAxes, 0);

  g_assert_true (last.x.range.low < 0 && last.x.range.high > 26);
  for (guint i = 0; i < frames->scenes->len; i++)
    {
      bs_export_build (&BS_EXPORT_DEFAULT, canvas, &g_array_index (frames->scenes, BsScene, i));

      const BsAxes *axes = &g_array_index (canvas->panels, BsAxes, 0);
      g_assert_true (bs_rect_equal (axes->area, last.area));
      g_assert_cmpmem (&axes->x.range, sizeof (BsRange), &last.x.range, sizeof (BsRange));
      g_assert_cmpmem (&axes->y.range, sizeof (BsRange), &last.y.range, sizeof (BsRange));
    }
}

static void
test_text_stays_text (void)
{
  g_autoptr (BsDocument) document = document_from_text (
      "{\"format\": 1, \"title\": \"</title><i>\", \"steps\": [{\"caption\": \"\\\"><i> & %s\", \"kind\": \"decision\","
      "\"classes\": [{\"name\": \"</template><i>\", \"prior\": 0.5, \"density\": {\"family\": \"poisson\", \"rate\": "
      "1}},"
      "{\"name\": \"b\", \"prior\": 0.5, \"density\": {\"family\": \"poisson\", \"rate\": 3}}]}]}");
  g_autofree char *html = html_of (document, (BsSweep){ "</template><i>.rate", 1, 1 + 1e-15 });

  assert_lacks (html, "<i>");
  assert_holds (html, "<title>&lt;/title&gt;&lt;i&gt;</title>");
  assert_holds (html, "alt=\"&quot;&gt;&lt;i&gt; &amp; %s. P(error)");
}

static void
test_hidden_answer (void)
{
  g_autoptr (BsDocument) document = document_from_example ("sea-bass-salmon");
  g_autofree char *shown = html_of (document, (BsSweep){ 0 });

  bs_document_apply (document, BS_EDIT (bs_edit_layer, BS_LAYER_HEADLINE, 0), (BsInput){ 0 }, NULL);

  g_autofree char *hidden = html_of (document, (BsSweep){ 0 });
  assert_holds (shown, "alt=\"P(error) = 15.91%");
  assert_lacks (hidden, "15.91");
}

static void
test_steps (void)
{
  g_autoptr (BsDocument) document = document_from_example ("lesson-estimation");

  bs_document_turn (document, 2);

  g_autofree char *html = html_of (document, (BsSweep){ "degree", 1, 2 });
  g_assert_cmpuint (count (html, "<section>"), ==, 8);
  g_assert_cmpuint (count (html, "<input "), ==, 3);
  g_assert_true (strstr (html, "A gauge reads") < strstr (html, "Ridge regression is the MAP"));
}

static void
test_cancelling (void)
{
  g_autoptr (BsDocument) document = document_from_example ("lesson-decisions");
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  BsScene scene = settle (document);

  g_cancellable_cancel (cancellable);
  for (BsFormat format = BS_FORMAT_PDF; format <= BS_FORMAT_GIF; format++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (bs_publish (&(BsPublishing){ { format, 480, 320, 1 }, { "salmon.prior", 0.1, 0.9 }, TRUE }, &scene,
                                 &(BsProgress){ cancellable }, &error));
      g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/publish/sweep", test_sweep);
  g_test_add_func ("/publish/size", test_size);
  g_test_add_func ("/publish/steady-axes", test_steady_axes);
  g_test_add_func ("/publish/text-stays-text", test_text_stays_text);
  g_test_add_func ("/publish/hidden-answer", test_hidden_answer);
  g_test_add_func ("/publish/steps", test_steps);
  g_test_add_func ("/publish/cancelling", test_cancelling);
  return g_test_run ();
}
