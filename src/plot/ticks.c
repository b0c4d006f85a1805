#include "plot/ticks.h"

/* Where a scale's slope changes by less than this factor, evenly spaced numbers serve. */
#define NEARLY_LINEAR 2.2
#define LEAST_GAP 0.6 /* Of the mean gap that is wanted. */
#define MAX_DECADES 220

static BsDigits
label_tick (double value, int power, double largest)
{
  BsDigits label;

  if (value == 0 || largest >= 1e12 || (power < -5 && largest < 1e-3))
    return bs_format (value, (int) CLAMP (floor (log10 (largest)) - power + 1, 1, BS_ALL_DIGITS - 1));
  g_snprintf (label.text, sizeof label.text, "%s%.*f", value < 0 ? "−" : "", MAX (-power, 0), fabs (value));
  return label;
}

void
bs_ticks_find (BsTicks *out, BsRange range, double wanted, gboolean whole)
{
  double least = fmax ((range.high - range.low) / CLAMP (wanted, 1, BS_MAX_TICKS - 2), whole ? 1 : 0);
  double largest = fmax (fabs (range.low), fabs (range.high));
  int power = (int) floor (log10 (least));
  double mantissa = least / pow (10, power), multiple = mantissa <= 1 ? 1 : mantissa <= 2 ? 2 : 5;

  if (mantissa > 5)
    {
      power++;
      multiple = 1;
    }

  double step = multiple * pow (10, power), first = ceil (range.low / step - 1e-9);
  for (out->n = 0; out->n < BS_MAX_TICKS && first + out->n <= range.high / step + 1e-9; out->n++)
    {
      out->values[out->n] = (first + out->n) * step;
      out->labels[out->n] = label_tick (out->values[out->n], power, largest);
    }
}

static void
offer_tick (BsTicks *out, BsTransform scale, BsRange range, double gap, double value)
{
  BsRange domain = bs_transform_domain (scale.kind);
  double place = bs_transform_apply (scale, value);
  guint i = 0;

  if (value < domain.low || value > domain.high || place < range.low || place > range.high || out->n == BS_MAX_TICKS)
    return;
  while (i < out->n && out->values[i] < place)
    i++;
  if ((i > 0 && place - out->values[i - 1] < gap) || (i < out->n && out->values[i] - place < gap))
    return;
  memmove (out->values + i + 1, out->values + i, (out->n - i) * sizeof *out->values);
  memmove (out->labels + i + 1, out->labels + i, (out->n++ - i) * sizeof *out->labels);
  out->values[i] = place;
  out->labels[i] = bs_format (value, BS_ALL_DIGITS - 3);
}

void
bs_ticks_find_on_scale (BsTicks *out, BsTransform scale, BsRange range, double wanted, gboolean whole)
{
  static const double mantissas[] = { 1, 5, 2, 3, 7, 1.5, 4 };
  BsRange values = { bs_transform_invert (scale, range.low), bs_transform_invert (scale, range.high) };
  gboolean logit = scale.kind == BS_TRANSFORM_LOGIT;
  double gap = LEAST_GAP * (range.high - range.low) / wanted,
         slope = bs_transform_log_slope (scale, values.low / 2 + values.high / 2);
  double bend = fabs (bs_transform_log_slope (scale, values.low) - slope)
                + fabs (bs_transform_log_slope (scale, values.high) - slope);

  if (scale.kind == BS_TRANSFORM_LINEAR || (bend < log (NEARLY_LINEAR) && values.low >= 0 && values.high > values.low))
    {
      bs_ticks_find (out, values, wanted, whole);
      for (guint i = 0; i < out->n; i++)
        out->values[i] = bs_transform_apply (scale, out->values[i]);
      return;
    }

  int top = logit ? -1 : (int) floor (log10 (CLAMP (values.high, BS_MIN_SCALE, BS_MAX_NUMBER)));
  double least = fmin (values.low, logit ? 1 - values.high : INFINITY);
  int bottom = least > 0 ? (int) floor (log10 (least)) : scale.shift > 0 ? (int) floor (log10 (scale.shift)) : top - 3;

  out->n = 0;
  for (guint i = 0; i < 3; i++)
    if (i == 0 || logit)
      offer_tick (out, scale, range, gap, i / 2.0);
  for (guint i = 0; i < G_N_ELEMENTS (mantissas); i++)
    for (int power = top; power >= MAX (bottom, top - MAX_DECADES); power--)
      {
        double value = bs_round_to (mantissas[i] * pow (10, power), pow (10, power) / 5);

        offer_tick (out, scale, range, gap, value);
        if (logit)
          offer_tick (out, scale, range, gap, 1 - value);
      }
}
