#include "math/numeric/sort.h"

#define MAX_BITS 11
#define FEW 40

static void
insertion_sort (double *values, gsize count)
{
  for (gsize i = 1; i < count; i++)
    {
      double value = values[i];
      gsize j = i;

      for (; j > 0 && values[j - 1] > value; j--)
        values[j] = values[j - 1];
      values[j] = value;
    }
}

/* A radix sort from the leading bits in which the keys differ. It leaves runs of a few values unsorted. */
static void
distribute (double *values, double *scratch, gsize count)
{
  guint64 least = G_MAXUINT64, most = 0;

  for (gsize i = 0; i < count; i++)
    {
      guint64 key = bs_sort_key (values[i]);

      least = MIN (least, key);
      most = MAX (most, key);
    }
  if (least == most)
    return;

  int bits = MIN (MAX_BITS, (int) g_bit_storage (count)), shift = MAX (0, 64 - __builtin_clzll (most - least) - bits);
  guint n_buckets = (guint) ((most - least) >> shift) + 1, next[(1 << MAX_BITS) + 1];

  memset (next, 0, (n_buckets + 1) * sizeof *next);
  for (gsize i = 0; i < count; i++)
    next[((bs_sort_key (values[i]) - least) >> shift) + 1]++;
  for (guint b = 1; b < n_buckets; b++)
    next[b] += next[b - 1];
  for (gsize i = 0; i < count; i++)
    scratch[next[(bs_sort_key (values[i]) - least) >> shift]++] = values[i];
  memcpy (values, scratch, count * sizeof *values);
  for (guint b = 0, start = 0; b < n_buckets; start = next[b++])
    if (next[b] - start > FEW)
      distribute (values + start, scratch, next[b] - start);
}

void
bs_sort (double *values, gsize count)
{
  if (count > FEW)
    {
      g_autofree double *scratch = g_new (double, count);

      distribute (values, scratch, count);
    }
  insertion_sort (values, count);
}

double *
bs_sorted_copy (const double *values, gsize count)
{
  double *copy = g_memdup2 (values, count * sizeof *values);

  bs_sort (copy, count);
  return copy;
}
