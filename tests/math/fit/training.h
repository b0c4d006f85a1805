/* Synthetic labelled rows for the tests and the benchmark. */
#pragma once

#include "math/fit/counted.h"

static inline void
clear_training (BsTraining *training)
{
  for (guint j = 0; j < training->n; j++)
    bs_rows_unref (training->rows[j]);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (BsTraining, clear_training)

static inline void
clear_classes (BsClasses *classes)
{
  for (guint j = 0; j < classes->n; j++)
    bs_density_unref (classes->densities[j]);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (BsClasses, clear_classes)

static inline BsRows *
draw_rows (const BsFamily *family, guint d, const double *values, guint n_values, gsize n, guint32 seed)
{
  g_autoptr (BsDensity) density = bs_density_new (family, d, values, n_values, NULL, NULL);
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  BsRows *rows = bs_rows_new (n, d, NULL);

  for (gsize i = 0; i < n; i++)
    bs_density_draw (density, random, rows->values + i * d);
  return rows;
}

/* Classes of SD 1 whose means are `gap` apart. */
static inline BsTraining
normal_training (guint n_classes, gsize n_each, double gap, guint32 seed)
{
  BsTraining training = { n_classes };

  for (guint j = 0; j < n_classes; j++)
    {
      training.rows[j] = draw_rows (&bs_family_normal, 1, (double[]){ gap * j, 1 }, 2, n_each, seed * 32 + j);
      training.names[j] = "class";
    }
  return training;
}

/* With equal priors and 0-1 loss. */
static inline BsClasses
fit_classes (const BsTraining *training, BsFitSettings settings)
{
  BsClasses classes = { training->n };
  g_autoptr (GError) error = NULL;

  if (!bs_fit (training, &settings, classes.densities, NULL, &error))
    g_error ("%s", error->message);
  for (guint j = 0; j < classes.n; j++)
    classes.priors[j] = 1.0 / classes.n;
  bs_classes_reset_costs (&classes);
  return classes;
}
