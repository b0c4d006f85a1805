#include "plot/text.h"

#include "plot/retouching.h"
#include "plot/typeset.h"

#include <pango/pangocairo.h>

/* A font and options of our own, so that a figure does not depend on the desktop's settings or the screen. */
#define SANS "Cantarell, DejaVu Sans, sans-serif"
#define SERIF "Liberation Serif, Times New Roman, DejaVu Serif, serif"
#define SERIF_SCALE 1.14 /* Its small letters are lower. */

static PangoContext *
get_context (BsCanvas *canvas)
{
  if (canvas->pango)
    return canvas->pango;

  cairo_font_options_t *options = cairo_font_options_create ();
  canvas->pango = pango_font_map_create_context (pango_cairo_font_map_get_default ());
  cairo_font_options_set_antialias (options, CAIRO_ANTIALIAS_GRAY);
  cairo_font_options_set_hint_style (options, CAIRO_HINT_STYLE_SLIGHT);
  cairo_font_options_set_hint_metrics (options, CAIRO_HINT_METRICS_OFF);
  pango_cairo_context_set_font_options (canvas->pango, options);
  cairo_font_options_destroy (options);
  return canvas->pango;
}

void
bs_text_begin (BsCanvas *canvas)
{
  GHashTable *unused = canvas->old_layouts;

  g_hash_table_remove_all (unused);
  canvas->old_layouts = canvas->layouts;
  canvas->layouts = unused;

  /* Cairo 1.16 puts each glyph on a whole pixel, where exact positions would space small text unevenly. */
  pango_context_set_round_glyph_positions (get_context (canvas), canvas->pixels == 1);
}

static PangoLayout *
layout_new (BsCanvas *canvas, const char *text, BsFont font)
{
  g_autoptr (PangoFontDescription) description = pango_font_description_new ();
  PangoLayout *layout = pango_layout_new (get_context (canvas));

  pango_font_description_set_family_static (description, canvas->figure->serif ? SERIF : SANS);
  pango_font_description_set_absolute_size (description,
                                            font.size * (canvas->figure->serif ? SERIF_SCALE : 1) * PANGO_SCALE);
  pango_font_description_set_weight (description, font.bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
  pango_layout_set_font_description (layout, description);
  pango_layout_set_alignment (layout, font.right ? PANGO_ALIGN_RIGHT : PANGO_ALIGN_LEFT);
  pango_layout_set_auto_dir (layout, FALSE);
  bs_typeset (layout, text, canvas->figure->verbatim);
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

BsPoint
bs_text_next_size (BsCanvas *canvas, const char *text, BsFont font)
{
  const char *words = bs_retouching_words (canvas, text);

  return words ? bs_text_size (canvas, words, font) : (BsPoint){ 0 };
}

static gboolean
is_upright (const BsCanvas *canvas, const BsPlacedText *placed)
{
  const BsLabelChange *change = bs_retouching_label (canvas);

  return placed->upright != (change && change->turned);
}

static BsRect
find_box (const BsCanvas *canvas, const BsPlacedText *placed, BsPoint size)
{
  BsRect box = is_upright (canvas, placed) ? (BsRect){ 0, 0, size.y, size.x } : (BsRect){ 0, 0, size.x, size.y };

  box.x = placed->at.x - placed->fractions.x * box.width;
  box.y = placed->at.y - placed->fractions.y * box.height;
  box = bs_retouching_box (canvas, box, placed->anchor);

  /* The corner at which the text starts lies on a pixel. */
  double start = is_upright (canvas, placed) ? box.height : 0;
  box.x = bs_canvas_snap (canvas, box.x);
  box.y = bs_canvas_snap (canvas, box.y + start) - start;
  return box;
}

BsRect
bs_text_locate (BsCanvas *canvas, const BsPlacedText *placed)
{
  return find_box (canvas, placed, bs_text_next_size (canvas, placed->text, placed->font));
}

BsRect
bs_text_put (BsCanvas *canvas, const BsPlacedText *placed)
{
  const char *words = canvas->style.thumbnail ? NULL : bs_retouching_words (canvas, placed->text);
  PangoLayout *layout = words ? find_layout (canvas, words, placed->font) : NULL;
  BsMark mark = { BS_MARK_TEXT,
                  { placed->font.colour },
                  .upright = is_upright (canvas, placed),
                  .box = find_box (canvas, placed, layout ? layout_size (layout) : (BsPoint){ 0 }),
                  .across = placed->fractions.x };

  if (layout)
    {
      const BsLabelChange *change = bs_retouching_label (canvas);

      mark.moved = change && change->moved;
      mark.layout = g_object_ref (layout);
      mark.text = g_strdup (words);
      bs_canvas_add (canvas, mark, NULL, 0);
    }
  bs_retouching_offer (canvas, placed, mark.box);
  canvas->tag.n_texts++;
  return mark.box;
}

BsRect
bs_text_draw (BsCanvas *canvas, const char *text, BsFont font, double x, double y, double across, double down)
{
  return bs_text_put (canvas, &(BsPlacedText){ text, font, { x, y }, { across, down }, .anchor = { x, y } });
}
