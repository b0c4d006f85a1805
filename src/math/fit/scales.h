/* Choosing a feature's scale from its rows. */
#pragma once

#include "math/fit/fit.h"

/* Whether the scale can hold rows of this reach. */
gboolean bs_scale_suits (BsTransformKind kind, BsRange reach);
/* The scale of this kind, which may be BS_TRANSFORM_AUTO, for a column. `sample` is some or all of the rows. */
BsTransform bs_scale_for_rows (guint kind, const BsTraining *sample, guint column, BsRange reach);
