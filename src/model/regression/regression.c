#include "model/problem.h"

const BsKind bs_kind_regression = { BS_KIND_REGRESSION, "regression" };
