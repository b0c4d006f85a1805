/* The shapes of clusters that are not yet known, from rows that lie close together. Closeness is judged by the shape
 * found so far, again and again, so the result follows any linear change of the features. */
#pragma once

#include "math/rows.h"

/* The squared Mahalanobis distance of each row from the chosen one. FALSE if the covariance is singular. */
gboolean bs_measure_rows (const BsRows *rows, gsize chosen, const double *covariance, double *squares);

/* Each of these starts from `covariance` and replaces it. One that would turn singular stays as it is. */

/* The covariance within all clusters, up to a factor, from the closest pairs of rows (Art, Gnanadesikan and Kettenring
 * 1982). The time grows with the square of the rows. It stops short when cancelled. */
void bs_scatter_within (const BsRows *rows, double *covariance, BsProgress *progress);
/* The covariance about the chosen row, from the `n_near` rows nearest to it. */
void bs_scatter_around (const BsRows *rows, gsize chosen, gsize n_near, double *covariance);
