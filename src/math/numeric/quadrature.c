#include "math/numeric/quadrature.h"

#include <gsl/gsl_integration.h>

/* The upper halves of QUADPACK's rules (Piessens et al. 1983), from the outside in. GSL keeps its copies private, and
 * applies them to one function in doubles at a time. */
static const BsQuadratureNode kronrod_15[] = {
  { 0.99145537112081264, 0.022935322010529225, 0 }, { 0.94910791234275852, 0.063092092629978553, 0.12948496616886969 },
  { 0.86486442335976907, 0.10479001032225018, 0 },  { 0.74153118559939444, 0.14065325971552592, 0.27970539148927667 },
  { 0.58608723546769113, 0.16900472663926790, 0 },  { 0.40584515137739717, 0.19035057806478541, 0.38183005050511894 },
  { 0.20778495500789847, 0.20443294007529889, 0 },  { 0, 0.20948214108472783, 0.41795918367346939 },
};
static const BsQuadratureNode kronrod_21[] = {
  { 0.99565716302580808073, 0.01169463886737187427, 0 },
  { 0.97390652851717172007, 0.03255816230796472747, 0.06667134430868813759 },
  { 0.93015749135570822600, 0.05475589657435199603, 0 },
  { 0.86506336668898451073, 0.07503967481091995276, 0.14945134915058059314 },
  { 0.78081772658641689706, 0.09312545458369760553, 0 },
  { 0.67940956829902440623, 0.10938715880229764189, 0.21908636251598204399 },
  { 0.56275713466860468333, 0.12349197626206585107, 0 },
  { 0.43339539412924719079, 0.13470921731147332592, 0.26926671930999635509 },
  { 0.29439286270146019813, 0.14277593857706008079, 0 },
  { 0.14887433898163121088, 0.14773910490133849137, 0.29552422471475287017 },
  { 0, 0.14944555400291690566, 0 },
};

BsQuadratureRule
bs_kronrod_rule (guint size)
{
  const BsQuadratureNode *half = size == 15 ? kronrod_15 : kronrod_21;
  BsQuadratureRule rule = { size };

  g_assert (size == 15 || size == 21);
  for (guint i = 0; i <= size / 2; i++)
    {
      rule.nodes[i] = rule.nodes[size - 1 - i] = half[i];
      rule.nodes[i].x = -half[i].x;
    }
  return rule;
}

BsQuadratureRule
bs_gauss_rule (guint size)
{
  gsl_integration_glfixed_table *table = gsl_integration_glfixed_table_alloc (size);
  BsQuadratureRule rule = { size };

  g_assert (size < BS_MAX_RULE_SIZE);
  for (guint i = 0; i < size; i++)
    gsl_integration_glfixed_point (-1, 1, i, &rule.nodes[i].x, &rule.nodes[i].weight, table);
  gsl_integration_glfixed_table_free (table);
  return rule;
}
