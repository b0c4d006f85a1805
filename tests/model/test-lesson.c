#include "model/lesson.h"
#include "support/close.h"
#include "support/drive.h"

#define COIN                                                                                                           \
  "'kind': 'estimation', 'likelihood': {'family': 'bernoulli'}, 'prior': {'family': 'flat'}, 'observations': [1, 1, "  \
  "1, 0]"
#define LINE "'kind': 'regression', 'x': [0, 1, 2], 'y': [1, 3, 5]"

static const char three_steps[] = "{'format': 1, 'title': 'T', 'steps': [{'caption': 'a', " COIN
                                  "}, {'caption': 'b', " LINE ", 'view': {'digits': 7}}, {'caption': 'c', " COIN "}]}";

/* Such as "a[b]c", with the step on show in brackets. */
static void
assert_steps (BsDocument *document, const char *expected)
{
  const BsProblem *shown = bs_document_get_problem (document);
  g_autoptr (GString) captions = g_string_new (NULL);

  for (guint i = 0; i < bs_lesson_count (shown); i++)
    {
      const char *caption = bs_lesson_problem (shown, i)->caption;

      g_string_append_printf (captions, i == shown->step ? "[%s]" : "%s", caption ? caption : "-");
    }
  g_assert_cmpstr (captions->str, ==, expected);
  g_assert_true (settle (document).solution->problem == shown);
}

static void
set_caption (BsDocument *document, const char *text)
{
  g_assert_true (bs_document_apply (document, BS_EDIT (bs_edit_caption, 0, 0), (BsInput){ .text = text }, NULL));
}

static void
set_digits (BsDocument *document, int digits)
{
  BsView view = *bs_document_get_view (document);

  view.digits = digits;
  bs_document_set_view (document, &view);
}

static void
remove_step (BsDocument *document)
{
  BsView view = *bs_document_get_view (document);
  g_autoptr (BsProblem) problem = bs_lesson_remove (bs_document_get_problem (document), &view);

  bs_document_replace (document, problem, &view);
}

static gboolean
add_steps (BsDocument *document, BsDocument *other)
{
  BsView view = *bs_document_get_view (document);
  g_autoptr (GArray) added = bs_lesson_list (bs_document_get_problem (other), bs_document_get_view (other));
  g_autoptr (BsProblem) problem = bs_lesson_add (bs_document_get_problem (document), &view, added, NULL);

  if (problem)
    bs_document_replace (document, problem, &view);
  return problem != NULL;
}

static void
test_turning (void)
{
  g_autoptr (BsDocument) document = document_from_text (three_steps);

  assert_close (result (document, "mle"), 0.75, 1e-15);
  set_digits (document, 3);
  bs_document_turn (document, 1);
  assert_steps (document, "a[b]c");
  assert_says (document, "y = 1 + 2");
  g_assert_cmpint (bs_document_get_view (document)->digits, ==, 7);
  g_assert_cmpstr (bs_document_get_problem (document)->title, ==, "T");
  bs_document_turn (document, 0);
  g_assert_cmpint (bs_document_get_view (document)->digits, ==, 3);
  g_assert_false (bs_document_is_modified (document) || bs_document_can_undo (document));
  g_assert_cmpuint (bs_lesson_count_rows (bs_document_get_problem (document)), ==, 11);
}

static void
test_undo (void)
{
  g_autoptr (BsDocument) document = document_from_text (three_steps);

  set_caption (document, "A");
  bs_document_turn (document, 1);
  set_digits (document, 9);
  g_assert_true (bs_document_is_modified (document));
  bs_document_undo (document);
  assert_steps (document, "[a]bc");
  g_assert_false (bs_document_is_modified (document));
  bs_document_turn (document, 2);
  bs_document_redo (document);
  assert_steps (document, "[A]bc");

  /* A view is no part of the history, and comes back with its step. */
  bs_document_turn (document, 1);
  g_assert_cmpint (bs_document_get_view (document)->digits, ==, 9);
  set_digits (document, 10);
  remove_step (document);
  assert_steps (document, "A[c]");
  bs_document_undo (document);
  assert_steps (document, "A[b]c");
  g_assert_cmpint (bs_document_get_view (document)->digits, ==, 10);
  bs_document_revert (document);
  assert_steps (document, "[a]bc");
  g_assert_false (bs_document_is_modified (document));
}

