#include "math/fit/counted.h"
#include "math/fit/confine.h"
#include "math/numeric/sort.h"

/* A multiple of the number of folds, and small enough to stay in the cache while each fold walks through it. */
#define CHUNK ((gsize) 1000 * BS_N_FOLDS)
/* Tallies are indexed by action − BS_NO_DECISION. */
#define N_TALLIES (BS_MAX_CLASSES - BS_NO_DECISION)
#define FEW_BOUNDS 6
#define SLIVER 1e-12 /* Of a boundary's size. It covers the rounding of a scale and its inverse. */

/* A decider made quick for one feature: each boundary is widened into a sliver, and only rows in a sliver, where ties
 * and the ends of supports matter, go to the decider itself. */
typedef struct
{
  const BsInputs *inputs;
  const BsDecider *decider;
  guint n_bounds;
  double *bounds; /* In the user's units. */
} Classifier;

typedef struct
{
  const BsTraining *training;
  const guint *features; /* The columns that the deciders take, or NULL for all. */
  BsProgress *progress;
  Classifier classifiers[BS_N_FOLDS];
  guint n_classifiers;
  guint first_task[BS_MAX_CLASSES + 1];
  int tallies[BS_MAX_CLASSES][N_TALLIES], n_done; /* Atomic. */
} Job;

static Classifier
make_classifier (const BsInputs *inputs, const BsDecider *decider)
{
  const BsRegions *regions = decider->regions;
  Classifier classifier = { inputs, decider };

  if (!regions || inputs->factors)
    return classifier;

  classifier.bounds = g_new (double, 2 * (gsize) regions->n);
  for (guint i = 1; i < regions->n; i++)
    for (int side = -1; side <= 1; side += 2)
      {
        double edge = bs_transform_invert (inputs->scales[0], regions->edges[i]);
        double bound = edge + side * (SLIVER * (fabs (edge) + inputs->scales[0].shift) + G_MINDOUBLE);

        classifier.bounds[classifier.n_bounds] =
            classifier.n_bounds ? fmax (bound, classifier.bounds[classifier.n_bounds - 1]) : bound;
        classifier.n_bounds++;
      }
  return classifier;
}

/* Tallies every `stride`th value by counting those above each bound. FALSE, with none tallied, if that would be slow or
 * a value lies in a sliver. */
static gboolean
count_between (const Classifier *classifier, const double *x, const double *end, gsize stride, int *tally)
{
  int above[FEW_BOUNDS + 2] = { (int) ((end - x + stride - 1) / stride) };

  if (!classifier->bounds || classifier->n_bounds > FEW_BOUNDS)
    return FALSE;
  for (guint b = 0; b < classifier->n_bounds; b += 2)
    {
      double low = classifier->bounds[b], high = classifier->bounds[b + 1];
      int above_low = 0, above_high = 0;

      for (gssize i = 0; i < end - x; i += (gssize) stride)
        {
          above_low += x[i] > low;
          above_high += x[i] > high;
        }
      if (above_low != above_high)
        return FALSE;
      above[b / 2 + 1] = above_high;
    }
  for (guint i = 0; i <= classifier->n_bounds / 2; i++)
    tally[classifier->decider->regions->actions[i] - BS_NO_DECISION] += above[i] - above[i + 1];
  return TRUE;
}

static void
count_chunk (guint task, gpointer data)
{
  Job *job = data;
  guint truth = 0;
  int tally[N_TALLIES] = { 0 };

  if (bs_progress_cancelled (job->progress))
    return;
  while (task >= job->first_task[truth + 1])
    truth++;

  const BsRows *rows = job->training->rows[truth];
  gsize start = (task - job->first_task[truth]) * CHUNK, end = MIN (start + CHUNK, rows->n_rows);
  for (gsize fold = 0, stride = job->n_classifiers; fold < stride; fold++)
    {
      Classifier classifier = job->classifiers[fold];

      if (start + fold < end
          && count_between (&classifier, bs_rows_at (rows, start + fold) + (job->features ? *job->features : 0),
                            bs_rows_at (rows, end), stride * rows->n_columns, tally))
        continue;
      for (gsize row = start + fold; row < end; row += stride)
        {
          const double *x = bs_rows_at (rows, row);
          double chosen[BS_MAX_FEATURES];

          if (job->features)
            {
              for (guint i = 0; i < classifier.decider->classes.densities[0]->n_features; i++)
                chosen[i] = x[job->features[i]];
              x = chosen;
            }

          gsize place = classifier.bounds ? bs_count_below (classifier.bounds, classifier.n_bounds, *x) : 1;
          int action = place % 2 ? bs_inputs_decide (classifier.inputs, classifier.decider, x)
                                 : classifier.decider->regions->actions[place / 2];

          tally[action - BS_NO_DECISION]++;
        }
    }
  for (guint i = 0; i < job->training->n - BS_NO_DECISION; i++)
    g_atomic_int_add (&job->tallies[truth][i], tally[i]);
  bs_progress_report (job->progress, (g_atomic_int_add (&job->n_done, 1) + 1.0) / job->first_task[job->training->n]);
}

