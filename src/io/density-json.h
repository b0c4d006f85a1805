/* Densities in documents, read and written by their family's description. */
#pragma once

#include "io/node.h"

/* `samples` are the kernels' centres, should it be a `kde`. They may be NULL. */
BsDensity *bs_density_read (BsNode node, BsRows *samples, GError **error);
json_t *bs_density_write (const BsDensity *density);
/* The number of features that the density at `node` seems to have, before it is checked. */
guint bs_density_peek_features (BsNode node);
/* The object's "sd", or the root of its "variance". */
gboolean bs_node_sd (BsNode parent, double *sd, GError **error);
