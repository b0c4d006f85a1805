/* What each kind of problem adds to documents and to results. */
#pragma once

#include "io/json.h"
#include "io/node.h"
#include "model/problem.h"

typedef struct
{
  const char *const *keys; /* The kind's own keys at the top of a document, ending in NULL. */
  /* Fills in a zeroed problem. After a failure it is only cleared. */
  gboolean (*read) (BsProblem *problem, BsNode root, GError **error);
  /* Fails if the document could not be opened again without its rows. */
  gboolean (*write) (const BsProblem *problem, gboolean with_rows, json_t *root, GError **error);
  void (*results) (const BsSolution *solution, json_t *root);
  /* One item of `at`. */
  json_t *(*at) (const BsSolution *solution, const double *x);
} BsCodec;

extern const BsCodec bs_codec_decision, bs_codec_estimation, bs_codec_regression;

/* A checked name, as bs_name_new gives it. */
char *bs_node_name (BsNode self, GError **error);
