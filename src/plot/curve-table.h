/* A figure's named curves as a table. */
#pragma once

#include "plot/export.h"

/* The bytes of a figure, or of its curves as CSV. */
GBytes *bs_export_bytes (const BsExport *export, const BsScene *scene, GError **error);
