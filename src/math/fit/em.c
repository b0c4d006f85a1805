/* Mixtures of normals by expectation-maximisation (Dempster, Laird and Rubin 1977). Starts and numbers of components
 * are compared on a few thousand rows; the winner is then refined on more and more rows, ending with all of them.
 *
 * EM follows any linear change of the features. So do the starts, whose distances are all Mahalanobis's, and so the
 * whole fit does, unless it is diagonal. */
#include "math/families/family.h"
#include "math/fit/block.h"
#include "math/fit/neighbours.h"
#include "math/fit/private.h"

#define SEARCH_ROWS 3000
#define N_STARTS 4
#define N_ROUGH_STARTS 2
#define START_STEPS 8
#define N_LOCAL_STARTS 4
#define PAIRED_ROWS(d) (100 + 32 * (d))
#define LOCAL_PART 3         /* Of a component's rows, one in this many give it its first shape. */
#define LEAST_VARIANCE 1e-10 /* Of the whole. */
#define SEARCH_STEPS 60
#define MAX_STEPS 2000
#define GROUPED_STEPS 60
#define GROUPED_START_ROWS 300
#define MAX_BY_BIC 12
/* Each stage of refinement may evaluate about this many one-feature components. */
#define STAGE_WORK 2e6
/* The gains in log likelihood a row at which the climb of a start, of the best start and of the winner stop. */
#define START_GAIN 1e-4
#define SEARCH_GAIN 2e-5
#define ROUGH_GAIN 3e-4
#define FINAL_GAIN 1e-13
#define AUTOMATIC_GAIN 0.01 /* Over all rows. Other rows would move the log likelihood by about 1 a parameter. */
/* The work is not known beforehand, so each start counts as this share of what is left. */
#define START_PROGRESS 0.06
#define ROWS_PER_CHECK 4096 /* Between looks at whether the fit was cancelled. */

/* Sums over the rows, lane by lane: of a component's shares, and of their first and second moments in one feature. */
typedef struct
{
  double weight[BS_LANES], first[BS_LANES], second[BS_LANES];
} LaneSums;

typedef struct
{
  guint d, stride;
  BsCovariance covariance;
  const BsComponent *whole;                         /* The one normal. */
  double floor[BS_MAX_FEATURES * BS_MAX_FEATURES];  /* The least covariance of a component. */
  double within[BS_MAX_FEATURES * BS_MAX_FEATURES]; /* The shape of the clusters, if they can tilt. */
  GRand *random;
  BsFitTask *task;
  gboolean rough, automatic;
  const BsGroups *groups; /* Or NULL. Every climb is on these, and the rows only give the starts. */
  LaneSums *moments;      /* Room for each component and feature. */
} Em;

typedef struct
{
  BsDensity *density;
  double log_likelihood; /* Before the last step, which can only have raised it. */
} Candidate;

static gboolean
can_tilt (const Em *em)
{
  return em->d > 1 && em->covariance != BS_COVARIANCE_DIAGONAL;
}

guint
bs_fit_n_free (const BsDensity *density, BsCovariance covariance)
{
  guint d = density->n_features, k = density->n_components;
  guint matrix = covariance == BS_COVARIANCE_DIAGONAL ? d : d * (d + 1) / 2;

  return k ? k - 1 + k * d + (covariance == BS_COVARIANCE_SHARED ? 1 : k) * matrix : density->n_values;
}

BsRows *
bs_fit_subsample (const BsRows *rows, gsize count, GRand *random)
{
  if (rows->n_rows <= count)
    return bs_rows_ref ((BsRows *) rows);

  BsRows *thin = bs_rows_new (count, rows->n_columns, NULL);
  for (gsize i = 0; i < count; i++)
    {
      gsize row = g_rand_int_range (random, (int) (i * rows->n_rows / count), (int) ((i + 1) * rows->n_rows / count));

      memcpy (thin->values + i * rows->n_columns, bs_rows_at (rows, row), rows->n_columns * sizeof (double));
    }
  return thin;
}

