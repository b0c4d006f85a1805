#include "plot/figure.h"

#include "model/view.h"
#include "plot/handles.h"
#include "plot/ink.h"
#include "plot/pins.h"
#include "plot/report-layer.h"
#include "plot/retouching.h"

/* A smaller page is drawn as this one, reduced, so that everything stays on it. */
#define LEAST_WIDTH 420.0
#define LEAST_HEIGHT 300.0
#define ROOMY_WIDTH 640.0 /* A narrower page gets smaller type and margins. */
#define WORKING_MARGIN 14.0

static void (*const draw_kind[BS_N_KINDS]) (BsCanvas *, BsRect, const BsScene *) = {
  [BS_KIND_DECISION] = bs_decision_draw,
  [BS_KIND_ESTIMATION] = bs_estimation_draw,
  [BS_KIND_REGRESSION] = bs_regression_draw,
};

/* Takes whole lines, whose number holds still in a drag. `text` may be NULL. */
static void
draw_lines (BsCanvas *canvas, BsRect *box, const char *key, const char *text, BsFont font)
{
  bs_canvas_tag (canvas, BS_LAYER_HEADLINE, "%s", key);

  double height = bs_canvas_steady (canvas, key, bs_text_next_size (canvas, text, font).y);
  font.lines = (int) round (height / font.size / 1.4);
  if (text && (font.lines || !bs_retouching_words (canvas, text)))
    bs_text_draw (canvas, text, font, box->x, box->y, 0, 0);
  bs_rect_take_top (box, ceil (height));
}

static void
draw_caption (BsCanvas *canvas, BsRect *box, const char *caption)
{
  g_autofree char *text = bs_text_flatten (caption);
  BsFont font = { BS_INK, box->width > ROOMY_WIDTH ? 19 : 16, FALSE, box->width, box->width > ROOMY_WIDTH ? 3 : 6 };

  bs_canvas_tag (canvas, BS_LAYER_CAPTION, "caption");
  bs_rect_take_top (box, ceil (bs_text_draw (canvas, text, font, box->x, box->y, 0, 0).height) + 7);
  bs_draw_rule (canvas, (BsPoint){ box->x, box->y }, (BsPoint){ box->x + box->width, box->y }, (BsPen){ BS_FAINT, 1 });
  bs_rect_take_top (box, 8);
}

static void
draw_headline (BsCanvas *canvas, BsRect *box, const BsScene *scene)
{
  g_auto (BsHeadline) headline = { 0 };
  gboolean roomy = box->width > ROOMY_WIDTH && box->height > 420;
  BsFont large = { BS_INK, roomy ? 24 : 18, TRUE, box->width },
         plain = { BS_INK, roomy ? 16 : 13.5, FALSE, box->width, 3 };
  BsFont muted = { BS_MUTED, roomy ? BS_TEXT_SIZE : BS_TEXT_SMALL, FALSE, box->width, 2 };

  scene->solution->problem->kind->headline (scene, &headline);
  bs_canvas_tag (canvas, BS_LAYER_HEADLINE, "answer");

  BsRect row = bs_rect_take_top (box, roomy ? 34 : 26);
  double used = headline.answer ? bs_text_draw (canvas, headline.answer, large, row.x, row.y, 0, 0).width : 0;
  double spare = row.width - used - 24;

  draw_lines (canvas, box, "detail", headline.detail, plain);
  bs_canvas_tag (canvas, BS_LAYER_HEADLINE, "aside");
  if (headline.aside
      && bs_canvas_steady (canvas, "aside spills",
                           bs_text_next_size (canvas, headline.aside, (BsFont){ .size = muted.size }).x >= spare)
             == 0)
    bs_text_draw (canvas, headline.aside, (BsFont){ BS_MUTED, muted.size, .width = fmax (spare, 1) }, row.x + row.width,
                  row.y + 0.55 * row.height, 1, 0.5);
  else
    draw_lines (canvas, box, "aside", headline.aside, muted);
  draw_lines (canvas, box, "caution", headline.caution, (BsFont){ BS_ALERT, muted.size, TRUE, box->width, 2 });
  bs_rect_take_top (box, roomy ? 14 : 8);
}

