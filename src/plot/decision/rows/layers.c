#include "plot/decision/rows/layers.h"

#include "model/decision/rows/words.h"

/* Fewer rows make no histogram worth seeing, and more classes make a thicket of them. */
#define LEAST_BINNED_ROWS 20
#define MAX_BINNED_CLASSES 4
/* More rows than this would run together in a rug, which is then left to the histogram. */
#define MAX_RUG_ROWS 400
#define RUG_HEIGHT 7.0
#define CUT_GAP 7.0
#define CUT_REACH 40.0
#define KEY_INSET 8.0
#define KEY_DROP 22.0     /* Clear of the note on a region that is off the plot. */
#define BRACKET_DROP 30.0 /* From the top of the panel to the empirical cut's range. */

static const BsDataResults *
shown_rows (const BsScene *scene)
{
  return scene->view.options[BS_OPTION_SAMPLES] != 0 ? bs_decision_solution (scene->solution)->data : NULL;
}

/* Whether the rows' shares are marked on the bars, one for each count or outcome. */
static gboolean
is_on_bars (const BsLine *line, const BsHistogram *histogram)
{
  return line->bars && histogram->width == 1;
}

static const BsHistogram *
shown_histogram (const BsLine *line, guint k)
{
  const BsDataResults *data = shown_rows (line->scene);
  const BsHistogram *histogram = data && !bs_bands_shown (line) ? data->histograms[k] : NULL;

  if (histogram
      && (is_on_bars (line, histogram)
          || (bs_data_class_rows (line->problem, k) >= LEAST_BINNED_ROWS && line->n <= MAX_BINNED_CLASSES)))
    return histogram;
  return NULL;
}

double
bs_data_height (const BsLine *line, guint k)
{
  const BsHistogram *histogram = shown_histogram (line, k);

  return fmax (histogram ? histogram->top : 0, bs_bands_height (line, k));
}

static void
draw_histogram (const BsLine *line, const BsHistogram *histogram, guint k)
{
  double weight = bs_line_weight (line, k);
  guint n = 2 * histogram->n_bins + 2;
  g_autofree BsPoint *steps = g_new (BsPoint, n);

  for (gsize edge = 0; edge <= histogram->n_bins; edge++)
    {
      double x = histogram->low + (double) edge * histogram->width;

      steps[2 * edge] = (BsPoint){ x, edge ? weight * histogram->heights[edge - 1] : 0 };
      steps[2 * edge + 1] = (BsPoint){ x, edge < histogram->n_bins ? weight * histogram->heights[edge] : 0 };
    }
  bs_canvas_tag (line->canvas, BS_LAYER_ROWS, "histogram %u", k);
  bs_draw_polygon (line->canvas, steps, n, (BsBrush){ (int) k, 0.13 });
  bs_draw_curve (line->canvas, NULL, steps, n, (BsPen){ (int) k, 0.8, BS_DASH_SOLID, 0.55 });
}

static void
draw_rug (const BsLine *line, const BsAxes *axes, const BsRows *sorted, guint k)
{
  double height = fmin (RUG_HEIGHT, axes->area.height / 5 / line->n), last = -INFINITY;
  double bottom = axes->area.y + axes->area.height - k * height;
  BsPen pen = { (int) k, 1, BS_DASH_SOLID, 0.35 };
  g_autoptr (GArray) rug = g_array_new (FALSE, FALSE, sizeof (BsPoint));

  for (gsize row = 0; row < sorted->n_rows; row++)
    {
      double x = bs_axes_x (axes, sorted->values[row]);

      if (x - last >= 1 && bs_range_contains (axes->x.range, sorted->values[row]))
        {
          double middle = bs_canvas_snap (line->canvas, x - 0.5) + 0.5;

          g_array_append_vals (rug, (BsPoint[]){ { middle, bottom - height }, { middle, bottom }, { NAN, NAN } }, 3);
          bs_ink_add_line (line->canvas, (BsPoint){ x, bottom - height }, (BsPoint){ x, bottom }, pen);
          last = x;
        }
    }
  bs_canvas_tag (line->canvas, BS_LAYER_ROWS, "rug %u", k);
  bs_canvas_add (line->canvas, (BsMark){ BS_MARK_LINE, pen }, (BsPoint *) rug->data, rug->len);
}

void
bs_data_draw_rows (const BsLine *line, const BsAxes *axes)
{
  const BsDataResults *data = shown_rows (line->scene);
  gboolean few = TRUE;

  /* A rug of the smaller classes alone would look like all the rows. */
  for (guint k = 0; k < line->n; k++)
    few &= bs_data_class_rows (line->problem, k) <= MAX_RUG_ROWS;
  for (guint k = 0; data && k < line->n; k++)
    {
      const BsHistogram *histogram = shown_histogram (line, k);

      if (histogram && !is_on_bars (line, histogram))
        draw_histogram (line, histogram, k);
      if (line->problem->subsamples[k] && !line->bars && (!histogram || few))
        draw_rug (line, axes, line->problem->subsamples[k], k);
    }
}

