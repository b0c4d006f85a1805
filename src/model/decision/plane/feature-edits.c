/* Edits of the features, of the pair that is shown, and of the rows. */
#include "model/decision/plane/edits.h"
#include "model/decision/plane/plane.h"
#include "model/decision/rows/refit.h"
#include "model/numbers.h"
#include "model/subject.h"
#include "model/view.h"

/* On a new feature every other class lies this many SDs higher, so that there is something to gain from it. */
#define NEW_SEPARATION 1.5

gboolean
bs_plane_can_add_feature (const BsDecision *problem)
{
  for (guint k = 0; k < problem->classes.n; k++)
    if (!problem->classes.densities[k]->n_components)
      return FALSE;
  return bs_decision_n_inputs (problem) < BS_MAX_FEATURES && !bs_decision_count_rows (&problem->parent);
}

/* The new feature is independent of the others. */
static BsDensity *
widen (const BsDensity *density, double mean, double sd, GError **error)
{
  g_autoptr (GArray) values = g_array_new (FALSE, TRUE, sizeof (double));
  guint d = density->n_features;

  for (const BsComponent *c = density->components; c < density->components + density->n_components; c++)
    {
      if (density->family->layout == BS_LAYOUT_COMPONENTS)
        g_array_append_val (values, c->weight);
      g_array_append_val (g_array_append_vals (values, c->mean, d), mean);
      for (gsize row = 0; row < d; row++)
        {
          g_array_append_vals (values, c->covariance + row * d, d);
          g_array_set_size (values, values->len + 1);
        }
      g_array_set_size (values, values->len + d + 1);
      g_array_index (values, double, values->len - 1) = sd * sd;
    }
  return bs_density_new (density->family, d + 1, (const double *) values->data, values->len, NULL, error);
}

/* What belonged to the old features goes with them. */
static void
start_afresh (BsChange *change, guint across, guint up)
{
  BsDecision *problem = bs_change_problem (change);

  if (problem->rule.kind == BS_RULE_REGIONS)
    bs_decision_set_rule (problem, BS_RULE_BAYES, NULL);
  problem->inputs.has_reach = FALSE;
  problem->fit.predictive = FALSE;
  bs_problem_drop_story (&problem->parent);
  problem->tie = BS_TIE_FREE;
  g_clear_pointer (&problem->untied, bs_rows_unref);
  change->view.options[BS_OPTION_ACROSS] = across;
  change->view.options[BS_OPTION_UP] = up;
  bs_view_fit (&change->view);
  bs_view_reset_probe (&change->view);
}

gboolean
bs_edit_add_feature (BsChange *change, GError **error)
{
  const BsDecision *base = bs_decision (change->base);

  if (!bs_plane_can_add_feature (base))
    return bs_fail (error, _ ("only normal and mixture classes without rows can have a feature added, up to %d"),
                    BS_MAX_FEATURES);

  BsDecision *problem = bs_change_problem (change);
  guint added = base->n_features;
  double sd = base->classes.densities[0]->components->cholesky[0];

  sd = bs_round_to (sd, sd);
  for (guint k = 0; k < base->classes.n; k++)
    if (!bs_decision_set_density (problem, k,
                                  widen (base->classes.densities[k], k % 2 ? NEW_SEPARATION * sd : 0, sd, error)))
      return FALSE;
  problem->n_features++;
  for (guint number = added; !problem->features[added]; number++)
    {
      g_autofree char *name = bs_default_feature_name (number, added + 1);

      bs_decision_name_input (problem, added, name, NULL);
    }
  start_afresh (change, 0, added);
  return TRUE;
}

gboolean
bs_edit_remove_feature (BsChange *change, GError **error)
{
  const BsDecision *base = bs_decision (change->base);
  guint gone = change->i, kept[BS_MAX_FEATURES];

  if (bs_decision_count_rows (change->base))
    return bs_fail (error, _ ("the features are those of the rows of data"));

  BsDecision *problem = bs_change_problem (change);
  g_free (problem->features[gone]);
  problem->n_features--;
  for (guint i = 0; i < problem->n_features; i++)
    kept[i] = i + (i >= gone);
  bs_remove_item (problem->features, sizeof (gpointer), base->n_features, gone);
  bs_remove_item (problem->inputs.scales, sizeof (BsTransform), base->n_features, gone);
  bs_remove_item (problem->fit.scales, sizeof *problem->fit.scales, base->n_features, gone);
  for (guint k = 0; k < base->classes.n; k++)
    bs_decision_set_density (problem, k, bs_density_marginal (base->classes.densities[k], kept, problem->n_features));
  start_afresh (change, 0, 1);
  return TRUE;
}

gboolean
bs_edit_axis (BsChange *change, GError **error)
{
  const BsDecision *problem = bs_decision (change->base);
  guint pair[2], axis = change->i, feature = (guint) CLAMP (change->input.value, 0, problem->n_features - 1.0);

  bs_decision_find_pair (problem, &change->view, pair);
  if (pair[1 - axis] == feature)
    pair[1 - axis] = pair[axis];
  pair[axis] = feature;
  change->view.options[BS_OPTION_ACROSS] = pair[0];
  change->view.options[BS_OPTION_UP] = pair[1];
  bs_view_fit (&change->view);
  return TRUE;
}

/* An added row is the one that it replaces, if any, with the input's place in the pair. */
static gboolean
splice (BsChange *change, gsize index, gsize n_removed, gsize n_added)
{
  BsDecision *problem = bs_change_problem (change);
  BsRows *samples = problem->samples[change->i];
  g_autoptr (BsRows) old = samples ? bs_rows_ref (samples) : bs_rows_new (0, problem->n_features, NULL);
  double row[BS_MAX_FEATURES] = { 0 };
  guint pair[2];

  bs_decision_find_pair (problem, &change->view, pair);
  if (n_removed)
    memcpy (row, bs_rows_at (old, index), old->n_columns * sizeof *row);
  for (guint axis = 0; axis < 2; axis++)
    {
      BsTransform scale = problem->inputs.scales[pair[axis]];
      BsRange domain = bs_transform_domain (scale.kind);
      double x = bs_transform_invert (scale, axis ? change->input.y : change->input.value);

      row[pair[axis]] = CLAMP (x, fmax (domain.low, -BS_MAX_NUMBER), fmin (domain.high, BS_MAX_NUMBER));
    }
  bs_data_set_rows (problem, change->i, bs_rows_splice (old, index, n_removed, n_added, row), change->progress);
  return TRUE;
}

gboolean
bs_edit_add_row (BsChange *change, GError **error)
{
  const BsRows *samples = bs_decision (change->base)->samples[change->i];

  if (bs_decision_count_rows (change->base) >= BS_MAX_ROWS)
    return bs_fail (error, _ ("a problem can have at most %d rows"), BS_MAX_ROWS);
  return splice (change, samples ? samples->n_rows : 0, 0, 1);
}

gboolean
bs_edit_move_row (BsChange *change, GError **error)
{
  return splice (change, change->j, 1, 1);
}

gboolean
bs_edit_remove_row (BsChange *change, GError **error)
{
  return splice (change, change->j, 1, 0);
}
