/* The sidebar, described without widgets: a kind lists its controls afresh after each change, and the window keeps
 * its widgets in step. A control is known by its edit, so no two in a form may have the same one. */
#pragma once

#include "model/edit.h"

#define BS_MAX_EVEN_STEPS 200 /* More observations are stepped through on a logarithmic scale. */

/* Colours from 0 up are the palette's, one a class. */
enum
{
  BS_INK = -1,
  BS_MUTED = -2,
  BS_ALERT = -3,
};

typedef enum
{
  BS_CONTROL_HEADING, /* Ends the card before it. */
  BS_CONTROL_CARD,    /* Begins a card. */
  BS_CONTROL_SLIDER,
  BS_CONTROL_NUMBER, /* Typed only. */
  BS_CONTROL_TEXT,
  BS_CONTROL_CHOICE,
  BS_CONTROL_SWITCH,
  BS_CONTROL_DISCLOSURE, /* A switch that looks like a row to open, with `text` as its summary. */
  BS_CONTROL_BUTTON,     /* Looks pressed while its value is 1. */
  BS_CONTROL_LABEL,
  BS_CONTROL_COLUMN, /* The title over a column of typed numbers. */
  BS_CONTROL_NOTE,   /* Small, wrapped text. */
} BsControlType;

typedef enum
{
  BS_SCALE_LINEAR,
  BS_SCALE_LOG,
  BS_SCALE_WHOLE,
  BS_SCALE_WHOLE_LOG,
} BsScale;

typedef struct
{
  BsControlType type;
  BsEdit edit;
  const char *label; /* Shown, unless `bare`, and always the accessible name. */
  const char *card;  /* The name of its card, or NULL. */
  double value;
  const char *text;
  BsRange range; /* A slider's. A typed value may lie outside. */
  BsScale scale;
  GPtrArray *choices;
  int colour;

  /* For the caller to set. */
  gboolean beside; /* Joins the row of the control before it. */
  gboolean bare;   /* Does not show its label. A bare text control with a colour is a card's title. */
  gboolean disabled;
  gboolean is_share;  /* Typing the value that it already has is an edit too: see bs_change_share. */
  gboolean playable;  /* A slider with a play button. */
  const char *icon;   /* A button shows this icon in place of its label. Static. */
  const char *action; /* A button fires this window action, such as "win.classify", in place of an edit. Static. */

  /* In a form of sliders. */
  const char *name;  /* The same in every language, but for the user's own words: "salmon.mean". */
  const char *title; /* What it is, away from its card: "salmon: Mean". */
  gboolean derived;  /* Its value follows from the others until it is set. */
} BsControl;

struct _BsForm
{
  GPtrArray *controls;
  GStringChunk *strings;
  const char *card;
  int colour;
  const char *owner; /* Begins the names of this card's controls. May be NULL. */
  gboolean unfolded; /* It lists what the sidebar would fold away, too. */
};

BsForm *bs_form_new_empty (void);
/* The scene's controls. */
BsForm *bs_form_new (const BsScene *scene);
/* The controls of the view alone: its panels, switches and digits. */
BsForm *bs_form_new_for_view (const BsScene *scene);
/* The numbers that can be set by name: all the scene's controls that have one, folded away or not. */
BsForm *bs_form_new_for_sliders (const BsScene *scene);
void bs_form_free (BsForm *self);

/* Text that lasts as long as the form. Labels and texts passed below are copied anyway. */
const char *bs_form_printf (BsForm *self, const char *format, ...) G_GNUC_PRINTF (2, 3);

BsControl *bs_form_heading (BsForm *self, const char *label);
/* `key` (static) and `index` tell cards apart. `name`, or NULL, goes into its controls' accessible names. */
void bs_form_card (BsForm *self, const char *key, guint index, const char *name, int colour);
BsControl *bs_form_slider (BsForm *self, BsEdit edit, const char *label, double value, BsRange range, BsScale scale);
/* A slider for one of a set of probabilities. */
BsControl *bs_form_share (BsForm *self, BsEdit edit, const char *label, double value);
/* A slider that plays through `n` observations, of which `count` are seen. */
void bs_form_steps (BsForm *self, BsEdit edit, const char *title, gsize count, gsize n);
/* NAN shows as an empty field. */
BsControl *bs_form_number (BsForm *self, BsEdit edit, const char *label, double value);
BsControl *bs_form_text (BsForm *self, BsEdit edit, const char *label, const char *text);
BsControl *bs_form_choice (BsForm *self, BsEdit edit, const char *label, guint chosen);
void bs_form_add_choice (BsForm *self, BsControl *control, const char *label);
/* Both at once. `choices` end in NULL. */
void bs_form_choice_of (BsForm *self, BsEdit edit, const char *label, guint chosen, const char *const *choices);
BsControl *bs_form_switch (BsForm *self, BsEdit edit, const char *label, gboolean on);
/* A row that opens and closes by the view's `option`. Returns whether it is open. */
gboolean bs_form_disclosure (BsForm *self, const BsView *view, guint option, const char *label, const char *summary);
BsControl *bs_form_button (BsForm *self, BsEdit edit, const char *label);
/* A button that shows only an icon, at the end of the last row. */
BsControl *bs_form_icon_button (BsForm *self, BsEdit edit, const char *label, const char *icon);
BsControl *bs_form_action (BsForm *self, const char *action, const char *label);
BsControl *bs_form_label (BsForm *self, const char *label);
/* At the end of the last row. */
BsControl *bs_form_column (BsForm *self, const char *label);
BsControl *bs_form_note (BsForm *self, const char *label);
/* Names the last control, in a form of sliders. With a NULL title its label will do. */
BsControl *bs_form_name (BsForm *self, const char *title, const char *format, ...) G_GNUC_PRINTF (3, 4);

static inline gboolean
bs_scale_is_log (BsScale scale)
{
  return scale == BS_SCALE_LOG || scale == BS_SCALE_WHOLE_LOG;
}

static inline gboolean
bs_scale_is_whole (BsScale scale)
{
  return scale == BS_SCALE_WHOLE || scale == BS_SCALE_WHOLE_LOG;
}

/* Where a value lies along a slider, from 0 to 1, and back to a short number. */
double bs_scale_position (BsScale scale, BsRange range, double value);
double bs_scale_value (BsScale scale, BsRange range, double position);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BsForm, bs_form_free)
