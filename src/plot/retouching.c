#include "plot/retouching.h"

#include "model/live-text.h"
#include "model/retouch-edits.h"
#include "model/view.h"
#include "plot/handles.h"

#define LABEL_LAYERS (1U << BS_LAYER_HEADLINE | 1U << BS_LAYER_TITLES | 1U << BS_LAYER_LEGEND | 1U << BS_LAYER_LABELS)

static const char *const directions[] = { "x", "y" };

static gboolean
is_label (const BsCanvas *canvas)
{
  return (LABEL_LAYERS & (1U << canvas->tag.layer)) != 0;
}

static char *
name_panel (const BsCanvas *canvas, const BsAxes *axes)
{
  return axes->row || axes->column ? g_strdup_printf ("%s %u,%u", axes->key, axes->row + 1, axes->column + 1)
                                   : g_strconcat (axes->key, axes->x.zooms ? canvas->features : "", NULL);
}

/* The title under a stack belongs to whichever panel is lowest, so it goes without. */
static GQuark
label_id (const BsCanvas *canvas)
{
  const BsTag *tag = &canvas->tag;
  gboolean shared = tag->layer == BS_LAYER_TITLES && canvas->panel.x.zooms && g_str_equal (tag->key, directions[0]);
  g_autofree char *panel = shared || !canvas->panel.key ? NULL : name_panel (canvas, &canvas->panel);
  g_autoptr (GString) id = g_string_new (panel);

  g_string_append_printf (id, "%s%s/%s%s", panel ? "/" : "", bs_layer_key (tag->layer), tag->key,
                          shared ? canvas->features : "");
  if (tag->n_texts)
    g_string_append_printf (id, "/%u", tag->n_texts + 1);
  return g_quark_from_string (id->str);
}

const BsLabelChange *
bs_retouching_label (const BsCanvas *canvas)
{
  return canvas->figure->labels->len && is_label (canvas) ? bs_retouch_find_label (canvas->figure, label_id (canvas))
                                                          : NULL;
}

const char *
bs_retouching_words (BsCanvas *canvas, const char *own)
{
  const BsLabelChange *change = bs_retouching_label (canvas);

  if (!own || canvas->hiding || (change && change->hidden))
    return NULL;
  if (!change || !change->text)
    return own;

  g_autofree char *words = bs_live_text_fill (change->text, own);
  return g_string_chunk_insert (canvas->strings, words);
}

/* What offsets are measured in, so that a label keeps its place among the curves at any size. */
static BsRect
frame_of (const BsCanvas *canvas)
{
  return canvas->panel.area.width > 0 ? canvas->panel.area : canvas->page;
}

BsRect
bs_retouching_box (const BsCanvas *canvas, BsRect own, BsPoint anchor)
{
  const BsLabelChange *change = bs_retouching_label (canvas);
  BsRect frame = frame_of (canvas);

  if (!change)
    return own;
  if (change->moved)
    {
      own.x = anchor.x + change->right * frame.width - own.width / 2;
      own.y = anchor.y - change->up * frame.height - own.height / 2;
    }
  return bs_canvas_keep_on_page (canvas, own);
}

void
bs_retouching_offer (BsCanvas *canvas, const BsPlacedText *placed, BsRect box)
{
  if (!canvas->offers_texts || !is_label (canvas) || canvas->hiding)
    return;

  BsPoint anchor = placed->anchor;
  GQuark id = label_id (canvas);
  BsRect frame = frame_of (canvas);
  BsAxes offsets = { canvas->panel.key,
                     { { 0, 1 } },
                     { { 0, 1 } },
                     .area = { anchor.x, anchor.y - frame.height, frame.width, frame.height } };

  bs_handle_add_text (canvas, &offsets, box,
                      (BsHandle){ BS_EDIT (bs_edit_move_label, id, placed->leader), _ ("Label"),
                                  .moves = BS_MOVES_FREELY, .remove = BS_EDIT (bs_edit_hide_label, id, 0),
                                  .own = g_string_chunk_insert (canvas->strings, placed->text),
                                  .can_lead = placed->can_lead });
}

GQuark
bs_retouching_panel_id (const BsCanvas *canvas, const BsAxes *axes)
{
  g_autofree char *id = name_panel (canvas, axes);

  return g_quark_from_string (id);
}

static GQuark
zooming_axis_id (const BsCanvas *canvas, guint up)
{
  g_autofree char *id = g_strconcat (directions[up], canvas->features, NULL);

  return g_quark_from_string (id);
}

GQuark
bs_retouching_axis_id (const BsCanvas *canvas, const BsAxes *axes, guint up)
{
  if (up ? axes->y.zooms : axes->x.zooms)
    return zooming_axis_id (canvas, up);

  BsAxes first = *axes;
  *(up ? &first.column : &first.row) = 0;

  g_autofree char *panel = name_panel (canvas, &first), *id = g_strconcat (panel, "/", directions[up], NULL);
  return g_quark_from_string (id);
}

void
bs_retouching_axes (const BsCanvas *canvas, BsAxes *axes)
{
  for (guint up = 0; up < 2; up++)
    {
      BsAxis *axis = up ? &axes->y : &axes->x;
      const BsAxisChange *change = canvas->figure->axes->len
                                       ? bs_retouch_find_axis (canvas->figure, bs_retouching_axis_id (canvas, axes, up))
                                       : NULL;

      axis->bare |= bs_canvas_hides (canvas, BS_LAYER_TICKS) || (change && change->bare);
      if (bs_canvas_hides (canvas, BS_LAYER_TITLES))
        axis->title = NULL;
      if (!change || isnan (change->range.low) || axis->zooms)
        continue;

      BsRange range = { bs_axis_from_user (axis, change->range.low), bs_axis_from_user (axis, change->range.high) };
      if (bs_range_can_zoom (range))
        axis->range = range;
    }
}

BsRange
bs_retouching_zoom (const BsCanvas *canvas, const BsView *view, guint up)
{
  const BsAxisChange *change =
      canvas->figure->axes->len ? bs_retouch_find_axis (canvas->figure, zooming_axis_id (canvas, up)) : NULL;

  if (!change || isnan (change->range.low) || bs_range_can_zoom (view->zoom[up]))
    return view->zoom[up];
  return (BsRange){ bs_transform_apply (canvas->scales[up], change->range.low),
                    bs_transform_apply (canvas->scales[up], change->range.high) };
}
