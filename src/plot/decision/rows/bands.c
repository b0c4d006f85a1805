/* What the rows leave unknown, on a line: a band round each density and posterior, and a range for each boundary. */
#include "model/decision/rows/results.h"
#include "model/decision/rows/uncertainty.h"
#include "model/view.h"
#include "plot/decision/rows/layers.h"

/* In a drag, a band that has to be found again takes this many draws over all its classes. */
#define DRAFT_DRAWS 800
#define LEAST_DRAFT_DRAWS 119
#define COARSENESS 12.0 /* A band's edge is followed less closely than a curve, since the draws make it rough. */
#define BAND_OPACITY 0.17
#define MAX_LABELLED 2
#define MAX_LEVELS 3
#define NEARLY_ALL 0.995
#define KEY_INSET 6.0
#define KEY_DROP 30.0   /* Clear of the note on a region that is off the plot. */
#define RANGE_RISE 0.5  /* Of the posterior panel's height. */
#define RANGE_DROP 56.0 /* From the top of any other. */

enum
{
  LOW,
  HIGH,
  PLUG_IN,
  N_EDGES,
};

/* Kept from frame to frame. */
typedef struct
{
  BsUncertainty *uncertainty;
  gboolean of_posteriors;
  double priors[BS_MAX_CLASSES];
  BsRange range;
  guint n_draws;
  BsCurves *curves; /* N_EDGES a class. */
} Bands;

static void
free_bands (gpointer data)
{
  g_autofree Bands *self = data;

  bs_uncertainty_unref (self->uncertainty);
  bs_curves_free (self->curves);
}

static void
evaluate (double x, double *values, gconstpointer data)
{
  const Bands *self = data;
  BsClasses plug_in = { self->uncertainty->n_classes };
  BsRange ranges[BS_MAX_CLASSES];
  BsClassPosterior at;

  memcpy (plug_in.densities, self->uncertainty->mle, sizeof plug_in.densities);
  memcpy (plug_in.priors, self->priors, sizeof plug_in.priors);
  bs_classes_posterior (&plug_in, &x, &at);
  bs_uncertainty_bands_at (self->uncertainty, self->n_draws, self->of_posteriors ? self->priors : NULL, x, ranges);
  for (guint k = 0; k < plug_in.n; k++, values += N_EDGES)
    {
      values[LOW] = ranges[k].low;
      values[HIGH] = ranges[k].high;
      values[PLUG_IN] = self->of_posteriors ? at.posterior[k] : exp (at.log_likelihood[k]);
    }
}

static BsCurves *
sample_bands (const BsLine *line, const Bands *self)
{
  g_autoptr (GArray) landmarks = g_array_new (FALSE, FALSE, sizeof (double));
  double top = 0;

  for (guint k = 0; k < line->n; k++)
    {
      bs_append_double (landmarks, self->uncertainty->mle[k]->values[0]);
      top = fmax (top, exp (self->uncertainty->mle[k]->components->log_norm));
    }
  return bs_curves_sample (&(BsSampling){ self->range, line->canvas->page.width, N_EDGES * line->n, evaluate, self,
                                          landmarks, COARSENESS * (self->of_posteriors ? 1 : top) });
}

