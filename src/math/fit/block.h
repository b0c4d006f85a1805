/* A few rows, stored feature by feature so that the processor can work on all of them at once. Each row goes through
 * the same operations in the same order as it would alone, so no result depends on the width of a vector. */
#pragma once

#include "math/rows.h"

#define BS_LANES 16 /* The rows in a block. A loop over them is unrolled where that keeps its sums in registers. */

/* Both versions give the same bits. */
#define BS_WITH_AVX2 BS_CLONED_FOR ("avx2")

typedef struct
{
  double x[BS_MAX_FEATURES][BS_LANES];
} BsRowBlock;

/* Takes every `step`th row from `first` on, and returns how many there were. The last one fills any lanes that are
 * left. */
static inline guint
bs_block_load_every (BsRowBlock *self, const BsRows *rows, gsize first, gsize step)
{
  guint count = MIN (BS_LANES, (rows->n_rows - first + step - 1) / step);

  for (guint i = 0; i < rows->n_columns; i++)
    for (guint lane = 0; lane < BS_LANES; lane++)
      self->x[i][lane] = bs_rows_at (rows, first + step * MIN (lane, count - 1))[i];
  return count;
}

static inline guint
bs_block_load (BsRowBlock *self, const BsRows *rows, gsize first)
{
  return bs_block_load_every (self, rows, first, 1);
}

/* Writes L⁻¹ (x − centre) to `white`, by forward substitution, and its squared length to `squares`. */
static inline void
bs_block_whiten (const BsRowBlock *restrict self, gsize d, const double *centre, const double *cholesky,
                 gboolean diagonal, BsRowBlock *restrict white, double *restrict squares)
{
  double sums[BS_LANES] = { 0 }, rest[BS_LANES];

  for (gsize i = 0; i < d; i++)
    {
#pragma GCC unroll 16
      for (guint lane = 0; lane < BS_LANES; lane++)
        rest[lane] = self->x[i][lane] - centre[i];
      for (gsize j = 0; j < (diagonal ? 0 : i); j++)
        {
#pragma GCC unroll 16
          for (guint lane = 0; lane < BS_LANES; lane++)
            rest[lane] -= cholesky[i * d + j] * white->x[j][lane];
        }
#pragma GCC unroll 16
      for (guint lane = 0; lane < BS_LANES; lane++)
        white->x[i][lane] = rest[lane] / cholesky[i * d + i];
#pragma GCC unroll 16
      for (guint lane = 0; lane < BS_LANES; lane++)
        sums[lane] += white->x[i][lane] * white->x[i][lane];
    }
#pragma GCC unroll 16
  for (guint lane = 0; lane < BS_LANES; lane++)
    squares[lane] = sums[lane];
}

/* Σ weight · offset · offsetᵀ over rows, which wait until there is a block of them. Start from zeros. */
typedef struct
{
  guint n_waiting;
  double offsets[BS_LANES][BS_MAX_FEATURES], weighted[BS_MAX_FEATURES][BS_LANES];
  double sums[BS_MAX_FEATURES][BS_MAX_FEATURES]; /* The lower triangle, as of the last flush. */
} BsOuterSum;

static inline void
bs_outer_sum_flush (BsOuterSum *self, guint d)
{
  for (gsize i = 0; i < d; i++)
    for (gsize j = 0; j <= i; j += BS_LANES)
      {
        double sums[BS_LANES];

#pragma GCC unroll 16
        for (guint lane = 0; lane < BS_LANES; lane++)
          sums[lane] = self->sums[i][j + lane];
        for (gsize row = 0; row < self->n_waiting; row++)
          {
#pragma GCC unroll 16
            for (guint lane = 0; lane < BS_LANES; lane++)
              sums[lane] += self->weighted[i][row] * self->offsets[row][j + lane];
          }
#pragma GCC unroll 16
        for (guint lane = 0; lane < BS_LANES; lane++)
          self->sums[i][j + lane] = sums[lane];
      }
  self->n_waiting = 0;
}

static inline void
bs_outer_sum_add (BsOuterSum *self, guint d, double weight, const double *x, const double *centre)
{
  guint row = self->n_waiting++;

  for (guint i = 0; i < d; i++)
    {
      self->offsets[row][i] = x[i] - centre[i];
      self->weighted[i][row] = weight * self->offsets[row][i];
    }
  if (self->n_waiting == BS_LANES)
    bs_outer_sum_flush (self, d);
}
