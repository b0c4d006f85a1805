/* Results in words and tables, shared by the window, figures and the command line. */
#pragma once

#include "model/form.h"

typedef enum
{
  BS_BLOCK_HEADING,
  BS_BLOCK_TEXT,
  BS_BLOCK_TABLE,
} BsBlockType;

typedef struct
{
  const char *text;
  double value; /* What a click copies. NAN for words. */
  int colour;
} BsReportCell;

typedef struct
{
  BsBlockType type;
  const char *text;
  guint n_columns; /* The first is set to the left, the others to the right. */
  GArray *cells;   /* Row after row. */
} BsBlock;

struct _BsReport
{
  GArray *blocks;
  GStringChunk *strings;
  int digits;
};

BsReport *bs_report_new (int digits);
/* The kind's working, then the solution's warnings. */
BsReport *bs_report_new_working (const BsScene *scene);
/* The kind's numbers at the scene's probe. */
BsReport *bs_report_new_probe (const BsScene *scene);
void bs_report_free (BsReport *self);

void bs_report_heading (BsReport *self, const char *format, ...) G_GNUC_PRINTF (2, 3);
void bs_report_text (BsReport *self, const char *format, ...) G_GNUC_PRINTF (2, 3);
/* A heading and a sentence on it, as they are. */
void bs_report_verdict (BsReport *self, const char *heading, const char *text);
/* Begins a table. The calls below add its cells, row after row. */
void bs_report_table (BsReport *self, guint n_columns);
/* The same, with a first row of column titles. */
void bs_report_titled_table (BsReport *self, guint n_columns, const char *const *titles);
void bs_report_cell (BsReport *self, int colour, const char *text);
void bs_report_number (BsReport *self, double value);
void bs_report_percent (BsReport *self, double value);
/* As bs_format_log writes it. */
void bs_report_from_log (BsReport *self, double log_value);
/* A number shown as `text`. */
void bs_report_value (BsReport *self, double value, const char *text);
/* A label and a number: one row of a table of two columns. */
void bs_report_row (BsReport *self, const char *label, double value);

/* Plain text with aligned columns. */
char *bs_report_to_text (const BsReport *self);

/* The headline, the working and the numbers at `n_points` points, BS_MAX_FEATURES apart, as plain text. */
char *bs_scene_to_text (const BsScene *scene, const double *points, guint n_points);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BsReport, bs_report_free)
