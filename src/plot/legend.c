#include "plot/legend.h"

void
bs_legend_draw (BsCanvas *canvas, BsRect *box, const BsLegendEntry *entries, guint n)
{
  const double sample = 24, spacing = 14;
  BsFont font = { BS_INK, n > 12 ? 11 : BS_TEXT_SMALL };
  double widest = 0, line = ceil (font.size * 1.35);

  if (canvas->style.thumbnail || n == 0 || bs_canvas_hides (canvas, BS_LAYER_LEGEND))
    return;
  for (guint i = 0; i < n; i++)
    {
      bs_canvas_tag (canvas, BS_LAYER_LEGEND, "%s", entries[i].key);
      widest = fmax (widest, bs_text_next_size (canvas, entries[i].text, font).x);
    }

  /* Names are cut only when the key would otherwise take more than a third of the height. */
  double pitch = widest + 1 + sample + 5 + spacing, most_rows = fmax (floor (box->height / 3 / line), 1);
  guint columns = (guint) fmax (fmax (floor ((box->width + spacing) / pitch), ceil (n / most_rows)), 1);
  guint rows = (n + columns - 1) / columns;
  BsRect strip = bs_rect_take_top (box, rows * line + 6);

  columns = (n + rows - 1) / rows;
  pitch = fmin (pitch, (strip.width + spacing) / columns);
  font.width = fmax (pitch - sample - 5 - spacing, 1);
  for (guint i = 0; i < n; i++)
    {
      guint column = i / rows;
      double x = strip.x + column * pitch, y = strip.y + (i % rows + 0.5) * line;

      bs_canvas_tag (canvas, BS_LAYER_LEGEND, "%s", entries[i].key);

      BsRect words = bs_text_draw (canvas, entries[i].text, font, x + sample + 5, y, 0, 0.5);
      y = words.y + words.height / 2;
      if (words.width > 0)
        bs_draw_rule (canvas, (BsPoint){ words.x - sample - 5, y }, (BsPoint){ words.x - 5, y }, entries[i].pen);
    }
}
