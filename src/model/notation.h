/* Mathematics between dollar signs, in the part of TeX that labels need: $\omega_1$, $x^*$, $\hat\theta$.
 *
 * A dollar sign opens only before, and closes only after, something that is no space, and does not close before a
 * digit. So "$5 to $10" is plain text, and so is whatever cannot be read. \$ is a dollar sign. */
#pragma once

#include "math/base.h"

/* One character of the plain text, in bytes, and how it is set. */
typedef struct
{
  guint start, end;
  gboolean italic, bold;
  double scale, rise; /* In the size of the text around the mathematics. */
  guint backs_over;   /* If set, it is invisible and goes back over so many runs, to set one script above another. */
  gboolean accent;    /* It stands between two invisible runs, which take it over the letter before, and back. */
} BsNotationRun;

typedef struct
{
  GString *text;
  GArray *runs; /* BsNotationRun. Text outside mathematics has none. */
} BsNotation;

/* The dollar signs of the `verbatim` texts, wherever those occur, stay what they are. It may be NULL. */
BsNotation bs_notation_read (const char *text, char *const *verbatim);
void bs_notation_clear (BsNotation *self);
/* Says what is wrong with the first mathematics that cannot be read. */
gboolean bs_notation_check (const char *text, char *const *verbatim, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (BsNotation, bs_notation_clear)
