/* Every frame is drawn here as SVG, once at the size asked for and once upright for a phone. The page's script only
 * picks one. Frames have most of their lines in common, so each line is stored once and a frame lists its numbers. A
 * step's first picture is there whole as well, for viewers that run no scripts. */
#include "plot/publish/html-writer.h"

#include "model/lesson.h"

#define PHONE_WIDTH 420
#define PHONE_HEIGHT 600
#define PHONE_PROBE_HEIGHT 60
#define PHONE_MEDIA "(max-width: 640px)"

enum
{
  WIDE,
  NARROW,
  N_SHAPES,
};

struct _BsHtml
{
  BsExport export;
  GString *page, *lines;
  GHashTable *numbers; /* Of the lines, plus 1. */
  guint n_steps;
};

static void append (GString *page, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Escapes all that it fills in. */
static void
append (GString *page, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_autofree char *text = g_markup_vprintf_escaped (format, arguments);
  va_end (arguments);
  g_string_append (page, text);
}

static void
append_colour (GString *page, BsTheme theme, const char *name, int colour)
{
  BsRgb rgb = bs_palette_colour (theme, FALSE, colour);

  append (page, "--%s: #%02x%02x%02x; ", name, (guint) round (255 * rgb.red), (guint) round (255 * rgb.green),
          (guint) round (255 * rgb.blue));
}

BsHtml *
bs_html_new (const BsExport *export, const char *title)
{
  BsHtml *self = g_new (BsHtml, 1);
  g_autoptr (GBytes) player = g_resources_lookup_data ("/org/bayescope/Bayescope/player.html", 0, NULL);
  g_autofree char *flat = bs_text_flatten (title ? title : _ ("Untitled"));

  *self = (BsHtml){ *export, g_string_new (NULL), g_string_new (NULL),
                    g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL) };
  self->export.format = BS_FORMAT_HTML;
  self->export.scale = 1;
  /* Translators: the code of your language, for a web page. */
  append (self->page, "<!DOCTYPE html>\n<html lang=\"%s\" style=\"", C_ ("language", "en"));
  append_colour (self->page, export->style.theme, "paper", BS_PAPER);
  append_colour (self->page, export->style.theme, "ink", BS_INK);
  append_colour (self->page, export->style.theme, "faint", BS_FAINT);
  append_colour (self->page, export->style.theme, "accent", 0);
  g_string_append_printf (self->page, "\">\n<head>\n%s", (const char *) g_bytes_get_data (player, NULL));
  append (self->page, "<title>%s</title>\n</head>\n<body>\n<main>\n", flat);
  return self;
}

void
bs_html_free (BsHtml *self)
{
  g_string_free (self->page, TRUE);
  g_string_free (self->lines, TRUE);
  g_hash_table_unref (self->numbers);
  g_free (self);
}

/* The caption and the headline as they were drawn, so that an answer which is hidden stays so. */
static char *
read_words (const BsCanvas *canvas)
{
  GString *words = g_string_new (NULL);

  for (guint i = 0; i < canvas->marks->len; i++)
    {
      const BsMark *mark = &g_array_index (canvas->marks, BsMark, i);

      if (mark->kind != BS_MARK_TEXT || (mark->tag.layer != BS_LAYER_HEADLINE && mark->tag.layer != BS_LAYER_CAPTION))
        continue;
      if (words->len)
        g_string_append (words, strchr (".?!", words->str[words->len - 1]) ? " " : ". ");
      g_string_append (words, pango_layout_get_text (mark->layout));
    }
  if (!words->len)
    g_string_append (words, _ ("Plot"));
  return g_string_free (words, FALSE);
}

static guint
number_line (BsHtml *self, const char *line)
{
  guint number = GPOINTER_TO_UINT (g_hash_table_lookup (self->numbers, line));

  if (number)
    return number - 1;
  number = g_hash_table_size (self->numbers);
  g_hash_table_insert (self->numbers, g_strdup (line), GUINT_TO_POINTER (number + 1));

  /* Quotation marks are many, and harmless here. */
  g_autoptr (GString) text = g_string_new (line);
  g_string_replace (text, "&", "&amp;", 0);
  g_string_replace (text, "<", "&lt;", 0);
  g_string_append_printf (self->lines, "%s\n", text->str);
  return number;
}

/* As runs, such as "0-41 907 43-50". */
static void
append_line_numbers (BsHtml *self, GBytes *svg)
{
  g_autofree char *text = g_strndup (g_bytes_get_data (svg, NULL), g_bytes_get_size (svg));
  g_auto (GStrv) lines = g_strsplit (g_strchomp (text), "\n", -1);

  for (guint i = 0; lines[i];)
    {
      guint first = number_line (self, lines[i++]), last = first;

      while (lines[i] && number_line (self, lines[i]) == last + 1)
        last++, i++;
      g_string_append_printf (self->page, "%u-%u%s", first, last, lines[i] ? " " : "");
    }
}

