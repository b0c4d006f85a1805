/* The table of families, and what their parameters' roles imply. */
#include "math/families/family.h"

const BsFamily *const bs_families[] = {
  &bs_family_normal,     &bs_family_mixture,     &bs_family_laplace,
  &bs_family_cauchy,     &bs_family_student_t,   &bs_family_uniform,
  &bs_family_triangular, &bs_family_piecewise,   &bs_family_exponential,
  &bs_family_gamma,      &bs_family_weibull,     &bs_family_lognormal,
  &bs_family_beta,       &bs_family_kde,         &bs_family_poisson,
  &bs_family_binomial,   &bs_family_categorical, NULL,
};

const BsFamily *
bs_family_find (const char *key)
{
  for (const BsFamily *const *family = bs_families; *family; family++)
    if (g_str_equal ((*family)->key, key))
      return *family;
  return NULL;
}

gboolean
bs_family_can_fit (const BsFamily *family)
{
  return family->estimator != BS_ESTIMATOR_OWN || family->methods->fit;
}

BsRange
bs_role_range (BsRole role)
{
  switch (role)
    {
    case BS_ROLE_LOCATION:
      return (BsRange){ -BS_MAX_NUMBER, BS_MAX_NUMBER };
    case BS_ROLE_LOG_LOCATION:
      return (BsRange){ log (BS_MIN_SCALE), log (BS_MAX_NUMBER) };
    case BS_ROLE_PROBABILITY:
      return (BsRange){ 0, 1 };
    case BS_ROLE_TRIALS:
      /* Beyond this, a double cannot hold the point half-way between two counts. */
      return (BsRange){ 1, 1e15 };
    default:
      return (BsRange){ BS_MIN_SCALE, BS_MAX_NUMBER };
    }
}

gboolean
bs_check_value (const char *key, BsRole role, double value, GError **error)
{
  BsRange range = bs_role_range (role);

  if (isnan (value))
    return bs_fail (error, _ ("“%s” must be a number"), key);
  if (role == BS_ROLE_TRIALS && value != floor (value))
    return bs_fail (error, _ ("“%s” must be a whole number, but is %.15g"), key, value);
  if (range.low == BS_MIN_SCALE && value <= 0)
    return bs_fail (error, _ ("“%s” must be above 0, but is %.15g"), key, value);
  if (value < range.low || value > range.high)
    return bs_fail (error, _ ("“%s” must be between the limits %g and %g, but is %.15g"), key, range.low, range.high,
                    value);
  return TRUE;
}

gboolean
bs_check_ends (double low, double high, GError **error)
{
  return high - low >= BS_MIN_SCALE
         || bs_fail (error, _ ("“high” must be above “low” by at least %g, but they are %.15g and %.15g"), BS_MIN_SCALE,
                     low, high);
}

void
bs_normalise (double *values, guint count, guint stride, double sum)
{
  if (fabs (sum - 1) > 1e-12)
    for (gsize i = 0; i < count; i++)
      values[i * stride] /= sum;
}

double
bs_mean (const double *x, gsize n)
{
  BsPair sum = { 0 };

  for (gsize i = 0; i < n; i++)
    bs_pair_accumulate (&sum, x[i]);
  return bs_pair_over (sum, (double) n);
}
