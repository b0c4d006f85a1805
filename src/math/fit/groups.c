/* The rows are summed in cells that widen away from a class's median as the doubles do away from 1, so that a row's
 * cell is read off the leading bits of a number. Neighbouring cells then join in groups. */
#include "math/fit/groups.h"

#include "math/fit/block.h"
#include "math/fit/strays.h"

#include <gsl/gsl_statistics_double.h>

#define LEAST_ROWS 5000 /* In all. */
#define CELL_BITS 7     /* Of the fraction: a distance doubles in 128 cells. */
#define N_DOUBLINGS 12
#define CELLS_A_SIDE (N_DOUBLINGS << CELL_BITS)
#define N_CELLS (2 * CELLS_A_SIDE)
#define OUTER_PART 10 /* The unit of distance is half of the range without this part of the rows at each end. */

/* A group ends once it has this share of the rows, or spans this many cells or, without cells, SDs. */
#define GROUP_SHARE 0.02
#define GROUP_CELLS 24
#define GROUP_SDS 0.2
/* A cell is too coarse if it has this share of a subsample and more than a few rows, beside its commonest value. */
#define CROWDED_SHARE 0.0625
#define FEW_ROWS 10

/* Of the rows' offsets from the median. */
typedef struct
{
  double count, sum, squares;
} Sums;

typedef struct
{
  double median, unit;
  Sums (*cells)[BS_N_FOLDS];
  guint n_filled, filled[N_CELLS]; /* The cells that hold rows, ascending. */
  gsize n_rows;
  gboolean coarse;
} Class;

struct _BsGrouping
{
  BsTransform scale;
  guint n;
  Class classes[];
};

typedef struct
{
  BsGrouping *self;
  const BsTraining *training;
  BsRows *const *sorted;
} Job;

static inline void
add_sums (Sums *self, Sums other)
{
  *self = (Sums){ self->count + other.count, self->sum + other.sum, self->squares + other.squares };
}

static double
variance_of (Sums sums)
{
  return fmax (sums.squares / sums.count - pow (sums.sum / sums.count, 2), 0);
}

static Sums
sums_without (const Class *class, guint cell, guint left_out)
{
  Sums sums = { 0 };

  for (guint fold = 0; fold < BS_N_FOLDS; fold++)
    if (fold != left_out)
      add_sums (&sums, class->cells[cell][fold]);
  return sums;
}

static inline guint64
cell_of (double distance)
{
  const BsDoubleBits one = { 1 }, size = { 1 + fabs (distance) }, sign = { distance };
  guint64 step = MIN ((size.bits - one.bits) >> (BS_FRACTION_BITS - CELL_BITS), CELLS_A_SIDE - 1);

  return CELLS_A_SIDE + (step ^ -(sign.bits >> 63));
}

static void
sum_rows (const Class *class, const BsRows *rows)
{
  Sums (*cells)[BS_N_FOLDS] = class->cells;
  double median = class->median, per_unit = 1 / class->unit;

  for (const double *x = rows->values, *end = x + rows->n_rows; x < end; x += BS_N_FOLDS)
    for (gssize fold = 0; fold < MIN (BS_N_FOLDS, end - x); fold++)
      {
        double offset = x[fold] - median;

        add_sums (&cells[cell_of (offset * per_unit)][fold], (Sums){ 1, offset, offset * offset });
      }
}

static gboolean
is_crowded (const Class *class, const BsRows *sorted)
{
  const double *x = sorted->values;
  double most = fmax (CROWDED_SHARE * (double) sorted->n_rows, FEW_ROWS);

  for (gsize i = 1, in_cell = 1, tied = 1, commonest = 1; i < sorted->n_rows; i++)
    {
      gboolean same =
          cell_of ((x[i] - class->median) / class->unit) == cell_of ((x[i - 1] - class->median) / class->unit);

      tied = x[i] == x[i - 1] ? tied + 1 : 1;
      in_cell = same ? in_cell + 1 : 1;
      commonest = same ? MAX (commonest, tied) : 1;
      if ((double) (in_cell - commonest) > most)
        return TRUE;
    }
  return FALSE;
}

