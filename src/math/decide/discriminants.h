/* The discriminant functions of normal classes, as in Duda, Hart and Stork, section 2.6. Any number of features. */
#pragma once

#include "math/decide/classes.h"

/* g(x) = xᵀWx + wᵀx + w₀ with W = −½Σ⁻¹, which is ln p(x|ω) + ln P(ω) but for −(d/2) ln 2π. */
typedef struct
{
  double inverse[BS_MAX_FEATURES * BS_MAX_FEATURES]; /* Σ⁻¹, d×d. */
  double log_determinant;
  double w[BS_MAX_FEATURES];
  double bias;        /* w₀ */
  double linear_bias; /* The same without −½ ln |Σ|, for classes that share Σ. */
} BsDiscriminant;

void bs_discriminant_init (BsDiscriminant *self, const BsDensity *normal, double prior);

static inline gboolean
bs_density_is_normal (const BsDensity *density)
{
  return density->n_components == 1;
}

/* From the mean to `x`, over the coordinates that are finite. NAN unless the density is normal. */
double bs_mahalanobis (const BsDensity *density, const double *x);

gboolean bs_classes_are_normal (const BsClasses *self);
/* Whether they are normal, with one covariance. */
gboolean bs_classes_share_covariance (const BsClasses *self);
/* The Mahalanobis distance between the means of two such classes, and else NAN. */
double bs_classes_d_prime (const BsClasses *self);

/* For those two, g₁ − g₂ = wᵀx + w₀ = wᵀ(x − x₀), where x₀ lies on the line through the means. */
typedef struct
{
  double w[BS_MAX_FEATURES], bias, x0[BS_MAX_FEATURES];
} BsHyperplane;

BsHyperplane bs_classes_hyperplane (const BsClasses *self);
