#include "widgets/glider.h"

#include "model/lesson.h"

#include <adwaita.h>

#define GLIDE_US 700000.0

void
bs_glider_clear (BsGlider *self)
{
  g_clear_pointer (&self->shown, bs_solution_unref);
  g_clear_pointer (&self->glide, bs_glide_free);
}

static BsDocument *
passing_document_new (const BsGlide *glide, double time)
{
  BsView view;
  g_autoptr (BsProblem) problem = bs_glide_at (glide, adw_easing_ease (ADW_EASE_IN_OUT_SINE, time), &view);

  return bs_document_new (problem, &view);
}

BsDocument *
bs_glider_advance (BsGlider *self, BsDocument *document, GtkWidget *widget)
{
  GdkFrameClock *clock = gtk_widget_get_frame_clock (widget);
  gint64 now = clock ? gdk_frame_clock_get_frame_time (clock) : 0;
  BsScene scene = bs_document_get_scene (document);

  /* A glide that is cut short hands over to the next where it stands. */
  if (self->shown && bs_lesson_step_id (self->shown->problem) != bs_lesson_step_id (scene.solution->problem))
    {
      g_clear_pointer (&self->glide, bs_glide_free);
      if (clock && adw_get_enable_animations (widget))
        self->glide = bs_glide_new (&(BsScene){ self->shown, self->view }, &scene);
      self->start = now;
    }

  double time = (double) (now - self->start) / GLIDE_US;
  if (time >= 1)
    g_clear_pointer (&self->glide, bs_glide_free);

  BsDocument *shown = self->glide ? passing_document_new (self->glide, time) : g_object_ref (document);
  scene = bs_document_get_scene (shown);
  bs_solution_unref (self->shown);
  self->shown = bs_solution_ref (scene.solution);
  self->view = scene.view;
  return shown;
}
