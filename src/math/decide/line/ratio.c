/* The log ratio is tabulated, with its turning points, so that a threshold crosses it at most once between entries. */
#include "math/decide/line/ratio.h"

#include "math/decide/line/cuts.h"
#include "math/decide/line/interpolant.h"
#include "math/decide/line/nodes.h"
#include "math/decide/line/singular-tails.h"
#include "math/numeric/extremum.h"

/* Tails that hold less than this of both classes are not searched for crossings. */
#define NEGLIGIBLE_TAIL 1e-15
/* Of the step between entries: how closely a turning point and a crossing are found. */
#define TURN_TOLERANCE 1e-5
#define CROSSING_TOLERANCE 1e-10
#define LEAST_TURN 1e-11 /* A smaller change in the log ratio is taken for rounding. */
/* With more turning points, as when a kernel density has stray samples, the densities are interpolated. */
#define MAX_DIRECT_TURNS 100

typedef struct
{
  double x, log_ratio;
  double jump; /* The break between the entry before and this one, or NAN. */
} Entry;

struct _BsRatio
{
  BsClasses classes; /* With 0-1 loss. */
  guint positive;
  gboolean discrete;
  double log_threshold;
  BsNormals *normals; /* For two normals, which need no table. */
  GArray *terms, *entries;
  BsInterpolant **interpolants; /* NULL, or one for the step before each entry, made on demand. */
  BsCuts cuts;
};

static double
log_ratio (double x, gpointer data)
{
  const BsRatio *self = data;

  x = self->discrete ? round (x) : x;
  return bs_classes_log_ratio (&self->classes, self->positive, &x);
}

static void
add_entry (BsRatio *self, double x, double jump)
{
  Entry entry = { self->discrete ? round (x) : x, log_ratio (x, self), jump };
  GArray *entries = self->entries;

  if (!isnan (entry.log_ratio) && (entries->len == 0 || entry.x > g_array_index (entries, Entry, entries->len - 1).x))
    g_array_append_val (entries, entry);
}

/* Adds the nodes that lie in `range`, and two more points between each pair. */
static void
add_stretch (BsRatio *self, const GArray *nodes, double jump, BsRange range)
{
  const double *x = (const double *) nodes->data;

  for (guint i = 0; i < nodes->len; i++)
    {
      gboolean last = i + 1 == nodes->len;

      if ((!last && x[i + 1] < range.low) || (i > 0 && x[i - 1] > range.high))
        continue;
      add_entry (self, x[i], jump);
      jump = NAN;
      if (last || x[i] > range.high)
        continue;
      if (bs_nodes_step_is_wide (x[i], x[i + 1]))
        add_entry (self, bs_nodes_middle (x[i], x[i + 1] / 2, TRUE), NAN);
      else
        add_entry (self, x[i] + (x[i + 1] - x[i]) / 3, NAN);
      add_entry (self, x[i] + (x[i + 1] - x[i]) * 2 / 3, NAN);
    }
}

/* Moves `entry` to the turning point between its neighbours. FALSE if there is none. */
static gboolean
find_turn (BsRatio *self, Entry *entry)
{
  double rise = entry->log_ratio - entry[-1].log_ratio, fall = entry->log_ratio - entry[1].log_ratio;
  double low = isnan (entry->jump) ? entry[-1].x : entry->x, high = isnan (entry[1].jump) ? entry[1].x : entry->x;
  BsExtremumSearch search = {
    log_ratio, self, { low, high }, TURN_TOLERANCE * (high - low), .minimum = rise + fall < 0, .whole = self->discrete
  };

  if (!(rise * fall >= 0 && fabs (rise + fall) > LEAST_TURN && isfinite (entry->log_ratio)))
    return FALSE;

  BsRootPoint turn = bs_extremum_find (search, (BsRootPoint){ entry->x, entry->log_ratio });
  *entry = (Entry){ turn.x, turn.value, entry->jump };
  return TRUE;
}

static void
tabulate (BsRatio *self)
{
  g_autoptr (GArray) nodes = bs_nodes_new (&self->classes);
  g_autoptr (GArray) breaks = bs_nodes_breaks (&self->classes);
  BsRange range = { INFINITY, -INFINITY };
  BsSingularTail tails[BS_MAX_SINGULAR_TAILS];
  guint n_turns = 0;

  for (guint j = 0; j < 2; j++)
    {
      range.low = fmin (range.low, bs_density_quantile (self->classes.densities[j], NEGLIGIBLE_TAIL, FALSE));
      range.high = fmax (range.high, bs_density_quantile (self->classes.densities[j], NEGLIGIBLE_TAIL, TRUE));
    }

  self->entries = g_array_new (FALSE, FALSE, sizeof (Entry));
  if (self->discrete)
    add_stretch (self, nodes, NAN, range);
  for (guint i = 0; i + 1 < breaks->len && !self->discrete; i++)
    {
      double low = g_array_index (breaks, double, i);
      g_autoptr (GArray) inside = bs_nodes_inside (nodes, low, g_array_index (breaks, double, i + 1));

      add_stretch (self, inside, low, range);
    }
  for (guint i = 1; i + 1 < self->entries->len; i++)
    n_turns += find_turn (self, &g_array_index (self->entries, Entry, i));
  if (n_turns > MAX_DIRECT_TURNS && !self->discrete && bs_singular_tails_find (&self->classes, tails) == 0)
    self->interpolants = g_new0 (BsInterpolant *, self->entries->len);
}

