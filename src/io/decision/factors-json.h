/* Factors in documents and results. With no density, the first factor serves as the categorical feature. */
#pragma once

#include "io/node.h"
#include "model/decision/decision.h"

/* Reads the document's `factors`, before its classes. */
gboolean bs_factors_read (BsDecision *self, BsNode root, GError **error);
/* Whether the classes have factors in place of densities. */
gboolean bs_factors_stand_alone (BsNode root);
/* Reads class k's `factors`. */
gboolean bs_factors_read_class (BsDecision *self, guint k, BsNode node, gboolean alone, GError **error);
/* Adds the factors to a root that has its classes. */
void bs_factors_write (const BsDecision *self, json_t *root);