/* The smallest gap between two of the rows' values of a feature, but no more than its SD. */
static double
find_step (const Em *em, const BsRows *rows, guint feature, gboolean *has_ties)
{
  g_autofree double *column = bs_rows_sorted_column (rows, feature);
  double step = sqrt (em->whole->covariance[feature * em->d + feature]);

  *has_ties = FALSE;
  for (gsize row = 1; row < rows->n_rows; row++)
    if (column[row] > column[row - 1])
      step = fmin (step, column[row] - column[row - 1]);
    else
      *has_ties = TRUE;
  return step;
}

/* A component could shrink onto one value and make the likelihood infinite. An SD of half the step in which the values
 * were recorded gains nothing from ties. Without ties, the step would only tie a tilted component to the axes. */
static void
set_floor (Em *em, const BsRows *rows)
{
  guint d = em->d;

  for (guint i = 0; i < d * d; i++)
    em->floor[i] = LEAST_VARIANCE * em->whole->covariance[i];
  for (guint i = 0; i < d; i++)
    {
      gboolean has_ties;
      double step = find_step (em, rows, i, &has_ties);

      if (has_ties || !can_tilt (em))
        em->floor[i * d + i] = fmax (em->floor[i * d + i], step * step / 4);
    }
}

static void
raise_to_floor (const Em *em, double *matrix)
{
  double excess[BS_MAX_FEATURES * BS_MAX_FEATURES], cholesky[BS_MAX_FEATURES * BS_MAX_FEATURES];
  guint d = em->d;

  memcpy (excess, matrix, sizeof *matrix * d * d);
  for (guint i = 0; i < d * d; i++)
    excess[i] -= em->floor[i];
  if (!bs_covariance_factor (excess, d, cholesky))
    for (guint i = 0; i < d * d; i++)
      matrix[i] += em->floor[i];
}

/* From weights, means and covariances, which it changes. */
static BsDensity *
make_mixture (const Em *em, double *values, guint k)
{
  for (gsize c = 0; c < k; c++)
    {
      double *matrix = values + c * em->stride + 1 + em->d;

      if (em->d == 1)
        *matrix = sqrt (fmax (*matrix, em->floor[0]));
      else
        raise_to_floor (em, matrix);
    }
  return bs_density_new (&bs_family_mixture, em->d, values, k * em->stride, NULL, NULL);
}

/* k-means++ (Arthur and Vassilvitskii 2007): each new mean is a row drawn by its squared distance from the means so
 * far. A `local` start gives each component the shape of the rows around it, which finds clusters that cross. */
static BsDensity *
start (const Em *em, const BsRows *rows, guint k, gboolean local)
{
  g_autofree double *values = g_new0 (double, (gsize) k * em->stride);
  g_autofree double *distances = g_new (double, rows->n_rows), *squares = g_new0 (double, rows->n_rows);
  gsize chosen = g_rand_int_range (em->random, 0, (int) rows->n_rows), d = em->d;

  for (gsize c = 0; c < k; c++)
    {
      double *weight = values + c * em->stride, *matrix = weight + 1 + d, total = 0;

      *weight = 1.0 / k;
      memcpy (weight + 1, bs_rows_at (rows, chosen), d * sizeof *values);
      for (guint i = 0; i < d * d; i++)
        matrix[i] = can_tilt (em) ? em->within[i] : em->whole->covariance[i] / (k * k);
      if (local)
        bs_scatter_around (rows, chosen, MAX (rows->n_rows / k / LOCAL_PART, 2 * d), matrix);
      bs_measure_rows (rows, chosen, matrix, squares);
      for (gsize row = 0; row < rows->n_rows; row++)
        total += distances[row] = c ? MIN (distances[row], squares[row]) : squares[row];
      total *= g_rand_double (em->random);
      for (chosen = 0; chosen + 1 < rows->n_rows && total >= distances[chosen]; chosen++)
        total -= distances[chosen];
    }
  return make_mixture (em, values, k);
}

