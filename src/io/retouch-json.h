/* A document's "figure". */
#pragma once

#include "io/node.h"
#include "model/retouch.h"

/* Fills in the problem's untouched figure. An absent node leaves it so. */
gboolean bs_retouch_read (BsProblem *problem, BsNode node, GError **error);
/* An empty object for an untouched one. */
json_t *bs_retouch_write (const BsRetouch *figure);
