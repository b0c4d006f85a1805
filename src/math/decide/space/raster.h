/* Posteriors and the density of errors on a grid over the plane. */
#pragma once

#include "math/decide/classes.h"
#include "math/decide/space/viewport.h"

/* Values at the centres of the cells, row after row as in an image: the first row has the highest y. */
typedef struct
{
  float *posteriors;     /* One a class for each cell. */
  float *errors;         /* P(error|x) p(x) over its largest value on the grid. 0 where the rule rejects. */
  double log_peak_error; /* The log of that largest value, or −∞ if there is no error on the grid. */
} BsRaster;

/* Errors are those of the rule of least risk under `weighed`, which has the same densities as `classes`. */
BsRaster *bs_raster_new (const BsClasses *classes, const BsClasses *weighed, const BsViewport *viewport);
void bs_raster_free (BsRaster *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BsRaster, bs_raster_free)
