/* A decision problem and its solution. */
#pragma once

#include "math/decide/decider.h"
#include "math/fit/fit.h"
#include "model/problem.h"

/* Owns its densities, the rule's regions, the names and the samples. */
typedef struct
{
  BsProblem parent;
  BsClasses classes;
  BsRule rule;
  guint n_features;
  char *names[BS_MAX_CLASSES];
  char *features[BS_MAX_FEATURES];
  GStrv outcomes;                  /* Categorical problems only. */
  BsRows *samples[BS_MAX_CLASSES]; /* Each may be NULL. */
  BsFitSettings fit;               /* How the rows were fitted. The family is NULL when nothing is known of that. */
  guint dropped;                   /* Rows of the table that had a missing value. */
  guint tie;                       /* A BsTie: the textbook case that edits keep to. Not saved. */
  BsRows *untied;                  /* The covariances before they were tied, one row a component. May be NULL. */
} BsDecision;

#define BS_MAX_DRAWS 100000

typedef struct _BsPlaneResults BsPlaneResults;
typedef struct _BsDataResults BsDataResults;

/* Two actions that are equally good somewhere, and not just on a boundary. */
typedef struct
{
  int action, rival; /* The rival is BS_NO_DECISION if there are none. */
} BsTiedActions;

/* While a solution is pending, its numbers may be NAN. */
typedef struct
{
  BsSolution parent;
  BsDecider *decider;        /* The rule in force. */
  gboolean stands_in;        /* Pending, and the decider only holds the regions of an earlier solution. */
  BsPerformance performance; /* Of that rule. */
  double bayes_error;        /* The least possible error. */
  double bayes_risk;         /* The least possible cost. */
  BsRegions *best;           /* One feature: the Bayes rule's regions, when another rule is in force. Else NULL. */
  BsRange extent;            /* One feature: the stretch worth plotting. */
  BsTiedActions tie;
  guint draws, seed;     /* Of the simulation. */
  BsPlaneResults *plane; /* With several features, else NULL. */
  BsDataResults *data;   /* With samples, else NULL. */
} BsDecisionSolution;

enum
{
  BS_PANEL_FREQUENCIES,
  BS_PANEL_LIKELIHOOD,
  BS_PANEL_JOINT,
  BS_PANEL_POSTERIOR,
  BS_PANEL_ERROR,
  BS_PANEL_RISK,
  BS_PANEL_RATIO,
  BS_PANEL_REGIONS,
  BS_PANEL_ROC,
  BS_PANEL_PRIOR_SWEEP,
  BS_PANEL_SIMULATION,
};

enum
{
  BS_OPTION_EVIDENCE,
  BS_OPTION_OPEN_CLASS,
  BS_OPTION_OPEN_COSTS,
  BS_OPTION_COSTS_OF,
  BS_OPTION_VARIANCES,
  BS_OPTION_DRAWS,
  BS_OPTION_SEED,
  BS_OPTION_ACROSS, /* The pair of features in the plane. */
  BS_OPTION_UP,
  BS_OPTION_SHADING,
  BS_OPTION_MARGINALS,
  BS_OPTION_SAMPLES,
  BS_OPTION_OPEN_FIT,
  BS_OPTION_ADD_TO, /* The class that a click adds a point to, or −1. */
  BS_OPTION_COMPONENT,
  BS_OPTION_MATRICES,
};

static inline const BsDecision *
bs_decision (const BsProblem *problem)
{
  return (const BsDecision *) problem;
}

static inline const BsDecision *
bs_scene_decision (const BsScene *scene)
{
  return bs_decision (scene->solution->problem);
}

static inline const BsDecisionSolution *
bs_decision_solution (const BsSolution *solution)
{
  return (const BsDecisionSolution *) solution;
}

/* Whether rejecting is on offer, or is done by a rule of your own. */
static inline gboolean
bs_decision_rejects (const BsDecisionSolution *self)
{
  return bs_decision (self->parent.problem)->classes.can_reject || self->performance.reject_rate > 0;
}

/* The tolerance that limits the digits shown: 0 unless the numbers are estimates. */
static inline double
bs_shown_tolerance (const BsPerformance *performance)
{
  return performance->estimated ? performance->tolerance : 0;
}

static inline BsDomain
bs_decision_domain (const BsDecision *self)
{
  return self->classes.densities[0]->family->domain;
}

/* Names as they are shown. */
static inline const char *
bs_class_name (const BsDecision *self, guint k)
{
  return bs_name_shown (self->names[k]);
}

static inline const char *
bs_feature_name (const BsDecision *self, guint i)
{
  return bs_name_shown (self->features[i]);
}

static inline const char *
bs_outcome_name (const BsDecision *self, guint i)
{
  return bs_name_shown (self->outcomes[i]);
}

/* The class with this name, or −1 and an error that lists the names. */
int bs_decision_find_class (const BsDecision *self, const char *name, GError **error);
/* Takes the density, if there is one, for class k of a problem that is not yet shared. Returns whether there was. */
gboolean bs_decision_set_density (BsDecision *self, guint k, BsDensity *density);
/* Whether cost and error can differ: the loss is not 0-1, or rejecting has a price. */
gboolean bs_decision_has_costs (const BsDecision *self);
gsize bs_decision_count_rows (const BsProblem *self);
/* The view's features across and up: two different ones that the problem has. */
void bs_decision_find_pair (const BsDecision *problem, const BsView *view, guint pair[2]);
/* Whether the densities are a model of rows, be those still there or not. */
gboolean bs_decision_is_fitted (const BsDecision *self);

/* How the Bayes rule does on these classes and, unless `regions` is NULL, its regions. FALSE when cancelled. */
gboolean bs_perform_bayes (const BsClasses *classes, BsPerformance *out, BsRegions **regions, BsProgress *progress);
/* Fills in decider, performance, bayes_error and bayes_risk. FALSE when cancelled. */
gboolean bs_decision_solve_rules (BsDecisionSolution *out, BsProgress *progress);
/* Makes those NAN instead, but for the decider, and the solution pending. */
void bs_decision_leave_pending (BsDecisionSolution *out);
/* Sets `tie`, and warns of one. */
void bs_decision_find_tie (BsDecisionSolution *out);
/* The regions of one feature as a row is decided: even under your own rule, not where every density is zero. */
BsRegions *bs_decision_regions (const BsDecisionSolution *self);
/* The regions of one feature as boundaries that can be moved: a stretch with no decision joins its neighbour. */
BsRegions *bs_decision_movable_regions (const BsDecisionSolution *self);
