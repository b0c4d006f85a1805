#include "problems.h"
#include "support/close.h"

/* Duda, Hart and Stork, section 2.6: x₂ = 3.514 − 1.125 x₁ + 0.1875 x₁². */
static void
test_textbook_parabola (void)
{
  g_auto (Problem) problem = { 0 };

  add_normal (&problem, 0.5, 3, 6, 0.5, 0, 2);
  add_normal (&problem, 0.5, 3, -2, 2, 0, 2);
  BsConic conic = bs_conic_between (&problem);
  g_assert_cmpint (conic.kind, ==, BS_CONIC_PARABOLA);
  g_assert_true (conic.xy == 0 && conic.yy == 0);
  assert_close (-conic.xx / conic.y, 0.1875, 1e-14);
  assert_close (-conic.x / conic.y, -1.125, 1e-14);
  assert_near (-conic.constant / conic.y, 3.514, 0, 5e-4);
}

static void
test_kinds (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  /* The second class, against a standard normal. */
  static const struct
  {
    double prior, x, y, xx, yy;
    BsConicKind kind;
  } cases[] = {
    { 0.5, 0, 0, 1, 1, BS_CONIC_NONE },
    { 0.9, 0, 0, 2, 2, BS_CONIC_NONE },
    { 0.9, 0, 0, 2, 1, BS_CONIC_NONE },
    { 0, 1, 0, 1, 1, BS_CONIC_NONE },
    { 0.3, 1, 2, 1, 1, BS_CONIC_LINE },
    { 0.5, 1, 0, 4, 1, BS_CONIC_PARALLEL_LINES },
    { 0.5, 0, 0, 4, 0.25, BS_CONIC_CROSSING_LINES },
    { 0.5, 0, 1, 4, 1, BS_CONIC_PARABOLA },
    { 0.5, 1, 1, 4, 4, BS_CONIC_CIRCLE },
    { 0.5, 1, 1, 0.5, 0.1, BS_CONIC_ELLIPSE },
    { 0.4, 0, 0, 4, 0.25, BS_CONIC_HYPERBOLA },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_auto (Problem) problem = { 0 };
      add_normal (&problem, 1 - cases[i].prior, 0, 0, 1, 0, 1);
      add_normal (&problem, cases[i].prior, cases[i].x, cases[i].y, cases[i].xx, 0, cases[i].yy);
      g_assert_cmpint (bs_conic_between (&problem).kind, ==, cases[i].kind);
      for (guint k = 0; k < 20; k++)
        {
          g_auto (Problem) image = random_image (random, &problem);
          g_assert_cmpint (bs_conic_between (&image).kind, ==,
                           cases[i].kind == BS_CONIC_CIRCLE ? BS_CONIC_ELLIPSE : cases[i].kind);
        }
    }
}

static void
test_equation (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (2);

  for (guint i = 0; i < 50; i++)
    {
      g_auto (Problem) problem = random_problem (random, 2, 2, 1, TRUE);
      double x = g_rand_double_range (random, -2, 2), y = g_rand_double_range (random, -2, 2);
      BsConic c = bs_conic_between (&problem);
      BsClassPosterior at;
      bs_classes_posterior (&problem, (double[]){ x, y }, &at);
      assert_near (c.xx * x * x + c.xy * x * y + c.yy * y * y + c.x * x + c.y * y + c.constant,
                   log (at.risks[1] / at.risks[0]), 0, 1e-10);
    }
}

static void
test_ellipse (void)
{
  BsEllipse tilted = bs_ellipse_from_covariance ((double[]){ 2.5, -1.5, -1.5, 2.5 });
  BsEllipse upright = bs_ellipse_from_covariance ((double[]){ 1e-12, 0, 0, 1e12 });
  double covariance[4];

  assert_close (tilted.major, 2, 1e-15);
  assert_close (tilted.minor, 1, 1e-15);
  assert_close (tilted.angle, -G_PI_4, 1e-15);
  bs_ellipse_to_covariance (tilted, covariance);
  assert_close (covariance[0], 2.5, 1e-15);
  assert_close (covariance[2], -1.5, 1e-15);
  bs_ellipse_to_covariance (upright, covariance);
  assert_close (covariance[0], 1e-12, 1e-15);
  assert_close (covariance[3], 1e12, 1e-15);
  g_assert_cmpfloat (covariance[1], ==, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/conic/textbook-parabola", test_textbook_parabola);
  g_test_add_func ("/conic/kinds", test_kinds);
  g_test_add_func ("/conic/equation", test_equation);
  g_test_add_func ("/conic/ellipse", test_ellipse);
  return g_test_run ();
}
