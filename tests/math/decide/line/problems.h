/* Builds small decision problems for the tests. */
#pragma once

#include "math/decide/decider.h"
#include "support/close.h"

typedef struct
{
  const char *family;
  guint n_values;
  double values[12];
} Spec;

#define SPEC(family, ...) ((Spec){ family, sizeof ((double[]){ __VA_ARGS__ }) / sizeof (double), { __VA_ARGS__ } })
#define NORMAL(mean, sd) SPEC ("normal", mean, sd)

/* Classes that own their densities. */
typedef BsClasses Problem;

static inline void
problem_free (Problem *self)
{
  for (guint j = 0; j < self->n; j++)
    bs_density_unref (self->densities[j]);
  g_free (self);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Problem, problem_free)

static inline Problem *
problem_new (void)
{
  Problem *self = g_new0 (Problem, 1);

  bs_classes_reset_costs (self);
  return self;
}

static inline void
problem_add (Problem *self, double prior, Spec spec)
{
  g_autoptr (GError) error = NULL;

  self->priors[self->n] = prior;
  self->densities[self->n++] =
      bs_density_new (bs_family_find (spec.family), 1, spec.values, spec.n_values, NULL, &error);
  g_assert_no_error (error);
}

static inline Problem *
problem_pair (double first_prior, Spec first, Spec second)
{
  Problem *self = problem_new ();

  problem_add (self, first_prior, first);
  problem_add (self, 1 - first_prior, second);
  return self;
}

static inline BsRegions *
solve_regions (const Problem *problem)
{
  BsWeights weights;

  bs_weights_init (&weights, problem);
  return bs_regions_solve_weighted (problem, weights.log_priors);
}

/* The second class is the positive one. */
static inline BsDecider *
solve (const Problem *problem, BsRuleKind kind, double false_alarm, BsPerformance *performance)
{
  BsDecider *decider = bs_decider_new (problem, &(BsRule){ kind, 1, false_alarm }, NULL);

  g_assert_true (bs_decider_performance (decider, performance, NULL));
  return decider;
}

static inline double
normal_tail (double z)
{
  return erfc (z / G_SQRT2) / 2;
}

/* A continuous density that is bounded, with nearly all its mass between −10 and 20 unless its tails are heavy. */
static inline Spec
random_spec (GRand *random)
{
  double at = g_rand_double_range (random, -1, 4), width = g_rand_double_range (random, 0.3, 2);
  double shape = g_rand_double_range (random, 2, 8);
  Spec specs[] = {
    NORMAL (at, width),
    SPEC ("laplace", at, width),
    SPEC ("cauchy", at, width),
    SPEC ("student_t", shape, at, width),
    SPEC ("uniform", at, at + 3 * width),
    SPEC ("triangular", at, at + shape / 4 * width, at + 2 * width),
    SPEC ("piecewise", at, 0, at + width, shape, at + width, 1, at + 2 * width, 0, at + 3 * width, 3, at + 7, 2),
    SPEC ("weibull", shape / 2, 2 * width),
    SPEC ("exponential", width),
    SPEC ("gamma", shape, 1 + width),
    SPEC ("lognormal", at / 4, width / 2),
    SPEC ("beta", shape, 2 + width),
    SPEC ("mixture", 0.7, at, width, 0.3, shape - 3, 0.2),
  };

  return specs[g_rand_int_range (random, 0, G_N_ELEMENTS (specs))];
}

/* With any costs, some of them negative, and now and then a reject. */
static inline Problem *
problem_random (GRand *random, guint n)
{
  Problem *self = problem_new ();
  double total = 0;

  for (guint j = 0; j < n; j++)
    {
      problem_add (self, g_rand_double_range (random, 0.1, 1), random_spec (random));
      total += self->priors[j];
    }
  for (guint j = 0; j < n; j++)
    {
      self->priors[j] /= total;
      for (guint i = 0; i < n; i++)
        self->loss[i][j] = g_rand_double_range (random, -0.3, i == j ? 0.2 : 3);
    }
  self->can_reject = g_rand_boolean (random);
  for (guint j = 0, alike = g_rand_boolean (random); j < n; j++)
    self->reject_costs[j] = j && alike ? self->reject_costs[0] : g_rand_double_range (random, 0.1, 0.7);
  return self;
}