/* Of the line's group of curves, or NULL. The likelihoods' bands serve the joint densities too. */
static const BsCurves *
find_bands (const BsLine *line)
{
  const BsUncertainty *uncertainty = bs_uncertainty_of (line->solution);
  Bands wanted = { (BsUncertainty *) uncertainty, line->group == BS_CURVE_POSTERIOR, .range = line->range };
  const char *key = wanted.of_posteriors ? "posterior bands" : "density bands";
  const Bands *kept = g_datalist_get_data (&line->canvas->kept, key);

  if (!bs_bands_shown (line))
    return NULL;
  /* Beyond its rows, a confined rule's posteriors are not those of its densities. */
  if (wanted.of_posteriors)
    {
      BsRange within = bs_inputs_within (&line->problem->inputs, 0);

      wanted.range = (BsRange){ fmax (line->range.low, within.low), fmin (line->range.high, within.high) };
    }
  if (!(wanted.range.low < wanted.range.high))
    return NULL;
  for (guint k = 0; k < line->n; k++)
    wanted.priors[k] = wanted.of_posteriors ? line->problem->classes.priors[k] : 1.0 / line->n;
  wanted.n_draws = line->canvas->dragging ? MAX (DRAFT_DRAWS / line->n, LEAST_DRAFT_DRAWS) : uncertainty->n_draws;

  gboolean holds = kept && kept->uncertainty == uncertainty && kept->n_draws >= wanted.n_draws
                   && kept->range.low == wanted.range.low && kept->range.high == wanted.range.high;
  for (guint k = 0; holds && k < line->n; k++)
    holds = kept->priors[k] == wanted.priors[k];
  if (holds)
    return kept->curves;
  wanted.curves = sample_bands (line, &wanted);
  bs_uncertainty_ref (wanted.uncertainty);
  g_datalist_set_data_full (&line->canvas->kept, key, g_memdup2 (&wanted, sizeof wanted), free_bands);
  return wanted.curves;
}

gboolean
bs_bands_shown (const BsLine *line)
{
  return bs_uncertainty_of (line->solution) && !bs_canvas_hides (line->canvas, BS_LAYER_INTERVALS);
}

double
bs_bands_height (const BsLine *line, guint k)
{
  const BsCurves *bands = find_bands (line);

  return bands ? bs_curves_top (bands, N_EDGES * k + HIGH).y : 0;
}

static gboolean
shows_plug_in (const BsLine *line)
{
  const BsDataResults *data = line->solution->data;

  /* An edited curve is no longer the average that they are compared with. */
  return bs_fit_is_predictive (&data->settings) && data->state == BS_FIT_CURRENT;
}

void
bs_bands_draw (const BsLine *line, const BsAxes *axes)
{
  const BsCurves *bands = find_bands (line);

  for (guint k = 0; bands && k < line->n; k++)
    {
      gsize n = bands->n;
      g_autofree BsPoint *points = g_memdup2 (bs_curves_get (bands, N_EDGES * k), N_EDGES * n * sizeof *points);

      for (gsize i = 0; i < N_EDGES * n; i++)
        points[i].y *= bs_line_weight (line, k);
      bs_canvas_tag (line->canvas, BS_LAYER_INTERVALS, "band %u", k);
      bs_draw_between (line->canvas, points + HIGH * n, points + LOW * n, n, (BsBrush){ (int) k, BAND_OPACITY });
      bs_canvas_tag (line->canvas, BS_LAYER_INTERVALS, "plug-in %u", k);
      if (shows_plug_in (line))
        bs_draw_curve (line->canvas, NULL, points + PLUG_IN * n, n, (BsPen){ (int) k, 1.1, BS_DASH_LONG });
    }
}

static void
mark_range (const BsLine *line, const BsAxes *axes, const BsBoundaryRange *boundary, guint index, double y)
{
  bs_canvas_tag (line->canvas, BS_LAYER_INTERVALS, "boundary %u", index + 1);
  bs_draw_bracket (line->canvas, boundary->range, bs_axes_y (axes, y), (BsPen){ BS_INK, 1.6, BS_DASH_SOLID });
}

/* Beside the range, on the side with more room. */
static void
label_range (const BsLine *line, const BsAxes *axes, const BsBoundaryRange *boundary, guint index, double y)
{
  BsCanvas *canvas = line->canvas;
  g_autofree char *words = bs_uncertainty_range_words (line->solution, boundary);
  BsRange range = boundary->range;
  gboolean right = line->range.high - range.high > range.low - line->range.low;
  double x = CLAMP (right ? range.high : range.low, line->range.low, line->range.high);
  const char *text =
      bs_canvas_printf (canvas, line->best ? _ ("Bayes boundary's 95%% range: %s") : _ ("95%% range: %s"), words);

  if (boundary->share < NEARLY_ALL)
    text = bs_canvas_printf (canvas, _ ("%1$s\nin the %2$.0f%% of draws that have it"), text, 100 * boundary->share);
  bs_canvas_tag_label (canvas, BS_LAYER_INTERVALS, "range %u", index + 1);
  bs_label_place (canvas, text, (BsFont){ BS_INK, BS_TEXT_SMALL }, bs_axes_point (axes, x, y),
                  (BsLeeway){ { right ? 1 : -1, 0 }, .gap = 7, .reach = 60 });
}

