/* Finding every peak that matters, from the sign of the slope between landmarks. Where the likelihood is a sum over
 * observations, with up to one peak or kink for each, branch and bound (Land and Doig 1960) first adds nodes wherever
 * they could matter. */
#include "math/estimate/private.h"

#include "math/families/family.h"

#include <float.h>

/* A stretch is left out if it adds less than exp(−NEGLIGIBLE) of the mass and of the variance. */
#define NEGLIGIBLE 28
/* A rough survey leaves the kinks in a stretch that is under this share of the likelihood's spread. */
#define ROUGH_WIDTH 0.25

#define NODE(nodes, index) (&g_array_index (nodes, BsSurveyNode, index))

static double
tie_margin (double log_density)
{
  return 1e-12 + 16 * DBL_EPSILON * fabs (log_density);
}

/* Goes on outwards, on an open side, until the log density falls. */
static void
extend (const BsProduct *self, GArray *nodes, int side)
{
  double step = MAX (self->prior.spread, self->likelihood.spread);

  if (isfinite (side < 0 ? self->support.low : self->support.high) || self->tail <= 0)
    return;
  for (;;)
    {
      const BsSurveyNode *last = NODE (nodes, side < 0 ? 0 : nodes->len - 1);

      step = MAX (4 * step, MAX (4 * DBL_EPSILON * fabs (last->at), 1 / BS_FAR));
      if (step > BS_FAR || (isfinite (last->log.value) && (side < 0 ? last->log.left > 0 : last->log.right < 0)))
        return;
      BsSurveyNode node = bs_product_node (self, last->at + side * step);
      g_array_insert_val (nodes, side < 0 ? 0 : nodes->len, node);
    }
}

/* Where to split a stretch, or NAN if the likelihood is simple on it. `bulge` is how far the log likelihood can rise
 * above both ends. */
static double
find_split (const BsShape *likelihood, double low, double high, double *bulge)
{
  const BsSums *sums = likelihood->sums;
  gsize first = bs_sums_rank (sums, low, 0, TRUE), end = bs_sums_rank (sums, high, 0, FALSE);
  double scale = sums->scale, width = (high - low) / scale;

  *bulge = 0;
  if (likelihood->kernel == BS_KERNEL_LAPLACE_SUM)
    return first < end ? sums->sorted[(first + end) / 2] : NAN;

  /* A Cauchy term is convex beyond one scale from its observation, and its curvature is never below −2/scale². */
  gsize reach = bs_sums_rank (sums, low, -scale, FALSE), near = bs_sums_rank (sums, high, scale, TRUE) - reach;
  if (near == 0 || width <= 0.5)
    return NAN;
  *bulge = (double) near * MIN (width * width / 4, bs_log1p_square (high - low + scale, scale));
  if (width < 4)
    return (low + high) / 2;
  if (first < end)
    return sums->sorted[(first + end) / 2];
  return reach < first ? low + 1.5 * scale : high - 1.5 * scale;
}

/* The highest node so far, and the stretch that surely holds the most mass. */
typedef struct
{
  double log, log_mass, at, width;
} Best;

static void
update_best (Best *best, const BsSurveyNode *low, const BsSurveyNode *high, double scale)
{
  double width = MIN (high->at - low->at, scale), log_mass = MIN (low->log.value, high->log.value) + log (width);

  best->log = MAX (best->log, MAX (low->log.value, high->log.value));
  if (log_mass > best->log_mass && isfinite (log_mass))
    *best = (Best){ best->log, log_mass, low->at, width };
}

/* The most that the log can be between two nodes. */
static double
upper_bound (const BsProduct *self, const BsSurveyNode *low, const BsSurveyNode *high, double bulge)
{
  if (isinf (low->prior) || isinf (high->prior))
    return INFINITY;

  /* The prior's peaks are landmarks, or for a sum of kernels near enough to them. */
  gboolean kernels = self->prior.kernel == BS_KERNEL_MIXTURE || self->prior.kernel == BS_KERNEL_DENSITY;
  double steps = (high->at - low->at) / self->prior.spread;
  return MAX (low->prior, high->prior) + (kernels ? MIN (steps * steps / 8, 2) : 0)
         + MAX (low->log.value - low->prior, high->log.value - high->prior) + bulge;
}

/* Where to split the stretch from `low` to the next node, unless this marks it as settled. */
static double
examine (const BsProduct *self, const Best *best, BsSurveyNode *low, BsSurveyAim aim)
{
  const BsSurveyNode *high = low + 1;
  double bulge, split = find_split (&self->likelihood, low->at, high->at, &bulge);
  double bound = upper_bound (self, low, high, bulge), width = high->at - low->at;

  low->settled = !(split > low->at && split < high->at);
  if (bound >= best->log - tie_margin (bound))
    return split;

  double distance = MAX (high->at - best->at, best->at - low->at);
  low->negligible = aim == BS_SURVEY_MODE
                    || !(bound + log (width) + bs_log1p_square (distance, best->width) > best->log_mass - NEGLIGIBLE);
  low->settled |= low->negligible || (aim == BS_SURVEY_ROUGH_MASS && width < ROUGH_WIDTH * self->likelihood.spread);
  return split;
}

