/* Lays out the panels of an estimation problem, and draws what the two along θ share. */
#include "model/view.h"
#include "plot/estimation/panels.h"
#include "plot/figure.h"

#define MAX_EMPTY 14 /* The axis closes in once it would be this many times wider than likelihood and posterior. */
#define NAMES_HEIGHT 22
#define LEAST_MARGIN 65
#define POLE_MARGIN 0.03 /* Of the axis. */

/* The panels along θ, from the top down. */
static const struct
{
  guint panel;
  BsCurves *(*sample) (const BsThetaFigure *self, double width, BsAxes *axes);
  void (*draw) (const BsThetaFigure *self, const BsAxes *axes, BsCurves *curves);
} stacked[] = { { BS_ESTIMATION_POSTERIOR, bs_posterior_panel_sample, bs_posterior_panel_draw },
                { BS_ESTIMATION_LOG, bs_log_sum_sample, bs_log_sum_draw } };

/* The panels with axes of their own. */
static const struct
{
  guint panel;
  void (*draw) (const BsThetaFigure *self, BsRect box);
} apart[] = { { BS_ESTIMATION_DATA, bs_observed_draw },
              { BS_ESTIMATION_CONTOURS, bs_contours_draw },
              { BS_ESTIMATION_TRACE, bs_trace_panel_draw } };

BsRange
bs_theta_range (const BsThetaFigure *self, const char *key, BsRange wanted, double slack)
{
  BsRange held = bs_canvas_range (self->canvas, key, wanted);
  double reach = slack * (wanted.high - wanted.low);

  if (!self->stepping || !(reach > 0 && reach < INFINITY))
    return held;
  return (BsRange){ CLAMP (held.low, wanted.low - reach, wanted.low),
                    CLAMP (held.high, wanted.high, wanted.high + reach) };
}

/* With a margin wide enough that panels in different stacks usually line up. */
static void
arrange (const BsThetaFigure *self, BsRect box, BsAxes *stack, guint n)
{
  bs_axes_arrange (self->canvas, box, stack, n);
  for (guint i = 0; i < n && !self->canvas->style.thumbnail; i++)
    {
      double shift =
          fmin (bs_canvas_snap (self->canvas, box.x + LEAST_MARGIN) - stack[i].area.x, stack[i].area.width - 1);

      /* The titles down the left edge stay in line. One between two panels keeps to its own axis. */
      if (box.x > self->canvas->page.width / 4)
        stack[i].title_x += fmax (shift, 0);
      stack[i].area.x += fmax (shift, 0);
      stack[i].area.width -= fmax (shift, 0);
    }
}

/* One entry at a time, since a key's columns would all be as wide as its longest name. */
static void
draw_key (const BsThetaFigure *self, BsRect *box, const BsLegendEntry *entries, guint n)
{
  const double sample = 44, line = 19;
  double widths[BS_MAX_KEY], total = 0;

  if (self->canvas->style.thumbnail)
    return;
  for (guint i = 0; i < n; i++)
    total += widths[i] = sample + bs_text_size (self->canvas, entries[i].text, (BsFont){ BS_INK, BS_TEXT_SMALL }).x;

  double left = box->x + CLAMP (box->width + 14 - total, 0, LEAST_MARGIN), x = left;
  BsRect row = bs_rect_take_top (box, line);
  for (guint i = 0; i < n; x += widths[i++])
    {
      if (i && x + widths[i] - 14.5 > row.x + row.width)
        {
          row = bs_rect_take_top (box, line);
          x = left;
        }
      bs_legend_draw (self->canvas, &(BsRect){ x, row.y, fmin (widths[i], row.width), line }, &entries[i], 1);
    }
  bs_rect_take_top (box, 5);
}

void
bs_theta_panel_begin (const BsThetaFigure *self, BsRect box, BsAxes *axes, const BsLegendEntry *key, guint n)
{
  self->canvas->panel = (BsAxes){ axes->key };
  draw_key (self, &box, key, n);
  arrange (self, box, axes, 1);
  bs_axes_begin (self->canvas, axes);
}

