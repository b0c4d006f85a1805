/* A retyped label keeps its numbers live. In a pattern, #1 stands for the last number of the label's own text and #2
 * for the one before, since a name in front may hold digits too. ## is a number sign. */
#pragma once

#include <glib.h>

/* The pattern of what was typed, in which each number that `own` shows too is live. */
char *bs_live_text_bind (const char *typed, const char *own);
/* A number that `own` lacks becomes a dash. */
char *bs_live_text_fill (const char *pattern, const char *own);
gboolean bs_text_has_numbers (const char *text);
