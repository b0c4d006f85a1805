/* The log evidence of each degree under the same prior. */
#include "plot/regression/panels.h"

/* A degree this far below the best in log evidence is out of the running, and may leave the panel. */
#define HOPELESS 40.0

static BsRange
find_range (const BsDegreeEvidence *evidence, guint degree)
{
  double most = evidence->log_evidence[evidence->best];
  double limit = most - fmax (HOPELESS, 2 * (most - evidence->log_evidence[evidence->highest]));
  BsRange range = { most - 1, most };

  for (guint k = 0; k <= evidence->highest; k++)
    bs_range_include (&range, k != degree && evidence->log_evidence[k] < limit ? limit : evidence->log_evidence[k]);
  range = bs_range_pad (range, 0.06);
  return (BsRange){ range.low, range.high + 0.08 * (range.high - range.low) };
}

void
bs_evidence_panel_draw (const BsFitFigure *self, BsRect box)
{
  const BsDegreeEvidence *evidence = bs_regression_evidence (self->solution);
  BsCanvas *canvas = self->canvas;
  guint degree = self->problem->degree;
  int colour = BS_COLOUR_POSTERIOR;
  BsPoint points[BS_MAX_DEGREE + 1];

  if (evidence->best < 0)
    {
      bs_fit_figure_excuse (self, box, _ ("The evidence needs more points, or a known noise"));
      return;
    }

  BsAxes axes = bs_fit_figure_axes (
      BS_REGRESSION_PANEL_EVIDENCE,
      (BsAxis){ bs_canvas_range (canvas, "degree", (BsRange){ -0.5, evidence->highest + 0.5 }), _ ("degree"),
                .whole = TRUE },
      (BsAxis){ bs_canvas_range (canvas, "evidence", find_range (evidence, degree)), _ ("log evidence") });
  axes.click = BS_EDIT (bs_edit_degree, 0, 1);
  for (guint k = 0; k <= evidence->highest; k++)
    points[k] = (BsPoint){ k, evidence->log_evidence[k] };

  bs_axes_arrange (canvas, box, &axes, 1);
  bs_axes_begin (canvas, &axes);
  bs_canvas_tag (canvas, BS_LAYER_GUIDES, "degree");
  bs_draw_box (canvas, (BsRange){ degree - 0.4, degree + 0.4 }, axes.y.range, (BsBrush){ colour, 0.1 });
  bs_canvas_tag (canvas, BS_LAYER_CURVES, "evidence");
  bs_draw_curve (canvas, _ ("log evidence"), points, evidence->highest + 1, (BsPen){ colour, 1.6, BS_DASH_SOLID });
  for (guint k = 0; k <= evidence->highest; k++)
    bs_draw_marker (canvas, bs_axes_point (&axes, k, points[k].y),
                    (int) k == evidence->best ? BS_MARKER_DIAMOND : BS_MARKER_DOT,
                    (int) k == evidence->best ? 5.5 : 3.2, colour, TRUE);
  bs_axes_end (canvas, &axes);

  bs_handle_add (canvas, (BsHandle){ axes.click, _ ("Degree"), BS_HANDLE_ROUND, BS_MOVES_ACROSS, degree,
                                     points[degree].y, colour });
  bs_canvas_tag_label (canvas, BS_LAYER_CURVES, "greatest");
  bs_label_place (canvas, bs_canvas_printf (canvas, _ ("greatest at %d"), evidence->best),
                  (BsFont){ colour, .bold = TRUE }, bs_axes_point (&axes, evidence->best, points[evidence->best].y),
                  (BsLeeway){ { 0, -1 }, .gap = 9, .reach = 60 });
}
