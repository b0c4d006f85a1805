#include "plot/ticks.h"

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
