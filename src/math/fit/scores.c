#include "math/fit/scores.h"

#include "math/fit/block.h"
#include "math/numeric/sort.h"

/* In all. The calibration panel turns them into posteriors in every frame. */
#define MAX_LIKELIHOODS 400000
#define REFERENCE_ROWS 1000 /* Of a class. See rank_in_folds. */
#define ALL_COLUMNS G_MAXUINT

typedef struct
{
  const BsTraining *rows;
  BsDensity *const *densities;
  const BsInputs *inputs;
  const BsFolds *folds;
  BsScores *scores;
} Model;

static gsize
count_scored (const Model *model, guint k)
{
  gsize n = model->rows->n;

  return MIN (model->rows->rows[k]->n_rows, MIN (BS_MAX_SCORED_ROWS, MAX_LIKELIHOODS / (n * n)));
}

static gsize
find_scored (const Model *model, guint k, gsize i)
{
  return bs_rows_subsample_index (model->rows->rows[k]->n_rows, count_scored (model, k), i);
}

/* The model that is to judge this row of a class. */
static Model
judge_of (const Model *model, gsize row)
{
  const BsFitted *fit = model->folds ? model->folds->fits[row % BS_N_FOLDS] : NULL;

  return fit ? (Model){ model->rows, fit->densities, &fit->inputs } : *model;
}

/* A row that both classes rule out, or that lies on a pole of both, says nothing. */
static double
log_ratio (double first, double second)
{
  return isnan (second - first) ? 0 : CLAMP (second - first, -BS_MAX_NUMBER, BS_MAX_NUMBER);
}

/* Each class's densities of a column of outcomes, or NULL for a column of numbers. */
static BsDensity *const *
tables_of (const Model *model, guint column)
{
  guint d = model->densities[0]->n_features;

  if (column >= d)
    return model->inputs->factors->tables[column - d];
  return model->densities[0]->family->domain == BS_DOMAIN_CATEGORY ? model->densities : NULL;
}

/* By one column of outcomes. */
static double
log_ratio_at (const Model *judge, const double *row, guint column)
{
  return log_ratio (bs_density_log_pdf (tables_of (judge, column)[0], row[column]),
                    bs_density_log_pdf (tables_of (judge, column)[1], row[column]));
}

/* Rows that wait until there is a block of them for one judge. */
typedef struct
{
  guint n;
  const double *rows[BS_LANES];
  double *logs[BS_LANES]; /* Where each one's log likelihoods go. */
} Queue;

BS_WITH_VECTORS static void
judge_queue (Queue *queue, const Model *judge)
{
  guint d = judge->densities[0]->n_features;
  double logs[BS_LANES];
  BsRowBlock block;

  for (guint i = 0; queue->n && i < d; i++)
    for (guint lane = 0; lane < BS_LANES; lane++)
      block.x[i][lane] = bs_inputs_place (judge->inputs, i, queue->rows[MIN (lane, queue->n - 1)][i]);
  for (guint k = 0; queue->n && k < judge->rows->n; k++)
    {
      bs_block_log_density (&block, judge->densities[k], logs);
      /* A distance that overflows gives NaN. */
      for (guint lane = 0; lane < queue->n; lane++)
        queue->logs[lane][k] =
            MAX (logs[lane], -INFINITY) + bs_factors_log_at (judge->inputs->factors, k, queue->rows[lane] + d);
    }
  queue->n = 0;
}

static void
enqueue (Queue *queue, const Model *judge, const double *row, double *logs)
{
  queue->rows[queue->n] = row;
  queue->logs[queue->n] = logs;
  if (++queue->n == BS_LANES)
    judge_queue (queue, judge);
}

/* The mid-rank. Those that lie between the same two values keep their order. */
static double
rank_among (const double *sorted, gsize n, double x)
{
  gsize below = bs_count_below (sorted, n, x), up_to = bs_count_below (sorted, n, nextafter (x, INFINITY));

  return (double) (below + up_to) / 2 + (below == up_to ? atan (x) / G_PI : 0);
}

