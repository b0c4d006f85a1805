#include "math/regress/private.h"

#include <float.h>
#include <gsl/gsl_statistics_double.h>

#define SAMPLE 255
/* What the reduction cannot tell from zero, relative to the terms that cancelled. */
#define REDUCTION_NOISE 1e-27

static gboolean
check_numbers (const char *key, const double *values, gsize n_rows, guint n_columns, GError **error)
{
  for (gsize i = 0; i < n_rows * n_columns; i++)
    if (!(fabs (values[i]) <= BS_MAX_NUMBER))
      return bs_fail (error, _ ("Row %zu of “%s” is past the limit of 1e100 in size."), i / n_columns + 1, key);
  return TRUE;
}

gboolean
bs_design_check (const BsRows *x, const double *y, const double *sd, guint degree, gboolean intercept, GError **error)
{
  if (x->n_columns < 1 || x->n_columns > BS_MAX_FEATURES)
    return bs_fail (error, _ ("“x” needs from 1 to %d columns."), BS_MAX_FEATURES);
  if (x->n_columns == 1 && degree > BS_MAX_DEGREE)
    return bs_fail (error, _ ("“degree” is past the limit of %d."), BS_MAX_DEGREE);
  if (x->n_columns == 1 && degree == 0 && !intercept)
    return bs_fail (error, _ ("With “degree” 0 and no intercept there is nothing to fit."));
  for (gsize i = 0; sd && i < x->n_rows; i++)
    if (!(sd[i] >= BS_MIN_SCALE && sd[i] <= BS_MAX_NUMBER))
      return bs_fail (error, _ ("Row %zu of “sd” must be between 1e-100 and 1e100."), i + 1);
  return check_numbers ("x", x->values, x->n_rows, x->n_columns, error) && check_numbers ("y", y, x->n_rows, 1, error);
}

/* The median of the values, or of their distances from `*from`, over evenly spaced rows. */
static double
rough_median (const double *values, gsize stride, gsize n, const double *from)
{
  double sample[SAMPLE];
  gsize count = MIN (n, SAMPLE);

  for (gsize i = 0; i < count; i++)
    {
      double value = values[i * n / count * stride];
      sample[i] = from ? fabs (value - *from) : value;
    }
  return count ? gsl_stats_median (sample, 1, count) : 0;
}

static double
power_of_two_above (double size)
{
  return size > 0 ? ldexp (2, MAX (ilogb (size), -1000)) : 1;
}

/* A number near the median with few digits, so that it prints exactly. */
static double
round_centre (const double *values, gsize stride, gsize n)
{
  double centre = rough_median (values, stride, n, NULL), spread = rough_median (values, stride, n, &centre);

  if (spread < BS_MIN_SCALE)
    return centre;
  double digits = floor (log10 (spread / 2)), unit = pow (10, fabs (digits));
  return (digits < 0 ? round (centre * unit) / unit : round (centre / unit) * unit) + 0.0;
}

/* Returns the most that the rank can be. */
static guint
choose_column_basis (BsDesign *self, const BsRows *x)
{
  double largest[BS_MAX_FEATURES] = { 0 };

  for (guint j = 0; j < x->n_columns && self->intercept && x->n_rows; j++)
    self->centre[j] = round_centre (x->values + j, x->n_columns, x->n_rows);
  for (gsize i = 0; i < x->n_rows; i++)
    for (guint j = 0; j < x->n_columns; j++)
      largest[j] = MAX (largest[j], fabs (bs_rows_at (x, i)[j] - self->centre[j]));
  for (guint j = 0; j < x->n_columns; j++)
    self->scale[j] = power_of_two_above (largest[j]);
  self->reach = self->intercept ? 1 : self->scale[0];
  return MIN (x->n_rows, self->size);
}

