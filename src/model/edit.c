#include "model/edit.h"

#include "model/view.h"

gpointer
bs_change_problem (BsChange *self)
{
  if (!self->result)
    self->result = bs_problem_copy (self->base);
  return self->result;
}

BsProblem *
bs_change_presentation (BsChange *self)
{
  if (!self->result)
    ((BsProblem *) bs_change_problem (self))->substance = self->base->substance;
  return self->result;
}

gboolean
bs_edit_apply (const BsEdit *self, BsChange *change, GError **error)
{
  change->i = self->i;
  change->j = self->j;
  if (self->apply (change, error))
    return TRUE;
  g_clear_pointer (&change->result, bs_problem_unref);
  return FALSE;
}

gboolean
bs_edit_equal (const BsEdit *a, const BsEdit *b)
{
  return a->apply == b->apply && a->i == b->i && a->j == b->j;
}

void
bs_remove_item (gpointer items, gsize size, guint n, guint index)
{
  char *bytes = items;

  memmove (bytes + index * size, bytes + (index + 1) * size, (n - index - 1) * size);
  memset (bytes + (n - 1) * size, 0, size);
}

gboolean
bs_edit_option (BsChange *change, GError **error)
{
  BsRange range = change->base->kind->options[change->i].range;

  change->view.options[change->i] = CLAMP (change->input.value, range.low, range.high);
  return TRUE;
}

gboolean
bs_edit_panel (BsChange *change, GError **error)
{
  guint32 possible = bs_problem_panels (change->base), bit = 1U << change->i;
  guint32 panels = change->view.panels | bs_view_panels (&change->view, change->base);

  change->view.panels = change->input.value != 0 ? panels | bit : panels & ~bit;
  return (change->view.panels & possible) || bs_fail (error, _ ("At least one panel has to stay"));
}

gboolean
bs_edit_probe (BsChange *change, GError **error)
{
  if (change->input.text)
    return change->base->kind->parse_point (change->base, change->input.text, change->view.probe, error);

  double x = bs_transform_invert (change->input.scales[0], change->input.value);
  double y = bs_transform_invert (change->input.scales[1], change->input.y);
  change->view.probe[change->j] = CLAMP (y, -BS_MAX_NUMBER, BS_MAX_NUMBER);
  change->view.probe[change->i] = CLAMP (x, -BS_MAX_NUMBER, BS_MAX_NUMBER);
  return TRUE;
}

gboolean
bs_edit_title (BsChange *change, GError **error)
{
  char *title = bs_name_new (change->input.text, error);
  BsProblem *problem = bs_change_presentation (change);

  g_free (problem->title);
  problem->title = title;
  problem->borrowed &= ~BS_BORROWED_TITLE;
  return title != NULL;
}
