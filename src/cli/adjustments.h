/* The options that change a source's problem once it is loaded: --set, and those for decisions. */
#pragma once

#include "cli/source.h"

typedef struct
{
  char *reject_cost, *positive, *rule, *replacement, *test;
  GStrv settings, priors, miss_costs;
  gboolean uncertainty;
} BsAdjustments;

/* Parsing the context then fills in `options`. */
void bs_adjustments_add_options (BsAdjustments *options, GOptionContext *context);
void bs_adjustments_clear (BsAdjustments *options);

/* A BsSourceFunc, whose data are the BsAdjustments. */
gboolean bs_source_adjust (BsSource *self, gconstpointer data, GError **error);
/* The name under which the source has this slider: a script names an example's classes in English. */
char *bs_source_name_slider (const BsSource *self, const char *name);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (BsAdjustments, bs_adjustments_clear)
