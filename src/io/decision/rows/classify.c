#include "io/decision/rows/classify.h"

#include "io/file.h"
#include "io/import/batch.h"
#include "io/output.h"
#include "math/fit/confine.h"
#include "model/decision/words.h"
#include "model/view.h"
#include "system/system.h"

/* Scripts read these, so they are not translated. */
#define DECISION_COLUMN "decision"
#define POSTERIOR_PREFIX "posterior_"
#define NOTE_COLUMN "decision_note"
#define REJECTED "(rejected)"
#define MISSING "missing: "
#define BEYOND "beyond the rows: "
#define REMOTE "far from every class"
#define OVERRULED "decided by the neighbouring region"
#define BEYOND_LIMIT "beyond a limit: "
#define OTHER_UNIT "another unit: "
#define NOT_A_NUMBER "not a number: "

typedef struct
{
  const BsDecision *problem;
  const BsDecider *decider;
  int *reached; /* Atomic. Whether a row fell in each region, where the headline may have left some out. Else NULL. */
  int any_missing, any_beyond, any_remote, any_overruled; /* Atomic. */
} Job;

static void
raise_flag (int *flag)
{
  if (!g_atomic_int_get (flag))
    g_atomic_int_set (flag, TRUE);
}

static void
add_note (Job *job, const BsVerdict *verdict, BsCsv *csv)
{
  g_autofree char *missing = bs_decision_list_inputs (job->problem, verdict->missing);
  g_autofree char *beyond = bs_decision_list_inputs (job->problem, verdict->beyond);
  gboolean remote = verdict->remote && !verdict->overruled;
  const char *parts[][2] = { { *missing ? MISSING : NULL, missing },
                             { *beyond ? BEYOND : NULL, beyond },
                             { remote ? REMOTE : NULL, "" },
                             { verdict->overruled ? OVERRULED : NULL, "" } };
  g_autoptr (GString) note = g_string_new (NULL);

  for (guint i = 0; i < G_N_ELEMENTS (parts); i++)
    if (parts[i][0])
      g_string_append_printf (note, "%s%s%s", note->len ? "; " : "", parts[i][0], parts[i][1]);
  if (verdict->missing)
    raise_flag (&job->any_missing);
  if (verdict->beyond)
    raise_flag (&job->any_beyond);
  if (remote)
    raise_flag (&job->any_remote);
  if (verdict->overruled)
    raise_flag (&job->any_overruled);
  bs_csv_add_text (csv, note->str);
}

static void
fill (const double *x, BsCsv *csv, gpointer data)
{
  Job *job = data;
  BsVerdict verdict;

  bs_inputs_judge (&job->problem->inputs, job->decider, x, &verdict);
  if (verdict.action == BS_NO_DECISION)
    return;
  if (job->reached)
    raise_flag (&job->reached[bs_regions_index_at (job->decider->regions,
                                                   bs_transform_apply (*job->problem->inputs.scales, *x))]);
  bs_csv_add_text (csv, verdict.action == BS_REJECT ? REJECTED : job->problem->names[verdict.action]);
  for (guint k = 0; k < job->problem->classes.n; k++)
    bs_csv_add_number (csv, verdict.at.posterior[k]);
  if (verdict.missing || verdict.beyond || verdict.remote || verdict.overruled)
    add_note (job, &verdict, csv);
}

