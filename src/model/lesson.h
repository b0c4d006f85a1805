/* A lesson is a list of steps, each a problem with its view and its caption.
 *
 * The problem that is on show holds the list, and stands in for its own entry there. So whatever reads, saves or undoes
 * a problem does the same for a whole lesson. Each function below takes that problem and its view, returns the problem
 * to show next, and leaves that one's view in `view`. The title belongs to the lesson, and so is handed on. */
#pragma once

#include "model/edit.h"

#define BS_MAX_STEPS 100
#define BS_MAX_CAPTION 300 /* Characters. */

typedef struct
{
  BsProblem *problem; /* It holds no list. */
  BsView view;
  guint id; /* Stays with the step wherever it is moved. */
} BsStep;

/* An empty list of BsStep. */
GArray *bs_steps_new (void);
/* Puts the problem there as a new step, without any lesson of its own. */
void bs_steps_insert (GArray *steps, guint index, const BsProblem *problem, const BsView *view);
/* The problem that shows one step of the list, which must not change from then on. */
BsProblem *bs_steps_show (GArray *steps, guint index, const char *title, BsView *view);

/* The steps as they now are, in a new list. A problem that is in no lesson makes one step. */
GArray *bs_lesson_list (const BsProblem *shown, const BsView *view);
/* 0 for a problem that is in no lesson. */
guint bs_lesson_count (const BsProblem *shown);
const BsProblem *bs_lesson_problem (const BsProblem *shown, guint index);
/* Of the step on show. 0 in no lesson. */
guint bs_lesson_step_id (const BsProblem *shown);
/* Over all the steps. */
gsize bs_lesson_count_rows (const BsProblem *shown);
/* Whether they differ in nothing but their views and the step on show. Either may be NULL. */
gboolean bs_lesson_equal (const BsProblem *a, const BsProblem *b);
/* A step that has placed its probe is shown with the numbers there. */
gboolean bs_lesson_shows_probe (const BsProblem *shown, const BsView *view);

BsProblem *bs_lesson_turn (const BsProblem *shown, BsView *view, guint index);
/* Puts these steps after the one on show, and shows the first of them. */
BsProblem *bs_lesson_add (const BsProblem *shown, BsView *view, const GArray *added, GError **error);
/* Removes the step on show. The only one becomes a plain problem. */
BsProblem *bs_lesson_remove (const BsProblem *shown, BsView *view);
BsProblem *bs_lesson_move (const BsProblem *shown, BsView *view, guint index);
/* A lesson of the step on show alone. */
BsProblem *bs_lesson_keep_one (const BsProblem *shown, BsView *view);
/* Goes to another state of the same document, as undo does. Each step keeps the view that it has now. */
BsProblem *bs_lesson_restore (const BsProblem *shown, BsView *view, const BsProblem *other);
/* Where the step with this id is, or −1. */
int bs_lesson_find (const BsProblem *shown, guint id);

gboolean bs_caption_check (const char *text, GError **error);
gboolean bs_edit_caption (BsChange *change, GError **error);
