/* Triangular systems in quadruple precision, private to this folder. Its range also holds (1e100)^40. */
#pragma once

#include "math/base.h"

#ifdef __SIZEOF_FLOAT128__
typedef __float128 BsQuad;
#else
typedef long double BsQuad;
#endif

/* The least-squares problem |Rβ − z|² + ρ² in `size` unknowns, as the upper triangle [R z; 0 ρ]. */
typedef struct
{
  guint size;
  guint8 order[BS_MAX_FEATURES + 1]; /* The unknown that each column stands for. */
  BsQuad cells[];
} BsTriangle;

#define BS_CELL(self, row, column) ((self)->cells[(row) * ((self)->size + 1) + (column)])

/* All are freed with g_free. */
BsTriangle *bs_triangle_new (guint size);
/* The problem in the first `size` unknowns alone. */
BsTriangle *bs_triangle_new_leading (const BsTriangle *self, guint size);
/* Reduces `n_rows` equations of full rank, and overwrites them. It alone reorders the columns, which the other
 * functions leave to their caller to undo. */
BsTriangle *bs_triangle_new_pivoted (BsQuad *rows, guint n_rows, guint size);

/* Rotates in one more equation of size + 1 numbers, which it overwrites. */
void bs_triangle_add_row (BsTriangle *self, BsQuad *row);
/* The coefficients that best give `column` from the columns before it; column `size` is z. A column with a zero pivot
 * gets 0. */
void bs_triangle_solve (const BsTriangle *self, guint column, BsQuad *solution);
/* The least-squares solution, in the order of the unknowns. */
void bs_triangle_solution (const BsTriangle *self, BsQuad *solution);
/* Replaces `vector` by R⁻ᵀ vector. */
void bs_triangle_solve_transposed (const BsTriangle *self, BsQuad *vector);
BsQuad bs_triangle_misfit (const BsTriangle *self, const BsQuad *solution);
/* ρ², the least misfit. */
BsQuad bs_triangle_least (const BsTriangle *self);
BsQuad bs_triangle_column_norm (const BsTriangle *self, guint column);

BsQuad bs_quad_dot (const BsQuad *a, const BsQuad *b, guint n);
/* `size` gets the sum of the sizes of the terms. */
BsQuad bs_quad_dot_with_size (const BsQuad *a, const BsQuad *b, guint n, BsQuad *size);
BsQuad bs_quad_sqrt (BsQuad value);

static inline BsQuad
bs_quad_abs (BsQuad value)
{
  return value < 0 ? -value : value;
}
