/* Maximum likelihood for Student's t and the Cauchy: Newton steps, damped as by Levenberg (1944), from the median and
 * the median deviation or, with many rows, from the fit to some of them. */
#include "math/families/family.h"

#include <gsl/gsl_linalg.h>

#define MAX_STEPS 200
/* Above it the likelihood is so flat that the start shows in the fit, and a saved fit has to come out again. */
#define FLAT_DF 10
#define MANY_ROWS 10000
#define THINNING 11 /* A prime, so that rows which repeat in a short cycle are still mixed. */

/* The coordinates of a step: the location in units of the scale, and the logs of the scale and of df. */
enum
{
  SHIFT,
  LOG_SCALE,
  LOG_DF,
  N_COORDINATES,
};

/* The mean log likelihood, its gradient and the lower triangle of minus its Hessian. */
typedef struct
{
  double df, location, scale;
  double value, slope[N_COORDINATES], curve[N_COORDINATES][N_COORDINATES];
} Point;

static Point
evaluate (const double *x, const double *weights, gsize n, double df, double location, double scale)
{
  Point at = { df, location, scale };
  double width = sqrt (df) * scale, each = 1 / (double) n;
  BsPair logs = { 0 };

  for (gsize i = 0; i < n; i++)
    {
      double own = weights ? weights[i] : 1, share = own * each;
      double z = CLAMP ((x[i] - location) / scale, -1e50, 1e50), square = z * z, inverse = 1 / (df + square);
      double weight = (df + 1) * inverse * share, cross = df * (1 - square) * inverse * inverse * share;

      bs_pair_accumulate (&logs, own * bs_log1p_square (x[i] - location, width));
      at.slope[SHIFT] += weight * z;
      at.slope[LOG_SCALE] += weight * square;
      at.curve[SHIFT][SHIFT] += weight * (df - square) * inverse;
      at.curve[LOG_SCALE][SHIFT] += 2 * weight * z * df * inverse;
      at.curve[LOG_SCALE][LOG_SCALE] += 2 * weight * square * df * inverse;
      at.curve[LOG_DF][SHIFT] += cross * z;
      at.curve[LOG_DF][LOG_SCALE] += cross * square;
      at.curve[LOG_DF][LOG_DF] += square * inverse * inverse * (2 * df + square * (1 - df)) / 2 * share;
    }

  double mean_log = bs_pair_over (logs, (double) n);
  at.value = dt (0, df, TRUE) - log (scale) - (df + 1) / 2 * mean_log;
  at.slope[LOG_SCALE] -= 1;
  at.slope[LOG_DF] = (df * (digamma ((df + 1) / 2) - digamma (df / 2) - mean_log) + at.slope[LOG_SCALE]) / 2;
  at.curve[LOG_DF][LOG_DF] -= df * df * (trigamma ((df + 1) / 2) - trigamma (df / 2)) / 4 + 0.5 + at.slope[LOG_DF];
  return at;
}

/* FALSE if the damped curvature is not positive definite. */
static gboolean
solve_step (Point at, BsRange df_range, double damping, double *step)
{
  gboolean held = at.slope[LOG_DF] > 0 ? at.df >= df_range.high : at.df <= df_range.low;
  gsize size = held ? LOG_DF : N_COORDINATES;
  gsl_matrix_view curve = gsl_matrix_view_array_with_tda (&at.curve[0][0], size, size, N_COORDINATES);
  gsl_vector_view slope = gsl_vector_view_array (at.slope, size), solution = gsl_vector_view_array (step, size);

  step[LOG_DF] = 0;
  gsl_matrix_add_diagonal (&curve.matrix, damping);
  return !gsl_linalg_cholesky_decomp1 (&curve.matrix)
         && !gsl_linalg_cholesky_solve (&curve.matrix, &slope.vector, &solution.vector);
}

static Point
find_start (double *x, const double *weights, gsize n, BsRange df_range)
{
  g_autofree double *copy = weights ? g_memdup2 (x, n * sizeof *x) : NULL;
  g_autofree double *work = g_new (double, n);
  double df, location, scale, *reordered = copy ? copy : x;

  for (gsize i = 0; i < n / THINNING; i++)
    work[i] = x[i * THINNING];
  if (n > MANY_ROWS && bs_fit_student (work, NULL, n / THINNING, df_range, &df, &location, &scale) && df < FLAT_DF)
    return evaluate (x, weights, n, df, location, scale);
  location = gsl_stats_median (reordered, 1, n);
  scale = gsl_stats_mad0 (x, 1, n, work);
  return evaluate (x, weights, n, CLAMP (4, df_range.low, df_range.high), location,
                   scale > 0 ? scale : gsl_stats_absdev_m (x, 1, n, location));
}

gboolean
bs_fit_student (double *x, const double *weights, gsize n, BsRange df_range, double *df, double *location,
                double *scale)
{
  Point at = find_start (x, weights, n, df_range);
  double start = at.scale, damping = 0;

  /* When many rows are equal the likelihood has no maximum, and the scale runs to 0. */
  for (guint i = 0; i < MAX_STEPS && at.scale > 1e-6 * start; i++)
    {
      double step[N_COORDINATES], gain = 0, longest = 0;

      if (solve_step (at, df_range, damping, step))
        {
          for (guint j = 0; j < N_COORDINATES; j++)
            {
              gain += step[j] * at.slope[j];
              longest = fmax (longest, fabs (step[j]));
            }

          double stride = fmin (1, 2 / longest), free_df = at.df * exp (stride * step[LOG_DF]);
          *df = CLAMP (free_df, df_range.low, df_range.high);
          *location = at.location + stride * step[SHIFT] * at.scale;
          *scale = at.scale * exp (stride * step[LOG_SCALE]);
          if (gain < 1e-13)
            return TRUE;

          Point next = evaluate (x, weights, n, *df, *location, *scale);
          if (next.value > at.value)
            {
              at = next;
              damping /= 100;
              continue;
            }
        }
      damping = fmax (10 * damping, 1e-4);
    }
  return FALSE;
}
