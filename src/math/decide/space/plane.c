/* The confusion matrix in the plane. Each line's masses come from the normal distribution function; across the lines
 * they are smooth except where the pattern of regions changes, so the integral is split there. The rule is
 * Gauss-Kronrod (Piessens et al. 1983). */
#include "math/decide/space/methods.h"
#include "math/decide/space/sweep.h"
#include "math/families/family.h"
#include "math/numeric/quadrature.h"

#define ACCURACY 1e-10
/* An entry below this share of the error is held to the accuracy of one that large. */
#define MINOR_SHARE 1e-6
/* In terms evaluated: about two seconds. */
#define BUDGET 3.5e8
#define MAX_DEPTH 400
/* These find a change of pattern to 1e-14 of its stretch. */
#define BISECTIONS 46
/* In radians. Any angle will do that no likely boundary has. */
#define TURN 0.4321
/* How far the classes' totals may be from 1. */
#define MAX_DEFECT 1e-6

typedef struct
{
  BsPlaneSweep *sweep;
  BsProgress *progress;
  guint n, n_entries; /* Entry row·n + j is for class j; the row after the classes rejects. */
  double *totals;
  BsQuadratureRule rule;
  double error, tolerance; /* So far. */
  double reach;            /* In SDs. Mass farther out does not matter. */
  double thinnest;         /* A region thinner than this may be rounding, and is no part of a pattern. */
  double shortest;         /* So may changes of pattern that are closer together than this. */
  double work;
  gboolean stopped;
} Integral;

/* One end of a stretch of lines. */
typedef struct
{
  double u;
  guint64 pattern;
  gboolean singular; /* The pattern changes here, so masses may go like a square root. */
} End;

/* An entry's weight in the error: the prior of its class if it is for a mistake or a rejection, else 0. */
static double
weight_in_error (const Integral *self, guint entry)
{
  guint action = entry / self->n, truth = entry % self->n;

  return action == truth ? 0 : self->sweep->classes->priors[truth];
}

static double
tail_beyond (double z, double reach)
{
  return fabs (z) > reach ? 0 : erfc (fabs (z) / G_SQRT2) / 2;
}

static End
cut_line (Integral *self, double u, BsRegions *regions)
{
  const BsPlaneSweep *sweep = self->sweep;
  BsRange range = { INFINITY, -INFINITY };
  End end = { u, 0, FALSE };
  int last = BS_NO_DECISION;

  for (const BsConditional *c = sweep->components; c < sweep->components + sweep->n_components; c++)
    {
      range.low = MIN (range.low, bs_conditional_mean (c, u) - self->reach * c->v_sd);
      range.high = MAX (range.high, bs_conditional_mean (c, u) + self->reach * c->v_sd);
    }
  *regions = bs_plane_sweep_cut (self->sweep, u, range);
  for (guint k = 0; k < regions->n; k++)
    if (regions->actions[k] != last
        && regions->edges[k + 1] - regions->edges[k] > self->thinnest + 1e-13 * fabs (regions->edges[k]))
      {
        last = regions->actions[k];
        end.pattern = end.pattern * 0x9e3779b97f4a7c15 + (guint64) (last + 3);
      }
  self->work += (sweep->n_components + self->n * (sweep->weights.zero_one ? 4.0 : MAX (self->n / 2.0, 5)))
                * (2.0 * sweep->nodes->len + 12.0 * regions->n);
  self->stopped |= self->work > BUDGET || bs_progress_cancelled (self->progress);
  return end;
}

static End
end_at (Integral *self, double u)
{
  BsRegions regions;

  return cut_line (self, u, &regions);
}

/* Adds a line's masses to the two rules' sums, with their weights. */
static void
add_line (const Integral *self, double u, const BsRegions *regions, BsQuadratureNode weights, double *kronrod,
          double *gauss)
{
  for (const BsConditional *c = self->sweep->components; c < self->sweep->components + self->sweep->n_components; c++)
    {
      double z = (u - c->u) / c->u_sd, mean = bs_conditional_mean (c, u), low = -INFINITY, low_tail = 0;
      if (fabs (z) > self->reach)
        continue;
      double density = c->weight * exp (-z * z / 2) / (c->u_sd * sqrt (2 * G_PI));
      for (guint k = 0; k < regions->n; k++)
        {
          double high = k + 1 < regions->n ? (regions->edges[k + 1] - mean) / c->v_sd : INFINITY;
          double high_tail = tail_beyond (high, self->reach);
          double mass = density * bs_between_tails (low_tail, high_tail, low < 0 && high >= 0);
          guint entry = (regions->actions[k] < 0 ? self->n : (guint) regions->actions[k]) * self->n + c->owner;
          kronrod[entry] += weights.weight * mass;
          gauss[entry] += weights.gauss_weight * mass;
          low = high;
          low_tail = high_tail;
        }
    }
}

