#include "plot/scatter.h"

#include "plot/ink.h"

#define MAX_CELLS 1000 /* A side. */
#define SHADES 12      /* Few shades compress well in SVG and PDF. */
#define FAINTEST 0.3   /* The opacity of a lone point among many. */

/* The points as one pair of axes sees them. */
typedef struct
{
  BsScatterColumn x, y;
  BsRange across, up;
  int width, height; /* In cells. */
  BsRgb rgb;

  guint n_marks;
  BsPoint marks[BS_MAX_MARKS]; /* As fractions of the area. */
  GBytes *density;             /* NULL while the points are marks. */
} Binned;

static void
free_binned (gpointer data)
{
  Binned *self = data;

  bs_rows_unref (self->x.rows);
  bs_rows_unref (self->y.rows);
  g_bytes_unref (self->density);
  g_free (self);
}

static gboolean
is_same (const Binned *a, const Binned *b)
{
  return a->x.rows == b->x.rows && a->x.index == b->x.index && a->y.rows == b->y.rows && a->y.index == b->y.index
         && a->across.low == b->across.low && a->across.high == b->across.high && a->up.low == b->up.low
         && a->up.high == b->up.high && a->width == b->width && a->height == b->height && a->rgb.red == b->rgb.red
         && a->rgb.green == b->rgb.green && a->rgb.blue == b->rgb.blue;
}

/* Counts the points in each cell, unless `counts` is NULL: it then stops once they are too many for marks. */
static gboolean
visit_points (Binned *self, guint32 *counts)
{
  const double *x = self->x.rows->values + self->x.index, *y = self->y.rows->values + self->y.index;
  gsize x_stride = self->x.rows->n_columns, y_stride = self->y.rows->n_columns, n = self->x.rows->n_rows;
  double left = self->across.low, top = self->up.high;
  double x_scale = 1 / (self->across.high - left), y_scale = 1 / (top - self->up.low);
  int width = self->width, height = self->height;

  for (gsize i = 0; i < n; i++)
    {
      BsPoint at = { (x[i * x_stride] - left) * x_scale, (top - y[i * y_stride]) * y_scale };

      if (!(at.x >= 0 && at.x <= 1 && at.y >= 0 && at.y <= 1))
        continue;
      if (counts)
        counts[MIN ((int) (at.y * height), height - 1) * width + MIN ((int) (at.x * width), width - 1)]++;
      else if (self->n_marks < BS_MAX_MARKS)
        self->marks[self->n_marks++] = at;
      else
        return FALSE;
    }
  return TRUE;
}

static guint32
premultiply (BsRgb rgb, double opacity)
{
  double scale = 255 * opacity;

  return (guint32) scale << 24 | (guint32) (scale * rgb.red) << 16 | (guint32) (scale * rgb.green) << 8
         | (guint32) (scale * rgb.blue);
}

/* Opacity grows with the square root of the count, and no point is too faint to see. */
static void
make_density (Binned *self)
{
  gsize n = (gsize) self->width * self->height;
  guint32 shades[SHADES + 1], most = 4, *cells = g_new0 (guint32, n);

  visit_points (self, cells);
  for (gsize i = 0; i < n; i++)
    most = MAX (most, cells[i]);
  for (int k = 0; k <= SHADES; k++)
    shades[k] = premultiply (self->rgb, FAINTEST + (0.9 - FAINTEST) * k / SHADES);
  for (gsize i = 0; i < n; i++)
    if (cells[i])
      cells[i] = shades[(int) (SHADES * sqrt ((cells[i] - 1.0) / (most - 1)))];
  self->density = g_bytes_new_take (cells, n * sizeof *cells);
}

static const Binned *
bin (BsCanvas *canvas, const BsAxes *axes, const BsScatter *scatter)
{
  GQuark key = g_quark_from_string (
      bs_canvas_printf (canvas, "scatter %s %d %d", axes->key, scatter->colour, (int) scatter->marker));
  const Binned *last = g_datalist_id_get_data (&canvas->kept, key);
  double cell = scatter->x.rows->n_rows < 30000 ? 3 : 2;
  Binned *self = g_new (Binned, 1);

  *self = (Binned){ scatter->x,
                    scatter->y,
                    axes->x.range,
                    axes->y.range,
                    (int) CLAMP (axes->area.width / cell, 1, MAX_CELLS),
                    (int) CLAMP (axes->area.height / cell, 1, MAX_CELLS),
                    bs_canvas_colour (canvas, scatter->colour) };
  if (last && is_same (last, self))
    {
      g_free (self);
      return last;
    }
  bs_rows_ref (self->x.rows);
  bs_rows_ref (self->y.rows);
  if (!visit_points (self, NULL))
    make_density (self);
  g_datalist_id_set_data_full (&canvas->kept, key, self, free_binned);
  return self;
}

gboolean
bs_scatter_draw (BsCanvas *canvas, const BsScatter *scatter)
{
  const BsAxes *axes = &canvas->panel;
  const Binned *binned = bin (canvas, axes, scatter);
  BsRect area = axes->area;
  double room = sqrt (area.width * area.height / MAX (binned->n_marks, 1));
  double radius = scatter->radius > 0 ? scatter->radius : CLAMP (room / 16, 1.8, 4.5);
  BsBrush brush = { scatter->colour, binned->n_marks > 200 ? 0.65 : 1 };

  for (guint i = 0; i < binned->n_marks; i++)
    {
      BsPoint at = { area.x + binned->marks[i].x * area.width, area.y + binned->marks[i].y * area.height };

      /* Under a density, the first points stand for the rest in keeping labels off. */
      bs_ink_add_box (canvas, bs_rect_inset ((BsRect){ at.x, at.y }, -radius));
      if (!binned->density)
        bs_draw_markers (canvas, &at, 1, scatter->marker, radius, brush, (BsPen){ 0 });
    }
  if (binned->density)
    bs_canvas_add (canvas,
                   (BsMark){ BS_MARK_IMAGE, .rough = TRUE, .box = area, .cells = g_bytes_ref (binned->density),
                             .columns = binned->width },
                   NULL, 0);
  return !binned->density;
}
