#include "plot/typeset.h"

#include "model/notation.h"

static void
add (PangoAttrList *list, const BsNotationRun *run, PangoAttribute *attribute)
{
  attribute->start_index = run->start;
  attribute->end_index = run->end;
  pango_attr_list_change (list, attribute);
}

/* From one byte to another, on one line. */
static int
width_between (PangoLayout *layout, PangoAttrList *list, guint from, guint to)
{
  g_autoptr (PangoAttrList) so_far = pango_attr_list_copy (list);
  PangoRectangle start, end;

  pango_layout_set_attributes (layout, so_far);
  pango_layout_index_to_pos (layout, (int) from, &start);
  pango_layout_index_to_pos (layout, (int) to, &end);
  return end.x - start.x;
}

static void
set_runs (PangoLayout *layout, const BsNotationRun *runs, guint n)
{
  g_autoptr (PangoAttrList) list = pango_attr_list_new ();
  int size = pango_font_description_get_size (pango_layout_get_font_description (layout));

  for (const BsNotationRun *run = runs; run < runs + n; run++)
    {
      if (run->backs_over)
        {
          PangoRectangle back = { .width = -width_between (layout, list, (run - run->backs_over)->start, run->start) };

          add (list, run, pango_attr_shape_new (&(PangoRectangle){ 0 }, &back));
          continue;
        }
      add (list, run, pango_attr_style_new (run->italic ? PANGO_STYLE_ITALIC : PANGO_STYLE_NORMAL));
      add (list, run, pango_attr_weight_new (run->bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL));
      add (list, run, pango_attr_size_new_absolute ((int) (run->scale * size)));
      add (list, run, pango_attr_rise_new ((int) (run->rise * size)));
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
