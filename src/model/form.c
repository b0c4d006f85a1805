#include "model/form.h"

#include "model/numbers.h"
#include "model/view.h"

static void
free_control (gpointer data)
{
  BsControl *control = data;

  g_clear_pointer (&control->choices, g_ptr_array_unref);
  g_free (control);
}

BsForm *
bs_form_new_empty (void)
{
  BsForm *self = g_new (BsForm, 1);

  *self = (BsForm){ g_ptr_array_new_with_free_func (free_control), g_string_chunk_new (1024), NULL, BS_INK };
  return self;
}

BsForm *
bs_form_new (const BsScene *scene)
{
  BsForm *self = bs_form_new_empty ();

  scene->solution->problem->kind->controls (scene, self);
  return self;
}

BsForm *
bs_form_new_for_sliders (const BsScene *scene)
{
  BsForm *self = bs_form_new_empty ();

  self->unfolded = TRUE;
  scene->solution->problem->kind->controls (scene, self);
  for (guint i = self->controls->len; i-- > 0;)
    {
      const BsControl *control = self->controls->pdata[i];

      if (!control->name || control->disabled)
        g_ptr_array_remove_index (self->controls, i);
    }
  return self;
}

static gboolean
set_digits (BsChange *change, GError **error)
{
  change->view.digits = BS_MIN_DIGITS + (int) change->input.value;
  return TRUE;
}

BsForm *
bs_form_new_for_view (const BsScene *scene)
{
  const BsProblem *problem = scene->solution->problem;
  const BsKind *kind = problem->kind;
  BsForm *self = bs_form_new_empty ();

  bs_form_card (self, "panels", 0, NULL, BS_INK);
  for (guint i = 0; kind->panels[i].key; i++)
    if (bs_problem_panels (problem) & (1U << i))
      bs_form_switch (self, BS_EDIT (bs_edit_panel, i, 0), _ (kind->panels[i].label), bs_scene_shows (scene, i));

  bs_form_card (self, "options", 0, NULL, BS_INK);
  for (guint i = 0; kind->options[i].key; i++)
    if (kind->options[i].label && bs_problem_has (problem, kind->options[i].needs))
      bs_form_switch (self, BS_EDIT (bs_edit_option, i, 0), _ (kind->options[i].label), scene->view.options[i] != 0);

  BsControl *digits =
      bs_form_choice (self, BS_EDIT (set_digits, 0, 0), _ ("Digits shown"), scene->view.digits - BS_MIN_DIGITS);
  for (int n = BS_MIN_DIGITS; n <= BS_MAX_DIGITS; n++)
    bs_form_add_choice (self, digits, bs_form_printf (self, "%d", n));
  return self;
}

void
bs_form_free (BsForm *self)
{
  g_ptr_array_unref (self->controls);
  g_string_chunk_free (self->strings);
  g_free (self);
}

static const char *
keep (BsForm *self, const char *text)
{
  return text ? g_string_chunk_insert (self->strings, text) : NULL;
}

const char *
bs_form_printf (BsForm *self, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_autofree char *text = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  return keep (self, text);
}

static BsControl *
add (BsForm *self, BsControlType type, BsEdit edit, const char *label, double value)
{
  BsControl *control = g_new (BsControl, 1);

  *control = (BsControl){ type, edit, keep (self, label), self->card, value, .colour = self->colour };
  g_ptr_array_add (self->controls, control);
  return control;
}

BsControl *
bs_form_heading (BsForm *self, const char *label)
{
  self->card = self->owner = NULL;
  self->colour = BS_INK;
  return add (self, BS_CONTROL_HEADING, (BsEdit){ .key = keep (self, label) }, label, 0);
}

void
bs_form_card (BsForm *self, const char *key, guint index, const char *name, int colour)
{
  self->card = keep (self, name);
  self->owner = NULL;
  self->colour = colour;
  add (self, BS_CONTROL_CARD, (BsEdit){ .key = key, .i = (int) index }, name, 0);
}

BsControl *
bs_form_slider (BsForm *self, BsEdit edit, const char *label, double value, BsRange range, BsScale scale)
{
  BsControl *control = add (self, BS_CONTROL_SLIDER, edit, label, value);

  control->range = range;
  control->scale = scale;
  return control;
}

BsControl *
bs_form_share (BsForm *self, BsEdit edit, const char *label, double value)
{
  BsControl *control = bs_form_slider (self, edit, label, value, (BsRange){ 0, 1 }, BS_SCALE_LINEAR);

  control->is_share = TRUE;
  return control;
}

