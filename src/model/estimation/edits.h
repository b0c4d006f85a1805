/* The edits of an estimation problem that both the sidebar and the figure use. */
#pragma once

#include "model/density-points.h"
#include "model/estimation/estimation.h"
#include "model/form.h"

/* Each adds its cards to the sidebar. */
void bs_estimation_prior_controls (const BsScene *scene, BsForm *form);
void bs_estimation_likelihood_controls (const BsScene *scene, BsForm *form);
void bs_estimation_observation_controls (const BsScene *scene, BsForm *form);

/* Replaces a prior that does not suit the likelihood which has taken the place of `old`. */
void bs_estimation_adapt_prior (BsEstimation *self, const BsLikelihood *old);
/* The noise's size as far as it can be told: the known scale, or that of the observations, or 1. */
double bs_estimation_guess_noise (const BsEstimation *self, const BsView *view);

/* As bs_edit_point, in the plot. */
gboolean bs_edit_prior_point (BsChange *change, GError **error);

/* Both take the nearest value that can be observed. The one that moves, like the one that goes, is number i. */
gboolean bs_edit_add_observation (BsChange *change, GError **error);
gboolean bs_edit_move_observation (BsChange *change, GError **error);
gboolean bs_edit_remove_observation (BsChange *change, GError **error);

/* How many observations count. With i set, the value is the power of ten. */
gboolean bs_edit_step (BsChange *change, GError **error);
gboolean bs_edit_truth (BsChange *change, GError **error);
gboolean bs_edit_forget_truth (BsChange *change, GError **error);
