#include "cli/run.h"
#include "support/files.h"

#define FISH " --example equal-priors "
#define LESSON " --example lesson-decisions "

static void
test_lines (void)
{
  static const struct
  {
    const char *line;
    int status;
    const char *words;
  } cases[] = {
    /* Φ(−2), and the mean of Φ(−2) and ½. */
    { "$B solve" FISH "--set salmon.mean=9", 0, "P(error) = 2.275%" },
    { "$B solve" FISH "--set boundary.1=13", 0, "P(error) = 26.14%" },
    { "$B save" FISH "--set 'sea bass.mean=15' --set salmon.prior=1/2 | $B solve -", 0, "2.275%" },
    { "$B solve --example coin --set observations=4 --set prior.a=1 --set prior.b=1", 0, "0.75" },
    { "$B solve" FISH "--set salmon.size=1", 2, "salmon.prior, salmon.mean, salmon.sd" },
    { "$B solve" FISH "--set salmon.mean", 2, "should be a slider's name" },
    { "$B solve" FISH "--set salmon.sd=-1", 1, "--set: salmon.sd=-1: " },
    { "$B solve --example ridge --set degree=2.5", 1, "degree takes a whole number" },
    { "$B solve --example coin --set observations=11", 1, "observations goes from 0 to 10" },

    { "$B solve" LESSON, 0, "P(error) = 33.33%" },
    { "$B solve" LESSON "--step 6", 0, "P(error) = 15.91%" },
    { "$B save" LESSON "| $B solve - --step 6", 0, "P(error) = 15.91%" },
    { "$B save" LESSON "--step 6 | $B solve -", 0, "P(error) = 15.91%" },
    { "$B save" LESSON "--set salmon.prior=0.2 | $B solve - --step 9", 0, "P(error) = 20%" },
    { "$B solve" LESSON "--step 11", 2, "from 1 to 10" },
    { "$B solve" FISH "--step 2", 2, "has no steps" },
    { "$B save --example lesson-estimation --set degree=2", 2, "step 1: --set: " },
    { "cd; $B save" LESSON "-o a.bayes && $B save a.bayes --step 2 -o a.bayes", 1, "would be lost" },
    { "cd; $B export" LESSON "-o a.pdf && grep -a /Count a.pdf", 0, "/Count 10" },
    { "cd; $B export" LESSON "-o a.pdf --step 3 && grep -a /Count a.pdf", 0, "/Count 1\n" },

    { "cd; $B export" FISH "-o a.gif", 2, "--vary" },
    { "cd; $B export" FISH "-o a.png --vary salmon.mean=1:2", 2, ".html or a .gif" },
    { "cd; $B export" FISH "-o a.html --vary salmon.mean=1", 2, "its two ends" },
    { "cd; $B export" FISH "-o a.html --vary salmon.mean=1:1", 2, "must differ" },
    { "cd; $B export" FISH "-o a.html --vary mean=1:2", 2, "salmon.prior, salmon.mean" },
    { "cd; $B export" FISH "-o a.gif --vary salmon.prior=0.5:2", 1, "salmon.prior=2: " },
    { "cd; $B export" FISH "-o a.gif --vary salmon.prior=0:1 --size 5000x100", 1, "4,096" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *output = run (cases[i].line, cases[i].status);

      assert_holds (output, cases[i].words);
    }
}

int
main (int argc, char **argv)
{
  init_in_scratch_home (&argc, &argv);
  g_test_add_func ("/steps-and-sliders/lines", test_lines);
  return g_test_run ();
}