BsCurves *
bs_theta_sample (const BsThetaFigure *self, const BsPosterior *posterior, double width, BsSampling sampling)
{
  g_autoptr (GArray) landmarks = g_array_new (FALSE, FALSE, sizeof (double));
  BsRange limits = posterior->summary->likelihood->theta_range, body = self->solution->alone->own_range;
  double ends[] = { limits.low, limits.high, posterior->interval.low, posterior->interval.high,
                    body.low,   body.high,   posterior->summary->mle, nextafter (posterior->summary->mle, -INFINITY) };

  g_array_append_vals (landmarks, posterior->landmarks, posterior->n_landmarks);
  g_array_append_vals (landmarks, ends, G_N_ELEMENTS (ends));
  sampling.range = self->range;
  sampling.width = width;
  sampling.landmarks = landmarks;
  return bs_curves_sample (&sampling);
}

double
bs_theta_top (const BsThetaFigure *self, const BsCurves *curves, guint curve)
{
  const BsPoint *points = bs_curves_get (curves, curve);
  double top = -INFINITY, margin = POLE_MARGIN * (self->range.high - self->range.low), poles[2] = { NAN, NAN };

  for (guint i = 0; i < curves->n; i++)
    if (points[i].y == INFINITY)
      poles[!isnan (poles[0])] = points[i].x;
  for (guint i = 0; i < curves->n; i++)
    if (isfinite (points[i].y) && !(fabs (points[i].x - poles[0]) < margin || fabs (points[i].x - poles[1]) < margin))
      top = fmax (top, points[i].y);
  return top;
}

void
bs_theta_draw_lines (const BsThetaFigure *self)
{
  BsCanvas *canvas = self->canvas;

  for (guint pin = 0; pin < BS_MAX_PINS && !bs_canvas_hides (canvas, BS_LAYER_ESTIMATES); pin++)
    if (self->pins[pin])
      {
        bs_pin_tag (canvas, pin);
        bs_draw_vertical (canvas, self->pins[pin]->map, bs_pin_pen (pin, BS_COLOUR_POSTERIOR, 1));
      }
  bs_canvas_tag (canvas, BS_LAYER_GUIDES, "truth");
  bs_draw_vertical (canvas, self->problem->truth, (BsPen){ BS_INK, 1.2, BS_DASH_MIXED });
  bs_handle_add (canvas, (BsHandle){ BS_EDIT (bs_edit_truth, 0, 0), _ ("True θ"), BS_HANDLE_LINE, BS_MOVES_ACROSS,
                                     self->problem->truth, 0, BS_INK, BS_EDIT (bs_edit_forget_truth, 0, 0) });
  bs_canvas_tag (canvas, BS_LAYER_ESTIMATES, "map");
  bs_draw_vertical (canvas, self->posterior->map, (BsPen){ BS_COLOUR_POSTERIOR, 1.4, BS_DASH_SOLID });
  bs_canvas_tag (canvas, BS_LAYER_ESTIMATES, "mle");
  bs_draw_vertical (canvas, self->posterior->summary->mle, (BsPen){ BS_COLOUR_LIKELIHOOD, 1.4, BS_DASH_LONG });
  bs_draw_probe (canvas, self->probe, BS_EDIT (bs_edit_probe, 0, 0));
}

void
bs_theta_mark_estimates (const BsThetaFigure *self, BsPoint mle, BsPoint map)
{
  bs_canvas_tag (self->canvas, BS_LAYER_ESTIMATES, "mle");
  bs_draw_point (self->canvas, mle.x, mle.y, BS_MARKER_DOT, 4, BS_COLOUR_LIKELIHOOD);
  bs_canvas_tag (self->canvas, BS_LAYER_ESTIMATES, "map");
  bs_draw_point (self->canvas, map.x, map.y, BS_MARKER_DOT, 4, BS_COLOUR_POSTERIOR);
}

typedef struct
{
  double theta;
  const char *text;
  int colour;
  const char *key;
  double left, width;
} Name;

static int
compare_names (gconstpointer a, gconstpointer b)
{
  return (((const Name *) a)->theta > ((const Name *) b)->theta)
         - (((const Name *) a)->theta < ((const Name *) b)->theta);
}

