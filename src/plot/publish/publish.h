/* A document as a file in any format: a figure, its curves, the steps of a lesson, or a sweep of a slider. */
#pragma once

#include "model/sliders.h"
#include "plot/export.h"

typedef struct
{
  BsExport export;
  BsSweep sweep;       /* For HTML, and needed for GIF. The steps that lack its slider stay still. */
  gboolean every_step; /* In a format that has pages. */
} BsPublishing;

GBytes *bs_publish (const BsPublishing *self, const BsScene *scene, BsProgress *progress, GError **error);
