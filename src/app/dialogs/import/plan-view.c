#include "app/dialogs/import/plan-view.h"

#include "app/dialogs/import/column-row.h"
#include "app/dialogs/import/plan-rows.h"
#include "model/decision/rows/refit.h"
#include "model/numbers.h"

struct _BsPlanView
{
  GtkBox parent_instance;

  BsTable *table;
  BsImportPlan plans[BS_N_KINDS]; /* One a kind, so that a look at another kind loses nothing. */
  BsImportPlan *plan;
  GStrv labels, only;
  gboolean edited, showing;
  BsPlanRows rows;
};

G_DEFINE_FINAL_TYPE (BsPlanView, bs_plan_view, GTK_TYPE_BOX)

static const struct
{
  const char *purpose, *target;
} kind_words[BS_N_KINDS] = {
  { N_ ("Find the rule that best tells classes apart."), N_ ("Class column") },
  { N_ ("Estimate a parameter from one column."), N_ ("Observations") },
  { N_ ("Fit one column to others by least squares."), N_ ("Response") },
};

static guint
find_pointer (gconstpointer list, gconstpointer wanted)
{
  guint i = 0;

  while (((const gconstpointer *) list)[i] != wanted)
    i++;
  return i;
}

static void
show_choice (AdwComboRow *row, gboolean applies, guint position)
{
  gtk_widget_set_visible (GTK_WIDGET (row), applies);
  adw_combo_row_set_selected (row, position);
}

static gboolean
could_be_groups (const BsTable *table)
{
  guint n_numeric = 0;

  for (guint column = 0; table && column < bs_table_get_n_columns (table); column++)
    n_numeric += bs_table_get_column (table, column)->numeric;
  return n_numeric >= 2;
}

static void
show_plan (BsPlanView *self)
{
  const BsImportPlan *plan = self->plan;
  const BsFamily *family = plan->fit.family;
  gboolean decision = plan->kind == BS_KIND_DECISION, estimation = plan->kind == BS_KIND_ESTIMATION;
  gboolean regression = plan->kind == BS_KIND_REGRESSION, by_hand = decision && !plan->fit.automatic;
  const BsPlanRows *rows = &self->rows;

  self->showing = TRUE;
  gtk_toggle_button_set_active (rows->kinds[plan->kind], TRUE);
  gtk_label_set_text (rows->purpose, _ (kind_words[plan->kind].purpose));
  adw_preferences_row_set_title (ADW_PREFERENCES_ROW (rows->target), _ (kind_words[plan->kind].target));
  gtk_widget_set_visible (rows->by_column_row, decision && (plan->by_column || could_be_groups (self->table)));
  gtk_switch_set_active (rows->by_column, plan->by_column);
  show_choice (rows->target, !plan->by_column, plan->target);
  adw_preferences_row_set_title (ADW_PREFERENCES_ROW (rows->features),
                                 plan->by_column ? _ ("Classes") : _ ("Features"));
  gtk_widget_set_visible (GTK_WIDGET (rows->features), !estimation);
  bs_check_row_set_ticked (rows->features, plan->features, plan->n_features);

  gtk_widget_set_visible (GTK_WIDGET (rows->classes), decision && !plan->by_column);
  show_choice (rows->family, decision, plan->fit.automatic ? 0 : find_pointer (rows->families->pdata, family) + 1);
  show_choice (rows->components, by_hand && family->layout == BS_LAYOUT_COMPONENTS, plan->fit.components);
  show_choice (rows->covariance, by_hand && bs_fit_has_covariance (family), plan->fit.covariance);
  show_choice (rows->divisor, by_hand && bs_fit_has_divisor (family), plan->fit.unbiased);

  show_choice (rows->likelihood, estimation, find_pointer (bs_likelihoods, plan->likelihood));
  gtk_widget_set_visible (rows->noise_row, estimation && plan->likelihood->scale_key);
  if (plan->likelihood->scale_key)
    adw_preferences_row_set_title (ADW_PREFERENCES_ROW (rows->noise_row), _ (plan->likelihood->scale_label));
  gtk_entry_set_placeholder_text (rows->noise, plan->likelihood->scale_optional ? _ ("Unknown") : NULL);

  show_choice (rows->degree, regression && plan->n_features == 1, plan->degree);
  show_choice (rows->sd, regression, plan->sd_column + 1);
  gtk_widget_set_visible (rows->intercept_row, regression);
  gtk_switch_set_active (rows->intercept, plan->intercept);
  self->showing = FALSE;
}

static void
announce (BsPlanView *self)
{
  self->edited = TRUE;
  show_plan (self);
  g_signal_emit_by_name (self, "changed");
}

static void
set_only (BsPlanView *self, GStrv only)
{
  g_strfreev (self->only);
  self->only = only;
  self->plans[BS_KIND_DECISION].only = (const char *const *) only;
}

static void
forget_labels (BsPlanView *self)
{
  g_clear_pointer (&self->labels, g_strfreev);
  gtk_widget_set_sensitive (GTK_WIDGET (self->rows.classes), FALSE);
}

