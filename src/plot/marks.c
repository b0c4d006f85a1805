#include "plot/marks.h"

#define MARKER_REACH 1.45 /* In radii: to the furthest corner of any marker. */

void
bs_mark_clear (BsMark *self)
{
  g_clear_object (&self->layout);
  g_bytes_unref (self->cells);
  g_free (self->text);
  g_free (self->data);
  g_free (self->points);
}

GArray *
bs_marks_new (void)
{
  GArray *marks = g_array_new (FALSE, FALSE, sizeof (BsMark));

  g_array_set_clear_func (marks, (GDestroyNotify) bs_mark_clear);
  return marks;
}

double
bs_mark_reach (const BsMark *self)
{
  return self->pen.width / 2 + MARKER_REACH * self->radius;
}

/* Glyphs may stand out of their box. */
static double
overhang (PangoLayout *layout)
{
  PangoRectangle ink, box;

  pango_layout_get_pixel_extents (layout, &ink, &box);

  int before = MAX (box.x - ink.x, box.y - ink.y);
  int after = MAX (ink.x + ink.width - box.x - box.width, ink.y + ink.height - box.y - box.height);
  return MAX (MAX (before, after), 0) + 1;
}

BsRect
bs_mark_find_bounds (const BsMark *self)
{
  BsPoint low = { INFINITY, INFINITY }, high = { -INFINITY, -INFINITY };

  for (guint i = 0; i < self->n_points; i++)
    {
      BsPoint p = self->points[i];

      if (isnan (p.x))
        continue;
      low = (BsPoint){ MIN (low.x, p.x), MIN (low.y, p.y) };
      high = (BsPoint){ MAX (high.x, p.x), MAX (high.y, p.y) };
    }
  if (low.x <= high.x)
    return bs_rect_inset ((BsRect){ low.x, low.y, high.x - low.x, high.y - low.y }, -bs_mark_reach (self));
  return self->layout ? bs_rect_inset (self->box, -overhang (self->layout)) : self->box;
}

BsPoint
bs_mark_nearest (const BsMark *self, BsPoint point)
{
  BsPoint nearest = { INFINITY, INFINITY };
  double least = INFINITY;

  for (guint i = 1; i < self->n_points; i++)
    {
      BsPoint from = self->points[i - 1], to = self->points[i];
      double dx = to.x - from.x, dy = to.y - from.y;
      double along = fmin (fmax (((point.x - from.x) * dx + (point.y - from.y) * dy) / (dx * dx + dy * dy), 0), 1);
      BsPoint near = { from.x + along * dx, from.y + along * dy };
      double square = (near.x - point.x) * (near.x - point.x) + (near.y - point.y) * (near.y - point.y);

      if (square < least)
        {
          least = square;
          nearest = near;
        }
    }
  return nearest;
}

void
bs_mark_walk (const BsMark *self, double stride, BsStepFunc func, gpointer data)
{
  double travelled = 0;

  for (guint i = 1; i < self->n_points; i++)
    {
      BsPoint from = self->points[i - 1], to = self->points[i];
      double length = hypot (to.x - from.x, to.y - from.y);
      BsPoint way = { (to.x - from.x) / length, (to.y - from.y) / length };

      for (travelled += isnan (length) ? 0 : length; travelled > stride;)
        {
          travelled -= stride;
          func ((BsPoint){ to.x - travelled * way.x, to.y - travelled * way.y }, way, data);
        }
    }
}

BsRect
bs_rect_take_top (BsRect *self, double height)
{
  BsRect strip = { self->x, self->y, self->width, CLAMP (height, 0, self->height) };

  self->y += strip.height;
  self->height -= strip.height;
  return strip;
}

BsRect
bs_rect_take_bottom (BsRect *self, double height)
{
  height = CLAMP (height, 0, self->height);
  self->height -= height;
  return (BsRect){ self->x, self->y + self->height, self->width, height };
}

BsRect
bs_rect_take_right (BsRect *self, double width)
{
  width = CLAMP (width, 0, self->width);
  self->width -= width;
  return (BsRect){ self->x + self->width, self->y, width, self->height };
}

BsRect
bs_rect_inset (BsRect self, double by)
{
  return (BsRect){ self.x + by, self.y + by, fmax (self.width - 2 * by, 0), fmax (self.height - 2 * by, 0) };
}

BsRect
bs_rect_grow (BsRect self, double across, double down)
{
  return (BsRect){ self.x - across, self.y - down, self.width + 2 * across, self.height + 2 * down };
}

BsPoint
bs_rect_nearest (BsRect self, BsPoint point)
{
  return (BsPoint){ CLAMP (point.x, self.x, self.x + self.width), CLAMP (point.y, self.y, self.y + self.height) };
}

gboolean
bs_rect_holds (BsRect self, BsRect inner)
{
  return bs_rect_contains (self, (BsPoint){ inner.x, inner.y })
         && bs_rect_contains (self, (BsPoint){ inner.x + inner.width, inner.y + inner.height });
}

gboolean
bs_rect_equal (BsRect a, BsRect b)
{
  return a.x == b.x && a.y == b.y && a.width == b.width && a.height == b.height;
}
