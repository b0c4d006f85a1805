#include "math/numeric/svd.h"

#define MAX_SWEEPS 100
/* Rows whose angle has a smaller cosine count as orthogonal. */
#define LEAST_COSINE 1e-17L
/* Beyond this, 1 + x² is x², which may overflow. */
#define LARGE_COTANGENT 1e20L

/* FALSE if the two rows were orthogonal already. */
static gboolean
rotate_pair (long double *a, long double *b, guint n_columns)
{
  long double aa = bs_long_dot (a, a, n_columns), bb = bs_long_dot (b, b, n_columns),
              ab = bs_long_dot (a, b, n_columns);

  if (!(fabsl (ab) > LEAST_COSINE * sqrtl (aa) * sqrtl (bb)))
    return FALSE;

  long double cotangent = (bb - aa) / (2 * ab), size = fabsl (cotangent);
  long double tangent = copysignl (1, cotangent) / (size + (size > LARGE_COTANGENT ? size : sqrtl (1 + size * size)));
  long double cosine = 1 / sqrtl (1 + tangent * tangent), sine = cosine * tangent;
  for (guint k = 0; k <= n_columns; k++)
    {
      long double old = a[k];
      a[k] = cosine * old - sine * b[k];
      b[k] = sine * old + cosine * b[k];
    }
  return TRUE;
}

void
bs_svd_rotate (BsSvdMatrix matrix, guint n_rows, guint n_columns)
{
  gboolean rotated = TRUE;

  for (guint sweep = 0; rotated && sweep < MAX_SWEEPS; sweep++)
    {
      rotated = FALSE;
      for (guint i = 0; i < n_rows; i++)
        for (guint j = i + 1; j < n_rows; j++)
          rotated |= rotate_pair (matrix[i], matrix[j], n_columns);
    }
}
