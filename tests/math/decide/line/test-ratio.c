#include "math/decide/roc.h"
#include "problems.h"

#include <gsl/gsl_cdf.h>

/* Each class has one sample in each of many far-apart places, so every place repeats the problem of two normals 1 SD
 * apart, and each threshold is crossed hundreds of times. */
static void
test_many_crossings (void)
{
  g_autoptr (Problem) problem = problem_new ();

  for (; problem->n < 2; problem->n++)
    {
      g_autoptr (BsRows) samples = bs_rows_new (120, 1, NULL);

      for (guint i = 0; i < samples->n_rows; i++)
        samples->values[i] = 30.0 * i + problem->n;
      problem->densities[problem->n] = bs_density_new (&bs_family_kde, 1, (double[]){ 1 }, 1, samples, NULL);
    }
  for (guint positive = 0; positive < 2; positive++)
    {
      g_autoptr (GArray) curve = bs_roc_curve (problem, positive);

      g_assert_cmpuint (curve->len, >, 20);
      for (guint i = 0; i < curve->len; i++)
        {
          BsRocPoint point = g_array_index (curve, BsRocPoint, i);

          assert_near (point.sensitivity, normal_tail (gsl_cdf_ugaussian_Qinv (point.false_alarm) - 1), 0, 1e-11);
        }
      assert_close (bs_roc_area (problem, positive, NULL), normal_tail (-1 / G_SQRT2), 1e-9);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/ratio/many-crossings", test_many_crossings);
  return g_test_run ();
}
