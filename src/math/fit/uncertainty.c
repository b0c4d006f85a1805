/* Given a scatter S with ν degrees of freedom, Σ is inverse Wishart (ν, S), and a mean of n rows is normal about theirs
 * with covariance Σ/n. Σ is drawn as its Cholesky factor, by Bartlett's decomposition. */
#include "math/fit/uncertainty.h"

#include "math/families/family.h"

#include <gsl/gsl_randist.h>
#include <gsl/gsl_sort_double.h>
#include <gsl/gsl_statistics_double.h>

#define SMOOTHED_RANKS 4 /* An end is averaged over the ranks within a quarter of its own. */

/* Apart from the normals, so that a mean keeps its side of the estimate while the number of rows changes. */
typedef struct
{
  gsl_rng *normals, *squares;
} Random;

/* Of a covariance of at most two features: [a 0; b c]. */
typedef struct
{
  double a, b, c;
} Factor;

/* The MLE of Σ is S / n_rows. */
static Factor
draw_factor (const BsDensity *mle, double n_rows, double freedom, gboolean diagonal, Random random)
{
  const double *root = mle->components->cholesky;
  gboolean full = mle->n_features > 1 && !diagonal;
  double first = sqrt (n_rows / gsl_ran_chisq (random.squares, freedom - full));

  if (mle->n_features == 1)
    return (Factor){ root[0] * first };

  double second = sqrt (n_rows / gsl_ran_chisq (random.squares, freedom));
  double lean = full ? gsl_ran_ugaussian (random.normals) / sqrt (n_rows) : 0;
  return (Factor){ root[0] * first, (root[2] + root[3] * second * lean) * first, root[3] * second };
}

static void
draw_normal (const BsDensity *mle, double n_rows, Factor factor, Random random, double *values)
{
  double z = gsl_ran_ugaussian (random.normals) / sqrt (n_rows);

  values[0] = mle->values[0] + factor.a * z;
  if (mle->n_features == 1)
    {
      values[1] = factor.a;
      return;
    }
  values[1] = mle->values[1] + factor.b * z + factor.c * gsl_ran_ugaussian (random.normals) / sqrt (n_rows);
  values[2] = factor.a * factor.a;
  values[3] = values[4] = factor.a * factor.b;
  values[5] = factor.b * factor.b + factor.c * factor.c;
}

static void
draw_all (BsUncertainty *self, const BsTraining *training, BsCovariance covariance)
{
  Random random = { gsl_rng_alloc (gsl_rng_taus2), gsl_rng_alloc (gsl_rng_mt19937) };
  double total = 0;
  Factor factor = { 0 };

  for (guint k = 0; k < training->n; k++)
    {
      total += (double) training->rows[k]->n_rows;
      self->draws[k] = bs_rows_new (self->n_draws, bs_normal_n_values (self->n_features), NULL);
    }
  for (gsize draw = 0; draw < self->n_draws; draw++)
    for (guint k = 0; k < training->n; k++)
      {
        double n = (double) training->rows[k]->n_rows;

        if (covariance != BS_COVARIANCE_SHARED)
          factor = draw_factor (self->mle[k], n, n - 1, covariance == BS_COVARIANCE_DIAGONAL, random);
        else if (k == 0)
          factor = draw_factor (self->mle[k], total, total - training->n, FALSE, random);
        draw_normal (self->mle[k], n, factor, random, self->draws[k]->values + draw * self->draws[k]->n_columns);
      }
  gsl_rng_free (random.normals);
  gsl_rng_free (random.squares);
}

BsUncertainty *
bs_uncertainty_new (const BsTraining *training, BsCovariance covariance, guint n_draws, BsProgress *progress,
                    GError **error)
{
  g_autoptr (BsUncertainty) self = g_atomic_rc_box_new0 (BsUncertainty);

  *self = (BsUncertainty){ training->n, training->rows[0]->n_columns, n_draws };
  if (!bs_fit (training, &(BsFitSettings){ &bs_family_normal, .covariance = covariance }, self->mle, progress, error))
    return NULL;
  draw_all (self, training, covariance);
  return g_steal_pointer (&self);
}

