/* The regions of a user's own rule, as results give them. */
#include "support/close.h"
#include "support/drive.h"

static void
test_no_region_without_density (void)
{
  g_autoptr (BsDocument) document = document_from_text (
      "{'format': 1, 'kind': 'decision', 'rule': {'kind': 'regions', 'boundaries': [2.5], 'decide': ['A', 'B']},"
      " 'classes': [{'name': 'A', 'prior': 0.5, 'density': {'family': 'uniform', 'low': 0, 'high': 1}},"
      " {'name': 'B', 'prior': 0.5, 'density': {'family': 'uniform', 'low': 2, 'high': 3}}]}");

  g_assert_cmpfloat (result (document, "regions/0/to"), ==, 1);
  g_assert_cmpfloat (result (document, "regions/1/from"), ==, 2);
  g_assert_cmpfloat (result (document, "regions/2/to"), ==, 3);
  g_assert_cmpfloat (result (document, "boundaries/0"), ==, 2.5);
  assert_close (result (document, "error"), 0.25, 1e-15);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/own-regions/no-region-without-density", test_no_region_without_density);
  return g_test_run ();
}