/* Each name stands over its line, and neighbours push each other apart. One that is off the plot points the way. */
static void
spread_names (const BsThetaFigure *self, const BsAxes *axes, Name *names, guint n, BsFont font)
{
  const double gap = 14, left = axes->area.x, right = left + axes->area.width;

  qsort (names, n, sizeof *names, compare_names);
  for (guint i = 0; i < n; i++)
    {
      if (!bs_range_contains (axes->x.range, names[i].theta))
        names[i].text =
            bs_canvas_printf (self->canvas, names[i].theta < axes->x.range.low ? "‹ %s" : "%s ›", names[i].text);
      names[i].width = bs_text_size (self->canvas, names[i].text, font).x;
      names[i].left = fmin (fmax (bs_axes_x (axes, names[i].theta), left), right) - names[i].width / 2;
    }
  for (int round = 0; round < 12; round++)
    for (guint i = 0; i < n; i++)
      {
        double overlap = i + 1 < n ? names[i].left + names[i].width + gap - names[i + 1].left : 0;

        if (overlap > 0)
          names[i + 1].left += overlap / 2;
        names[i].left = fmax (fmin (names[i].left - fmax (overlap, 0) / 2, right - names[i].width), left);
      }
}

static void
name_lines (const BsThetaFigure *self, const BsAxes *axes)
{
  double mle = self->posterior->summary->mle, map = self->alone ? NAN : self->posterior->map;
  gboolean same = !self->alone && bs_estimation_agree (self->posterior, mle, map);
  const Name all[] = { { map, same ? _ ("MAP = MLE") : _ ("MAP"), BS_COLOUR_POSTERIOR, "map" },
                       { same ? NAN : mle, _ ("MLE"), BS_COLOUR_LIKELIHOOD, "mle" },
                       { self->problem->truth, _ ("true θ"), BS_INK, "truth" } };
  BsRect strip = { axes->area.x - 1, axes->area.y - NAMES_HEIGHT, axes->area.width + 2, NAMES_HEIGHT };
  BsFont font = bs_name_font (axes, BS_INK);
  Name names[G_N_ELEMENTS (all)];
  guint n = 0;

  for (guint i = 0; i < G_N_ELEMENTS (all); i++)
    if (!isnan (all[i].theta))
      {
        names[n] = all[i];
        names[n++].text = bs_canvas_printf (self->canvas, "%s = %s", all[i].text,
                                            bs_estimation_format (self->scene, all[i].theta).text);
      }
  spread_names (self, axes, names, n, font);
  self->canvas->panel = (BsAxes){ axes->key };
  for (guint i = 0; i < n; i++)
    {
      font.colour = names[i].colour;
      bs_canvas_tag_label (self->canvas, names[i].colour == BS_INK ? BS_LAYER_GUIDES : BS_LAYER_ESTIMATES, "%s",
                           names[i].key);
      bs_label_try (self->canvas, strip, names[i].text, font, (BsPoint){ names[i].left, axes->area.y - 1 },
                    (BsPoint){ 0, 1 });
    }
}

static BsRange
with_point (BsRange range, double point)
{
  double margin = (fmax (range.high, point) - fmin (range.low, point)) / 20;

  return (BsRange){ fmin (range.low, point - margin), fmax (range.high, point + margin) };
}

static BsRange
wanted_range (const BsThetaFigure *self)
{
  BsRange range = self->posterior->range, posterior = self->posterior->own_range,
          likelihood = self->solution->alone->own_range, limits = self->problem->likelihood->theta_range;
  BsRange body = { fmin (posterior.low, likelihood.low), fmax (posterior.high, likelihood.high) };
  double width = body.high - body.low;

  if (MAX_EMPTY * width < range.high - range.low)
    range = (BsRange){ body.low - width / 2, body.high + width / 2 };
  range = with_point (range, self->problem->truth);
  /* An exported figure has to show the point that was asked about. */
  if (!self->canvas->style.interactive)
    range = with_point (range, self->probe);
  return (BsRange){ fmax (range.low, limits.low), fmin (range.high, limits.high) };
}