/* Applies both rules, in a variable that is quadratic at a singular end and so removes a square root there. FALSE, with
 * the line in `stranger`, if one has another pattern. */
static gboolean
apply_rules (Integral *self, End a, End b, double *kronrod, double *gauss, End *stranger)
{
  double width = b.u - a.u;

  for (guint i = 0; i < self->rule.size; i++)
    {
      BsQuadratureNode node = self->rule.nodes[i];
      BsRegions regions;
      double t = (1 + node.x) / 2, share = t, rate = 1;
      if (a.singular || b.singular)
        {
          share = !b.singular ? t * t : !a.singular ? t * (2 - t) : t * t * (3 - 2 * t);
          rate = !b.singular ? 2 * t : !a.singular ? 2 * (1 - t) : 6 * t * (1 - t);
        }
      *stranger = cut_line (self, a.u + share * width, &regions);
      if (stranger->pattern != a.pattern && width > self->shortest && stranger->u > a.u && stranger->u < b.u)
        return FALSE;
      node.weight *= rate * width / 2;
      node.gauss_weight *= rate * width / 2;
      add_line (self, stranger->u, &regions, node, kronrod, gauss);
    }
  return TRUE;
}

/* The most that any component has between two lines. */
static double
largest_mass (const BsPlaneSweep *sweep, double from, double to)
{
  double largest = 0;

  for (const BsConditional *c = sweep->components; c < sweep->components + sweep->n_components; c++)
    {
      double low = (from - c->u) / c->u_sd, high = (to - c->u) / c->u_sd;
      double mass = bs_between_tails (tail_beyond (low, BS_SWEEP_REACH), tail_beyond (high, BS_SWEEP_REACH),
                                      low < 0 && high >= 0);
      largest = MAX (largest, mass);
    }
  return largest;
}

/* By what factor the worst entry misses its accuracy. */
static double
measure_miss (const Integral *self, const double *kronrod, const double *gauss)
{
  double error = self->error, miss = 0;

  for (guint e = 0; e < self->n_entries; e++)
    error += weight_in_error (self, e) * kronrod[e];
  for (guint e = 0; e < self->n_entries; e++)
    miss = MAX (miss, fabs (kronrod[e] - gauss[e]) / (self->totals[e] + kronrod[e] + MINOR_SHARE * error + 1e-295));
  return miss / ACCURACY;
}

static void
accept_sums (Integral *self, const double *kronrod, const double *gauss)
{
  for (guint e = 0; e < self->n_entries; e++)
    {
      double prior = weight_in_error (self, e);
      self->totals[e] += kronrod[e];
      self->error += prior * kronrod[e];
      self->tolerance += prior * fabs (kronrod[e] - gauss[e]);
    }
}

/* How the halving that led to a stretch has gone. */
typedef struct
{
  guint depth;
  guint stalls; /* Halvings that gained no more than they would on rounding noise. */
  double miss;
} History;

static void
integrate (Integral *self, End a, End b, History history)
{
  End middle;

  if (self->stopped || !(a.u < b.u))
    return;
  self->stopped = ++history.depth > MAX_DEPTH;
  if (a.pattern != b.pattern && b.u - a.u > self->shortest)
    {
      End before = a, after = b;
      for (guint step = 0; step < BISECTIONS; step++)
        {
          middle = end_at (self, (before.u + after.u) / 2);
          *(middle.pattern == a.pattern ? &before : &after) = middle;
        }
      before.singular = after.singular = TRUE;
      integrate (self, a, before, history);
      integrate (self, after, b, history);
      return;
    }

  g_autofree double *kronrod = g_new0 (double, 2 * (gsize) self->n_entries);
  double *gauss = kronrod + self->n_entries;
  if (apply_rules (self, a, b, kronrod, gauss, &middle))
    {
      double miss = measure_miss (self, kronrod, gauss), u = (a.u + b.u) / 2;
      history.stalls = miss > history.miss / 4 && miss < 1e4 ? history.stalls + 1 : 0;
      history.miss = miss;
      if (miss <= 1 || history.stalls > 3 || b.u - a.u <= 1e-14 * fabs (u))
        {
          accept_sums (self, kronrod, gauss);
          return;
        }
      middle = end_at (self, u);
    }
  integrate (self, a, middle, history);
  integrate (self, middle, b, history);
}

