#include "math/decide/space/outlines.h"
#include "math/decide/space/raster.h"
#include "math/decide/space/vacancies.h"
#include "problems.h"
#include "support/close.h"

/* A hundred pixels to the unit. */
static const BsViewport view = { { -5.5, 5.5 }, { -3.5, 3.5 }, 1100, 700 };

static const BsPlanePoint *
points_of (const BsOutlines *outlines, const BsPath *path)
{
  return &g_array_index (outlines->points, BsPlanePoint, path->first);
}

static int
winding (const BsOutlines *outlines, int action, double x, double y)
{
  int turns = 0;

  for (guint i = 0; i < outlines->rings->len; i++)
    {
      const BsPath *ring = &g_array_index (outlines->rings, BsPath, i);
      const BsPlanePoint *first = points_of (outlines, ring);
      g_assert_true (ring->closed);
      for (const BsPlanePoint *p = first; ring->action == action && p + 1 < first + ring->n_points; p++)
        if ((p[0].y <= y) != (p[1].y <= y) && x < p[0].x + (y - p[0].y) / (p[1].y - p[0].y) * (p[1].x - p[0].x))
          turns += p[1].y > y ? 1 : -1;
    }
  return turns;
}

static gboolean
is_decided_near (const Problem *problem, int action, double x, double y)
{
  for (guint i = 0; i <= 256; i++)
    {
      double radius = 0.0015 * sqrt (i / 256.0);
      BsClassPosterior at;
      bs_classes_posterior (problem, (double[]){ x + radius * cos (2.4 * i), y + radius * sin (2.4 * i) }, &at);
      if (at.action == action)
        return TRUE;
    }
  return FALSE;
}

static void
assert_filled_rightly (const Problem *problem, const BsOutlines *outlines, double x, double y)
{
  int covers = 0;

  if (fabs (x) >= view.x.high || fabs (y) >= view.y.high)
    return;
  for (int action = BS_REJECT; action < (int) problem->n; action++)
    {
      int turns = winding (outlines, action, x, y);
      covers += turns;
      if (turns > 0)
        g_assert_true (is_decided_near (problem, action, x, y));
    }
  g_assert_cmpint (covers, ==, 1);
}

static void
test_agree_with_decisions (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (guint i = 0; i < 40; i++)
    {
      g_auto (Problem) problem = random_problem (random, 2, 2 + i % 5, i % 3 ? 1 : 4, i % 2);
      g_autoptr (BsOutlines) outlines = bs_outlines_new (&problem, &view, NULL);
      for (guint k = 0; k < 300; k++)
        assert_filled_rightly (&problem, outlines, g_rand_double_range (random, -5.5, 5.5),
                               g_rand_double_range (random, -3.5, 3.5));
      /* The middle of a chord strays farthest. */
      for (guint k = 0; k < outlines->boundaries->len; k++)
        {
          const BsPath *path = &g_array_index (outlines->boundaries, BsPath, k);
          const BsPlanePoint *first = points_of (outlines, path);
          for (const BsPlanePoint *p = first; p + 1 < first + path->n_points; p++)
            for (int side = -1; side <= 1; side += 2)
              {
                double dx = p[1].x - p[0].x, dy = p[1].y - p[0].y, off = side * 1e-6 / hypot (dx, dy);
                assert_filled_rightly (&problem, outlines, p->x + dx / 2 - off * dy, p->y + dy / 2 + off * dx);
              }
        }
    }
}

static void
test_circle_at_any_zoom (void)
{
  g_auto (Problem) problem = { 0 };
  double radius = sqrt (8 * log (4) / 3);

  add_normal (&problem, 0.5, 0, 0, 1, 0, 1);
  add_normal (&problem, 0.5, 0, 0, 4, 0, 4);
  for (int zoom = -2; zoom <= 8; zoom += 2)
    {
      double half = 4 * pow (10, -zoom), pixel = half / 400;
      BsViewport near = { { radius - half, radius + half }, { -half, half }, 800, 800 };
      g_autoptr (BsOutlines) outlines = bs_outlines_new (&problem, &near, NULL);
      g_assert_cmpuint (outlines->boundaries->len, ==, 1);
      g_assert_cmpuint (outlines->specks->len, ==, 0);
      const BsPath *path = &g_array_index (outlines->boundaries, BsPath, 0);
      const BsPlanePoint *p = points_of (outlines, path);
      g_assert_cmpint (path->closed, ==, zoom <= 0);
      g_assert_cmpuint (path->n_points, <, 250);
      for (guint k = 1; k < path->n_points; k++)
        assert_near (hypot (p[k].x + p[k - 1].x, p[k].y + p[k - 1].y) / 2, radius, 0, 0.12 * pixel);
    }
}

static void
assert_one_speck (const Problem *problem, int action, double x, double y, double slack)
{
  g_autoptr (BsOutlines) outlines = bs_outlines_new (problem, &view, NULL);

  g_assert_cmpuint (outlines->specks->len, ==, 1);
  BsSpeck speck = g_array_index (outlines->specks, BsSpeck, 0);
  g_assert_cmpint (speck.action, ==, action);
  assert_near (hypot (speck.at.x - x, speck.at.y - y), 0, 0, slack);
}

