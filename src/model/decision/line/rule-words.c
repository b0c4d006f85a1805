/* The rule on one feature as a sentence. */
#include "model/decision/words.h"

/* A region with less than this of every class is negligible. */
#define NEGLIGIBLE 1e-9
#define MAX_SPOKEN_REGIONS 6
#define MAX_SPOKEN_OUTCOMES 8
/* A place that ends within this many more digits, as a typed one or a midpoint does, is not rounded. */
#define SPARE_DIGITS 2
/* In spreads of the narrowest class: what rounding can leave of a boundary at 0. */
#define ROUNDING 1e-13

char *
bs_decision_action_words (const BsDecision *self, int action)
{
  if (action >= 0)
    return g_strdup_printf (_ ("decide %s"), bs_class_name (self, action));
  return g_strdup (action == BS_REJECT ? _ ("reject") : _ ("no decision"));
}

const char *
bs_scale_words (BsTransformKind kind)
{
  static const char *const words[] = {
    [BS_TRANSFORM_LINEAR] = N_ ("linear scale"),
    [BS_TRANSFORM_SQRT] = N_ ("square-root scale"),
    [BS_TRANSFORM_LOG] = N_ ("log scale"),
    [BS_TRANSFORM_LOGIT] = N_ ("logit scale"),
  };

  return _ (words[kind]);
}

char *
bs_decision_scaled_name (const BsDecision *self, guint feature)
{
  BsTransform scale = self->inputs.scales[feature];
  const char *x = bs_feature_name (self, feature);
  BsDigits shift = bs_format (scale.shift, BS_MAX_DIGITS);

  if (scale.kind == BS_TRANSFORM_LINEAR)
    return g_strdup (x);
  if (scale.shift == 0)
    return g_strdup_printf ("%s(%s)",
                            scale.kind == BS_TRANSFORM_SQRT  ? "√"
                            : scale.kind == BS_TRANSFORM_LOG ? "ln"
                                                             : "logit",
                            x);
  if (scale.kind == BS_TRANSFORM_LOG)
    return g_strdup_printf ("ln(%s + %s)", x, shift.text);
  return g_strdup_printf ("ln((%s + %s)/(%s − %s))", x, shift.text, bs_format (1 + scale.shift, BS_MAX_DIGITS).text, x);
}

/* The number that a reader would take the digits for. */
static double
read_back (BsDigits digits)
{
  double value = NAN;

  bs_parse_number (digits.text, &value, NULL);
  return value;
}

static gboolean
is_exact (BsDigits digits, double x)
{
  return fabs (read_back (digits) - x) <= 1e-15 * fabs (x);
}

BsDigits
bs_decision_format_value (const BsDecisionSolution *self, double value, int digits)
{
  BsTransform transform = bs_decision (self->parent.problem)->inputs.scales[0];
  double x = bs_transform_apply (transform, value);
  const BsClasses *classes = &bs_decision (self->parent.problem)->classes;
  double narrowest = INFINITY, nearest = INFINITY, centre, spread;
  gboolean zero_is_an_end = FALSE;

  for (guint k = 0; k < classes->n; k++)
    {
      BsRange support = bs_density_support (classes->densities[k]);

      bs_density_centre_spread (classes->densities[k], &centre, &spread);
      narrowest = fmin (narrowest, spread);
      nearest = fmin (nearest, fabs (x - centre));
      zero_is_an_end |= support.low == 0 || support.high == 0;
    }
  if (fabs (x) < ROUNDING * narrowest && !zero_is_an_end)
    value = bs_transform_invert (transform, 0);

  /* Far from every class, the distance is the scale that matters. */
  double scale = fmax (20 * narrowest, nearest) * exp (-bs_transform_log_slope (transform, value));
  BsDigits longer = bs_format_position (value, scale, digits + SPARE_DIGITS);
  return digits <= BS_MAX_DIGITS - SPARE_DIGITS && is_exact (longer, value) ? longer
                                                                            : bs_format_position (value, scale, digits);
}

