/* A decision problem's rows in documents and results. */
#pragma once

#include "io/node.h"
#include "model/decision/decision.h"

/* Reads `scales`, if they are there, before the classes. */
gboolean bs_data_read_scales (BsDecision *self, BsNode node, GError **error);
/* Adds `scales`, unless all are linear. */
void bs_data_write_scales (const BsDecision *self, json_t *root);
/* Reads class k's `samples`, `spare` and `tests`, before its density. */
gboolean bs_data_read_rows (BsDecision *self, guint k, BsNode node, guint n_features, GError **error);
/* Reads `fit`, if it is there, and checks the samples, once all else is read. */
gboolean bs_data_read_fit (BsDecision *self, BsNode root, GError **error);
/* Adds `fit`, and `samples`, `spare` and `tests` to the items of `classes`. */
gboolean bs_data_write (const BsDecision *self, gboolean with_rows, json_t *root, GError **error);
/* Adds `data`, and `count` to the items of `classes`. Called only when there are rows. */
void bs_data_write_results (const BsDecisionSolution *solution, json_t *root);
