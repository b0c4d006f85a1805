/* The results in full: the estimates, the closed form where there is one, and the sum that is maximised. */
#include "model/estimation/words.h"

#define MAX_TERMS 20

static void
add_theta (BsReport *report, const BsScene *scene, const char *label, double theta)
{
  bs_report_cell (report, BS_INK, label);
  bs_report_value (report, theta, bs_estimation_format (scene, theta).text);
}

static void
add_estimates (BsReport *report, const BsScene *scene, const BsPosterior *posterior)
{
  const BsEstimation *self = bs_scene_estimation (scene);
  gboolean unknown_sd = bs_estimation_lacks_sd (self);

  bs_report_heading (report, "%s", _ ("Estimates"));
  bs_report_table (report, 2);
  add_theta (report, scene, _ ("MLE"), posterior->summary->mle);
  if (unknown_sd)
    {
      bs_report_row (report, _ ("MLE of the SD"), posterior->summary->sd_mle);
      bs_report_row (report, _ ("MLE of the variance, ÷ n"), pow (posterior->summary->sd_mle, 2));
      bs_report_row (report, _ ("Unbiased variance, ÷ (n − 1)"), bs_summary_unbiased_variance (posterior->summary));
    }
  add_theta (report, scene, _ ("MAP"), posterior->map);
  add_theta (report, scene, _ ("Posterior mean"), posterior->mean);
  bs_report_row (report, _ ("Posterior SD"), posterior->sd);
  bs_report_row (report, _ ("Posterior variance"), posterior->sd * posterior->sd);
  add_theta (report, scene, _ ("95% interval, from"), posterior->interval.low);
  add_theta (report, scene, _ ("95% interval, to"), posterior->interval.high);
  if (!isnan (self->truth))
    add_theta (report, scene, _ ("True θ"), self->truth);
  bs_report_cell (report, BS_INK, _ ("Evidence"));
  bs_report_from_log (report, posterior->log_evidence);
  bs_report_row (report, _ ("Log evidence"), posterior->log_evidence);
  if (unknown_sd)
    bs_report_text (report, "%s", _ ("The unknown SD σ is integrated out under the prior 1/σ."));
  if (bs_estimation_is_improper (self) && posterior->integrated)
    bs_report_text (report, "%s",
                    _ ("The flat prior has density 1 and no finite area, so this evidence cannot be compared with that "
                       "of another prior."));
}

/* A beta or gamma prior gains something in each of its two parameters. */
static void
add_update (BsReport *report, const char *family, const double *prior, double first, double second)
{
  int digits = MAX (report->digits, 6);

  bs_report_text (report, "%1$s(%2$s + %3$s, %4$s + %5$s) = %1$s(%6$s, %7$s)", family,
                  bs_format (prior[0], digits).text, bs_format (first, digits).text, bs_format (prior[1], digits).text,
                  bs_format (second, digits).text, bs_format (prior[0] + first, digits).text,
                  bs_format (prior[1] + second, digits).text);
}

static void
add_weighted_mean (BsReport *report, const BsScene *scene, const BsPosterior *posterior)
{
  const BsSummary *summary = posterior->summary;
  double ratio = (double) summary->count * pow (posterior->prior->values[1] / summary->scale, 2);

  bs_report_text (report, "%s",
                  _ ("The posterior is normal. Its mean weighs the prior’s mean by 1/SD², and the observations’ mean "
                     "by n/σ²."));
  bs_report_text (report, "%s × %s + %s × %s = %s", bs_format (1 / (1 + ratio), report->digits).text,
                  bs_estimation_format (scene, posterior->prior->values[0]).text,
                  bs_format (1 / (1 + 1 / ratio), report->digits).text, bs_estimation_format (scene, summary->mle).text,
                  bs_estimation_format (scene, posterior->map).text);
}

static void
add_closed_form (BsReport *report, const BsScene *scene, const BsPosterior *posterior)
{
  const BsLikelihood *likelihood = posterior->summary->likelihood;
  const BsFamily *family = posterior->prior ? posterior->prior->family : NULL;
  double n = (double) posterior->summary->count, mle = posterior->summary->mle;

  if (isnan (mle) || !family || family != likelihood->conjugate || bs_estimation_lacks_sd (bs_scene_estimation (scene)))
    return;
  bs_report_heading (report, "%s", _ ("The posterior in closed form"));
  if (likelihood == &bs_likelihood_bernoulli)
    {
      bs_report_text (report, "%s", _ ("The ones add to the prior’s a, and the zeros to its b."));
      add_update (report, _ (family->label), posterior->prior->values, round (n * mle), n - round (n * mle));
    }
  else if (likelihood == &bs_likelihood_poisson)
    {
      bs_report_text (report, "%s",
                      _ ("The sum of the counts adds to the prior’s shape, and their number to its rate."));
      add_update (report, _ (family->label), posterior->prior->values, round (n * mle), n);
    }
  else if (likelihood == &bs_likelihood_exponential)
    {
      bs_report_text (report, "%s", _ ("The number of times adds to the prior’s shape, and their sum to its rate."));
      add_update (report, _ (family->label), posterior->prior->values, n, n / mle);
    }
  else
    add_weighted_mean (report, scene, posterior);
}

