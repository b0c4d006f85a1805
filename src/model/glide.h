/* The problems that lie between two which differ only in their sliders and their zoom. */
#pragma once

#include "model/problem.h"

typedef struct _BsGlide BsGlide;

/* NULL if nothing would move, if more than numbers differ, or if either is too slow to solve in a frame. */
BsGlide *bs_glide_new (const BsScene *from, const BsScene *to);
void bs_glide_free (BsGlide *self);
/* The second problem, with its numbers the fraction `t` of the way from the first's. */
BsProblem *bs_glide_at (const BsGlide *self, double t, BsView *view);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BsGlide, bs_glide_free)
