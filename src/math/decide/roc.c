/* The curve is concave, and its slope at each point is the threshold there. So the threshold equal to a chord's slope
 * gives the point farthest from that chord: it finds corners exactly, and wastes nothing on straight stretches. */
#include "math/decide/roc.h"

#include "math/decide/line/ratio.h"
#include "math/decide/space/space.h"

#include <gsl/gsl_cdf.h>

#define MAX_DEPTH 60
/* The least risk at each prior is read off the curve, so the tolerance must also be small beside the errors. */
#define SHARE_OF_ERROR 1e-3
#define LINE_TOLERANCE 1e-4
/* An area or a distance from a chord below this is rounding. */
#define ROUNDING 1e-13

static const BsRocPoint never = { 0, 0, INFINITY }, always = { 1, 1, -INFINITY };

typedef struct
{
  BsRocFunc func;
  gpointer data;
} Curve;

/* A chord, the point of the curve farthest from it, and the area of their triangle. */
typedef struct
{
  BsRocPoint start, apex, end;
  double area;
} Arc;

static Arc
arc_between (const Curve *curve, BsRocPoint start, BsRocPoint end)
{
  double run = end.false_alarm - start.false_alarm, rise = end.sensitivity - start.sensitivity;
  Arc arc = { start, start, end, 0 };

  if (run < 1e-14 || rise < 1e-14)
    return arc;
  arc.apex.log_threshold = log (rise / run);
  curve->func (&arc.apex, curve->data);

  /* A rate that is only estimated may stray outside the chord's box. */
  arc.apex.false_alarm = CLAMP (arc.apex.false_alarm, start.false_alarm, end.false_alarm);
  arc.apex.sensitivity = CLAMP (arc.apex.sensitivity, start.sensitivity, end.sensitivity);
  arc.area = (run * (arc.apex.sensitivity - start.sensitivity) - rise * (arc.apex.false_alarm - start.false_alarm)) / 2;
  return arc;
}

static void
trace (const Curve *curve, BsRocPoint start, BsRocPoint end, double tolerance, guint depth, GArray *points)
{
  Arc arc = arc_between (curve, start, end);
  double height = 2 * arc.area / hypot (end.false_alarm - start.false_alarm, end.sensitivity - start.sensitivity);
  gboolean deeper = height > tolerance && depth < MAX_DEPTH;

  if (deeper)
    trace (curve, start, arc.apex, tolerance, depth + 1, points);
  if (height > ROUNDING)
    g_array_append_val (points, arc.apex);
  if (deeper)
    trace (curve, arc.apex, end, tolerance, depth + 1, points);
}

GArray *
bs_roc_trace (BsRocFunc func, gpointer data, double tolerance)
{
  GArray *points = g_array_new (FALSE, FALSE, sizeof (BsRocPoint));
  Curve curve = { func, data };
  BsRocPoint level = arc_between (&curve, never, always).apex;

  tolerance = CLAMP (SHARE_OF_ERROR * (level.false_alarm + 1 - level.sensitivity), ROUNDING, tolerance);
  g_array_append_vals (points, &never, 1);
  trace (&curve, never, always, tolerance, 0, points);
  return g_array_append_vals (points, &always, 1);
}

GArray *
bs_roc_curve (const BsClasses *classes, guint positive)
{
  g_autoptr (BsRatio) ratio = bs_ratio_new (classes, positive);

  return bs_roc_trace (bs_ratio_measure, ratio, LINE_TOLERANCE);
}

/* The area between the curve and the chord. A parabola's is 4/3 of the triangle, as Archimedes showed, so the arc is
 * split until its halves agree with that. `largest` guards against agreement by chance. */
static double
arc_area (const Curve *curve, const Arc *arc, double largest, guint depth)
{
  Arc first, second;
  double change;

  if (arc->area < ROUNDING || depth > MAX_DEPTH)
    return MAX (arc->area, 0);
  first = arc_between (curve, arc->start, arc->apex);
  second = arc_between (curve, arc->apex, arc->end);
  change = (4 * (first.area + second.area) - arc->area) / 3;
  if (arc->area < largest && fabs (change) < 1e-11)
    return arc->area * 4 / 3 + change * 16 / 15;
  return arc->area + arc_area (curve, &first, largest, depth + 1) + arc_area (curve, &second, largest, depth + 1);
}

