/* The part of a decision problem's working that comes from its rows. */
#include "model/decision/rows/rows.h"
#include "model/decision/rows/words.h"
#include "model/decision/words.h"

static void
add_figure (BsReport *report, BsFigure figure)
{
  bs_report_value (report, figure.value, figure.digits.text);
}

static void
add_errors (BsReport *report, const BsDecisionSolution *self, const BsDecision *problem)
{
  const BsDataResults *data = self->data;
  int last = bs_decision_has_costs (problem), digits = report->digits;

  bs_report_titled_table (report, 2 + last, (const char *[]){ "", _ ("error"), _ ("cost") });
  if (data->validates)
    {
      bs_report_cell (report, BS_INK, _ ("Cross-validated"));
      for (int cost = 0; cost <= last; cost++)
        add_figure (report, bs_data_estimate_figure (self, bs_counted_loss (&data->validated, cost), cost, digits));
      bs_report_cell (report, BS_INK, _ ("Its 95% interval"));
      for (int cost = 0; cost <= last; cost++)
        {
          g_autofree char *interval = bs_data_interval_words (self, cost, digits);

          bs_report_cell (report, BS_INK, interval);
        }
    }
  bs_report_cell (report, BS_INK, _ ("Counted on the rows"));
  for (int cost = 0; cost <= last; cost++)
    add_figure (report, bs_data_count_figure (self, bs_counted_loss (&data->training, cost), cost, digits));
  bs_report_cell (report, BS_INK, _ ("The model"));
  for (int cost = 0; cost <= last; cost++)
    add_figure (report, bs_data_model_figure (self, cost, digits));
  if (data->validates)
    bs_report_text (
        report, "%s",
        _ ("Cross-validation holds out each tenth of the rows in turn, and decides it by a fit to the rest. "
           "Each class's misses are weighted by its prior."));
}

static void
add_hits (BsReport *report, const BsDecision *problem, const BsCounted *counted, guint k)
{
  gsize hits = counted->counts[k][k], n_rows = bs_data_class_rows (problem, k);
  g_autofree char *words = g_strdup_printf (C_ ("rows", "%1$zu of %2$zu"), hits, n_rows);

  bs_report_value (report, (double) hits / (double) n_rows, isnan (counted->error) ? "…" : words);
}

static void
add_rates (BsReport *report, const BsDataResults *data, const BsDecision *problem)
{
  guint positive = problem->rule.positive;

  bs_report_heading (report, _ ("With %s as the positive class, counted"), bs_class_name (problem, positive));
  if (data->validates)
    bs_report_titled_table (report, 3, (const char *[]){ "", _ ("cross-validated"), _ ("on the rows") });
  else
    bs_report_titled_table (report, 2, (const char *[]){ "", _ ("on the rows") });
  for (guint row = 0; row < 2; row++)
    {
      bs_report_cell (report, BS_INK, row ? _ ("Specificity") : _ ("Sensitivity"));
      if (data->validates)
        add_hits (report, problem, &data->validated, row ? 1 - positive : positive);
      add_hits (report, problem, &data->training, row ? 1 - positive : positive);
    }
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
      add_figure (report, bs_data_cut_figure (self, report->digits));
      bs_report_cell (report, BS_INK, _ ("Its 95% bootstrap range"));
      bs_report_cell (report, BS_INK, range);
    }
  bs_report_cell (report, BS_INK, _ ("Its error on the rows"));
  add_figure (report, bs_data_count_figure (self, cut->error, FALSE, report->digits));
  if (bs_decision_has_costs (problem))
    {
      bs_report_cell (report, BS_INK, _ ("Its cost on the rows"));
      add_figure (report, bs_data_count_figure (self, cut->risk, TRUE, report->digits));
    }
  bs_report_row (report, _ ("AUC of the rows"), self->data->empirical->auc);
}

static void
add_features (BsReport *report, const BsDecisionSolution *self, const BsDecision *problem)
{
  gboolean cost = bs_decision_has_costs (problem);
  guint order[BS_MAX_FEATURES];

  bs_data_rank_features (self, order);
  bs_report_heading (report, "%s", _ ("Each feature alone, best first"));
  bs_report_titled_table (report, 2, (const char *[]){ "", bs_data_lead_label (self) });
  for (guint i = 0; i < problem->n_features; i++)
    {
      bs_report_cell (report, BS_INK, bs_feature_name (problem, order[i]));
      add_figure (report, bs_data_estimate_figure (self, self->data->alone[order[i]], cost, report->digits));
    }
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
  g_autofree char *misfit = data->state == BS_FIT_CURRENT ? bs_data_misfit_words (data) : NULL;

  bs_report_heading (report, _ ("Data: %s"), rows);
  if (data->state == BS_FIT_CURRENT)
    bs_report_text (report, _ ("Fit: %s."), fit);
  if (misfit)
    bs_report_text (report, "%s", misfit);
  if (bs_data_priors_are_shares (problem))
    bs_report_text (report, "%s", _ ("The priors are the classes' shares of the rows."));
  if (data->countable)
    add_errors (report, self, problem);
  if (data->countable && problem->classes.n == 2)
    add_rates (report, data, problem);
  if (!isnan (bs_data_lead (data)->error))
    add_counts (report, problem, bs_data_lead (data),
                data->validates ? _ ("Rows, cross-validated") : _ ("Rows, as the rule decides them"));
  if (data->empirical)
    add_cut (report, self, problem);
  if (data->countable && problem->n_features > 1)
    add_features (report, self, problem);
  if (data->ranking && data->ranking->len > 1)
    add_ranking (report, data->ranking);
}
