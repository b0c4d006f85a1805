/* The ways in which a regression can change, for the sidebar and for the figure's handles. They need a solution. */
#pragma once

#include "model/form.h"
#include "model/regression/solution.h"

void bs_regression_controls (const BsScene *scene, BsForm *form);
/* The choice of a basis, and the Gaussians' own controls. */
void bs_regression_basis_controls (const BsScene *scene, BsForm *form);
/* The part of the sidebar about the points and where they come from. */
void bs_regression_point_controls (const BsScene *scene, BsForm *form);

/* In these, i is the row. */

/* With j set, adds a point where the input is. Otherwise it copies the last row, to be typed over. */
gboolean bs_edit_add_point (BsChange *change, GError **error);
gboolean bs_edit_move_point (BsChange *change, GError **error);
/* Sets the row's y to the input's value. */
gboolean bs_edit_observed (BsChange *change, GError **error);
gboolean bs_edit_remove_point (BsChange *change, GError **error);
/* Puts the end of the row's error bar at the input's y. */
gboolean bs_edit_error_bar (BsChange *change, GError **error);

/* With j set, takes the nearest degree to the value. */
gboolean bs_edit_degree (BsChange *change, GError **error);
/* Makes the noise known, as the height of the input's y above the curve at the probe. */
gboolean bs_edit_bell (BsChange *change, GError **error);

/* Moves the centre of Gaussian i. */
gboolean bs_edit_basis_centre (BsChange *change, GError **error);

/* The trial line. Its slope changes about the pivot. */

/* Takes the input's value or, with j set, its y. */
gboolean bs_edit_trial_height (BsChange *change, GError **error);
gboolean bs_edit_trial_slope (BsChange *change, GError **error);
/* Turns the line to pass through the input. i tells the two handles apart. */
gboolean bs_edit_trial_turn (BsChange *change, GError **error);
/* The input is the intercept and the slope. */
gboolean bs_edit_trial_line (BsChange *change, GError **error);
/* The trial line's card. */
void bs_regression_trial_controls (const BsScene *scene, BsForm *form);

/* For the edits themselves. */

gboolean bs_regression_check_number (double value, GError **error);
gboolean bs_regression_check_sd (double value, GError **error);
gboolean bs_regression_check_whole (double value, guint least, guint most, GError **error);
/* Sets `n` Gaussians evenly over the range, each about as wide as they are apart. */
void bs_gaussian_basis_spread (BsGaussianBasis *self, guint n, BsRange range);
/* A short number near `value`, within the limits of a scale. */
double bs_regression_round_scale (double value);
/* Takes over `rows`, which may be NULL, in place of `*old`. */
void bs_regression_replace_rows (BsRows **old, BsRows *rows);
