/* Seeded draws from a decision problem, decided by the rule in force. */
#pragma once

#include "math/decide/simulation.h"
#include "model/decision/decision.h"

#define BS_KEPT_DRAWS 400

typedef struct
{
  guint n_steps;
  struct
  {
    double draws, risk;
  } steps[256]; /* The counted cost so far, at counts that grow by about 5%. With 0-1 loss it is the error. */
  guint64 errors;
  guint n_kept;
  struct
  {
    double x;
    guint truth;
    int action;
  } kept[BS_KEPT_DRAWS]; /* The first draws, by their first feature. */
} BsSimulationRun;

/* As many draws as the solution asks for, made when first wanted. NULL while they are pending. */
const BsSimulationRun *bs_decision_simulate (const BsDecisionSolution *solution);
