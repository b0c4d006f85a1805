#include "plot/figure-form.h"

#include "model/live-text.h"
#include "model/notation.h"
#include "model/numbers.h"
#include "model/retouch-edits.h"
#include "model/view.h"
#include "plot/handles.h"
#include "plot/retouching.h"

#define BUTTONS_IN_A_ROW 3
#define RANGE_DIGITS 3
#define PUT_BACK_ICON "edit-undo-symbolic"
#define REMOVE_ICON "user-trash-symbolic"

static const struct
{
  const char *label, *text;
} colours[] = {
  { N_ ("Automatic"), "" },     { N_ ("Black"), "#000000" }, { N_ ("Grey"), "#6e6e6e" }, { N_ ("Red"), "#c01c28" },
  { N_ ("Orange"), "#c85400" }, { N_ ("Green"), "#008561" }, { N_ ("Blue"), "#0072b2" }, { N_ ("Purple"), "#813d9c" },
};

const char *
bs_note_shape_label (BsNoteShape shape)
{
  static const char *const labels[BS_N_NOTE_SHAPES] = {
    [BS_NOTE_TEXT] = N_ ("Note"),
    [BS_NOTE_VERTICAL] = N_ ("Vertical line"),
    [BS_NOTE_HORIZONTAL] = N_ ("Horizontal line"),
    [BS_NOTE_ARROW] = N_ ("Arrow"),
    [BS_NOTE_SPAN] = N_ ("Span"),
  };

  return _ (labels[shape]);
}

void
bs_figure_form_add_layers (BsForm *form, const BsRetouch *figure, const BsCanvas *canvas)
{
  guint32 present = figure->hidden | canvas->figure->hidden;

  for (guint i = 0; i < canvas->marks->len; i++)
    present |= 1U << g_array_index (canvas->marks, BsMark, i).tag.layer;
  bs_form_card (form, "layers", 0, NULL, BS_INK);
  bs_form_note (form, _ ("Layers"));
  for (guint layer = 0, n = 0; layer < BS_LAYER_HANDLES; layer++)
    if (present & (1U << layer))
      {
        BsControl *button = bs_form_button (form, BS_EDIT (bs_edit_layer, layer, 0), bs_layer_label (layer));

        button->value = !(figure->hidden & (1U << layer));
        button->beside = n++ % BUTTONS_IN_A_ROW > 0;
      }
}

static char *
plain_words (const char *text, const BsRetouch *figure)
{
  g_auto (BsNotation) notation = bs_notation_read (text, figure->verbatim);

  return bs_text_flatten (notation.text->str);
}

static gboolean
choose_colour (BsChange *change, GError **error)
{
  if (change->input.value >= G_N_ELEMENTS (colours))
    return TRUE;
  change->input.text = colours[(guint) change->input.value].text;
  return bs_edit_colour (change, error);
}

static void
add_colour (BsForm *form, const BsRetouch *figure, guint k, const char *class_name)
{
  guint32 colour = figure->colours[k];
  g_autofree char *text = colour ? bs_colour_to_text (colour) : g_strdup ("");
  g_autofree char *name = plain_words (class_name, figure);
  guint chosen = 0;

  while (chosen < G_N_ELEMENTS (colours) && !g_str_equal (colours[chosen].text, text))
    chosen++;

  BsControl *choice = bs_form_choice (form, BS_EDIT (choose_colour, k, 0), name, chosen);
  for (guint i = 0; i < G_N_ELEMENTS (colours); i++)
    bs_form_add_choice (form, choice, _ (colours[i].label));
  if (chosen == G_N_ELEMENTS (colours))
    bs_form_add_choice (form, choice, _ ("Other"));
  if (!colour)
    return;

  BsControl *field =
      bs_form_text (form, BS_EDIT (bs_edit_colour, k, 0), bs_form_printf (form, _ ("Colour of %s"), name), text);
  field->beside = field->bare = TRUE;
}

static void
add_look (BsForm *form, const BsProblem *problem)
{
  guint n = 0;
  char *const *classes = problem->kind->list_classes ? problem->kind->list_classes (problem, &n) : NULL;

  bs_form_heading (form, _ ("Look"));
  bs_form_card (form, "look", 0, NULL, BS_INK);
  bs_form_choice_of (form, BS_EDIT (bs_edit_serif, 0, 0), _ ("Typeface"), problem->figure->serif,
                     (const char *[]){ _ ("Sans"), _ ("Serif"), NULL });
  for (guint k = 0; k < n; k++)
    add_colour (form, problem->figure, k, classes[k]);
}

