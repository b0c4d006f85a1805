/* Natural frequencies: a crowd of cases, one dot each, sorted by class and by whether they show the probed outcome.
 * Beside it, the joint, marginal and conditional probabilities. */
#include "model/decision/line/frequencies.h"

#include "model/decision/words.h"
#include "plot/decision/panels.h"
#include "plot/paths.h"
#include "plot/report-layer.h"

#define MAX_DOTS 1000

/* Dots run down the columns. Those with the outcome are filled and come first, so that they can be compared. */
static void
draw_crowd (BsCanvas *canvas, BsRect box, const BsFrequencies *crowd, guint n_classes)
{
  double each = fmax (crowd->total / MAX_DOTS, 1), dots = crowd->total / each, counted = 0;
  guint rows = (guint) fmax (round (sqrt (dots * box.height / fmax (box.width, 1))), 1), drawn = 0;
  double pitch = fmin (box.height / rows, box.width / ceil (dots / rows));

  for (guint group = 0; group < 2 * n_classes && pitch > 0; group++)
    {
      gboolean shows = group < n_classes;
      guint k = shows ? n_classes - 1 - group : 2 * n_classes - 1 - group, n = 0;
      BsPoint at[MAX_DOTS + 1];

      counted += shows ? crowd->with_outcome[k] : crowd->in_class[k] - crowd->with_outcome[k];
      for (; drawn < round (counted / each) && n < G_N_ELEMENTS (at); drawn++)
        {
          guint column = drawn / rows;

          at[n++] = (BsPoint){ box.x + (column + 0.5) * pitch, box.y + (drawn % rows + 0.5) * pitch };
        }
      bs_canvas_tag (canvas, BS_LAYER_ROWS, shows ? "class %u with" : "class %u without", k);
      bs_draw_markers (canvas, at, n, k % 4, (shows ? 0.42 : 0.3) * pitch, (BsBrush){ (int) k, shows ? 1 : 0.3 },
                       (BsPen){ 0 });
    }
}

void
bs_frequencies_draw (BsCanvas *canvas, BsRect box, const BsScene *scene)
{
  const BsDecision *problem = bs_scene_decision (scene);
  g_autoptr (BsReport) table = bs_report_new (scene->view.digits);
  BsFrequencies crowd;

  canvas->panel = (BsAxes){ bs_kind_decision.panels[BS_PANEL_FREQUENCIES].key };
  bs_frequencies_count (&crowd, scene);
  if (!canvas->style.thumbnail)
    {
      g_autofree char *sentence = bs_frequencies_words (&crowd, problem);
      const char *words = bs_canvas_printf (canvas, "%s%s", sentence, bs_model_mark (problem));
      const char *key = crowd.total > MAX_DOTS
                            ? bs_canvas_printf (canvas, _ ("Strong dots: %1$s. A dot is %2$.0f cases."),
                                                bs_outcome_name (problem, crowd.outcome), crowd.total / MAX_DOTS)
                            : bs_canvas_printf (canvas, _ ("Strong dots: %s. A dot is one case."),
                                                bs_outcome_name (problem, crowd.outcome));
      BsFont font = { BS_INK, .width = box.width, .lines = 2 };

      bs_canvas_tag (canvas, BS_LAYER_TITLES, "panel");
      bs_text_draw (canvas, words, font, box.x, box.y, 0, 0);
      bs_rect_take_top (&box, bs_canvas_steady (canvas, "frequencies", bs_text_size (canvas, words, font).y) + 8);
      bs_rect_take_bottom (&box, 6);

      bs_canvas_tag (canvas, BS_LAYER_ROWS, "table");
      bs_frequencies_table (&crowd, problem, table);
      BsPoint size = bs_report_measure (canvas, table, BS_REPORT_TABLES, 0.55 * box.width);
      if (size.x <= 0.7 * box.width && size.y <= box.height)
        bs_report_draw (canvas, table, BS_REPORT_TABLES,
                        (BsRect){ box.x + box.width - size.x, box.y + (box.height - size.y) / 2, 0.55 * box.width },
                        NULL);
      else
        size.x = -24;
      bs_rect_take_right (&box, size.x + 24);
      bs_canvas_tag (canvas, BS_LAYER_LEGEND, "dots");
      bs_text_draw (canvas, key, (BsFont){ BS_MUTED, BS_TEXT_SMALL, .width = box.width }, box.x,
                    bs_rect_take_bottom (&box, 20).y + 3, 0, 0);
    }
  draw_crowd (canvas, box, &crowd, problem->classes.n);
}