static void
draw_along_theta (const BsThetaFigure *self, BsRect box)
{
  const char *title = bs_canvas_printf (self->canvas, "%s, θ", _ (self->problem->likelihood->theta_label));
  BsCurves *curves[G_N_ELEMENTS (stacked)];
  BsAxes stack[G_N_ELEMENTS (stacked)];
  guint shown[G_N_ELEMENTS (stacked)], n = 0;

  for (guint i = 0; i < G_N_ELEMENTS (stacked); i++)
    if (bs_scene_shows (self->scene, stacked[i].panel))
      {
        stack[n] = (BsAxes){ bs_kind_estimation.panels[stacked[i].panel].key,
                             { self->range, title, .zooms = TRUE },
                             .click = BS_EDIT (bs_edit_probe, 0, 0) };
        curves[n] = stacked[i].sample (self, box.width, &stack[n]);
        shown[n++] = i;
      }
  if (!self->canvas->style.thumbnail)
    bs_rect_take_top (&box, NAMES_HEIGHT);
  arrange (self, box, stack, n);
  if (n && !self->canvas->style.thumbnail)
    name_lines (self, &stack[0]);
  for (guint i = 0; i < n; i++)
    {
      stacked[shown[i]].draw (self, &stack[i], curves[i]);
      bs_curves_free (curves[i]);
    }
}

/* Side by side, or one over the other where there is more height than width. */
static void
draw_others (const BsThetaFigure *self, BsRect box, guint n)
{
  gboolean across = box.width > 1.3 * box.height;
  double gap = across ? 20 : 8, size = ((across ? box.width : box.height) + gap) / MAX (n, 1) - gap;

  *(across ? &box.width : &box.height) = size;
  for (guint i = 0; i < G_N_ELEMENTS (apart); i++)
    if (bs_scene_shows (self->scene, apart[i].panel))
      {
        apart[i].draw (self, box);
        *(across ? &box.x : &box.y) += size + gap;
      }
}

void
bs_estimation_draw (BsCanvas *canvas, BsRect box, const BsScene *scene)
{
  const BsEstimationSolution *solution = bs_estimation_solution (scene->solution);
  static const char *const bayesian[] = { "prior",    "posterior", "total",      "map", "mean",
                                          "interval", "area",      "predictive", NULL };
  BsThetaFigure self = { canvas, scene, bs_scene_estimation (scene), solution, solution->posterior };
  guint n_along = 0, n_apart = 0;

  for (guint i = 0; i < G_N_ELEMENTS (stacked); i++)
    n_along += bs_scene_shows (scene, stacked[i].panel);
  for (guint i = 0; i < G_N_ELEMENTS (apart); i++)
    n_apart += bs_scene_shows (scene, apart[i].panel);
  for (guint pin = 0; pin < bs_scene_count_pins (scene); pin++)
    {
      const BsPosterior *pinned = bs_estimation_solution (bs_scene_pinned (scene, pin))->posterior;

      if (bs_likelihoods_share_range (pinned->summary->likelihood, self.problem->likelihood))
        self.pins[pin] = pinned;
    }
  self.alone = scene->view.options[BS_ESTIMATION_LIKELIHOOD_ALONE] != 0;
  canvas->hidden_keys = self.alone ? bayesian : NULL;
  self.stepping = bs_canvas_steady (canvas, "count", (double) solution->count) != (double) solution->count;
  self.probe = canvas->style.with_probe ? bs_estimation_probe (scene) : NAN;
  self.range = bs_retouching_zoom (canvas, &scene->view, 0);
  if (!bs_range_can_zoom (self.range))
    self.range = bs_theta_range (&self, bs_canvas_printf (canvas, "θ %s", self.problem->likelihood->key),
                                 wanted_range (&self), 3);

  BsRect others = box;
  if (n_along && n_apart)
    {
      /* A low, wide page has no room for one row under another. */
      gboolean beside = box.height < 210 + 140 * n_along && box.width > 1.6 * box.height && n_apart == 1;

      others = beside ? bs_rect_take_right (&box, 0.38 * box.width)
                      : bs_rect_take_bottom (&box, (n_along > 1   ? 0.28
                                                    : n_apart > 1 ? 0.44
                                                                  : 0.38)
                                                       * box.height);
      if (beside)
        box.width -= 14;
      else
        bs_rect_take_bottom (&box, 6);
    }
  if (n_along)
    draw_along_theta (&self, box);
  draw_others (&self, others, n_apart);
}
