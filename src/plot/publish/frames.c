#include "plot/publish/frames.h"

#include "model/numbers.h"

#define SOLVING_SHARE 0.4

static void
clear_scene (gpointer scene)
{
  bs_solution_unref ((BsSolution *) ((BsScene *) scene)->solution);
}

GArray *
bs_scenes_new (void)
{
  GArray *scenes = g_array_new (FALSE, FALSE, sizeof (BsScene));

  g_array_set_clear_func (scenes, clear_scene);
  return scenes;
}

void
bs_frames_free (BsFrames *self)
{
  g_array_unref (self->scenes);
  g_clear_pointer (&self->values, g_array_unref);
  g_free (self->title);
  g_free (self);
}

static gboolean
report (const BsFrames *self, double fraction, GError **error)
{
  return bs_export_report (self->progress, self->share.low + fraction * (self->share.high - self->share.low), error);
}

gboolean
bs_frames_report (const BsFrames *self, double fraction, GError **error)
{
  return report (self, SOLVING_SHARE + (1 - SOLVING_SHARE) * fraction, error);
}

static gboolean
solve_frames (BsFrames *self, const BsScene *scene, const BsControl *slider, GError **error)
{
  const double *values = (const double *) self->values->data;

  for (guint i = 0; i < self->values->len; i++)
    {
      BsScene frame = *scene;
      g_autoptr (BsProblem) problem = bs_slider_set (scene, slider->name, values[i], &frame.view, error);

      if (!problem)
        return FALSE;
      frame.solution = bs_export_solve (problem, &frame.view, scene->solution, FALSE, self->progress);
      g_array_append_val (self->scenes, frame);
      if (fabs (values[i] - slider->value) < fabs (values[self->nearest] - slider->value))
        self->nearest = i;
      if (!report (self, SOLVING_SHARE * (i + 1) / self->values->len, error))
        return FALSE;
    }
  return TRUE;
}

BsFrames *
bs_frames_new (const BsScene *scene, const BsSweep *sweep, BsProgress *progress, BsRange share, GError **error)
{
  g_autoptr (BsFrames) self = g_new (BsFrames, 1);

  *self = (BsFrames){ bs_scenes_new (), .progress = progress, .share = share };
  if (!sweep->name)
    {
      bs_solution_ref (scene->solution);
      g_array_append_vals (self->scenes, scene, 1);
      return g_steal_pointer (&self);
    }

  if (!bs_sweep_check (sweep, scene, error))
    return NULL;

  g_autoptr (BsForm) sliders = bs_form_new_for_sliders (scene);
  const BsControl *slider = bs_slider_find (sliders, sweep->name, NULL);
  self->own = slider->value;
  self->title = g_strdup (slider->title);
  self->values = bs_sweep_values (sweep, slider);
  return solve_frames (self, scene, slider, error) ? g_steal_pointer (&self) : NULL;
}

BsCanvas *
bs_frames_new_canvas (const BsFrames *self, const BsExport *export)
{
  BsCanvas *canvas = bs_canvas_new ();

  canvas->sweeping = self->values != NULL;
  for (guint i = 0; canvas->sweeping && i < self->scenes->len && !bs_progress_cancelled (self->progress); i++)
    bs_export_build (export, canvas, &g_array_index (self->scenes, BsScene, i));
  return canvas;
}

char *
bs_frames_describe (const BsFrames *self, guint index)
{
  double value = g_array_index (self->values, double, index);
  int digits = g_array_index (self->scenes, BsScene, index).view.digits;

  return g_strdup (bs_format (value, value == self->own ? digits : BS_MAX_DIGITS).text);
}
