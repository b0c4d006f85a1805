/* What the user has changed about a problem's figure. It is a value that the problem holds, so it is undone and saved
 * with it. Nothing in it changes a result. */
#pragma once

#include "model/edit.h"
#include "model/layers.h"
#include "model/pin.h"

#define BS_MAX_PINS 8
#define BS_MAX_NOTES 100
#define BS_MAX_CHANGES 500 /* To labels, and to axes. */
#define BS_MAX_OFFSET 100.0
#define BS_CHOSEN_COLOUR 0x1000000U /* Above the red, green and blue bytes, so that black is not 0. */

typedef struct
{
  GQuark id;  /* Its panel, layer and key: "joint/labels/class 0". */
  char *text; /* A pattern of model/live-text.h. NULL keeps the label's own words. */
  gboolean hidden;
  gboolean turned; /* Level text reads upwards, and the other way round. */
  gboolean moved;
  double right, up; /* From the point that it names to its middle, in widths and heights of its panel. */
  gboolean leader;  /* A line joins the two. */
} BsLabelChange;

typedef struct
{
  GQuark id;     /* "x" or "y" for an axis that zooms, else with its panel: "posterior/y". */
  BsRange range; /* NAN leaves it to the problem. */
  gboolean bare;
} BsAxisChange;

typedef enum
{
  BS_NOTE_TEXT,
  BS_NOTE_VERTICAL, /* A line from the axis to the text. */
  BS_NOTE_HORIZONTAL,
  BS_NOTE_ARROW, /* From the text to x2, y2. */
  BS_NOTE_SPAN,  /* Arrows along y from x to x2, with the text halfway. */
  BS_N_NOTE_SHAPES,
} BsNoteShape;

typedef struct
{
  GQuark panel;
  BsNoteShape shape;
  char *text;
  double x, y, x2, y2; /* In the user's units. */
} BsNote;

struct _BsRetouch
{
  guint32 hidden; /* Bit i is layer i. */
  gboolean serif;
  guint32 colours[BS_MAX_CLASSES]; /* 0 is the palette's. */
  GArray *labels, *axes, *notes;   /* Of BsLabelChange, BsAxisChange and BsNote. */
  GStrv verbatim;                  /* Texts from a table, whose dollar signs are not notation. May be NULL. */

  guint n_pins;
  BsPin *pins[BS_MAX_PINS];
  char *pin_names[BS_MAX_PINS];
};

/* An untouched one, for its maker to fill in. */
BsRetouch *bs_retouch_new (void);
BsRetouch *bs_retouch_ref (const BsRetouch *self);
void bs_retouch_unref (BsRetouch *self);

/* Both return NULL for what is untouched. */
BsLabelChange *bs_retouch_find_label (const BsRetouch *self, GQuark id);
BsAxisChange *bs_retouch_find_axis (const BsRetouch *self, GQuark id);

/* Checks the text of a label or a note, which may be empty or have several lines. */
char *bs_label_text_new (const char *text, GError **error);
/* Reads "#c01c28". */
gboolean bs_colour_parse (const char *text, guint32 *colour, GError **error);
char *bs_colour_to_text (guint32 colour);

/* The figure to change: a copy of the base's. An edit that changes the problem too calls bs_change_problem first. */
BsRetouch *bs_change_figure (BsChange *change);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BsRetouch, bs_retouch_unref)
