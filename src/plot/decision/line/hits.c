/* Signal detection: where the rule says "positive", the area under the positive class's likelihood is the hit rate, and
 * that under the other's is the false-alarm rate. */
#include "math/decide/discriminants.h"
#include "plot/decision/line/line.h"

#define LABEL_GAP 2
#define LABEL_REACH 260

static const char *
area_key (const BsLine *self, guint truth)
{
  return truth == self->problem->rule.positive ? "hits" : "false alarms";
}

void
bs_line_shade_hits (const BsLine *self, const BsAxes *axes)
{
  guint positive = self->problem->rule.positive, negative = 1 - positive;

  bs_canvas_tag (self->canvas, BS_LAYER_ERRORS, "%s", area_key (self, positive));
  bs_line_shade_area (self, axes, positive, positive, (BsBrush){ (int) positive, 0.22 });
  bs_canvas_tag (self->canvas, BS_LAYER_ERRORS, "%s", area_key (self, negative));
  bs_line_shade_area (self, axes, positive, negative, (BsBrush){ (int) negative, 0.15, 1 });
}

static void
label_area (const BsLine *self, const BsAxes *axes, guint truth)
{
  guint positive = self->problem->rule.positive;
  BsDigits rate = bs_decision_format_loss (self->solution, self->solution->performance.confusion[positive][truth], 0,
                                           FALSE, self->scene->view.digits);
  /* Translators: a percentage, and " (model)" or nothing. */
  const char *text =
      bs_canvas_printf (self->canvas, truth == positive ? _ ("hits: %1$s%2$s") : _ ("false alarms: %1$s%2$s"),
                        rate.text, bs_model_mark (self->problem));
  BsPoint at = bs_line_find_area (self, axes, positive, truth);
  /* The false alarms lie inside the hits, so their label leaves by the nearer side. */
  BsPoint outwards = { at.x < bs_line_find_area (self, axes, positive, positive).x ? -1 : 1, -1 };
  double gap = truth == positive ? 0 : LABEL_GAP;

  bs_canvas_tag_label (self->canvas, BS_LAYER_ERRORS, "%s", area_key (self, truth));
  bs_label_place (self->canvas, text, (BsFont){ (int) truth }, at,
                  (BsLeeway){ outwards, gap, LABEL_REACH, .shorter = { bs_label_break (self->canvas, text, ": ") } });
}

void
bs_line_label_hits (const BsLine *self, const BsAxes *axes)
{
  double d_prime = bs_classes_d_prime (&self->problem->classes);

  bs_canvas_tag (self->canvas, BS_LAYER_LABELS, "d prime");
  if (!isnan (d_prime))
    bs_label_corner (self->canvas,
                     bs_canvas_printf (self->canvas, "d′ = %s", bs_format (d_prime, self->scene->view.digits).text),
                     (BsFont){ BS_INK }, (BsPoint){ 0, 0 }, BS_CORNER_INSET);
  label_area (self, axes, self->problem->rule.positive);
  label_area (self, axes, 1 - self->problem->rule.positive);
}
