#include "math/decide/threshold.h"

#include "math/decide/line/cuts.h"
#include "math/decide/space/draws.h"
#include "math/decide/space/space.h"
#include "math/families/family.h"
#include "math/numeric/root.h"

/* The largest log threshold that priors can express, which is all that several features have to go by. */
#define LARGEST_LOG_ODDS 700
/* How near to 0 the excess has to come. */
#define LINE_TOLERANCE 1e-13
#define SPACE_TOLERANCE 1e-10
#define CLEAR_EXCESS 1e-6 /* More than is left by a search that succeeds. */
/* A rate below this has lost digits to underflow. */
#define LEAST_RATE 1e-290
/* asinh of the largest distance over the least scale. */
#define FARTHEST_CUT 460

/* A test of the likelihood ratio. Its regions name the class whose likelihood is favoured. */
typedef struct
{
  double log_threshold;
  BsRegions *regions;
  double false_alarm, specificity, miss;
  double excess; /* Positive when the test raises too many alarms. */
} Test;

typedef struct
{
  BsDecider *decider;
  const BsAmendment *amendment; /* May be NULL. */
  BsProgress *progress;
  guint positive, negative;
  gboolean one_feature, cancelled;
  gboolean integral_failed; /* It passed its budget, or lost too many digits. */
  /* Minimax: a class's risk is its base plus its stake times its rate of mistakes. */
  double base[2], stake[2];
  /* The ends of the bracket: the nearest tests so far with too many alarms, and with too few or just enough. */
  Test liberal, conservative;
  gboolean liberal_on_right;
  BsDraws *draws; /* Stand in for integrals that are too slow to repeat. */
} Search;

static void
set_priors (Search *self, double log_threshold)
{
  double limited = isinf (log_threshold) ? log_threshold : CLAMP (log_threshold, -LARGEST_LOG_ODDS, LARGEST_LOG_ODDS);

  self->decider->weighed.priors[self->positive] = 1 / (1 + exp (limited));
  self->decider->weighed.priors[self->negative] = 1 / (1 + exp (-limited));
}

static void
log_priors_for (const Search *self, double log_threshold, double *log_priors)
{
  log_priors[self->positive] = MIN (-log_threshold, 0);
  log_priors[self->negative] = MIN (log_threshold, 0);
}

static double
class_risk (const Search *self, const Test *test, guint j)
{
  return self->base[j] + self->stake[j] * (j == self->positive ? test->miss : test->false_alarm);
}

/* As a log ratio the excess is nearly straight in the log threshold, and keeps its digits when the rates are tiny. */
static void
judge (const Search *self, Test *test, double tolerance)
{
  double alpha = self->decider->rule.rate, over, under;

  if (self->decider->rule.kind == BS_RULE_MINIMAX)
    {
      over = class_risk (self, test, self->negative);
      under = class_risk (self, test, self->positive);
    }
  else
    {
      over = test->false_alarm * (1 - alpha);
      under = test->specificity * alpha;
    }
  test->excess = over == under ? 0 : log (over) - log (under);
  if (fabs (test->excess) < tolerance)
    test->excess = 0;
}

/* For a normal or mixture class whose mistakes all lie in far tails. */
static double
log_mistake_risk (const Search *self, const Test *test, guint j)
{
  const BsDensity *density = self->decider->classes.densities[j];
  const BsRegions *regions = test->regions;
  double sum = -INFINITY;

  for (guint i = 0; i < regions->n; i++)
    for (guint k = 0; k < density->n_components && regions->actions[i] != (int) j; k++)
      {
        const BsComponent *component = &density->components[k];
        double gap = MAX (regions->edges[i] - component->mean[0], component->mean[0] - regions->edges[i + 1]);
        double tail = component->log_weight + pnorm (gap, 0, component->cholesky[0], FALSE, TRUE);

        if (tail > -INFINITY)
          sum = logspace_add (sum, tail);
      }
  return log (self->stake[j]) + sum;
}

