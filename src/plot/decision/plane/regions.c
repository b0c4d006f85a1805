/* The regions in the plane: their tints, boundaries and names. */
#include "model/decision/words.h"
#include "plot/decision/panels.h"
#include "plot/decision/plane/layers.h"

#define SMALL 6.0       /* Pixels. A smaller island gets a mark. */
#define MARK_RADIUS 9.0 /* Clear of a handle in the same place. */
#define MAX_MARKS 60
/* Places that are tried for the regions' names. */
#define COLUMNS 36
#define ROWS 20
#define MAX_NAMED_COMPONENTS 200
#define CLEAR_SDS 2.5 /* Nearer to its class, a region's name would hide rows and only repeat the class's. */

static BsPoint *
path_points (const BsOutlines *outlines, const BsPath *path)
{
  G_STATIC_ASSERT (sizeof (BsPoint) == sizeof (BsPlanePoint));
  return g_memdup2 (&g_array_index (outlines->points, BsPlanePoint, path->first), path->n_points * sizeof (BsPoint));
}

double
bs_plane_tint (const BsPlane *self, int action)
{
  BsTheme theme = self->canvas->style.theme;

  if (action < 0)
    return action == BS_REJECT ? 0.24 : 0;
  if (theme == BS_THEME_PRINT)
    return (const double[]){ 0.02, 0.17, 0.085, 0.27 }[action % 4];
  return theme == BS_THEME_DARK ? 0.15 : 0.11;
}

void
bs_plane_tint_regions (const BsPlane *self, gboolean only_reject)
{
  const GArray *rings = self->outlines ? self->outlines->rings : NULL;
  g_autoptr (GArray) region = g_array_new (FALSE, FALSE, sizeof (BsPoint));

  for (guint i = 0; rings && i < rings->len; i++)
    {
      const BsPath *ring = &g_array_index (rings, BsPath, i);

      if (only_reject && ring->action != BS_REJECT)
        continue;

      g_autofree BsPoint *points = path_points (self->outlines, ring);
      g_array_append_vals (region, points, ring->n_points);
      g_array_append_vals (region, &(BsPoint){ NAN, NAN }, 1);
      if (i + 1 < rings->len && ring[1].action == ring->action)
        continue;

      BsBrush brush = { bs_action_colour (ring->action), bs_plane_tint (self, ring->action),
                        .backdrop = self->canvas->dragging && !only_reject };
      /* In greyscale a tint would pass for a class's. */
      if (ring->action == BS_REJECT && self->canvas->style.theme == BS_THEME_PRINT)
        brush = (BsBrush){ BS_MUTED, .hatch = 1 };
      bs_canvas_tag (self->canvas, BS_LAYER_REGIONS, "action %d", ring->action);
      bs_draw_polygon (self->canvas, (BsPoint *) region->data, region->len, brush);
      g_array_set_size (region, 0);
    }
}

void
bs_plane_stroke_boundaries (const BsPlane *self, const BsOutlines *outlines, const char *name, BsPen pen)
{
  for (guint i = 0; outlines && i < outlines->boundaries->len; i++)
    {
      const BsPath *path = &g_array_index (outlines->boundaries, BsPath, i);
      g_autofree BsPoint *points = path_points (outlines, path);

      bs_draw_curve (self->canvas, name ? bs_canvas_printf (self->canvas, "%s %u", name, i + 1) : NULL, points,
                     path->n_points, pen);
    }
}

void
bs_plane_draw_boundaries (const BsPlane *self)
{
  for (guint pin = 0; pin < BS_MAX_PINS && !bs_canvas_hides (self->canvas, BS_LAYER_BOUNDARIES); pin++)
    if (self->pins[pin])
      {
        bs_pin_tag (self->canvas, pin);
        bs_plane_stroke_boundaries (self, bs_plane_find_outlines (self, self->pins[pin]), NULL,
                                    bs_pin_pen (pin, BS_MUTED, 1.2));
      }
  bs_canvas_tag (self->canvas, BS_LAYER_BOUNDARIES, "boundaries");
  bs_plane_stroke_boundaries (self, self->outlines, _ ("boundary"), (BsPen){ BS_INK, 1.6 });
}