static void
on_classes_changed (BsPlanView *self)
{
  const GArray *ticked = bs_check_row_get_ticked (self->rows.classes);
  GStrv only = g_new0 (char *, ticked->len + 1);

  for (guint i = 0; i < ticked->len; i++)
    only[i] = g_strdup (self->labels[g_array_index (ticked, guint, i)]);
  if (ticked->len == g_strv_length (self->labels))
    g_clear_pointer (&only, g_strfreev);
  set_only (self, only);
  announce (self);
}

gboolean
bs_plan_view_needs_labels (BsPlanView *self)
{
  return self->plan->kind == BS_KIND_DECISION && !self->plan->by_column && !self->labels;
}

gboolean
bs_plan_view_set_labels (BsPlanView *self, const char *const *labels)
{
  g_autoptr (GtkStringList) names = gtk_string_list_new (labels);
  guint n_labels = g_strv_length ((GStrv) labels), ticked[BS_MAX_CLASSES], n_ticked = 0;

  g_strfreev (self->labels);
  self->labels = g_strdupv ((GStrv) labels);
  for (guint i = 0; i < n_labels && n_ticked < BS_MAX_CLASSES; i++)
    if (self->only ? g_strv_contains ((const char *const *) self->only, labels[i]) : n_labels <= BS_MAX_CLASSES)
      ticked[n_ticked++] = i;
  if (self->only && n_ticked < g_strv_length (self->only))
    {
      set_only (self, NULL);
      bs_plan_view_set_labels (self, labels);
      return TRUE;
    }
  bs_check_row_set_items (self->rows.classes, names, BS_MAX_CLASSES, NULL, NULL);
  bs_check_row_set_ticked (self->rows.classes, ticked, n_ticked);
  gtk_widget_set_sensitive (GTK_WIDGET (self->rows.classes), n_labels > 0);
  return FALSE;
}

/* A family that the features no longer suit gives way to the automatic choice. */
static void
suit_family (BsPlanView *self)
{
  BsImportPlan *plan = self->plan;
  const BsFamily *family = plan->fit.family;
  guint n_numbers = 0;

  for (guint i = 0; i < plan->n_features; i++)
    n_numbers += !bs_import_is_category (self->table, plan->features[i]);
  n_numbers = plan->by_column ? 1 : n_numbers;
  if (plan->n_features
      && ((n_numbers == 0) != (family->domain == BS_DOMAIN_CATEGORY) || (n_numbers > 1 && !family->multivariate)))
    plan->fit = bs_data_automatic_settings (FALSE, plan->fit.seed);
}

static void
on_features_changed (BsPlanView *self)
{
  const GArray *ticked = bs_check_row_get_ticked (self->rows.features);

  self->plan->n_features = ticked->len;
  for (guint i = 0; i < ticked->len; i++)
    self->plan->features[i] = g_array_index (ticked, guint, i);
  suit_family (self);
  announce (self);
}

/* A feature that becomes the target changes places with it, unless that would put words among numbers. */
static void
set_target (BsPlanView *self, guint column)
{
  BsImportPlan *plan = self->plan;
  gboolean swap = plan->n_features == 1 || bs_table_get_column (self->table, plan->target)->numeric;

  if (column == plan->target)
    return;
  for (guint i = 0; i < plan->n_features; i++)
    if (plan->features[i] == column)
      {
        plan->features[i] = swap ? plan->target : plan->features[--plan->n_features];
        suit_family (self);
      }
  plan->target = column;
  if (plan->kind == BS_KIND_ESTIMATION && bs_import_is_tosses (self->table, column))
    plan->likelihood = &bs_likelihood_bernoulli;
  if (plan->kind == BS_KIND_DECISION)
    {
      set_only (self, NULL);
      forget_labels (self);
    }
}

void
bs_plan_view_toggle_column (BsPlanView *self, guint column)
{
  if (self->plan->kind == BS_KIND_ESTIMATION)
    adw_combo_row_set_selected (self->rows.target, column);
  else
    bs_check_row_toggle (self->rows.features, column);
}

/* NAN if it is empty. What is no number counts as 0, which the problem refuses. */
static double
read_noise (BsPlanView *self)
{
  const char *text = gtk_editable_get_text (GTK_EDITABLE (self->rows.noise));
  double noise = NAN;

  return !*text || bs_parse_number (text, &noise, NULL) ? noise : 0;
}

static void
on_setting_changed (BsPlanView *self)
{
  BsImportPlan *plan = self->plan;
  const BsPlanRows *rows = &self->rows;

  if (self->showing)
    return;

  guint family = adw_combo_row_get_selected (rows->family);
  plan->fit = family == 0
                  ? bs_data_automatic_settings (FALSE, plan->fit.seed)
                  : (BsFitSettings){ rows->families->pdata[family - 1], adw_combo_row_get_selected (rows->components),
                                     adw_combo_row_get_selected (rows->covariance),
                                     (gboolean) adw_combo_row_get_selected (rows->divisor), plan->fit.seed };
  plan->likelihood = bs_likelihoods[adw_combo_row_get_selected (rows->likelihood)];
  plan->noise = read_noise (self);
  plan->degree = adw_combo_row_get_selected (rows->degree);
  plan->intercept = gtk_switch_get_active (rows->intercept);
  plan->sd_column = (int) adw_combo_row_get_selected (rows->sd) - 1;
  set_target (self, adw_combo_row_get_selected (rows->target));
  announce (self);
}

