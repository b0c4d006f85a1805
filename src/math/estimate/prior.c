/* Each family of priors as a shape. */
#include "math/estimate/shape.h"

#include <float.h>

static void
make_student (BsShape *shape, double df, double location, double scale)
{
  *shape = bs_shape_normal (location, scale * MIN (1, sqrt (df)));
  shape->bump = BS_BUMP_STUDENT;
  shape->scale = scale * sqrtl (df);
  shape->weight = (df + 1.0L) / 2;
  shape->tail = df + 1;
}

static void
make_gamma (BsShape *shape, BsReal order, BsReal rate)
{
  shape->order[0] = order;
  shape->rate = rate;
  shape->middle = MAX (order - 1, 0) / rate;
  shape->spread = sqrtl (MAX (order, 1)) / rate;
}

static void
make_beta (BsShape *shape, BsReal a, BsReal b)
{
  BsReal up = MAX (a, 1), down = MAX (b, 1);

  shape->order[0] = a;
  shape->order[1] = b;
  shape->middle = up + down > 2 ? (up - 1) / (up + down - 2) : 0.5;
  shape->spread = sqrtl (up * down / (up + down + 1)) / (up + down);
}

static void
make_lognormal (BsShape *shape, double log_mean, double log_sd)
{
  shape->bump = BS_BUMP_LOGNORMAL;
  shape->order[0] = 0;
  shape->weight = log_mean;
  shape->scale = log_sd;
  shape->middle = expl (CLAMP (log_mean, -logl (BS_FAR), logl (BS_FAR)));
  shape->spread = shape->middle * MIN (log_sd, 1);
}

/* The spread is that of the finest feature. */
static void
make_general (BsShape *shape, const BsDensity *density)
{
  double centre, spread;

  bs_density_centre_spread (density, &centre, &spread);
  for (guint i = 0; i < density->n_components; i++)
    spread = MIN (spread, density->components[i].cholesky[0]);
  shape->bump = density->n_components ? BS_BUMP_MIXTURE : BS_BUMP_DENSITY;
  shape->middle = centre;
  shape->spread = density->family == &bs_family_kde ? density->values[0] : spread;
}

BsShape
bs_shape_of_prior (const BsDensity *density)
{
  BsShape shape = bs_shape_flat ();

  if (!density)
    return shape;

  const BsFamily *family = density->family;
  const double *values = density->values;
  shape.tail = INFINITY;
  if (family == &bs_family_normal || family == &bs_family_laplace)
    {
      shape = bs_shape_normal (values[0], values[1]);
      shape.bump = family == &bs_family_normal ? BS_BUMP_NORMAL : BS_BUMP_LAPLACE;
    }
  else if (family == &bs_family_cauchy)
    make_student (&shape, 1, values[0], values[1]);
  else if (family == &bs_family_student_t)
    make_student (&shape, values[0], values[1], values[2]);
  else if (family == &bs_family_uniform)
    shape.middle = (values[0] + values[1]) / 2;
  else if (family == &bs_family_exponential)
    make_gamma (&shape, 1, values[0]);
  else if (family == &bs_family_gamma)
    make_gamma (&shape, values[0], values[1]);
  else if (family == &bs_family_beta)
    make_beta (&shape, values[0], values[1]);
  else if (family == &bs_family_lognormal)
    make_lognormal (&shape, values[0], values[1]);
  else
    make_general (&shape, density);
  shape.density = density;
  shape.support = bs_density_support (density);

  /* The constant is whatever makes the shape agree with the density at an ordinary point. */
  if (shape.bump != BS_BUMP_MIXTURE && shape.bump != BS_BUMP_DENSITY)
    {
      double inside = (double) CLAMP (shape.middle, -1e300, 1e300);

      if (inside == shape.support.low || inside == shape.support.high)
        inside += (double) (inside == shape.support.low ? shape.spread : -shape.spread);
      if (shape.order[0] != 1)
        inside = CLAMP (inside, 1e-300, shape.order[1] != 1 ? 1 - DBL_EPSILON : 1e300);
      bs_shape_set_level (&shape, inside, bs_density_log_pdf (density, inside));
    }
  return shape;
}
