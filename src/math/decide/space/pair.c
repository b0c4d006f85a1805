/* Two classes, whose decisions depend on the log-likelihood ratio alone. */
#include "math/decide/line/normals.h"
#include "math/decide/roc.h"
#include "math/decide/space/chi-square.h"
#include "math/decide/space/methods.h"
#include "math/numeric/sort.h"

#define ACCURACY 1e-9
#define ROC_TOLERANCE 4e-4

/* ratios[j] is that of class j over the other. */
static void
init_ratios (BsChiSquare ratios[2], const BsClasses *classes)
{
  bs_chi_square_init_pair (ratios, classes->densities[0]->components, classes->densities[1]->components,
                           classes->densities[0]->n_features);
}

/* The tails of log p(x|positive)/p(x|negative) under class `truth`. */
static BsTails
tails_under (const BsChiSquare ratios[2], guint positive, guint truth, double threshold, gboolean rough)
{
  BsTails tails = bs_chi_square_tails (&ratios[truth], truth == positive ? threshold : -threshold, rough);

  return truth == positive ? tails : (BsTails){ tails.above, tails.below };
}

void
bs_pair_confusion (const BsClasses *weighed, BsPerformance *out)
{
  BsChiSquare ratios[2];

  init_ratios (ratios, weighed);
  if (ratios[0].n == 0)
    {
      BsClassPosterior anywhere;
      bs_classes_posterior (weighed, weighed->densities[0]->components->mean, &anywhere);
      for (guint j = 0; j < 2; j++)
        bs_performance_row (out, anywhere.action)[j] = 1;
      return;
    }

  /* The log ratio of these two is x itself, so their boundaries are the thresholds for any costs. */
  BsNormalTerm terms[] = { { 0, log (weighed->priors[0]), -0.5, 1 }, { 1, log (weighed->priors[1]), 0.5, 1 } };
  g_autoptr (BsNormals) solver = bs_normals_new (weighed);
  const BsRegions *regions = bs_normals_solve (solver, terms, 2);
  out->tolerance = ratios[0].floor;
  for (guint j = 0; j < 2; j++)
    {
      BsTails low = { 0, 1 };
      for (guint k = 0; k < regions->n; k++)
        {
          BsTails high = tails_under (ratios, 1, j, regions->edges[k + 1], FALSE);
          double mass = MAX (high.below < low.above ? high.below - low.below : low.above - high.above, 0);
          bs_performance_row (out, regions->actions[k])[j] += mass;
          out->tolerance += regions->actions[k] == (int) (1 - j) ? ACCURACY * weighed->priors[j] * mass : 0;
          low = high;
        }
    }
}

/* The ratio's distribution under each class: exact, or else as sorted samples. */
typedef struct
{
  guint positive;
  BsChiSquare ratios[2];
  GArray *samples[2];
} Ranking;

static void
ranking_clear (Ranking *self)
{
  for (guint j = 0; j < 2; j++)
    g_clear_pointer (&self->samples[j], g_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Ranking, ranking_clear)

static gboolean
ranking_fill (Ranking *self, const BsClasses *classes, BsProgress *progress)
{
  if (bs_space_is_normal_pair (classes))
    init_ratios (self->ratios, classes);
  else
    for (guint j = 0; j < 2; j++)
      self->samples[j] = bs_sampled_ratios (classes, self->positive, j, progress);
  return !bs_progress_cancelled (progress);
}

static double
share_above (const GArray *samples, double threshold)
{
  gsize at_most = bs_count_below ((const double *) samples->data, samples->len, nextafter (threshold, INFINITY));

  return 1 - (double) at_most / samples->len;
}

double
bs_space_auc_tolerance (const BsClasses *classes)
{
  guint count = bs_sampled_count_ratios (classes);

  if (bs_space_is_normal_pair (classes))
    return ACCURACY;
  /* Five times the largest gap seen between independent runs on random mixtures. With fewer samples, five standard
   * errors of plain Monte Carlo. */
  return count < 1 << 15 ? 2 / sqrt (count) : classes->densities[0]->n_features <= 3 ? 3e-4 : 3e-3;
}

double
bs_space_auc (const BsClasses *classes, guint positive, BsProgress *progress)
{
  g_auto (Ranking) self = { positive };

  if (!ranking_fill (&self, classes, progress))
    return NAN;
  if (!self.samples[0])
    {
      /* A positive outranks a negative when their two ratios, each towards its own class, sum to more than 0. */
      bs_chi_square_add (&self.ratios[0], &self.ratios[1]);
      return self.ratios[0].n == 0 ? 0.5 : bs_chi_square_tails (&self.ratios[0], 0, FALSE).above;
    }

  const GArray *positives = self.samples[positive], *negatives = self.samples[1 - positive];
  double sum = 0;
  for (guint i = 0; i < negatives->len; i++)
    {
      double ratio = g_array_index (negatives, double, i);
      sum += share_above (positives, ratio) + share_above (positives, nextafter (ratio, -INFINITY));
    }
  return MAX (sum / 2 / negatives->len, 0.5);
}

static void
fill_point (BsRocPoint *point, gpointer data)
{
  const Ranking *self = data;
  double rates[2], threshold = point->log_threshold;

  for (guint j = 0; j < 2; j++)
    rates[j] = self->samples[j]         ? share_above (self->samples[j], threshold)
               : self->ratios[j].n == 0 ? threshold < 0
                                        : tails_under (self->ratios, self->positive, j, threshold, TRUE).above;
  point->sensitivity = rates[self->positive];
  point->false_alarm = rates[1 - self->positive];
}

GArray *
bs_space_roc (const BsClasses *classes, guint positive, BsProgress *progress)
{
  g_auto (Ranking) self = { positive };

  if (!ranking_fill (&self, classes, progress))
    return NULL;
  return bs_roc_trace (fill_point, &self, ROC_TOLERANCE);
}
