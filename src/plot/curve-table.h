/* A figure's named curves as a table. */
#pragma once

#include "plot/export.h"

/* As CSV. */
GBytes *bs_curve_table_write (const BsExport *export, const BsScene *scene, GError **error);
