/* The model object: the current problem, its solution, the view and the history.
 *
 * "changed" fires after any change to them. "failed" (a message) fires when a slow edit was refused. */
#pragma once

#include "model/edit.h"

#define BS_TYPE_DOCUMENT (bs_document_get_type ())
G_DECLARE_FINAL_TYPE (BsDocument, bs_document, BS, DOCUMENT, GObject)

/* A NULL view is the kind's default. The document starts out unmodified. */
BsDocument *bs_document_new (const BsProblem *problem, const BsView *view);

const BsProblem *bs_document_get_problem (BsDocument *self);
const BsView *bs_document_get_view (BsDocument *self);
void bs_document_set_view (BsDocument *self, const BsView *view);
/* Solves on demand. What would outlast a frame is pending, and "changed" fires when it is in. The scene borrows its
 * solutions until the next change. */
BsScene bs_document_get_scene (BsDocument *self);
/* The fraction done of the work on other threads, or NAN when there is none. */
double bs_document_get_progress (BsDocument *self);

/* A drag: each update starts again from the state at begin, and the commit is one step of the history. A refused
 * update leaves the last good one in place. Beginning, undoing or applying commits a drag in progress. */
void bs_document_begin (BsDocument *self, BsEdit edit);
gboolean bs_document_update (BsDocument *self, BsInput input, GError **error);
void bs_document_commit (BsDocument *self);
void bs_document_cancel (BsDocument *self);
/* The edit being dragged, or NULL. */
const BsEdit *bs_document_get_drag (BsDocument *self);
/* Begin, update and commit. A slow edit returns at once, and lands later on top of the edits made meanwhile. */
gboolean bs_document_apply (BsDocument *self, BsEdit edit, BsInput input, GError **error);
/* Whether a slow edit has yet to land. Until then the document counts as modified. */
gboolean bs_document_is_busy (BsDocument *self);
/* Drops the slow edits that have yet to land. */
void bs_document_stop (BsDocument *self);

/* Shows another step of the lesson, which is no change. Like the next function, it drops any slow edits. */
void bs_document_turn (BsDocument *self, guint index);
/* Takes what one of the functions of model/lesson.h made, as a change that can be undone. */
void bs_document_replace (BsDocument *self, const BsProblem *problem, const BsView *view);

gboolean bs_document_can_undo (BsDocument *self);
gboolean bs_document_can_redo (BsDocument *self);
/* Takes back the last thing done, which may be a slow edit that has yet to land. */
void bs_document_undo (BsDocument *self);
void bs_document_redo (BsDocument *self);

/* Records which problem is on disk. NULL means that none is, so the document counts as modified. */
void bs_document_set_saved (BsDocument *self, const BsProblem *saved);
gboolean bs_document_is_modified (BsDocument *self);
gboolean bs_document_can_revert (BsDocument *self);
/* Goes back to the saved problem, as a step that can be undone. */
void bs_document_revert (BsDocument *self);
