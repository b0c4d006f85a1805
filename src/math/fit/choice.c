/* Normal classes are scored over a grid of regularisations. With few rows the best point of the grid is mostly luck, so
 * the points are averaged, each weighed by exp (−its summed score). Student's t and mixtures are tried where some class
 * is not normal, and have to win clearly. */
#include "math/fit/choice.h"

#include "math/families/family.h"
#include "math/fit/block.h"
#include "math/fit/private.h"

static const double poolings[] = { 1, 0.5, 0 }, shrinkages[] = { 0.001, 0.05, 0.25, 0.6, 1 };

#define N_POOLINGS G_N_ELEMENTS (poolings)
#define N_SHRINKAGES G_N_ELEMENTS (shrinkages)
#define SHRINKAGE_OFFSET 0.02 /* Shrinkages are averaged as the logs of themselves plus this. */

/* By how much rivals, or linear scales, have to beat normal classes on the rows' own scales: in the score summed over
 * the rows, and as a share of it. */
#define CLEAR_MARGIN 3.0
#define WORTHWHILE_SHARE 0.01

#define MAX_RIVAL_FEATURES 4
#define RIVAL_ROWS 300 /* Of a class, that a rival is fitted to on trial. */
#define RIVAL_FOLDS 5
#define NEARLY_NORMAL_DF 10
/* A class is not normal if its distribution function is this far from the normal's: over √n, about the 20% point of
 * Lilliefors (1967), and never less than what is harmless. */
#define DOUBTFUL_DISTANCE 0.73
#define HARMLESS_DISTANCE 0.03
#define COMPARED_POINTS 100

static double
count_rows (const BsTraining *rows)
{
  double count = 0;

  for (guint k = 0; k < rows->n; k++)
    count += (double) rows->rows[k]->n_rows;
  return count;
}

/* Brier's score of the first `count` rows: the squared distance of the posteriors, under equal priors, from the truth.
 */
static inline double
score_block (const BsRowBlock *block, guint count, BsDensity *const *densities, guint n, guint truth)
{
  double shares[BS_MAX_CLASSES][BS_LANES], tops[BS_LANES], totals[BS_LANES], scores[BS_LANES] = { 0 };

  for (guint k = 0; k < n; k++)
    bs_block_log_density (block, densities[k], shares[k]);
  bs_lanes_exponentiate (shares, n, tops, totals);
  for (gsize k = 0; k < n; k++)
    for (guint lane = 0; lane < BS_LANES; lane++)
      {
        double miss = shares[k][lane] / totals[lane] - (k == truth);

        scores[lane] += miss * miss;
      }
  memset (scores + count, 0, (BS_LANES - count) * sizeof *scores);
  return bs_lanes_sum (scores);
}

/* One fold's share of the mean score. `period` is the number of folds. */
BS_WITH_VECTORS static double
score_fold (const BsTraining *rows, guint fold, guint period, BsDensity *const *densities)
{
  double score = 0;
  BsRowBlock block;

  for (guint truth = 0; truth < rows->n; truth++)
    {
      const BsRows *own = rows->rows[truth];

      for (gsize first = fold; first < own->n_rows; first += (gsize) period * BS_LANES)
        {
          guint count = bs_block_load_every (&block, own, first, period);

          score += score_block (&block, count, densities, rows->n, truth) / (double) (own->n_rows * rows->n);
        }
    }
  return score;
}

/* Scores the densities and frees them. ∞ if one is missing. */
static double
spend_on_fold (const BsTraining *rows, guint fold, guint period, BsDensity **densities)
{
  gboolean whole = TRUE;

  for (guint k = 0; k < rows->n; k++)
    whole &= densities[k] != NULL;

  double score = whole ? score_fold (rows, fold, period, densities) : INFINITY;
  for (guint k = 0; k < rows->n; k++)
    bs_density_unref (densities[k]);
  return score;
}

typedef struct
{
  guint n_shrinkages; /* One feature has nothing to shrink. */
  double scores[N_POOLINGS][N_SHRINKAGES], least;
} Grid;

static void
add_fold (Grid *grid, const BsTraining *rows, const BsMoments *classes, guint fold)
{
  guint d = classes->n_features;
  double values[BS_MAX_FEATURES * (BS_MAX_FEATURES + 1)];
  BsDensity *densities[BS_MAX_CLASSES];

  for (guint i = 0; i < N_POOLINGS; i++)
    for (guint j = 0; j < grid->n_shrinkages; j++)
      {
        for (guint k = 0; k < rows->n; k++)
          {
            bs_moments_regularise (classes, rows->n, k, (BsRegularisation){ poolings[i], shrinkages[j] }, values);
            densities[k] = bs_density_new (&bs_family_normal, d, values, bs_normal_n_values (d), NULL, NULL);
          }
        grid->scores[i][j] += spend_on_fold (rows, fold, BS_N_FOLDS, densities);
      }
}

