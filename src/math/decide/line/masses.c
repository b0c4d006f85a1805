/* The probabilities of regions. Each is a difference of two tail probabilities, unless that would cancel. */
#include "math/decide/line/cuts.h"
#include "math/decide/line/nodes.h"
#include "math/decide/line/singular-tails.h"
#include "math/families/family.h"

#include <gsl/gsl_integration.h>

/* A mass below this share of the tail that it was taken from has lost four digits. */
#define CANCELLED 1e-4
#define MAX_PANELS 64
#define MAX_SUMMED 100000

static void
credit (BsMasses *out, int action, double mass)
{
  if (action == BS_REJECT)
    out->rejected += mass;
  else if (action != BS_NO_DECISION)
    out->decided[action] += mass;
}

/* Component by component, so that the valley between two of them is a sum of tails. */
static void
add_component (const BsRegions *self, const BsComponent *component, BsMasses *out)
{
  double mean = component->mean[0], sd = component->cholesky[0], low = -INFINITY, low_tail = 0;

  for (guint i = bs_regions_index_at (self, mean - BS_NORMAL_REACH * sd); low < BS_NORMAL_REACH; i++)
    {
      double high = (self->edges[i + 1] - mean) / sd, high_tail = bs_normal_tail (fabs (high));
      double mass = bs_between_tails (low_tail, high_tail, low < 0 && high > 0);

      /* A sliver's mass comes from the series about its middle. */
      if (mass < CANCELLED * low_tail)
        {
          double width = (self->edges[i + 1] - self->edges[i]) / sd, middle = low + width / 2;

          mass = width * dnorm (middle, 0, 1, FALSE) * (1 + (middle * middle - 1) * width * width / 24);
        }
      credit (out, self->actions[i], component->weight * mass);
      low = high;
      low_tail = high_tail;
    }
}

static double
density_at (double x, void *density)
{
  return exp (bs_density_log_pdf (density, x));
}

/* Sums or integrates the density itself. NAN when that is not to be had. */
static double
direct_mass (const BsDensity *density, double low, double high)
{
  gsl_function function = { density_at, (void *) density };
  gsl_integration_workspace *workspace;
  double mass = 0, error;

  if (density->family->domain != BS_DOMAIN_CONTINUOUS)
    {
      if (high - low > MAX_SUMMED)
        return NAN;
      for (guint i = 1; i <= floor (high) - floor (low); i++)
        mass += density_at (floor (low) + i, function.params);
      return mass;
    }

  workspace = gsl_integration_workspace_alloc (MAX_PANELS);
  gsl_integration_qag (&function, low, high, 0, 1e-11, MAX_PANELS, GSL_INTEG_GAUSS15, workspace, &mass, &error);
  gsl_integration_workspace_free (workspace);
  return mass;
}

static void
add_density (const BsRegions *self, const BsDensity *density, BsMasses *out)
{
  gboolean upper = FALSE;
  double low_tail = 0;

  for (guint i = 0; i < self->n; i++)
    {
      double high_tail = bs_density_cdf (density, self->edges[i + 1], upper), mass;
      gboolean straddles = !upper && high_tail > 0.5;

      upper |= straddles;
      if (straddles)
        high_tail = bs_density_cdf (density, self->edges[i + 1], upper);
      mass = MAX (bs_between_tails (low_tail, high_tail, straddles), 0);
      if (mass < CANCELLED * low_tail && self->actions[i] != BS_NO_DECISION)
        {
          double direct = direct_mass (density, self->edges[i], self->edges[i + 1]);

          mass = fabs (direct - mass) < 1e-13 * low_tail ? direct : mass;
        }
      credit (out, self->actions[i], mass);
      low_tail = high_tail;
    }
}

/* Adds the masses in the tails, and leaves in `body` the regions without them. */
static void
add_tails (const BsRegions *self, const BsDensity *density, BsMasses *out, BsCuts *body)
{
  bs_cuts_follow (body, self, -INFINITY, self->tails[0].range.low);
  for (guint i = 0; i < self->n_tails; i++)
    {
      const BsSingularTail *tail = &self->tails[i];
      BsTailLaw law = bs_tail_law (tail, density);
      g_autoptr (BsDensity) inside = bs_tail_law_density (law);
      BsMasses shares;

      bs_regions_masses (tail->regions, inside, &shares);
      out->rejected += law.mass * shares.rejected;
      for (guint action = 0; action < BS_MAX_CLASSES; action++)
        out->decided[action] += law.mass * shares.decided[action];
      bs_cuts_add (body, tail->range.low, BS_NO_DECISION);
      bs_cuts_follow (body, self, tail->range.high, i + 1 < self->n_tails ? tail[1].range.low : INFINITY);
    }
}

void
bs_regions_masses (const BsRegions *self, const BsDensity *density, BsMasses *out)
{
  g_auto (BsCuts) body = { 0 };

  *out = (BsMasses){ 0 };
  if (self->n_tails > 0)
    {
      add_tails (self, density, out, &body);
      self = &body.regions;
    }
  if (density->n_components == 0)
    add_density (self, density, out);
  for (guint k = 0; k < density->n_components; k++)
    add_component (self, &density->components[k], out);

  out->rejected = MIN (out->rejected, 1);
  for (guint i = 0; i < BS_MAX_CLASSES; i++)
    out->decided[i] = MIN (out->decided[i], 1);
}

double
bs_regions_mass (const BsRegions *self, int action, const BsDensity *density)
{
  BsMasses masses;

  bs_regions_masses (self, density, &masses);
  return action == BS_REJECT ? masses.rejected : masses.decided[action];
}
