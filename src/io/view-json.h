/* A document's `view`. */
#pragma once

#include "io/node.h"
#include "model/problem.h"

/* An absent node, or key, gives the default. */
gboolean bs_view_read (BsView *view, const BsProblem *problem, BsNode node, GError **error);
json_t *bs_view_write (const BsView *view, const BsKind *kind);
/* The two ends of an axis. */
gboolean bs_node_zoom (BsNode node, BsRange *zoom, GError **error);
