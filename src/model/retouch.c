#include "model/retouch.h"

#define MAX_LABEL_LENGTH 500

static void
clear_label (gpointer label)
{
  g_free (((BsLabelChange *) label)->text);
}

static void
clear_note (gpointer note)
{
  g_free (((BsNote *) note)->text);
}

BsRetouch *
bs_retouch_new (void)
{
  BsRetouch *self = g_atomic_rc_box_new0 (BsRetouch);

  self->labels = g_array_new (FALSE, FALSE, sizeof (BsLabelChange));
  self->axes = g_array_new (FALSE, FALSE, sizeof (BsAxisChange));
  self->notes = g_array_new (FALSE, FALSE, sizeof (BsNote));
  g_array_set_clear_func (self->labels, clear_label);
  g_array_set_clear_func (self->notes, clear_note);
  return self;
}

BsRetouch *
bs_retouch_ref (const BsRetouch *self)
{
  return g_atomic_rc_box_acquire ((BsRetouch *) self);
}

static void
clear_retouch (gpointer data)
{
  BsRetouch *self = data;

  g_array_unref (self->labels);
  g_array_unref (self->axes);
  g_array_unref (self->notes);
  g_strfreev (self->verbatim);
  for (guint i = 0; i < self->n_pins; i++)
    {
      bs_pin_unref (self->pins[i]);
      g_free (self->pin_names[i]);
    }
}

void
bs_retouch_unref (BsRetouch *self)
{
  g_atomic_rc_box_release_full (self, clear_retouch);
}

static BsRetouch *
copy_retouch (const BsRetouch *self)
{
  BsRetouch *copy = bs_retouch_new ();

  copy->hidden = self->hidden;
  copy->serif = self->serif;
  copy->verbatim = g_strdupv (self->verbatim);
  memcpy (copy->colours, self->colours, sizeof self->colours);
  g_array_append_vals (copy->axes, self->axes->data, self->axes->len);
  for (guint i = 0; i < self->labels->len; i++)
    {
      BsLabelChange label = g_array_index (self->labels, BsLabelChange, i);

      label.text = g_strdup (label.text);
      g_array_append_val (copy->labels, label);
    }
  for (guint i = 0; i < self->notes->len; i++)
    {
      BsNote note = g_array_index (self->notes, BsNote, i);

      note.text = g_strdup (note.text);
      g_array_append_val (copy->notes, note);
    }
  copy->n_pins = self->n_pins;
  for (guint i = 0; i < self->n_pins; i++)
    {
      copy->pins[i] = bs_pin_ref (self->pins[i]);
      copy->pin_names[i] = g_strdup (self->pin_names[i]);
    }
  return copy;
}

BsRetouch *
bs_change_figure (BsChange *change)
{
  BsProblem *problem = bs_change_presentation (change);

  if (problem->figure == change->base->figure)
    {
      bs_retouch_unref (problem->figure);
      problem->figure = copy_retouch (change->base->figure);
    }
  return problem->figure;
}

BsLabelChange *
bs_retouch_find_label (const BsRetouch *self, GQuark id)
{
  for (guint i = 0; i < self->labels->len; i++)
    if (g_array_index (self->labels, BsLabelChange, i).id == id)
      return &g_array_index (self->labels, BsLabelChange, i);
  return NULL;
}

BsAxisChange *
bs_retouch_find_axis (const BsRetouch *self, GQuark id)
{
  for (guint i = 0; i < self->axes->len; i++)
    if (g_array_index (self->axes, BsAxisChange, i).id == id)
      return &g_array_index (self->axes, BsAxisChange, i);
  return NULL;
}

char *
bs_label_text_new (const char *text, GError **error)
{
  if (g_utf8_strlen (text, -1) > MAX_LABEL_LENGTH)
    {
      bs_fail (error, _ ("a label can have at most %d characters"), MAX_LABEL_LENGTH);
      return NULL;
    }

  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);
  for (char **line = lines; *line; line++)
    {
      g_autofree char *raw = *line;

      *line = g_strstrip (bs_text_flatten (raw));
    }
  return g_strstrip (g_strjoinv ("\n", lines));
}

gboolean
bs_colour_parse (const char *text, guint32 *colour, GError **error)
{
  const char *digits = text + (*text == '#');

  if (strlen (digits) != 6 || strspn (digits, "0123456789abcdefABCDEF") != 6)
    return bs_fail (error, _ ("a colour is written like #c01c28"));
  *colour = BS_CHOSEN_COLOUR | (guint32) g_ascii_strtoull (digits, NULL, 16);
  return TRUE;
}

char *
bs_colour_to_text (guint32 colour)
{
  return g_strdup_printf ("#%06x", colour & ~BS_CHOSEN_COLOUR);
}
