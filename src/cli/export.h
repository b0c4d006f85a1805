/* What the export command shares with the window. It is here because it needs both plot/ and io/. */
#pragma once

#include "plot/export.h"

/* The bytes of a figure, or of its curves as CSV. */
GBytes *bs_export_bytes (const BsExport *export, const BsScene *scene, GError **error);
