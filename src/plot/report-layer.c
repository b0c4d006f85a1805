#include "plot/report-layer.h"

#define ROW_HEIGHT 22.0
#define LEAST_GAP 12.0
#define WIDEST_GAP 44.0
#define WIDEST_PAIR 430.0 /* Of a label and its number. */
#define WIDEST_TITLE 130.0
#define NARROWEST_NAME 80.0
#define HEADING_GAP 20.0
#define NARROWEST_COLUMN 295.0
#define COLUMN_GAP 36.0

typedef struct
{
  BsCanvas *canvas;
  BsRect box;
  gboolean draws;
  GArray *numbers;
  BsPoint size;
} Setter;

static BsFont
cell_font (const BsReportCell *cell, gboolean first, double width)
{
  return (BsFont){ cell->colour, cell->colour == BS_MUTED ? BS_TEXT_SMALL : 0, .width = width, .lines = 2,
                   .right = !first };
}

/* Numbers keep their width. Names wrap, then give way. */
static double
fit_columns (Setter *self, const BsBlock *table, double *widths)
{
  const BsReportCell *cells = (const BsReportCell *) table->cells->data;
  guint n = table->n_columns;
  double others = 0;

  for (guint i = 0; i < table->cells->len; i++)
    {
      double width = ceil (bs_text_size (self->canvas, cells[i].text, cell_font (&cells[i], i % n == 0, 0)).x) + 1;

      /* Rounded up, so that the columns stay put while their numbers change. */
      if (i % n)
        width =
            isnan (cells[i].value) ? fmin (width, n == 2 ? 2 * WIDEST_TITLE : WIDEST_TITLE) : 16 * ceil (width / 16);
      widths[i % n] = fmax (widths[i % n], width);
    }
  for (guint k = 1; k < n; k++)
    others += widths[k];
  widths[0] = fmin (widths[0], fmax (self->box.width - others - (n - 1) * LEAST_GAP, NARROWEST_NAME));

  double gap = floor ((self->box.width - others - widths[0]) / MAX (n - 1, 1));
  return fmax (fmin (gap, n > 2 ? WIDEST_GAP : WIDEST_PAIR - others - widths[0]), LEAST_GAP);
}

static void
set_table (Setter *self, const BsBlock *table)
{
  const BsReportCell *cells = (const BsReportCell *) table->cells->data;
  g_autofree double *widths = g_new0 (double, table->n_columns);
  double gap = fit_columns (self, table, widths);

  for (guint start = 0; start + table->n_columns <= table->cells->len; start += table->n_columns)
    {
      const BsReportCell *row = cells + start;
      double height = ROW_HEIGHT, x = self->box.x, y = self->box.y + self->size.y;

      for (guint k = 0; k < table->n_columns; k++)
        if (isnan (row[k].value))
          height = fmax (height,
                         ceil (bs_text_size (self->canvas, row[k].text, cell_font (&row[k], k == 0, widths[k])).y) + 3);
      for (guint k = 0; k < table->n_columns; x += widths[k++] + gap)
        {
          BsNumberBox number = { { x, y, widths[k], height }, row[k].value };

          if (self->draws && bs_rect_overlaps (number.box, self->canvas->page))
            bs_text_draw (self->canvas, row[k].text, cell_font (&row[k], k == 0, isnan (row[k].value) ? widths[k] : 0),
                          k ? x + widths[k] : x, y + height / 2, k > 0, 0.5);
          if (self->numbers && !isnan (number.value))
            g_array_append_val (self->numbers, number);
        }
      self->size = (BsPoint){ fmax (self->size.x, x - gap - self->box.x), self->size.y + height };
    }
}

static void
set_blocks (Setter *self, const BsReport *report, BsReportParts parts, guint start, guint end)
{
  for (guint i = start; i < end; i++)
    {
      const BsBlock *block = &g_array_index (report->blocks, BsBlock, i);
      gboolean heading = block->type == BS_BLOCK_HEADING;
      BsFont font = { heading || parts == BS_REPORT_ALL ? BS_INK : BS_MUTED, 0, heading, fmax (self->box.width, 1),
                      parts == BS_REPORT_ALL ? 100 : 2 };

      if (!(parts & (block->type == BS_BLOCK_TABLE ? BS_REPORT_TABLES : BS_REPORT_WORDS)))
        continue;
      if (self->size.y > 0)
        self->size.y += heading ? HEADING_GAP : parts == BS_REPORT_ALL ? 6 : 1;
      if (block->type == BS_BLOCK_TABLE)
        {
          set_table (self, block);
          continue;
        }

      BsPoint size = bs_text_size (self->canvas, block->text, font);
      if (self->draws)
        bs_text_draw (self->canvas, block->text, font, self->box.x, self->box.y + self->size.y, 0, 0);
      self->size = (BsPoint){ fmax (self->size.x, size.x), self->size.y + ceil (size.y) + 1 };
    }
}

BsPoint
bs_report_measure (BsCanvas *canvas, const BsReport *report, BsReportParts parts, double width)
{
  Setter setter = { canvas, { .width = width } };

  set_blocks (&setter, report, parts, 0, report->blocks->len);
  return setter.size;
}

void
bs_report_draw (BsCanvas *canvas, const BsReport *report, BsReportParts parts, BsRect box, GArray *numbers)
{
  set_blocks (&(Setter){ canvas, box, TRUE, numbers }, report, parts, 0, report->blocks->len);
}

/* Where the next heading is. */
static guint
section_end (const BsReport *report, guint start)
{
  do
    start++;
  while (start < report->blocks->len && g_array_index (report->blocks, BsBlock, start).type != BS_BLOCK_HEADING);
  return start;
}

double
bs_report_draw_columns (BsCanvas *canvas, const BsReport *report, BsRect box)
{
  double least = fmax (bs_report_measure (canvas, report, BS_REPORT_TABLES, 0).x, NARROWEST_COLUMN);
  double n = fmax (floor ((box.width + COLUMN_GAP) / (least + COLUMN_GAP)), 1), pitch = (box.width + COLUMN_GAP) / n;
  Setter column = { canvas, { box.x, box.y, pitch - COLUMN_GAP }, TRUE };
  double left = bs_report_measure (canvas, report, BS_REPORT_ALL, column.box.width).y, height = 0;

  for (guint start = 0, end; start < report->blocks->len; start = end)
    {
      Setter section = { canvas, column.box };

      end = section_end (report, start);
      set_blocks (&section, report, BS_REPORT_ALL, start, end);
      /* A section goes to the column that would hold its middle, were the rest shared out evenly. */
      if (n > 1 && column.size.y > 0 && column.size.y + section.size.y / 2 > left / n)
        {
          left -= column.size.y + HEADING_GAP;
          n--;
          column.box.x += pitch;
          column.size = (BsPoint){ 0 };
        }
      set_blocks (&column, report, BS_REPORT_ALL, start, end);
      height = fmax (height, column.size.y);
    }
  return height;
}
