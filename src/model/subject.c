#include "model/subject.h"

void
bs_problem_borrow_words (BsProblem *self)
{
  self->borrowed = BS_BORROWED_TITLE | BS_BORROWED_STORY | BS_BORROWED_NAMES;
  self->told_of = self->substance;
}

gboolean
bs_problem_outgrew_story (const BsProblem *self)
{
  return (self->borrowed & BS_BORROWED_STORY) && self->told_of != self->substance;
}

void
bs_problem_drop_story (BsProblem *self)
{
  if (self->borrowed & BS_BORROWED_TITLE)
    g_clear_pointer (&self->title, g_free);
  if (self->borrowed & BS_BORROWED_STORY)
    g_clear_pointer (&self->description, g_free);
  self->borrowed &= BS_BORROWED_NAMES;
}

void
bs_problem_rename (BsProblem *self)
{
  bs_problem_drop_story (self);
  self->borrowed = 0;
}

void
bs_problem_drop_example (BsProblem *self)
{
  bs_problem_drop_story (self);
  if (self->borrowed)
    self->kind->unname (self);
  self->borrowed = 0;
}

gboolean
bs_edit_description (BsChange *change, GError **error)
{
  BsProblem *problem = bs_change_presentation (change);

  g_free (problem->description);
  problem->description = g_strstrip (g_strdup (change->input.text));
  if (!*problem->description)
    g_clear_pointer (&problem->description, g_free);
  problem->borrowed &= ~BS_BORROWED_STORY;
  return TRUE;
}
