#include "plot/figure.h"

void
bs_estimation_draw (BsCanvas *canvas, BsRect box, const BsScene *scene)
{
}