static void
sum_class (guint k, gpointer data)
{
  const Job *job = data;
  const double *x = job->sorted[k]->values;
  gsize last = job->sorted[k]->n_rows - 1;
  double inner = x[last - last / OUTER_PART] - x[last / OUTER_PART];
  Class *class = &job->self->classes[k];

  class->median = x[last / 2];
  class->unit = (inner > 0 ? inner : x[last] - x[0]) / 2;
  class->n_rows = job->training->rows[k]->n_rows;
  class->coarse = class->unit < BS_MIN_SCALE || is_crowded (class, job->sorted[k]);
  if (class->coarse)
    return;
  class->cells = g_malloc0_n (N_CELLS, sizeof *class->cells);
  sum_rows (class, job->training->rows[k]);
  for (guint cell = 0; cell < N_CELLS; cell++)
    if (sums_without (class, cell, BS_NO_FOLD).count > 0)
      class->filled[class->n_filled++] = cell;
}

static void
clear_grouping (BsGrouping *self)
{
  for (guint k = 0; k < self->n; k++)
    g_free (self->classes[k].cells);
}

BS_DEFINE_SHARED (BsGrouping, bs_grouping, clear_grouping)

BsGrouping *
bs_grouping_new (const BsTraining *points, const BsInputs *inputs)
{
  gsize n_rows = 0;

  for (guint k = 0; k < points->n; k++)
    n_rows += points->rows[k]->n_rows;
  if (n_rows < LEAST_ROWS || points->rows[0]->n_columns > 1)
    return NULL;

  g_autoptr (BsGrouping) self = g_atomic_rc_box_alloc0 (sizeof *self + points->n * sizeof (Class));

  self->scale = *inputs->scales;
  self->n = points->n;
  bs_parallel_for (self->n, sum_class, &(Job){ self, points, inputs->subsamples });
  for (guint k = 0; k < self->n; k++)
    if (self->classes[k].coarse)
      return NULL;
  return g_steal_pointer (&self);
}

static double
rescale (const BsGrouping *self, const BsInputs *inputs, double u)
{
  return bs_inputs_place (inputs, 0, bs_transform_undo (self->scale, u));
}

/* A cell is so narrow that one scale is nearly straight on another. The offsets go from one origin to the other. */
static Sums
rescale_cell (const BsGrouping *self, const BsInputs *inputs, Sums cell, double from, double to)
{
  double mean = from + cell.sum / cell.count, sd = sqrt (variance_of (cell));
  double low = rescale (self, inputs, mean - sd) - to, high = rescale (self, inputs, mean + sd) - to;

  return (Sums){ cell.count, cell.count * (low + high) / 2, cell.count * (low * low + high * high) / 2 };
}

/* A cell's rows are taken to be spread evenly, with their mean and variance. The outermost have no end. */
static BsRows *
quantiles_new (const BsGrouping *self, const Class *class, guint left_out, const BsInputs *inputs, double n_rows)
{
  BsRows *quantiles = bs_rows_new (BS_SUBSAMPLE_ROWS, 1, NULL);
  gboolean same_scale = bs_transform_equal (self->scale, *inputs->scales);
  double below = 0, step = n_rows / BS_SUBSAMPLE_ROWS, last = -INFINITY;

  for (guint i = 0, next = 0; next < BS_SUBSAMPLE_ROWS; i++)
    {
      Sums cell = sums_without (class, class->filled[i], left_out);
      gboolean outermost = class->filled[i] == 0 || class->filled[i] == N_CELLS - 1;
      double mean = class->median + cell.sum / cell.count, width = outermost ? 0 : sqrt (12 * variance_of (cell));

      for (; next < BS_SUBSAMPLE_ROWS && (next + 0.5) * step < below + cell.count; next++)
        {
          double x = mean + (((next + 0.5) * step - below) / cell.count - 0.5) * width;

          quantiles->values[next] = last = fmax (last, same_scale ? x : rescale (self, inputs, x));
        }
      below += cell.count;
    }
  return quantiles;
}

