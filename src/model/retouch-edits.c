#include "model/retouch-edits.h"

#include "model/live-text.h"
#include "model/notation.h"
#include "model/numbers.h"
#include "model/view.h"

#define LINE_BREAK "\\\\"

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

/* Labels are keyed by number, as in "class 2 as 0". Once things are removed, those after them move down. `before` is
 * a pattern for what stands before such a number. */
static void
renumber_labels (BsRetouch *figure, const char *before, guint first, guint count)
{
  g_autofree char *pattern = g_strdup_printf ("(?<=%s)(\\d+)", before);

  for (guint i = figure->labels->len; i-- > 0;)
    {
      BsLabelChange *label = &g_array_index (figure->labels, BsLabelChange, i);
      g_auto (GStrv) parts = g_regex_split_simple (pattern, g_quark_to_string (label->id), 0, 0);
      g_autoptr (GString) id = g_string_new (NULL);
      gboolean gone = FALSE;

      for (guint k = 0; parts[k]; k++)
        {
          guint number = k % 2 ? (guint) g_ascii_strtoull (parts[k], NULL, 10) : 0;

          gone |= k % 2 && number >= first && number < first + count;
          if (k % 2 && number > first)
            g_string_append_printf (id, "%u", number - count);
          else
            g_string_append (id, parts[k]);
        }
      if (gone)
        g_array_remove_index (figure->labels, i);
      else
        label->id = g_quark_from_string (id->str);
    }
}

void
bs_change_forget_class (BsChange *change, guint k)
{
  BsRetouch *figure = bs_change_figure (change);

  memmove (figure->colours + k, figure->colours + k + 1, (BS_MAX_CLASSES - 1 - k) * sizeof *figure->colours);
  figure->colours[BS_MAX_CLASSES - 1] = 0;
  renumber_labels (figure, "class | as |action |absent ", k, 1);
}

void
bs_change_forget_places (BsChange *change)
{
  BsRetouch *figure = bs_change_figure (change);

  g_array_set_size (figure->labels, 0);
  g_array_set_size (figure->axes, 0);
  g_array_set_size (figure->notes, 0);
}

static gboolean
has_room (const GArray *changes, GError **error)
{
  return changes->len < BS_MAX_CHANGES || bs_fail (error, _ ("a figure can have at most %d changes"), BS_MAX_CHANGES);
}

static gboolean
is_untouched (const BsLabelChange *label)
{
  return !label->text && !label->hidden && !label->turned && !label->moved;
}

/* Label i as it is now, with the base's text. */
static BsLabelChange
get_label (const BsChange *change)
{
  const BsLabelChange *label = bs_retouch_find_label (change->base->figure, change->i);

  return label ? *label : (BsLabelChange){ change->i };
}

static gboolean
set_label (BsChange *change, BsLabelChange label, GError **error)
{
  const BsLabelChange *old = bs_retouch_find_label (change->base->figure, label.id);

  if (!old && is_untouched (&label))
    return TRUE;

  GArray *labels = bs_change_figure (change)->labels;
  guint index = old ? old - (const BsLabelChange *) change->base->figure->labels->data : labels->len;

  if (old)
    g_array_remove_index (labels, index);
  if (!has_room (labels, error))
    return FALSE;
  label.text = g_strdup (label.text);
  if (!is_untouched (&label))
    g_array_insert_val (labels, index, label);
  return TRUE;
}

gboolean
bs_edit_move_label (BsChange *change, GError **error)
{
  BsLabelChange label = get_label (change);

  label.leader = label.moved ? label.leader : change->j;
  label.moved = TRUE;
  label.right = CLAMP (change->input.value, -BS_MAX_OFFSET, BS_MAX_OFFSET);
  label.up = CLAMP (change->input.y, -BS_MAX_OFFSET, BS_MAX_OFFSET);
  return set_label (change, label, error);
}

static char *
replace_all (const char *text, const char *old, const char *new)
{
  g_auto (GStrv) parts = g_strsplit (text, old, -1);

  return g_strjoinv (new, parts);
}

char *
bs_label_text_to_typed (const char *text)
{
  return replace_all (text, "\n", " " LINE_BREAK " ");
}

static char *
read_typed (const BsChange *change, GError **error)
{
  g_autofree char *lines = replace_all (change->input.text, LINE_BREAK, "\n");
  g_autofree char *text = bs_label_text_new (lines, error);

  return text && bs_notation_check (text, change->base->figure->verbatim, error) ? g_steal_pointer (&text) : NULL;
}

gboolean
bs_edit_retype_label (BsChange *change, GError **error)
{
  const char *own = g_quark_to_string (change->j);
  BsLabelChange label = get_label (change);
  g_autofree char *typed = read_typed (change, error);
  g_autofree char *bound = typed ? bs_live_text_bind (typed, own) : NULL;
  g_autofree char *pattern = bound ? bs_label_text_new (bound, error) : NULL;

  if (!pattern)
    return FALSE;
  label.text = *typed && !g_str_equal (typed, own) ? pattern : NULL;
  return set_label (change, label, error);
}

gboolean
bs_edit_label_leader (BsChange *change, GError **error)
{
  BsLabelChange label = get_label (change);

  label.leader = change->input.value != 0;
  return set_label (change, label, error);
}

gboolean
bs_edit_turn_label (BsChange *change, GError **error)
{
  BsLabelChange label = get_label (change);

  label.turned = change->input.value != 0;
  return set_label (change, label, error);
}

gboolean
bs_edit_hide_label (BsChange *change, GError **error)
{
  BsLabelChange label = get_label (change);

  label.hidden = TRUE;
  return set_label (change, label, error);
}

gboolean
bs_edit_put_back_label (BsChange *change, GError **error)
{
  return set_label (change, (BsLabelChange){ change->i }, error);
}

gboolean
bs_edit_put_back_labels (BsChange *change, GError **error)
{
  g_array_set_size (bs_change_figure (change)->labels, 0);
  return TRUE;
}

static BsAxisChange *
change_axis (BsChange *change, GError **error)
{
  BsRetouch *figure = bs_change_figure (change);
  BsAxisChange untouched = { change->i, { NAN, NAN } };

  if (!bs_retouch_find_axis (figure, change->i) && has_room (figure->axes, error))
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

gboolean
bs_edit_add_note (BsChange *change, GError **error)
{
  const BsNote *note = change->input.item;
  BsRetouch *figure = bs_change_figure (change);
  BsNote copy = *note;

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

static double
bounded (double value)
{
  return CLAMP (value, -BS_MAX_NUMBER, BS_MAX_NUMBER);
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
  note->text = read_typed (change, error);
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
  for (guint i = first; i < figure->n_pins; i++)
    {
      gboolean gone = i < first + count;

      if (gone)
        {
          g_clear_pointer (&figure->pins[i], bs_pin_unref);
          g_clear_pointer (&figure->pin_names[i], g_free);
          continue;
        }
      figure->pins[i - count] = g_steal_pointer (&figure->pins[i]);
      figure->pin_names[i - count] = g_steal_pointer (&figure->pin_names[i]);
    }
  figure->n_pins -= count;
  renumber_labels (figure, "/pin ", first, count);
  return TRUE;
}
