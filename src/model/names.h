/* Names as users give them, and as they are shown. A problem, its document and its results keep the first. */
#pragma once

#include "math/base.h"

/* Checks a name that was typed or read, and returns it without outer spaces. */
char *bs_name_new (const char *text, GError **error);

/* The text on one line, with nothing in it that a terminal or a text layout would take for a command. */
char *bs_text_flatten (const char *text);
/* A name ready to stand in a sentence: flattened and, if it runs from right to left, kept from reordering its
 * neighbours. It lasts at least as long as `name`. */
const char *bs_name_shown (const char *name);
