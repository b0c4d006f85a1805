#include "model/regression/solution.h"

#include "math/numeric/pair.h"

#include "model/regression/edits.h"
#include "model/regression/words.h"

#define LEAST_DEGREES_COMPARED 9
/* Rows times the square of the columns: what the reduction can do in a few milliseconds. */
#define QUICK_WORK 5e5

static guint
highest_degree (const BsRegression *self)
{
  if (!bs_regression_compares_degrees (&self->parent))
    return self->degree;
  return CLAMP (self->degree + 1, LEAST_DEGREES_COMPARED, BS_MAX_DEGREE);
}

static gboolean
has_same_rows (const BsRegression *a, const BsRegression *b)
{
  return a->x == b->x && a->y == b->y && a->sd == b->sd && a->intercept == b->intercept;
}

static gboolean
has_same_basis (const BsGaussianBasis *a, const BsGaussianBasis *b)
{
  gboolean same = a->n == b->n && a->width == b->width;

  for (guint j = 0; j < a->n && same; j++)
    same = a->centres[j] == b->centres[j];
  return same;
}

static BsRows *
first_rows (BsRows *rows, gsize count, BsRows *known)
{
  return known ? bs_rows_ref (known) : rows ? bs_rows_new (count, rows->n_columns, rows->values) : NULL;
}

/* The problem with its first `count` points. `known`, if not NULL, has just those. */
static BsRegression *
cut_short (const BsRegression *problem, gsize count, const BsRegression *known)
{
  if (count == problem->x->n_rows)
    return (BsRegression *) bs_problem_ref (&problem->parent);

  BsRegression *seen = bs_problem_copy (&problem->parent);
  bs_regression_replace_rows (&seen->x, first_rows (problem->x, count, known ? known->x : NULL));
  bs_regression_replace_rows (&seen->y, first_rows (problem->y, count, known ? known->y : NULL));
  bs_regression_replace_rows (&seen->sd, first_rows (problem->sd, count, known ? known->sd : NULL));
  return seen;
}

static void
find_extents (const BsRows *rows, BsRange *extents)
{
  for (guint j = 0; j < rows->n_columns; j++)
    extents[j] = rows->n_rows ? (BsRange){ rows->values[j], rows->values[j] } : (BsRange){ 0, 1 };
  for (gsize i = 1; i < rows->n_rows; i++)
    for (guint j = 0; j < rows->n_columns; j++)
      {
        double value = bs_rows_at (rows, i)[j];

        extents[j] = (BsRange){ MIN (extents[j].low, value), MAX (extents[j].high, value) };
      }
}

/* The mean of x, weighted as the fit is, or 0 without an intercept. A line's height there and its slope add to the sum
 * of squares independently, so the trial line turns about it. */
static double
find_pivot (const BsRegression *self)
{
  BsPair sum = { 0 }, weights = { 0 };
  double least_sd = INFINITY;

  for (gsize i = 0; self->sd && i < self->x->n_rows; i++)
    least_sd = MIN (least_sd, self->sd->values[i]);
  for (gsize i = 0; i < self->x->n_rows && self->intercept; i++)
    {
      double root = self->sd ? least_sd / self->sd->values[i] : 1, weight = root * root;

      bs_pair_accumulate (&sum, weight * *bs_rows_at (self->x, i));
      bs_pair_accumulate (&weights, weight);
    }
  return weights.high > 0 ? bs_pair_over (sum, bs_pair_value (weights)) : 0;
}

static gsize
count_quick_rows (const BsRegression *self, guint degree)
{
  double width = (self->basis.n ? self->basis.n : degree) + self->x->n_columns + 1;

  return (gsize) (QUICK_WORK / (width * width));
}

static BsDesign *
make_design (const BsRegression *self, const BsRows *x, const BsRows *y, const BsRows *sd, guint degree,
             BsProgress *progress)
{
  if (self->basis.n)
    return bs_design_new_gaussian (x, y->values, sd ? sd->values : NULL, &self->basis, self->intercept, progress, NULL);
  return bs_design_new (x, y->values, sd ? sd->values : NULL, degree, self->intercept, progress, NULL);
}

