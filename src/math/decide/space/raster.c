#include "math/decide/space/raster.h"

#include "math/decide/space/sweep.h"

/* Below this log density, rounding in the squares would show in the posteriors. */
#define FAR (-1e10)
/* A term this far below the largest of its sum, in logs, changes no colour. */
#define FAINT 11
/* A share this far below 1, in logs, is too small for a float. */
#define VANISHING 80
#define N_BANDS 8

typedef struct
{
  const BsClasses *classes, *weighed;
  gboolean same_priors;
  const BsViewport *viewport;
  BsRaster *raster;
  double *log_errors; /* Until the peak is known, a cell's error density is raster->errors times the exp of this. */
} Grid;

/* A row of cells, as a line of two sweeps in which u is y and v is x, both from the corner of the first cell. */
typedef struct
{
  gsize index;
  double u;
  BsPlaneSweep *classes, *weighed;
} Row;

static inline float
share_of (double log_share, double floor)
{
  return log_share == 0 ? 1 : log_share > floor ? expf ((float) log_share) : 0;
}

static inline void
weigh (const BsViewport *view, const BsPlaneSweep *sweep, guint column, double u, BsJoint *joint)
{
  double v = (view->x.high - view->x.low) * (column + 0.5) / view->width;

  bs_plane_sweep_joint_at (sweep, v, joint);
  joint->peak -= log (2 * G_PI);
  if (joint->peak < FAR)
    {
      double x[] = { view->x.low + v, view->y.high + u };
      double unused[BS_MAX_CLASSES];
      bs_joint_at (joint, &sweep->weights, x, unused);
    }
}

static void
evaluate_cell (const Grid *self, const Row *row, guint column)
{
  gsize cell = row->index * self->viewport->width + column;
  int n = (int) self->classes->n, action = BS_NO_DECISION;
  float *posteriors = self->raster->posteriors + cell * n, evidence = 0, wrong = 0;
  gboolean by_posterior = row->weighed->weights.zero_one && !self->weighed->can_reject;
  double top_wrong = -INFINITY;
  BsJoint joint;

  weigh (self->viewport, row->weighed, column, row->u, &joint);
  if (!by_posterior)
    action = bs_joint_action (&joint, &row->weighed->weights);
  for (int j = 0; by_posterior && !joint.empty && j < n; j++)
    action = joint.log[j] == 0 ? j : action;
  if (!self->same_priors)
    weigh (self->viewport, row->classes, column, row->u, &joint);

  for (int j = 0; j < n; j++)
    {
      evidence += posteriors[j] = joint.empty ? 1 : share_of (joint.log[j], -VANISHING);
      wrong += j != action ? posteriors[j] : 0;
    }
  for (int j = 0; j < n; j++)
    posteriors[j] *= 1 / evidence;
  if (wrong > 1e-20F)
    top_wrong = 0;
  else
    {
      /* The wrong classes' posteriors are too small for a float. */
      wrong = 0;
      for (int j = 0; j < n; j++)
        top_wrong = j != action ? MAX (joint.log[j], top_wrong) : top_wrong;
      for (int j = 0; j < n; j++)
        wrong += j != action ? share_of (joint.log[j] - top_wrong, -FAINT) : 0;
    }
  self->raster->errors[cell] = wrong;
  self->log_errors[cell] = action < 0 ? -INFINITY : joint.peak + top_wrong;
}

static void
evaluate_band (guint band, gpointer data)
{
  const Grid *self = data;
  const BsViewport *view = self->viewport;
  const double corner[] = { view->x.low, view->y.high }, transpose[] = { 0, 1, 1, 0 };
  g_autoptr (BsPlaneSweep) classes = bs_plane_sweep_new (self->classes, corner, transpose);
  g_autoptr (BsPlaneSweep) weighed = bs_plane_sweep_new (self->weighed, corner, transpose);

  classes->depth = weighed->depth = FAINT;
  for (guint i = band * view->height / N_BANDS; i < (band + 1) * view->height / N_BANDS; i++)
    {
      Row row = { i, (view->y.low - view->y.high) * (i + 0.5) / view->height, classes, weighed };

      bs_plane_sweep_move (classes, row.u);
      bs_plane_sweep_move (weighed, row.u);
      for (guint column = 0; column < view->width; column++)
        evaluate_cell (self, &row, column);
    }
}

static void
scale_errors (BsRaster *self, const double *log_errors, gsize n_cells)
{
  double top = -INFINITY;
  float peak = 0;

  for (gsize cell = 0; cell < n_cells; cell++)
    top = MAX (log_errors[cell], top);
  for (gsize cell = 0; cell < n_cells; cell++)
    {
      self->errors[cell] *= share_of (log_errors[cell] - top, -VANISHING);
      peak = MAX (self->errors[cell], peak);
    }
  for (gsize cell = 0; peak > 0 && cell < n_cells; cell++)
    self->errors[cell] /= peak;
  self->log_peak_error = top + logf (peak);
}

BsRaster *
bs_raster_new (const BsClasses *classes, const BsClasses *weighed, const BsViewport *viewport)
{
  gsize n_cells = (gsize) viewport->width * viewport->height, n_posteriors = n_cells * classes->n;
  g_autofree double *log_errors = g_new (double, n_cells);
  BsRaster *self = g_new (BsRaster, 1);
  BsClasses rule = *weighed;
  Grid grid = { classes, &rule, TRUE, viewport, self, log_errors };

  *self = (BsRaster){ g_new (float, n_posteriors), g_new (float, n_cells) };
  /* A rule that splits identical classes weighs a shifted copy, which is not to be shown. */
  memcpy (rule.densities, classes->densities, sizeof rule.densities);
  for (guint j = 0; j < classes->n; j++)
    grid.same_priors &= classes->priors[j] == weighed->priors[j];
  bs_parallel_for (N_BANDS, evaluate_band, &grid);
  scale_errors (self, log_errors, n_cells);
  return self;
}

void
bs_raster_free (BsRaster *self)
{
  g_free (self->posteriors);
  g_free (self->errors);
  g_free (self);
}
