#include "math/decide/line/interpolant.h"

#include "math/numeric/root.h"

#include <gsl/gsl_chebyshev.h>

#define ORDER 10
#define MASS_ERROR 1e-15
#define ROOT_TOLERANCE 1e-6 /* Of the step. A point of the ROC curve strays from it by the square. */

struct _BsInterpolant
{
  gboolean accurate;
  double before[2]; /* The probability below the step. */
  gsl_cheb_series *densities[2], *masses[2];
};

static double
density_at (double x, void *density)
{
  return exp (bs_density_log_pdf (density, x));
}

BsInterpolant *
bs_interpolant_new (const BsClasses *classes, BsRange step)
{
  BsInterpolant *self = g_new0 (BsInterpolant, 1);

  self->accurate = TRUE;
  for (guint j = 0; j < 2; j++)
    {
      gsl_cheb_series *series = self->densities[j] = gsl_cheb_alloc (ORDER);

      self->masses[j] = gsl_cheb_alloc (ORDER);
      self->before[j] = bs_density_cdf (classes->densities[j], step.low, FALSE);
      gsl_cheb_init (series, &(gsl_function){ density_at, classes->densities[j] }, step.low, step.high);
      gsl_cheb_calc_integ (self->masses[j], series);

      double mass = bs_density_cdf (classes->densities[j], step.high, FALSE) - self->before[j];
      self->accurate &= fabs (series->c[ORDER]) * (step.high - step.low) < MASS_ERROR
                        && fabs (gsl_cheb_eval (self->masses[j], step.high) - mass) < MASS_ERROR;
    }
  return self;
}

void
bs_interpolant_free (BsInterpolant *self)
{
  for (guint j = 0; self && j < 2; j++)
    {
      gsl_cheb_free (self->densities[j]);
      gsl_cheb_free (self->masses[j]);
    }
  g_free (self);
}

static double
series_at (double x, gpointer series)
{
  return gsl_cheb_eval (series, x);
}

gboolean
bs_interpolant_cross (BsInterpolant *self, const double weights[2], double below[2])
{
  double terms[ORDER + 1];
  gsl_cheb_series sum = { .c = terms, .order = ORDER, .a = self->densities[0]->a, .b = self->densities[0]->b };

  if (!self->accurate)
    return FALSE;
  for (guint k = 0; k <= ORDER; k++)
    terms[k] = weights[0] * self->densities[0]->c[k] + weights[1] * self->densities[1]->c[k];

  double x = bs_root_find (series_at, &sum, (BsRange){ sum.a, sum.b }, ROOT_TOLERANCE * (sum.b - sum.a));
  for (guint j = 0; j < 2; j++)
    below[j] = self->before[j] + gsl_cheb_eval (self->masses[j], x);
  return TRUE;
}
