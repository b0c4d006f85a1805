/* Drives a document without a window, through the controls and handles that the window would show. */
#pragma once

#include "model/document.h"
#include "model/form.h"
#include "plot/handles.h"
#include "plot/painter.h"

#include <jansson.h>

/* `json` may use ' for ". Both abort on failure. */
BsDocument *document_from_text (const char *json);
BsDocument *document_from_example (const char *name);
/* The message with which a document is refused. Aborts if it is not. */
char *refusal_of (const char *json);
/* What bs_document_save writes, or NULL if it refuses. */
GBytes *saved_bytes (const BsProblem *problem, const BsView *view, gboolean with_rows, GError **error);
/* The document as it would be saved. */
char *document_to_text (BsDocument *document);

/* Runs the main loop until no work is left on other threads. */
BsScene settle (BsDocument *document);
/* A number from what `solve --json` would print, by a path such as "error" or "confusion/0/1". Null is NAN. */
double result (BsDocument *document, const char *path);

/* `key` is the name of the edit's function. Aborts if the sidebar has no such control. */
gboolean use_control (BsDocument *document, const char *key, int i, int j, BsInput input, GError **error);
/* Picks from a choice by its label. */
void choose (BsDocument *document, const char *key, int i, const char *label);

/* Draws the window's figure at 1200x800. The caller destroys the surface. */
cairo_surface_t *draw_document (BsDocument *document, BsCanvas *canvas);
/* Only builds it, and leaves its marks on the canvas. */
void build_document (BsDocument *document, BsCanvas *canvas);
/* The nth such mark, from 0, or NULL. */
const BsMark *find_mark (const BsCanvas *canvas, const char *panel, BsLayer layer, const char *key, BsMarkKind kind,
                         guint nth);
/* The figure's texts, one a line. */
char *figure_words (BsDocument *document);
/* What `solve` would print with the probe, and then the figure's texts. */
char *all_words (BsDocument *document);
void assert_holds (const char *text, const char *part);
void assert_lacks (const char *text, const char *part);
/* Aborts unless `solve` would print these words. */
void assert_says (BsDocument *document, const char *words);
/* Aborts if the last frame had no such handle. */
const BsHandle *find_handle (const BsCanvas *canvas, const char *key, int i, int j);
/* Drags a handle to a point in data coordinates. */
void drag_handle (BsDocument *document, const char *key, int i, int j, double x, double y);

/* Times a change of this slider, a full solve and the figure at 1200x800, and prints the median as `job`. With `quick`,
 * what the window would leave pending is left out. */
double bench_frames (const char *job, BsDocument *document, const char *key, int i, int j, gboolean quick);