static gboolean
edit_logarithmic_range (BsChange *change, GError **error)
{
  return bs_edit_axis_range (change, error)
         && (!(bs_retouch_find_axis (change->result->figure, change->i)->range.low <= 0)
             || bs_fail (error, _ ("a logarithmic axis has to start above 0")));
}

static void
add_axis (BsForm *form, const BsRetouch *figure, const BsCanvas *canvas, const BsAxes *axes, guint up)
{
  const BsAxis *axis = up ? &axes->y : &axes->x;
  GQuark id = bs_retouching_axis_id (canvas, axes, up);
  const BsAxisChange *change = bs_retouch_find_axis (figure, id);
  gboolean ranged = change && !isnan (change->range.low);
  BsRange range = ranged
                      ? change->range
                      : (BsRange){ bs_axis_to_user (axis, axis->range.low), bs_axis_to_user (axis, axis->range.high) };
  gboolean logarithmic = axis->powers || (axis->scale.kind >= BS_TRANSFORM_LOG && axis->scale.shift == 0);
  int digits = ranged ? BS_ALL_DIGITS : RANGE_DIGITS, zoom = axis->zooms ? (int) up : -1;

  bs_form_text (form, logarithmic ? BS_EDIT (edit_logarithmic_range, id, zoom) : BS_EDIT (bs_edit_axis_range, id, zoom),
                up ? _ ("Up") : _ ("Across"),
                bs_form_printf (form, "%s; %s", bs_format_position (range.low, range.high - range.low, digits).text,
                                bs_format_position (range.high, range.high - range.low, digits).text));

  BsControl *ticks = bs_form_button (form, BS_EDIT (bs_edit_axis_ticks, id, 0), _ ("Ticks"));
  ticks->value = !(change && change->bare);
  ticks->beside = TRUE;
  bs_form_icon_button (form, BS_EDIT (bs_edit_fit_axis, id, zoom), _ ("Fit the range"), PUT_BACK_ICON)->disabled =
      !ranged;
}

/* The axis that a stack shares is listed with its lowest panel, which shows it. */
static void
add_axes (BsForm *form, const BsProblem *problem, const BsCanvas *canvas)
{
  bs_form_heading (form, _ ("Axes"));
  for (guint i = 0; i < canvas->panels->len; i++)
    {
      const BsAxes *axes = &g_array_index (canvas->panels, BsAxes, i);
      int panel = bs_kind_find_panel (problem->kind, G_MAXUINT32, axes->key, NULL);
      const char *name = panel < 0 ? axes->key : _ (problem->kind->panels[panel].label);

      if (axes->column && axes->inner)
        continue;
      bs_form_card (form, "axes", i, name, BS_INK);
      bs_form_note (form, name);
      if (!axes->column)
        add_axis (form, problem->figure, canvas, axes, 1);
      if (!axes->inner)
        add_axis (form, problem->figure, canvas, axes, 0);
    }
}

static void
add_labels (BsForm *form, const BsRetouch *figure, const BsCanvas *canvas)
{
  bs_form_heading (form, _ ("Labels"));
  bs_form_card (form, "labels", 0, NULL, BS_INK);
  bs_form_note (form, _ ("Drag a label or a title to move it. Double-click it to retype or hide it."));
  for (guint i = 0; i < canvas->text_handles->len; i++)
    {
      const BsHandle *handle = &g_array_index (canvas->text_handles, BsHandle, i);

      if (!handle->own || !bs_retouch_find_label (figure, handle->edit.i))
        continue;

      g_autofree char *words = plain_words (handle->own, figure);
      bs_form_label (form, words);
      bs_form_icon_button (form, BS_EDIT (bs_edit_put_back_label, handle->edit.i, 0),
                           bs_form_printf (form, _ ("Put back “%s”"), words), PUT_BACK_ICON);
    }
  if (figure->labels->len)
    bs_form_button (form, BS_EDIT (bs_edit_put_back_labels, 0, 0), _ ("Put All Back"));
}

static void
add_note_text (BsForm *form, const BsRetouch *figure, guint index)
{
  const BsNote *note = &g_array_index (figure->notes, BsNote, index);
  g_autofree char *typed = bs_label_text_to_typed (note->text);

  bs_form_text (form, BS_EDIT (bs_edit_note_text, index, 0), bs_note_shape_label (note->shape), typed)->bare = TRUE;
  bs_form_icon_button (form, BS_EDIT (bs_edit_remove_note, index, 0), _ ("Remove the note"), REMOVE_ICON);
}

