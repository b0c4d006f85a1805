/* The results in full: coefficients, the normal equations, and why least squares is the MLE. */
#include "model/regression/words.h"

#define MAX_NORMAL_EQUATIONS 4

static void
add_term_name (BsReport *report, const BsRegression *problem, guint index)
{
  g_autofree char *factor = bs_regression_factor (problem, index), *name = NULL;
  const char *feature =
      *factor && problem->x->n_columns > 1 ? bs_name_shown (problem->features[index - problem->intercept]) : factor;

  if (*factor && problem->basis.n)
    name = g_strdup_printf (
        "%s, c = %s", factor,
        bs_format_position (problem->basis.centres[index - problem->intercept], problem->basis.width, report->digits)
            .text);
  else
    name = g_str_equal (factor, feature) ? g_strdup (factor) : g_strdup_printf ("%s: %s", factor, feature);
  bs_report_cell (report, BS_INK, *name ? name : _ ("intercept"));
}

static void
add_curve (BsReport *report, const BsRegressionSolution *self, const BsFittedCurve *curve, const char *spread)
{
  g_autofree char *equation = bs_regression_equation (self, curve, report->digits);

  bs_report_text (report, "%s", equation);
  bs_report_titled_table (report, 3, (const char *[]){ "", _ ("coefficient"), spread });
  for (guint k = 0; k < curve->n_coefficients; k++)
    {
      add_term_name (report, self->seen, k);
      bs_report_number (report, curve->coefficients[k]);
      bs_report_number (report, curve->standard_errors[k]);
    }
}

static void
add_least_squares (BsReport *report, const BsRegressionSolution *self)
{
  const BsRegression *problem = self->seen;
  const BsCurveFit *fit = self->fit;
  g_autofree char *count = g_strdup_printf ("%u", (guint) problem->x->n_rows);

  bs_report_heading (report, "%s", problem->sd ? _ ("Weighted least squares (MLE)") : _ ("Least squares (MLE)"));
  if (fit->least_squares)
    add_curve (report, self, fit->least_squares, _ ("standard error"));
  else
    bs_report_text (report, "%s", _ ("Undetermined: many curves fit these points equally well."));
  bs_report_table (report, 2);
  bs_report_cell (report, BS_INK, _ ("Points, n"));
  bs_report_value (report, (double) problem->x->n_rows, count);
  bs_report_row (report, _ ("Sum of squares, RSS"), fit->rss);
  bs_report_row (report,
                 !problem->intercept ? _ ("R², about 0")
                 : problem->sd       ? _ ("R², weighted")
                                     : "R²",
                 fit->r_squared);
  if (problem->sd)
    bs_report_row (report, _ ("χ², each residual over its SD"), fit->chi_square);
  else
    bs_report_row (report, _ ("MLE of the noise, √(RSS/n)"), fit->noise_sd_mle);
  if (fit->least_squares && !problem->sd && problem->assumptions.noise_sd == 0)
    bs_report_row (report, _ ("Noise for the errors, √(RSS/(n − p))"), fit->least_squares->noise_sd);
  bs_report_row (report, _ ("Log likelihood"), fit->log_likelihood);
}

static void
add_normal_equations (BsReport *report, const BsRegressionSolution *self)
{
  const BsRegression *problem = self->seen;
  double matrix[MAX_NORMAL_EQUATIONS * MAX_NORMAL_EQUATIONS], right[MAX_NORMAL_EQUATIONS];
  guint p = bs_design_n_coefficients (self->fit->design);
  /* Solving them loses digits, and the more so the further x lies from 0. */
  double lost = 2 * problem->degree * log10 (1 + fabs (self->pivot) / bs_regression_span (self->x_extents[0]));
  int digits = (int) fmin (MAX (report->digits, 7) + lost, 15);

  if (p > MAX_NORMAL_EQUATIONS)
    return;
  bs_design_normal_equations (self->fit->design, matrix, right);
  for (guint i = 0; i < p * p; i++)
    if (isnan (matrix[i] + right[i % p]))
      return;
  bs_report_verdict (report, _ ("Normal equations"),
                     problem->sd ? _ ("AᵀWAθ = AᵀWy, where W holds each 1/SD²") : "AᵀAθ = Aᵀy");
  for (guint i = 0; i < p; i++)
    {
      g_autoptr (GString) sum = g_string_new (NULL);

      for (guint j = 0; j < p; j++)
        {
          static const char *const thetas[] = { "θ₀", "θ₁", "θ₂", "θ₃", "θ₄" };

          bs_append_term (sum, matrix[i * p + j], thetas[j + !problem->intercept], digits);
        }
      bs_report_text (report, "%s = %s", sum->len ? sum->str : "0", bs_format (right[i], digits).text);
    }
}

