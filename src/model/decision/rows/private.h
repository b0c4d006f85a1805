/* What the files that solve a problem's rows share. */
#pragma once

#include "model/decision/rows/results.h"

typedef struct
{
  BsDecisionSolution *out;
  BsDataResults *self;
  const BsDecision *problem;
  const BsSolveRequest *job;
  BsTraining training;
  gsize n_rows;
  gboolean in_window; /* A command solves once and at length. */

  /* Of the solution before, if it had the same rows. Else NULL. */
  const BsDecision *before;
  const BsDataResults *old;
} BsDataWork;

/* Whether to do a piece of work now. If not, the solution is pending. */
gboolean bs_data_can_do (const BsDataWork *work, gboolean light);
/* A fit in closed form to few rows. */
gboolean bs_data_fits_quickly (const BsDataWork *work);
/* For a countable problem whose `state` is set: fills in the parts, and what is known of each feature alone. */
void bs_data_judge (const BsDataWork *work);
/* Once `fitted` is looked for: fills in the draws and the boundaries' ranges. */
void bs_uncertainty_solve (const BsDataWork *work);
