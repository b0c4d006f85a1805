#include "io/data/data-json.h"

gboolean
bs_data_read_samples (BsDecision *self, guint k, BsNode node, guint n_features, GError **error)
{
  return TRUE;
}

gboolean
bs_data_read_fit (BsDecision *self, BsNode root, GError **error)
{
  return TRUE;
}

gboolean
bs_data_write (const BsDecision *self, gboolean with_rows, json_t *root, GError **error)
{
  return TRUE;
}

void
bs_data_write_results (const BsDecisionSolution *solution, json_t *root)
{
}
