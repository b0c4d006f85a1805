/* Edits of the components' means and covariances. */
#include "model/decision/plane/edits.h"
#include "model/decision/plane/plane.h"
#include "model/density-edits.h"
#include "model/numbers.h"

#define MAX_DRAGGED_CORRELATION 0.999
#define LEAST_SHRINK 0.02
/* A hand that stretches an ellipse strays a little, and that must not turn it. */
#define LEAST_TURN (3 * G_PI / 180)

/* A component at work, with a covariance to change and then store. */
typedef struct
{
  BsChange *change;
  BsTie tie;
  guint index, pair[2];
  gsize d;
  const BsComponent *component;
  double covariance[BS_MAX_FEATURES * BS_MAX_FEATURES];
} Shape;

static void
shape_init (Shape *self, BsChange *change, guint index)
{
  const BsDecision *problem = bs_decision (change->base);

  self->change = change;
  self->tie = problem->tie;
  self->index = index;
  self->d = problem->n_features;
  self->component = &problem->classes.densities[change->i]->components[index];
  bs_decision_find_pair (problem, &change->view, self->pair);
  memcpy (self->covariance, self->component->covariance, self->d * self->d * sizeof (double));
}

static double *
entry (Shape *self, guint row, guint column)
{
  return &self->covariance[self->pair[row] * self->d + self->pair[column]];
}

/* Gives `count` components of class k, from `first` on, covariances that lie `stride` apart. */
static gboolean
set_covariances (BsDecision *problem, guint k, guint first, guint count, const double *covariances, gsize stride,
                 GError **error)
{
  const BsDensity *old = problem->classes.densities[k];
  g_autofree double *values = g_memdup2 (old->values, old->n_values * sizeof *values);
  gsize d = old->n_features;

  for (gsize c = 0; c < count; c++)
    memcpy (values + (old->components[first + c].covariance - old->values), covariances + c * stride,
            d * d * sizeof *values);
  return bs_decision_set_density (problem, k, bs_density_new (old->family, d, values, old->n_values, NULL, error));
}

static gboolean
shape_store (Shape *self, GError **error)
{
  BsDecision *problem = bs_change_problem (self->change);

  g_clear_pointer (&problem->untied, bs_rows_unref);
  if (self->tie == BS_TIE_FREE || self->tie == BS_TIE_DIAGONAL)
    return set_covariances (problem, self->change->i, self->index, 1, self->covariance, 0, error);
  for (guint k = 0; k < problem->classes.n; k++)
    if (!set_covariances (problem, k, 0, problem->classes.densities[k]->n_components, self->covariance, 0, error))
      return FALSE;
  return TRUE;
}

static gboolean
store_variance (Shape *self, guint axis, double variance, GError **error)
{
  *entry (self, axis, axis) = variance;
  for (gsize i = 0; self->tie == BS_TIE_ROUND && i < self->d; i++)
    self->covariance[i * self->d + i] = variance;
  return shape_store (self, error);
}

static gboolean
move (BsChange *change, guint index, const double *to, GError **error)
{
  const BsDensity *density = bs_change_old_density (change);
  g_autofree double *values = g_memdup2 (density->values, density->n_values * sizeof *values);
  guint pair[2];

  bs_decision_find_pair (bs_decision (change->base), &change->view, pair);
  for (guint axis = 0; axis < 2; axis++)
    if (!isnan (to[axis]))
      values[density->components[index].mean - density->values + pair[axis]] = to[axis];
  return bs_change_density (
      change, bs_density_new (density->family, density->n_features, values, density->n_values, NULL, error), error);
}

gboolean
bs_edit_mean (BsChange *change, GError **error)
{
  double to[] = { NAN, NAN };

  to[change->j % 2] = change->input.value;
  return move (change, change->j / 2, to, error);
}

