#include "plot/figure.h"

void
bs_regression_draw (BsCanvas *canvas, BsRect box, const BsScene *scene)
{
}
