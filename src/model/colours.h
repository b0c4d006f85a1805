/* Each factor of Bayes' rule has one colour, whether a parameter is estimated or a curve fitted. */
#pragma once

enum
{
  BS_COLOUR_LIKELIHOOD, /* Also the MLE and least squares. */
  BS_COLOUR_POSTERIOR,  /* Also the MAP. */
  BS_COLOUR_PRIOR,
  BS_COLOUR_PREDICTIVE,
  BS_COLOUR_TRIAL = BS_COLOUR_PREDICTIVE, /* No figure has both. */
};
