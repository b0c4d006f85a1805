/* The codes that a user has named as missing values. Private to this folder. */
#pragma once

#include "model/amount.h"

typedef struct
{
  guint n;
  BsCell texts[BS_MAX_MISSING_CODES];
  double numbers[BS_MAX_MISSING_CODES]; /* NAN for a code that is not one. */
} BsCodes;

/* Borrows the texts. NULL if there are none. */
BsCodes *bs_codes_new (GStrv texts);
/* A number matches however it is spelt. */
gboolean bs_codes_match (const BsCodes *self, const BsCell *cell);
