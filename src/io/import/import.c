#include "io/import/import.h"

#include "io/document-json.h"
#include "model/decision/rows/refit.h"
#include "model/edit.h"
#include "model/estimation/estimation.h"
#include "model/regression/regression.h"
#include "model/view.h"

/* Well within the notes that a document may hold. */
#define MAX_WARNINGS 50
#define MAX_COUNTED_CLASSES 8
/* The feature of a table with a column a class. A document finds it in other tables, so it is not translated. */
#define GROUPS_FEATURE "value"

void
bs_import_plan_init (BsImportPlan *self, BsKindId kind)
{
  *self = (BsImportPlan){
    .kind = kind,
    .fit = bs_data_automatic_settings (FALSE, BS_DEFAULT_FIT_SEED),
    .likelihood = &bs_likelihood_normal,
    .noise = NAN,
    .degree = 1,
    .intercept = TRUE,
    .sd_column = -1,
  };
}

/* The features, the target and then the SDs, as far as the kind has them. */
static guint
list_columns (const BsImportPlan *self, guint columns[BS_MAX_FEATURES + 2])
{
  guint n = self->kind == BS_KIND_ESTIMATION ? 0 : self->n_features;

  memcpy (columns, self->features, n * sizeof *columns);
  if (!self->by_column)
    columns[n++] = self->target;
  if (self->kind == BS_KIND_REGRESSION && self->sd_column >= 0)
    columns[n++] = self->sd_column;
  return n;
}

/* The plan as it is carried out. A decision's numbers come before its categories, which `categorical` marks. */
static BsImportPlan
arrange (const BsImportPlan *self, const BsTable *table, guint64 *categorical)
{
  BsImportPlan plan = *self;
  gboolean names[BS_MAX_FEATURES];
  guint n_numbers = 0, next = 0;

  *categorical = 0;
  if (self->kind != BS_KIND_DECISION || self->by_column)
    return plan;
  for (guint i = 0; i < self->n_features; i++)
    n_numbers += !(names[i] = self->fit.family->domain == BS_DOMAIN_CATEGORY
                              || bs_import_is_category (table, self->features[i]));
  /* A family of numbers that is asked for by name gets numbers. */
  if (!n_numbers && !self->fit.automatic && self->fit.family->domain != BS_DOMAIN_CATEGORY)
    return plan;
  for (gboolean turn = FALSE; turn <= TRUE; turn++)
    for (guint i = 0; i < self->n_features; i++)
      if (names[i] == turn)
        {
          *categorical |= (guint64) turn << next;
          plan.fit.scales[next] = self->fit.scales[i];
          plan.features[next++] = self->features[i];
        }
  if (!n_numbers)
    plan.fit.family = &bs_family_categorical;
  return plan;
}

/* The checks that need no reading. */
static gboolean
check_plan (const BsImportPlan *self, const BsTable *table, guint64 categorical, GError **error)
{
  guint columns[BS_MAX_FEATURES + 2], n = list_columns (self, columns);
  const BsFamily *family = self->fit.family;

  for (guint i = 0; i < n; i++)
    for (guint j = 0; j < i; j++)
      if (columns[i] == columns[j])
        return bs_usage_fail (error, _ ("The column “%s” is chosen twice."),
                              bs_table_get_column (table, columns[i])->name);
  if (self->kind == BS_KIND_ESTIMATION && self->likelihood->scale_key && !self->likelihood->scale_optional
      && isnan (self->noise))
    {
      bs_usage_fail (error, _ ("The likelihood “%s” needs its known scale."), self->likelihood->key);
      return bs_suggest (error, (BsRemedy){ "noise" });
    }
  if (self->by_column && self->n_features < 2)
    return bs_usage_fail (error, _ ("Choose a column for each of at least two classes."));
  if (self->by_column)
    return family->domain != BS_DOMAIN_CATEGORY
           || bs_usage_fail (error, _ ("A column for each class has to hold numbers, not categories."));
  if (self->kind != BS_KIND_ESTIMATION && !self->n_features)
    {
      bs_usage_fail (error, _ ("Choose at least one feature."));
      return bs_suggest (error, (BsRemedy){ "feature" });
    }
  if (self->kind == BS_KIND_DECISION && self->n_features > 1 && !(categorical >> 1 & 1) && !family->multivariate)
    return bs_usage_fail (error, _ ("The family “%s” takes one feature only; use “normal” or “mixture”."), family->key);
  return TRUE;
}

