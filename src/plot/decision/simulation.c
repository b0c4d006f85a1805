#include "plot/decision/panels.h"
void
bs_simulation_draw (BsCanvas *canvas, BsRect box, const BsScene *scene)
{
}
