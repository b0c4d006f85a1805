/* The classes' joint densities at one point, held as logs, and the comparison of two actions on them. */
#pragma once

#include "math/decide/classes.h"

/* Classes made ready for many comparisons. Here the action after the last class is the rejection. */
typedef struct
{
  const BsClasses *classes;
  guint n, n_actions;
  gboolean zero_one;
  double reject_cost;                /* NAN if it depends on the class. */
  double log_priors[BS_MAX_CLASSES]; /* May be changed: they reach ratios that `priors` cannot hold. */
} BsWeights;

void bs_weights_init (BsWeights *self, const BsClasses *classes);

static inline double
bs_weights_cost (const BsWeights *self, guint action, guint truth)
{
  return action < self->n ? self->classes->loss[action][truth] : self->classes->reject_costs[truth];
}

/* The action as BsRegions names it. */
static inline int
bs_weights_name (const BsWeights *self, guint action)
{
  return action < self->n ? (int) action : BS_REJECT;
}

typedef struct
{
  double peak; /* The log of the largest joint. −∞ where the evidence is 0. */
  double size; /* The size of the numbers that were subtracted to give `log`, which bounds its rounding error. */
  gboolean empty, has_shares;   /* `empty`: every density is zero, and the rest is not set. */
  double log[BS_MAX_CLASSES];   /* Less `peak`. */
  double share[BS_MAX_CLASSES]; /* exp (log), filled in on demand. */
  double rest;                  /* The sum of those shares but for one that is 1. */
} BsJoint;

/* Where only classes with a prior of 0 have any density, they are compared as if their priors were equal and tiny.
 * `log_likelihoods` is filled in. */
void bs_joint_at (BsJoint *self, const BsWeights *weights, const double *x, double *log_likelihoods);
/* Completes a joint whose `log` holds the log joint densities. */
void bs_joint_normalise (BsJoint *self, guint n);
void bs_joint_fill_shares (BsJoint *self, guint n);

/* The difference in risk between two actions is a sum of terms of both signs. A margin is the log of the ratio of the
 * two parts: the log posterior odds under 0-1 loss. Within `noise` of 0 it is a tie. */
typedef struct
{
  double value, noise;
} BsMargin;

/* Positive where `action` has less risk than `rival`. */
BsMargin bs_joint_margin (BsJoint *self, const BsWeights *weights, guint action, guint rival);

#define BS_ALL_ACTIONS G_MAXUINT64

/* The action of least risk among those whose bit is set. A tie goes to the later class, and to a class before
 * rejecting. */
guint bs_joint_best (BsJoint *self, const BsWeights *weights, guint64 candidates);
/* The same among all, named as in BsRegions. */
int bs_joint_action (BsJoint *self, const BsWeights *weights);
