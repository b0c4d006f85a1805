#include "math/decide/space/space.h"

#include "math/decide/space/methods.h"
#include "math/decide/space/sweep.h"

/* With more components than this, the integral over the plane is all but sure to pass its budget. */
#define MOST_IN_PLANE 80
/* With up to this many, a dozen such integrals take a few seconds. */
#define MOST_REPEATED 32

gboolean
bs_space_is_normal_pair (const BsClasses *classes)
{
  return classes->n == 2 && bs_count_components (classes) == 2;
}

gboolean
bs_space_is_quick (const BsClasses *weighed)
{
  return bs_space_is_normal_pair (weighed)
         || (weighed->densities[0]->n_features == 2 && weighed->n <= 5 && bs_sweep_has_closed_form (weighed));
}

gboolean
bs_space_can_repeat (const BsClasses *classes)
{
  return bs_space_is_normal_pair (classes)
         || (classes->densities[0]->n_features == 2 && bs_count_components (classes) <= MOST_REPEATED);
}

gboolean
bs_space_confusion (const BsClasses *weighed, const double *priors, BsPerformance *out, BsProgress *progress)
{
  gboolean in_plane = weighed->densities[0]->n_features == 2 && bs_count_components (weighed) <= MOST_IN_PLANE;

  memset (out, 0, sizeof *out);
  if (bs_space_is_normal_pair (weighed))
    bs_pair_confusion (weighed, out);
  else if (!(in_plane && bs_plane_confusion (weighed, out, progress)))
    return bs_sampled_confusion (weighed, priors, out, progress);
  return !bs_progress_cancelled (progress);
}
