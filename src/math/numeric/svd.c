#include "math/numeric/svd.h"

#include "math/numeric/r-factor.h"

#include <float.h>

#define MAX_SWEEPS 100
/* Rows whose angle has a smaller cosine count as orthogonal. */
#define LEAST_COSINE DBL_EPSILON

/* entries · 2^exponent. */
typedef struct
{
  double entries[BS_MAX_FEATURES + 1], square;
  int exponent;
} Row;

static double
dot (const Row *a, const Row *b, guint n)
{
  double sum = 0;

  for (guint k = 0; k < n; k++)
    sum += a->entries[k] * b->entries[k];
  return sum;
}

static void
load (Row *row, const BsWide *entries, guint n)
{
  BsWide largest = { 0 };

  for (guint k = 0; k < n; k++)
    largest = bs_wide_is_within (entries[k], largest) ? largest : entries[k];
  row->exponent = isnormal (largest.digits.high) ? ilogb (largest.digits.high) + BS_WIDE_STEP * largest.steps : 0;
  for (guint k = 0; k < n; k++)
    row->entries[k] = ldexp (entries[k].digits.high, BS_WIDE_STEP * entries[k].steps - row->exponent);
  row->square = dot (row, row, n);
}

/* A pivoted QR decomposition in wide numbers leaves rows that are far from parallel, however they differ in size. Each
 * can then be rounded to doubles with an exponent of its own (Drmač and Veselić 2008). */
static void
precondition (BsSvdMatrix matrix, guint n_rows, guint n_columns, BsWide *vector, Row *rows)
{
  gsize width = n_columns + 1;
  g_autofree BsWide *equations = g_new (BsWide, n_rows * width);

  for (gsize i = 0; i < n_rows; i++)
    {
      memcpy (equations + i * width, matrix[i], n_columns * sizeof *equations);
      equations[i * width + n_columns] = vector[i];
    }

  g_autofree BsRFactor *r = bs_r_factor_new_pivoted (equations, n_rows, n_columns, width);
  for (gsize i = 0; i < n_rows; i++)
    {
      load (&rows[i], &BS_CELL (r, i, 0), n_columns);
      vector[i] = BS_CELL (r, i, n_columns);
    }
}

/* `b` has the lesser exponent. `x` and `y` are the rows' items of the vector. FALSE if they were orthogonal already. */
static gboolean
rotate_pair (Row *a, Row *b, guint n, double *x, double *y)
{
  double product = dot (a, b, n);

  if (!(fabs (product) > LEAST_COSINE * sqrt (a->square) * sqrt (b->square)))
    return FALSE;

  /* The angle's tangent is ratio·pull, and the cotangent of twice the angle is gap/ratio. */
  double ratio = ldexp (1, b->exponent - a->exponent), gap = (ratio * ratio * b->square - a->square) / (2 * product);
  double pull = copysign (1, gap) / (fabs (gap) + sqrt (ratio * ratio + gap * gap)), tangent = ratio * pull;
  double cosine = 1 / sqrt (1 + tangent * tangent), sine = cosine * tangent, old_x = *x;

  *x = cosine * old_x - sine * *y;
  *y = sine * old_x + cosine * *y;
  a->square = b->square = 0;
  for (guint k = 0; k < n; k++)
    {
      double old = a->entries[k];

      a->entries[k] = cosine * old - sine * ratio * b->entries[k];
      b->entries[k] = cosine * pull * old + cosine * b->entries[k];
      a->square += a->entries[k] * a->entries[k];
      b->square += b->entries[k] * b->entries[k];
    }
  return TRUE;
}

void
bs_svd (BsSvdMatrix matrix, guint n_rows, guint n_columns, BsWide *values, BsWide *vector)
{
  Row rows[BS_MAX_FEATURES + 1], turned;
  gboolean rotated = TRUE;

  precondition (matrix, n_rows, n_columns, vector, rows);
  load (&turned, vector, n_rows);
  for (guint sweep = 0; rotated && sweep < MAX_SWEEPS; sweep++)
    {
      rotated = FALSE;
      for (guint i = 0; i < n_rows; i++)
        for (guint j = i + 1; j < n_rows; j++)
          {
            guint a = rows[i].exponent >= rows[j].exponent ? i : j, b = i + j - a;

            rotated |= rotate_pair (&rows[a], &rows[b], n_columns, &turned.entries[a], &turned.entries[b]);
          }
    }
  for (guint i = 0; i < n_rows; i++)
    {
      values[i] = bs_wide_shift (bs_wide (sqrt (rows[i].square)), rows[i].exponent);
      vector[i] = bs_wide_shift (bs_wide (turned.entries[i]), turned.exponent);
    }
}
