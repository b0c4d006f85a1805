/* The edits of a figure's labels. */
#include "model/retouch-edits.h"

#include "model/live-text.h"
#include "model/notation.h"

#define LINE_BREAK "\\\\"

void
bs_retouch_renumber_labels (BsRetouch *figure, const char *before, guint first, guint count)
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

gboolean
bs_changes_have_room (const GArray *changes, GError **error)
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
  if (!bs_changes_have_room (labels, error))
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

char *
bs_change_read_text (const BsChange *change, GError **error)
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
  g_autofree char *typed = bs_change_read_text (change, error);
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
