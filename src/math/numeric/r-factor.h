/* The R factor of a QR decomposition, in wide numbers. */
#pragma once

#include "math/numeric/wide.h"

/* The least-squares problem |Rβ − z|² + ρ² in `size` unknowns, as the upper triangular matrix [R z; 0 ρ]. */
typedef struct
{
  guint size;
  guint8 order[BS_MAX_FEATURES + 1]; /* The unknown that each column stands for. */
  BsWide cells[];
} BsRFactor;

#define BS_CELL(self, row, column) ((self)->cells[(row) * ((self)->size + 1) + (column)])

/* All are freed with g_free. */
BsRFactor *bs_r_factor_new (guint size);
/* The problem in the first `size` unknowns alone. */
BsRFactor *bs_r_factor_new_leading (const BsRFactor *self, guint size);
/* Reduces `n_rows` equations, whose rows or columns are independent, and overwrites them. It alone reorders the
 * columns, which the other functions leave to their caller to undo. A row has `width` numbers, and any columns after z
 * are multiplied by Qᵀ as z is. */
BsRFactor *bs_r_factor_new_pivoted (BsWide *rows, guint n_rows, guint size, gsize width);

/* Rotates in one more equation of size + 1 numbers, which it overwrites. */
void bs_r_factor_add_row (BsRFactor *self, BsWide *row);
/* The coefficients that best give `column` from the columns before it; column `size` is z. A column with a zero pivot
 * gets 0. */
void bs_r_factor_solve (const BsRFactor *self, guint column, BsWide *solution);
/* The least-squares solution, in the order of the unknowns. */
void bs_r_factor_solution (const BsRFactor *self, BsWide *solution);
/* Replaces `vector` by R⁻ᵀ vector. */
void bs_r_factor_solve_transposed (const BsRFactor *self, BsWide *vector);
BsWide bs_r_factor_misfit (const BsRFactor *self, const BsWide *solution);
/* ρ², the least misfit. */
BsWide bs_r_factor_least (const BsRFactor *self);
BsWide bs_r_factor_column_norm (const BsRFactor *self, guint column);
