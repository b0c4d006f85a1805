/* The bundled examples. They are documents, compiled in, whose words are translated as they are read. */
#pragma once

#include "model/problem.h"

/* In the gallery's order, ending in NULL. */
extern const char *const bs_example_names[];

BsProblem *bs_example_load (const char *name, BsView *view, GError **error);
/* A word of an example, such as a class's name, in the user's language. */
const char *bs_example_translate (const char *word);
