/* The sidebar of a decision problem. */
#pragma once

#include "model/decision/decision.h"
#include "model/form.h"

void bs_decision_controls (const BsScene *scene, BsForm *form);
/* Its part on the rule, the costs and the simulation. */
void bs_decision_rule_controls (const BsScene *scene, BsForm *form);
