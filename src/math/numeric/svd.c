#include "math/numeric/svd.h"

#include <float.h>

#define MAX_SWEEPS 100
/* Rows whose angle has a smaller cosine count as orthogonal. */
#define LEAST_COSINE DBL_EPSILON
/* A row is scaled to about 2^TOP, which leaves most of a double's range for its small entries. It is scaled again when
 * its squared length leaves these bounds. */
#define TOP 400
#define LEAST_SQUARE 0x1p700
#define MOST_SQUARE 0x1p900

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
load (Row *row, const BsWide *entries, int exponent, guint n)
{
  BsWide largest = { 0 };

  for (guint k = 0; k < n; k++)
    largest = bs_wide_is_within (entries[k], largest) ? largest : entries[k];

  int shift = isnormal (largest.digits.high) ? TOP - ilogb (largest.digits.high) - BS_WIDE_STEP * largest.steps : 0;
  for (guint k = 0; k < n; k++)
    row->entries[k] = ldexp (entries[k].digits.high, shift + BS_WIDE_STEP * entries[k].steps);
  row->exponent = exponent - shift;
  row->square = dot (row, row, n);
}

static void
keep_in_range (Row *row, guint n)
{
  BsWide entries[BS_MAX_FEATURES + 1];

  if (row->square > LEAST_SQUARE && row->square < MOST_SQUARE)
    return;
  for (guint k = 0; k < n; k++)
    entries[k] = bs_wide (row->entries[k]);
  load (row, entries, row->exponent, n);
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
  keep_in_range (a, n);
  keep_in_range (b, n);
  return TRUE;
}

void
bs_svd (BsSvdMatrix matrix, guint n_rows, guint n_columns, BsWide *values, BsWide *vector)
{
  Row rows[BS_MAX_FEATURES + 1], turned;
  gboolean rotated = TRUE;

  load (&turned, vector, 0, n_rows);
  for (guint i = 0; i < n_rows; i++)
    load (&rows[i], matrix[i], 0, n_columns);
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
