/* Lines of sight among synthetic classes of three features, whose regions are known. */
#include "math/decide/space/sight.h"

#define D 3

/* Normals about these places on the first axis, with these SDs along it and 1 across it. */
static BsClasses
make_classes (guint n, const double *means, const double *sds)
{
  BsClasses classes = { n };

  for (guint k = 0; k < n; k++)
    {
      const double values[] = { means[k], 0, 0, sds[k] * sds[k], 0, 0, 0, 1, 0, 0, 0, 1 };

      classes.densities[k] = bs_density_new (&bs_family_normal, D, values, G_N_ELEMENTS (values), NULL, NULL);
      classes.priors[k] = 1.0 / n;
    }
  bs_classes_reset_costs (&classes);
  return classes;
}

/* Each class has one row, at `places` on the first axis. */
static int
decide (const BsClasses *classes, const double *places, double x)
{
  const double point[] = { x, 0.5, -1 };
  BsRows *rows[BS_MAX_CLASSES];
  BsClassPosterior at;
  BsWeights weights;

  for (guint k = 0; k < classes->n; k++)
    rows[k] = bs_rows_new (1, D, (double[]){ places[k], -1, 2 });
  bs_weights_init (&weights, classes);
  bs_classes_posterior (classes, point, &at);

  int action = bs_sight_amend (&weights, rows, point, at.action);
  for (guint k = 0; k < classes->n; k++)
    bs_rows_unref (rows[k]);
  return action;
}

static void
free_classes (BsClasses *classes)
{
  for (guint k = 0; k < classes->n; k++)
    bs_density_unref (classes->densities[k]);
}

/* The first class has a slab only 0.001 thick, which parts the second's region in two. */
static void
test_thin_wall (void)
{
  BsClasses classes = make_classes (2, (double[]){ 0, 3 }, (double[]){ 1e-4, 1 });

  g_assert_cmpint (decide (&classes, (double[]){ 0, 3 }, 0.1), ==, 1);
  g_assert_cmpint (decide (&classes, (double[]){ 0, 3 }, -0.7), ==, 0);
  g_assert_cmpint (decide (&classes, (double[]){ 0, -2 }, -0.7), ==, 1);
  g_assert_cmpint (decide (&classes, (double[]){ -2, 3 }, -0.7), ==, 1);
  bs_classes_set_reject_cost (&classes, 0.1);
  g_assert_cmpint (decide (&classes, (double[]){ 0, 3 }, -0.7), ==, BS_REJECT);
  free_classes (&classes);
}

/* From the left the densities decide 2, 1, 0, 1 and 2. At −12 it is 2, and at −1 it is 1. */
static void
test_region_behind_a_region (void)
{
  BsClasses classes = make_classes (3, (double[]){ 0, 2, 8 }, (double[]){ 0.1, 1, 3 });

  g_assert_cmpint (decide (&classes, (double[]){ 0, 2, 8 }, -12), ==, 0);
  g_assert_cmpint (decide (&classes, (double[]){ 0, -1, 8 }, -12), ==, 1);
  g_assert_cmpint (decide (&classes, (double[]){ 0, 2, -15 }, -12), ==, 2);
  free_classes (&classes);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/sight/thin-wall", test_thin_wall);
  g_test_add_func ("/sight/region-behind-a-region", test_region_behind_a_region);
  return g_test_run ();
}
