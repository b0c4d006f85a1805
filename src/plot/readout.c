#include "plot/readout.h"

#include "model/numbers.h"
#include "model/sliders.h"

#define NUDGE 8.0 /* Pixels. */
#define MAX_READ_OUT 3

static void
add_changed (GPtrArray *names, const BsScene *scene, const BsProblem *problem, const BsView *view)
{
  g_autoptr (BsSolution) solution =
      bs_problem_solve (problem, &(BsSolveRequest){ view, scene->solution, TRUE, .figure_only = TRUE });
  g_autoptr (BsForm) before = bs_form_new_for_sliders (scene);
  g_autoptr (BsForm) after = bs_form_new_for_sliders (&(BsScene){ solution, *view });

  for (guint i = 0; i < after->controls->len && names->len < MAX_READ_OUT; i++)
    {
      const BsControl *moved = after->controls->pdata[i], *old = bs_slider_find (before, moved->name, NULL);

      if (old && !moved->derived && moved->value != old->value)
        g_ptr_array_add (names, g_strdup (moved->name));
    }
}

GStrv
bs_handle_find_sliders (const BsHandle *handle, const BsScene *scene)
{
  GPtrArray *names = g_ptr_array_new ();
  BsChange change = { scene->solution->problem, scene->solution, scene->view,
                      .input = bs_handle_input (handle, (BsPoint){ NUDGE, NUDGE }) };

  if (!handle->edit.slow && bs_edit_apply (&handle->edit, &change, NULL) && change.result)
    add_changed (names, scene, change.result, &change.view);
  bs_problem_unref (change.result);
  g_ptr_array_add (names, NULL);
  return (GStrv) g_ptr_array_free (names, FALSE);
}

static BsDigits
format_place (const BsAxis *axis, double place)
{
  return bs_format_position (bs_axis_to_user (axis, place),
                             bs_axis_to_user (axis, axis->range.high) - bs_axis_to_user (axis, axis->range.low), 4);
}

char *
bs_handle_describe (const BsHandle *handle)
{
  BsDigits across = format_place (&handle->axes.x, handle->x), up = format_place (&handle->axes.y, handle->y);

  return handle->moves == BS_MOVES_FREELY
             ? g_strdup_printf ("%s: %s; %s", handle->name, across.text, up.text)
             : g_strdup_printf ("%s: %s", handle->name, handle->moves == BS_MOVES_UP ? up.text : across.text);
}

char *
bs_handle_read_out (const BsHandle *handle, char *const *names, const BsScene *scene)
{
  g_autoptr (BsForm) sliders = bs_form_new_for_sliders (scene);
  g_autoptr (GString) text = g_string_new (NULL);

  for (; *names; names++)
    {
      const BsControl *slider = bs_slider_find (sliders, *names, NULL);

      if (slider)
        g_string_append_printf (text, "%s%s = %s", text->len ? BS_HEADLINE_SEPARATOR : "", slider->title,
                                bs_format (slider->value, scene->view.digits).text);
    }
  return text->len ? g_strdup (text->str) : bs_handle_describe (handle);
}
