#include "cli/table-source.h"

#include "cli/cli.h"
#include "io/file.h"
#include "io/import/import.h"
#include "model/decision/rows/refit.h"
#include "model/numbers.h"

/* Texts are taken as file names, so that GLib leaves their bytes alone whatever the locale. */
struct _BsTableSource
{
  char *targets[BS_N_KINDS];
  GStrv features, groups, only, scales;
  char *family, *components, *covariance, *likelihood, *noise, *degree, *sd;
  gboolean all_features, unbiased, predictive, no_intercept;
  char *encoding, *separator, *decimal, *header, *skip, *sheet, *other_sheet, *censored;
  GStrv missing;
  GOptionEntry *entries; /* They point at all of the above. */

  BsImportPlan plan; /* All but its columns. */
  BsTableOptions reading;
};

static const char *const target_options[BS_N_KINDS] = {
  [BS_KIND_DECISION] = "--class",
  [BS_KIND_ESTIMATION] = "--observations",
  [BS_KIND_REGRESSION] = "--response",
};

gboolean
bs_table_source_is_used (const BsTableSource *self)
{
  return self->groups || self->targets[BS_KIND_DECISION] || self->targets[BS_KIND_ESTIMATION]
         || self->targets[BS_KIND_REGRESSION];
}

static gboolean
parse_whole (const char *option, const char *text, guint least, guint most, guint *value, GError **error)
{
  guint64 number;

  if (!text)
    return TRUE;
  if (!g_ascii_string_to_unsigned (text, 10, least, G_MAXUINT64, &number, NULL))
    return bs_usage_fail (error, _ ("%1$s takes a whole number from %2$u to %3$u"), option, least, most);
  *value = (guint) number;
  return number <= most || bs_fail (error, _ ("%1$s is past the limit of %2$u"), option, most);
}

/* For a value that is 0 unless the option is given, and whose others follow `keys`. */
static gboolean
parse_answer (const char *option, const char *text, const char *const *keys, guint *value, GError **error)
{
  if (text && !bs_cli_parse_key (option, text, keys, value, error))
    return FALSE;
  *value += text != NULL;
  return TRUE;
}

static gboolean
parse_separator (const char *text, char *separator, GError **error)
{
  if (g_str_equal (text, "tab") || g_str_equal (text, "\\t"))
    *separator = '\t';
  else if (g_str_equal (text, "space"))
    *separator = ' ';
  else if (strlen (text) == 1 && g_str_is_ascii (text) && !strchr ("\"\r\n", *text))
    *separator = *text;
  else
    return bs_usage_fail (
        error, _ ("--separator takes “tab”, “space” or one ASCII character other than a quote, not “%s”."), text);
  return TRUE;
}

static gboolean
parse_family (const char *text, BsFitSettings *fit, GError **error)
{
  g_autoptr (GPtrArray) keys = g_ptr_array_new_null_terminated (0, NULL, TRUE);
  guint index;

  g_ptr_array_add (keys, (char *) BS_AUTOMATIC_KEY);
  for (const BsFamily *const *known = bs_families; *known; known++)
    g_ptr_array_add (keys, (char *) (*known)->key);
  if (!bs_cli_parse_key ("--family", text, (const char *const *) keys->pdata, &index, error))
    return FALSE;
  *fit = index ? (BsFitSettings){ bs_families[index - 1], .seed = fit->seed }
               : bs_data_automatic_settings (FALSE, fit->seed);
  return TRUE;
}

