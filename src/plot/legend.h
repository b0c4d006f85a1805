/* A key above the panels, for curves that are not named where they are. */
#pragma once

#include "plot/paths.h"

typedef struct
{
  const char *text;
  BsPen pen;
  const char *key;
} BsLegendEntry;

/* Draws a key in rows or columns, and takes its room from the top of `box`. */
void bs_legend_draw (BsCanvas *canvas, BsRect *box, const BsLegendEntry *entries, guint n);
