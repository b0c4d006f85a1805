/* The problems that New starts from. */
#pragma once

#include "model/problem.h"

/* `key` is "decision", "plane", "binary", "estimation" or "regression". NULL for any other. */
BsProblem *bs_blank_load (const char *key, BsView *view);