/* A ring on each bar, at the share that the rows have. */
static void
mark_shares (const BsLine *line, const BsAxes *axes)
{
  gboolean marked = FALSE;

  for (guint k = 0; k < line->n; k++)
    {
      const BsHistogram *histogram = shown_histogram (line, k);

      bs_canvas_tag (line->canvas, BS_LAYER_ROWS, "shares %u", k);
      for (guint i = 0; histogram && is_on_bars (line, histogram) && i < histogram->n_bins; i++)
        {
          BsRange bar = bs_line_bar (line, histogram->low + i + 0.5, k);
          BsPoint at = bs_axes_point (axes, (bar.low + bar.high) / 2, bs_line_weight (line, k) * histogram->heights[i]);
          double radius = CLAMP ((bs_axes_x (axes, bar.high) - bs_axes_x (axes, bar.low)) / 2, 1.5, 3.5);

          if (histogram->heights[i] > 0 && bs_rect_contains (axes->area, at))
            {
              bs_draw_marker (line->canvas, at, BS_MARKER_DOT, radius, (int) k, FALSE);
              marked = TRUE;
            }
        }
    }
  bs_canvas_tag_label (line->canvas, BS_LAYER_ROWS, "shares");
  if (marked)
    bs_label_corner (line->canvas, _ ("○ shares of the rows"), (BsFont){ BS_MUTED, BS_TEXT_SMALL }, (BsPoint){ 1, 0 },
                     (BsPoint){ KEY_INSET, KEY_DROP });
}

/* Where the best cut on the rows is marked, on the canvas, and its range in data. Returns whether it is shown. */
static gboolean
find_cut (const BsLine *line, const BsAxes *axes, BsPoint *at, BsRange *range)
{
  const BsDataResults *data = shown_rows (line->scene);
  double cut = data ? bs_axis_from_user (&axes->x, data->cut.cut) : NAN;

  if (!data || !bs_range_contains (line->range, cut) || line->canvas->style.thumbnail
      || (bs_bands_shown (line) && !bs_rule_is_cut (line->problem->rule.kind)))
    return FALSE;
  *at = (BsPoint){ bs_axes_x (axes, cut), axes->area.y + fmin (BRACKET_DROP, axes->area.height / 6) };
  *range = (BsRange){ bs_axis_from_user (&axes->x, data->cut_interval.low),
                      bs_axis_from_user (&axes->x, data->cut_interval.high) };
  return TRUE;
}

void
bs_data_mark_cut (const BsLine *line, const BsAxes *axes)
{
  BsPoint at;
  BsRange range;

  if (!find_cut (line, axes, &at, &range))
    return;
  bs_canvas_tag (line->canvas, BS_LAYER_ROWS, "cut");
  if (range.low <= line->range.high && range.high >= line->range.low)
    bs_draw_bracket (line->canvas, range, at.y, (BsPen){ BS_INK, 1.2, BS_DASH_SOLID, 0.2 });
  bs_draw_marker (line->canvas, at, BS_MARKER_DIAMOND, 4.5, BS_INK, FALSE);
}

static void
label_cut (const BsLine *line, const BsAxes *axes, double cut)
{
  BsCanvas *canvas = line->canvas;
  BsPoint at;
  BsRange range;

  if (!find_cut (line, axes, &at, &range))
    return;

  /* Beside the range, towards the wider side of the panel. */
  gboolean right = at.x < axes->area.x + axes->area.width / 2;
  double end = bs_axes_x (axes, CLAMP (right ? range.high : range.low, line->range.low, line->range.high));
  BsDigits value = bs_decision_format_value (line->solution, cut, line->scene->view.digits);
  const char *full = bs_canvas_printf (canvas, _ ("best cut on the rows: %s, with its 95%% range"), value.text);
  const char *brief = bs_canvas_printf (canvas, _ ("rows' cut: %s"), value.text);
  BsFont font = { BS_INK, BS_TEXT_SMALL };
  BsPoint side = { right ? 1 : -1, 0 };

  at.x = right ? fmax (end, at.x) : fmin (end, at.x);
  bs_canvas_tag_label (canvas, BS_LAYER_ROWS, "cut");
  bs_label_place (canvas, full, font, at, (BsLeeway){ side, CUT_GAP, CUT_REACH, .shorter = { brief } });
}

void
bs_data_label_rows (const BsLine *line, const BsAxes *axes)
{
  const BsDataResults *data = shown_rows (line->scene);

  if (!data)
    return;
  if (bs_line_has_densities (line))
    mark_shares (line, axes);
  label_cut (line, axes, data->cut.cut);
}

void
bs_data_draw_empirical (BsCanvas *canvas, const char *name, const GArray *curve, BsPen pen)
{
  g_autofree BsPoint *points = g_new (BsPoint, curve->len);

  for (guint i = 0; i < curve->len; i++)
    points[i] = (BsPoint){ g_array_index (curve, BsEmpiricalPoint, i).false_alarm,
                           g_array_index (curve, BsEmpiricalPoint, i).sensitivity };
  bs_draw_curve (canvas, name, points, curve->len, pen);
}

void
bs_data_draw_roc (BsCanvas *canvas, const BsAxes *axes, const BsScene *scene)
{
  double auc;
  g_autoptr (GArray) curve = shown_rows (scene) ? bs_data_roc (bs_decision_solution (scene->solution), &auc) : NULL;

  if (!curve)
    return;

  BsPen pen = { BS_INK, 1, BS_DASH_SOLID };
  BsFont font = { BS_INK, BS_TEXT_SMALL };
  const char *text = bs_canvas_printf (canvas, _ ("on the rows: %s"), bs_format (auc, scene->view.digits).text);
  BsPoint end = { axes->area.x + axes->area.width - 12, axes->area.y + axes->area.height - 36 };
  double start = end.x - bs_text_size (canvas, text, font).x;

  bs_canvas_tag (canvas, BS_LAYER_ROWS, "roc");
  bs_data_draw_empirical (canvas, _ ("ROC of the rows"), curve, pen);
  bs_canvas_tag_label (canvas, BS_LAYER_ROWS, "roc of the rows");
  if (!canvas->style.thumbnail && bs_label_try (canvas, axes->area, text, font, end, (BsPoint){ 1, 0.5 }))
    bs_draw_rule (canvas, (BsPoint){ start - 20, end.y }, (BsPoint){ start - 5, end.y }, pen);
}