static inline void
add_moments (LaneSums *restrict self, const double *restrict x, const double *restrict variances, double mean,
             const double *restrict shares)
{
  for (guint lane = 0; lane < BS_LANES; lane++)
    {
      double offset = x[lane] - mean;

      self->weight[lane] += shares[lane];
      self->first[lane] += shares[lane] * offset;
      self->second[lane] += shares[lane] * (offset * offset + variances[lane]);
    }
}

/* A group's rows share alike, by the mean of their log densities. That understates the likelihood a little, and gives a
 * component nothing for shrinking onto a group (Verbeek, Nunnink and Vlassis 2006). */
static inline void
weigh_groups (const BsGroups *groups, gsize first, const BsDensity *density, double *restrict weights,
              double *restrict variances, double (*restrict logs)[BS_LANES])
{
  memcpy (weights, groups->weights + first, BS_LANES * sizeof *weights);
  memcpy (variances, groups->variances + first, BS_LANES * sizeof *variances);
  for (gsize c = 0; c < density->n_components; c++)
    {
      double curvature = 0.5 / *density->components[c].covariance;

      for (guint lane = 0; lane < BS_LANES; lane++)
        logs[c][lane] -= curvature * variances[lane];
    }
}

/* Sums each component's share of the rows, and their first and second moments about its present mean. Returns the log
 * likelihood. */
BS_WITH_VECTORS static double
expect (const Em *em, const BsDensity *density, const BsRows *rows, double *sums)
{
  gsize d = em->d, k = density->n_components;
  g_autofree BsOuterSum *outer = can_tilt (em) ? g_new0 (BsOuterSum, k) : NULL;
  LaneSums *moments = memset (em->moments, 0, k * d * sizeof *moments);
  double shares[BS_MAX_COMPONENTS][BS_LANES], log_likelihood[BS_LANES] = { 0 };
  BsRowBlock block;

  for (gsize first = 0; first < rows->n_rows && (first % ROWS_PER_CHECK || !bs_progress_cancelled (em->task->progress));
       first += BS_LANES)
    {
      guint count = bs_block_load (&block, rows, first);
      double weights[BS_LANES], variances[BS_LANES] = { 0 }, tops[BS_LANES], totals[BS_LANES];

      for (guint lane = 0; lane < BS_LANES; lane++)
        weights[lane] = 1;
      if (count < BS_LANES)
        memset (weights + count, 0, (BS_LANES - count) * sizeof *weights);
      bs_block_log_components (&block, density, !can_tilt (em), shares);
      if (em->groups)
        weigh_groups (em->groups, first, density, weights, variances, shares);
      bs_lanes_exponentiate (shares, k, tops, totals);
      for (guint lane = 0; lane < BS_LANES; lane++)
        {
          log_likelihood[lane] += weights[lane] * (tops[lane] + bs_vector_log (totals[lane]));
          weights[lane] /= totals[lane];
        }
      for (gsize c = 0; c < k; c++)
        {
          const double *mean = density->components[c].mean;

          for (guint lane = 0; lane < BS_LANES; lane++)
            shares[c][lane] *= weights[lane];
          for (gsize i = 0; i < d; i++)
            add_moments (&moments[c * d + i], block.x[i], variances, mean[i], shares[c]);
          for (guint lane = 0; outer && lane < count; lane++)
            if (shares[c][lane] > 0)
              bs_outer_sum_add (&outer[c], d, shares[c][lane], bs_rows_at (rows, first + lane), mean);
        }
    }
  for (gsize c = 0; c < k; c++)
    {
      double *weight = sums + c * em->stride, *mean = weight + 1, *matrix = mean + d;

      *weight = bs_lanes_sum (moments[c * d].weight);
      if (outer)
        bs_outer_sum_flush (&outer[c], d);
      for (gsize i = 0; i < d; i++)
        {
          mean[i] = bs_lanes_sum (moments[c * d + i].first);
          matrix[i * d + i] = bs_lanes_sum (moments[c * d + i].second);
          if (outer)
            memcpy (matrix + i * d, outer[c].sums[i], i * sizeof *sums);
        }
    }
  return bs_lanes_sum (log_likelihood);
}