/* The costs that the rows of one class ran up. */
typedef struct
{
  double count, mean, scatter;
  BsRange possible;
} Costs;

static Costs
class_costs (const int *tally, const BsClasses *classes, guint truth, gboolean as_errors)
{
  double prices[N_TALLIES], *price = prices - BS_NO_DECISION;
  Costs costs = { .possible = { INFINITY, -INFINITY } };
  guint n = classes->n - BS_NO_DECISION;

  for (guint i = 0; i < classes->n; i++)
    {
      price[i] = as_errors ? i != truth : classes->loss[i][truth];
      costs.possible = (BsRange){ fmin (costs.possible.low, price[i]), fmax (costs.possible.high, price[i]) };
    }
  price[BS_NO_DECISION] = costs.possible.high;
  price[BS_REJECT] = as_errors || !classes->can_reject ? 0 : classes->reject_costs[truth];
  if (tally[BS_REJECT - BS_NO_DECISION])
    costs.possible =
        (BsRange){ fmin (costs.possible.low, price[BS_REJECT]), fmax (costs.possible.high, price[BS_REJECT]) };

  for (guint i = 0; i < n; i++)
    {
      costs.count += tally[i];
      costs.mean += tally[i] * prices[i];
    }
  costs.count = fmax (costs.count, 1);
  costs.mean /= costs.count;
  for (guint i = 0; i < n; i++)
    costs.scatter += tally[i] * (prices[i] - costs.mean) * (prices[i] - costs.mean);
  return costs;
}

/* The prior-weighted mean cost, and the interval of Agresti and Coull (1998) carried over to strata: z² imagined rows,
 * half at the least cost and half at the greatest, are shared among the classes by how much one row of each can move
 * the total. */
static double
weigh (const Job *job, const BsClasses *classes, gboolean as_errors, BsRange *interval)
{
  Costs costs[BS_MAX_CLASSES];
  double influences[BS_MAX_CLASSES], total_influence = 0, estimate = 0, centre = 0, variance = 0;
  BsRange possible = { 0, 0 };

  for (guint j = 0; j < classes->n; j++)
    {
      costs[j] = class_costs (job->tallies[j], classes, j, as_errors);
      total_influence += influences[j] =
          pow (classes->priors[j] * (costs[j].possible.high - costs[j].possible.low) / costs[j].count, 2);
    }
  for (guint j = 0; j < classes->n; j++)
    {
      Costs c = costs[j];
      double prior = classes->priors[j],
             added = total_influence > 0 ? BS_Z_95 * BS_Z_95 * influences[j] / total_influence : 0;
      double count = c.count + added, gap = (c.possible.low + c.possible.high) / 2 - c.mean;
      double scatter =
          c.scatter + added * (pow ((c.possible.high - c.possible.low) / 2, 2) + gap * gap * c.count / count);

      estimate += prior * c.mean;
      centre += prior * (c.mean + gap * added / count);
      variance += prior * prior * scatter / (count * count);
      possible.low += prior * c.possible.low;
      possible.high += prior * c.possible.high;
    }
  interval->low = fmin (fmax (centre - BS_Z_95 * sqrt (variance), possible.low), estimate);
  interval->high = fmax (fmin (centre + BS_Z_95 * sqrt (variance), possible.high), estimate);
  return estimate;
}

/* One decider for all rows, or one for each fold. */
static gboolean
count (const BsTraining *training, const guint *features, const BsInputs *inputs, const BsDecider *const *deciders,
       guint n_deciders, BsCounted *out, BsProgress *progress)
{
  const BsClasses *classes = &deciders[0]->classes;
  Job job = { training, features, progress, .n_classifiers = n_deciders };

  for (guint j = 0; j < training->n; j++)
    job.first_task[j + 1] = job.first_task[j] + (training->rows[j]->n_rows + CHUNK - 1) / CHUNK;
  for (guint i = 0; i < n_deciders; i++)
    job.classifiers[i] = make_classifier (&inputs[i], deciders[i]);
  bs_parallel_for (job.first_task[training->n], count_chunk, &job);
  for (guint i = 0; i < n_deciders; i++)
    g_free (job.classifiers[i].bounds);

  *out = (BsCounted){ 0 };
  for (guint j = 0; j < training->n; j++)
    {
      const int *tally = job.tallies[j] - BS_NO_DECISION;

      for (guint i = 0; i < training->n; i++)
        out->counts[i][j] = tally[i];
      out->rejected[j] = tally[BS_REJECT];
      out->undecided[j] = tally[BS_NO_DECISION];
      out->reject_rate += classes->priors[j] * tally[BS_REJECT] / (double) MAX (training->rows[j]->n_rows, 1);
    }
  out->error = weigh (&job, classes, TRUE, &out->error_interval);
  out->risk = weigh (&job, classes, FALSE, &out->risk_interval);
  return !bs_progress_cancelled (progress);
}

