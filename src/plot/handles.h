/* What can be grabbed in a figure. Dragging a handle applies its edit, with its new place in data coordinates. */
#pragma once

#include "plot/paths.h"

typedef enum
{
  BS_HANDLE_ROUND,   /* Moves a thing. */
  BS_HANDLE_SQUARE,  /* Stretches it. */
  BS_HANDLE_DIAMOND, /* Turns it, or is a point of its own. */
  BS_HANDLE_LINE,    /* An upright line across the panel, which its layer draws. */
  BS_HANDLE_DATUM,   /* A point that its layer draws. It shows a ring only when hovered or focused. */
  BS_HANDLE_TEXT,    /* A label or a part of a note. It shows a frame only when hovered or focused. */
} BsHandleShape;

typedef enum
{
  BS_MOVES_ACROSS = 1,
  BS_MOVES_UP = 2,
  BS_MOVES_FREELY = 3,
} BsMoves;

typedef struct
{
  BsEdit edit;
  const char *name; /* For the tooltip and for screen readers: "Mean of salmon". */
  BsHandleShape shape;
  BsMoves moves;
  double x, y;
  int colour;
  BsEdit remove;     /* If set, what Delete and a secondary click do. */
  const char *own;   /* A label's own words. */
  gboolean can_lead; /* A label that can have a line to what it names. */
  BsRect box;        /* Of a text. */
  BsAxes axes;       /* Set by bs_handle_add. */
} BsHandle;

/* Ignored outside the window, and when the handle lies left or right of the canvas's panel. One edit may have a handle
 * in each panel. */
void bs_handle_add (BsCanvas *canvas, BsHandle handle);
/* The dotted line at x, with its handle. */
void bs_draw_probe (BsCanvas *canvas, double x, BsEdit edit);
/* A handle in the middle of the box, which can go anywhere on the page. Its input is in the user's units. */
void bs_handle_add_text (BsCanvas *canvas, const BsAxes *axes, BsRect box, BsHandle handle);
/* Where it is drawn: at the panel's edge, if it lies above or below. */
BsPoint bs_handle_position (const BsHandle *self);
void bs_handles_draw (BsCanvas *canvas);

/* These look at the last frame, and may return NULL. */
const BsHandle *bs_handle_at (const BsCanvas *canvas, BsPoint point);
const BsHandle *bs_handle_find (const BsCanvas *canvas, const BsEdit *edit);
const BsAxes *bs_panel_at (const BsCanvas *canvas, BsPoint point);

/* The input that puts the handle `offset` from where it is drawn, rounded to what a pixel can tell. A direction in
 * which the handle does not move keeps its exact value. */
BsInput bs_handle_input (const BsHandle *self, BsPoint offset);
/* The input for a click on a panel. */
BsInput bs_panel_input (const BsAxes *axes, BsPoint point);
