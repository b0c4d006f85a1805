/* Problems in several features, built by hand or at random. */
#pragma once

#include "math/decide/space/conic.h"
#include "math/decide/space/methods.h"

/* Owns its densities. */
typedef BsClasses Problem;

static inline void
problem_clear (Problem *self)
{
  for (guint j = 0; j < self->n; j++)
    bs_density_unref (self->densities[j]);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Problem, problem_clear)

/* `values` are those of a mixture. Resets the costs. */
static inline void
add_class (Problem *self, double prior, guint d, const double *values, guint n_components)
{
  guint size = 1 + d + d * d;
  g_autoptr (GError) error = NULL;

  self->priors[self->n] = prior;
  self->densities[self->n++] = n_components == 1
                                   ? bs_density_new (&bs_family_normal, d, values + 1, size - 1, NULL, &error)
                                   : bs_density_new (&bs_family_mixture, d, values, size * n_components, NULL, &error);
  g_assert_no_error (error);
  bs_classes_reset_costs (self);
}

static inline void
add_normal (Problem *self, double prior, double x, double y, double xx, double xy, double yy)
{
  add_class (self, prior, 2, (double[]){ 1, x, y, xx, xy, xy, yy }, 1);
}

/* The mean is `shift` in the first feature, and the covariance `variance` times the identity. */
static inline void
add_round (Problem *self, double prior, guint d, double shift, double variance)
{
  g_autofree double *values = g_new0 (double, 1 + d + d * d);

  values[1] = shift;
  for (guint i = 0; i < d; i++)
    values[1 + d + i * d + i] = variance;
  add_class (self, prior, d, values, 1);
}

static inline void
multiply_by_transpose (const double *factor, guint d, double *product)
{
  for (guint i = 0; i < d * d; i++)
    {
      product[i] = 0;
      for (guint k = 0; k < d; k++)
        product[i] += factor[i / d * d + k] * factor[i % d * d + k];
    }
}

static inline Problem
random_problem (GRand *random, guint d, guint n, guint n_components, gboolean costly)
{
  gsize size = 1 + d + d * d;
  g_autofree double *values = g_new (double, size *n_components);
  double factor[BS_MAX_FEATURES * BS_MAX_FEATURES], total = 0, spread = 3 / sqrt (d);
  Problem self = { 0 };

  for (guint j = 0; j < n; j++)
    {
      for (double *v = values; v < values + size * n_components; v += size)
        {
          v[0] = 1.0 / n_components;
          for (guint i = 0; i < d; i++)
            v[1 + i] = g_rand_double_range (random, -spread, spread);
          for (guint i = 0; i < d * d; i++)
            factor[i] = i / d == i % d  ? g_rand_double_range (random, 0.3, 1.2)
                        : i / d > i % d ? g_rand_double_range (random, -1.2, 1.2) / d
                                        : 0;
          multiply_by_transpose (factor, d, v + 1 + d);
        }
      add_class (&self, g_rand_double_range (random, 0.1, 1), d, values, n_components);
      total += self.priors[j];
    }
  for (guint j = 0; j < n; j++)
    self.priors[j] /= total;
  for (guint i = 0; costly && i < n * n; i++)
    self.loss[i / n][i % n] = i / n == i % n ? 0 : g_rand_double_range (random, 0.5, 3);
  self.can_reject = costly;
  double cost = g_rand_double_range (random, 0.2, 0.8);
  for (guint j = 0; j < self.n; j++)
    self.reject_costs[j] = cost < 0.5 ? cost : cost / (1 + j);
  return self;
}

/* The same problem in the plane, after x becomes map·x + shift. */
static inline Problem
map_problem (const Problem *source, const double map[4], const double shift[2])
{
  Problem self = *source, built = { 0 };

  for (guint j = 0; j < source->n; j++)
    {
      double values[BS_MAX_COMPONENTS][7];
      for (guint k = 0; k < source->densities[j]->n_components; k++)
        {
          const BsComponent *c = &source->densities[j]->components[k];
          double factor[4];
          values[k][0] = c->weight;
          for (gsize i = 0; i < 2; i++)
            {
              values[k][1 + i] = map[2 * i] * c->mean[0] + map[2 * i + 1] * c->mean[1] + shift[i];
              factor[2 * i] = map[2 * i] * c->cholesky[0] + map[2 * i + 1] * c->cholesky[2];
              factor[2 * i + 1] = map[2 * i + 1] * c->cholesky[3];
            }
          multiply_by_transpose (factor, 2, values[k] + 3);
        }
      add_class (&built, 1, 2, (const double *) values, source->densities[j]->n_components);
      self.densities[j] = built.densities[j];
    }
  return self;
}

static inline Problem
random_image (GRand *random, const Problem *source)
{
  double wide = pow (10, g_rand_double_range (random, -8, 8)), tall = pow (10, g_rand_double_range (random, -8, 8));
  double first = g_rand_double_range (random, 0, 7), second = first + g_rand_double_range (random, 0.3, 2.8);

  tall *= g_rand_boolean (random) ? 1 : -1;
  return map_problem (source,
                      (double[]){ wide * cos (first), wide * sin (first), tall * cos (second), tall * sin (second) },
                      (double[]){ 30 * wide, -7 * tall });
}
