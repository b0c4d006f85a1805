/* Figures drawn off the main thread: exports, copies, previews and thumbnails. */
#pragma once

#include "model/job.h"
#include "plot/publish/publish.h"

#include <gtk/gtk.h>

typedef struct
{
  const BsProblem *problem;
  BsScene scene; /* A solution that is pending or NULL is worked out first. */
  BsExport export;
  GFile *file; /* Where to write the result. May be NULL. */
  BsSweep sweep;
  gboolean every_step;
} BsRender;

/* Gets the bytes or an error. */
typedef void (*BsRenderFunc) (GtkWidget *owner, const BsRender *render, GBytes *bytes, const GError *error);

/* `done` is not called if the work was cancelled or `owner` is gone. `slot` is as for bs_job_start. */
void bs_render_start (const BsRender *render, gpointer owner, BsJob **slot, BsRenderFunc done);

/* Shows a PNG in a picture. */
void bs_picture_show_png (GtkPicture *picture, GBytes *png);
