/* A message that was worded for the command line, reworded for a window. */
#pragma once

#include "math/base.h"

typedef struct
{
  char *text;    /* It names no option. */
  GStrv options; /* Those that the message named, without their dashes. */
} BsAdvice;

void bs_advice_init (BsAdvice *self, const char *message);
void bs_advice_clear (BsAdvice *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (BsAdvice, bs_advice_clear)
