/* The built program, run with no display and no bus. */
#include "cli/run.h"
#include "io/json.h"
#include "support/close.h"

static void
test_statuses_and_messages (void)
{
  static const struct
  {
    const char *line;
    int status;
    const char *words;
  } cases[] = {
    { "$B --help", 0, "bayescope classify" },
    { "$B solve --help", 0, "bayescope solve --example" },
    { "$B examples | head -1", 0, "sea-bass-salmon" },
    { "$B solve --example sea-bass-salmon", 0, "P(error) = 15.91%" },
    { "$B save --example screening-test | $B solve - --at positive --digits 6", 0, "0.0939457" },
    { "$B sovle", 2, "sovle" },
    { "$B --frobnicate", 2, "--frobnicate" },
    { "$B solve", 2, "one source" },
    { "$B solve a.bayes b.bayes", 2, "one source" },
    { "$B solve --example sea-bass-salmon --prior salmon", 2, "--prior" },
    { "$B export --example sea-bass-salmon", 2, "-o" },
    { "$B export --example sea-bass-salmon -o a.png --panels jiont", 2, "jiont" },
    { "$B export --example sea-bass-salmon -o a.png --size 9000x100 --scale 2", 1, "16,384" },
    { "$B solve --example nothing", 1, "nothing" },
    { "$B solve missing.bayes", 1, "missing.bayes" },
    { "$B solve --example sea-bass-salmon --prior cod=0.5", 1, "cod" },
    { "$B solve --example sea-bass-salmon --prior salmon=1.5", 1, "between 0 and 1" },
    { "$B solve --example photon-counts --at 2.5", 1, "whole number" },
    { "$B solve --example sea-bass-salmon >/dev/full", 1, "standard output" },
    { "printf 'k,x\\na,1\\na,2\\n\\302\\233,1\\n\\302\\233,3\\n' | $B save - --class k --feature x", 0, "\"\\u009b\"" },
    { "printf 'k,x\\na,1\\na,2\\n\\033c,1\\n\\033c,3\\n' | $B solve - --class k --feature x --positive z", 1, "␛c, a" },
    { "printf 'lightness\\n-10\\n' | $B classify --example sea-bass-salmon --table - 2>&1", 0,
      "Decide salmon when −8.666 < lightness < 11.62, otherwise sea bass" },
    { "printf 'lightness\\n10\\n' | $B classify --example sea-bass-salmon --table - 2>&1 >/dev/null | wc -c", 0,
      "0\n" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *text = run (cases[i].line, cases[i].status);

      if (!strstr (text, cases[i].words))
        g_error ("%s: “%s” is not in: %s", cases[i].line, cases[i].words, text);
    }
}

/* With equal spreads the boundary is at the midpoint, plus ln(ratio of weights) over the distance. */
static void
test_options_adjust_the_problem (void)
{
  g_autofree char *text = run ("$B solve --example equal-priors --json --prior 'sea bass=80%' --miss-cost salmon=2 "
                               "--positive 'sea bass' --at 1e17",
                               0);
  g_autoptr (json_t) root = json_loads (text, JSON_DECODE_INT_AS_REAL, NULL);
  const char *positive, *decided;
  double boundary;

  g_assert_cmpint (
      json_unpack (root, "{s[f] ss s[{ss}]}", "boundaries", &boundary, "positive", &positive, "at", "decide", &decided),
      ==, 0);
  assert_close (boundary, 12 - log (2) / 2, 1e-13);
  g_assert_cmpstr (positive, ==, "sea bass");
  g_assert_cmpstr (decided, ==, "sea bass");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/commands/statuses-and-messages", test_statuses_and_messages);
  g_test_add_func ("/commands/options-adjust-the-problem", test_options_adjust_the_problem);
  return g_test_run ();
}
