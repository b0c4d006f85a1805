/* The colours and dashes of figures. */
#pragma once

#include "model/form.h"

typedef enum
{
  BS_THEME_LIGHT,
  BS_THEME_DARK,
  BS_THEME_PRINT, /* Greyscale. */
} BsTheme;

/* Beyond the colours that reports and forms use. */
enum
{
  BS_PAPER = -4,
  BS_FAINT = -5, /* For rules and grids. */
};

/* After this many classes the colours come round again, with another dash. */
#define BS_PALETTE_SIZE 8

typedef struct
{
  double red, green, blue;
} BsRgb;

BsRgb bs_palette_colour (BsTheme theme, gboolean high_contrast, int colour);
/* A colour of the user's, 0xRRGGBB, made light enough to show in the dark theme. */
BsRgb bs_palette_adapt (BsTheme theme, guint32 colour);
/* `amount` of `b` in `a`. */
BsRgb bs_rgb_mix (BsRgb a, BsRgb b, double amount);

typedef enum
{
  BS_DASH_OF_COLOUR, /* Solid, unless the colour alone cannot tell the class. */
  BS_DASH_SOLID,
  BS_DASH_LONG,
  BS_DASH_DOTS,
  BS_DASH_MIXED,
  BS_DASH_SHORT,
} BsDash;

/* Settles BS_DASH_OF_COLOUR. */
BsDash bs_palette_dash (BsTheme theme, int colour, BsDash dash);
/* Writes up to four lengths, in line widths, and returns how many. */
int bs_dash_lengths (BsDash dash, double *lengths);