/* The sidebar and the other handles turn to the component that was moved. */
gboolean
bs_edit_centre (BsChange *change, GError **error)
{
  if (bs_decision (change->base)->classes.densities[change->i]->n_components > 1)
    change->view.options[BS_OPTION_COMPONENT] = change->j;
  change->view.options[BS_OPTION_OPEN_CLASS] = change->i;
  return move (change, change->j, (double[]){ change->input.value, change->input.y }, error);
}

gboolean
bs_edit_sd (BsChange *change, GError **error)
{
  guint axis = change->j % 2;
  double sd = change->input.value;
  Shape self;

  if (!(sd > 0))
    return bs_fail (error, _ ("a standard deviation must be above 0"));
  shape_init (&self, change, change->j / 2);

  double factor = sd / sqrt (*entry (&self, axis, axis));
  for (gsize i = 0, feature = self.pair[axis]; i < self.d; i++)
    self.covariance[i * self.d + feature] = self.covariance[feature * self.d + i] *= factor;
  return store_variance (&self, axis, sd * sd, error);
}

gboolean
bs_edit_variance (BsChange *change, GError **error)
{
  guint axis = change->j % 2;
  Shape self;

  shape_init (&self, change, change->j / 2);

  double ratio = *entry (&self, 0, 1) / sqrt (*entry (&self, !axis, !axis)), least = ratio * ratio;
  if (!(change->input.value > 0))
    return bs_fail (error, _ ("a variance must be above 0"));
  if (change->input.value <= least)
    return bs_fail (error,
                    _ ("With this covariance, the matrix is positive definite only for a variance above %s. "
                       "This value applies once the rest of the matrix suits it."),
                    bs_format (least, 4).text);
  return store_variance (&self, axis, change->input.value, error);
}

gboolean
bs_edit_covariance (BsChange *change, GError **error)
{
  Shape self;

  shape_init (&self, change, change->j);

  BsRange range = bs_plane_correlation_range (self.component, self.d, self.pair);
  double product = sqrt (*entry (&self, 0, 0)) * sqrt (*entry (&self, 1, 1));
  if (!(change->input.value > range.low * product && change->input.value < range.high * product))
    return bs_fail (
        error,
        _ ("With these variances, the matrix is positive definite only for a covariance between %1$s and %2$s. "
           "This value applies once the rest of the matrix suits it."),
        bs_format (range.low * product, 4).text, bs_format (range.high * product, 4).text);
  if (*entry (&self, 0, 1) == change->input.value)
    return TRUE;
  *entry (&self, 0, 1) = *entry (&self, 1, 0) = change->input.value;
  return shape_store (&self, error);
}

/* With P the inverse of the correlation matrix, adding δ to the two entries multiplies the determinant by
 * (1 + δ P₁₂)² − δ² P₁₁ P₂₂. */
BsRange
bs_plane_correlation_range (const BsComponent *component, guint n_features, const guint pair[2])
{
  double columns[2][BS_MAX_FEATURES], sds[2], squares[] = { 0, 0 }, product = 0;
  gsize d = n_features;

  if (d == 2)
    return (BsRange){ -1, 1 };
  for (guint axis = 0; axis < 2; axis++)
    sds[axis] = sqrt (component->covariance[pair[axis] * (d + 1)]);
  for (gsize i = 0; i < d; i++)
    {
      for (guint axis = 0; axis < 2; axis++)
        {
          double rest = i == pair[axis] ? sds[axis] : 0;

          for (gsize j = 0; j < i; j++)
            rest -= component->cholesky[i * d + j] * columns[axis][j];
          columns[axis][i] = rest / component->cholesky[i * d + i];
          squares[axis] += columns[axis][i] * columns[axis][i];
        }
      product += columns[0][i] * columns[1][i];
    }

  double now = component->covariance[pair[0] * d + pair[1]] / sds[0] / sds[1], root = sqrt (squares[0] * squares[1]);
  return (BsRange){ fmax (now - 1 / (root + product), -1), fmin (now + 1 / (root - product), 1) };
}

