/* Shows a report. A click on a number copies it at full precision. */
#pragma once

#include "plot/report-layer.h"

#include <gtk/gtk.h>

#define BS_TYPE_REPORT_VIEW (bs_report_view_get_type ())
G_DECLARE_FINAL_TYPE (BsReportView, bs_report_view, BS, REPORT_VIEW, GtkWidget)

/* Takes the report. */
void bs_report_view_show (BsReportView *self, BsReport *report, BsReportParts parts, const BsStyle *style);
/* The least width of a report's tables, if they were shown at this zoom. */
double bs_report_view_measure_tables (BsReportView *self, const BsReport *report, double zoom);
/* From the next report on, words and narrow tables keep within this width, however wide another table is. */
void bs_report_view_set_column (BsReportView *self, double width);
/* For its colours and its typeface, from the next report on. */
void bs_report_view_set_figure (BsReportView *self, const BsRetouch *figure);
