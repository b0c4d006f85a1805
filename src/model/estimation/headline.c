/* The answer in a line or two, and Bayes' rule worked with numbers at one θ. */
#include "model/estimation/words.h"

static double
width_of (const BsPosterior *posterior)
{
  return posterior->own_range.high - posterior->own_range.low;
}

BsDigits
bs_estimation_format (const BsScene *scene, double theta)
{
  const BsEstimationSolution *solution = bs_estimation_solution (scene->solution);

  if (solution->stale)
    return (BsDigits){ "…" };
  /* A digit is added once the posterior is a hundred times narrower than θ is large. */
  return bs_format_position (theta, 10 * width_of (solution->posterior), scene->view.digits);
}

gboolean
bs_estimation_agree (const BsPosterior *posterior, double a, double b)
{
  return fabs (a - b) <= 1e-13 * fmax (fabs (a), width_of (posterior));
}

static char *
describe_estimates (const BsScene *scene, const BsPosterior *posterior)
{
  double mle = posterior->summary->mle;
  BsDigits map = bs_estimation_format (scene, posterior->map);

  if (bs_estimation_agree (posterior, mle, posterior->map))
    return g_strdup_printf (_ ("MAP = MLE = %s"), map.text);
  if (!isnan (mle) && !isnan (posterior->map))
    return g_strdup_printf (_ ("MAP = %1$s, MLE = %2$s"), map.text, bs_estimation_format (scene, mle).text);
  if (!isnan (mle))
    return g_strdup_printf (_ ("MLE = %s"), bs_estimation_format (scene, mle).text);
  if (!isnan (posterior->map) || bs_estimation_solution (scene->solution)->stale)
    return g_strdup_printf (_ ("MAP = %s"), map.text);
  return g_strdup (_ ("No θ is the most probable"));
}

static char *
describe_interval (const BsScene *scene, const BsPosterior *posterior)
{
  gsize count = bs_estimation_solution (scene->solution)->count, n = bs_scene_estimation (scene)->observations->n_rows;
  BsDigits low = bs_estimation_format (scene, posterior->interval.low),
           high = bs_estimation_format (scene, posterior->interval.high);

  if (posterior->impossible && !bs_estimation_solution (scene->solution)->stale)
    return g_strdup (_ ("The prior rules out every θ that could give these observations"));
  if (!posterior->integrated && !bs_estimation_solution (scene->solution)->stale)
    return g_strdup (posterior->proper ? _ ("The posterior is too narrow for the arithmetic")
                     : count           ? _ ("Prior times likelihood has no finite area, so there is no interval yet")
                                       : _ ("With a flat prior and no observations, θ could be anything"));
  if (count == 0)
    return g_strdup_printf (_ ("Before any observation, θ is between %1$s and %2$s with probability 95%%"), low.text,
                            high.text);
  if (count < n)
    return g_strdup_printf (
        ngettext ("After %1$zu of %2$zu observation, θ is between %3$s and %4$s with probability 95%%",
                  "After %1$zu of %2$zu observations, θ is between %3$s and %4$s with probability "
                  "95%%",
                  n),
        count, n, low.text, high.text);
  return g_strdup_printf (ngettext ("After %1$zu observation, θ is between %2$s and %3$s with probability 95%%",
                                    "After %1$zu observations, θ is between %2$s and %3$s with probability 95%%", n),
                          n, low.text, high.text);
}

/* From here on, the logarithm is the easier to read. */
#define LARGEST_PLAIN_LOG 200

void
bs_estimation_headline (const BsScene *scene, BsHeadline *out)
{
  const BsEstimationSolution *solution = bs_estimation_solution (scene->solution);
  double log_evidence = solution->posterior->log_evidence;

  out->answer = describe_estimates (scene, solution->posterior);
  out->detail = describe_interval (scene, solution->posterior);
  if (solution->stale)
    out->aside = g_strdup_printf (_ ("evidence p(data) = %s"), "…");
  else if (fabs (log_evidence) < LARGEST_PLAIN_LOG)
    out->aside = g_strdup_printf (_ ("evidence p(data) = %s"), bs_format (exp (log_evidence), scene->view.digits).text);
  else if (!isnan (log_evidence))
    out->aside =
        g_strdup_printf (_ ("log evidence = %s"), bs_format_position (log_evidence, 100, scene->view.digits).text);
}

gboolean
bs_estimation_parse_point (const BsProblem *problem, const char *text, double *theta, GError **error)
{
  return bs_parse_number (text, theta, error)
         && bs_estimation_check_theta (bs_estimation (problem)->likelihood, *theta, error);
}

