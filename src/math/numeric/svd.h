/* The singular value decomposition, by one-sided Jacobi rotations (Hestenes 1958). They keep the relative accuracy of
 * small singular values (Demmel and Veselić 1992). GSL's two methods do not: for a 3×3 matrix with rows of sizes 1,
 * 1e-20 and 1e-40, both give 0 as the least. Nor can their rows lie beyond the range of a double. */
#pragma once

#include "math/numeric/wide.h"

typedef BsWide BsSvdMatrix[BS_MAX_FEATURES + 1][BS_MAX_FEATURES + 1];

/* With A = UΣVᵀ, writes the singular value of each row, in no order, and replaces `vector` by Uᵀ vector. There are no
 * more rows than columns. The results have the digits of a double. */
void bs_svd (BsSvdMatrix matrix, guint n_rows, guint n_columns, BsWide *values, BsWide *vector);
