#include "io/examples.h"

#include "io/document-json.h"
#include "io/example-names.h"
#include "io/json.h"
#include "io/node.h"
#include "model/subject.h"

const char *const bs_example_names[] = { BS_EXAMPLE_NAMES, NULL };

const char *
bs_example_translate (const char *word)
{
  return g_dpgettext2 (NULL, "example", word);
}

/* build-aux/update-translations collects the text under the same keys. */
static void
translate (json_t *json, const char *key)
{
  const char *const *worded = BS_KEYS ("title", "description", "caption", "text", "name", "features", "outcomes",
                                       "positive", "decide", "response", "variable");

  if (json_is_string (json) && g_strv_contains (worded, key))
    json_string_set (json, bs_example_translate (json_string_value (json)));
  for (gsize i = 0; i < json_array_size (json); i++)
    translate (json_array_get (json, i), key);
  for (void *at = json_object_iter (json); at; at = json_object_iter_next (json, at))
    translate (json_object_iter_value (at), json_object_iter_key (at));
}

BsProblem *
bs_example_load (const char *name, BsView *view, GError **error)
{
  if (!g_strv_contains (bs_example_names, name))
    {
      bs_fail (error, _ ("there is no example “%s”; “bayescope examples” lists them"), name);
      return NULL;
    }

  g_autofree char *path = g_strdup_printf ("/org/bayescope/Bayescope/examples/%s.bayes", name);
  g_autoptr (GBytes) bytes = g_resources_lookup_data (path, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
  g_autoptr (json_t) root = json_loads (g_bytes_get_data (bytes, NULL), JSON_DECODE_INT_AS_REAL, NULL);

  translate (root, "");

  g_autoptr (GBytes) translated = bs_json_dump (root);
  BsProblem *problem = bs_document_read (translated, name, view, error);

  if (problem && !problem->steps)
    bs_problem_borrow_words (problem);
  return problem;
}