void
bs_form_steps (BsForm *self, BsEdit edit, const char *title, gsize count, gsize n)
{
  gboolean even = n <= BS_MAX_EVEN_STEPS;
  BsControl *control =
      bs_form_slider (self, edit, _ ("So far"), (double) count, (BsRange){ !even, fmax ((double) n, 1) },
                      even ? BS_SCALE_WHOLE : BS_SCALE_WHOLE_LOG);

  control->playable = TRUE;
  control->disabled = n == 0;
  bs_form_name (self, title, "observations");
}

BsControl *
bs_form_number (BsForm *self, BsEdit edit, const char *label, double value)
{
  return add (self, BS_CONTROL_NUMBER, edit, label, value);
}

BsControl *
bs_form_text (BsForm *self, BsEdit edit, const char *label, const char *text)
{
  BsControl *control = add (self, BS_CONTROL_TEXT, edit, label, 0);

  control->text = keep (self, text ? text : "");
  return control;
}

BsControl *
bs_form_choice (BsForm *self, BsEdit edit, const char *label, guint chosen)
{
  BsControl *control = add (self, BS_CONTROL_CHOICE, edit, label, chosen);

  control->choices = g_ptr_array_new_null_terminated (16, NULL, TRUE);
  return control;
}

void
bs_form_add_choice (BsForm *self, BsControl *control, const char *label)
{
  g_ptr_array_add (control->choices, (gpointer) keep (self, label));
}

void
bs_form_choice_of (BsForm *self, BsEdit edit, const char *label, guint chosen, const char *const *choices)
{
  BsControl *control = bs_form_choice (self, edit, label, chosen);

  for (; *choices; choices++)
    bs_form_add_choice (self, control, *choices);
}

BsControl *
bs_form_switch (BsForm *self, BsEdit edit, const char *label, gboolean on)
{
  return add (self, BS_CONTROL_SWITCH, edit, label, on != FALSE);
}

gboolean
bs_form_disclosure (BsForm *self, const BsView *view, guint option, const char *label, const char *summary)
{
  gboolean open = view->options[option] != 0;

  add (self, BS_CONTROL_DISCLOSURE, BS_EDIT (bs_edit_option, option, 0), label, open)->text =
      keep (self, summary ? summary : "");
  return open || self->unfolded;
}

BsControl *
bs_form_button (BsForm *self, BsEdit edit, const char *label)
{
  return add (self, BS_CONTROL_BUTTON, edit, label, 0);
}

BsControl *
bs_form_icon_button (BsForm *self, BsEdit edit, const char *label, const char *icon)
{
  BsControl *control = bs_form_button (self, edit, label);

  control->icon = icon;
  control->beside = TRUE;
  return control;
}

BsControl *
bs_form_action (BsForm *self, const char *action, const char *label)
{
  BsControl *control = bs_form_button (self, (BsEdit){ .key = action }, label);

  control->action = action;
  return control;
}

BsControl *
bs_form_label (BsForm *self, const char *label)
{
  return add (self, BS_CONTROL_LABEL, (BsEdit){ .key = "label" }, label, 0);
}

BsControl *
bs_form_column (BsForm *self, const char *label)
{
  BsControl *control = add (self, BS_CONTROL_COLUMN, (BsEdit){ .key = "column" }, label, 0);

  control->beside = TRUE;
  return control;
}

BsControl *
bs_form_note (BsForm *self, const char *label)
{
  return add (self, BS_CONTROL_NOTE, (BsEdit){ .key = "note" }, label, 0);
}

BsControl *
bs_form_name (BsForm *self, const char *title, const char *format, ...)
{
  BsControl *control = self->controls->pdata[self->controls->len - 1];
  va_list arguments;

  if (!self->unfolded)
    return control;
  va_start (arguments, format);
  g_autofree char *name = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  title = title ? title : control->label;
  control->name = self->owner ? bs_form_printf (self, "%s.%s", self->owner, name) : keep (self, name);
  control->title = self->card ? bs_form_printf (self, "%s: %s", self->card, title) : keep (self, title);
  return control;
}

double
bs_scale_position (BsScale scale, BsRange range, double value)
{
  double position = bs_scale_is_log (scale) ? log (value / range.low) / log (range.high / range.low)
                                            : (value - range.low) / (range.high - range.low);

  return fmin (fmax (position, 0), 1);
}

double
bs_scale_value (BsScale scale, BsRange range, double position)
{
  double t = CLAMP (position, 0, 1), width = range.high - range.low;
  double value = bs_scale_is_log (scale) ? range.low * pow (range.high / range.low, t) : range.low + t * width;

  if (scale == BS_SCALE_WHOLE_LOG && position >= 1)
    return range.high;
  if (scale != BS_SCALE_WHOLE)
    value = bs_round_to (value, bs_scale_is_log (scale) ? value / 100 : width / 300);
  return bs_scale_is_whole (scale) ? round (value) : value;
}
