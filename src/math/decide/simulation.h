/* Draws labelled samples from the classes and counts how a rule does on them. Any number of features. */
#pragma once

#include "math/decide/decider.h"

typedef struct
{
  guint truth;
  int action;
  double x[BS_MAX_FEATURES];
} BsDraw;

/* The same seed gives the same draws, however they are grouped into calls. */
typedef struct
{
  GRand *random;
  guint64 n, errors;
  double cost; /* Summed over the draws. */
} BsSimulation;

BsSimulation *bs_simulation_new (guint32 seed);
void bs_simulation_free (BsSimulation *self);

/* Makes `n` more draws from the decider's classes, and writes them to `draws` unless that is NULL. */
void bs_simulation_run (BsSimulation *self, const BsDecider *decider, gsize n, BsDraw *draws);
/* The mean cost so far. 0 before the first draw. */
double bs_simulation_risk (const BsSimulation *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BsSimulation, bs_simulation_free)
