#include "app/import/import.h"

void
bs_import_open (BsWindow *parent, GFile *file, GBytes *pasted, BsImportFunc done)
{
}

void
bs_import_add_actions (BsWindow *window)
{
}
