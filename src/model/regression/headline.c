#include "model/regression/words.h"

/* The most characters of an equation that fit in the answer, and under it. */
#define LONGEST_ANSWER 42
#define LONGEST_DETAIL 160

char *
bs_regression_explain_undetermined (const BsRegressionSolution *self)
{
  const BsRegression *problem = self->seen;
  guint p = bs_design_n_coefficients (self->fit->design), n = (guint) problem->x->n_rows, rank = self->fit->rank;

  if (self->fit->least_squares)
    return NULL;
  if (n == 0)
    return g_strdup (_ ("Least squares is undetermined: there are no points."));
  if (n < p)
    return g_strdup_printf (ngettext ("Least squares is undetermined: %1$u point cannot settle %2$u coefficients.",
                                      "Least squares is undetermined: %1$u points cannot settle %2$u coefficients.", n),
                            n, p);
  if (bs_regression_is_polynomial (&problem->parent))
    return g_strdup_printf (_ ("Least squares is undetermined: x takes too few different values, and settles only "
                               "%1$u of the %2$u coefficients."),
                            rank, p);
  if (problem->basis.n)
    return g_strdup_printf (
        _ ("Least squares is undetermined: at these points the Gaussians are too alike or too small, "
           "and only %1$u of the %2$u coefficients are settled."),
        rank, p);
  return g_strdup_printf (_ ("Least squares is undetermined: a column is constant or follows from the others, so the "
                             "points settle only %1$u of the %2$u coefficients."),
                          rank, p);
}

static char *
name_answer (const BsRegression *problem, gboolean map)
{
  if (bs_regression_is_polynomial (&problem->parent))
    return g_strdup_printf (map ? _ ("MAP of degree %u") : _ ("Least squares of degree %u"), problem->degree);
  if (problem->basis.n)
    return g_strdup_printf (
        map ? ngettext ("MAP on %u Gaussian", "MAP on %u Gaussians", problem->basis.n)
            : ngettext ("Least squares on %u Gaussian", "Least squares on %u Gaussians", problem->basis.n),
        problem->basis.n);
  return g_strdup_printf (map ? _ ("MAP on %u columns") : _ ("Least squares on %u columns"), problem->x->n_columns);
}

static char *
describe (const BsRegressionSolution *self, int digits)
{
  const BsRegression *problem = self->seen;

  if (problem->has_trial)
    {
      BsMisfit trial = bs_regression_try (self, problem->trial);

      return g_strdup_printf (problem->sd ? _ ("Your line has χ² = %1$s and −log likelihood %2$s")
                                          : _ ("Your line has a sum of squares of %1$s and −log likelihood %2$s"),
                              bs_format (problem->sd ? trial.chi_square : trial.sum_of_squares, digits).text,
                              bs_format (trial.negative_log_likelihood, digits).text);
    }
  if (bs_regression_map (self) && problem->x->n_rows == 0)
    return g_strdup (_ ("Before any point, the posterior is the prior"));
  if (bs_regression_map (self))
    return g_strdup (self->fit->least_squares ? _ ("The MAP: the prior draws the coefficients towards 0")
                                              : _ ("The MAP: least squares is undetermined, but the prior settles it"));
  if (bs_regression_has_prior (&problem->parent))
    return g_strdup (_ ("Least squares. These points cannot tell the noise, so the MAP needs a known noise SD"));
  return g_strdup (problem->sd ? _ ("Weighted least squares: the most likely curve, given each point’s noise")
                               : _ ("Least squares: the most likely curve when the noise is normal"));
}

static char *
compare (const BsRegressionSolution *self, int digits)
{
  const BsRegression *problem = self->seen;

  if (bs_regression_map (self) && problem->assumptions.prior_sd > 0)
    return g_strdup_printf (_ ("ridge λ = %1$s, log evidence %2$s"), bs_format (self->fit->lambda, digits).text,
                            bs_format (self->fit->log_evidence, digits).text);
  if (problem->sd)
    return g_strdup_printf (_ ("least χ²: %s"), bs_format (self->fit->chi_square, digits).text);
  return g_strdup_printf (_ ("least sum of squares: %s"), bs_format (self->fit->rss, digits).text);
}

static void
explain_no_curve (const BsRegressionSolution *self, BsHeadline *out)
{
  const BsRegression *problem = self->seen;

  if (problem->x->n_rows == 0)
    {
      out->answer = g_strdup (_ ("No points yet"));
      out->detail = g_strdup (bs_regression (self->parent.problem)->x->n_rows
                                  ? _ ("With a known noise and a prior on every coefficient, the prior would show here")
                                  : _ ("Add points, or draw them from a true curve"));
      return;
    }
  out->answer = g_strdup (_ ("The fit is undetermined"));
  out->detail = bs_regression_explain_undetermined (self);
  out->aside = g_strdup (self->fit->map_status == BS_MAP_NEEDS_NOISE ? _ ("the MAP needs a known noise SD")
                                                                     : _ ("a prior would settle it"));
}

void
bs_regression_headline (const BsScene *scene, BsHeadline *out)
{
  const BsRegressionSolution *self = bs_regression_solution (scene->solution);
  const BsRegression *problem = self->seen;
  const BsFittedCurve *curve = bs_regression_curve (self);

  if (scene->solution->pending)
    {
      out->answer = g_strdup (_ ("Fitting…"));
      out->detail = g_strdup (_ ("Meanwhile the curve is that of a sample of the points"));
      return;
    }
  if (!curve)
    {
      explain_no_curve (self, out);
      return;
    }

  g_autofree char *equation = bs_regression_equation (self, curve, scene->view.digits);
  glong length = g_utf8_strlen (equation, -1);

  out->answer =
      length <= LONGEST_ANSWER ? g_strdup (equation) : name_answer (problem, bs_regression_map (self) != NULL);
  out->detail = length > LONGEST_ANSWER && length <= LONGEST_DETAIL && !problem->has_trial && !problem->basis.n
                    ? g_strdup (equation)
                    : describe (self, scene->view.digits);
  out->aside = compare (self, scene->view.digits);
  if (problem != bs_scene_regression (scene))
    {
      g_autofree char *step =
          g_strdup_printf (_ ("%1$zu of %2$zu"), problem->x->n_rows, bs_scene_regression (scene)->x->n_rows);

      bs_headline_add (out, _ ("points so far"), step);
    }
}
