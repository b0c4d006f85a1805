/* The part of the working about discriminant functions: their values at the probe, and the weights of normal classes.
 */
#include "math/decide/discriminants.h"
#include "model/decision/words.h"

/* Past these, the matrices would not fit, or would bury the rest. */
#define MAX_FEATURES 4
#define MAX_CLASSES 6

void
bs_decision_discriminants_at (const BsDecision *self, const double *row, const BsClassPosterior *at,
                              double *discriminants, double *distances)
{
  double x[BS_MAX_FEATURES];

  for (guint i = 0; i < self->n_features; i++)
    x[i] = isfinite (row[i]) ? bs_inputs_place (&self->inputs, i, row[i]) : NAN;
  for (guint k = 0; k < self->classes.n; k++)
    {
      discriminants[k] = at->log_likelihood[k] + log (self->classes.priors[k]);
      distances[k] = bs_mahalanobis (self->classes.densities[k], x);
    }
}

static gboolean
has_scales (const BsDecision *self)
{
  for (guint i = 0; i < self->n_features; i++)
    if (self->inputs.scales[i].kind != BS_TRANSFORM_LINEAR)
      return TRUE;
  return FALSE;
}

static char *
list_scaled_names (const BsDecision *self)
{
  g_auto (GStrv) names = g_new0 (char *, self->n_features + 1);

  for (guint i = 0; i < self->n_features; i++)
    names[i] = bs_decision_scaled_name (self, i);
  return g_strjoinv ("; ", names);
}

static void
add_values (const BsScene *scene, BsReport *report)
{
  const BsDecision *self = bs_scene_decision (scene);
  double row[BS_MAX_FEATURES], discriminants[BS_MAX_CLASSES], distances[BS_MAX_CLASSES];
  g_autofree char *label = NULL, *point = NULL, *names = list_scaled_names (self);
  gboolean any_distance = FALSE;
  BsVerdict verdict;

  bs_decision_find_probe (scene, row, &label, &point);
  bs_inputs_judge (&self->inputs, bs_decision_solution (scene->solution)->decider, row, &verdict);
  bs_decision_discriminants_at (self, row, &verdict.at, discriminants, distances);
  for (guint k = 0; k < self->classes.n; k++)
    any_distance |= !isnan (distances[k]);

  bs_report_heading (report, "%s%s", _ ("Discriminant functions"), bs_model_mark (self));
  bs_report_text (report, _ ("g(x) = ln p(x | ω) + ln P(ω), at x = %s"), bs_name_shown (point));
  if (verdict.beyond && self->inputs.confined)
    bs_report_text (report, "%s", _ ("beyond the rows, so worked at the nearest of them"));
  if (has_scales (self))
    bs_report_text (report, _ ("The density is of %s."), names);
  bs_report_titled_table (report, 2 + any_distance, (const char *[]){ "", "g(x)", _ ("Mahalanobis distance") });
  for (guint k = 0; k < self->classes.n; k++)
    {
      bs_report_cell (report, (int) k, bs_class_name (self, k));
      bs_report_number (report, discriminants[k]);
      if (any_distance)
        bs_report_number (report, distances[k]);
    }
  if (bs_decision_has_costs (self))
    bs_report_text (report, "%s", _ ("The largest g makes the fewest errors. It takes no account of the costs."));
}

/* These add rows to a table of a label and d numbers. */

static void
add_matrix (BsReport *report, const char *label, const double *values, guint n_rows, guint d, double factor)
{
  for (guint i = 0; i < n_rows; i++)
    {
      bs_report_cell (report, BS_INK, i ? "" : label);
      for (guint j = 0; j < d; j++)
        bs_report_number (report, factor * values[i * d + j]);
    }
}

static void
end_row (BsReport *report, guint n_empty)
{
  for (guint j = 0; j < n_empty; j++)
    bs_report_cell (report, BS_INK, "");
}

static void
add_title (BsReport *report, int colour, const char *title, guint d)
{
  bs_report_cell (report, colour, title);
  end_row (report, d);
}

static void
add_weights (BsReport *report, const double *w, double bias, guint d)
{
  add_matrix (report, d > 1 ? "wᵀ" : "w", w, 1, d, 1);
  bs_report_row (report, "w₀", bias);
  end_row (report, d - 1);
}

static void
add_covariance (BsReport *report, const BsDiscriminant *g, guint d)
{
  if (d == 1)
    return;
  add_matrix (report, "Σ⁻¹", g->inverse, d, d, 1);
  bs_report_cell (report, BS_INK, "|Σ|");
  bs_report_from_log (report, g->log_determinant);
  end_row (report, d - 1);
}

static void
add_difference (BsReport *report, const BsDecision *self)
{
  BsHyperplane plane = bs_classes_hyperplane (&self->classes);
  guint d = self->n_features;

  bs_report_text (report, _ ("The g of %1$s less that of %2$s is"), bs_class_name (self, 0), bs_class_name (self, 1));
  bs_report_text (report, "%s", d > 1 ? "wᵀx + w₀ = wᵀ(x − x₀)" : "wx + w₀ = w(x − x₀)");
  bs_report_table (report, d + 1);
  add_weights (report, plane.w, plane.bias, d);
  add_matrix (report, d > 1 ? "x₀ᵀ" : "x₀", plane.x0, 1, d, 1);
}

static void
add_normal_forms (BsReport *report, const BsDecision *self)
{
  const BsClasses *classes = &self->classes;
  gboolean shared = bs_classes_share_covariance (classes);
  guint d = self->n_features;
  g_autofree char *names = list_scaled_names (self);
  const char *forms[2][2] = { { "Wx² + wx + w₀", "xᵀWx + wᵀx + w₀" }, { "wx + w₀", "wᵀx + w₀" } };

  bs_report_heading (report, "%s%s", shared ? _ ("Linear discriminants") : _ ("Quadratic discriminants"),
                     bs_model_mark (self));
  bs_report_text (report, "%s", _ ("Without the terms that all classes share,"));
  bs_report_text (report, "g(x) = %s", forms[shared][d > 1]);
  if (has_scales (self) || (d > 1 && bs_decision_is_fitted (self)))
    bs_report_text (report, _ ("Here x stands for %s."), names);
  bs_report_table (report, d + 1);
  for (guint k = 0; k < classes->n; k++)
    {
      BsDiscriminant g;

      bs_discriminant_init (&g, classes->densities[k], classes->priors[k]);
      if (shared && k == 0)
        add_covariance (report, &g, d);
      add_title (report, (int) k, bs_class_name (self, k), d);
      if (!shared)
        {
          add_covariance (report, &g, d);
          add_matrix (report, "W", g.inverse, d, d, -0.5);
        }
      add_weights (report, g.w, shared ? g.linear_bias : g.bias, d);
    }
  if (bs_classes_d_prime (classes) > 0)
    add_difference (report, self);
}

void
bs_decision_add_discriminants (const BsScene *scene, BsReport *report)
{
  const BsDecision *self = bs_scene_decision (scene);

  add_values (scene, report);
  if (bs_classes_are_normal (&self->classes) && !self->inputs.factors && self->n_features <= MAX_FEATURES
      && self->classes.n <= MAX_CLASSES)
    add_normal_forms (report, self);
}
