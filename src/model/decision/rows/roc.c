/* The ROC curves of a decision problem's rows. */
#include "model/decision/rows/results.h"

GArray *
bs_data_turn_roc (const BsDecision *problem, GArray *curve)
{
  GArray *turned = g_array_copy (curve);

  for (guint i = 0; problem->rule.positive == 0 && i < turned->len; i++)
    {
      BsEmpiricalPoint *point = &g_array_index (turned, BsEmpiricalPoint, i);

      *point = (BsEmpiricalPoint){ 1 - point->sensitivity, 1 - point->false_alarm };
    }
  return turned;
}

GArray *
bs_data_roc (const BsDecisionSolution *self, double *auc)
{
  const BsDecision *problem = bs_decision (self->parent.problem);
  const BsDataResults *data = self->data;
  const BsScores *scores = data ? data->parts[BS_PART_TRAINING].scores : NULL;
  const BsEmpirical *rows = data && data->empirical ? data->empirical : scores ? scores->ordered : NULL;

  if (!rows)
    return NULL;

  /* A ratio has its direction, even if that is worse than chance. */
  guint lower = data->empirical ? rows->lower : 0;
  g_autoptr (GArray) curve = bs_empirical_roc (rows, lower, 1, BS_DATA_ROC_TOLERANCE);
  *auc = bs_measure_auc (rows, lower).value;
  return bs_data_turn_roc (problem, curve);
}
