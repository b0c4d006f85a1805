/* One HTML file that needs no network, with a section for each step and a slider for each sweep. */
#pragma once

#include "plot/publish/frames.h"

typedef struct _BsHtml BsHtml;

/* `title` may be NULL. */
BsHtml *bs_html_new (const BsExport *export, const char *title);
void bs_html_free (BsHtml *self);
gboolean bs_html_add_step (BsHtml *self, const BsFrames *frames, GError **error);
GBytes *bs_html_finish (BsHtml *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BsHtml, bs_html_free)