/* Fewer rows would let the prior pull harder, so it is widened to match. */
static BsCurveFit *
fit_sample (const BsRegression *self)
{
  gsize n = MIN (self->x->n_rows, count_quick_rows (self, self->degree));
  g_autoptr (BsRows) x = bs_rows_subsample (self->x, n), y = bs_rows_subsample (self->y, n);
  g_autoptr (BsRows) sd = self->sd ? bs_rows_subsample (self->sd, n) : NULL;
  g_autoptr (BsDesign) design = make_design (self, x, y, sd, self->degree, NULL);
  BsAssumptions assumptions = self->assumptions;
  double widening = sqrt ((double) self->x->n_rows / (double) n);

  assumptions.prior_sd = fmin (assumptions.prior_sd * widening, BS_MAX_NUMBER);
  assumptions.intercept_prior_sd = fmin (assumptions.intercept_prior_sd * widening, BS_MAX_NUMBER);
  return bs_curve_fit_new (design, &assumptions);
}

static void
warn (BsRegressionSolution *self)
{
  const BsRegression *problem = bs_regression (self->parent.problem);
  g_autofree char *undetermined = bs_regression_explain_undetermined (self);

  /* Straight from a table, the problem's notes say this, with the lines. */
  if (problem->dropped && !problem->parent.notes)
    bs_solution_warn (&self->parent,
                      ngettext ("%u row of the table had a missing value and was left out.",
                                "%u rows of the table had a missing value and were left out.", problem->dropped),
                      problem->dropped);
  if (undetermined)
    bs_solution_warn (&self->parent, "%s", undetermined);
  if (bs_regression_has_prior (&problem->parent) && self->fit->map_status == BS_MAP_NEEDS_NOISE)
    bs_solution_warn (&self->parent, "%s",
                      _ ("These points cannot tell how large the noise is, so the MAP needs a known noise SD "
                         "(noise_sd)."));
  else if (self->fit->least_squares && isnan (self->fit->least_squares->band_factor))
    bs_solution_warn (&self->parent, "%s",
                      _ ("There are as many coefficients as points, so nothing is left to estimate the noise or the "
                         "least-squares standard errors from."));
}

static void
take_over (BsRegressionSolution *self, const BsRegressionSolution *previous, guint degree)
{
  memcpy (self->x_extents, previous->x_extents, sizeof self->x_extents);
  self->y_extent = previous->y_extent;
  self->pivot = previous->pivot;
  if (previous->wide_degree >= degree && has_same_basis (&self->seen->basis, &previous->seen->basis))
    {
      self->wide = bs_design_ref (previous->wide);
      self->wide_degree = previous->wide_degree;
    }
}

void
bs_regression_solve (BsSolution *solution, const BsSolveRequest *job)
{
  BsRegressionSolution *self = (BsRegressionSolution *) solution;
  const BsRegressionSolution *previous = bs_regression_solution (job->previous);
  const BsRegression *whole = bs_regression (solution->problem);
  gsize count = (gsize) fmin (job->view->options[BS_REGRESSION_STEP], (double) whole->x->n_rows);
  gboolean same =
      previous && has_same_rows (whole, bs_regression (job->previous->problem)) && previous->seen->x->n_rows == count;
  const BsRegression *problem = self->seen = cut_short (whole, count, same ? previous->seen : NULL);
  guint degree = highest_degree (problem);

  if (same)
    take_over (self, previous, degree);
  else
    {
      find_extents (whole->x, self->x_extents);
      find_extents (whole->y, &self->y_extent);
      self->pivot = find_pivot (problem);
    }

  if (!self->wide && job->quick && problem->x->n_rows > count_quick_rows (problem, degree))
    {
      self->fit = fit_sample (problem);
      solution->pending = TRUE;
      return;
    }
  if (!self->wide)
    {
      self->wide = make_design (problem, problem->x, problem->y, problem->sd, degree, job->progress);
      self->wide_degree = degree;
    }
  if (!self->wide)
    return;

  g_autoptr (BsDesign) design = self->wide_degree > problem->degree && !problem->basis.n
                                    ? bs_design_new_lower (self->wide, problem->degree)
                                    : bs_design_ref (self->wide);
  self->fit = bs_curve_fit_new (design, &problem->assumptions);
  warn (self);
}

