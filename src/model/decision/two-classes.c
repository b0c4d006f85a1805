#include "model/decision/two-classes.h"
BsTwoClasses
bs_two_classes_get (const BsDecisionSolution *solution)
{
  return (BsTwoClasses){ 0 };
}
void
bs_two_classes_working (const BsScene *scene, BsReport *report)
{
}