typedef struct
{
  const Model *model;
  guint column;
  BsRows *const *ratios;
  BsRows *references[2];
  guint8 folds[2][BS_MAX_SCORED_ROWS];
} Ranking;

static void
rank_in_fold (guint fold, gpointer data)
{
  const Ranking *self = data;
  Model judge = judge_of (self->model, fold);
  double sorted[2 * REFERENCE_ROWS], logs[2 * REFERENCE_ROWS][2];
  Queue queue = { 0 };
  gsize n = 0;

  for (guint k = 0; k < 2; k++)
    for (gsize i = 0; i < self->references[k]->n_rows; i++)
      if (self->column == ALL_COLUMNS)
        enqueue (&queue, &judge, bs_rows_at (self->references[k], i), logs[n++]);
      else
        sorted[n++] = log_ratio_at (&judge, bs_rows_at (self->references[k], i), self->column);
  judge_queue (&queue, &judge);
  for (gsize i = 0; self->column == ALL_COLUMNS && i < n; i++)
    sorted[i] = log_ratio (logs[i][0], logs[i][1]);
  bs_sort (sorted, n);
  for (guint k = 0; k < 2; k++)
    for (gsize i = 0; i < self->ratios[k]->n_rows; i++)
      if (self->folds[k][i] == fold)
        self->ratios[k]->values[i] = rank_among (sorted, n, self->ratios[k]->values[i]);
}

/* Holding a row out moves the fit away from it, so the folds' ratios would break every tie against the truth. In their
 * place go their ranks among one set of rows, as each fold's fit orders those. */
static void
rank_in_folds (const Model *model, guint column, BsRows *const *ratios)
{
  g_autoptr (BsRows) first = bs_rows_subsample (model->rows->rows[0], REFERENCE_ROWS);
  g_autoptr (BsRows) second = bs_rows_subsample (model->rows->rows[1], REFERENCE_ROWS);
  Ranking ranking = { model, column, ratios, { first, second } };

  for (guint k = 0; k < 2; k++)
    for (gsize i = 0; i < ratios[k]->n_rows; i++)
      ranking.folds[k][i] = find_scored (model, k, i) % BS_N_FOLDS;
  bs_parallel_for (BS_N_FOLDS, rank_in_fold, &ranking);
}

static void
score_class (guint k, gpointer data)
{
  const Model *model = data;
  guint n = model->rows->n;
  BsRows *logs = model->scores->logs[k] = bs_rows_new (count_scored (model, k), n, NULL);
  Queue queues[BS_N_FOLDS] = { 0 };

  for (gsize i = 0; i < logs->n_rows; i++)
    {
      gsize row = find_scored (model, k, i);
      Model judge = judge_of (model, row);

      enqueue (&queues[row % BS_N_FOLDS], &judge, bs_rows_at (model->rows->rows[k], row), logs->values + i * n);
    }
  for (guint fold = 0; fold < BS_N_FOLDS; fold++)
    {
      Model judge = judge_of (model, fold);

      judge_queue (&queues[fold], &judge);
    }
}

static BsRows *
log_ratios_new (const BsRows *logs)
{
  BsRows *ratios = bs_rows_new (logs->n_rows, 1, NULL);

  for (gsize i = 0; i < logs->n_rows; i++)
    ratios->values[i] = log_ratio (bs_rows_at (logs, i)[0], bs_rows_at (logs, i)[1]);
  return ratios;
}

BsScores *
bs_scores_new (const BsTraining *rows, BsDensity *const *densities, const BsInputs *inputs, const BsFolds *folds)
{
  BsScores *self = g_atomic_rc_box_new0 (BsScores);
  Model model = { rows, densities, inputs, folds, self };

  self->n = rows->n;
  bs_parallel_for (rows->n, score_class, &model);
  if (self->n == 2)
    {
      g_autoptr (BsRows) first = log_ratios_new (self->logs[0]), second = log_ratios_new (self->logs[1]);

      if (folds)
        rank_in_folds (&model, ALL_COLUMNS, (BsRows *[]){ first, second });
      self->ordered = bs_empirical_new (first, second);
    }
  return self;
}

