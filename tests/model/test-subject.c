/* An example's words last only as long as the problem that they describe. */
#include "model/subject.h"
#include "support/drive.h"

static void
assert_saved (BsDocument *document, const char *words, gboolean held)
{
  g_autofree char *text = document_to_text (document);

  (held ? assert_holds : assert_lacks) (text, words);
}

static void
open_disclosures (BsDocument *document)
{
  BsScene scene = settle (document);
  g_autoptr (BsForm) form = bs_form_new (&scene);

  for (guint i = 0; i < form->controls->len; i++)
    {
      const BsControl *control = form->controls->pdata[i];

      if (control->type == BS_CONTROL_DISCLOSURE)
        bs_document_apply (document, control->edit, (BsInput){ 1 }, NULL);
    }
}

static void
test_numbers (void)
{
  g_autoptr (BsDocument) document = document_from_example ("sea-bass-salmon");

  assert_saved (document, "Twice as many", TRUE);
  g_assert_true (use_control (document, "bs_edit_prior", 0, 0, (BsInput){ 0.5 }, NULL));
  assert_saved (document, "Twice as many", FALSE);
  assert_saved (document, "lightness", TRUE);
  bs_document_undo (document);
  assert_saved (document, "Twice as many", TRUE);
}

static void
test_snapping_back (void)
{
  for (int edited = 0; edited < 2; edited++)
    {
      g_autoptr (BsDocument) document = document_from_example ("sea-bass-salmon");

      choose (document, "choose_rule", 0, "Your own");
      g_assert_true (
          use_control (document, edited ? "bs_edit_prior" : "bs_edit_boundary", 0, 0, (BsInput){ 0.5 }, NULL));
      assert_saved (document, "Twice as many", FALSE);
      g_assert_true (use_control (document, "bs_edit_rule", 0, 0, (BsInput){ 0 }, NULL));
      assert_saved (document, "Twice as many", !edited);
    }
}

static void
test_another_subject (void)
{
  static const struct
  {
    const char *example, *edit, *gone[3];
  } cases[] = {
    { "coin", "choose_likelihood", { "toss", "title", "description" } },
    { "noisy-measurement", "clear_observations", { "reading", "title", "description" } },
    { "least-squares", "clear_points", { "load", "length", "title" } },
    { "sea-bass-salmon", "bs_edit_class_name", { "Sea bass or", "title", "description" } },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (BsDocument) document = document_from_example (cases[i].example);

      for (guint k = 0; k < G_N_ELEMENTS (cases[i].gone); k++)
        assert_saved (document, cases[i].gone[k], TRUE);
      open_disclosures (document);
      g_assert_true (use_control (document, cases[i].edit, 0, 0, (BsInput){ 1, .text = "cod" }, NULL));
      for (guint k = 0; k < G_N_ELEMENTS (cases[i].gone); k++)
        assert_saved (document, cases[i].gone[k], FALSE);
    }
}

static void
test_own_words_stay (void)
{
  g_autoptr (BsDocument) document = document_from_example ("coin");

  bs_document_apply (document, BS_EDIT (bs_edit_description, 0, 0), (BsInput){ .text = "my story" }, NULL);
  bs_document_apply (document, BS_EDIT (bs_edit_title, 0, 0), (BsInput){ .text = "my title" }, NULL);
  open_disclosures (document);
  g_assert_true (use_control (document, "name_variable", 0, 0, (BsInput){ .text = "my axis" }, NULL));
  g_assert_true (use_control (document, "choose_likelihood", 0, 0, (BsInput){ 1 }, NULL));
  assert_saved (document, "my story", TRUE);
  assert_saved (document, "my title", TRUE);
  assert_saved (document, "my axis", TRUE);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/subject/numbers", test_numbers);
  g_test_add_func ("/subject/snapping-back", test_snapping_back);
  g_test_add_func ("/subject/another-subject", test_another_subject);
  g_test_add_func ("/subject/own-words-stay", test_own_words_stay);
  return g_test_run ();
}
