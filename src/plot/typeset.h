/* Mathematics in a Pango layout. */
#pragma once

#include <pango/pango.h>

/* Gives a layout, whose font is set, the text as model/notation.h reads it. */
void bs_typeset (PangoLayout *layout, const char *text, char *const *verbatim);