/* On counts the curve is a polygon. It passes for smooth, to 1e-9, only when it has very many corners. */
static double
largest_smooth_arc (const BsClasses *classes)
{
  double centre, spreads[2];

  if (classes->densities[0]->family->domain == BS_DOMAIN_CONTINUOUS)
    return 1e-6;
  for (guint j = 0; j < 2; j++)
    bs_density_centre_spread (classes->densities[j], &centre, &spreads[j]);
  return MIN (spreads[0], spreads[1]) > 4000 ? 1e-9 : 0;
}

double
bs_roc_area (const BsClasses *classes, guint positive, BsProgress *progress)
{
  const BsDensity *first = classes->densities[0], *second = classes->densities[1];

  if (first->n_features > 1)
    return bs_space_auc (classes, positive, progress);
  if (first->n_components == 1 && second->n_components == 1
      && first->components->cholesky[0] == second->components->cholesky[0])
    return gsl_cdf_ugaussian_P (fabs (first->components->mean[0] - second->components->mean[0])
                                / (G_SQRT2 * first->components->cholesky[0]));

  g_autoptr (BsRatio) ratio = bs_ratio_new (classes, positive);
  Curve curve = { bs_ratio_measure, ratio };
  Arc arc = arc_between (&curve, never, always);
  return fmin (0.5 + arc_area (&curve, &arc, largest_smooth_arc (classes), 0), 1);
}

/* The risk of taking `inside` where the point's rule raises an alarm, and `outside` elsewhere. Each gives the costs by
 * true class. */
static double
split_risk (const BsRocPoint *point, const double *inside, const double *outside, guint positive, double prior)
{
  guint negative = 1 - positive;

  return prior * (point->sensitivity * inside[positive] + (1 - point->sensitivity) * outside[positive])
         + (1 - prior) * (point->false_alarm * inside[negative] + (1 - point->false_alarm) * outside[negative]);
}

static double
least_split_risk (const GArray *points, const double *inside, const double *outside, guint positive, double prior,
                  guint *index)
{
  double least = INFINITY;

  for (guint i = 0; i < points->len; i++)
    {
      double risk = split_risk (&g_array_index (points, BsRocPoint, i), inside, outside, positive, prior);

      *index = risk < least ? i : *index;
      least = MIN (least, risk);
    }
  return least;
}

double
bs_roc_bayes_risk (const GArray *points, const BsClasses *classes, guint positive, double prior)
{
  /* As the ratio rises, the best action moves to the one that is relatively cheaper for the positive class. */
  guint high = classes->loss[1][positive] - classes->loss[1][1 - positive]
               < classes->loss[0][positive] - classes->loss[0][1 - positive];
  const double *actions[3] = { classes->loss[high], classes->reject_costs, classes->loss[1 - high] };
  double least = INFINITY, risks[3];
  guint cuts[3] = { 0 };

  if (!classes->can_reject)
    return least_split_risk (points, actions[0], actions[2], positive, prior, cuts);

  /* The reject may come first, between or last. The two cuts are independent as long as they come out in order. */
  for (guint middle = 0; middle < 3; middle++)
    {
      const double *first = actions[middle == 0 ? 1 : 0], *last = actions[middle == 2 ? 1 : 2],
                   *between = actions[middle];

      risks[0] = least_split_risk (points, first, between, positive, prior, &cuts[0]);
      risks[1] = least_split_risk (points, between, last, positive, prior, &cuts[1]);
      risks[2] = least_split_risk (points, first, last, positive, prior, &cuts[2]);
      least = MIN (least, risks[2]);
      if (cuts[0] <= cuts[1])
        least = fmin (least, risks[0] + risks[1] - split_risk (&never, between, between, positive, prior));
    }
  return least;
}

BsRates
bs_rates_from_performance (const BsPerformance *performance, const BsClasses *classes, guint positive)
{
  guint negative = 1 - positive;
  double predictive[2];

  for (guint i = 0; i < 2; i++)
    {
      double right = classes->priors[i] * performance->confusion[i][i];

      predictive[i] = right / (right + classes->priors[1 - i] * performance->confusion[i][1 - i]);
    }
  return (BsRates){ performance->confusion[positive][positive], performance->confusion[negative][negative],
                    performance->confusion[positive][negative], predictive[positive], predictive[negative] };
}
