/* Frames with the uncertainty on show. */
#include "model/decision/decision.h"
#include "support/drive.h"

static void
time_frames (const char *example)
{
  g_autoptr (BsDocument) document = document_from_example (example);
  g_autofree char *prior = g_strconcat ("frame-uncertain-prior-", example, NULL);
  g_autofree char *rows = g_strconcat ("frame-uncertain-rows-", example, NULL);

  g_assert_true (use_control (document, "bs_edit_option", BS_OPTION_UNCERTAINTY, 0, (BsInput){ 0 }, NULL));
  bench_frames ("plain", document, "bs_edit_prior", 0, 0, TRUE);
  g_assert_true (use_control (document, "bs_edit_option", BS_OPTION_UNCERTAINTY, 0, (BsInput){ 1 }, NULL));
  bench_frames (prior, document, "bs_edit_prior", 0, 0, TRUE);
  bench_frames (rows, document, "use_first_rows", 0, 0, TRUE);
}

int
main (void)
{
  time_frames ("few-rows");
  time_frames ("fitted-fish");
  time_frames ("iris");
  return 0;
}