static gboolean
is_in_view (const BsLine *line, const BsBoundaryRange *boundary)
{
  return bs_range_contains (line->range, boundary->at) && boundary->range.low < line->range.high
         && boundary->range.high > line->range.low;
}

/* Then they have no labels of their own. */
static gboolean
are_crowded (const BsLine *line, const GArray *ranges)
{
  guint n = 0;

  for (guint i = 0; ranges && i < ranges->len; i++)
    n += is_in_view (line, &g_array_index (ranges, BsBoundaryRange, i));
  return n > MAX_LABELLED;
}

typedef void (*RangeFunc) (const BsLine *line, const BsAxes *axes, const BsBoundaryRange *boundary, guint index,
                           double y);

/* Ranges that overlap go on different levels. */
static void
for_each_range (const BsLine *line, const BsAxes *axes, const GArray *ranges, RangeFunc func)
{
  double step = (axes->y.range.high - axes->y.range.low) * fmin (22 / axes->area.height, 0.15), reached = -INFINITY;
  double first = line->group == BS_CURVE_POSTERIOR
                     ? RANGE_RISE
                     : bs_axes_data (axes, (BsPoint){ 0, axes->area.y + fmin (RANGE_DROP, axes->area.height / 3) }).y;

  for (guint i = 0, level = 0; i < ranges->len; i++)
    {
      const BsBoundaryRange *boundary = &g_array_index (ranges, BsBoundaryRange, i);

      if (!is_in_view (line, boundary))
        continue;
      level = boundary->range.low < reached ? (level + 1) % MAX_LEVELS : 0;
      reached = fmax (reached, boundary->range.high);
      func (line, axes, boundary, i, first - level * step);
    }
}

static void
draw_key (const BsLine *line, const BsAxes *axes, gboolean crowded)
{
  BsCanvas *canvas = line->canvas;
  const char *text = _ ("bands: 95% credible at each x");

  if (shows_plug_in (line))
    text = bs_canvas_printf (canvas, "%s\n%s\n%s", _ ("thick: averaged over the posterior"),
                             _ ("thin: the MLE plugged in"), text);
  if (crowded)
    text = bs_canvas_printf (canvas, _ ("%s\nbrackets: 95%% range of each Bayes boundary,\nin the draws that have it"),
                             text);
  bs_canvas_tag_label (canvas, BS_LAYER_INTERVALS, "bands");
  bs_label_corner (canvas, text, (BsFont){ BS_MUTED, BS_TEXT_SMALL }, (BsPoint){ 0, 0 },
                   (BsPoint){ KEY_INSET, fmin (KEY_DROP, axes->area.height / 6) });
}

void
bs_bands_label (const BsLine *line, const BsAxes *axes)
{
  const GArray *ranges = bs_uncertainty_ranges (line->solution);
  gboolean crowded = are_crowded (line, ranges);
  BsCurveGroup first = bs_scene_shows (line->scene, BS_PANEL_LIKELIHOOD) ? BS_CURVE_LIKELIHOOD
                       : bs_scene_shows (line->scene, BS_PANEL_JOINT)    ? BS_CURVE_JOINT
                                                                         : BS_CURVE_POSTERIOR;

  if (!bs_bands_shown (line) || line->canvas->style.thumbnail)
    return;
  if (ranges && line->group == (bs_scene_shows (line->scene, BS_PANEL_POSTERIOR) ? BS_CURVE_POSTERIOR : first))
    {
      for_each_range (line, axes, ranges, mark_range);
      if (!crowded)
        for_each_range (line, axes, ranges, label_range);
    }
  if (line->group == first)
    draw_key (line, axes, crowded);
}
