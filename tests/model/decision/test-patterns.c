/* Independent binary features, typed in and shown as their patterns. */
#include "io/blanks.h"
#include "model/decision/decision.h"
#include "support/marks.h"

static const double p[] = { 0.8, 0.7, 0.4 }, q[] = { 0.5, 0.1, 0.6 };

static BsDocument *
document_from_blank (const char *key)
{
  BsView view;
  g_autoptr (BsProblem) problem = bs_blank_load (key, &view);

  return bs_document_new (problem, &view);
}

/* Six numbers, into the cells that the sidebar shows at once. */
static BsDocument *
type_table (void)
{
  BsDocument *document = document_from_blank ("binary");

  for (int i = 0; i < 3; i++)
    for (int k = 0; k < 2; k++)
      g_assert_true (use_control (document, i ? "edit_chance" : "bs_edit_parameter",
                                  (i ? i - 1 : 0) * BS_MAX_CLASSES + k, 1, (BsInput){ (k ? q : p)[i], .typed = TRUE },
                                  NULL));
  return document;
}

static void
probe (BsDocument *document, const char *text)
{
  g_assert_true (bs_document_apply (document, BS_EDIT (bs_edit_probe, 0, 0), (BsInput){ .text = text }, NULL));
}

static double
chance (const double *ones, const char *pattern)
{
  double product = 1;

  for (guint i = 0; i < 3; i++)
    product *= pattern[i] == '?' ? 1 : pattern[i] == '1' ? ones[i] : 1 - ones[i];
  return product;
}

/* The axis has these patterns, and each bar is the product of its features' chances. */
static void
assert_bars (BsDocument *document, const char *const *patterns)
{
  g_autoptr (BsCanvas) canvas = bs_canvas_new ();
  g_autofree char *words = figure_words (document);
  guint n = g_strv_length ((GStrv) patterns), n_series = 0;

  build_document (document, canvas);
  for (guint i = 0; i < n; i++)
    assert_holds (words, patterns[i]);
  for (guint m = 0; m < canvas->marks->len; m++)
    {
      const BsMark *mark = &g_array_index (canvas->marks, BsMark, m);

      if (g_strcmp0 (mark->panel, "joint") != 0 || mark->tag.layer != BS_LAYER_CURVES || !mark->text
          || mark->kind == BS_MARK_TEXT)
        continue;
      g_assert_cmpuint (mark->n_data, ==, n);
      for (guint i = 0; i < n; i++)
        assert_close (mark->data[i].y, chance (n_series ? q : p, patterns[i]) / 2, 1e-12);
      n_series++;
    }
  g_assert_cmpuint (n_series, ==, 2);
}

static void
test_typed (void)
{
  g_autoptr (BsDocument) document = type_table ();

  assert_bars (document, (const char *[]){ "000", "001", "010", "011", "100", "101", "110", "111", NULL });
  assert_says (document, "Decide ω₁ at 010, 011, 110, 111. Decide ω₂ at 000, 001, 100, 101.");
  /* The weight of x₂ is ln 21. */
  assert_says (document, "3.045");
  assert_close (result (document, "error"), 0.2, 1e-12);
}

static void
test_missing (void)
{
  g_autoptr (BsDocument) document = type_table ();

  probe (document, "1?0");
  assert_bars (document, (const char *[]){ "0?0", "0?1", "1?0", "1?1", NULL });
  assert_says (document, "Without x₂, P(error) is 35%.");
  probe (document, "(1, 0, ?)");
  assert_bars (document, (const char *[]){ "00?", "01?", "10?", "11?", NULL });
  probe (document, "? 1 0");
  assert_bars (document, (const char *[]){ "?00", "?01", "?10", "?11", NULL });

  /* Dragging the probe to another pattern leaves the feature missing, and so does saving. */
  drag_handle (document, "edit_pattern", 0, 0, 1.2, 0);

  g_autofree char *saved = document_to_text (document);
  g_autoptr (BsDocument) opened = document_from_text (saved);
  const double *x = bs_document_get_view (opened)->probe;
  g_assert_true (x[0] == BS_UNKNOWN && x[1] == 0 && x[2] == 1);
  probe (document, "?, ?, ?");
  assert_bars (document, (const char *[]){ "???", NULL });
}

static void
test_beside_a_number (void)
{
  g_autoptr (BsDocument) document = document_from_blank ("decision");
  double shift = log (3) / 2;

  g_assert_true (use_control (document, "bs_edit_add_factor", 0, 0, (BsInput){ 1 }, NULL));
  assert_close (result (document, "error"), 0.75 * normal_cdf (-1 - shift, 0, 1) + 0.25 * normal_cdf (shift - 1, 0, 1),
                1e-12);

  g_autofree char *words = figure_words (document);
  assert_holds (words, "of these cases");
  assert_lacks (words, "of all");
  g_assert_true (use_control (document, "remove_factor", 0, 0, (BsInput){ 1 }, NULL));
  assert_close (result (document, "error"), normal_cdf (-1, 0, 1), 1e-12);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/patterns/typed", test_typed);
  g_test_add_func ("/patterns/missing", test_missing);
  g_test_add_func ("/patterns/beside-a-number", test_beside_a_number);
  return g_test_run ();
}
