/* A decision problem's part of `solve --json`, and the pieces that documents share with it. */
#pragma once

#include "io/json.h"
#include "model/decision/decision.h"

void bs_decision_write_results (const BsSolution *solution, json_t *root);
json_t *bs_decision_write_point (const BsSolution *solution, const double *x);

/* Sets `features`, `outcomes`, `classes` (without samples) and `positive`. */
void bs_json_set_classes (json_t *root, const BsDecision *self);
/* A class's name, or null. */
json_t *bs_json_action (const BsDecision *self, int action);
/* A place on the scale of the one feature, in the user's units. */
json_t *bs_json_place (const BsDecision *self, double place);
json_t *bs_json_square (const double rows[][BS_MAX_CLASSES], guint n);