static void
measure_regions (const Search *self, Test *test)
{
  BsDensity *const *densities = self->decider->classes.densities;
  BsMasses masses;

  bs_regions_masses (test->regions, densities[self->negative], &masses);
  test->false_alarm = masses.decided[self->positive];
  test->specificity = masses.decided[self->negative];
  test->miss = bs_regions_mass (test->regions, (int) self->negative, densities[self->positive]);
  judge (self, test, LINE_TOLERANCE);

  /* Normals can lie so far apart that both rates underflow, yet minimax still has one right boundary. */
  if (self->decider->rule.kind == BS_RULE_MINIMAX && self->base[0] == self->base[1] && densities[0]->n_components > 0
      && densities[1]->n_components > 0 && MIN (test->false_alarm, test->miss) < LEAST_RATE)
    {
      double over = log_mistake_risk (self, test, self->negative),
             under = log_mistake_risk (self, test, self->positive);

      test->excess = over == under || fabs (over - under) < 1e-15 * fabs (MAX (over, under)) ? 0 : over - under;
    }
}

static void
measure_space (Search *self, Test *test)
{
  BsPerformance performance = { 0 };

  set_priors (self, test->log_threshold);
  self->cancelled =
      !bs_space_confusion (&self->decider->weighed, self->decider->classes.priors, &performance, self->progress);
  self->integral_failed = performance.estimated;
  /* The excess stays 0, which ends the search. */
  if (self->cancelled || self->integral_failed)
    return;
  test->false_alarm = performance.confusion[self->positive][self->negative];
  test->specificity = performance.confusion[self->negative][self->negative];
  test->miss = performance.confusion[self->negative][self->positive];
  if (self->decider->shifted != NULL)
    test->miss = test->specificity;
  judge (self, test, SPACE_TOLERANCE);
}

static void
measure_draws (const Search *self, Test *test)
{
  BsDrawnRates rates = bs_draws_measure (self->draws, test->log_threshold);

  test->false_alarm = rates.false_alarm;
  test->specificity = 1 - rates.false_alarm;
  test->miss = self->decider->shifted != NULL ? test->specificity : rates.miss;
  judge (self, test, SPACE_TOLERANCE);
}

/* An error in the rates moves the test along the ROC curve, whose slope is the threshold. */
static double
drawn_tolerance (const Search *self, const Test *test)
{
  BsDrawnRates rates = bs_draws_measure (self->draws, test->log_threshold);
  const double *priors = self->decider->classes.priors;
  double slope = self->decider->shifted != NULL ? 1 : exp (test->log_threshold), shift = rates.false_alarm_tolerance;

  if (self->decider->rule.kind == BS_RULE_MINIMAX)
    shift = (self->stake[self->negative] * shift + self->stake[self->positive] * rates.miss_tolerance)
            / (self->stake[self->negative] + self->stake[self->positive] * slope);
  return MIN (shift * fabs (priors[self->negative] - priors[self->positive] * slope), 1);
}

/* Keeps the test as the nearest on its side, and returns its excess. */
static double
keep (Search *self, const Test *test)
{
  Test *side = test->excess > 0 ? &self->liberal : &self->conservative;

  bs_regions_unref (side->regions);
  *side = *test;
  return test->excess;
}

static double
try_threshold (double log_threshold, gpointer data)
{
  Search *self = data;
  Test test = { .log_threshold = log_threshold };
  double log_priors[2];

  if (self->one_feature)
    {
      log_priors_for (self, log_threshold, log_priors);
      test.regions = bs_regions_solve_weighted (&self->decider->weighed, log_priors);
      if (self->amendment)
        {
          g_autoptr (BsRegions) plain = test.regions;

          set_priors (self, log_threshold);
          test.regions = self->amendment->amend (plain, &self->decider->weighed, self->amendment->data);
        }
      measure_regions (self, &test);
    }
  else if (isinf (log_threshold))
    {
      test.false_alarm = log_threshold < 0;
      test.specificity = test.miss = log_threshold > 0;
      judge (self, &test, 0);
    }
  else if (self->draws != NULL)
    measure_draws (self, &test);
  else
    measure_space (self, &test);
  return keep (self, &test);
}