/* For the factors that the rows cannot tell apart. Without it a prediction's powers of x could overflow. */
static double
spare_scale (const BsRows *x)
{
  double least = 0, most = 0;

  if (x->n_rows)
    gsl_stats_minmax (&least, &most, x->values, 1, x->n_rows);
  return fmax (1, power_of_two_above (most > least ? most - least : fabs (most)));
}

/* Each centre is the row at which the last basis function is largest (Leja's order; Reichel 1990), which keeps the
 * basis well conditioned however the rows cluster. Returns the rank: the number of values of x that differ by more than
 * rounding. */
static guint
choose_newton_basis (BsDesign *self, const BsRows *x)
{
  double inverse[BS_MAX_DEGREE + 1];
  guint rank = 0;

  self->origin = round_centre (x->values, 1, x->n_rows);
  for (guint k = 0; k < self->size; k++)
    {
      double largest = 0;

      self->centre[k] = self->origin;
      for (gsize i = 0; i < x->n_rows && rank == k; i++)
        {
          double value = x->values[i], product = self->intercept ? 1 : value, slack = 2 * DBL_EPSILON * fabs (value);

          for (guint j = 0; j < k; j++)
            product *= fabs (value - self->centre[j]) > slack ? (value - self->centre[j]) * inverse[j] : 0;
          if (fabs (product) > largest)
            {
              largest = fabs (product);
              self->centre[k] = value;
            }
        }
      rank += largest > 0;
      double scale = k == 0 && self->intercept ? 1 : largest > 0 ? power_of_two_above (largest) : spare_scale (x);
      if (k == 0)
        self->reach = scale;
      else
        self->scale[k - 1] = scale;
      inverse[k] = 1 / scale;
    }
  return rank;
}

void
bs_multiply_by_factor (BsWide *matrix, gsize stride, guint k, guint n, BsWide shift, double scale)
{
  BsWide lower = { 0 };

  for (gsize i = 0; i < n; i++)
    {
      BsWide before = matrix[i * stride + k - 1];

      matrix[i * stride + k] = bs_wide_over (bs_wide_add (lower, bs_wide_multiply (shift, before)), scale);
      lower = before;
    }
}

static void
make_conversions (BsDesign *self)
{
  guint p = self->size;
  BsWide *to = self->to_user = g_new0 (BsWide, (gsize) p * p), *from = self->from_user = g_new0 (BsWide, (gsize) p * p);

  from[0] = bs_wide (self->reach);
  to[0] = bs_wide (1 / self->reach);
  for (guint j = 0; j < self->n_columns && !self->polynomial; j++)
    {
      guint k = j + self->intercept;
      to[k] = bs_wide_over (bs_wide (-self->centre[j]), self->scale[j]);
      from[k] = bs_wide (self->centre[j]);
      to[k * p + k] = bs_wide (1 / self->scale[j]);
      from[k * p + k] = bs_wide (self->scale[j]);
    }
  for (guint k = 1; k < p && self->polynomial; k++)
    {
      bs_multiply_by_factor (to, p, k, k + 1, bs_wide (-self->centre[k - 1]), self->scale[k - 1]);
      for (guint i = 0; i <= k; i++)
        from[i * p + k] = bs_wide_add (i ? bs_wide_times (from[(i - 1) * p + k - 1], self->scale[i - 1]) : bs_wide (0),
                                       bs_wide_times (from[i * p + k - 1], self->centre[i]));
    }
}

/* Whether what is left of column `k`, once the columns before it are taken out, is within their uncertainty. */
static gboolean
is_dependent (const BsRFactor *r, guint k, const BsWide *uncertainty)
{
  BsWide weights[BS_MAX_COEFFICIENTS];

  bs_r_factor_solve (r, k, weights);
  return bs_wide_is_within (BS_CELL (r, k, k),
                            bs_wide_add (uncertainty[k], bs_wide_dot_size (weights, uncertainty, k)));
}

