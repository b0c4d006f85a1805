/* The desktop's colour scheme and text size, for figures and for the sidebar's class colours. */
#pragma once

#include "plot/canvas.h"

#include <adwaita.h>

/* Gives the display the style classes "colour-0" and up, and keeps them in step with the scheme. Call it once. */
void bs_theme_install (void);
/* The style of a figure in the window. */
BsStyle bs_theme_get_style (void);
GdkRGBA bs_theme_colour (const BsStyle *style, int colour);
/* Gives the widget the style class of a palette colour, or of none. */
void bs_widget_set_colour (GtkWidget *widget, int colour);

/* The colours that the user chose for one page's classes, in place of those of the style classes. */
typedef struct
{
  GtkCssProvider *provider;
  guint32 colours[BS_MAX_CLASSES];
  BsTheme theme;
} BsClassColours;

void bs_class_colours_show (BsClassColours *self, GtkWidget *page, const guint32 *colours);
void bs_class_colours_clear (BsClassColours *self);

/* Shows a message to the user, through the window's "win.notify" action. */
void bs_widget_notify (GtkWidget *widget, const char *message);
/* What a screen reader calls it. */
void bs_widget_set_accessible_name (GtkWidget *widget, const char *name);
