#include "model/shares.h"

#include <float.h>

/* Documents take a sum this close to 1 as it is. */
#define SUM_TOLERANCE 1e-12

static double *
share_at (BsShares self, gsize index)
{
  return self.values + index * self.stride;
}

/* The shares that are not held divide `rest` in proportion. */
static void
divide_rest (BsShares self, const gboolean *held, double rest)
{
  double total = 0;
  guint n_free = 0;

  for (guint k = 0; k < self.n; k++)
    if (!held[k])
      {
        total += *share_at (self, k);
        n_free++;
      }
  for (guint k = 0; k < self.n; k++)
    if (!held[k])
      *share_at (self, k) = rest * (total > 0 ? *share_at (self, k) / total : 1.0 / n_free);
}

void
bs_shares_set (BsShares self, guint index, double value)
{
  g_autofree gboolean *held = g_new0 (gboolean, self.n);

  held[index] = TRUE;
  divide_rest (self, held, 1 - value);
  *share_at (self, index) = self.n > 1 ? value : 1;
}

/* After 0.5 and 0.3 that is 0.2, and not its neighbour among the doubles. */
static double
rest_after (double sum)
{
  double rest = fmax (1 - sum, 0), decimal = round (rest * 1e12) / 1e12;

  return fabs (decimal - rest) <= 2 * DBL_EPSILON ? decimal : rest;
}

static void
remember (BsView *view, BsTypedShare latest)
{
  guint end = 0;

  while (end < view->n_typed && (view->typed[end].set != latest.set || view->typed[end].index != latest.index))
    end++;
  if (end == view->n_typed && view->n_typed < BS_MAX_TYPED_SHARES)
    view->n_typed++;
  memmove (view->typed + 1, view->typed, MIN (end, view->n_typed - 1) * sizeof *view->typed);
  view->typed[0] = latest;
}

/* A share that has moved since it was typed, as in a drag, no longer counts as typed. */
static void
keep_typed (BsShares self, const BsView *view, int set)
{
  g_autofree gboolean *held = g_new0 (gboolean, self.n);
  double sum = 0;
  guint n_free = self.n;

  for (const BsTypedShare *typed = view->typed; typed < view->typed + view->n_typed; typed++)
    {
      if (typed->set != set || typed->index >= self.n || *share_at (self, typed->index) != typed->value)
        continue;

      double excess = sum + typed->value - 1;
      if (excess > SUM_TOLERANCE || (n_free == 1 && excess < -SUM_TOLERANCE))
        break;
      held[typed->index] = TRUE;
      sum += typed->value;
      n_free--;
    }
  divide_rest (self, held, rest_after (sum));
}

gboolean
bs_change_share (BsChange *change, int set, BsShares shares, guint index, GError **error)
{
  double value = change->input.value;

  if (!(value >= 0 && value <= 1))
    return bs_fail (error, _ ("a probability must be between 0 and 1"));
  if (!change->input.typed)
    {
      bs_shares_set (shares, index, value);
      return TRUE;
    }
  remember (&change->view, (BsTypedShare){ set, index, value });
  if (*share_at (shares, index) != value)
    {
      *share_at (shares, index) = value;
      keep_typed (shares, &change->view, set);
    }
  return TRUE;
}
