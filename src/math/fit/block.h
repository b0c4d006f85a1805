/* A few rows, stored feature by feature so that the processor can work on all of them at once. Each row goes through
 * the same operations in the same order as it would alone, so no result depends on the width of a vector. */
#pragma once

#include "math/families/density.h"
#include "math/numeric/elementary.h"

#define BS_LANES 16 /* The rows in a block. A loop over them is unrolled where that keeps its sums in registers. */

/* A component this far below the likeliest, in logs, has no share of a row. */
#define BS_LOG_NEGLIGIBLE 36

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
  if (rows->n_columns > 1 || first + BS_LANES > rows->n_rows)
    return bs_block_load_every (self, rows, first, 1);
  memcpy (self->x[0], rows->values + first, sizeof self->x[0]);
  return BS_LANES;
}

static inline double
bs_lanes_sum (const double *lanes)
{
  double sums[BS_LANES / 4];

  for (guint i = 0; i < BS_LANES / 4; i++)
    sums[i] = (lanes[i] + lanes[i + BS_LANES / 4]) + (lanes[i + BS_LANES / 2] + lanes[i + 3 * BS_LANES / 4]);
  return (sums[0] + sums[1]) + (sums[2] + sums[3]);
}

/* Turns each of `n` logs in a lane into its exp over that of the greatest, which goes in `tops`, and sums those. The
 * greatest must be finite. */
static inline void
bs_lanes_exponentiate (double (*restrict logs)[BS_LANES], gsize n, double *restrict tops, double *restrict totals)
{
  for (guint lane = 0; lane < BS_LANES; lane++)
    {
      tops[lane] = -G_MAXDOUBLE;
      totals[lane] = 0;
    }
  for (gsize i = 0; i < n; i++)
    for (guint lane = 0; lane < BS_LANES; lane++)
      tops[lane] = MAX (logs[i][lane], tops[lane]);
  for (gsize i = 0; i < n; i++)
    for (guint lane = 0; lane < BS_LANES; lane++)
      {
        double excess = logs[i][lane] - tops[lane];
        BsDoubleBits share = { bs_vector_exp (excess) }, room = { excess + BS_LOG_NEGLIGIBLE };

        /* By the sign bit, since a comparison would keep the loop from vectors. */
        share.bits &= (room.bits >> 63) - 1;
        totals[lane] += logs[i][lane] = share.value;
      }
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

/* Writes the log density of each component, with its weight. */
static inline void
bs_block_log_components (const BsRowBlock *self, const BsDensity *density, gboolean diagonal, double (*logs)[BS_LANES])
{
  BsRowBlock white;

  for (gsize c = 0; c < density->n_components; c++)
    {
      const BsComponent *component = &density->components[c];
      double peak = component->log_weight + component->log_norm;

      bs_block_whiten (self, density->n_features, component->mean, component->cholesky, diagonal, &white, logs[c]);
      for (guint lane = 0; lane < BS_LANES; lane++)
        logs[c][lane] = peak - logs[c][lane] / 2;
    }
}

/* As bs_density_log_at, to within rounding. */
static inline void
bs_block_log_density (const BsRowBlock *block, const BsDensity *density, double *restrict logs)
{
  double shares[BS_MAX_COMPONENTS][BS_LANES], totals[BS_LANES];

  if (density->formula.kind == BS_FORMULA_STUDENT)
    {
      double location = density->formula.location, df = density->end_orders[0],
             width = density->formula.scale * sqrt (df);
      double peak = bs_density_log_pdf (density, location);

      for (guint lane = 0; lane < BS_LANES; lane++)
        {
          double z = (block->x[0][lane] - location) / width;

          logs[lane] = peak - (df + 1) / 2 * bs_vector_log (1 + z * z);
        }
      return;
    }
  if (!density->n_components)
    {
      for (guint lane = 0; lane < BS_LANES; lane++)
        logs[lane] = bs_density_log_pdf (density, block->x[0][lane]);
      return;
    }
  bs_block_log_components (block, density, FALSE, shares);
  memcpy (logs, shares[0], sizeof shares[0]);
  if (density->n_components == 1)
    return;
  bs_lanes_exponentiate (shares, density->n_components, logs, totals);
  for (guint lane = 0; lane < BS_LANES; lane++)
    logs[lane] += bs_vector_log (totals[lane]);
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
