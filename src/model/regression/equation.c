#include "model/regression/words.h"

/* Longer names give way to x and y. */
#define LONGEST_NAME 14

typedef struct
{
  guint n;
  double coefficients[BS_MAX_COEFFICIENTS];
  double reaches[BS_MAX_COEFFICIENTS]; /* The largest size, over the rows, of what each multiplies. */
  double centre;
} Terms;

static gboolean
has_short_names (const BsRegression *self)
{
  for (guint j = 0; j < self->x->n_columns; j++)
    if (g_utf8_strlen (self->features[j], -1) > LONGEST_NAME)
      return FALSE;
  return TRUE;
}

static char *
raise_to (const char *base, guint power)
{
  static const char *const raised[] = { "⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹" };

  if (power < 2)
    return g_strdup (power ? base : "");
  return g_strconcat (base, power >= 10 ? raised[power / 10] : "", raised[power % 10], NULL);
}

/* Term 0 is the constant, whether the model has one or not. */
static char *
name_term (const BsRegression *self, guint term, double centre)
{
  gboolean named = has_short_names (self);

  if (self->basis.n)
    return term ? g_strconcat ("φ", bs_format_subscript (term).text, NULL) : g_strdup ("");
  if (self->x->n_columns > 1)
    return !term   ? g_strdup ("")
           : named ? g_strdup (bs_name_shown (self->features[term - 1]))
                   : g_strdup_printf ("x%u", term);

  const char *name = named ? bs_name_shown (self->features[0]) : "x";
  g_autofree char *base = bs_format_offset (name, centre, bs_format (fabs (centre), BS_ALL_DIGITS));
  return raise_to (base, term);
}

char *
bs_regression_factor (const BsRegression *self, guint index)
{
  return name_term (self, index + !self->intercept, 0);
}

static Terms
make_terms (const BsRegressionSolution *self, const double *coefficients, guint first, guint n, double centre)
{
  gboolean polynomial = bs_regression_is_polynomial (self->parent.problem);
  Terms terms = { first + n, .reaches = { 1 }, .centre = centre };

  memcpy (terms.coefficients + first, coefficients, n * sizeof *coefficients);
  for (guint k = 1; k < terms.n; k++)
    {
      BsRange extent = self->x_extents[polynomial ? 0 : k - 1];

      terms.reaches[k] = self->seen->basis.n
                             ? 1
                             : pow (fmax (fabs (extent.low - centre), fabs (extent.high - centre)), polynomial ? k : 1);
    }
  return terms;
}

/* Enough that rounding term `k` moves the curve by no more than its share of `tolerance`. */
static int
digits_needed (const Terms *terms, guint k, double tolerance, int digits)
{
  double size = fabs (terms->coefficients[k]);
  double needed = floor (log10 (size)) + 1 + log10 (terms->n * terms->reaches[k] / 2 / tolerance);

  return size == 0 || needed <= digits ? digits : needed < BS_ALL_DIGITS ? (int) ceil (needed) : BS_ALL_DIGITS;
}

static int
most_digits_needed (const Terms *terms, double tolerance, int digits)
{
  int most = digits;

  for (guint k = 0; k < terms->n; k++)
    most = MAX (most, digits_needed (terms, k, tolerance, digits));
  return most;
}

/* With four digits, 0.2% of the points' height: about a pixel. */
static double
find_tolerance (const BsRegressionSolution *self, int digits)
{
  return bs_regression_span (self->y_extent) * fmin (2 * pow (10, 1 - digits), 0.01);
}

static char *
write_terms (const BsRegressionSolution *self, const Terms *terms, int digits)
{
  const BsRegression *problem = bs_regression (self->parent.problem);
  g_autoptr (GString) sum = g_string_new (NULL);
  /* A term smaller than this is made of the points' own rounding. */
  double rounding = 4 * DBL_EPSILON * fmax (fabs (self->y_extent.low), fabs (self->y_extent.high));

  for (guint k = 0; k < terms->n; k++)
    {
      g_autofree char *factor = name_term (problem, k, terms->centre);

      if (isnan (terms->coefficients[k]))
        return g_strdup (_ ("The coefficients are too large to write down"));
      if (!(fabs (terms->coefficients[k]) * terms->reaches[k] < rounding))
        bs_append_term (sum, terms->coefficients[k], factor,
                        digits_needed (terms, k, find_tolerance (self, digits), digits));
    }
  return g_strdup_printf (
      "%s = %s", g_utf8_strlen (problem->response, -1) > LONGEST_NAME ? "y" : bs_name_shown (problem->response),
      sum->len ? sum->str : "0");
}

char *
bs_regression_equation (const BsRegressionSolution *self, const BsFittedCurve *curve, int digits)
{
  const BsRegression *problem = bs_regression (self->parent.problem);
  Terms plain = make_terms (self, curve->coefficients, !problem->intercept, curve->n_coefficients, 0);
  double tolerance = find_tolerance (self, digits);

  if (bs_regression_is_polynomial (&problem->parent))
    {
      Terms centred = make_terms (self, curve->centred, 0, plain.n, curve->centre);
      BsRange x = self->x_extents[0];
      /* Near the origin the familiar form is worth a few more digits. */
      int allowance = fabs (curve->centre) <= x.high - x.low ? 4 : 1;
      int needed = most_digits_needed (&plain, tolerance, digits);

      if (needed == BS_ALL_DIGITS || needed > most_digits_needed (&centred, tolerance, digits) + allowance)
        return write_terms (self, &centred, digits);
    }
  return write_terms (self, &plain, digits);
}

char *
bs_regression_trial_equation (const BsRegressionSolution *self, int digits)
{
  BsStraightLine trial = bs_regression (self->parent.problem)->trial;
  Terms terms = make_terms (self, (const double[]){ trial.intercept, trial.slope }, 0, 2, 0);

  return write_terms (self, &terms, digits);
}
