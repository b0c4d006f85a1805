/* The cut of least risk on the rows, and on bootstrap resamples of them, by branch and bound.
 *
 * The sorted values are halved again and again. A resample is never written out: the rows that it draws from a block
 * are split between the halves by a binomial draw, which gives exactly the multinomial counts of drawing with
 * replacement. A block is split only if it could hold a better cut than the best so far. Each block's draw is seeded by
 * its place, so the resample is the same whichever blocks are visited. */
#include "math/fit/empirical.h"
#include "math/numeric/sort.h"

#include <gsl/gsl_randist.h>
#include <gsl/gsl_statistics_double.h>

#define RESAMPLES_A_TASK 20
/* Of many rows, the resamples' cuts spread over thousands. So once a resample has made enough blocks, it splits none
 * that is a small share of the rows, and a wide binomial is drawn as a normal. That moves the interval's ends about as
 * much as another seed would. */
#define MANY_ROWS 100000
#define ENOUGH_BLOCKS 200
#define SMALL_SHARE 0.001
#define WIDE_VARIANCE 10
#define RATE_ROUNDING 1e-12 /* So that 19 of 20 rows reach 95%. */

typedef struct
{
  const BsEmpirical *rows;
  double steps[2];  /* How much the risk changes when one row of each class passes below the cut. */
  double tolerance; /* Risks as close as this are tied. */
  guint64 resample; /* 0 for the rows themselves. */
  guint few_rows;   /* See SMALL_SHARE. 0 finds the very best cut. */
} Search;

typedef struct
{
  guint begin, end;          /* Among the distinct values. */
  guint before[2], count[2]; /* Each class's rows below the block and in it. */
} Block;

/* A cut, by the rows of each class below it. */
typedef struct
{
  guint before[2];
  double score; /* The risk, less that of deciding the upper class everywhere. */
} Choice;

/* SplitMix64 (Steele, Lea and Flood 2014). Unlike GSL's own generators, it is seeded at no cost. */
static guint64
next_bits (guint64 *state)
{
  guint64 z = *state += G_GUINT64_CONSTANT (0x9e3779b97f4a7c15);

  z = (z ^ (z >> 30)) * G_GUINT64_CONSTANT (0xbf58476d1ce4e5b9);
  z = (z ^ (z >> 27)) * G_GUINT64_CONSTANT (0x94d049bb133111eb);
  return z ^ (z >> 31);
}

static double
next_uniform (void *state)
{
  return (double) (next_bits (state) >> 11) * 0x1p-53;
}

static unsigned long
next_word (void *state)
{
  return next_bits (state) >> 32;
}

static const gsl_rng_type split_mix = { "splitmix64", G_MAXUINT32, 0, sizeof (guint64), NULL, next_word, next_uniform };

static guint
draw_binomial (const Search *search, const gsl_rng *random, double p, guint n)
{
  double variance = n * p * (1 - p);

  if (!search->few_rows || variance < WIDE_VARIANCE)
    return gsl_ran_binomial (random, p, n);

  double draw = n * p + 0.5 + gsl_ran_gaussian_ziggurat (random, sqrt (variance));
  return (guint) CLAMP (draw, 0, n);
}

static Block
whole (const BsEmpirical *rows)
{
  return (Block){ 0, rows->n_values, { 0, 0 }, { rows->before[0][rows->n_values], rows->before[1][rows->n_values] } };
}

static void
split (const Search *search, Block block, Block halves[2])
{
  guint middle = (block.begin + block.end) / 2;
  guint64 place = search->resample + middle, state = next_bits (&place);
  gsl_rng random = { &split_mix, &state };

  halves[0] = halves[1] = block;
  halves[0].end = halves[1].begin = middle;
  for (guint c = 0; c < 2; c++)
    {
      const guint *before = search->rows->before[c];
      guint left = before[middle] - before[block.begin], all = before[block.end] - before[block.begin];

      if (search->resample && left)
        left = left == all ? block.count[c] : draw_binomial (search, &random, (double) left / all, block.count[c]);
      halves[0].count[c] = left;
      halves[1].count[c] -= left;
      halves[1].before[c] += left;
    }
}

