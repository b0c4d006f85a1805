/* The singular value decomposition, by one-sided Jacobi rotations (Hestenes 1958). They keep the relative accuracy of
 * small singular values (Demmel and Veselić 1992). GSL's two methods do not: for a 3×3 matrix with rows of sizes 1,
 * 1e-20 and 1e-40, both give 0 as the least. Nor have they the range of a long double. */
#pragma once

#include "math/numeric/extended.h"

typedef long double BsSvdMatrix[BS_MAX_FEATURES + 1][BS_MAX_FEATURES + 2];

/* Turns [A b] into Uᵀ[A b] = [ΣVᵀ Uᵀb], where A has `n_columns` and b is the column after them. The rows of A are then
 * orthogonal, and their lengths are its singular values, in no order. */
void bs_svd_rotate (BsSvdMatrix matrix, guint n_rows, guint n_columns);
