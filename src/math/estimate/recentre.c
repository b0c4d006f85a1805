/* Ridding a joint of the rounding noise that large terms leave in its log densities. */
#include "math/estimate/private.h"

/* Below this size the terms' noise is under 1e-14. */
#define LARGE 30
/* Above this size, their changes over one SD of the posterior can be noisy too. */
#define BENT 1e5
/* When prior and likelihood each change by this much over one SD of the posterior, it is normal. */
#define STEEP 1e9
/* Above this size the noise passes 1e-4, and may have misled the survey. */
#define MISLEADING 1e12
/* Slopes are differenced over this share of the span in which they change. */
#define DIFFERENCE 4e-6

/* A point near the bulk of the mass, as a node and an offset from it. */
typedef struct
{
  guint index;
  double offset, log;
} Bulk;

/* The mass next to a pole, or a zero, at an end can lie much nearer to it than any other node. */
static double
approach (const BsProduct *self, double edge, double offset)
{
  double order = bs_product_order_at (self, edge);

  while (fabs (offset) > 1 / BS_FAR && offset * bs_product_at (self, edge, offset).right < -MAX (order, 1))
    offset /= 2;
  return offset;
}

static Bulk
find_bulk (const BsProduct *self, const GArray *nodes)
{
  const BsSurveyNode *node = (const BsSurveyNode *) nodes->data;
  double best = -INFINITY;
  Bulk bulk = { 0, 0, 0 };

  for (guint i = 0, last = nodes->len - 1; i <= last; i++)
    {
      double width = node[MIN (i + 1, last)].at - node[i ? i - 1 : 0].at;
      Bulk here = { i, 0, node[i].log.value };

      if (isinf (here.log) && (i == 0 || i == last) && isfinite (bs_product_order_at (self, node[i].at)))
        {
          here.offset = approach (self, node[i].at, (i ? -width : width) / 2);
          here.log = bs_product_log (self, node[i].at, here.offset);
          width = fabs (here.offset);
        }
      double score = here.log + (width > 0 ? ilogb (width) * G_LN2 : 0);
      if (score > best && isfinite (score))
        {
          best = score;
          bulk = here;
        }
    }
  return bulk;
}

static double
curvature_at (const BsProduct *self, double at, double share)
{
  return bs_shape_curvature (&self->prior, at, share) + bs_shape_curvature (&self->likelihood, at, share);
}

/* A smooth peak that is a billion SDs from where a factor would put it is normal to within rounding, and so is one that
 * falls between two neighbouring numbers. If this is one, the joint becomes that normal. */
static gboolean
replace_by_normal (BsProduct *self, const BsSurveyNode *peak)
{
  if (!peak->peak || peak->log.left != peak->log.right || peak->at == self->support.low
      || peak->at == self->support.high)
    return FALSE;

  double curvature = curvature_at (self, peak->at, DIFFERENCE), steepness = sqrt (curvature);
  double slope = MAX (fabs (bs_shape_at (&self->prior, peak->at, 0).right),
                      fabs (bs_shape_at (&self->likelihood, peak->at, 0).right));
  if (!(fabs (curvature_at (self, peak->at, DIFFERENCE / 2) / curvature - 1) < 1e-6))
    return FALSE;
  if (!(slope > STEEP * steepness || fabs (peak->log.right) > steepness / 8 || self->prior.order[0] > STEEP * STEEP))
    return FALSE;

  BsShape window = bs_shape_flat (), normal = bs_shape_normal (peak->at, 1 / sqrt (curvature));
  window.support = self->support;
  normal.constant =
      self->prior.constant + self->likelihood.constant + peak->log.value + pow (peak->log.right / steepness, 2) / 2;
  *self = bs_product_make (&window, &normal);
  return TRUE;
}

static GArray *
pivot (BsProduct *self, const GArray *survey, double at, double offset, double size)
{
  GArray *nodes = g_array_copy ((GArray *) survey);

  bs_shape_pivot (&self->prior, at, offset);
  bs_shape_pivot (&self->likelihood, at, offset);
  for (int side = 0; side < 2; side++)
    self->tangent[side] =
        bs_pair_add (bs_shape_tangent (&self->prior, side), bs_shape_tangent (&self->likelihood, side)).high;
  if (size > BENT && isfinite (self->tangent[0] + self->tangent[1]))
    self->reach = MIN (bs_shape_bend_reach (&self->prior), bs_shape_bend_reach (&self->likelihood));
  for (guint i = 0; i < nodes->len; i++)
    {
      BsSurveyNode *node = &g_array_index (nodes, BsSurveyNode, i);

      node->log.value = bs_product_log (self, node->at, 0);
      node->negligible &= size < MISLEADING;
    }
  return nodes;
}

GArray *
bs_product_recentre (BsProduct *self, const GArray *survey, guint *origin, double *level)
{
  Bulk bulk = find_bulk (self, survey);
  const BsSurveyNode *node = (const BsSurveyNode *) survey->data, *peak = &node[bulk.index];
  double prior = bs_shape_at (&self->prior, peak->at, bulk.offset).value;
  double size = fabs (prior) + fabs (bulk.log - prior) + fabs (self->prior.order[0]) + self->prior.order[1];
  GArray *nodes;

  if (self->prior.kernel == BS_KERNEL_LOGNORMAL)
    size += (1 + fabs (self->prior.weight)) / self->prior.scale;
  /* Noise can make a node beside the peak seem the higher. */
  for (guint i = 0; i < survey->len && size > STEEP && bulk.offset == 0; i++)
    if (node[i].peak && isfinite (node[i].log.value) && node[i].log.value > bulk.log - 1e-13 * size
        && (!peak->peak || node[i].log.value > peak->log.value))
      peak = &node[i];
  if (!(size > LARGE) || isinf (size))
    nodes = g_array_ref ((GArray *) survey);
  else if (replace_by_normal (self, peak))
    nodes = bs_product_survey (self, BS_SURVEY_MASS);
  else
    nodes = pivot (self, survey, peak->at, bulk.offset, size);
  if (nodes != survey)
    bulk = find_bulk (self, nodes);
  *origin = bulk.index;
  *level = bulk.log;
  return nodes;
}
