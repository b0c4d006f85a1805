/* The sweep runs there and back, with a rest at each end. A strip under the figure shows the slider. */
#include "plot/publish/gif-writer.h"

#include "plot/painter.h"
#include "plot/paths.h"
#include "plot/publish/quantiser.h"
#include "plot/text.h"

#include <cgif.h>

/* In hundredths of a second. */
#define SWEEP_TIME 400
#define LONGEST_FRAME 60
#define REST 100

#define STRIP_HEIGHT 36
#define MARGIN 20.0
#define PALETTE_FRAMES 3

typedef struct
{
  const BsFrames *frames;
  BsExport figure; /* Above the strip. */
  int strip_height;
  BsCanvas *canvas, *strip;
  cairo_surface_t *image;
} Painting;

static void
clear_painting (Painting *self)
{
  bs_canvas_free (self->canvas);
  bs_canvas_free (self->strip);
  cairo_surface_destroy (self->image);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Painting, clear_painting)

static void
build_strip (const Painting *self, guint index)
{
  BsCanvas *canvas = self->strip;
  BsStyle style = self->canvas->style;
  g_autofree char *value = bs_frames_describe (self->frames, index);

  style.zoom = (double) self->strip_height / STRIP_HEIGHT;
  bs_canvas_begin (canvas, self->figure.width, self->strip_height, &style);
  bs_canvas_tag (canvas, BS_LAYER_GUIDES, "slider");

  double width = canvas->page.width, y = 0.45 * STRIP_HEIGHT;
  BsPoint left = { 0.55 * width, y }, right = { width - MARGIN, y };
  BsPoint knob = { left.x + (right.x - left.x) * index / (self->frames->values->len - 1), y };
  BsRect title = bs_text_draw (canvas, self->frames->title, (BsFont){ BS_INK, 16, .width = 0.38 * width - MARGIN },
                               MARGIN, y, 0, 0.5);

  bs_text_draw (canvas, value, (BsFont){ BS_INK, 16, TRUE }, title.x + title.width + 10, y, 0, 0.5);
  bs_draw_rule (canvas, left, right, (BsPen){ BS_FAINT, 4 });
  bs_draw_marker (canvas, knob, BS_MARKER_DOT, 7, BS_INK, TRUE);
}

static const guint32 *
paint_frame (const Painting *self, guint index)
{
  cairo_t *cr = cairo_create (self->image);

  bs_export_build (&self->figure, self->canvas, &g_array_index (self->frames->scenes, BsScene, index));
  build_strip (self, index);
  cairo_scale (cr, self->figure.scale, self->figure.scale);
  bs_paint (self->canvas, cr);
  cairo_translate (cr, 0, self->figure.height);
  self->strip->style.transparent = TRUE;
  bs_paint (self->strip, cr);
  cairo_destroy (cr);
  cairo_surface_flush (self->image);
  return (const guint32 *) cairo_image_surface_get_data (self->image);
}

static int
append (void *bytes, const uint8_t *data, const size_t length)
{
  g_byte_array_append (bytes, data, length);
  return 0;
}

/* One frame is encoded while the next is painted. */
typedef struct
{
  const Painting *painting;
  BsQuantiser *quantiser;
  CGIF *gif;
  gsize size;
  guint step, last;           /* The frame that is painted, counted there and back; and the sweep's last. */
  guint8 *painted[2], *shown; /* Palette indices: of even and odd steps, and of what the frames so far leave. */
} Film;

/* cgif would compare the colours of the pixels one by one, which takes longer than painting them. */
static void
encode_frame (const Film *self, guint step)
{
  guint8 *indices = self->painted[step % 2], *shown = self->shown, clear = (guint8) self->quantiser->size;

  for (gsize i = 0, size = self->size; i < size; i++)
    {
      guint8 index = indices[i];

      indices[i] = step && index == shown[i] ? clear : index;
      shown[i] = index;
    }
  cgif_addframe (self->gif, &(CGIF_FrameConfig){
                                .pImageData = indices,
                                .attrFlags = step ? CGIF_FRAME_ATTR_HAS_SET_TRANS : 0,
                                .transIndex = clear,
                                .genFlags = CGIF_FRAME_GEN_USE_DIFF_WINDOW,
                                .delay = step % self->last ? MIN (SWEEP_TIME / self->last, LONGEST_FRAME) : REST });
}

static void
advance (guint task, gpointer data)
{
  const Film *self = data;
  guint step = self->step;

  if (task == 0 && step < 2 * self->last)
    bs_quantiser_map (self->quantiser, paint_frame (self->painting, MIN (step, 2 * self->last - step)), self->size,
                      self->painted[step % 2]);
  else if (task == 1 && step > 0)
    encode_frame (self, step - 1);
}

GBytes *
bs_gif_write (const BsFrames *frames, const BsExport *export, GError **error)
{
  int width = (int) round (export->width * export->scale), height = (int) round (export->height * export->scale);
  double zoom = export->style.zoom > 0 ? export->style.zoom : 1;
  g_auto (Painting) self = { frames, *export, (int) fmin (STRIP_HEIGHT * zoom, export->height / 8.0) };
  g_auto (BsQuantiser) quantiser = bs_quantiser_new ();
  gsize size = (gsize) width * height;
  guint last = frames->scenes->len - 1;

  self.figure.height -= self.strip_height;
  self.figure.style.transparent = FALSE;
  self.canvas = bs_frames_new_canvas (frames, &self.figure);
  self.strip = bs_canvas_new ();
  self.image = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, width, height);
  if (!bs_export_check_status (cairo_surface_status (self.image), error))
    return NULL;
  for (guint i = 0; i < PALETTE_FRAMES; i++)
    bs_quantiser_count (&quantiser, paint_frame (&self, i * last / (PALETTE_FRAMES - 1)), size);
  bs_quantiser_choose (&quantiser);

  g_autoptr (GByteArray) bytes = g_byte_array_new ();
  g_autofree guint8 *indices = g_malloc (3 * size);
  CGIF *gif = cgif_newgif (&(CGIF_Config){ .pGlobalPalette = quantiser.palette[0],
                                           .numGlobalPaletteEntries = quantiser.size + 1,
                                           .attrFlags = CGIF_ATTR_IS_ANIMATED,
                                           .numLoops = CGIF_INFINITE_LOOP,
                                           .width = width,
                                           .height = height,
                                           .pWriteFn = append,
                                           .pContext = bytes });
  Film film = { &self, &quantiser, gif, size, 0, last, { indices, indices + size }, indices + 2 * size };
  gboolean going = TRUE;
  for (; gif && going && film.step <= 2 * last; film.step++)
    {
      bs_parallel_for (2, advance, &film);
      going = bs_frames_report (frames, (double) film.step / (2 * last), error);
    }

  /* Writing cannot fail, which leaves the encoder only memory to lack. */
  gboolean whole = gif && cgif_close (gif) == CGIF_OK;
  if (!going || !bs_export_check_status (whole ? CAIRO_STATUS_SUCCESS : CAIRO_STATUS_NO_MEMORY, error))
    return NULL;
  return g_byte_array_free_to_bytes (g_steal_pointer (&bytes));
}
