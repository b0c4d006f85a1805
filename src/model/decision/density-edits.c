/* Edits of a class's density that take their input in other terms than its own values. */
#include "model/decision/edits.h"
#include "model/decision/factors.h"
#include "model/density-form.h"
#include "model/density-points.h"

gboolean
bs_edit_sd_squared (BsChange *change, GError **error)
{
  return bs_change_from_variance (change, error) && bs_edit_parameter (change, error);
}

gboolean
bs_edit_point (BsChange *change, GError **error)
{
  const BsDensity *density = bs_decision (change->base)->classes.densities[change->i];

  return bs_decision_set_density (bs_change_problem (change), change->i,
                                  bs_density_with_point_edit (density, change, error));
}

gboolean
bs_edit_joint_point (BsChange *change, GError **error)
{
  change->input.y /= bs_decision (bs_factors_shown (change->solution)->problem)->classes.priors[change->i];
  return bs_edit_point (change, error);
}

gboolean
bs_decision_has_sd (const BsProblem *problem)
{
  const BsDecision *self = bs_decision (problem);

  for (guint k = 0; k < self->classes.n && self->n_features == 1; k++)
    if (self->classes.densities[k]->n_components)
      return TRUE;
  return FALSE;
}
