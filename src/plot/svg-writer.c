#include "plot/svg-writer.h"

#include "plot/export.h"
#include "plot/painter.h"
#include "plot/png-writer.h"

#define NUMBER(value)                                                                                                  \
  g_ascii_formatd ((char[G_ASCII_DTOSTR_BUF_SIZE]){ 0 }, G_ASCII_DTOSTR_BUF_SIZE, "%g", round (100 * (value)) / 100 + 0)
#define PIXELS(units) NUMBER ((double) (units) / PANGO_SCALE)

typedef struct
{
  const BsCanvas *canvas;
  GString *svg;
  cairo_t *tracer;
  gboolean fitted;
} Writer;

static void
write_paint (const Writer *self, const char *property, int colour, double opacity)
{
  BsRgb rgb = bs_canvas_colour (self->canvas, colour);

  g_string_append_printf (self->svg, " %s=\"#%02x%02x%02x\"", property, (guint) round (255 * rgb.red),
                          (guint) round (255 * rgb.green), (guint) round (255 * rgb.blue));
  if (opacity < 1)
    g_string_append_printf (
        self->svg, " %s-opacity=\"%s\"", property,
        g_ascii_formatd ((char[G_ASCII_DTOSTR_BUF_SIZE]){ 0 }, G_ASCII_DTOSTR_BUF_SIZE, "%.3g", opacity));
}

static void
write_box (GString *svg, BsRect box)
{
  g_string_append_printf (svg, " x=\"%s\" y=\"%s\" width=\"%s\" height=\"%s\"", NUMBER (box.x), NUMBER (box.y),
                          NUMBER (box.width), NUMBER (box.height));
}

static void
write_outline (const Writer *self, const BsMark *mark)
{
  static const char commands[] = {
    [CAIRO_PATH_MOVE_TO] = 'M', [CAIRO_PATH_LINE_TO] = 'L', [CAIRO_PATH_CURVE_TO] = 'C', [CAIRO_PATH_CLOSE_PATH] = 'Z'
  };

  cairo_new_path (self->tracer);
  bs_trace_mark (self->tracer, mark);

  cairo_path_t *path = cairo_copy_path (self->tracer);
  for (int i = 0; i < path->num_data; i += path->data[i].header.length)
    {
      const cairo_path_data_t *step = &path->data[i];

      /* Cairo follows each closed ring with a move that leads nowhere. */
      if (step->header.type == CAIRO_PATH_MOVE_TO
          && (i + 2 == path->num_data || step[2].header.type == CAIRO_PATH_MOVE_TO))
        continue;
      g_string_append_c (self->svg, commands[step->header.type]);
      for (int k = 1; k < step->header.length; k++)
        g_string_append_printf (self->svg, "%s%s %s", k > 1 ? " " : "", NUMBER (step[k].point.x),
                                NUMBER (step[k].point.y));
    }
  cairo_path_destroy (path);
}

static void
write_path (const Writer *self, const BsMark *mark)
{
  double dashes[4];
  int n = mark->pen.width > 0 ? bs_pen_dashes (mark->pen, dashes) : 0;

  g_string_append (self->svg, "<path");
  if (mark->brush.opacity > 0)
    write_paint (self, "fill", mark->brush.colour, mark->brush.opacity);
  else
    g_string_append (self->svg, " fill=\"none\"");
  if (mark->pen.width > 0)
    {
      write_paint (self, "stroke", mark->pen.colour, 1 - mark->pen.fade);
      g_string_append_printf (self->svg, " stroke-width=\"%s\"", NUMBER (mark->pen.width));
    }
  for (int i = 0; i < n; i++)
    g_string_append_printf (self->svg, "%s%s%s", i ? " " : " stroke-dasharray=\"", NUMBER (dashes[i]),
                            i + 1 < n ? "" : "\"");
  g_string_append (self->svg, " d=\"");
  write_outline (self, mark);
  g_string_append (self->svg, "\"/>\n");
}

static void
write_image (const Writer *self, const BsMark *mark)
{
  g_autoptr (GByteArray) png = g_byte_array_new ();
  gsize size;
  const guint32 *cells = g_bytes_get_data (mark->cells, &size);

  bs_png_write (&(BsPngImage){ cells, mark->columns, size / sizeof *cells / mark->columns, TRUE, BS_PIXELS_PER_INCH },
                png);

  g_autofree char *encoded = g_base64_encode (png->data, png->len);
  write_box (g_string_append (self->svg, "<image"), mark->box);
  g_string_append_printf (self->svg, " preserveAspectRatio=\"none\"%s xlink:href=\"data:image/png;base64,%s\"/>\n",
                          mark->rough ? " image-rendering=\"optimizeSpeed\"" : "", encoded);
}

