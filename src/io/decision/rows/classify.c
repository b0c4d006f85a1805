#include "io/decision/rows/classify.h"

#include "io/file.h"
#include "io/import/batch.h"
#include "io/output.h"
#include "io/system.h"
#include "io/table/in-place.h"
#include "model/decision/words.h"
#include "model/view.h"

/* Scripts read these, so they are not translated. */
#define DECISION_COLUMN "decision"
#define POSTERIOR_PREFIX "posterior_"
#define NOTE_COLUMN "decision_note"
#define REJECTED "(rejected)"
#define MISSING "missing: "
#define BEYOND "beyond the rows: "
#define BEYOND_LIMIT "beyond a limit: "
#define OTHER_UNIT "another unit: "
#define NOT_A_NUMBER "not a number: "

typedef struct
{
  const BsDecision *problem;
  const BsDecider *decider;
  int *reached; /* Atomic. Whether a row fell in each region, where the headline may have left some out. Else NULL. */
  gboolean with_notes;
  int any_missing, any_beyond, any_unread; /* Atomic. */
} Job;

static void
raise_flag (int *flag)
{
  if (!g_atomic_int_get (flag))
    g_atomic_int_set (flag, TRUE);
}

static gboolean
needs_notes (Job *job)
{
  return !job->with_notes
         && (g_atomic_int_get (&job->any_missing) || g_atomic_int_get (&job->any_beyond)
             || g_atomic_int_get (&job->any_unread));
}

static void
add_note (Job *job, const BsVerdict *verdict, BsCsv *csv)
{
  g_autofree char *missing = bs_decision_list_inputs (job->problem, verdict->missing);
  g_autofree char *beyond = bs_decision_list_inputs (job->problem, verdict->beyond);
  g_autofree char *note = g_strconcat (*missing ? MISSING : "", missing, *missing && *beyond ? "; " : "",
                                       *beyond ? BEYOND : "", beyond, NULL);

  if (verdict->missing)
    raise_flag (&job->any_missing);
  if (verdict->beyond)
    raise_flag (&job->any_beyond);
  if (job->with_notes)
    bs_csv_add_text (csv, note);
}

static void
fill (const double *x, BsCsv *csv, gpointer data)
{
  Job *job = data;
  BsVerdict verdict;

  if (needs_notes (job))
    return;
  bs_inputs_judge (&job->problem->inputs, job->decider, x, &verdict);
  if (verdict.action == BS_NO_DECISION)
    return;
  if (job->reached)
    raise_flag (&job->reached[bs_regions_index_at (job->decider->regions,
                                                   bs_transform_apply (*job->problem->inputs.scales, *x))]);
  bs_csv_add_text (csv, verdict.action == BS_REJECT ? REJECTED : job->problem->names[verdict.action]);
  for (guint k = 0; k < job->problem->classes.n; k++)
    bs_csv_add_number (csv, verdict.at.posterior[k]);
  if (verdict.missing || verdict.beyond)
    add_note (job, &verdict, csv);
}

static void
excuse (guint input, BsCellKind kind, BsCsv *csv, gpointer data)
{
  Job *job = data;
  const char *reason = kind == BS_CELL_BEYOND_LIMIT ? BEYOND_LIMIT
                       : kind == BS_CELL_OTHER_UNIT ? OTHER_UNIT
                                                    : NOT_A_NUMBER;

  raise_flag (&job->any_unread);
  if (!job->with_notes)
    return;

  g_autofree char *note = g_strconcat (reason, bs_input_name (job->problem, input), NULL);
  for (guint i = 0; i <= job->problem->classes.n; i++)
    bs_csv_begin_cell (csv);
  bs_csv_add_text (csv, note);
}

static char *
describe_far_rows (const Job *job)
{
  const BsRegions *regions = job->decider->regions;
  gboolean all_spoken = TRUE;
  BsView view;

  for (guint i = 0; job->reached && i < regions->n; i++)
    if (job->reached[i])
      all_spoken &= bs_decision_speaks_of (job->problem, (BsRange){ regions->edges[i], regions->edges[i + 1] });
  if (all_spoken)
    return NULL;
  bs_view_init (&view, &bs_kind_decision);

  g_autoptr (BsSolution) solution = bs_problem_solve (&job->problem->parent, &(BsSolveRequest){ &view });
  g_autofree char *rule = bs_decision_rule_words (bs_decision_solution (solution), TRUE, view.digits);
  return g_strdup_printf (_ ("Some rows lie far from every class, in a region that the headline leaves out. The whole "
                             "rule is: %s"),
                          rule);
}

