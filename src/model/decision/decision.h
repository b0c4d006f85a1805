/* A decision problem and its solution. */
#pragma once

#include "math/fit/fitted.h"
#include "model/amount.h"
#include "model/problem.h"

/* Owns all that it points to. Its densities, its regions and its plot are on the scales of `inputs`; its rows and its
 * probe are in the user's units. */
typedef struct
{
  BsProblem parent;
  BsClasses classes;
  BsRule rule;
  BsInputs inputs;
  guint n_features; /* Those of the densities. The factors follow them in a row. */
  char *names[BS_MAX_CLASSES];
  char *features[BS_MAX_FEATURES];
  GStrv outcomes; /* Categorical problems only. */
  char *factor_names[BS_MAX_FEATURES];
  GStrv factor_outcomes[BS_MAX_FEATURES];
  gboolean is_combination; /* It stands for one combination of another problem's factors, and is only looked at. */
  gboolean of_patterns;    /* Then it may stand for all of them instead, as its outcomes. */

  /* Each class's rows, any of which may be NULL. */
  BsRows *samples[BS_MAX_CLASSES];
  BsRows *points[BS_MAX_CLASSES];     /* The samples' features on their scales. */
  BsRows *subsamples[BS_MAX_CLASSES]; /* Of those, to draw. The inputs have their own, which bear out the rule. */
  BsRows *tests[BS_MAX_CLASSES];      /* Kept apart from the fit. */
  BsRows *spare[BS_MAX_CLASSES];      /* Those after the samples, set aside to see what fewer rows would tell. */
  char *class_column;                 /* The name of the table's column of classes. May be NULL. */
  BsConventions conventions;          /* What was said of that table's cells, which holds for later tables too. */
  BsFitSettings fit;                  /* How the rows were fitted. The family is NULL when nothing is known of that. */
  BsFitted *fitted;                   /* What that gives, if it is at hand. Else NULL. */
  guint dropped;                      /* Rows of the table that had a missing value. */
  guint n_test_notes;                 /* The last of the notes, which are on the table of test rows. */

  guint told_but_for_rule; /* The substance of the latest problem that was the example under another rule. */
  guint tie;               /* A BsTie: the textbook case that edits keep to. Not saved. */
  BsRows *untied;          /* The covariances before they were tied, one row a component. May be NULL. */
} BsDecision;

/* In a probe: a value that is missing. */
#define BS_UNKNOWN INFINITY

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

  /* With factors, the performance and the two least figures are over all combinations, and the rest takes no heed of
   * them. `given` is the solution for the probe's outcomes, and else NULL. */
  BsSolution *given;
  double outcomes[BS_MAX_FEATURES];
} BsDecisionSolution;

enum
{
  BS_PANEL_FREQUENCIES,
  BS_PANEL_LIKELIHOOD,
  BS_PANEL_HITS,
  BS_PANEL_JOINT,
  BS_PANEL_POSTERIOR,
  BS_PANEL_ERROR,
  BS_PANEL_RISK,
  BS_PANEL_RATIO,
  BS_PANEL_REGIONS,
  BS_PANEL_ROC,
  BS_PANEL_PRIOR_SWEEP,
  BS_PANEL_SIMULATION,
  BS_PANEL_CALIBRATION,
  BS_PANEL_PRECISION_RECALL,
  BS_PANEL_FEATURES,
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
  BS_OPTION_OPEN_FACTORS,
  BS_OPTION_UNCERTAINTY,
  BS_OPTION_OPEN_CUT,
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

static inline guint
bs_decision_n_factors (const BsDecision *self)
{
  return bs_factors_count (self->inputs.factors);
}

/* The values in a row: the features and then the factors. */
static inline guint
bs_decision_n_inputs (const BsDecision *self)
{
  return self->n_features + bs_decision_n_factors (self);
}

static inline const char *
bs_input_name (const BsDecision *self, guint i)
{
  return i < self->n_features ? self->features[i] : self->factor_names[i - self->n_features];
}

/* NULL for a number. */
static inline GStrv
bs_input_outcomes (const BsDecision *self, guint i)
{
  return i < self->n_features ? self->outcomes : self->factor_outcomes[i - self->n_features];
}

/* Class k's density of the features, or its table of a factor. */
static inline const BsDensity *
bs_input_density (const BsDecision *self, guint i, guint k)
{
  return i < self->n_features ? self->classes.densities[k] : self->inputs.factors->tables[i - self->n_features][k];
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
  return bs_name_shown (bs_input_name (self, i));
}

static inline const char *
bs_outcome_name (const BsDecision *self, guint i)
{
  return bs_name_shown (self->outcomes[i]);
}

/* As documents name each BsRuleKind. Ends in NULL. */
extern const char *const bs_rule_keys[];

/* As documents and --set name the rule's rate. */
static inline const char *
bs_rule_rate_key (BsRuleKind kind)
{
  return kind == BS_RULE_NEYMAN_PEARSON ? "false_alarm" : "at_least";
}

/* The class with this name, or −1 and an error that lists the names. */
int bs_decision_find_class (const BsDecision *self, const char *name, GError **error);
/* Takes the density, if there is one, for class k of a problem that is not yet shared. Returns whether there was.
 * The rule is then no longer confined to the rows. */
gboolean bs_decision_set_density (BsDecision *self, guint k, BsDensity *density);
/* Names a feature or a factor of a problem that is not yet shared. No other may have the name. */
gboolean bs_decision_name_input (BsDecision *self, guint i, const char *text, GError **error);
/* Whether the problem can have a rule of this kind. */
gboolean bs_decision_check_rule (const BsDecision *self, BsRuleKind kind, GError **error);
/* Whether cost and error can differ: the loss is not 0-1, or rejecting has a price. */
gboolean bs_decision_has_costs (const BsDecision *self);
gsize bs_decision_count_rows (const BsProblem *self);
/* The view's features across and up: two different ones that the problem has. */
void bs_decision_find_pair (const BsDecision *problem, const BsView *view, guint pair[2]);
/* Whether the densities are a model of rows, be those still there or not. */
gboolean bs_decision_is_fitted (const BsDecision *self);

/* Sets `tie`, and warns of one. */
void bs_decision_find_tie (BsDecisionSolution *out);
/* The regions of one feature as a row is decided: even under your own rule, not where every density is zero. */
BsRegions *bs_decision_regions (const BsDecisionSolution *self);
/* The regions of one feature as boundaries that can be moved: a stretch with no decision joins its neighbour. */
BsRegions *bs_decision_movable_regions (const BsDecisionSolution *self);