/* The middle of a ring that bounds a tiny island, or else NAN. One at the edge is only the tail of something. */
static BsPoint
find_island (const BsPlane *self, const BsPath *ring)
{
  const BsPlanePoint *points = &g_array_index (self->outlines->points, BsPlanePoint, ring->first);
  BsPoint start = bs_axes_point (&self->axes, points->x, points->y), last = { 0, 0 }, sum = { 0, 0 };
  double area = 0;

  for (guint i = 1; i < ring->n_points; i++)
    {
      BsPoint at = bs_axes_point (&self->axes, points[i].x, points[i].y), from = { at.x - start.x, at.y - start.y };

      if (hypot (from.x, from.y) > SMALL || !bs_rect_contains (bs_rect_inset (self->axes.area, 0.5), at))
        return (BsPoint){ NAN, NAN };
      area += from.x * last.y - from.y * last.x;
      sum = (BsPoint){ sum.x + at.x, sum.y + at.y };
      last = from;
    }
  return area > 0 ? (BsPoint){ sum.x / (ring->n_points - 1), sum.y / (ring->n_points - 1) } : (BsPoint){ NAN, NAN };
}

void
bs_plane_mark_small_regions (const BsPlane *self)
{
  const GArray *specks = self->outlines->specks, *rings = self->outlines->rings;
  BsPoint marked[MAX_MARKS];
  guint n = 0;

  for (guint i = 0; i < specks->len + rings->len && n < MAX_MARKS; i++)
    {
      const BsSpeck *speck = i < specks->len ? &g_array_index (specks, BsSpeck, i) : NULL;
      const BsPath *ring = speck ? NULL : &g_array_index (rings, BsPath, i - specks->len);
      BsPoint at = speck ? bs_axes_point (&self->axes, speck->at.x, speck->at.y) : find_island (self, ring);
      gboolean clear = bs_rect_contains (self->ruled, at);

      for (guint j = 0; clear && j < n; j++)
        clear = hypot (at.x - marked[j].x, at.y - marked[j].y) > SMALL;
      if (!clear)
        continue;
      marked[n++] = at;

      /* A ring round the place, since a mark on it would hide it. */
      int action = speck ? speck->action : ring->action;
      bs_canvas_tag (self->canvas, BS_LAYER_REGIONS, "island of %d", action);
      bs_draw_markers (self->canvas, &at, 1, BS_MARKER_DIAMOND, MARK_RADIUS, (BsBrush){ 0 },
                       (BsPen){ bs_action_colour (action), 1.5, BS_DASH_SOLID });
      bs_ink_reserve (self->canvas, bs_rect_inset ((BsRect){ at.x, at.y }, -MARK_RADIUS));
    }
}

typedef struct
{
  BsPoint at;
  int action;
  double crowd; /* The log of the largest joint density. */
} Place;

typedef Place Places[ROWS][COLUMNS];

static void
survey (const BsPlane *self, Places places)
{
  const BsWeights *weights = &self->results->decider->weights;
  BsRect area = self->axes.area;

  for (int row = 0; row < ROWS; row++)
    for (int column = 0; column < COLUMNS; column++)
      {
        BsPoint at = { area.x + area.width * (column + 0.5) / COLUMNS, area.y + area.height * (row + 0.5) / ROWS };
        BsPoint data = bs_axes_data (&self->axes, at);
        double x[] = { data.x, data.y }, unused[BS_MAX_CLASSES];
        BsJoint joint;

        bs_joint_at (&joint, weights, x, unused);

        int action = bs_vacancies_amend (self->results->decider->vacancies, x, bs_joint_action (&joint, weights));
        places[row][column] = (Place){ at, bs_rect_contains (self->ruled, at) ? action : BS_NO_DECISION, joint.peak };
      }
}

/* The largest crowd within reach, or +∞ if another region or the edge is within it. */
static double
crowd_around (Places places, int row, int column, int up, int across)
{
  double crowd = -INFINITY;

  if (row < up || row + up >= ROWS || column < across || column + across >= COLUMNS)
    return INFINITY;
  for (int r = row - up; r <= row + up; r++)
    for (int c = column - across; c <= column + across; c++)
      {
        if (places[r][c].action != places[row][column].action)
          return INFINITY;
        crowd = fmax (crowd, places[r][c].crowd);
      }
  return crowd;
}

