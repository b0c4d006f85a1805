/* The panels of a one-feature decision problem that share its x axis, and the layers that they are made of. */
#pragma once

#include "model/decision/words.h"
#include "plot/curves.h"
#include "plot/decision/panels.h"
#include "plot/handles.h"
#include "plot/labels.h"

/* The sampled curves: four groups with one a class, then the single ones. */
typedef enum
{
  BS_CURVE_LIKELIHOOD,
  BS_CURVE_JOINT,
  BS_CURVE_POSTERIOR,
  BS_CURVE_RISK,
  BS_CURVE_EVIDENCE,
} BsCurveGroup;

/* What the layers share for one frame. */
typedef struct
{
  BsCanvas *canvas;
  const BsScene *scene;
  const BsDecision *problem;
  const BsDecisionSolution *solution;
  const BsRegions *regions; /* Of the rule in force. */
  BsRegions *movable;
  BsRegions *best; /* Of the Bayes rule, when another is in force. Else NULL. */
  guint n;         /* Classes. */
  gboolean bars;   /* Counts or categories, few enough to draw one by one. */
  gboolean keyed;  /* The names are in a legend, and the curves carry numbers at most. */
  BsRange range;
  double tops[BS_MAX_CLASSES]; /* The height of each likelihood, poles apart. */
  BsCurves *curves;
  double probe; /* NAN when it is not shown. */

  /* Of the panel that is being drawn. */
  BsCurveGroup group;
  gboolean top;
} BsLine;

static inline BsPoint *
bs_line_curve (const BsLine *self, BsCurveGroup group, guint k)
{
  return bs_curves_get (self->curves, group * self->n + k);
}

static inline gboolean
bs_line_has_densities (const BsLine *self)
{
  return self->group == BS_CURVE_LIKELIHOOD || self->group == BS_CURVE_JOINT;
}

/* What class k's likelihood is multiplied by in a panel of densities. */
static inline double
bs_line_weight (const BsLine *self, guint k)
{
  return self->group == BS_CURVE_JOINT ? self->problem->classes.priors[k] : 1;
}

/* Fills in bars, tops and curves, for a plot about `width` wide. */
void bs_line_sample (BsLine *self, double width);
/* The points in a region: how many, and the index of the first. */
guint bs_line_slice (const BsLine *self, const BsRegions *regions, guint region, guint *first);
/* Where class k's bar at x stands. */
BsRange bs_line_bar (const BsLine *self, double x, guint k);

/* Regions. */
void bs_line_tint_regions (const BsLine *self, const BsAxes *axes);
void bs_line_draw_boundaries (const BsLine *self, const BsAxes *axes);
/* Over the top panel: the boundaries' values, what is decided, and what lies off the plot. */
void bs_line_label_regions (const BsLine *self, const BsAxes *axes);

/* P(error | x): in its own panel, and under the posteriors while that is not shown. */
void bs_line_draw_error (const BsLine *self, const BsAxes *axes);
void bs_line_shade_error (const BsLine *self, const BsAxes *axes);
void bs_line_label_error (const BsLine *self, const BsAxes *axes);

/* The evidence, if it is asked for. Its top is 0 otherwise. */
double bs_line_evidence_top (const BsLine *self);
void bs_line_draw_evidence (const BsLine *self, const BsAxes *axes);
void bs_line_label_evidence (const BsLine *self, const BsAxes *axes);

/* The cost of rejecting, if there is one. */
void bs_line_draw_reject (const BsLine *self, const BsAxes *axes);
void bs_line_label_reject (const BsLine *self, const BsAxes *axes);

void bs_line_draw_probe (const BsLine *self, const BsAxes *axes);

/* The area under the panel's curve of class `truth`, wherever the rule decides for class `decided`. */
void bs_line_shade_area (const BsLine *self, const BsAxes *axes, guint decided, guint truth, BsBrush brush);
/* On the canvas, a point in the largest piece of it that is in view. NAN if there is none. */
BsPoint bs_line_find_area (const BsLine *self, const BsAxes *axes, guint decided, guint truth);

/* The `hits` panel: both likelihoods, where the positive class is decided. */
void bs_line_shade_hits (const BsLine *self, const BsAxes *axes);
void bs_line_label_hits (const BsLine *self, const BsAxes *axes);

/* Errors, in the joint panel. */
void bs_line_shade_errors (const BsLine *self, const BsAxes *axes);
void bs_line_label_errors (const BsLine *self, const BsAxes *axes);
/* Shades what the rule loses against the Bayes rule, between the two actions' curves of the panel's group. */
void bs_line_shade_avoidable (const BsLine *self, const BsAxes *axes);
void bs_line_label_avoidable (const BsLine *self, const BsAxes *axes);

/* Curves, one a class. */
void bs_line_draw_classes (const BsLine *self, const BsAxes *axes);
void bs_line_draw_pins (const BsLine *self, const BsAxes *axes);
void bs_line_label_classes (const BsLine *self, const BsAxes *axes);
void bs_line_add_grips (const BsLine *self, const BsAxes *axes);
/* Marks each class's curve at the probe. */
void bs_line_mark_probe (const BsLine *self, const BsAxes *axes);

/* The first draws of the simulation, in the joint panel. */
void bs_line_draw_draws (const BsLine *self, const BsAxes *axes);

/* The `ratio` panel. */
BsRange bs_line_ratio_range (const BsLine *self);
void bs_line_draw_ratio (const BsLine *self, const BsAxes *axes);