/* The test that follows the liberal one on one side of `cut`, and the conservative one on the other. */
static Test
splice (const Search *self, double cut)
{
  const BsRegions *left = self->liberal_on_right ? self->conservative.regions : self->liberal.regions;
  const BsRegions *right = self->liberal_on_right ? self->liberal.regions : self->conservative.regions;
  g_auto (BsCuts) cuts = { 0 };
  Test test = { .log_threshold = self->conservative.log_threshold };

  bs_cuts_follow (&cuts, left, -INFINITY, cut);
  bs_cuts_follow (&cuts, right, cut, INFINITY);
  test.regions = bs_cuts_to_regions (&cuts);
  for (guint i = 0; i < left->n_tails; i++)
    {
      test.regions->tails[test.regions->n_tails++] = (left->tails[i].cut_off < cut ? left : right)->tails[i];
      bs_regions_ref (test.regions->tails[i].regions);
    }
  measure_regions (self, &test);
  return test;
}

/* The cut is searched as asinh (x / scale), which spans the whole line in a short range. */
static double
cut_at (const Search *self, double position)
{
  double centre, spread;

  bs_density_centre_spread (self->decider->classes.densities[self->negative], &centre, &spread);
  return centre + spread * sinh (position);
}

static double
try_cut (double position, gpointer data)
{
  Test test = splice (data, cut_at (data, position));

  bs_regions_unref (test.regions);
  return test.excess;
}

/* The two tests differ on a stretch of tied ratios. Splits it, from whichever side leaves fewer regions. */
static void
split_tie (Search *self)
{
  Test tests[2];
  guint best;

  for (guint side = 0; side < 2; side++)
    {
      BsRootPoint liberal = { side == 0 ? -FARTHEST_CUT : FARTHEST_CUT, self->liberal.excess },
                  conservative = { -liberal.x, self->conservative.excess };

      self->liberal_on_right = side == 0;
      bs_root_narrow (try_cut, self, &liberal, &conservative, 1e-17);
      tests[side] = splice (self, cut_at (self, conservative.x));
    }
  best = tests[1].regions->n < tests[0].regions->n;
  bs_regions_unref (tests[1 - best].regions);
  bs_regions_unref (self->conservative.regions);
  self->conservative = tests[best];
}

/* Counts cannot be split. Returns the better test, and notes what tossing a coin between the two would gain. */
static const Test *
toss_coin (Search *self)
{
  const Test *liberal = &self->liberal, *conservative = &self->conservative;
  double liberal_worst = class_risk (self, liberal, self->negative),
         conservative_worst = class_risk (self, conservative, self->positive);
  double over, under, tossed;

  if (self->decider->rule.kind == BS_RULE_NEYMAN_PEARSON)
    {
      self->decider->coin_gain = (self->decider->rule.rate - conservative->false_alarm)
                                 / (liberal->false_alarm - conservative->false_alarm)
                                 * (conservative->miss - liberal->miss);
      return conservative;
    }

  over = liberal_worst - class_risk (self, liberal, self->positive);
  under = conservative_worst - class_risk (self, conservative, self->negative);
  tossed =
      conservative_worst - under / (over + under) * (conservative_worst - class_risk (self, liberal, self->positive));
  self->decider->coin_gain = MAX (MIN (liberal_worst, conservative_worst) - tossed, 0);
  if (fabs (liberal_worst - conservative_worst) <= LINE_TOLERANCE * conservative_worst)
    return self->positive == 1 ? liberal : conservative;
  return liberal_worst < conservative_worst ? liberal : conservative;
}