static void
append_picture (GString *page, GBytes *const *svgs, const char *words)
{
  g_autofree char *wide = g_base64_encode (g_bytes_get_data (svgs[WIDE], NULL), g_bytes_get_size (svgs[WIDE]));
  g_autofree char *narrow = g_base64_encode (g_bytes_get_data (svgs[NARROW], NULL), g_bytes_get_size (svgs[NARROW]));

  append (page,
          "<picture><source media=\"" PHONE_MEDIA "\" srcset=\"data:image/svg+xml;base64,%s\">\n"
          "<img alt=\"%s\" src=\"data:image/svg+xml;base64,%s\"></picture>\n",
          narrow, words, wide);
}

static gboolean
add_frame (BsHtml *self, const BsFrames *frames, guint index, const BsExport *shapes, BsCanvas *const *canvases,
           GError **error)
{
  const BsScene *scene = &g_array_index (frames->scenes, BsScene, index);
  g_autoptr (GBytes) wide = bs_export_draw (&shapes[WIDE], canvases[WIDE], scene, 1, NULL, error);
  g_autoptr (GBytes) narrow = wide ? bs_export_draw (&shapes[NARROW], canvases[NARROW], scene, 1, NULL, error) : NULL;
  g_autofree char *words = read_words (canvases[WIDE]);

  if (!narrow)
    return FALSE;
  if (index == frames->nearest)
    append_picture (self->page, (GBytes *[]){ [WIDE] = wide, [NARROW] = narrow }, words);
  if (frames->values)
    {
      g_autofree char *value = bs_frames_describe (frames, index);

      append (self->page, "<template data-value=\"%s\" data-words=\"%s\" data-wide=\"", value, words);
      append_line_numbers (self, wide);
      g_string_append (self->page, "\" data-narrow=\"");
      append_line_numbers (self, narrow);
      g_string_append (self->page, "\"></template>\n");
    }
  return bs_frames_report (frames, (index + 1.0) / frames->scenes->len, error);
}

gboolean
bs_html_add_step (BsHtml *self, const BsFrames *frames, GError **error)
{
  const BsScene *first = &g_array_index (frames->scenes, BsScene, 0);
  gboolean probe = self->export.style.with_probe || bs_lesson_shows_probe (first->solution->problem, &first->view);
  BsExport shapes[N_SHAPES] = { self->export, self->export };

  shapes[NARROW].width = PHONE_WIDTH;
  shapes[NARROW].height = PHONE_HEIGHT + probe * PHONE_PROBE_HEIGHT;
  shapes[NARROW].style.zoom = 1;

  g_autoptr (BsCanvas) wide = bs_frames_new_canvas (frames, &shapes[WIDE]);
  g_autoptr (BsCanvas) narrow = bs_frames_new_canvas (frames, &shapes[NARROW]);
  self->n_steps++;
  g_string_append (self->page, "<section>\n");
  for (guint i = 0; i < frames->scenes->len; i++)
    if (!add_frame (self, frames, i, shapes, (BsCanvas *[]){ [WIDE] = wide, [NARROW] = narrow }, error))
      return FALSE;
  if (frames->values)
    {
      g_autofree char *value = bs_frames_describe (frames, frames->nearest);

      append (self->page,
              "<div class=\"slider\"><label for=\"slider-%u\">%s</label> <b>%s</b>\n"
              "<input id=\"slider-%u\" type=\"range\" min=\"0\" max=\"%u\" value=\"%u\" autocomplete=\"off\" disabled>"
              "</div>\n",
              self->n_steps, frames->title, value, self->n_steps, frames->values->len - 1, frames->nearest);
    }
  g_string_append (self->page, "</section>\n");
  return TRUE;
}

GBytes *
bs_html_finish (BsHtml *self)
{
  g_string_append (self->page, "</main>\n");
  if (self->n_steps > 1)
    append (self->page, "<nav hidden><button>%s</button><span></span><button>%s</button></nav>\n", _ ("Previous Step"),
            _ ("Next Step"));
  g_string_append_printf (self->page,
                          "<p id=\"spoken\" aria-live=\"polite\"></p>\n<template id=\"lines\">%s</template>\n"
                          "</body>\n</html>\n",
                          self->lines->str);
  return g_bytes_new (self->page->str, self->page->len);
}
