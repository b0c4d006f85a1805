#include "io/retouch-json.h"

#include "io/json.h"
#include "io/view-json.h"

#define MAX_ID_LENGTH 100
#define MAX_VERBATIM 10000

static const char *const typefaces[] = { "sans", "serif", NULL };
static const char *const shapes[] = { "text", "vertical", "horizontal", "arrow", "span", NULL };

typedef gboolean (*ItemReader) (BsRetouch *figure, BsNode item, gsize index, GError **error);

static gboolean
read_items (BsRetouch *figure, BsNode node, gsize most, ItemReader read, GError **error)
{
  gsize n = 0;

  if (node.json && !bs_node_array (node, 0, most, &n, error))
    return FALSE;
  for (gsize i = 0; i < n; i++)
    if (!read (figure, bs_node_item (node, i), i, error))
      return FALSE;
  return TRUE;
}

static gboolean
read_hidden (BsRetouch *figure, BsNode item, gsize index, GError **error)
{
  const char *key = bs_node_string (item, error);
  BsLayer layer;

  if (!key || !bs_layer_find (key, &layer, error))
    return key && bs_node_blame (item, error);
  figure->hidden |= 1U << layer;
  return TRUE;
}

static gboolean
read_colour (BsRetouch *figure, BsNode item, gsize index, GError **error)
{
  if (json_is_null (item.json))
    return TRUE;

  const char *text = bs_node_string (item, error);
  return text && (bs_colour_parse (text, &figure->colours[index], error) || bs_node_blame (item, error));
}

static gboolean
read_id (BsNode node, GQuark *id, GError **error)
{
  const char *text = bs_node_string (node, error);

  if (text && strlen (text) > MAX_ID_LENGTH)
    return bs_node_fail (node, error, _ ("is too long"));
  *id = g_quark_from_string (text);
  return text != NULL;
}

static gboolean
read_words (BsNode node, char **words, GError **error)
{
  const char *text = bs_node_string (node, error);

  return text && ((*words = bs_label_text_new (text, error)) || bs_node_blame (node, error));
}

static gboolean
read_switch (BsNode object, const char *key, gboolean *value, GError **error)
{
  return !json_object_get (object.json, key) || bs_node_boolean (bs_node_key (object, key), value, error);
}

static gboolean
read_pair (BsNode node, double *first, double *second, GError **error)
{
  double pair[2];

  if (!bs_node_numbers (node, 2, pair, error))
    return FALSE;
  *first = pair[0];
  *second = pair[1];
  return TRUE;
}

static gboolean
read_label (BsRetouch *figure, BsNode item, gsize index, GError **error)
{
  BsNode text = bs_node_key (item, "text"), offset = bs_node_key (item, "offset");
  BsLabelChange label = { .moved = offset.json != NULL };

  if (!bs_node_object (item, BS_KEYS ("id", "text", "offset", "leader", "turn", "hide"), error)
      || !read_id (bs_node_key (item, "id"), &label.id, error) || !read_switch (item, "leader", &label.leader, error)
      || !read_switch (item, "turn", &label.turned, error) || !read_switch (item, "hide", &label.hidden, error)
      || (label.moved && !read_pair (offset, &label.right, &label.up, error))
      || (text.json && !read_words (text, &label.text, error)))
    return FALSE;
  g_array_append_val (figure->labels, label);
  return TRUE;
}

static gboolean
read_axis (BsRetouch *figure, BsNode item, gsize index, GError **error)
{
  BsNode range = bs_node_key (item, "range");
  BsAxisChange axis = { .range = { NAN, NAN } };
  gboolean ticks = TRUE;

  if (!bs_node_object (item, BS_KEYS ("id", "range", "ticks"), error)
      || !read_id (bs_node_key (item, "id"), &axis.id, error) || !read_switch (item, "ticks", &ticks, error)
      || (range.json && !bs_node_zoom (range, &axis.range, error)))
    return FALSE;
  axis.bare = !ticks;
  g_array_append_val (figure->axes, axis);
  return TRUE;
}

static gboolean
has_tip (const BsNote *note)
{
  return note->shape == BS_NOTE_ARROW || note->shape == BS_NOTE_SPAN;
}

