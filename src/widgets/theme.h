/* The desktop's colour scheme and text size, for figures and for the sidebar, and what all widgets need. */
#pragma once

#include "model/document.h"
#include "plot/canvas.h"

#include <adwaita.h>

/* The style of a figure in the window. */
BsStyle bs_theme_get_style (void);
GdkRGBA bs_theme_colour (const BsStyle *style, int colour);

/* The style sheet that gives one page its paper, and the style classes "colour-0" and up. */
typedef struct
{
  GtkCssProvider *provider;
  BsTheme theme;
  gboolean high_contrast;
  guint32 colours[BS_MAX_CLASSES]; /* The user's own, or 0. */
} BsClassColours;

void bs_class_colours_show (BsClassColours *self, GtkWidget *page, const guint32 *colours, const BsStyle *style);
void bs_class_colours_clear (BsClassColours *self);

/* Shows a message to the user, through the window's "win.notify" action. */
void bs_widget_notify (GtkWidget *widget, const char *message);
/* What a screen reader calls it. */
void bs_widget_set_accessible_name (GtkWidget *widget, const char *name);
/* Adds or removes a style class. */
void bs_widget_set_style (gpointer widget, const char *name, gboolean on);
/* Calls `func` on the outermost widgets of a type, from this one inwards. */
void bs_widget_for_each (GtkWidget *widget, GType type, void (*func) (GtkWidget *));
/* One of the document's texts in the widget's font, with its mathematics set. The layout always has attributes. */
PangoLayout *bs_widget_typeset (GtkWidget *widget, const char *text, BsDocument *document);
/* Shows such a text, enlarged by `scale`. Returns whether the label changed. */
gboolean bs_label_typeset (GtkLabel *label, const char *text, BsDocument *document, double scale);
