#include "model/data/data.h"

void
bs_data_solve (BsDecisionSolution *out, const BsSolveJob *job)
{
}

void
bs_data_results_free (BsDataResults *self)
{
}

void
bs_data_controls (const BsScene *scene, BsForm *form)
{
}

char *
bs_data_aside (const BsScene *scene)
{
  return NULL;
}

void
bs_data_working (const BsScene *scene, BsReport *report)
{
}