static void
on_layout_changed (BsPlanView *self)
{
  if (self->showing)
    return;
  bs_import_propose_decision (self->plan, self->table, gtk_switch_get_active (self->rows.by_column));
  set_only (self, NULL);
  forget_labels (self);
  announce (self);
}

static void
on_kind_toggled (BsPlanView *self, GtkToggleButton *button)
{
  if (self->showing || !gtk_toggle_button_get_active (button))
    return;
  self->plan = &self->plans[find_pointer (self->rows.kinds, button)];
  announce (self);
}

static BsItemFit
judge_feature (guint column, gpointer data)
{
  BsPlanView *self = data;

  if (self->plan->by_column && !bs_table_get_column (self->table, column)->numeric)
    return BS_ITEM_BARRED;
  if ((column == self->plan->target && !self->plan->by_column)
      || (self->plan->kind == BS_KIND_REGRESSION && (int) column == self->plan->sd_column))
    return BS_ITEM_BARRED;
  return bs_import_is_feature (self->table, self->plan->kind, column) ? BS_ITEM_USUAL : BS_ITEM_ODD;
}

void
bs_plan_view_set_table (BsPlanView *self, BsTable *table)
{
  self->edited = self->edited && bs_table_get_n_columns (table) == bs_table_get_n_columns (self->table);
  self->showing = TRUE;
  g_clear_pointer (&self->table, bs_table_unref);
  self->table = bs_table_ref (table);
  if (!self->edited)
    {
      for (BsKindId kind = 0; kind < BS_N_KINDS; kind++)
        bs_import_propose (&self->plans[kind], table, kind);
      self->plans[BS_KIND_ESTIMATION].noise = read_noise (self);
      self->plan = &self->plans[bs_import_propose_kind (table)];
      set_only (self, NULL);
    }
  forget_labels (self);
  bs_column_row_fill (self->rows.target, table, FALSE);
  bs_column_row_fill (self->rows.sd, table, TRUE);
  bs_check_row_set_items (self->rows.features, GTK_STRING_LIST (adw_combo_row_get_model (self->rows.target)),
                          BS_MAX_FEATURES, judge_feature, self);
  show_plan (self);
}

const BsImportPlan *
bs_plan_view_get_plan (BsPlanView *self)
{
  return self->plan;
}

static void
bs_plan_view_finalize (GObject *object)
{
  BsPlanView *self = BS_PLAN_VIEW (object);

  g_clear_pointer (&self->table, bs_table_unref);
  g_strfreev (self->labels);
  g_strfreev (self->only);
  g_ptr_array_unref (self->rows.families);
  G_OBJECT_CLASS (bs_plan_view_parent_class)->finalize (object);
}

/* The rows tell of a change as they lose their lists. */
static void
bs_plan_view_dispose (GObject *object)
{
  BS_PLAN_VIEW (object)->showing = TRUE;
  G_OBJECT_CLASS (bs_plan_view_parent_class)->dispose (object);
}

static void
bs_plan_view_class_init (BsPlanViewClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = bs_plan_view_dispose;
  G_OBJECT_CLASS (klass)->finalize = bs_plan_view_finalize;
  g_signal_new ("changed", BS_TYPE_PLAN_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
bs_plan_view_init (BsPlanView *self)
{
  BsPlanRows *rows = &self->rows;

  g_object_set (self, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 10, NULL);
  bs_plan_rows_init (rows, GTK_BOX (self));

  AdwComboRow *settings[] = { rows->target,     rows->sd,      rows->family,     rows->components,
                              rows->covariance, rows->divisor, rows->likelihood, rows->degree };
  for (guint i = 0; i < G_N_ELEMENTS (settings); i++)
    g_signal_connect_swapped (settings[i], "notify::selected", G_CALLBACK (on_setting_changed), self);
  for (BsKindId kind = 0; kind < BS_N_KINDS; kind++)
    g_signal_connect_swapped (rows->kinds[kind], "toggled", G_CALLBACK (on_kind_toggled), self);
  g_signal_connect_swapped (rows->noise, "changed", G_CALLBACK (on_setting_changed), self);
  g_signal_connect_swapped (rows->intercept, "notify::active", G_CALLBACK (on_setting_changed), self);
  g_signal_connect_swapped (rows->by_column, "notify::active", G_CALLBACK (on_layout_changed), self);
  g_signal_connect_swapped (rows->features, "changed", G_CALLBACK (on_features_changed), self);
  g_signal_connect_swapped (rows->classes, "changed", G_CALLBACK (on_classes_changed), self);
  self->plan = self->plans;
  bs_import_plan_init (self->plan, BS_KIND_DECISION);
  show_plan (self);
}
