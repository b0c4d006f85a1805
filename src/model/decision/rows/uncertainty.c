#include "model/decision/rows/uncertainty.h"

#include "model/decision/rows/private.h"
#include "model/decision/rows/words.h"
#include "model/decision/words.h"

#define QUICK_ROWS 20000
/* Of a range's width: about three times the error that the draws leave in an end. */
#define END_TOLERANCE 0.05
#define SHARE_DIGITS 2

gboolean
bs_uncertainty_applies (const BsDecision *problem)
{
  return bs_data_training (problem).n == problem->classes.n && problem->classes.n <= BS_MAX_UNCERTAIN_CLASSES
         && !problem->inputs.factors && !problem->is_combination
         && bs_data_fit_settings (problem).family->estimator == BS_ESTIMATOR_MOMENTS;
}

BsCovariance
bs_uncertainty_covariance (const BsFitSettings *settings)
{
  return settings->automatic ? BS_COVARIANCE_FULL : settings->covariance;
}

const BsUncertainty *
bs_uncertainty_of (const BsDecisionSolution *self)
{
  return self->data ? self->data->uncertainty : NULL;
}

const GArray *
bs_uncertainty_ranges (const BsDecisionSolution *self)
{
  return self->data ? self->data->boundary_ranges : NULL;
}

static void
draw_from_posterior (const BsDataWork *work)
{
  gboolean plane = work->problem->n_features > 1;
  BsTraining training = work->training;

  for (guint k = 0; k < training.n; k++)
    training.rows[k] = plane ? bs_rows_take_columns (work->problem->points[k], work->self->drawn_pair, 2)
                             : bs_rows_ref (work->problem->points[k]);
  work->self->uncertainty =
      bs_uncertainty_new (&training, bs_uncertainty_covariance (&work->self->settings),
                          plane ? BS_PLANE_DRAWS : BS_LINE_DRAWS, work->job->progress, &work->self->uncertainty_error);
  for (guint k = 0; k < training.n; k++)
    bs_rows_unref (training.rows[k]);
}

/* The draws depend on neither priors nor costs. */
static gboolean
old_draws_hold (const BsDataWork *work)
{
  return work->old && work->old->uncertainty
         && !memcmp (work->before->points, work->problem->points, sizeof work->problem->points)
         && bs_uncertainty_covariance (&work->old->settings) == bs_uncertainty_covariance (&work->self->settings)
         && !memcmp (work->old->drawn_pair, work->self->drawn_pair, sizeof work->self->drawn_pair);
}

void
bs_uncertainty_solve (const BsDataWork *work)
{
  const BsDecision *problem = work->problem;
  const BsDecisionSolution *out = work->out;
  BsDataResults *self = work->self;

  if (work->job->view->options[BS_OPTION_UNCERTAINTY] == 0 || !bs_uncertainty_applies (problem))
    return;
  if (problem->n_features > 1)
    bs_decision_find_pair (problem, work->job->view, self->drawn_pair);
  if (self->fitted && self->settings.automatic && !bs_fit_has_divisor (self->fitted->densities[0]->family))
    bs_fail (&self->uncertainty_error,
             _ ("The fit chose other densities than normals. Choose the normal family under Fit."));
  else if (old_draws_hold (work))
    self->uncertainty = bs_uncertainty_ref (work->old->uncertainty);
  else if (bs_data_can_do (work, work->n_rows <= QUICK_ROWS))
    draw_from_posterior (work);

  if (self->uncertainty && !out->plane
      && bs_data_can_do (work, !out->stands_in && bs_boundary_ranges_are_quick (&problem->classes)))
    self->boundary_ranges = bs_boundary_ranges (self->uncertainty, &problem->classes,
                                                out->best ? out->best : out->decider->regions, work->job->progress);
}

/* Its digits reach as far as the width of the range needs, however far from zero it lies. */
static BsDigits
format_end (BsTransform scale, double end, double width)
{
  double value = bs_transform_invert (scale, end);
  double tolerance = END_TOLERANCE * width * exp (-bs_transform_log_slope (scale, value));

  return bs_format (value, MAX (bs_digits_supported (value, tolerance, BS_MAX_DIGITS), BS_MIN_DIGITS));
}

char *
bs_uncertainty_range_words (const BsDecisionSolution *self, const BsBoundaryRange *boundary)
{
  BsTransform scale = bs_decision (self->parent.problem)->inputs.scales[0];
  BsRange range = boundary->range;

  if (isnan (range.low))
    return g_strdup ("–");
  return bs_data_range_words (format_end (scale, range.low, range.high - range.low),
                              format_end (scale, range.high, range.high - range.low));
}

static void
add_ranges (BsReport *report, const BsDecisionSolution *self, const GArray *ranges)
{
  BsTransform scale = bs_decision (self->parent.problem)->inputs.scales[0];

  /* Translators: the last is the share of the draws that have the boundary. */
  bs_report_titled_table (report, 3, (const char *[]){ _ ("Bayes boundary"), _ ("95% range"), _ ("of draws") });
  for (guint i = 0; i < ranges->len; i++)
    {
      const BsBoundaryRange *boundary = &g_array_index (ranges, BsBoundaryRange, i);
      g_autofree char *words = bs_uncertainty_range_words (self, boundary);

      bs_report_value (report, bs_transform_invert (scale, boundary->at),
                       bs_decision_format_x (self, boundary->at, report->digits).text);
      bs_report_cell (report, BS_INK, words);
      bs_report_value (report, boundary->share, bs_format_percent (boundary->share, SHARE_DIGITS).text);
    }
  bs_report_text (report,
                  _ ("Each draw has its own Bayes rule, at these priors and costs. The last column says how many have "
                     "this boundary, and the range holds it in 95%% of those."));
}

static const char *
prior_words (const BsDecisionSolution *self)
{
  BsCovariance covariance = bs_uncertainty_covariance (&self->data->settings);

  if (!self->plane)
    return covariance == BS_COVARIANCE_SHARED ? _ ("a flat prior on each mean, and 1/σ on the shared spread")
                                              : _ ("a flat prior on each mean, and 1/σ on each spread");
  return covariance == BS_COVARIANCE_SHARED ? _ ("a flat prior on each mean, and Jeffreys' on the shared covariance")
         : covariance == BS_COVARIANCE_DIAGONAL ? _ ("a flat prior on each mean, and 1/σ on each spread")
                                                : _ ("a flat prior on each mean, and Jeffreys' on each covariance");
}

void
bs_uncertainty_working (const BsDecisionSolution *self, BsReport *report)
{
  const BsDataResults *data = self->data;

  if (!data->uncertainty && !data->uncertainty_error)
    return;
  bs_report_heading (report, "%s", _ ("What the rows leave unknown"));
  if (data->uncertainty_error)
    {
      bs_report_text (report, "%s", data->uncertainty_error->message);
      return;
    }
  bs_report_text (report,
                  _ ("From %1$u draws from the posterior of normal classes, with %2$s. The classes' priors are taken "
                     "as known."),
                  data->uncertainty->n_draws, prior_words (self));
  if (data->settings.automatic)
    bs_report_text (report, "%s",
                    _ ("This posterior pools and shrinks nothing, so it need not be centred on the automatic fit."));
  if (!self->plane)
    bs_report_text (report, _ ("A band holds 95%% of the draws at each x, not 95%% of whole curves."));
  if (data->boundary_ranges && data->boundary_ranges->len)
    add_ranges (report, self, data->boundary_ranges);
}
