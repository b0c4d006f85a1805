/* The one way in which a problem or its view changes. Controls, handles and command options all hold a BsEdit. */
#pragma once

#include "math/transform.h"
#include "model/problem.h"

typedef struct _BsChange BsChange;

/* Returns FALSE, with the reason, to change nothing. */
typedef gboolean (*BsEditFunc) (BsChange *change, GError **error);

/* The path to something that can be changed: what it is, and up to two indices, such as a class and a parameter. */
typedef struct
{
  const char *key;
  BsEditFunc apply;
  int i, j;
  gboolean slow; /* May outlast a frame, so the window runs it on another thread. */
} BsEdit;

#define BS_EDIT(func, i, j) ((BsEdit){ #func, (func), (int) (i), (int) (j), FALSE })
#define BS_SLOW_EDIT(func, i, j) ((BsEdit){ #func, (func), (int) (i), (int) (j), TRUE })

/* What the user did. */
typedef struct
{
  double value;     /* A number, a choice's index, 0 or 1 for a switch, or where a handle now is across the plot. */
  double y;         /* Where a handle now is up the plot. */
  const char *text; /* For a text control. */
  double aspect;    /* How far up the plot, in data, looks as long as 1 across. 0 means 1. */
  gboolean typed;   /* The value was typed, and not dragged to. */
  BsTransform scales[2];    /* Of the axes that a handle lies on. Its place is on them, and not in the user's units. */
  const BsProblem *problem; /* What a dialog has made of the problem. */
  gconstpointer item;       /* What is added, where numbers cannot say it. Not for slow edits. */
} BsInput;

/* An edit at work. All through a drag, `base` and `view` start out as they were when the drag began. */
struct _BsChange
{
  const BsProblem *base;
  const BsSolution *solution; /* Of `base`, perhaps pending. NULL outside the window. */
  BsView view;                /* Change it in place. */
  int i, j;
  BsInput input;
  BsProgress *progress;
  BsProblem *result; /* NULL while the problem is unchanged. */
};

/* The problem to change: a copy of `base`, made on the first call. */
gpointer bs_change_problem (BsChange *self);
/* The same, for an edit that changes no result, and so needs no solving. */
BsProblem *bs_change_presentation (BsChange *self);

/* Applies an edit to a change whose base, view and input are set. On failure `result` is NULL. */
gboolean bs_edit_apply (const BsEdit *self, BsChange *change, GError **error);
gboolean bs_edit_equal (const BsEdit *a, const BsEdit *b);
/* Closes the gap in an array of `n` items, and zeroes the last. */
void bs_remove_item (gpointer items, gsize size, guint n, guint index);

/* Sets the view's option i to the value. */
gboolean bs_edit_option (BsChange *change, GError **error);
/* Shows or hides the view's panel i. */
gboolean bs_edit_panel (BsChange *change, GError **error);
/* Moves the probe to the text, if there is one; else its coordinate i to the value and, unless j is i, j to y. */
gboolean bs_edit_probe (BsChange *change, GError **error);
gboolean bs_edit_title (BsChange *change, GError **error);
