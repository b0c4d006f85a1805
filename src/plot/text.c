#include "plot/text.h"

#include <pango/pangocairo.h>

/* A font and options of our own, so that a figure does not depend on the desktop's settings or the screen. */
#define FAMILY "Cantarell, DejaVu Sans, sans-serif"

static PangoContext *
context_new (void)
{
  PangoContext *context = pango_font_map_create_context (pango_cairo_font_map_get_default ());
  cairo_font_options_t *options = cairo_font_options_create ();

  cairo_font_options_set_antialias (options, CAIRO_ANTIALIAS_GRAY);
  cairo_font_options_set_hint_style (options, CAIRO_HINT_STYLE_SLIGHT);
  cairo_font_options_set_hint_metrics (options, CAIRO_HINT_METRICS_OFF);
  pango_cairo_context_set_font_options (context, options);
  cairo_font_options_destroy (options);
  return context;
}

void
bs_text_begin (BsCanvas *canvas)
{
  GHashTable *unused = canvas->old_layouts;

  g_hash_table_remove_all (unused);
  canvas->old_layouts = canvas->layouts;
  canvas->layouts = unused;
  if (!canvas->pango)
    canvas->pango = context_new ();

  /* Cairo 1.16 puts each glyph on a whole pixel, where exact positions would space small text unevenly. */
  pango_context_set_round_glyph_positions (canvas->pango, canvas->pixels == 1);
}

static PangoLayout *
layout_new (BsCanvas *canvas, const char *text, BsFont font)
{
  PangoFontDescription *description = pango_font_description_new ();

  if (!canvas->pango)
    canvas->pango = context_new ();

  PangoLayout *layout = pango_layout_new (canvas->pango);
  pango_font_description_set_family_static (description, FAMILY);
  pango_font_description_set_absolute_size (description, font.size * PANGO_SCALE);
  pango_font_description_set_weight (description, font.bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
  pango_layout_set_font_description (layout, description);
  pango_font_description_free (description);
  pango_layout_set_alignment (layout, font.right ? PANGO_ALIGN_RIGHT : PANGO_ALIGN_LEFT);
  pango_layout_set_auto_dir (layout, FALSE);
  pango_layout_set_text (layout, text, -1);
  if (font.width > 0)
    {
      pango_layout_set_width (layout, (int) (font.width * PANGO_SCALE));
      pango_layout_set_wrap (layout, PANGO_WRAP_WORD_CHAR);
      pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_END);
      pango_layout_set_height (layout, -MAX (font.lines, 1));
    }
  return layout;
}

static PangoLayout *
cached_layout (BsCanvas *canvas, const char *text, BsFont font)
{
  font.size = font.size > 0 ? font.size : BS_TEXT_SIZE;
  font.width = font.width > 0 ? CLAMP (floor (font.width), 1, 1e5) : 0;

  g_autofree char *key = g_strdup_printf ("%d %d %d %d %s", (int) (10 * font.size), 2 * font.bold + font.right,
                                          (int) font.width, font.lines, text);
  gpointer layout = g_hash_table_lookup (canvas->layouts, key), old_key;

  if (layout)
    return layout;
  if (g_hash_table_steal_extended (canvas->old_layouts, key, &old_key, &layout))
    g_free (old_key);
  else
    layout = layout_new (canvas, text, font);
  g_hash_table_insert (canvas->layouts, g_steal_pointer (&key), layout);
  return layout;
}

/* Text that fits on one line shares one layout, whatever width it is offered. Shaping is the dear part. */
static PangoLayout *
find_layout (BsCanvas *canvas, const char *text, BsFont font)
{
  PangoLayout *unbounded =
      cached_layout (canvas, text, (BsFont){ .size = font.size, .bold = font.bold, .right = font.right });
  int width;

  pango_layout_get_size (unbounded, &width, NULL);
  return font.width > 0 && width > floor (font.width) * PANGO_SCALE ? cached_layout (canvas, text, font) : unbounded;
}

static BsPoint
layout_size (PangoLayout *layout)
{
  int width, height;

  pango_layout_get_size (layout, &width, &height);
  return (BsPoint){ (double) width / PANGO_SCALE, (double) height / PANGO_SCALE };
}

BsPoint
bs_text_size (BsCanvas *canvas, const char *text, BsFont font)
{
  return canvas->style.thumbnail ? (BsPoint){ 0, 0 } : layout_size (find_layout (canvas, text, font));
}

static void
add_text (BsCanvas *canvas, const char *text, BsFont font, BsRect box, gboolean upright)
{
  if (!canvas->style.thumbnail)
    bs_canvas_add (canvas,
                   (BsMark){ BS_MARK_TEXT,
                             { font.colour },
                             .upright = upright,
                             .box = box,
                             .layout = g_object_ref (find_layout (canvas, text, font)),
                             .text = g_strdup (text) },
                   NULL, 0);
}

BsRect
bs_text_draw (BsCanvas *canvas, const char *text, BsFont font, double x, double y, double across, double down)
{
  BsPoint size = bs_text_size (canvas, text, font);
  BsRect box = { bs_canvas_snap (canvas, x - across * size.x), bs_canvas_snap (canvas, y - down * size.y), size.x,
                 size.y };

  add_text (canvas, text, font, box, FALSE);
  return box;
}

void
bs_text_draw_upright (BsCanvas *canvas, const char *text, BsFont font, double x, double y)
{
  BsPoint size = bs_text_size (canvas, text, font);
  double left = bs_canvas_snap (canvas, x) - bs_canvas_snap (canvas, size.y / 2);
  double bottom = bs_canvas_snap (canvas, y) + bs_canvas_snap (canvas, size.x / 2);

  add_text (canvas, text, font, (BsRect){ left, bottom - size.x, size.y, size.x }, TRUE);
}
