/* A decision problem's rows in its figure. Each of these does nothing when there are none. */
#pragma once

#include "plot/decision/line/line.h"

/* The height that class k's histogram needs in the likelihood panel, or 0. */
double bs_data_height (const BsLine *line, guint k);
/* Under the curves of the likelihood and joint panels. */
void bs_data_draw_rows (const BsLine *line, const BsAxes *axes);
/* In the top panel, before its labels, so that they avoid it. */
void bs_data_mark_cut (const BsLine *line, const BsAxes *axes);
/* In the top panel, after the labels of the regions. */
void bs_data_label_rows (const BsLine *line, const BsAxes *axes);
/* Over the model's ROC curve. */
void bs_data_draw_roc (BsCanvas *canvas, const BsAxes *axes, const BsScene *scene);
/* A curve of BsEmpiricalPoints. */
void bs_data_draw_empirical (BsCanvas *canvas, const char *name, const GArray *curve, BsPen pen);

/* What the rows leave unknown, if the view asks. It takes the place of other shading. */
gboolean bs_bands_shown (const BsLine *line);
/* The top of class k's band in the likelihood panel, or 0. */
double bs_bands_height (const BsLine *line, guint k);
/* Under the curves of the likelihood, joint and posterior panels. */
void bs_bands_draw (const BsLine *line, const BsAxes *axes);
/* In the same panels: the boundaries' ranges, and what the bands are. */
void bs_bands_label (const BsLine *line, const BsAxes *axes);
