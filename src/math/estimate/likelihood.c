#include "math/estimate/private.h"
#include "math/families/family.h"

static double
draw_from (const BsFamily *family, double first, double second, GRand *random)
{
  double values[] = { first, second }, x;
  g_autoptr (BsDensity) density = bs_density_new (family, 1, values, family->n_parameters, NULL, NULL);

  bs_density_draw (density, random, &x);
  return x;
}

static double
no_norm (double x, double scale)
{
  return 0;
}

static double
bernoulli_kernel (double x, double theta, double scale)
{
  return x == 1 ? log (theta) : log1p (-theta);
}

static double
bernoulli_draw (double theta, double scale, GRand *random)
{
  return g_rand_double (random) < theta;
}

const BsLikelihood bs_likelihood_bernoulli = {
  .key = "bernoulli",
  .label = N_ ("Bernoulli"),
  .theta_label = N_ ("probability of a 1"),
  .theta_range = { 0, 1 },
  .theta_refusal = N_ ("θ is a probability, so it must be between 0 and 1"),
  .conjugate = &bs_family_beta,
  .domain = BS_DOMAIN_COUNT,
  .support = { 0, 1 },
  .refusal = N_ ("A toss must be 0 or 1."),
  .methods = &(const BsLikelihoodMethods){ bs_summarise_bernoulli, no_norm, bernoulli_kernel, bernoulli_draw },
};

static double
poisson_norm (double x, double scale)
{
  return dpois (x, x, TRUE);
}

/* Taken relative to θ = x, so that large counts do not cancel. */
static double
poisson_kernel (double x, double theta, double scale)
{
  if (x == 0)
    return -theta;
  return fabs (theta - x) < x / 2 ? x * log1pmx ((theta - x) / x) : x * log (theta / x) - (theta - x);
}

static double
poisson_draw (double theta, double scale, GRand *random)
{
  return theta < BS_MIN_SCALE ? 0 : draw_from (&bs_family_poisson, MIN (theta, BS_MAX_NUMBER), 0, random);
}

const BsLikelihood bs_likelihood_poisson = {
  .key = "poisson",
  .label = N_ ("Poisson"),
  .theta_label = N_ ("rate"),
  .theta_range = { 0, INFINITY },
  .theta_refusal = N_ ("θ is a rate, so it must be 0 or more"),
  .conjugate = &bs_family_gamma,
  .domain = BS_DOMAIN_COUNT,
  .support = { 0, INFINITY },
  .refusal = N_ ("A count must be a whole number, 0 or more."),
  .methods = &(const BsLikelihoodMethods){ bs_summarise_poisson, poisson_norm, poisson_kernel, poisson_draw },
};

static double
exponential_kernel (double x, double theta, double scale)
{
  return log (theta) - theta * x;
}

static double
exponential_draw (double theta, double scale, GRand *random)
{
  return draw_from (&bs_family_exponential, 1, 0, random) / MAX (theta, BS_MIN_SCALE);
}

const BsLikelihood bs_likelihood_exponential = {
  .key = "exponential",
  .label = N_ ("Exponential"),
  .theta_label = N_ ("rate"),
  .theta_range = { 0, INFINITY },
  .theta_refusal = N_ ("θ is a rate, so it must be 0 or more"),
  .conjugate = &bs_family_gamma,
  .domain = BS_DOMAIN_CONTINUOUS,
  .support = { 0, INFINITY },
  .refusal = N_ ("A waiting time must be 0 or more."),
  .methods = &(const BsLikelihoodMethods){ bs_summarise_exponential, no_norm, exponential_kernel, exponential_draw },
};

static double
normal_norm (double x, double scale)
{
  return -M_LN_SQRT_2PI - log (scale);
}

static double
normal_kernel (double x, double theta, double scale)
{
  double z = (x - theta) / scale;

  return -z * z / 2;
}

const BsLikelihood bs_likelihood_normal = {
  .key = "normal",
  .label = N_ ("Normal"),
  .theta_label = N_ ("mean"),
  .theta_range = { -INFINITY, INFINITY },
  .conjugate = &bs_family_normal,
  .domain = BS_DOMAIN_CONTINUOUS,
  .support = { -INFINITY, INFINITY },
  .scale_key = "sd",
  .scale_label = N_ ("SD"),
  .scale_optional = TRUE,
  .methods =
      &(const BsLikelihoodMethods){ bs_summarise_normal, normal_norm, normal_kernel, .noise = &bs_family_normal },
};

