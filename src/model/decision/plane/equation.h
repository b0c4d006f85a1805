/* The equation of a boundary between two normal classes in the plane, with its numbers put in. */
#pragma once

#include "math/decide/space/conic.h"

typedef struct
{
  char text[8];
} BsSymbol;

/* "x₁" for feature 0. */
BsSymbol bs_feature_symbol (guint feature);

typedef struct
{
  BsConicKind kind;
  gboolean always; /* With no boundary: the first action is the one that is taken. */
  char *equation;  /* "x₂ = 0.1875 x₁² − 1.125 x₁ + 3.514". NULL when there is no boundary. */
  char *condition; /* The same with < or >, true where the first action has the lower risk. */
} BsEquation;

/* Compares two actions, of which the second may be BS_REJECT if there are two classes. Among more classes the loss
 * must be 0-1. `pair` names the two features. FALSE when the numbers are too large for doubles. */
gboolean bs_equation_init (BsEquation *self, const BsClasses *classes, int first, int second, const guint pair[2],
                           int digits);
void bs_equation_clear (BsEquation *self);
/* "a parabola". */
const char *bs_conic_label (BsConicKind kind);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (BsEquation, bs_equation_clear)
