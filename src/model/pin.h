/* A problem that was pinned, so that its curves stay in a figure for comparison. It is solved when first needed, and
 * may be shared between threads. */
#pragma once

#include "model/problem.h"

typedef struct
{
  BsProblem *problem;
  BsView view;
  BsSolution *first, *full; /* Private. Each is set once. */
} BsPin;

/* Takes neither the problem's figure nor its words. `solution` may be NULL. */
BsPin *bs_pin_new (const BsProblem *problem, const BsView *view, const BsSolution *solution);
BsPin *bs_pin_ref (BsPin *self);
void bs_pin_unref (BsPin *self);

/* It may be pending until the pin is finished, and lasts as long as the pin. */
const BsSolution *bs_pin_get_solution (BsPin *self);
void bs_pin_finish (BsPin *self, BsProgress *progress);

/* The pins that the scene shows. Each may differ from its problem in anything but the kind. */
guint bs_scene_count_pins (const BsScene *scene);
const BsSolution *bs_scene_pinned (const BsScene *scene, guint index);
const char *bs_scene_pin_name (const BsScene *scene, guint index);