static double
cauchy_norm (double x, double scale)
{
  return -log (G_PI * scale);
}

static double
cauchy_kernel (double x, double theta, double scale)
{
  double z = fabs (x - theta) / scale;

  return z < BS_MAX_NUMBER ? -log (1 + z * z) : -2 * log (z);
}

const BsLikelihood bs_likelihood_cauchy = {
  .key = "cauchy",
  .label = N_ ("Cauchy"),
  .theta_label = N_ ("location"),
  .theta_range = { -INFINITY, INFINITY },
  .domain = BS_DOMAIN_CONTINUOUS,
  .support = { -INFINITY, INFINITY },
  .scale_key = "scale",
  .scale_label = N_ ("Scale"),
  .methods = &(const BsLikelihoodMethods){ bs_summarise_sums, cauchy_norm, cauchy_kernel, .noise = &bs_family_cauchy },
};

static double
laplace_norm (double x, double scale)
{
  return -log (2 * scale);
}

static double
laplace_kernel (double x, double theta, double scale)
{
  return -fabs (x - theta) / scale;
}

const BsLikelihood bs_likelihood_laplace = {
  .key = "laplace",
  .label = N_ ("Laplace"),
  .theta_label = N_ ("location"),
  .theta_range = { -INFINITY, INFINITY },
  .domain = BS_DOMAIN_CONTINUOUS,
  .support = { -INFINITY, INFINITY },
  .scale_key = "scale",
  .scale_label = N_ ("Scale"),
  .methods =
      &(const BsLikelihoodMethods){ bs_summarise_sums, laplace_norm, laplace_kernel, .noise = &bs_family_laplace },
};

static double
uniform_kernel (double x, double theta, double scale)
{
  return x <= theta ? -log (theta) : -INFINITY;
}

static double
uniform_draw (double theta, double scale, GRand *random)
{
  return theta * g_rand_double (random);
}

const BsLikelihood bs_likelihood_uniform = {
  .key = "uniform",
  .label = N_ ("Uniform from 0 to θ"),
  .theta_label = N_ ("upper end"),
  .theta_range = { 0, INFINITY },
  .theta_refusal = N_ ("θ is the upper end, so it must be 0 or more"),
  .domain = BS_DOMAIN_CONTINUOUS,
  .support = { 0, INFINITY },
  .refusal = N_ ("A number from 0 to θ must be 0 or more."),
  .methods = &(const BsLikelihoodMethods){ bs_summarise_uniform, no_norm, uniform_kernel, uniform_draw },
};

const BsLikelihood *const bs_likelihoods[] = {
  &bs_likelihood_bernoulli, &bs_likelihood_poisson, &bs_likelihood_exponential, &bs_likelihood_normal,
  &bs_likelihood_cauchy,    &bs_likelihood_laplace, &bs_likelihood_uniform,     NULL,
};

const char *
bs_likelihood_check (const BsLikelihood *self, double x)
{
  if (!(fabs (x) <= BS_MAX_NUMBER))
    return _ ("A number must be at most 1e100 in size.");
  if (x < self->support.low || x > self->support.high || (self->domain == BS_DOMAIN_COUNT && x != floor (x)))
    return _ (self->refusal);
  return NULL;
}

double
bs_likelihood_log_density (const BsLikelihood *self, double x, double theta, double scale)
{
  if (bs_likelihood_check (self, x))
    return -INFINITY;
  return self->methods->log_norm (x, scale) + self->methods->log_kernel (x, theta, scale);
}

double
bs_likelihood_draw (const BsLikelihood *self, double theta, double scale, GRand *random)
{
  const BsFamily *noise = self->methods->noise;
  double x = noise ? theta + scale * draw_from (noise, 0, 1, random) : self->methods->draw (theta, scale, random);

  return CLAMP (x, -BS_MAX_NUMBER, BS_MAX_NUMBER);
}
