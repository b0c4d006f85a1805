#include "model/slow-edit.h"

#include "model/form.h"

static guint
count_classes (const BsProblem *problem)
{
  guint n = 0;

  if (problem->kind->list_classes)
    problem->kind->list_classes (problem, &n);
  return n;
}

BsSlowEdit *
bs_slow_edit_new (BsEdit edit, BsInput input, const BsScene *scene)
{
  BsSlowEdit *self = g_atomic_rc_box_new (BsSlowEdit);
  g_autoptr (BsForm) form = bs_form_new (scene);

  input.text = g_strdup (input.text);
  *self = (BsSlowEdit){ edit, input, scene->view, FALSE, count_classes (scene->solution->problem) };
  for (guint i = 0; i < form->controls->len; i++)
    {
      const BsControl *control = form->controls->pdata[i];

      if (bs_edit_equal (&control->edit, &edit))
        {
          self->setting = control->type != BS_CONTROL_BUTTON;
          self->n_classes = 0;
        }
    }
  return self;
}

static void
clear_slow_edit (BsSlowEdit *self)
{
  g_free ((char *) self->input.text);
}

BS_DEFINE_SHARED (BsSlowEdit, bs_slow_edit, clear_slow_edit)

gboolean
bs_slow_edit_overrides (const BsSlowEdit *self, const BsSlowEdit *earlier)
{
  return self->setting && bs_edit_equal (&self->edit, &earlier->edit);
}

gboolean
bs_slow_edit_apply (const BsSlowEdit *self, BsChange *change, GError **error)
{
  if (count_classes (change->base) < self->n_classes)
    return bs_fail (error, _ ("The point was not added, because a class was removed meanwhile."));
  change->input = self->input;
  return bs_edit_apply (&self->edit, change, error);
}

static void
merge_number (double before, double after, double *now)
{
  if (after != before && !(isnan (after) && isnan (before)))
    *now = after;
}

void
bs_slow_edit_merge_view (const BsSlowEdit *self, const BsView *edited, BsView *view)
{
  const BsView *before = &self->view;
  guint32 switched = before->panels ^ edited->panels;

  view->panels = (view->panels & ~switched) | (edited->panels & switched);
  for (guint i = 0; i < G_N_ELEMENTS (view->zoom); i++)
    {
      merge_number (before->zoom[i].low, edited->zoom[i].low, &view->zoom[i].low);
      merge_number (before->zoom[i].high, edited->zoom[i].high, &view->zoom[i].high);
    }
  for (guint i = 0; i < BS_MAX_FEATURES; i++)
    merge_number (before->probe[i], edited->probe[i], &view->probe[i]);
  for (guint i = 0; i < BS_MAX_OPTIONS; i++)
    merge_number (before->options[i], edited->options[i], &view->options[i]);
}