static Choice
choice_before (const Search *search, const Block *block)
{
  return (Choice){ { block->before[0], block->before[1] },
                   search->steps[0] * block->before[0] + search->steps[1] * block->before[1] };
}

static guint
rank (const Choice *choice)
{
  return choice->before[0] + choice->before[1];
}

static gboolean
beats (const Search *search, const Choice *choice, const Choice *best)
{
  return choice->score < best->score + (rank (choice) < rank (best) ? search->tolerance : -search->tolerance);
}

static gboolean
is_promising (const Search *search, const Block *block, const Choice *best)
{
  Choice bound = choice_before (search, block);

  for (guint c = 0; c < 2; c++)
    bound.score += MIN (search->steps[c], 0) * block->count[c];
  return block->end - block->begin > 1 && block->count[0] + block->count[1] > 1 && beats (search, &bound, best);
}

/* Breadth first, so that a good cut is known before small blocks are tried. The score is ∞ if there is no cut. */
static Choice
find_best (const Search *search)
{
  g_autoptr (GArray) queue = g_array_sized_new (FALSE, FALSE, sizeof (Block), 2048);
  Block root = whole (search->rows);
  Choice best = { .score = INFINITY };

  g_array_append_val (queue, root);
  for (guint i = 0; i < queue->len; i++)
    {
      Block block = g_array_index (queue, Block, i), halves[2];

      if (!is_promising (search, &block, &best)
          || (queue->len > ENOUGH_BLOCKS && block.count[0] + block.count[1] < search->few_rows))
        continue;
      split (search, block, halves);

      Choice choice = choice_before (search, &halves[1]);
      if (rank (&choice) > 0 && rank (&choice) < root.count[0] + root.count[1] && beats (search, &choice, &best))
        best = choice;
      g_array_append_vals (queue, halves, 2);
    }
  return best;
}

/* The value of the row that has `index` rows before it. */
static double
value_at (const Search *search, guint index)
{
  Block block = whole (search->rows), halves[2];

  while (block.end - block.begin > 1)
    {
      split (search, block, halves);
      block = halves[index >= halves[1].before[0] + halves[1].before[1]];
    }
  return search->rows->values[block.begin];
}

static double
midpoint (const Search *search, const Choice *choice)
{
  return isinf (choice->score) ? NAN : (value_at (search, rank (choice) - 1) + value_at (search, rank (choice))) / 2;
}

static Search
make_search (const BsEmpirical *self, const BsClasses *classes, guint below)
{
  Search search = { self };

  for (guint c = 0; c < 2; c++)
    {
      double swing = classes->priors[c] * (classes->loss[below][c] - classes->loss[!below][c]);

      search.steps[c] = swing / whole (self).count[c];
      search.tolerance += 1e-15 * fabs (swing);
    }
  search.tolerance += G_MINDOUBLE;
  return search;
}

/* The better of the two decisions for all rows. A tie goes to the later class. */
static BsEmpiricalCut
no_cut (const BsClasses *classes)
{
  double risks[2];

  for (guint i = 0; i < 2; i++)
    risks[i] = classes->priors[0] * classes->loss[i][0] + classes->priors[1] * classes->loss[i][1];

  guint always = risks[1] <= risks[0];
  return (BsEmpiricalCut){ NAN, always, classes->priors[!always], risks[always] };
}

/* `before` counts each class's rows below the cut. */
static BsEmpiricalCut
judge_cut (const BsEmpirical *self, const BsClasses *classes, double cut, guint below, const guint *before)
{
  BsEmpiricalCut found = { cut, below };

  for (guint c = 0; c < 2; c++)
    {
      double count = whole (self).count[c], under = before[c] / count, over = (count - before[c]) / count;

      found.error += classes->priors[c] * (c == below ? over : under);
      found.risk += classes->priors[c] * (under * classes->loss[below][c] + over * classes->loss[!below][c]);
    }
  return found;
}

