/* The panels and layers of a regression's figure. */
#pragma once

#include "model/regression/edits.h"
#include "model/regression/words.h"
#include "plot/handles.h"
#include "plot/labels.h"

/* With more points than this in view, they have no handles and no residuals of their own. */
#define BS_MAX_HANDLED_POINTS 300

/* What every panel draws from. */
typedef struct
{
  BsCanvas *canvas;
  const BsScene *scene;
  const BsRegression *problem; /* With the points so far. */
  const BsRegressionSolution *solution;
  const BsFittedCurve *curve; /* The answer. May be NULL. */
  int colour;                 /* The answer's. */
} BsFitFigure;

/* The rows that can be handled one by one. */
typedef struct
{
  guint n;
  gsize rows[BS_MAX_HANDLED_POINTS];
} BsFewRows;

static inline gboolean
bs_fit_figure_shows (const BsFitFigure *self, guint option)
{
  return self->scene->view.options[option] != 0;
}

static inline BsAxes
bs_fit_figure_axes (guint panel, BsAxis x, BsAxis y)
{
  return (BsAxes){ bs_kind_regression.panels[panel].key, x, y };
}

/* Says in the middle of `box` why there is nothing to draw. */
void bs_fit_figure_excuse (const BsFitFigure *self, BsRect box, const char *text);

/* The points with a curve through them, over their residual plot if that is shown. */
void bs_curve_panel_draw (const BsFitFigure *figure, BsRect box);
/* For several columns: fitted against observed, and the residual plot. */
void bs_fitted_panel_draw (const BsFitFigure *self, BsRect box);
void bs_misfit_panel_draw (const BsFitFigure *figure, BsRect box);
void bs_coefficient_panel_draw (const BsFitFigure *self, BsRect box);
void bs_evidence_panel_draw (const BsFitFigure *self, BsRect box);

/* The residual plot. Across it has x, or with several columns the fitted value. */
BsAxes bs_residual_panel_axes (const BsFitFigure *self, BsAxis across);
void bs_residual_panel_draw (const BsFitFigure *self, const BsAxes *axes);

/* The rows whose first column lies in `range`, or none if they are too many. */
void bs_few_rows_find (BsFewRows *out, const BsRows *rows, BsRange range);
/* The upright line from a point to the height `to` and, if asked for, its square, on the side that `lean` points to. */
void bs_residual_draw (const BsFitFigure *self, const BsAxes *axes, BsPoint point, double to, double lean, int colour);
void bs_point_handle_add (const BsFitFigure *self, const BsAxes *axes, gsize row, BsEdit edit, BsMoves moves,
                          BsPoint at);

/* The layers over a curve. Each is drawn inside the axes, and then gets its handles and labels. */
void bs_points_draw (const BsFitFigure *self, const BsAxes *axes, const BsFewRows *few);
void bs_points_add_handles (const BsFitFigure *self, const BsAxes *axes, const BsFewRows *few);
/* The Gaussians of the basis, small, along the foot of the panel. */
void bs_basis_draw (const BsFitFigure *self, const BsAxes *axes);
void bs_basis_add_handles (const BsFitFigure *self, const BsAxes *axes);
/* Returns a place on the canvas for their label, or NAN. */
BsPoint bs_posterior_curves_draw (const BsFitFigure *self, const BsAxes *axes);
/* Landmarks for sampling: a narrow Gaussian could hide between even steps. */
GArray *bs_basis_landmarks (const BsGaussianBasis *basis);
void bs_bell_draw (const BsFitFigure *self, const BsAxes *axes, double x);
void bs_bell_annotate (const BsFitFigure *self, const BsAxes *axes, double x);
void bs_trial_add_handles (const BsFitFigure *self, const BsAxes *axes);