static gboolean
plan_decision (BsTableSource *self, GError **error)
{
  BsFitSettings *fit = &self->plan.fit;
  guint covariance = BS_COVARIANCE_FULL;

  if (self->components || self->covariance || self->unbiased || self->predictive)
    *fit = (BsFitSettings){ self->components ? &bs_family_mixture : &bs_family_normal, .seed = fit->seed };
  if ((self->family && !parse_family (self->family, fit, error))
      || !parse_whole ("--components", self->components, 1, BS_MAX_COMPONENTS, &fit->components, error)
      || (self->covariance
          && !bs_cli_parse_key ("--covariance", self->covariance, bs_covariance_keys, &covariance, error)))
    return FALSE;
  fit->covariance = covariance;
  fit->unbiased = self->unbiased;
  fit->predictive = self->predictive;
  self->plan.only = (const char *const *) self->only;

  const BsFamily *family = fit->family;
  const char *stray = self->components && family->layout != BS_LAYOUT_COMPONENTS                ? "--components"
                      : self->covariance && (fit->automatic || !bs_fit_has_covariance (family)) ? "--covariance"
                      : self->unbiased && (fit->automatic || !bs_fit_has_divisor (family))      ? "--unbiased"
                      : self->predictive && !bs_fit_is_predictive (fit)                         ? "--predictive"
                      : self->scales && !bs_fit_has_scales (family)                             ? "--feature-scale"
                                                                                                : NULL;
  if (self->predictive && self->unbiased)
    return bs_usage_fail (error, _ ("--predictive has no divisor, so leave out --unbiased"));
  return !stray
         || bs_usage_fail (error, _ ("%1$s does not apply to the family “%2$s”"), stray,
                           fit->automatic ? BS_AUTOMATIC_KEY : family->key);
}

static gboolean
plan_estimation (BsTableSource *self, GError **error)
{
  g_autoptr (GPtrArray) keys = g_ptr_array_new_null_terminated (0, NULL, TRUE);
  guint index;

  for (const BsLikelihood *const *known = bs_likelihoods; *known; known++)
    g_ptr_array_add (keys, (char *) (*known)->key);
  if (!self->likelihood)
    return bs_usage_fail (error, _ ("%1$s needs %2$s"), "--observations", "--likelihood");
  if (!bs_cli_parse_key ("--likelihood", self->likelihood, (const char *const *) keys->pdata, &index, error))
    return FALSE;
  self->plan.likelihood = bs_likelihoods[index];
  if (!self->noise)
    return TRUE;
  if (!self->plan.likelihood->scale_key)
    return bs_usage_fail (error, _ ("--noise does not apply to the likelihood “%s”"), self->likelihood);
  return (g_utf8_validate (self->noise, -1, NULL) && bs_parse_number (self->noise, &self->plan.noise, NULL)
          && self->plan.noise >= BS_MIN_SCALE && self->plan.noise <= BS_MAX_NUMBER)
         || bs_usage_fail (error, _ ("--noise takes a number from 1e-100 to 1e100"));
}

static gboolean
plan_regression (BsTableSource *self, GError **error)
{
  self->plan.intercept = !self->no_intercept;
  return parse_whole ("--degree", self->degree, 0, BS_MAX_DEGREE, &self->plan.degree, error)
         && (self->plan.degree == 1 || self->plan.n_features == 1
             || bs_usage_fail (error, _ ("--degree is for a polynomial in one feature")));
}

static gboolean
refuse_both (const char *one, const char *other, GError **error)
{
  return bs_usage_fail (error, _ ("%1$s and %2$s cannot be used together"), one, other);
}

/* `kind` is BS_N_KINDS when no option has chosen one. */
static gboolean
check_belonging (const BsTableSource *self, BsKindId kind, GError **error)
{
  const struct
  {
    const char *name;
    gboolean given;
    BsKindId kind;
  } options[] = {
    { "--only", self->only != NULL, BS_KIND_DECISION },
    { "--family", self->family != NULL, BS_KIND_DECISION },
    { "--feature-scale", self->scales != NULL, BS_KIND_DECISION },
    { "--components", self->components != NULL, BS_KIND_DECISION },
    { "--covariance", self->covariance != NULL, BS_KIND_DECISION },
    { "--unbiased", self->unbiased, BS_KIND_DECISION },
    { "--predictive", self->predictive, BS_KIND_DECISION },
    { "--likelihood", self->likelihood != NULL, BS_KIND_ESTIMATION },
    { "--noise", self->noise != NULL, BS_KIND_ESTIMATION },
    { "--degree", self->degree != NULL, BS_KIND_REGRESSION },
    { "--no-intercept", self->no_intercept, BS_KIND_REGRESSION },
    { "--sd", self->sd != NULL, BS_KIND_REGRESSION },
  };
  const char *features = self->features ? "--feature" : self->all_features ? "--all-features" : NULL;
  gboolean needs_features = (kind == BS_KIND_DECISION && !self->groups) || kind == BS_KIND_REGRESSION;

  for (guint i = 0; i < G_N_ELEMENTS (options); i++)
    if (options[i].given && options[i].kind != kind)
      return bs_usage_fail (error, _ ("%1$s needs %2$s"), options[i].name, target_options[options[i].kind]);
  if (self->groups && (features || self->only))
    return refuse_both ("--group", features ? features : "--only", error);
  if (self->all_features && self->features)
    return refuse_both ("--feature", "--all-features", error);
  if (needs_features && !features)
    return bs_usage_fail (error, _ ("%1$s needs %2$s"), target_options[kind], "--feature");
  return needs_features || !features || bs_usage_fail (error, _ ("--feature needs --class or --response"));
}

