/* Making a density, and evaluating it. */
#include "math/families/family.h"

/* A mass below this share of the tail that it was taken from has lost six digits. */
#define THIN 1e-6

static gboolean
check_layout (const BsDensity *self, GError **error)
{
  const BsFamily *family = self->family;

  if (self->n_features < 1 || self->n_features > BS_MAX_FEATURES)
    return bs_fail (error, _ ("A density takes from 1 to %d features, but this one has %u"), BS_MAX_FEATURES,
                    self->n_features);
  if (self->n_features > 1 && !family->multivariate)
    return bs_fail (error, _ ("The family “%s” takes one feature only; use “normal” or “mixture”"), family->key);
  if (family->layout != BS_LAYOUT_PARAMETERS)
    return TRUE;

  guint wanted = self->n_features > 1 ? bs_normal_n_values (self->n_features) : family->n_parameters;
  if (self->n_values != wanted)
    return bs_fail (error, _ ("The family “%s” was given the wrong number of values: %u in place of %u"), family->key,
                    self->n_values, wanted);
  for (guint i = 0; self->n_features == 1 && i < wanted; i++)
    if (!bs_check_value (family->parameters[i].key, family->parameters[i].role, self->values[i], error))
      return FALSE;
  return TRUE;
}

BsDensity *
bs_density_new (const BsFamily *family, guint n_features, const double *values, guint n_values, BsRows *samples,
                GError **error)
{
  g_autoptr (BsDensity) self = g_atomic_rc_box_new0 (BsDensity);

  self->family = family;
  self->n_features = n_features;
  self->support = family->methods->support;
  self->n_values = n_values;
  self->values = g_memdup2 (values, n_values * sizeof *values);
  self->samples = family->from_samples ? bs_rows_ref (samples) : NULL;
  if (!check_layout (self, error) || (family->methods->prepare && !family->methods->prepare (self, error)))
    return NULL;
  return g_steal_pointer (&self);
}

static void
clear_density (BsDensity *self)
{
  GDestroyNotify free_cache = self->family->methods->free_cache;

  if (self->cache)
    (free_cache ? free_cache : g_free) (self->cache);
  g_free (self->components);
  g_free (self->values);
  bs_rows_unref (self->samples);
}

BS_DEFINE_SHARED (BsDensity, bs_density, clear_density)

BsRange
bs_density_support (const BsDensity *self)
{
  return self->support;
}

double
bs_density_log_pdf (const BsDensity *self, double x)
{
  if (!(x >= self->support.low && x <= self->support.high) || isinf (x))
    return -INFINITY;
  if (self->family->domain != BS_DOMAIN_CONTINUOUS && x != floor (x))
    return -INFINITY;
  return self->family->methods->log_pdf (self, x);
}

double
bs_density_cdf (const BsDensity *self, double x, gboolean upper)
{
  if (x >= self->support.high)
    return upper ? 0 : 1;
  if (!(x >= self->support.low) || isinf (x))
    return upper ? 1 : 0;

  double p = self->family->methods->cdf (self, self->family->domain == BS_DOMAIN_CONTINUOUS ? x : floor (x), upper);
  return CLAMP (p, 0, 1);
}

double
bs_density_mass (const BsDensity *self, double low, double high)
{
  if (!(low < high))
    return 0;

  double below = bs_density_cdf (self, low, FALSE);
  double tail = below < 0.5 ? below : bs_density_cdf (self, low, TRUE);
  double mass = below < 0.5 ? bs_density_cdf (self, high, FALSE) - tail : tail - bs_density_cdf (self, high, TRUE);
  if (mass >= THIN * tail || self->family->domain != BS_DOMAIN_CONTINUOUS)
    return fmax (mass, 0);

  /* The tails have cancelled. Gauss's two-point rule takes over, if they confirm it as far as they can. */
  double half = high / 2 - low / 2, offset = half / sqrt (3);
  double direct =
      half
      * (exp (bs_density_log_pdf (self, low + half - offset)) + exp (bs_density_log_pdf (self, low + half + offset)));
  return fabs (direct - mass) < 1e-14 * tail ? direct : fmax (mass, 0);
}

void
bs_density_centre_spread (const BsDensity *self, double *centre, double *spread)
{
  self->family->methods->centre_spread (self, centre, spread);
  *centre = CLAMP (*centre, -BS_MAX_NUMBER, BS_MAX_NUMBER);
  *spread = CLAMP (*spread, BS_MIN_SCALE, BS_MAX_NUMBER);
}

static double
draw_open_uniform (GRand *random)
{
  double u;

  do
    u = g_rand_double (random);
  while (u == 0);
  return u;
}

void
bs_density_draw (const BsDensity *self, GRand *random, double *x)
{
  double u = draw_open_uniform (random), z[BS_MAX_FEATURES];
  const BsComponent *component = NULL;
  guint d = self->n_features;

  if (!self->n_components)
    {
      *x = bs_density_quantile (self, u, FALSE);
      return;
    }

  for (guint k = 0; !component || (u > 0 && k < self->n_components); k++)
    if (self->components[k].weight > 0)
      {
        component = &self->components[k];
        u -= component->weight;
      }
  for (guint i = 0; i < d; i++)
    {
      double offset = 0;

      z[i] = qnorm (draw_open_uniform (random), 0, 1, TRUE, FALSE);
      for (guint j = 0; j <= i; j++)
        offset += component->cholesky[i * d + j] * z[j];
      x[i] = component->mean[i] + offset;
    }
}
