/* A refit that takes as long as a test wants. */
#pragma once

#include "model/decision/rows/refit.h"
#include "support/drive.h"

static int refit_held; /* Atomic. */

static inline gboolean
refit_when_let_go (BsChange *change, GError **error)
{
  while (g_atomic_int_get (&refit_held) && !bs_progress_cancelled (change->progress))
    g_usleep (1000);
  return bs_data_refit (bs_change_problem (change), &(BsFitSettings){ &bs_family_laplace }, change->progress, error);
}

/* To Laplace densities. It cannot land before finish_refit. */
static inline void
start_refit (BsDocument *document)
{
  g_atomic_int_set (&refit_held, TRUE);
  g_assert_true (bs_document_apply (document, BS_SLOW_EDIT (refit_when_let_go, 0, 0), (BsInput){ 0 }, NULL));
}

static inline void
finish_refit (BsDocument *document)
{
  g_atomic_int_set (&refit_held, FALSE);
  settle (document);
}

static inline const BsDecision *
decision_of (BsDocument *document)
{
  return bs_decision (bs_document_get_problem (document));
}

static inline const char *
family_of (BsDocument *document)
{
  return decision_of (document)->classes.densities[0]->family->key;
}
