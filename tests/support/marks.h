/* Comparing what a figure plots with a closed form. */
#pragma once

#include "model/view.h"
#include "support/close.h"
#include "support/drive.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_randist.h>

/* Where marks are found: the panel, the layer and the key. */
typedef struct
{
  const char *panel;
  BsLayer layer;
  const char *key;
} Place;

static inline double
normal_pdf (double x, double mean, double sd)
{
  return gsl_ran_gaussian_pdf (x - mean, sd);
}

static inline double
normal_cdf (double x, double mean, double sd)
{
  return gsl_cdf_gaussian_P (x - mean, sd);
}

static inline void
show_all_panels (BsDocument *document)
{
  BsView view = *bs_document_get_view (document);

  view.panels = bs_problem_panels (bs_document_get_problem (document));
  bs_document_set_view (document, &view);
}

/* The marks of a document with every panel that it can show. */
static inline BsCanvas *
build_all_panels (const char *json)
{
  g_autoptr (BsDocument) document = document_from_text (json);
  BsCanvas *canvas = bs_canvas_new ();

  show_all_panels (document);
  build_document (document, canvas);
  return canvas;
}

static inline const BsAxes *
find_axes (const BsCanvas *canvas, const char *panel)
{
  for (guint i = 0; i < canvas->panels->len; i++)
    if (g_str_equal (g_array_index (canvas->panels, BsAxes, i).key, panel))
      return &g_array_index (canvas->panels, BsAxes, i);
  g_error ("there is no panel “%s”", panel);
}

static inline const BsMark *
require_mark (const BsCanvas *canvas, Place place, BsMarkKind kind, guint nth)
{
  const BsMark *mark = find_mark (canvas, place.panel, place.layer, place.key, kind, nth);

  if (!mark || !mark->n_data)
    g_error ("the panel “%s” lacks mark %u of “%s”", place.panel, nth, place.key);
  return mark;
}

static inline void
assert_point (const BsCanvas *canvas, Place place, guint nth, double x, double y, double tolerance)
{
  BsPoint at = require_mark (canvas, place, BS_MARK_POINTS, nth)->data[0];

  if (!(fabs (at.x - x) <= tolerance && fabs (at.y - y) <= tolerance))
    g_error ("%s, %s: at %.12g, %.12g, expected %.12g, %.12g", place.panel, place.key, at.x, at.y, x, y);
}

/* Every point lies on y = height (x), unless that is not finite. So does what is painted, to within a pixel. */
static inline void
assert_curve (const BsCanvas *canvas, Place place, double (*height) (double x), double tolerance)
{
  const BsMark *mark = require_mark (canvas, place, BS_MARK_LINE, 0);
  const BsAxes *axes = find_axes (canvas, place.panel);
  guint n_checked = 0, n_painted = 0;

  for (const BsPoint *at = mark->data; at < mark->data + mark->n_data; at++)
    {
      if (isfinite (height (at->x)) && !(fabs (at->y - height (at->x)) <= tolerance))
        g_error ("%s, %s: %.12g at %.12g, expected %.12g", place.panel, place.key, at->y, at->x, height (at->x));
      n_checked += isfinite (height (at->x)) != 0;
    }
  for (const BsPoint *at = mark->points; at < mark->points + mark->n_points; at++)
    {
      BsRect area = axes->area;
      BsRange across = axes->x.range, up = axes->y.range;
      double x = across.low + (across.high - across.low) * (at->x - area.x) / area.width;
      double y = area.y + area.height * (up.high - height (x)) / (up.high - up.low);

      if (!bs_rect_contains (bs_rect_inset (area, -0.5), *at) || !isfinite (y))
        continue;
      if (fabs (y - at->y) > 1)
        g_error ("%s, %s: painted %g pixels off at %g", place.panel, place.key, y - at->y, x);
      n_painted++;
    }
  g_assert_cmpuint (n_checked, >=, 2);
  if (mark->n_data > 2)
    g_assert_cmpuint (n_painted, >=, 2);
}

/* In the panel's units, by the shoelace formula. */
static inline double
area_of (const BsMark *mark)
{
  double twice = 0;

  for (guint i = 0; i < mark->n_data; i++)
    {
      BsPoint a = mark->data[i], b = mark->data[(i + 1) % mark->n_data];

      twice += a.x * b.y - b.x * a.y;
    }
  return fabs (twice) / 2;
}

static inline BsRange
width_of (const BsMark *mark)
{
  BsRange range = { INFINITY, -INFINITY };

  for (guint i = 0; i < mark->n_data; i++)
    range = (BsRange){ fmin (range.low, mark->data[i].x), fmax (range.high, mark->data[i].x) };
  return range;
}

/* The outline of a band runs along centre ± reach, and on both sides. */
static inline void
assert_band (const BsCanvas *canvas, Place place, double (*centre) (double x), double (*reach) (double x),
             double tolerance)
{
  const BsMark *mark = require_mark (canvas, place, BS_MARK_AREA, 0);
  guint n_above = 0;

  for (const BsPoint *at = mark->data; at < mark->data + mark->n_data; at++)
    {
      assert_close (fabs (at->y - centre (at->x)), reach (at->x), tolerance);
      n_above += at->y > centre (at->x);
    }
  g_assert_cmpuint (2 * n_above, ==, mark->n_data);
}