void
bs_grouping_take_quantiles (const BsGrouping *self, guint left_out, BsInputs *inputs)
{
  for (guint k = 0; k < self->n; k++)
    {
      gsize n_rows = bs_rows_count_without (self->classes[k].n_rows, left_out);

      if (n_rows <= BS_SUBSAMPLE_ROWS)
        continue;
      bs_rows_unref (inputs->subsamples[k]);
      inputs->subsamples[k] = quantiles_new (self, &self->classes[k], left_out, inputs, (double) n_rows);
      inputs->thinning[k] = 1 - BS_SUBSAMPLE_ROWS / (double) n_rows;
    }
}

static BsGroups
groups_new (gsize most)
{
  BsGroups self = { 0, 0, bs_rows_new (most, 1, NULL), g_new0 (double, most + BS_LANES),
                    g_new0 (double, most + BS_LANES) };

  self.means->n_rows = 0;
  return self;
}

static void
add_group (BsGroups *self, double mean, double variance, double count)
{
  gsize i = self->means->n_rows;

  if (count == 0)
    return;
  self->means->values[i] = mean;
  self->variances[i] = variance;
  self->weights[i] = count;
  self->means->n_rows++;
  self->n_rows += (gsize) count;
}

static BsGroups
finish_groups (BsGroups self)
{
  for (gsize i = 0; i < self.means->n_rows; i++)
    self.weights[i] *= (double) self.means->n_rows / (double) self.n_rows;
  return self;
}

BsGroups
bs_grouping_get (const BsGrouping *self, guint k, guint left_out, const BsInputs *inputs, BsRange bulk)
{
  const Class *class = &self->classes[k];
  BsGroups groups = groups_new (class->n_filled);
  gboolean same_scale = bs_transform_equal (self->scale, *inputs->scales);
  double median = same_scale ? class->median : rescale (self, inputs, class->median), strays[2] = { 0 };

  for (guint i = 0; i < class->n_filled;)
    {
      Sums group = { 0 };

      for (guint end = class->filled[i] + GROUP_CELLS;
           i < class->n_filled && class->filled[i] < end && group.count < GROUP_SHARE * (double) class->n_rows; i++)
        {
          Sums cell = sums_without (class, class->filled[i], left_out);

          if (cell.count == 0)
            continue;
          if (!same_scale)
            cell = rescale_cell (self, inputs, cell, class->median, median);

          double mean = median + cell.sum / cell.count;
          if (bs_is_stray (bulk, mean))
            strays[mean > bulk.high] += cell.count;
          else
            add_sums (&group, cell);
        }
      add_group (&groups, median + group.sum / group.count, variance_of (group), group.count);
    }
  add_group (&groups, bulk.low, 0, strays[0]);
  add_group (&groups, bulk.high, 0, strays[1]);
  groups.n_strays = (gsize) (strays[0] + strays[1]);
  return finish_groups (groups);
}

BsGroups
bs_groups_of_rows (const BsRows *rows)
{
  gsize n = rows->n_rows;
  g_autofree double *x = bs_rows_sorted_column (rows, 0);
  double width = GROUP_SDS * gsl_stats_sd (x, 1, n);
  BsGroups groups = groups_new (n);

  for (gsize i = 0; i < n;)
    {
      double first = x[i];
      Sums group = { 0 };

      for (; i < n && x[i] - first <= width && (group.count <= GROUP_SHARE * (double) n || x[i] == x[i - 1]); i++)
        add_sums (&group, (Sums){ 1, x[i] - first, (x[i] - first) * (x[i] - first) });
      add_group (&groups, first + group.sum / group.count, variance_of (group), group.count);
    }
  return finish_groups (groups);
}

void
bs_groups_clear (BsGroups *self)
{
  bs_rows_unref (self->means);
  g_free (self->variances);
  g_free (self->weights);
}
