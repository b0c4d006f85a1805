#include "app/render.h"

#include "app/work.h"
#include "cli/export.h"
#include "io/file.h"

typedef struct
{
  BsRender render;
  BsProblem *problem;
  BsSolution *solution, *ghost;
  BsProgress progress;
  GtkWidget *owner; /* Weak. */
  BsRenderFunc done;
  GBytes *bytes;
} Job;

static void
finish_solution (Job *job, const BsProblem *problem, BsSolution **solution)
{
  if (*solution && !(*solution)->pending)
    return;

  g_autoptr (BsSolution) quick = *solution;
  *solution = bs_problem_solve (problem, &(BsSolveJob){ &job->render.scene.view, quick, FALSE, &job->progress });
}

static gboolean
render_job (gpointer data, GError **error)
{
  Job *job = data;
  BsRender *render = &job->render;

  finish_solution (job, job->problem, &job->solution);
  if (job->ghost)
    finish_solution (job, job->ghost->problem, &job->ghost);
  if (g_cancellable_set_error_if_cancelled (job->progress.cancellable, error))
    return FALSE;
  render->scene.solution = job->solution;
  render->scene.ghost = job->ghost;
  job->bytes = bs_export_bytes (&render->export, &render->scene, error);
  return job->bytes && !g_cancellable_set_error_if_cancelled (job->progress.cancellable, error)
         && (!render->file || bs_file_write (g_file_peek_path (render->file), job->bytes, error));
}

static void
on_rendered (gpointer data, const GError *error)
{
  Job *job = data;

  if (job->owner && !bs_progress_cancelled (&job->progress))
    job->done (job->owner, &job->render, job->bytes, error);
  g_clear_weak_pointer (&job->owner);
  g_clear_object (&job->render.file);
  g_object_unref (job->progress.cancellable);
  g_bytes_unref (job->bytes);
  bs_solution_unref (job->solution);
  bs_solution_unref (job->ghost);
  bs_problem_unref (job->problem);
  g_free (job);
}

void
bs_render_start (const BsRender *render, gpointer owner, GCancellable *cancellable, BsRenderFunc done)
{
  Job *job = g_new0 (Job, 1);

  job->render = *render;
  job->render.file = render->file ? g_object_ref (render->file) : NULL;
  job->problem = bs_problem_ref (render->problem);
  job->solution = bs_solution_ref (render->scene.solution);
  job->ghost = bs_solution_ref (render->scene.ghost);
  job->progress.cancellable = cancellable ? g_object_ref (cancellable) : g_cancellable_new ();
  job->done = done;
  g_set_weak_pointer (&job->owner, owner);
  bs_work_start (job, render_job, on_rendered);
}

void
bs_picture_show_png (GtkPicture *picture, GBytes *png)
{
  g_autoptr (GdkTexture) texture = png ? gdk_texture_new_from_bytes (png, NULL) : NULL;

  gtk_picture_set_paintable (picture, GDK_PAINTABLE (texture));
}