/* Names the predictive distribution, where the books do. */
static void
add_predictive_form (BsReport *report, const BsScene *scene, const BsPosterior *posterior, double mean)
{
  const BsSummary *summary = posterior->summary;
  double n = (double) summary->count;
  int digits = report->digits;

  if (summary->likelihood == &bs_likelihood_bernoulli)
    bs_report_text (report, _ ("It is a 1 with probability %s, the posterior mean."), bs_format (mean, digits).text);
  else if (summary->likelihood == &bs_likelihood_uniform && summary->count)
    bs_report_text (report, "%s", _ ("Its density is level up to the largest observation, and falls beyond it."));
  else if (summary->likelihood != &bs_likelihood_normal)
    return;
  else if (summary->scale > 0 && (!posterior->prior || posterior->prior->family == summary->likelihood->conjugate))
    bs_report_text (report, _ ("It is normal. Its variance is the noise’s plus the posterior’s: %1$s + %2$s."),
                    bs_format (pow (summary->scale, 2), digits).text, bs_format (pow (posterior->sd, 2), digits).text);
  else if (!posterior->prior)
    bs_report_text (report,
                    _ ("It has Student’s t distribution with %1$s degrees of freedom, location %2$s and scale %3$s."),
                    bs_format (n - 1, BS_ALL_DIGITS).text, bs_estimation_format (scene, summary->mle).text,
                    bs_format (summary->sd_mle * sqrt ((n + 1) / (n - 1)), digits).text);
}

static void
add_predictive (BsReport *report, const BsScene *scene, const BsPosterior *posterior)
{
  double mean, sd;

  if (!posterior->integrated)
    return;
  bs_posterior_predict_moments (posterior, &mean, &sd);
  bs_report_verdict (report, _ ("The next observation"), "p(x | D) = ∫ p(x | θ) p(θ | D) dθ");
  add_predictive_form (report, scene, posterior, mean);
  if (isnan (mean))
    {
      bs_report_text (report, "%s", _ ("Its tails are too heavy for it to have a mean."));
      return;
    }
  bs_report_table (report, 2);
  bs_report_cell (report, BS_INK, _ ("Predictive mean"));
  bs_report_value (report, mean, bs_format_position (mean, 10 * sd, report->digits).text);
  bs_report_row (report, _ ("Predictive SD"), sd);
  bs_report_row (report, _ ("Predictive variance"), sd * sd);
}

static void
add_logs (BsReport *report, int colour, const char *label, const double *logs)
{
  bs_report_cell (report, colour, label);
  for (guint k = 0; k < 2; k++)
    bs_report_value (report, logs[k], bs_format_position (logs[k], 10, report->digits).text);
}

static void
add_terms (BsReport *report, const BsEstimation *self, const BsPosterior *posterior)
{
  const BsSummary *summary = posterior->summary;
  double at[] = { summary->mle, posterior->map }, likelihood[2], prior[2];

  if (isnan (at[0]) || isnan (at[1]))
    return;
  bs_report_verdict (report, _ ("What each one maximises"),
                     _ ("The MLE maximises a sum with one term an observation. The MAP maximises that sum plus the log "
                        "prior, which counts once."));
  if (bs_estimation_lacks_sd (self))
    bs_report_text (report, "%s",
                    _ ("Each column takes the SD that is most likely at its θ. Integrating the SD out instead adds the "
                       "same number at every θ, and so moves neither maximum."));
  bs_report_titled_table (report, 3, (const char *[]){ "", _ ("at the MLE"), _ ("at the MAP") });
  for (gsize i = 0; i < summary->count && summary->count <= MAX_TERMS; i++)
    {
      double x = self->observations->values[i];
      g_autofree char *label = g_strdup_printf ("log p(%s | θ)", bs_format (x, MAX (report->digits, 6)).text);

      add_logs (report, BS_MUTED, label,
                (double[]){ bs_summary_log_term (summary, x, at[0]), bs_summary_log_term (summary, x, at[1]) });
    }
  for (guint k = 0; k < 2; k++)
    {
      likelihood[k] = bs_summary_sum_of_terms (summary, at[k]);
      prior[k] = bs_posterior_log_prior (posterior, at[k]);
    }
  add_logs (report, BS_COLOUR_LIKELIHOOD, _ ("log-likelihood"), likelihood);
  add_logs (report, BS_COLOUR_PRIOR, _ ("+ log prior"), prior);
  add_logs (report, BS_COLOUR_POSTERIOR, _ ("= total"),
            (double[]){ likelihood[0] + prior[0], likelihood[1] + prior[1] });
}

void
bs_estimation_working (const BsScene *scene, BsReport *report)
{
  const BsEstimationSolution *solution = bs_estimation_solution (scene->solution);

  if (solution->stale)
    {
      bs_report_text (report, "%s", _ ("The observations are being summed…"));
      return;
    }
  add_estimates (report, scene, solution->posterior);
  add_closed_form (report, scene, solution->posterior);
  add_predictive (report, scene, solution->posterior);
  add_terms (report, bs_scene_estimation (scene), solution->posterior);
}