static gboolean
plan_reading (BsTableSource *self, GError **error)
{
  BsTableOptions *reading = &self->reading;

  if (self->missing && g_strv_length (self->missing) > BS_MAX_MISSING_CODES)
    return bs_fail (error, _ ("%1$s is past the limit of %2$u"), "--missing", BS_MAX_MISSING_CODES);
  for (GStrv code = self->missing; code && *code; code++)
    {
      g_autofree char *text = g_utf8_validate (*code, -1, NULL) ? bs_name_new (*code, NULL) : NULL;

      if (!text && **code)
        return bs_usage_fail (error, _ ("--missing takes a short text in UTF-8"));
    }
  reading->encoding = self->encoding;
  reading->conventions.missing = self->missing;
  return (!self->separator || parse_separator (self->separator, &reading->separator, error))
         && parse_answer ("--decimal", self->decimal, (const char *[]){ "point", "comma", NULL }, &reading->decimal,
                          error)
         && parse_answer ("--header", self->header, (const char *[]){ "yes", "no", NULL }, &reading->header, error)
         && parse_answer ("--censored", self->censored, bs_censored_keys, &reading->conventions.censored, error)
         && parse_whole ("--skip", self->skip, 0, BS_MAX_ROWS, &reading->skip, error);
}

/* The columns of --feature or of --group, or NULL. */
static GStrv
chosen_columns (const BsTableSource *self)
{
  return self->groups ? self->groups : self->features;
}

static gboolean
after_parsing (GOptionContext *context, GOptionGroup *group, gpointer data, GError **error)
{
  static gboolean (*const planners[BS_N_KINDS]) (BsTableSource *, GError **) = {
    [BS_KIND_DECISION] = plan_decision,
    [BS_KIND_ESTIMATION] = plan_estimation,
    [BS_KIND_REGRESSION] = plan_regression,
  };
  BsTableSource *self = data;
  BsKindId kind = self->groups ? BS_KIND_DECISION : BS_N_KINDS;

  for (BsKindId id = 0; id < BS_N_KINDS; id++)
    if (self->targets[id] && kind != BS_N_KINDS)
      return refuse_both (self->groups ? "--group" : target_options[kind], target_options[id], error);
    else if (self->targets[id])
      kind = id;
  if (!plan_reading (self, error) || !check_belonging (self, kind, error))
    return FALSE;
  if (kind == BS_N_KINDS)
    return TRUE;

  bs_import_plan_init (&self->plan, kind);
  self->plan.by_column = self->groups != NULL;
  self->plan.n_features = chosen_columns (self) ? g_strv_length (chosen_columns (self)) : 0;
  if (self->groups && self->plan.n_features > BS_MAX_CLASSES)
    return bs_fail (error, _ ("%1$s is past the limit of %2$u"), "--group", BS_MAX_CLASSES);
  if (self->plan.n_features > BS_MAX_FEATURES)
    return bs_fail (error, _ ("there can be at most %d features"), BS_MAX_FEATURES);
  return planners[kind](self, error);
}

#define TEXT(name, field, help, value)                                                                                 \
  {                                                                                                                    \
    name, 0, 0, G_OPTION_ARG_FILENAME, &self->field, help, value                                                       \
  }
#define LIST(name, field, help, value)                                                                                 \
  {                                                                                                                    \
    name, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self->field, help, value                                                 \
  }

