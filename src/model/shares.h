/* Sets of probabilities that sum to 1: priors, a mixture's weights, and the outcomes of a class. */
#pragma once

#include "model/edit.h"

typedef struct
{
  double *values;
  guint n, stride;
} BsShares;

/* The set of the classes' priors. Any other set is known by the class whose density holds it. */
#define BS_SET_OF_PRIORS (-1)

/* Gives one share this value, from 0 to 1. The others give way in proportion. */
void bs_shares_set (BsShares self, guint index, double value);
/* The same with the change's value, but a typed one spares the shares of this `set` that were typed before it, the
 * latest first, for as long as they can all hold. So a whole set ends as it was typed, in any order. */
gboolean bs_change_share (BsChange *change, int set, BsShares shares, guint index, GError **error);
