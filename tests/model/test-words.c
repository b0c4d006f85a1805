/* Each sentence is true of the numbers beside it, and names in it stay text. */
#include "model/view.h"
#include "support/drive.h"

#include <pango/pangocairo.h>

#define NORMAL(mean, sd) "{'family': 'normal', 'mean': " #mean ", 'sd': " #sd "}"
#define UNIFORM(low, high) "{'family': 'uniform', 'low': " #low ", 'high': " #high "}"
#define EXPONENTIAL(rate) "{'family': 'exponential', 'rate': " #rate "}"
#define ROUND(x, y) "{'family': 'normal', 'mean': [" #x ", " #y "], 'covariance': [[1, 0], [0, 1]]}"
#define CHANCES(...) "{'family': 'categorical', 'probabilities': [" #__VA_ARGS__ "]}"
#define NAMED(a, p, first, b, q, second, more)                                                                         \
  "{'format': 1, 'kind': 'decision', 'classes': [{'name': '" a "', 'prior': " #p ", 'density': " first "}, "           \
  "{'name': '" b "', 'prior': " #q ", 'density': " second "}]" more "}"
#define TWO(first, second, more) NAMED ("a", 0.5, first, "b", 0.5, second, more)
#define OWN ", 'rule': {'kind': 'regions', 'boundaries': [1.2345], 'decide': ['a', 'b']}"
#define FITTED ", 'fit': {'family': 'normal'}"
#define FIVE_READINGS                                                                                                  \
  "{'format': 1, 'kind': 'estimation', 'likelihood': {'family': 'normal'}, 'prior': {'family': 'flat'}, "              \
  "'observations': [22.9, 24.6, 31.5, 27.1, 46.5], 'view': {'probe': "

static const struct
{
  const char *document, *says, *never;
} sentences[] = {
  /* Costs and errors. */
  { TWO (NORMAL (0, 1), NORMAL (2, 1), ", 'loss': [[0, 4], [1.6, 0]]"), "cost on priors alone: 0.8" },
  { TWO (NORMAL (0, 1), NORMAL (2, 1), ", 'reject_cost': 0.1"), "Least error without rejecting", "Least possible" },
  /* Φ(−1) = 15.87% of a class is 7.933% of all cases. */
  { TWO (NORMAL (0, 1), NORMAL (2, 1), ""), "a taken for b:\n7.93% of all cases" },
  { TWO (NORMAL (0, 1), NORMAL (2, 1), ""), "shares of all cases. The mistakes add up to P(error).\n"
                                            "  when it is       a       b\n  decide a    42.07%  7.933%" },
  { TWO (NORMAL (0, 1), NORMAL (9, 1), ""), ">99.99%", "100.0%" },

  /* What rounding leaves of 0. */
  { NAMED ("a", 0.1, NORMAL (-0.3, 1), "b", 0.9, NORMAL (0.3, 1),
           ", 'loss': [[0, 1], [9, 0]], 'view': {'panels': ['ratio']}"),
    "threshold 0\n", "e-1" },
  { NAMED ("a", 0.25, NORMAL (-1, 1), "b", 0.75, NORMAL (1, 1), ", 'loss': [[0, 0.1], [0.3, 0]]"), "x < 0,", "e-1" },
  { "{'format': 1, 'kind': 'regression', 'x': [0.1, 0.2, 0.3, 0.7], 'y': [0.3, 0.6, 0.9, 2.1]}", "y = 3\u202fx" },

  /* The rule, to the ends of its regions. */
  { TWO (EXPONENTIAL (2), EXPONENTIAL (1), OWN), "Bayes: 0.6931", "Bayes: 0\n" },
  { TWO (NORMAL (0, 1), NORMAL (2, 1), OWN), "Decide a when x ≤ 1.2345, otherwise b" },
  { TWO (NORMAL (2, 1), NORMAL (0, 1), ""), "Decide b when x ≤ 1, otherwise a" },
  { TWO (UNIFORM (0, 2), UNIFORM (3, 4), ""), "Decide a when x ≤ 2. Decide b when x ≥ 3.", "otherwise" },
  /* The roots of 3x² − 236x + 3996 − 8 ln 2 = 0 are 24.60 and 54.06. */
  { TWO (NORMAL (10, 2), NORMAL (32, 1), ""), "Decide a when x < 24.60, otherwise b", "above 54.06" },
  { TWO (NORMAL (10, 2), NORMAL (32, 1), FITTED), "Decide b when 24.60 < x ≤ 54.06, otherwise a" },
  { TWO (NORMAL (10, 2), NORMAL (32, 1), FITTED), "decide a above 54.06" },

  /* Ties. */
  { TWO (UNIFORM (0, 2), UNIFORM (1, 3), ""), "otherwise b  ·  ties go to b" },
  { TWO (CHANCES (0.2, 0.3, 0.5), CHANCES (0.2, 0.5, 0.3), ", 'outcomes': ['u', 'v', 'w']"), "ties go to b" },
  { TWO (ROUND (0, 0), ROUND (0, 0), ""), "“decide a” and “decide b” are equally good" },
  { TWO (NORMAL (0, 1), NORMAL (2, 1), ", 'rule': {'kind': 'prior'}"), "ties go to b" },
  { TWO (NORMAL (0, 1), NORMAL (2, 1), ", 'view': {'probe': 1}"), "Decide b, tied with a", "ties go" },

  { TWO (ROUND (0, 0), ROUND (1, 1), ", 'features': ['x₁', 'width']"), "x₂: width", "x₁: x₁" },

  /* With s² = 72.23, the terms sum to −(5/2)(1 + ln 2πs²), and at θ = 25 the likelihood falls by (1 + 5.52²/s²)^2.5. */
  { FIVE_READINGS "30.52}}", "No θ fits the data better", "against" },
  { FIVE_READINGS "30.52}}", "log-likelihood       −17.79" },
  { FIVE_READINGS "25}}", "they are 0.4148 times as likely here as at the MLE", "against" },
};

