#include "math/decide/line/normals.h"

#include "math/decide/joint.h"
#include "math/decide/line/cuts.h"

#include <float.h>

#define SLIVER 1e-14 /* Of the least SD. A narrower region is rounding. */

/* What one action saves over another. */
typedef struct
{
  guint32 owners; /* A bit for each class for which it is the cheaper. */
  guint owner;    /* The last of them, and what is saved on it. */
  double log_saving;
} Saving;

/* Whether one action beats another: `wins` far to the left, and the opposite after each root. */
typedef struct
{
  gboolean known, wins;
  double roots[2];
} Comparison;

struct _BsNormals
{
  BsWeights weights;
  gboolean pairwise;
  Saving *savings; /* [action][rival], as are the comparisons. */
  Comparison *comparisons;
  guint32 present; /* A bit for each class that has a term. */
  const BsNormalTerm *single[BS_MAX_CLASSES];
  BsCuts cuts;
};

static Saving
find_saving (const BsWeights *weights, guint action, guint rival)
{
  Saving found = { 0 };
  double last = 1;

  for (guint j = 0; j < weights->n; j++)
    {
      double saving = bs_weights_cost (weights, rival, j) - bs_weights_cost (weights, action, j);

      if (saving > 0)
        {
          found.owners |= 1U << j;
          found.owner = j;
          last = saving;
        }
    }
  found.log_saving = log (last);
  return found;
}

static gboolean
has_one_owner (const Saving *saving)
{
  return saving->owners == 1U << saving->owner;
}

BsNormals *
bs_normals_new (const BsClasses *costs)
{
  BsNormals *self = g_new0 (BsNormals, 1);
  gsize n;

  bs_weights_init (&self->weights, costs);
  n = self->weights.n_actions;
  self->savings = g_new (Saving, n * n);
  self->comparisons = g_new (Comparison, n * n);
  self->pairwise = TRUE;
  for (guint action = 0; action < n; action++)
    for (guint rival = 0; rival < action && self->pairwise; rival++)
      {
        Saving *won = &self->savings[action * n + rival], *lost = &self->savings[rival * n + action];

        *won = find_saving (&self->weights, action, rival);
        *lost = find_saving (&self->weights, rival, action);
        self->pairwise = won->owners == 0 || lost->owners == 0 || (has_one_owner (won) && has_one_owner (lost));
      }
  return self;
}

void
bs_normals_free (BsNormals *self)
{
  g_free (self->savings);
  g_free (self->comparisons);
  bs_cuts_clear (&self->cuts);
  g_free (self);
}

/* Where `narrow`, with `log_odds` on its side, exceeds `wide`. In the standard score u of the narrower, with r the
 * ratio of the SDs and d the distance in wide SDs, that is where (1 − r²) u² + 2 r d u − d² − 2 k < 0. The roots are
 * taken without cancellation, and in units of a large d, because d² can reach 1e400. */
static Comparison
cross (const BsNormalTerm *narrow, const BsNormalTerm *wide, double log_odds, double noise, gboolean wins_ties)
{
  double gap = wide->mean - narrow->mean, r = narrow->sd / wide->sd, d = gap / wide->sd;
  double a = (wide->sd - narrow->sd) / wide->sd * (1 + r), unit = fabs (d) > BS_MAX_NUMBER ? fabs (d) : 1, discriminant,
         q;
  double log_spread = log1p ((wide->sd - narrow->sd) / narrow->sd), k = log_odds + log_spread, first, second;
  Comparison comparison = { TRUE, FALSE, { INFINITY, INFINITY } };

  if (a == 0)
    {
      comparison.wins = gap != 0 ? gap > 0 : fabs (k) > noise ? k > 0 : wins_ties;
      if (gap != 0)
        comparison.roots[0] = (narrow->mean + wide->mean) / 2 + narrow->sd * k / gap * wide->sd;
      return comparison;
    }

  /* Curves that touch to within rounding do not cross. */
  d /= unit;
  k = k / unit / unit;
  discriminant = d * d + 2 * k * a;
  if (discriminant * unit <= 2 * a * (log_odds == 0 ? 0 : noise + 2 * DBL_EPSILON * log_spread))
    return comparison;

  q = -(r * d + copysign (sqrt (discriminant), d));
  first = narrow->mean + narrow->sd * unit * (q / a);
  second = narrow->mean - narrow->sd * unit * ((d * d + 2 * k) / q);
  comparison.roots[0] = MIN (first, second);
  comparison.roots[1] = MAX (first, second);

  /* A peak narrower than the spacing of doubles must not be cut through its middle. */
  for (guint i = 0; i < 2; i++)
    if (comparison.roots[i] == narrow->mean && narrow->mean + narrow->sd == narrow->mean && d * d + 2 * k > 0)
      comparison.roots[i] = nextafter (narrow->mean, i == 0 ? -INFINITY : INFINITY);
  return comparison;
}

