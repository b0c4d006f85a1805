/* The part of a decision problem's working that comes from its rows. */
#include "model/data/data.h"
#include "model/data/words.h"
#include "model/decision/words.h"

static void
add_figure (BsReport *report, const BsDataFigures *figures, guint which)
{
  if (which == BS_DATA_LOW)
    {
      g_autofree char *range = bs_data_range_words (figures);

      bs_report_cell (report, BS_INK, range);
    }
  else
    bs_report_value (report, figures->values[which], figures->texts[which].text);
}

static void
add_errors (BsReport *report, const BsDecisionSolution *self, const BsDecision *problem)
{
  const char *labels[] = { _ ("The model"), _ ("Counted on the rows"), _ ("Cross-validated"), _ ("Its 95% interval") };
  guint n_measures = 1 + bs_decision_has_costs (problem);
  gboolean validated = !isnan (self->data->validated.error) || bs_data_awaits_validation (self->data);

  bs_report_table (report, 1 + n_measures);
  bs_report_cell (report, BS_MUTED, "");
  for (guint measure = 0; measure < n_measures; measure++)
    bs_report_cell (report, BS_MUTED, measure == BS_DATA_COST ? _ ("cost") : _ ("error"));
  for (guint which = 0; which <= (validated ? BS_DATA_LOW : BS_DATA_ROWS); which++)
    {
      bs_report_cell (report, BS_INK, labels[which]);
      for (guint measure = 0; measure < n_measures; measure++)
        {
          BsDataFigures figures =
              bs_data_figures (self, measure, which == BS_DATA_LOW ? MAX (report->digits - 1, 2) : report->digits);

          add_figure (report, &figures, which);
        }
    }
  if (validated)
    bs_report_text (
        report, "%s",
        _ ("Cross-validation holds out each tenth of the rows in turn, and decides it by a fit to the rest. "
           "Each class's misses are weighted by its prior."));
}

static void
add_cut (BsReport *report, const BsDecisionSolution *self, const BsDecision *problem)
{
  const BsDataResults *data = self->data;
  BsDataFigures cuts = bs_data_figures (self, BS_DATA_CUT, report->digits);
  gboolean costs = bs_decision_has_costs (problem);

  bs_report_heading (report, "%s", _ ("Cut-off"));
  bs_report_table (report, 2);
  bs_report_cell (report, BS_INK, _ ("The model's"));
  add_figure (report, &cuts, BS_DATA_MODEL);
  bs_report_cell (report, BS_INK, _ ("The best on the rows"));
  add_figure (report, &cuts, BS_DATA_ROWS);
  bs_report_cell (report, BS_INK, _ ("Its 95% bootstrap range"));
  add_figure (report, &cuts, BS_DATA_LOW);
  bs_report_cell (report, BS_INK, _ ("Its error on the rows"));
  bs_report_percent (report, data->cut.error);
  if (costs)
    bs_report_row (report, _ ("Its cost on the rows"), data->cut.risk);
  bs_report_row (report, _ ("AUC of the rows"), data->empirical->auc);
  bs_report_text (report, _ ("It decides %1$s below and %2$s above."), problem->names[data->cut.below],
                  problem->names[!data->cut.below]);
}

static void
add_count (BsReport *report, gsize count)
{
  bs_report_value (report, (double) count, bs_format ((double) count, BS_ALL_DIGITS).text);
}

static void
add_counts (BsReport *report, const BsDecision *problem, const BsCounted *counted, const char *heading)
{
  guint n = problem->classes.n;

  bs_report_heading (report, "%s", heading);
  bs_report_table (report, n + 1);
  bs_report_cell (report, BS_MUTED, _ ("when it is"));
  for (guint j = 0; j < n; j++)
    bs_report_cell (report, (int) j, problem->names[j]);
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
        add_count (report, row[j]);
    }
}

static void
add_ranking (BsReport *report, const GArray *ranking)
{
  const BsFamilyScore *scores = &g_array_index (ranking, BsFamilyScore, 0);

  bs_report_heading (report, "%s", _ ("Families by fit"));
  bs_report_table (report, 3);
  bs_report_cell (report, BS_MUTED, "");
  bs_report_cell (report, BS_MUTED, "ΔBIC");
  bs_report_cell (report, BS_MUTED, _ ("widest gap"));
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

  bs_report_heading (report, _ ("Data: %s"), rows);
  if (data->state == BS_FIT_CURRENT)
    bs_report_text (report, _ ("Fit: %s."), fit);
  if (bs_data_priors_are_shares (problem))
    bs_report_text (report, "%s", _ ("The priors are the classes' shares of the rows."));
  if (data->countable)
    add_errors (report, self, problem);
  if (!isnan (data->cut.cut))
    add_cut (report, self, problem);
  if (!isnan (data->validated.error))
    add_counts (report, problem, &data->validated, _ ("Rows, cross-validated"));
  else if (!isnan (data->training.error))
    add_counts (report, problem, &data->training, _ ("Rows, as the rule decides them"));
  if (data->ranking && data->ranking->len > 1)
    add_ranking (report, data->ranking);
}
