#include "model/decision/plane/equation.h"

#include "model/numbers.h"

/* This many SDs from zero the expanded form would cancel to nothing, so it is written about the narrower class. */
#define FAR 30

BsSymbol
bs_feature_symbol (guint feature)
{
  BsSymbol symbol = { "x" };

  g_strlcat (symbol.text, bs_format_subscript (feature + 1).text, sizeof symbol.text);
  return symbol;
}

const char *
bs_conic_label (BsConicKind kind)
{
  static const char *const labels[] = {
    [BS_CONIC_NONE] = N_ ("no boundary"),
    [BS_CONIC_LINE] = N_ ("a line"),
    [BS_CONIC_PARALLEL_LINES] = N_ ("two parallel lines"),
    [BS_CONIC_CROSSING_LINES] = N_ ("two crossing lines"),
    [BS_CONIC_PARABOLA] = N_ ("a parabola"),
    [BS_CONIC_CIRCLE] = N_ ("a circle"),
    [BS_CONIC_ELLIPSE] = N_ ("an ellipse"),
    [BS_CONIC_HYPERBOLA] = N_ ("a hyperbola"),
  };

  return _ (labels[kind]);
}

/* The conic in the features less `origin`, which it sets. */
static BsConic
find_conic (const BsClasses *classes, int first, int second, double origin[2])
{
  guint truths[] = { first, second == BS_REJECT ? 1 - first : second };
  const BsComponent *a = classes->densities[truths[0]]->components, *b = classes->densities[truths[1]]->components;
  BsClasses two = { 2 };

  for (gsize axis = 0; axis < 2; axis++)
    {
      const BsComponent *narrow = b->covariance[3 * axis] < a->covariance[3 * axis] ? b : a;
      double sd = sqrt (narrow->covariance[3 * axis]);

      origin[axis] = fabs (narrow->mean[axis]) > FAR * sd ? bs_round_to (narrow->mean[axis], sd) : 0;
    }
  for (guint j = 0; j < 2; j++)
    {
      const BsComponent *c = j ? b : a;
      double values[6] = { c->mean[0] - origin[0], c->mean[1] - origin[1] };

      memcpy (values + 2, c->covariance, 4 * sizeof *values);
      two.densities[j] = bs_density_new (&bs_family_normal, 2, values, 6, NULL, NULL);
      two.priors[j] = classes->priors[truths[j]];
      two.loss[0][j] = classes->loss[first][truths[j]];
      two.loss[1][j] = second == BS_REJECT ? classes->reject_costs[truths[j]] : classes->loss[second][truths[j]];
    }

  BsConic conic = bs_conic_between (&two);
  bs_density_unref (two.densities[0]);
  bs_density_unref (two.densities[1]);
  return conic;
}

/* The terms are x², xy, y², x, y and 1. */
static char *
write_sum (const double terms[6], const char *x, const char *y, int digits)
{
  g_autofree char *xx = g_strconcat (x, "²", NULL), *xy = g_strconcat (x, y, NULL), *yy = g_strconcat (y, "²", NULL);
  const char *factors[] = { xx, xy, yy, x, y, "" };
  GString *sum = g_string_new (NULL);

  for (guint i = 0; i < G_N_ELEMENTS (factors); i++)
    bs_append_term (sum, terms[i], factors[i], digits);
  return g_string_free (g_string_append (sum, sum->len ? "" : "0"), FALSE);
}

static void
set_sides (BsEquation *self, const char *left, gboolean greater, const char *right)
{
  self->equation = g_strdup_printf ("%s = %s", left, right);
  self->condition = g_strdup_printf ("%s %s %s", left, greater ? ">" : "<", right);
}

static gboolean
write_circle (BsEquation *self, const BsConic *conic, const double origin[2], const guint pair[2], int digits)
{
  double centre[] = { -conic->x / conic->xx / 2, -conic->y / conic->xx / 2 };
  double radius = sqrt (centre[0] * centre[0] + centre[1] * centre[1] - conic->constant / conic->xx);

  if (!isfinite (radius))
    return FALSE;
  centre[0] += origin[0];
  centre[1] += origin[1];

  g_autofree char *x = bs_format_offset (bs_feature_symbol (pair[0]).text, centre[0],
                                         bs_format_position (fabs (centre[0]), 20 * radius, digits));
  g_autofree char *y = bs_format_offset (bs_feature_symbol (pair[1]).text, centre[1],
                                         bs_format_position (fabs (centre[1]), 20 * radius, digits));
  g_autofree char *left = g_strdup_printf ("%s² + %s²", x, y);
  set_sides (self, left, conic->xx > 0, bs_format (radius * radius, digits).text);
  return TRUE;
}

gboolean
bs_equation_init (BsEquation *self, const BsClasses *classes, int first, int second, const guint pair[2], int digits)
{
  double origin[2];
  BsConic conic = find_conic (classes, first, second, origin);
  double terms[] = { conic.xx, conic.xy, conic.yy, conic.x, conic.y, conic.constant };

  /* With no boundary the sum has one sign: that of its squares, if it has any. */
  *self = (BsEquation){ conic.kind, conic.xx + conic.yy != 0 ? conic.xx + conic.yy > 0 : conic.constant > 0 };
  if (conic.kind == BS_CONIC_NONE)
    return TRUE;
  if (conic.kind == BS_CONIC_CIRCLE)
    return write_circle (self, &conic, origin, pair, digits);

  /* A feature that appears only in its own term is solved for. */
  int subject = conic.xy != 0 ? -1 : conic.yy == 0 && conic.y != 0 ? 1 : conic.xx == 0 && conic.x != 0 ? 0 : -1;
  double divisor = subject < 0 ? 1 : -terms[3 + subject];
  for (int i = 0; i < (int) G_N_ELEMENTS (terms); i++)
    {
      terms[i] = subject >= 0 && i == 3 + subject ? 0 : terms[i] / divisor;
      if (!isfinite (terms[i]))
        return FALSE;
    }

  g_autofree char *x =
      bs_format_offset (bs_feature_symbol (pair[0]).text, origin[0], bs_format (fabs (origin[0]), BS_ALL_DIGITS));
  g_autofree char *y =
      bs_format_offset (bs_feature_symbol (pair[1]).text, origin[1], bs_format (fabs (origin[1]), BS_ALL_DIGITS));
  g_autofree char *sum = write_sum (terms, x, y, digits);
  if (subject < 0)
    set_sides (self, sum, TRUE, "0");
  else
    set_sides (self, subject ? y : x, divisor < 0, sum);
  return TRUE;
}

void
bs_equation_clear (BsEquation *self)
{
  g_clear_pointer (&self->equation, g_free);
  g_clear_pointer (&self->condition, g_free);
}
