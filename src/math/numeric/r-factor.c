#include "math/numeric/r-factor.h"

BsRFactor *
bs_r_factor_new (guint size)
{
  BsRFactor *self = g_malloc0 (sizeof *self + sizeof (BsWide) * (size + 1) * (size + 1));

  self->size = size;
  for (guint i = 0; i < size; i++)
    self->order[i] = i;
  return self;
}

BsRFactor *
bs_r_factor_new_leading (const BsRFactor *self, guint size)
{
  BsRFactor *leading = bs_r_factor_new (size);
  BsWide rest = { 0 };

  for (guint i = 0; i < size; i++)
    {
      for (guint j = i; j < size; j++)
        BS_CELL (leading, i, j) = BS_CELL (self, i, j);
      BS_CELL (leading, i, size) = BS_CELL (self, i, self->size);
    }
  for (guint i = size; i <= self->size; i++)
    rest = bs_wide_add (rest, bs_wide_square (BS_CELL (self, i, self->size)));
  BS_CELL (leading, size, size) = bs_wide_sqrt (rest);
  return leading;
}

static void
swap (BsWide *a, BsWide *b, gsize stride, guint count)
{
  for (gsize i = 0; i < count * stride; i += stride)
    {
      BsWide old = a[i];
      a[i] = b[i];
      b[i] = old;
    }
}

/* Brings the largest entry that is left to row and column `k`. */
static void
choose_pivot (BsRFactor *self, BsWide *rows, guint n_rows, gsize width, gsize k)
{
  gsize row = k, column = k;
  BsWide largest = { 0 };

  for (gsize i = k; i < n_rows; i++)
    for (gsize j = k; j < self->size; j++)
      if (!bs_wide_is_within (rows[i * width + j], largest))
        {
          largest = rows[i * width + j];
          row = i;
          column = j;
        }
  swap (rows + k * width, rows + row * width, 1, width);
  swap (rows + k, rows + column, width, n_rows);
  guint8 old = self->order[k];
  self->order[k] = self->order[column];
  self->order[column] = old;
}

/* Householder reflections with complete pivoting, which stay accurate however much the rows differ in size (Powell and
 * Reid 1969). */
BsRFactor *
bs_r_factor_new_pivoted (BsWide *rows, guint n_rows, guint size, gsize width)
{
  BsRFactor *self = bs_r_factor_new (size);
  g_autofree BsWide *u = g_new (BsWide, n_rows), *steps = g_new (BsWide, width);
  BsWide rest = { 0 };

  for (gsize k = 0; k < MIN (size, n_rows); k++)
    {
      BsWide *pivot = rows + k * width + k;
      guint n_after = width - k - 1;

      choose_pivot (self, rows, n_rows, width, k);
      if (bs_wide_is_zero (*pivot))
        break;
      for (gsize i = k; i < n_rows; i++)
        u[i] = bs_wide_divide (rows[i * width + k], *pivot);
      BsWide rho = bs_wide_sqrt (bs_wide_dot (u + k, u + k, n_rows - k));
      u[k] = bs_wide_add (u[k], rho);
      BsWide factor = bs_wide_divide (bs_wide (-1), bs_wide_multiply (rho, u[k]));

      memset (steps, 0, n_after * sizeof *steps);
      for (gsize i = k; i < n_rows; i++)
        bs_wide_add_multiple (steps, rows + i * width + k + 1, u[i], n_after);
      for (gsize i = k; i < n_rows; i++)
        bs_wide_add_multiple (rows + i * width + k + 1, steps, bs_wide_multiply (factor, u[i]), n_after);
      *pivot = bs_wide_negate (bs_wide_multiply (rho, *pivot));
    }
  for (gsize i = 0; i < MIN (size, n_rows); i++)
    memcpy (&BS_CELL (self, i, i), rows + i * width + i, (size + 1 - i) * sizeof *rows);
  for (gsize i = size; i < n_rows; i++)
    rest = bs_wide_add (rest, bs_wide_square (rows[i * width + size]));
  BS_CELL (self, size, size) = bs_wide_sqrt (rest);
  return self;
}

/* Givens rotations. */
void
bs_r_factor_add_row (BsRFactor *self, BsWide *row)
{
  for (guint k = 0; k <= self->size; k++)
    {
      if (bs_wide_is_zero (row[k]))
        continue;
      BsWide *pivot = &BS_CELL (self, k, 0);
      BsWide length = bs_wide_sqrt (bs_wide_add (bs_wide_square (pivot[k]), bs_wide_square (row[k])));
      BsWide cosine = bs_wide_divide (pivot[k], length), sine = bs_wide_divide (row[k], length);

      pivot[k] = length;
      for (guint j = k + 1; j <= self->size; j++)
        {
          BsWide upper = pivot[j];
          pivot[j] = bs_wide_add (bs_wide_multiply (cosine, upper), bs_wide_multiply (sine, row[j]));
          row[j] = bs_wide_subtract (bs_wide_multiply (cosine, row[j]), bs_wide_multiply (sine, upper));
        }
    }
}

void
bs_r_factor_solve (const BsRFactor *self, guint column, BsWide *solution)
{
  for (guint i = column; i-- > 0;)
    {
      const BsWide *row = &BS_CELL (self, i, 0);
      BsWide rest = bs_wide_subtract (row[column], bs_wide_dot (row + i + 1, solution + i + 1, column - i - 1));

      solution[i] = bs_wide_is_zero (row[i]) ? row[i] : bs_wide_divide (rest, row[i]);
    }
}

void
bs_r_factor_solution (const BsRFactor *self, BsWide *solution)
{
  BsWide pivoted[G_N_ELEMENTS (self->order)];

  bs_r_factor_solve (self, self->size, pivoted);
  for (guint j = 0; j < self->size; j++)
    solution[self->order[j]] = pivoted[j];
}

void
bs_r_factor_solve_transposed (const BsRFactor *self, BsWide *vector)
{
  for (guint i = 0; i < self->size; i++)
    {
      if (bs_wide_is_zero (vector[i]))
        continue;
      vector[i] = bs_wide_divide (vector[i], BS_CELL (self, i, i));
      bs_wide_add_multiple (vector + i + 1, &BS_CELL (self, i, i + 1), bs_wide_negate (vector[i]), self->size - i - 1);
    }
}

BsWide
bs_r_factor_least (const BsRFactor *self)
{
  return bs_wide_square (BS_CELL (self, self->size, self->size));
}

BsWide
bs_r_factor_misfit (const BsRFactor *self, const BsWide *solution)
{
  BsWide sum = bs_r_factor_least (self);

  for (guint i = 0; i < self->size; i++)
    {
      BsWide fitted = bs_wide_dot (&BS_CELL (self, i, i), solution + i, self->size - i);
      sum = bs_wide_add (sum, bs_wide_square (bs_wide_subtract (BS_CELL (self, i, self->size), fitted)));
    }
  return sum;
}

BsWide
bs_r_factor_column_norm (const BsRFactor *self, guint column)
{
  BsWide sum = { 0 };

  for (guint i = 0; i <= column; i++)
    sum = bs_wide_add (sum, bs_wide_square (BS_CELL (self, i, column)));
  return bs_wide_sqrt (sum);
}
