#include "plot/canvas.h"

#include "model/view.h"
#include "plot/handles.h"
#include "plot/labels.h"

BsCanvas *
bs_canvas_new (void)
{
  BsCanvas *self = g_new0 (BsCanvas, 1);

  self->handles = g_array_new (FALSE, FALSE, sizeof (BsHandle));
  self->panels = g_array_new (FALSE, FALSE, sizeof (BsAxes));
  self->labels = g_array_new (FALSE, FALSE, sizeof (BsRect));
  self->strings = g_string_chunk_new (2048);
  self->inked = g_byte_array_new ();
  self->ranges = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  self->layouts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_object_unref);
  self->old_layouts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_object_unref);
  return self;
}

void
bs_canvas_free (BsCanvas *self)
{
  g_array_unref (self->handles);
  g_array_unref (self->panels);
  g_array_unref (self->labels);
  g_string_chunk_free (self->strings);
  g_byte_array_unref (self->inked);
  g_hash_table_unref (self->ranges);
  g_hash_table_unref (self->layouts);
  g_hash_table_unref (self->old_layouts);
  g_datalist_clear (&self->kept);
  g_clear_object (&self->pango);
  g_free (self);
}

void
bs_canvas_begin (BsCanvas *self, cairo_t *cr, double width, double height, const BsStyle *style)
{
  double zoom = style->zoom > 0 ? style->zoom : 1, unit = 1, unused = 0;

  self->cr = cr;
  self->style = *style;
  self->style.zoom = zoom;
  self->page = (BsRect){ 0, 0, width / zoom, height / zoom };
  self->unfinished = FALSE;
  g_array_set_size (self->handles, 0);
  g_array_set_size (self->panels, 0);
  g_string_chunk_clear (self->strings);
  bs_labels_begin (self);

  cairo_save (cr);
  if (!style->transparent)
    {
      bs_canvas_set_colour (self, BS_PAPER, 1);
      cairo_paint (cr);
    }
  cairo_scale (cr, zoom, zoom);
  cairo_set_line_join (cr, CAIRO_LINE_JOIN_BEVEL);
  cairo_user_to_device_distance (cr, &unit, &unused);

  /* A vector figure has no pixels to snap to, so it gets a grid too fine to see. */
  cairo_surface_type_t type = cairo_surface_get_type (cairo_get_target (cr));
  self->pixels = type == CAIRO_SURFACE_TYPE_PDF || type == CAIRO_SURFACE_TYPE_SVG ? 16 : unit;
  bs_text_begin (self);
}

void
bs_canvas_end (BsCanvas *self)
{
  cairo_restore (self->cr);
  self->cr = NULL;
}

const char *
bs_canvas_printf (BsCanvas *self, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_autofree char *text = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  return g_string_chunk_insert (self->strings, text);
}

BsRgb
bs_canvas_colour (const BsCanvas *self, int colour)
{
  return bs_palette_colour (self->style.theme, self->style.high_contrast, colour);
}

void
bs_canvas_set_colour (BsCanvas *self, int colour, double opacity)
{
  BsRgb rgb = bs_canvas_colour (self, colour);

  cairo_set_source_rgba (self->cr, rgb.red, rgb.green, rgb.blue, opacity);
}

double
bs_canvas_snap (const BsCanvas *self, double position)
{
  return round (position * self->pixels) / self->pixels;
}

static BsRange
make_usable (BsRange range)
{
  if (isnan (range.low) || isnan (range.high) || range.low > range.high)
    return (BsRange){ 0, 1 };
  range = (BsRange){ CLAMP (range.low, -1e300, 1e300), CLAMP (range.high, -1e300, 1e300) };

  double size = fmax (fabs (range.low), fabs (range.high)), least = fmax (1e-14 * size, 1e-290);
  if (range.high - range.low >= least)
    return range;

  double margin = range.low < range.high ? least : size > 1e-290 ? size / 10 : 1;
  return (BsRange){ range.low - margin, range.high + margin };
}

static BsRange
hold (BsCanvas *self, const char *key, BsRange wanted, gboolean keep)
{
  BsRange *last = g_hash_table_lookup (self->ranges, key);

  if (!last)
    g_hash_table_insert (self->ranges, g_strdup (key), g_memdup2 (&wanted, sizeof wanted));
  else if (!self->style.interactive || !(self->dragging || keep))
    *last = wanted;
  return last ? *last : wanted;
}

BsRange
bs_canvas_range (BsCanvas *self, const char *key, BsRange wanted)
{
  const BsRange *last = g_hash_table_lookup (self->ranges, key);

  wanted = make_usable (wanted);

  double width = wanted.high - wanted.low, slack = 0.06 * width;
  return hold (self, key, wanted,
               last && last->low <= wanted.low + slack && last->high >= wanted.high - slack
                   && last->high - last->low < 1.5 * width);
}

BsRange
bs_canvas_zoomed (BsCanvas *self, const BsView *view, guint which, const char *key, BsRange wanted)
{
  return bs_range_can_zoom (view->zoom[which]) ? view->zoom[which] : bs_canvas_range (self, key, wanted);
}

double
bs_canvas_steady (BsCanvas *self, const char *key, double wanted)
{
  return hold (self, key, (BsRange){ wanted, wanted }, FALSE).low;
}

void
bs_canvas_forget_ranges (BsCanvas *self)
{
  g_hash_table_remove_all (self->ranges);
}

BsRect
bs_rect_take_top (BsRect *self, double height)
{
  BsRect strip = { self->x, self->y, self->width, CLAMP (height, 0, self->height) };

  self->y += strip.height;
  self->height -= strip.height;
  return strip;
}

BsRect
bs_rect_take_bottom (BsRect *self, double height)
{
  height = CLAMP (height, 0, self->height);
  self->height -= height;
  return (BsRect){ self->x, self->y + self->height, self->width, height };
}

BsRect
bs_rect_take_right (BsRect *self, double width)
{
  width = CLAMP (width, 0, self->width);
  self->width -= width;
  return (BsRect){ self->x + self->width, self->y, width, self->height };
}

BsRect
bs_rect_inset (BsRect self, double by)
{
  return (BsRect){ self.x + by, self.y + by, fmax (self.width - 2 * by, 0), fmax (self.height - 2 * by, 0) };
}

gboolean
bs_rect_contains (BsRect self, BsPoint point)
{
  return point.x >= self.x && point.x <= self.x + self.width && point.y >= self.y && point.y <= self.y + self.height;
}

gboolean
bs_rect_overlaps (BsRect a, BsRect b)
{
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}
