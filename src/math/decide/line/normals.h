/* The regions of least risk for one-feature normals, in closed form. */
#pragma once

#include "math/decide/line/regions.h"

/* A class's joint density is the sum of its terms exp (log_weight) N(x; mean, sd²). */
typedef struct
{
  guint owner;       /* The class. */
  double log_weight; /* With the prior in it. A constant common to all terms does not matter; −∞ is allowed. */
  double mean, sd;
} BsNormalTerm;

/* A solver with its working memory: one for each thread. */
typedef struct _BsNormals BsNormals;

/* Borrows `costs`, of which only the number of classes, the loss and the reject cost matter. */
BsNormals *bs_normals_new (const BsClasses *costs);
void bs_normals_free (BsNormals *self);

/* The regions belong to the solver, take no reference, and last until its next call. Allocates nothing once its memory
 * has grown. There is a closed form when no class has two terms and each comparison of actions weighs one class against
 * one other: any two classes, or 0-1 loss or miss costs without a reject. Otherwise it returns NULL. */
const BsRegions *bs_normals_solve (BsNormals *self, const BsNormalTerm *terms, guint n_terms);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BsNormals, bs_normals_free)
