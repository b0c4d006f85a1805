/* The prior's card and its edits. */
#include "model/density-form.h"
#include "model/estimation/edits.h"
#include "model/numbers.h"

/* Tells the ranges of θ apart. */
static guint
count_ends (const BsLikelihood *likelihood)
{
  return !isinf (likelihood->theta_range.low) + !isinf (likelihood->theta_range.high);
}

static const BsFamily *
usual_family (const BsLikelihood *likelihood)
{
  static const BsFamily *const families[BS_N_THETA_RANGES] = { &bs_family_normal, &bs_family_gamma, &bs_family_beta };

  return families[count_ends (likelihood)];
}

/* A broad prior of the usual family, about `centre` where θ can be that. */
static BsDensity *
usual_prior (const BsLikelihood *likelihood, double centre, double spread)
{
  const BsFamily *family = usual_family (likelihood);

  if (count_ends (likelihood) == 2)
    return bs_density_new (family, 1, (double[]){ 2, 2 }, 2, NULL, NULL);
  if (count_ends (likelihood) == 0)
    return bs_density_new_like (family, isnan (centre) ? 0 : bs_round_to (centre, spread / 5),
                                bs_round_to (spread, spread / 5));
  centre = centre > 0 ? bs_round_to (centre, centre / 5) : 1;
  return bs_density_new_like (family, centre, centre / 2);
}

static BsDensity *
prior_for_data (const BsEstimation *self, const BsView *view)
{
  gsize count = MIN (self->observations->n_rows, 1000);
  g_autoptr (BsSummary) first = bs_summary_new (self->likelihood, self->scale, self->observations->values, count);

  return usual_prior (self->likelihood, first->mle, bs_estimation_guess_noise (self, view));
}

/* The prior stays if it suits the new range. One of the old range's usual family would confine θ to that range. */
void
bs_estimation_adapt_prior (BsEstimation *self, const BsLikelihood *old)
{
  BsRange range = self->likelihood->theta_range;
  guint from = count_ends (old), to = count_ends (self->likelihood);
  BsDensity *prior = self->prior;
  double centre, spread;

  if (!prior || from == to)
    return;
  self->earlier_priors[from] = prior;
  self->prior = g_steal_pointer (&self->earlier_priors[to]);
  if (self->prior)
    return;
  bs_density_centre_spread (prior, &centre, &spread);
  self->prior = prior->family != usual_family (old) && bs_density_mass (prior, range.low, range.high) > 0.5
                    ? bs_density_ref (prior)
                    : usual_prior (self->likelihood, centre, spread);
}

static gboolean
make_flat (BsChange *change, GError **error)
{
  BsEstimation *self = bs_change_problem (change);

  self->flat = change->input.value != 0;
  if (!self->flat && !self->prior)
    self->prior = prior_for_data (self, &change->view);
  return TRUE;
}

static gboolean
choose_prior (BsChange *change, GError **error)
{
  const BsFamily *const *family = bs_families;

  for (int skipped = 0; *family && (!bs_family_can_be_prior (*family) || skipped++ < change->input.value);)
    family++;
  return !*family
         || bs_change_density (change, bs_density_with_family (bs_change_old_density (change), *family), error);
}

/* The plot shows the prior cut to θ's range, and so raised. */
gboolean
bs_edit_prior_point (BsChange *change, GError **error)
{
  BsRange range = bs_estimation (change->base)->likelihood->theta_range;

  change->input.y *= bs_density_mass (bs_change_old_density (change), range.low, range.high);
  return bs_edit_point (change, error);
}

void
bs_estimation_prior_controls (const BsScene *scene, BsForm *form)
{
  const BsEstimation *self = bs_scene_estimation (scene);

  bs_form_heading (form, C_ ("distribution", "Prior"));
  bs_form_card (form, "prior", 0, C_ ("distribution", "Prior"), BS_COLOUR_PRIOR);
  bs_form_switch (form, BS_EDIT (make_flat, 0, 0), _ ("Flat"), self->flat);
  if (!self->prior)
    return;

  /* While flat the rest stays in its place, greyed, so that nothing moves under the pointer. */
  guint first = form->controls->len;
  BsControl *choice = bs_form_choice (form, BS_EDIT (choose_prior, 0, 0), _ ("Family"), 0);
  for (const BsFamily *const *family = bs_families; *family; family++)
    {
      if (*family == self->prior->family)
        choice->value = choice->choices->len;
      if (bs_family_can_be_prior (*family))
        bs_form_add_choice (form, choice, _ ((*family)->label));
    }
  form->owner = "prior";
  bs_form_density (form, &self->parent, 0, bs_estimation_solution (scene->solution)->posterior->range,
                   scene->view.options[BS_ESTIMATION_VARIANCES] != 0);
  for (guint i = first; i < form->controls->len; i++)
    ((BsControl *) form->controls->pdata[i])->disabled |= self->flat;
}
