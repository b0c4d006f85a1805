/* The controls of a BsImportPlan. "changed" fires when the user changes the plan. */
#pragma once

#include "io/import/import.h"

#include <gtk/gtk.h>

#define BS_TYPE_PLAN_VIEW (bs_plan_view_get_type ())
G_DECLARE_FINAL_TYPE (BsPlanView, bs_plan_view, BS, PLAN_VIEW, GtkBox)

/* Proposes a plan, unless the user has made choices that still apply. */
void bs_plan_view_set_table (BsPlanView *self, BsTable *table);
/* Valid until the next change. An `only` that is empty and not NULL means that no class is ticked. */
const BsImportPlan *bs_plan_view_get_plan (BsPlanView *self);
/* Whether the view has yet to be told what the class column holds. */
gboolean bs_plan_view_needs_labels (BsPlanView *self);
/* Returns TRUE if that changes the plan, because a chosen class is not among them. */
gboolean bs_plan_view_set_labels (BsPlanView *self, const char *const *labels);
/* Makes the column a feature or takes it out; for an estimation, makes it the observations. */
void bs_plan_view_toggle_column (BsPlanView *self, guint column);
