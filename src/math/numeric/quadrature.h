/* The nodes of quadrature rules on [−1, 1], for integrands that GSL's integrators cannot take. */
#pragma once

#include <glib.h>

#define BS_MAX_RULE_SIZE 21

typedef struct
{
  double x, weight;
  double gauss_weight; /* In a Kronrod rule, the weight in its embedded Gauss rule, which has the odd nodes. Else 0. */
} BsQuadratureNode;

typedef struct
{
  guint size;
  BsQuadratureNode nodes[BS_MAX_RULE_SIZE]; /* Ascending. */
} BsQuadratureRule;

/* Gauss-Legendre with 2 to 20 points, from GSL's tables. */
BsQuadratureRule bs_gauss_rule (guint size);
/* Gauss-Kronrod with 15 or 21 points. */
BsQuadratureRule bs_kronrod_rule (guint size);
