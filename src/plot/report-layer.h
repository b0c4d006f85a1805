/* A report, typeset: in the window's panes and under an exported figure. */
#pragma once

#include "model/report.h"
#include "plot/text.h"

typedef enum
{
  BS_REPORT_WORDS = 1,
  BS_REPORT_TABLES = 2,
  BS_REPORT_ALL = 3,
} BsReportParts;

typedef struct
{
  BsRect box;
  double value;
} BsNumberBox;

/* The size at this width. Tables can be wider. */
BsPoint bs_report_measure (BsCanvas *canvas, const BsReport *report, BsReportParts parts, double width);
/* Appends a BsNumberBox for each number to `numbers`, unless that is NULL. */
void bs_report_draw (BsCanvas *canvas, const BsReport *report, BsReportParts parts, BsRect box, GArray *numbers);
/* In as many columns as suit the box's width, from its top down. Returns the height. */
double bs_report_draw_columns (BsCanvas *canvas, const BsReport *report, BsRect box);