/* On a narrow page the table goes under the words, and on a small one it gives way. */
static void
draw_probe (BsCanvas *canvas, BsRect *box, const BsScene *scene)
{
  g_autoptr (BsReport) report = bs_report_new_probe (scene);
  g_autofree char *label = NULL, *text = NULL;
  double x[BS_MAX_FEATURES], left = fmin (0.38 * box->width, 340), right = box->width - left - 20;
  BsPoint table = bs_report_measure (canvas, report, BS_REPORT_TABLES, right);
  gboolean fits = table.x <= right && table.y < 0.4 * box->height;

  left = fits ? left : box->width;
  scene->solution->problem->kind->find_probe (scene, x, &label, &text);

  double words = 22 + bs_report_measure (canvas, report, BS_REPORT_WORDS, left).y;
  double drop = fits ? 0 : words + 4;

  fits |= table.x <= box->width && drop + table.y < 0.3 * box->height;

  BsRect strip = bs_rect_take_bottom (box, fmax (words, fits ? drop + table.y : 0) + 22);
  bs_rect_take_top (&strip, 12);
  bs_canvas_tag (canvas, BS_LAYER_PROBE, "report");
  bs_draw_rule (canvas, (BsPoint){ strip.x, strip.y }, (BsPoint){ strip.x + strip.width, strip.y },
                (BsPen){ BS_FAINT, 1 });
  bs_rect_take_top (&strip, 10);
  if (fits)
    bs_report_draw (canvas, report, BS_REPORT_TABLES,
                    (BsRect){ strip.x + strip.width - table.x, strip.y + drop, fmax (right, table.x) }, NULL);
  bs_text_draw (canvas, bs_canvas_printf (canvas, "%s %s", label, bs_name_shown (text)),
                (BsFont){ BS_INK, .width = left }, strip.x, strip.y, 0, 0);
  bs_report_draw (canvas, report, BS_REPORT_WORDS, (BsRect){ strip.x, strip.y + 22, left }, NULL);
}

/* The page grows to hold it. */
static void
draw_working (BsCanvas *canvas, BsRect box, const BsScene *scene)
{
  g_autoptr (BsReport) report = bs_report_new_working (scene);
  double lacking = fmax (bs_report_measure (canvas, report, BS_REPORT_TABLES, 0).x - box.width, 0);

  box = (BsRect){ box.x, canvas->page.height, box.width + lacking };
  canvas->panel = (BsAxes){ 0 };
  bs_canvas_tag (canvas, BS_LAYER_WORKING, "working");
  bs_draw_rule (canvas, (BsPoint){ box.x, box.y }, (BsPoint){ box.x + box.width, box.y }, (BsPen){ BS_FAINT, 1 });
  box.y += WORKING_MARGIN;
  /* Cells that are off the page would be left out. */
  canvas->page = (BsRect){ 0, 0, canvas->page.width + lacking, G_MAXINT };
  canvas->page.height = box.y + bs_report_draw_columns (canvas, report, box) + WORKING_MARGIN;
}

/* Labels keep out of the boxes that are `taken`, which may be NULL. */
static void
build (BsCanvas *canvas, double width, double height, const BsScene *scene, const BsStyle *style, const GArray *taken)
{
  const BsProblem *problem = scene->solution->problem;
  BsScene shown = *scene;
  BsStyle fitted = *style;

  fitted.zoom = style->zoom > 0 ? style->zoom : 1;
  if (!style->thumbnail)
    fitted.zoom = fmin (fitted.zoom, fmin (width / LEAST_WIDTH, height / LEAST_HEIGHT));
  bs_canvas_begin (canvas, width, height, &fitted);
  bs_canvas_set_figure (canvas, problem->figure);
  for (guint i = 0; taken && i < taken->len; i++)
    bs_ink_reserve (canvas, g_array_index (taken, BsRect, i));

  BsRect box = canvas->page;
  if (style->thumbnail)
    shown.view.panels = 1U << g_bit_nth_lsf (bs_view_panels (&scene->view, problem), -1);
  else
    {
      double margin = box.width > ROOMY_WIDTH ? 20 : 12;

      box = (BsRect){ margin, 0.7 * margin, box.width - 2 * margin, box.height - 1.2 * margin };
      if (problem->caption && !bs_canvas_hides (canvas, BS_LAYER_CAPTION))
        draw_caption (canvas, &box, problem->caption);
      if (!bs_canvas_hides (canvas, BS_LAYER_HEADLINE))
        draw_headline (canvas, &box, scene);
      if (style->with_probe && !style->interactive && !bs_canvas_hides (canvas, BS_LAYER_PROBE))
        draw_probe (canvas, &box, scene);
    }
  draw_kind[problem->kind->id](canvas, box, &shown);
  bs_pins_label (canvas, scene);
  bs_handles_draw (canvas);
  if (style->with_working)
    draw_working (canvas, box, scene);
}

/* Where a moved label lies is known only once it is drawn, so it takes a second pass for all others to avoid it. */
void
bs_figure_build (BsCanvas *canvas, double width, double height, const BsScene *scene, const BsStyle *style)
{
  build (canvas, width, height, scene, style, NULL);
  if (!canvas->figure->labels->len)
    return;

  g_autoptr (GArray) taken = g_array_new (FALSE, FALSE, sizeof (BsRect));
  for (guint i = 0; i < canvas->marks->len; i++)
    if (g_array_index (canvas->marks, BsMark, i).moved)
      g_array_append_val (taken, g_array_index (canvas->marks, BsMark, i).box);
  if (taken->len)
    build (canvas, width, height, scene, style, taken);
}