static void
add_notes (BsForm *form, const BsRetouch *figure)
{
  static const char *const actions[BS_N_NOTE_SHAPES] = { BS_ADD_NOTE_ACTION "(0)", BS_ADD_NOTE_ACTION "(1)",
                                                         BS_ADD_NOTE_ACTION "(2)", BS_ADD_NOTE_ACTION "(3)",
                                                         BS_ADD_NOTE_ACTION "(4)" };

  bs_form_heading (form, _ ("Notes"));
  bs_form_card (form, "notes", 0, NULL, BS_INK);
  for (guint i = 0; i < figure->notes->len; i++)
    add_note_text (form, figure, i);
  for (guint shape = 0; shape < BS_N_NOTE_SHAPES; shape++)
    bs_form_action (form, actions[shape], bs_note_shape_label (shape))->beside =
        shape == BS_NOTE_HORIZONTAL || shape == BS_NOTE_SPAN;
}

static void
add_pins (BsForm *form, const BsRetouch *figure)
{
  bs_form_heading (form, _ ("Pins"));
  bs_form_card (form, "pins", 0, NULL, BS_INK);
  for (guint i = 0; i < figure->n_pins; i++)
    {
      bs_form_text (form, BS_EDIT (bs_edit_pin_name, i, 0), _ ("Name of the pin"), figure->pin_names[i])->bare = TRUE;
      bs_form_icon_button (form, BS_EDIT (bs_edit_remove_pins, i, 1), _ ("Remove the pin"), REMOVE_ICON);
    }
  bs_form_button (form, BS_EDIT (bs_edit_add_pin, 0, 0), _ ("Pin the Present Curves"))->disabled =
      figure->n_pins == BS_MAX_PINS;
}

BsForm *
bs_figure_form_new (const BsProblem *problem, const BsCanvas *canvas)
{
  BsForm *form = bs_form_new_empty ();

  bs_form_heading (form, _ ("Figure"));
  bs_form_action (form, "win.edit-figure", _ ("Done"))->beside = TRUE;
  bs_figure_form_add_layers (form, problem->figure, canvas);
  add_look (form, problem);
  add_axes (form, problem, canvas);
  add_notes (form, problem->figure);
  add_pins (form, problem->figure);
  add_labels (form, problem->figure, canvas);
  return form;
}

static void
add_hint (BsForm *form)
{
  bs_form_note (form, _ ("Type mathematics as \\$\\omega_1\\$, and \\\\ for a new line."));
}

BsForm *
bs_label_form_new (const BsRetouch *figure, GQuark id, GQuark own, gboolean can_lead)
{
  const BsLabelChange *change = bs_retouch_find_label (figure, id);
  const char *own_text = g_quark_to_string (own);
  g_autofree char *shown = change && change->text ? bs_live_text_fill (change->text, own_text) : g_strdup (own_text);
  g_autofree char *typed = bs_label_text_to_typed (shown);
  BsForm *form = bs_form_new_empty ();

  bs_form_text (form, BS_EDIT (bs_edit_retype_label, id, own), _ ("Label"), typed)->bare = TRUE;
  add_hint (form);
  if (bs_text_has_numbers (own_text))
    bs_form_note (form, _ ("A number that you leave as it is keeps following the problem."));
  bs_form_switch (form, BS_EDIT (bs_edit_turn_label, id, 0), _ ("Turned"), change && change->turned);
  if (can_lead && change && change->moved)
    bs_form_switch (form, BS_EDIT (bs_edit_label_leader, id, 0), _ ("Line to what it names"), change->leader);
  bs_form_button (form, BS_EDIT (bs_edit_hide_label, id, 0), _ ("Hide"));

  BsControl *back = bs_form_button (form, BS_EDIT (bs_edit_put_back_label, id, 0), _ ("Put Back"));
  back->beside = TRUE;
  back->disabled = !change;
  return form;
}

BsForm *
bs_note_form_new (const BsRetouch *figure, guint index)
{
  const BsNote *note = &g_array_index (figure->notes, BsNote, index);
  BsForm *form = bs_form_new_empty ();

  add_note_text (form, figure, index);
  add_hint (form);
  bs_form_number (form, BS_EDIT (bs_edit_note_coordinate, index, 0),
                  note->shape == BS_NOTE_SPAN ? _ ("From") : _ ("Across"), note->x);
  if (note->shape == BS_NOTE_SPAN)
    bs_form_number (form, BS_EDIT (bs_edit_note_coordinate, index, 2), _ ("To"), note->x2);
  bs_form_number (form, BS_EDIT (bs_edit_note_coordinate, index, 1), _ ("Up"), note->y);
  if (note->shape == BS_NOTE_ARROW)
    {
      bs_form_number (form, BS_EDIT (bs_edit_note_coordinate, index, 2), _ ("Tip, across"), note->x2);
      bs_form_number (form, BS_EDIT (bs_edit_note_coordinate, index, 3), _ ("Tip, up"), note->y2);
    }
  return form;
}
