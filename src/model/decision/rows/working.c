/* The part of a decision problem's working that comes from its rows. */
#include "model/decision/rows/rows.h"
#include "model/decision/rows/uncertainty.h"
#include "model/decision/rows/words.h"
#include "model/decision/words.h"

static void
add_shown (BsReport *report, BsShownNumber shown)
{
  bs_report_value (report, shown.value, shown.digits.text);
}

static void
add_errors (BsReport *report, const BsDecisionSolution *self, const BsDecision *problem)
{
  const BsDataResults *data = self->data;
  int last = bs_decision_has_costs (problem), digits = report->digits;

  bs_report_titled_table (report, 2 + last, (const char *[]){ "", _ ("error"), _ ("cost") });
  if (bs_data_validates (data))
    {
      bs_report_cell (report, BS_INK, _ ("Cross-validated"));
      for (int cost = 0; cost <= last; cost++)
        add_shown (report, bs_data_shown_estimate (
                               self, bs_counted_loss (&data->parts[BS_PART_VALIDATED].counted, cost), cost, digits));
      bs_report_cell (report, BS_INK, _ ("Its 95% interval"));
      for (int cost = 0; cost <= last; cost++)
        {
          g_autofree char *interval = bs_data_interval_words (self, cost, digits);

          bs_report_cell (report, BS_INK, interval);
        }
    }
  if (data->parts[BS_PART_TEST].applies)
    bs_report_cell (report, BS_INK, _ ("On the test rows"));
  for (int cost = 0; cost <= last && data->parts[BS_PART_TEST].applies; cost++)
    add_shown (report,
               bs_data_shown_count (self, bs_counted_loss (&data->parts[BS_PART_TEST].counted, cost), cost, digits));
  bs_report_cell (report, BS_INK, _ ("Counted on the rows"));
  for (int cost = 0; cost <= last; cost++)
    add_shown (report, bs_data_shown_count (self, bs_counted_loss (&data->parts[BS_PART_TRAINING].counted, cost), cost,
                                            digits));
  bs_report_cell (report, BS_INK, _ ("The model"));
  for (int cost = 0; cost <= last; cost++)
    add_shown (report, bs_data_shown_model (self, cost, digits));
  if (bs_data_validates (data))
    bs_report_text (report, "%s",
                    _ ("Cross-validation holds out each tenth of the rows in turn, and decides it by a fit to the "
                       "rest, for which every automatic choice is made afresh. "
                       "Each class's misses are weighted by its prior."));
}

static void
add_cut (BsReport *report, const BsDecisionSolution *self, const BsDecision *problem)
{
  const BsEmpiricalCut *cut = &self->data->cut;
  g_autofree char *range = bs_data_cut_range_words (self, report->digits);

  bs_report_heading (report, "%s", _ ("The best single cut on the rows"));
  if (isnan (cut->cut))
    bs_report_text (report, _ ("No cut does better than always deciding %s."), bs_class_name (problem, cut->below));
  else
    bs_report_text (report, _ ("It decides %1$s below and %2$s above."), bs_class_name (problem, cut->below),
                    bs_class_name (problem, !cut->below));
  bs_report_table (report, 2);
  if (!isnan (cut->cut))
    {
      bs_report_cell (report, BS_INK, _ ("Cut"));
      add_shown (report, bs_data_shown_cut (self, report->digits));
      bs_report_cell (report, BS_INK, _ ("Its 95% bootstrap range"));
      bs_report_cell (report, BS_INK, range);
    }
  bs_report_cell (report, BS_INK, _ ("Its error on the rows"));
  add_shown (report, bs_data_shown_count (self, cut->error, FALSE, report->digits));
  if (bs_decision_has_costs (problem))
    {
      bs_report_cell (report, BS_INK, _ ("Its cost on the rows"));
      add_shown (report, bs_data_shown_count (self, cut->risk, TRUE, report->digits));
    }
  bs_report_row (report, _ ("AUC of the rows"), self->data->empirical->auc);
}

static void
add_rank (BsReport *report, const BsDecisionSolution *self, const BsFeatureRank *rank)
{
  g_autofree char *interval =
      bs_data_range_words (bs_data_format_measure (self, BS_MEASURE_AUC, rank->auc.interval.low, report->digits - 1),
                           bs_data_format_measure (self, BS_MEASURE_AUC, rank->auc.interval.high, report->digits - 1));

  bs_report_value (report, rank->auc.value,
                   bs_data_format_measure (self, BS_MEASURE_AUC, rank->auc.value, report->digits).text);
  bs_report_cell (report, BS_INK, interval);
  bs_report_value (report, rank->p, bs_format (rank->p, BS_MIN_DIGITS).text);
}

static void
add_features (BsReport *report, const BsDecisionSolution *self, const BsDecision *problem)
{
  const BsDataResults *data = self->data;
  gboolean cost = bs_decision_has_costs (problem);
  g_autofree char *title = g_strdup_printf ("%s, %s", cost ? _ ("cost") : _ ("error"),
                                            bs_data_validates (data) ? _ ("CV") : _ ("on the rows"));
  const char *titles[] = { "", title, _ ("AUC"), _ ("95% interval"), "p" };
  guint order[BS_MAX_FEATURES];

  bs_data_rank_features (self, order);
  bs_report_heading (report, "%s", _ ("Each feature alone, best first"));
  bs_report_titled_table (report, data->ranks ? G_N_ELEMENTS (titles) : 2, titles);
  for (guint i = 0; i < bs_decision_n_inputs (problem); i++)
    {
      bs_report_cell (report, BS_INK, bs_feature_name (problem, order[i]));
      add_shown (report, bs_data_shown_estimate (self, data->alone[order[i]], cost, report->digits));
      if (data->ranks)
        add_rank (report, self, bs_data_rank (data, order[i]));
    }
  if (data->ranks)
    bs_report_text (report, "%s",
                    _ ("p is DeLong's paired, two-sided test of each AUC against the first. It makes no allowance for "
                       "the first having been picked as the best."));
}