static void
test_sentences (void)
{
  for (guint i = 0; i < G_N_ELEMENTS (sentences); i++)
    {
      g_autoptr (BsDocument) document = document_from_text (sentences[i].document);
      g_autofree char *words = all_words (document);

      assert_holds (words, sentences[i].says);
      if (sentences[i].never)
        assert_lacks (words, sentences[i].never);
    }
}

static void
test_first_screen (void)
{
  g_autoptr (BsDocument) document = document_from_example ("sea-bass-salmon");
  g_autofree char *figure = figure_words (document), *all = all_words (document);

  assert_holds (figure, "Decide salmon when lightness < 11.62, otherwise sea bass");
  assert_lacks (figure, "8.666");
  assert_holds (all, "lightness < −8.666");
}

#define ESCAPE "x\\u001b[2Jy"
#define BROKEN "two\\r\\nlines"
#define HEBREW "אורך"
#define ODD_PAIR(first, second, more) NAMED (ESCAPE, 0.5, first, BROKEN, 0.5, second, ", 'title': '" ESCAPE "'" more)

static void
test_names_stay_text (void)
{
  const char *documents[] = {
    ODD_PAIR (NORMAL (0, 1), NORMAL (2, 3), ", 'features': ['" HEBREW "'], 'notes': ['" ESCAPE "']"),
    ODD_PAIR (ROUND (0, 0), ROUND (1, 1), ", 'features': ['" HEBREW "', '" BROKEN "']"),
    ODD_PAIR (CHANCES (0.1, 0.3, 0.6), CHANCES (0.5, 0.4, 0.1),
              ", 'outcomes': ['" HEBREW "', '" BROKEN "', '" ESCAPE "']"),
    "{'format': 1, 'kind': 'regression', 'x': [[1, 0], [2, 1], [3, 5], [4, 1]], 'y': [1, 3, 2, 7], "
    "'features': ['" HEBREW "', '" BROKEN "'], 'response': '" ESCAPE "'}",
  };

  for (guint i = 0; i < G_N_ELEMENTS (documents); i++)
    {
      g_autoptr (BsDocument) document = document_from_text (documents[i]);
      BsView view = *bs_document_get_view (document);

      view.panels = bs_problem_panels (bs_document_get_problem (document));
      bs_document_set_view (document, &view);

      g_autofree char *words = all_words (document), *saved = document_to_text (document);
      assert_holds (words, "x␛[2Jy");
      assert_holds (words, "two lines");
      assert_holds (words, HEBREW);
      g_assert_null (strpbrk (words, "\x1b\r"));
      for (const char *name = strstr (words, HEBREW); name; name = strstr (name + 1, HEBREW))
        {
          g_assert_cmphex (g_utf8_get_char (g_utf8_prev_char (name)), ==, 0x2068);
          g_assert_cmphex (g_utf8_get_char (name + strlen (HEBREW)), ==, 0x2069);
        }
      assert_holds (saved, "\"" HEBREW "\"");
      assert_lacks (saved, "two lines");
    }
}

/* Laid out, a condition still reads from its low end to its high one. */
static void
test_right_to_left_name (void)
{
  g_autofree char *rule = g_strdup_printf ("9.871 < %s < 11.93", bs_name_shown (HEBREW));
  PangoContext *context = pango_font_map_create_context (pango_cairo_font_map_get_default ());
  g_autoptr (PangoLayout) layout = pango_layout_new (context);
  const char *parts[] = { "9.871", HEBREW, "11.93" };
  int before = -1;

  pango_layout_set_text (layout, rule, -1);
  for (guint i = 0; i < G_N_ELEMENTS (parts); i++)
    {
      PangoRectangle place;

      pango_layout_index_to_pos (layout, (int) (strstr (rule, parts[i]) - rule), &place);
      g_assert_cmpint (place.x, >, before);
      before = place.x;
    }
  g_object_unref (context);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/words/sentences", test_sentences);
  g_test_add_func ("/words/first-screen", test_first_screen);
  g_test_add_func ("/words/names-stay-text", test_names_stay_text);
  g_test_add_func ("/words/right-to-left-name", test_right_to_left_name);
  return g_test_run ();
}