BsDigits
bs_decision_format_x (const BsDecisionSolution *self, double x, int digits)
{
  return bs_decision_format_value (self, bs_transform_invert (bs_decision (self->parent.problem)->inputs.scales[0], x),
                                   digits);
}

static char *
list_outcomes (GStrv outcomes, BsRange range)
{
  guint n = g_strv_length (outcomes), first = (guint) CLAMP (floor (range.low) + 1, 0, n),
        end = (guint) CLAMP (floor (range.high) + 1, 0, n);
  GString *list = g_string_new (NULL);

  for (guint i = first; i < MIN (end, first + MAX_SPOKEN_OUTCOMES); i++)
    g_string_append_printf (list, "%s%s", i > first ? ", " : "", bs_name_shown (outcomes[i]));
  return g_string_free (g_string_append (list, end > first + MAX_SPOKEN_OUTCOMES ? "…" : ""), FALSE);
}

/* Whether the very number that is shown for an end takes the action. That matters where the number is exact, and
 * where rows of rounded values are decided. */
static gboolean
includes (const BsDecisionSolution *self, int action, double end, BsDigits shown)
{
  const BsDecision *problem = bs_decision (self->parent.problem);
  double x = read_back (shown);

  if (bs_decision_domain (problem) == BS_DOMAIN_COUNT)
    return TRUE;
  return isfinite (x) && (x == 0 || is_exact (shown, end) || bs_decision_is_fitted (problem))
         && bs_inputs_decide (&problem->inputs, self->decider, &x) == action;
}

char *
bs_decision_condition (const BsDecisionSolution *self, BsRange range, int action, int digits)
{
  const BsDecision *problem = bs_decision (self->parent.problem);
  const char *x = bs_feature_name (problem, 0);

  if (problem->outcomes)
    {
      g_autofree char *list = list_outcomes (problem->outcomes, range);

      return g_strdup_printf ("%s = %s", x, list);
    }
  if (bs_decision_domain (problem) == BS_DOMAIN_COUNT)
    {
      range = (BsRange){ floor (range.low) + 1, floor (range.high) };
      digits = BS_ALL_DIGITS;
    }

  /* The two ends of a thin region get the digits that tell them apart. */
  BsDigits low, high;
  do
    {
      low = bs_decision_format_x (self, range.low, digits);
      high = bs_decision_format_x (self, range.high, digits);
    }
  while (g_str_equal (low.text, high.text) && digits++ < BS_ALL_DIGITS);

  gboolean with_low = includes (self, action, range.low, low), with_high = includes (self, action, range.high, high);
  if (range.low == range.high)
    return g_strdup_printf ("%s = %s", x, low.text);
  if (isinf (range.low))
    return g_strdup_printf ("%s %s %s", x, with_high ? "≤" : "<", high.text);
  if (isinf (range.high))
    return g_strdup_printf ("%s %s %s", x, with_low ? "≥" : ">", low.text);
  return g_strdup_printf ("%s %s %s %s %s", low.text, with_low ? "≤" : "<", x, with_high ? "≤" : "<", high.text);
}

gboolean
bs_decision_speaks_of (const BsDecision *self, BsRange region)
{
  gboolean matters = bs_decision_is_fitted (self);

  for (guint k = 0; k < self->classes.n && !matters; k++)
    matters = bs_density_mass (self->classes.densities[k], region.low, region.high) >= NEGLIGIBLE;
  return matters;
}

typedef struct
{
  BsRange range;
  int action;
} Stretch;

/* That nothing is decided beyond every class goes without saying, unless a table could hold such a value. */
static gboolean
is_spoken (const BsDecision *problem, Stretch stretch, gboolean in_full)
{
  BsRange range = stretch.range;

  if (stretch.action != BS_NO_DECISION)
    return in_full || bs_decision_speaks_of (problem, range);
  if (isfinite (range.low) && isfinite (range.high))
    return TRUE;
  return bs_decision_is_fitted (problem) && !problem->outcomes
         && (bs_decision_domain (problem) == BS_DOMAIN_CONTINUOUS || range.high > 0);
}