/* NULL if a component has lost all its rows. */
static BsDensity *
maximise (const Em *em, const BsDensity *density, gsize n_rows, double *sums)
{
  guint d = em->d, k = density->n_components;
  double pooled[BS_MAX_FEATURES * BS_MAX_FEATURES];

  memset (pooled, 0, sizeof *pooled * d * d);
  for (gsize c = 0; c < k; c++)
    {
      double *weight = sums + c * em->stride, *mean = weight + 1, *matrix = mean + d;

      for (guint i = 1; i < em->stride; i++)
        weight[i] /= *weight;
      *weight /= (double) n_rows;
      for (guint i = 0; i < d; i++)
        for (guint j = 0; j <= i; j++)
          matrix[j * d + i] = matrix[i * d + j] =
              j < i && em->covariance == BS_COVARIANCE_DIAGONAL ? 0 : matrix[i * d + j] - mean[i] * mean[j];
      for (guint i = 0; i < d; i++)
        mean[i] += density->components[c].mean[i];
      for (guint i = 0; i < d * d; i++)
        pooled[i] += *weight * matrix[i];
    }
  for (gsize c = 0; em->covariance == BS_COVARIANCE_SHARED && c < k; c++)
    memcpy (sums + c * em->stride + 1 + d, pooled, sizeof *pooled * d * d);
  return make_mixture (em, sums, k);
}

/* Takes over `density`, and steps until the gain a row is under `tolerance`. */
static Candidate
climb (const Em *em, BsDensity *density, const BsRows *rows, guint max_steps, double tolerance)
{
  Candidate at = { density, -INFINITY };
  g_autofree double *sums = density ? g_new (double, density->n_values) : NULL;

  rows = em->groups ? em->groups->means : rows;
  for (guint step = 0; at.density && step < max_steps && !bs_progress_cancelled (em->task->progress); step++)
    {
      memset (sums, 0, at.density->n_values * sizeof *sums);

      double reached = expect (em, at.density, rows, sums), gain = reached - at.log_likelihood;
      BsDensity *next = maximise (em, at.density, rows->n_rows, sums);

      at.log_likelihood = reached;
      if (!next)
        break;
      bs_density_unref (at.density);
      at.density = next;
      if (gain < tolerance * (double) rows->n_rows)
        break;
    }
  return at;
}

/* Keeps the higher of the two in `best`, and frees the other. */
static gboolean
keep_better (Candidate *best, Candidate other)
{
  gboolean better = other.density && (!best->density || other.log_likelihood > best->log_likelihood);

  bs_density_unref (better ? best->density : other.density);
  if (better)
    *best = other;
  return better;
}

static Candidate
search (const Em *em, const BsRows *rows, guint k)
{
  guint n_starts = k == 1 ? 1 : em->rough ? N_ROUGH_STARTS : can_tilt (em) ? N_STARTS + N_LOCAL_STARTS : N_STARTS;
  Candidate best = { 0 };

  for (guint i = 0; i < n_starts && bs_fit_advance (em->task, START_PROGRESS); i++)
    keep_better (&best, climb (em, start (em, rows, k, i >= N_STARTS), rows, START_STEPS, START_GAIN));
  return climb (em, best.density, rows, SEARCH_STEPS, em->rough ? ROUGH_GAIN : SEARCH_GAIN);
}

/* Adds components until two in a row do not lower the BIC (Schwarz 1978). One that holds only a handful of rows is
 * taken for chance. With many rows any shape that is left shows at once, so an automatic fit stops at the first. */
