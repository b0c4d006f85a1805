/* What a few rows leave unknown about normal classes: the posterior of their means and covariances.
 *
 * The prior is flat in each mean, and 1/σ in each spread. A full covariance of d features has |Σ|^−(d+1)/2. */
#pragma once

#include "math/decide/line/regions.h"
#include "math/fit/fit.h"

#define BS_CREDIBLE 0.95

/* Draws from that posterior, which are the same from run to run. Immutable and shared by reference. */
typedef struct
{
  guint n_classes, n_features, n_draws;
  BsDensity *mle[BS_MAX_CLASSES];
  BsRows *draws[BS_MAX_CLASSES]; /* A row is the values of a normal. */
} BsUncertainty;

/* For rows of one feature or two. The error is that of a plain normal fit. */
BsUncertainty *bs_uncertainty_new (const BsTraining *training, BsCovariance covariance, guint n_draws,
                                   BsProgress *progress, GError **error);
/* Both accept NULL. */
BsUncertainty *bs_uncertainty_ref (BsUncertainty *self);
void bs_uncertainty_unref (BsUncertainty *self);

/* These priors and costs with one draw's densities, which bs_drawn_classes_clear lets go. FALSE if a density is past
 * the limits on numbers. */
typedef BsClasses BsDrawnClasses;
gboolean bs_uncertainty_draw (const BsUncertainty *self, guint draw, const BsClasses *stakes, BsDrawnClasses *out);
void bs_drawn_classes_clear (BsDrawnClasses *self);

/* The rest is for one feature. */

/* Turns the mean of `n_rows`, and an SD whose divisor was `freedom`, into the three values of the Student's t that is
 * the posterior predictive. */
void bs_normal_to_predictive (double *values, double n_rows, double freedom);

/* The stretch that leaves out as many of the values below as above, and holds BS_CREDIBLE of them. Spoils them. */
BsRange bs_credible_range (double *values, gsize n);

/* Over the first `n_draws`, that range of each class's density at x or, with `priors`, of its posterior probability. */
void bs_uncertainty_bands_at (const BsUncertainty *self, guint n_draws, const double *priors, double x, BsRange *out);

typedef struct
{
  double at; /* The boundary that it is the range of. */
  int below, above;
  double share;  /* Of the draws: those whose Bayes rule has this boundary. */
  BsRange range; /* Among those. NAN if they are too few. */
} BsBoundaryRange;

/* A BsBoundaryRange for each boundary of `regions`, at the priors and costs of `stakes`. NULL when cancelled. */
GArray *bs_boundary_ranges (const BsUncertainty *uncertainty, const BsClasses *stakes, const BsRegions *regions,
                            BsProgress *progress);
/* Whether that fits in a frame. */
gboolean bs_boundary_ranges_are_quick (const BsClasses *stakes);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BsUncertainty, bs_uncertainty_unref)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (BsDrawnClasses, bs_drawn_classes_clear)