BsTableSource *
bs_table_source_new (GOptionContext *context)
{
  BsTableSource *self = g_new0 (BsTableSource, 1);
  GOptionGroup *group = g_option_group_new ("table", _ ("Options for a table (COL is a name, or a number from 1):"),
                                            _ ("Show the options for tables"), self, NULL);
  const GOptionEntry entries[] = {
    TEXT ("class", targets[BS_KIND_DECISION], _ ("Fit a decision problem to the classes in this column"), "COL"),
    LIST ("feature", features, _ ("A column of measurements or categories; repeat it for more"), "COL"),
    { "all-features", 0, 0, G_OPTION_ARG_NONE, &self->all_features,
      _ ("Every column that can be a feature, but no identifier") },
    LIST ("group", groups, _ ("A column with the values of one class; repeat it for each"), "COL"),
    LIST ("only", only, _ ("Keep only this class; repeat it for more"), "LABEL"),
    TEXT ("family", family, _ ("The family to fit, in place of an automatic choice"), "F"),
    LIST ("feature-scale", scales, _ ("The scale of one feature or of all: auto, linear, sqrt, log or logit"),
          "[COL=]S"),
    TEXT ("components", components, _ ("Fit mixtures of this many normals"), "N"),
    TEXT ("covariance", covariance, _ ("The form of the covariances"), "full|shared|diagonal"),
    { "unbiased", 0, 0, G_OPTION_ARG_NONE, &self->unbiased, _ ("Divide by n − 1, not by n") },
    { "predictive", 0, 0, G_OPTION_ARG_NONE, &self->predictive, _ ("Average normal classes over their posterior") },
    TEXT ("observations", targets[BS_KIND_ESTIMATION], _ ("Estimate a parameter from this column"), "COL"),
    TEXT ("likelihood", likelihood, _ ("The family of the observations"), "F"),
    TEXT ("noise", noise, _ ("Their known SD or scale"), "S"),
    TEXT ("response", targets[BS_KIND_REGRESSION], _ ("Fit this column to the features by least squares"), "COL"),
    TEXT ("degree", degree, _ ("The degree of the polynomial"), "N"),
    { "no-intercept", 0, 0, G_OPTION_ARG_NONE, &self->no_intercept, _ ("Fit no constant term") },
    TEXT ("sd", sd, _ ("A column with each response's SD"), "COL"),
    TEXT ("sheet", sheet, _ ("A workbook's sheet, by its name or number"), "NAME"),
    TEXT ("other-sheet", other_sheet, _ ("The sheet for --table and --test, if it is another"), "NAME"),
    TEXT ("encoding", encoding, _ ("The table's encoding, in place of UTF-8"), "NAME"),
    TEXT ("separator", separator, _ ("What stands between cells: a character, “tab” or “space”"), "C"),
    TEXT ("decimal", decimal, _ ("The decimal mark"), "point|comma"),
    TEXT ("header", header, _ ("Whether the table names its columns"), "yes|no"),
    TEXT ("skip", skip, _ ("Pass over this many lines at the top"), "N"),
    LIST ("missing", missing, _ ("One more way to spell a missing value; repeat it for more"), "TEXT"),
    TEXT ("censored", censored, _ ("What a value such as <0.05 counts as"), "limit|half|drop"),
    G_OPTION_ENTRY_NULL,
  };

  self->entries = g_memdup2 (entries, sizeof entries);
  g_option_group_add_entries (group, entries);
  g_option_group_set_parse_hooks (group, NULL, after_parsing);
  g_option_context_add_group (context, group);
  return self;
}

void
bs_table_source_free (BsTableSource *self)
{
  for (const GOptionEntry *entry = self->entries; entry->long_name; entry++)
    if (entry->arg == G_OPTION_ARG_FILENAME)
      g_free (*(char **) entry->arg_data);
    else if (entry->arg == G_OPTION_ARG_FILENAME_ARRAY)
      g_strfreev (*(GStrv *) entry->arg_data);
  g_free (self->entries);
  g_free (self);
}

static gboolean
is_number (const char *column)
{
  return column[strspn (column, " 0123456789")] == '\0';
}

/* The first column that is chosen by a name and not by a number, or NULL. */
static const char *
find_name (const BsTableSource *self)
{
  const char *target = self->targets[self->plan.kind];

  if (target && !is_number (target))
    return target;
  for (guint i = 0; i < self->plan.n_features; i++)
    if (!is_number (chosen_columns (self)[i]))
      return chosen_columns (self)[i];
  return NULL;
}

