/* The panels of an estimation figure. Private to this folder. */
#pragma once

#include "model/estimation/edits.h"
#include "model/estimation/words.h"
#include "plot/curves.h"
#include "plot/handles.h"
#include "plot/labels.h"
#include "plot/legend.h"
#include "plot/pins.h"
#include "plot/retouching.h"

typedef struct
{
  BsCanvas *canvas;
  const BsScene *scene;
  const BsEstimation *problem;
  const BsEstimationSolution *solution;
  const BsPosterior *posterior;
  const BsPosterior *pins[BS_MAX_PINS]; /* NULL unless there is such a pin, and its θ has the same range. */
  gboolean stepping;                    /* The number of observations is being dragged or played. */
  BsRange range;                        /* Of θ. */
  double probe;                         /* NAN if it is not shown. */
  gboolean alone;                       /* Nothing that comes of the prior is shown. */
} BsThetaFigure;

/* bs_canvas_range, but while stepping it gives way as far as it must to keep the wanted range in view, with no more
 * than `slack` times its width to spare on a side. */
BsRange bs_theta_range (const BsThetaFigure *self, const char *key, BsRange wanted, double slack);
#define BS_MAX_KEY 4
/* Draws the key at the top of the box, arranges the axes under it, and begins them. */
void bs_theta_panel_begin (const BsThetaFigure *self, BsRect box, BsAxes *axes, const BsLegendEntry *key, guint n);
/* Samples curves across the θ axis, with a point at each of the posterior's landmarks. */
BsCurves *bs_theta_sample (const BsThetaFigure *self, const BsPosterior *posterior, double width, BsSampling sampling);
/* The highest value of a curve, away from any pole. −∞ if it has none. */
double bs_theta_top (const BsThetaFigure *self, const BsCurves *curves, guint curve);
/* The upright lines of the MLE, the MAP, the truth and the probe. */
void bs_theta_draw_lines (const BsThetaFigure *self);
/* Marks the two estimates, where they are in view. */
void bs_theta_mark_estimates (const BsThetaFigure *self, BsPoint mle, BsPoint map);

/* Under a flat prior it lies on the posterior, which shows between its dashes. In print the solid curve is the
 * posterior. */
static inline BsPen
bs_theta_likelihood_pen (const BsThetaFigure *self)
{
  if (self->problem->flat && !self->alone)
    return (BsPen){ BS_COLOUR_LIKELIHOOD, 3.2, BS_DASH_DOTS };
  return (BsPen){ BS_COLOUR_LIKELIHOOD, 2.2,
                  self->canvas->style.theme == BS_THEME_PRINT ? BS_DASH_LONG : BS_DASH_SOLID };
}

/* Such a panel gets shorter names, in smaller type. */
static inline gboolean
bs_is_cramped (const BsAxes *axes)
{
  return axes->area.width < 460 || axes->area.height < 70;
}

static inline BsFont
bs_name_font (const BsAxes *axes, int colour)
{
  return (BsFont){ colour, bs_is_cramped (axes) ? BS_TEXT_TINY : BS_TEXT_SIZE, TRUE };
}

/* The two panels along θ are sampled first, which gives their upright axes, and drawn once they are arranged. */
BsCurves *bs_posterior_panel_sample (const BsThetaFigure *self, double width, BsAxes *axes);
void bs_posterior_panel_draw (const BsThetaFigure *self, const BsAxes *axes, BsCurves *curves);
BsCurves *bs_log_sum_sample (const BsThetaFigure *self, double width, BsAxes *axes);
void bs_log_sum_draw (const BsThetaFigure *self, const BsAxes *axes, BsCurves *curves);

void bs_observed_draw (const BsThetaFigure *self, BsRect box);
void bs_contours_draw (const BsThetaFigure *self, BsRect box);
void bs_trace_panel_draw (const BsThetaFigure *self, BsRect box);

/* The observations as dots that can be dragged, while they are few: filling bars that each lie over `bar`, relative to
 * their count, or with none heaped along the axis. */
void bs_dots_draw (const BsThetaFigure *self, const BsAxes *axes, const BsRange *bar);
