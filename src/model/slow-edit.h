/* A slow edit that was asked for and has yet to land. The problem may change in between. Private to the document. */
#pragma once

#include "model/edit.h"

typedef struct
{
  BsEdit edit;
  BsInput input;    /* Owns its text. */
  BsView view;      /* To work in: that of the moment of asking. Other threads do not read it. */
  gboolean setting; /* It sets a choice or a number, as opposed to adding something. */
  guint n_classes;  /* For a click in a decision's plot, which names a class by its place. Else 0. */
} BsSlowEdit;

BsSlowEdit *bs_slow_edit_new (BsEdit edit, BsInput input, const BsScene *scene);
BsSlowEdit *bs_slow_edit_ref (BsSlowEdit *self);
/* Accepts NULL. */
void bs_slow_edit_unref (BsSlowEdit *self);

/* Whether it leaves no need for an earlier one. */
gboolean bs_slow_edit_overrides (const BsSlowEdit *self, const BsSlowEdit *earlier);
/* Like bs_edit_apply, with its own input. Runs on any thread. */
gboolean bs_slow_edit_apply (const BsSlowEdit *self, BsChange *change, GError **error);
/* Carries over to `view` what the edit changed in its own, which it left as `edited`, and nothing else. */
void bs_slow_edit_merge_view (const BsSlowEdit *self, const BsView *edited, BsView *view);
