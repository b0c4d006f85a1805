#include "model/retouch.h"

BsRetouch *
bs_retouch_new (void)
{
  return g_atomic_rc_box_new0 (BsRetouch);
}

BsRetouch *
bs_retouch_ref (const BsRetouch *self)
{
  return g_atomic_rc_box_acquire ((BsRetouch *) self);
}

void
bs_retouch_unref (BsRetouch *self)
{
  g_atomic_rc_box_release (self);
}

static BsRetouch *
copy_figure (const BsRetouch *self)
{
  return g_atomic_rc_box_dup (sizeof *self, (BsRetouch *) self);
}

BsRetouch *
bs_change_figure (BsChange *change)
{
  BsProblem *problem = bs_change_presentation (change);

  if (problem->figure == change->base->figure)
    {
      bs_retouch_unref (problem->figure);
      problem->figure = copy_figure (change->base->figure);
    }
  return problem->figure;
}

gboolean
bs_edit_layer (BsChange *change, GError **error)
{
  guint32 hidden = change->base->figure->hidden, bit = 1U << change->i;

  bs_change_figure (change)->hidden = change->input.value != 0 ? hidden & ~bit : hidden | bit;
  return TRUE;
}
