#include "io/blanks.h"

#include "io/document-json.h"
#include "io/examples.h"

#define TWO_CLASSES(first, second, view)                                                                               \
  "{'format': 1, 'kind': 'decision', 'view': {" view "}, 'classes': ["                                                 \
  "{'name': 'ω₁', 'prior': 0.5, 'density': {'family': 'normal', " first "}},"                                          \
  "{'name': 'ω₂', 'prior': 0.5, 'density': {'family': 'normal', " second "}}]}"
#define BINARY(name) "{'name': '" name "', 'outcomes': ['0', '1']}"

static const struct
{
  const char *key;
  const char *document; /* With ' for ". */
  const char *example;  /* In its place. */
} blanks[] = {
  { "decision", TWO_CLASSES ("'mean': 0, 'sd': 1", "'mean': 2, 'sd': 1", "") },
  { "plane", TWO_CLASSES ("'mean': [0, 0], 'covariance': [[1, 0], [0, 1]]",
                          "'mean': [2, 2], 'covariance': [[1, 0], [0, 1]]", "'matrices': true") },
  { "binary", "{'format': 1, 'kind': 'decision', 'view': {'panels': ['joint', 'posterior']},"
              "'factors': [" BINARY ("x₁") "," BINARY ("x₂") "," BINARY (
                  "x₃") "], 'classes': ["
                        "{'name': 'ω₁', 'prior': 0.5, 'factors': [[0.75, 0.25], [0.75, 0.25], [0.75, 0.25]]},"
                        "{'name': 'ω₂', 'prior': 0.5, 'factors': [[0.25, 0.75], [0.25, 0.75], [0.25, 0.75]]}]}" },
  { "estimation", "{'format': 1, 'kind': 'estimation', 'likelihood': {'family': 'normal', 'sd': 1},"
                  "'prior': {'family': 'normal', 'mean': 0, 'sd': 1}, 'observations': []}" },
  { "regression", .example = "least-squares" },
};

static BsProblem *
load_document (const char *document, BsView *view)
{
  g_autoptr (GBytes) bytes = g_bytes_new_take (g_strdelimit (g_strdup (document), "'", '"'), strlen (document));

  return bs_document_read (bytes, "", view, NULL);
}

static BsProblem *
load_untitled (const char *example, BsView *view)
{
  BsProblem *problem = bs_example_load (example, view, NULL);

  g_clear_pointer (&problem->title, g_free);
  g_clear_pointer (&problem->description, g_free);
  return problem;
}

BsProblem *
bs_blank_load (const char *key, BsView *view)
{
  for (guint i = 0; i < G_N_ELEMENTS (blanks); i++)
    if (g_str_equal (blanks[i].key, key))
      return blanks[i].document ? load_document (blanks[i].document, view) : load_untitled (blanks[i].example, view);
  return NULL;
}
