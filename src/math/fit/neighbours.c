#include "math/fit/neighbours.h"

#include "math/families/family.h"

#include <gsl/gsl_statistics_double.h>

#define WITHIN_PASSES 20
#define CLOSE_PART 200 /* One pair in this many is close. */
#define AROUND_PASSES 3

/* The rows' offsets from the first, in units in which the covariance is the identity. NULL if it is singular. */
static double *
whiten (const BsRows *rows, const double *covariance)
{
  gsize d = rows->n_columns;
  double cholesky[BS_MAX_FEATURES * BS_MAX_FEATURES];

  if (!bs_covariance_factor (covariance, d, cholesky))
    return NULL;

  double *white = g_new (double, rows->n_rows *d);
  for (gsize row = 0; row < rows->n_rows; row++)
    for (gsize i = 0; i < d; i++)
      {
        double *z = white + row * d, rest = bs_rows_at (rows, row)[i] - rows->values[i];

        for (gsize j = 0; j < i; j++)
          rest -= cholesky[i * d + j] * z[j];
        z[i] = rest / cholesky[i * d + i];
      }
  return white;
}

static double
square_between (const double *white, gsize d, gsize a, gsize b)
{
  double square = 0;

  for (gsize i = 0; i < d; i++)
    square += (white[a * d + i] - white[b * d + i]) * (white[a * d + i] - white[b * d + i]);
  return square;
}

gboolean
bs_measure_rows (const BsRows *rows, gsize chosen, const double *covariance, double *squares)
{
  g_autofree double *white = whiten (rows, covariance);

  for (gsize row = 0; white && row < rows->n_rows; row++)
    squares[row] = square_between (white, rows->n_columns, row, chosen);
  return white != NULL;
}

/* A little over the square that has `rank` smaller ones, so that rounding cannot part equal distances. */
static double
find_reach (const double *squares, gsize n, gsize rank)
{
  g_autofree double *copy = g_memdup2 (squares, n * sizeof *squares);

  return gsl_stats_select (copy, 1, n, MIN (rank, n - 1)) * (1 + 1e-9);
}

typedef struct
{
  const BsRows *rows;
  double count, sums[BS_MAX_FEATURES * BS_MAX_FEATURES];
} Scatter;

static void
add_pair (Scatter *self, gsize a, gsize b)
{
  const double *x = bs_rows_at (self->rows, a), *y = bs_rows_at (self->rows, b);
  gsize d = self->rows->n_columns;

  for (gsize i = 0; i < d; i++)
    for (gsize j = 0; j <= i; j++)
      self->sums[i * d + j] += (x[i] - y[i]) * (x[j] - y[j]);
  self->count++;
}

/* FALSE, with `covariance` unchanged, if the scatter is singular. */
static gboolean
take_scatter (Scatter *self, double *covariance)
{
  double cholesky[BS_MAX_FEATURES * BS_MAX_FEATURES];
  gsize d = self->rows->n_columns;

  for (gsize i = 0; i < d; i++)
    for (gsize j = 0; j <= i; j++)
      self->sums[j * d + i] = self->sums[i * d + j] = self->sums[i * d + j] / self->count;
  if (!bs_covariance_factor (self->sums, d, cholesky))
    return FALSE;
  memcpy (covariance, self->sums, d * d * sizeof *covariance);
  return TRUE;
}

static gboolean
refine_within (const BsRows *rows, double *covariance)
{
  gsize n = rows->n_rows, d = rows->n_columns, n_pairs = n * (n - 1) / 2, pair = 0;
  g_autofree double *white = whiten (rows, covariance), *squares = g_new (double, n_pairs);
  Scatter scatter = { rows };

  if (!white)
    return FALSE;
  for (gsize a = 0; a < n; a++)
    for (gsize b = 0; b < a; b++)
      squares[pair++] = square_between (white, d, a, b);

  double reach = find_reach (squares, n_pairs, MAX (n_pairs / CLOSE_PART, 2 * n));
  pair = 0;
  for (gsize a = 0; a < n; a++)
    for (gsize b = 0; b < a; b++)
      if (squares[pair++] <= reach)
        add_pair (&scatter, a, b);
  return take_scatter (&scatter, covariance);
}

void
bs_scatter_within (const BsRows *rows, double *covariance)
{
  guint pass = 0;

  while (pass < WITHIN_PASSES && refine_within (rows, covariance))
    pass++;
}

void
bs_scatter_around (const BsRows *rows, gsize chosen, gsize n_near, double *covariance)
{
  g_autofree double *squares = g_new (double, rows->n_rows);

  for (guint pass = 0; pass < AROUND_PASSES && bs_measure_rows (rows, chosen, covariance, squares); pass++)
    {
      double reach = find_reach (squares, rows->n_rows, n_near);
      Scatter scatter = { rows };

      for (gsize row = 0; row < rows->n_rows; row++)
        if (squares[row] <= reach)
          add_pair (&scatter, row, chosen);
      if (!take_scatter (&scatter, covariance))
        return;
    }
}
