#include "io/decision/rows/classify.h"

#include "io/file.h"
#include "io/output.h"
#include "io/system.h"
#include "io/table/appendix.h"
#include "io/table/in-place.h"
#include "model/decision/words.h"
#include "model/view.h"

/* Scripts read these, so they are not translated. */
#define DECISION_COLUMN "decision"
#define POSTERIOR_PREFIX "posterior_"
#define REJECTED "(rejected)"

typedef struct
{
  const BsDecision *problem;
  const BsDecider *decider;
  int *reached; /* Atomic. Whether a row fell in each region, where the headline may have left some out. Else NULL. */
} Job;

static void
fill (const double *x, BsCsv *csv, gpointer data)
{
  const Job *job = data;
  int action = bs_decider_decide (job->decider, x);
  BsClassPosterior at;

  if (action == BS_NO_DECISION)
    return;
  if (job->reached)
    {
      int *reached = &job->reached[bs_regions_index_at (job->decider->regions, *x)];

      if (!g_atomic_int_get (reached))
        g_atomic_int_set (reached, TRUE);
    }
  bs_classes_posterior (&job->problem->classes, x, &at);
  bs_csv_add_text (csv, action == BS_REJECT ? REJECTED : job->problem->names[action]);
  for (guint k = 0; k < job->problem->classes.n; k++)
    bs_csv_add_number (csv, at.posterior[k]);
}

/* By name only: a feature called "2" is not whatever stands second. */
static gboolean
find_feature (const BsTable *table, const char *name, guint *column, GError **error)
{
  guint64 number;

  if (!bs_table_find_column (table, name, column, error))
    return FALSE;
  return !g_ascii_string_to_unsigned (name, 10, 1, BS_MAX_COLUMNS, &number, NULL)
         || g_str_equal (bs_table_get_column (table, *column)->name, name)
         || bs_fail (error, _ ("%1$s: No column is named “%2$s”."), bs_table_get_name (table), name);
}

static gboolean
find_features (const BsDecision *problem, const BsTable *table, guint *columns, GError **error)
{
  for (guint i = 0; i < problem->n_features; i++)
    {
      if (!find_feature (table, problem->features[i], &columns[i], error))
        return FALSE;
      for (guint j = 0; j < i; j++)
        if (columns[j] == columns[i])
          return bs_fail (error, _ ("%1$s: The features “%2$s” and “%3$s” need a column each."),
                          bs_table_get_name (table), problem->features[j], problem->features[i]);
    }
  return TRUE;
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

/* Both remarks, either of them, or NULL. */
static char *
make_note (const Job *job, gsize n_unclassified)
{
  g_autofree char *far = describe_far_rows (job);

  if (!n_unclassified)
    return g_steal_pointer (&far);

  g_autofree char *empty = g_strdup_printf (
      ngettext ("%u row has empty results, because a value is missing or is impossible in every class.",
                "%u rows have empty results, because a value is missing or is impossible in every class.",
                n_unclassified),
      (guint) n_unclassified);
  return g_strjoin (" ", empty, far, NULL);
}

GBytes *
bs_classify (const BsDecision *problem, const BsTable *table, gsize *n_classified, char **note, BsProgress *progress,
             GError **error)
{
  guint columns[BS_MAX_FEATURES];

  if (!find_features (problem, table, columns, error))
    return NULL;

  g_autoptr (BsDecider) decider = bs_decider_new (&problem->classes, &problem->rule, progress);
  if (!decider)
    {
      g_cancellable_set_error_if_cancelled (progress->cancellable, error);
      return NULL;
    }

  g_auto (GStrv) names = g_new0 (char *, problem->classes.n + 2);
  names[0] = g_strdup (DECISION_COLUMN);
  for (guint k = 0; k < problem->classes.n; k++)
    names[k + 1] = g_strconcat (POSTERIOR_PREFIX, problem->names[k], NULL);

  g_autofree int *reached =
      decider->regions && !bs_decision_is_fitted (problem) ? g_new0 (int, decider->regions->n) : NULL;
  Job job = { problem, decider, reached };
  BsAppendix appendix = {
    columns, problem->n_features, (const char *const *) problem->outcomes, (const char *const *) names, fill, &job,
  };
  gsize n_unclassified;
  GBytes *csv = bs_table_append_columns (table, &appendix, n_classified, &n_unclassified, progress, error);

  *note = csv ? make_note (&job, n_unclassified) : NULL;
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
  if (!bs_classify_is_in_place (path, output))
    return bs_output_check (output, path, error) && bs_file_write_cancellable (output, csv, cancellable, error);

  g_autoptr (GBytes) original = bs_file_read (output, cancellable, error);
  g_autoptr (GBytes) wider = original ? bs_table_add_in_place (table, original, csv, error) : NULL;
  return wider && bs_file_write_cancellable (output, wider, cancellable, error);
}
