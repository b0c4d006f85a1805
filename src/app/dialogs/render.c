#include "app/dialogs/render.h"

#include "io/file.h"

typedef struct
{
  BsRender render;
  BsProblem *problem;
  BsSolution *solution;
  char *slider;
  GtkWidget *owner; /* Weak. */
  BsRenderFunc done;
  GBytes *bytes;
} Job;

static gboolean
render_job (gpointer data, BsProgress *progress, GError **error)
{
  Job *job = data;
  BsRender *render = &job->render;

  if (!job->solution || job->solution->pending)
    {
      g_autoptr (BsSolution) quick = job->solution;

      job->solution = bs_problem_solve (job->problem, &(BsSolveRequest){ &render->scene.view, quick, FALSE, progress });
    }
  if (bs_progress_cancelled (progress))
    return FALSE;
  render->scene.solution = job->solution;
  job->bytes = bs_publish (&(BsPublishing){ render->export, render->sweep, render->every_step }, &render->scene,
                           progress, error);
  return job->bytes && !bs_progress_cancelled (progress)
         && (!render->file
             || bs_file_write (g_file_peek_path (render->file), job->bytes, progress->cancellable, error));
}

static void
on_rendered (gpointer data, const GError *error)
{
  Job *job = data;

  if (job->owner)
    job->done (job->owner, &job->render, job->bytes, error);
}

static void
free_job (gpointer data)
{
  Job *job = data;

  g_clear_weak_pointer (&job->owner);
  g_clear_object (&job->render.file);
  g_bytes_unref (job->bytes);
  g_free (job->slider);
  bs_solution_unref (job->solution);
  bs_problem_unref (job->problem);
  g_free (job);
}

void
bs_render_start (const BsRender *render, gpointer owner, BsJob **slot, BsRenderFunc done)
{
  static const BsJobType type = { render_job, on_rendered, free_job };
  Job *job = g_new0 (Job, 1);

  job->render = *render;
  job->render.file = render->file ? g_object_ref (render->file) : NULL;
  job->problem = bs_problem_ref (render->problem);
  job->solution = bs_solution_ref (render->scene.solution);
  job->render.sweep.name = job->slider = g_strdup (render->sweep.name);
  job->done = done;
  g_set_weak_pointer (&job->owner, owner);
  bs_job_start (slot, &type, job);
}

void
bs_picture_show_png (GtkPicture *picture, GBytes *png)
{
  g_autoptr (GdkTexture) texture = png ? gdk_texture_new_from_bytes (png, NULL) : NULL;

  gtk_picture_set_paintable (picture, GDK_PAINTABLE (texture));
}
