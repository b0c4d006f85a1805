/* The likelihood's card and its edits. */
#include "model/density-form.h"
#include "model/estimation/edits.h"
#include "model/numbers.h"
#include "model/retouch-edits.h"
#include "model/subject.h"

#define MAX_FOR_GUESS 1000

double
bs_estimation_guess_noise (const BsEstimation *self, const BsView *view)
{
  if (self->scale > 0)
    return self->scale;
  if (!isnan (view->options[BS_ESTIMATION_TRUE_SD]))
    return view->options[BS_ESTIMATION_TRUE_SD];

  g_autoptr (BsSummary) first = bs_summary_new (&bs_likelihood_normal, 0, self->observations->values,
                                                MIN (self->observations->n_rows, MAX_FOR_GUESS));
  double sd = first->sd_mle > 0 ? bs_round_to (first->sd_mle, first->sd_mle / 10) : 1;
  return CLAMP (sd, BS_MIN_SCALE, BS_MAX_NUMBER);
}

static gboolean
fits (const BsLikelihood *likelihood, const BsRows *rows)
{
  return rows && bs_estimation_find_misfit (likelihood, rows) == rows->n_rows;
}

static gboolean
swap_set_aside (BsChange *change, GError **error)
{
  BsEstimation *self = bs_change_problem (change);
  BsRows *taken = self->observations;

  self->observations = self->set_aside;
  self->set_aside = taken;
  if (taken->n_rows == 0)
    g_clear_pointer (&self->set_aside, bs_rows_unref);
  change->view.options[BS_ESTIMATION_STEP] = NAN;
  return bs_estimation_check_observations (self->likelihood, self->observations, error);
}

static gboolean
discard_set_aside (BsChange *change, GError **error)
{
  BsEstimation *self = bs_change_problem (change);

  g_clear_pointer (&self->set_aside, bs_rows_unref);
  return TRUE;
}

/* Observations that the new likelihood cannot give stay in the document, and come back under one that can. */
static gboolean
rehouse_observations (BsChange *change, BsEstimation *self, GError **error)
{
  if (fits (self->likelihood, self->observations))
    return self->observations->n_rows || !fits (self->likelihood, self->set_aside) || swap_set_aside (change, error);
  if (fits (self->likelihood, self->set_aside))
    return swap_set_aside (change, error);

  g_autoptr (BsRows) earlier = self->set_aside, current = self->observations;
  self->set_aside =
      earlier ? bs_rows_splice (earlier, earlier->n_rows, 0, current->n_rows, current->values) : bs_rows_ref (current);
  self->observations = bs_rows_new (0, 1, NULL);
  change->view.options[BS_ESTIMATION_STEP] = NAN;
  return bs_estimation_check_count (self->set_aside->n_rows, error);
}

static gboolean
choose_likelihood (BsChange *change, GError **error)
{
  const BsLikelihood *old = bs_estimation (change->base)->likelihood, *const *chosen = bs_likelihoods;

  while (chosen[1] && (double) (chosen - bs_likelihoods) < change->input.value)
    chosen++;
  if (*chosen == old)
    return TRUE;

  BsEstimation *self = bs_change_problem (change);
  self->likelihood = *chosen;
  bs_problem_drop_example (&self->parent);
  if (!rehouse_observations (change, self, error))
    return FALSE;
  if (self->scale > 0)
    change->view.options[BS_ESTIMATION_TRUE_SD] = self->scale;
  self->scale = self->likelihood->scale_key ? bs_estimation_guess_noise (self, &change->view) : 0;
  if (!bs_estimation_check_theta (self->likelihood, self->truth, NULL))
    self->truth = NAN;
  bs_estimation_adapt_prior (self, old);
  if (!bs_likelihoods_share_range (old, self->likelihood))
    bs_change_forget_places (change);
  return TRUE;
}

static gboolean
set_noise (BsChange *change, GError **error)
{
  BsEstimation *self = bs_change_problem (change);

  self->scale = change->input.value;
  return bs_estimation_check_noise (self->scale, error);
}

static gboolean
set_noise_variance (BsChange *change, GError **error)
{
  return bs_change_from_variance (change, error) && set_noise (change, error);
}

static gboolean
know_noise (BsChange *change, GError **error)
{
  BsEstimation *self = bs_change_problem (change);

  change->view.options[BS_ESTIMATION_TRUE_SD] = bs_estimation_guess_noise (self, &change->view);
  self->scale = change->input.value != 0 ? change->view.options[BS_ESTIMATION_TRUE_SD] : 0;
  return TRUE;
}

static void
add_set_aside (BsForm *form, const BsEstimation *self)
{
  gsize n = self->set_aside->n_rows;
  gboolean usable = fits (self->likelihood, self->set_aside);

  bs_form_note (form, bs_form_printf (form,
                                      usable ? ngettext ("%zu earlier observation is set aside.",
                                                         "%zu earlier observations are set aside.", n)
                                             : ngettext ("%zu observation is set aside until you choose a likelihood "
                                                         "that can give it.",
                                                         "%zu observations are set aside until you choose a likelihood "
                                                         "that can give them.",
                                                         n),
                                      n));
  bs_form_icon_button (form, BS_EDIT (discard_set_aside, 0, 0), _ ("Discard what is set aside"), "user-trash-symbolic");
  if (usable)
    bs_form_button (form, BS_EDIT (swap_set_aside, 0, 0), _ ("Swap Back"));
}

void
bs_estimation_likelihood_controls (const BsScene *scene, BsForm *form)
{
  const BsEstimation *self = bs_scene_estimation (scene);

  bs_form_heading (form, _ ("Likelihood"));
  bs_form_card (form, "likelihood", 0, _ ("Likelihood"), BS_COLOUR_LIKELIHOOD);

  BsControl *choice = bs_form_choice (form, BS_EDIT (choose_likelihood, 0, 0), _ ("Family"), 0);
  for (guint i = 0; bs_likelihoods[i]; i++)
    {
      if (bs_likelihoods[i] == self->likelihood)
        choice->value = i;
      bs_form_add_choice (form, choice, _ (bs_likelihoods[i]->label));
    }

  gboolean variance =
      !form->unfolded && self->likelihood->scale_optional && scene->view.options[BS_ESTIMATION_VARIANCES] != 0;
  BsRange range = { self->scale / 10, self->scale * 10 };
  if (self->likelihood->scale_optional)
    bs_form_switch (form, BS_EDIT (know_noise, 0, 0), variance ? _ ("The variance is known") : _ ("The SD is known"),
                    self->scale > 0);
  if (self->scale > 0 && variance)
    bs_form_variance (form, BS_EDIT (set_noise_variance, 0, 0), _ ("Variance"), self->scale, range);
  else if (self->scale > 0)
    bs_form_slider (form, BS_EDIT (set_noise, 0, 0), _ (self->likelihood->scale_label), self->scale, range,
                    BS_SCALE_LOG);
  if (self->scale > 0)
    bs_form_name (form, NULL, "likelihood.%s", self->likelihood->scale_key);
  if (self->set_aside)
    add_set_aside (form, self);
}
