#include "app/dialogs/import/plan-rows.h"

#include "math/estimate/likelihood.h"
#include "model/numbers.h"

#define CHOICES(...) ((const char *const[]){ __VA_ARGS__, NULL })

static gpointer
add_part (GtkBox *box, GtkWidget *part, const char *style, const char *label)
{
  gtk_widget_add_css_class (part, style);
  if (label)
    gtk_accessible_update_property (GTK_ACCESSIBLE (part), GTK_ACCESSIBLE_PROPERTY_LABEL, label, -1);
  gtk_box_append (box, part);
  return part;
}

static GtkListBox *
add_list (GtkBox *box, const char *label)
{
  return add_part (box, g_object_new (GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, NULL), "boxed-list",
                   label);
}

static gpointer
add_row (GtkListBox *list, GType type, const char *name, const char *title)
{
  GtkWidget *row = g_object_new (type, "name", name, "title", title, NULL);

  gtk_list_box_append (list, row);
  return row;
}

static GtkWidget *
add_control_row (GtkListBox *list, const char *name, const char *title, gpointer control)
{
  GtkWidget *row = add_row (list, ADW_TYPE_ACTION_ROW, name, title);

  gtk_widget_set_valign (control, GTK_ALIGN_CENTER);
  gtk_accessible_update_relation (control, GTK_ACCESSIBLE_RELATION_LABELLED_BY, row, NULL, -1);
  adw_action_row_add_suffix (ADW_ACTION_ROW (row), control);
  adw_action_row_set_activatable_widget (ADW_ACTION_ROW (row), control);
  return row;
}

static AdwComboRow *
add_choice_row (GtkListBox *list, const char *name, const char *title, const char *const *choices)
{
  AdwComboRow *row = add_row (list, ADW_TYPE_COMBO_ROW, name, title);
  g_autoptr (GtkStringList) model = gtk_string_list_new (choices);

  adw_combo_row_set_model (row, G_LIST_MODEL (model));
  return row;
}

static void
append_choice (AdwComboRow *row, const char *label)
{
  gtk_string_list_append (GTK_STRING_LIST (adw_combo_row_get_model (row)), label);
}

static void
add_kinds (BsPlanRows *self, GtkBox *box)
{
  const char *const labels[BS_N_KINDS] = { _ ("Decision"), _ ("Estimation"), _ ("Regression") };
  GtkBox *buttons =
      add_part (box, g_object_new (GTK_TYPE_BOX, "homogeneous", TRUE, NULL), "linked", _ ("Kind of document"));

  for (BsKindId kind = 0; kind < BS_N_KINDS; kind++)
    {
      self->kinds[kind] =
          g_object_new (GTK_TYPE_TOGGLE_BUTTON, "label", labels[kind], "group", kind ? self->kinds[0] : NULL, NULL);
      gtk_box_append (buttons, GTK_WIDGET (self->kinds[kind]));
    }
  self->purpose = add_part (
      box, g_object_new (GTK_TYPE_LABEL, "wrap", TRUE, "xalign", 0.0, "max-width-chars", 20, "margin-start", 2, NULL),
      "note", NULL);
}

static void
add_columns (BsPlanRows *self, GtkListBox *list)
{
  self->by_column = GTK_SWITCH (gtk_switch_new ());
  self->by_column_row = add_control_row (list, "by-column", _ ("A column for each class"), self->by_column);
  self->target = add_choice_row (list, "target", "", NULL);
  self->features = add_row (list, BS_TYPE_CHECK_ROW, "feature", _ ("Features"));
  self->classes = add_row (list, BS_TYPE_CHECK_ROW, "only", _ ("Classes"));
  self->sd = add_choice_row (list, "sd", _ ("SD of each point"), NULL);
}

static void
add_model (BsPlanRows *self, GtkListBox *list)
{
  self->family = add_choice_row (list, "family", _ ("Family"), CHOICES (_ ("Automatic")));
  self->components = add_choice_row (list, "components", _ ("Components"), CHOICES (_ ("By BIC")));
  self->covariance =
      add_choice_row (list, "covariance", _ ("Covariance"), CHOICES (_ ("Full"), _ ("Shared"), _ ("Diagonal")));
  self->divisor = add_choice_row (list, "unbiased", _ ("Divisor"), CHOICES ("n", _ ("n − 1 (unbiased)")));
  self->likelihood = add_choice_row (list, "likelihood", _ ("Likelihood"), NULL);
  self->noise = g_object_new (GTK_TYPE_ENTRY, "width-chars", 9, "max-width-chars", 9, "activates-default", TRUE, NULL);
  self->noise_row = add_control_row (list, "noise", "", self->noise);
  self->degree = add_choice_row (list, "degree", _ ("Degree"), NULL);
  self->intercept = GTK_SWITCH (gtk_switch_new ());
  self->intercept_row = add_control_row (list, "intercept", _ ("Intercept"), self->intercept);
}

void
bs_plan_rows_init (BsPlanRows *self, GtkBox *box)
{
  add_kinds (self, box);
  add_columns (self, add_list (box, _ ("Columns")));
  add_model (self, add_list (box, _ ("Model")));
  self->families = g_ptr_array_new ();
  for (guint i = 0; bs_families[i]; i++)
    if (bs_family_can_fit (bs_families[i]))
      {
        g_ptr_array_add (self->families, (gpointer) bs_families[i]);
        append_choice (self->family, _ (bs_families[i]->label));
      }
  for (guint i = 0; bs_likelihoods[i]; i++)
    append_choice (self->likelihood, _ (bs_likelihoods[i]->label));
  for (guint i = 1; i <= BS_MAX_COMPONENTS; i++)
    append_choice (self->components, bs_format (i, BS_ALL_DIGITS).text);
  for (guint i = 0; i <= BS_MAX_DEGREE; i++)
    append_choice (self->degree, bs_format (i, BS_ALL_DIGITS).text);
}
