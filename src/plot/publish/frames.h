/* One problem, solved at each value of a sweep. */
#pragma once

#include "model/sliders.h"
#include "plot/export.h"

typedef struct
{
  GArray *scenes; /* Of BsScene. Without a sweep there is one. */
  GArray *values; /* These two are NULL without a sweep. */
  char *title;    /* The slider's. */
  double own;     /* Its value in the problem as it was. */
  guint nearest;  /* The frame nearest to that. */

  BsProgress *progress;
  BsRange share; /* Of the whole work's progress. */
} BsFrames;

/* An empty list of BsScene, which owns their solutions. */
GArray *bs_scenes_new (void);

/* Solves them, which takes the first part of `share`. A cancelled export is an error like any other. */
BsFrames *bs_frames_new (const BsScene *scene, const BsSweep *sweep, BsProgress *progress, BsRange share,
                         GError **error);
void bs_frames_free (BsFrames *self);
/* Records the fraction of the frames that are drawn. */
gboolean bs_frames_report (const BsFrames *self, double fraction, GError **error);

/* A canvas on which the axes and the layout suit every frame, and so hold still. */
BsCanvas *bs_frames_new_canvas (const BsFrames *self, const BsExport *export);
/* A frame's value as text. */
char *bs_frames_describe (const BsFrames *self, guint index);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BsFrames, bs_frames_free)