static void
clear_uncertainty (BsUncertainty *self)
{
  for (guint k = 0; k < self->n_classes; k++)
    {
      bs_density_unref (self->mle[k]);
      bs_rows_unref (self->draws[k]);
    }
}

BS_DEFINE_SHARED (BsUncertainty, bs_uncertainty, clear_uncertainty)

gboolean
bs_uncertainty_draw (const BsUncertainty *self, guint draw, const BsClasses *stakes, BsDrawnClasses *out)
{
  gboolean whole = TRUE;

  *out = *stakes;
  for (guint k = 0; k < out->n; k++)
    {
      out->densities[k] = bs_density_new (&bs_family_normal, self->n_features, bs_rows_at (self->draws[k], draw),
                                          self->draws[k]->n_columns, NULL, NULL);
      whole &= out->densities[k] != NULL;
    }
  return whole;
}

void
bs_drawn_classes_clear (BsDrawnClasses *self)
{
  for (guint k = 0; k < self->n; k++)
    bs_density_unref (self->densities[k]);
}

void
bs_normal_to_predictive (double *values, double n_rows, double freedom)
{
  values[2] = values[1] * sqrt (1 + 1 / n_rows);
  values[1] = values[0];
  values[0] = freedom;
}

/* The mean of the few values about the lower end, which moves more smoothly from one x to the next than any one. */
static double
lower_end (double *values, gsize n)
{
  /* On average, (i + 1) / (n + 1) of a distribution lies below the draw that has i others below it. */
  gsize rank = (gsize) fmax (round ((1 - BS_CREDIBLE) / 2 * ((double) n + 1)) - 1, 0);
  gsize reach = rank / SMOOTHED_RANKS, n_lowest = 0;
  double last = gsl_stats_select (values, 1, n, rank + reach), sum = 0;
  g_autofree double *lowest = g_new (double, rank + reach + 1);

  for (gsize i = 0; i < n; i++)
    if (values[i] < last)
      lowest[n_lowest++] = values[i];
  gsl_sort (lowest, 1, n_lowest);
  for (gsize i = rank - reach; i < n_lowest; i++)
    sum += lowest[i] - last;
  return last + sum / (double) (2 * reach + 1);
}

BsRange
bs_credible_range (double *values, gsize n)
{
  double low = lower_end (values, n);

  for (gsize i = 0; i < n; i++)
    values[i] = -values[i];
  return (BsRange){ low, -lower_end (values, n) };
}

void
bs_uncertainty_bands_at (const BsUncertainty *self, guint n_draws, const double *priors, double x, BsRange *out)
{
  g_autofree double *values = g_new (double, (gsize) n_draws * self->n_classes);

  for (gsize draw = 0; draw < n_draws; draw++)
    {
      double exponents[BS_MAX_CLASSES], heights[BS_MAX_CLASSES], peak = priors ? -DBL_MAX : 0, total = 0;

      for (guint k = 0; k < self->n_classes; k++)
        {
          const double *normal = self->draws[k]->values + 2 * draw;
          double z = (x - normal[0]) / normal[1];

          heights[k] = (priors ? priors[k] : M_1_SQRT_2PI) / normal[1];
          exponents[k] = heights[k] > 0 ? MAX (-z * z / 2, -DBL_MAX) : -INFINITY;
          peak = MAX (peak, exponents[k]);
        }
      for (guint k = 0; k < self->n_classes; k++)
        total += heights[k] *= exponents[k] == peak ? 1 : exp (exponents[k] - peak);
      for (gsize k = 0; k < self->n_classes; k++)
        values[k * n_draws + draw] = priors ? heights[k] / total : heights[k];
    }
  for (gsize k = 0; k < self->n_classes; k++)
    out[k] = priors && k == 1 && self->n_classes == 2 ? (BsRange){ 1 - out->high, 1 - out->low }
                                                      : bs_credible_range (values + k * n_draws, n_draws);
}
