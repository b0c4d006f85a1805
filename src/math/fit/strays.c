#include "math/fit/strays.h"

/* The bulk leaves out, at each end of a class, about as many rows as are too few for a mixture to give them a hump:
 * a handful, but no more than a tenth of a small class and no less than a fiftieth of a large one. */
#define HANDFUL 4
#define SMALL_CLASS_PART 10
#define LARGE_CLASS_PART 50
/* In widths of the bulk. Of many normal rows that is over 8 SDs from the mean. */
#define STRAY_DISTANCE 1.5

BsRange
bs_find_bulk (const BsTraining *sample, guint feature)
{
  BsRange bulk = { INFINITY, -INFINITY };

  for (guint k = 0; k < sample->n; k++)
    {
      gsize n = sample->rows[k]->n_rows, few = CLAMP (HANDFUL, n / LARGE_CLASS_PART, n / SMALL_CLASS_PART);
      g_autofree double *x = bs_rows_sorted_column (sample->rows[k], feature);

      bulk = (BsRange){ fmin (bulk.low, x[few]), fmax (bulk.high, x[n - 1 - few]) };
    }
  return bulk;
}

/* A bulk of one value gives no measure of what is far. */
gboolean
bs_is_stray (BsRange bulk, double x)
{
  double far = STRAY_DISTANCE * (bulk.high - bulk.low);

  return far > 0 && (x < bulk.low - far || x > bulk.high + far);
}

typedef struct
{
  BsTraining *rows;
  const BsRange *bulks;
  int n_strays; /* Atomic. */
} Job;

static void
draw_in_class (guint k, gpointer data)
{
  Job *job = data;
  g_autoptr (BsRows) own = job->rows->rows[k];
  const BsRows *copy = job->rows->rows[k] = bs_rows_new (own->n_rows, own->n_columns, NULL);
  int n_strays = 0;

  for (guint i = 0; i < own->n_columns; i++)
    {
      BsRange bulk = job->bulks[i];

      for (gsize at = i; at < own->n_rows * own->n_columns; at += own->n_columns)
        {
          double x = own->values[at];
          gboolean stray = bs_is_stray (bulk, x);

          copy->values[at] = stray ? CLAMP (x, bulk.low, bulk.high) : x;
          n_strays += stray;
        }
    }
  g_atomic_int_add (&job->n_strays, n_strays);
}

gsize
bs_draw_in_strays (BsTraining *rows, const BsRange *bulks)
{
  Job job = { rows, bulks };

  bs_parallel_for (rows->n, draw_in_class, &job);
  return job.n_strays;
}