/* Features need names that differ, so a column with an earlier one's name gets its number too. `names` starts zeroed.
 */
static gboolean
name_features (const BsImportPlan *self, const BsTable *table, char **names, GError **error)
{
  for (guint i = 0; i < self->n_features; i++)
    {
      g_autoptr (GString) name = g_string_new (bs_table_get_column (table, self->features[i])->name);

      while (g_strv_contains ((const char *const *) names, name->str))
        g_string_append_printf (name, " (%u)", self->features[i] + 1);
      names[i] = bs_name_new (name->str, error);
      if (!names[i])
        return FALSE;
    }
  return TRUE;
}

static gboolean
check_names (char *const *names, GError **error)
{
  for (; names && *names; names++)
    {
      g_autofree char *name = bs_name_new (*names, error);

      if (!name)
        return FALSE;
    }
  return TRUE;
}

static BsProblem *
make_decision (const BsImportPlan *self, const BsTable *table, const BsExtract *rows, BsProgress *progress,
               GError **error)
{
  g_autoptr (BsProblem) problem = bs_problem_new (&bs_kind_decision);
  g_auto (GStrv) names = g_new0 (char *, self->n_features + 1);
  BsDecision *decision = (BsDecision *) problem;

  if (rows->n_groups < 2)
    {
      bs_fail (error, _ ("A decision needs at least two classes, but the only one in the column “%1$s” is “%2$s”."),
               bs_table_get_column (table, self->target)->name, rows->labels[0]);
      return NULL;
    }
  if (self->by_column)
    names[0] = g_strdup (GROUPS_FEATURE);
  if (!check_names (rows->labels, error) || (!self->by_column && !name_features (self, table, names, error)))
    return NULL;
  for (guint i = 0; names[i]; i++)
    {
      if (!check_names (rows->outcomes[i], error))
        return NULL;
      if (i == 0 || !rows->outcomes[i])
        decision->features[decision->n_features++] = g_strdup (names[i]);
      else
        {
          decision->factor_names[i - decision->n_features] = g_strdup (names[i]);
          decision->factor_outcomes[i - decision->n_features] = g_strdupv (rows->outcomes[i]);
        }
    }
  if (!self->by_column)
    decision->class_column = bs_name_new (bs_table_get_column (table, self->target)->name, NULL);
  bs_conventions_merge (&decision->conventions, bs_table_get_conventions (table));
  decision->classes.n = rows->n_groups;
  for (guint k = 0; k < rows->n_groups; k++)
    {
      decision->names[k] = g_strdup (rows->labels[k]);
      decision->samples[k] = bs_rows_ref (rows->rows[k]);
    }
  decision->outcomes = g_strdupv (rows->outcomes[0]);
  decision->dropped = rows->n_dropped;
  decision->rule.positive = bs_import_propose_positive (rows);
  bs_classes_reset_costs (&decision->classes);
  bs_data_reset_priors (decision);
  return bs_data_refit (decision, &self->fit, progress, error) ? g_steal_pointer (&problem) : NULL;
}

static BsProblem *
make_estimation (const BsImportPlan *self, const BsTable *table, const BsExtract *rows, BsProgress *progress,
                 GError **error)
{
  g_autofree char *name = bs_name_new (bs_table_get_column (table, self->target)->name, error);
  double noise = self->likelihood->scale_key ? self->noise : NAN;
  BsProblem *problem = name ? bs_estimation_new (self->likelihood, noise, rows->rows[0], name, error) : NULL;

  if (problem)
    ((BsEstimation *) problem)->dropped = rows->n_dropped;
  return problem;
}

/* The rows become x, since a copy would double the memory. */
static BsProblem *
make_regression (const BsImportPlan *self, const BsTable *table, const BsExtract *rows, BsProgress *progress,
                 GError **error)
{
  guint n = self->n_features;
  g_auto (GStrv) features = g_new0 (char *, n + 1);
  g_autofree char *response = bs_name_new (bs_table_get_column (table, self->target)->name, error);

  if (!response || !name_features (self, table, features, error))
    return NULL;

  BsRows *x = rows->rows[0];
  g_autoptr (BsRows) sd = self->sd_column >= 0 ? bs_rows_split_last (x) : NULL;
  g_autoptr (BsRows) y = bs_rows_split_last (x);
  g_autoptr (BsProblem) problem = bs_problem_new (&bs_kind_regression);
  BsRegression *regression = (BsRegression *) problem;

  if (!bs_regression_init (regression, x, y, sd, n == 1 ? self->degree : 1, self->intercept,
                           (const char *const *) features, response, error))
    return NULL;
  regression->dropped = rows->n_dropped;
  return g_steal_pointer (&problem);
}

