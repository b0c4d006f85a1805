#include "model/problem.h"

const BsKind bs_kind_estimation = { BS_KIND_ESTIMATION, "estimation" };