static BsDensity *
search_by_bic (const Em *em, const BsRows *rows)
{
  double n = (double) (em->groups ? MIN (em->groups->n_rows, SEARCH_ROWS) : rows->n_rows), least_rows = 2.0 * em->d + 3;
  gsize n_points = (em->groups ? em->groups->means : rows)->n_rows;
  guint patience = em->automatic && n >= SEARCH_ROWS ? 1 : 2;
  Candidate best = { 0 };

  for (guint k = 1, misses = 0; k == 1 || (k <= MAX_BY_BIC && misses < patience && k * least_rows <= n); k++)
    {
      Candidate found = search (em, rows, k);

      for (guint c = 0; found.density && k > 1 && c < k; c++)
        if (found.density->components[c].weight * n < least_rows)
          g_clear_pointer (&found.density, bs_density_unref);
      if (found.density)
        found.log_likelihood =
            found.log_likelihood * n / (double) n_points - bs_fit_n_free (found.density, em->covariance) * log (n) / 2;
      misses = keep_better (&best, found) ? 0 : misses + 1;
    }
  return best.density;
}

/* Takes over `density`, which was found on `size` of the rows. */
static BsDensity *
refine (const Em *em, BsDensity *density, const BsRows *rows, gsize size)
{
  if (em->groups)
    return climb (em, density, rows, GROUPED_STEPS, AUTOMATIC_GAIN / (double) em->groups->n_rows).density;
  while (density)
    {
      size = size * 20 < rows->n_rows ? size * 10 : rows->n_rows;

      g_autoptr (BsRows) stage = bs_fit_subsample (rows, size, em->random);
      double steps = STAGE_WORK / ((double) size * density->n_components * (1 + em->d * em->d / 8.0));
      double gain = em->automatic ? AUTOMATIC_GAIN / (double) size : FINAL_GAIN;

      density = climb (em, density, stage, (guint) CLAMP (steps, 2, MAX_STEPS), gain).density;
      if (size == rows->n_rows)
        break;
    }
  return density;
}

BsDensity *
bs_fit_mixture (const BsRows *rows, const BsGroups *groups, const double *normal, const BsFitSettings *settings,
                BsFitTask *task, GError **error)
{
  guint d = rows->n_columns, k = settings->components;
  g_autoptr (GRand) random = g_rand_new_with_seed (settings->seed);
  Em em = { d,
            1 + bs_normal_n_values (d),
            settings->covariance,
            .random = random,
            .task = task,
            .rough = settings->rough,
            .automatic = settings->automatic,
            .groups = groups };

  if (k > BS_MAX_COMPONENTS || rows->n_rows < (gsize) k * (d + 1))
    {
      bs_fail_with (error, (BsRemedy){ "components" },
                    _ ("It has rows enough for at most %u components. Ask for fewer."),
                    (guint) MIN (rows->n_rows / (d + 1), BS_MAX_COMPONENTS));
      return NULL;
    }

  g_autoptr (BsDensity) whole = bs_density_new (&bs_family_normal, d, normal, bs_normal_n_values (d), NULL, error);
  if (!whole)
    return NULL;

  g_autoptr (BsRows) few =
      bs_fit_subsample (rows, groups ? GROUPED_START_ROWS : MAX (SEARCH_ROWS, 10 * k * (d + 1)), random);
  g_autofree LaneSums *moments = em.moments = g_new (LaneSums, (gsize) (k ? k : MAX_BY_BIC) * d);
  em.whole = whole->components;
  set_floor (&em, few);
  if (can_tilt (&em))
    {
      g_autoptr (BsRows) paired = bs_fit_subsample (few, PAIRED_ROWS (d), random);

      memcpy (em.within, em.whole->covariance, sizeof *em.within * d * d);
      if (!em.rough)
        bs_scatter_within (paired, em.within, task->progress);
    }

  BsDensity *density = k ? search (&em, few, k).density : search_by_bic (&em, few);
  if (!em.rough)
    density = refine (&em, density, rows, few->n_rows);
  if (!density)
    bs_fail_with (error, (BsRemedy){ "family" },
                  _ ("No member of the family “%s” fits its rows best. Choose another family."), bs_family_mixture.key);
  return density;
}
