/* An example's words last only as long as the problem that they describe. */
#pragma once

#include "model/edit.h"

/* Marks the problem's title, description and axis names as an example's. */
void bs_problem_borrow_words (BsProblem *self);
/* Whether its description is an example's, and tells of numbers that have changed since. */
gboolean bs_problem_outgrew_story (const BsProblem *self);

/* For an edit that makes the problem another one. The example's title and story go. */
void bs_problem_drop_story (BsProblem *self);
/* For one that names an axis. The names are then the user's. */
void bs_problem_rename (BsProblem *self);
/* For one after which the axes measure something else. The example's axis names go too. */
void bs_problem_drop_example (BsProblem *self);

/* With an empty text there is none. */
gboolean bs_edit_description (BsChange *change, GError **error);
