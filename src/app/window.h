/* A window on one document. */
#pragma once

#include "widgets/page.h"

#include <adwaita.h>

#define BS_TYPE_WINDOW (bs_window_get_type ())
G_DECLARE_FINAL_TYPE (BsWindow, bs_window, BS, WINDOW, AdwApplicationWindow)

BsWindow *bs_window_new (GtkApplication *application, BsDocument *document);
BsDocument *bs_window_get_document (BsWindow *self);
BsPage *bs_window_get_page (BsWindow *self);
/* Shows plain text for a few seconds. */
void bs_window_notify (BsWindow *self, const char *message);
