/* Reading and setting a BsView. */
#pragma once

#include "model/problem.h"

void bs_view_init (BsView *self, const BsKind *kind);
/* Forgets the zoom. */
void bs_view_fit (BsView *self);
/* Lets the kind place the probe again. */
void bs_view_reset_probe (BsView *self);

static inline gboolean
bs_problem_has (const BsProblem *problem, guint traits)
{
  return (traits & ~problem->kind->traits (problem)) == 0;
}

/* The panels that the problem can show. */
guint32 bs_problem_panels (const BsProblem *problem);
/* The panels drawn: those chosen that apply, or else the default ones. */
guint32 bs_view_panels (const BsView *self, const BsProblem *problem);
gboolean bs_scene_shows (const BsScene *scene, guint panel);

/* The index of the panel with this key, if it is among `allowed`; else −1 and an error that lists those. */
int bs_kind_find_panel (const BsKind *kind, guint32 allowed, const char *key, GError **error);

/* Whether the range is in order, and wide enough for doubles to tell its pixels apart. */
gboolean bs_range_can_zoom (BsRange range);