static void
excuse (guint input, BsCellKind kind, BsCsv *csv, gpointer data)
{
  Job *job = data;
  const char *reason = kind == BS_CELL_BEYOND_LIMIT ? BEYOND_LIMIT
                       : kind == BS_CELL_OTHER_UNIT ? OTHER_UNIT
                                                    : NOT_A_NUMBER;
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
make_note (const Job *job, const BsTable *table, const BsAppended *counts)
{
  gsize n_bad = counts->n_unread - counts->n_beyond_limit;
  g_autofree char *far = describe_far_rows (job);
  g_autofree char *empty = g_strdup_printf (
      ngettext ("%u row has empty results, because a value is missing or is impossible in every class.",
                "%u rows have empty results, because a value is missing or is impossible in every class.",
                counts->n_unfilled),
      (guint) counts->n_unfilled);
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
    counts->n_unfilled ? empty : NULL,
    n_bad ? bad : NULL,
    counts->n_beyond_limit ? censored : NULL,
    job->any_missing ? _ ("Some rows lack a value, or have an unknown outcome, and were decided on the rest.") : NULL,
    !job->any_beyond ? NULL
    : job->problem->inputs.confined
        ? _ ("Some values lie beyond the rows of the fit, and were judged like the nearest of them.")
        : _ ("Some values lie beyond the rows of the fit, where the densities are a guess."),
    job->any_remote
        ? _ ("Some rows combine their values in a way that is far from every class, so their decisions are a guess.")
        : NULL,
    job->any_overruled ? _ ("Some rows lie where the rows of the fit do not bear out the posteriors, so the "
                            "neighbouring region decided them.")
                       : NULL,
    counts->n_noted ? _ ("The column “decision_note” says which.") : NULL,
    far,
    bs_table_get_note (table),
  };
  GString *note = g_string_new (NULL);

  for (guint i = 0; i < G_N_ELEMENTS (remarks); i++)
    if (remarks[i])
      g_string_append_printf (note, "%s%s", note->len ? " " : "", remarks[i]);
  return g_string_free (note, note->len == 0);
}

static GBytes *
classify (const BsDecision *problem, const BsTable *table, const guint *columns, GBytes *original, BsAppended *counts,
          char **note, BsProgress *progress, GError **error)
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

  g_auto (GStrv) names = g_new0 (char *, problem->classes.n + 2);
  names[0] = g_strdup (DECISION_COLUMN);
  for (guint k = 0; k < problem->classes.n; k++)
    names[k + 1] = g_strconcat (POSTERIOR_PREFIX, problem->names[k], NULL);
  for (guint i = 0; i < n_inputs; i++)
    outcomes[i] = bs_input_outcomes (problem, i);

  g_autofree int *reached =
      n_inputs == 1 && !bs_decision_is_fitted (problem) ? g_new0 (int, decider->regions->n) : NULL;
  Job job = { problem, decider, reached };
  BsAppendix appendix = { columns, n_inputs, outcomes, (const char *const *) names, NOTE_COLUMN, fill,
                          &job,    excuse,   original };
  GBytes *csv = bs_table_append_columns (table, &appendix, counts, progress, error);

  *note = csv ? make_note (&job, table, counts) : NULL;
  return csv;
}

GBytes *
bs_classify (const BsDecision *problem, const BsTable *table, const guint *columns, BsAppended *counts, char **note,
             BsProgress *progress, GError **error)
{
  return classify (problem, table, columns, NULL, counts, note, progress, error);
}

gboolean
bs_classify_is_in_place (const char *path, const char *output)
{
  return bs_output_replaces (output) && bs_system_same_file (path, output);
}

gboolean
bs_classify_write (const BsDecision *problem, const BsTable *table, const guint *columns, const char *path,
                   const char *output, BsAppended *counts, char **note, BsProgress *progress, GError **error)
{
  GCancellable *cancellable = progress ? progress->cancellable : NULL;
  g_autofree char *lower = g_ascii_strdown (output, -1);
  g_autoptr (GBytes) original = NULL;

  if (g_str_has_suffix (lower, ".xlsx"))
    return bs_fail (error,
                    _ ("The classified table is written as CSV, not as a workbook. Choose a name that ends in .csv."));
  if (bs_classify_is_in_place (path, output) ? !(original = bs_file_read (output, cancellable, error))
                                             : !bs_output_check (output, path, error))
    return FALSE;

  g_autoptr (GBytes) csv = classify (problem, table, columns, original, counts, note, progress, error);
  return csv && bs_file_write (output, csv, cancellable, error);
}