/* The log of the joint density at the top of the class's highest component. */
static double
class_peak (const BsPlane *self, guint k)
{
  const BsDensity *density = self->classes->densities[k];
  double peak = -INFINITY;

  for (guint c = 0; c < density->n_components; c++)
    peak = fmax (peak, density->components[c].log_weight + density->components[c].log_norm);
  return peak + self->results->decider->weights.log_priors[k];
}

/* Where the region has room for the words and is emptiest. */
static gboolean
name_region (const BsPlane *self, Places places, int action, const char *text)
{
  BsFont font = { bs_action_colour (action) };
  BsPoint size = bs_text_size (self->canvas, text, font);
  BsRect area = self->axes.area;
  int across = (int) fmin (ceil (size.x / 2 / area.width * COLUMNS), COLUMNS);
  int up = (int) fmin (ceil (size.y / 2 / area.height * ROWS), ROWS);
  double floor = -INFINITY, ceiling = action < 0 ? INFINITY : class_peak (self, action) - CLEAR_SDS * CLEAR_SDS / 2;

  for (int tries = 0; tries < 12; tries++)
    {
      const Place *best = NULL;
      double least = ceiling;

      for (int row = 0; row < ROWS; row++)
        for (int column = 0; column < COLUMNS; column++)
          {
            double crowd = places[row][column].action == action ? crowd_around (places, row, column, up, across) : NAN;

            if (crowd < least && (crowd > floor || !tries))
              {
                least = crowd;
                best = &places[row][column];
              }
          }
      if (!best)
        return FALSE;
      /* The words may not stray out of the region. */
      if (bs_label_place (self->canvas, text, font, best->at, (BsLeeway){ .reach = -1 }))
        return TRUE;
      floor = least;
    }
  return FALSE;
}

/* For a band too narrow to hold its name. */
static void
point_to_region (const BsPlane *self, Places places, int action, const char *text)
{
  const Place *best = NULL;

  for (int row = 1; row + 1 < ROWS; row++)
    for (int column = 1; column + 1 < COLUMNS; column++)
      if (places[row][column].action == action && (!best || places[row][column].crowd < best->crowd))
        best = &places[row][column];
  if (best)
    bs_label_place (self->canvas, text, (BsFont){ bs_action_colour (action) }, best->at,
                    (BsLeeway){ { 0, -1 }, .gap = 1, .reach = 80 });
}

static void
name_regions (const BsPlane *self)
{
  Places places;

  if (self->n_components > MAX_NAMED_COMPONENTS || self->classes->n > BS_PALETTE_SIZE)
    return;
  survey (self, places);
  for (int action = BS_REJECT; action < (int) self->classes->n; action++)
    {
      g_autofree char *words = action >= 0 && self->keyed
                                   ? g_strdup_printf (_ ("decide %s"), bs_plane_class_label (self, action))
                                   : bs_decision_action_words (self->problem, action);

      bs_canvas_tag_label (self->canvas, BS_LAYER_REGIONS, "action %d", action);
      if (!name_region (self, places, action, words) && action == BS_REJECT)
        point_to_region (self, places, action, words);
    }
}

/* Beside the class, which would otherwise seem to have been forgotten. */
static void
note_absent (const BsPlane *self, guint k)
{
  const double *mean = self->classes->densities[k]->components->mean;

  for (guint i = 0; i < self->outlines->rings->len; i++)
    if (g_array_index (self->outlines->rings, BsPath, i).action == (int) k)
      return;
  bs_canvas_tag_label (self->canvas, BS_LAYER_REGIONS, "absent %u", k);
  bs_label_place (self->canvas, _ ("not decided anywhere in view"), (BsFont){ (int) k, BS_TEXT_SMALL },
                  bs_axes_point (&self->axes, mean[0], mean[1]), (BsLeeway){ { 0, 1 }, .gap = 9, .reach = 100 });
}

void
bs_plane_label_regions (const BsPlane *self)
{
  for (guint k = 0; k < self->classes->n && self->classes->n <= BS_PALETTE_SIZE; k++)
    note_absent (self, k);
  name_regions (self);
}
