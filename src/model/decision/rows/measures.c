/* The table for a report: the measures of a test, counted on each part of the rows. */
#include "model/csv.h"
#include "model/decision/rows/rows.h"
#include "model/decision/rows/words.h"

static const char *const labels[BS_N_MEASURES] = {
  [BS_MEASURE_SENSITIVITY] = N_ ("Sensitivity"),
  [BS_MEASURE_SPECIFICITY] = N_ ("Specificity"),
  [BS_MEASURE_PPV] = N_ ("PPV"),
  [BS_MEASURE_NPV] = N_ ("NPV"),
  [BS_MEASURE_LR_POSITIVE] = N_ ("LR+"),
  [BS_MEASURE_LR_NEGATIVE] = N_ ("LR−"),
  [BS_MEASURE_AUC] = N_ ("AUC"),
};

/* With the rows that a rate was counted on, or the prevalence that a predictive value is for. */
static char *
make_label (const BsDecision *problem, const BsCounted *counted, BsMeasure measure, int digits)
{
  guint positive = problem->rule.positive, k = measure == BS_MEASURE_SENSITIVITY ? positive : !positive;
  gsize n_rows = counted->counts[0][k] + counted->counts[1][k] + counted->rejected[k] + counted->undecided[k];
  g_autofree char *hits = g_strdup_printf (C_ ("rows", "%1$zu of %2$zu"), counted->counts[k][k], n_rows);

  if (measure <= BS_MEASURE_SPECIFICITY && n_rows)
    return g_strdup_printf ("%s (%s)", _ (labels[measure]), hits);
  if (measure == BS_MEASURE_PPV || measure == BS_MEASURE_NPV)
    /* Translators: a predictive value, such as "PPV", and a percentage. */
    return g_strdup_printf (_ ("%1$s at prevalence %2$s"), _ (labels[measure]),
                            bs_format_percent (problem->classes.priors[positive], MAX (digits - 1, 2)).text);
  return g_strdup (_ (labels[measure]));
}

static void
add_part (BsReport *report, const BsDecisionSolution *self, BsDataPart part, const char *title)
{
  const BsDecision *problem = bs_decision (self->parent.problem);
  BsEstimate measures[BS_N_MEASURES];

  if (!self->data->parts[part].applies)
    return;
  bs_data_measure (self, part, measures);
  bs_report_titled_table (report, 3, (const char *[]){ title, _ ("estimate"), _ ("95% interval") });
  for (BsMeasure measure = 0; measure < BS_N_MEASURES; measure++)
    {
      BsEstimate estimate = measures[measure];
      BsDigits value = bs_data_format_measure (self, measure, estimate.value, report->digits);
      g_autofree char *label = make_label (problem, &self->data->parts[part].counted, measure, report->digits);
      g_autofree char *interval =
          bs_data_range_words (bs_data_format_measure (self, measure, estimate.interval.low, report->digits),
                               bs_data_format_measure (self, measure, estimate.interval.high, report->digits));

      bs_report_cell (report, BS_INK, label);
      bs_report_value (report, estimate.value, value.text);
      bs_report_cell (report, BS_INK, isnan (estimate.interval.low) ? "" : interval);
    }
}

void
bs_data_measures_working (const BsDecisionSolution *self, BsReport *report)
{
  const BsDecision *problem = bs_decision (self->parent.problem);

  bs_report_heading (report, _ ("With %s as the positive class, counted"),
                     bs_class_name (problem, problem->rule.positive));
  add_part (report, self, BS_PART_TEST, _ ("On the test rows"));
  add_part (report, self, BS_PART_VALIDATED, _ ("Cross-validated"));
  add_part (report, self, BS_PART_TRAINING, _ ("On the rows of the fit"));
  bs_report_text (report, "%s",
                  bs_data_rule_is_cut (problem)
                      ? _ ("PPV and NPV are the predictive values, and LR the likelihood ratios. The AUC is the "
                           "feature's own.")
                      : _ ("PPV and NPV are the predictive values, and LR the likelihood ratios. The AUC is that of "
                           "the posterior."));
}

gboolean
bs_data_has_measures (const BsProblem *problem)
{
  return problem->kind->id == BS_KIND_DECISION && bs_decision (problem)->classes.n == 2
         && bs_data_training (bs_decision (problem)).n == 2;
}

void
bs_data_measures_to_table (const BsScene *scene, char **tabbed, char **html)
{
  g_autoptr (BsReport) report = bs_report_new (scene->view.digits);
  BsCsv csv = { g_string_new (NULL), '\t', '.' };
  GString *markup = g_string_new ("<meta charset=\"utf-8\"><table>");

  bs_data_measures_working (bs_decision_solution (scene->solution), report);
  for (guint b = 0; b < report->blocks->len; b++)
    {
      const BsBlock *block = &g_array_index (report->blocks, BsBlock, b);

      for (guint i = 0; block->type == BS_BLOCK_TABLE && i < block->cells->len; i++)
        {
          const char *text = g_array_index (block->cells, BsReportCell, i).text,
                     *tag = i < block->n_columns ? "th" : "td";
          g_autofree char *cell = g_markup_printf_escaped ("<%s>%s</%s>", tag, text, tag);
          gboolean last = (i + 1) % block->n_columns == 0;

          g_string_append_printf (markup, "%s%s%s", i % block->n_columns ? "" : "<tr>", cell, last ? "</tr>" : "");
          bs_csv_add_text (&csv, text);
          if (last)
            bs_csv_end_row (&csv);
        }
    }
  *tabbed = g_string_free (csv.text, FALSE);
  *html = g_string_free (g_string_append (markup, "</table>"), FALSE);
}