static Grid
score_normals (const BsTraining *rows, BsProgress *progress)
{
  Grid grid = { rows->rows[0]->n_columns > 1 ? N_SHRINKAGES : 1, .least = INFINITY };
  BsMoments folds[BS_MAX_CLASSES][BS_N_FOLDS], classes[BS_MAX_CLASSES];

  for (guint k = 0; k < rows->n; k++)
    bs_moments_by_fold (rows->rows[k], FALSE, folds[k], NULL);
  for (guint fold = 0; fold < BS_N_FOLDS && !bs_progress_cancelled (progress); fold++)
    {
      /* A class's only row is never held out. */
      for (guint k = 0; k < rows->n; k++)
        bs_moments_without (&classes[k], folds[k], rows->rows[k]->n_rows > 1 ? fold : BS_NO_FOLD);
      add_fold (&grid, rows, classes, fold);
      for (guint k = 0; k < rows->n; k++)
        bs_moments_clear (&classes[k]);
    }
  for (guint i = 0; i < rows->n * BS_N_FOLDS; i++)
    bs_moments_clear (&folds[i / BS_N_FOLDS][i % BS_N_FOLDS]);
  for (guint i = 0; i < N_POOLINGS; i++)
    for (guint j = 0; j < grid.n_shrinkages; j++)
      grid.least = fmin (grid.least, grid.scores[i][j]);
  return grid;
}

static BsRegularisation
average (const Grid *grid, double n_rows)
{
  double total = 0, pooling = 0, log_shrinkage = 0;

  for (guint i = 0; i < N_POOLINGS; i++)
    for (guint j = 0; j < grid->n_shrinkages; j++)
      {
        double weight = grid->scores[i][j] > grid->least ? exp (n_rows * (grid->least - grid->scores[i][j])) : 1;

        total += weight;
        pooling += weight * poolings[i];
        log_shrinkage += weight * log (shrinkages[j] + SHRINKAGE_OFFSET);
      }
  return (BsRegularisation){ fmin (pooling / total, 1), fmin (exp (log_shrinkage / total) - SHRINKAGE_OFFSET, 1) };
}

static double
score_to_beat (const Grid *grid, double n_rows)
{
  return grid->least - fmax (CLEAR_MARGIN / n_rows, WORTHWHILE_SHARE * grid->least);
}

static void
list_candidate (BsChoice *out, BsCandidate candidate)
{
  guint place = out->n_tried++;

  for (; place > 0 && out->tried[place - 1].score > candidate.score; place--)
    out->tried[place] = out->tried[place - 1];
  out->tried[place] = candidate;
}

/* The best shrinkage for each pooling or, on linear scales, just the best of all. */
static void
list_normals (BsChoice *out, const Grid *grid, gboolean unscaled)
{
  for (guint i = 0; i < N_POOLINGS; i++)
    {
      guint best = 0;

      for (guint j = 1; j < grid->n_shrinkages; j++)
        best = grid->scores[i][j] < grid->scores[i][best] ? j : best;
      if (!unscaled || grid->scores[i][best] == grid->least)
        list_candidate (out, (BsCandidate){ &bs_family_normal,
                                            { poolings[i], shrinkages[best] },
                                            .unscaled = unscaled,
                                            .score = grid->scores[i][best] });
      if (unscaled && grid->scores[i][best] == grid->least)
        return;
    }
}

static gboolean
looks_normal (const BsRows *rows, guint column)
{
  gsize n = rows->n_rows;
  g_autofree double *x = bs_rows_sorted_column (rows, column);
  double mean = gsl_stats_mean (x, 1, n), sd = gsl_stats_sd_m (x, 1, n, mean), distance = 0;

  for (gsize row = 0; row < n && sd > 0; row += MAX (n / COMPARED_POINTS, 1))
    distance = fmax (distance, fabs (erfc ((mean - x[row]) / sd / M_SQRT2) / 2 - ((double) row + 0.5) / (double) n));
  return distance + 0.5 / (double) n < fmax (DOUBTFUL_DISTANCE / sqrt ((double) n), HARMLESS_DISTANCE);
}

static gboolean
may_need_rivals (const BsTraining *rows)
{
  guint d = rows->rows[0]->n_columns;

  for (guint k = 0; k < rows->n && d <= MAX_RIVAL_FEATURES; k++)
    for (guint i = 0; i < d; i++)
      if (!looks_normal (rows->rows[k], i))
        return TRUE;
  return FALSE;
}

