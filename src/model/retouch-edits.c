#include "model/retouch-edits.h"

#include "model/numbers.h"
#include "model/view.h"

gboolean
bs_edit_layer (BsChange *change, GError **error)
{
  guint32 hidden = change->base->figure->hidden, bit = 1U << change->i;

  bs_change_figure (change)->hidden = change->input.value != 0 ? hidden & ~bit : hidden | bit;
  return TRUE;
}

gboolean
bs_edit_serif (BsChange *change, GError **error)
{
  bs_change_figure (change)->serif = change->input.value != 0;
  return TRUE;
}

gboolean
bs_edit_colour (BsChange *change, GError **error)
{
  g_autofree char *text = g_strstrip (g_strdup (change->input.text));
  guint32 *colour = &bs_change_figure (change)->colours[change->i];

  *colour = 0;
  return !*text || bs_colour_parse (text, colour, error);
}

void
bs_change_forget_class (BsChange *change, guint k)
{
  BsRetouch *figure = bs_change_figure (change);

  bs_remove_item (figure->colours, sizeof *figure->colours, BS_MAX_CLASSES, k);
  bs_retouch_renumber_labels (figure, "class | as |action |absent ", k, 1);
}

void
bs_change_forget_places (BsChange *change)
{
  BsRetouch *figure = bs_change_figure (change);

  g_array_set_size (figure->labels, 0);
  g_array_set_size (figure->axes, 0);
  g_array_set_size (figure->notes, 0);
  bs_view_fit (&change->view);
  bs_view_reset_probe (&change->view);
}

static BsAxisChange *
change_axis (BsChange *change, GError **error)
{
  BsRetouch *figure = bs_change_figure (change);
  BsAxisChange untouched = { change->i, { NAN, NAN } };

  if (!bs_retouch_find_axis (figure, change->i) && bs_changes_have_room (figure->axes, error))
    g_array_append_val (figure->axes, untouched);
  return bs_retouch_find_axis (figure, change->i);
}

gboolean
bs_edit_axis_range (BsChange *change, GError **error)
{
  const char *text = change->input.text;
  gboolean empty = !text[strspn (text, " ")];
  double ends[2] = { NAN, NAN };

  if (!empty && !bs_parse_numbers (text, 2, ends, error))
    return FALSE;
  if (!empty && !bs_range_can_zoom ((BsRange){ ends[0], ends[1] }))
    return bs_fail (error, _ ("should be a low number and a clearly higher one"));

  BsAxisChange *axis = change_axis (change, error);
  if (axis)
    axis->range = (BsRange){ ends[0], ends[1] };
  if (change->j >= 0)
    change->view.zoom[change->j] = (BsRange){ NAN, NAN };
  return axis != NULL;
}

gboolean
bs_edit_fit_axis (BsChange *change, GError **error)
{
  change->input.text = "";
  return bs_edit_axis_range (change, error);
}

gboolean
bs_edit_axis_ticks (BsChange *change, GError **error)
{
  BsAxisChange *axis = change_axis (change, error);

  if (axis)
    axis->bare = change->input.value == 0;
  return axis != NULL;
}

/* An axis can reach further than a document may. */
static double
bounded (double value)
{
  return CLAMP (value, -BS_MAX_NUMBER, BS_MAX_NUMBER);
}

gboolean
bs_edit_add_note (BsChange *change, GError **error)
{
  const BsNote *note = change->input.item;
  BsRetouch *figure = bs_change_figure (change);
  BsNote copy = { note->panel,        note->shape,       NULL, bounded (note->x), bounded (note->y),
                  bounded (note->x2), bounded (note->y2) };

  if (figure->notes->len == BS_MAX_NOTES)
    return bs_fail (error, _ ("a figure can have at most %d notes"), BS_MAX_NOTES);
  copy.text = g_strdup (note->text);
  g_array_append_val (figure->notes, copy);
  figure->hidden &= ~(1U << BS_LAYER_NOTES);
  return TRUE;
}