/* XML has no way to write the two characters that end Unicode's first plane. */
static void
write_words (GString *svg, const char *text, gsize length)
{
  g_autoptr (GString) words = g_string_new_len (text, (gssize) length);

  g_string_replace (words, "\xef\xbf\xbe", "\xef\xbf\xbd", 0);
  g_string_replace (words, "\xef\xbf\xbf", "\xef\xbf\xbd", 0);

  g_autofree char *escaped = g_markup_escape_text (words->str, -1);
  g_string_append (svg, escaped);
}

static void
write_font (GString *svg, const PangoFontDescription *font, const PangoFontDescription *inherited)
{
  int size = pango_font_description_get_size (font), weight = pango_font_description_get_weight (font);

  if (!inherited || size != pango_font_description_get_size (inherited))
    g_string_append_printf (svg, " font-size=\"%s\"", PIXELS (size));
  if (weight != (int) (inherited ? pango_font_description_get_weight (inherited) : PANGO_WEIGHT_NORMAL))
    g_string_append_printf (svg, " font-weight=\"%d\"", weight);
  if (pango_font_description_get_style (font) == PANGO_STYLE_ITALIC)
    g_string_append (svg, " font-style=\"italic\"");
}

/* The bytes from `start` to `end` of a text with mathematics. An invisible character moves what follows it. */
static void
write_spans (GString *svg, PangoLayout *layout, int start, int end)
{
  const PangoFontDescription *plain = pango_layout_get_font_description (layout);
  g_autoptr (PangoAttrIterator) iter = pango_attr_list_get_iterator (pango_layout_get_attributes (layout));
  int from, to, moved = 0, risen = 0;

  do
    {
      const PangoAttrShape *shape = (PangoAttrShape *) pango_attr_iterator_get (iter, PANGO_ATTR_SHAPE);
      const PangoAttrInt *attribute = (PangoAttrInt *) pango_attr_iterator_get (iter, PANGO_ATTR_RISE);
      int rise = attribute ? attribute->value : 0;

      pango_attr_iterator_range (iter, &from, &to);
      from = MAX (from, start);
      to = MIN (to, end);
      moved += from < to && shape ? shape->logical_rect.width : 0;
      if (from >= to || shape)
        continue;

      g_autoptr (PangoFontDescription) font = pango_font_description_copy (plain);
      pango_attr_iterator_get_font (iter, font, NULL, NULL);
      write_font (g_string_append (svg, "<tspan"), font, plain);
      if (moved)
        g_string_append_printf (svg, " dx=\"%s\"", PIXELS (moved));
      if (rise != risen)
        g_string_append_printf (svg, " dy=\"%s\"", PIXELS (risen - rise));
      write_words (g_string_append_c (svg, '>'), pango_layout_get_text (layout) + from, to - from);
      g_string_append (svg, "</tspan>");
      moved = 0;
      risen = rise;
    }
  while (pango_attr_iterator_next (iter));
}

static void
write_line (GString *svg, PangoLayout *layout, const PangoLayoutLine *line)
{
  const char *text = pango_layout_get_text (layout);
  int start = line->start_index, end = start + line->length;
  gboolean cut = FALSE;

  for (const GSList *link = line->runs; link; link = link->next)
    {
      const PangoItem *item = ((PangoGlyphItem *) link->data)->item;

      if (item->analysis.flags & PANGO_ANALYSIS_FLAG_IS_ELLIPSIS)
        {
          cut = TRUE;
          end = item->offset;
        }
    }
  while (!cut && end > start && text[end - 1] == ' ')
    end--;
  if (pango_layout_get_attributes (layout))
    write_spans (svg, layout, start, end);
  else
    write_words (svg, text + start, end - start);
  g_string_append (svg, cut ? "…" : "");
}