static void
drop_pivot (BsRFactor *r, guint k)
{
  BsWide row[BS_MAX_COEFFICIENTS + 1] = { 0 };

  BS_CELL (r, k, k) = bs_wide (0);
  for (guint j = k + 1; j <= r->size; j++)
    {
      row[j] = BS_CELL (r, k, j);
      BS_CELL (r, k, j) = bs_wide (0);
    }
  bs_r_factor_add_row (r, row);
}

/* Weights do not change the rank, so the unweighted R factor settles it. */
static void
settle_rank (BsDesign *self, guint most)
{
  BsWide uncertainty[BS_MAX_COEFFICIENTS];

  for (guint k = 0; k < self->size; k++)
    {
      double norm = bs_wide_value (bs_r_factor_column_norm (self->plain, k));

      uncertainty[k] = bs_wide (REDUCTION_NOISE * norm);
      if (!self->polynomial && k >= (guint) self->intercept)
        {
          /* Each of the user's numbers was rounded in proportion to its size before centring. */
          guint j = k - self->intercept;
          uncertainty[k] = bs_wide (2 * DBL_EPSILON
                                    * (norm + sqrt ((double) self->n_rows) * fabs (self->centre[j]) / self->scale[j]));
        }
      if (self->rank < most && !is_dependent (self->plain, k, uncertainty))
        {
          self->rank++;
          continue;
        }
      drop_pivot (self->plain, k);
      if (self->weighted != self->plain)
        drop_pivot (self->weighted, k);
    }
}

static void
settle_exact_fit (BsDesign *self)
{
  guint p = self->size;

  if (self->rank == self->n_rows || bs_wide_is_within (BS_CELL (self->plain, p, p), bs_wide (self->rounding)))
    BS_CELL (self->plain, p, p) = BS_CELL (self->weighted, p, p) = bs_wide (0);
}

static void
weigh (BsDesign *self, const double *sd)
{
  BsPair sum = { 0 };

  self->least_sd = self->n_rows ? gsl_stats_min (sd, 1, self->n_rows) : 1;
  for (gsize i = 0; i < self->n_rows; i++)
    bs_pair_accumulate (&sum, log (self->least_sd / sd[i]));
  self->log_weights = bs_pair_value (sum);
}

/* Takes over a design whose basis is chosen, and gives it the rows. Its rank is at most `most`. */
static BsDesign *
fill (BsDesign *taken, const BsRows *x, const double *y, const double *sd, guint most, BsProgress *progress,
      GError **error)
{
  g_autoptr (BsDesign) self = taken;

  make_conversions (self);
  if (sd)
    weigh (self, sd);
  self->plain = bs_design_reduce (self, x, y, NULL, progress);
  self->weighted = sd ? bs_design_reduce (self, x, y, sd, progress) : self->plain;
  if (!self->plain || !self->weighted)
    {
      g_cancellable_set_error_if_cancelled (progress->cancellable, error);
      return NULL;
    }

  double typical = rough_median (y, 1, x->n_rows, &(double){ 0 });
  self->rounding = fmax (DBL_EPSILON * typical * sqrt ((double) x->n_rows),
                         REDUCTION_NOISE * bs_wide_value (bs_r_factor_column_norm (self->plain, self->size)));
  settle_rank (self, most);
  settle_exact_fit (self);
  return g_steal_pointer (&self);
}

static BsDesign *
design_new (gsize n_rows, guint n_columns, guint n_terms, gboolean intercept)
{
  BsDesign *self = g_atomic_rc_box_new (BsDesign);

  *self = (BsDesign){ n_rows, n_columns, n_terms + (intercept != FALSE), .intercept = intercept != FALSE };
  return self;
}

BsDesign *
bs_design_new (const BsRows *x, const double *y, const double *sd, guint degree, gboolean intercept,
               BsProgress *progress, GError **error)
{
  if (!bs_design_check (x, y, sd, degree, intercept, error))
    return NULL;

  BsDesign *self = design_new (x->n_rows, x->n_columns, x->n_columns == 1 ? degree : x->n_columns, intercept);
  self->polynomial = x->n_columns == 1;
  guint most = self->polynomial ? choose_newton_basis (self, x) : choose_column_basis (self, x);
  return fill (self, x, y, sd, most, progress, error);
}

