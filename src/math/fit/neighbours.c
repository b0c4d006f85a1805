#include "math/fit/neighbours.h"

#include "math/families/family.h"
#include "math/fit/block.h"

#define WITHIN_PASSES 20
#define CLOSE_PART 200 /* One pair in this many is close. */
#define AROUND_PASSES 3

/* Writes the rows' offsets from the chosen one, in units in which the covariance is the identity, to `white` if it is
 * not NULL, and their squared lengths to `squares`. */
BS_WITH_VECTORS static gboolean
whiten (const BsRows *rows, gsize chosen, const double *covariance, BsRowBlock *white, double *squares)
{
  double cholesky[BS_MAX_FEATURES * BS_MAX_FEATURES];
  BsRowBlock block, unwanted;

  if (!bs_covariance_factor (covariance, rows->n_columns, cholesky))
    return FALSE;
  for (gsize first = 0; first < rows->n_rows; first += BS_LANES)
    {
      guint count = bs_block_load (&block, rows, first);
      double lengths[BS_LANES];

      bs_block_whiten (&block, rows->n_columns, bs_rows_at (rows, chosen), cholesky, FALSE,
                       white ? &white[first / BS_LANES] : &unwanted, lengths);
      memcpy (squares + first, lengths, count * sizeof *squares);
    }
  return TRUE;
}

gboolean
bs_measure_rows (const BsRows *rows, gsize chosen, const double *covariance, double *squares)
{
  return whiten (rows, chosen, covariance, NULL, squares);
}

/* A little over the square that has `rank` smaller ones, so that rounding cannot part equal distances. The same rank
 * among the first few squares is a bound that rules out most of the others. */
static double
find_reach (const double *squares, gsize n, gsize rank)
{
  rank = MIN (rank, n - 1);

  gsize n_first = (gsize) sqrt ((double) n * (double) (rank + 1)), n_kept = 0;
  g_autofree double *kept = memcpy (g_new (double, n), squares, n_first * sizeof *squares);
  double bound = gsl_stats_select (kept, 1, n_first, rank);

  for (gsize i = 0; i < n; i++)
    {
      kept[n_kept] = squares[i];
      n_kept += squares[i] <= bound;
    }
  return gsl_stats_select (kept, 1, n_kept, rank) * (1 + 1e-9);
}

/* Adds the chosen row's pairs with those of the first `n` rows that are within reach, and returns their number. */
BS_WITH_VECTORS static gsize
add_pairs (BsOuterSum *scatter, const BsRows *rows, gsize chosen, const double *squares, gsize n, double reach)
{
  gsize count = 0;

  for (gsize row = 0; row < n; row++)
    if (squares[row] <= reach)
      {
        bs_outer_sum_add (scatter, rows->n_columns, 1, bs_rows_at (rows, row), bs_rows_at (rows, chosen));
        count++;
      }
  return count;
}

/* FALSE, with `covariance` unchanged, if the scatter is singular. */
static gboolean
take_scatter (BsOuterSum *scatter, gsize d, gsize count, double *covariance)
{
  double mean[BS_MAX_FEATURES * BS_MAX_FEATURES], cholesky[BS_MAX_FEATURES * BS_MAX_FEATURES];

  bs_outer_sum_flush (scatter, d);
  for (gsize i = 0; i < d; i++)
    for (gsize j = 0; j <= i; j++)
      mean[j * d + i] = mean[i * d + j] = scatter->sums[i][j] / (double) count;
  if (!bs_covariance_factor (mean, d, cholesky))
    return FALSE;
  memcpy (covariance, mean, d * d * sizeof *covariance);
  return TRUE;
}

/* The squared distance of each row from each earlier one, row after row. It writes up to a block beyond the last. */
BS_WITH_VECTORS static void
measure_pairs (const BsRowBlock *white, gsize n, gsize d, double *squares)
{
  for (gsize row = 0; row < n; squares += row++)
    for (gsize first = 0; first < row; first += BS_LANES)
      {
        double sums[BS_LANES] = { 0 };

        for (gsize i = 0; i < d; i++)
          {
#pragma GCC unroll 16
            for (guint lane = 0; lane < BS_LANES; lane++)
              {
                double offset = white[first / BS_LANES].x[i][lane] - white[row / BS_LANES].x[i][row % BS_LANES];

                sums[lane] += offset * offset;
              }
          }
#pragma GCC unroll 16
        for (guint lane = 0; lane < BS_LANES; lane++)
          squares[first + lane] = sums[lane];
      }
}

void
bs_scatter_within (const BsRows *rows, double *covariance, BsProgress *progress)
{
  gsize n = rows->n_rows, d = rows->n_columns, n_pairs = n * (n - 1) / 2;
  g_autofree BsRowBlock *white = g_new (BsRowBlock, n / BS_LANES + 1);
  g_autofree double *squares = g_new (double, n_pairs + BS_LANES);

  for (guint pass = 0; pass < WITHIN_PASSES && whiten (rows, 0, covariance, white, squares); pass++)
    {
      BsOuterSum scatter = { 0 };
      gsize count = 0;

      measure_pairs (white, n, d, squares);

      double reach = find_reach (squares, n_pairs, MAX (n_pairs / CLOSE_PART, 2 * n));
      for (gsize row = 1; row < n; row++)
        count += add_pairs (&scatter, rows, row, squares + row * (row - 1) / 2, row, reach);
      if (!take_scatter (&scatter, d, count, covariance) || bs_progress_cancelled (progress))
        return;
    }
}

void
bs_scatter_around (const BsRows *rows, gsize chosen, gsize n_near, double *covariance)
{
  g_autofree double *squares = g_new (double, rows->n_rows);

  for (guint pass = 0; pass < AROUND_PASSES && bs_measure_rows (rows, chosen, covariance, squares); pass++)
    {
      BsOuterSum scatter = { 0 };
      double reach = find_reach (squares, rows->n_rows, n_near);
      gsize count = add_pairs (&scatter, rows, chosen, squares, rows->n_rows, reach);

      if (!take_scatter (&scatter, rows->n_columns, count, covariance))
        return;
    }
}
