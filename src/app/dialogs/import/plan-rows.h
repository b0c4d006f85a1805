/* The widgets of a BsPlanView. Each row is named after its command-line option. */
#pragma once

#include "app/dialogs/import/check-row.h"
#include "model/problem.h"

typedef struct
{
  GtkToggleButton *kinds[BS_N_KINDS];
  GtkLabel *purpose;
  AdwComboRow *target, *sd, *family, *components, *covariance, *divisor, *likelihood, *degree;
  BsCheckRow *features, *classes;
  GtkWidget *by_column_row, *noise_row, *intercept_row;
  GtkSwitch *by_column, *intercept;
  GtkEntry *noise;
  GPtrArray *families; /* Those that `family` lists after "Automatic". It is the caller's to free. */
} BsPlanRows;

/* Makes them in `box`, with the choices that no table changes. */
void bs_plan_rows_init (BsPlanRows *self, GtkBox *box);
