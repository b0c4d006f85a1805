#include "math/space/space.h"

gboolean
bs_space_confusion (const BsClasses *weighed, BsPerformance *out, BsProgress *progress)
{
  g_return_val_if_reached (FALSE);
}
