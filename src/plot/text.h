/* Text on a canvas. It is never markup, so users' names appear as typed, but for the mathematics of model/notation.h.
 * What is drawn is as the user retyped, moved or hid it. */
#pragma once

#include "plot/canvas.h"

#define BS_TEXT_SIZE 14.0
#define BS_TEXT_SMALL 12.5
#define BS_TEXT_TINY 11.5

typedef struct
{
  int colour;
  double size; /* 0 means BS_TEXT_SIZE. */
  gboolean bold;
  double width;   /* If above 0, longer text wraps, and what does not fit in `lines` gives way to an ellipsis. */
  int lines;      /* 0 means 1. */
  gboolean right; /* Several lines are flush right. */
} BsFont;

/* Starts a frame. Layouts that the last frame did not use are dropped. */
void bs_text_begin (BsCanvas *canvas);

/* The text's width and height. Works between frames too. */
BsPoint bs_text_size (BsCanvas *canvas, const char *text, BsFont font);
/* The size of the text that is drawn next, as the user retyped it. 0 if it is hidden or NULL. */
BsPoint bs_text_next_size (BsCanvas *canvas, const char *text, BsFont font);
/* Puts the point of the text's box given by the two fractions (0 is left or top) at x, y. Returns the box. */
BsRect bs_text_draw (BsCanvas *canvas, const char *text, BsFont font, double x, double y, double across, double down);

typedef struct
{
  const char *text;
  BsFont font;
  BsPoint at, fractions; /* As for bs_text_draw. */
  gboolean upright;
  BsPoint anchor; /* What it names. */
  gboolean can_lead, leader;
} BsPlacedText;

/* Where the text that is drawn next will be. Empty if it is hidden. */
BsRect bs_text_locate (BsCanvas *canvas, const BsPlacedText *placed);
BsRect bs_text_put (BsCanvas *canvas, const BsPlacedText *placed);
