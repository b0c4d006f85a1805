#include "math/decide/space/raster.h"

#include "math/decide/space/sweep.h"

/* Below this log density, rounding in the squares would show in the posteriors. */
#define FAR (-1e10)
/* A term this far below the largest of its sum, in logs, changes no colour. */
#define FAINT 11
#define N_BANDS 8

typedef struct
{
  BsWeights classes, weighed;
  gboolean same_priors;
  gboolean by_posterior; /* The largest posterior decides. */
  BsViewport viewport;
  BsSweep *sweep; /* u is y and v is x, both from the corner of the first cell. */
  BsRaster *raster;
  double *log_errors; /* Until the peak is known, a cell's error density is raster->errors times the exp of this. */
} Grid;

static inline float
share_of (double log_share, double floor)
{
  return log_share == 0 ? 1 : log_share > floor ? expf ((float) log_share) : 0;
}

/* Sets `logs` to a class's log density along a row. `work` has room for a row for each strand. */
static void
evaluate_class (const Grid *self, const BsStrand *strands, guint count, double u, double *work, double *logs)
{
  int width = (int) self->viewport.width;
  double step = (self->viewport.x.high - self->viewport.x.low) / width;

  for (guint k = 0; k < count; k++)
    {
      const BsStrand *s = &strands[k];
      double z = (u - s->u) / s->u_sd, peak = log (s->weight / (2 * G_PI)) - s->log_u_sd - s->log_v_sd - z * z / 2;
      double rate = step / s->v_sd / G_SQRT2, start = (step / 2 - bs_strand_mean (s, u)) / s->v_sd / G_SQRT2;
      for (int i = 0; i < width; i++)
        {
          double term = work[(gsize) i * count + k] = peak - (start + rate * i) * (start + rate * i);
          logs[i] = k == 0 ? term : MAX (term, logs[i]);
        }
    }
  for (int i = 0; count > 1 && i < width; i++, work += count)
    {
      float near[BS_MAX_COMPONENTS], sum = 0;
      guint n_near = 0;
      for (guint k = 0; k < count; k++)
        {
          near[n_near] = (float) (work[k] - logs[i]);
          n_near += near[n_near] > -FAINT;
        }
      for (guint k = 0; n_near > 1 && k < n_near; k++)
        sum += expf (near[k]);
      logs[i] += n_near > 1 ? logf (sum) : 0;
    }
}

/* `logs` holds a row for each class. */
static inline void
weigh (const Grid *self, const BsWeights *weights, guint column, double u, const double *logs, BsJoint *joint)
{
  const BsViewport *view = &self->viewport;

  for (gsize j = 0; j < weights->n; j++)
    joint->log[j] = logs[j * view->width + column] + weights->log_priors[j];
  bs_joint_normalise (joint, weights->n);
  if (joint->peak < FAR)
    {
      double x[] = { view->x.low + (view->x.high - view->x.low) * (column + 0.5) / view->width, view->y.high + u };
      double unused[BS_MAX_CLASSES];
      bs_joint_at (joint, weights, x, unused);
    }
}

static void
evaluate_cell (const Grid *self, gsize row, guint column, double u, const double *logs)
{
  gsize cell = row * self->viewport.width + column;
  int n = (int) self->classes.n, action = BS_NO_DECISION;
  float *posteriors = self->raster->posteriors + cell * n, evidence = 0, wrong = 0;
  double top_wrong = -INFINITY;
  BsJoint joint;

  weigh (self, &self->weighed, column, u, logs, &joint);
  if (!self->by_posterior)
    action = bs_joint_action (&joint, &self->weighed);
  for (int j = 0; self->by_posterior && !joint.empty && j < n; j++)
    action = joint.log[j] == 0 ? j : action;
  if (!self->same_priors)
    weigh (self, &self->classes, column, u, logs, &joint);

  for (int j = 0; j < n; j++)
    {
      evidence += posteriors[j] = joint.empty ? 1 : share_of (joint.log[j], -80);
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
  const BsViewport *view = &self->viewport;
  g_autofree double *work = g_new (double, (gsize) BS_MAX_COMPONENTS * view->width);
  g_autofree double *logs = g_new (double, (gsize) self->classes.n * view->width);

  for (guint row = band * view->height / N_BANDS; row < (band + 1) * view->height / N_BANDS; row++)
    {
      const BsStrand *strands = self->sweep->strands;
      double u = (view->y.low - view->y.high) * (row + 0.5) / view->height;
      for (gsize j = 0; j < self->classes.n; j++)
        {
          guint count = self->classes.classes->densities[j]->n_components;
          evaluate_class (self, strands, count, u, work, logs + j * view->width);
          strands += count;
        }
      for (guint column = 0; column < view->width; column++)
        evaluate_cell (self, row, column, u, logs);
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
      self->errors[cell] *= share_of (log_errors[cell] - top, -80);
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
  g_autoptr (BsSweep) sweep =
      bs_sweep_new (classes, (double[]){ viewport->x.low, viewport->y.high }, (double[]){ 0, 1, 1, 0 });
  g_autofree double *log_errors = g_new (double, n_cells);
  BsRaster *self = g_new (BsRaster, 1);
  Grid grid = { .same_priors = TRUE, .viewport = *viewport, .sweep = sweep, .raster = self, .log_errors = log_errors };

  *self = (BsRaster){ g_new (float, n_posteriors), g_new (float, n_cells) };
  bs_weights_init (&grid.classes, classes);
  bs_weights_init (&grid.weighed, weighed);
  grid.by_posterior = grid.weighed.zero_one && !weighed->can_reject;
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