BsExtract *
bs_import_read (const BsImportPlan *self, const BsTable *table, BsProgress *progress, GError **error)
{
  guint columns[BS_MAX_FEATURES + 2];
  guint64 categorical;
  BsImportPlan plan = arrange (self, table, &categorical);
  BsSelection selection = { columns, list_columns (&plan, columns) };

  if (self->kind == BS_KIND_DECISION)
    selection = (BsSelection){ columns,      self->n_features, categorical,    !self->by_column,
                               self->target, self->only,       self->by_column };
  selection.tosses = self->kind == BS_KIND_ESTIMATION && self->likelihood == &bs_likelihood_bernoulli;
  selection.explained = self->explained;
  return check_plan (&plan, table, categorical, error) ? bs_table_extract (table, &selection, progress, error) : NULL;
}

GStrv
bs_import_notes_new (const BsTable *table, const BsExtract *rows)
{
  g_autoptr (GStrvBuilder) notes = g_strv_builder_new ();
  g_autofree char *dropped = bs_extract_describe_dropped (rows);
  const char *skipped = bs_table_get_note (table);

  if (skipped)
    g_strv_builder_add (notes, skipped);
  if (dropped)
    g_strv_builder_add (notes, dropped);
  for (guint i = 0; rows->warnings && rows->warnings[i] && i < MAX_WARNINGS; i++)
    g_strv_builder_add (notes, rows->warnings[i]);
  return skipped || dropped || (rows->warnings && *rows->warnings) ? g_strv_builder_end (notes) : NULL;
}

BsProblem *
bs_import_make (const BsImportPlan *self, const BsTable *table, const BsExtract *rows, BsView *view,
                BsProgress *progress, GError **error)
{
  static BsProblem *(*const makers[]) (const BsImportPlan *self, const BsTable *table, const BsExtract *rows,
                                       BsProgress *progress, GError **error) = {
    [BS_KIND_DECISION] = make_decision,
    [BS_KIND_ESTIMATION] = make_estimation,
    [BS_KIND_REGRESSION] = make_regression,
  };
  guint64 categorical;
  BsImportPlan plan = arrange (self, table, &categorical);
  BsProblem *problem = makers[self->kind](&plan, table, rows, progress, error);

  if (!problem)
    {
      g_prefix_error (error, "%s: ", bs_table_get_name (table));
      return NULL;
    }
  problem->notes = bs_import_notes_new (table, rows);
  bs_view_init (view, problem->kind);
  bs_problem_keep_verbatim (problem, view);
  return problem;
}

char *
bs_import_count_rows (char *const *labels, BsRows *const *rows, guint n, gboolean by_column)
{
  g_autoptr (GString) list = g_string_new (NULL);
  gsize total = 0;

  for (guint k = 0; k < n; k++)
    total += rows[k]->n_rows;
  if (!labels)
    return g_strdup_printf (ngettext ("%zu row will be used.", "%zu rows will be used.", total), total);
  for (guint k = 0; k < MIN (n, MAX_COUNTED_CLASSES); k++)
    {
      BsCell label = bs_cell_from_string (labels[k]);
      g_autofree char *excerpt = bs_cell_excerpt (&label);

      g_string_append_printf (list, "%s“%s”\u00a0(%zu)", k ? ", " : "", excerpt, rows[k]->n_rows);
    }
  if (n > MAX_COUNTED_CLASSES)
    g_string_append (list, ", …");
  if (by_column)
    return g_strdup_printf (ngettext ("%zu value will be used: %s.", "%zu values will be used: %s.", total), total,
                            list->str);
  /* Translators: the list gives each class with its number of rows. */
  return g_strdup_printf (ngettext ("%zu row will be used: %s.", "%zu rows will be used: %s.", total), total,
                          list->str);
}
