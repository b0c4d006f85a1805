/* SVG holds real text, and another program draws it as Bayescope draws its PNG. */
#include "cli/run.h"
#include "support/files.h"

#define BLOCK 8

static void
add_text (GMarkupParseContext *context, const char *text, gsize length, gpointer words, GError **error)
{
  if (g_slist_find_custom ((GSList *) g_markup_parse_context_get_element_stack (context), "text",
                           (GCompareFunc) strcmp))
    g_string_append_len (words, text, (gssize) length);
}

static void
end_text (GMarkupParseContext *context, const char *element, gpointer words, GError **error)
{
  if (g_str_equal (element, "text"))
    g_string_append_c (words, '\n');
}

/* Of a.svg, which the line writes: one for each text element. */
static char *
words_of (const char *line)
{
  GString *words = g_string_new ("\n");
  g_autoptr (GMarkupParseContext) context =
      g_markup_parse_context_new (&(GMarkupParser){ NULL, end_text, add_text }, 0, words, NULL);

  g_free (run (line, 0));

  g_autofree char *svg = file_text ("a.svg");
  g_assert_true (g_markup_parse_context_parse (context, svg, -1, NULL)
                 && g_markup_parse_context_end_parse (context, NULL));
  return g_string_free (words, FALSE);
}

/* The greatest difference between the two pictures' means over a block, in any channel. */
static double
worst_block (cairo_surface_t *a, cairo_surface_t *b)
{
  int stride = cairo_image_surface_get_stride (a), worst = 0;
  const guint8 *p = cairo_image_surface_get_data (a), *q = cairo_image_surface_get_data (b);

  g_assert_cmpint (stride, ==, cairo_image_surface_get_stride (b));
  g_assert_cmpint (cairo_image_surface_get_height (a), ==, cairo_image_surface_get_height (b));
  for (int top = 0; top + BLOCK <= cairo_image_surface_get_height (a); top += BLOCK)
    for (int left = 0; left + 4 * BLOCK <= stride; left += 4 * BLOCK)
      for (int channel = 0; channel < 3; channel++)
        {
          int sum = 0;

          for (int i = 0; i < BLOCK * BLOCK; i++)
            {
              int at = (top + i / BLOCK) * stride + left + 4 * (i % BLOCK) + channel;

              sum += p[at] - q[at];
            }
          worst = MAX (worst, abs (sum));
        }
  return worst / (255.0 * BLOCK * BLOCK);
}

static void
test_like_the_png (void)
{
  static const char *const sources[] = {
    "--example sea-bass-salmon --at 12",
    "--example ridge --theme dark",
    "shaded.bayes",
  };

  g_autoptr (BsDocument) shaded =
      document_from_text ("{'format': 1, 'kind': 'decision', 'view': {'shading': 1}, 'classes': ["
                          "{'name': '$\\\\hat\\\\theta_1^2$', 'prior': 0.5, 'density': {'family': 'normal', 'mean': "
                          "[0, 0], 'covariance': [[1, 0], [0, 1]]}},"
                          "{'name': '$\\\\mathbf{W^{MM}_{M}}$', 'prior': 0.5, 'density': {'family': 'normal', 'mean': "
                          "[3, 1], 'covariance': [[2, 0], [0, 1]]}}],"
                          "'figure': {'typeface': 'serif', 'hide': ['labels']}}");
  g_autofree char *text = document_to_text (shaded);

  g_free (scratch_file ("shaded.bayes", text));
  for (guint i = 0; i < G_N_ELEMENTS (sources); i++)
    {
      g_autofree char *line =
          g_strdup_printf ("for f in png svg; do $B export %s --size 640x480 --scale 2 -o a.$f; done"
                           " && rsvg-convert a.svg -o b.png",
                           sources[i]);

      g_free (run (line, 0));

      cairo_surface_t *ours = cairo_image_surface_create_from_png ("a.png"),
                      *theirs = cairo_image_surface_create_from_png ("b.png");
      g_assert_cmpfloat (worst_block (ours, theirs), <, 0.2);
      cairo_surface_destroy (ours);
      cairo_surface_destroy (theirs);
    }
}

static void
test_text_from_a_table (void)
{
  g_free (scratch_file ("a.csv",
                        "k,$x_1$\n$a^2$,1\n$a^2$,2\n$a^2$,3\n<b>&$5 to $10,4\n<b>&$5 to $10,5\n<b>&$5 to $10,7\n"));

  g_autofree char *words =
      words_of ("$B save a.csv --class k --feature '$x_1$' --family normal --no-rows | $B export - -o a.svg");
  assert_holds (words, "\n$x_1$\n");
  assert_holds (words, "\ndecide $a^2$\n");
  assert_holds (words, "\n<b>&$5 to $10\n");

  g_autofree char *typed = words_of ("$B save --example equal-priors | sed 's/salmon/$a^2$/' | $B export - -o a.svg");
  assert_holds (typed, "\ndecide a2\n");
}

static void
test_hiding_and_working (void)
{
  g_autofree char *words = words_of ("$B export --example equal-priors --hide headline,errors --working -o a.svg");
  g_autofree char *refusal = run ("$B export --example equal-priors --hide answer -o a.svg", 2);

  assert_lacks (words, "P(error) = ");
  assert_lacks (words, "taken for");
  assert_holds (words, "\ndecide salmon\n");
  /* Φ(−1). */
  assert_holds (words, "\n15.87%\n");
  assert_holds (refusal, "choose from headline, regions");
}

int
main (int argc, char **argv)
{
  init_in_scratch_home (&argc, &argv);
  g_assert_cmpint (g_chdir (g_get_home_dir ()), ==, 0);
  g_test_add_func ("/svg/like-the-png", test_like_the_png);
  g_test_add_func ("/svg/text-from-a-table", test_text_from_a_table);
  g_test_add_func ("/svg/hiding-and-working", test_hiding_and_working);
  return g_test_run ();
}
