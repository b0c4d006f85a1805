#include "math/decide/discriminants.h"

#include "math/numeric/wide.h"

#include <float.h>

/* Replaces `vector` by Σ⁻¹ times it, and returns vectorᵀΣ⁻¹vector. An item that, in its feature's SDs, is only the
 * rounding of the others becomes 0. */
static double
solve (const BsComponent *normal, guint d, double *vector)
{
  BsWide y[BS_MAX_FEATURES];

  for (guint i = 0; i < d; i++)
    y[i] = bs_wide (vector[i]);
  bs_wide_solve_lower (normal->cholesky, d, y);

  double square = bs_wide_value (bs_wide_dot (y, y, d)), sizes[BS_MAX_FEATURES], largest = 0;
  for (guint i = d; i-- > 0;)
    {
      for (guint k = i + 1; k < d; k++)
        y[i] = bs_wide_subtract (y[i], bs_wide_times (y[k], normal->cholesky[k * d + i]));
      y[i] = bs_wide_over (y[i], normal->cholesky[i * d + i]);
      sizes[i] = fabs (bs_wide_value (y[i])) * sqrt (normal->covariance[i * d + i]);
      largest = fmax (largest, sizes[i]);
    }
  for (guint i = 0; i < d; i++)
    vector[i] = sizes[i] < 8 * DBL_EPSILON * largest ? 0 : bs_wide_value (y[i]);
  return square;
}

void
bs_discriminant_init (BsDiscriminant *self, const BsDensity *normal, double prior)
{
  const BsComponent *component = normal->components;
  gsize d = normal->n_features;

  *self = (BsDiscriminant){ 0 };
  for (gsize i = 0; i < d; i++)
    {
      self->inverse[i * d + i] = 1;
      solve (component, d, self->inverse + i * d);
      self->log_determinant += 2 * log (component->cholesky[i * d + i]);
      self->w[i] = component->mean[i];
    }
  self->linear_bias = log (prior) - solve (component, d, self->w) / 2;
  self->bias = self->linear_bias - self->log_determinant / 2;
}

double
bs_mahalanobis (const BsDensity *density, const double *x)
{
  guint known[BS_MAX_FEATURES], n = 0;
  BsWide offset[BS_MAX_FEATURES];

  if (!bs_density_is_normal (density))
    return NAN;
  for (guint i = 0; i < density->n_features; i++)
    if (isfinite (x[i]))
      {
        offset[n] = bs_wide_difference (x[i], density->components->mean[i]);
        known[n++] = i;
      }
  if (n == 0)
    return NAN;

  g_autoptr (BsDensity) marginal = n < density->n_features ? bs_density_marginal (density, known, n) : NULL;
  bs_wide_solve_lower ((marginal ? marginal : density)->components->cholesky, n, offset);
  return bs_wide_value (bs_wide_sqrt (bs_wide_dot (offset, offset, n)));
}

gboolean
bs_classes_are_normal (const BsClasses *self)
{
  for (guint k = 0; k < self->n; k++)
    if (!bs_density_is_normal (self->densities[k]))
      return FALSE;
  return TRUE;
}

gboolean
bs_classes_share_covariance (const BsClasses *self)
{
  guint d = self->densities[0]->n_features;

  if (!bs_classes_are_normal (self))
    return FALSE;
  for (guint k = 1; k < self->n; k++)
    for (guint i = 0; i < d * d; i++)
      if (self->densities[k]->components->covariance[i] != self->densities[0]->components->covariance[i])
        return FALSE;
  return TRUE;
}

double
bs_classes_d_prime (const BsClasses *self)
{
  if (self->n != 2 || !bs_classes_share_covariance (self))
    return NAN;
  return bs_mahalanobis (self->densities[0], self->densities[1]->components->mean);
}

BsHyperplane
bs_classes_hyperplane (const BsClasses *self)
{
  const double *first = self->densities[0]->components->mean, *second = self->densities[1]->components->mean;
  guint d = self->densities[0]->n_features;
  BsHyperplane plane = { .bias = log (self->priors[0] / self->priors[1]) };

  for (guint i = 0; i < d; i++)
    plane.w[i] = first[i] - second[i];

  double shift = plane.bias / solve (self->densities[0]->components, d, plane.w), size = fabs (plane.bias);
  for (guint i = 0; i < d; i++)
    {
      double middle = (first[i] + second[i]) / 2;

      plane.x0[i] = middle - shift * (first[i] - second[i]);
      plane.bias -= plane.w[i] * middle;
      size += fabs (plane.w[i] * middle);
    }
  plane.bias = isfinite (size) && fabs (plane.bias) <= 8 * DBL_EPSILON * size ? 0 : plane.bias;
  return plane;
}