/* By default on the posterior's flank, on the side away from the MLE, where it hides no other line. */
double
bs_estimation_probe (const BsScene *scene)
{
  const BsPosterior *posterior = bs_estimation_solution (scene->solution)->posterior;
  BsRange limits = bs_scene_estimation (scene)->likelihood->theta_range, body = posterior->own_range;
  double theta = scene->view.probe[0];
  /* It keeps away from the MLE, but must not leap from side to side while the observations are stepped through. */
  gboolean right = (posterior->summary->mle < posterior->map && isnan (scene->view.options[BS_ESTIMATION_STEP]))
                   || posterior->summary->likelihood == &bs_likelihood_uniform;

  if (isnan (theta))
    theta = bs_round_to (posterior->integrated ? bs_posterior_quantile (posterior, right ? 0.93 : 0.07)
                                               : 0.7 * body.low + 0.3 * body.high,
                         width_of (posterior) / 12);
  return fmin (fmax (theta, fmax (limits.low, -BS_MAX_NUMBER)), fmin (limits.high, BS_MAX_NUMBER));
}

void
bs_estimation_find_probe (const BsScene *scene, double *theta, char **label, char **text)
{
  *theta = bs_estimation_probe (scene);
  *label = g_strdup (_ ("At θ ="));
  *text = g_strdup (bs_format (*theta, 15).text);
}

/* Under an improper prior the posterior over the prior has the units of 1/θ, so its size says nothing. */
static void
compare_with_mle (BsReport *report, const BsSummary *summary, double theta)
{
  double log_ratio = bs_summary_log_likelihood (summary, theta) - bs_summary_log_likelihood (summary, summary->mle);

  if (log_ratio > -pow (10, -report->digits) / 2)
    {
      bs_report_verdict (report, _ ("No θ fits the data better"), _ ("their likelihood is at its highest here"));
      return;
    }
  bs_report_heading (report, "%s", _ ("The MLE fits the data better"));
  bs_report_text (report, _ ("they are %s times as likely here as at the MLE"),
                  bs_format_log (log_ratio, report->digits).text);
}

static void
add_verdict (BsReport *report, const BsEstimation *problem, const BsPosterior *posterior, double theta)
{
  double log_prior = bs_posterior_log_prior (posterior, theta),
         log_posterior = bs_posterior_log_density (posterior, theta);
  double gain = log_posterior - log_prior;

  if (log_posterior == -INFINITY)
    bs_report_verdict (report, _ ("Ruled out"),
                       log_prior == -INFINITY ? _ ("the prior is 0 here") : _ ("this θ cannot give the observations"));
  else if (!posterior->integrated || !isfinite (gain))
    bs_report_verdict (report, _ ("No finite answer"),
                       posterior->integrated ? _ ("a density is infinite here")
                                             : _ ("there is no evidence to divide by"));
  else if (posterior->summary->count == 0)
    bs_report_verdict (report, _ ("As in the prior"), _ ("nothing has been observed yet"));
  else if (bs_estimation_is_improper (problem))
    compare_with_mle (report, posterior->summary, theta);
  else
    {
      bs_report_heading (report, "%s", gain >= 0 ? _ ("The data favour this θ") : _ ("The data count against this θ"));
      bs_report_text (report, _ ("they multiply its density by %s"), bs_format_log (gain, report->digits).text);
    }
}

void
bs_estimation_work_probe (const BsScene *scene, const double *theta, BsReport *report)
{
  const BsEstimationSolution *solution = bs_estimation_solution (scene->solution);
  const BsPosterior *posterior = solution->posterior;
  const BsEstimation *problem = bs_scene_estimation (scene);
  const char *titles[] = { "",
                           bs_estimation_lacks_sd (problem) ? _ ("likelihood, SD integrated out") : _ ("likelihood"),
                           C_ ("density", "× prior"), _ ("÷ evidence"), C_ ("density", "= posterior") };
  const int colours[] = { BS_MUTED, BS_COLOUR_LIKELIHOOD, BS_COLOUR_PRIOR, BS_MUTED, BS_COLOUR_POSTERIOR };
  double logs[] = { bs_summary_log_likelihood (posterior->summary, *theta), bs_posterior_log_prior (posterior, *theta),
                    posterior->log_evidence,
                    posterior->integrated ? bs_posterior_log_density (posterior, *theta) : NAN };

  if (solution->stale)
    bs_report_verdict (report, "…", _ ("the observations are being summed"));
  else
    add_verdict (report, problem, posterior, *theta);
  bs_report_table (report, G_N_ELEMENTS (titles));
  for (guint i = 0; i < G_N_ELEMENTS (titles); i++)
    bs_report_cell (report, colours[i], titles[i]);
  for (int as_log = 0; as_log < 2; as_log++)
    {
      bs_report_cell (report, BS_MUTED, as_log ? _ ("its log") : _ ("value"));
      for (guint i = 0; i < G_N_ELEMENTS (logs); i++)
        if (solution->stale)
          bs_report_cell (report, BS_INK, "…");
        else if (as_log)
          bs_report_value (report, logs[i], bs_format_position (logs[i], 1, report->digits).text);
        else
          bs_report_from_log (report, logs[i]);
    }
}
