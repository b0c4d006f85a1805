#include "app/dialogs/import/column-chooser.h"

#include "app/dialogs/import/column-row.h"

struct _BsColumnChooser
{
  GtkBox parent_instance;

  BsProblem *problem;
  AdwComboRow *rows[BS_MAX_FEATURES + 1]; /* That of the classes comes last. */
  guint n_rows, n_columns;
  gboolean showing;

  BsBatchColumns groups; /* In force if `by_column`, and then a note stands in place of the rows. */
  GtkWidget *groups_note;
};

G_DEFINE_FINAL_TYPE (BsColumnChooser, bs_column_chooser, GTK_TYPE_BOX)

static gboolean
is_for_classes (BsColumnChooser *self, guint row)
{
  return row == bs_decision_n_inputs (bs_decision (self->problem));
}

static const char *
row_name (BsColumnChooser *self, guint row)
{
  return is_for_classes (self, row) ? _ ("Class") : bs_feature_name (bs_decision (self->problem), row);
}

void
bs_column_chooser_set_table (BsColumnChooser *self, BsTable *table)
{
  const BsDecision *decision = bs_decision (self->problem);
  gboolean same_columns = self->n_columns == bs_table_get_n_columns (table);

  self->n_columns = bs_table_get_n_columns (table);
  self->groups.by_column =
      is_for_classes (self, self->n_rows - 1) && bs_batch_find_groups (decision, table, &self->groups);
  gtk_widget_set_visible (self->groups_note, self->groups.by_column);
  self->showing = TRUE;
  for (guint i = 0; i < self->n_rows; i++)
    {
      guint position = same_columns ? adw_combo_row_get_selected (self->rows[i]) : 0, column;

      if (position == 0
          && (is_for_classes (self, i) ? bs_batch_find_classes (decision, table, &column, NULL)
                                       : bs_batch_find_column (table, bs_input_name (decision, i), &column, NULL)))
        position = column + 1;
      if (i == 0)
        bs_column_row_fill (self->rows[i], table, TRUE);
      else
        bs_column_row_share (self->rows[i], self->rows[0]);
      adw_combo_row_set_selected (self->rows[i], position);
      gtk_widget_set_visible (GTK_WIDGET (self->rows[i]), !self->groups.by_column);
    }
  self->showing = FALSE;
}

const char *
bs_column_chooser_read (BsColumnChooser *self, BsPreview *preview, BsBatchColumns *columns)
{
  const char *missing = NULL;

  bs_preview_clear_marks (preview);
  *columns = self->groups;
  for (guint k = 0; columns->by_column && k < bs_decision (self->problem)->classes.n; k++)
    bs_preview_mark (preview, columns->inputs[k], _ ("Class"), 0);
  for (guint i = self->n_rows; !columns->by_column && i-- > 0;)
    {
      guint position = adw_combo_row_get_selected (self->rows[i]);
      gboolean classes = is_for_classes (self, i);

      *(classes ? &columns->classes : &columns->inputs[i]) = position - 1;
      if (position == 0)
        missing = row_name (self, i);
      else
        bs_preview_mark (preview, position - 1, classes ? _ ("Class") : _ ("Feature"), classes);
    }
  return missing;
}

static void
on_selected (BsColumnChooser *self)
{
  if (!self->showing)
    g_signal_emit_by_name (self, "changed");
}

/* The rows tell of a change as they lose their lists. */
static void
bs_column_chooser_dispose (GObject *object)
{
  BS_COLUMN_CHOOSER (object)->showing = TRUE;
  g_clear_pointer (&BS_COLUMN_CHOOSER (object)->problem, bs_problem_unref);
  G_OBJECT_CLASS (bs_column_chooser_parent_class)->dispose (object);
}

static void
bs_column_chooser_class_init (BsColumnChooserClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = bs_column_chooser_dispose;
  g_signal_new ("changed", BS_TYPE_COLUMN_CHOOSER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
bs_column_chooser_init (BsColumnChooser *self)
{
}

BsColumnChooser *
bs_column_chooser_new (const BsProblem *problem, gboolean with_classes)
{
  BsColumnChooser *self =
      g_object_new (BS_TYPE_COLUMN_CHOOSER, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 10, NULL);
  GtkWidget *list = g_object_new (GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, NULL);
  GtkWidget *heading = g_object_new (GTK_TYPE_LABEL, "label", _ ("The column of each feature"), "mnemonic-widget", list,
                                     "wrap", TRUE, "xalign", 0.0, "margin-start", 2, NULL);

  gtk_widget_add_css_class (heading, "heading");
  gtk_widget_add_css_class (list, "boxed-list");
  gtk_box_append (GTK_BOX (self), heading);
  gtk_box_append (GTK_BOX (self), list);
  self->groups_note = g_object_new (ADW_TYPE_ACTION_ROW, "title", _ ("Each class is read from the column of its name."),
                                    "visible", FALSE, NULL);
  gtk_list_box_append (GTK_LIST_BOX (list), self->groups_note);
  self->problem = bs_problem_ref (problem);
  self->n_rows = bs_decision_n_inputs (bs_decision (problem)) + with_classes;
  for (guint i = 0; i < self->n_rows; i++)
    {
      self->rows[i] = ADW_COMBO_ROW (adw_combo_row_new ());
      g_object_set (self->rows[i], "use-markup", FALSE, "title-lines", 2, NULL);
      adw_preferences_row_set_title (ADW_PREFERENCES_ROW (self->rows[i]), row_name (self, i));
      g_signal_connect_object (self->rows[i], "notify::selected", G_CALLBACK (on_selected), self, G_CONNECT_SWAPPED);
      gtk_list_box_append (GTK_LIST_BOX (list), GTK_WIDGET (self->rows[i]));
    }
  return self;
}