static gboolean
read_note (BsRetouch *figure, BsNode item, gsize index, GError **error)
{
  BsNode shape = bs_node_key (item, "shape");
  BsNote note = { 0 };

  if (!bs_node_object (item, BS_KEYS ("panel", "shape", "text", "at", "to"), error)
      || !read_id (bs_node_key (item, "panel"), &note.panel, error)
      || (shape.json && !bs_node_choice (shape, shapes, &note.shape, error))
      || !read_pair (bs_node_key (item, "at"), &note.x, &note.y, error)
      || (has_tip (&note) && !read_pair (bs_node_key (item, "to"), &note.x2, &note.y2, error))
      || !read_words (bs_node_key (item, "text"), &note.text, error))
    return FALSE;
  g_array_append_val (figure->notes, note);
  return TRUE;
}

gboolean
bs_retouch_read (BsRetouch *figure, BsNode node, GError **error)
{
  BsNode typeface = bs_node_key (node, "typeface"), verbatim = bs_node_key (node, "verbatim");

  return !node.json
         || (bs_node_object (
                 node, BS_KEYS ("hide", "typeface", "colours", "labels", "axes", "notes", "pins", "verbatim"), error)
             && (!typeface.json || bs_node_choice (typeface, typefaces, (guint *) &figure->serif, error))
             && read_items (figure, bs_node_key (node, "hide"), BS_LAYER_HANDLES, read_hidden, error)
             && read_items (figure, bs_node_key (node, "colours"), BS_MAX_CLASSES, read_colour, error)
             && read_items (figure, bs_node_key (node, "labels"), BS_MAX_CHANGES, read_label, error)
             && read_items (figure, bs_node_key (node, "axes"), BS_MAX_CHANGES, read_axis, error)
             && read_items (figure, bs_node_key (node, "notes"), BS_MAX_NOTES, read_note, error)
             && (!verbatim.json || bs_node_strings (verbatim, MAX_VERBATIM, &figure->verbatim, error)));
}

/* Takes the item. The array is made when it is first needed. */
static void
add_item (json_t *object, const char *key, json_t *item)
{
  if (!json_object_get (object, key))
    json_object_set_new (object, key, json_array ());
  json_array_append_new (json_object_get (object, key), item);
}

static json_t *
pair_if (gboolean wanted, double first, double second)
{
  return wanted ? json_pack ("[ff]", first, second) : NULL;
}

static void
write_colours (const BsRetouch *figure, json_t *object)
{
  guint n = BS_MAX_CLASSES;

  while (n && !figure->colours[n - 1])
    n--;
  for (guint k = 0; k < n; k++)
    {
      g_autofree char *text = bs_colour_to_text (figure->colours[k]);

      add_item (object, "colours", figure->colours[k] ? json_string (text) : json_null ());
    }
}

static json_t *
write_label (const BsLabelChange *label)
{
  return json_pack ("{ss ss* so* so* so* so*}", "id", g_quark_to_string (label->id), "text", label->text, "offset",
                    pair_if (label->moved, label->right, label->up), "leader", label->leader ? json_true () : NULL,
                    "turn", label->turned ? json_true () : NULL, "hide", label->hidden ? json_true () : NULL);
}

static json_t *
write_note (const BsNote *note)
{
  return json_pack ("{ss ss ss s[ff] so*}", "panel", g_quark_to_string (note->panel), "shape", shapes[note->shape],
                    "text", note->text, "at", note->x, note->y, "to", pair_if (has_tip (note), note->x2, note->y2));
}

json_t *
bs_retouch_write (const BsRetouch *figure)
{
  json_t *object = json_pack ("{ss*}", "typeface", figure->serif ? typefaces[TRUE] : NULL);

  for (BsLayer layer = 0; layer < BS_LAYER_HANDLES; layer++)
    if (figure->hidden & (1U << layer))
      add_item (object, "hide", json_string (bs_layer_key (layer)));
  write_colours (figure, object);
  for (guint i = 0; i < figure->labels->len; i++)
    add_item (object, "labels", write_label (&g_array_index (figure->labels, BsLabelChange, i)));
  for (guint i = 0; i < figure->axes->len; i++)
    {
      const BsAxisChange *axis = &g_array_index (figure->axes, BsAxisChange, i);
      gboolean ranged = !isnan (axis->range.low);

      if (ranged || axis->bare)
        add_item (object, "axes",
                  json_pack ("{ss so* so*}", "id", g_quark_to_string (axis->id), "range",
                             pair_if (ranged, axis->range.low, axis->range.high), "ticks",
                             axis->bare ? json_false () : NULL));
    }
  for (guint i = 0; i < figure->notes->len; i++)
    add_item (object, "notes", write_note (&g_array_index (figure->notes, BsNote, i)));
  for (GStrv text = figure->verbatim; text && *text; text++)
    add_item (object, "verbatim", json_string (*text));
  return object;
}