void
bs_regression_clear_solution (BsSolution *solution)
{
  BsRegressionSolution *self = (BsRegressionSolution *) solution;

  bs_problem_unref (&self->seen->parent);
  bs_curve_fit_unref (self->fit);
  bs_design_unref (self->wide);
}

const BsFittedCurve *
bs_regression_map (const BsRegressionSolution *self)
{
  return bs_regression_has_prior (self->parent.problem) ? self->fit->map : NULL;
}

const BsFittedCurve *
bs_regression_curve (const BsRegressionSolution *self)
{
  return bs_regression_map (self) ? self->fit->map : self->fit->least_squares;
}

static gpointer
compute_fitted_rows (const BsSolution *solution)
{
  const BsRegression *problem = bs_regression_solution (solution)->seen;
  const BsFittedCurve *curve = bs_regression_curve (bs_regression_solution (solution));
  BsRows *rows = curve ? bs_rows_new (problem->x->n_rows, 2, NULL) : NULL;

  for (gsize i = 0; rows && i < rows->n_rows; i++)
    {
      double fitted = bs_fitted_curve_value (curve, bs_rows_at (problem->x, i));

      rows->values[2 * i + BS_FITTED_COLUMN] = fitted;
      rows->values[2 * i + BS_RESIDUAL_COLUMN] = curve->rss == 0 ? 0 : problem->y->values[i] - fitted;
    }
  return rows;
}

BsRows *
bs_regression_fitted_rows (const BsRegressionSolution *self)
{
  return (BsRows *) bs_solution_memo (&self->parent, "fitted rows", compute_fitted_rows,
                                      (GDestroyNotify) bs_rows_unref);
}

static gpointer
compute_evidence (const BsSolution *solution)
{
  const BsRegression *problem = bs_regression (solution->problem);
  BsDegreeEvidence *evidence = g_new0 (BsDegreeEvidence, 1);
  g_autoptr (BsDesign) design = bs_design_new_lower (bs_regression_solution (solution)->wide, highest_degree (problem));
  double most = -INFINITY;

  evidence->highest = highest_degree (problem);
  evidence->best = -1;
  bs_design_evidence_by_degree (design, &problem->assumptions, evidence->log_evidence);
  for (guint degree = 0; degree <= evidence->highest; degree++)
    if (evidence->log_evidence[degree] > most)
      {
        most = evidence->log_evidence[degree];
        evidence->best = (int) degree;
      }
  return evidence;
}

const BsDegreeEvidence *
bs_regression_evidence (const BsRegressionSolution *self)
{
  if (self->parent.pending || !bs_regression_compares_degrees (self->parent.problem))
    return NULL;
  return bs_solution_memo (&self->parent, "evidence by degree", compute_evidence, g_free);
}

BsMisfit
bs_regression_try (const BsRegressionSolution *self, BsStraightLine line)
{
  const double coefficients[] = { line.intercept, line.slope };
  guint first = !bs_regression (self->parent.problem)->intercept;

  return bs_curve_fit_try (self->fit, coefficients + first, 2 - first);
}

BsStraightLine
bs_regression_line (const BsRegression *self, const BsFittedCurve *curve)
{
  return (BsStraightLine){ self->intercept ? curve->coefficients[0] : 0, curve->coefficients[self->intercept] };
}

double
bs_regression_span (BsRange extent)
{
  double span = extent.high > extent.low ? extent.high - extent.low : extent.low != 0 ? 2 * fabs (extent.low) : 2;

  return CLAMP (span, BS_MIN_SCALE, BS_MAX_NUMBER);
}
