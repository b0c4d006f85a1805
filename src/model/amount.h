/* Cells that say more than a number does: 5%, $4.20, <0.05, yes, or a code for a missing value. */
#pragma once

#include "model/cell.h"

typedef struct
{
  BsCell number;    /* What is left without the rest. */
  char bound;       /* '<' or '>' if the value lies beyond a limit, or else 0. */
  gunichar unit;    /* '%', a currency's sign, or 0. */
  gboolean negated; /* By a minus or brackets outside the currency's sign. */
} BsAmount;

/* Whether a trimmed cell is a number, with or without a bound and a unit. */
gboolean bs_amount_parse (BsAmount *self, const BsCell *cell);
/* The value, or the limit. A percentage is a correctly rounded fraction. */
BsCellKind bs_amount_read (const BsAmount *self, BsDecimal decimal, double *value);

/* 1 for yes or true, 0 for no or false, and −1 for anything else. */
int bs_cell_read_toss (const BsCell *cell);

/* What to make of a value beyond a limit. */
typedef enum
{
  BS_CENSORED_ASK,
  BS_CENSORED_LIMIT,
  BS_CENSORED_HALF, /* Of a positive limit that the value lies below. Any other limit counts in full. */
  BS_CENSORED_DROP,
} BsCensored;

/* As documents and commands name those after BS_CENSORED_ASK. Ends in NULL. */
extern const char *const bs_censored_keys[];

#define BS_MAX_MISSING_CODES 100

/* What the user has said of a table's cells. */
typedef struct
{
  GStrv missing; /* More ways to spell a missing value, or NULL. */
  BsCensored censored;
} BsConventions;

/* Adds the codes of `other` that are fit to be names, and takes its answer if there is none yet. `self` owns its codes.
 */
void bs_conventions_merge (BsConventions *self, const BsConventions *other);
void bs_conventions_clear (BsConventions *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (BsConventions, bs_conventions_clear)
