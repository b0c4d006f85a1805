/* Names as users give them, and as they are shown. A problem, its document and its results keep the first. */
#pragma once

#include "math/base.h"

/* Checks a name that was typed or read, and returns it without outer spaces. */
char *bs_name_new (const char *text, GError **error);
/* Replaces names[index] by such a name, which must differ from the others among the first `n`. */
gboolean bs_names_set (char **names, guint n, guint index, const char *text, GError **error);
/* The name of a feature that was given none. */
char *bs_default_feature_name (guint index, guint n_features);

/* The text on one line, with nothing in it that a terminal or a text layout would take for a command. */
char *bs_text_flatten (const char *text);
/* A name ready to stand in a sentence: flattened and, if it runs from right to left, kept from reordering its
 * neighbours. It lasts at least as long as `name`. */
const char *bs_name_shown (const char *name);
