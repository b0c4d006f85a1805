#include "plot/publish/publish.h"

#include "model/lesson.h"
#include "plot/curve-table.h"
#include "plot/publish/gif-writer.h"
#include "plot/publish/html-writer.h"

static GArray *
solve_steps (const BsScene *shown, gboolean every_step, gboolean with_working, BsProgress *progress)
{
  const BsProblem *problem = shown->solution->problem;
  GArray *scenes = bs_scenes_new ();

  for (guint i = 0; i < MAX (bs_lesson_count (problem), 1) && !bs_progress_cancelled (progress); i++)
    {
      BsScene scene = *shown;

      if (i == problem->step)
        bs_solution_ref (scene.solution);
      else if (every_step)
        {
          g_autoptr (BsProblem) step = bs_lesson_turn (problem, &scene.view, i);

          scene.solution = bs_export_solve (step, &scene.view, NULL, with_working, progress);
        }
      else
        continue;
      g_array_append_val (scenes, scene);
    }
  return scenes;
}

static gboolean
has_slider (const BsScene *scene, const char *name, GError **error)
{
  g_autoptr (BsForm) sliders = bs_form_new_for_sliders (scene);

  return bs_slider_find (sliders, name, error) != NULL;
}

static GBytes *
write_html (const BsPublishing *self, const BsScene *scenes, guint n, BsProgress *progress, GError **error)
{
  g_autoptr (BsHtml) html = bs_html_new (&self->export, scenes->solution->problem->title);
  gboolean swept = !self->sweep.name;

  for (guint i = 0; i < n; i++)
    {
      BsSweep sweep = { NULL, self->sweep.from, self->sweep.to, .with_own = TRUE };

      if (self->sweep.name && has_slider (&scenes[i], self->sweep.name, NULL))
        sweep.name = self->sweep.name;

      g_autoptr (BsFrames) frames =
          bs_frames_new (&scenes[i], &sweep, progress, (BsRange){ (double) i / n, (i + 1.0) / n }, error);
      if (!frames || !bs_html_add_step (html, frames, error))
        {
          if (n > 1)
            g_prefix_error (error, _ ("step %u: "), i + 1);
          return NULL;
        }
      swept |= sweep.name != NULL;
    }
  return swept || has_slider (scenes, self->sweep.name, error) ? bs_html_finish (html) : NULL;
}

static GBytes *
write_gif (const BsPublishing *self, const BsScene *scene, BsProgress *progress, GError **error)
{
  g_return_val_if_fail (self->sweep.name, NULL);

  g_autoptr (BsFrames) frames = bs_frames_new (scene, &self->sweep, progress, (BsRange){ 0, 1 }, error);
  return frames ? bs_gif_write (frames, &self->export, error) : NULL;
}

GBytes *
bs_publish (const BsPublishing *self, const BsScene *scene, BsProgress *progress, GError **error)
{
  BsFormat format = self->export.format;

  if (format == BS_FORMAT_CSV)
    return bs_curve_table_write (&self->export, scene, error);
  if (!bs_export_check (&self->export, error))
    return NULL;
  if (format == BS_FORMAT_GIF)
    return write_gif (self, scene, progress, error);

  g_autoptr (GArray) steps =
      solve_steps (scene, self->every_step && bs_format_has_pages (format), self->export.style.with_working, progress);
  const BsScene *scenes = (const BsScene *) steps->data;
  if (!bs_export_report (progress, 0, error))
    return NULL;
  if (format == BS_FORMAT_HTML)
    return write_html (self, scenes, steps->len, progress, error);

  g_autoptr (BsCanvas) canvas = bs_canvas_new ();
  return bs_export_draw (&self->export, canvas, scenes, steps->len, progress, error);
}
