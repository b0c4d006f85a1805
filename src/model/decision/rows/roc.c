/* The ROC curve of a decision problem's rows. */
#include "model/decision/rows/results.h"

#define SCORED_ROWS 1000

/* The rows of two classes, ordered by the log-likelihood ratio of the second class to the first. */
static gpointer
score_rows (const BsSolution *solution)
{
  const BsDecision *problem = bs_decision (solution->problem);
  BsRows *scores[2];

  for (guint k = 0; k < 2; k++)
    {
      g_autoptr (BsRows) few = bs_rows_subsample (problem->samples[k], SCORED_ROWS);

      scores[k] = bs_rows_new (few->n_rows, 1, NULL);
      for (gsize row = 0; row < few->n_rows; row++)
        {
          double ratio = bs_classes_log_ratio (&problem->classes, 1, bs_rows_at (few, row));

          scores[k]->values[row] = isnan (ratio) ? 0 : CLAMP (ratio, -BS_MAX_NUMBER, BS_MAX_NUMBER);
        }
    }

  BsEmpirical *ordered = bs_empirical_new (scores[0], scores[1]);
  bs_rows_unref (scores[0]);
  bs_rows_unref (scores[1]);
  return ordered;
}

GArray *
bs_data_roc (const BsDecisionSolution *self, double *auc)
{
  const BsDecision *problem = bs_decision (self->parent.problem);
  const BsDataResults *data = self->data;
  gboolean scored = !bs_data_has_cut (problem);

  if (!data || !data->countable || problem->classes.n != 2 || (!scored && !data->roc))
    return NULL;

  const BsEmpirical *rows =
      scored ? bs_solution_memo (&self->parent, "scored rows", score_rows, (GDestroyNotify) bs_empirical_unref)
             : data->empirical;
  GArray *curve = scored ? bs_empirical_roc (rows, 1, BS_DATA_ROC_TOLERANCE) : g_array_copy (data->roc);
  /* A ratio has its direction, even if that is worse than chance. */
  gboolean reversed = scored && rows->lower == 1;

  for (guint i = 0; i < curve->len; i++)
    {
      BsEmpiricalPoint *point = &g_array_index (curve, BsEmpiricalPoint, i);

      if (reversed)
        *point = (BsEmpiricalPoint){ 1 - point->false_alarm, 1 - point->sensitivity };
      if (problem->rule.positive == 0)
        *point = (BsEmpiricalPoint){ 1 - point->sensitivity, 1 - point->false_alarm };
    }
  *auc = reversed ? 1 - rows->auc : rows->auc;
  return curve;
}
