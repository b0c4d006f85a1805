#include "math/regress/r-factor.h"

BsRFactor *
bs_r_factor_new (guint size)
{
  BsRFactor *self = g_malloc0 (sizeof *self + sizeof (BsQuad) * (size + 1) * (size + 1));

  self->size = size;
  for (guint i = 0; i < size; i++)
    self->order[i] = i;
  return self;
}

BsRFactor *
bs_r_factor_new_leading (const BsRFactor *self, guint size)
{
  BsRFactor *leading = bs_r_factor_new (size);
  BsQuad rest = 0;

  for (guint i = 0; i < size; i++)
    {
      for (guint j = i; j < size; j++)
        BS_CELL (leading, i, j) = BS_CELL (self, i, j);
      BS_CELL (leading, i, size) = BS_CELL (self, i, self->size);
    }
  for (guint i = size; i <= self->size; i++)
    rest += BS_CELL (self, i, self->size) * BS_CELL (self, i, self->size);
  BS_CELL (leading, size, size) = bs_quad_sqrt (rest);
  return leading;
}

static void
swap (BsQuad *a, BsQuad *b, gsize stride, guint count)
{
  for (gsize i = 0; i < count * stride; i += stride)
    {
      BsQuad old = a[i];
      a[i] = b[i];
      b[i] = old;
    }
}

/* Brings the largest entry that is left to row and column `k`. */
static void
choose_pivot (BsRFactor *self, BsQuad *rows, guint n_rows, gsize k)
{
  gsize width = self->size + 1, row = k, column = k;
  BsQuad largest = 0;

  for (gsize i = k; i < n_rows; i++)
    for (gsize j = k; j < self->size; j++)
      if (bs_quad_abs (rows[i * width + j]) > largest)
        {
          largest = bs_quad_abs (rows[i * width + j]);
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
bs_r_factor_new_pivoted (BsQuad *rows, guint n_rows, guint size)
{
  BsRFactor *self = bs_r_factor_new (size);
  gsize width = size + 1;
  g_autofree BsQuad *u = g_new (BsQuad, n_rows);
  BsQuad rest = 0;

  for (gsize k = 0; k < size; k++)
    {
      choose_pivot (self, rows, n_rows, k);
      for (gsize i = k; i < n_rows; i++)
        u[i] = rows[i * width + k] / rows[k * width + k];
      BsQuad rho = bs_quad_sqrt (bs_quad_dot (u + k, u + k, n_rows - k));
      u[k] += rho;
      rows[k * width + k] *= -rho;
      for (gsize j = k + 1; j < width; j++)
        {
          BsQuad step = 0;

          for (gsize i = k; i < n_rows; i++)
            if (u[i] != 0)
              step += u[i] * rows[i * width + j];
          step /= rho * u[k];
          for (gsize i = k; i < n_rows; i++)
            if (u[i] != 0)
              rows[i * width + j] -= step * u[i];
        }
    }
  for (gsize i = 0; i < size; i++)
    memcpy (&BS_CELL (self, i, i), rows + i * width + i, (width - i) * sizeof *rows);
  for (gsize i = size; i < n_rows; i++)
    rest += rows[i * width + size] * rows[i * width + size];
  BS_CELL (self, size, size) = bs_quad_sqrt (rest);
  return self;
}

/* Givens rotations. */
void
bs_r_factor_add_row (BsRFactor *self, BsQuad *row)
{
  for (guint k = 0; k <= self->size; k++)
    {
      if (row[k] == 0)
        continue;
      BsQuad *pivot = &BS_CELL (self, k, 0);
      BsQuad larger = MAX (bs_quad_abs (pivot[k]), bs_quad_abs (row[k]));
      BsQuad a = pivot[k] / larger, b = row[k] / larger, length = bs_quad_sqrt (a * a + b * b);
      BsQuad cosine = a / length, sine = b / length;

      pivot[k] = length * larger;
      for (guint j = k + 1; j <= self->size; j++)
        {
          BsQuad upper = pivot[j];
          pivot[j] = cosine * upper + sine * row[j];
          row[j] = cosine * row[j] - sine * upper;
        }
    }
}

void
bs_r_factor_solve (const BsRFactor *self, guint column, BsQuad *solution)
{
  for (guint i = column; i-- > 0;)
    {
      const BsQuad *row = &BS_CELL (self, i, 0);
      BsQuad rest = row[column] - bs_quad_dot (row + i + 1, solution + i + 1, column - i - 1);

      solution[i] = row[i] == 0 ? 0 : rest / row[i];
    }
}

void
bs_r_factor_solution (const BsRFactor *self, BsQuad *solution)
{
  BsQuad pivoted[G_N_ELEMENTS (self->order)];

  bs_r_factor_solve (self, self->size, pivoted);
  for (guint j = 0; j < self->size; j++)
    solution[self->order[j]] = pivoted[j];
}

void
bs_r_factor_solve_transposed (const BsRFactor *self, BsQuad *vector)
{
  for (guint i = 0; i < self->size; i++)
    {
      if (vector[i] == 0)
        continue;
      vector[i] /= BS_CELL (self, i, i);
      for (guint j = i + 1; j < self->size; j++)
        vector[j] -= BS_CELL (self, i, j) * vector[i];
    }
}

BsQuad
bs_r_factor_least (const BsRFactor *self)
{
  return BS_CELL (self, self->size, self->size) * BS_CELL (self, self->size, self->size);
}

BsQuad
bs_r_factor_misfit (const BsRFactor *self, const BsQuad *solution)
{
  BsQuad sum = bs_r_factor_least (self);

  for (guint i = 0; i < self->size; i++)
    {
      BsQuad residual =
          BS_CELL (self, i, self->size) - bs_quad_dot (&BS_CELL (self, i, i), solution + i, self->size - i);
      sum += residual * residual;
    }
  return sum;
}

BsQuad
bs_r_factor_column_norm (const BsRFactor *self, guint column)
{
  BsQuad sum = 0;

  for (guint i = 0; i <= column; i++)
    sum += BS_CELL (self, i, column) * BS_CELL (self, i, column);
  return bs_quad_sqrt (sum);
}
