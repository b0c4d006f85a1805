/* The rows of a regression, reduced once to an R factor of O(p²) numbers. Immutable, and shared by reference.
 *
 * Make one when the rows, the degree or the intercept change, and keep it while the noise and the prior do. */
#pragma once

#include "math/rows.h"

#define BS_MAX_COEFFICIENTS (BS_MAX_FEATURES + 1)

typedef struct _BsDesign BsDesign;

/* Functions of one x: exp (−(x − centre)²/2width²) for each centre. */
typedef struct
{
  guint n; /* 0 for none. */
  double centres[BS_MAX_FEATURES], width;
} BsGaussianBasis;

static inline double
bs_gaussian_basis_value (const BsGaussianBasis *self, guint index, double x)
{
  double z = (x - self->centres[index]) / self->width;

  return exp (-z * z / 2);
}

/* With one column, `x` makes a polynomial of `degree`; with more, each column has a coefficient and `degree` is
 * ignored. `y`, and `sd` unless it is NULL, have one number for each row of `x`. There may be no rows. An error names
 * "x", "y", "sd" or "degree", or is G_IO_ERROR_CANCELLED. The rows are not kept. */
BsDesign *bs_design_new (const BsRows *x, const double *y, const double *sd, guint degree, gboolean intercept,
                         BsProgress *progress, GError **error);
/* The same for one column of `x`, with a coefficient for each function of the basis. */
BsDesign *bs_design_new_gaussian (const BsRows *x, const double *y, const double *sd, const BsGaussianBasis *basis,
                                  gboolean intercept, BsProgress *progress, GError **error);
/* Refuses what bs_design_new would, without the work. */
gboolean bs_design_check (const BsRows *x, const double *y, const double *sd, guint degree, gboolean intercept,
                          GError **error);
/* The same rows under a polynomial of lower degree, in O(p²). `degree` is at least 1 if there is no intercept. */
BsDesign *bs_design_new_lower (const BsDesign *self, guint degree);
/* Both accept NULL. */
BsDesign *bs_design_ref (BsDesign *self);
void bs_design_unref (BsDesign *self);

/* Coefficients come intercept first, then rising powers, columns or basis functions, in the user's units. */
guint bs_design_n_coefficients (const BsDesign *self);

/* Writes AᵀA (p×p) and Aᵀy, with rows divided by their `sd` if they have one. For display: no fit uses them. */
void bs_design_normal_equations (const BsDesign *self, double *matrix, double *right);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BsDesign, bs_design_unref)
