/* What the user has changed about a problem's figure. It is a value that the problem holds, so it is undone and saved
 * with it. Nothing in it changes a result. */
#pragma once

#include "model/edit.h"
#include "model/layers.h"

struct _BsRetouch
{
  guint32 hidden; /* Bit i is layer i. */
};

/* An untouched one, for its maker to fill in. */
BsRetouch *bs_retouch_new (void);
BsRetouch *bs_retouch_ref (const BsRetouch *self);
void bs_retouch_unref (BsRetouch *self);

/* The figure to change: a copy of the base's. An edit that changes the problem too calls bs_change_problem first. */
BsRetouch *bs_change_figure (BsChange *change);

/* Shows or hides layer i. */
gboolean bs_edit_layer (BsChange *change, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BsRetouch, bs_retouch_unref)
