#include "math/numeric/sort.h"

#include "math/base.h"

#define MAX_BITS 13
#define FEW 40
#define SWAP_ROUNDS 6
#define SWAPPED_AT_ONCE 16

/* Odd-even transposition: each round orders pairs of neighbours, without a branch. */
BS_WITH_VECTORS static void
swap_neighbours (double *values, gsize count)
{
  for (guint round = 0; round < SWAP_ROUNDS; round++)
    for (double *x = values + round % 2; x + SWAPPED_AT_ONCE <= values + count; x += SWAPPED_AT_ONCE)
      {
        double lows[SWAPPED_AT_ONCE / 2], highs[SWAPPED_AT_ONCE / 2];

        for (gsize i = 0; i < SWAPPED_AT_ONCE / 2; i++)
          lows[i] = MIN (x[2 * i + 1], x[2 * i]);
        for (gsize i = 0; i < SWAPPED_AT_ONCE / 2; i++)
          highs[i] = MAX (x[2 * i], x[2 * i + 1]);
        for (gsize i = 0; i < SWAPPED_AT_ONCE / 2; i++)
          {
            x[2 * i] = lows[i];
            x[2 * i + 1] = highs[i];
          }
      }
}

/* Most values are next to their own places, and a branch on those would often be mispredicted. */
static void
insertion_sort (double *values, gsize count)
{
  if (count > FEW)
    swap_neighbours (values, count);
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
distribute (const double *from, double *to, gsize count)
{
  guint64 least = G_MAXUINT64, most = 0;

  for (gsize i = 0; i < count; i++)
    {
      guint64 key = bs_sort_key (from[i]);

      least = MIN (least, key);
      most = MAX (most, key);
    }
  if (least == most || count <= FEW)
    {
      memcpy (to, from, count * sizeof *from);
      return;
    }

  int bits = MIN (MAX_BITS, (int) g_bit_storage (count)), shift = MAX (0, 64 - __builtin_clzll (most - least) - bits);
  guint n_buckets = (guint) ((most - least) >> shift) + 1, largest = 0, next[(1 << MAX_BITS) + 1];

  memset (next, 0, (n_buckets + 1) * sizeof *next);
  for (gsize i = 0; i < count; i++)
    next[((bs_sort_key (from[i]) - least) >> shift) + 1]++;
  for (guint b = 1; b <= n_buckets; b++)
    {
      largest = MAX (largest, next[b]);
      next[b] += next[b - 1];
    }
  for (gsize i = 0; i < count; i++)
    to[next[(bs_sort_key (from[i]) - least) >> shift]++] = from[i];

  g_autofree double *scratch = largest > FEW ? g_new (double, largest) : NULL;
  for (guint b = 0, start = 0; scratch && b < n_buckets; start = next[b++])
    if (next[b] - start > FEW)
      distribute (memcpy (scratch, to + start, (next[b] - start) * sizeof *to), to + start, next[b] - start);
}

void
bs_sort (double *values, gsize count)
{
  if (count > FEW)
    {
      g_autofree double *unsorted = g_memdup2 (values, count * sizeof *values);

      distribute (unsorted, values, count);
    }
  insertion_sort (values, count);
}

double *
bs_sorted_copy (const double *values, gsize count)
{
  double *copy = g_new (double, count);

  if (count)
    distribute (values, copy, count);
  insertion_sort (copy, count);
  return copy;
}