/* The functions lie between 0 and 1, so they are neither centred nor scaled. */
BsDesign *
bs_design_new_gaussian (const BsRows *x, const double *y, const double *sd, const BsGaussianBasis *basis,
                        gboolean intercept, BsProgress *progress, GError **error)
{
  g_return_val_if_fail (x->n_columns == 1 && basis->n > 0, NULL);

  if (!bs_design_check (x, y, sd, 1, intercept, error))
    return NULL;

  BsDesign *self = design_new (x->n_rows, basis->n, basis->n, intercept);
  self->basis = *basis;
  self->reach = 1;
  for (guint j = 0; j < basis->n; j++)
    self->scale[j] = 1;
  return fill (self, x, y, sd, MIN (x->n_rows, self->size), progress, error);
}

BsDesign *
bs_design_new_lower (const BsDesign *self, guint degree)
{
  guint size = degree + self->intercept;

  g_return_val_if_fail (self->polynomial && size >= 1 && size <= self->size, NULL);

  BsDesign *lower = g_atomic_rc_box_new (BsDesign);
  *lower = *self;
  lower->size = size;
  lower->plain = bs_r_factor_new_leading (self->plain, size);
  lower->weighted = self->least_sd > 0 ? bs_r_factor_new_leading (self->weighted, size) : lower->plain;
  lower->rank = 0;
  for (guint k = 0; k < size; k++)
    lower->rank += !bs_wide_is_zero (BS_CELL (lower->plain, k, k));
  make_conversions (lower);
  settle_exact_fit (lower);
  return lower;
}

static void
clear (BsDesign *self)
{
  if (self->weighted != self->plain)
    g_free (self->weighted);
  g_free (self->plain);
  g_free (self->to_user);
  g_free (self->from_user);
}

BS_DEFINE_SHARED (BsDesign, bs_design, clear)

guint
bs_design_n_coefficients (const BsDesign *self)
{
  return self->size;
}

void
bs_design_user_row (const BsDesign *self, guint index, BsWide *row)
{
  memset (row, 0, self->size * sizeof *row);
  for (gsize k = index; k < self->size; k++)
    bs_wide_add_multiple (row + k, self->from_user + k * self->size + k, BS_CELL (self->weighted, index, k),
                          self->size - k);
  row[self->size] = BS_CELL (self->weighted, index, self->size);
}

void
bs_design_normal_equations (const BsDesign *self, double *matrix, double *right)
{
  guint p = self->size;
  g_autofree BsRFactor *user = bs_r_factor_new (p);
  BsWide variance = bs_wide_square (bs_wide (self->least_sd > 0 ? self->least_sd : 1)), norms[BS_MAX_COEFFICIENTS + 1];

  for (guint i = 0; i <= p; i++)
    {
      bs_design_user_row (self, i, &BS_CELL (user, i, 0));
      norms[i] = bs_r_factor_column_norm (user, i);
    }
  for (guint i = 0; i < p; i++)
    for (guint j = i; j <= p; j++)
      {
        BsWide sum = { 0 }, noise = bs_wide_times (bs_wide_multiply (norms[i], norms[j]), REDUCTION_NOISE);

        for (guint k = 0; k <= i; k++)
          sum = bs_wide_add (sum, bs_wide_multiply (BS_CELL (user, k, i), BS_CELL (user, k, j)));
        double value = bs_wide_is_within (sum, noise) ? 0 : bs_wide_or_nan (bs_wide_divide (sum, variance));
        if (j < p)
          matrix[i * p + j] = matrix[j * p + i] = value;
        else
          right[i] = value;
      }
}
