#include "math/decide/space/space.h"

#include "math/decide/space/methods.h"
#include "math/decide/space/sweep.h"

/* With more components than this, the integral over the plane is all but sure to pass its budget. */
#define MAX_IN_PLANE 80
/* With up to this many, a dozen such integrals take a few seconds. */
#define MAX_REPEATED 32
/* Weights that differ by less than this, relatively, are the same. */
#define WEIGHT_ROUNDING 1e-13

gboolean
bs_space_is_normal_pair (const BsClasses *classes)
{
  return classes->n == 2 && bs_count_components (classes) == 2;
}

gboolean
bs_space_is_quick (const BsClasses *weighed)
{
  return bs_space_is_normal_pair (weighed)
         || (weighed->densities[0]->n_features == 2 && weighed->n <= 5 && bs_plane_sweep_has_closed_form (weighed));
}

gboolean
bs_space_can_repeat (const BsClasses *classes)
{
  return bs_space_is_normal_pair (classes)
         || (classes->densities[0]->n_features == 2 && bs_count_components (classes) <= MAX_REPEATED);
}

gboolean
bs_space_confusion (const BsClasses *weighed, const double *priors, BsPerformance *out, BsProgress *progress)
{
  gboolean in_plane = weighed->densities[0]->n_features == 2 && bs_count_components (weighed) <= MAX_IN_PLANE;

  memset (out, 0, sizeof *out);
  if (bs_space_is_normal_pair (weighed))
    bs_pair_confusion (weighed, out);
  else if (!(in_plane && bs_plane_confusion (weighed, out, progress)))
    return bs_sampled_confusion (weighed, priors, out, progress);
  return !bs_progress_cancelled (progress);
}

/* In whatever order, and however often, the density lists it. */
static double
weight_of (const BsDensity *density, const BsComponent *component)
{
  gsize d = density->n_features;
  double weight = 0;

  for (const BsComponent *c = density->components; c < density->components + density->n_components; c++)
    {
      gboolean same = TRUE;

      for (gsize i = 0; same && i < d * d; i++)
        same = c->covariance[i] == component->covariance[i] && (i >= d || c->mean[i] == component->mean[i]);
      weight += same ? c->weight : 0;
    }
  return weight;
}

BsDensity *
bs_space_break_tie (const BsDensity *a, const BsDensity *b)
{
  for (const BsComponent *c = a->components; c < a->components + a->n_components; c++)
    if (fabs (weight_of (a, c) - weight_of (b, c)) > WEIGHT_ROUNDING * weight_of (a, c))
      return NULL;

  g_autofree double *values = g_memdup2 (a->values, a->n_values * sizeof *values);
  /* Each component's values end with its mean and its covariance. */
  gsize d = a->n_features, stride = a->n_values / a->n_components, mean = stride - d * d - d;
  for (gsize k = 0; k < a->n_components; k++)
    values[k * stride + mean] += a->components[0].cholesky[0];
  return bs_density_new (a->family, a->n_features, values, a->n_values, NULL, NULL);
}
