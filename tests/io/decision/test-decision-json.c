/* A bad decision document is refused with its place and its cause. */
#include "support/close.h"
#include "support/drive.h"

#define NORMAL "{'family': 'normal', 'mean': 0, 'sd': 1}"
#define WITH(prior, density, more)                                                                                     \
  "{'format': 1, 'kind': 'decision', 'classes': [{'name': 'A', 'prior': 0.5, 'density': " NORMAL                       \
  "}, {'name': 'B', 'prior': " prior ", 'density': " density "}]" more "}"
#define DENSITY(density) WITH ("0.5", density, "")
#define KEYS(more) WITH ("0.5", NORMAL, ", " more)

static void
test_refusals (void)
{
  static const char *const cases[][2] = {
    { " \n", "empty" },
    { "{'format': 1,\n'kind':", "line 2" },
    { "[1]", "object" },
    { "{'format': 2, 'kind': 'other'}", "newer" },
    { "{'kind': 'decision'}", "format: this key is missing" },
    { "{'format': 1, 'kind': 'decision', 'kind': 'decision'}", "duplicate" },
    { "{'format': 1, 'kind': 'decision', 'classes': []}", "classes: the number of items should be from 2 to 32" },
    { WITH ("0.6", NORMAL, ""), "sum to 1.1" },
    { WITH ("-0.1", NORMAL, ""), "classes[1].prior" },
    { DENSITY ("{'family': 'nromal'}"), "nromal" },
    { DENSITY ("{'family': 'normal', 'mean': '0', 'sd': 1}"), "classes[1].density.mean" },
    { DENSITY ("{'family': 'normal', 'mean': 1e101, 'sd': 1}"), "1e100" },
    { DENSITY ("{'family': 'normal', 'mean': 0, 'sd': 0}"), "sd" },
    { DENSITY ("{'family': 'normal', 'mean': 0, 'sd': 1, 'weight': 1}"), "weight" },
    { DENSITY ("{'family': 'mixture', 'components': [" NORMAL "]}"), "components[0].weight" },
    { DENSITY ("{'family': 'poisson', 'rate': 1}"), "poisson" },
    { DENSITY ("{'family': 'normal', 'mean': [0, 0], 'covariance': [[1, 0], [0, 1]]}"), "number of features" },
    { KEYS ("'reject_cots': 1"), "reject_cots" },
    { KEYS ("'features': ['a', 'b']"), "features" },
    { KEYS ("'outcomes': ['a', 'b']"), "categorical" },
    { KEYS ("'loss': [[0, 1], [1]]"), "loss[1]" },
    { KEYS ("'positive': 'C'"), "no class “C”" },
    { KEYS ("'rule': {'kind': 'neyman_pearson'}"), "rule.false_alarm" },
    { KEYS ("'rule': {'kind': 'regions', 'boundaries': [2, 1], 'decide': ['A', 'B', 'A']}"), "boundaries[1]" },
    { KEYS ("'rule': {'kind': 'regions', 'boundaries': [1], 'decide': ['A']}"), "rule.decide" },
    { KEYS ("'view': {'panels': ['jiont']}"), "jiont" },
    { KEYS ("'view': {'zoom': [2, 1]}"), "view.zoom" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *message = refusal_of (cases[i][0]);

      if (!g_str_has_prefix (message, "test.bayes: ") || !strstr (message, cases[i][1]))
        g_error ("“%s” lacks “%s”", message, cases[i][1]);
    }
}

static void
test_priors_are_normalised (void)
{
  g_autoptr (BsDocument) rounded = document_from_text ("\xef\xbb\xbf" WITH ("0.48", NORMAL, ""));
  g_autoptr (BsDocument) exact = document_from_text (WITH ("0.5000000000001", NORMAL, ""));

  assert_close (result (rounded, "classes/0/prior"), 0.5 / 0.98, 1e-15);
  g_assert_cmpfloat (result (exact, "classes/0/prior"), ==, 0.5);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/decision-json/refusals", test_refusals);
  g_test_add_func ("/decision-json/priors-are-normalised", test_priors_are_normalised);
  return g_test_run ();
}