gboolean
bs_edit_correlation (BsChange *change, GError **error)
{
  double correlation = change->input.value;
  Shape self;

  shape_init (&self, change, change->j);

  BsRange range = bs_plane_correlation_range (self.component, self.d, self.pair);
  if (!(fabs (correlation) < 1))
    return bs_fail (error, _ ("a correlation must lie strictly between −1 and 1"));
  if (!(correlation > range.low && correlation < range.high))
    return bs_fail (error, _ ("the correlations with the other features leave room only between %1$s and %2$s"),
                    bs_format (range.low, 4).text, bs_format (range.high, 4).text);
  change->input.value = correlation * sqrt (*entry (&self, 0, 0)) * sqrt (*entry (&self, 1, 1));
  return bs_edit_covariance (change, error);
}

void
bs_plane_half_axes (const double covariance[4], double aspect, double axes[2][2])
{
  /* In units of the SD across, so that no square overflows. */
  double sd = sqrt (covariance[0]), slope = covariance[1] / covariance[0] / aspect;
  double height = sqrt (covariance[3]) / sd / aspect;
  BsEllipse seen = bs_ellipse_from_covariance ((double[]){ 1, slope, slope, height * height });
  gboolean steep = fabs (seen.angle) > G_PI_4;
  double angle = seen.angle - (steep ? copysign (G_PI_2, seen.angle) : 0);
  double first = sd * (steep ? seen.minor : seen.major), second = sd * (steep ? seen.major : seen.minor);

  axes[0][0] = first * cos (angle);
  axes[0][1] = first * sin (angle) * aspect;
  axes[1][0] = -second * sin (angle);
  axes[1][1] = second * cos (angle) * aspect;
}

/* Gives the pair these SDs and this correlation by a linear map of the two features, which keeps the whole covariance
 * positive definite. */
static void
reshape (Shape *self, const double sds[2], double correlation)
{
  double old_x = sqrt (*entry (self, 0, 0)), old_y = sqrt (*entry (self, 1, 1));
  double old = *entry (self, 0, 1) / old_x / old_y;
  double kept = sqrt ((1 - correlation * correlation) / (1 - old * old));

  for (gsize i = 0, d = self->d, x = self->pair[0], y = self->pair[1]; i < d; i++)
    if (i != x && i != y)
      {
        double with_x = self->covariance[i * d + x] / old_x, with_y = self->covariance[i * d + y] / old_y;

        self->covariance[i * d + x] = self->covariance[x * d + i] = sds[0] * with_x;
        self->covariance[i * d + y] = self->covariance[y * d + i] =
            sds[1] * (correlation * with_x + kept * (with_y - old * with_x));
      }
  *entry (self, 0, 0) = sds[0] * sds[0];
  *entry (self, 1, 1) = sds[1] * sds[1];
  *entry (self, 0, 1) = *entry (self, 1, 0) = correlation * sds[0] * sds[1];
}

static double
shorten (double sd)
{
  return bs_round_to (sd, sd / 100);
}

gboolean
bs_edit_half_axis (BsChange *change, GError **error)
{
  double aspect = change->input.aspect > 0 ? change->input.aspect : 1, axes[2][2], seen[4];
  guint axis = change->j % 2;
  Shape self;

  shape_init (&self, change, change->j / 2);

  double to[] = { (change->input.value - self.component->mean[self.pair[0]]) / BS_GRIP_SDS,
                  (change->input.y - self.component->mean[self.pair[1]]) / BS_GRIP_SDS };
  if (self.tie == BS_TIE_ROUND || self.tie == BS_TIE_DIAGONAL)
    {
      change->input.value = shorten (fmax (fabs (to[axis]), LEAST_SHRINK * sqrt (*entry (&self, axis, axis))));
      return bs_edit_sd (change, error);
    }
  bs_plane_half_axes ((double[]){ *entry (&self, 0, 0), *entry (&self, 0, 1), 0, *entry (&self, 1, 1) }, aspect, axes);

  double before = atan2 (axes[axis][1] / aspect, axes[axis][0]), angle = atan2 (to[1] / aspect, to[0]);
  bs_ellipse_to_covariance (
      (BsEllipse){ fmax (hypot (to[0], to[1] / aspect), LEAST_SHRINK * hypot (axes[axis][0], axes[axis][1] / aspect)),
                   hypot (axes[1 - axis][0], axes[1 - axis][1] / aspect),
                   fabs (remainder (angle - before, G_PI)) < LEAST_TURN ? before : angle },
      seen);

  double correlation = bs_round_to (seen[1] / sqrt (seen[0]) / sqrt (seen[3]), 0.001);
  reshape (&self, (double[]){ shorten (sqrt (seen[0])), shorten (sqrt (seen[3]) * aspect) },
           CLAMP (correlation, -MAX_DRAGGED_CORRELATION, MAX_DRAGGED_CORRELATION));
  return shape_store (&self, error);
}

