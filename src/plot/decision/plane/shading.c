/* The plane as an image: the posteriors as blended colour, or the density of errors. */
#include "math/decide/space/raster.h"
#include "plot/decision/panels.h"
#include "plot/decision/plane/layers.h"

#define CELL 3.0 /* Pixels. */
#define COARSE_CELL 5.0
/* Cells times components: in a moving picture, a still one and an export. */
#define MAX_MOVING_WORK 1.5e6
#define MAX_STILL_WORK 4e6
#define MAX_WORK 1e8

/* Premultiplied, from 0 to 255. */
typedef struct
{
  float alpha, red, green, blue;
} Ink;

static Ink
ink_of (const BsPlane *self, int colour, double opacity)
{
  BsRgb rgb = bs_canvas_colour (self->canvas, colour);
  double alpha = 255 * opacity;

  return (Ink){ (float) alpha, (float) (alpha * rgb.red), (float) (alpha * rgb.green), (float) (alpha * rgb.blue) };
}

static guint32
blend (const Ink *inks, const float *shares, guint n)
{
  Ink sum = { 0.5F, 0.5F, 0.5F, 0.5F };

  for (guint k = 0; k < n; k++)
    sum = (Ink){ sum.alpha + shares[k] * inks[k].alpha, sum.red + shares[k] * inks[k].red,
                 sum.green + shares[k] * inks[k].green, sum.blue + shares[k] * inks[k].blue };
  return (guint32) sum.alpha << 24 | (guint32) sum.red << 16 | (guint32) sum.green << 8 | (guint32) sum.blue;
}

static void
fill_posteriors (const BsPlane *self, const BsRaster *raster, guint32 *cells, gsize n_cells)
{
  gboolean grey = self->canvas->style.theme == BS_THEME_PRINT;
  guint n = self->classes->n;
  Ink inks[BS_MAX_CLASSES];

  for (int k = 0; k < (int) n; k++)
    inks[k] = ink_of (self, k, grey ? 2.6 * bs_plane_tint (self, k) : 0.34);
  for (gsize i = 0; i < n_cells; i++)
    cells[i] = blend (inks, raster->posteriors + i * n, n);
}

static void
fill_errors (const BsPlane *self, const BsRaster *raster, guint32 *cells, gsize n_cells)
{
  Ink ink = ink_of (self, BS_ALERT, self->canvas->style.theme == BS_THEME_PRINT ? 0.6 : 0.8);

  for (gsize i = 0; i < n_cells; i++)
    cells[i] = blend (&ink, raster->errors + i, 1);
}

/* The raster's posteriors are those under the rule's own weights. */
static void
fill_regions (const BsPlane *self, const BsRaster *raster, guint32 *cells, gsize n_cells)
{
  const BsWeights *weights = &self->results->decider->weights;

  for (gsize i = 0; i < n_cells; i++)
    {
      BsJoint joint;

      for (guint k = 0; k < weights->n; k++)
        joint.log[k] = logf (raster->posteriors[i * weights->n + k]);
      bs_joint_normalise (&joint, weights->n);

      int action = bs_joint_action (&joint, weights);
      Ink ink = ink_of (self, bs_action_colour (action), bs_plane_tint (self, action));
      cells[i] = blend (&ink, (float[]){ 1 }, 1);
    }
}

static double
cell_size (const BsPlane *self)
{
  gboolean live = self->canvas->style.interactive, hurried = live && (self->canvas->dragging || !self->outlines);
  double work = self->axes.area.width * self->axes.area.height * self->n_components;

  return fmax (hurried ? COARSE_CELL : CELL, sqrt (work
                                                   / (hurried ? MAX_MOVING_WORK
                                                      : live  ? MAX_STILL_WORK
                                                              : MAX_WORK)));
}

void
bs_plane_shade (const BsPlane *self, BsShading shading)
{
  static void (*const fill[]) (const BsPlane *, const BsRaster *, guint32 *, gsize) = {
    [BS_SHADING_REGIONS] = fill_regions,
    [BS_SHADING_POSTERIOR] = fill_posteriors,
    [BS_SHADING_ERROR] = fill_errors,
  };
  const BsClasses *weighed = &self->results->decider->weighed;
  BsViewport viewport = bs_plane_viewport (self, cell_size (self));
  g_autoptr (BsRaster) raster =
      bs_raster_new (shading == BS_SHADING_REGIONS ? weighed : self->classes, weighed, &viewport);
  gsize n = (gsize) viewport.width * viewport.height;
  guint32 *cells = g_new (guint32, n);

  fill[shading](self, raster, cells, n);
  bs_canvas_tag (self->canvas, shading == BS_SHADING_ERROR ? BS_LAYER_ERRORS : BS_LAYER_REGIONS, "shading");
  bs_canvas_add (self->canvas,
                 (BsMark){ BS_MARK_IMAGE, .box = self->axes.area, .cells = g_bytes_new_take (cells, n * sizeof *cells),
                           .columns = (int) viewport.width },
                 NULL, 0);
}
