#include "plot/canvas.h"

#include "model/view.h"
#include "plot/handles.h"
#include "plot/ink.h"
#include "plot/retouching.h"

/* A vector figure has no pixels to snap to, so it gets a grid too fine to see. */
#define VECTOR_PIXELS 16

BsCanvas *
bs_canvas_new (void)
{
  BsCanvas *self = g_new0 (BsCanvas, 1);

  self->figure = bs_retouch_new ();
  self->marks = bs_marks_new ();
  self->handles = g_array_new (FALSE, FALSE, sizeof (BsHandle));
  self->text_handles = g_array_new (FALSE, FALSE, sizeof (BsHandle));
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
  bs_retouch_unref (self->figure);
  g_array_unref (self->marks);
  g_array_unref (self->handles);
  g_array_unref (self->text_handles);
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

static gboolean
set_text_alike (const BsRetouch *a, const BsRetouch *b)
{
  return a->serif == b->serif
         && (a->verbatim && b->verbatim ? g_strv_equal ((const char **) a->verbatim, (const char **) b->verbatim)
                                        : a->verbatim == b->verbatim);
}

void
bs_canvas_set_figure (BsCanvas *self, const BsRetouch *figure)
{
  g_autoptr (BsRetouch) old = self->figure;

  self->figure = bs_retouch_ref (figure);
  if (figure != old && !set_text_alike (figure, old))
    {
      g_hash_table_remove_all (self->layouts);
      g_hash_table_remove_all (self->old_layouts);
    }
}

void
bs_canvas_begin (BsCanvas *self, double width, double height, const BsStyle *style)
{
  double zoom = style->zoom > 0 ? style->zoom : 1, resolution = style->resolution > 0 ? style->resolution : 1;

  self->style = *style;
  self->style.zoom = zoom;
  self->page = (BsRect){ 0, 0, width / zoom, height / zoom };
  self->pixels = isinf (resolution) ? VECTOR_PIXELS : resolution * zoom;
  self->panel = (BsAxes){ 0 };
  self->hiding = FALSE;
  self->hidden_keys = NULL;
  self->features[0] = '\0';
  self->scales[0] = self->scales[1] = (BsTransform){ 0 };
  g_array_set_size (self->text_handles, 0);
  g_array_set_size (self->marks, 0);
  g_array_set_size (self->handles, 0);
  g_array_set_size (self->panels, 0);
  g_string_chunk_clear (self->strings);
  bs_ink_begin (self);
  bs_text_begin (self);
}

gboolean
bs_canvas_hides (const BsCanvas *self, BsLayer layer)
{
  return (self->figure->hidden & (1U << layer)) != 0;
}

G_GNUC_PRINTF (4, 0)
static void
set_tag (BsCanvas *self, BsLayer layer, BsLayer subject, const char *key_format, va_list arguments)
{
  self->tag = (BsTag){ layer };
  self->hiding = bs_canvas_hides (self, layer) || bs_canvas_hides (self, subject);
  g_vsnprintf (self->tag.key, sizeof self->tag.key, key_format, arguments);
  self->hiding |= self->hidden_keys && g_strv_contains (self->hidden_keys, self->tag.key);
}

void
bs_canvas_tag (BsCanvas *self, BsLayer layer, const char *key_format, ...)
{
  va_list arguments;

  va_start (arguments, key_format);
  set_tag (self, layer, layer, key_format, arguments);
  va_end (arguments);
}

void
bs_canvas_tag_label (BsCanvas *self, BsLayer subject, const char *key_format, ...)
{
  va_list arguments;

  va_start (arguments, key_format);
  set_tag (self, BS_LAYER_LABELS, subject, key_format, arguments);
  va_end (arguments);
}

void
bs_canvas_add (BsCanvas *self, BsMark mark, const BsPoint *points, guint n)
{
  if (self->hiding)
    {
      bs_mark_clear (&mark);
      return;
    }
  mark.pen.dash = bs_palette_dash (self->style.theme, mark.pen.colour, mark.pen.dash);
  mark.points = g_memdup2 (points, n * sizeof *points);
  mark.n_points = n;
  mark.panel = self->panel.key;
  mark.tag = self->tag;
  mark.clip = self->clip;
  mark.bounds = bs_mark_find_bounds (&mark);
  g_array_append_val (self->marks, mark);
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
  if (colour >= 0 && colour < BS_MAX_CLASSES && self->figure->colours[colour] && self->style.theme != BS_THEME_PRINT)
    return bs_palette_adapt (self->style.theme, self->figure->colours[colour]);
  return bs_palette_colour (self->style.theme, self->style.high_contrast, colour);
}

double
bs_canvas_snap (const BsCanvas *self, double position)
{
  return round (position * self->pixels) / self->pixels;
}

BsRect
bs_canvas_keep_on_page (const BsCanvas *self, BsRect box)
{
  box.x = fmax (fmin (box.x, self->page.width - box.width - 1), 1);
  box.y = fmax (fmin (box.y, self->page.height - box.height - 1), 1);
  return box;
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
  else if (self->sweeping)
    *last = (BsRange){ fmin (last->low, wanted.low), fmax (last->high, wanted.high) };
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
  BsRange zoom = bs_retouching_zoom (self, view, which);

  return bs_range_can_zoom (zoom) ? zoom : bs_canvas_range (self, key, wanted);
}

double
bs_canvas_steady (BsCanvas *self, const char *key, double wanted)
{
  return hold (self, key, (BsRange){ wanted, wanted }, FALSE).high;
}

void
bs_canvas_forget_ranges (BsCanvas *self)
{
  g_hash_table_remove_all (self->ranges);
}