static BsTable *
open_table (const char *path, BsTableOptions options, GError **error)
{
  g_autofree char *name = bs_file_display_name (path);
  g_autoptr (BsWorkbook) workbook = NULL;
  g_autoptr (GBytes) bytes = NULL;

  if (bs_is_workbook_file (path))
    options.workbook = workbook = bs_workbook_open (NULL, path, name, NULL, error);
  else
    bytes = bs_file_map (path, error);
  return workbook || bytes ? bs_table_open (bytes, name, &options, NULL, error) : NULL;
}

BsTable *
bs_table_source_open (const BsTableSource *self, const char *path, const BsDecision *problem, GError **error)
{
  g_auto (BsConventions) conventions = { 0 };
  BsTableOptions options = self->reading;

  bs_conventions_merge (&conventions, &self->reading.conventions);
  bs_conventions_merge (&conventions, &problem->conventions);
  options.conventions = conventions;
  options.known_name = problem->features[0];
  options.sheet = self->other_sheet ? self->other_sheet : self->sheet;
  return open_table (path, options, error);
}

static gboolean
take_all_features (BsImportPlan *plan, const BsTable *table, GError **error)
{
  g_autoptr (GString) left = g_string_new (NULL);

  for (guint column = 0; column < bs_table_get_n_columns (table); column++)
    if (column == plan->target || (int) column == plan->sd_column)
      continue;
    else if (!bs_import_is_feature (table, plan->kind, column))
      g_string_append_printf (left, "%s%s", left->len ? ", " : "", bs_table_get_column (table, column)->name);
    else if (plan->n_features == BS_MAX_FEATURES)
      return bs_fail (error, _ ("there can be at most %d features"), BS_MAX_FEATURES);
    else
      plan->features[plan->n_features++] = column;
  if (left->len)
    bs_cli_tell (_ ("%1$s: These columns are not taken as features: %2$s"), bs_table_get_name (table), left->str);
  return TRUE;
}

/* "log" is for every feature, and "gap=log" for one. */
static gboolean
take_scale (BsImportPlan *plan, const BsTable *table, const char *text, GError **error)
{
  const char *equals = strrchr (text, '=');
  g_autofree char *name = equals ? g_strndup (text, equals - text) : NULL;
  gboolean found = FALSE;
  guint kind, column;

  if (!bs_cli_parse_key ("--feature-scale", equals ? equals + 1 : text, bs_scale_keys, &kind, error)
      || (name && !bs_table_find_column (table, name, &column, error)))
    return FALSE;
  for (guint i = 0; i < plan->n_features; i++)
    if (!name || plan->features[i] == column)
      plan->fit.scales[i] = kind, found = TRUE;
  return found || !name || bs_usage_fail (error, _ ("--feature-scale: “%s” is not among the features"), name);
}

BsProblem *
bs_table_source_load (const BsTableSource *self, const char *path, BsView *view, GError **error)
{
  BsTableOptions options = self->reading;
  BsImportPlan plan = self->plan;

  options.known_name = find_name (self);
  options.sheet = self->sheet;

  g_autoptr (BsTable) table = open_table (path, options, error);
  if (!table || (!find_name (self) && !bs_table_check_unnamed (table, error))
      || (!plan.by_column && !bs_table_find_column (table, self->targets[plan.kind], &plan.target, error))
      || (self->sd && !bs_table_find_column (table, self->sd, (guint *) &plan.sd_column, error)))
    return NULL;
  for (guint i = 0; i < plan.n_features; i++)
    if (!bs_table_find_column (table, chosen_columns (self)[i], &plan.features[i], error))
      return NULL;
  if (self->all_features && !take_all_features (&plan, table, error))
    return NULL;
  for (GStrv scale = self->scales; scale && *scale; scale++)
    if (!take_scale (&plan, table, *scale, error))
      return NULL;

  g_autoptr (BsExtract) rows = bs_import_read (&plan, table, NULL, error);
  BsRemedy remedy;
  g_autofree char *doubt = rows ? bs_import_suspect_code (table, rows, &remedy) : NULL;
  if (doubt)
    bs_cli_tell ("%s: %s (--%s %s)", bs_table_get_name (table), doubt, remedy.option, remedy.values);
  return rows ? bs_import_make (&plan, table, rows, view, NULL, error) : NULL;
}
