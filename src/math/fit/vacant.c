#include "math/fit/vacant.h"

#include "math/decide/line/cuts.h"
#include "math/fit/confine.h"

#define STRETCH_ROUNDING 1e-6

/* The first columns of `vacant` with one feature. With two, a point takes the place of them all. */
enum
{
  LOW,
  HIGH,
  ACTION,
  HEIR,
};

guint
bs_vacant_columns (guint n_features)
{
  return n_features == 1 ? HEIR + 1 : 2;
}

static double
outcome_code (double outcome)
{
  return isfinite (outcome) ? outcome : -1;
}

BsRows *
bs_vacant_select (const BsRows *all, const double *outcomes, guint n_factors)
{
  guint width = all->n_columns - n_factors;
  GArray *own = g_array_new (FALSE, FALSE, sizeof (double));

  for (gsize row = 0; row < all->n_rows; row++)
    {
      gboolean same = TRUE;

      for (guint f = 0; same && f < n_factors; f++)
        same = bs_rows_at (all, row)[width + f] == outcome_code (outcomes[f]);
      if (same)
        g_array_append_vals (own, bs_rows_at (all, row), width);
    }
  return bs_rows_from_array (own, width);
}

/* The priors or the costs may have changed, and a region that has grown past its stretch may hold rows. */
BsRegions *
bs_vacant_give_away (const BsInputs *self, const BsRegions *regions, const BsClasses *classes)
{
  BsRange within = bs_inputs_within (self, 0);
  g_auto (BsCuts) cuts = { 0 };

  for (guint i = 0; i < regions->n; i++)
    {
      int action = regions->actions[i];

      for (gsize row = 0; row < self->vacant->n_rows; row++)
        {
          const double *saved = bs_rows_at (self->vacant, row);
          BsRange stretch = bs_range_pad ((BsRange){ bs_transform_apply (*self->scales, saved[LOW]),
                                                     bs_transform_apply (*self->scales, saved[HIGH]) },
                                          STRETCH_ROUNDING);

          if (regions->actions[i] == saved[ACTION] && fmax (regions->edges[i], within.low) >= stretch.low
              && fmin (regions->edges[i + 1], within.high) <= stretch.high
              && saved[HEIR] >= (classes->can_reject ? BS_REJECT : 0) && saved[HEIR] < classes->n)
            action = (int) saved[HEIR];
        }
      bs_cuts_add (&cuts, regions->edges[i], action);
    }
  return bs_cuts_to_regions (&cuts);
}

/* An outcome that is not known counts as one more. */
static double
count_combinations (const BsFactors *factors)
{
  double count = 1;

  for (guint f = 0; f < bs_factors_count (factors); f++)
    count *= factors->tables[f][0]->n_values + 1;
  return count;
}

static gboolean
can_list_vacant (const BsInputs *self, guint n_features)
{
  return n_features <= 2
         && count_combinations (self->factors)
                <= (n_features == 1 ? BS_MAX_COMBINATIONS : BS_MAX_COMBINATIONS_IN_SPACE);
}

gboolean
bs_inputs_need_rows (const BsInputs *self, const BsClasses *classes)
{
  return self->confined && self->subsamples[0] && !can_list_vacant (self, classes->densities[0]->n_features);
}

/* The first columns of `vacant` for one decider, on the scales. NULL for none. */
static BsRows *
find_vacant (const BsInputs *self, const BsDecider *decider)
{
  if (!decider->regions)
    return decider->vacancies ? bs_vacancies_points (decider->vacancies) : NULL;

  g_autoptr (BsDecider) plain = bs_decider_new (&decider->classes, &decider->rule, NULL);
  BsRange within = bs_inputs_within (self, 0);
  g_autoptr (BsRegions) regions = bs_regions_confine (plain->regions, within);
  GArray *values = g_array_new (FALSE, FALSE, sizeof (double));

  for (guint i = 0; i < regions->n; i++)
    {
      double row[] = { [LOW] = fmax (regions->edges[i], within.low),
                       [HIGH] = fmin (regions->edges[i + 1], within.high),
                       [ACTION] = regions->actions[i],
                       [HEIR] = 0 };

      row[HEIR] = bs_regions_action_at (decider->regions, row[HIGH]);
      if (row[HEIR] != row[ACTION])
        g_array_append_vals (values, row, G_N_ELEMENTS (row));
    }
  return bs_rows_from_array (values, bs_vacant_columns (1));
}

BsRows *
bs_inputs_list_vacant (const BsInputs *self, const BsClasses *classes, const BsRule *rule)
{
  guint d = classes->densities[0]->n_features, n_factors = bs_factors_count (self->factors);
  double outcomes[BS_MAX_FEATURES];

  /* One feature alone keeps its regions instead. */
  if (!self->confined || !can_list_vacant (self, d) || (d == 1 && !n_factors))
    return NULL;

  GArray *values = g_array_new (FALSE, FALSE, sizeof (double));
  for (guint combination = 0; combination < count_combinations (self->factors); combination++)
    {
      for (guint f = 0, rest = combination, n; f < n_factors; f++, rest /= n + 1)
        {
          n = self->factors->tables[f][0]->n_values;
          outcomes[f] = rest % (n + 1) < n ? (double) (rest % (n + 1)) : NAN;
        }

      g_autoptr (BsDecider) decider = n_factors ? bs_inputs_combination_decider_new (self, classes, outcomes)
                                                : bs_inputs_decider_new (self, classes, rule, NULL);
      g_autoptr (BsRows) points = find_vacant (self, decider);
      for (gsize row = 0; points && row < points->n_rows; row++)
        {
          const double *own = bs_rows_at (points, row);

          bs_append_double (values, bs_transform_invert (self->scales[0], own[0]));
          bs_append_double (values, bs_transform_invert (self->scales[d - 1], own[1]));
          g_array_append_vals (values, own + 2, points->n_columns - 2);
          for (guint f = 0; f < n_factors; f++)
            bs_append_double (values, outcome_code (outcomes[f]));
        }
    }
  return bs_rows_from_array (values, bs_vacant_columns (d) + n_factors);
}