/* For `action` after `rival`. */
static Comparison
compare (const BsNormals *self, guint action, guint rival)
{
  guint n = self->weights.n_actions;
  const Saving *won = &self->savings[action * n + rival], *lost = &self->savings[rival * n + action];
  const BsNormalTerm *own = self->single[won->owner], *other = self->single[lost->owner];
  gboolean wins_ties = action < self->weights.n;
  gboolean gains = (won->owners & self->present) != 0, loses = (lost->owners & self->present) != 0;
  double log_odds, noise;
  Comparison comparison;

  if (!gains || !loses)
    return (Comparison){ TRUE, gains || (!loses && wins_ties), { INFINITY, INFINITY } };

  log_odds = (own->log_weight - other->log_weight) + (won->log_saving - lost->log_saving);
  noise = 2 * DBL_EPSILON
          * (fabs (own->log_weight) + fabs (other->log_weight) + fabs (won->log_saving) + fabs (lost->log_saving));
  if (own->sd <= other->sd)
    return cross (own, other, log_odds, noise, wins_ties);
  comparison = cross (other, own, -log_odds, noise, !wins_ties);
  comparison.wins = !comparison.wins;
  return comparison;
}

/* Whether `action` beats `rival` just after `x`. Lowers `next` to their next crossing. */
static gboolean
beats (BsNormals *self, guint action, guint rival, double x, double *next)
{
  guint later = MAX (action, rival), earlier = MIN (action, rival);
  Comparison *comparison = &self->comparisons[later * self->weights.n_actions + earlier];
  gboolean wins;

  if (!comparison->known)
    *comparison = compare (self, later, earlier);
  wins = comparison->wins == (action == later);
  for (guint i = 0; i < 2; i++)
    if (comparison->roots[i] <= x)
      wins = !wins;
    else
      *next = MIN (*next, comparison->roots[i]);
  return wins;
}

/* Follows the lower envelope of the risks from one crossing to the next. */
static void
solve_closed (BsNormals *self, double sliver)
{
  guint n = self->weights.n_actions;
  double x = -INFINITY, start = -INFINITY;

  for (guint i = 0; i < n * n; i++)
    self->comparisons[i].known = FALSE;

  while (x < INFINITY)
    {
      double next = INFINITY, any = INFINITY;
      gboolean unbeaten = TRUE;
      guint best = 0;

      for (guint action = 1; action < n; action++)
        if (beats (self, action, best, x, &any))
          best = action;
      for (guint rival = 0; rival < n; rival++)
        if (rival != best && !beats (self, best, rival, x, &next))
          unbeaten = FALSE;

      /* Where three curves meet, rounding can leave a sliver, or no winner until the next crossing of any two. */
      if (!unbeaten)
        for (guint action = 1; action < n; action++)
          for (guint rival = 0; rival < action; rival++)
            beats (self, action, rival, x, &next);
      bs_cuts_add (&self->cuts, start, bs_weights_name (&self->weights, best));
      if (next - x > sliver)
        start = next;
      x = next;
    }
}

const BsRegions *
bs_normals_solve (BsNormals *self, const BsNormalTerm *terms, guint n_terms)
{
  double least_sd = INFINITY;

  self->present = 0;
  for (guint k = 0; k < n_terms; k++)
    if (terms[k].log_weight > -INFINITY)
      {
        if (!self->pairwise || (self->present >> terms[k].owner & 1))
          return NULL;
        self->present |= 1U << terms[k].owner;
        self->single[terms[k].owner] = &terms[k];
        least_sd = MIN (least_sd, terms[k].sd);
      }

  bs_cuts_start (&self->cuts, BS_NO_DECISION);
  if (self->present != 0)
    solve_closed (self, SLIVER * least_sd);
  return &self->cuts.regions;
}
