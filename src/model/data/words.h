/* What the rows say, in the words that the card, the working and the figure share. */
#pragma once

#include "model/data/results.h"
#include "model/numbers.h"

typedef enum
{
  BS_DATA_ERROR,
  BS_DATA_COST,
  BS_DATA_CUT,
} BsDataMeasure;

enum
{
  BS_DATA_MODEL,
  BS_DATA_ROWS,
  BS_DATA_HELD_OUT,
  BS_DATA_LOW, /* The 95% interval of the held-out figure, or of the rows' cut. */
  BS_DATA_HIGH,
  BS_DATA_N_FIGURES,
};

/* A text is "…" while its value is pending, and a dash if there is none. */
typedef struct
{
  double values[BS_DATA_N_FIGURES];
  BsDigits texts[BS_DATA_N_FIGURES];
} BsDataFigures;

BsDataFigures bs_data_figures (const BsDecisionSolution *self, BsDataMeasure measure, int digits);
/* "9.1% to 16%". */
char *bs_data_range_words (const BsDataFigures *figures);
/* "342 rows, 2 dropped". */
char *bs_data_rows_words (const BsDecision *problem);
/* "Normal, divisor n". */
char *bs_data_fit_words (const BsFitSettings *settings);
const char *bs_data_unbiased_divisor (const BsFitSettings *settings);