/* One row a component. */
static BsRows *
free_covariances (const BsDecision *problem)
{
  guint size = problem->n_features * problem->n_features;
  GArray *values = g_array_new (FALSE, FALSE, sizeof (double));

  for (guint k = 0; k < problem->classes.n; k++)
    for (guint c = 0; c < problem->classes.densities[k]->n_components; c++)
      g_array_append_vals (values, problem->classes.densities[k]->components[c].covariance, size);

  g_autoptr (BsRows) now = bs_rows_from_array (values, size);
  return bs_rows_ref (problem->untied && problem->untied->n_rows == now->n_rows ? problem->untied : now);
}

/* Makes every row the mean of them all, each weighted by its share of the evidence. */
static void
pool (BsRows *covariances, const BsClasses *classes)
{
  g_autofree double *mean = g_new0 (double, covariances->n_columns);
  const double *value = covariances->values;

  for (guint k = 0; k < classes->n; k++)
    for (guint c = 0; c < classes->densities[k]->n_components; c++)
      for (guint i = 0; i < covariances->n_columns; i++)
        mean[i] += classes->priors[k] * classes->densities[k]->components[c].weight * *value++;
  for (gsize i = 0; i < covariances->n_rows * covariances->n_columns; i++)
    covariances->values[i] = mean[i % covariances->n_columns];
}

static void
decorrelate (double *covariance, gsize d, gboolean round)
{
  double mean = 0;

  for (gsize i = 0; i < d; i++)
    mean += covariance[i * d + i] / (double) d;
  for (gsize i = 0; i < d; i++)
    for (gsize j = 0; j < d; j++)
      if (i != j)
        covariance[i * d + j] = 0;
      else if (round)
        covariance[i * d + j] = mean;
}

gboolean
bs_edit_tie (BsChange *change, GError **error)
{
  BsTie tie = change->i;

  if (bs_decision (change->base)->tie == tie)
    return TRUE;

  BsDecision *problem = bs_change_problem (change);
  g_autoptr (BsRows) untied = free_covariances (problem);
  g_autoptr (BsRows) tied = bs_rows_new (untied->n_rows, untied->n_columns, untied->values);

  if (tie == BS_TIE_SHARED || tie == BS_TIE_ROUND)
    pool (tied, &problem->classes);
  for (gsize row = 0; (tie == BS_TIE_ROUND || tie == BS_TIE_DIAGONAL) && row < tied->n_rows; row++)
    decorrelate (tied->values + row * tied->n_columns, problem->n_features, tie == BS_TIE_ROUND);
  for (guint k = 0, row = 0; k < problem->classes.n; k++)
    {
      guint count = problem->classes.densities[k]->n_components;

      if (!set_covariances (problem, k, 0, count, bs_rows_at (tied, row), tied->n_columns, error))
        return FALSE;
      row += count;
    }
  bs_rows_unref (problem->untied);
  problem->untied = tie == BS_TIE_FREE ? NULL : g_steal_pointer (&untied);
  problem->tie = tie;
  return TRUE;
}