static void
clear_scores (BsScores *self)
{
  for (guint k = 0; k < self->n; k++)
    bs_rows_unref (self->logs[k]);
  bs_empirical_unref (self->ordered);
}

BS_DEFINE_SHARED (BsScores, bs_scores, clear_scores)

static BsRows *
column_new (const Model *model, guint k, guint column)
{
  BsRows *values = bs_rows_new (count_scored (model, k), 1, NULL);

  for (gsize i = 0; i < values->n_rows; i++)
    {
      gsize index = find_scored (model, k, i);
      const double *row = bs_rows_at (model->rows->rows[k], index);
      Model judge = judge_of (model, index);

      values->values[i] = tables_of (model, column) ? log_ratio_at (&judge, row, column) : row[column];
    }
  return values;
}

/* Fills in all but `p`, and each class's placements, whose means are the AUC. */
static void
rank_column (const Model *model, guint column, double roc_tolerance, BsFeatureRank *out, BsRows **placements)
{
  for (guint k = 0; k < 2; k++)
    placements[k] = column_new (model, k, column);
  if (model->folds && tables_of (model, column))
    rank_in_folds (model, column, placements);

  g_autoptr (BsEmpirical) ordered = bs_empirical_new (placements[0], placements[1]);
  /* A number may run either way, but a ratio has its direction, even if that is worse than chance. */
  guint lower = tables_of (model, column) ? 0 : ordered->lower;
  *out = (BsFeatureRank){ bs_measure_auc (ordered, lower), NAN, bs_empirical_roc (ordered, lower, 1, roc_tolerance) };
  for (guint k = 0; k < 2; k++)
    for (double *x = placements[k]->values; x < placements[k]->values + placements[k]->n_rows; x++)
      *x = fabs ((lower != ordered->lower) - bs_empirical_placement (ordered, k, *x));
}

static double
test_difference (BsRows *const *first, BsRows *const *second, double difference)
{
  double variance = 0;

  for (guint k = 0; k < 2; k++)
    {
      double count = (double) first[k]->n_rows;

      for (gsize i = 0; i < first[k]->n_rows; i++)
        variance += pow (first[k]->values[i] - second[k]->values[i] - difference, 2) / (count - 1) / count;
    }
  return difference == 0 ? 1 : erfc (difference / sqrt (2 * variance));
}

static void
clear_rank (gpointer rank)
{
  g_array_unref (((BsFeatureRank *) rank)->roc);
}

GArray *
bs_rank_features (const BsTraining *rows, BsDensity *const *densities, const BsInputs *inputs, const BsFolds *folds,
                  double roc_tolerance)
{
  guint n = rows->rows[0]->n_columns, best = 0;
  GArray *list = g_array_set_size (g_array_new (FALSE, FALSE, sizeof (BsFeatureRank)), n);
  BsFeatureRank *ranks = &g_array_index (list, BsFeatureRank, 0);
  BsRows *placements[BS_MAX_FEATURES][2];

  g_array_set_clear_func (list, clear_rank);
  for (guint i = 0; i < n; i++)
    {
      rank_column (&(Model){ rows, densities, inputs, folds }, i, roc_tolerance, &ranks[i], placements[i]);
      best = ranks[i].auc.value > ranks[best].auc.value ? i : best;
    }
  for (guint i = 0; i < n; i++)
    if (i != best)
      ranks[i].p = test_difference (placements[best], placements[i], ranks[best].auc.value - ranks[i].auc.value);
  for (guint i = 0; i < 2 * n; i++)
    bs_rows_unref (placements[i / 2][i % 2]);
  return list;
}