/* A text is tied by the part that should stay in place when it is retyped, or set in another font. */
static void
write_text (const Writer *self, const BsMark *mark)
{
  const PangoFontDescription *font = pango_layout_get_font_description (mark->layout);
  g_autoptr (PangoLayoutIter) iter = pango_layout_get_iter (mark->layout);
  gboolean single = pango_layout_get_line_count (mark->layout) == 1;
  double across =
      single ? round (2 * mark->across) / 2 : pango_layout_get_alignment (mark->layout) == PANGO_ALIGN_RIGHT;
  BsRect box = mark->box;
  BsPoint at = mark->upright ? (BsPoint){ across * box.height, 0 } : (BsPoint){ box.x + across * box.width, box.y };

  g_string_append_printf (self->svg, "<text xml:space=\"preserve\" font-family=\"%s\"",
                          pango_font_description_get_family (font));
  write_font (self->svg, font, NULL);
  write_paint (self, "fill", mark->pen.colour, 1);
  if (across > 0)
    g_string_append_printf (self->svg, " text-anchor=\"%s\"", across < 1 ? "middle" : "end");
  if (mark->upright)
    g_string_append_printf (self->svg, " transform=\"matrix(0 -1 1 0 %s %s)\"", NUMBER (box.x),
                            NUMBER (box.y + box.height));
  g_string_append (self->svg, single ? "" : ">");
  do
    {
      PangoRectangle line;

      pango_layout_iter_get_line_extents (iter, NULL, &line);
      g_string_append (self->svg, single ? "" : "<tspan");
      if (self->fitted)
        g_string_append_printf (self->svg, " textLength=\"%s\" lengthAdjust=\"spacingAndGlyphs\"", PIXELS (line.width));
      g_string_append_printf (self->svg, " x=\"%s\" y=\"%s\">", NUMBER (at.x),
                              NUMBER (at.y + (double) pango_layout_iter_get_baseline (iter) / PANGO_SCALE));
      write_line (self->svg, mark->layout, pango_layout_iter_get_line_readonly (iter));
      g_string_append (self->svg, single ? "" : "</tspan>");
    }
  while (pango_layout_iter_next_line (iter));
  g_string_append (self->svg, "</text>\n");
}

/* Marks that follow each other in one layer and one clip make a group. Returns the index after it. */
static guint
write_group (const Writer *self, guint start)
{
  const BsMark *marks = (const BsMark *) self->canvas->marks->data, *first = marks + start;
  guint i = start;

  if (first->clip.width > 0)
    {
      g_string_append_printf (self->svg, "<clipPath id=\"clip%u\"><rect", start);
      write_box (self->svg, first->clip);
      g_string_append_printf (self->svg, "/></clipPath>\n<g clip-path=\"url(#clip%u)\"", start);
    }
  else
    g_string_append (self->svg, "<g");
  g_string_append_printf (self->svg, " id=\"%s%u\">\n", bs_layer_key (first->tag.layer), start);
  for (; i < self->canvas->marks->len && marks[i].tag.layer == first->tag.layer
         && bs_rect_equal (marks[i].clip, first->clip);
       i++)
    if (marks[i].kind == BS_MARK_TEXT)
      write_text (self, &marks[i]);
    else if (marks[i].kind == BS_MARK_IMAGE)
      write_image (self, &marks[i]);
    else if (marks[i].n_points)
      write_path (self, &marks[i]);
  g_string_append (self->svg, "</g>\n");
  return i;
}

GBytes *
bs_svg_write (const BsCanvas *canvas, double scale, gboolean fitted)
{
  GString *svg = g_string_new (NULL);
  cairo_surface_t *nowhere = cairo_recording_surface_create (CAIRO_CONTENT_ALPHA, NULL);
  Writer self = { canvas, svg, cairo_create (nowhere), fitted };
  BsRect page = canvas->page;

  scale *= canvas->style.zoom;
  g_string_append_printf (svg,
                          "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                          "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\""
                          " width=\"%spx\" height=\"%spx\" viewBox=\"0 0 %s %s\" stroke-linejoin=\"bevel\">\n",
                          NUMBER (scale * page.width), NUMBER (scale * page.height), NUMBER (page.width),
                          NUMBER (page.height));
  if (!canvas->style.transparent)
    {
      write_box (g_string_append (svg, "<rect"), page);
      write_paint (&self, "fill", BS_PAPER, 1);
      g_string_append (svg, "/>\n");
    }
  for (guint i = 0; i < canvas->marks->len;)
    i = write_group (&self, i);
  g_string_append (svg, "</svg>\n");
  cairo_destroy (self.tracer);
  cairo_surface_destroy (nowhere);
  return g_string_free_to_bytes (svg);
}
