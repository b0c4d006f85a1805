/* Classes in the plane, seen along parallel lines. The coordinate u picks a line and v runs along it. */
#pragma once

#include "math/decide/joint.h"
#include "math/decide/line/cuts.h"
#include "math/decide/line/normals.h"

/* Beyond this many SDs a normal density is below the smallest double. */
#define BS_SWEEP_REACH 39.0

/* A normal component as the density of u times that of v given u. */
typedef struct
{
  guint owner;
  double weight;    /* Within its class. */
  double log_joint; /* Of the prior times the weight. */
  double u, u_sd;
  double v, slope, v_sd; /* On the line u + t, the mean is v + slope·t and the SD is v_sd. */
  double log_u_sd, log_v_sd;
} BsConditional;

/* A component's log joint density along one line: peak − (rate·(v − mean))². */
typedef struct
{
  double peak, rate, mean;
} BsParabola;

typedef struct
{
  const BsClasses *classes;
  guint n_components;
  BsConditional *components; /* Class after class. */
  /* Exact to begin with. A drawing may lower the first and raise the second. */
  double depth;  /* A term this far below its class's largest, in logs, is left out. */
  double stride; /* Stretches the steps in which a line is searched. */
  BsWeights weights;
  BsNormals *solver;   /* NULL unless the crossings have a closed form. */
  BsNormalTerm *terms; /* The rest is for the line in hand. */
  BsParabola *parabolas;
  GArray *nodes;
  BsCuts cuts;
} BsPlaneSweep;

/* (u, v) is the 2×2 `map` times x − origin. Borrows `classes`. */
BsPlaneSweep *bs_plane_sweep_new (const BsClasses *classes, const double origin[2], const double map[4]);
void bs_plane_sweep_free (BsPlaneSweep *self);

static inline double
bs_conditional_mean (const BsConditional *self, double u)
{
  return self->v + self->slope * (u - self->u);
}

/* Whether every line's crossings are roots of quadratics, and so ten times quicker to find. */
gboolean bs_plane_sweep_has_closed_form (const BsClasses *classes);

/* Makes `u` the line in hand. */
void bs_plane_sweep_move (BsPlaneSweep *self, double u);
/* The joint densities on that line, less log 2π. */
void bs_plane_sweep_joint_at (const BsPlaneSweep *self, double v, BsJoint *out);

/* The regions on the line `u` within `range`, the outer two reaching on to infinity. They last until the next call. */
BsRegions bs_plane_sweep_cut (BsPlaneSweep *self, double u, BsRange range);

/* Ascending values of u, as doubles, that start and end with those of `range`. Between neighbours no component finer
 * than `coarsest` changes by more than a few SDs, and every island that a search could find has a line through it. */
GArray *bs_plane_sweep_breakpoints (BsPlaneSweep *self, BsRange range, double coarsest);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BsPlaneSweep, bs_plane_sweep_free)
