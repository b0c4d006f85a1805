/* Lays out a decision problem's panels: the feature's own on the left, and the others in a column beside them. */
#include "model/decision/factors.h"
#include "model/decision/words.h"
#include "model/view.h"
#include "plot/decision/panels.h"
#include "plot/decision/plane/plane-figure.h"
#include "plot/figure.h"
#include "plot/legend.h"

#define MAX_NAMED_CLASSES 6
#define GAP 26.0

static const struct
{
  guint panel;
  void (*draw) (BsCanvas *canvas, BsRect box, const BsScene *scene);
} side_panels[] = {
  { BS_PANEL_ROC, bs_roc_draw },
  { BS_PANEL_PRIOR_SWEEP, bs_prior_sweep_draw },
  { BS_PANEL_SIMULATION, bs_simulation_draw },
  { BS_PANEL_CALIBRATION, bs_calibration_draw },
  { BS_PANEL_PRECISION_RECALL, bs_precision_recall_draw },
  { BS_PANEL_FEATURES, bs_features_draw },
};

void
bs_side_panel_begin (BsCanvas *canvas, BsRect box, BsAxes *axes, const char *title)
{
  /* No taller than it is wide. */
  box.height = fmin (box.height, box.width + 20);

  BsRect strip = bs_rect_take_top (&box, canvas->style.thumbnail ? 0 : 24);

  bs_axes_arrange (canvas, box, axes, 1);
  canvas->panel = (BsAxes){ axes->key };
  bs_canvas_tag (canvas, BS_LAYER_TITLES, "panel");
  bs_text_draw (canvas, title, (BsFont){ BS_INK, .bold = TRUE, .width = axes->area.width + 10 }, axes->area.x,
                strip.y + strip.height / 2, 0, 0.5);
  bs_axes_begin (canvas, axes);
}

const char *
bs_feature_title (BsCanvas *canvas, const BsDecision *problem, guint feature)
{
  BsTransformKind scale = problem->inputs.scales[feature].kind;

  return scale == BS_TRANSFORM_LINEAR
             ? bs_feature_name (problem, feature)
             : bs_canvas_printf (canvas, "%s (%s)", bs_feature_name (problem, feature), bs_scale_words (scale));
}

/* Curves are named where they are, while the names are few and short enough for that. */
static gboolean
draw_legend (BsCanvas *canvas, BsRect *box, const BsDecision *problem)
{
  BsLegendEntry entries[BS_MAX_CLASSES];
  double width = 0;

  for (guint k = 0; k < problem->classes.n && problem->classes.n <= MAX_NAMED_CLASSES; k++)
    width += bs_text_size (canvas, bs_class_name (problem, k), (BsFont){ k, .bold = TRUE }).x;
  if (problem->classes.n <= MAX_NAMED_CLASSES && width < 0.5 * box->width)
    return FALSE;
  for (guint k = 0; k < problem->classes.n; k++)
    entries[k] = (BsLegendEntry){ bs_canvas_printf (canvas, "%u  %s", k + 1, bs_class_name (problem, k)),
                                  { (int) k, 2 },
                                  bs_canvas_printf (canvas, "class %u", k) };
  bs_legend_draw (canvas, box, entries, problem->classes.n);
  return TRUE;
}

static void
draw_side_panels (BsCanvas *canvas, BsRect box, const BsScene *scene, guint n, gboolean in_a_row)
{
  double length = ((in_a_row ? box.width : box.height) + GAP) / n;

  for (guint i = 0, drawn = 0; i < G_N_ELEMENTS (side_panels); i++)
    if (bs_scene_shows (scene, side_panels[i].panel))
      {
        double offset = drawn++ * length;

        side_panels[i].draw (canvas,
                             in_a_row
                                 ? (BsRect){ box.x + offset, box.y, length - GAP, box.height }
                                 : (BsRect){ box.x, box.y + offset, box.width, length - (drawn < n ? GAP / 2 : GAP) },
                             scene);
      }
}

void
bs_decision_draw (BsCanvas *canvas, BsRect box, const BsScene *scene)
{
  const BsDecision *problem = bs_scene_decision (scene);
  guint32 panels = bs_view_panels (&scene->view, &problem->parent), own = panels;

  for (guint i = 0; i < G_N_ELEMENTS (side_panels); i++)
    own &= ~(1U << side_panels[i].panel);

  guint32 on_axes = own & ~(1U << BS_PANEL_FREQUENCIES);
  guint n_side = __builtin_popcount (panels & ~own);
  gboolean keyed = on_axes && draw_legend (canvas, &box, problem);

  if (n_side && !own)
    draw_side_panels (canvas, box, scene, n_side, box.width > box.height);
  else if (n_side > 1 && box.height / n_side < 190)
    {
      draw_side_panels (canvas, bs_rect_take_bottom (&box, 0.42 * box.height), scene, n_side, TRUE);
      bs_rect_take_bottom (&box, GAP / 3);
    }
  else if (n_side)
    {
      draw_side_panels (canvas, bs_rect_take_right (&box, fmin (0.38 * box.width, 1.3 * box.height / n_side + 20)),
                        scene, n_side, FALSE);
      bs_rect_take_right (&box, GAP);
    }

  BsScene shown = bs_factors_shown_scene (scene);
  canvas->scales[0] = problem->inputs.scales[0];
  if (own != on_axes)
    bs_frequencies_draw (canvas, bs_rect_take_top (&box, on_axes ? 0.5 * box.height : box.height), &shown);
  if (on_axes && problem->n_features > 1)
    bs_plane_draw (canvas, box, &shown, keyed);
  else if (on_axes)
    bs_line_draw (canvas, box, &shown, keyed);
}
