/* A document's texts have no limit, but Pango takes minutes over a long one. */
#pragma once

#include <glib.h>

#define BS_MAX_TEXT_SHOWN 2000
#define BS_MAX_MESSAGE_SHOWN 800
#define BS_MAX_TITLE_SHOWN 500

/* The first `most` characters, and an ellipsis if there are more. */
static inline char *
bs_excerpt (const char *text, glong most)
{
  const char *end = text;

  for (glong n = 0; n < most && *end; n++)
    end = g_utf8_next_char (end);
  return g_strdup_printf ("%.*s%s", (int) (end - text), text, *end ? "…" : "");
}
