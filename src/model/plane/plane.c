#include "model/plane/plane.h"

void
bs_plane_solve (BsDecisionSolution *out, const BsSolveJob *job)
{
  bs_decision_solve_rules (out, job->progress);
}

void
bs_plane_results_free (BsPlaneResults *self)
{
}

void
bs_plane_controls (const BsScene *scene, BsForm *form)
{
}

void
bs_plane_class_controls (const BsScene *scene, guint k, BsForm *form)
{
}

char *
bs_plane_rule_words (const BsScene *scene)
{
  return NULL;
}

void
bs_plane_working (const BsScene *scene, BsReport *report)
{
}

const GArray *
bs_plane_roc (const BsDecisionSolution *solution)
{
  return NULL;
}

double
bs_plane_auc (const BsDecisionSolution *solution)
{
  return NAN;
}
