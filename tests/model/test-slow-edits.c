/* What happens to a slow edit, and to what is done before it lands. Nothing lands until the main loop runs. */
#include "model/decision/edits.h"
#include "model/decision/plane/edits.h"
#include "model/estimation/estimation.h"
#include "support/slow.h"

static void
set_prior (BsDocument *document, double prior)
{
  g_assert_true (bs_document_apply (document, BS_EDIT (bs_edit_prior, 0, 0), (BsInput){ prior }, NULL));
}

static void
set_option (BsDocument *document, int option, double value)
{
  g_assert_true (bs_document_apply (document, BS_EDIT (bs_edit_option, option, 0), (BsInput){ value }, NULL));
}

/* Unlike use_control, this does not wait for what is under way. It takes the last control of that name. */
static void
use_at_once (BsDocument *document, const char *key, double value)
{
  BsScene scene = bs_document_get_scene (document);
  g_autoptr (BsForm) form = bs_form_new (&scene);
  BsEdit edit = { 0 };

  for (guint i = 0; i < form->controls->len; i++)
    if (g_strcmp0 (((BsControl *) form->controls->pdata[i])->edit.key, key) == 0)
      edit = ((BsControl *) form->controls->pdata[i])->edit;
  g_assert_true (edit.slow);
  g_assert_true (bs_document_apply (document, edit, (BsInput){ value }, NULL));
}

static void
test_edits_meanwhile (void)
{
  g_autoptr (BsDocument) document = document_from_example ("fitted-fish");
  BsView view = *bs_document_get_view (document);

  start_refit (document);
  g_assert_true (bs_document_is_modified (document));
  set_prior (document, 0.25);
  g_assert_cmpfloat (decision_of (document)->classes.priors[0], ==, 0.25);
  view.zoom[0] = (BsRange){ 10, 12 };
  bs_document_set_view (document, &view);
  finish_refit (document);

  g_assert_cmpstr (family_of (document), ==, "laplace");
  g_assert_cmpfloat (decision_of (document)->classes.priors[0], ==, 0.25);
  g_assert_cmpfloat (bs_document_get_view (document)->zoom[0].high, ==, 12);
  bs_document_undo (document);
  bs_document_undo (document);
  g_assert_false (bs_document_is_modified (document));
}

static void
test_drag_meanwhile (void)
{
  g_autoptr (BsDocument) document = document_from_example ("fitted-fish");

  start_refit (document);
  bs_document_begin (document, BS_EDIT (bs_edit_prior, 0, 0));
  g_assert_true (bs_document_update (document, (BsInput){ 0.25 }, NULL));
  finish_refit (document);
  g_assert_true (bs_document_update (document, (BsInput){ 0.125 }, NULL));
  bs_document_commit (document);
  settle (document);
  g_assert_cmpstr (family_of (document), ==, "laplace");
  g_assert_cmpfloat (decision_of (document)->classes.priors[0], ==, 0.125);
}

static void
test_undo_takes_the_last (void)
{
  g_autoptr (BsDocument) document = document_from_example ("fitted-fish");

  set_prior (document, 0.25);
  start_refit (document);
  set_prior (document, 0.125);
  bs_document_undo (document);
  g_assert_true (bs_document_is_busy (document));
  bs_document_undo (document);
  finish_refit (document);
  g_assert_cmpstr (family_of (document), ==, "normal");
  g_assert_cmpfloat (decision_of (document)->classes.priors[0], ==, 0.25);

  start_refit (document);
  bs_document_revert (document);
  finish_refit (document);
  g_assert_false (bs_document_is_modified (document));
}

static void
test_settings_add_up (void)
{
  g_autoptr (BsDocument) document = document_from_example ("fitted-fish");

  set_option (document, BS_OPTION_OPEN_FIT, 1);
  use_at_once (document, "choose_covariance", BS_COVARIANCE_SHARED);
  use_at_once (document, "choose_divisor", 0);
  use_at_once (document, "choose_divisor", 1);
  settle (document);
  g_assert_cmpint (decision_of (document)->fit.covariance, ==, BS_COVARIANCE_SHARED);
  g_assert_true (decision_of (document)->fit.unbiased);

  /* The divisor that was chosen first was never fitted. */
  bs_document_undo (document);
  bs_document_undo (document);
  g_assert_false (bs_document_can_undo (document));
}

static void
test_draws_add_up (void)
{
  g_autoptr (BsDocument) hurried = document_from_example ("coin"), patient = document_from_example ("coin");
  BsDocument *const documents[] = { hurried, patient };

  for (guint i = 0; i < G_N_ELEMENTS (documents); i++)
    {
      set_option (documents[i], BS_ESTIMATION_OPEN_DRAW, 1);
      set_option (documents[i], BS_ESTIMATION_BATCH, 100000);
      use_at_once (documents[i], "draw_observations", 1);
      if (documents[i] == patient)
        settle (patient);
      use_at_once (documents[i], "draw_observations", 1);
      settle (documents[i]);
    }

  g_autofree char *text = document_to_text (hurried), *expected = document_to_text (patient);
  g_assert_true (g_str_equal (text, expected));
}

static void
count_failure (int *n_failures)
{
  (*n_failures)++;
}

static void
test_class_removed_meanwhile (void)
{
  g_autoptr (BsDocument) document = document_from_example ("iris");
  int n_failures = 0;

  g_signal_connect_swapped (document, "failed", G_CALLBACK (count_failure), &n_failures);
  g_assert_true (bs_document_apply (document, BS_SLOW_EDIT (bs_edit_add_row, 2, 0), (BsInput){ 5, 2 }, NULL));
  g_assert_true (bs_document_apply (document, BS_EDIT (bs_edit_remove_class, 2, 0), (BsInput){ 0 }, NULL));
  settle (document);
  g_assert_cmpint (n_failures, ==, 1);
  g_assert_null (decision_of (document)->samples[2]);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/slow/edits-meanwhile", test_edits_meanwhile);
  g_test_add_func ("/slow/drag-meanwhile", test_drag_meanwhile);
  g_test_add_func ("/slow/undo-takes-the-last", test_undo_takes_the_last);
  g_test_add_func ("/slow/settings-add-up", test_settings_add_up);
  g_test_add_func ("/slow/draws-add-up", test_draws_add_up);
  g_test_add_func ("/slow/class-removed-meanwhile", test_class_removed_meanwhile);
  return g_test_run ();
}