/* NULL if it cannot be fitted. */
static BsDensity *
fit_rival (BsRows *rows, const BsFitSettings *settings)
{
  g_autoptr (BsRows) few = bs_rows_subsample (rows, RIVAL_ROWS);
  BsDensity *density = NULL;

  if (few->n_columns == 1 && few->n_rows == RIVAL_ROWS)
    {
      g_auto (BsGroups) groups = bs_groups_of_rows (few);

      return bs_fit_rival_to_groups (&groups, few, settings);
    }
  bs_fit (&(BsTraining){ 1, { few }, { "" } }, settings, &density, NULL, NULL);
  return density;
}

static BsRows *
rows_outside (const BsRows *rows, guint fold, guint n_folds)
{
  BsRows *kept = bs_rows_new (rows->n_rows, rows->n_columns, NULL);

  kept->n_rows = 0;
  for (gsize row = 0; row < rows->n_rows; row++)
    if (row % n_folds != fold)
      memcpy (kept->values + kept->n_rows++ * rows->n_columns, bs_rows_at (rows, row),
              rows->n_columns * sizeof (double));
  return kept;
}

/* Each class of a mixture keeps the number of components that BIC gives it. ∞ if all classes come out as good as
 * normal, or cannot be fitted. */
static double
score_rival (const BsTraining *rows, BsFitSettings settings, BsProgress *progress)
{
  BsDensity *densities[BS_MAX_CLASSES];
  guint components[BS_MAX_CLASSES], n_folds = 2;
  gboolean normal = TRUE;
  double score = 0;

  for (guint k = 0; k < rows->n; k++)
    {
      g_autoptr (BsDensity) whole = fit_rival (rows->rows[k], &settings);

      if (!whole || bs_progress_cancelled (progress))
        return INFINITY;
      components[k] = whole->n_components;
      /* Two folds will do where each has as many rows as a rival is fitted to. */
      n_folds = rows->rows[k]->n_rows / 2 < RIVAL_ROWS ? RIVAL_FOLDS : n_folds;
      normal &= whole->n_components == 1 || whole->end_orders[0] > NEARLY_NORMAL_DF;
    }
  for (guint fold = 0; fold < n_folds && !normal && !bs_progress_cancelled (progress); fold++)
    {
      for (guint k = 0; k < rows->n; k++)
        {
          g_autoptr (BsRows) kept = rows_outside (rows->rows[k], fold, n_folds);

          settings.components = components[k];
          densities[k] = fit_rival (kept, &settings);
        }
      score += spend_on_fold (rows, fold, n_folds, densities);
    }
  return normal ? INFINITY : score;
}

static const BsCandidate rivals[] = { { &bs_family_student_t },
                                      { &bs_family_mixture, .covariance = BS_COVARIANCE_SHARED },
                                      { &bs_family_mixture, .covariance = BS_COVARIANCE_FULL } };

typedef struct
{
  const BsTraining *rows;
  guint32 seed;
  BsProgress *progress;
  double scores[G_N_ELEMENTS (rivals)];
} Trial;

static void
try_rival (guint i, gpointer data)
{
  Trial *trial = data;
  BsFitSettings settings = { rivals[i].family, 0, rivals[i].covariance, .seed = trial->seed, .rough = TRUE };

  trial->scores[i] = score_rival (trial->rows, settings, trial->progress);
}

void
bs_choose_model (const BsTraining *scaled, const BsTraining *plain, guint32 seed, BsChoice *out, BsProgress *progress)
{
  Grid grid = score_normals (scaled, progress);
  double n_rows = count_rows (scaled);
  gboolean unscaled = FALSE;

  *out = (BsChoice){ 0 };
  list_normals (out, &grid, FALSE);
  if (plain)
    {
      Grid linear = score_normals (plain, progress);

      list_normals (out, &linear, TRUE);
      unscaled = linear.least < score_to_beat (&grid, n_rows);
      grid = unscaled ? linear : grid;
    }
  out->regularisation = average (&grid, n_rows);
  out->chosen = (BsCandidate){ &bs_family_normal, out->regularisation, .unscaled = unscaled, .score = NAN };

  Trial trial = { unscaled ? plain : scaled, seed, progress };
  double bar = score_to_beat (&grid, n_rows);
  if (!(bar > 0) || !may_need_rivals (trial.rows))
    return;
  bs_parallel_for (G_N_ELEMENTS (rivals), try_rival, &trial);
  for (guint i = 0; i < G_N_ELEMENTS (rivals); i++)
    {
      BsCandidate rival = rivals[i];

      rival.unscaled = unscaled;
      rival.score = trial.scores[i];
      if (isfinite (rival.score))
        list_candidate (out, rival);
      if (rival.score < bar)
        {
          bar = rival.score;
          out->chosen = rival;
        }
    }
}
