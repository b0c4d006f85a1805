#include "model/sliders.h"

#include "model/numbers.h"

#define MAX_LISTED_NAMES 60
#define MAX_INTERVALS 50
#define ROUNDING 1e-9
#define LOG_INTERVALS 40
#define LEAST_LOG_RATIO 20 /* A shorter sweep is even on any scale. */

const BsControl *
bs_slider_find (const BsForm *sliders, const char *name, GError **error)
{
  g_autoptr (GString) names = g_string_new (NULL);

  for (guint i = 0; i < sliders->controls->len; i++)
    {
      const BsControl *slider = sliders->controls->pdata[i];

      if (g_str_equal (slider->name, name))
        return slider;
      if (error && i <= MAX_LISTED_NAMES)
        g_string_append_printf (names, "%s%s", i ? ", " : "", i < MAX_LISTED_NAMES ? slider->name : "…");
    }
  bs_usage_fail (error, _ ("there is no slider “%s” here; choose from %s"), name, names->len ? names->str : "–");
  return NULL;
}

BsProblem *
bs_slider_set (const BsScene *scene, const char *name, double value, BsView *view, GError **error)
{
  g_autoptr (BsForm) sliders = bs_form_new_for_sliders (scene);
  const BsControl *slider = bs_slider_find (sliders, name, error);
  BsChange change = { scene->solution->problem, scene->solution, scene->view, .input = { value, .typed = TRUE } };

  if (!slider)
    return NULL;
  if (bs_scale_is_whole (slider->scale) && value != round (value))
    {
      bs_fail (error, _ ("%s takes a whole number"), name);
      return NULL;
    }
  if (!bs_edit_apply (&slider->edit, &change, error))
    {
      g_prefix_error (error, "%s=%s: ", name, bs_format (value, BS_ALL_DIGITS).text);
      return NULL;
    }
  /* A slider of the view would stop at its end without a word. */
  if (!change.result && value != slider->value && (value < slider->range.low || value > slider->range.high))
    {
      bs_fail (error, _ ("%s goes from %s to %s"), name, bs_format (slider->range.low, BS_ALL_DIGITS).text,
               bs_format (slider->range.high, BS_ALL_DIGITS).text);
      return NULL;
    }
  *view = change.view;
  return change.result ? change.result : bs_problem_ref (change.base);
}

gboolean
bs_sweep_check (const BsSweep *self, const BsScene *scene, GError **error)
{
  BsView view;
  g_autoptr (BsProblem) first = bs_slider_set (scene, self->name, self->from, &view, error);
  g_autoptr (BsProblem) last = first ? bs_slider_set (scene, self->name, self->to, &view, error) : NULL;

  return last && (self->from != self->to || bs_usage_fail (error, _ ("the two ends of a sweep must differ")));
}

/* The least of 1, 2 and 5 times a power of ten that is at least `least`. */
static double
round_spacing (double least)
{
  double power = pow (10, floor (log10 (least))), ratio = least / power - ROUNDING;

  return power * (ratio <= 1 ? 1 : ratio <= 2 ? 2 : ratio <= 5 ? 5 : 10);
}

/* Unless it is one of them but for rounding. */
static void
insert_between (GArray *values, double value)
{
  for (guint i = 1; i < values->len; i++)
    {
      double before = g_array_index (values, double, i - 1);
      double share = (value - before) / (g_array_index (values, double, i) - before);

      if (share > ROUNDING && share < 1 - ROUNDING)
        {
          g_array_insert_val (values, i, value);
          return;
        }
    }
}

GArray *
bs_sweep_values (const BsSweep *self, const BsControl *slider)
{
  BsScale scale = slider->scale;
  GArray *values = g_array_new (FALSE, FALSE, sizeof (double));
  double low = fmin (self->from, self->to), high = fmax (self->from, self->to), last = self->from;
  double sign = self->to > self->from ? 1 : -1, least = bs_scale_is_whole (scale) ? 1 : 0;
  double spacing = sign * fmax (round_spacing ((high - low) / MAX_INTERVALS), least);
  gboolean geometric = bs_scale_is_log (scale) && low > 0 && high / low >= LEAST_LOG_RATIO;

  bs_append_double (values, self->from);
  for (int i = 1; i <= (geometric ? LOG_INTERVALS - 1 : MAX_INTERVALS); i++)
    {
      double value = geometric ? self->from * pow (self->to / self->from, (double) i / LOG_INTERVALS)
                               : spacing * (floor (self->from / spacing) + i);

      value = bs_round_to (value, fmax (geometric ? value / 10 : fabs (spacing) / 2, least));
      if (sign * (value - last) > 0 && sign * (self->to - value) > 0)
        bs_append_double (values, last = value);
    }
  bs_append_double (values, self->to);
  if (self->with_own)
    insert_between (values, slider->value);
  return values;
}
