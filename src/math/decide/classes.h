/* The numbers of a decision problem, and Bayes' rule at one point. Any number of features. */
#pragma once

#include "math/families/density.h"

/* An action is a class's index, or one of these. */
enum
{
  BS_REJECT = -1,
  BS_NO_DECISION = -2, /* Every density is zero. */
};

/* A plain value that borrows its densities. */
typedef struct
{
  guint n;
  BsDensity *densities[BS_MAX_CLASSES];
  double priors[BS_MAX_CLASSES];
  double loss[BS_MAX_CLASSES][BS_MAX_CLASSES]; /* [decided][true] */
  gboolean can_reject;
  double reject_costs[BS_MAX_CLASSES]; /* [true] */
} BsClasses;

/* Sets 0-1 loss and no reject. */
void bs_classes_reset_costs (BsClasses *self);
/* Whether the loss is 0-1, whatever the reject cost. */
gboolean bs_classes_has_zero_one_loss (const BsClasses *self);
/* Allows rejecting, at one cost for every class. */
void bs_classes_set_reject_cost (BsClasses *self, double cost);
/* That cost, or NAN if it depends on the class. */
double bs_classes_reject_cost (const BsClasses *self);
/* The expected cost of rejecting, where the classes have these probabilities. */
double bs_classes_reject_risk (const BsClasses *self, const double *probabilities);
/* The error of deciding on the priors alone, summed from the smaller priors. */
double bs_classes_prior_error (const BsClasses *self);
/* The least expected cost of deciding on the priors alone. */
double bs_classes_prior_risk (const BsClasses *self);

typedef struct
{
  double log_likelihood[BS_MAX_CLASSES];
  double log_evidence;              /* −∞ where every density is zero. The next two are then NAN. */
  double posterior[BS_MAX_CLASSES]; /* From log-ratios, so right even at x = 1e17. */
  double risks[BS_MAX_CLASSES];     /* The conditional risk of deciding each class. */
  int action;                       /* Of least risk. A tie goes to the later class, and to a class before rejecting. */
} BsClassPosterior;

void bs_classes_posterior (const BsClasses *self, const double *x, BsClassPosterior *out);
/* The same with other evidence, of this log likelihood in each class. Then `x` may be NULL. */
void bs_classes_posterior_with (const BsClasses *self, const double *x, const double *evidence, BsClassPosterior *out);
/* Two classes: log p(x|positive)/p(x|negative). ±∞ where one density is zero, NAN where both are. */
double bs_classes_log_ratio (const BsClasses *self, guint positive, const double *x);