/* Breadth first, so that the best node rises before much is spent on the rest. */
static GArray *
refine (const BsProduct *self, GArray *nodes, BsSurveyAim aim)
{
  Best best = { -INFINITY, -INFINITY, 0, 1 };

  for (guint before = 0; nodes->len > before;)
    {
      GArray *finer = g_array_sized_new (FALSE, FALSE, sizeof (BsSurveyNode), 2 * nodes->len);

      before = nodes->len;
      for (guint i = 0; i + 1 < before; i++)
        if (!NODE (nodes, i)->settled)
          update_best (&best, NODE (nodes, i), NODE (nodes, i + 1), self->likelihood.sums->scale);
      for (guint i = 0; i < before; i++)
        {
          BsSurveyNode *low = NODE (nodes, i);
          double split = i + 1 < before && !low->settled ? examine (self, &best, low, aim) : NAN;

          g_array_append_val (finer, *low);
          if (!low->settled && !isnan (split))
            {
              BsSurveyNode node = bs_product_node (self, split);
              g_array_append_val (finer, node);
            }
        }
      g_array_unref (nodes);
      nodes = finer;
    }
  return nodes;
}

/* Looks for a peak strictly between two nodes, or marks the one that it rounds to. */
static gboolean
find_peak (const BsProduct *self, BsSurveyNode *low, BsSurveyNode *high, BsSurveyNode *peak)
{
  BsSurveyNode from = *low, to = *high;
  double nudge = (high->at - low->at) / 1024;

  if (low->negligible || from.log.right < 0 || to.log.left > 0)
    return FALSE;
  /* A level end may be a valley, as it is halfway between two equal peaks. */
  if (from.log.right == 0)
    from = bs_product_node (self, from.at + nudge);
  if (to.log.left == 0)
    to = bs_product_node (self, to.at - nudge);
  if (!(from.log.right > 0 && to.log.left < 0))
    return FALSE;
  *peak = bs_product_climb (self, from, to);
  peak->peak = TRUE;
  low->peak |= peak->at == low->at;
  high->peak |= peak->at == high->at;
  return peak->at > low->at && peak->at < high->at;
}

/* A needle finer than the spacing of numbers shows in the log densities, though maybe not in the slopes. */
static void
mark_highest (GArray *nodes)
{
  BsSurveyNode *highest = NODE (nodes, 0);
  double peak = -INFINITY;

  for (BsSurveyNode *node = highest; node < NODE (nodes, nodes->len); node++)
    {
      highest = node->log.value > highest->log.value ? node : highest;
      peak = node->peak ? MAX (peak, node->log.value) : peak;
    }
  highest->peak |= highest->log.value > peak + 1 + tie_margin (highest->log.value) && fabs (highest->at) < BS_FAR;
}

GArray *
bs_product_survey (const BsProduct *self, BsSurveyAim aim)
{
  g_autoptr (GArray) nodes = bs_product_landmarks (self);

  extend (self, nodes, -1);
  extend (self, nodes, 1);
  if (self->likelihood.sums)
    nodes = refine (self, nodes, aim);

  GArray *survey = g_array_sized_new (FALSE, FALSE, sizeof (BsSurveyNode), nodes->len + 4);
  for (guint i = 0; i < nodes->len; i++)
    {
      BsSurveyNode *node = NODE (nodes, i), peak;
      gboolean found = i + 1 < nodes->len && find_peak (self, node, node + 1, &peak);

      node->peak |= (node->log.left >= 0 || node->at == self->support.low)
                    && (node->log.right <= 0 || node->at == self->support.high);
      g_array_append_val (survey, *node);
      if (found)
        g_array_append_val (survey, peak);
    }
  mark_highest (survey);
  return survey;
}

/* Poles are compared by their log densities a tiny way off. */
static double
strength (const BsProduct *self, const BsSurveyNode *node)
{
  if (node->log.value < INFINITY)
    return node->log.value;
  return bs_product_at (self, node->at, (node->at < self->support.high ? 1 : -1) / BS_FAR).value;
}

double
bs_product_mode (const BsProduct *self, const GArray *nodes, gboolean observed, gboolean *tied)
{
  const BsSurveyNode *best = NULL, *end = NODE (nodes, nodes->len);

  *tied = FALSE;
  if (self->tail <= 0 && isinf (self->support.high))
    return NAN;
  for (const BsSurveyNode *node = NODE (nodes, 0); node < end; node++)
    {
      if (!node->peak || (best && best->log.value == INFINITY && node->log.value < INFINITY))
        continue;

      double log_density = strength (self, node), lead = best ? log_density - strength (self, best) : INFINITY;
      if (!best || lead > tie_margin (log_density) || (node->log.value == INFINITY && best->log.value < INFINITY))
        {
          best = node;
          *tied = FALSE;
        }
      else if (lead >= -tie_margin (log_density))
        *tied |= bs_product_at (self, best->at, (node->at - best->at) / 2).value
                 < log_density - 2 * tie_margin (log_density);
    }
  if (!best)
    return NAN;
  if (self->prior.kernel == BS_KERNEL_LOGNORMAL && best->at <= 1 / BS_FAR)
    return 0;

  const BsSurveyNode *last = best;
  while (last + 1 < end && last->log.right == 0 && last[1].log.left == 0
         && fabs (last[1].log.value - best->log.value) <= tie_margin (best->log.value) && !*tied)
    last++;
  return last == best || observed ? bs_real_or_nan ((best->at + last->at) / 2) : NAN;
}
