/* The part of a decision problem that is particular to two features or more. */
#pragma once

#include "model/decision/decision.h"
#include "model/report.h"

typedef enum
{
  BS_SHADING_REGIONS,
  BS_SHADING_POSTERIOR,
  BS_SHADING_ERROR,
} BsShading;

struct _BsPlaneResults
{
  guint pair[2];      /* The features across and up. */
  BsDecider *decider; /* The rule in force, for the classes' densities in that pair alone. */
  BsRange extent[2];  /* The stretch of each that is worth plotting. */

  /* The least possible cost with each feature alone, and with the pair. NAN while pending. */
  double alone[BS_MAX_FEATURES], together;
  double tolerance; /* Of `together`, where that is an estimate. Else 0. */

  /* Two classes that are not both normal. NULL while pending. */
  GArray *roc;
  double auc;
};

/* The component whose sliders are in the sidebar. */
static inline guint
bs_plane_open_component (const BsView *view, const BsDensity *density)
{
  return MIN ((guint) view->options[BS_OPTION_COMPONENT], density->n_components - 1);
}

/* Does the work of bs_decision_solve_rules, and sets `plane`. A pending solution still has a decider, with NAN for the
 * numbers that are not in yet. */
void bs_plane_solve (BsDecisionSolution *out, const BsSolveRequest *job);
void bs_plane_results_free (BsPlaneResults *self);

/* Above the classes in the sidebar. */
void bs_plane_controls (const BsScene *scene, BsForm *form);
/* In class k's card, after its prior. */
void bs_plane_class_controls (const BsScene *scene, guint k, BsForm *form);
/* Any number of features: buttons at the end of the last row that add one more, where the classes allow it. */
void bs_plane_add_feature_control (const BsScene *scene, BsForm *form);

/* Whether the feature has a name other than its default. */
gboolean bs_plane_is_named (const BsDecision *problem, guint feature);
/* The headline's sentence. */
char *bs_plane_rule_words (const BsScene *scene);
/* With more than two features, says that the plot shows the pair's own rule. */
char *bs_plane_pair_words (const BsScene *scene);
/* The error with each feature of the pair alone, beside the error with both. */
char *bs_plane_gain_words (const BsScene *scene);
void bs_plane_working (const BsScene *scene, BsReport *report);
