/* The edits of a decision problem. Unless said otherwise, i is a class. */
#pragma once

#include "model/decision/decision.h"
#include "model/density-points.h"
#include "model/form.h"

/* Sets the priors that are not NAN. The other classes share the rest in proportion. */
gboolean bs_decision_set_priors (BsDecision *self, const double *priors, GError **error);
/* Takes `regions`, which is NULL unless the kind is BS_RULE_REGIONS. */
void bs_decision_set_rule (BsDecision *self, BsRuleKind kind, BsRegions *regions);

/* From the user's units to the scale of the one feature, which has to hold the value. */
gboolean bs_decision_place_boundary (const BsDecision *self, double x, double *edge, GError **error);
/* Whether a place on that scale can be saved as a boundary. */
gboolean bs_decision_holds_boundary (const BsDecision *self, double edge);
gboolean bs_decision_can_add_factor (const BsDecision *self);

/* The sidebar, and its part on the rule, the costs and the simulation. */
void bs_decision_controls (const BsScene *scene, BsForm *form);
void bs_decision_rule_controls (const BsScene *scene, BsForm *form);
void bs_decision_cost_controls (const BsScene *scene, BsForm *form);

/* Classes. */
gboolean bs_edit_prior (BsChange *change, GError **error);
gboolean bs_edit_class_name (BsChange *change, GError **error);
gboolean bs_edit_add_class (BsChange *change, GError **error);
gboolean bs_edit_remove_class (BsChange *change, GError **error);
/* i is the feature. */
gboolean bs_edit_feature_name (BsChange *change, GError **error);
/* Takes the input's problem, which is this one with other rows. */
gboolean bs_edit_take_rows (BsChange *change, GError **error);
gboolean bs_edit_add_factor (BsChange *change, GError **error);

/* These two are bs_edit_peak and bs_edit_point where y is the height of likelihood times prior. */
gboolean bs_edit_peak_and_prior (BsChange *change, GError **error);
gboolean bs_edit_joint_point (BsChange *change, GError **error);
/* Gives class i this family. A family of another domain takes every class with it. */
gboolean bs_change_family (BsChange *change, const BsFamily *family, GError **error);

/* Outcomes. j is the outcome, and i the feature or factor that has it. */
gboolean bs_edit_outcome_name (BsChange *change, GError **error);
gboolean bs_edit_add_outcome (BsChange *change, GError **error);
gboolean bs_edit_remove_outcome (BsChange *change, GError **error);

/* Costs. bs_edit_loss is for deciding i when it is j. */
gboolean bs_edit_loss (BsChange *change, GError **error);
gboolean bs_edit_miss_cost (BsChange *change, GError **error);
gboolean bs_edit_equal_costs (BsChange *change, GError **error);
gboolean bs_edit_can_reject (BsChange *change, GError **error);
/* For every class, and for class i alone. */
gboolean bs_edit_reject_cost (BsChange *change, GError **error);
gboolean bs_edit_reject_cost_of (BsChange *change, GError **error);

/* Rules. i counts the movable boundaries or regions. */
gboolean bs_edit_positive (BsChange *change, GError **error);
/* i is the BsRuleKind. */
gboolean bs_edit_rule (BsChange *change, GError **error);
/* The same for a kind that has a rate, which is the value. */
gboolean bs_edit_rate (BsChange *change, GError **error);
/* Makes the rule your own: one cut at the value, in the user's units, with the higher class above it. */
gboolean bs_edit_cut (BsChange *change, GError **error);
/* Makes the rule your own. When j is set, the value is a place on the scale, and the boundary stops at its neighbours.
 * Otherwise it is in the user's units, and passing one is refused. */
gboolean bs_edit_boundary (BsChange *change, GError **error);
gboolean bs_edit_add_boundary (BsChange *change, GError **error);
gboolean bs_edit_remove_boundary (BsChange *change, GError **error);
/* The value is a class, or the number of classes for rejecting. */
gboolean bs_edit_region_action (BsChange *change, GError **error);
/* The same for outcome i. */
gboolean bs_edit_outcome_action (BsChange *change, GError **error);
