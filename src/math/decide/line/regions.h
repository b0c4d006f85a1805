/* Decision regions on one feature. */
#pragma once

#include "math/decide/classes.h"

#define BS_MAX_SINGULAR_TAILS 4

typedef struct _BsRegions BsRegions;

/* The last stretch of a pole or a tail, which has regions of its own. See singular-tails.h. */
typedef struct
{
  BsRange range;
  double cut_off, distance; /* The end of the range that faces the body, and its distance from the pole or from 0. */
  BsRegions *regions;       /* On the scale |log (t / distance)|. */
} BsSingularTail;

/* Region i is edges[i] < x ≤ edges[i + 1] and takes actions[i]. The first edge is −∞ and the last +∞; neighbours differ
 * in action, and a stretch where every density is zero has BS_NO_DECISION. On counts and categories the inner edges lie
 * half-way between whole numbers. Immutable and shared by reference. */
struct _BsRegions
{
  guint n;
  double *edges;
  int *actions;
  guint n_tails;
  BsSingularTail tails[BS_MAX_SINGULAR_TAILS]; /* Within these, probabilities follow the tail's own regions. */
};

/* From `n` actions and the n − 1 ascending boundaries between them, kept as given. */
BsRegions *bs_regions_new (guint n, const double *boundaries, const int *actions);
/* The regions of least risk, with these logs in place of the priors, whose ratios may then be beyond a double. */
BsRegions *bs_regions_solve_weighted (const BsClasses *classes, const double *log_priors);
/* Two classes: each takes the regions of the other. */
BsRegions *bs_regions_swap (const BsRegions *self);
/* The same regions within a stretch, and beyond each of its ends the action at that end. */
BsRegions *bs_regions_confine (const BsRegions *self, BsRange within);
/* With region i taking another action, and joining any neighbour that has it. */
BsRegions *bs_regions_with_action (const BsRegions *self, guint i, int action);
/* Both accept NULL. */
BsRegions *bs_regions_ref (BsRegions *self);
void bs_regions_unref (BsRegions *self);

guint bs_regions_index_at (const BsRegions *self, double x);
int bs_regions_action_at (const BsRegions *self, double x);

typedef struct
{
  double decided[BS_MAX_CLASSES], rejected;
} BsMasses;

/* The probability of each action under `density`. A tiny one keeps its digits, be it in a tail, a valley or a sliver.
 */
void bs_regions_masses (const BsRegions *self, const BsDensity *density, BsMasses *out);
/* The probability under `density` of the regions that take `action`. */
double bs_regions_mass (const BsRegions *self, int action, const BsDensity *density);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BsRegions, bs_regions_unref)
