/* Slow results come from another thread. Until then nothing stale is stated, and afterwards nothing differs. */
#include "model/report.h"
#include "support/close.h"
#include "support/drive.h"

/* Kernel densities of one sample each are N(0, 1) and N(2, 1), so minimax cuts at 1. */
static const char kernels[] =
    "{'format': 1, 'kind': 'decision', 'classes': ["
    "{'name': 'a', 'prior': 0.9, 'density': {'family': 'kde', 'bandwidth': 1}, 'samples': [0]},"
    "{'name': 'b', 'prior': 0.1, 'density': {'family': 'kde', 'bandwidth': 1}, 'samples': [2]}]}";

static void
test_slow_regions (void)
{
  g_autoptr (BsDocument) document = document_from_text (kernels);
  g_autofree char *before = all_words (document);

  assert_holds (before, "2.099"); /* 1 + ln(9) / 2 */
  choose (document, "choose_rule", 0, "Minimax");

  BsScene scene = bs_document_get_scene (document);
  g_autofree char *meanwhile = bs_scene_to_text (&scene, scene.view.probe, 1);
  g_assert_true (scene.solution->pending);
  assert_lacks (meanwhile, "2.099");

  g_assert_false (settle (document).solution->pending);
  assert_close (result (document, "error"), erfc (1 / G_SQRT2) / 2, 1e-8);
  assert_close (result (document, "auc"), 1 - erfc (1) / 2, 1e-8);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/effort/slow-regions", test_slow_regions);
  return g_test_run ();
}
