/* The scale that a feature is modelled and drawn on. It keeps the order of the values, so it changes no decision. */
#pragma once

#include "math/base.h"

typedef enum
{
  BS_TRANSFORM_LINEAR,
  BS_TRANSFORM_SQRT,
  BS_TRANSFORM_LOG,   /* ln (x + shift) */
  BS_TRANSFORM_LOGIT, /* ln ((x + shift) / (1 − x + shift)) */
  BS_N_TRANSFORMS,
} BsTransformKind;

/* All zeros is the linear scale. */
typedef struct
{
  BsTransformKind kind;
  double shift; /* Makes room for rows at 0, or at 1. */
} BsTransform;

/* From the user's units to the scale. A finite value that the scale does not hold goes far out on its side. */
double bs_transform_apply (BsTransform self, double x);
/* The same for many finite values, and right to a few roundings. */
void bs_transform_apply_all (BsTransform self, const double *values, gsize count, double *out);
/* And back: to the short number that was applied, if it was one. */
double bs_transform_invert (BsTransform self, double u);
/* Back to within rounding, and quickly. */
double bs_transform_undo (BsTransform self, double u);
/* The log of the scale's slope at x. */
double bs_transform_log_slope (BsTransform self, double x);
/* The values that the scale is meant for. */
BsRange bs_transform_domain (BsTransformKind kind);

/* Whether x has a place of its own on the scale. */
static inline gboolean
bs_transform_holds (BsTransform self, double x)
{
  return self.kind < BS_TRANSFORM_LOG || (x > -self.shift && x < bs_transform_domain (self.kind).high + self.shift);
}

static inline gboolean
bs_transform_equal (BsTransform a, BsTransform b)
{
  return a.kind == b.kind && a.shift == b.shift;
}