static const Test *
find_test (Search *self)
{
  double limit = self->one_feature ? 1e300 : LARGEST_LOG_ODDS, stride = 2;
  double resolution = self->one_feature ? 1e-14 : self->draws != NULL ? 1e-6 : 1e-10; /* Of the log threshold. */
  BsRootPoint near, far = { 0, try_threshold (0, self) };
  double direction = far.value > 0 ? 1 : -1;

  /* Even the most extreme test may leave the excess on the same side, or only just remove it. */
  if (far.value != 0)
    {
      double extreme = try_threshold (direction * INFINITY, self);

      if (direction * extreme >= 0)
        return extreme > 0 ? &self->liberal : &self->conservative;
    }

  near = far;
  while (direction * far.value > 0)
    {
      if (fabs (far.x) == limit)
        return far.value > 0 ? &self->liberal : &self->conservative;
      near = far;
      far.x = direction * MIN (fabs (far.x) + stride, limit);
      far.value = try_threshold (far.x, self);
      stride *= MAX (3, stride / 100);
    }
  if (far.value != 0)
    bs_root_narrow (try_threshold, self, &near, &far, resolution);

  if (self->conservative.excess == 0 || !self->one_feature)
    return &self->conservative;
  if (self->decider->classes.densities[0]->family->domain != BS_DOMAIN_CONTINUOUS)
    return toss_coin (self);
  /* An amendment moves whole regions at once, and splitting one would undo it. */
  if (self->amendment)
    return self->decider->rule.kind == BS_RULE_MINIMAX
                   && class_risk (self, &self->liberal, self->negative)
                          < class_risk (self, &self->conservative, self->positive)
               ? &self->liberal
               : &self->conservative;
  split_tie (self);
  return &self->conservative;
}

/* Repeats the exact integral where that is quick, and else takes one set of samples. NULL when cancelled. */
static const Test *
find_test_in_space (Search *self)
{
  BsDecider *decider = self->decider;
  BsDensity **densities = decider->weighed.densities;
  const Test *test;

  decider->shifted = bs_space_break_tie (densities[self->negative], densities[self->positive]);
  if (decider->shifted != NULL)
    densities[self->positive] = decider->shifted;
  if (bs_space_can_repeat (&decider->weighed))
    {
      test = find_test (self);
      if (!self->integral_failed)
        return self->cancelled ? NULL : test;
    }

  self->draws = bs_draws_new (&decider->weighed, self->positive, self->progress);
  if (self->draws == NULL)
    return NULL;
  test = find_test (self);
  if (isfinite (test->log_threshold))
    decider->threshold_tolerance = drawn_tolerance (self, test);
  g_clear_pointer (&self->draws, bs_draws_free);
  return test;
}

gboolean
bs_threshold_search (BsDecider *decider, const BsAmendment *amendment, BsProgress *progress)
{
  const BsClasses *classes = &decider->classes;
  Search self = { decider,
                  amendment,
                  progress,
                  decider->rule.positive,
                  1 - decider->rule.positive,
                  classes->densities[0]->n_features == 1 };
  /* Where mistakes are the cheaper, minimax does the opposite of a test. */
  gboolean contrary = decider->rule.kind == BS_RULE_MINIMAX && classes->loss[1][0] < classes->loss[0][0];
  double least[2];
  const Test *test;

  for (guint j = 0; j < 2; j++)
    {
      least[j] = MIN (classes->loss[0][j], classes->loss[1][j]);
      self.stake[j] = fabs (classes->loss[0][j] - classes->loss[1][j]);
    }
  for (guint j = 0; j < 2; j++)
    self.base[j] = MAX (least[j] - least[1 - j], 0);

  test = self.one_feature ? find_test (&self) : find_test_in_space (&self);
  if (test == NULL)
    return FALSE;
  decider->stops_short = fabs (test->excess) > CLEAR_EXCESS;
  set_priors (&self, test->log_threshold);
  for (guint j = 0; j < 2 && contrary; j++)
    {
      decider->weighed.loss[j][j] = 1;
      decider->weighed.loss[1 - j][j] = 0;
    }
  bs_weights_init (&decider->weights, &decider->weighed);
  if (self.one_feature)
    {
      log_priors_for (&self, test->log_threshold, decider->weights.log_priors);
      decider->regions = contrary ? bs_regions_swap (test->regions) : bs_regions_ref (test->regions);
    }
  decider->log_threshold = contrary || decider->shifted != NULL ? NAN : test->log_threshold;

  bs_regions_unref (self.liberal.regions);
  bs_regions_unref (self.conservative.regions);
  return TRUE;
}
