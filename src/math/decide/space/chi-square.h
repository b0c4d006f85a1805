/* The distribution of the log-likelihood ratio of two normal classes: a generalised chi-square. */
#pragma once

#include "math/families/density.h"

/* A sum of independent terms, one for each axis along which both covariances are diagonal. */
typedef struct
{
  guint n;
  double excess[2 * BS_MAX_FEATURES]; /* The own variance over the other's, less 1. */
  double shift[2 * BS_MAX_FEATURES];  /* The squared distance of the means, in the other's variance. */
  double offset;                      /* Half the log of the other's determinant over the own. */
  double floor;                       /* An absolute error in each tail: 0 unless variances differ by more than 1e90. */
} BsChiSquare;

/* Sets ratios[j] to the distribution of log p(x|j)/p(x|other) under class j. It has no terms if the two are equal. */
void bs_chi_square_init_pair (BsChiSquare ratios[2], const BsComponent *first, const BsComponent *second,
                              guint n_features);
/* Makes `self` the distribution of its sum with an independent `other`. Once only. */
void bs_chi_square_add (BsChiSquare *self, const BsChiSquare *other);

typedef struct
{
  double below, above;
} BsTails;

/* Each tail has a relative error under 1e-10, or under 1e-3 in a sixth of the time when `rough`. */
BsTails bs_chi_square_tails (const BsChiSquare *self, double threshold, gboolean rough);