BsRatio *
bs_ratio_new (const BsClasses *classes, guint positive)
{
  BsRatio *self = g_new0 (BsRatio, 1);

  self->classes = *classes;
  self->positive = positive;
  self->discrete = classes->densities[0]->family->domain != BS_DOMAIN_CONTINUOUS;
  bs_classes_reset_costs (&self->classes);
  if (classes->densities[0]->n_components == 1 && classes->densities[1]->n_components == 1)
    {
      self->normals = bs_normals_new (&self->classes);
      self->terms = bs_nodes_normal_terms (classes, NULL);
    }
  else
    tabulate (self);
  return self;
}

void
bs_ratio_free (BsRatio *self)
{
  for (guint i = 0; self->interpolants != NULL && i < self->entries->len; i++)
    bs_interpolant_free (self->interpolants[i]);
  g_free (self->interpolants);
  g_clear_pointer (&self->normals, bs_normals_free);
  g_clear_pointer (&self->terms, g_array_unref);
  g_clear_pointer (&self->entries, g_array_unref);
  bs_singular_tails_clear (&self->cuts.regions);
  bs_cuts_clear (&self->cuts);
  g_free (self);
}

static double
excess (double x, gpointer data)
{
  const BsRatio *self = data;
  double value = log_ratio (x, data) - self->log_threshold;

  /* A count that is tied, or that neither class has, must still fall on one side. */
  return self->discrete && !(value > 0) ? fmin (value, -G_MINDOUBLE) : value;
}

static double
find_crossing (BsRatio *self, const Entry *entry)
{
  BsRootPoint a = { entry[-1].x, entry[-1].log_ratio - self->log_threshold };
  BsRootPoint b = { entry->x, entry->log_ratio - self->log_threshold };

  if (!isnan (entry->jump))
    return entry->jump;
  if (self->discrete)
    {
      if (b.x - a.x > 1)
        bs_root_narrow (excess, self, &a, &b, 0.9);
      return round (a.x) + 0.5;
    }
  bs_root_narrow (excess, self, &a, &b, CROSSING_TOLERANCE * (a.x > 0 ? MIN (a.x, b.x - a.x) : b.x - a.x));
  return bs_root_boundary (a, b);
}

static const BsRegions *
solve (BsRatio *self)
{
  double log_priors[2] = { 0 };

  if (self->normals != NULL)
    {
      g_array_index (self->terms, BsNormalTerm, 1 - self->positive).log_weight = self->log_threshold;
      return bs_normals_solve (self->normals, (const BsNormalTerm *) self->terms->data, 2);
    }

  bs_cuts_start (&self->cuts, BS_NO_DECISION);
  for (guint i = 0; i < self->entries->len; i++)
    {
      const Entry *entry = &g_array_index (self->entries, Entry, i);
      gboolean above = entry->log_ratio > self->log_threshold;

      if (i == 0 || above != (entry[-1].log_ratio > self->log_threshold))
        bs_cuts_add (&self->cuts, i == 0 ? -INFINITY : find_crossing (self, entry),
                     (int) (above ? self->positive : 1 - self->positive));
    }
  log_priors[1 - self->positive] = self->log_threshold;
  bs_singular_tails_solve (&self->cuts.regions, &self->classes, log_priors);
  return &self->cuts.regions;
}

/* Each class's probability below the crossing before an entry, where the ratio rises for a `sign` of 1. */
static void
measure_crossing (BsRatio *self, guint index, int sign, double below[2])
{
  const Entry *entry = &g_array_index (self->entries, Entry, index);
  BsInterpolant **interpolant = &self->interpolants[index];
  double weights[2];

  weights[self->positive] = sign;
  weights[1 - self->positive] = -sign * exp (self->log_threshold);
  if (*interpolant == NULL && isnan (entry->jump))
    *interpolant = bs_interpolant_new (&self->classes, (BsRange){ entry[-1].x, entry->x });
  if (*interpolant != NULL && bs_interpolant_cross (*interpolant, weights, below))
    return;

  double x = find_crossing (self, entry);
  for (guint j = 0; j < 2; j++)
    below[j] = bs_density_cdf (self->classes.densities[j], x, FALSE);
}

/* Each class's probability of an alarm, as the sum over the crossings of what starts or stops there. */
static void
sum_crossings (BsRatio *self, double rates[2])
{
  const Entry *entries = (const Entry *) self->entries->data;
  double threshold = self->log_threshold, below[2];

  rates[0] = rates[1] = entries[self->entries->len - 1].log_ratio > threshold;
  for (guint i = 1, n = self->entries->len; i < n; i++)
    {
      int sign = (entries[i].log_ratio > threshold) - (entries[i - 1].log_ratio > threshold);

      if (sign == 0)
        continue;
      measure_crossing (self, i, sign, below);
      for (guint j = 0; j < 2; j++)
        rates[j] -= sign * below[j];
    }
}

void
bs_ratio_measure (BsRocPoint *point, gpointer ratio)
{
  BsRatio *self = ratio;
  double rates[2];

  self->log_threshold = point->log_threshold;
  if (self->interpolants != NULL)
    sum_crossings (self, rates);
  else
    {
      const BsRegions *regions = solve (self);

      for (guint j = 0; j < 2; j++)
        rates[j] = bs_regions_mass (regions, (int) self->positive, self->classes.densities[j]);
    }
  point->false_alarm = rates[1 - self->positive];
  point->sensitivity = rates[self->positive];
}
