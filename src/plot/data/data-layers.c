#include "plot/data/data-layers.h"

double
bs_data_height (const BsLine *line, guint k)
{
  return 0;
}

void
bs_data_draw_rows (const BsLine *line, const BsAxes *axes, BsCurveGroup group)
{
}

void
bs_data_label_rows (const BsLine *line, const BsAxes *axes)
{
}

void
bs_data_draw_roc (BsCanvas *canvas, const BsAxes *axes, const BsScene *scene)
{
}
