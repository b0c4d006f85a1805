/* A private copy of a document's unsaved work, kept for the case that the process dies.
 *
 * Each copy is a folder with a lock that its process holds. The system drops the lock when the process ends, however
 * it ends, so a copy that can be locked has been abandoned. "failed" (a message) fires when it cannot be written. */
#pragma once

#include "app/origin.h"
#include "model/document.h"

#define BS_TYPE_RECOVERY (bs_recovery_get_type ())
G_DECLARE_FINAL_TYPE (BsRecovery, bs_recovery, BS, RECOVERY, GObject)

BsRecovery *bs_recovery_new (void);
/* From now on the copy exists just while the document is modified. */
void bs_recovery_follow (BsRecovery *self, BsDocument *document);
void bs_recovery_set_origin (BsRecovery *self, const BsOrigin *origin);
/* Stops following, and deletes the copy. Merely freeing the object leaves the copy for the next start. */
void bs_recovery_discard (BsRecovery *self);

/* Abandoned work. */
typedef struct
{
  BsRecovery *recovery; /* Holds the lock. */
  BsProblem *problem;   /* NULL if the copy cannot be read, and then `error` says why. */
  BsView view;
  BsOrigin origin;
  GError *error;
} BsAbandoned;

/* Locks and reads every abandoned copy, and returns an array of BsAbandoned. This can block. */
GPtrArray *bs_recovery_find_abandoned (void);