static void
test_specks (void)
{
  for (int power = 8; power < 200; power *= 2)
    {
      g_auto (Problem) island = { 0 };
      add_normal (&island, 0.5, 0, 0, 1, 0, 1);
      add_normal (&island, 0.5, 1.2345, 0.777, pow (10, -power), 0, pow (10, -power));
      assert_one_speck (&island, 1, 1.2345, 0.777, 0.01);
    }
  /* A band of rejection that is upright, slanted and level. */
  for (guint i = 0; i < 3; i++)
    {
      g_auto (Problem) band = { 0 };
      add_normal (&band, 0.5, 0.1, 0.1, 1, 0, 1);
      add_normal (&band, 0.5, i < 2 ? 1.3 : 0.1, i > 0 ? 1.3 : 0.1, 1, 0, 1);
      bs_classes_set_reject_cost (&band, 0.499999);
      assert_one_speck (&band, BS_REJECT, 0.7, 0.7, 4);
    }
}

static void
test_raster (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (2);

  for (guint i = 0; i < 12; i++)
    {
      double half = i < 8 ? 4 : 1e17;
      BsViewport grid = { { -half, half }, { -half, half / 2 }, 20, 15 };
      g_auto (Problem) problem = random_problem (random, 2, 3, 1 + i % 2, i % 3 == 0);
      BsClasses weighed = problem;
      weighed.priors[0] *= i % 4 < 2 ? 1 : 5;
      g_autoptr (BsRaster) raster = bs_raster_new (&problem, &weighed, &grid);
      for (guint cell = 0; cell < 300; cell++)
        {
          guint row = cell / 20, column = cell % 20;
          double x[] = { half * ((column + 0.5) / 10 - 1), half * (0.5 - (row + 0.5) / 10) }, wrong = 0;
          BsClassPosterior at, rule;
          bs_classes_posterior (&problem, x, &at);
          bs_classes_posterior (&weighed, x, &rule);
          for (int j = 0; j < 3; j++)
            {
              assert_near (raster->posteriors[cell * 3 + j], at.posterior[j], 0, 1e-4);
              wrong += rule.action != j && rule.action != BS_REJECT ? at.posterior[j] : 0;
            }
          assert_near (raster->errors[cell] * exp (raster->log_peak_error), wrong * exp (at.log_evidence), 1e-4, 1e-30);
        }
    }
}

/* Whether the ring goes round one of the rows or the centre of a component. */
static gboolean
surrounds_something (const BsOutlines *outlines, BsPath ring, const Problem *problem, const BsRows *rows)
{
  g_autoptr (GArray) rings = g_array_new (FALSE, FALSE, sizeof (BsPath));
  BsOutlines alone = { outlines->points, g_array_append_val (rings, ring) };
  gboolean found = FALSE;

  for (gsize row = 0; row < rows->n_rows; row++)
    found |= winding (&alone, ring.action, bs_rows_at (rows, row)[0], bs_rows_at (rows, row)[1]) != 0;
  for (guint k = 0; k < problem->n; k++)
    for (guint c = 0; c < problem->densities[k]->n_components; c++)
      {
        const double *mean = problem->densities[k]->components[c].mean;

        found |= winding (&alone, ring.action, mean[0], mean[1]) != 0;
      }
  return found;
}

static int
amended_action (const Problem *problem, const BsVacancies *vacancies, const double *x)
{
  BsClassPosterior at;

  bs_classes_posterior (problem, x, &at);
  return bs_vacancies_amend (vacancies, x, at.action);
}

/* What is drawn is what is decided, no row changes sides, and the points that are saved give the same rule. */
static void
test_vacancies (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (2);
  g_autoptr (BsRows) rows = bs_rows_new (12, 2, NULL);
  BsRows *all[] = { rows, rows, rows, rows };
  guint n_changed = 0, n_astray = 0;

  for (guint i = 0; i < 60; i++)
    {
      g_auto (Problem) problem = random_problem (random, 2, 2 + i % 3, i % 4 ? 3 : 1, i % 5 == 0);

      for (gsize k = 0; k < 2 * rows->n_rows; k++)
        rows->values[k] = g_rand_double_range (random, -3, 3);

      g_autoptr (BsVacancies) vacancies = bs_vacancies_new (&problem, &(BsOccupancy){ view.x, view.y, all }, NULL);
      if (!vacancies)
        continue;

      const BsOutlines *outlines = bs_vacancies_outlines (vacancies);
      g_autoptr (BsRows) points = bs_vacancies_points (vacancies);
      g_autoptr (BsVacancies) saved = bs_vacancies_new (&problem, &(BsOccupancy){ view.x, view.y, NULL, points }, NULL);
      for (gsize row = 0; row < rows->n_rows; row++)
        g_assert_cmpint (amended_action (&problem, vacancies, bs_rows_at (rows, row)), ==,
                         amended_action (&problem, NULL, bs_rows_at (rows, row)));
      for (guint k = 0; k < 200; k++)
        {
          double x[] = { g_rand_double_range (random, -5.5, 5.5), g_rand_double_range (random, -3.5, 3.5) };
          int action = amended_action (&problem, vacancies, x);

          n_changed += action != amended_action (&problem, NULL, x);
          n_astray += winding (outlines, action, x[0], x[1]) != 1;
          g_assert_cmpint (amended_action (&problem, saved, x), ==, action);
        }
      for (guint k = 0; k < outlines->rings->len && !problem.can_reject; k++)
        g_assert_true (surrounds_something (outlines, g_array_index (outlines->rings, BsPath, k), &problem, rows));
    }
  g_assert_cmpuint (n_changed, >, 500);
  /* An outline is a tenth of a pixel off. */
  g_assert_cmpuint (n_astray, <, 10);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/outlines/agree-with-decisions", test_agree_with_decisions);
  g_test_add_func ("/outlines/circle-at-any-zoom", test_circle_at_any_zoom);
  g_test_add_func ("/outlines/specks", test_specks);
  g_test_add_func ("/outlines/vacancies", test_vacancies);
  g_test_add_func ("/outlines/raster", test_raster);
  return g_test_run ();
}