gboolean
bs_count_rows (const BsTraining *rows, const BsInputs *inputs, const BsDecider *decider, BsCounted *out,
               BsProgress *progress)
{
  return count (rows, NULL, inputs, &decider, 1, out, progress);
}

static BsEmpirical *
order_without (const BsTraining *training, guint fold)
{
  g_autoptr (BsRows) first = bs_rows_subsample_without (training->rows[0], G_MAXSIZE, fold);
  g_autoptr (BsRows) second = bs_rows_subsample_without (training->rows[1], G_MAXSIZE, fold);

  return bs_empirical_new (first, second);
}

typedef struct
{
  const BsTraining *training;
  const BsClasses *classes;
  const BsRule *rule;
  const BsFolds *folds;
  BsProgress *progress;
  BsInputs inputs[BS_N_FOLDS];
  BsDecider *deciders[BS_N_FOLDS]; /* NULL once cancelled. */
} Validation;

static void
decide_fold (guint fold, gpointer data)
{
  Validation *self = data;
  BsClasses refitted = *self->classes;

  if (bs_progress_cancelled (self->progress))
    return;

  g_autoptr (BsEmpirical) ordered = bs_rule_is_cut (self->rule->kind) ? order_without (self->training, fold) : NULL;
  memcpy (refitted.densities, self->folds->fits[fold]->densities, sizeof refitted.densities);
  self->inputs[fold] = self->folds->fits[fold]->inputs;
  self->inputs[fold].ordered = ordered;
  self->deciders[fold] = bs_inputs_decider_new (&self->inputs[fold], &refitted, self->rule, self->progress);
}

gboolean
bs_count_cross_validated (const BsTraining *training, const BsClasses *classes, const BsRule *rule,
                          const BsFolds *folds, BsCounted *out, BsProgress *progress)
{
  Validation self = { training, classes, rule, folds, progress };

  bs_parallel_for (BS_N_FOLDS, decide_fold, &self);

  gboolean done =
      !bs_progress_cancelled (progress)
      && count (training, NULL, self.inputs, (const BsDecider *const *) self.deciders, BS_N_FOLDS, out, progress);
  for (guint fold = 0; fold < BS_N_FOLDS; fold++)
    g_clear_pointer (&self.deciders[fold], bs_decider_free);
  return done;
}

/* Fills in `out`, for the caller to clear. */
static BsDecider *
marginal_decider_new (const BsClasses *classes, BsDensity *const *densities, const BsInputs *inputs,
                      const guint *features, guint n_features, BsInputs *out)
{
  guint d = densities[0]->n_features;
  BsClasses marginal = *classes;

  *out = *features < d ? bs_inputs_marginal (inputs, features, n_features) : (BsInputs){ 0 };
  for (guint k = 0; k < classes->n; k++)
    marginal.densities[k] = *features >= d ? bs_density_ref (inputs->factors->tables[*features - d][k])
                            : d == 1       ? bs_density_ref (densities[k])
                                           : bs_density_marginal (densities[k], features, n_features);

  BsDecider *decider = bs_inputs_decider_new (out, &marginal, &(BsRule){ BS_RULE_BAYES }, NULL);
  for (guint k = 0; k < classes->n; k++)
    bs_density_unref (marginal.densities[k]);
  return decider;
}

double
bs_count_on_features (const BsTraining *training, const BsClasses *classes, const BsInputs *inputs,
                      const BsFolds *folds, const guint *features, guint n_features, BsProgress *progress)
{
  g_autoptr (GPtrArray) deciders = g_ptr_array_new_with_free_func ((GDestroyNotify) bs_decider_free);
  BsInputs marginal[BS_N_FOLDS];
  BsCounted counted;

  for (guint fold = 0; fold < (folds ? BS_N_FOLDS : 1); fold++)
    g_ptr_array_add (deciders, marginal_decider_new (classes, folds ? folds->fits[fold]->densities : classes->densities,
                                                     folds ? &folds->fits[fold]->inputs : inputs, features, n_features,
                                                     &marginal[fold]));

  gboolean done = count (training, features, marginal, (const BsDecider *const *) deciders->pdata, deciders->len,
                         &counted, progress);
  for (guint fold = 0; fold < deciders->len; fold++)
    bs_inputs_clear (&marginal[fold]);
  return done ? counted.risk : NAN;
}
