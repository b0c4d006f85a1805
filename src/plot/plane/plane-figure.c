#include "plot/plane/plane-figure.h"

void
bs_plane_draw (BsCanvas *canvas, BsRect box, const BsScene *scene, gboolean keyed)
{
}