static void
add_runners_up (BsReport *report, const BsDecision *problem, const BsChoice *choice)
{
  bs_report_heading (report, "%s", _ ("Models tried"));
  bs_report_titled_table (report, 2, (const char *[]){ "", _ ("Brier") });
  for (guint i = 0; i < choice->n_tried; i++)
    {
      g_autofree char *words = bs_data_candidate_words (&choice->tried[i], problem->n_features);

      bs_report_row (report, words, choice->tried[i].score);
    }
  bs_report_text (report, "%s",
                  _ ("The Brier score is the squared error of the posteriors on rows held out, with the classes "
                     "weighed equally. Normals that score about the same are averaged. Other families and scales have "
                     "to be clearly better."));
}

static void
add_counts (BsReport *report, const BsDecision *problem, const BsCounted *counted, const char *heading)
{
  guint n = problem->classes.n;

  bs_report_heading (report, "%s", heading);
  bs_report_table (report, n + 1);
  bs_report_cell (report, BS_MUTED, _ ("when it is"));
  for (guint j = 0; j < n; j++)
    bs_report_cell (report, (int) j, bs_class_name (problem, j));
  for (guint i = 0; i < n + 2; i++)
    {
      int action = i < n ? (int) i : i == n ? BS_REJECT : BS_NO_DECISION;
      const gsize *row = i < n ? counted->counts[i] : i == n ? counted->rejected : counted->undecided;
      gsize total = 0;

      for (guint j = 0; j < n; j++)
        total += row[j];
      if (action < 0 && !total)
        continue;

      g_autofree char *words = bs_decision_action_words (problem, action);
      bs_report_cell (report, BS_INK, words);
      for (guint j = 0; j < n; j++)
        bs_report_value (report, (double) row[j], bs_format ((double) row[j], BS_ALL_DIGITS).text);
    }
}

static void
add_ranking (BsReport *report, const GArray *ranking)
{
  const BsFamilyScore *scores = &g_array_index (ranking, BsFamilyScore, 0);

  bs_report_heading (report, "%s", _ ("Families by fit"));
  bs_report_titled_table (report, 3, (const char *[]){ "", "ΔBIC", _ ("widest gap") });
  for (guint i = 0; i < ranking->len; i++)
    {
      bs_report_cell (report, BS_INK, _ (scores[i].family->label));
      bs_report_number (report, scores[i].bic - scores[0].bic);
      bs_report_percent (report, scores[i].distance);
    }
  bs_report_text (report, "%s",
                  _ ("A lower BIC is better, and 10 is a clear difference. The gap is between the fitted distribution "
                     "function and the rows'."));
}

void
bs_data_working (const BsScene *scene, BsReport *report)
{
  const BsDecisionSolution *self = bs_decision_solution (scene->solution);
  const BsDecision *problem = bs_scene_decision (scene);
  const BsDataResults *data = self->data;
  g_autofree char *rows = bs_data_rows_words (problem), *fit = bs_data_fit_words (&data->settings);
  g_autofree char *chosen = bs_data_chosen_words (problem, data);
  g_autofree char *misfit = data->state == BS_FIT_CURRENT ? bs_data_misfit_words (data) : NULL;

  bs_report_heading (report, _ ("Data: %s"), rows);
  if (data->state == BS_FIT_CURRENT && chosen)
    bs_report_text (report, "%s.", chosen);
  else if (data->state == BS_FIT_CURRENT)
    bs_report_text (report, _ ("Fit: %s."), fit);
  if (misfit)
    bs_report_text (report, "%s", misfit);
  if (bs_data_priors_are_shares (problem))
    bs_report_text (report, "%s", _ ("The priors are the classes' shares of the rows."));
  bs_uncertainty_working (self, report);
  if (data->countable && problem->classes.n == 2)
    {
      bs_data_measures_working (self, report);
      bs_report_heading (report, "%s", _ ("Errors"));
    }
  if (data->countable)
    add_errors (report, self, problem);
  if (data->parts[BS_PART_TEST].applies && !isnan (data->parts[BS_PART_TEST].counted.error))
    add_counts (report, problem, &data->parts[BS_PART_TEST].counted, _ ("The test rows"));
  if (!isnan (bs_data_lead (data)->error))
    add_counts (report, problem, bs_data_lead (data),
                bs_data_validates (data) ? _ ("Rows, cross-validated") : _ ("Rows, as the rule decides them"));
  if (data->empirical)
    add_cut (report, self, problem);
  if (data->countable && bs_decision_n_inputs (problem) > 1)
    add_features (report, self, problem);
  if (data->ranking && data->ranking->len > 1)
    add_ranking (report, data->ranking);
  if (data->state == BS_FIT_CURRENT && data->fitted->choice.n_tried)
    add_runners_up (report, problem, &data->fitted->choice);
}
