/* The regions of a rule in the plane that hold no rows, each given to a neighbour. */
#pragma once

#include "math/decide/space/outlines.h"
#include "math/rows.h"

/* Immutable and shared by reference. */
typedef struct _BsVacancies BsVacancies;

/* What tells which regions are vacant. One that rejects, or holds the centre of a component, never is. */
typedef struct
{
  BsRange x, y;         /* The reach of the rows. Regions that meet only outside it count as two. */
  BsRows *const *rows;  /* Of each class. NULL when they are gone, */
  const BsRows *vacant; /* and then a point of each region that was vacant. */
} BsOccupancy;

/* NULL if no region is vacant, or when cancelled. */
BsVacancies *bs_vacancies_new (const BsClasses *weighed, const BsOccupancy *occupancy, BsProgress *progress);
/* Both accept NULL. */
BsVacancies *bs_vacancies_ref (BsVacancies *self);
void bs_vacancies_unref (BsVacancies *self);

/* What becomes of the densities' action at x. `self` may be NULL. */
int bs_vacancies_amend (const BsVacancies *self, const double *x, int action);
/* The amended regions, as far as the rows reach. */
const BsOutlines *bs_vacancies_outlines (const BsVacancies *self);
/* A point of each vacant region. */
BsRows *bs_vacancies_points (const BsVacancies *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BsVacancies, bs_vacancies_unref)
