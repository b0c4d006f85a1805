/* The edits of a figure. A label or an axis is known by its id, as the edit's i. In a typed text, \\ breaks the line.
 */
#pragma once

#include "model/retouch.h"

/* Shows or hides layer i. */
gboolean bs_edit_layer (BsChange *change, GError **error);
gboolean bs_edit_serif (BsChange *change, GError **error);
/* Sets class i's colour to the text. With none it is the palette's again. */
gboolean bs_edit_colour (BsChange *change, GError **error);
/* For an edit that removes class k: the other classes keep their colours and labels. */
void bs_change_forget_class (BsChange *change, guint k);
/* For an edit after which the figure's texts, the zoom and the probe would speak of something else. */
void bs_change_forget_places (BsChange *change);

/* To the offset given by the value and y. If it was not moved before, it has a leader if j is 1. */
gboolean bs_edit_move_label (BsChange *change, GError **error);
/* j is the quark of the label's own text. With no text, or that one, it has its own words again. */
gboolean bs_edit_retype_label (BsChange *change, GError **error);
gboolean bs_edit_label_leader (BsChange *change, GError **error);
gboolean bs_edit_turn_label (BsChange *change, GError **error);
gboolean bs_edit_hide_label (BsChange *change, GError **error);
gboolean bs_edit_put_back_label (BsChange *change, GError **error);
gboolean bs_edit_put_back_labels (BsChange *change, GError **error);

/* From the text, which has two numbers or is empty. Unless j is −1, it drops the view's zoom[j]. */
gboolean bs_edit_axis_range (BsChange *change, GError **error);
gboolean bs_edit_fit_axis (BsChange *change, GError **error);
gboolean bs_edit_axis_ticks (BsChange *change, GError **error);

/* The input's item is a BsNote, which is copied. */
gboolean bs_edit_add_note (BsChange *change, GError **error);
/* These change note i. Its text, or what it points to, goes to the value and y. */
gboolean bs_edit_move_note (BsChange *change, GError **error);
gboolean bs_edit_note_tip (BsChange *change, GError **error);
/* Sets one of x, y, x2 and y2, by j. */
gboolean bs_edit_note_coordinate (BsChange *change, GError **error);
gboolean bs_edit_note_text (BsChange *change, GError **error);
gboolean bs_edit_remove_note (BsChange *change, GError **error);

gboolean bs_edit_add_pin (BsChange *change, GError **error);
gboolean bs_edit_pin_name (BsChange *change, GError **error);
/* Removes j pins, from pin i on. */
gboolean bs_edit_remove_pins (BsChange *change, GError **error);

/* A label's or a note's text as it is typed. */
char *bs_label_text_to_typed (const char *text);
/* And back, from the input's text. It refuses mathematics that cannot be read. */
char *bs_change_read_text (const BsChange *change, GError **error);

/* Labels are keyed by number, as in "class 2 as 0". Once things are removed, those after them move down. `before` is
 * a regular expression for what stands before such a number. */
void bs_retouch_renumber_labels (BsRetouch *figure, const char *before, guint first, guint count);
/* Whether a figure's labels or axes can take one more change. */
gboolean bs_changes_have_room (const GArray *changes, GError **error);
