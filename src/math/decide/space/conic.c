#include "math/decide/space/conic.h"

#include "math/decide/space/chi-square.h"

#define ROUNDING 1e-12
/* Looser, as the kind is judged after a change of axes that magnifies rounding. */
#define KIND_TOLERANCE 1e-10

static double
difference (double a, double b)
{
  return fabs (a - b) <= ROUNDING * MAX (fabs (a), fabs (b)) ? 0 : a - b;
}

/* The log density, less log 2π. */
static BsConic
expand (const BsComponent *normal)
{
  const double *l = normal->cholesky;
  /* The standard scores are a·x − p and b·x + c·y − q. */
  double a = 1 / l[0], c = 1 / l[3], b = -l[2] * a * c;
  double p = a * normal->mean[0], q = difference (b * normal->mean[0], -c * normal->mean[1]);

  return (BsConic){
    .xx = -(a * a + b * b) / 2,
    .xy = -b * c,
    .yy = -c * c / 2,
    .x = difference (a * p, -b * q),
    .y = c * q,
    .constant = log (a) + log (c) - (p * p + q * q) / 2,
  };
}

/* Judges on the axes where both covariances are diagonal. There each axis adds a square, a slope or nothing. */
static BsConicKind
classify (const BsComponent *first, const BsComponent *second, double log_odds)
{
  BsChiSquare ratios[2];
  guint rising = 0, falling = 0, sloping = 0;

  bs_chi_square_init_pair (ratios, first, second, 2);
  const BsChiSquare *ratio = &ratios[0];
  double vertex = log_odds + ratio->offset, size = fabs (log_odds) + fabs (ratio->offset), distance = 0;
  for (guint i = 0; i < ratio->n; i++)
    distance += sqrt (ratio->shift[i]) + fabs (ratio->excess[i]) / (2 + ratio->excess[i]);
  for (guint i = 0; i < ratio->n; i++)
    if (fabs (ratio->excess[i]) > KIND_TOLERANCE)
      {
        double drop = ratio->shift[i] / (2 * ratio->excess[i]);
        rising += ratio->excess[i] > 0;
        falling += ratio->excess[i] < 0;
        vertex -= drop;
        size += fabs (drop) + MIN (fabs (ratio->excess[i]), 1);
      }
    else if (sqrt (ratio->shift[i]) > KIND_TOLERANCE * distance)
      sloping++;

  gboolean through_vertex = fabs (vertex) <= KIND_TOLERANCE * size;
  if (sloping)
    return rising + falling ? BS_CONIC_PARABOLA : BS_CONIC_LINE;
  if (rising && falling)
    return through_vertex ? BS_CONIC_CROSSING_LINES : BS_CONIC_HYPERBOLA;
  if (rising + falling == 0 || through_vertex || (vertex > 0) == (rising > 0))
    return BS_CONIC_NONE;
  return rising + falling == 1 ? BS_CONIC_PARALLEL_LINES : BS_CONIC_ELLIPSE;
}

BsConic
bs_conic_between (const BsClasses *classes)
{
  /* What deciding rightly saves, for each class. */
  double first = classes->priors[0] * (classes->loss[1][0] - classes->loss[0][0]);
  double second = classes->priors[1] * (classes->loss[0][1] - classes->loss[1][1]);
  if (!(first > 0 && second > 0) && !(first < 0 && second < 0))
    return (BsConic){ .kind = BS_CONIC_NONE, .constant = first > second ? 1 : -1 };

  const BsComponent *own = classes->densities[0]->components, *other = classes->densities[1]->components;
  double log_odds = difference (log (fabs (first)), log (fabs (second)));
  BsConic a = expand (own), b = expand (other);
  a.constant += log_odds;
  if (first < 0)
    {
      BsConic swapped = a;
      a = b;
      b = swapped;
    }
  BsConic conic = {
    classify (own, other, log_odds),
    difference (a.xx, b.xx),
    difference (a.xy, b.xy),
    difference (a.yy, b.yy),
    difference (a.x, b.x),
    difference (a.y, b.y),
    difference (a.constant, b.constant),
  };
  if (conic.kind == BS_CONIC_ELLIPSE
      && fabs (conic.xx - conic.yy) + fabs (conic.xy) <= KIND_TOLERANCE * fabs (conic.xx))
    conic.kind = BS_CONIC_CIRCLE;
  return conic;
}

BsEllipse
bs_ellipse_from_covariance (const double covariance[4])
{
  double xx = covariance[0], xy = covariance[1] + 0.0, yy = covariance[3];
  double major = sqrt ((xx + yy) / 2 + hypot ((xx - yy) / 2, xy));
  /* From the determinant, since the smaller root of the characteristic equation cancels. */
  double minor = sqrt (xx) / major * sqrt (MAX (yy - xy / xx * xy, 0));

  return (BsEllipse){ major, MIN (minor, major), atan2 (2 * xy, xx - yy) / 2 };
}

void
bs_ellipse_to_covariance (BsEllipse ellipse, double covariance[4])
{
  double c = cos (ellipse.angle), s = sin (ellipse.angle);
  double along = ellipse.major * ellipse.major, across = ellipse.minor * ellipse.minor;

  /* No double is a right angle, and an upright ellipse should have no correlation. */
  c = fabs (c) < 2e-16 ? 0 : c;
  s = fabs (c) == 1 && fabs (ellipse.angle) > 1 && fabs (s) < 4e-16 ? 0 : s;
  covariance[0] = along * c * c + across * s * s;
  covariance[1] = covariance[2] = (along - across) * c * s + 0.0;
  covariance[3] = along * s * s + across * c * c;
}