static void
test_plain_and_back (void)
{
  g_autoptr (BsDocument) document = document_from_example ("equal-priors");
  g_autoptr (BsDocument) other = document_from_text ("{'format': 1, " LINE "}");
  g_autofree char *before = document_to_text (document);

  add_steps (document, other);
  assert_steps (document, "-[-]");
  set_caption (document, "b");
  bs_document_turn (document, 0);
  remove_step (document);
  assert_steps (document, "[b]");
  remove_step (document);
  assert_steps (document, "");
  assert_says (document, "y = 1 + 2");
  while (bs_document_can_undo (document))
    bs_document_undo (document);

  g_autofree char *after = document_to_text (document);
  g_assert_cmpstr (after, ==, before);
  g_assert_false (bs_document_is_modified (document));
  while (bs_document_can_redo (document))
    bs_document_redo (document);
  assert_says (document, "y = 1 + 2");
}

static void
test_saving (void)
{
  g_autoptr (BsDocument) document = document_from_text (three_steps);

  bs_document_turn (document, 2);
  set_caption (document, " C ");

  BsView view = *bs_document_get_view (document);
  g_autoptr (BsProblem) moved = bs_lesson_move (bs_document_get_problem (document), &view, 1);
  bs_document_replace (document, moved, &view);
  assert_steps (document, "a[C]b");

  g_autofree char *text = document_to_text (document);
  g_autoptr (BsDocument) opened = document_from_text (text);
  assert_steps (opened, "[a]Cb");
  bs_document_turn (opened, 2);
  g_assert_cmpint (bs_document_get_view (opened)->digits, ==, 7);

  g_autofree char *again = document_to_text (opened);
  g_assert_cmpstr (again, ==, text);
}

static void
test_refusals (void)
{
  static const char *const cases[][2] = {
    { "'steps': []", "steps" },
    { "'steps': [3]", "steps[0]" },
    { "'steps': [{" COIN "}], 'kind': 'decision'", "kind" },
    { "'steps': [{" COIN "}, {" COIN ", 'steps': []}]", "step 2: " },
    { "'steps': [{" COIN ", 'caption': 3}]", "step 1: caption" },
    { COIN ", 'caption': 'a'", "caption" },
  };
  g_autoptr (BsDocument) document = document_from_text (three_steps);

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *json = g_strdup_printf ("{'format': 1, %s}", cases[i][0]), *message = refusal_of (json);

      assert_holds (message, cases[i][1]);
    }
  while (add_steps (document, document))
    ;
  g_assert_cmpuint (bs_lesson_count (bs_document_get_problem (document)), ==, 96);
}

/* An example loses its title once it is about something else, but the lesson's title was never the example's. */
static void
test_title_outlives_example (void)
{
  g_autoptr (BsDocument) document = document_from_text (three_steps),
                         example = document_from_example ("sea-bass-salmon");

  g_assert_true (add_steps (document, example));
  g_assert_true (use_control (document, "bs_edit_class_name", 0, 0, (BsInput){ .text = "cod" }, NULL));
  g_assert_null (bs_document_get_problem (document)->description);
  g_assert_cmpstr (bs_document_get_problem (document)->title, ==, "T");
}

/* Saving asks before it writes rows. */
static void
test_pinned_rows_count (void)
{
  g_autoptr (BsDocument) document =
      document_from_text ("{'format': 1, 'kind': 'regression', 'x': [], 'y': [], 'figure': {'pins': [{'name': 'p', "
                          "'x': [0, 1, 2], 'y': [1, 3, 5]}]}}");

  g_assert_cmpuint (bs_lesson_count_rows (bs_document_get_problem (document)), ==, 3);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/lesson/turning", test_turning);
  g_test_add_func ("/lesson/undo", test_undo);
  g_test_add_func ("/lesson/plain-and-back", test_plain_and_back);
  g_test_add_func ("/lesson/saving", test_saving);
  g_test_add_func ("/lesson/refusals", test_refusals);
  g_test_add_func ("/lesson/title-outlives-example", test_title_outlives_example);
  g_test_add_func ("/lesson/pinned-rows-count", test_pinned_rows_count);
  return g_test_run ();
}
