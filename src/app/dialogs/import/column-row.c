#include "app/dialogs/import/column-row.h"

void
bs_column_row_fill (AdwComboRow *self, const BsTable *table, gboolean optional)
{
  guint n_columns = bs_table_get_n_columns (table);
  g_autofree const char **names = g_new0 (const char *, n_columns + 2);

  names[0] = _ ("None");
  for (guint i = 0; i < n_columns; i++)
    names[i + 1] = bs_table_get_column (table, i)->name;

  /* The stock list cuts names at 20 characters, where those of columns often have yet to differ. */
  g_autoptr (GtkListItemFactory) factory =
      gtk_builder_list_item_factory_new_from_resource (NULL, "/org/bayescope/Bayescope/import/column-item.ui");
  g_autoptr (GtkStringList) list = gtk_string_list_new (optional ? names : names + 1);
  g_object_set (self, "list-factory", factory, "model", list, NULL);
}

void
bs_column_row_share (AdwComboRow *self, AdwComboRow *other)
{
  g_object_set (self, "list-factory", adw_combo_row_get_list_factory (other), "model", adw_combo_row_get_model (other),
                NULL);
}
