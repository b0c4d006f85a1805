#include "math/fit/ranking.h"
#include "math/fit/private.h"
#include "math/numeric/sort.h"

#define MAX_ROWS 3000
/* Over √n: about the 1% point of Lilliefors (1967) for a normal with fitted parameters. */
#define CHANCE_DISTANCE 1.05
#define HARMLESS_DISTANCE 0.03
/* "Very strong" on the scale of Kass and Raftery (1995). */
#define CLEAR_BIC_GAP 10

/* Adds one class. Whole numbers are scored by the mass that rounds to them, so that densities and counts compare. */
static void
score_class (BsFamilyScore *score, const BsDensity *density, const BsRows *sorted, gboolean whole)
{
  double n = (double) sorted->n_rows, distance = 0;

  score->bic += bs_fit_n_free (density, BS_COVARIANCE_FULL) * log (n);
  for (gsize i = 0, run; i < sorted->n_rows; i += run)
    {
      double x = sorted->values[i], mass = whole ? bs_density_mass (density, x - 0.5, x + 0.5) : 0;
      double below = bs_density_cdf (density, whole ? x - 0.5 : x, FALSE) + mass / 2;

      run = bs_count_below (sorted->values + i, sorted->n_rows - i, nextafter (x, INFINITY));
      score->bic -= 2.0 * (double) run * (mass > 0 ? log (mass) : bs_density_log_pdf (density, x));
      /* Ties are met half-way up their step, so that rounding alone is no misfit. */
      distance = fmax (distance, fabs (below - ((double) i + (double) run / 2) / n));
    }
  score->distance = fmax (score->distance, distance);
  score->misfit |= distance > fmax (CHANCE_DISTANCE / sqrt (n), HARMLESS_DISTANCE);
}

static gboolean
holds (const BsTraining *training, const BsFamily *family)
{
  for (guint j = 0; j < training->n; j++)
    if (!bs_fit_check_rows (training, j, family, NULL))
      return FALSE;
  return TRUE;
}

static int
compare_scores (gconstpointer a, gconstpointer b)
{
  double first = ((const BsFamilyScore *) a)->bic, second = ((const BsFamilyScore *) b)->bic;

  return (first > second) - (first < second);
}

/* At most MAX_ROWS of each class, sorted. */
typedef struct
{
  BsTraining training;
  gboolean whole;
  guint32 seed;
} Sample;

static Sample
take_sample (const BsTraining *training, guint32 seed)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  Sample sample = { *training, holds (training, &bs_family_poisson), seed };

  for (guint j = 0; j < training->n; j++)
    {
      g_autoptr (BsRows) thin = bs_fit_subsample (training->rows[j], MAX_ROWS, random);

      sample.training.rows[j] = bs_rows_new_take (thin->n_rows, 1, bs_sorted_copy (thin->values, thin->n_rows));
    }
  return sample;
}

static void
clear_sample (Sample *self)
{
  for (guint j = 0; j < self->training.n; j++)
    bs_rows_unref (self->training.rows[j]);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Sample, clear_sample)

/* FALSE if the family takes no part in the ranking. */
static gboolean
score_family (const Sample *sample, const BsFamily *family, guint components, BsFamilyScore *score,
              BsProgress *progress)
{
  BsDensity *densities[BS_MAX_CLASSES];
  gboolean has_humps = FALSE;

  *score = (BsFamilyScore){ family };
  if (family->from_samples || family->domain == BS_DOMAIN_CATEGORY
      || !bs_fit (&sample->training, &(BsFitSettings){ family, components, .seed = sample->seed }, densities, progress,
                  NULL))
    return FALSE;
  for (guint j = 0; j < sample->training.n; j++)
    {
      score_class (score, densities[j], sample->training.rows[j], sample->whole);
      has_humps |= densities[j]->n_components > 1;
      bs_density_unref (densities[j]);
    }
  /* A mixture of one component in every class is the normal over again. */
  return isfinite (score->bic) && (has_humps || family->layout != BS_LAYOUT_COMPONENTS);
}

GArray *
bs_rank_families (const BsTraining *training, guint32 seed, BsProgress *progress)
{
  g_autoptr (GArray) ranking = g_array_new (FALSE, FALSE, sizeof (BsFamilyScore));
  g_auto (Sample) sample = take_sample (training, seed);
  BsFamilyScore score;

  for (const BsFamily *const *family = bs_families; *family; family++)
    if (holds (training, *family) && score_family (&sample, *family, 0, &score, progress))
      g_array_append_val (ranking, score);
  g_array_sort (ranking, compare_scores);
  return bs_progress_cancelled (progress) ? NULL : g_steal_pointer (&ranking);
}

/* Two components are enough to show that a mixture does better, for a small part of the work. */
const BsFamily *
bs_better_family (const BsTraining *training, const BsFamily *chosen, guint32 seed, BsProgress *progress)
{
  g_auto (Sample) sample = take_sample (training, seed);
  BsFamilyScore best, score;

  if (!score_family (&sample, chosen, 0, &best, progress) || !best.misfit)
    return NULL;
  best.bic -= CLEAR_BIC_GAP;
  for (const BsFamily *const *family = bs_families; *family; family++)
    if (*family != chosen && holds (training, *family) && score_family (&sample, *family, 2, &score, progress)
        && score.bic < best.bic)
      best = score;
  return best.family == chosen ? NULL : best.family;
}
