/* TeX's names for letters and signs. */
#pragma once

#include <glib.h>

/* Each returns 0 for a name that it does not know. */
gunichar bs_symbol_find (const char *name);
/* The character of an accent such as "hat". */
gunichar bs_accent_find (const char *name);
/* Whether it is a function, such as "log", that is set upright. */
gboolean bs_symbol_is_function (const char *name);
/* The form of a capital in \mathcal, or else in \mathbb. */
gunichar bs_symbol_fancy (gunichar letter, gboolean script);