/* A control or a handle lasts until the next frame, and what it stands for may have gone by then. */
static gboolean
is_there (const BsChange *change, guint n, GError **error)
{
  return (guint) change->i < n || bs_fail (error, _ ("that has been removed"));
}

static BsNote *
change_note (BsChange *change, GError **error)
{
  if (!is_there (change, change->base->figure->notes->len, error))
    return NULL;
  return &g_array_index (bs_change_figure (change)->notes, BsNote, change->i);
}

gboolean
bs_edit_move_note (BsChange *change, GError **error)
{
  BsNote *note = change_note (change, error);

  if (!note)
    return FALSE;
  if (note->shape != BS_NOTE_SPAN)
    note->x = bounded (change->input.value);
  note->y = bounded (change->input.y);
  return TRUE;
}

gboolean
bs_edit_note_tip (BsChange *change, GError **error)
{
  BsNote *note = change_note (change, error);

  if (!note)
    return FALSE;
  note->x2 = bounded (change->input.value);
  note->y2 = bounded (change->input.y);
  return TRUE;
}

gboolean
bs_edit_note_coordinate (BsChange *change, GError **error)
{
  BsNote *note = change_note (change, error);

  if (!note)
    return FALSE;

  double *coordinates[] = { &note->x, &note->y, &note->x2, &note->y2 };
  *coordinates[change->j] = bounded (change->input.value);
  return TRUE;
}

gboolean
bs_edit_note_text (BsChange *change, GError **error)
{
  BsNote *note = change_note (change, error);

  if (!note)
    return FALSE;
  g_free (note->text);
  note->text = bs_change_read_text (change, error);
  return note->text && (*note->text || note->shape != BS_NOTE_TEXT || bs_fail (error, _ ("a note cannot be empty")));
}

gboolean
bs_edit_remove_note (BsChange *change, GError **error)
{
  return change_note (change, error) && g_array_remove_index (bs_change_figure (change)->notes, change->i);
}

gboolean
bs_edit_add_pin (BsChange *change, GError **error)
{
  if (change->base->figure->n_pins == BS_MAX_PINS)
    return bs_fail (error, _ ("a figure can have at most %d pins"), BS_MAX_PINS);
  /* Solving a problem is what finishes its pins. */
  if (!change->solution || change->solution->pending)
    bs_change_problem (change);

  BsRetouch *figure = bs_change_figure (change);
  guint index = figure->n_pins++;

  figure->hidden &= ~(1U << BS_LAYER_PINNED);
  figure->pins[index] = bs_pin_new (change->base, &change->view, change->solution);
  for (guint number = index + 1; !figure->pin_names[index]; number++)
    {
      g_autofree char *name = number > 1 ? g_strdup_printf ("%s %u", _ ("pinned"), number) : g_strdup (_ ("pinned"));

      bs_names_set (figure->pin_names, index, index, name, NULL);
    }
  return TRUE;
}

gboolean
bs_edit_pin_name (BsChange *change, GError **error)
{
  BsRetouch *figure = bs_change_figure (change);

  return is_there (change, figure->n_pins, error)
         && bs_names_set (figure->pin_names, figure->n_pins, change->i, change->input.text, error);
}

gboolean
bs_edit_remove_pins (BsChange *change, GError **error)
{
  BsRetouch *figure = bs_change_figure (change);
  guint first = change->i, count = change->j;

  if (!is_there (change, figure->n_pins, error))
    return FALSE;
  for (guint i = 0; i < count && first < figure->n_pins; i++, figure->n_pins--)
    {
      bs_pin_unref (figure->pins[first]);
      g_free (figure->pin_names[first]);
      bs_remove_item (figure->pins, sizeof (gpointer), figure->n_pins, first);
      bs_remove_item (figure->pin_names, sizeof (gpointer), figure->n_pins, first);
    }
  bs_retouch_renumber_labels (figure, "/pin ", first, count);
  return TRUE;
}
