/* Normal components in any number of features: what the normal and the mixture share. */
#include "math/families/family.h"

#define LEAST_FREE_VARIANCE 1e-13
#define SYMMETRY_TOLERANCE 1e-9
#define LOG_NEGLIGIBLE 45 /* A component this far below the largest does not change their sum. */

BS_WITH_FMA gboolean
bs_covariance_factor (const double *covariance, guint d, double *cholesky)
{
  BsPair factor[BS_MAX_FEATURES][BS_MAX_FEATURES];

  for (guint i = 0; i < d; i++)
    for (guint j = 0; j < d; j++)
      {
        BsPair rest = bs_pair (covariance[i * d + j]);

        for (guint k = 0; k < j && j <= i; k++)
          rest = bs_pair_subtract (rest, bs_pair_multiply (factor[i][k], factor[j][k]));
        if (j == i && !(rest.high > LEAST_FREE_VARIANCE * covariance[i * d + i] && rest.high > 0))
          return FALSE;
        factor[i][j] = j < i ? bs_pair_divide (rest, factor[j][j]) : j == i ? bs_pair_sqrt (rest) : bs_pair (0);
        cholesky[i * d + j] = factor[i][j].high;
      }
  return TRUE;
}

static gboolean
check_covariance (double *covariance, guint d, double *cholesky, GError **error)
{
  for (guint i = 0; i < d * d; i++)
    if (!bs_check_value ("covariance", BS_ROLE_LOCATION, covariance[i], error))
      return FALSE;
  for (guint i = 0; i < d; i++)
    {
      if (covariance[i * d + i] < BS_MIN_SCALE * BS_MIN_SCALE)
        return bs_fail (error, _ ("Each variance in “covariance” must be at least %g, but row %u has %.15g"),
                        BS_MIN_SCALE * BS_MIN_SCALE, i + 1, covariance[i * d + i]);
      for (guint j = 0; j < i; j++)
        {
          double *below = &covariance[i * d + j], *above = &covariance[j * d + i];

          if (fabs (*below - *above) > SYMMETRY_TOLERANCE * sqrt (covariance[i * d + i]) * sqrt (covariance[j * d + j]))
            return bs_fail (
                error,
                _ ("“covariance” must be symmetric, but row %u, column %u has %.15g and its mirror image has %.15g"),
                j + 1, i + 1, *above, *below);
          *below = *above = (*below + *above) / 2;
        }
    }
  if (!bs_covariance_factor (covariance, d, cholesky))
    return bs_fail (error, _ ("“covariance” must be positive definite: every correlation must lie strictly between −1 "
                              "and 1, and no feature may follow from the others"));
  return TRUE;
}

/* `storage` takes the Cholesky factor or, with one feature, the variance. */
static gboolean
prepare_component (BsComponent *component, double *values, guint d, double *storage, GError **error)
{
  for (guint i = 0; i < d; i++)
    if (!bs_check_value ("mean", BS_ROLE_LOCATION, values[i], error))
      return FALSE;
  if (d == 1 ? !bs_check_value ("sd", BS_ROLE_SCALE, values[1], error)
             : !check_covariance (values + d, d, storage, error))
    return FALSE;
  if (d == 1)
    *storage = values[1] * values[1];

  component->mean = values;
  component->covariance = d == 1 ? storage : values + d;
  component->cholesky = d == 1 ? values + d : storage;
  component->log_weight = log (component->weight);
  for (guint i = 0; i < d; i++)
    component->log_norm -= M_LN_SQRT_2PI + log (component->cholesky[i * d + i]);
  return TRUE;
}

gboolean
bs_components_prepare (BsDensity *self, guint count, gboolean weighted, GError **error)
{
  gsize d = self->n_features, stride = self->n_values / count;
  double *storage = self->cache = g_new (double, (d * d) * count);

  self->n_components = count;
  self->components = g_new0 (BsComponent, count);
  for (guint k = 0; k < count; k++)
    {
      double *values = self->values + k * stride;

      self->components[k].weight = weighted ? *values++ : 1;
      if (!prepare_component (&self->components[k], values, d, storage + k * d * d, error))
        {
          if (weighted)
            g_prefix_error (error, _ ("Component %u: "), k + 1);
          return FALSE;
        }
    }
  return TRUE;
}

double
bs_component_log_at (const BsComponent *self, guint n_features, const double *x)
{
  double z[BS_MAX_FEATURES], square = 0;

  for (gsize i = 0; i < n_features; i++)
    {
      const double *row = self->cholesky + i * n_features;
      double rest = x[i] - self->mean[i];

      for (guint j = 0; j < i; j++)
        rest -= row[j] * z[j];
      z[i] = rest / row[i];
      square += z[i] * z[i];
    }
  return isnan (square) ? -INFINITY : self->log_norm - square / 2;
}

double
bs_density_log_at (const BsDensity *self, const double *x)
{
  double terms[BS_MAX_COMPONENTS], top = -INFINITY, sum = 0;

  if (!self->n_components)
    return bs_density_log_pdf (self, *x);

  for (guint k = 0; k < self->n_components; k++)
    {
      terms[k] = self->components[k].log_weight + bs_component_log_at (&self->components[k], self->n_features, x);
      top = MAX (top, terms[k]);
    }
  if (self->n_components == 1 || isinf (top))
    return top;
  for (guint k = 0; k < self->n_components; k++)
    if (terms[k] > top - LOG_NEGLIGIBLE)
      sum += terms[k] == top ? 1 : exp (terms[k] - top);
  return top + log (sum);
}

BsDensity *
bs_density_marginal (const BsDensity *self, const guint *features, guint n_features)
{
  g_autofree double *values = g_new (double, (gsize) self->n_components *(bs_normal_n_values (n_features) + 1));
  guint n = 0, d = self->n_features;

  if (d == 1)
    return bs_density_ref ((BsDensity *) self);

  for (guint k = 0; k < self->n_components; k++)
    {
      const BsComponent *component = &self->components[k];

      if (self->family->layout == BS_LAYOUT_COMPONENTS)
        values[n++] = component->weight;
      for (guint i = 0; i < n_features; i++)
        values[n++] = component->mean[features[i]];
      for (guint i = 0; i < n_features; i++)
        for (guint j = 0; j < n_features; j++)
          values[n++] = component->covariance[features[i] * d + features[j]];
      if (n_features == 1)
        values[n - 1] = fmax (sqrt (values[n - 1]), BS_MIN_SCALE);
    }
  return bs_density_new (self->family, n_features, values, n, NULL, NULL);
}

BsRange
bs_components_extent (const BsDensity *self)
{
  BsRange extent = { INFINITY, -INFINITY };

  for (const BsComponent *c = self->components; c < self->components + self->n_components; c++)
    if (c->weight > 0)
      {
        extent.low = fmin (extent.low, *c->mean - BS_EXTENT_SDS * *c->cholesky);
        extent.high = fmax (extent.high, *c->mean + BS_EXTENT_SDS * *c->cholesky);
      }
  return extent;
}

void
bs_components_landmarks (const BsDensity *self, GArray *landmarks)
{
  /* The log of a lone normal is exactly quadratic, so it needs fewer rungs. */
  int per_sd = self->n_components > 1 ? 2 : 1;

  for (const BsComponent *c = self->components; c < self->components + self->n_components; c++)
    for (int rung = -8 * per_sd; c->weight > 0 && rung <= 8 * per_sd; rung++)
      bs_append_double (landmarks, *c->mean + *c->cholesky * rung / per_sd);
}
