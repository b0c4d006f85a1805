#include "cli/source.h"

const BsCommand bs_command_classify = { "classify", N_ ("Add the decision and the posteriors to a new table"),
                                        "bayescope classify fish.bayes --table new.csv -o sorted.csv", NULL };