static void
add_equivalence (BsReport *report, const BsRegressionSolution *self)
{
  const BsRegression *problem = self->seen;
  BsMisfit level = bs_curve_fit_try (self->fit, NULL, 0);
  double noise = level.noise_sd, n = (double) problem->x->n_rows;

  bs_report_heading (report, "%s", _ ("Why least squares is the MLE"));
  if (problem->sd)
    bs_report_text (report, "%s", _ ("−log L = Σ log(SD √2π) + χ²/2, and only χ² depends on the curve."));
  else
    {
      g_autoptr (GString) sum = g_string_new (NULL);

      bs_append_term (sum, n * (log (noise) + log (2 * G_PI) / 2), "", report->digits);
      bs_append_term (sum, 0.5 / noise / noise, "RSS", report->digits);
      bs_report_text (report, "%s", _ ("−log L = (n/2) log 2πσ² + RSS/2σ², and only RSS depends on the curve."));
      bs_report_text (report, _ ("With σ = %1$s, −log L = %2$s."), bs_format (noise, report->digits).text, sum->str);
    }
  if (!problem->has_trial)
    return;

  g_autofree char *equation = bs_regression_trial_equation (self, report->digits);
  BsMisfit trial = bs_regression_try (self, problem->trial);
  bs_report_verdict (report, _ ("Your line"), equation);
  bs_report_table (report, 2);
  bs_report_row (report, _ ("Sum of squares, RSS"), trial.sum_of_squares);
  if (problem->sd)
    bs_report_row (report, _ ("χ², each residual over its SD"), trial.chi_square);
  bs_report_row (report, _ ("−log likelihood"), trial.negative_log_likelihood);
}

static void
add_map (BsReport *report, const BsRegressionSolution *self, const BsFittedCurve *map)
{
  const BsRegression *problem = self->seen;

  bs_report_heading (report, "%s", _ ("MAP (ridge)"));
  add_curve (report, self, map, _ ("posterior SD"));
  bs_report_table (report, 2);
  if (problem->assumptions.prior_sd > 0)
    bs_report_row (report, problem->sd ? "λ = 1/τ²" : "λ = σ²/τ²", self->fit->lambda);
  if (!problem->sd)
    bs_report_row (report, problem->assumptions.noise_sd > 0 ? _ ("Noise σ") : _ ("Noise σ of greatest evidence"),
                   map->noise_sd);
  bs_report_row (report, _ ("Sum of squares, RSS"), map->rss);
  bs_report_row (report, _ ("Log evidence"), self->fit->log_evidence);
}

static void
add_evidence (BsReport *report, const BsDegreeEvidence *evidence)
{
  bs_report_heading (report, "%s", _ ("Evidence by degree"));
  bs_report_text (report, _ ("Under this prior, degree %d has the greatest evidence."), evidence->best);
  bs_report_titled_table (report, 2, (const char *[]){ _ ("degree"), _ ("log evidence") });
  for (guint degree = 0; degree <= evidence->highest; degree++)
    if (!isnan (evidence->log_evidence[degree]))
      bs_report_row (report, bs_format (degree, 2).text, evidence->log_evidence[degree]);
}

void
bs_regression_working (const BsScene *scene, BsReport *report)
{
  const BsRegressionSolution *self = bs_regression_solution (scene->solution);
  const BsDegreeEvidence *evidence = bs_regression_evidence (self);

  if (scene->solution->pending)
    {
      bs_report_heading (report, "%s", _ ("Fitting…"));
      return;
    }
  if (self->seen->basis.n)
    {
      bs_report_heading (report, "%s", _ ("Gaussian basis"));
      bs_report_text (report, "φ(x) = exp(−(x − c)²/2s²), s = %s",
                      bs_format (self->seen->basis.width, report->digits).text);
    }
  if (bs_regression_map (self))
    add_map (report, self, bs_regression_map (self));
  add_least_squares (report, self);
  if (self->seen->x->n_rows)
    {
      add_normal_equations (report, self);
      add_equivalence (report, self);
    }
  if (evidence && evidence->best >= 0)
    add_evidence (report, evidence);
}