/* Stops counting once there are too many to speak of. */
static guint
find_stretches (const BsDecisionSolution *self, gboolean in_full, Stretch *stretches)
{
  g_autoptr (BsRegions) regions = bs_decision_regions (self);
  guint n = 0;

  for (guint i = 0; i < regions->n && n <= MAX_SPOKEN_REGIONS; i++)
    {
      Stretch stretch = { { regions->edges[i], regions->edges[i + 1] }, regions->actions[i] };

      if (!is_spoken (bs_decision (self->parent.problem), stretch, in_full))
        continue;
      if (n && stretches[n - 1].action == stretch.action)
        stretches[n - 1].range.high = stretch.range.high;
      else
        stretches[n++] = stretch;
    }
  if (n)
    {
      stretches[0].range.low = -INFINITY;
      stretches[n - 1].range.high = INFINITY;
    }
  return n;
}

static char *
conditions_for (const BsDecisionSolution *self, const Stretch *stretches, guint n, int action, int digits)
{
  char *when = NULL;

  for (guint i = 0; i < n; i++)
    if (stretches[i].action == action)
      {
        g_autofree char *before = when, *condition = bs_decision_condition (self, stretches[i].range, action, digits);

        /* Translators: two conditions, such as "x < 1". */
        when = before ? g_strdup_printf (_ ("%1$s or %2$s"), before, condition) : g_strdup (condition);
      }
  return when;
}

/* One sentence an action. */
static char *
list_stretches (const BsDecisionSolution *self, const Stretch *stretches, guint n, int digits)
{
  const BsDecision *problem = bs_decision (self->parent.problem);
  GString *words = g_string_new (NULL);
  guint64 said = 0;

  for (guint i = 0; i < n; i++)
    {
      int action = stretches[i].action;
      guint64 bit = (guint64) 1 << (action - BS_NO_DECISION);

      if (action == BS_NO_DECISION || said & bit)
        continue;

      g_autofree char *when = conditions_for (self, stretches, n, action, digits);
      g_string_append (words, said ? " " : "");
      if (action == BS_REJECT)
        g_string_append_printf (words, _ ("Reject when %s."), when);
      else
        g_string_append_printf (words, _ ("Decide %1$s when %2$s."), bs_class_name (problem, action), when);
      said |= bit;
    }
  return g_string_free (words, FALSE);
}

char *
bs_decision_rule_words (const BsDecisionSolution *self, gboolean in_full, int digits)
{
  const BsDecision *problem = bs_decision (self->parent.problem);
  Stretch s[MAX_SPOKEN_REGIONS + 1];
  guint n = find_stretches (self, in_full, s);

  if (n > MAX_SPOKEN_REGIONS)
    {
      g_autoptr (BsRegions) regions = bs_decision_movable_regions (self);

      return g_strdup_printf (_ ("The rule divides %1$s into %2$u regions"), bs_feature_name (problem, 0), regions->n);
    }
  if (n == 1)
    return s[0].action < 0 ? g_strdup (_ ("Always reject"))
                           : g_strdup_printf (_ ("Always decide %s"), bs_class_name (problem, s[0].action));

  gboolean two_classes = n > 0;
  for (guint i = 0; i < n; i++)
    two_classes &= s[i].action >= 0 && s[i].action == s[i % 2].action;
  if (!two_classes)
    return list_stretches (self, s, n, digits);

  g_autofree char *when = conditions_for (self, s, n, s[n - 2].action, digits);
  return g_strdup_printf (_ ("Decide %1$s when %2$s, otherwise %3$s"), bs_class_name (problem, s[n - 2].action), when,
                          bs_class_name (problem, s[n - 1].action));
}
