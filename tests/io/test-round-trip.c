#include "io/examples.h"
#include "io/json.h"
#include "support/close.h"
#include "support/files.h"
#include "support/json.h"

#include <locale.h>

static const char *const awkward[] = {
  "{'format': 1, 'kind': 'decision', 'title': '<b>A&B</b> %s 농어', 'classes': ["
  " {'name': 'a', 'prior': 1e-8, 'density': {'family': 'normal', 'mean': 1e17, 'sd': 1e-8}},"
  " {'name': 'b', 'prior': 0.99999999, 'density': {'family': 'normal', 'mean': 0.30000000000000004, 'sd': 1e17}}],"
  " 'reject_cost': 0.1, 'view': {'panels': ['error'], 'zoom': [-1e-8, 1e17], 'probe': -1234567.5, 'digits': 11}}",
  "{'format': 1, 'kind': 'estimation', 'likelihood': {'family': 'normal', 'sd': 1e-8},"
  " 'prior': {'family': 'normal', 'mean': 1e17, 'sd': 0.1}, 'observations': [1e-8, 1e17, 4.9e-324, -1e100]}",
  "{'format': 1, 'kind': 'regression', 'x': [1e-8, 0.1, 1e17], 'y': [-1e17, 0.3333333333333333, 1e-8],"
  " 'noise_sd': 1e-8, 'prior_sd': 1e17}",
};

static char *
reopen (const char *text)
{
  g_autoptr (BsDocument) document = document_from_text (text);

  return document_to_text (document);
}

static void
test_numbers (void)
{
  for (guint i = 0; i < G_N_ELEMENTS (awkward); i++)
    {
      g_autofree char *source = g_strdelimit (g_strdup (awkward[i]), "'", '"');
      g_autofree char *saved = reopen (source), *again = reopen (saved);
      g_autoptr (json_t) before = json_loads (source, JSON_DECODE_INT_AS_REAL, NULL);
      g_autoptr (json_t) after = json_loads (saved, JSON_DECODE_INT_AS_REAL, NULL);

      g_assert_nonnull (before);
      assert_json_holds (after, before, 0, source);
      g_assert_cmpstr (again, ==, saved);
    }
}

/* Only the numbers' part of a locale is built, from a source of our own, so the system needs none installed. */
static void
use_decimal_comma (void)
{
  g_autofree char *source = scratch_file ("comma.source", "LC_NUMERIC\ndecimal_point \",\"\nthousands_sep \".\"\n"
                                                          "grouping 3;3\nEND LC_NUMERIC\n");
  g_autoptr (GString) map = g_string_new ("<code_set_name> ANSI_X3.4-1968\n<escape_char> /\nCHARMAP\n");
  g_autofree char *folder = scratch_path ("comma");

  for (guint c = 0; c < 128; c++)
    g_string_append_printf (map, "<U%04X> /x%02x\n", c, c);

  g_autofree char *charmap = scratch_file ("ascii.map", g_string_append (map, "END CHARMAP\n")->str);
  const char *command[] = { "localedef", "--force", "--quiet", "-f", charmap, "-i", source, folder, NULL };
  g_assert_true (g_spawn_sync (NULL, (GStrv) command, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, NULL, NULL, NULL));
  g_setenv ("LOCPATH", g_get_home_dir (), TRUE);
  g_assert_nonnull (setlocale (LC_NUMERIC, "comma"));
  g_unsetenv ("LOCPATH");
}

static void
test_decimal_comma (void)
{
  g_autoptr (GPtrArray) usual = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < G_N_ELEMENTS (awkward); i++)
    g_ptr_array_add (usual, reopen (awkward[i]));
  if (BS_ON_WINDOWS)
    setlocale (LC_NUMERIC, "German");
  else
    use_decimal_comma ();
  g_assert_cmpstr (localeconv ()->decimal_point, ==, ",");
  for (guint i = 0; i < G_N_ELEMENTS (awkward); i++)
    {
      g_autofree char *saved = reopen (awkward[i]);

      g_assert_cmpstr (saved, ==, usual->pdata[i]);
    }
  setlocale (LC_NUMERIC, "C");
}