/* All the remarks that there are, or NULL. */
static char *
make_note (const Job *job, const BsAppended *counts)
{
  gsize n_unclassified = counts->n_unfilled, n_bad = counts->n_unread - counts->n_beyond_limit;
  g_autofree char *far = describe_far_rows (job);
  GString *note = g_string_new (NULL);

  if (n_unclassified)
    g_string_printf (
        note,
        ngettext ("%u row has empty results, because a value is missing or is impossible in every class.",
                  "%u rows have empty results, because a value is missing or is impossible in every class.",
                  n_unclassified),
        (guint) n_unclassified);

  g_autofree char *bad =
      g_strdup_printf (ngettext ("%zu row is undecided, because a cell cannot be read as a number.",
                                 "%zu rows are undecided, because a cell cannot be read as a number.", n_bad),
                       n_bad);
  g_autofree char *censored = g_strdup_printf (
      ngettext ("%zu row is undecided, because it has not been said what a value beyond a limit counts as.",
                "%zu rows are undecided, because it has not been said what a value beyond a limit counts as.",
                counts->n_beyond_limit),
      counts->n_beyond_limit);
  const char *remarks[] = {
    n_bad ? bad : NULL,
    counts->n_beyond_limit ? censored : NULL,
    job->any_missing ? _ ("Some rows lack a value, or have an unknown outcome, and were decided on the rest.") : NULL,
    !job->any_beyond ? NULL
    : job->problem->inputs.confined
        ? _ ("Some values lie beyond the rows of the fit, and were judged like the nearest of them.")
        : _ ("Some values lie beyond the rows of the fit, where the densities are a guess."),
    job->with_notes ? _ ("The column “decision_note” says which.") : NULL,
    far,
  };
  for (guint i = 0; i < G_N_ELEMENTS (remarks); i++)
    if (remarks[i])
      g_string_append_printf (note, "%s%s", note->len ? " " : "", remarks[i]);
  return g_string_free (note, note->len == 0);
}

GBytes *
bs_classify (const BsDecision *problem, const BsTable *table, const guint *columns, BsAppended *counts, char **note,
             BsProgress *progress, GError **error)
{
  guint n_inputs = bs_decision_n_inputs (problem);
  GStrv outcomes[BS_MAX_FEATURES];

  if (!bs_batch_check_inputs (problem, table, columns, error))
    return NULL;

  g_autoptr (BsDecider) decider = bs_inputs_decider_new (&problem->inputs, &problem->classes, &problem->rule, progress);
  if (!decider)
    {
      g_cancellable_set_error_if_cancelled (progress->cancellable, error);
      return NULL;
    }

  g_auto (GStrv) names = g_new0 (char *, problem->classes.n + 3);
  names[0] = g_strdup (DECISION_COLUMN);
  for (guint k = 0; k < problem->classes.n; k++)
    names[k + 1] = g_strconcat (POSTERIOR_PREFIX, problem->names[k], NULL);
  for (guint i = 0; i < n_inputs; i++)
    outcomes[i] = bs_input_outcomes (problem, i);

  g_autofree int *reached =
      n_inputs == 1 && !bs_decision_is_fitted (problem) ? g_new0 (int, decider->regions->n) : NULL;
  Job job = { problem, decider, reached };
  BsAppendix appendix = { columns, n_inputs, outcomes, (const char *const *) names, fill, &job, excuse };
  GBytes *csv = bs_table_append_columns (table, &appendix, counts, progress, error);

  /* Only a table that has something to note gets the column, so the first row that has starts the work again. */
  if (csv && needs_notes (&job))
    {
      job.with_notes = TRUE;
      names[problem->classes.n + 1] = g_strdup (NOTE_COLUMN);
      g_bytes_unref (csv);
      csv = bs_table_append_columns (table, &appendix, counts, progress, error);
    }
  /* Then the column is likely the wrong one, and its first cell shows that best. */
  if (csv && counts->n_unread && !counts->n_filled)
    {
      appendix.excuse = NULL;
      g_bytes_unref (csv);
      csv = bs_table_append_columns (table, &appendix, counts, progress, error);
    }
  *note = csv ? make_note (&job, counts) : NULL;
  return csv;
}

gboolean
bs_classify_is_in_place (const char *path, const char *output)
{
  return bs_output_replaces (output) && bs_system_same_file (path, output);
}

gboolean
bs_classify_write (const BsTable *table, const char *path, GBytes *csv, const char *output, GCancellable *cancellable,
                   GError **error)
{
  g_autofree char *lower = g_ascii_strdown (output, -1);

  if (g_str_has_suffix (lower, ".xlsx"))
    return bs_fail (error,
                    _ ("The classified table is written as CSV, not as a workbook. Choose a name that ends in .csv."));
  if (!bs_classify_is_in_place (path, output))
    return bs_output_check (output, path, error) && bs_file_write_cancellable (output, csv, cancellable, error);

  g_autoptr (GBytes) original = bs_file_read (output, cancellable, error);
  g_autoptr (GBytes) wider = original ? bs_table_add_in_place (table, original, csv, error) : NULL;
  return wider && bs_file_write_cancellable (output, wider, cancellable, error);
}
