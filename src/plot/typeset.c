#include "plot/typeset.h"

#include "model/notation.h"

#define ACCENT_GAP 0.07 /* Of the size. */
#define SLANT 0.1       /* Of an italic letter's height: how far its top stands right of its middle. */

static void
add (PangoAttrList *list, const BsNotationRun *run, PangoAttribute *attribute)
{
  attribute->start_index = run->start;
  attribute->end_index = run->end;
  pango_attr_list_change (list, attribute);
}

/* About the character's origin. Returns how far it advances. */
static int
measure (PangoLayout *layout, const BsNotationRun *run, PangoRectangle *ink)
{
  g_autoptr (PangoLayout) alone = pango_layout_new (pango_layout_get_context (layout));
  g_autoptr (PangoFontDescription) font = pango_font_description_copy (pango_layout_get_font_description (layout));
  PangoRectangle box;

  pango_font_description_set_style (font, run->italic ? PANGO_STYLE_ITALIC : PANGO_STYLE_NORMAL);
  pango_font_description_set_weight (font, run->bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
  pango_font_description_set_absolute_size (font, run->scale * pango_font_description_get_size (font));
  pango_layout_set_font_description (alone, font);
  pango_layout_set_text (alone, pango_layout_get_text (layout) + run->start, (int) (run->end - run->start));
  pango_layout_line_get_extents (pango_layout_get_line_readonly (alone, 0), ink, &box);
  return box.width;
}

static void
move_on (PangoAttrList *list, const BsNotationRun *invisible, int distance)
{
  add (list, invisible, pango_attr_shape_new (&(PangoRectangle){ 0 }, &(PangoRectangle){ .width = distance }));
}

/* Few fonts know where an accent goes over a Greek letter. Returns how far it has to rise. */
static int
set_accent (PangoLayout *layout, PangoAttrList *list, const BsNotationRun *accent, int size)
{
  const BsNotationRun *letter = accent - 2;
  PangoRectangle under, over;
  int advance = measure (layout, letter, &under), own_advance = measure (layout, accent, &over);
  int start = under.x + under.width / 2 - (int) (letter->italic * SLANT * under.y) - over.x - over.width / 2;

  move_on (list, accent - 1, start - advance);
  move_on (list, accent + 1, advance - start - own_advance);
  return over.y + over.height - under.y + (int) (ACCENT_GAP * size);
}

static int
width_of (PangoLayout *layout, const BsNotationRun *runs, guint n)
{
  int width = 0;

  for (guint i = 0; i < n; i++)
    width += runs[i].accent ? 0 : measure (layout, &runs[i], NULL);
  return width;
}

static void
set_runs (PangoLayout *layout, const BsNotationRun *runs, guint n)
{
  g_autoptr (PangoAttrList) list = pango_attr_list_new ();
  int size = pango_font_description_get_size (pango_layout_get_font_description (layout));

  for (guint i = 0; i < n; i++)
    {
      const BsNotationRun *run = &runs[i];
      int lift = run->accent ? set_accent (layout, list, run, size) : 0;

      if (run->backs_over)
        move_on (list, run, -width_of (layout, run - run->backs_over, run->backs_over));
      add (list, run, pango_attr_style_new (run->italic ? PANGO_STYLE_ITALIC : PANGO_STYLE_NORMAL));
      add (list, run, pango_attr_weight_new (run->bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL));
      add (list, run, pango_attr_size_new_absolute ((int) (run->scale * size)));
      add (list, run, pango_attr_rise_new ((int) (run->rise * size) + lift));
    }
  pango_layout_set_attributes (layout, list);
}

void
bs_typeset (PangoLayout *layout, const char *text, char *const *verbatim)
{
  if (!strchr (text, '$'))
    {
      pango_layout_set_text (layout, text, -1);
      return;
    }

  g_auto (BsNotation) notation = bs_notation_read (text, verbatim);
  pango_layout_set_text (layout, notation.text->str, -1);
  set_runs (layout, (const BsNotationRun *) notation.runs->data, notation.runs->len);
}