static void
test_format_1 (void)
{
  static const struct
  {
    const char *kind, *key;
    double value;
  } answers[] = {
    { "decision", "error", 0.15865525393145705 },    /* Φ(−1) */
    { "decision", "risk", 3 * 0.15865525393145705 }, /* Each error costs 3. */
    { "estimation", "map", 4.0 / 6 },                /* The mode of beta(5, 3). */
    { "regression", "least_squares/1", 1.0 / 2 },    /* Σxy / Σx² */
    { "regression", "map/1", 1.0 / 3 },              /* Σxy / (Σx² + λ) */
  };

  for (guint i = 0; i < G_N_ELEMENTS (answers); i++)
    {
      g_autofree char *text = fixture_text (answers[i].kind);
      g_autoptr (BsDocument) document = document_from_text (text);

      assert_close (result (document, answers[i].key), answers[i].value, 1e-8);
    }
}

/* The view is no part of the history. */
static char *
problem_to_text (BsDocument *document)
{
  g_autoptr (BsDocument) plain = bs_document_new (bs_document_get_problem (document), NULL);

  return document_to_text (plain);
}

static BsInput
random_input (const BsControl *control, GRand *random)
{
  switch (control->type)
    {
    case BS_CONTROL_SLIDER:
      return (BsInput){ bs_scale_value (control->scale, control->range, g_rand_double (random)) };
    case BS_CONTROL_CHOICE:
      return (BsInput){ g_rand_int_range (random, 0, (int) control->choices->len) };
    case BS_CONTROL_NUMBER:
      return (BsInput){ g_rand_int_range (random, 1, 9) };
    default:
      return (BsInput){ control->value == 0, .text = g_rand_boolean (random) ? "1" : "renamed" };
    }
}

/* A slider is dragged through several values, which must make one step. */
static void
edit_at_random (BsDocument *document, GRand *random)
{
  BsScene scene = bs_document_get_scene (document);
  g_autoptr (BsForm) form = bs_form_new (&scene);
  const BsControl *control = form->controls->pdata[g_rand_int_range (random, 0, (int) form->controls->len)];

  if (!control->edit.apply || control->disabled || control->edit.slow)
    return;
  bs_document_begin (document, control->edit);
  for (int i = control->type == BS_CONTROL_SLIDER ? 3 : 1; i > 0; i--)
    bs_document_update (document, random_input (control, random), NULL);
  bs_document_commit (document);
}

#define assert_problem_is(document, text)                                                                              \
  G_STMT_START                                                                                                         \
  {                                                                                                                    \
    g_autofree char *now_ = problem_to_text (document);                                                                \
    g_assert_cmpstr (now_, ==, text);                                                                                  \
  }                                                                                                                    \
  G_STMT_END

static void
test_undo (gconstpointer example)
{
  g_autoptr (BsDocument) document = document_from_example (example);
  g_autoptr (GPtrArray) states = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GRand) random = g_rand_new_with_seed (g_str_hash (example));

  g_ptr_array_add (states, problem_to_text (document));
  while (states->len < 12)
    {
      g_autoptr (BsProblem) before = bs_problem_ref (bs_document_get_problem (document));

      edit_at_random (document, random);
      if (bs_document_get_problem (document) != before)
        g_ptr_array_add (states, problem_to_text (document));
    }
  for (guint i = states->len - 1; i > 0; i--)
    {
      g_assert_true (bs_document_is_modified (document));
      bs_document_undo (document);
      assert_problem_is (document, states->pdata[i - 1]);
    }
  g_assert_false (bs_document_is_modified (document));
  g_assert_false (bs_document_can_undo (document));
  for (guint i = 1; i < states->len; i++)
    {
      bs_document_redo (document);
      assert_problem_is (document, states->pdata[i]);
    }
  bs_document_revert (document);
  assert_problem_is (document, states->pdata[0]);
  bs_document_undo (document);
  assert_problem_is (document, states->pdata[states->len - 1]);
  settle (document);
}

int
main (int argc, char **argv)
{
  init_in_scratch_home (&argc, &argv);
  g_test_add_func ("/round-trip/numbers", test_numbers);
  g_test_add_func ("/round-trip/decimal-comma", test_decimal_comma);
  g_test_add_func ("/round-trip/format-1", test_format_1);
  for (const char *const *name = bs_example_names; *name; name++)
    {
      g_autofree char *path = g_strconcat ("/undo/", *name, NULL);

      g_test_add_data_func (path, *name, test_undo);
    }
  return g_test_run ();
}
