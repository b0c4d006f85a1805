#include "plot/decision/panels.h"
void
bs_roc_draw (BsCanvas *canvas, BsRect box, const BsScene *scene)
{
}
void
bs_prior_sweep_draw (BsCanvas *canvas, BsRect box, const BsScene *scene)
{
}
