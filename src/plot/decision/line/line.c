/* The layers with one curve or line: the error, the evidence, the cost of rejecting and the probe. */
#include "plot/decision/line/line.h"

/* "P(error | x)" stands left of a boundary, if the shading is high enough this far back from it. */
#define ERROR_LABEL_BACK 45.0
#define ERROR_LABEL_ROOM 32.0
#define ERROR_LABEL_INSET 5.0
#define ERROR_LABEL_LIFT 2.0

#include "model/decision/factors.h"
#include "model/decision/rows/uncertainty.h"
#include "model/view.h"

/* P(error|x) under the rule in force: what the other classes' posteriors sum to. It is 0 where the rule rejects. */
static void
draw_error (const BsLine *self, gboolean outlined)
{
  g_autofree BsPoint *points = g_new (BsPoint, self->curves->n + 2 * (gsize) self->regions->n);
  guint count = 0;

  bs_canvas_tag (self->canvas, BS_LAYER_ERRORS, "error");
  for (guint i = 0; i < self->regions->n; i++)
    {
      int action = self->regions->actions[i];
      guint first, n = bs_line_slice (self, self->regions, i, &first);

      for (guint p = first; p < first + n; p++)
        {
          BsPoint point = bs_line_curve (self, BS_CURVE_POSTERIOR, MAX (action, 0))[p];

          points[count++] = (BsPoint){ point.x, action >= 0 ? 1 - point.y : action == BS_REJECT ? 0 : NAN };
          if (self->bars && outlined)
            bs_draw_box (self->canvas, (BsRange){ point.x - 0.3, point.x + 0.3 },
                         (BsRange){ 0, fmax (points[count - 1].y, 0) }, (BsBrush){ BS_MUTED, 0.6 });
        }
    }
  if (self->bars)
    return;
  bs_draw_between (self->canvas, points, NULL, count, (BsBrush){ BS_MUTED, 0.2 });
  if (outlined)
    bs_draw_curve (self->canvas, _ ("P(error | x)"), points, count, (BsPen){ BS_INK, 2 });
}

void
bs_line_draw_error (const BsLine *self, const BsAxes *axes)
{
  draw_error (self, TRUE);
}

static gboolean
shades_error (const BsLine *self)
{
  return self->n == 2 && !bs_scene_shows (self->scene, BS_PANEL_ERROR) && !bs_uncertainty_of (self->solution);
}

void
bs_line_shade_error (const BsLine *self, const BsAxes *axes)
{
  if (shades_error (self))
    draw_error (self, FALSE);
}

void
bs_line_label_error (const BsLine *self, const BsAxes *axes)
{
  if (!shades_error (self) || self->bars || self->best || self->problem->classes.can_reject)
    return;
  bs_canvas_tag_label (self->canvas, BS_LAYER_ERRORS, "error");
  for (guint i = 1; i < self->movable->n; i++)
    {
      double x = self->movable->edges[i],
             beside = x - ERROR_LABEL_BACK * (self->range.high - self->range.low) / axes->area.width;
      double left = fmax (bs_axes_x (axes, self->movable->edges[i - 1]), axes->area.x) + ERROR_LABEL_INSET;
      BsRect region = { left, axes->area.y, bs_axes_x (axes, x) - left, axes->area.height };
      BsPoint corner = { region.x + region.width - ERROR_LABEL_INSET, region.y + region.height - ERROR_LABEL_LIFT };
      BsClassPosterior at;

      bs_classes_posterior (&self->problem->classes, &beside, &at);
      if (bs_range_contains (self->range, x) && self->movable->actions[i - 1] >= 0
          && (1 - at.posterior[self->movable->actions[i - 1]]) * axes->area.height > ERROR_LABEL_ROOM
          && bs_label_try (self->canvas, region, _ ("P(error | x)"), (BsFont){ BS_MUTED, BS_TEXT_SMALL }, corner,
                           (BsPoint){ 1, 1 }))
        return;
    }
}

static gboolean
shows_evidence (const BsLine *self)
{
  return self->scene->view.options[BS_OPTION_EVIDENCE] != 0;
}

