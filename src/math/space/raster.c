#include "math/space/raster.h"

#include "math/line/joint.h"
#include "math/space/sweep.h"

/* Below this log density, rounding in the squares would show in the posteriors. */
#define FAR (-1e10)
/* A component this far below its class's largest, in logs, changes no colour. */
#define FAINT 12

typedef struct
{
  BsWeights classes, weighed;
  gboolean priors_differ;
  BsViewport viewport;
  BsSweep *sweep;      /* u is y and v is x, both from the corner of the first cell. */
  double *log_weights; /* One a strand. */
  double *logs;        /* For the row in hand: each strand's log density in each cell. */
  double *tops;        /* And each class's largest. */
} Grid;

static void
evaluate_row (Grid *self, double u)
{
  gsize width = self->viewport.width;
  double step = (self->viewport.x.high - self->viewport.x.low) / (double) width;

  for (gsize i = 0; i < self->classes.n * width; i++)
    self->tops[i] = -G_MAXDOUBLE;
  for (guint k = 0; k < self->sweep->n_strands; k++)
    {
      const BsStrand *s = &self->sweep->strands[k];
      double mean = bs_strand_mean (s, u), peak = self->log_weights[k] + bs_strand_log_at (s, u, mean);
      double rate = step / s->v_sd / G_SQRT2, start = (step / 2 - mean) / s->v_sd / G_SQRT2;
      double *logs = self->logs + k * width, *tops = self->tops + s->owner * width;
      for (int i = 0; i < (int) width; i++)
        {
          logs[i] = peak - (start + rate * i) * (start + rate * i);
          tops[i] = MAX (logs[i], tops[i]);
        }
    }
}

static void
find_likelihoods (const Grid *self, guint column, double *log_likelihoods)
{
  gsize width = self->viewport.width;
  const double *logs = self->logs + column;

  for (guint j = 0; j < self->classes.n; j++)
    {
      double top = self->tops[j * width + column];
      float sum = 0;
      for (guint k = 0; k < self->classes.classes->densities[j]->n_components; k++, logs += width)
        if (*logs > top - FAINT)
          sum += *logs == top ? 1 : expf ((float) (*logs - top));
      log_likelihoods[j] = (sum > 1 ? top + logf (sum) : top) - log (2 * G_PI);
    }
}

static void
weigh (const Grid *self, const BsWeights *weights, guint column, double u, const double *log_likelihoods,
       BsJoint *joint)
{
  for (guint j = 0; j < weights->n; j++)
    joint->log[j] = log_likelihoods[j] + weights->log_priors[j];
  bs_joint_normalise (joint, weights->n);
  if (joint->peak > FAR)
    return;

  const BsViewport *view = &self->viewport;
  double x[] = { view->x.low + (view->x.high - view->x.low) * (column + 0.5) / view->width, view->y.high + u };
  double unused[BS_MAX_CLASSES];
  bs_joint_at (joint, weights, x, unused);
}

/* Sets the posteriors, and returns the log of the error density. */
static double
evaluate_cell (const Grid *self, guint column, double u, float *posteriors)
{
  double log_likelihoods[BS_MAX_CLASSES];
  float evidence = 0, wrong = 0;
  guint n = self->classes.n;
  BsJoint joint;

  find_likelihoods (self, column, log_likelihoods);
  weigh (self, &self->weighed, column, u, log_likelihoods, &joint);
  int action = bs_joint_action (&joint, &self->weighed);
  if (self->priors_differ)
    weigh (self, &self->classes, column, u, log_likelihoods, &joint);

  double top_wrong = -INFINITY;
  for (guint j = 0; j < n; j++)
    {
      double log_share = joint.empty ? 0 : joint.log[j];
      evidence += posteriors[j] = log_share == 0 ? 1 : log_share > -80 ? expf ((float) log_share) : 0;
      if ((int) j != action)
        {
          wrong += posteriors[j];
          top_wrong = MAX (top_wrong, log_share);
        }
    }
  for (guint j = 0; j < n; j++)
    posteriors[j] /= evidence;
  if (action < 0)
    return -INFINITY;
  if (top_wrong > -60)
    return joint.peak + logf (wrong);

  /* The wrong classes' posteriors are too small for a float. */
  wrong = 0;
  for (guint j = 0; j < n; j++)
    wrong += (int) j != action && joint.log[j] > top_wrong - FAINT ? expf ((float) (joint.log[j] - top_wrong)) : 0;
  return joint.peak + top_wrong + logf (wrong);
}

BsRaster *
bs_raster_new (const BsClasses *classes, const BsClasses *weighed, const BsViewport *viewport)
{
  gsize width = viewport->width, n_cells = width * viewport->height, n = classes->n;
  g_autoptr (BsSweep) sweep =
      bs_sweep_new (classes, (double[]){ viewport->x.low, viewport->y.high }, (double[]){ 0, 1, 1, 0 });
  g_autofree double *log_weights = g_new (double, sweep->n_strands), *logs = g_new (double, sweep->n_strands *width);
  g_autofree double *tops = g_new (double, n *width), *log_errors = g_new (double, n_cells);
  Grid grid = { .viewport = *viewport, .sweep = sweep, .log_weights = log_weights, .logs = logs, .tops = tops };
  BsRaster *self = g_new (BsRaster, 1);

  *self = (BsRaster){ g_new (float, n_cells *n), g_new (float, n_cells), -INFINITY };
  bs_weights_init (&grid.classes, classes);
  bs_weights_init (&grid.weighed, weighed);
  for (guint j = 0; j < n; j++)
    grid.priors_differ |= classes->priors[j] != weighed->priors[j];
  for (guint k = 0; k < sweep->n_strands; k++)
    log_weights[k] = log (sweep->strands[k].weight);
  for (gsize row = 0, cell = 0; row < viewport->height; row++)
    {
      double u = (viewport->y.low - viewport->y.high) * ((double) row + 0.5) / viewport->height;
      evaluate_row (&grid, u);
      for (guint column = 0; column < width; column++, cell++)
        {
          log_errors[cell] = evaluate_cell (&grid, column, u, self->posteriors + cell * n);
          self->log_peak_error = MAX (self->log_peak_error, log_errors[cell]);
        }
    }
  for (gsize cell = 0; cell < n_cells; cell++)
    {
      double below_peak = log_errors[cell] - self->log_peak_error;
      self->errors[cell] = below_peak > -80 ? expf ((float) below_peak) : 0;
    }
  return self;
}

void
bs_raster_free (BsRaster *self)
{
  g_free (self->posteriors);
  g_free (self->errors);
  g_free (self);
}
