/* A document's "figure", but for its pins, which are documents themselves. */
#pragma once

#include "io/node.h"
#include "model/retouch.h"

/* Fills in an untouched figure. An absent node leaves it so. */
gboolean bs_retouch_read (BsRetouch *figure, BsNode node, GError **error);
/* An empty object for an untouched one. */
json_t *bs_retouch_write (const BsRetouch *figure);
