/* Lays out a regression's panels: the fit on the left, and those about it in a column beside it. */
#include "model/view.h"
#include "plot/figure.h"
#include "plot/regression/panels.h"

#define GAP 26.0
#define LEAST_SIDE_HEIGHT 170.0

static const struct
{
  guint panel;
  void (*draw) (const BsFitFigure *self, BsRect box);
} side_panels[] = {
  { BS_REGRESSION_PANEL_MISFIT, bs_misfit_panel_draw },
  { BS_REGRESSION_PANEL_COEFFICIENTS, bs_coefficient_panel_draw },
  { BS_REGRESSION_PANEL_EVIDENCE, bs_evidence_panel_draw },
};

void
bs_fit_figure_excuse (const BsFitFigure *self, BsRect box, const char *text)
{
  bs_canvas_tag (self->canvas, BS_LAYER_GUIDES, "excuse");
  bs_label_try (self->canvas, box, text, (BsFont){ BS_MUTED, .width = fmax (box.width - 16, 1), .lines = 4 },
                (BsPoint){ box.x + box.width / 2, box.y + box.height / 2 }, (BsPoint){ 0.5, 0.5 });
}

static void
draw_side_panels (const BsFitFigure *self, BsRect box, guint n, gboolean in_a_row)
{
  double gap = in_a_row ? GAP : GAP / 2, length = ((in_a_row ? box.width : box.height) + gap) / n, offset = 0;

  for (guint i = 0; i < G_N_ELEMENTS (side_panels); i++)
    {
      BsRect cell = in_a_row ? (BsRect){ box.x + offset, box.y, fmax (length - gap, 1), box.height }
                             : (BsRect){ box.x, box.y + offset, box.width, fmax (length - gap, 1) };

      if (!bs_scene_shows (self->scene, side_panels[i].panel))
        continue;
      self->canvas->panel = (BsAxes){ bs_kind_regression.panels[side_panels[i].panel].key };
      if (self->solution->parent.pending)
        bs_fit_figure_excuse (self, cell, _ ("Fitting…"));
      else
        side_panels[i].draw (self, cell);
      offset += length;
    }
}

void
bs_regression_draw (BsCanvas *canvas, BsRect box, const BsScene *scene)
{
  const BsRegressionSolution *solution = bs_regression_solution (scene->solution);
  BsFitFigure self = { canvas,
                       scene,
                       solution->seen,
                       solution,
                       bs_regression_curve (solution),
                       bs_regression_map (solution) ? BS_COLOUR_POSTERIOR : BS_COLOUR_LIKELIHOOD };
  guint n_side = 0;

  for (guint i = 0; i < G_N_ELEMENTS (side_panels); i++)
    n_side += bs_scene_shows (scene, side_panels[i].panel);
  if (!bs_scene_shows (scene, BS_REGRESSION_PANEL_FIT) && !bs_scene_shows (scene, BS_REGRESSION_PANEL_RESIDUALS))
    {
      draw_side_panels (&self, box, n_side, box.width > box.height);
      return;
    }
  if (n_side > 1 && box.height / n_side < LEAST_SIDE_HEIGHT)
    {
      draw_side_panels (&self, bs_rect_take_bottom (&box, 0.5 * box.height), n_side, TRUE);
      bs_rect_take_bottom (&box, GAP / 3);
    }
  else if (n_side)
    {
      gboolean narrow = n_side == 1 && bs_scene_shows (scene, BS_REGRESSION_PANEL_EVIDENCE);

      draw_side_panels (&self, bs_rect_take_right (&box, (narrow && box.width > 640 ? 0.3 : 0.4) * box.width), n_side,
                        FALSE);
      bs_rect_take_right (&box, GAP);
    }
  canvas->panel = (BsAxes){ bs_kind_regression.panels[BS_REGRESSION_PANEL_FIT].key };
  if (bs_regression_is_curve (scene->solution->problem))
    bs_curve_panel_draw (&self, box);
  else
    bs_fitted_panel_draw (&self, box);
}
