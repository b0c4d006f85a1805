/* Sets of probabilities end as they were typed. */
#include "support/close.h"
#include "support/drive.h"

#define N_SHARES 5
#define NORMAL(mean) "'family': 'normal', 'mean': " #mean ", 'sd': 1"
#define CLASS(k) "{'name': 'c" #k "', 'prior': 0.2, 'density': {" NORMAL (k) "}}"
#define PART(k) "{'weight': 0.2, " NORMAL (k) "}"
#define FIVE(item) item (0) "," item (1) "," item (2) "," item (3) "," item (4)
#define MIXTURE "{'family': 'mixture', 'components': [" FIVE (PART) "]}"
#define DICE "{'family': 'categorical', 'probabilities': [0.2, 0.2, 0.2, 0.2, 0.2]}"
#define DECISION "{'format': 1, 'kind': 'decision', "
#define TWO(density)                                                                                                   \
  "'classes': [{'name': 'a', 'prior': 0.5, 'density': " density "}, {'name': 'b', 'prior': 0.5, 'density': " density   \
  "}]}"

typedef struct
{
  const char *document, *edit;
  int i_step, j_step;
  const char *before, *after; /* The path of share k in the results, on each side of k. */
} Set;

static const Set sets[] = {
  { DECISION "'classes': [" FIVE (CLASS) "]}", "bs_edit_prior", 1, 0, "classes/", "/prior" },
  { DECISION TWO (MIXTURE), "bs_edit_parameter", 0, 3, "classes/0/density/components/", "/weight" },
  { DECISION "'outcomes': ['v', 'w', 'x', 'y', 'z'], " TWO (DICE), "bs_edit_parameter", 0, 1,
    "classes/0/density/probabilities/", "" },
};

static void
enter (BsDocument *document, const Set *set, int k, double value, gboolean typed)
{
  g_assert_true (
      use_control (document, set->edit, set->i_step * k, set->j_step * k, (BsInput){ value, .typed = typed }, NULL));
}

static double
share (BsDocument *document, const Set *set, int k)
{
  g_autofree char *path = g_strdup_printf ("%s%d%s", set->before, k, set->after);

  return result (document, path);
}

/* Twentieths, so that zeros and values that are already there are common. One document takes set after set. */
static void
test_any_order (gconstpointer data)
{
  const Set *set = data;
  g_autoptr (BsDocument) document = document_from_text (set->document);
  g_autoptr (GRand) random = g_rand_new_with_seed (11);

  for (guint round = 0; round < 40; round++)
    {
      int twentieths[N_SHARES] = { 0 }, order[N_SHARES] = { 0 };

      for (guint i = 0; i < 20; i++)
        twentieths[g_rand_int_range (random, 0, round % 2 ? N_SHARES : 3)]++;
      for (int k = 0; k < N_SHARES; k++)
        {
          int place = g_rand_int_range (random, 0, k + 1);

          order[k] = order[place];
          order[place] = k;
        }
      for (int k = 0; k < N_SHARES; k++)
        enter (document, set, order[k], twentieths[order[k]] / 20.0, TRUE);
      for (int k = 0; k < N_SHARES; k++)
        assert_close (share (document, set, k), twentieths[k] / 20.0, 0);
    }
}

static void
test_drags_stay_proportional (gconstpointer data)
{
  const Set *set = data;
  g_autoptr (BsDocument) document = document_from_text (set->document);

  enter (document, set, 0, 0.5, TRUE);
  enter (document, set, 1, 0.2, TRUE);
  assert_close (share (document, set, 0), 0.5, 0);
  assert_close (share (document, set, 2), 0.1, 1e-15);

  enter (document, set, 2, 0.55, FALSE);
  assert_close (share (document, set, 0), 0.25, 1e-15);
  assert_close (share (document, set, 1), 0.1, 1e-15);

  /* The drag moved them, so they are typed no more. */
  enter (document, set, 2, 0.1, TRUE);
  assert_close (share (document, set, 0), 0.5, 1e-15);
}

static void
test_the_rest (void)
{
  g_autoptr (BsDocument) document = document_from_example ("sea-bass-salmon");

  enter (document, sets, 0, 2.0 / 3, TRUE);
  g_assert_false (bs_document_is_modified (document));
  enter (document, sets, 0, 0.7, TRUE);
  assert_close (share (document, sets, 1), 0.3, 0);
  enter (document, sets, 1, 0.9, TRUE);
  assert_close (share (document, sets, 0), 0.1, 0);
}

int
main (int argc, char **argv)
{
  const char *names[] = { "priors", "weights", "outcomes" };

  g_test_init (&argc, &argv, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (sets); i++)
    {
      g_autofree char *any_order = g_strconcat ("/typed/any-order/", names[i], NULL);
      g_autofree char *drags = g_strconcat ("/typed/drags-stay-proportional/", names[i], NULL);

      g_test_add_data_func (any_order, &sets[i], test_any_order);
      g_test_add_data_func (drags, &sets[i], test_drags_stay_proportional);
    }
  g_test_add_func ("/typed/the-rest", test_the_rest);
  return g_test_run ();
}
