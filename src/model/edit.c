#include "model/edit.h"

#include "model/view.h"

#define MAX_NAME_LENGTH 500

gpointer
bs_change_problem (BsChange *self)
{
  if (!self->result)
    self->result = bs_problem_copy (self->base);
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
  change->view.probe[change->j] = CLAMP (change->input.y, -BS_MAX_NUMBER, BS_MAX_NUMBER);
  change->view.probe[change->i] = CLAMP (change->input.value, -BS_MAX_NUMBER, BS_MAX_NUMBER);
  return TRUE;
}

gboolean
bs_edit_title (BsChange *change, GError **error)
{
  char *title = bs_name_new (change->input.text, error);
  BsProblem *problem = bs_change_problem (change);

  g_free (problem->title);
  problem->title = title;
  return title != NULL;
}

char *
bs_name_new (const char *text, GError **error)
{
  g_autofree char *name = g_strstrip (g_strdup (text));

  if (!*name)
    bs_fail (error, _ ("a name cannot be empty"));
  else if (g_utf8_strlen (name, -1) > MAX_NAME_LENGTH)
    bs_fail (error, _ ("a name can have at most %d characters"), MAX_NAME_LENGTH);
  else
    return g_steal_pointer (&name);
  return NULL;
}

gboolean
bs_shares_set (double *shares, guint n, guint stride, guint index, double value, GError **error)
{
  double others = 0;

  if (!(value >= 0 && value <= 1))
    return bs_fail (error, _ ("a probability must be between 0 and 1"));
  for (gsize k = 0; k < n; k++)
    others += k == index ? 0 : shares[k * stride];
  for (gsize k = 0; k < n; k++)
    shares[k * stride] = (1 - value) * (others > 0 ? shares[k * stride] / others : 1.0 / MAX (n - 1, 1));
  shares[(gsize) index * stride] = n > 1 ? value : 1;
  return TRUE;
}
