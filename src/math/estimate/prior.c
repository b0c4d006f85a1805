/* A prior as a shape: by its formula, where its family gives one. */
#include "math/estimate/shape.h"
#include "math/families/family.h"

static void
make_student (BsShape *shape, double df, double location, double scale)
{
  *shape = bs_shape_normal (location, scale * MIN (1, sqrt (df)));
  shape->kernel = BS_KERNEL_STUDENT;
  shape->scale = scale * sqrt (df);
  shape->weight = (df + 1) / 2;
  shape->tail = df + 1;
}

static void
make_gamma (BsShape *shape, double order, double rate)
{
  shape->order[0] = order;
  shape->rate = rate;
  shape->middle = MAX (order - 1, 0) / rate;
  shape->spread = sqrt (MAX (order, 1)) / rate;
}

static void
make_beta (BsShape *shape, double a, double b)
{
  double up = MAX (a, 1), down = MAX (b, 1);

  shape->order[0] = a;
  shape->order[1] = b;
  shape->middle = up + down > 2 ? (up - 1) / (up + down - 2) : 0.5;
  shape->spread = sqrt (up * down / (up + down + 1)) / (up + down);
}

static void
make_lognormal (BsShape *shape, double log_mean, double log_sd)
{
  shape->kernel = BS_KERNEL_LOGNORMAL;
  shape->order[0] = 0;
  shape->weight = log_mean;
  shape->scale = log_sd;
  shape->middle = exp (log_mean);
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
  shape->kernel = density->n_components ? BS_KERNEL_MIXTURE : BS_KERNEL_DENSITY;
  shape->middle = centre;
  for (int end = 0; end < 2; end++)
    {
      shape->order[end] = 1 + bs_density_edge_power (density, end);
      if (isinf (end ? density->support.high : density->support.low) && density->end_orders[end] > 0)
        shape->tail = MIN (shape->tail, density->end_orders[end] + 1);
    }
  shape->spread = spread;
  if (density->family->methods->nearest_kernel)
    shape->spread = *density->family->methods->nearest_kernel (density, centre, &centre).cholesky;
}

BsShape
bs_shape_of_prior (const BsDensity *density)
{
  BsShape shape = bs_shape_flat ();

  if (!density)
    return shape;

  const BsFormula *formula = &density->formula;
  shape.tail = INFINITY;
  switch (formula->kind)
    {
    case BS_FORMULA_NORMAL:
    case BS_FORMULA_LAPLACE:
      shape = bs_shape_normal (formula->location, formula->scale);
      shape.kernel = formula->kind == BS_FORMULA_NORMAL ? BS_KERNEL_NORMAL : BS_KERNEL_LAPLACE;
      break;
    case BS_FORMULA_STUDENT:
      make_student (&shape, density->end_orders[0], formula->location, formula->scale);
      break;
    case BS_FORMULA_FLAT:
      shape.middle = (density->support.low + density->support.high) / 2;
      break;
    case BS_FORMULA_GAMMA:
      make_gamma (&shape, formula->shape, formula->rate);
      break;
    case BS_FORMULA_BETA:
      make_beta (&shape, density->end_orders[0], density->end_orders[1]);
      break;
    case BS_FORMULA_LOGNORMAL:
      make_lognormal (&shape, formula->location, formula->scale);
      break;
    case BS_FORMULA_OTHER:
      make_general (&shape, density);
      break;
    }
  shape.density = density;
  shape.support = bs_density_support (density);

  /* The constant is whatever makes the shape agree with the density at an ordinary point. */
  if (formula->kind != BS_FORMULA_OTHER)
    {
      double inside = shape.middle;

      if (inside == shape.support.low || inside == shape.support.high)
        inside += inside == shape.support.low ? shape.spread : -shape.spread;
      if (shape.order[0] != 1)
        inside = CLAMP (inside, 1 / BS_FAR, shape.order[1] != 1 ? 1 - DBL_EPSILON : BS_FAR);
      bs_shape_set_level (&shape, inside, bs_density_log_pdf (density, inside));
    }
  return shape;
}
