/* Householder QR in double-double arithmetic, a block of rows at a time. The row with
 * the largest entry becomes the pivot, which keeps it accurate under very unequal weights (Powell and Reid 1969). */
#include "math/regress/private.h"

#define BLOCK 128
#define LANES 4
/* Below this the low half of a pair underflows. */
#define LEAST_PIVOT 1e-290

typedef struct
{
  double high[BLOCK], low[BLOCK];
} Column;

G_ALWAYS_INLINE static inline BsPair
get (const Column *column, gsize row)
{
  return (BsPair){ column->high[row], column->low[row] };
}

G_ALWAYS_INLINE static inline void
put (Column *column, gsize row, BsPair value)
{
  column->high[row] = value.high;
  column->low[row] = value.low;
}

BS_WITH_FMA static BsPair
dot (const Column *a, const Column *b)
{
  double high[LANES] = { 0 }, low[LANES] = { 0 };
  BsPair total = { 0, 0 };

  for (gsize i = 0; i < BLOCK; i += LANES)
    for (gsize lane = 0; lane < LANES; lane++)
      {
        BsPair product = bs_pair_multiply (get (a, i + lane), get (b, i + lane)),
               sum = bs_exact_sum (high[lane], product.high);
        high[lane] = sum.high;
        low[lane] += sum.low + product.low;
      }
  for (gsize lane = 0; lane < LANES; lane++)
    total = bs_pair_add (total, bs_exact_sum (high[lane], low[lane]));
  return total;
}

BS_WITH_FMA static void
add_multiple (Column *restrict sum, const Column *restrict column, BsPair factor)
{
  for (gsize i = 0; i < BLOCK; i++)
    put (sum, i, bs_pair_add (get (sum, i), bs_pair_multiply (get (column, i), factor)));
}

BS_WITH_FMA static void
multiply_columns (Column *restrict product, const Column *restrict a, const Column *restrict b)
{
  for (gsize i = 0; i < BLOCK; i++)
    put (product, i, bs_pair_multiply (get (a, i), get (b, i)));
}

/* Clears column `k` of the block into `row`, which is row `k` of the R factor. */
BS_WITH_FMA static void
reflect (BsPair *row, Column *block, guint k, guint width)
{
  double largest = fabs (row[k].high);
  int pivot = -1;

  for (int i = 0; i < BLOCK; i++)
    if (fabs (block[k].high[i]) > largest)
      {
        largest = fabs (block[k].high[i]);
        pivot = i;
      }
  if (largest < LEAST_PIVOT)
    return;
  for (guint j = k; j < width && pivot >= 0; j++)
    {
      BsPair old = row[j];
      row[j] = get (&block[j], pivot);
      put (&block[j], pivot, old);
    }

  /* The reflection is I − uuᵀ/(ρ(1 + ρ)), with u = (1 + ρ, v), v = column/pivot and ρ² = 1 + vᵀv. */
  Column v = { 0 };
  add_multiple (&v, &block[k], bs_pair_divide (bs_pair (1), row[k]));
  BsPair rho = bs_pair_sqrt (bs_pair_add (bs_pair (1), dot (&v, &v))), minus_rho = { -rho.high, -rho.low };
  BsPair head = bs_pair_add (bs_pair (1), rho),
         factor = bs_pair_divide (bs_pair (1), bs_pair_multiply (minus_rho, head));

  row[k] = bs_pair_tidy (bs_pair_multiply (minus_rho, row[k]));
  for (guint j = k + 1; j < width; j++)
    {
      BsPair step = bs_pair_multiply (factor, bs_pair_add (bs_pair_multiply (head, row[j]), dot (&v, &block[j])));
      row[j] = bs_pair_add (row[j], bs_pair_multiply (step, head));
      add_multiple (&block[j], &v, step);
    }
}

/* Rows from `count` on are zero. */
static void
load_column (Column *column, const double *values, gsize stride, gsize count, double centre, double scale)
{
  double inverse = 1 / scale;

  *column = (Column){ 0 };
  for (gsize i = 0; i < count; i++)
    {
      BsPair offset = bs_exact_sum (values[i * stride], -centre);
      put (column, i, bs_pair_scale (offset, inverse));
    }
}

static void
load_block (const BsDesign *self, Column *block, const double *x, const double *y, const double *sd, gsize count)
{
  Column weights = { 0 }, t;

  for (gsize i = 0; i < count; i++)
    put (&weights, i, sd ? bs_pair_divide (bs_pair (self->least_sd), bs_pair (sd[i])) : bs_pair (1));
  load_column (&t, y, 1, count, 0, 1);
  multiply_columns (&block[self->size], &weights, &t);
  block[0] = weights;

  if (!self->polynomial)
    {
      for (guint j = 0; j < self->n_columns; j++)
        {
          double values[BLOCK];

          for (gsize i = 0; i < count; i++)
            values[i] = bs_design_column (self, x + (self->basis.n ? i : i * self->n_columns), j);
          load_column (&t, values, 1, count, self->centre[j], self->scale[j]);
          multiply_columns (&block[j + self->intercept], &weights, &t);
        }
      return;
    }
  if (!self->intercept)
    {
      load_column (&t, x, 1, count, 0, self->reach);
      multiply_columns (&block[0], &weights, &t);
    }
  for (guint j = 1; j < self->size; j++)
    {
      load_column (&t, x, 1, count, self->centre[j - 1], self->scale[j - 1]);
      multiply_columns (&block[j], &block[j - 1], &t);
    }
}

BsRFactor *
bs_design_reduce (const BsDesign *self, const BsRows *x, const double *y, const double *sd, BsProgress *progress)
{
  guint width = self->size + 1;
  g_autofree Column *block = g_new (Column, width);
  g_autofree BsPair *cells = g_new0 (BsPair, (gsize) width * width);

  for (gsize first = 0; first < x->n_rows; first += BLOCK)
    {
      if (!bs_progress_report (progress, (double) first / (double) x->n_rows))
        return NULL;
      load_block (self, block, bs_rows_at (x, first), y + first, sd ? sd + first : NULL,
                  MIN (BLOCK, x->n_rows - first));
      for (guint k = 0; k < width; k++)
        reflect (cells + (gsize) k * width, block, k, width);
    }

  BsRFactor *r = bs_r_factor_new (self->size);
  for (guint i = 0; i < width * width; i++)
    r->cells[i] = bs_wide_from_pair (cells[i]);
  return r;
}
