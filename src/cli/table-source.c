#include "cli/table-source.h"

BsTableSource *
bs_table_source_new (GOptionContext *context)
{
  return NULL;
}

void
bs_table_source_free (BsTableSource *self)
{
}

gboolean
bs_table_source_is_used (const BsTableSource *self)
{
  return FALSE;
}

BsProblem *
bs_table_source_load (const BsTableSource *self, const char *path, BsView *view, GError **error)
{
  bs_fail (error, "%s: this is not a document", path);
  return NULL;
}