/* Near a pole it is left out, as the class's own curve is. */
double
bs_line_evidence_top (const BsLine *self)
{
  double top = 0;

  for (guint p = 0; shows_evidence (self) && p < self->curves->n; p++)
    {
      gboolean near_pole = FALSE;

      for (guint k = 0; k < self->n; k++)
        near_pole |= bs_line_curve (self, BS_CURVE_LIKELIHOOD, k)[p].y > 1.1 * self->tops[k];
      top = fmax (top, near_pole ? 0 : bs_line_curve (self, BS_CURVE_EVIDENCE, 0)[p].y);
    }
  return top;
}

void
bs_line_draw_evidence (const BsLine *self, const BsAxes *axes)
{
  const BsPoint *points = bs_line_curve (self, BS_CURVE_EVIDENCE, 0);
  BsPen pen = { BS_MUTED, 1.6, BS_DASH_LONG };

  if (!shows_evidence (self))
    return;
  bs_canvas_tag (self->canvas, BS_LAYER_CURVES, "evidence");
  for (guint p = 0; self->bars && p < self->curves->n; p++)
    bs_draw_curve (self->canvas, NULL,
                   (BsPoint[]){ { points[p].x - 0.4, points[p].y }, { points[p].x + 0.4, points[p].y } }, 2,
                   (BsPen){ BS_MUTED, 1.6 });
  if (!self->bars)
    bs_draw_curve (self->canvas, _ ("evidence p(x)"), points, self->curves->n, pen);
}

void
bs_line_label_evidence (const BsLine *self, const BsAxes *axes)
{
  BsPoint best = { NAN, NAN };
  double clearest = 0;

  if (!shows_evidence (self))
    return;
  /* Where it stands furthest above every class. */
  for (guint p = 0; p < self->curves->n; p++)
    {
      BsPoint point = bs_line_curve (self, BS_CURVE_EVIDENCE, 0)[p];
      double highest = 0;

      for (guint k = 0; k < self->n; k++)
        highest = fmax (highest, bs_line_curve (self, BS_CURVE_JOINT, k)[p].y);
      if (point.y <= axes->y.range.high && point.y - highest > clearest)
        clearest = (best = point).y - highest;
    }
  bs_canvas_tag_label (self->canvas, BS_LAYER_CURVES, "evidence");
  bs_label_place (self->canvas, _ ("evidence p(x)"), (BsFont){ BS_MUTED }, bs_axes_point (axes, best.x, best.y),
                  (BsLeeway){ { -1, -1 }, .gap = 5, .reach = 120, .names = BS_NAMES_LINE });
}

void
bs_line_draw_probe (const BsLine *self, const BsAxes *axes)
{
  bs_draw_probe (self->canvas, self->probe, bs_line_probe_edit (self->problem));
}

/* The risk of rejecting at the curves' point p. */
static BsPoint
reject_point (const BsLine *self, guint p)
{
  double posterior[BS_MAX_CLASSES], cost = bs_classes_reject_cost (&self->problem->classes);

  for (guint k = 0; k < self->n; k++)
    posterior[k] = bs_line_curve (self, BS_CURVE_POSTERIOR, k)[p].y;
  return (BsPoint){ self->curves->points[p].x,
                    isnan (cost) ? bs_classes_reject_risk (&self->problem->classes, posterior) : cost };
}

void
bs_line_draw_reject (const BsLine *self, const BsAxes *axes)
{
  if (!self->problem->classes.can_reject)
    return;

  g_autofree BsPoint *points = g_new (BsPoint, self->curves->n);
  for (guint p = 0; p < self->curves->n; p++)
    points[p] = reject_point (self, p);
  bs_canvas_tag (self->canvas, BS_LAYER_CURVES, "reject");
  bs_draw_curve (self->canvas, NULL, points, self->curves->n, (BsPen){ BS_MUTED, 2 });
}

/* Near the left edge, or where the curve begins. */
void
bs_line_label_reject (const BsLine *self, const BsAxes *axes)
{
  bs_canvas_tag_label (self->canvas, BS_LAYER_CURVES, "reject");
  for (guint p = 0; p < self->curves->n && self->problem->classes.can_reject; p++)
    {
      BsPoint risk = reject_point (self, p), at = bs_axes_point (axes, risk.x, risk.y);

      if (at.x >= axes->area.x + 40 && !isnan (at.y))
        {
          bs_label_place (self->canvas, _ ("reject"), (BsFont){ BS_MUTED, .bold = TRUE }, at,
                          (BsLeeway){ { 0, -1 }, .gap = 3, .reach = 60, .names = BS_NAMES_LINE });
          return;
        }
    }
}