/* Coordinates in which the summed covariance is round, turned so that no likely boundary runs along the lines. The
 * origin is the smallest component, which needs the finest numbers. */
static BsPlaneSweep *
choose_sweep (const BsClasses *classes)
{
  const BsComponent *smallest = classes->densities[0]->components;
  double xx = 0, xy = 0, yy = 0, least_rest = 0, c = cos (TURN), s = sin (TURN);

  for (guint j = 0; j < classes->n; j++)
    for (guint k = 0; k < classes->densities[j]->n_components; k++)
      {
        const BsComponent *component = &classes->densities[j]->components[k];
        xx += component->covariance[0];
        xy += component->covariance[1];
        yy += component->covariance[3];
        least_rest += component->cholesky[3] * component->cholesky[3];
        smallest = component->log_norm > smallest->log_norm ? component : smallest;
      }
  double p = 1 / sqrt (xx), r = 1 / sqrt (MAX (yy - xy / xx * xy, least_rest)), q = -xy / xx * r;
  return bs_plane_sweep_new (classes, smallest->mean, (double[]){ c * p + s * q, s * r, c * q - s * p, c * r });
}

typedef struct
{
  double from, to, mass;
} Stretch;

static int
heavier_first (gconstpointer a, gconstpointer b)
{
  double difference = ((const Stretch *) b)->mass - ((const Stretch *) a)->mass;

  return (difference > 0) - (difference < 0);
}

/* The heaviest come first, so that the totals soon show what is too small to matter. */
static GArray *
list_stretches (BsPlaneSweep *sweep)
{
  GArray *stretches = g_array_new (FALSE, FALSE, sizeof (Stretch));
  BsRange range = { INFINITY, -INFINITY };

  for (const BsConditional *c = sweep->components; c < sweep->components + sweep->n_components; c++)
    {
      range.low = MIN (range.low, c->u - BS_SWEEP_REACH * c->u_sd);
      range.high = MAX (range.high, c->u + BS_SWEEP_REACH * c->u_sd);
    }
  g_autoptr (GArray) breakpoints = bs_plane_sweep_breakpoints (sweep, range, INFINITY);
  for (guint i = 1; i < breakpoints->len; i++)
    {
      Stretch stretch = { g_array_index (breakpoints, double, i - 1), g_array_index (breakpoints, double, i) };
      stretch.mass = largest_mass (sweep, stretch.from, stretch.to);
      g_array_append_val (stretches, stretch);
    }
  g_array_sort (stretches, heavier_first);
  return stretches;
}

gboolean
bs_plane_confusion (const BsClasses *weighed, BsPerformance *out, BsProgress *progress)
{
  guint n = weighed->n;
  g_autoptr (BsPlaneSweep) sweep = choose_sweep (weighed);
  g_autoptr (GArray) stretches = list_stretches (sweep);
  g_autofree double *totals = g_new0 (double, (gsize) (n + 1) * n);
  Integral self = { sweep, progress, n, (n + 1) * n, totals, bs_kronrod_rule (21), .thinnest = INFINITY };

  for (guint i = 0; i < sweep->n_components; i++)
    self.thinnest = MIN (self.thinnest, 1e-9 * sweep->components[i].v_sd);
  for (guint i = 0; i < stretches->len && !self.stopped; i++)
    {
      Stretch stretch = g_array_index (stretches, Stretch, i);
      double negligible = ACCURACY * MINOR_SHARE * self.error;
      if (stretch.mass <= negligible)
        break;
      self.shortest = 1e-5 * (stretch.to - stretch.from);
      self.reach = MIN (sqrt (-2 * log (negligible)), BS_SWEEP_REACH);
      integrate (&self, end_at (&self, stretch.from), end_at (&self, stretch.to), (History){ .miss = INFINITY });
      bs_progress_report (progress, (double) i / stretches->len);
    }

  /* Each class's total is known to be 1, which checks the integral. It fails where a component is too small beside its
   * distance from the origin for doubles to resolve it. */
  double sums[BS_MAX_CLASSES] = { 0 }, defect = 0;
  for (guint e = 0; e < self.n_entries; e++)
    sums[e % n] += totals[e];
  for (guint j = 0; j < n; j++)
    defect += fabs (sums[j] - 1);
  if (self.stopped || !(defect < MAX_DEFECT))
    return FALSE;
  for (guint row = 0; row <= n; row++)
    for (guint j = 0; j < n; j++)
      bs_performance_row (out, bs_weights_name (&sweep->weights, row))[j] = totals[row * n + j] / sums[j];
  out->tolerance = self.tolerance + (ACCURACY + defect) * self.error;
  return TRUE;
}