BsEmpiricalCut
bs_empirical_cut (const BsEmpirical *self, const BsClasses *classes)
{
  BsEmpiricalCut best = no_cut (classes);

  for (guint turn = 0; turn < 2 && self->n_values > 1; turn++)
    {
      guint below = self->lower ^ turn;
      Search search = make_search (self, classes, below);
      Choice choice = find_best (&search);
      BsEmpiricalCut found = judge_cut (self, classes, midpoint (&search, &choice), below, choice.before);

      if (found.risk < best.risk + (found.cut < best.cut ? search.tolerance : -search.tolerance))
        best = found;
    }
  return best;
}

BsEmpiricalCut
bs_empirical_cut_by_rule (const BsEmpirical *self, const BsClasses *classes, const BsRule *rule)
{
  if (rule->kind == BS_RULE_BEST_CUT)
    return bs_empirical_cut (self, classes);

  const Block all = whole (self);
  guint own = rule->kind == BS_RULE_SPECIFICITY ? !rule->positive : rule->positive, best = 0;
  gboolean youden = rule->kind == BS_RULE_YOUDEN;
  double needed = youden ? 0 : rule->rate * all.count[own] * (1 - RATE_ROUNDING);
  gint64 most = -1;

  for (guint i = 1; i < self->n_values; i++)
    {
      gint64 hits[2];

      for (guint c = 0; c < 2; c++)
        hits[c] = c == self->lower ? self->before[c][i] : all.count[c] - self->before[c][i];

      /* In whole numbers: the sum of the two rates, or else the other class's hits and then its own. */
      gint64 merit =
          youden ? hits[0] * all.count[1] + hits[1] * all.count[0] : hits[!own] * (all.count[own] + 1) + hits[own];
      if ((double) hits[own] >= needed && merit > most)
        {
          most = merit;
          best = i;
        }
    }
  if (!best)
    return judge_cut (self, classes, NAN, youden ? no_cut (classes).below : own, all.count);
  return judge_cut (self, classes, (self->values[best - 1] + self->values[best]) / 2, self->lower,
                    (guint[]){ self->before[0][best], self->before[1][best] });
}

typedef struct
{
  Search search;
  guint32 seed;
  BsProgress *progress;
  double cuts[BS_N_RESAMPLES];
} Bootstrap;

static void
resample (guint task, gpointer data)
{
  Bootstrap *bootstrap = data;
  Search search = bootstrap->search;
  guint first = task * RESAMPLES_A_TASK;

  if (!bs_progress_report (bootstrap->progress, (double) first / BS_N_RESAMPLES))
    return;
  for (guint i = first; i < first + RESAMPLES_A_TASK; i++)
    {
      guint64 state = (guint64) bootstrap->seed << 32 | i;

      search.resample = next_bits (&state) | 1;

      Choice choice = find_best (&search);
      bootstrap->cuts[i] = midpoint (&search, &choice);
    }
}

gboolean
bs_empirical_cut_interval (const BsEmpirical *self, const BsClasses *classes, guint below, guint32 seed,
                           BsRange *interval, BsProgress *progress)
{
  Bootstrap bootstrap = { make_search (self, classes, below), seed, progress };
  double *cuts = bootstrap.cuts;
  guint n = 0, n_rows = whole (self).count[0] + whole (self).count[1];

  bootstrap.search.few_rows = n_rows >= MANY_ROWS ? (guint) (SMALL_SHARE * n_rows) : 0;
  bs_parallel_for (BS_N_RESAMPLES / RESAMPLES_A_TASK, resample, &bootstrap);
  for (guint i = 0; i < BS_N_RESAMPLES; i++)
    if (!isnan (cuts[i]))
      cuts[n++] = cuts[i];
  bs_sort (cuts, n);
  interval->low = n ? gsl_stats_quantile_from_sorted_data (cuts, 1, n, 0.025) : NAN;
  interval->high = n ? gsl_stats_quantile_from_sorted_data (cuts, 1, n, 0.975) : NAN;
  return !bs_progress_cancelled (progress);
}
